//! What the fields of a row may hold.

use serde::{Deserialize, Deserializer, de};

use crate::atlantis::rules::words::{NAME_LIMIT, legal};
use crate::files::Diagnostic;
use crate::files::data::limits::{As, FromInto, Map, Same, Within};
use crate::files::data::refusal;

pub type Amount = Within<0, 1_000_000>;
pub type Count = Within<1, 10_000>;
pub type Power = Within<0, 10_000>;
pub type Level = Within<0, 20>;
pub type Bonus = Within<-20, 20>;
/// A table whose keys name rows, as in `{ IRON = 3 }`.
pub type Amounts = As<Map<Same, Within<1, 1_000_000>>>;
/// A set, written as a list of words.
pub type Listed<T> = As<FromInto<Vec<T>>>;

/// One row and a number up to `MOST`, or `{}` for none.
pub struct OneAmount<const MOST: i64>;

impl<const MOST: i64> OneAmount<MOST> {
    pub fn deserialize<'de, I, D>(from: D) -> Result<Option<(I, i64)>, D::Error>
    where
        I: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        let mut amounts: Vec<(I, i64)> = As::<Map<Same, Within<1, MOST>>>::deserialize(from)?;
        if amounts.len() > 1 {
            Err(de::Error::custom("this takes only one"))
        } else {
            Ok(amounts.pop())
        }
    }
}

/// Reports part items at commas and full stops, so a name has none.
pub fn name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let name = String::deserialize(from)?;
    if name.is_empty() || legal(&name, NAME_LIMIT) != name || name.contains([',', '.', ';']) {
        let help = format!("use up to {NAME_LIMIT} characters, with no brackets or stops");
        return Err(refusal(Diagnostic::error("this cannot be a name").with_help(help)));
    }
    Ok(name)
}

/// The default of a count.
pub fn one() -> i64 {
    1
}
