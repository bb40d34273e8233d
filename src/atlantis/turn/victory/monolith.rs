//! The victory by annihilation.

use super::Victory;
use crate::atlantis::game::{Attitude, FactionId, Game};
use crate::atlantis::rules::Endgame;
use crate::atlantis::rules::geography::Level;
use crate::atlantis::turn::{Turn, ritual};

pub(super) fn judge(turn: &mut Turn) -> Option<Victory> {
    let settings = &turn.rules.settings.victory;
    let now = i64::from(turn.game.turn);
    let endgame = turn.rules.endgame.filter(|_| now >= settings.anomaly_turn)?;
    ritual::stir(turn, endgame);

    let game = &*turn.game;
    if !game.are_altars_empowered() {
        return None;
    }
    let name = &turn.rules[endgame.monolith].name;
    let Some(owner) = owner(game, endgame) else {
        let how = format!("no one holds the {name}, and the monsters win.");
        let victory = Victory { winners: vec![FactionId::MONSTERS], how };
        return (now >= settings.monsters_win_turn).then_some(victory);
    };
    let deed = if allied_percent(game, owner) >= settings.allied_percent {
        format!("holds the {name} with enough allies, and wins")
    } else if annihilated_percent(game) >= settings.annihilate_percent {
        format!("has laid the world waste from the {name}, and wins")
    } else {
        return None;
    };
    Some(Victory::won(game, owner, &deed))
}

/// The monolith stands at the centre of the level below the surface.
fn owner(game: &Game, endgame: Endgame) -> Option<FactionId> {
    let centre = game.levels.get(Level::SURFACE + 1)?.centre();
    let &(region, number) = game.structures_of(endgame.monolith, centre).first()?;
    game.owner(region, number).map(|id| game[id].faction)
}

/// Of the other players. The last one left needs no allies.
fn allied_percent(game: &Game, owner: FactionId) -> i64 {
    let is_ally = |of, toward| game.attitude(of, toward) == Attitude::Ally;
    let others = game.players().filter(|&id| id != owner);
    let allies = others.clone().filter(|&id| is_ally(id, owner) && is_ally(owner, id));
    (100 * allies.count()).checked_div(others.count()).unwrap_or(100) as i64
}

fn annihilated_percent(game: &Game) -> i64 {
    let surface = &game.levels[Level::SURFACE];
    let wasted = surface.regions().filter(|&id| game.is_annihilated(id)).count();
    100 * wasted as i64 / i64::from(surface.count())
}
