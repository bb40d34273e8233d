//! How the game ends.

use super::Turn;
use crate::atlantis::game::{FactionId, Status};
use crate::english::{counted, listed};

pub fn judge(turn: &mut Turn) {
    let standings = standings(turn);
    if turn.rules.settings.victory.victory_towns > 0
        || turn.rules.settings.victory.victory_turns > 0
    {
        let places =
            standings.iter().map(|&(id, towns)| format!("{} {towns}", turn.game.faction_label(id)));
        let places = places.collect::<Vec<_>>().join(", ");
        turn.news
            .headlines
            .extend((!standings.is_empty()).then(|| format!("Towns held: {places}.")));
    }
    if let Some(outcome) = keep_taken(turn).or_else(|| towns_taken(turn, &standings)) {
        let outcome = format!("The game is over: {outcome}");
        turn.news.notices.push(outcome.clone());
        turn.game.status = Status::Finished;
        turn.game.outcome = Some(outcome);
    }
}

/// Those who hold towns, with the most first.
fn standings(turn: &Turn) -> Vec<(FactionId, i64)> {
    let mut standings: Vec<_> = turn.game.towns_held().into_iter().collect();
    standings.sort_by_key(|&(_, towns)| -towns);
    standings
}

fn keep_taken(turn: &Turn) -> Option<String> {
    let game = &*turn.game;
    let black_keep = turn.rules.known.black_keep;
    let winner = game.region_ids().find_map(|region| {
        let keep = game[region].structures.iter().find(|it| it.kind == black_keep)?;
        game.holder(region).filter(|_| game.owner(region, keep.number).is_none())
    })?;
    Some(format!(
        "{} has taken the {}, and wins.",
        game.faction_label(winner),
        turn.rules[black_keep].name
    ))
}

fn towns_taken(turn: &Turn, standings: &[(FactionId, i64)]) -> Option<String> {
    let last_turn = turn.rules.settings.victory.victory_turns;
    let most = standings.first().map_or(0, |&(_, towns)| towns);
    let is_late = last_turn > 0 && i64::from(turn.game.turn) >= last_turn;
    if !is_late && turn.game.towns_to_win().is_none_or(|needed| most < needed) {
        return None;
    }
    let best = standings.iter().filter(|&&(_, towns)| towns == most);
    let best: Vec<_> = best.map(|&(id, _)| turn.game.faction_label(id)).collect();
    let towns = counted(most, "town");
    Some(match &best[..] {
        [] => "no one holds a town, and no one wins.".into(),
        [winner] => format!("{winner} holds {towns}, and wins."),
        _ => format!("{} hold {towns} each, and share the win.", listed(&best, "and")),
    })
}
