//! Two units swapping goods by `EXCHANGE`.

use std::collections::{BTreeMap, VecDeque};

use super::context::require;
use super::{Done, Stage, Turn, gifts};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;

#[derive(Clone, Copy)]
struct Offer {
    by: UnitId,
    to: UnitId,
    gives: (i64, ItemId),
    gets: (i64, ItemId),
}

pub fn run(turn: &mut Turn) {
    let mut open = BTreeMap::<_, VecDeque<Offer>>::new();
    turn.each(Stage::Exchange, |turn, by, order| {
        let Order::Exchange { with, gives, gets } = order else { return Ok(()) };
        let offer = Offer { by, to: partner(turn, by, with)?, gives, gets };
        let has_men = [gives.1, gets.1].iter().any(|&item| turn.rules[item].race.is_some());
        require(!has_men, "Exchange aborted.  Men may not be traded.")?;

        match open.get_mut(&(offer.to, by, gets.1, gives.1)).and_then(VecDeque::pop_front) {
            Some(first) => settle(turn, [first, offer]),
            None => open.entry((by, offer.to, gives.1, gets.1)).or_default().push_back(offer),
        }
        Ok(())
    });
    for offer in open.into_values().flatten() {
        turn.error(offer.by, "EXCHANGE: target unit did not issue a matching exchange order.");
    }
}

fn partner(turn: &Turn, id: UnitId, target: Target) -> Done<UnitId> {
    let other = turn.find(id, target).filter(|&other| other != id);
    other.ok_or_else(|| format!("Nonexistant target ({target})."))
}

fn settle(turn: &mut Turn, [first, second]: [Offer; 2]) {
    if !is_met(turn, first, second) || !is_met(turn, second, first) {
        return;
    }
    for offer in [first, second] {
        let gave = turn.rules[offer.gives.1].counted(offer.gives.0);
        let got = turn.rules[offer.gets.1].counted(offer.gets.0);
        let text = format!("Exchanges {gave} with {} for {got}.", turn.game.label(offer.to));
        turn.event(offer.by, Topic::Exchange, text);
    }
    let paid = [first, second].map(|it| (it, turn.spend(it.by, it.gives.1, it.gives.0)));
    paid.into_iter().for_each(|(offer, count)| turn.receive(offer.to, offer.gives.1, count));
}

/// Whether `answer` gives just what `offer` expects, and has it. If not, both are told.
fn is_met(turn: &mut Turn, offer: Offer, answer: Offer) -> bool {
    let (expected, item) = offer.gets;
    let has_room = gifts::check_room(&turn.game[offer.by], item, expected, turn.rules);
    let (to_giver, to_taker) = match answer.gives.0 {
        given if given > expected || has_room.is_err() => {
            ("Exchange aborted. Too much given.", "Exchange aborted. Too much offered.")
        }
        given if given.min(turn.available(answer.by, item)) < expected => {
            ("Not giving enough.", "Exchange aborted. Not enough recieved.")
        }
        _ => return true,
    };
    let what = turn.rules[item].counted(expected);
    turn.error(answer.by, format!("EXCHANGE: {to_giver} Expecting {what}."));
    turn.error(offer.by, format!("EXCHANGE: {to_taker} Expecting {what}."));
    false
}
