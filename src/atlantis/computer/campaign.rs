//! Where the armies go: at what they can beat, or else to join the main one.

use std::cmp::Reverse;

use super::camp::{Camp, Party, Role, Task};
use super::chart::SiteId;
use super::council::Council;
use super::force::Force;
use super::memory::{Holder, Site};
use super::{holdings, schooling, shows, sighting};
use crate::atlantis::orders::Gait;

/// The movement points that an army will march to a fight, and that men will to join it.
const CAMPAIGN_RANGE: i64 = 24;
const RALLY_RANGE: i64 = 60;
/// Fewer spare men than this wait for more, unless they have this much silver to bring.
const LEAST_PARTY: i64 = 8;
pub const HOARD: i64 = 400;
/// What a town that counts toward victory is worth, as so much tax.
const PRIZE: i64 = 4000;
/// Another player's garrison is taken to grow by this percentage a turn, up to double.
const GROWTH_PERCENT: i64 = 8;

/// What a camp could send.
struct Army {
    party: Party,
    force: Force,
    upkeep: i64,
    /// The silver that it could take along.
    funds: i64,
}

pub fn march(council: &mut Council, camps: &mut [Camp]) {
    let mut order: Vec<_> = (0..camps.len()).collect();
    order.sort_by_cached_key(|&index| Reverse(eminence(council, &camps[index])));
    let Some(&host) = order.first() else { return };
    for &index in &order {
        strike(council, &mut camps[index]);
    }
    holdings::settle(council, camps);

    let bases: Vec<_> = camps
        .iter()
        .filter(|it| it.is_base())
        .map(|it| (it.site, it.tax + shows::takings(it)))
        .collect();
    fall_back(council, &mut camps[host], &bases);
    let routes = camps[host].bands.iter().filter_map(|band| match &band.task {
        Task::Travel(route) if band.fights() => {
            Some((Force::of(&band.unit, council.rules).size(), route))
        }
        _ => None,
    });
    let has_left = army(council, &camps[host]).party.is_empty();
    let main = routes.max_by_key(|it| it.0).filter(|_| has_left);
    council.rally = Some(main.map_or(camps[host].site, |(_, route)| route.goal));
    for &index in &order[1..] {
        if !reinforce(council, &mut camps[index]) {
            fall_back(council, &mut camps[index], &bases);
        }
    }
}

/// The main army is where the mages are, or else the most soldiers to spare.
fn eminence(council: &Council, camp: &Camp) -> (usize, i64) {
    let mages = camp
        .bands
        .iter()
        .filter(|it| it.role == Role::Mage && schooling::is_ready(council, camp, it));
    let soldiers: i64 = camp.bands.iter().map(|band| band.taxers(council.rules)).sum();
    (mages.count(), soldiers - camp.garrison)
}

fn army(council: &Council, camp: &Camp) -> Army {
    let mut party = camp.muster(camp.spare_soldiers(), true);
    let mages = camp.bands.iter().enumerate().filter(|(_, band)| {
        band.role == Role::Mage
            && band.stays()
            && camp.quarry.is_none()
            && schooling::is_ready(council, camp, band)
    });
    party.extend(mages.map(|(index, band)| (index, band.unit.clone())));
    let force = party.iter().map(|(_, part)| Force::of(part, council.rules)).sum();
    let upkeep = party.iter().map(|(_, part)| part.upkeep(council.rules)).sum();
    Army { party, force, upkeep, funds: council.war_chest(camp, upkeep) }
}

/// Whether others stand ready to take the region as soon as the army leaves.
fn is_beset(council: &Council, camp: &Camp) -> bool {
    let rivals =
        camp.strangers.iter().filter(|it| it.is_soldiery()).map(|it| it.force).sum::<Force>();
    council.is_at_war() && camp.is_guarding() && 4 * rivals.size() > camp.force().size()
}

/// Marches on the best target that the camp's army can beat, and be paid on the way to.
fn strike(council: &mut Council, camp: &mut Camp) {
    if camp.spare_soldiers() < LEAST_PARTY || is_beset(council, camp) {
        return;
    }
    let army = army(council, camp);
    let reach = council.reach(camp, &army.force, CAMPAIGN_RANGE);
    let appeal = |(id, distance)| Some((100 * worth(council, id)? / (distance + 2), id));
    let mut targets: Vec<_> = reach.iter().filter_map(appeal).collect();
    targets.sort_by_key(|&(appeal, _)| Reverse(appeal));
    let route = targets.into_iter().find_map(|(_, id)| {
        let (defence, caution) = expected(council, &council.chart[id]);
        let route = army
            .force
            .beats(&defence, caution, council.rules)
            .then(|| council.route(camp, &reach, id));
        route.flatten().filter(|route| route.months * army.upkeep <= army.funds)
    });
    let Some(mut route) = route else { return };
    if route.halt == route.goal && council.chart[route.goal].holder == Holder::Rival {
        route.gait = Gait::Advance;
    }
    council.sought.insert(route.goal);
    camp.send(army.party, &route, route.months + 2, army.funds);
    council.cover(camp);
}

