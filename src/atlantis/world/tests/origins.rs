//! The world of New Origins: its ring, its centre, its gateways and its maze.

use super::*;
use crate::atlantis::rules::geography::Direction;

fn try_origins(size: i32, seed: u64, changes: &str) -> Result<Game, Diagnostics> {
    let changes: Vec<_> = changes.split_whitespace().map(str::to_owned).collect();
    let rules = Rules::load(&Content::built_in(), Path::new("neworigins"), &changes)?;
    create(&Content::built_in(), rules.into(), size, size, Seed(seed))
}

fn origins(size: i32, seed: u64) -> Game {
    try_origins(size, seed, "").unwrap()
}

fn names(game: &Game, id: RegionId) -> Vec<&str> {
    game[id].structures.iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn six_altars_surround_the_only_way_to_the_monolith_in_a_world_of_any_size() {
    let tiny = try_origins(8, 1, "OCEAN_PERCENT=90 START_CITIES_EXIST=1").unwrap();
    assert!(tiny.starts.len() == 6 && !tiny.starts.iter().any(|&id| tiny.is_annihilated(id)));
    for game in [tiny, origins(8, 2), origins(16, 1), origins(32, 1)] {
        assert_eq!(game.flaw(), None);
        let [top, bottom] = [1, 2].map(|level| game.levels[level].centre().unwrap());
        assert_eq!(game.region_ids().filter(|&id| is(&game, id, "barren")).count(), 8);
        assert_eq!(game.exits(top).filter(|it| names(&game, it.1) == ["Ritual Altar"]).count(), 6);
        assert_eq!(names(&game, top), ["Shaft"]);
        assert_eq!(names(&game, bottom), ["Shaft", "Dormant Monolith"]);
        assert_eq!(game[top].structures[0].leads_to, Some(bottom));
        assert_eq!(game.exits(bottom).count(), 0);
        assert!(!game.gates.iter().any(|&id| game.is_annihilated(id)));
    }
}

#[test]
fn the_nexus_has_no_exit_but_a_gateway_to_each_land() {
    let game = origins(48, 1);
    assert_eq!(game.exits(Game::NEXUS).count(), 0);
    let gateways = &game[Game::NEXUS].structures;
    assert_eq!(gateways.len(), 7);
    for gateway in gateways {
        let terrain = gateway.name.strip_prefix("Gateway to ").unwrap();
        assert!(is(&game, gateway.leads_to.unwrap(), terrain));
    }
    assert!(!game.regions.iter().any(Region::is_haven));
}

#[test]
fn a_world_that_could_not_be_played_is_refused() {
    for (changes, cause) in [
        ("UNDERWORLD_LEVELS=0", "needs an underworld"),
        ("GATEWAY_TERRAINS=ocean", "no gateway would lead out"),
        ("CLIMATE=volcanik", "did you mean `volcanic`"),
        ("items.IENT.disabled=true", "lack what a victory by annihilation needs"),
    ] {
        let said = try_origins(16, 1, changes).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_world_that_is_won_by_votes_has_no_barren_centre() {
    let game = try_origins(16, 1, "VICTORY_TYPE=city_vote UNDERWORLD_LEVELS=0").unwrap();
    assert!(!game.region_ids().any(|id| is(&game, id, "barren")));
    assert_eq!(game.rules.item("IENT"), None);
}

/// The figures are those of the C++ engine's worlds of this size.
#[test]
fn the_ring_has_the_towns_volcanoes_and_gates_of_the_original() {
    let games = [1, 2, 3].map(|seed| origins(64, seed));
    let steps = |game: &Game, id| game.distance(id, game.levels[1].centre().unwrap()).unwrap();
    assert_eq!(
        percent(&games, |game, id| (2..=3).contains(&steps(game, id)), Game::is_water),
        100.0
    );
    assert!(percent(&games, |game, id| (12..=20).contains(&steps(game, id)), is_land) > 50.0);

    assert_near(percent(&games, is_land, |game, id| game[id].town.is_some()), 8.5, 1.5);
    assert_near(percent(&games, is_land, |game, id| game[id].gate.is_some()), 3.2, 0.5);
    let is_volcano = |game: &Game, id| is(game, id, "volcano");
    assert_near(percent(&games, is_land, is_volcano), 2.1, 0.8);
    assert_eq!(percent(&games, is_volcano, |game, id| borders(game, id, "volcano")), 0.0);

    let game = &games[0];
    let numbers: BTreeSet<_> = game.gates.iter().map(|&id| game[id].gate.unwrap()).collect();
    assert_eq!(numbers.len(), game.gates.len());
    assert!((500..=1000).contains(numbers.last().unwrap()));
}

#[test]
fn walls_have_two_sides_and_shut_no_land_off_from_the_shafts() {
    let game = origins(64, 1);
    let below = &game.levels[2];
    let land = below.regions().filter(|&id| is_land(&game, id));
    let exits = land.clone().map(|id| game.exits(id).count()).sum::<usize>();
    assert_near(exits as f64 / land.clone().count() as f64, 3.8, 0.3);
    for id in below.regions() {
        let is_two_way = |(way, next): (Direction, _)| game.exit(next, way.opposite()) == Some(id);
        assert!(game.exits(id).all(is_two_way));
    }
    for id in land {
        let onward =
            |&id: &RegionId| game.exits(id).map(|it| it.1).filter(|&it| is_land(&game, it));
        assert!(bfs_reach(id, onward).any(|it| names(&game, it).contains(&"Shaft")));
    }
    assert!(surface(&game).all(|id| game[id].walls == Default::default()));
}
