//! The keys of a JSON report. They are in the order of the alphabet, as the C++ engine has them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::{Amount, Coordinate, Id, Phrase, Rate, Sum, Tenths};
use crate::atlantis::game::{Consume, Reveal};
use crate::atlantis::report::Ending;
use crate::atlantis::rules::TownSize;

/// A plain report for the game master has only descriptions and regions.
#[derive(Default, Serialize, Deserialize)]
pub struct Document {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub administrative: Option<Administrative>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attitudes: Option<Attitudes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub battles: Vec<Battle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<Engine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Note>,
    #[serde(default)]
    pub item_reports: Vec<Description>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Phrase>,
    /// Ours alone: what the text says at its head that has no other place here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<Id>,
    #[serde(default)]
    pub object_reports: Vec<Description>,
    pub regions: Vec<Region>,
    #[serde(default)]
    pub skill_reports: Vec<Description>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statistics: Option<Vec<Statistic>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<BTreeMap<Phrase, Allowance>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#type: Option<BTreeMap<Phrase, Rate>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unclaimed_silver: Option<Amount>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Administrative {
    #[serde(default)]
    pub email: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inactivity_deletion_turns: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<Phrase>,
    pub password_unset: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quit: Option<Ending>,
    #[serde(default)]
    pub show_unit_attitudes: bool,
    pub times_sent: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Attitudes {
    pub ally: Vec<Named>,
    pub default: Phrase,
    pub friendly: Vec<Named>,
    pub hostile: Vec<Named>,
    pub neutral: Vec<Named>,
    pub unfriendly: Vec<Named>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Battle {
    pub report: Vec<Phrase>,
    pub r#type: Phrase,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Date {
    pub month: Phrase,
    pub year: Rate,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Engine {
    #[serde(default)]
    pub json_report_version: Phrase,
    pub ruleset: Phrase,
    pub ruleset_version: Phrase,
    pub version: Phrase,
}

/// An event, or with no category an error.
#[derive(Default, Serialize, Deserialize)]
pub struct Note {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<Phrase>,
    pub message: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Named>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Named {
    pub name: Phrase,
    pub number: Id,
}

/// Of a skill, an item or a structure.
#[derive(Default, Serialize, Deserialize)]
pub struct Description {
    pub description: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Rate>,
    pub name: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<Phrase>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Statistic {
    pub amount: Sum,
    #[serde(default, skip_serializing_if = "is_false")]
    pub illusion: bool,
    pub max: Sum,
    pub name: Phrase,
    pub plural: Phrase,
    pub rank: Rate,
    pub tag: Phrase,
    pub total: Sum,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Allowance {
    pub allowed: Amount,
    pub current: Amount,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Phrase>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Place {
    pub coordinates: Coordinates,
    pub province: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settlement: Option<Settlement>,
    pub terrain: Phrase,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Coordinates {
    pub label: Phrase,
    pub x: Coordinate,
    pub y: Coordinate,
    pub z: Coordinate,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Settlement {
    pub name: Phrase,
    pub size: TownSize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Region {
    pub coordinates: Coordinates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entertainment: Option<Amount>,
    pub exits: Vec<Exit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<Gate>,
    #[serde(default)]
    pub markets: Markets,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub population: Option<Population>,
    #[serde(default)]
    pub present: bool,
    #[serde(default)]
    pub products: Vec<Item>,
    pub province: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settlement: Option<Settlement>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub structures: Vec<Structure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tax: Option<Amount>,
    pub terrain: Phrase,
    /// Null where there are none.
    pub units: Option<Vec<Unit>>,
    #[serde(default)]
    pub wages: Wages,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<Weather>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Exit {
    pub direction: Phrase,
    pub region: Place,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Gate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<Id>,
    /// 1, as a number. A closed gate is known by having no number.
    #[serde(skip_deserializing)]
    pub open: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<Id>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Markets {
    pub for_sale: Vec<Item>,
    pub wanted: Vec<Item>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Population {
    pub amount: Amount,
    pub race: Phrase,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Wages {
    pub amount: Tenths,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<Amount>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Weather {
    pub current: Phrase,
    pub next: Phrase,
}

/// Goods, an offer in a market, or something that a unit has ready.
#[derive(Default, Serialize, Deserialize)]
pub struct Item {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Amount>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub illusion: bool,
    pub name: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plural: Option<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Id>,
    pub tag: Phrase,
    #[serde(default, skip_serializing_if = "is_false")]
    pub unfinished: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub unlimited: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Structure {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capacity: Option<Sum>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub closed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_percent: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Phrase>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub fleet: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fleet_size: Option<Sum>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grantskill: Option<Skill>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<Amount>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub inner_location: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<Sum>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_speed: Option<Rate>,
    pub name: Phrase,
    pub number: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sacrifice: Option<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sailors: Option<Sum>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ships: Vec<Ships>,
    pub r#type: Phrase,
    /// Null where there are none.
    pub units: Option<Vec<Unit>>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub warding_runes: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ships {
    pub name: Phrase,
    pub number: Amount,
    pub plural: Phrase,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Unit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attitude: Option<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capacity: Option<Capacity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combat_spell: Option<Skill>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faction: Option<Named>,
    pub flags: Flags,
    pub items: Vec<Item>,
    pub name: Phrase,
    pub number: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<Vec<Order>>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub own_unit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub readied: Option<Readied>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skills: Option<Skills>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub visited: Vec<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Sum>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Capacity {
    pub flying: Sum,
    pub riding: Sum,
    pub swimming: Sum,
    pub walking: Sum,
}

/// One that the reader cannot know is left out.
#[derive(Default, Serialize, Deserialize)]
pub struct Flags {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoid: Option<bool>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub behind: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consume: Option<Consume>,
    #[serde(default)]
    pub guard: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holding: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_aid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_cross_water: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reveal: Option<Reveal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sharing: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spoils: Option<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taxing: Option<bool>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Order {
    /// The orders in the block that this one opens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nested: Option<Vec<Order>>,
    pub order: Phrase,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Readied {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub armor: Vec<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Item>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Item>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Skills {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub can_study: Vec<Skill>,
    pub known: Vec<Skill>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Skill {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Rate>,
    pub name: Phrase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill_days: Option<Rate>,
    pub tag: Phrase,
}

fn is_false(flag: &bool) -> bool {
    !flag
}
