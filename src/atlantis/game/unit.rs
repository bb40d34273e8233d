//! A unit: men who stay together, with what they know and carry.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{FactionId, Stock, is_default};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::{Set, Word, words};
use crate::atlantis::rules::{Capacity, Item, ItemId, Mode, Passive, Rules, SkillId};

words!(
    /// Each is named by the order that sets it.
    Flag {
        Guard = "GUARD", Avoid = "AVOID", Behind = "BEHIND", Hold = "HOLD", AutoTax = "AUTOTAX",
        NoAid = "NOAID", Share = "SHARE", NoCross = "NOCROSS",
    }
);

words!(Reveal { Nothing = "nothing", Unit = "unit", Faction = "faction" });

words!(
    /// Whose food is eaten before silver is spent.
    Consume { Nothing = "nothing", Unit = "unit", Faction = "faction" }
);

words!(
    /// The way of moving that loot must not cost the unit.
    Spoils { All = "all", None = "none", Walk = "walk", Ride = "ride", Fly = "fly", Swim = "swim", Sail = "sail" }
);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
// In this order, the fields that every phase reads lie together in the cache.
#[repr(C)]
pub struct Unit {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    pub faction: FactionId,
    pub region: RegionId,
    /// The number of the structure that it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub inside: Option<u32>,
    pub items: Stock,
    /// Each with its days of study for each man.
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Vec<(SkillId, i64)>,
    /// The days that are left over when those of a skill are shared among its men.
    #[serde(skip_serializing_if = "is_default")]
    pub spare_days: Vec<(SkillId, i64)>,
    #[serde(skip_serializing_if = "is_default")]
    pub flags: Set<Flag>,
    #[serde(skip_serializing_if = "is_default")]
    pub reveal: Reveal,
    #[serde(skip_serializing_if = "is_default")]
    pub consume: Consume,
    #[serde(skip_serializing_if = "is_default")]
    pub spoils: Spoils,
    /// In this turn its creatures will not outlive its men, as a mage's do not.
    #[serde(skip)]
    pub needs_men: bool,
    /// What its men pick up first.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<ItemId>,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: Vec<ItemId>,
    /// The battle item that it uses.
    #[serde(skip_serializing_if = "is_default")]
    pub prepared: Option<ItemId>,
    #[serde(skip_serializing_if = "is_default")]
    pub combat_spell: Option<SkillId>,
    /// Ships that it is building, each with the work that is left.
    #[serde(skip_serializing_if = "is_default")]
    pub unfinished: Stock,
    /// Movement points saved toward a step that takes more than a month.
    #[serde(skip_serializing_if = "is_default")]
    pub under_way: Option<(Direction, i64)>,
    /// A spell hides it until the next month's spells are cast.
    #[serde(skip_serializing_if = "is_default")]
    pub is_invisible: bool,
    /// The turn in which it last mounted guard.
    #[serde(skip_serializing_if = "is_default")]
    pub guards_since: u32,
    /// Monsters that broke free of a mage have no hoard.
    #[serde(skip_serializing_if = "is_default")]
    pub is_runaway: bool,
    /// The months until monsters that were set loose have all their hoard.
    #[serde(skip_serializing_if = "is_default")]
    pub months_to_hoard: i64,
    /// The provinces that it has been to for a quest.
    #[serde(skip_serializing_if = "is_default")]
    pub visited: BTreeSet<String>,
}

impl Unit {
    /// No unit grows past this many men and monsters.
    pub const MOST_SOLDIERS: i64 = 1_000_000;

    pub fn new(faction: FactionId, region: RegionId) -> Self {
        Self { name: "Unit".into(), faction, region, ..Self::default() }
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.flags.has(flag)
    }

    pub fn races<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (ItemId, i64)> {
        self.items.iter().filter(|&(item, _)| rules[item].race.is_some())
    }

    pub fn men(&self, rules: &Rules) -> i64 {
        self.races(rules).map(|(_, count)| count).sum()
    }

    /// Its men and its monsters.
    pub fn soldiers(&self, rules: &Rules) -> i64 {
        self.items
            .iter()
            .filter(|&(item, _)| rules[item].is_soldier())
            .map(|(_, count)| count)
            .sum()
    }

    /// How many more men or creatures it can hold.
    pub fn room_for_soldiers(&self, rules: &Rules) -> i64 {
        (Self::MOST_SOLDIERS - self.soldiers(rules)).max(0)
    }

