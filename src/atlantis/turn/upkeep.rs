//! Every man is paid or fed, or may starve.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Turn, factions, ritual};
use crate::atlantis::game::{Attitude, Consume, FactionId, Game, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, ItemId, ItemTrait};
use crate::atlantis::sentence::Sentence;
use crate::random::Dice;

struct Debt {
    id: UnitId,
    region: RegionId,
    owed: i64,
    consume: Consume,
}

/// An item that pays upkeep, and what one is worth.
type Payment = (ItemId, i64);

/// Whether the units of the first faction pay for those of the second.
type Lends = fn(&Game, FactionId, FactionId) -> bool;

/// Each source is tried for every unit in the world before the next is for any.
pub fn run(turn: &mut Turn) {
    let silver = &[(turn.rules.known.silver, 1)];
    let food = &food(turn);
    let is_own: Lends = |_, lender, debtor| lender == debtor;
    let is_ally: Lends =
        |game, lender, debtor| lender != debtor && game.attitude(lender, debtor) == Attitude::Ally;

    let debts = &mut debts(turn);
    use_own(turn, debts, food, Consume::Unit);
    borrow(turn, debts, food, Consume::Faction, is_own);
    for payments in [silver, &food[..]] {
        use_own(turn, debts, payments, Consume::Nothing);
        borrow(turn, debts, payments, Consume::Nothing, is_own);
    }
    claim(turn, debts);
    for payments in [silver, &food[..]] {
        borrow(turn, debts, payments, Consume::Nothing, is_ally);
    }
    debts.iter().filter(|debt| debt.owed > 0).for_each(|debt| starve(turn, debt));
    factions::dissolve_empty_units(turn);
}

/// The cheapest is eaten first.
fn food(turn: &Turn) -> Vec<Payment> {
    let rules = turn.rules;
    let mut food: Vec<_> = rules.all_items().filter(|(_, item)| item.is(Class::Food)).collect();
    food.sort_by_key(|(_, item)| item.price);
    food.into_iter().map(|(item, _)| (item, rules.settings.economy.upkeep_food_value)).collect()
}

/// Of the players' units, in report order.
fn debts(turn: &mut Turn) -> Vec<Debt> {
    let mut debts = Vec::new();
    for region in turn.peopled() {
        turn.prefetch_from(region);
        let ids = turn.game.some_in_report_order(region, |id| turn.game[id].faction.is_player());
        let debt = |id| Debt { id, region, owed: upkeep(turn, id), consume: turn.game[id].consume };
        debts.extend(ids.into_iter().map(debt));
    }
    debts
}

fn upkeep(turn: &Turn, id: UnitId) -> i64 {
    let unit = &turn.game[id];
    let seekers = unit.item_upkeep(ItemTrait::SeeksAltar, turn.rules);
    let from = turn.plans.get(id).and_then(|plan| plan.marched_from).filter(|_| seekers > 0);
    let today =
        from.map_or(seekers, |from| ritual::seeker_upkeep(turn.game, seekers, from, unit.region));
    unit.upkeep(turn.rules) - seekers + today
}

/// Takes what it can toward a debt from one unit, and says how many.
fn draw(turn: &mut Turn, debt: &mut Debt, from: UnitId, (item, worth): Payment) -> i64 {
    let taken = turn.game[from].items.take(item, (debt.owed + worth - 1) / worth);
    debt.owed = (debt.owed - taken * worth).max(0);
    taken
}

/// For the units whose `CONSUME` is at least `least`.
fn use_own(turn: &mut Turn, debts: &mut Vec<Debt>, payments: &[Payment], least: Consume) {
    for &(item, worth) in payments {
        debts.retain(|debt| debt.owed > 0);
        for debt in debts.iter_mut().filter(|debt| debt.consume >= least) {
            turn.prefetch_from(debt.region);
            let taken = draw(turn, debt, debt.id, (item, worth));
            if taken > 0 {
                let mut text = Sentence::of("Consumes ");
                text.counted(&turn.rules[item], taken).put(" for maintenance.");
                turn.event(debt.id, Topic::Maintenance, text);
            }
        }
    }
}

fn borrow(
    turn: &mut Turn,
    debts: &mut Vec<Debt>,
    payments: &[Payment],
    least: Consume,
    lends: Lends,
) {
    for &(item, worth) in payments {
        debts.retain(|debt| debt.owed > 0);
        // A lender that has run dry is not asked again.
        let mut queues = FxHashMap::default();
        for debt in debts.iter_mut().filter(|debt| debt.consume >= least) {
            turn.prefetch_from(debt.region);
            let queue = queues.entry((debt.region, turn.game[debt.id].faction));
            let queue = queue.or_insert_with(|| lenders(turn.game, debt.id, item, lends));
            borrow_from(turn, debt, queue, (item, worth));
        }
    }
}

fn lenders(game: &Game, debtor: UnitId, item: ItemId, lends: Lends) -> VecDeque<UnitId> {
    let is_lender = |id: UnitId| {
        game[id].items.count(item) > 0 && lends(game, game[id].faction, game[debtor].faction)
    };
    game.some_in_report_order(game[debtor].region, is_lender).into()
}

fn borrow_from(turn: &mut Turn, debt: &mut Debt, lenders: &mut VecDeque<UnitId>, payment: Payment) {
    while let Some(&lender) = lenders.front().filter(|_| debt.owed > 0) {
        let taken = draw(turn, debt, lender, payment);
        if taken == 0 {
            lenders.pop_front();
            continue;
        }
        let item = &turn.rules[payment.0];
        let mut text = Sentence::of("Borrows ");
        text.counted(item, taken).put(" from ").unit(turn.game, lender).put(" for maintenance.");
        turn.event(debt.id, Topic::Maintenance, text);
        let mut text = Sentence::default();
        text.unit(turn.game, debt.id)
            .put(" borrows ")
            .counted(item, taken)
            .put(" for maintenance.");
        turn.event(lender, Topic::Maintenance, text);
    }
}

fn claim(turn: &mut Turn, debts: &mut [Debt]) {
    for debt in debts {
        let faction = turn.game[debt.id].faction;
        let claimed = debt.owed.min(turn.game[faction].unclaimed);
        turn.game[faction].unclaimed -= claimed;
        debt.owed -= claimed;
        if claimed > 0 {
            let text = format!("Claims {claimed} silver for maintenance.");
            turn.event(debt.id, Topic::Maintenance, text);
        }
    }
}

/// Each man's upkeep that is unpaid is one chance of a death. A race dies out before the next suffers.
fn starve(turn: &mut Turn, debt: &Debt) {
    let rules = turn.rules;
    let mut races: Vec<_> = turn.game[debt.id].races(rules).map(|(race, _)| race).collect();
    races.sort_by_key(|&race| (race == rules.known.leader, race));

    let mut owed = debt.owed;
    let mut dead = 0;
    for race in races {
        let each = rules.upkeep(race).max(1);
        let chances = (owed + each - 1) / each;
        let doomed = turn.random.successes(chances, rules.settings.economy.starve_percent);
        let starved = turn.game[debt.id].lose_men(race, doomed, rules);
        dead += starved;
        // The part of the debt whose deaths this race had too few men for falls on the next.
        owed = (chances * each / doomed.max(1) * (doomed - starved)).min(owed);
    }
    if dead > 0 {
        turn.error(debt.id, format!("{dead} starve to death."));
    }
}
