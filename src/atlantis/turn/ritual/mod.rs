//! The road to annihilation: anomalies, the entities drawn from them, altars and the monolith.

mod annihilate;
mod anomalies;
mod sacrifice;

use std::cmp::Ordering;

use super::Turn;
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::report::{Note, Topic};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{KindId, Role};
pub use annihilate::annihilate;
pub use anomalies::stir;
pub use sacrifice::sacrifice;

/// What carrying an entity away from the altars multiplies its upkeep by.
const DEFIANCE: i64 = 5;

/// What becomes of the `usual` upkeep of an item that seeks an altar, when its unit has marched
/// from one region to another.
pub fn seeker_upkeep(game: &Game, usual: i64, from: RegionId, to: RegionId) -> i64 {
    let Some(altar) = game.rules.with_role(Role::Altar) else { return usual };
    match distance_to(game, altar, to).cmp(&distance_to(game, altar, from)) {
        Ordering::Less => usual / 2,
        Ordering::Equal => usual,
        Ordering::Greater => usual.saturating_mul(DEFIANCE),
    }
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
    let note = Note { topic, region: Some(region), text: text.into(), unit: None };
    turn.tell_all(factions, &note);
}

fn tell_all(turn: &mut Turn, topic: Topic, region: RegionId, text: &str) {
    tell(turn, turn.game.players().collect::<Vec<_>>(), topic, region, text);
}
