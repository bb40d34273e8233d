//! The spells that a mage can cast, each in the ways that it can be aimed.

use super::asking::Entry;
use super::{Client, Pointing};
use crate::atlantis::client::{Member, Offering, purpose};
use crate::atlantis::report::UnitReport;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Skill, SkillId, Spell};

impl Client {
    pub(super) fn castings(&self, member: &Member) -> Vec<Entry> {
        let known = member.after.levels(&self.planner.rules).map(|(spell, _)| spell);
        known.flat_map(|spell| self.ways_to_cast(member, spell)).collect()
    }

    fn ways_to_cast(&self, member: &Member, id: SkillId) -> Vec<Entry> {
        let rules = &*self.planner.rules;
        let who = member.who;
        let skill = &rules[id];
        let level = member.after.level(id, rules);
        let cast = format!("CAST {}", skill.abbr);
        let lore = purpose(rules, id, 1);
        let now = |detail: &str, line: String| {
            Entry::offering(who, Offering::new(&skill.name, detail, &lore, line))
        };
        let typed = |detail: &str, rest: &str| {
            let start = format!("{cast} {rest}");
            Entry::new(&skill.name, detail, move |client| client.type_orders(who, &start))
                .noted(&lore)
        };
        let made =
            skill.makes.iter().filter(|made| made.level <= level).map(|made| &rules[made.item]);
        let made = made.map(|item| now(&item.plural, format!("{cast} {}", item.abbr)));
        let here = self.planner.region_of(member);
        match skill.cast.filter(|_| level > 0) {
            None if level > 0 && self.planner.is_strange(id) => {
                vec![typed("type any more words", "")]
            }
            None => Vec::new(),
            Some(Spell::Conjure) => made.collect(),
            Some(Spell::Earn) => {
                vec![now(&format!("${} every month", skill.strength(level)), format!("@{cast}"))]
            }
            Some(Spell::OpenGate | Spell::Ward | Spell::ClearSkies) => {
                vec![now("here", cast.clone())]
            }
            Some(Spell::Scout) => {
                let look =
                    |way: &Direction| now(way.name(), format!("{cast} DIRECTION {}", way.word()));
                made.chain(Direction::ALL.iter().map(look)).collect()
            }
            Some(Spell::Gate) => {
                let chooses =
                    here.gate.is_some() && level >= rules.settings.magic.gate_choice_level;
                let others =
                    self.planner.chart.hexes.values().filter(|_| chooses).filter_map(|known| {
                        let gate = known.region()?.gate.filter(|&gate| Some(gate) != here.gate)?;
                        let detail = format!("jump to Gate {}, in {}", gate.number, known.place);
                        Some(now(&detail, format!("{cast} GATE {}", gate.number)))
                    });
                let ways = [
                    here.gate.map(|_| now("jump to some other gate", format!("{cast} RANDOM"))),
                    here.gate.map(|_| typed("the same, with units by number", "RANDOM UNITS ")),
                    (level >= Skill::DETECTS_GATES)
                        .then(|| now("find gates nearby", format!("{cast} DETECT"))),
                    chooses.then(|| typed("jump to a gate by number", "GATE ")),
                ];
                ways.into_iter().flatten().chain(others).collect()
            }
            Some(Spell::Teleport | Spell::Farsight | Spell::Forecast) => {
                let aim = move |client: &mut Self| client.aim = Some(Pointing::Spell(id));
                vec![Entry::new(&skill.name, "point at a region", aim).noted(&lore)]
            }
            Some(Spell::Hide) => {
                let ours = self.planner.plan.at(member.spot);
                let few = ours.filter(|it| it.after.soldiers(rules) <= skill.load(level));
                let hide =
                    |it: &Member| now(&it.label(), format!("{cast} UNITS {}", it.who.target()));
                few.map(hide).chain([typed("on several units, by number", "UNITS ")]).collect()
            }
            Some(Spell::ReadMind) => {
                let others = here.all_units().filter(|seen| !seen.is_own).map(|seen| &seen.unit);
                let read = |it: &UnitReport| {
                    now(&format!("{} ({})", it.name, it.number), format!("{cast} {}", it.number))
                };
                others.map(|it| read(it)).collect()
            }
            Some(Spell::Portal) => {
                let has_portal = |it: &&Member| {
                    it.after.items.count(rules.known.portal) > 0 && it.after.level(id, rules) > 0
                };
                let ends = self
                    .planner
                    .plan
                    .members
                    .iter()
                    .filter(has_portal)
                    .filter(|it| it.spot != member.spot);
                let ways =
                    ends.flat_map(|end| self.planner.plan.at(member.spot).map(move |it| (it, end)));
                let send = |(sent, end): (&Member, &Member)| {
                    let line = format!("{cast} {} UNITS {}", end.who.target(), sent.who.target());
                    now(&format!("{} to {}", sent.label(), end.label()), line)
                };
                ways.map(send).chain([typed("type: mage UNITS unit unit...", "")]).collect()
            }
        }
    }
}
