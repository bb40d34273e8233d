//! A world as JSON, as a list of names, and as a few counts.

use std::collections::BTreeSet;

use serde::Serialize;

use super::terrains;
use crate::atlantis::game::Game;
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::words::Word;
use crate::english::{counted, listed};

#[derive(Serialize)]
struct WorldEntry<'a> {
    levels: Vec<LevelEntry<'a>>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    name: &'a str,
    width: i32,
    height: i32,
    regions: Vec<RegionEntry<'a>>,
}

#[derive(Serialize)]
struct RegionEntry<'a> {
    x: i32,
    y: i32,
    terrain: &'a str,
    name: &'a str,
    town: Option<TownSize>,
    start: bool,
    race: Option<&'a str>,
}

/// The surface is first and the Nexus last, so that a script can take `levels[0]`.
pub fn json(game: &Game) -> String {
    let region = |level: &Level, id: RegionId| {
        let (x, y) = level.coordinates(id);
        let region = &game[id];
        RegionEntry {
            x,
            y,
            terrain: &game.rules[region.terrain].name,
            name: &region.name,
            town: game.town_size(id),
            start: game.starts.contains(&id),
            race: region.race.map(|race| game.rules[race].name.as_str()),
        }
    };
    let (nexus, others) = game.levels.split_at(Level::SURFACE);
    let levels = others.iter().chain(nexus).map(|level| LevelEntry {
        name: &level.name,
        width: level.width,
        height: level.height,
        regions: level.regions().map(|id| region(level, id)).collect(),
    });
    let world = WorldEntry { levels: levels.collect() };
    serde_json::to_string(&world).expect("strings and numbers can be written") + "\n"
}

/// Every name of a region or a town, once each and in order.
pub fn names(game: &Game) -> String {
    let towns = game.regions.iter().filter_map(|region| Some(&region.town.as_ref()?.name));
    let names: BTreeSet<_> = game.regions.iter().map(|region| &region.name).chain(towns).collect();
    names.into_iter().flat_map(|name| [name, "\n"]).collect()
}

pub fn summary(game: &Game) -> String {
    let mut lines = Vec::new();
    for level in &game.levels[Level::SURFACE..] {
        let name = &level.name;
        let hexes = level.count() as usize;
        lines.push(format!("{name}, {} x {}: {hexes} hexes", level.width, level.height));
        lines.extend(terrains(game, level.regions()).into_iter().map(|(terrain, count)| {
            let percent = (100 * count + hexes / 2) / hexes;
            format!("  {:12}{count:>7}{percent:>5}%", game.rules[terrain].name)
        }));
        let towns = TownSize::ALL.iter().map(|&size| {
            counted(
                level.regions().filter(|&id| game.town_size(id) == Some(size)).count(),
                size.word(),
            )
        });
        lines.push(format!("  {}", listed(towns, "and")));
    }
    let land = game.levels[Level::SURFACE].regions().filter(|&id| !game.is_water(id)).count();
    let each = game.rules.settings.world.hexes_per_player as usize;
    lines.push(format!(
        "The surface has {land} land hexes: room for {} at {each} each.",
        counted((land / each).max(1), "player")
    ));
    lines.join("\n") + "\n"
}
