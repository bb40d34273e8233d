//! Seeded worlds, measured against the figures in the rules.

mod coast;
mod data;
mod origins;
mod people;
mod terrain;

use std::collections::BTreeSet;
use std::path::Path;

use pathfinding::directed::bfs::bfs_reach;
use proptest::prelude::*;

use super::*;
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::RegionId;

const FRACTAL: &str = "FRACTAL_TERRAIN=1 FRACTAL_COAST=1";

/// The standard rules, with changes that are parted by spaces.
fn rules(changes: &str) -> Arc<Rules> {
    let changes: Vec<_> = changes.split_whitespace().map(str::to_owned).collect();
    Arc::new(Rules::load(&Content::built_in(), Path::new(Rules::STANDARD), &changes).unwrap())
}

pub fn world(width: i32, height: i32, seed: u64, changes: &str) -> Game {
    create(&Content::built_in(), rules(changes), width, height, Seed(seed)).unwrap()
}

/// Square worlds from so many seeds.
fn worlds(size: i32, seeds: u64, changes: &str) -> Vec<Game> {
    let rules = rules(changes);
    let world = |seed| create(&Content::built_in(), rules.clone(), size, size, Seed(seed)).unwrap();
    (0..seeds).map(world).collect()
}

fn surface(game: &Game) -> impl Iterator<Item = RegionId> + Clone {
    game.levels[Level::SURFACE].regions()
}

fn is(game: &Game, id: RegionId, terrain: &str) -> bool {
    game.rules[game[id].terrain].name == terrain
}

fn is_land(game: &Game, id: RegionId) -> bool {
    !game.is_water(id)
}

fn borders(game: &Game, id: RegionId, terrain: &str) -> bool {
    game.exits(id).any(|(_, next)| is(game, next, terrain))
}

fn rows_from_edge(game: &Game, id: RegionId) -> i32 {
    let level = game.level_of(id);
    let (_, y) = level.coordinates(id);
    y.min(level.height - 1 - y)
}

/// The surface hexes of all `games` that pass `test`.
fn count(games: &[Game], test: impl Fn(&Game, RegionId) -> bool) -> f64 {
    games.iter().map(|game| surface(game).filter(|&id| test(game, id)).count() as f64).sum()
}

/// The percent of the surface hexes that pass `among` which also pass `test`.
fn percent(
    games: &[Game],
    among: impl Fn(&Game, RegionId) -> bool,
    test: impl Fn(&Game, RegionId) -> bool,
) -> f64 {
    100.0 * count(games, |game, id| among(game, id) && test(game, id)) / count(games, &among)
}

/// The connected groups of surface hexes that pass `test`.
fn bodies(game: &Game, test: impl Fn(RegionId) -> bool) -> Vec<Vec<RegionId>> {
    let mut left: BTreeSet<_> = surface(game).filter(|&id| test(id)).collect();
    let mut bodies = Vec::new();
    while let Some(first) = left.pop_first() {
        let onward = |&id: &RegionId| -> Vec<_> {
            game.exits(id).map(|(_, next)| next).filter(|next| left.remove(next)).collect()
        };
        bodies.push(bfs_reach(first, onward).collect());
    }
    bodies
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured}, not {expected} ± {tolerance}");
}

/// The levels that shafts reach from the surface. Each shaft must be on land and have a way back.
fn levels_reached(game: &Game) -> usize {
    let ends = |id: RegionId| game[id].structures.iter().filter_map(|it| it.leads_to);
    let onward = |&level: &usize| -> Vec<_> {
        let shafts = game.levels[level].regions().flat_map(|id| ends(id).map(move |to| (id, to)));
        let end = |(from, to)| {
            assert!(is_land(game, from) && ends(to).any(|back| back == from));
            game.level_index(to)
        };
        shafts.map(end).collect()
    };
    bfs_reach(Level::SURFACE, onward).count()
}

#[test]
fn a_seed_gives_one_world_and_another_seed_another() {
    let [first, again, other] = [1, 1, 2].map(|seed| small(seed).regions);
    assert_eq!(format!("{first:?}"), format!("{again:?}"));
    assert_ne!(format!("{first:?}"), format!("{other:?}"));
}

#[test]
fn a_size_is_a_multiple_of_eight_within_limits() {
    for (width, nearest) in [(0, 8), (-8, 8), (30, 32), (1032, 1024), (i32::MAX, 1024)] {
        let faults = create(&Content::built_in(), rules(""), width, 8, Seed(1)).unwrap_err();
        let said = faults.to_string();
        assert!(said.contains(&format!("the width is {width}")), "{said}");
        assert!(said.contains(&format!("the nearest is {nearest}")), "{said}");
    }
}

#[test]
fn levels_have_the_names_and_sizes_of_the_rules() {
    let levels = |changes| -> Vec<_> {
        let game = world(32, 16, 1, changes);
        assert_eq!(levels_reached(&game), game.levels.len() - 1);
        game.levels.iter().map(|it| format!("{} {}x{}", it.name, it.width, it.height)).collect()
    };
    assert_eq!(levels(""), ["nexus 1x1", "surface 32x16"]);
    assert_eq!(
        levels("UNDERWORLD_LEVELS=1 UNDERDEEP_LEVELS=1")[2..],
        ["underworld 16x8", "underdeep 8x4"]
    );
    assert_eq!(
        levels("UNDERWORLD_LEVELS=3 UNDERDEEP_LEVELS=2 ABYSS_LEVEL=1")[2..],
        [
            "underworld 32x16",
            "deep underworld 16x8",
            "very deep underworld 16x8",
            "underdeep 16x8",
            "deep underdeep 8x4",
            "abyss 4x4"
        ]
    );
}

