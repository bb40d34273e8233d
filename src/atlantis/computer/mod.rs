//! Computer factions. Each reads its own report, as a person would, and writes ordinary orders.

mod arming;
mod army;
mod baggage;
mod band;
mod buildings;
mod camp;
mod campaign;
mod carting;
mod casting;
mod crafts;
mod crews;
mod equipment;
mod fights;
mod finances;
mod fleets;
mod force;
mod graph;
mod helm;
mod holdings;
mod invasions;
mod mages;
mod market;
mod memory;
mod parties;
mod pay;
mod points;
mod projects;
mod quarters;
mod recruits;
mod regrouping;
mod schooling;
mod scouts;
mod script;
mod shipyard;
mod shows;
mod sighting;
mod spellbook;
mod state;
mod temperament;
#[cfg(test)]
mod tests;
mod travel;
mod voyages;

use serde::Deserialize;

use super::game::{Computer, FactionId, Game};
use super::parallel;
use super::report::{Census, News, Report, Reporter};
use super::rules::Rules;
use crate::random::Stream;
use camp::Camp;
use memory::Memory;
use script::Script;
pub use sighting::{Stranger, comrades, strangers};
use state::FactionState;
use temperament::Temperament;

/// For those that are given none.
pub const NAMES: [&str; 8] = [
    "Amber League",
    "Grey Marches",
    "House Corvane",
    "Salt Kings",
    "Thornwatch",
    "Ember Pact",
    "Free Lances",
    "Tidelords",
];

/// Has every computer faction write its orders for the coming turn, and puts them in its template.
/// Gives the census that they went by, which holds for the turn's reports too.
pub fn think(game: &mut Game, news: &mut News) -> Census {
    let (scripts, census) = write_orders(game, news, &computers(game));
    for (unit, lines) in scripts.into_iter().flat_map(|script| script.units) {
        *news.templates.entry(unit) = lines;
    }
    census
}

/// Writes orders for the factions that have been handed to the computer since the last turn.
pub fn catch_up(game: &mut Game) {
    let mut behind = computers(game);
    behind.retain(|&id| {
        let has_none = game[id].computer.as_ref().is_some_and(|own| own.orders.is_empty());
        has_none && game[id].first_turn <= game.turn
    });
    if !behind.is_empty() {
        write_orders(game, &News::default(), &behind);
    }
}

fn computers(game: &Game) -> Vec<FactionId> {
    game.players().filter(|&id| game[id].computer.is_some()).collect()
}

fn write_orders(game: &mut Game, news: &News, due: &[FactionId]) -> (Vec<Script>, Census) {
    let reporter = Reporter::new(game, news);
    let played = parallel::map(due, |&id| {
        let report = reporter.report(id);
        let own = game[id].computer.as_ref();
        let mut memory =
            own.and_then(|it| Memory::deserialize(&it.memory).ok()).unwrap_or_default();
        let random = game.seed.stream(&format!("computer {id}"));
        let script = play(&game.rules, &report, &mut memory, random, game[id].password.as_deref());
        (id, script, serde_json::to_value(memory).unwrap_or_default())
    });
    let census = reporter.census;
    let keep = |(id, script, memory): (FactionId, Script, _)| {
        game[id].computer = Some(Computer { orders: script.to_string(), memory });
        script
    };
    (played.into_iter().map(keep).collect(), census)
}

/// One faction's turn, from nothing but what a person in its place would have. `random` is the
/// same every turn, and gives the faction its temperament.
fn play(
    rules: &Rules,
    report: &Report,
    memory: &mut Memory,
    mut random: Stream,
    password: Option<&str>,
) -> Script {
    let (mut state, mut camps) =
        FactionState::read(rules, report, memory, Temperament::draw(&rules.settings, &mut random));
    hold(&mut state, &mut camps, memory);
    deploy(&mut state, &mut camps, memory);
    spend(&mut state, &mut camps);
    pay::settle(&mut state, &mut camps);
    baggage::pack(&state, &mut camps);
    travel::hasten(&state, &mut camps);
    travel::note(&state, &camps, memory);
    Script::write(&state, &camps, password)
}

/// What comes of where the faction stands: its fights, its garrisons, and what it is to build.
fn hold(state: &mut FactionState, camps: &mut [Camp], memory: &mut Memory) {
    fleets::land(camps);
    travel::carry_on(state, camps, memory);
    casting::choose_combat_spells(state, camps);
    fights::pick(state, camps);
    holdings::garrison(state, camps);
    pay::cover_upkeep(state, camps);
    invasions::plan(state, camps, memory);
    shipyard::plan(state, camps, memory);
    buildings::plan(state, camps, memory);
    carting::run(state, camps);
    arming::share_out(state, camps);
}

/// Who goes where. A fleet takes those whom no errand on land has taken.
fn deploy(state: &mut FactionState, camps: &mut [Camp], memory: &mut Memory) {
    mages::start(state, camps);
    mages::school(state, camps);
    scouts::roam(state, camps);
    campaign::attack(state, camps, memory);
    holdings::settle(state, camps);
    voyages::steer(state, camps, memory);
    shipyard::fit_out(state, camps);
    regrouping::regroup(state, camps);
}

/// What those who stay do, in the order in which they have a call on the silver.
fn spend(state: &mut FactionState, camps: &mut [Camp]) {
    holdings::tax_and_guard(state, camps);
    schooling::basics(state, camps);
    mages::study_on(state, camps);
    recruits::fill_garrisons(state, camps);
    projects::work(state, camps);
    shows::put_on(state, camps);
    crafts::work(state, camps);
    crews::retrain_idle(state, camps);
    recruits::raise_army(state, camps);
    schooling::further(state, camps);
    casting::cast(state, camps);
    market::sell(state, camps);
}
