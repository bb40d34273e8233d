//! Men, goods, ships and monsters are all items.

use serde::Deserialize;

use super::limits::{Amount, Amounts, Count, Level, Listed, OneAmount, Power, name, one};
use super::{EffectId, Gear, ItemId, Monster, SkillId, TerrainId};
use crate::atlantis::rules::words::{Set, words};
use crate::atlantis::sentence::Sentence;
use crate::files::data::limits::{As, FromInto, Within};

words!(Class {
    Normal = "normal", Advanced = "advanced", Trade = "trade", Men = "men", Monsters = "monsters",
    Magic = "magic", Weapon = "weapon", Armor = "armor", Mount = "mount", Battle = "battle",
    Special = "special", Tool = "tool", Food = "food", Ship = "ship",
});

words!(
    /// What sets an item apart from others of its class.
    ItemTrait {
        /// No new town deals in it.
        NoMarket = "no-market",
        NoTransport = "no-transport",
        NoGiving = "no-giving",
        /// A unit that has it cannot hide.
        NoStealth = "no-stealth",
        NoShaft = "no-shaft",
        /// Each costs its price every month.
        Upkeep = "upkeep",
        /// Its upkeep is less on the way to an altar, and more on the way from one.
        SeeksAltar = "seeks-altar",
        /// It is never among the spoils of a battle.
        NoSpoils = "no-spoils",
        MagesOnly = "mages-only",
    }
);

words!(
    /// The ways of moving, in the order in which reports give their capacities.
    Mode { Fly = "fly", Ride = "ride", Walk = "walk", Swim = "swim" }
);

/// What can be carried in each [`Mode`].
pub type Capacity = [i64; 4];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Capacities {
    #[serde(with = "Within::<0, 100_000>")]
    fly: i64,
    #[serde(with = "Within::<0, 100_000>")]
    ride: i64,
    #[serde(with = "Within::<0, 100_000>")]
    walk: i64,
    #[serde(with = "Within::<0, 100_000>")]
    swim: i64,
}

impl From<Capacities> for Capacity {
    fn from(Capacities { fly, ride, walk, swim }: Capacities) -> Self {
        [fly, ride, walk, swim]
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Item {
    #[serde(skip)]
    pub abbr: String,
    #[serde(deserialize_with = "name")]
    pub name: String,
    #[serde(deserialize_with = "name")]
    pub plural: String,
    pub disabled: bool,
    #[serde(with = "Listed::<Class>")]
    pub classes: Set<Class>,
    #[serde(with = "Listed::<ItemTrait>")]
    pub traits: Set<ItemTrait>,
    #[serde(with = "Power")]
    pub weight: i64,
    #[serde(with = "Amount")]
    pub price: i64,
    #[serde(rename = "..capacity", with = "As::<FromInto<Capacities>>")]
    pub capacity: Capacity,
    /// The movement points of a month for what it carries. With 0, the settings say.
    #[serde(with = "Within::<0, 32>")]
    pub speed: i64,
    /// The walking capacity that it has when that animal pulls it.
    #[serde(with = "OneAmount::<100_000>")]
    pub hitched: Option<(ItemId, i64)>,
    #[serde(rename = "..recipe")]
    pub recipe: Recipe,
    /// What it does in battle, and at what level.
    #[serde(with = "OneAmount::<20>")]
    pub effect: Option<(EffectId, i64)>,
    /// What it adds to these skills, when every man has one (stealth) or any man does.
    #[serde(with = "Level")]
    pub stealth: i64,
    #[serde(with = "Level")]
    pub observation: i64,
    #[serde(rename = "..gear")]
    pub gear: Gear,
    #[serde(skip)]
    pub race: Option<Race>,
    #[serde(skip)]
    pub ship: Option<Ship>,
    #[serde(skip)]
    pub monster: Option<Monster>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// Any one of these skills, at that level, will do. With none, it cannot be produced.
    #[serde(rename = "skill", with = "Amounts")]
    pub skills: Vec<(SkillId, i64)>,
    /// With none, it comes from the land.
    #[serde(with = "Amounts")]
    pub materials: Vec<(ItemId, i64)>,
    /// Any one of the materials will do.
    pub any_material: bool,
    #[serde(default = "one", with = "Count")]
    pub months: i64,
    /// Unless it is 0, a man makes one batch a month, which has an item for each so many levels.
    #[serde(with = "Level")]
    pub levels_each: i64,
    #[serde(with = "OneAmount::<20>")]
    pub tool: Option<(ItemId, i64)>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Race {
    pub best: Vec<SkillId>,
    #[serde(with = "Level")]
    pub best_limit: i64,
    #[serde(with = "Level")]
    pub limit: i64,
    /// The terrain in which it thrives.
    pub home: Option<TerrainId>,
    /// The gear that its towns do not deal in.
    pub shuns: Vec<ItemId>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Ship {
    #[serde(default = "one", with = "Count")]
    pub crew: i64,
    #[serde(default = "one", with = "Within::<1, 32>")]
    pub speed: i64,
    /// The mages who can study aboard at full speed.
    #[serde(default, with = "Amount")]
    pub mages: i64,
}

impl Item {
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    pub fn has(&self, quirk: ItemTrait) -> bool {
        self.traits.has(quirk)
    }

    /// Whether it fights: a man or a monster.
    pub fn is_soldier(&self) -> bool {
        self.race.is_some() || self.monster.is_some()
    }

    /// The name for so many.
    pub fn noun(&self, count: i64) -> &str {
        if count == 1 { &self.name } else { &self.plural }
    }

    /// "sword \[SWOR\]" or "2 swords \[SWOR\]".
    pub fn counted(&self, count: i64) -> String {
        Sentence::default().counted(self, count).end()
    }

    /// The points of work in one ship.
    pub fn ship_cost(&self) -> i64 {
        self.recipe.materials.iter().map(|&(_, amount)| amount).max().unwrap_or(1)
    }
}

impl Sentence {
    /// As [`Item::counted`] has it.
    pub fn counted(&mut self, item: &Item, count: i64) -> &mut Self {
        if count != 1 {
            self.put(count).put(" ");
        }
        self.tagged(item.noun(count), &item.abbr)
    }
}

impl Race {
    pub fn limit_in(&self, skill: SkillId) -> i64 {
        if self.best.contains(&skill) { self.best_limit } else { self.limit }
    }
}
