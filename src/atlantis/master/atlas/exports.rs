//! Lists in the C++ engine's layouts, for the scripts and the map viewer that read them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::atlantis::game::Game;
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::{Direction, Level, RegionId};
use crate::atlantis::rules::words::Word;

pub const CITIES_TITLE: &str = "Cities Map";
/// The products that the viewer marks, by its word for each.
const RARITIES: [(&str, &str); 5] = [
    ("admantium", "ADMT"),
    ("floater", "FLOA"),
    ("mithril", "MITH"),
    ("wing", "WING"),
    ("yew", "YEW"),
];

#[derive(Serialize)]
struct HexEntry<'a> {
    x: i32,
    y: i32,
    z: usize,
    terrain: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    town: Option<TownSize>,
    exits: Vec<bool>,
    gate: bool,
    shaft: bool,
    starting: bool,
    #[serde(flatten)]
    rarities: BTreeMap<&'static str, i64>,
}

pub fn cities(game: &Game) -> String {
    let surface = &game.levels[Level::SURFACE];
    let line = |id| {
        let (x, y) = surface.coordinates(id);
        let town = game[id].town.as_ref().filter(|_| game.town_size(id) == Some(TownSize::City))?;
        Some(format!("({x},{y}): {}\n", town.name))
    };
    format!("{CITIES_TITLE}\n{}", surface.regions().filter_map(line).collect::<String>())
}

/// Each level's hexes, under "surface", "underworld1" and so on.
pub fn hexes(game: &Game) -> String {
    let entries = |(z, level): (usize, &Level)| {
        let label = match z {
            Level::SURFACE => "surface".into(),
            _ => format!("{}{}", level.name, z - 1),
        };
        (label, level.regions().map(|id| hex(game, id, z)).collect::<Vec<_>>())
    };
    let levels = game.levels.iter().enumerate().skip(Level::SURFACE);
    let levels: BTreeMap<_, _> = levels.map(entries).collect();
    serde_json::to_string_pretty(&levels).expect("strings and numbers can be written") + "\n"
}

fn hex(game: &Game, id: RegionId, z: usize) -> HexEntry<'_> {
    let (x, y) = game.levels[z].coordinates(id);
    let yields = |key| {
        let found = game.products(id).find(|&(item, _)| game.rules[item].abbr == key);
        found.map_or(0, |(_, amount)| amount)
    };
    let mut gateways = game[Game::NEXUS].structures.iter().filter_map(|it| it.leads_to);
    HexEntry {
        x,
        y,
        z,
        terrain: &game.rules[game[id].terrain].name,
        town: game.town_size(id),
        exits: Direction::ALL.iter().map(|&way| game.exit(id, way).is_some()).collect(),
        gate: game[id].gate.is_some(),
        shaft: game[id].structures.iter().any(|it| it.leads_to.is_some()),
        starting: game.starts.contains(&id) || gateways.any(|to| to == id),
        rarities: RARITIES.into_iter().map(|(word, key)| (word, yields(key))).collect(),
    }
}

/// "12:3" for unit 12 of faction 3.
pub fn units(game: &Game) -> String {
    game.units.iter().map(|(id, unit)| format!("{id}:{}\n", unit.faction)).collect()
}
