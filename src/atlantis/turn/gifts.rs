//! Things and men changing hands by `GIVE` and `TAKE`.

use super::context::require;
use super::{Done, Stage, Turn, ships};
use crate::atlantis::game::{Attitude, Unit, UnitId};
use crate::atlantis::orders::{Amount, Gait, Gift, Month, Order, Target, can_be_given, verb_of};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{ItemId, Rules};
use crate::atlantis::sentence::Sentence;

pub const UNFRIENDLY: &str = "Target is not a member of a friendly faction.";

/// Which way things go between the unit that has the order and the one that it names.
#[derive(Clone, Copy, PartialEq)]
pub enum TransferKind {
    Give,
    Take,
}

/// From one unit to another or to no one, at the order of one of the two.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub kind: TransferKind,
    pub by: UnitId,
    pub from: UnitId,
    pub to: Option<UnitId>,
}

pub fn give(turn: &mut Turn) {
    turn.each(Stage::Give, |turn, id, order| {
        let (kind, target, gift) = match order {
            Order::Give(to, gift) => (TransferKind::Give, to, gift),
            Order::Take(from, gift) => (TransferKind::Take, from, gift),
            _ => return Ok(()),
        };
        let parties = Transfer::between(turn, id, kind, target);
        let source = if kind == TransferKind::Take { parties.clone()?.from } else { id };
        for part in parts(turn, source, gift) {
            turn.attempt(id, kind.verb(), |turn| match part {
                Gift::Item(amount, item) if turn.rules[item].ship.is_some() => {
                    ships::hand_over(turn, parties.clone()?, amount, item)
                }
                Gift::Item(amount, item) => hand_over(turn, parties.clone()?, amount, item),
                Gift::Unfinished(ship) => ships::hand_over_unfinished(turn, parties.clone()?, ship),
                _ => give_unit(turn, parties.clone()?),
            });
        }
        Ok(())
    });
}

/// A gift of a whole class is one gift for each kind of item that the unit has in it.
fn parts(turn: &Turn, source: UnitId, gift: Gift) -> Vec<Gift> {
    let rules = turn.rules;
    let unit = &turn.game[source];
    let unfinished = unit.unfinished.iter().map(|(ship, _)| Gift::Unfinished(ship));
    let class = match gift {
        Gift::All(class) => class,
        Gift::AllUnfinished => return unfinished.collect(),
        single => return vec![single],
    };

    let is_total = class.is_none() && rules.settings.factions.all_items_means_all;
    let is_meant = |&(item, _): &(ItemId, i64)| match class {
        Some(class) => rules[item].is(class),
        None => is_total || !rules[item].is_soldier() && rules[item].ship.is_none(),
    };
    let fleet = ships::own_fleet(turn, source).into_iter().flat_map(|fleet| fleet.ships.iter());
    let held = fleet.chain(unit.items.iter()).filter(is_meant);
    let held = held.map(|(item, count)| Gift::Item(Amount::Exactly(count), item));
    held.chain(unfinished.filter(|_| is_total)).collect()
}

impl TransferKind {
    pub fn verb(self) -> &'static str {
        if self == Self::Give { "GIVE" } else { "TAKE" }
    }

    pub fn topic(self) -> Topic {
        if self == Self::Give { Topic::Give } else { Topic::Take }
    }
}

impl Transfer {
    fn between(turn: &Turn, by: UnitId, kind: TransferKind, target: Target) -> Done<Self> {
        if target == Target::NOBODY {
            return Ok(Self { kind, by, from: by, to: None });
        }
        let other =
            turn.find(by, target).ok_or_else(|| format!("Nonexistant target ({target})."))?;
        let faction = turn.game[other].faction;
        match kind {
            TransferKind::Take if faction != turn.game[by].faction => {
                Err(format!("{target} is not a member of your faction."))
            }
            TransferKind::Take => Ok(Self { kind, by, from: other, to: Some(by) }),
            TransferKind::Give if faction.is_player() => {
                Ok(Self { kind, by, from: by, to: Some(other) })
            }
            TransferKind::Give => Err(format!("Can't give to non-player unit ({target}).")),
        }
    }

    pub fn check_distinct(self, what: impl Fn() -> String) -> Done {
        match self.kind {
            _ if self.to != Some(self.from) => Ok(()),
            TransferKind::Give => Err(format!("Attempt to give {} to self.", what())),
            TransferKind::Take => Err(format!("Attempt to take {} from self.", what())),
        }
    }

    pub fn check_welcome(self, turn: &Turn) -> Done {
        let game = &*turn.game;
        let is_welcome = |to: UnitId| game.is_friendly(game[to].faction, game[self.from].faction);
        require(self.to.is_none_or(is_welcome), UNFRIENDLY)
    }

    /// How many go, of the `held` that are the giver's own and the `available` that it can draw on.
    /// Asking for too many is an error, but does not stop the rest.
    pub fn count(self, turn: &mut Turn, amount: Amount, held: i64, available: i64) -> i64 {
        let shortfall = match amount {
            Amount::Exactly(count) if count > available => Some("Not enough."),
            Amount::All { except } if except > held => {
                Some("EXCEPT value greater than amount on hand.")
            }
            _ => None,
        };
        if let Some(why) = shortfall {
            turn.error(self.by, format!("{}: {why}", self.kind.verb()));
        }
        amount.of(held).min(available)
    }

    pub fn report(self, turn: &mut Turn, to: UnitId, what: &str) {
        let (verb, link, other) = match self.kind {
            TransferKind::Give => ("Gives ", " to ", to),
            TransferKind::Take => ("Takes ", " from ", self.from),
        };
        let mut text = Sentence::of(verb);
        text.put(what).put(link).unit(turn.game, other).put(".");
        turn.event(self.by, self.kind.topic(), text);
        if turn.game[to].faction != turn.game[self.from].faction {
            let giver = turn.game.label(self.from);
            turn.event(to, Topic::Give, format!("Receives {what} from {giver}."));
        }
    }
}

