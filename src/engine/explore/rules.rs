//! `rules/explore.toml`.

use std::time::Duration;

use serde::{Deserialize, Deserializer};

use crate::content::{Content, Subfolder, TOML_VERSION};
use crate::files::data::limits::{Percent, Within};
use crate::files::{Diagnostics, Text, data};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Rules {
    #[serde(with = "Within::<1, 1024>")]
    pub lantern_reach: i32,
    /// Shares of full light.
    #[serde(deserialize_with = "share")]
    pub faintest: f32,
    #[serde(deserialize_with = "share")]
    pub remembered: f32,
    #[serde(with = "Within::<1, 30>")]
    pub torch_reach: i32,
    #[serde(rename = "step-ms", deserialize_with = "time")]
    pub step: Duration,
    #[serde(rename = "pan-ms", deserialize_with = "time")]
    pub pan: Duration,
}

impl Rules {
    pub const FILE: &str = "explore.toml";

    pub fn load(content: &Content) -> Result<Self, Diagnostics> {
        Self::read(&content.text(Subfolder::Rules, Self::FILE)?)
    }

    /// `text` laid over the built-in rules.
    pub fn read(text: &Text) -> Result<Self, Diagnostics> {
        let built_in = Content::built_in().text(Subfolder::Rules, Self::FILE)?;
        data::read(&data::layered(text, &built_in)?, TOML_VERSION)
    }
}

fn share<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    Percent::deserialize(from).map(|percent: u8| f32::from(percent) / 100.0)
}

fn time<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    Within::<1, 1000>::deserialize(from).map(Duration::from_millis)
}
