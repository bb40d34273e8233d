//! `events.json`: things met on the road, which ask for an answer.

use serde::Deserialize;

use super::{NAME, Unit};
use crate::crawl::Id;
use crate::files::data::limits::{Counted, Within, Words};

/// What has to be near the party for a dilemma to come up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occasion {
    #[serde(rename = "anything")]
    Any,
    Flood,
    Fire,
    Ruin,
    Raiders,
    Host,
    /// A settlement that has not joined the player.
    Settlement,
}

#[derive(Debug, Deserialize)]
pub struct Dilemma {
    #[serde(with = "Words::<{ 2 * NAME }>")]
    pub name: String,
    pub near: Occasion,
    /// `{town}` in it stands for the nearest settlement.
    #[serde(with = "Words::<400>")]
    pub text: String,
    #[serde(with = "Counted::<2, 4>")]
    pub answers: Vec<Answer>,
}

#[derive(Debug, Deserialize)]
pub struct Answer {
    #[serde(with = "Words::<26>")]
    pub label: String,
    #[serde(default, with = "Within::<-9999, 9999>")]
    pub gold: i32,
    #[serde(default, with = "Within::<0, 48>")]
    pub hours: i32,
    /// Of the nearest settlement that has not joined the player.
    #[serde(default, with = "Within::<-100, 100>")]
    pub goodwill: i32,
    /// A percentage of everyone's health, gained or lost. It never kills.
    #[serde(default, with = "Within::<-100, 100>")]
    pub health: i32,
    #[serde(default, with = "Within::<0, 9999>")]
    pub experience: i32,
    #[serde(default, with = "Within::<0, 9>")]
    pub rumours: i32,
    /// Days by which the hosts still to march, and the last day, are put off.
    #[serde(default, with = "Within::<-9, 9>")]
    pub delay: i32,
    #[serde(rename = "item", default)]
    pub gives_item: bool,
    pub recruit: Option<Id<Unit>>,
}
