//! The long runs, which print their figures:
//! `cargo test --lib computer::tests::figures -- --ignored --nocapture`.

use std::collections::BTreeMap;
use std::time::Duration;

use super::NONE;
use super::scenario::Scenario;

const GAMES: u64 = 20;
/// By this turn a faction has turned its start money into men.
const START: u32 = 3;

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort();
    values[values.len() / 2]
}

fn tell_errors(tables: &[Scenario]) {
    let mut kinds = BTreeMap::<_, usize>::new();
    for error in tables.iter().flat_map(|scenario| &scenario.errors) {
        *kinds.entry((&error.kind, error.after_battle)).or_default() += 1;
    }
    let orders: usize = tables.iter().map(|scenario| scenario.orders).sum();
    println!("{} errors in {orders} lines of orders:", kinds.values().sum::<usize>());
    for ((kind, after_battle), count) in kinds {
        println!("{count:6} {kind}...{}", if after_battle { "" } else { " (no battle)" });
    }
    let thinking: Duration = tables.iter().map(|scenario| scenario.thinking).sum();
    let turns: u32 = tables.iter().map(|scenario| scenario.game.turn).sum();
    println!("all factions together think for {:?} a turn", thinking / turns);
    assert_eq!(tables.iter().flat_map(Scenario::blunders).collect::<Vec<_>>(), NONE);
}

/// Eight computer factions, and one that only works, for 60 turns.
fn long_games(rules: &str) {
    let mut tables = Vec::new();
    let mut men = Vec::new();
    let mut grown = 0;
    let mut richer = 0;
    let mut colonies = Vec::new();
    for seed in 0..GAMES {
        let mut scenario = Scenario::new(rules, &[], 32, seed, 8);
        let ids: Vec<_> = scenario.game.players().collect();
        let worker = scenario.add_worker();
        scenario.play_to(START);
        let starts: Vec<_> = ids.iter().map(|&id| scenario.men(id)).collect();
        scenario.play_to(60);
        let ends: Vec<_> = ids.iter().map(|&id| scenario.men(id)).collect();
        let earnings: Vec<_> = ids.iter().map(|&id| scenario.earnings(id)).collect();
        let wages = scenario.earnings(worker);
        let sieges = scenario.sieges.len();
        let wars = scenario.wars.len();
        println!("{seed:2}: men {ends:?}, {sieges} town battles, {wars} between players");
        println!("    earnings {earnings:?}, and the worker's {wages}");
        grown += starts.iter().zip(&ends).filter(|&(start, end)| *end >= 2 * start).count();
        richer += earnings.iter().filter(|&&it| it > wages).count();
        assert!(wars > 0 && wages > 0 && earnings.iter().any(|&it| it > wages));
        men.extend(ends);
        colonies.extend(ids.iter().map(|&id| scenario.colonies(id)).filter(|&count| count > 0));
        tables.push(scenario);
    }
    let factions = men.len();
    println!("{rules}: of {factions} factions, {grown} have twice the men of turn {START} or more");
    println!("{richer} earn more than the worker, and the median has {} men", median(men));
    let landings: usize = tables.iter().map(|scenario| scenario.landings).sum();
    let settlers = colonies.len();
    let regions = colonies.iter().sum::<usize>();
    println!(
        "{landings} landings; {settlers} factions hold {regions} regions that only ships reach"
    );
    tell_errors(&tables);
    assert!(2 * grown > factions && 2 * richer > factions);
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
fn evening() {
    let mut tables = Vec::new();
    let mut decided = Vec::new();
    for seed in 0..GAMES {
        let mut scenario = Scenario::new("evening", &[], 24, seed, 5);
        scenario.play_to(u32::MAX);
        let game = &scenario.game;
        let most = game.towns_held().into_values().max();
        let needed = game.towns_to_win();
        println!("{seed:2}: over on turn {}, with {most:?} towns of {needed:?}", game.turn);
        decided.extend((most >= needed).then_some(game.turn));
        tables.push(scenario);
    }
    decided.sort_unstable();
    println!("won by holding the share of towns on turns {decided:?}");
    let firsts = |turns: fn(&Scenario) -> &Vec<u32>| {
        let mut firsts: Vec<_> =
            tables.iter().filter_map(|it| turns(it).first().copied()).collect();
        firsts.sort_unstable();
        firsts
    };
    println!("first town battles {:?}", firsts(|scenario| &scenario.sieges));
    println!("first battles between players {:?}", firsts(|scenario| &scenario.wars));
    tell_errors(&tables);
    assert!(2 * decided.len() > tables.len());
}
