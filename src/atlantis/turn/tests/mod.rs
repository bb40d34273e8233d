//! Whole turns on a flat world. Every figure is worked out from the rules by hand.

mod battles;
mod economy;
mod errors;
mod factions;
mod magic;
mod moving;
mod newcomers;
mod properties;
mod quests;
mod reports;
mod ritual;
pub mod scenario;
mod units;
mod victory;
