//! What every program starts from: the options, the settings, and the ways to report.

mod console;
pub mod failure;
pub mod format;
mod globals;
pub mod output;
mod program;
pub mod settings;
mod setup;

pub use console::{note, print};
pub use failure::{NotFound, Reported, Usage, report};
pub use globals::Globals;
pub use program::{Installed, MenuEntry, Opened, Program, all_actions, findings};
pub use setup::Setup;
#[cfg(test)]
pub use setup::seeded;
