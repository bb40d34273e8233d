use std::path::Path;

use super::*;
use crate::content::{KeyColour, Mask};
use crate::files::Text;
use crate::grid::{Cell, Facing};
use crate::random::Seed;

/// A game on `picture`, with the built-in materials and masks.
pub fn game(picture: &str, notes: &str) -> Game {
    let content = Content::built_in();
    let map = Map::read(
        &Text::new("test.txt", picture),
        Some(&Text::new("test.toml", notes)),
        content.materials(),
    )
    .unwrap();
    start(
        World { map, masks: content.masks().unwrap(), rules: Rules::load(&content).unwrap() },
        Seed(1),
    )
}

fn start(world: World, seed: Seed) -> Game {
    let progress = Progress::at_start(&world.map, seed).unwrap();
    let mut game = Game::new(world, progress);
    game.arrive(None);
    game
}

fn finish(mut journey: Journey, game: &mut Game) -> Stop {
    (0..5000).find_map(|_| journey.advance(game).1).expect("the journey ends")
}

fn explore_all(game: &mut Game) -> Stop {
    (0..1000)
        .map(|_| finish(Journey::explore(), game))
        .find(|stop| matches!(stop, Stop::AllExplored { .. }))
        .unwrap()
}

fn cellar() -> World {
    World::load(&Content::open("tests/fixtures/v1/content").unwrap(), Path::new("cellar")).unwrap()
}

#[test]
fn a_door_lets_light_through_only_while_the_player_is_at_it() {
    let mut game = game("@ +  #", "");
    let beyond = Cell::new(4, 0);
    assert!(!game.view().contains(beyond));
    game.step(Facing::Right);
    assert!(game.view().contains(beyond));
    game.step(Facing::Left);
    game.turn(Facing::Right);
    assert!(!game.view().contains(beyond) && game.has_seen(beyond));
}

#[test]
fn a_locked_door_needs_its_own_key() {
    let mut game = game("yg@Y ", "");
    game.step(Facing::Left);
    game.step(Facing::Right);
    assert_eq!(game.step(Facing::Right), [Event::DoorLocked { needs: KeyColour::Yellow }]);
    game.step(Facing::Left);
    assert_eq!(game.step(Facing::Left), [Event::TookKey(KeyColour::Yellow)]);
    (0..3).for_each(|_| drop(game.step(Facing::Right)));
    assert_eq!(game.at(), Cell::new(3, 0));
}

#[test]
fn a_torch_lights_its_own_side_of_a_wall() {
    let game = game("@   L # ,", "");
    let light = game.torchlight(game.map().size().area());
    let at = |x| light.at(Cell::new(x, 0));
    assert!(at(3) > at(1) && at(1) > 0.0 && at(7) == 0.0);
}

#[test]
fn a_run_passes_a_pillar_and_stops_at_a_gap_in_a_wall() {
    let mut game = game("   #  #### ##\n@           #", "");
    assert_eq!((finish(Journey::run(Facing::Right), &mut game), game.at().x), (Stop::Opening, 10));
    assert_eq!((finish(Journey::run(Facing::Right), &mut game), game.at().x), (Stop::Blocked, 11));
}

/// Where a run from the `@` ends.
fn end_of_run(picture: &str, facing: Facing) -> (i32, i32) {
    let mut game = game(picture, "");
    finish(Journey::run(facing), &mut game);
    (game.at().x, game.at().y)
}

#[test]
fn a_run_follows_a_corridor_round_its_bends() {
    let winding = "@,,###,,\n\
                   ##,,##,#\n\
                   ###,,,,#";
    assert_eq!(end_of_run(winding, Facing::Right), (7, 0));
    let ring = ",@,\n\
                ,#,\n\
                ,,,";
    assert_eq!(end_of_run(ring, Facing::Right), (2, 0));
}

#[test]
fn a_run_stops_at_a_fork_at_a_door_and_in_the_corner_of_a_room() {
    let fork = "@,,,\n\
                ###,\n\
                ,,,,\n\
                ###,";
    assert_eq!(end_of_run(fork, Facing::Right), (3, 2));
    let door = "@,,\n\
                ##+\n\
                ##,";
    assert_eq!(end_of_run(door, Facing::Right), (2, 0));
    let room = "@,,\n\
                ,,,";
    assert_eq!(end_of_run(room, Facing::Right), (2, 0));
}

