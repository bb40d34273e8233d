//! Sees that every man is paid: the men for whom there is no silver are let go, and do not starve.

use super::camp::{Band, Camp, Role, Task};
use super::council::Council;
use crate::atlantis::rules::Rules;

/// Upkeep has the first call on unclaimed silver.
pub fn cover_upkeep(council: &mut Council, camps: &mut [Camp]) {
    camps.iter_mut().for_each(|camp| council.cover(camp));
}

pub fn settle(council: &mut Council, camps: &mut [Camp]) {
    // What was kept back from the unclaimed silver is for times like these.
    let claimed: i64 = camps.iter().map(|camp| camp.claim).sum();
    council.unclaimed = council.report.unclaimed - claimed;
    for camp in camps {
        let rules = camp.rules;
        for band in camp.bands.iter_mut().filter(|band| !band.stays()) {
            band.purse = band.purse.max(band.unit.upkeep(rules));
        }
        council.cover(camp);
        economise(camp);
        send_surplus(council, camp);
    }
}

fn economise(camp: &mut Camp) {
    let rules = camp.rules;
    // Travellers give up what they have for later months before anyone is let go.
    for index in 0..camp.bands.len() {
        let (lack, band) = (-camp.spare_silver(), &mut camp.bands[index]);
        band.purse -= lack.clamp(0, (band.purse - band.unit.upkeep(rules)).max(0));
    }
    let mut order: Vec<_> = (0..camp.bands.len()).collect();
    order.sort_by_key(|&index| {
        let band = &camp.bands[index];
        (band.role == Role::Mage, band.stays(), band.unit.days(rules.known.combat))
    });
    for index in order {
        let before = camp.bands[index].unit.men(rules);
        // Fewer men may earn less too, so one cut may not be enough.
        while camp.spare_silver() < 0 && !camp.bands[index].is_hired {
            let (lack, band) = (-camp.spare_silver(), &mut camp.bands[index]);
            let Some((race, _)) = band.unit.races(rules).next().filter(|_| band.role != Role::Mage)
            else {
                break;
            };
            let each = rules.upkeep(race).max(1);
            band.unit.items.take(race, (lack + each - 1) / each);
            band.purse = band.purse.min(band.unit.upkeep(rules));
            let left = band.unit.items.count(race);
            band.lines.push(format!("GIVE 0 ALL {} EXCEPT {left}", rules[race].abbr));
        }
        if camp.bands[index].unit.men(rules) < before {
            stand_down(&mut camp.bands[index], rules);
        }
    }
}

/// A unit with no men left can carry out no orders.
fn stand_down(band: &mut Band, rules: &Rules) {
    if band.unit.men(rules) == 0 {
        band.task = Task::Work;
        band.lines.retain(|line| line.starts_with("GIVE") || line.starts_with("ATTACK"));
    }
}

/// Silver is of use where the army is, so what is left goes with those who are bound there.
fn send_surplus(council: &Council, camp: &mut Camp) {
    let surplus = (camp.spare_silver() - camp.claim).max(0);
    let is_abandoned = camp.stayers().all(|band| band.unit.men(camp.rules) == 0);
    let bearers = camp.bands.iter_mut().filter(|band| match &band.task {
        Task::Travel(route) => {
            is_abandoned
                || band.fights() && (Some(route.goal) == council.rally || camp.garrison == 0)
        }
        _ => false,
    });
    if let Some(bearer) = bearers.max_by_key(|band| (band.fights(), band.purse)) {
        bearer.purse += if is_abandoned || camp.garrison > 0 { surplus } else { surplus / 2 };
    }
}
