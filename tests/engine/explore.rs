//! Doors, keys, torches and items, as Explore has them.

use duskcast::engine::{Event, Loader, World};
use duskcast::grid::Cell;
use duskcast::random::Seed;

use crate::{after, loader, play, start};

#[test]
fn a_door_lets_light_through_only_while_the_player_is_at_it() {
    let mut world = start(&loader("", "", "@ +  #"));
    let beyond = Cell::new(4, 0);
    assert!(!world.in_view(beyond));
    play(&mut world, "right");
    assert!(world.in_view(beyond));
    play(&mut world, "left face@right");
    assert!(!world.in_view(beyond) && world.has_seen(beyond));
}

#[test]
fn a_locked_door_needs_its_own_key() {
    let mut world = after(&loader("", "", "yg@Y."), "left right right");
    assert_eq!(world.events(), [Event::Locked(Cell::new(3, 0))]);
    play(&mut world, "left*2 right*3");
    assert_eq!(world.player().at().x, 3);
}

#[test]
fn a_torch_lights_its_own_side_of_a_wall() {
    let world = start(&loader("", "", "@   L # ,"));
    let light = world.light(world.map().size().area());
    let at = |x| light.at(Cell::new(x, 0));
    assert!(at(3) > at(1) && at(1) > 0 && at(7) == 0);
}

#[test]
fn the_seed_picks_among_an_items_places() {
    let notes = ("maps/a.toml", "item = { name = 'cork', at = [[1, 0], [2, 0]] }");
    let game =
        Loader::files([("game.toml", "start = 'a'"), ("maps/a.txt", "@.."), notes]).load().unwrap();
    let lies_near =
        |&seed: &u64| World::new(&game, Seed(seed)).unwrap().things_at(Cell::new(1, 0)).len() == 1;
    assert!((10..30).contains(&(0..40).filter(lies_near).count()));
}
