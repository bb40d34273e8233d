//! Whole games, played by a newcomer who takes all the advice and does nothing else.

use std::path::Path;

use crate::atlantis::client::{Host, NewGameOptions, TurnPlanner};
use crate::atlantis::game::FactionId;
use crate::content::Content;
use crate::random::Seed;

const PLAYER: FactionId = FactionId(3);

/// Takes a month's advice, and says what it was about.
fn follow(planner: &mut TurnPlanner) -> Vec<&'static str> {
    let mut done = Vec::new();
    let mut topics = Vec::new();
    while let Some(advice) = planner.advice(&done) {
        planner.perform(&advice.unit_orders);
        done.extend(advice.settled(true));
        topics.push(advice.topic);
    }
    planner.save().unwrap();
    topics
}

fn start(folder: &Path, terms: &NewGameOptions, seed: u64) -> Host {
    Host::create(folder, terms, &Content::built_in(), Seed(seed)).unwrap()
}

#[test]
fn following_the_advice_teaches_the_game_with_no_errors() {
    let folder = tempfile::tempdir().unwrap();
    let mut host =
        start(folder.path(), &NewGameOptions { computers: 0, ..NewGameOptions::default() }, 1);
    let mut topics = Vec::new();
    let mut held = 0;
    for _ in 0..12 {
        let mut planner = host.planner(PLAYER).unwrap();
        assert_eq!(planner.report.errors, [], "{}", planner.report.date);
        held = planner.report.status.last().unwrap().used;
        topics.extend(follow(&mut planner));
        host = host.run_month().unwrap();
    }
    for topic in ["nexus", "company", "scout", "cast", "tower", "enter", "attack"] {
        assert!(topics.contains(&topic), "{topic} is not in {topics:?}");
    }
    assert!(held > 0);
}

/// How many of `games` the advice wins.
fn wins(terms: &NewGameOptions, games: u64) -> usize {
    let is_won = |&seed: &u64| {
        let folder = tempfile::tempdir().unwrap();
        let mut host = start(folder.path(), terms, seed);
        let mut hunger = 0;
        let mut turn = 0;
        while host.ending.is_none() {
            let mut planner = host.planner(PLAYER).unwrap();
            hunger += planner.report.text().matches("starve").count();
            follow(&mut planner);
            turn = planner.turn();
            host = host.run_month().unwrap();
        }
        let standings = host.ending.unwrap().standings;
        let towns: Vec<_> =
            standings.iter().map(|it| (it.faction.number, it.towns, it.men)).collect();
        println!("{seed:2}: turn {turn}, starved {hunger} times; faction, towns, men: {towns:?}");
        standings[0].faction.number == PLAYER.0
    };
    (0..games).filter(is_won).count()
}

#[test]
#[ignore = "takes minutes"]
fn figures() {
    let [gentle, evening] = ["gentle", "evening"].map(|rules| {
        wins(&NewGameOptions { rules: rules.into(), ..NewGameOptions::default() }, 20)
    });
    println!("the advice wins {gentle} of 20 gentle games, and {evening} of 20 evenings");
    assert!(gentle > 10 && gentle > evening);
}
