//! A report as data. It holds only what its faction may know, and it names things as the text
//! does, so that a report from a game with other rules fits too.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::Name;
use crate::atlantis::game::{Attitude, Consume, Date, Flag, Reveal, Spoils, Weather};
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::{Direction, RegionId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// How what it has compares with what the others have, where the rules tell that.
    pub treasury: Vec<Holding>,
    pub faction: Named,
    /// War, Trade and Magic, in the standard rules.
    pub points: Vec<Score>,
    pub date: Date,
    pub engine_version: String,
    pub world: String,
    pub world_version: String,
    /// Reminders and announcements, each a paragraph.
    pub notices: Vec<String>,
    pub status: Vec<Allowance>,
    pub errors: Vec<Note>,
    pub battles: Vec<Shared<BattleReport>>,
    pub events: Vec<Note>,
    /// Descriptions of what is new to the faction, each a paragraph.
    pub skills: Vec<String>,
    pub items: Vec<String>,
    pub objects: Vec<String>,
    pub default_attitude: Attitude,
    pub attitudes: Vec<Declared>,
    pub unclaimed: i64,
    pub regions: Vec<RegionReport>,
}

/// All that a faction has of one item.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holding {
    pub goods: Goods,
    /// 1 if no player has more.
    pub rank: i64,
    /// What the richest player has, and what all have together.
    pub most: i64,
    pub total: i64,
}

/// A faction or a unit. It displays as "Name (3)".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub name: Name,
    pub number: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub name: String,
    pub points: i64,
}

/// As in "Tax Regions: 1 (10)".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Allowance {
    pub name: String,
    pub used: i64,
    pub limit: i64,
}

/// An event or an error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub unit: Option<Named>,
    pub text: String,
    pub topic: super::Topic,
    /// Where it took place, for the events that say.
    pub region: Option<RegionId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declared {
    pub faction: Named,
    pub attitude: Attitude,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BattleReport {
    pub attacker: Named,
    pub defender: Named,
    pub place: Place,
    pub is_assassination: bool,
    /// All that follows the headline, unwrapped. An empty line parts the paragraphs.
    pub lines: Vec<String>,
}

/// It displays as "plain (3,5) in Name".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub terrain: Name,
    pub x: i32,
    pub y: i32,
    /// [`Place::SURFACE`], "nexus", "underworld" and so on.
    pub level: Name,
    pub province: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settlement {
    pub name: String,
    pub size: TownSize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegionReport {
    pub place: Place,
    pub town: Option<Settlement>,
    pub people: Option<People>,
    /// Last month's, and next month's.
    pub weather: Option<[Weather; 2]>,
    pub description: Option<String>,
    /// In tenths of a silver piece.
    pub wage_tenths: i64,
    pub most_wages: i64,
    /// It has figures for wages and entertainment, though no one lives there.
    pub is_deserted: bool,
    pub wanted: Vec<Offer>,
    pub for_sale: Vec<Offer>,
    pub entertainment: i64,
    pub products: Vec<Goods>,
    pub exits: Vec<Exit>,
    pub gate: Option<Gate>,
    /// Those in no structure.
    pub units: Vec<Seen>,
    pub structures: Vec<StructureReport>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct People {
    pub count: i64,
    /// In the plural.
    pub race: String,
    pub tax: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exit {
    pub direction: Direction,
    pub place: Place,
    pub town: Option<Settlement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gate {
    pub number: u32,
    pub of: Option<u32>,
}

/// An item or a skill. It displays as "sword \[SWOR\]".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// For goods, singular or plural to suit their count.
    pub name: Name,
    pub abbr: Name,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Goods {
    pub count: i64,
    pub label: Label,
    /// The work left on an unfinished ship.
    pub needs: Option<i64>,
    /// Known to be an illusion of the creature that the label names.
    pub is_illusion: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// `None` is unlimited.
    pub amount: Option<i64>,
    pub label: Label,
    pub price: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StructureReport {
    pub name: String,
    pub number: u32,
    /// "Fort", "Longship", or "Fleet" for several ships.
    pub kind: String,
    /// Those of a "Fleet". The text gives no abbreviations for them.
    pub ships: Vec<Ships>,
    /// The work left on a building, or the percent of damage to a fleet.
    pub needs: i64,
    pub has_inner_location: bool,
    pub is_warded: bool,
    pub is_closed: bool,
    /// What must still be sacrificed to it.
    pub sacrifice: Option<Goods>,
    pub grant: Option<Grant>,
    /// Known to its owner.
    pub sailing: Option<Sailing>,
    pub description: Option<String>,
    pub units: Vec<Seen>,
}

/// A skill that a structure lends to its owner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grant {
    pub label: Label,
    pub level: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ships {
    pub count: i64,
    pub name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sailing {
    pub load: i64,
    pub capacity: i64,
    pub sailors: i64,
    pub crew: i64,
    pub speed: i64,
}

/// A unit, as one faction sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub is_own: bool,
    /// Toward another's unit, if the faction has asked to be shown attitudes.
    pub attitude: Option<Attitude>,
    pub unit: Shared<UnitReport>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitReport {
    pub name: Name,
    pub number: u32,
    pub faction: Option<Named>,
    pub flags: Vec<Flag>,
    pub items: Vec<Goods>,
    pub description: Option<String>,
    /// Known only to its own faction.
    pub details: Option<UnitDetails>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitDetails {
    pub reveal: Reveal,
    pub consume: Consume,
    pub spoils: Spoils,
    pub weight: i64,
    /// Flying, riding, walking and swimming.
    pub capacity: [i64; 4],
    pub skills: Vec<SkillReport>,
    pub combat_spell: Option<Label>,
    pub weapons: Vec<Label>,
    pub armor: Vec<Label>,
    /// The battle item that it uses.
    pub prepared: Option<Label>,
    pub can_study: Vec<Label>,
    /// The provinces that it has been to for a quest.
    pub visited: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SkillReport {
    pub label: Label,
    pub level: i64,
    pub days: i64,
}

/// A part that many reports have in common. It is built once, and laid out as text once: in a
/// crowded city, nearly all of every report is the same other people's units.
#[derive(Clone, Debug)]
pub struct Shared<T>(Arc<(T, OnceLock<String>)>);

impl<T> Shared<T> {
    pub(super) fn text(&self, lay_out: impl FnOnce(&T) -> String) -> &str {
        self.0.1.get_or_init(|| lay_out(self))
    }
}

impl<T> From<T> for Shared<T> {
    fn from(part: T) -> Self {
        Self(Arc::new((part, OnceLock::new())))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Place {
    pub const SURFACE: &str = "surface";
}

impl BattleReport {
    /// An assassination as all but the assassin's faction learn of it.
    pub fn murder(victim: Named, place: Place) -> Self {
        Self { defender: victim, place, is_assassination: true, ..Self::default() }
    }

    /// Whether it tells only who was assassinated, and where.
    pub fn is_murder(&self) -> bool {
        self.is_assassination && self.attacker.number == 0
    }
}

impl RegionReport {
    /// The loose units, and then those in structures.
    pub fn all_units(&self) -> impl Iterator<Item = &Seen> + Clone {
        self.units.iter().chain(self.structures.iter().flat_map(|structure| &structure.units))
    }
}

impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faction.fmt(f)
    }
}