    /// Whether men of this race would put leaders and others in one unit.
    pub fn would_mix(&self, race: ItemId, rules: &Rules) -> bool {
        self.men(rules) > 0 && self.is_leader(rules) != (race == rules.known.leader)
    }

    pub fn is_alive(&self, rules: &Rules) -> bool {
        let counts = |item: &Item| item.race.is_some() || !self.needs_men && item.is_soldier();
        self.items.iter().any(|(item, _)| counts(&rules[item]))
    }

    pub fn is_leader(&self, rules: &Rules) -> bool {
        self.items.count(rules.known.leader) > 0
    }

    pub fn weight(&self, rules: &Rules) -> i64 {
        self.items
            .iter()
            .map(|(item, count)| rules[item].weight * count)
            .fold(0, i64::saturating_add)
    }

    pub fn capacity(&self, rules: &Rules) -> Capacity {
        let mut total = Capacity::default();
        for (id, count) in self.items.iter() {
            let each = self.capacity_of(id, count, rules);
            total = std::array::from_fn(|mode| total[mode].saturating_add(each[mode]));
        }
        total
    }

    /// What so many of one of its items can carry, with any animals that it has to pull them.
    fn capacity_of(&self, item: ItemId, count: i64, rules: &Rules) -> Capacity {
        let mut total = rules[item].capacity.map(|capacity| capacity * count);
        if let Some((animal, capacity)) = rules[item].hitched {
            total[Mode::Walk.index()] += capacity * count.min(self.items.count(animal));
        }
        total
    }

    pub fn can(&self, mode: Mode, rules: &Rules) -> bool {
        self.capacity(rules)[mode.index()] >= self.weight(rules).max(1)
    }

    /// The best way of moving over land that its load allows.
    pub fn mode(&self, rules: &Rules) -> Option<Mode> {
        let capacity = self.capacity(rules);
        let weight = self.weight(rules).max(1);
        [Mode::Fly, Mode::Ride, Mode::Walk]
            .into_iter()
            .find(|mode| capacity[mode.index()] >= weight)
    }

    /// The best way in which its load lets it leave a region of water, or of land.
    pub fn mode_in(&self, rules: &Rules, is_water: bool) -> Option<Mode> {
        match self.mode(rules) {
            best if best == Some(Mode::Fly) || !is_water => best,
            _ => self.can(Mode::Swim, rules).then_some(Mode::Swim),
        }
    }

    /// Whether it can be on water outside a fleet, and is willing to.
    pub fn crosses_water(&self, rules: &Rules) -> bool {
        !self.is(Flag::NoCross) && self.mode_in(rules, true).is_some()
    }

    /// Its movement points in a month.
    pub fn speed(&self, mode: Mode, rules: &Rules) -> i64 {
        let settings = &rules.settings.travel;
        let has_wind = mode == Mode::Fly && self.passive(Passive::Wind, rules).is_some();
        let wind = if has_wind { settings.fleet_wind_boost } else { 0 };
        (self.pace(mode, rules) + wind).min(settings.movement_phases)
    }

    /// The speed of the slowest of the bearers that its load needs, if the fastest are loaded first.
    fn pace(&self, mode: Mode, rules: &Rules) -> i64 {
        let bearer = |(item, count)| {
            (item_speed(item, mode, rules), self.capacity_of(item, count, rules)[mode.index()])
        };
        let mut bearers: Vec<_> = self.items.iter().map(bearer).filter(|it| it.1 > 0).collect();
        bearers.sort_by_key(|&(speed, _)| -speed);
        let mut load = self.weight(rules);
        let slowest = bearers.into_iter().find(|&(_, capacity)| {
            load = load.saturating_sub(capacity);
            load <= 0
        });
        slowest.map_or(rules.speed(mode), |(speed, _)| speed)
    }

    /// The levels of sailing that it adds to a crew.
    pub fn sailors(&self, rules: &Rules) -> i64 {
        self.men(rules) * self.level(rules.known.sailing, rules)
    }
}

/// An item's own speed is for the usual settings, and rises and falls with them.
fn item_speed(item: ItemId, mode: Mode, rules: &Rules) -> i64 {
    let usual = if matches!(mode, Mode::Walk | Mode::Swim) { 2 } else { 4 };
    match rules[item].speed {
        0 => rules.speed(mode),
        own => (own * rules.speed(mode) / usual).max(1),
    }
}
