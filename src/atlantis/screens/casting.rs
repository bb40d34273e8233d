//! The spells that a mage can cast, each in the ways that it can be aimed.

use super::asking::Entry;
use super::{Client, Pointing};
use crate::atlantis::client::{Member, Offering, TurnPlanner, purpose};
use crate::atlantis::report::UnitReport;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Skill, SkillId, Spell};

/// One spell of one mage's.
struct Casting<'a> {
    planner: &'a TurnPlanner,
    mage: &'a Member,
    id: SkillId,
    skill: &'a Skill,
    level: i64,
    /// "CAST FIRE".
    order: String,
    lore: String,
}

impl Client {
    pub(super) fn castings(&self, member: &Member) -> Vec<Entry> {
        let known = member.after.levels(&self.planner.rules).map(|(spell, _)| spell);
        known.flat_map(|spell| Casting::of(&self.planner, member, spell).ways()).collect()
    }
}

impl<'a> Casting<'a> {
    fn of(planner: &'a TurnPlanner, mage: &'a Member, id: SkillId) -> Self {
        let rules = &*planner.rules;
        let skill = &rules[id];
        let level = mage.after.level(id, rules);
        let order = format!("CAST {}", skill.abbr);
        Self { planner, mage, id, skill, level, order, lore: purpose(rules, id, 1) }
    }

    fn ways(&self) -> Vec<Entry> {
        match self.skill.cast {
            _ if self.level == 0 => Vec::new(),
            None if self.planner.is_strange(self.id) => vec![self.typed("type any more words", "")],
            None => Vec::new(),
            Some(Spell::Conjure) => self.conjurings(),
            Some(Spell::Earn) => vec![self.earning()],
            Some(Spell::OpenGate | Spell::Ward | Spell::ClearSkies) => {
                vec![self.entry("here", self.order.clone())]
            }
            Some(Spell::Scout) => self.scoutings(),
            Some(Spell::Gate) => self.jumps(),
            Some(Spell::Teleport | Spell::Farsight | Spell::Forecast) => vec![self.pointed()],
            Some(Spell::Hide) => self.hidings(),
            Some(Spell::ReadMind) => self.readings(),
            Some(Spell::Portal) => self.sendings(),
        }
    }

    fn entry(&self, detail: &str, line: String) -> Entry {
        Entry::offering(self.mage.who, Offering::new(&self.skill.name, detail, &self.lore, line))
    }

    /// With the words that follow the spell's name.
    fn aimed(&self, detail: &str, words: &str) -> Entry {
        self.entry(detail, format!("{} {words}", self.order))
    }

    /// With the first of those words. The player types the rest.
    fn typed(&self, detail: &str, words: &str) -> Entry {
        let who = self.mage.who;
        let start = format!("{} {words}", self.order);
        Entry::new(&self.skill.name, detail, move |client| client.type_orders(who, &start))
            .noted(&self.lore)
    }

    fn pointed(&self) -> Entry {
        let id = self.id;
        let aim = move |client: &mut Client| client.aim = Some(Pointing::Spell(id));
        Entry::new(&self.skill.name, "point at a region", aim).noted(&self.lore)
    }

    fn conjurings(&self) -> Vec<Entry> {
        let known = self.skill.makes.iter().filter(|made| made.level <= self.level);
        let items = known.map(|made| &self.planner.rules[made.item]);
        items.map(|item| self.aimed(&item.plural, &item.abbr)).collect()
    }

    fn earning(&self) -> Entry {
        let here = self.planner.region_of(self.mage);
        let silver = self.skill.earnings(self.level, here.wage_tenths, here.entertainment);
        self.entry(&format!("${silver} every month"), format!("@{}", self.order))
    }

    fn scoutings(&self) -> Vec<Entry> {
        let look = |way: &Direction| self.aimed(way.name(), &format!("DIRECTION {}", way.word()));
        self.conjurings().into_iter().chain(Direction::ALL.iter().map(look)).collect()
    }

    fn jumps(&self) -> Vec<Entry> {
        let own_gate = self.planner.region_of(self.mage).gate;
        let mut entries = Vec::new();
        if own_gate.is_some() {
            entries.push(self.aimed("jump to some other gate", "RANDOM"));
            entries.push(self.typed("the same, with units by number", "RANDOM UNITS "));
        }
        if self.level >= Skill::DETECTS_GATES {
            entries.push(self.aimed("find gates nearby", "DETECT"));
        }
        if own_gate.is_some() && self.level >= self.planner.rules.settings.magic.gate_choice_level {
            entries.push(self.typed("jump to a gate by number", "GATE "));
            entries.extend(self.planner.chart.hexes.values().filter_map(|known| {
                let gate = known.region()?.gate.filter(|&gate| Some(gate) != own_gate)?;
                let detail = format!("jump to Gate {}, in {}", gate.number, known.place);
                Some(self.aimed(&detail, &format!("GATE {}", gate.number)))
            }));
        }
        entries
    }

    fn hidings(&self) -> Vec<Entry> {
        let most = self.skill.load(self.level);
        let ours = self.planner.plan.at(self.mage.spot);
        let few = ours.filter(|it| it.after.soldiers(&self.planner.rules) <= most);
        let hide = |it: &Member| self.aimed(&it.label(), &format!("UNITS {}", it.who.target()));
        few.map(hide).chain([self.typed("on several units, by number", "UNITS ")]).collect()
    }

    fn readings(&self) -> Vec<Entry> {
        let others = self.planner.region_of(self.mage).all_units().filter(|seen| !seen.is_own);
        let read = |it: &UnitReport| {
            self.aimed(&format!("{} ({})", it.name, it.number), &it.number.to_string())
        };
        others.map(|seen| read(&seen.unit)).collect()
    }

    fn sendings(&self) -> Vec<Entry> {
        let rules = &*self.planner.rules;
        let plan = &self.planner.plan;
        let is_far_end = |it: &&Member| {
            it.spot != self.mage.spot
                && it.after.items.count(rules.known.portal) > 0
                && it.after.level(self.id, rules) > 0
        };
        let mut entries = Vec::new();
        for end in plan.members.iter().filter(is_far_end) {
            for sent in plan.at(self.mage.spot) {
                let words = format!("{} UNITS {}", end.who.target(), sent.who.target());
                entries.push(self.aimed(&format!("{} to {}", sent.label(), end.label()), &words));
            }
        }
        entries.push(self.typed("type: mage UNITS unit unit...", ""));
        entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::atlantis::client::Chart;
    use crate::atlantis::report::Report;
    use crate::atlantis::testing::rules;
    use crate::files::Text;

    #[test]
    fn what_a_spell_earns_depends_on_the_region() {
        // The region has a wage of $12.5, and $70 for entertainers.
        let text = include_str!("../../../tests/fixtures/atlantis/report.3")
            .replace("pattern [PATT]", "earth lore [EART]")
            .replace("spirit [SPIR]", "phantasmal entertainment [PHEN]");
        let report = Report::read(&Text::new("report.3", &text)).unwrap();
        let mut chart = Chart::default();
        chart.learn(&report);
        let planner = TurnPlanner::viewing(report, chart, rules(&[]));

        let detail = |spell| {
            let spell = planner.rules.skill(spell).unwrap();
            Casting::of(&planner, &planner.plan.members[0], spell).ways().remove(0).detail
        };
        assert_eq!(["EART", "PHEN"].map(detail), ["$25 every month", "$70 every month"]);
    }
}