#[test]
fn the_abyss_alone_holds_the_black_keep_and_has_no_gate() {
    for game in worlds(16, 8, "ABYSS_LEVEL=1 GATE_PERCENT=100") {
        let is_keep = |id: &RegionId| game[*id].structures.iter().any(|it| it.name == "Black Keep");
        let keeps: Vec<_> = game.region_ids().filter(is_keep).collect();
        assert_eq!(keeps.len(), 1);
        let abyss = game.level_of(keeps[0]);
        assert_eq!(abyss.name, "abyss");
        assert!(game.occupants(keeps[0], 1).count() > 0);
        assert!(abyss.regions().all(|id| game[id].gate.is_none()));
    }
}

#[test]
fn start_cities_are_roomy_ports_and_well_apart() {
    for (size, apart, changes) in [(32, 5, ""), (32, 5, FRACTAL), (64, 10, ""), (64, 10, FRACTAL)] {
        for game in worlds(size, 8, changes) {
            let masses = bodies(&game, |id| is_land(&game, id));
            for (nth, &start) in game.starts.iter().enumerate() {
                assert!(borders(&game, start, "ocean") && game[start].gate.is_some());
                assert!(game[start].town.as_ref().unwrap().people >= 25_000);
                assert!(masses.iter().any(|mass| mass.len() > 5 && mass.contains(&start)));
                assert!(
                    game.starts[..nth].iter().all(|&it| game.distance(it, start) >= Some(apart))
                );
            }
        }
    }
}

#[test]
fn a_world_in_which_nobody_lives_still_has_start_cities() {
    let surface = ["plain", "forest", "mountain", "swamp", "jungle", "desert", "tundra"];
    let game = world(8, 8, 1, &surface.map(|name| format!("terrains.{name}.people=0 ")).concat());
    assert_eq!(game.starts.iter().filter(|&&id| !game.for_sale(id).is_empty()).count(), 6);
}

/// Each setting is at its least, its most, or between.
fn any_settings() -> impl Strategy<Value = String> {
    let ranges = [
        ("OCEAN_PERCENT", 10, 90),
        ("UNDERWORLD_LEVELS", 0, 8),
        ("UNDERDEEP_LEVELS", 0, 8),
        ("ABYSS_LEVEL", 0, 1),
        ("CONTINENT_SIZE", 1, 1000),
        ("ARCHIPELAGO", 0, 100),
        ("SEA_LIMIT", 0, 1_000_000),
        ("SEVER_LAND_BRIDGES", 0, 100),
        ("TERRAIN_GRANULARITY", 0, 100),
        ("LAKES", 0, 100),
        ("LAKESIDE_IS_COASTAL", 0, 1),
        ("ODD_TERRAIN", 0, 1000),
        ("TOWN_PROBABILITY", 0, 10_000),
        ("TOWN_SPREAD", 0, 100),
        ("TOWNS_NOT_ADJACENT", 0, 100),
        ("LESS_ARCTIC_TOWNS", 0, 100),
        ("GROW_RACES", 0, 100),
        ("FRACTAL_TERRAIN", 0, 1),
        ("FRACTAL_COAST", 0, 1),
        ("RING_WORLD", 0, 1),
        ("TOWN_DEVELOPMENT", 0, 1000),
        ("DISPERSE_GATE_NUMBERS", 0, 1),
        ("GATE_PERCENT", 0, 100),
        ("POPULATION_PERCENT", 1, 10_000),
        ("terrains.plain.limit", 0, 1000),
    ];
    let setting = |(name, low, high): (&'static str, i64, i64)| {
        prop_oneof![Just(low), Just(high), low..=high, low..=high.min(low + 9)]
            .prop_map(move |value| format!("{name}={value} "))
    };
    ranges.map(setting).prop_map(|changes| changes.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]
    #[test]
    fn any_settings_give_a_playable_world(
        changes in any_settings(),
        (width, height) in prop::sample::select(&[(8, 8), (8, 40), (40, 8), (16, 16), (32, 32)]),
        seed: u64,
    ) {
        let game = world(width, height, seed, &changes);
        prop_assert_eq!(game.flaw(), None);
        let exits: BTreeSet<_> = game.exits(Game::NEXUS).map(|(_, to)| to).collect();
        prop_assert_eq!(exits.len(), 6);
        for &start in &exits {
            prop_assert!(game[start].is_haven() && game[start].race.is_some());
            prop_assert_eq!(game.town_size(start), Some(TownSize::City));
            prop_assert!(width < 32 || height < 32 || borders(&game, start, "ocean"));
        }
        prop_assert_eq!(levels_reached(&game), game.levels.len() - 1);
        if width * height > 64 {
            let asked = game.rules.settings.world.ocean_percent as f64;
            assert_near(percent(&[game], |_, _| true, Game::is_water), asked, 5.0);
        }
    }
}
