//! Who comes to a battle.

use super::{Turn, movement};
use crate::atlantis::game::{Attitude, FactionId, Flag, Game, Unit, UnitId};
use crate::atlantis::rules::Mode;

/// The attackers and the defenders, each led by the unit that was named.
pub fn gather(turn: &Turn, attacker: UnitId, target: UnitId) -> [Vec<UnitId>; 2] {
    let game = &*turn.game;
    let raiders = game[attacker].faction;
    let victims = game[target].faction;
    let is_policed =
        game.guards(game[target].region).any(|(_, unit)| unit.faction == FactionId::GUARDS);
    let attacks = |_, unit: &Unit| unit.faction == raiders && !unit.is(Flag::Avoid);
    let defends = |id, unit: &Unit| match unit.faction {
        // Monsters stand together only in a lair.
        FactionId::MONSTERS => {
            victims == FactionId::MONSTERS
                && unit.inside.is_some()
                && unit.inside == game[target].inside
        }
        FactionId::GUARDS => victims == FactionId::GUARDS || is_policed && victims.is_player(),
        own if own == victims => {
            !unit.is(Flag::Avoid)
                || unit.region == game[target].region && turn.identifies(raiders, id)
        }
        other => {
            let is_allied = |toward| game.attitude(other, toward) == Attitude::Ally;
            is_allied(victims) && !is_allied(raiders) && !unit.is(Flag::Avoid)
        }
    };
    [side(turn, attacker, attacks), side(turn, target, defends)]
}

fn side(turn: &Turn, leader: UnitId, joins: impl Fn(UnitId, &Unit) -> bool) -> Vec<UnitId> {
    let game = &*turn.game;
    let field = turn.game[leader].region;
    let joins =
        |&id: &UnitId| id != leader && game[id].is_alive(turn.rules) && joins(id, &game[id]);
    let mut side = vec![leader];
    side.extend(game.in_report_order(field).into_iter().filter(joins));
    if field == Game::NEXUS || side.iter().all(|&id| game[id].is(Flag::NoAid)) {
        return side;
    }
    let mut exits: Vec<_> = game.exits(field).collect();
    // On a narrow level two exits can lead to one region.
    exits.sort_by_key(|&(_, next)| next);
    exits.dedup_by_key(|&mut (_, next)| next);
    for (direction, next) in exits {
        let could_come = |unit: &Unit| {
            movement::mode_for(game, unit, field).is_ok_and(|mode| {
                movement::cost(game, next, direction.opposite(), field, mode == Mode::Fly)
                    <= turn.rules.speed(mode)
            })
        };
        let comes = |&id: &UnitId| {
            game[id].faction.is_player() && !game[id].is(Flag::Hold) && could_come(&game[id])
        };
        side.extend(game.in_report_order(next).into_iter().filter(joins).filter(comes));
    }
    side
}
