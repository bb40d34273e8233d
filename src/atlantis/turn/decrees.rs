//! What the game master has ordained for this month, in the players file.

use std::collections::BTreeMap;

use super::Turn;
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::orders::OrderFile;
use crate::atlantis::report::Topic;

pub enum Decree {
    /// What a faction is told of silver that it has had.
    Reward(FactionId, String),
    /// What a unit is told of a gift that it has had.
    Gift(UnitId, String),
    /// A line as a player would write it.
    Order(UnitId, String),
    Quit(FactionId),
}

/// Tells of the gifts, and puts the orders with those of their factions.
pub fn issue(turn: &mut Turn, decrees: Vec<Decree>, files: &mut BTreeMap<FactionId, OrderFile>) {
    for decree in decrees {
        match decree {
            Decree::Reward(faction, text) => turn.tell(faction, Topic::Reward, text),
            Decree::Gift(id, text) => turn.event(id, Topic::GmGift, text),
            Decree::Order(id, line) => {
                files.entry(turn.game[id].faction).or_default().decrees.push((id, line));
            }
            Decree::Quit(faction) => files.entry(faction).or_default().is_dismissed = true,
        }
    }
}
