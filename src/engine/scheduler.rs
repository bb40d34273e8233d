//! What is to happen later.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Entries that fall due on given turns. Those of one turn come in the order that they were added.
///
/// ```
/// let mut later = duskcast::engine::Scheduler::default();
/// later.add(5, "the tide turns");
/// later.add(2, "the bell rings");
/// assert_eq!(later.take_due(1), [""; 0]);
/// assert_eq!(later.take_due(9), ["the bell rings", "the tide turns"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scheduler<T> {
    by_turn: BTreeMap<u64, Vec<T>>,
}

impl<T> Default for Scheduler<T> {
    fn default() -> Self {
        Self { by_turn: BTreeMap::new() }
    }
}

impl<T> Scheduler<T> {
    /// Has `entry` fall due on `turn`.
    pub fn add(&mut self, turn: u64, entry: T) {
        self.by_turn.entry(turn).or_default().push(entry);
    }

    /// Takes out all that is due on or before `turn`.
    pub fn take_due(&mut self, turn: u64) -> Vec<T> {
        let mut due = Vec::new();
        while let Some(first) = self.by_turn.first_entry().filter(|first| *first.key() <= turn) {
            due.extend(first.remove());
        }
        due
    }

    /// How many entries are waiting.
    pub fn count(&self) -> usize {
        self.by_turn.values().map(Vec::len).sum()
    }
}
