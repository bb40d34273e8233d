//! Going into and out of structures, and what their owners can do.

use super::context::require;
use super::{Done, Stage, Turn};
use crate::atlantis::game::{Flag, UnitId};
use crate::atlantis::orders::{Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::Mode;

pub fn come_and_go(turn: &mut Turn) {
    // Those who leave make room for those who come.
    if let Some(orders) = turn.waiting.get_mut(&Stage::ComeAndGo) {
        let (leaving, entering) =
            std::mem::take(orders).into_iter().partition(|it| it.1 == Order::Leave);
        for orders in [leaving, entering] {
            turn.waiting.insert(Stage::ComeAndGo, orders);
            turn.each(Stage::ComeAndGo, |turn, id, order| match order {
                Order::Enter(number) => enter(turn, id, number),
                _ => leave(turn, id),
            });
        }
    }
}

pub fn govern(turn: &mut Turn) {
    turn.each(Stage::Govern, |turn, id, order| match order {
        Order::Promote(target) => promote(turn, id, target),
        Order::Evict(targets) => {
            for target in targets {
                turn.attempt(id, "EVICT", |turn| evict(turn, id, target));
            }
            Ok(())
        }
        _ => Ok(()),
    });
}

pub fn destroy(turn: &mut Turn) {
    turn.each(Stage::Destroy, |turn, id, _| {
        let number = turn.owned(id)?;
        let region = turn.game[id].region;
        let structure = turn.game[region].structure(number).filter(|it| it.leads_to.is_none());
        let label = structure.ok_or("A shaft cannot be destroyed.")?.label();
        require(!turn.game.is_water(region), "A fleet cannot be destroyed at sea.")?;
        turn.game.demolish(region, number);
        turn.event(id, Topic::Destroy, format!("Destroys {label}."));
        Ok(())
    });
}

pub fn leave(turn: &mut Turn, id: UnitId) -> Done {
    let unit = &turn.game[id];
    require(unit.inside.is_some(), "The unit is not in a structure.")?;
    let can_swim = !unit.is(Flag::NoCross) && unit.can(Mode::Swim, turn.rules);
    require(can_swim || !turn.game.is_water(unit.region), "The unit cannot leave a fleet at sea.")?;
    turn.game[id].inside = None;
    Ok(())
}

pub fn enter(turn: &mut Turn, id: UnitId, number: u32) -> Done {
    let game = &*turn.game;
    let unit = &turn.game[id];
    let structure = game[unit.region].structure(number);
    let structure = structure.ok_or_else(|| format!("There is no structure {number} here."))?;
    if turn.rules[structure.kind].is_lair() {
        return Err(format!("{} is closed to player units.", structure.label()));
    }
    let owner = game.owner(unit.region, number).filter(|_| structure.leads_to.is_none());
    if owner.is_some_and(|owner| !game.is_friendly(game[owner].faction, unit.faction)) {
        return Err(format!("The owner of {} is not friendly to you.", structure.label()));
    }
    turn.game.put_inside(id, number);
    Ok(())
}

/// Another unit in the structure that this one owns.
fn tenant(turn: &Turn, id: UnitId, target: Target) -> Done<UnitId> {
    let number = turn.owned(id)?;
    let other = turn.find(id, target)?;
    match other != id && turn.game[other].inside == Some(number) {
        true => Ok(other),
        false => Err(format!("{} is not another unit in this structure.", turn.game.label(other))),
    }
}

fn promote(turn: &mut Turn, id: UnitId, target: Target) -> Done {
    let heir = tenant(turn, id, target)?;
    let region = turn.game[id].region;
    let units = &mut turn.game[region].units;
    units.retain(|&unit| unit != heir);
    units.insert(units.iter().take_while(|&&unit| unit != id).count(), heir);
    turn.event(id, Topic::Destroy, format!("Promotes {}.", turn.game.label(heir)));
    Ok(())
}

fn evict(turn: &mut Turn, id: UnitId, target: Target) -> Done {
    let other = tenant(turn, id, target)?;
    let is_shaft =
        turn.game.structure_around(&turn.game[id]).is_some_and(|it| it.leads_to.is_some());
    require(!is_shaft, "A shaft is no one's own.")?;
    require(!turn.game.is_water(turn.game[id].region), "No one can be put overboard at sea.")?;
    turn.game[other].inside = None;
    turn.event(id, Topic::Destroy, format!("Evicts {}.", turn.game.label(other)));
    turn.event(other, Topic::Destroy, format!("Is evicted by {}.", turn.game.label(id)));
    Ok(())
}
