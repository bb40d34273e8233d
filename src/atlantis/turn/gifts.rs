//! Things and men changing hands.

use std::collections::BTreeMap;

use super::context::require;
use super::{Done, Stage, Turn, ships};
use crate::atlantis::game::{Flag, Unit, UnitId};
use crate::atlantis::orders::{Amount, Gift, Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Class, ItemId, Nature, Rules};

/// From one unit to another or to no one, at the order of `by`, which is one of the two.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub by: UnitId,
    pub from: UnitId,
    pub to: Option<UnitId>,
}

pub fn give(turn: &mut Turn) {
    turn.each(Stage::Give, |turn, id, order| {
        let (handover, gift) = match order {
            Order::Give(Target::NOBODY, gift) => (Transfer { by: id, from: id, to: None }, gift),
            Order::Give(to, gift) => {
                (Transfer { by: id, from: id, to: Some(turn.find(id, to)?) }, gift)
            }
            Order::Take(from, gift) => {
                let from = turn.find(id, from)?;
                require(
                    turn.game[from].faction == turn.game[id].faction,
                    "That unit is not yours.",
                )?;
                (Transfer { by: id, from, to: Some(id) }, gift)
            }
            Order::Join(target, how) => return ships::join(turn, id, target, how),
            _ => return Ok(()),
        };
        require(handover.to != Some(handover.from), "That is the unit itself.")?;
        match gift {
            Gift::Item(amount, item) => hand_over(turn, handover, amount, item),
            Gift::All(class) => hand_over_class(turn, handover, class),
            Gift::Unfinished(ship) => ships::hand_over_unfinished(turn, handover, ship),
            Gift::WholeUnit => {
                give_unit(turn, id, handover.to.ok_or("Give its men to 0 to disband it.")?)
            }
        }
    });
}

fn hand_over_class(turn: &mut Turn, handover: Transfer, class: Option<Class>) -> Done {
    let rules = turn.rules;
    let giver = &turn.game[handover.from];
    let held: Vec<_> = match class {
        Some(Class::Ship) => {
            turn.game.structure_around(giver).iter().flat_map(|it| it.ships.iter()).collect()
        }
        Some(class) => giver.items.iter().filter(|&(item, _)| rules[item].is(class)).collect(),
        None => giver.items.iter().filter(|&(item, _)| !rules[item].is_soldier()).collect(),
    };
    held.into_iter()
        .try_for_each(|(item, _)| hand_over(turn, handover, Amount::All { except: 0 }, item))
}

/// Asked for more than there is, it hands over what there is.
fn hand_over(turn: &mut Turn, handover: Transfer, amount: Amount, item: ItemId) -> Done {
    let rules = turn.rules;
    let Transfer { from, to, .. } = handover;
    if item != rules.known.silver {
        handover.check_welcome(turn)?;
    }
    if rules[item].ship.is_some() {
        return ships::hand_over(turn, handover, amount, item);
    }
    let asked = amount.of(turn.game[from].items.count(item));
    if let Some(to) = to.filter(|_| rules[item].is_soldier()) {
        require(
            turn.game[to].faction == turn.game[from].faction,
            "Another faction gets men only as a whole unit.",
        )?;
        require(!is_bound(rules, item), "Those creatures stay with their mage.")?;
        let giver = &turn.game[from];
        let is_specialist = giver.is_mage(rules) || giver.is_quartermaster(rules);
        require(
            rules[item].race.is_none() || !is_specialist,
            "Mages and quartermasters cannot join another unit.",
        )?;
        can_take_on(&turn.game[to], item, asked.min(giver.items.count(item)), rules)?;
    }
    // Only the giver's own order draws on what others share.
    let count = match amount {
        Amount::Exactly(_) if handover.by == from => turn.spend(from, item, asked),
        _ => turn.game[from].items.take(item, asked),
    };
    let skills = turn.game[from].skills.clone();
    match to {
        Some(to) if rules[item].race.is_some() && count > 0 => {
            turn.game[to].add_men(item, count, &skills, rules)
        }
        Some(to) => turn.game[to].items.add(item, count),
        None => {}
    }
    if turn.game[from].men(rules) == 0 {
        turn.game[from].skills.clear();
        turn.game[from].combat_spell = None;
    }
    if count > 0 {
        handover.report(turn, &rules[item].counted(count));
    }
    require(count == asked, &format!("The giver is short of {}.", rules[item].plural))
}

