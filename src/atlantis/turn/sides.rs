//! Who comes to a battle.

use std::collections::{BTreeMap, BTreeSet};

use super::battle::Side;
use super::{Turn, attacks, movement};
use crate::atlantis::game::{Attitude, FactionId, Flag, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;

/// The targets that each unit has yet to attack. One that never existed is `None`.
pub type AttackOrders = BTreeMap<UnitId, Vec<Option<UnitId>>>;

/// An attack, as those around it hear of it.
#[derive(Clone, Copy)]
pub struct Quarrel {
    pub attacker: UnitId,
    pub target: UnitId,
    /// Town guards do not stop an army from forcing its way in.
    pub is_advance: bool,
}

/// The attackers and the defenders, or `None` if the attacker's faction would have to defend.
pub fn gather(
    turn: &Turn,
    quarrel: Quarrel,
    orders: &mut AttackOrders,
) -> Option<[Vec<UnitId>; 2]> {
    let game = &*turn.game;
    let field = game[quarrel.target].region;
    let present = fit_to_fight(turn, field);
    let defending = defending_factions(turn, quarrel.target, &present);
    if defending.contains(&game[quarrel.attacker].faction) {
        return None;
    }
    let mut attackers = present.clone();
    attackers.retain(|&id| {
        wants_to_attack(turn, quarrel, id, orders) && !defending.contains(&game[id].faction)
    });
    let attacking = attackers.iter().map(|&id| game[id].faction).collect();

    let camps = Camps { turn, quarrel, field, attacking, defending };
    let mut sides = [attackers, Vec::new()];
    camps.call_up(&present, [true; 2], &mut sides);
    let want_aid = sides.each_ref().map(|side| side.iter().any(|&id| !game[id].is(Flag::NoAid)));
    let mut called = vec![field];
    for (_, next) in game.exits(field) {
        // On a narrow level two exits can lead to one region.
        if !called.contains(&next) {
            called.push(next);
            camps.call_up(&fit_to_fight(turn, next), want_aid, &mut sides);
        }
    }
    Some(sides)
}

fn fit_to_fight(turn: &Turn, region: RegionId) -> Vec<UnitId> {
    let mut units = turn.game.in_report_order(region);
    units.retain(|&id| turn.game[id].is_alive(turn.rules));
    units
}

/// The target's own, and those of its allies that have someone here who does not avoid combat.
fn defending_factions(turn: &Turn, target: UnitId, present: &[UnitId]) -> BTreeSet<FactionId> {
    let victims = turn.game[target].faction;
    let units = present.iter().map(|&id| &turn.game[id]);
    let allies_help = !turn.rules.settings.battle.allies_noaid
        || units.clone().any(|unit| unit.faction == victims && !unit.is(Flag::NoAid));
    let willing: BTreeSet<_> =
        units.filter(|unit| allies_help && !unit.is(Flag::Avoid)).map(|it| it.faction).collect();
    let allies = willing.into_iter().filter(|&it| turn.attitude_to(it, target) == Attitude::Ally);
    allies.chain([victims]).collect()
}

/// One that joins in because of its own `ATTACK` has then carried out that order.
fn wants_to_attack(turn: &Turn, quarrel: Quarrel, id: UnitId, orders: &mut AttackOrders) -> bool {
    let game = &*turn.game;
    let unit = &game[id];
    if id == quarrel.attacker {
        return true;
    }
    if !attacks::is_fresh(turn, id) {
        return false;
    }
    let attitude = turn.attitude_to(unit.faction, quarrel.target);
    let is_foe = unit.faction == game[quarrel.attacker].faction || attitude == Attitude::Hostile;
    let is_advancing = turn.plans.get(id).is_some_and(|plan| plan.is_advancing);
    if is_foe && !unit.is(Flag::Avoid) || is_advancing && attitude != Attitude::Ally {
        return true;
    }

    let Some(targets) = orders.get_mut(&id) else { return false };
    let mut named = targets.iter().flatten().filter_map(|&other| game.units.get(other));
    let victims = game[quarrel.target].faction;
    let joins = named.any(|other| other.region == unit.region && other.faction == victims);
    targets.retain(|&other| other != Some(quarrel.target));
    joins
}

/// The factions on each side.
struct Camps<'a> {
    turn: &'a Turn<'a>,
    quarrel: Quarrel,
    field: RegionId,
    attacking: BTreeSet<FactionId>,
    defending: BTreeSet<FactionId>,
}

impl Camps<'_> {
    /// Adds those of one region's `units` who come, to the sides that want them.
    fn call_up(&self, units: &[UnitId], wanted: [bool; 2], sides: &mut [Vec<UnitId>; 2]) {
        let enlisted: BTreeSet<_> = sides[Side::Attackers].iter().copied().collect();
        for &id in units.iter().filter(|id| !enlisted.contains(id)) {
            let unit = &self.turn.game[id];
            let (side, is_willing) = match self.attacking.contains(&unit.faction) {
                true => {
                    (Side::Attackers, !unit.is(Flag::Avoid) && attacks::is_fresh(self.turn, id))
                }
                false => (Side::Defenders, self.defends(id, unit)),
            };
            if wanted[side] && is_willing && self.can_come(id, unit) {
                sides[side].push(id);
            }
        }
    }

    fn defends(&self, id: UnitId, unit: &Unit) -> bool {
        let turn = self.turn;
        let target = &turn.game[self.quarrel.target];
        let is_here = unit.region == self.field;
        match unit.faction {
            _ if id == self.quarrel.target => true,
            FactionId::GUARDS => is_here && !self.quarrel.is_advance,
            faction if !self.defending.contains(&faction) => false,
            FactionId::MONSTERS if !turn.rules.settings.inhabitants.monsters_are_a_faction => {
                is_here && unit.inside.is_some() && unit.inside == target.inside
            }
            _ if !unit.is(Flag::Avoid) => true,
            faction => is_here && faction == target.faction && self.is_cornered(id),
        }
    }

    /// Whether the attackers can both tell whose it is and catch it.
    fn is_cornered(&self, id: UnitId) -> bool {
        let attacking = || self.attacking.iter();
        attacking().any(|&faction| self.turn.identifies(faction, id))
            && attacking().any(|&faction| self.turn.catches(faction, id, self.field))
    }

    fn can_come(&self, id: UnitId, unit: &Unit) -> bool {
        let spent = self.turn.plans.get(id).map_or(0, |plan| plan.moved);
        unit.region == self.field
            || !unit.is(Flag::Hold) && movement::can_reach(self.turn.game, unit, self.field, spent)
    }
}
