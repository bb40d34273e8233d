//! How the game ends.

mod monolith;
mod towns;
mod votes;

use super::Turn;
use crate::atlantis::game::{FactionId, Game, Status};
use crate::atlantis::report::{self, Topic};
use crate::atlantis::rules::VictoryType;

struct Victory {
    winners: Vec<FactionId>,
    /// The sentence that follows "The game is over:".
    how: String,
}

pub fn judge(turn: &mut Turn) {
    let by_type = match turn.rules.settings.victory.victory_type {
        VictoryType::BlackKeep => keep_taken(turn.game),
        VictoryType::Annihilation => monolith::judge(turn),
        VictoryType::CityVote => votes::judge(turn),
        VictoryType::None => None,
    };
    let by_towns = towns::judge(turn);
    if let Some(victory) = by_type {
        let outcome = end(turn, victory);
        turn.news.headlines.push(outcome);
    } else if let Some(victory) = by_towns {
        // The C++ engine has no such victory, so every report can say how it came about.
        let outcome = end(turn, victory);
        turn.news.notices.push(outcome);
    }
}

impl Victory {
    /// `deed` follows the winner's name.
    fn won(game: &Game, winner: FactionId, deed: &str) -> Self {
        Self { winners: vec![winner], how: format!("{} {deed}.", game.faction_label(winner)) }
    }
}

/// Finishes the game, and gives its outcome.
fn end(turn: &mut Turn, Victory { winners, how }: Victory) -> String {
    let has_won = |&id: &FactionId| format!("{} has won the game!", turn.game.faction_label(id));
    let mut events: Vec<_> = winners.iter().map(has_won).collect();
    events.extend(winners.is_empty().then(|| "The game has ended with no winner.".into()));
    for faction in turn.game.factions.keys().copied().collect::<Vec<_>>() {
        events.iter().for_each(|text| turn.tell(faction, Topic::Gameover, text));
        let has_won = winners.contains(&faction);
        turn.inbox(faction).ending =
            Some(if has_won { report::Ending::Won } else { report::Ending::GameOver });
    }

    let outcome = format!("The game is over: {how}");
    turn.game.status = Status::Finished;
    turn.game.outcome = Some(outcome.clone());
    outcome
}

/// It is taken by the first unit on guard in the open beside it, once it is empty.
fn keep_taken(game: &Game) -> Option<Victory> {
    let kind = game.rules.known.black_keep;
    let keeps = game.structures_of(kind, game.region_ids()).into_iter();
    let mut empty = keeps.take_while(|&(region, number)| game.owner(region, number).is_none());
    let (_, guard) =
        empty.find_map(|(region, _)| game.guards(region).find(|it| it.1.inside.is_none()))?;
    let deed = format!("has taken the {}, and wins", game.rules[kind].name);
    Some(Victory::won(game, guard.faction, &deed))
}
