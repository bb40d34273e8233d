//! What the losers leave.

use super::aftermath::Dead;
use super::{Battle, Side};
use crate::atlantis::game::{FactionId, Stock, Unit, UnitId};
use crate::atlantis::report::listed_goods;
use crate::atlantis::rules::{Class, ItemId, ItemTrait, Monster, Rules, Span};
use crate::atlantis::turn::{Turn, quests};
use crate::random::{Dice, Stream};

pub fn line(spoils: &Stock, rules: &Rules) -> String {
    let goods: Vec<_> = listed_goods(spoils, rules).iter().map(ToString::to_string).collect();
    format!("Spoils: {}.", if goods.is_empty() { "none".into() } else { goods.join(", ") })
}

/// The spoils of the losing `side`, once its `dead` are out of their units.
pub fn gather(
    turn: &mut Turn,
    battle: &Battle,
    side: Side,
    dead: &Dead,
    lines: &mut Vec<String>,
) -> Stock {
    let mut spoils = Stock::default();
    let losers = battle.sides[side].iter().filter_map(|id| Some((*id, dead.get(id)?)));
    for (id, dead) in losers.clone() {
        for (kind, count) in dead.iter() {
            hoard(&turn.game[id], kind, count, turn.rules, &mut turn.random, &mut spoils);
        }
    }
    for (id, dead) in losers {
        if turn.game[id].soldiers(turn.rules) == 0
            && let Some((rewards, line)) = quests::slain(turn, id)
        {
            spoils.extend(rewards.iter());
            lines.push(line);
        }
        spoils.extend(plunder(turn, battle, id, dead).iter());
    }
    spoils
}

/// A unit loses the share of its goods that its dead had, and some of that is found.
fn plunder(turn: &mut Turn, battle: &Battle, id: UnitId, dead: &Stock) -> Stock {
    let rules = turn.rules;
    let fallen: i64 = dead.iter().map(|(_, count)| count).sum();
    let before = turn.game[id].soldiers(rules) + fallen;
    let assassin = &turn.game[battle.leaders[Side::Attackers]];
    let is_untouchable = |item: ItemId| {
        let foiled = rules[item].gear.foils.filter(|_| battle.is_assassination);
        rules[item].is_soldier() || foiled.is_some_and(|ring| assassin.items.count(ring) > 0)
    };
    let goods: Vec<_> = turn.game[id].items.iter().filter(|it| !is_untouchable(it.0)).collect();

    let mut found = Stock::default();
    for (item, count) in goods {
        let lost = turn.game[id].items.take(item, count * fallen / before);
        if !rules[item].has(ItemTrait::NoSpoils) {
            found.add(item, turn.random.round(lost * rules.settings.battle.spoils_percent, 100));
        }
    }
    found
}

/// Each wild monster leaves some of its silver, and goods of one kind.
fn hoard(
    unit: &Unit,
    kind: ItemId,
    count: i64,
    rules: &Rules,
    random: &mut Stream,
    spoils: &mut Stock,
) {
    let is_wild = unit.faction == FactionId::MONSTERS && !unit.is_runaway;
    let Some(monster) = rules[kind].monster.as_ref().filter(|_| is_wild) else { return };
    let settings = &rules.settings.battle;
    let recovery = rules.settings.inhabitants.monster_spoils_recovery.max(1);
    let silver = monster.silver * (recovery - unit.months_to_hoard.clamp(0, recovery)) / recovery;
    let classes = hoarded(monster, rules);
    let share = |Span { least, most }: Span, random: &mut Stream| {
        silver * least / 100 + random.below(silver * (most - least) / 100)
    };
    for _ in 0..count {
        spoils.add(rules.known.silver, share(settings.hoard_silver, random));
        let class = random.any_of(&classes);
        if let Some(item) = class.and_then(|class| random.pick(class)) {
            let worth = share(settings.hoard_goods, random) * settings.spoils_percent;
            spoils.add(item, random.round(worth, 100 * rules[item].price.max(1)));
        }
    }
}

/// For each class of goods that a monster may keep, those that it could afford.
fn hoarded(monster: &Monster, rules: &Rules) -> Vec<Vec<ItemId>> {
    let trades = monster.spoils == Some(Class::Normal) && !rules.settings.battle.spoils_no_trade;
    let of_class = |class| {
        let goods = rules.all_items().filter(|(_, item)| {
            let is_loot = !item.is(Class::Special) && !item.has(ItemTrait::NoSpoils);
            let is_good = !item.is_soldier() && item.ship.is_none();
            item.is(class) && is_loot && is_good && item.price <= monster.silver
        });
        goods.map(|(id, _)| id).collect()
    };
    monster.spoils.into_iter().chain(trades.then_some(Class::Trade)).map(of_class).collect()
}
