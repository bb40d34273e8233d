//! The `war` of `campaign.json`: raiders, and the hosts of the invasion.

use serde::Deserialize;

use super::traits::knack;
use super::{Knack, NAME, TOP_TIER, Temper};
use crate::files::data::limits::{As, Counted, Percent, Within, Words};

#[derive(Debug, Deserialize)]
pub struct War {
    #[serde(with = "Percent")]
    pub raid: i32,
    #[serde(with = "Within::<10, 400>")]
    pub raider_might: i32,
    #[serde(with = "Percent")]
    pub patrol: i32,
    #[serde(with = "Within::<1, 24>")]
    pub pace: i32,
    /// These three are for a host that does not give its own.
    #[serde(with = "Within::<1, 24>")]
    pub host_pace: i32,
    #[serde(with = "Within::<0, 30>")]
    pub siege_days: i32,
    #[serde(with = "Within::<1, 99>")]
    pub sacks: i32,
    #[serde(default, with = "Counted::<0, 20>")]
    pub hosts: Vec<Muster>,
}

impl War {
    /// How many settlements `host` sacks before it breaks up.
    pub fn sacks_of(&self, host: &Muster) -> i32 {
        host.sacks.unwrap_or(self.sacks)
    }
}

/// One host of the invasion.
#[derive(Debug, Deserialize)]
pub struct Muster {
    #[serde(default, with = "Words::<NAME>")]
    pub name: Option<String>,
    #[serde(with = "Within::<2, 365>")]
    pub day: i32,
    #[serde(with = "Within::<1, 5000>")]
    pub might: i32,
    #[serde(default)]
    pub seeks_home: bool,
    #[serde(default)]
    pub prey: Prey,
    /// It keeps whatever pace brings it to the assault of its first target on this day.
    #[serde(default, with = "As::<Option<Within<3, 365>>>")]
    pub storms_on: Option<i32>,
    #[serde(default, with = "As::<Option<Within<1, 24>>>")]
    pub pace: Option<i32>,
    #[serde(default, with = "As::<Option<Within<0, 30>>>")]
    pub siege_days: Option<i32>,
    #[serde(default, with = "As::<Option<Within<1, 99>>>")]
    pub sacks: Option<i32>,
    /// It takes a crown where another would raze, and breaking it is not enough for a union.
    #[serde(default)]
    pub pillages: bool,
    /// The tiers of its horde that it is drawn from. With none, it is drawn from all.
    #[serde(default, with = "Counted::<0, 4, Within<1, { TOP_TIER as i64 }>>")]
    pub tiers: Vec<i32>,
    /// In place of its horde's.
    pub temper: Option<Temper>,
    /// Every fighter in it has this.
    #[serde(rename = "..", deserialize_with = "knack")]
    pub knack: Option<(Knack, i32)>,
}

/// Which settlement a host makes for. Of several, it takes the nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prey {
    #[default]
    Nearest,
    /// One that the player holds or courts, other than home.
    Yours,
    /// Other than home. It goes five hexes further for each crown.
    Largest,
}
