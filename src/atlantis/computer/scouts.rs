//! Lone men who walk the land: first to what is unknown, and then to what was seen longest ago.

use std::collections::BTreeSet;

use super::band::{Role, Task};
use super::camp::Camp;
use super::force::Force;
use super::graph::SiteId;
use super::market;
use super::memory::Site;
use super::state::FactionState;
use super::travel::MonthsMarch;

/// The months of upkeep that a scout sets out with.
const PURSE_MONTHS: i64 = 10;
/// A site that was never visited is as interesting as one that was so many turns ago.
const UNKNOWN_AGE: i64 = 30;
/// News that is fresher than this is not worth a walk.
const STALE_TURNS: i64 = 5;

pub fn roam(state: &mut FactionState, camps: &mut [Camp]) {
    let mut bound_for = BTreeSet::new();
    let mut abroad = 0;
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat) {
        for index in 0..camp.bands.len() {
            if camp.bands[index].role == Role::Scout {
                dispatch(state, camp, index, &mut bound_for);
                abroad += usize::from(!camp.bands[index].stays());
            }
        }
    }
    let wanted = state.temperament.scouts + camps.len() / 10;
    // New scouts set out from wherever there is most to see.
    for _ in abroad..wanted {
        let price = |camp: &Camp| {
            let keep = PURSE_MONTHS * state.rules.settings.economy.maintenance_cost;
            Some(market::local_race(camp)?.price + keep)
        };
        let able = camps.iter_mut().filter(|camp| {
            camp.target.is_none()
                && state.is_safe(camp)
                && price(camp).is_some_and(|price| state.funds(camp) >= 3 * price)
        });
        let Some(camp) = able.max_by_key(|camp| nearby_interest(state, camp.site)) else { break };
        let (Some(men), Some(_)) = (market::local_race(camp), course(state, camp, &bound_for))
        else {
            break;
        };
        let index = market::hire(state, camp, Role::Scout, men, 1);
        dispatch(state, camp, index, &mut bound_for);
    }
}

/// A scout with no silver for the road works where he is, and keeps watch there.
fn dispatch(
    state: &mut FactionState,
    camp: &mut Camp,
    index: usize,
    bound_for: &mut BTreeSet<SiteId>,
) {
    let band = &camp.bands[index];
    let upkeep = band.unit.upkeep(state.rules);
    // Only a new scout is worth unclaimed silver.
    let funds = if band.is_hired { state.funds(camp) } else { camp.spare_silver() - camp.claim };
    if !band.stays() || funds < 2 * upkeep || camp.target.is_some() {
        return;
    }
    let Some(route) = course(state, camp, bound_for) else { return };
    bound_for.insert(route.goal);
    bound_for.extend(state.graph.links(route.goal).iter().map(|link| link.1));
    let band = &mut camp.bands[index];
    band.task = Task::Travel(route);
    band.purse = (funds - upkeep).min(PURSE_MONTHS * upkeep);
    state.cover(camp);
}

fn course(state: &FactionState, camp: &Camp, bound_for: &BTreeSet<SiteId>) -> Option<MonthsMarch> {
    let reach = state.reach(camp, &Force::default(), state.temperament.scouting_range);
    let others = reach.iter().filter(|(id, _)| !bound_for.contains(id));
    let appeal =
        others.map(|(id, distance)| (100 * interest(state, &state.graph[id]) / (distance + 1), id));
    state.route(camp, &reach, appeal.max().filter(|&(appeal, _)| appeal > 0)?.1)
}

pub fn interest(state: &FactionState, site: &Site) -> i64 {
    match site.age(state.turn) {
        None => UNKNOWN_AGE,
        Some(age) if age < STALE_TURNS => 0,
        Some(age) if site.town.is_some() => age.min(UNKNOWN_AGE),
        Some(age) => age.min(UNKNOWN_AGE) / 4,
    }
}

fn nearby_interest(state: &FactionState, id: SiteId) -> i64 {
    state.graph.links(id).iter().map(|link| interest(state, &state.graph[link.1])).sum()
}
