//! The victory by holding towns.

use super::Victory;
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::turn::Turn;
use crate::english::{counted, listed};

pub(super) fn judge(turn: &mut Turn) -> Option<Victory> {
    let settings = &turn.rules.settings.victory;
    if settings.victory_towns == 0 && settings.victory_turns == 0 {
        return None;
    }
    let game = &*turn.game;
    let mut standings: Vec<_> = game.towns_held().into_iter().collect();
    standings.sort_by_key(|&(_, towns)| -towns);
    let places = standings.iter().map(|&(id, towns)| format!("{} {towns}", game.faction_label(id)));
    let places = places.collect::<Vec<_>>().join(", ");
    turn.news.headlines.extend((!standings.is_empty()).then(|| format!("Towns held: {places}.")));
    victory(game, &standings)
}

/// `standings` has those with the most towns first.
fn victory(game: &Game, standings: &[(FactionId, i64)]) -> Option<Victory> {
    let last_turn = game.rules.settings.victory.victory_turns;
    let most = standings.first().map_or(0, |&(_, towns)| towns);
    let is_late = last_turn > 0 && i64::from(game.turn) >= last_turn;
    if !is_late && game.towns_to_win().is_none_or(|needed| most < needed) {
        return None;
    }
    let winners: Vec<_> = standings.iter().filter(|it| it.1 == most).map(|&(id, _)| id).collect();
    let names: Vec<_> = winners.iter().map(|&id| game.faction_label(id)).collect();
    let towns = counted(most, "town");
    let how = match &names[..] {
        [] => "no one holds a town, and no one wins.".into(),
        [winner] => format!("{winner} holds {towns}, and wins."),
        _ => format!("{} hold {towns} each, and share the win.", listed(&names, "and")),
    };
    Some(Victory { winners, how })
}
