//! What the losers leave, and which of the winners pick it up.

use std::collections::BTreeMap;

use super::Battle;
use super::aftermath::Dead;
use super::army::Army;
use crate::atlantis::game::{FactionId, Game, Spoils, Stock, Unit, UnitId};
use crate::atlantis::report::listed_goods;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, ItemId, ItemTrait, Mode, Monster, Rules, Span};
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
    side: usize,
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
    let assassin = &turn.game[battle.leaders[0]];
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

/// By head, as far as each unit's `SPOILS` allows. What no one will carry is left.
pub fn share_out(turn: &mut Turn, winners: &Army, spoils: &Stock) {
    let mut heads = BTreeMap::<UnitId, i64>::new();
    winners.survivors().for_each(|(squad, count)| *heads.entry(squad.unit).or_default() += count);
    for (item, count) in spoils.iter() {
        let mut sharing = Sharing::new(turn.game, &heads, item, count);
        while sharing.deal_evenly() {}
        sharing.draw_lots(&mut turn.random);
        for taker in sharing.takers.iter().filter(|taker| taker.taken > 0) {
            turn.game[taker.unit].items.add(item, taker.taken);
            turn.discover(turn.game[taker.unit].faction, item);
        }
    }
}

/// What limits a unit's spoils: its own backs, or the fleet that it shares with others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Unit(UnitId),
    Fleet(RegionId, u32),
}

struct Taker {
    unit: UnitId,
    heads: i64,
    hold: Hold,
    taken: i64,
}

/// One item of the spoils, as it is handed out.
struct Sharing {
    left: i64,
    takers: Vec<Taker>,
    room: BTreeMap<Hold, i64>,
}

impl Sharing {
    fn new(game: &Game, heads: &BTreeMap<UnitId, i64>, item: ItemId, count: i64) -> Self {
        let mut sharing = Self { left: count, takers: Vec::new(), room: BTreeMap::new() };
        for (&id, &heads) in heads {
            let unit = &game[id];
            let fleet = game.structure_around(unit).filter(|it| it.is_fleet());
            let hold = match fleet.filter(|_| unit.spoils == Spoils::Sail) {
                Some(fleet) => Hold::Fleet(unit.region, fleet.number),
                None => Hold::Unit(id),
            };
            sharing.room.entry(hold).or_insert_with(|| room(game, unit, hold, item));
            sharing.takers.push(Taker { unit: id, heads, hold, taken: 0 });
        }
        sharing
    }

    fn with_room(&self) -> impl Iterator<Item = (usize, &Taker)> {
        self.takers.iter().enumerate().filter(|(_, taker)| self.room[&taker.hold] > 0)
    }

    /// Says whether there was enough to go round.
    fn deal_evenly(&mut self) -> bool {
        let heads: i64 = self.with_room().map(|(_, taker)| taker.heads).sum();
        let each = self.left.checked_div(heads).unwrap_or(0);
        (0..self.takers.len()).for_each(|index| self.give(index, each * self.takers[index].heads));
        each > 0
    }

    fn draw_lots(&mut self, random: &mut Stream) {
        let lots = self.with_room().filter(|_| self.left > 0);
        let mut lots: Vec<_> =
            lots.flat_map(|(index, it)| std::iter::repeat_n(index, it.heads as usize)).collect();
        while self.left > 0
            && let Some(lot) = random.any_index(lots.len())
        {
            match self.room[&self.takers[lots[lot]].hold] {
                0 => drop(lots.swap_remove(lot)),
                _ => self.give(lots[lot], 1),
            }
        }
    }

    fn give(&mut self, index: usize, share: i64) {
        let taker = &mut self.takers[index];
        let room = self.room.entry(taker.hold).or_default();
        let given = share.min(*room);
        *room -= given;
        taker.taken += given;
        self.left -= given;
    }
}

/// How many of an item a unit is willing to pick up.
fn room(game: &Game, unit: &Unit, hold: Hold, id: ItemId) -> i64 {
    let rules = &*game.rules;
    let item = &rules[id];
    let spare = |mode: Mode| unit.capacity(rules)[mode.index()] - unit.weight(rules);
    let burden = |mode: Mode| item.weight - item.capacity[mode.index()];
    let by = |mode| fitting(spare(mode), burden(mode));
    match (unit.spoils, hold) {
        _ if item.weight == 0 => i64::MAX,
        (_, Hold::Fleet(region, number)) => {
            let capacity = game.structure_around(unit).map_or(0, |it| it.fleet(rules).capacity);
            fitting(capacity - game.load(region, number), item.weight)
        }
        (Spoils::All | Spoils::Sail, _) => i64::MAX,
        (Spoils::None, _) => 0,
        (Spoils::Ride, _) => by(Mode::Ride),
        (Spoils::Fly, _) => by(Mode::Fly),
        (Spoils::Swim, _) => by(Mode::Swim),
        (Spoils::Walk, _) => {
            let (animal, pulled) = item.hitched.unwrap_or((id, 0));
            let unhitched = (unit.items.count(animal) - unit.items.count(id)).max(0);
            let hitched = fitting(spare(Mode::Walk), item.weight - pulled).min(unhitched);
            hitched.max(by(Mode::Walk))
        }
    }
}

/// How many fit in `spare` capacity. What carries itself has no limit, if the first fits.
fn fitting(spare: i64, burden: i64) -> i64 {
    match burden {
        _ if spare < burden => 0,
        ..=0 => i64::MAX,
        _ => spare / burden,
    }
}
