//! The long runs, which print their figures:
//! `cargo test --lib computer::tests::figures -- --ignored --nocapture`.

use std::collections::BTreeMap;
use std::time::Duration;

use super::scenario::Scenario;
use super::tally::{Census, Record};

const GAMES: u64 = 5;
/// By this turn a faction has turned its start money into men.
const START: u32 = 3;
/// A party of so many soldiers is an army.
const ARMY: i64 = 30;

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort();
    values[values.len() / 2]
}

/// Gives the errors in a thousand lines of orders.
pub fn tell_errors(games: &[Scenario]) -> usize {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for error in games.iter().flat_map(|scenario| &scenario.errors) {
        kinds.entry((error.after_battle, &error.kind)).or_default().push(&error.text);
    }
    let orders: usize = games.iter().map(|scenario| scenario.orders).sum();
    let errors: usize = kinds.values().map(Vec::len).sum();
    let blunders = games.iter().flat_map(Scenario::blunders).count();
    println!("{errors} errors in {orders} lines of orders, {blunders} with no battle to blame:");
    for ((after_battle, _), texts) in kinds {
        let cause = if after_battle { "after a battle" } else { "with no battle" };
        println!("{:6} {cause}, as on {}", texts.len(), texts[0]);
    }
    let thinking: Duration = games.iter().map(|scenario| scenario.thinking).sum();
    let turns: u32 = games.iter().map(|scenario| scenario.game.turn).sum();
    println!("all factions together think for {:?} a turn", thinking / turns);
    1000 * errors / orders.max(1)
}

/// Prints a line for each faction of a game, and gives their figures.
pub fn tell_factions(scenario: &Scenario) -> Vec<(Census, Record)> {
    let factions = scenario.records.iter().map(|(&id, record)| {
        let census = Census::of(&scenario.game, id);
        let Record { casts, sales, dismissals, voyages, landings } = record;
        println!("  {id:2}: {census}, earns {}, {dismissals} dismissals", scenario.earnings(id));
        println!(
            "      {sales} sales, {voyages} months at sea, landed {landings:?}, cast {casts:?}"
        );
        (census, record.clone())
    });
    factions.collect()
}

/// Eight computer factions for 60 turns.
fn long_games(rules: &str) {
    let mut games = Vec::new();
    let mut factions = Vec::new();
    let mut starts = Vec::new();
    for seed in 0..GAMES {
        let mut scenario = Scenario::new(rules, &[], 32, seed, 8);
        scenario.play_to(START);
        starts.extend(scenario.records.keys().map(|&id| scenario.men(id)));
        scenario.play_to(60);
        let (sieges, wars) = (scenario.sieges.len(), scenario.wars.len());
        println!("seed {seed}: {sieges} town battles, {wars} between players");
        factions.extend(tell_factions(&scenario));
        games.push(scenario);
    }

    let men: Vec<_> = factions.iter().map(|(census, _)| census.men).collect();
    let grown = starts.iter().zip(&men).filter(|&(start, end)| *end >= 2 * start).count();
    let all = factions.len();
    println!(
        "{rules}: of {all} factions, {grown} double their men; the median has {}",
        median(men)
    );
    let count = |what: &str, did: fn(&Census, &Record) -> bool| {
        let count = factions.iter().filter(|(census, record)| did(census, record)).count();
        println!("{count:4} {what}");
        count
    };
    count("have under 70 men", |census, _| census.men < 70);
    count("have a mine, a farm or the like", |census, _| census.works > 0);
    count("land an army", |_, record| record.landings.iter().any(|&men| men >= ARMY));
    count("cast three spells or more", |_, record| record.casts.len() >= 3);
    let usual = [
        count("have men behind walls", |census, _| census.sheltered > 0),
        count("arm a third of their soldiers", |census, _| 3 * census.armed > census.soldiers),
        count("cast", |_, record| !record.casts.is_empty()),
        count("sail", |_, record| record.voyages > 0),
        count("land soldiers", |_, record| !record.landings.is_empty()),
    ];
    assert!(tell_errors(&games) < 10);
    assert!(2 * grown > all && usual.iter().all(|count| 4 * count > all));
}

#[test]
#[ignore = "takes minutes"]
fn standard() {
    long_games("standard");
}

#[test]
#[ignore = "takes minutes"]
fn isles() {
    long_games("isles");
}

#[test]
#[ignore = "takes minutes"]
fn neworigins() {
    long_games("neworigins");
}

#[test]
#[ignore = "takes minutes"]
fn evening() {
    let mut games = Vec::new();
    let mut decided = Vec::new();
    for seed in 0..2 * GAMES {
        let mut scenario = Scenario::new("evening", &[], 24, seed, 5);
        scenario.play_to(u32::MAX);
        let game = &scenario.game;
        let most = game.towns_held().into_values().max();
        let needed = game.towns_to_win();
        println!("{seed:2}: over on turn {}, with {most:?} towns of {needed:?}", game.turn);
        decided.extend((most >= needed).then_some(game.turn));
        games.push(scenario);
    }
    decided.sort_unstable();
    println!("won by holding the share of towns on turns {decided:?}");
    let firsts = |turns: fn(&Scenario) -> &Vec<u32>| {
        let mut firsts: Vec<_> = games.iter().filter_map(|it| turns(it).first().copied()).collect();
        firsts.sort_unstable();
        firsts
    };
    println!("first town battles {:?}", firsts(|scenario| &scenario.sieges));
    println!("first battles between players {:?}", firsts(|scenario| &scenario.wars));
    assert!(tell_errors(&games) < 10);
    assert!(2 * decided.len() > games.len());
}
