//! Lone men who walk the land: first to what is unknown, and then to what was seen longest ago.

use std::collections::BTreeSet;

use super::band::{Role, Task};
use super::camp::Camp;
use super::council::Council;
use super::force::Force;
use super::graph::SiteId;
use super::memory::Site;
use super::recruits;
use super::travel::Route;

/// The months of upkeep that a scout sets out with.
const PURSE_MONTHS: i64 = 10;
/// A site that was never visited is as interesting as one that was so many turns ago.
const UNKNOWN_AGE: i64 = 30;
/// News that is fresher than this is not worth a walk.
const STALE_TURNS: i64 = 5;

pub fn roam(council: &mut Council, camps: &mut [Camp]) {
    let mut bound_for = BTreeSet::new();
    let mut abroad = 0;
    for camp in camps.iter_mut() {
        for index in 0..camp.bands.len() {
            if camp.bands[index].role == Role::Scout {
                dispatch(council, camp, index, &mut bound_for);
                abroad += usize::from(!camp.bands[index].stays());
            }
        }
    }
    let wanted = council.temperament.scouts + camps.len() / 10;
    // New scouts set out from wherever there is most to see.
    for _ in abroad..wanted {
        let price = |camp: &Camp| {
            let keep = PURSE_MONTHS * council.rules.settings.maintenance_cost;
            Some(recruits::local_race(camp)?.price + keep)
        };
        let able = camps.iter_mut().filter(|camp| {
            camp.quarry.is_none()
                && council.is_safe(camp)
                && price(camp).is_some_and(|price| council.funds(camp) >= 3 * price)
        });
        let Some(camp) = able.max_by_key(|camp| nearby_interest(council, camp.site)) else { break };
        let (Some(market), Some(_)) =
            (recruits::local_race(camp), course(council, camp, &bound_for))
        else {
            break;
        };
        let index = recruits::buy(council, camp, Role::Scout, market, 1);
        dispatch(council, camp, index, &mut bound_for);
    }
}

/// A scout with no silver for the road works where he is, and keeps watch there.
fn dispatch(
    council: &mut Council,
    camp: &mut Camp,
    index: usize,
    bound_for: &mut BTreeSet<SiteId>,
) {
    let band = &camp.bands[index];
    let upkeep = band.unit.upkeep(council.rules);
    // Only a new scout is worth unclaimed silver.
    let funds = if band.is_hired { council.funds(camp) } else { camp.spare_silver() - camp.claim };
    if !band.stays() || funds < 2 * upkeep || camp.quarry.is_some() {
        return;
    }
    let Some(route) = course(council, camp, bound_for) else { return };
    bound_for.insert(route.goal);
    bound_for.extend(council.graph.links(route.goal).iter().map(|link| link.1));
    let band = &mut camp.bands[index];
    band.task = Task::Travel(route);
    band.purse = (funds - upkeep).min(PURSE_MONTHS * upkeep);
    council.cover(camp);
}

fn course(council: &Council, camp: &Camp, bound_for: &BTreeSet<SiteId>) -> Option<Route> {
    let reach = council.reach(camp, &Force::default(), council.temperament.scouting_range);
    let others = reach.iter().filter(|(id, _)| !bound_for.contains(id));
    let appeal = others
        .map(|(id, distance)| (100 * interest(council, &council.graph[id]) / (distance + 1), id));
    council.route(camp, &reach, appeal.max().filter(|&(appeal, _)| appeal > 0)?.1)
}

fn interest(council: &Council, site: &Site) -> i64 {
    match site.age(council.turn) {
        None => UNKNOWN_AGE,
        Some(age) if age < STALE_TURNS => 0,
        Some(age) if site.town.is_some() => age.min(UNKNOWN_AGE),
        Some(age) => age.min(UNKNOWN_AGE) / 4,
    }
}

fn nearby_interest(council: &Council, id: SiteId) -> i64 {
    council.graph.links(id).iter().map(|link| interest(council, &council.graph[link.1])).sum()
}
