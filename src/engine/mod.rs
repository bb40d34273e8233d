//! The games on a square grid: Explore, and the Heist on top of it.

mod check;
mod commands;
pub mod explore;
#[cfg(test)]
mod fuzz;
pub mod heist;
pub mod screens;

pub use check::check_start;
pub use commands::Command;

use crate::launch::{MenuEntry, Program};
use screens::explore::{DEFAULT_MAP, Explore};
use screens::heist::Heist;

pub const PROGRAM: Program = Program {
    menu: &[
        MenuEntry {
            label: "Explore",
            about: "walk the world by lantern light",
            open: |setup| Ok(Box::new(Explore::open(setup, DEFAULT_MAP.as_ref())?)),
        },
        MenuEntry {
            label: "Heist",
            about: "five floors of guards to rob",
            open: |setup| Ok(Box::new(Heist::open(setup)?)),
        },
    ],
    actions: || [screens::explore::ACTIONS, screens::heist::ACTIONS].concat(),
    walking: &screens::explore::ACTIONS,
    check: check::file,
    ..Program::EMPTY
};
