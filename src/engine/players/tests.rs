use super::*;
use crate::content::{KeyColour, Mask, Masks};
use crate::engine::Loader;
use crate::grid::Cell;

fn loader(picture: &str) -> Loader {
    let things = "post.blocks = true\nwolf = { mind = 'hunt', health = 2, mask = 4 }";
    Loader::files([
        ("game.toml", "start = 'a'\nplayer.health = 9\nthings = { o = 'post', w = 'wolf' }"),
        ("things/a.toml", things),
        ("maps/a.txt", picture),
    ])
}

fn start(loader: &Loader) -> World {
    World::new(&loader.load().unwrap(), Seed(5)).unwrap()
}

fn finish(mut journey: Journey, world: &mut World) -> Stop {
    let mut advance = || {
        let from = world.at();
        journey.heading(world).map_or_else(Some, |facing| {
            world.apply(&Action::Step(facing)).unwrap();
            journey.review(world, from, facing)
        })
    };
    (0..5000).find_map(|_| advance()).expect("the journey ends")
}

fn explore_all(world: &mut World) -> Stop {
    (0..1000)
        .map(|_| finish(Journey::explore(), world))
        .find(|stop| matches!(stop, Stop::AllExplored { .. }))
        .unwrap()
}

/// Where a run from the `@` ends.
fn end_of_run(picture: &str, facing: Facing) -> (i32, i32) {
    let mut world = start(&loader(picture));
    finish(Journey::run(facing), &mut world);
    world.at().into()
}

#[test]
fn a_run_passes_a_pillar_and_stops_at_a_gap_in_a_wall() {
    let mut world = start(&loader("   #  #### ##\n@           #"));
    assert_eq!(
        (finish(Journey::run(Facing::Right), &mut world), world.at().x),
        (Stop::Opening, 10)
    );
    assert_eq!(
        (finish(Journey::run(Facing::Right), &mut world), world.at().x),
        (Stop::Blocked, 11)
    );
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
    let mut open = start(&loader("@ W ,\n ### \n,   ,"));
    assert_eq!(
        (finish(Journey::travel(&open, target).unwrap(), &mut open), open.at()),
        (Stop::Arrived, target)
    );
    let mut shut = start(&loader("@ W ,\n ### \n, # ,"));
    assert_eq!(finish(Journey::travel(&shut, target).unwrap(), &mut shut), Stop::NoWay);
    assert!(Journey::travel(&shut, target).is_none());
}

#[test]
fn travel_goes_round_a_thing_and_stops_short_of_a_foe() {
    let mut world = start(&loader("@.o..\n....."));
    assert_eq!(
        finish(Journey::travel(&world, Cell::new(4, 0)).unwrap(), &mut world),
        Stop::Arrived
    );
    let mut world = start(&loader("@..............w"));
    assert_eq!((finish(Journey::run(Facing::Right), &mut world), world.at().x), (Stop::Danger, 9));
}

#[test]
fn exploring_names_the_key_that_it_lacks() {
    assert_eq!(
        explore_all(&mut start(&loader("@  B ,"))),
        Stop::AllExplored { locked: Some(KeyColour::Blue) }
    );
}

#[test]
fn exploring_ends_even_with_a_mask_that_sees_nothing() {
    let mut world = start(&loader("@ # ,\n,   #").masks(Masks::from_fn(|_| Mask::ellipse(0, 0))));
    explore_all(&mut world);
    assert_eq!(world.level().seen.count(), 10);
}

#[test]
fn exploring_our_world_finds_five_stars_of_twelve_and_sees_all_its_ground() {
    let mut world = start(&Loader::built_in("explore"));
    assert_eq!(explore_all(&mut world), Stop::AllExplored { locked: None });
    assert_eq!((world.player().pack().len(), world.map().notes().items.len()), (5, 12));
    assert!(world.map().walkable().cells().all(|cell| world.has_seen(cell)));
}

#[test]
fn a_copy_to_search_holds_only_what_was_shown() {
    let world = start(&loader("@.o.#.#w"));
    let imagined = world.imagined(Seed(9));
    assert_eq!(imagined.things().map(|thing| thing.kind()).collect::<Vec<_>>(), ["post"]);
    assert_eq!([4, 6].map(|x| imagined.map().solid().contains(Cell::new(x, 0))), [true, false]);
    assert_ne!(imagined.seed(), world.seed());
}

#[test]
fn a_careful_player_fights_what_it_can_beat() {
    let mut world = start(&loader("@.....w.#\n#######.#\n........#"));
    ComputerPlayer::Careful.play(&mut world, 30).unwrap();
    assert!(world.things().next().is_none() && world.player().health() >= Some(7));
}
