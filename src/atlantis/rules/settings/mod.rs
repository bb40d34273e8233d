//! The settings, in groups: each one's meaning, name, kind, default and range.
//!
//! A default is the value where no file of a rule set gives one. A game keeps its files, so a new
//! setting's default must be how games played before there was such a setting.

mod battle;
mod computer;
mod economy;
mod factions;
mod inhabitants;
mod magic;
mod reports;
mod rows;
mod travel;
mod values;
mod victory;
mod world;

use toml::Value;

pub use battle::*;
pub use computer::*;
pub use economy::*;
pub use factions::*;
pub use inhabitants::*;
pub use magic::*;
pub use reports::*;
pub use rows::Rows;
pub use travel::*;
pub use values::Span;
pub use victory::*;
pub use world::*;

const MANY: i64 = 1_000_000;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub world: WorldSettings,
    pub factions: FactionsSettings,
    pub victory: VictorySettings,
    pub travel: TravelSettings,
    pub magic: MagicSettings,
    pub economy: EconomySettings,
    pub battle: BattleSettings,
    pub inhabitants: InhabitantsSettings,
    pub reports: ReportsSettings,
    pub computer: ComputerSettings,
}

/// One setting, as the rule book lists it.
pub struct Listing {
    pub name: String,
    pub value: String,
    pub meaning: &'static str,
}

impl Settings {
    /// `None` if there is no such setting.
    pub(super) fn set(&mut self, name: &str, value: &Value) -> Option<Result<(), String>> {
        let name = &name.to_lowercase();
        (self.world.set(name, value))
            .or_else(|| self.factions.set(name, value))
            .or_else(|| self.victory.set(name, value))
            .or_else(|| self.travel.set(name, value))
            .or_else(|| self.magic.set(name, value))
            .or_else(|| self.economy.set(name, value))
            .or_else(|| self.battle.set(name, value))
            .or_else(|| self.inhabitants.set(name, value))
            .or_else(|| self.reports.set(name, value))
            .or_else(|| self.computer.set(name, value))
    }

    pub fn list(&self) -> Vec<Listing> {
        let groups = [
            self.world.list(),
            self.factions.list(),
            self.victory.list(),
            self.travel.list(),
            self.magic.list(),
            self.economy.list(),
            self.battle.list(),
            self.inhabitants.list(),
            self.reports.list(),
            self.computer.list(),
        ];
        groups.into_iter().flatten().collect()
    }

    pub fn of_new_worlds(&self) -> Vec<Listing> {
        self.world.list()
    }

    /// What a list such as `tax_regions` allows for so many points.
    pub fn allowance(list: &[i64], points: i64) -> i64 {
        list.get(points as usize).or(list.last()).copied().unwrap_or(0)
    }

    pub fn has_quartermasters(&self) -> bool {
        self.travel.transport.has(Transport::Allowed)
    }
}

/// Declares a group of settings. A default is written as in a file.
macro_rules! group {
    ($group:ident: $(#[doc = $meaning:literal] $name:ident: $kind:ty = $default:tt $(, $range:expr)?;)+) => {
        use super::values::Setting as _;

        #[derive(Clone, Debug)]
        pub struct $group { $(#[doc = $meaning] pub $name: $kind),+ }

        impl Default for $group {
            fn default() -> Self {
                Self { $($name: super::values::default(stringify!($default))),+ }
            }
        }

        impl $group {
            pub(super) fn set(&mut self, name: &str, value: &toml::Value) -> Option<Result<(), String>> {
                match name {
                    $(stringify!($name) => {
                        let range = None $(.or(Some($range)))?;
                        Some(<$kind>::read(value, range.unwrap_or(0..=1)).map(|new| self.$name = new))
                    })+
                    _ => None,
                }
            }

            pub(super) fn list(&self) -> Vec<super::Listing> {
                vec![$(super::Listing {
                    name: stringify!($name).to_uppercase(),
                    value: self.$name.show(),
                    meaning: $meaning.trim(),
                }),+]
            }
        }
    };
}
use group;