fn hand_over(turn: &mut Turn, transfer: Transfer, amount: Amount, item: ItemId) -> Done {
    let rules = turn.rules;
    let from = transfer.from;
    let held = turn.game[from].items.count(item);
    transfer.check_distinct(|| rules[item].counted(amount.of(held)))?;
    let available = if amount.of(held) > held { turn.available(from, item) } else { held };
    let count = transfer.count(turn, amount, held, available);
    let Some(to) = transfer.to else {
        discard(turn, from, item, count);
        return Ok(());
    };

    if item != rules.known.silver {
        transfer.check_welcome(turn)?;
    }
    if rules[item].race.is_some() {
        check_men(&turn.game[from], &turn.game[to], item, rules)?;
    }
    if !can_be_given(item, rules) {
        return Err(format!("Can't give {}.", rules[item].plural));
    }
    check_room(&turn.game[to], item, count, rules)?;

    transfer.report(turn, to, &rules[item].counted(count));
    if rules[item].race.is_some() {
        move_men(turn, from, to, item, count);
    } else {
        turn.spend(from, item, count);
        turn.receive(to, item, count);
    }
    Ok(())
}

fn discard(turn: &mut Turn, id: UnitId, item: ItemId, count: i64) {
    let rules = turn.rules;
    let is_men = rules[item].race.is_some();
    if is_men {
        turn.game[id].take_men(item, count, rules);
    } else {
        turn.spend(id, item, count);
    }
    let verb = if is_men { "Disbands" } else { "Discards" };
    turn.event(id, Topic::Give, format!("{verb} {}.", rules[item].counted(count)));
}

fn check_men(giver: &Unit, taker: &Unit, race: ItemId, rules: &Rules) -> Done {
    let is_quartermaster = |unit: &Unit| unit.level(rules.known.quartermaster, rules) > 0;
    require(
        !giver.wields_magic(rules) && !taker.wields_magic(rules),
        "Magicians can't transfer men.",
    )?;
    require(
        !is_quartermaster(giver) && !is_quartermaster(taker),
        "Quartermasters can't transfer men.",
    )?;
    require(!taker.would_mix(race, rules), "Can't mix leaders and normal men.")?;
    require(giver.faction == taker.faction, "Can't give men to another faction.")
}

/// A unit can keep no more of a summoned creature than a mage can.
pub fn check_room(unit: &Unit, item: ItemId, count: i64, rules: &Rules) -> Done {
    if !rules[item].is_soldier() {
        return Ok(());
    }
    let summonings = rules.all_skills().flat_map(|(_, skill)| &skill.makes);
    let most = summonings.filter(|made| made.item == item).map(|made| made.most).max();
    if let Some(most) = most.filter(|&most| most > 0 && unit.items.count(item) + count > most) {
        return Err(format!("Unit cannot have more than {}", rules[item].counted(most)));
    }
    let fits = count <= unit.room_for_soldiers(rules);
    require(fits, "A unit cannot have over a million members.")
}

/// Men who were too battered to march do not escape that by changing units.
fn move_men(turn: &mut Turn, from: UnitId, to: UnitId, race: ItemId, count: i64) {
    let detachment = turn.game[from].take_men(race, count, turn.rules);
    turn.game[to].join(detachment, turn.rules);
    turn.discover(turn.game[to].faction, race);
    turn.plans.entry(to).is_halted |= turn.is_halted(from);
}

fn give_unit(turn: &mut Turn, transfer: Transfer) -> Done {
    let id = transfer.from;
    let Some(to) = transfer.to else {
        turn.error(id, "Can't discard a whole unit.");
        return Ok(());
    };
    let old = turn.game[id].faction;
    let new = turn.game[to].faction;
    require(old != new, "Unit already belongs to our faction!")?;
    transfer.check_welcome(turn)?;
    check_specialists(turn, id, to)?;

    turn.event(id, Topic::Give, format!("Gives unit to {}.", turn.game.faction_label(new)));
    turn.game[id].faction = new;
    turn.look_again_at(turn.game[id].region);
    turn.event(id, Topic::Give, "Is given to your faction.");

    // It goes on with its orders, but for those that could harm either faction.
    let plan = turn.plans.entry(id);
    let is_public = |line: &String| !matches!(verb_of(line), Some("PASSWORD" | "QUIT" | "RESTART"));
    plan.repeats.retain(is_public);
    plan.queue.iter_mut().for_each(|block| block.lines.retain(is_public));
    plan.is_distrusted = turn.game.attitude(new, old) != Attitude::Ally;
    if let Some(Month::Travel(Gait::Advance, steps)) = &mut plan.month
        && plan.is_distrusted
    {
        steps.clear();
        turn.error(id, "Unit cannot advance after being given.");
    }
    Ok(())
}

fn check_specialists(turn: &Turn, id: UnitId, to: UnitId) -> Done {
    let game = &*turn.game;
    let faction = game[to].faction;
    let room = || game.room_for_specialists(faction);
    let kind = match &game[id] {
        unit if unit.is_mage(turn.rules) && room().mages <= 0 => "mages",
        unit if unit.is_quartermaster(turn.rules) && room().quartermasters <= 0 => "quartermasters",
        unit if unit.is_apprentice(turn.rules) && !game.has_room_for_apprentice(faction) => {
            "apprentices"
        }
        _ => return Ok(()),
    };
    Err(format!("Faction has too many {kind}."))
}
