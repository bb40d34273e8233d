//! `game.in` and `game.out`.

use std::path::Path;

use super::{Game, import};
use crate::files::Diagnostic;
use crate::files::save::Format;

const FORMAT: Format = Format { name: "atlantis", version: 2 };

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

    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        FORMAT.to_bytes(self)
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
        rules.map(Arc::new).map_err(|faults| de::Error::custom(faults.brief()))
    }
}
