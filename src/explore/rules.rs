//! `rules/explore.toml`.

use std::time::Duration;

use crate::content::{Content, Shelf, TOML_VERSION};
use crate::files::{Diagnostics, Text, read_toml};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub lantern_reach: i32,
    /// Shares of full light.
    pub faintest: f32,
    pub remembered: f32,
    pub torch_reach: i32,
    pub step: Duration,
    pub pan: Duration,
}

impl Rules {
    pub const FILE: &str = "explore.toml";

    pub fn load(content: &Content) -> Result<Self, Diagnostics> {
        let built_in =
            Self::default().overlaid(&Content::built_in().text(Shelf::Rules, Self::FILE)?)?;
        match content.own(Shelf::Rules, Self::FILE) {
            Some(own) => built_in.overlaid(&own.read(Shelf::Rules)?),
            None => Ok(built_in),
        }
    }

    pub fn overlaid(self, text: &Text) -> Result<Self, Diagnostics> {
        let share = |percent| percent as f32 / 100.0;
        let time = |ms| Duration::from_millis(ms as u64);
        read_toml(text, TOML_VERSION, |file| Self {
            lantern_reach: file.number("lantern-reach", 1, 1024).unwrap_or(self.lantern_reach),
            faintest: file.number("faintest", 0, 100).map_or(self.faintest, share),
            remembered: file.number("remembered", 0, 100).map_or(self.remembered, share),
            torch_reach: file.number("torch-reach", 1, 30).unwrap_or(self.torch_reach),
            step: file.number("step-ms", 1, 1000).map_or(self.step, time),
            pan: file.number("pan-ms", 1, 1000).map_or(self.pan, time),
        })
    }
}
