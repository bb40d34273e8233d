//! The road to annihilation: anomalies, the entities drawn from them, altars and the monolith.

mod annihilate;
mod anomalies;
mod sacrifice;

use std::cmp::Ordering;

use super::Turn;
use crate::atlantis::game::{FactionId, Game, Stock, UnitId};
use crate::atlantis::report::{Note, Topic};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{ItemId, KindId};
pub use annihilate::annihilate;
pub use anomalies::stir;
pub use sacrifice::sacrifice;

/// What carrying an item away from what it seeks multiplies its upkeep by.
const DEFIANCE: i64 = 5;

/// The silver that a unit's items add to its upkeep. `from` is where it set out, if it marched.
pub fn item_upkeep(game: &Game, id: UnitId, from: Option<RegionId>) -> i64 {
    let unit = &game[id];
    let cost = |(item, count): (ItemId, i64)| {
        let burden = &game.rules[item].burden;
        let usual = burden.upkeep.saturating_mul(count);
        let Some((kind, from)) = burden.seeks.zip(from) else { return usual };
        match distance_to(game, kind, unit.region).cmp(&distance_to(game, kind, from)) {
            Ordering::Less => usual / 2,
            Ordering::Equal => usual,
            Ordering::Greater => usual.saturating_mul(DEFIANCE),
        }
    };
    unit.items.iter().map(cost).fold(0, i64::saturating_add).min(Stock::MOST)
}

/// To the nearest on its own level.
fn distance_to(game: &Game, kind: KindId, from: RegionId) -> i64 {
    let level = game.level_of(from);
    let all = game.structures_of(kind, level.regions());
    all.into_iter().map(|(region, _)| level.distance(from, region)).min().unwrap_or(i64::MAX)
}

/// An event about a region, for each of `factions` that is a player.
fn tell(
    turn: &mut Turn,
    factions: impl IntoIterator<Item = FactionId>,
    topic: Topic,
    region: RegionId,
    text: &str,
) {
    for faction in factions.into_iter().filter(|it| it.is_player()) {
        let note = Note { topic, region: Some(region), text: text.into(), ..Note::default() };
        turn.inbox(faction).events.push(note);
    }
}

fn tell_all(turn: &mut Turn, topic: Topic, region: RegionId, text: &str) {
    tell(turn, turn.game.players().collect::<Vec<_>>(), topic, region, text);
}
