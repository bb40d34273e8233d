//! `game.in` and `game.out`.

use std::cell::Cell;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::{Game, Slots, import};
use crate::atlantis::parallel;
use crate::atlantis::rules::Rules;
use crate::files::Diagnostic;
use crate::files::save::{Format, PieceSink};

const FORMAT: Format = Format { name: "atlantis", version: 2 };

/// The rules of a game that is being read, once they are known. They are `None` if they never will be.
pub type ComingRules = OnceLock<Option<Arc<Rules>>>;

thread_local! {
    /// Where the rules that this thread reads are awaited. serde can hand no such thing to a field.
    static AWAITED: Cell<Option<Arc<ComingRules>>> = const { Cell::new(None) };
}

/// Tells any who wait for the rules. Only the first word counts.
pub(super) fn announce(rules: Option<Arc<Rules>>) {
    if let Some(awaited) = AWAITED.take() {
        awaited.get_or_init(|| rules);
    }
}

/// Ends the wait for rules that were never read, even in a panic.
struct LastWord;

impl Drop for LastWord {
    fn drop(&mut self) {
        announce(None);
    }
}

impl Game {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |message: &str| Diagnostic::error(message).in_file(path);
        let game: Self = match import::is_meant_by(path) {
            true => import::read(path, &[])?,
            false => FORMAT.read(path)?.ok_or_else(|| refuse("there is no such file"))?,
        };
        match game.flaw() {
            Some(flaw) => Err(refuse(&format!("this game is damaged: {flaw}"))),
            None => Ok(game),
        }
    }

    /// Reads a game, while another thread does something that needs only its rules.
    pub fn read_beside<T: Send>(
        path: &Path,
        aside: &(dyn Fn(&ComingRules) -> T + Sync),
    ) -> (Result<Self, Diagnostic>, T) {
        let rules = Arc::default();
        AWAITED.set(Some(Arc::clone(&rules)));
        let read = || {
            let _last_word = LastWord;
            Self::read(path)
        };
        parallel::both(read, &|| aside(&rules))
    }

    /// The turn of the game in a file, which may be too large to hold beside another.
    pub fn turn_in(path: &Path) -> Option<u32> {
        #[derive(Deserialize)]
        struct Head {
            turn: u32,
        }
        match import::is_meant_by(path) {
            true => Self::read(path).ok().map(|game| game.turn),
            false => FORMAT.read(path).ok()?.map(|head: Head| head.turn),
        }
    }

    /// Without its regions and its units, to be kept beside another. It cannot be played.
    pub fn outline(self) -> Self {
        Self { regions: Vec::new(), units: Slots::default(), ..self }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        FORMAT.to_bytes(self)
    }

    pub fn write_to(&self, put: PieceSink) -> Result<(), Diagnostic> {
        FORMAT.write_to(put, self)
    }
}

/// A game keeps the text of its rule set, so that no later change to those files reaches it.
pub mod rules {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::atlantis::rules::Rules;

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        rules.layers.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Rules>, D::Error> {
        let rules = Rules::from_layers(Vec::deserialize(deserializer)?);
        let rules = Arc::new(rules.map_err(|faults| de::Error::custom(faults.brief()))?);
        super::announce(Some(rules.clone()));
        Ok(rules)
    }
}
