//! The settings that choose terrain, and the names and sites that go with it.

use std::collections::BTreeMap;

use super::*;

const LAND: [&str; 7] = ["plain", "forest", "mountain", "swamp", "jungle", "desert", "tundra"];

fn share(games: &[Game], terrain: &str) -> f64 {
    percent(games, is_land, |game, id| is(game, id, terrain))
}

/// The percent of land hexes that are like none of their neighbours.
fn loners(games: &[Game]) -> f64 {
    let is_inland = |game: &Game, id| is_land(game, id) && !game.is_coastal(id);
    percent(games, is_inland, |game, id| !borders(game, id, &game.rules[game[id].terrain].name))
}

#[test]
fn granularity_sets_the_hexes_to_a_patch() {
    // A 4 by 4 area holds 8 hexes, less those that are sea.
    for (granularity, hexes, tolerance) in
        [(0, 7.5, 0.5), (1, 1.0, 0.0), (4, 10.0, 0.5), (8, 18.0, 1.0)]
    {
        let changes = format!("TERRAIN_GRANULARITY={granularity} OCEAN_PERCENT=10");
        let games = worlds(64, 1, &changes);
        let land = surface(&games[0]).filter(|&id| is_land(&games[0], id));
        let names: BTreeSet<_> = land.map(|id| &games[0][id].name).collect();
        assert_near(count(&games, is_land) / names.len() as f64, hexes, tolerance);
    }
}

#[test]
fn granularity_applies_to_fractal_terrain_too() {
    let [fine, coarse] =
        [1, 8].map(|it| loners(&worlds(64, 2, &format!("TERRAIN_GRANULARITY={it} {FRACTAL}"))));
    assert!(fine > 1.0 && fine > 3.0 * coarse, "{fine} {coarse}");
}

#[test]
fn odd_terrain_is_in_tenths_of_a_percent() {
    for kind in ["", FRACTAL] {
        let plain = &worlds(128, 1, kind)[0];
        let odd = worlds(128, 1, &format!("ODD_TERRAIN=200 {kind}"));
        let changed = percent(&odd, is_land, |game, id| game[id].terrain != plain[id].terrain);
        // About one draw in seven gives the terrain that the hex had already.
        assert_near(changed, 20.0 * 6.0 / 7.0, 2.0);
    }
}

#[test]
fn every_terrain_has_a_fair_share_of_every_world() {
    for kind in ["", "FRACTAL_TERRAIN=1", FRACTAL, "TERRAIN_GRANULARITY=100"] {
        for game in worlds(32, 20, kind).into_iter().chain(worlds(128, 1, kind)) {
            let games = [game];
            for terrain in LAND {
                let share = share(&games, terrain);
                assert!((2.5..50.0).contains(&share), "{kind}: {share}% {terrain}");
            }
        }
    }
}

#[test]
fn tundra_lies_toward_the_poles_and_jungle_toward_the_equator() {
    for kind in ["", FRACTAL] {
        let games = worlds(64, 4, kind);
        let outer = |terrain| {
            percent(
                &games,
                |game, id| is(game, id, terrain),
                |game, id| rows_from_edge(game, id) < 16,
            )
        };
        assert!(outer("tundra") > 90.0 && outer("jungle") < 10.0);
    }
}

#[test]
fn a_limit_weighs_a_fractal_terrain() {
    let odds = |limit| {
        let plains =
            share(&worlds(64, 3, &format!("{FRACTAL} terrains.plain.limit={limit}")), "plain");
        plains / (100.0 - plains)
    };
    assert_near(odds(80) / odds(100), 0.8, 0.06);
    assert_near(odds(200) / odds(100), 2.0, 0.15);
    assert_eq!(odds(0), 0.0);
}

#[test]
fn fractal_terrain_alone_changes_the_terrain_and_keeps_the_coast() {
    let [plain, terrain, both] = ["", "FRACTAL_TERRAIN=1", FRACTAL].map(|it| worlds(64, 1, it));
    let same_coast =
        |games| percent(games, |_, _| true, |game, id| game.is_water(id) == plain[0].is_water(id));
    assert_eq!(same_coast(&terrain), 100.0);
    assert!(same_coast(&both) < 75.0);
    assert!(percent(&terrain, is_land, |game, id| game[id].terrain == plain[0][id].terrain) < 50.0);
}

#[test]
fn mountains_lie_further_from_a_fractal_coast_than_other_land() {
    let games = worlds(64, 6, FRACTAL);
    let mountains = percent(&games, |game, id| is(game, id, "mountain"), Game::is_coastal);
    assert!(mountains < 0.8 * percent(&games, is_land, Game::is_coastal), "{mountains}");
}

#[test]
fn a_name_belongs_to_one_town_or_one_connected_patch_of_one_terrain() {
    for kind in ["", FRACTAL] {
        let games = worlds(64, 1, &format!("{kind} WORLD_NAME=Tarn"));
        let game = &games[0];
        let mut patches = BTreeMap::<_, BTreeSet<_>>::new();
        for id in surface(game) {
            assert_eq!(is(game, id, "ocean"), game[id].name == "Tarn Ocean");
            patches.entry(&game[id].name).or_default().insert(id);
        }
        patches.retain(|name, _| *name != "Tarn Ocean");
        assert!(count(&games, is_land) > 5.0 * patches.len() as f64);
        for hexes in patches.values() {
            assert_eq!(bodies(game, |id| hexes.contains(&id)).len(), 1);
            assert_eq!(hexes.iter().map(|&id| game[id].terrain).collect::<BTreeSet<_>>().len(), 1);
        }
        let mut names: BTreeSet<_> = patches.into_keys().collect();
        assert!(game.regions.iter().flat_map(|it| &it.town).all(|town| names.insert(&town.name)));
    }
}

#[test]
fn each_level_has_its_own_terrains() {
    let game = world(64, 64, 1, "UNDERWORLD_LEVELS=1 UNDERDEEP_LEVELS=1");
    let land = |level: usize| -> BTreeSet<_> {
        let land = game.levels[level].regions().filter(|&id| is_land(&game, id));
        land.map(|id| game.rules[game[id].terrain].name.as_str()).collect()
    };
    assert_eq!(land(1), LAND.into());
    assert_eq!(land(2), ["cavern", "tunnels", "underforest"].into());
    assert_eq!(land(3), ["chasm", "deepforest", "grotto"].into());
}

#[test]
fn lairs_come_at_the_chances_of_the_terrain_table() {
    let games = worlds(128, 2, "TOWN_PROBABILITY=0");
    for (terrain, chance, tolerance) in
        [("ocean", 6.0, 1.0), ("plain", 10.0, 3.0), ("desert", 20.0, 5.0)]
    {
        let has_lair = |game: &Game, id: RegionId| game[id].structure(1).is_some();
        assert_near(percent(&games, |game, id| is(game, id, terrain), has_lair), chance, tolerance);
    }
}

#[test]
fn gates_are_a_share_of_the_land_and_are_numbered_in_no_order() {
    assert_eq!(world(32, 32, 1, "GATE_PERCENT=0").gates.len(), 6);
    for share in [5, 40] {
        let games = worlds(64, 1, &format!("GATE_PERCENT={share}"));
        let has_gate = |game: &Game, id: RegionId| game[id].gate.is_some();
        assert_near(percent(&games, is_land, has_gate), share.into(), 1.0);
        assert_eq!(percent(&games, has_gate, is_land), 100.0);
        let gates = &games[0].gates;
        let rising = gates.windows(2).filter(|pair| pair[0] < pair[1]).count();
        assert_near(rising as f64 / gates.len() as f64, 0.5, 0.15);
    }
}
