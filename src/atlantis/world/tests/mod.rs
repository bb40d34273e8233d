use std::path::Path;

use super::*;

pub fn rules(changes: &[&str]) -> Arc<Rules> {
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    Arc::new(Rules::load(&Content::built_in(), Path::new(Rules::STANDARD), &changes).unwrap())
}

pub fn world(size: i32, seed: u64, changes: &[&str]) -> Game {
    create(&Content::built_in(), rules(changes), size, size, Seed(seed)).unwrap()
}

#[test]
fn a_world_is_sound_and_has_six_start_cities() {
    let deep = ["UNDERWORLD_LEVELS=2", "UNDERDEEP_LEVELS=2", "ABYSS_LEVEL=1", "GROW_RACES=2"];
    let fractal = ["FRACTAL_TERRAIN=1", "FRACTAL_COAST=1", "OCEAN_PERCENT=90"];
    for game in [small(1), world(8, 2, &deep), world(8, 3, &fractal), world(32, 4, &fractal)] {
        assert_eq!(game.flaw(), None);
        assert_eq!(game.exits(Game::NEXUS).filter(|&(_, to)| game[to].is_haven()).count(), 6);
    }
}
