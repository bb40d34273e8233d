//! The whole state of a game between two turns.

mod economy;
mod faction;
mod gates;
mod holdings;
pub mod import;
mod in_use;
mod inhabitants;
mod learning;
mod man_days;
mod means;
mod newcomers;
mod notice;
mod prowess;
mod quests;
mod region;
mod ritual;
mod save;
mod soundness;
mod stock;
mod structure;
mod unit;
mod units;
mod weather;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::geography::{Direction, Level, RegionId};
use super::rules::words::{Word, words};
use super::rules::{Rules, TownSize};
use super::sentence::Sentence;
use crate::random::{Seed, Stream};
pub use economy::*;
pub use faction::*;
pub use notice::Notice;
pub use quests::*;
pub use region::*;
pub use stock::Stock;
pub use structure::*;
pub use unit::*;
pub use units::{Slots, UnitId};
pub use weather::{Date, Weather};

words!(Status { New = "New", Running = "Running", Finished = "Finished" });

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    #[serde(with = "save::rules")]
    pub rules: Arc<Rules>,
    /// With the turn's number, this is the whole random state.
    pub seed: Seed,
    /// The last turn that was run. A new game is at 0.
    pub turn: u32,
    pub status: Status,
    /// The Nexus, the surface, and then downward.
    pub levels: Vec<Level>,
    pub regions: Vec<Region>,
    /// Where the exits of the Nexus lead, in the order of [`Direction`].
    pub starts: Vec<RegionId>,
    pub factions: BTreeMap<FactionId, Faction>,
    /// Those that ended in the last turn, whose last reports are still to be sent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub departed: BTreeMap<FactionId, Faction>,
    pub units: Slots<Unit>,
    /// The numbers last given out.
    pub last_faction: FactionId,
    pub last_unit: UnitId,
    pub last_fleet: u32,
    /// In a turn that reuses unit numbers, those below `last_unit` that are free, lowest last.
    #[serde(skip)]
    pub free_units: Vec<UnitId>,
    /// The regions that have a gate.
    pub gates: Vec<RegionId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quests: Vec<Quest>,
    /// For everyone's next report.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub announcements: Vec<String>,
    /// How the game was won, once it has been.
    pub outcome: Option<String>,
    /// The game master has changed it since its last turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_amended: bool,
}

impl Game {
    pub const NEXUS: RegionId = RegionId(0);

    /// A game in a finished world: it gets its town guards, its monsters and their two factions.
    pub fn found(
        rules: Arc<Rules>,
        seed: Seed,
        levels: Vec<Level>,
        regions: Vec<Region>,
        starts: Vec<RegionId>,
        gates: Vec<RegionId>,
    ) -> Self {
        let mut game = Self { levels, regions, starts, ..Self::empty(rules, seed) };
        game.open_gates(&gates);
        game.factions.insert(FactionId::GUARDS, Faction::named("The Guardsmen"));
        game.factions.insert(FactionId::MONSTERS, Faction::named("Creatures"));
        inhabitants::arrive(&mut game);
        game
    }

    /// A game with no world yet.
    fn empty(rules: Arc<Rules>, seed: Seed) -> Self {
        Self {
            rules,
            seed,
            turn: 0,
            status: Status::New,
            levels: Vec::new(),
            regions: Vec::new(),
            starts: Vec::new(),
            factions: BTreeMap::new(),
            departed: BTreeMap::new(),
            units: Slots::default(),
            last_faction: FactionId::MONSTERS,
            last_unit: UnitId(0),
            free_units: Vec::new(),
            last_fleet: Structure::FIRST_FLEET - 1,
            gates: Vec::new(),
            quests: Vec::new(),
            announcements: Vec::new(),
            outcome: None,
            is_amended: false,
        }
    }

    /// A stream of this turn's own.
    pub fn stream(&self, name: &str) -> Stream {
        self.seed.stream(&format!("{name} {}", self.turn))
    }

    pub fn region_ids(&self) -> impl Iterator<Item = RegionId> + Clone + use<> {
        (0..self.regions.len() as u32).map(RegionId)
    }

