//! Entertainers, who earn a living in any city that is safe, even for a faction with no land.

use super::band::{Role, Task};
use super::camp::Camp;
use super::memory::Holder;
use super::sighting::Side;
use super::state::FactionState;
use super::{market, schooling};
use crate::atlantis::game::Flag;

/// The level to which a troupe studies before it performs.
const POLISH: i64 = 2;
const LEAST_TROUPE: i64 = 3;
/// A faction looks to the stage until it knows of free land that would keep this many men busy.
const RICH_GARRISON: i64 = 8;
/// The months for which a troupe must be kept before it earns.
const REHEARSAL: i64 = 3;

pub fn put_on(state: &mut FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    let skill = state.rules.known.entertainment;
    for camp in camps.iter_mut().filter(|it| it.region.entertainment > 0 && !rules[skill].disabled)
    {
        let troupes: Vec<_> = (0..camp.bands.len())
            .filter(|&it| camp.bands[it].is_troupe(rules) && camp.bands[it].is_idle(rules))
            .collect();
        let players =
            camp.bands.iter().filter(|it| it.is_troupe(rules)).map(|it| it.unit.men(rules)).sum();
        for index in troupes {
            let unit = &camp.bands[index].unit;
            let level = unit.level(skill, rules);
            let outlay = schooling::outlay(unit, skill, rules);
            let can_pay = outlay <= state.funds(camp) && state.is_safe(camp);
            if level < POLISH && unit.can_study(skill, rules).is_ok() && can_pay {
                schooling::study(state, camp, index, skill);
            } else if level > 0 {
                camp.bands[index].task = Task::Entertain;
            }
        }
        hire(state, camp, players);
    }
}

/// Adds to the `players` that there are, while the crowd would pay for more.
fn hire(state: &mut FactionState, camp: &mut Camp, players: i64) {
    let rules = state.rules;
    let skill = state.rules.known.entertainment;
    let site = &state.graph[camp.site];
    let is_home = camp.is_guarding() || site.is_start && site.holder == Holder::TownGuard;
    let Some(local) = market::local_race(camp).filter(|_| is_home && state.is_safe(camp)) else {
        return;
    };
    let level = rules[local.item].race.as_ref().map_or(0, |race| race.limit_in(skill).min(POLISH));
    let earnings = level * rules.settings.economy.entertain_income;
    let keep = rules.upkeep(local.item);
    let each = local.price + REHEARSAL * (rules[skill].cost + keep);
    // Soldiers pay better, where there is land for them.
    let savings = if state.unclaimed > 0 && is_barren(state) { state.unclaimed * 2 / 3 } else { 0 };
    let room = camp.region.entertainment / earnings.max(1) - players;
    let men = room.min(local.amount).min((camp.spare_silver() + savings) / each);
    if men >= LEAST_TROUPE && earnings > 2 * keep && camp.target.is_none() {
        let index = market::hire(state, camp, Role::Craftsman, local, men);
        schooling::study(state, camp, index, skill);
    }
}

fn is_barren(state: &FactionState) -> bool {
    let mut free =
        state.graph.iter().filter(|(_, it)| matches!(it.holder, Holder::Nobody | Holder::Us));
    !free.any(|(_, site)| state.garrison_for(site) >= RICH_GARRISON)
}

/// What a camp's entertainers can earn in a month.
pub fn takings(camp: &Camp) -> i64 {
    let rules = camp.rules;
    let skill = camp.rules.known.entertainment;
    let troupes = camp.bands.iter().filter(|band| band.is_troupe(rules));
    let talent: i64 = troupes.map(|it| it.unit.men(rules) * it.unit.level(skill, rules)).sum();
    let rivals =
        camp.strangers.iter().filter(|it| it.side == Side::Rival && it.unit.is(Flag::Avoid));
    // Those who keep out of fights may be on the same stage.
    let crowd = talent + POLISH * rivals.map(|it| it.unit.men(rules)).sum::<i64>();
    let share = camp.region.entertainment.saturating_mul(talent) / crowd.max(1);
    share.min(talent * rules.settings.economy.entertain_income)
}
