//! What a field may hold, as in `#[serde(with = "Within::<1, 9>")]`.
//!
//! They nest in [`As`]: `#[serde(with = "As::<Option<Within<1, 9>>>")]`.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_with::DeserializeAs;
pub use serde_with::{As, FromInto, Map, Same};

use crate::files::printable;

/// A whole number from `LOW` to `HIGH`.
pub struct Within<const LOW: i64, const HIGH: i64>;

pub type Percent = Within<0, 100>;

impl<const LOW: i64, const HIGH: i64> Within<LOW, HIGH> {
    pub fn deserialize<'de, T: TryFrom<i64>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        let number = i64::deserialize(from).ok().filter(|number| (LOW..=HIGH).contains(number));
        let wrong = || D::Error::custom(format!("expected a whole number from {LOW} to {HIGH}"));
        number.and_then(|number| T::try_from(number).ok()).ok_or_else(wrong)
    }
}

impl<'de, T: TryFrom<i64>, const LOW: i64, const HIGH: i64> DeserializeAs<'de, T>
    for Within<LOW, HIGH>
{
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        Self::deserialize(from)
    }
}

/// A least and a most, as a list of two.
pub struct LeastAndMost<const LOW: i64, const HIGH: i64>;

impl<const LOW: i64, const HIGH: i64> LeastAndMost<LOW, HIGH> {
    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<RangeInclusive<i32>, D::Error> {
        let [least, most] = As::<[Within<LOW, HIGH>; 2]>::deserialize(from)?;
        if least <= most {
            Ok(least..=most)
        } else {
            Err(Error::custom("give the lesser number first"))
        }
    }
}

/// A list of `LEAST` to `MOST` entries, each within the limit `L`.
pub struct Counted<const LEAST: usize, const MOST: usize, L = Same>(PhantomData<L>);

impl<const LEAST: usize, const MOST: usize, L> Counted<LEAST, MOST, L> {
    pub fn deserialize<'de, C, D>(from: D) -> Result<C, D::Error>
    where
        Self: DeserializeAs<'de, C>,
        D: Deserializer<'de>,
    {
        Self::deserialize_as(from)
    }
}

impl<'de, C, T, L, const LEAST: usize, const MOST: usize> DeserializeAs<'de, C>
    for Counted<LEAST, MOST, L>
where
    C: Deref<Target = [T]> + FromIterator<T>,
    L: DeserializeAs<'de, T>,
{
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<C, D::Error> {
        let list: Vec<T> = As::<Vec<L>>::deserialize(from)?;
        if !(LEAST..=MOST).contains(&list.len()) {
            let found = list.len();
            return Err(Error::custom(format!("expected {LEAST} to {MOST} entries, not {found}")));
        }
        Ok(list.into_iter().collect())
    }
}

/// A table as pairs in the order of their keys, each value within the limit `L`.
pub struct Sorted<L>(PhantomData<L>);

impl<L> Sorted<L> {
    pub fn deserialize<'de, K, V, D>(from: D) -> Result<Vec<(K, V)>, D::Error>
    where
        K: Deserialize<'de> + Ord,
        L: DeserializeAs<'de, V>,
        D: Deserializer<'de>,
    {
        As::<BTreeMap<Same, L>>::deserialize(from)
            .map(|table: BTreeMap<K, V>| Vec::from_iter(table))
    }
}

/// Text of 1 to `LONGEST` characters, made safe to show.
pub struct Words<const LONGEST: usize>;

impl<const LONGEST: usize> Words<LONGEST> {
    pub fn deserialize<'de, T: From<String>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        let words = printable(String::deserialize(from)?.trim());
        if !(1..=LONGEST).contains(&words.chars().count()) {
            return Err(Error::custom(format!("expected 1 to {LONGEST} characters")));
        }
        Ok(words.into())
    }
}

impl<'de, const LONGEST: usize> DeserializeAs<'de, String> for Words<LONGEST> {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
        Self::deserialize(from)
    }
}

/// Any text, put on one line and made safe to show.
pub struct OneLine;

impl OneLine {
    pub fn deserialize<'de, T: From<String>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        let text = String::deserialize(from)?;
        Ok(printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into())
    }
}
