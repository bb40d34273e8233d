//! How the game ends.

mod monolith;
mod towns;
mod votes;

use super::Turn;
use crate::atlantis::game::{FactionId, Game, Status};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::VictoryType;

struct Ending {
    winners: Vec<FactionId>,
    /// The sentence that follows "The game is over:".
    how: String,
}

pub fn judge(turn: &mut Turn) {
    let ending = match turn.rules.settings.victory.victory_type {
        VictoryType::BlackKeep => keep_taken(turn.game),
        VictoryType::Annihilation => monolith::judge(turn),
        VictoryType::CityVote => votes::judge(turn),
        VictoryType::None => None,
    };
    let by_towns = towns::judge(turn);
    match (ending, by_towns) {
        (Some(ending), _) => {
            let outcome = end(turn, ending);
            turn.news.headlines.push(outcome);
        }
        // Only this ending needs explaining in every report, since it may be shared.
        (None, Some(ending)) => {
            let outcome = end(turn, ending);
            turn.news.notices.push(outcome);
        }
        (None, None) => {}
    }
}

impl Ending {
    /// `deed` follows the winner's name.
    fn won(game: &Game, winner: FactionId, deed: &str) -> Self {
        Self { winners: vec![winner], how: format!("{} {deed}.", game.faction_label(winner)) }
    }
}

/// Finishes the game, and gives its outcome.
fn end(turn: &mut Turn, Ending { winners, how }: Ending) -> String {
    let has_won = |&id: &FactionId| format!("{} has won the game!", turn.game.faction_label(id));
    let mut events: Vec<_> = winners.iter().map(has_won).collect();
    events.extend(winners.is_empty().then(|| "The game has ended with no winner.".into()));
    for faction in turn.game.factions.keys().copied().collect::<Vec<_>>() {
        events.iter().for_each(|text| turn.tell(faction, Topic::Gameover, text));
    }

    let outcome = format!("The game is over: {how}");
    turn.game.status = Status::Finished;
    turn.game.outcome = Some(outcome.clone());
    outcome
}

/// It is taken by the first unit on guard in the open beside it, once it is empty.
fn keep_taken(game: &Game) -> Option<Ending> {
    let kind = game.rules.known.black_keep;
    let keeps = game.structures_of(kind, game.region_ids()).into_iter();
    let mut empty = keeps.take_while(|&(region, number)| game.owner(region, number).is_none());
    let (_, guard) =
        empty.find_map(|(region, _)| game.guards(region).find(|it| it.1.inside.is_none()))?;
    let deed = format!("has taken the {}, and wins", game.rules[kind].name);
    Some(Ending::won(game, guard.faction, &deed))
}
