//! The habits by which foes choose their stances.

use serde::{Deserialize, Serialize};

use super::Stance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Temper {
    #[default]
    Fickle,
    Rash,
    Dogged,
    Sly,
    Drilled,
    Vengeful,
    Apish,
}

impl Temper {
    /// The stance that it is drawn to, after a round of its `own` stance against its `foes`.
    pub fn favourite(self, own: Stance, foes: Stance) -> Option<Stance> {
        match (self, own) {
            (Self::Fickle, _) => None,
            (Self::Rash, _) => Some(Stance::Charge),
            (Self::Dogged, _) | (Self::Drilled, Stance::Charge) => Some(Stance::Brace),
            (Self::Sly, _) | (Self::Drilled, Stance::Brace) => Some(Stance::Flank),
            (Self::Drilled, _) => Some(Stance::Charge),
            (Self::Vengeful, _) => foes.answer(),
            (Self::Apish, _) => Some(foes),
        }
    }

    pub fn name(self) -> &'static str {
        ["fickle", "rash", "dogged", "sly", "drilled", "vengeful", "apish"][self as usize]
    }

    /// What follows "they".
    pub fn habit(self) -> &'static str {
        match self {
            Self::Fickle => "have no habit",
            Self::Rash => "mostly charge when they can",
            Self::Dogged => "mostly brace when they can",
            Self::Sly => "mostly flank when they can",
            Self::Drilled => "mostly charge, brace and flank in turn",
            Self::Vengeful => "mostly take the stance that beats your last",
            Self::Apish => "mostly copy your last stance",
        }
    }
}
