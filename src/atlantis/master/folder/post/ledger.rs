//! What `mail` remembers from one time to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::atlantis::game::FactionId;
use crate::atlantis::master::folder::Transaction;
use crate::files::Diagnostic;
use crate::files::save::Format;

const FILE: &str = ".duskcast-mail";
const FORMAT: Format = Format { name: "atlantis-mail", version: 1 };

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// The fingerprint of each message that has been dealt with.
    pub read: BTreeSet<u64>,
    /// The hash of each article that has gone out, with the turn whose news it was in.
    pub published: BTreeMap<u64, u32>,
    /// The number of the last message in the outbox.
    last_message: u64,
    turn: u32,
    pub tally: Tally,
}

/// What has been done since the last turn, so that no one can have it done without end.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// The hash of each report and each paper that has gone out, with its address.
    pub sent: BTreeSet<u64>,
    pub replies: BTreeMap<String, u32>,
    pub wrong_passwords: BTreeMap<FactionId, u32>,
    pub articles: BTreeMap<FactionId, u32>,
    pub sign_ups: u32,
    /// When the orders on file were written, in seconds.
    #[serde(default)]
    pub order_dates: BTreeMap<FactionId, i64>,
}

impl Ledger {
    pub fn read(folder: &Path, turn: u32) -> Result<Self, Diagnostic> {
        let ledger: Self = FORMAT.read(&folder.join(FILE))?.unwrap_or_default();
        Ok(if ledger.turn == turn {
            ledger
        } else {
            Self { turn, tally: Tally::default(), ..ledger }
        })
    }

    pub fn next_message(&mut self) -> u64 {
        self.last_message = self.last_message.saturating_add(1);
        self.last_message
    }

    pub fn stage(&self, transaction: &Transaction) -> Result<(), Diagnostic> {
        transaction.write(FILE, &FORMAT.to_bytes(self)?)
    }
}

/// Counts one more, unless there have been `most`.
pub fn admit(count: &mut u32, most: u32) -> bool {
    let has_room = *count < most;
    *count += u32::from(has_room);
    has_room
}
