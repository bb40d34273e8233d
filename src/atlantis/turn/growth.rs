//! What the world does by itself at the end of a month.

mod people;
mod regions;

use super::Turn;
use crate::atlantis::game::Flag;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
pub use people::multiply;

pub fn run(turn: &mut Turn) {
    for region in turn.game.region_ids() {
        regions::close_books(turn, region);
        sink_derelicts(turn, region);
    }
    stand_down(turn);
    turn.game.replenish(&mut turn.random);
}

fn sink_derelicts(turn: &mut Turn, region: RegionId) {
    let game = &mut *turn.game;
    if game[region].structures.is_empty() || !game.is_water(region) {
        return;
    }
    let empty = game[region]
        .structures
        .iter()
        .filter(|it| it.is_fleet() && game.owner(region, it.number).is_none());
    for number in empty.map(|fleet| fleet.number).collect::<Vec<_>>() {
        game.demolish(region, number);
    }
}

/// A guard that has lost the means to tax is no guard.
fn stand_down(turn: &mut Turn) {
    let guards =
        turn.game.units.iter().filter(|(_, unit)| unit.is(Flag::Guard) && unit.faction.is_player());
    for id in guards
        .filter(|(_, unit)| unit.taxers(turn.rules) == 0)
        .map(|(id, _)| id)
        .collect::<Vec<_>>()
    {
        turn.game[id].flags.set(Flag::Guard, false);
        turn.event(id, Topic::Guarding, "Stops guarding, for want of weapons or skill.");
    }
}
