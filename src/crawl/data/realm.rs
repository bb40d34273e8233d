//! The `loyalty` and `works` of `campaign.json`: keeping settlements, and building them up.

use serde::{Deserialize, Serialize};

use crate::files::data::limits::{Percent, Within};

/// Loyalty runs from 0 to 100.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Loyalty {
    /// What a settlement joins with.
    #[serde(with = "Percent")]
    pub ally: i32,
    #[serde(with = "Percent")]
    pub subject: i32,
    /// Lost each dawn.
    #[serde(with = "Percent")]
    pub ally_wear: i32,
    #[serde(with = "Percent")]
    pub subject_wear: i32,
    /// Lost by one that is pillaged or burnt, and by all when a host razes any settlement.
    #[serde(with = "Percent")]
    pub harmed: i32,
    #[serde(with = "Percent")]
    pub dismay: i32,
    /// Gained by all when a host is broken, and by one that the party is in at dawn.
    #[serde(with = "Percent")]
    pub triumph: i32,
    #[serde(with = "Percent")]
    pub visit: i32,
    #[serde(with = "Within::<1, 100>")]
    pub feast: i32,
    #[serde(with = "Within::<1, 9999>")]
    pub feast_price: i32,
    /// Below this a settlement names the day of its revolt, which is `notice` days off.
    #[serde(with = "Within::<1, 100>")]
    pub restless: i32,
    #[serde(with = "Within::<1, 30>")]
    pub notice: i32,
}

/// Something that can be built in a settlement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    /// Adds a percentage to the garrison, and gives a subject one.
    Walls,
    /// Gold a day for each crown.
    Market,
    /// Levels for every company hired, anywhere.
    Barracks,
    /// Goodwill a day in the free settlements round it. Its own loyalty stops wearing away.
    Hall,
    /// Crowns.
    Farms,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Blueprint {
    #[serde(with = "Within::<0, 9999>")]
    pub price: i32,
    /// Days.
    #[serde(with = "Within::<1, 99>")]
    pub ready_in: i32,
    #[serde(with = "Within::<1, 400>")]
    pub amount: i32,
}

impl Work {
    pub fn name(self) -> &'static str {
        ["walls", "market", "barracks", "hall", "farms"][self as usize]
    }
}
