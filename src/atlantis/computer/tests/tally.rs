//! What each faction has done in a game, counted from its orders and from the game itself.

use std::collections::BTreeMap;
use std::fmt;

use crate::atlantis::computer::equipment::{self, Slot};
use crate::atlantis::game::{FactionId, Flag, Game, Unit};

/// What has been done over the months.
#[derive(Clone, Default)]
pub struct Record {
    /// The times that each spell was cast.
    pub casts: BTreeMap<String, usize>,
    pub sales: usize,
    /// The times that it let men go for want of silver.
    pub dismissals: usize,
    /// The months that its fleets were under way.
    pub voyages: usize,
    /// The soldiers of each party that it put ashore.
    pub landings: Vec<i64>,
}

impl Record {
    pub fn note_orders(&mut self, orders: &str) {
        for line in orders.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["CAST", spell, ..] => *self.casts.entry(spell.into()).or_default() += 1,
                ["SELL", ..] => self.sales += 1,
                ["GIVE", "0", "ALL", item, ..] if !["ITEMS", "MEN"].contains(&item) => {
                    self.dismissals += 1
                }
                _ => {}
            }
        }
    }
}

/// What a faction has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub men: i64,
    pub silver: i64,
    pub regions: usize,
    pub soldiers: i64,
    pub armed: i64,
    pub armored: i64,
    pub mounted: i64,
    /// Its men who are behind walls, and the finished buildings where it stands guard.
    pub sheltered: i64,
    pub walls: usize,
    pub works: usize,
    pub creatures: i64,
}

impl Census {
    pub fn of(game: &Game, id: FactionId) -> Self {
        let rules = &*game.rules;
        let mut census = Self::default();
        let mut guarded = Vec::new();
        for (_, unit) in game.units_of(id) {
            let men = unit.men(rules);
            let soldiers = if unit.days(rules.known.combat) > 0 { men } else { 0 };
            let with = |slot: Slot, unit: &Unit| {
                let gear = equipment::held(&unit.items, rules).filter(|it| it.0.slot == slot);
                soldiers.min(gear.map(|(_, count)| count).sum())
            };
            let around = game.structure_around(unit).filter(|it| it.needs == 0);
            census.men += men;
            census.silver += unit.items.count(rules.known.silver);
            census.soldiers += soldiers;
            census.armed += with(Slot::Weapon, unit);
            census.armored += with(Slot::Armor, unit);
            census.mounted += with(Slot::Mount, unit);
            census.sheltered += around.map_or(0, |it| men.min(rules[it.kind].shelters));
            census.creatures += unit.soldiers(rules) - men;
            guarded.extend(unit.is(Flag::Guard).then_some(unit.region));
        }
        guarded.sort();
        guarded.dedup();
        let kinds = guarded.iter().flat_map(|&at| game[at].finished()).map(|it| &rules[it.kind]);
        for kind in kinds {
            census.walls += usize::from(kind.shelters > 0);
            census.works += usize::from(kind.adds_to.is_some());
        }
        Self { regions: guarded.len(), ..census }
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { men, silver, regions, soldiers, armed, armored, mounted, .. } = self;
        let Self { sheltered, walls, works, creatures, .. } = self;
        write!(
            f,
            "{men:5} men ${silver:<6} {regions:2} regions, {soldiers:4} soldiers ({armed} armed, \
             {armored} armored, {mounted} mounted), {sheltered} in {walls} walls, {works} works, \
             {creatures} creatures"
        )
    }
}
