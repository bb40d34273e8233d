//! Who starts a battle, and who hears of it.

mod hostility;

use std::collections::BTreeSet;

use super::battle::{self, Battle, Side};
use super::context::require;
use super::sides::{self, AttackOrders, Quarrel};
use super::{Done, Stage, Turn, movement};
use crate::atlantis::game::{Attitude, FactionId, UnitId};
use crate::atlantis::orders::Order;
use crate::atlantis::report::{BattleReport, Topic};
use crate::atlantis::rules::geography::RegionId;
use crate::random::Dice;
use hostility::Hostility;

/// `ATTACK` and the attacks of monsters, and then those on the hostile.
pub fn run(turn: &mut Turn) {
    let mut orders = take_orders(turn);
    for region in turn.peopled() {
        for id in turn.game.in_report_order(region) {
            match turn.game.units.get(id).map(|unit| unit.faction) {
                Some(FactionId::MONSTERS) => prowl(turn, id, &mut orders),
                _ => obey(turn, id, &mut orders),
            }
        }
    }

    let mut hostility = Hostility::new(turn.game);
    for region in turn.peopled() {
        turn.game.in_report_order(region).into_iter().for_each(|id| hostility.hunt(turn, id));
    }
}

/// The battles that follow a phase of movement, in which these units came to new regions.
pub fn after_moves(turn: &mut Turn, arrivals: &[UnitId]) {
    let mut hostility = Hostility::new(turn.game);
    for &id in arrivals {
        hostility.hunt(turn, id);
        if turn.plans.get(id).is_some_and(|plan| plan.is_advancing) {
            force_way(turn, id);
            turn.plans.entry(id).is_advancing = false;
        }
        hostility.waylay(turn, id);
    }
}

/// Fights a battle with all who come to it, and says whether the attacker won.
pub fn fight(turn: &mut Turn, attacker: UnitId, target: UnitId) -> bool {
    let quarrel = Quarrel { attacker, target, is_advance: false };
    let orders = &mut AttackOrders::new();
    turn.attempt(attacker, "ATTACK", |turn| join_battle(turn, quarrel, orders)) == Some(true)
}

/// In the hunter's region, which the quarry may be about to enter.
pub fn can_catch(turn: &Turn, hunter: UnitId, quarry: UnitId) -> bool {
    turn.pursuit(hunter) >= turn.flight(quarry, turn.game[hunter].region)
}

/// Whether it is alive, and no battle has yet stopped it from attacking.
pub fn is_fresh(turn: &Turn, id: UnitId) -> bool {
    turn.game.units.get(id).is_some_and(|unit| unit.is_alive(turn.rules))
        && !turn.plans.get(id).is_some_and(|plan| plan.is_spent)
}

pub fn check_battle_allowed(turn: &Turn, region: RegionId) -> Done {
    require(!turn.game.is_safe(region), "No battles allowed in safe regions.")
}

/// Adds a report to the turn's news, for `readers`.
pub fn publish(turn: &mut Turn, report: BattleReport, readers: BTreeSet<FactionId>) {
    let index = turn.news.battles.len();
    turn.news.battles.push(report.into());
    readers.into_iter().for_each(|faction| turn.inbox(faction).battles.push(index));
}

fn take_orders(turn: &mut Turn) -> AttackOrders {
    let mut orders = AttackOrders::new();
    let mut named = BTreeSet::new();
    for (id, order) in turn.take(Stage::Attack).into_iter().flat_map(|(_, orders)| orders) {
        let Order::Attack(targets) = order else { continue };
        let targets = targets.into_iter().map(|target| turn.resolve(id, target));
        let targets = targets.filter(|target| target.is_none_or(|it| named.insert((id, it))));
        orders.entry(id).or_default().extend(targets);
    }
    orders
}

fn obey(turn: &mut Turn, id: UnitId, orders: &mut AttackOrders) {
    for target in orders.remove(&id).unwrap_or_default() {
        if is_fresh(turn, id) {
            turn.attempt(id, "ATTACK", |turn| attack(turn, id, target, orders));
        }
    }
}