/// What there is to gain by a fight at a site.
fn worth(council: &Council, id: SiteId) -> Option<i64> {
    let site = &council.chart[id];
    let worth = i64::from(site.tax) + if council.is_prize(site) { PRIZE } else { 0 };
    let percent = match site.holder {
        _ if council.sought.contains(&id) => 0,
        _ if site.is_start && site.seen.is_none() => 0,
        Holder::TownGuard => 100,
        Holder::Nobody if site.town.is_some() => 100,
        Holder::Rival if council.is_at_war() => council.temperament.envy,
        Holder::Us if council.is_at_war() && !site.defence.is_none() => 150,
        _ => 0,
    };
    Some(worth * percent / 100).filter(|&worth| worth > 0)
}

/// Who will be there by the time that the army is, and the percentage of them to be ready for.
fn expected(council: &Council, site: &Site) -> (Force, i64) {
    // Marching takes more heart than attacking does, lest the army arrive and think better of it.
    let caution = council.temperament.caution + 10;
    let growth = (GROWTH_PERCENT * site.age(council.turn).unwrap_or(0)).min(100);
    match (site.holder, site.town) {
        (Holder::TownGuard | Holder::Nobody, Some(size)) if !site.is_start => {
            (sighting::town_guard(size, council.rules), caution)
        }
        (Holder::Rival, _) => (site.defence, caution * (100 + growth) / 100),
        _ => (site.defence, caution),
    }
}

/// Sends what a camp can spare to the main army. Says whether it need go nowhere else.
fn reinforce(council: &mut Council, camp: &mut Camp) -> bool {
    let has_mage = camp.stayers().any(|band| band.role == Role::Mage);
    let is_worth_it = camp.spare_soldiers() >= LEAST_PARTY
        || camp.spare_soldiers() > 0 && (camp.garrison == 0 || camp.spare_silver() >= HOARD);
    let Some(rally) = council.rally.filter(|&it| it != camp.site) else { return true };
    if !is_worth_it && !has_mage || is_beset(council, camp) {
        return true;
    }
    let army = army(council, camp);
    let reach = council.reach(camp, &army.force, RALLY_RANGE);
    let route =
        council.route(camp, &reach, rally).filter(|it| it.months * army.upkeep <= army.funds);
    let Some(route) = route else { return false };
    camp.send(army.party, &route, route.months + 1, army.funds);
    council.cover(camp);
    true
}

/// Takes an army that has nothing to do, and no income where it is, to where there is one.
fn fall_back(council: &mut Council, camp: &mut Camp, bases: &[(SiteId, i64)]) {
    let mut army = army(council, camp);
    let is_kept = camp.is_base() && army.funds >= 2 * army.upkeep;
    let is_waiting =
        camp.stayers().any(|it| it.role == Role::Mage && !schooling::is_ready(council, camp, it));
    if army.party.is_empty() || is_kept || is_waiting {
        return;
    }
    let reach = council.reach(camp, &army.force, RALLY_RANGE);
    let appeal = |&(id, income): &(SiteId, i64)| {
        Some((100 * income / (reach.distance(id)? + 4), income, id))
    };
    // Wages here may be better than a share of a poor tax.
    let wages = army.upkeep.min(camp.region.most_wages);
    let best = bases.iter().filter_map(appeal).max().filter(|&(_, income, _)| income >= wages);
    let Some(route) = best.and_then(|(.., id)| council.route(camp, &reach, id)) else { return };
    if route.months * army.upkeep > army.funds {
        // Those who can be paid go, with the mages first.
        let mages = army.party.into_iter().filter(|(_, part)| part.is_mage(council.rules));
        army.party = mages.collect();
        let keep: i64 = army.party.iter().map(|(_, part)| part.upkeep(council.rules)).sum();
        army.funds = council.funds(camp);
        let left = army.funds / route.months - keep;
        if left < 0 {
            return;
        }
        let men = left / council.rules.settings.maintenance_cost.max(1);
        army.party.extend(camp.muster(men.min(camp.spare_soldiers()), true));
    }
    camp.send(army.party, &route, route.months + 1, army.funds);
    council.cover(camp);
}
