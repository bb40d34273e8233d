//! The spells that a mage can cast, each in the ways that it can be aimed.

use super::asking::Entry;
use super::{Aim, Client};
use crate::atlantis::client::{Member, Offering, purpose};
use crate::atlantis::geography::Direction;
use crate::atlantis::rules::{Skill, SkillId, Spell};
use crate::atlantis::words::Word;

impl Client {
    pub(super) fn castings(&self, member: &Member) -> Vec<Entry> {
        let known = member.after.skills.iter().map(|&(spell, _)| spell);
        known.flat_map(|spell| self.ways_to_cast(member, spell)).collect()
    }

    fn ways_to_cast(&self, member: &Member, id: SkillId) -> Vec<Entry> {
        let (rules, who) = (&*self.desk.rules, member.who);
        let (skill, level) = (&rules[id], member.after.level(id, rules));
        let (cast, lore) = (format!("CAST {}", skill.abbr), purpose(rules, id, 1));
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
        let has_gate = self.desk.region_of(member).gate.is_some();
        match skill.cast.filter(|_| level > 0) {
            None => Vec::new(),
            Some(Spell::Conjure) => made.collect(),
            Some(Spell::Earn) => {
                vec![now(&format!("${} every month", skill.power * level), format!("@{cast}"))]
            }
            Some(Spell::OpenGate | Spell::Ward | Spell::ClearSkies) => {
                vec![now("here", cast.clone())]
            }
            Some(Spell::Scout) => {
                let look =
                    |way: &Direction| now(way.name(), format!("{cast} DIRECTION {}", way.word()));
                made.chain(Direction::ALL.iter().map(look)).collect()
            }
            Some(Spell::Gate) => [
                has_gate.then(|| now("jump to some other gate", format!("{cast} RANDOM"))),
                (level >= Skill::DETECTS_GATES)
                    .then(|| now("find gates nearby", format!("{cast} DETECT"))),
                (has_gate && level >= Skill::CHOOSES_GATE)
                    .then(|| typed("jump to a gate by number", "GATE ")),
            ]
            .into_iter()
            .flatten()
            .collect(),
            Some(Spell::Teleport | Spell::Farsight | Spell::Forecast) => {
                let start = cast.clone();
                let aim = move |client: &mut Self| client.aim = Some(Aim::Spell(start.clone()));
                vec![Entry::new(&skill.name, "point at a region", aim).noted(&lore)]
            }
            Some(Spell::Hide) => vec![typed("on units, by number", "UNITS ")],
            Some(Spell::Portal | Spell::ReadMind) => vec![typed("at a unit, by number", "")],
        }
    }
}
