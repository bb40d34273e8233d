//! Where wandering monsters set out for. They then move like any other unit.

use super::Turn;
use crate::atlantis::game::{FactionId, Game, Unit};
use crate::atlantis::orders::{Gait, Month, Step};
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::random::{Dice, Stream};

/// How likely a roaming monster is to stay, to go to one of its haunts, and to go next to one.
const STAY: usize = 4;
const HAUNT: usize = 2;
const OUTSKIRTS: usize = 1;

pub fn set_out(turn: &mut Turn) {
    let game = &*turn.game;
    let settings = &turn.rules.settings.inhabitants;
    for (id, unit) in game.units_of(FactionId::MONSTERS).filter(|(_, unit)| unit.inside.is_none()) {
        if !turn.random.percent(settings.wmon_move_percent) {
            continue;
        }
        let choose = if settings.wmon_roam { roam } else { keep_to_terrain };
        let Some(direction) = choose(game, unit, &mut turn.random) else { continue };
        let boldness = unit.aggression(turn.rules) * settings.monster_advance_hostile_percent / 100;
        let advances = turn.random.percent(boldness.max(settings.monster_advance_min_percent));
        let gait = if advances { Gait::Advance } else { Gait::Move };
        turn.plans.entry(id).month = Some(Month::Travel(gait, vec![Step::Go(direction)]));
    }
}

fn roam(game: &Game, unit: &Unit, random: &mut Stream) -> Option<Direction> {
    let mut choices = vec![None; STAY];
    for (direction, next) in game.exits(unit.region) {
        choices.extend(std::iter::repeat_n(Some(direction), appeal(game, unit, next)));
    }
    random.pick(&choices).flatten()
}

fn appeal(game: &Game, unit: &Unit, region: RegionId) -> usize {
    let rules = &*game.rules;
    let kinds = || unit.items.iter().filter_map(|(item, _)| rules[item].monster.as_ref());
    let is_haunt = |region: RegionId| kinds().any(|it| it.haunts.contains(&game[region].terrain));
    let can_go = match game.is_water(region) {
        true => unit.can(Mode::Swim, rules),
        false => unit.mode(rules).is_some(),
    };
    if !can_go || is_shunned(game, unit, region) {
        0
    } else if is_haunt(region) || kinds().all(|it| it.haunts.is_empty()) {
        HAUNT
    } else if game.exits(region).any(|(_, next)| is_haunt(next)) {
        OUTSKIRTS
    } else {
        0
    }
}

/// To the terrain that it is in or comes from, where no one guards.
fn keep_to_terrain(game: &Game, unit: &Unit, random: &mut Stream) -> Option<Direction> {
    let suits = |&(_, next): &(Direction, RegionId)| {
        let terrain = game[next].terrain;
        let is_home = game.rules[terrain].monsters.iter().any(|&kind| unit.items.count(kind) > 0);
        (is_home || terrain == game[unit.region].terrain)
            && !is_shunned(game, unit, next)
            && game.guards(next).next().is_none()
    };
    random.any_of(game.exits(unit.region).filter(suits)).map(|(direction, _)| direction)
}

fn is_shunned(game: &Game, unit: &Unit, region: RegionId) -> bool {
    let mut kinds = unit.items.iter().filter_map(|(item, _)| game.rules[item].monster.as_ref());
    kinds.any(|monster| monster.shuns.contains(&game[region].terrain))
}
