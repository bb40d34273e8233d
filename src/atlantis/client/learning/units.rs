//! What follows from the figures of a faction's own units.

use std::collections::BTreeSet;

use super::notes::MOST;
use crate::atlantis::game::Unit;
use crate::atlantis::report::{Report, UnitDetails};
use crate::atlantis::rules::{ItemId, Rules};

fn detailed<'a>(rules: &Rules, reports: &[&'a Report]) -> Vec<(Unit, &'a UnitDetails)> {
    let regions = reports.iter().flat_map(|report| &report.regions);
    let units = regions.flat_map(|region| region.all_units()).map(|seen| &seen.unit);
    units.filter_map(|unit| unit.details.as_ref().map(|it| (unit.to_unit(rules), it))).collect()
}

/// A unit that holds only one unknown item gives away its weight and what it carries.
pub fn weigh(rules: &mut Rules, unweighed: BTreeSet<&str>, reports: &[&Report]) {
    let mut unknown: BTreeSet<ItemId> = unweighed.iter().filter_map(|it| rules.item(it)).collect();
    let units = if unknown.is_empty() { Vec::new() } else { detailed(rules, reports) };
    while let Some((item, weight, capacity)) =
        units.iter().find_map(|(unit, details)| solve(unit, details, &unknown, rules))
    {
        rules[item].weight = weight;
        rules[item].capacity = capacity;
        unknown.remove(&item);
    }
}

fn solve(
    unit: &Unit,
    details: &UnitDetails,
    unknown: &BTreeSet<ItemId>,
    rules: &Rules,
) -> Option<(ItemId, i64, [i64; 4])> {
    let mut held = unit.items.iter().filter(|(item, _)| unknown.contains(item));
    let (item, count) = held.next().filter(|_| held.next().is_none())?;
    let mut rest = unit.clone();
    rest.items.take(item, count);

    let share = |whole: i64, known: i64| whole.saturating_sub(known) / count.max(1);
    let weight = share(details.weight, rest.weight(rules));
    let carried = rest.capacity(rules);
    let capacity =
        std::array::from_fn(|way| share(details.capacity[way], carried[way]).clamp(0, MOST));
    (0..=MOST).contains(&weight).then_some((item, weight, capacity))
}

/// Men who know more of a skill than the rules allow them are taken to have a gift for it.
pub fn widen_limits(rules: &mut Rules, reports: &[&Report]) {
    for (unit, _) in detailed(rules, reports) {
        let races: Vec<_> = unit.races(rules).map(|(race, _)| race).collect();
        for &(skill, days) in &unit.skills {
            // The level that it has, or is on its way to. Practice can leave a few days over.
            let begun = rules.level(days - rules.settings.magic.study_days) + 1;
            let level = begun.max(rules.level(days)).min(rules.top_level());
            for &race in &races {
                let race = rules[race].race.as_mut().filter(|it| it.limit_in(skill) < level);
                if let Some(race) = race {
                    race.best_limit = race.best_limit.max(level);
                    race.best.extend((!race.best.contains(&skill)).then_some(skill));
                }
            }
        }
    }
}
