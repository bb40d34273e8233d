//! What came of each unit's attacks, for the rule sets whose reports tell.

use std::collections::BTreeMap;

use super::army::Squad;
use crate::atlantis::game::UnitId;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Attack, EffectId, Harm, ItemId, Rules};

/// One army's, over a round or a whole battle.
#[derive(Default)]
pub struct Statistics(BTreeMap<UnitId, UnitRecord>);

struct UnitRecord {
    name: String,
    /// In the order in which they were first used.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    armament: Armament,
    kind: Attack,
    harm: Option<Harm>,
    counts: Counts,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Armament {
    Weapon(Option<ItemId>),
    Effect(EffectId),
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub attacks: i64,
    /// They found no opening.
    pub failed: i64,
    pub missed: i64,
    /// Armor stopped them.
    pub blocked: i64,
    pub hits: i64,
    pub killed: i64,
}

impl Statistics {
    pub fn add(
        &mut self,
        squad: &Squad,
        armament: Armament,
        kind: Attack,
        harm: Option<Harm>,
        counts: Counts,
    ) {
        self.record_of(squad.unit, &squad.unit_name).add(Entry { armament, kind, harm, counts });
    }

    pub fn absorb(&mut self, other: Self) {
        for (unit, record) in other.0 {
            let own = self.record_of(unit, &record.name);
            record.entries.into_iter().for_each(|entry| own.add(entry));
        }
    }

    fn record_of(&mut self, unit: UnitId, name: &str) -> &mut UnitRecord {
        self.0.entry(unit).or_insert_with(|| UnitRecord { name: name.into(), entries: Vec::new() })
    }

    pub fn write(&self, army: &str, rules: &Rules, lines: &mut Vec<String>) {
        lines.push(format!("{army} army:"));
        for record in self.0.values() {
            lines.push(format!("- {}:", record.name));
            lines.extend(record.entries.iter().map(|entry| entry.line(rules)));
        }
        lines.extend(self.0.is_empty().then(|| "Army made no attacks.".into()));
        lines.push(String::new());
    }
}

impl UnitRecord {
    fn add(&mut self, new: Entry) {
        let Some(old) = self.entries.iter_mut().find(|old| old.armament == new.armament) else {
            return self.entries.push(new);
        };
        old.counts.attacks += new.counts.attacks;
        old.counts.failed += new.counts.failed;
        old.counts.missed += new.counts.missed;
        old.counts.blocked += new.counts.blocked;
        old.counts.hits += new.counts.hits;
        old.counts.killed += new.counts.killed;
    }
}

impl Entry {
    fn line(&self, rules: &Rules) -> String {
        let armament = match self.armament {
            Armament::Weapon(Some(weapon)) => rules[weapon].counted(1),
            Armament::Weapon(None) => "without weapon".into(),
            Armament::Effect(id) if rules[id].title.is_empty() => rules[id].verb.clone(),
            Armament::Effect(id) => rules[id].title.clone(),
        };
        let harm = match self.harm {
            // Clients know it by the C++ engine's spelling.
            Some(Harm::Crushing) => "cruhsing",
            Some(Harm::ArmorPiercing) => "armor piercing",
            Some(Harm::Energy | Harm::Spirit | Harm::Weather) | None => "magic",
            Some(harm) => harm.word(),
        };
        let kind = if self.kind == Attack::Unstoppable { "unknown" } else { self.kind.word() };
        format!("  - {armament} ({harm} {kind} attack), {}.", self.counts.phrase())
    }
}

impl Counts {
    fn phrase(self) -> String {
        let Self { attacks, failed, missed, blocked, hits, killed } = self;
        let made = attacks - failed;
        let landed = made - missed;
        let s = |count| if count == 1 { "" } else { "s" };
        let phrases = [
            format!("attacked {made} of {attacks} time{}", s(attacks)),
            format!("{landed} successful attack{}", s(landed)),
            format!("{blocked} blocked by armor"),
            format!("{hits} hit{}", s(killed)),
            format!("{hits} total damage"),
            format!("and killed {killed} {}", if killed == 1 { "enemy" } else { "enemies" }),
        ];
        phrases.join(", ")
    }
}
