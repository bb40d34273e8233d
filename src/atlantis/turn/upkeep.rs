//! Every man is paid or fed, or may starve.

use std::collections::BTreeMap;

use super::{Turn, factions};
use crate::atlantis::game::{Attitude, Consume, FactionId, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, ItemId};
use crate::random::Dice;

/// One faction's units in one region.
struct LocalUnits {
    region: RegionId,
    faction: FactionId,
    units: Vec<UnitId>,
    debts: Vec<Debt>,
}

struct Debt {
    id: UnitId,
    owed: i64,
    consume: Consume,
}

/// Items that pay upkeep, each with its worth.
type Means = [(ItemId, i64)];

/// One place that upkeep can come from.
type Source<'s> = &'s dyn Fn(&mut Turn, &mut LocalUnits);

pub fn run(turn: &mut Turn) {
    let rules = turn.rules;
    let silver = &[(rules.known.silver, 1)];
    let food = rules.all_items().filter(|(_, item)| item.is(Class::Food));
    let food: &Vec<_> =
        &food.map(|(item, _)| (item, rules.settings.economy.upkeep_food_value)).collect();
    let sources: [Source; 8] = [
        &|turn, camp| use_own(turn, camp, food, Consume::Unit),
        &|turn, camp| borrow(turn, &mut camp.debts, &camp.units, food, Consume::Faction),
        &|turn, camp| use_own(turn, camp, silver, Consume::Nothing),
        &|turn, camp| borrow(turn, &mut camp.debts, &camp.units, silver, Consume::Nothing),
        &|turn, camp| use_own(turn, camp, food, Consume::Nothing),
        &|turn, camp| borrow(turn, &mut camp.debts, &camp.units, food, Consume::Nothing),
        &claim,
        &|turn, camp| {
            let allies = allies(turn, camp);
            borrow(turn, &mut camp.debts, &allies, &[silver, &food[..]].concat(), Consume::Nothing);
        },
    ];
    let mut camps = camps(turn);
    for source in sources {
        for camp in &mut camps {
            source(turn, camp);
            camp.debts.retain(|debt| debt.owed > 0);
        }
        camps.retain(|camp| !camp.debts.is_empty());
    }
    camps.into_iter().flat_map(|camp| camp.debts).for_each(|debt| starve(turn, &debt));
    factions::dissolve_empty_units(turn);
}

fn camps(turn: &Turn) -> Vec<LocalUnits> {
    let mut camps = Vec::new();
    for region in turn.peopled() {
        let mut here = BTreeMap::new();
        for id in turn
            .game
            .in_report_order(region)
            .into_iter()
            .filter(|&id| turn.game[id].faction.is_player())
        {
            let unit = &turn.game[id];
            let faction = turn.game[id].faction;
            let camp = here.entry(faction).or_insert(LocalUnits {
                region,
                faction,
                units: Vec::new(),
                debts: Vec::new(),
            });
            let owed = unit.upkeep(turn.rules);
            camp.units.push(id);
            camp.debts.push(Debt { id, owed, consume: unit.consume });
        }
        camps.extend(here.into_values());
    }
    camps
}

/// Takes what it can toward a debt from one unit, and says how many.
fn draw(turn: &mut Turn, debt: &mut Debt, from: UnitId, (item, worth): (ItemId, i64)) -> i64 {
    let taken = turn.game[from].items.take(item, (debt.owed + worth - 1) / worth);
    debt.owed = (debt.owed - taken * worth).max(0);
    taken
}

/// For the units whose `CONSUME` is at least `least`.
fn use_own(turn: &mut Turn, camp: &mut LocalUnits, means: &Means, least: Consume) {
    for debt in camp.debts.iter_mut().filter(|debt| debt.consume >= least) {
        for &(item, worth) in means {
            let taken = draw(turn, debt, debt.id, (item, worth));
            if taken > 0 {
                turn.event(
                    debt.id,
                    Topic::Maintenance,
                    format!("Consumes {} for maintenance.", turn.rules[item].counted(taken)),
                );
            }
        }
    }
}

fn borrow(turn: &mut Turn, debts: &mut [Debt], lenders: &[UnitId], means: &Means, least: Consume) {
    for &(item, worth) in means {
        // A lender that has run dry is not asked again.
        let mut lenders = lenders.iter().copied().peekable();
        for debt in debts.iter_mut().filter(|debt| debt.consume >= least) {
            while let Some(&lender) = lenders.peek().filter(|_| debt.owed > 0) {
                let taken = draw(turn, debt, lender, (item, worth));
                if taken == 0 {
                    lenders.next();
                    continue;
                }
                let what = turn.rules[item].counted(taken);
                let (from, to) = (name_for(turn, lender, debt.id), name_for(turn, debt.id, lender));
                turn.event(
                    debt.id,
                    Topic::Maintenance,
                    format!("Borrows {what} from {from} for maintenance."),
                );
                turn.event(
                    lender,
                    Topic::Maintenance,
                    format!("{to} borrows {what} for maintenance."),
                );
            }
        }
    }
}

/// An ally's unit is named only if it can be seen.
fn name_for(turn: &Turn, id: UnitId, reader: UnitId) -> String {
    let faction = turn.game[reader].faction;
    if turn.game[id].faction == faction || turn.sees(faction, id) {
        turn.game.label(id)
    } else {
        "an ally".into()
    }
}

fn claim(turn: &mut Turn, camp: &mut LocalUnits) {
    for debt in &mut camp.debts {
        let claimed = debt.owed.min(turn.game[camp.faction].unclaimed);
        turn.game[camp.faction].unclaimed -= claimed;
        debt.owed -= claimed;
        if claimed > 0 {
            turn.event(
                debt.id,
                Topic::Maintenance,
                format!("Claims {claimed} silver for maintenance."),
            );
        }
    }
}

fn allies(turn: &Turn, camp: &LocalUnits) -> Vec<UnitId> {
    let is_ally = |faction| {
        faction != camp.faction && turn.game.attitude(faction, camp.faction) == Attitude::Ally
    };
    turn.game
        .units_in(camp.region)
        .filter(|(_, unit)| is_ally(unit.faction))
        .map(|(id, _)| id)
        .collect()
}

fn starve(turn: &mut Turn, debt: &Debt) {
    let rules = turn.rules;
    let mut owed = debt.owed;
    let mut dead = 0;
    for (race, men) in turn.game[debt.id].races(rules).collect::<Vec<_>>() {
        let each = rules.upkeep(race).max(1);
        let unpaid = men.min((owed + each - 1) / each);
        owed = (owed - unpaid * each).max(0);
        let starved = turn.random.successes(unpaid, rules.settings.economy.starve_percent);
        dead += turn.game[debt.id].items.take(race, starved);
    }
    let fate = match dead {
        0 => "Men go hungry".into(),
        1 => "1 starves to death".into(),
        _ => format!("{dead} starve to death"),
    };
    turn.error(debt.id, format!("Upkeep is {} silver short. {fate}.", debt.owed));
}
