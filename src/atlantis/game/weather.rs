//! The calendar, and the weather that goes with it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::atlantis::rules::WeatherZones;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::words::words;

words!(Weather { Clear = "clear", Winter = "winter", Monsoon = "monsoon" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date {
    pub year: u32,
    /// From 1.
    pub month: u32,
}

impl Date {
    pub const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];

    /// Turn 1 is January of year 1.
    pub fn of(turn: u32) -> Self {
        Self { year: turn.div_ceil(12), month: (turn + 11) % 12 + 1 }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, Year {}", Self::MONTHS[(self.month as usize + 11) % 12], self.year)
    }
}

impl Game {
    pub fn weather(&self, region: RegionId, turn: u32) -> Weather {
        let surface = &self.levels[Level::SURFACE];
        let settings = &self.rules.settings.travel;
        if !settings.weather_exists || !surface.holds(region) || turn <= self[region].clear_until {
            return Weather::Clear;
        }
        let y = surface.coordinates(region).1;
        let zone = match settings.weather_zones {
            WeatherZones::Quarters => (4 * y / surface.height + 1) / 2,
            WeatherZones::Thirds => 3 * (y + 1) / surface.height,
        };
        let (months, bad) = match zone {
            0 => (&settings.northern_winter, Weather::Winter),
            1 => (&settings.monsoon, Weather::Monsoon),
            _ => (&settings.southern_winter, Weather::Winter),
        };
        if months.contains(&Date::of(turn).month.into()) { bad } else { Weather::Clear }
    }
}
