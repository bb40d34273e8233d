//! Which of the winners pick up the spoils.

use std::collections::BTreeMap;

use super::army::Army;
use crate::atlantis::game::{Game, Spoils, Stock, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, Mode};
use crate::atlantis::turn::Turn;
use crate::random::{Dice, Stream};

/// By head, as far as each unit's `SPOILS` allows. What no one will carry is left.
pub fn share_out(turn: &mut Turn, winners: &Army, spoils: &Stock) {
    let mut heads = BTreeMap::<UnitId, i64>::new();
    winners.survivors().for_each(|(squad, count)| *heads.entry(squad.unit).or_default() += count);
    for (item, count) in spoils.iter() {
        let mut division = Division::new(turn.game, &heads, item, count);
        while division.deal_evenly() {}
        division.draw_lots(&mut turn.random);
        for taker in division.takers.iter().filter(|taker| taker.taken > 0) {
            turn.game[taker.unit].items.add(item, taker.taken);
            turn.discover(turn.game[taker.unit].faction, item);
        }
    }
}

/// What limits a unit's spoils: its own backs, or the fleet that it shares with others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Carrier {
    Unit(UnitId),
    Fleet(RegionId, u32),
}

struct Taker {
    unit: UnitId,
    heads: i64,
    carrier: Carrier,
    taken: i64,
}

/// One item of the spoils, as it is handed out.
struct Division {
    left: i64,
    takers: Vec<Taker>,
    room: BTreeMap<Carrier, i64>,
}

impl Division {
    fn new(game: &Game, heads: &BTreeMap<UnitId, i64>, item: ItemId, count: i64) -> Self {
        let mut division = Self { left: count, takers: Vec::new(), room: BTreeMap::new() };
        for (&id, &heads) in heads {
            let unit = &game[id];
            let fleet = game.structure_around(unit).filter(|it| it.is_fleet());
            let carrier = match fleet.filter(|_| unit.spoils == Spoils::Sail) {
                Some(fleet) => Carrier::Fleet(unit.region, fleet.number),
                None => Carrier::Unit(id),
            };
            division.room.entry(carrier).or_insert_with(|| room(game, unit, carrier, item));
            division.takers.push(Taker { unit: id, heads, carrier, taken: 0 });
        }
        division
    }

    fn with_room(&self) -> impl Iterator<Item = (usize, &Taker)> {
        self.takers.iter().enumerate().filter(|(_, taker)| self.room[&taker.carrier] > 0)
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
            match self.room[&self.takers[lots[lot]].carrier] {
                0 => drop(lots.swap_remove(lot)),
                _ => self.give(lots[lot], 1),
            }
        }
    }

    fn give(&mut self, index: usize, share: i64) {
        let taker = &mut self.takers[index];
        let room = self.room.entry(taker.carrier).or_default();
        let given = share.min(*room);
        *room -= given;
        taker.taken += given;
        self.left -= given;
    }
}

/// How many of an item a unit is willing to pick up.
fn room(game: &Game, unit: &Unit, carrier: Carrier, id: ItemId) -> i64 {
    let rules = &*game.rules;
    let item = &rules[id];
    let spare = |mode: Mode| unit.capacity(rules)[mode.index()] - unit.weight(rules);
    let burden = |mode: Mode| item.weight - item.capacity[mode.index()];
    let by = |mode| fitting(spare(mode), burden(mode));
    match (unit.spoils, carrier) {
        _ if item.weight == 0 => i64::MAX,
        (_, Carrier::Fleet(region, number)) => {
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