#[test]
fn a_diagonal_run_stops_by_a_door() {
    let below = "@,,,,\n\
                 ,,,,,\n\
                 ,,,,,\n\
                 ##+,,\n\
                 ,,#,,";
    assert_eq!(end_of_run(below, Facing::RightDown), (2, 2));
    let across = "@,#+#\n\
                  ,,,,,\n\
                  ,,,,,\n\
                  #+#,,\n\
                  ,,#,,";
    assert_eq!(end_of_run(across, Facing::RightDown), (2, 2));
    let along_a_wall = "@,,,,,\n\
                        ,,,,,,\n\
                        ###+##";
    assert_eq!(end_of_run(along_a_wall, Facing::RightDown), (2, 1));
}

#[test]
fn travel_feels_its_way_through_the_dark_until_there_is_clearly_none() {
    let target = Cell::new(4, 0);
    let mut open = game("@ W ,\n ### \n,   ,", "");
    assert_eq!(
        (finish(Journey::travel(&open, target).unwrap(), &mut open), open.at()),
        (Stop::Arrived, target)
    );
    let mut shut = game("@ W ,\n ### \n, # ,", "");
    assert_eq!(finish(Journey::travel(&shut, target).unwrap(), &mut shut), Stop::NoWay);
    assert!(Journey::travel(&shut, target).is_none());
}

#[test]
fn exploring_names_the_key_that_it_lacks() {
    assert_eq!(
        explore_all(&mut game("@  B ,", "")),
        Stop::AllExplored { locked: Some(KeyColour::Blue) }
    );
}

#[test]
fn exploring_ends_even_with_a_mask_that_sees_nothing() {
    let mut world = game("@ # ,\n,   #", "").world().clone();
    world.masks = Masks::from_fn(|_| Mask::ellipse(0, 0));
    let mut game = start(world, Seed(1));
    explore_all(&mut game);
    assert_eq!(game.progress().seen.count(), 10);
}

#[test]
fn exploring_our_world_finds_every_item_and_sees_all_its_ground() {
    let mut game = start(World::load(&Content::built_in(), Path::new("world")).unwrap(), Seed(5));
    assert_eq!(explore_all(&mut game), Stop::AllExplored { locked: None });
    assert_eq!(game.progress().found.len(), game.map().notes().items.len());
    assert!(game.map().walkable().cells().all(|cell| game.has_seen(cell)));
}

#[test]
fn the_seed_picks_among_an_items_places() {
    let lies_high = |seed| start(cellar(), Seed(seed)).thing(Cell::new(8, 1)).is_some();
    assert!((10..30).contains(&(0..40).filter(|&seed| lies_high(seed)).count()));
}

#[test]
fn version_1_rules_and_saves_open_whole_and_save_as_they_were() {
    let world = cellar();
    assert_eq!((world.rules.torch_reach, world.rules.step.as_millis()), (4, 5));
    let fixture = std::path::Path::new("tests/fixtures/v1/explore.json");
    let saved = Saved::read(fixture).unwrap().unwrap();

    let game = Game::new(cellar(), saved.onto(&world.map).unwrap());
    assert_eq!(
        (game.at(), game.progress().seen.count(), &game.progress().found[..]),
        (Cell::new(3, 2), 24, &[0][..])
    );
    assert!(game.keys().has(KeyColour::Red));
    let again = Saved::of(game.progress(), game.map()).into_snapshot();
    assert_eq!(again.into_bytes().unwrap(), std::fs::read(fixture).ok());
}

#[test]
fn a_save_outlives_a_map_that_has_shrunk() {
    let mut walked = game("@     ,", "");
    finish(Journey::run(Facing::Right), &mut walked);
    let progress =
        save::Saved::of(walked.progress(), walked.map()).onto(game("@,#", "").map()).unwrap();
    assert_eq!((progress.at, progress.seen.count()), (Cell::new(1, 0), 3));
}
