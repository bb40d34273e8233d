//! The numbers and strings of a JSON report, which are made safe as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::atlantis::game::Stock;
use crate::atlantis::rules::geography::Level;
use crate::files::data::limits::Within;
use crate::files::printable;

/// A whole number from 0 to `MOST`, so that sums and products of them are safe.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Number<const MOST: i64>(pub i64);

pub(super) type Amount = Number<{ Stock::MOST }>;
/// A sum of amounts, which can honestly pass the bound of one.
pub(super) type Sum = Number<{ i64::MAX }>;
/// Whatever an amount gets multiplied by: days of study, a level, a speed.
pub(super) type Rate = Number<5_000_000>;
pub(super) type Id = Number<1_000_000_000>;
pub(super) type Coordinate = Number<{ Level::MOST as i64 }>;

impl<'de, const MOST: i64> Deserialize<'de> for Number<MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Within::<0, MOST>::deserialize(from).map(Self)
    }
}

impl<const MOST: i64> From<i64> for Number<MOST> {
    fn from(number: i64) -> Self {
        Self(number)
    }
}

impl From<u32> for Id {
    fn from(number: u32) -> Self {
        Self(number.into())
    }
}

impl From<Id> for u32 {
    fn from(id: Id) -> Self {
        id.0 as Self
    }
}

impl Sum {
    pub fn bounded(self) -> i64 {
        self.0.min(Stock::MOST)
    }
}

/// One line, with nothing in it that would move a terminal's cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Phrase(pub String);

impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(|text| Self(printable(&text)))
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<&String> for Phrase {
    fn from(text: &String) -> Self {
        Self(text.clone())
    }
}

/// A wage, which is written as silver with a fraction, or as 0 where there is no work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tenths(pub Option<i64>);

impl Serialize for Tenths {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(tenths) => to.serialize_f64(tenths as f64 / 10.0),
            None => to.serialize_i64(0),
        }
    }
}

impl<'de> Deserialize<'de> for Tenths {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match f64::deserialize(from)? {
            wage @ 0.0..=100_000.0 => Ok(Self(Some((wage * 10.0).round() as i64))),
            _ => Err(D::Error::custom("expected a wage from 0 to 100000")),
        }
    }
}