    pub fn level_index(&self, region: RegionId) -> usize {
        self.levels.iter().position(|level| level.holds(region)).unwrap_or(Level::NEXUS)
    }

    pub fn level_of(&self, region: RegionId) -> &Level {
        &self.levels[self.level_index(region)]
    }

    /// The exits of the Nexus lead one way, to the start cities.
    pub fn exit(&self, region: RegionId, direction: Direction) -> Option<RegionId> {
        match region {
            Self::NEXUS => self.starts.get(direction.index()).copied(),
            _ if self[region].walls.has(direction) => None,
            _ => self.level_of(region).step(region, direction),
        }
    }

    pub fn exits(&self, region: RegionId) -> impl Iterator<Item = (Direction, RegionId)> {
        Direction::ALL.iter().filter_map(move |&way| Some((way, self.exit(region, way)?)))
    }

    /// In hexes, if both are on one level.
    pub fn distance(&self, from: RegionId, to: RegionId) -> Option<i64> {
        let level = self.level_of(from);
        level.holds(to).then(|| level.distance(from, to))
    }

    pub fn is_water(&self, region: RegionId) -> bool {
        self.rules[self[region].terrain].water
    }

    /// Whether ships can be built here.
    pub fn is_coastal(&self, region: RegionId) -> bool {
        let is_sea = |next| {
            self.is_water(next)
                && (self[next].terrain != self.rules.known.lake
                    || self.rules.settings.world.lakeside_is_coastal)
        };
        self.is_water(region) || self.exits(region).any(|(_, next)| is_sea(next))
    }

    /// Whether a finished road leaves `region` this way and is met by one on the other side.
    pub fn has_road(&self, region: RegionId, direction: Direction) -> bool {
        let has = |region: RegionId, direction| {
            self[region].finished().any(|it| self.rules[it.kind].road == Some(direction))
        };
        has(region, direction)
            && self.exit(region, direction).is_some_and(|next| has(next, direction.opposite()))
    }

    pub fn town_size(&self, region: RegionId) -> Option<TownSize> {
        self[region].town.as_ref().map(|town| town.size(&self.rules))
    }

    /// "plain (3,5) in Name".
    pub fn place_name(&self, region: RegionId) -> String {
        Sentence::default().region(self, region).end()
    }

    /// "plain (3,5) in Name, contains Town \[city\]".
    pub fn place_and_town(&self, region: RegionId) -> String {
        let place = self.place_name(region);
        match self[region].town.as_ref().zip(self.town_size(region)) {
            Some((town, size)) => format!("{place}, contains {} [{}]", town.name, size.word()),
            None => place,
        }
    }
}

impl Sentence {
    /// Its [`Game::place_name`].
    pub fn region(&mut self, game: &Game, region: RegionId) -> &mut Self {
        let level = game.level_of(region);
        let terrain = &game.rules[game[region].terrain].name;
        let depth = (game.level_index(region) != Level::SURFACE).then_some(level.name.as_str());
        self.place(terrain, level.coordinates(region), depth, &game[region].name)
    }

    /// Its [`Game::label`].
    pub fn unit(&mut self, game: &Game, id: UnitId) -> &mut Self {
        self.numbered(&game[id].name, id.0)
    }
}

impl Index<RegionId> for Game {
    type Output = Region;

    fn index(&self, id: RegionId) -> &Region {
        &self.regions[id.0 as usize]
    }
}

impl IndexMut<RegionId> for Game {
    fn index_mut(&mut self, id: RegionId) -> &mut Region {
        &mut self.regions[id.0 as usize]
    }
}

impl Index<UnitId> for Game {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        self.units.get(id).expect("the unit is alive")
    }
}

impl IndexMut<UnitId> for Game {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        self.units.get_mut(id).expect("the unit is alive")
    }
}

impl Index<FactionId> for Game {
    type Output = Faction;

    fn index(&self, id: FactionId) -> &Faction {
        &self.factions[&id]
    }
}

impl IndexMut<FactionId> for Game {
    fn index_mut(&mut self, id: FactionId) -> &mut Faction {
        self.factions.get_mut(&id).expect("the faction is in the game")
    }
}

/// Keeps what is as it starts out of the save.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
