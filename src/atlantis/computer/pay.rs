//! Sees that every man is paid: the men for whom there is no silver are let go, and do not starve.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::state::FactionState;
use super::{script, shows};
use crate::atlantis::orders::{Gait, Target};

/// The months for which a camp keeps what its income falls short of its upkeep.
const RESERVE_MONTHS: i64 = 4;

/// Upkeep has the first call on unclaimed silver.
pub fn cover_upkeep(state: &mut FactionState, camps: &mut [Camp]) {
    camps.iter_mut().for_each(|camp| state.cover(camp));
    state.is_solvent = income(camps) >= upkeep(camps);
}

pub fn income(camps: &[Camp]) -> i64 {
    camps.iter().map(|camp| camp.income() + shows::takings(camp)).sum()
}

pub fn upkeep(camps: &[Camp]) -> i64 {
    camps.iter().flat_map(|camp| camp.bands.iter().map(|it| it.unit.upkeep(camp.rules))).sum()
}

pub fn settle(state: &mut FactionState, camps: &mut [Camp]) {
    // What was kept back from the unclaimed silver is for times like these.
    let claimed: i64 = camps.iter().map(|camp| camp.claim).sum();
    state.unclaimed = state.report.unclaimed - claimed - state.withdrawn;
    for camp in camps {
        let rules = camp.rules;
        for band in camp.bands.iter_mut().filter(|band| !band.stays()) {
            band.purse = band.purse.max(band.unit.upkeep(rules));
        }
        state.cover(camp);
        trim_purses(camp);
        drop_tasks(camp);
        dismiss_unpaid(camp);
        send_surplus(camp);
    }
}

/// Travellers give up what they have for later months.
fn trim_purses(camp: &mut Camp) {
    for index in 0..camp.bands.len() {
        let lack = -camp.spare_silver();
        let band = &mut camp.bands[index];
        band.purse -= lack.clamp(0, (band.purse - band.unit.upkeep(camp.rules)).max(0));
    }
}

/// Tasks that bring in nothing are given up for wages.
fn drop_tasks(camp: &mut Camp) {
    let rules = camp.rules;
    for index in 0..camp.bands.len() {
        let is_short = camp.spare_silver() < 0;
        let band = &mut camp.bands[index];
        let fee = match band.task {
            _ if !is_short || band.is_new() => continue,
            Task::Study(skill) => rules[skill].cost * band.unit.men(rules),
            Task::Produce(_) | Task::Build(_) => 0,
            _ => continue,
        };
        band.task = Task::Work;
        camp.spent -= fee;
    }
}

/// Those who will be least missed go first.
fn dismiss_unpaid(camp: &mut Camp) {
    let mut order: Vec<_> = (0..camp.bands.len()).collect();
    order.sort_by_key(|&index| {
        let band = &camp.bands[index];
        let is_vital = matches!(band.role, Role::Sailor | Role::Carter) || band.task == Task::Tax;
        let training = band.unit.skills.iter().map(|&(_, days)| days).max();
        (is_vital, band.stays(), training)
    });
    for index in order {
        // A mage who goes hungry will probably live, and without its crew a fleet is lost.
        let band = &camp.bands[index];
        let is_kept = band.is_staff() || band.role == Role::Sailor && camp.is_afloat;
        if !band.is_hired && !is_kept {
            dismiss(camp, index);
        }
    }
}

/// Lets men of one unit go until the rest can be paid, unless they earn more than they cost.
fn dismiss(camp: &mut Camp, index: usize) {
    let rules = camp.rules;
    for (race, men) in camp.bands[index].unit.races(rules).collect::<Vec<_>>() {
        let each = rules.upkeep(race).max(1);
        while camp.spare_silver() < 0 {
            let lack = -camp.spare_silver();
            let band = &mut camp.bands[index];
            let gone = band.unit.items.take(race, (lack + each - 1) / each);
            let purse = band.purse;
            band.purse = purse.min(band.unit.upkeep(rules));
            if camp.spare_silver() <= -lack {
                camp.bands[index].unit.items.add(race, gone);
                camp.bands[index].purse = purse;
                break;
            }
        }
        let band = &mut camp.bands[index];
        let left = band.unit.items.count(race);
        band.lines.extend(
            (left < men).then(|| script::give_all_but(Target::NOBODY, &rules[race].abbr, left)),
        );
    }
}

/// Silver is of use where the army is, so what is left goes with those who are bound there.
fn send_surplus(camp: &mut Camp) {
    let deficit = (camp.upkeep() - camp.income() - shows::takings(camp)).max(0);
    let surplus = (camp.spare_silver() - RESERVE_MONTHS * deficit).max(0);
    let has_army = camp.spare_soldiers() > 0;
    let is_abandoned = camp.stayers().all(|band| band.unit.men(camp.rules) == 0);
    let is_base = camp.is_base();
    let is_saving = camp.is_saving || camp.project.is_some();
    let is_bearer = |band: &&mut Band| {
        let Task::Travel(route) = &band.task else { return false };
        let joins_army = Some(route.goal) == camp.rally;
        let is_the_army = route.gait == Gait::Sail && !has_army || camp.garrison == 0;
        is_abandoned || band.fights() && (joins_army || is_the_army)
    };
    let bearers = camp.bands.iter_mut().filter(is_bearer);
    if let Some(bearer) = bearers.max_by_key(|band| (band.fights(), band.purse)) {
        bearer.purse += if is_abandoned || is_base && !is_saving { surplus } else { surplus / 2 };
    }
}
