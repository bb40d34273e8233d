use super::*;
use crate::crawl::member::might;

/// The hamlet is an ally, the party is at home with gold to spare, and no host is near.
fn allied(numbers: &[(&str, i32)]) -> Game {
    let mut game = quiet(Terrain::Plains, numbers);
    game.add_goodwill(NEIGHBOUR, 2 * TREATY);
    game.gold = 1000;
    game.delay = 99;
    game
}

fn build(game: &mut Game, town: Id<Place>, work: Work) -> Result<(), Refusal> {
    game.act(Command::Build { town, work }).map(drop)
}

#[test]
fn a_settlement_has_room_for_as_many_works_as_it_began_with_crowns() {
    let mut game = allied(&[]);
    assert_eq!(build(&mut game, NEIGHBOUR, Work::Farms), Ok(()));
    wait(&mut game, 7);
    assert_eq!(game.crowns(), 3);
    wait(&mut game, 1);
    assert_eq!(game.crowns(), 4);
    assert_eq!(build(&mut game, NEIGHBOUR, Work::Market), Err(Refusal::NoRoomToBuild));
    let at_home = [Work::Walls, Work::Walls, Work::Hall, Work::Market]
        .map(|work| build(&mut game, HOME, work));
    assert_eq!(at_home, [Ok(()), Err(Refusal::NotNow), Ok(()), Err(Refusal::NoRoomToBuild)]);
}

#[test]
fn each_work_does_its_job_once_it_is_finished() {
    let start = allied(&[]);
    let free = start.free_towns_within(start.at, 10)[0];
    let gauges = |game: &Game| {
        let recruit = game.fresh_company(game.party[1].unit);
        let goodwill = game.places[free].town.as_ref().unwrap().goodwill;
        // In hundreds, since a garrison is only near to the might that it is meant to have.
        [
            game.income(),
            recruit.level,
            goodwill,
            (might(&game.places[HOME].guard, &game.data) + 100) / 200,
        ]
    };
    let before = gauges(&start);
    for (work, gains) in [
        (Work::Market, [2 * 4, 0, 0, 0]),
        (Work::Barracks, [0, 2, 0, 0]),
        (Work::Hall, [0, 0, 2, 0]),
        (Work::Walls, [0, 0, 0, 1]),
    ] {
        let mut game = start.clone();
        build(&mut game, HOME, work).unwrap();
        wait(&mut game, 2);
        assert_eq!(gauges(&game), before, "{work:?}");
        wait(&mut game, 1);
        assert_eq!(gauges(&game), std::array::from_fn(|n| before[n] + gains[n]), "{work:?}");
    }
}

#[test]
fn a_subject_revolts_on_the_day_that_it_named_unless_something_is_done() {
    let mut game = quiet(Terrain::Plains, &[]);
    game.delay = 99;
    take(&mut game, NEIGHBOUR);
    game.at = game.places[HOME].site.at;
    // From 45 at three a day, it is below 20 on the ninth dawn.
    assert!(!wait(&mut game, 8).iter().any(|it| matches!(it, Event::Restless { .. })));
    assert!(wait(&mut game, 1).contains(&Event::Restless { town: NEIGHBOUR, revolts_on: 15 }));
    assert!(!wait(&mut game, 4).contains(&Event::Revolted(NEIGHBOUR)));

    let mut feasted = game.clone();
    assert!(feasted.act(Command::Feast(NEIGHBOUR)).unwrap().contains(&Event::Calmed(NEIGHBOUR)));
    assert_eq!((game.gold - feasted.gold, feasted.feast_price(NEIGHBOUR)), (35, Some(70)));
    let mut visited = Game { at: game.places[NEIGHBOUR].site.at, ..game.clone() };
    let crowns =
        [&mut game, &mut feasted, &mut visited].map(|game| (wait(game, 1), game.crowns()).1);
    assert_eq!(crowns, [2, 3, 3]);
    assert!(!game.town_mut(NEIGHBOUR).is_open() && game.can_weigh(Foe::Guard(NEIGHBOUR)));
    assert!(!game.places[NEIGHBOUR].guard.is_empty());
}

#[test]
fn a_hall_keeps_an_ally_loyal_and_home_never_revolts() {
    let mut neglected = allied(&[("ally_wear", 10)]);
    neglected.at = neglected.land.around(neglected.at).next().unwrap();
    let mut kept = neglected.clone();
    build(&mut kept, NEIGHBOUR, Work::Hall).unwrap();
    let held = [&mut neglected, &mut kept].map(|game| {
        wait(game, 12);
        [HOME, NEIGHBOUR].map(|id| game.holding(id).is_some())
    });
    assert_eq!(held, [[true, false], [true, true]]);
}