/// Whether a unit can be joined by so many men or creatures.
pub fn can_take_on(unit: &Unit, item: ItemId, count: i64, rules: &Rules) -> Done {
    require(
        unit.soldiers(rules) + count <= Unit::MOST_SOLDIERS,
        "A unit cannot have over a million members.",
    )?;
    if rules[item].race.is_none() || unit.men(rules) == 0 {
        return Ok(());
    }
    require(
        !unit.is_mage(rules) && !unit.is_quartermaster(rules),
        "Mages and quartermasters cannot take on men.",
    )?;
    require(
        unit.is_leader(rules) == (item == rules.known.leader),
        "Leaders and other men cannot share a unit.",
    )
}

/// Of summoned creatures, only the undead will follow someone else.
fn is_bound(rules: &Rules, item: ItemId) -> bool {
    rules[item].monster.as_ref().is_some_and(|monster| monster.nature != Nature::Undead)
}

impl Transfer {
    pub fn check_welcome(self, turn: &Turn) -> Done {
        self.to.map_or(Ok(()), |to| turn.find_friend(self.from, Target::Unit(to)).map(drop))
    }

    pub fn report(self, turn: &mut Turn, what: &str) {
        let Self { by, from, to } = self;
        let Some(to) = to else {
            return turn.event(from, Topic::Give, format!("Discards {what}."));
        };
        let giver = turn.game.label(from);
        let taker = turn.game.label(to);
        match by == from {
            true => turn.event(from, Topic::Give, format!("Gives {what} to {taker}.")),
            false => turn.event(to, Topic::Give, format!("Takes {what} from {giver}.")),
        }
        if turn.game[to].faction != turn.game[from].faction {
            let is_seen = turn.sees(turn.game[to].faction, from);
            turn.event(
                to,
                Topic::Give,
                format!(
                    "Receives {what} from {}.",
                    if is_seen { &giver } else { "someone unseen" }
                ),
            );
        }
    }
}

fn give_unit(turn: &mut Turn, id: UnitId, to: UnitId) -> Done {
    let (old, new) = (turn.game[id].faction, turn.game[to].faction);
    require(old != new, "That unit is already of your faction.")?;
    turn.find_friend(id, Target::Unit(to))?;
    let unit = &turn.game[id];
    let room = || turn.game.room_for_specialists(new);
    require(!unit.is_mage(turn.rules) || room().mages > 0, "That faction can have no more mages.")?;
    let has_room = !unit.is_quartermaster(turn.rules) || room().quartermasters > 0;
    require(has_room, "That faction can have no more quartermasters.")?;
    turn.event(id, Topic::Give, format!("Is given to {}.", turn.game.faction_label(new)));
    turn.game[id].faction = new;
    turn.game[id].flags.set(Flag::Guard, false);
    *turn.plans.entry(id) = super::PendingOrders { is_void: true, ..Default::default() };
    turn.event(id, Topic::Give, format!("Is given to you by {}.", turn.game.faction_label(old)));
    turn.look_again();
    Ok(())
}

pub fn exchange(turn: &mut Turn) {
    let mut offers = BTreeMap::<_, usize>::new();
    turn.each(Stage::Exchange, |turn, id, order| {
        let Order::Exchange { with, gives, gets } = order else { return Ok(()) };
        let other = turn.find(id, with)?;
        require(other != id, "That is the unit itself.")?;
        let is_goods = |(_, item): (i64, ItemId)| {
            !turn.rules[item].is_soldier() && turn.rules[item].ship.is_none()
        };
        require(
            is_goods(gives) && is_goods(gets),
            "Men, creatures and ships cannot be exchanged.",
        )?;
        match offers.get_mut(&(other, id, gets, gives)).filter(|waiting| **waiting > 0) {
            Some(waiting) => {
                *waiting -= 1;
                swap(turn, [(other, gets), (id, gives)]);
            }
            None => *offers.entry((id, other, gives, gets)).or_default() += 1,
        }
        Ok(())
    });
    for ((id, other, ..), _) in offers.into_iter().filter(|&(_, waiting)| waiting > 0) {
        turn.error(id, format!("EXCHANGE: {} gave no matching order.", turn.game.label(other)));
    }
}

fn swap(turn: &mut Turn, parties: [(UnitId, (i64, ItemId)); 2]) {
    let can_pay =
        parties.iter().all(|&(id, (count, item))| turn.game[id].items.count(item) >= count);
    for [(id, (count, item)), (other, (back, returned))] in [parties, [parties[1], parties[0]]] {
        let partner = turn.game.label(other);
        if !can_pay {
            turn.error(id, format!("EXCHANGE: This unit or {partner} lacks what it offered."));
            continue;
        }
        turn.game[id].items.take(item, count);
        turn.game[id].items.add(returned, back);
        let gave = turn.rules[item].counted(count);
        let got = turn.rules[returned].counted(back);
        turn.event(id, Topic::Give, format!("Exchanges {gave} with {partner} for {got}."));
    }
}
