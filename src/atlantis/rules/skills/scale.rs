//! A figure that grows with a mage's level.

use serde::{Deserialize, Deserializer, de};
use toml::Value;

/// Written as one number, or as a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scale {
    /// So much for each level, or for each level squared.
    Each(i64),
    /// The figure itself, from level 1. The last holds for higher levels too.
    Levels(Vec<i64>),
}

impl Default for Scale {
    fn default() -> Self {
        Self::Each(0)
    }
}

impl Scale {
    const LONGEST: usize = 20;

    pub fn at(&self, level: i64) -> i64 {
        match self {
            Self::Each(step) => step * level,
            Self::Levels(all) => all.iter().take(level as usize).next_back().copied().unwrap_or(0),
        }
    }

    pub fn at_squared(&self, level: i64) -> i64 {
        match self {
            Self::Each(step) => step * level * level,
            Self::Levels(_) => self.at(level),
        }
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::Each(0)
    }

    pub fn up_to<'de, const MOST: i64, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let figure = |value: &Value| value.as_integer().filter(|it| (0..=MOST).contains(it));
        let scale = match Value::deserialize(from) {
            Ok(Value::Array(all)) if (1..=Self::LONGEST).contains(&all.len()) => {
                all.iter().map(figure).collect::<Option<_>>().map(Self::Levels)
            }
            one => one.ok().as_ref().and_then(figure).map(Self::Each),
        };
        scale.ok_or_else(|| {
            de::Error::custom(format!(
                "expected a whole number from 0 to {MOST}, or a list of them by level"
            ))
        })
    }
}
