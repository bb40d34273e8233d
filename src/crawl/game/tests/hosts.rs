use super::*;

#[test]
fn a_host_wastes_the_land_razes_settlements_and_ends_the_campaign_at_home() {
    let mut game = quiet(Terrain::Plains, &[("regrowth", 0), ("days", 99)]);
    let towns = game.towns().count();
    while game.ending.is_none() {
        wait(&mut game, 1);
    }
    assert_eq!(game.ending, Some(Ending::HomeFell));
    assert!(game.towns().count() <= towns - 2 && count(&game, Terrain::Ash) > 25);
    assert_eq!(game.act(Command::Camp), Err(Refusal::NotNow));
}

#[test]
fn breaking_a_host_weakens_the_source_and_taking_that_wins() {
    let mut game = quiet(Terrain::Plains, &[]);
    let days = game.next_host().unwrap() + 1;
    wait(&mut game, days);
    let source = game.source().unwrap();
    let at = game.roamers[Id::new(0)].at;
    let guards = game.places[source].guard.len();
    overwhelm(&mut game, Foe::Roamer(Id::new(0)), at);
    assert_eq!(game.places[source].guard.len(), guards - 1);
    assert!(take(&mut game, source).contains(&Event::Ended(Ending::Source)));
}

#[test]
fn the_last_host_storms_home_on_its_day_however_hard_the_way() {
    for (terrain, delay) in [(Terrain::Plains, 0), (Terrain::Mountain, 0), (Terrain::Marsh, 3)] {
        let mut game = quiet(terrain, &[]);
        game.delay = delay;
        wait(&mut game, 40 + delay);
        let host = game.roamers.ids().last().unwrap();
        assert_eq!(game.day_of_assault(host), 52 + delay);
        wait(&mut game, 8);
        assert_eq!(game.roamers[host].at, game.places[HOME].site.at, "there is a siege first");
        wait(&mut game, 3);
        assert_eq!((game.ending, game.day()), (Some(Ending::HomeFell), 52 + delay));
    }
}

#[test]
fn the_vanguard_runs_at_your_holdings_and_the_siege_train_plods_to_a_large_one() {
    let mut game = quiet(Terrain::Plains, &[("ally_wear", 0)]);
    let (ally, _) = game.towns().filter(|&(id, town)| id != HOME && town.size == 2).last().unwrap();
    game.add_goodwill(ally, 2 * TREATY);
    let source = game.places[game.source().unwrap()].site.at;
    let mut marched = |day: i32| {
        let days = day + 1 - game.day();
        wait(&mut game, days);
        let host = game.roamers.last().unwrap().clone();
        let tiers: BTreeSet<_> = host.band.iter().map(|it| game.data.units[it.unit].tier).collect();
        (host.at.distance(source), host.target, tiers, game.clone())
    };
    // Ten hours and five, at two to the hex.
    let (hexes, target, tiers, mut raided) = marched(15);
    assert!((4..=5).contains(&hexes) && target == ally && tiers.is_subset(&[1, 2].into()));
    let (hexes, target, tiers, game) = marched(26);
    let size = game.places[target].town.as_ref().map(|town| town.size);
    assert!(hexes == 2 && target != HOME && size > Some(1) && tiers.is_subset(&[3, 4].into()));

    raided.roamers[Id::new(0)].band.iter_mut().for_each(|member| member.level = 99);
    let days = raided.day_of_assault(Id::new(0)) - raided.day();
    let events = wait(&mut raided, days);
    assert!(events.contains(&Event::Dwindled(ally)) && !events.contains(&Event::Razed(ally)));
}

#[test]
fn a_host_that_your_garrison_throws_back_is_broken() {
    let mut game = quiet(Terrain::Plains, &[]);
    let goblins = band(&game.data, &["Goblins"]);
    let host = game.roamers.add(Roamer::new(
        "Gnashers",
        Errand::Host { sacks: 1 },
        game.at,
        goblins,
        HOME,
    ));
    assert!(game.union_awaits_victory());
    let events = wait(&mut game, 4);
    assert!(events.contains(&Event::HostBroken(host)) && events.contains(&Event::SourceWeakened));
    assert!(!game.union_awaits_victory());
}