fn attack(turn: &mut Turn, id: UnitId, target: Option<UnitId>, orders: &mut AttackOrders) -> Done {
    let is_here =
        |&it: &UnitId| turn.game.units.get(it).is_some_and(|it| it.region == turn.game[id].region);
    let target = target.filter(is_here).ok_or("Non-existent unit.")?;
    if !turn.game[target].is_alive(turn.rules) {
        return Ok(());
    }
    require(turn.sees(turn.game[id].faction, target), "Non-existent unit.")?;
    require(can_catch(turn, id, target), "Can't catch that unit.")?;
    if is_scattered(turn, target) {
        turn.event(id, Topic::Combat, "ATTACK: Target is already routed and scattered.");
        return Ok(());
    }
    join_battle(turn, Quarrel { attacker: id, target, is_advance: false }, orders).map(drop)
}

fn is_scattered(turn: &Turn, id: UnitId) -> bool {
    turn.rules.settings.battle.only_rout_once && turn.plans.get(id).is_some_and(|it| it.is_routed)
}

/// Whether the hunter can see and catch a living unit in its own region.
fn is_in_reach(turn: &Turn, hunter: UnitId, quarry: UnitId) -> bool {
    let unit = &turn.game[hunter];
    let is_here = turn.game.units.get(quarry).filter(|it| it.region == unit.region);
    is_here.is_some_and(|it| it.is_alive(turn.rules))
        && turn.sees(unit.faction, quarry)
        && can_catch(turn, hunter, quarry)
}

/// A monster is bolder where it finds more men, and each of them is as likely to be its prey.
fn prowl(turn: &mut Turn, id: UnitId, orders: &mut AttackOrders) {
    let settings = &turn.rules.settings.inhabitants;
    let monster = &turn.game[id];
    if !is_fresh(turn, id) || monster.inside.is_some() && !settings.monsters_are_a_faction {
        return;
    }
    let players = turn.game.units_in(monster.region).filter(|it| it.1.faction.is_player());
    let prey = players.filter(|&(other, _)| is_in_reach(turn, id, other));
    let prey: Vec<_> = prey.map(|(other, unit)| (other, unit.men(turn.rules))).collect();
    let men: i64 = prey.iter().map(|&(_, men)| men).sum();
    let odds = 100 + (settings.wmon_caution - men).max(0);
    if men == 0 || turn.random.below(odds) >= monster.aggression(turn.rules) {
        return;
    }

    let mut place = turn.random.below(men);
    let chosen = prey.into_iter().find(|&(_, men)| {
        place -= men;
        place < 0
    });
    let target = chosen.map(|(target, _)| target);
    turn.attempt(id, "ATTACK", |turn| attack(turn, id, target, orders));
}

/// Attacks each guard who bars it, for as long as it wins.
fn force_way(turn: &mut Turn, id: UnitId) {
    while is_fresh(turn, id)
        && let Some(target) = movement::barring_guard(turn, id, turn.game[id].region)
        && !is_scattered(turn, target)
    {
        let quarrel = Quarrel { attacker: id, target, is_advance: true };
        let orders = &mut AttackOrders::new();
        if turn.attempt(id, "ATTACK", |turn| join_battle(turn, quarrel, orders)).is_none() {
            let plan = turn.plans.entry(id);
            plan.is_spent = true;
            let retreat = plan.advanced_from.take().map(|from| (id, from));
            movement::shift(turn, retreat.into_iter().collect());
        }
    }
}

/// Says whether the attacker won.
fn join_battle(turn: &mut Turn, quarrel: Quarrel, orders: &mut AttackOrders) -> Done<bool> {
    const ALLY: &str = "Can't attack an ally.";
    let Quarrel { attacker, target, .. } = quarrel;
    let region = turn.game[target].region;
    check_battle_allowed(turn, region)?;
    require(turn.attitude_to(turn.game[attacker].faction, target) != Attitude::Ally, ALLY)?;
    let sides = sides::gather(turn, quarrel, orders).ok_or(ALLY)?;

    let witnesses = turn.survey(region).factions();
    let battle = Battle { region, leaders: [attacker, target], sides, is_assassination: false };
    let outcome = battle::fight(turn, &battle);
    publish(turn, outcome.report, witnesses);
    Ok(outcome.winner == Some(Side::Attackers))
}
