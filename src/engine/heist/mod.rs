//! The Heist: a walk, as in Explore, among guards who see through masks of their own.

mod floor;
mod forecast;
mod guard;
mod layout;
mod paths;
mod players;
mod rules;
mod run;
mod save;
mod simulate;
mod smoke;
mod surroundings;
#[cfg(test)]
pub mod tests;
mod watch;

pub use floor::{Command, Event, Floor, Goal, Noise, Refusal};
pub use forecast::{Contact, Danger, Forecast};
pub use guard::{Guard, Mood};
pub use rules::{Rules, Tool};
pub use run::{Phase, Run, Setting};
pub use save::{SAVE_NAME, check_save, save_path};
pub use simulate::{Player, Tally, simulate};
