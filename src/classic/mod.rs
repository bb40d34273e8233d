//! `duskcast classic` and the map lab. The generator is `mapgen::classic`, which the Heist uses too.

mod check;
mod commands;
#[cfg(test)]
mod fuzz;
mod screens;

pub use commands::Command;

use crate::launch::{MenuEntry, Program};

pub const PROGRAM: Program = Program {
    menu: &[MenuEntry {
        label: "Map lab",
        about: "make maps of rooms and walls",
        open: |setup| Ok(Box::new(screens::Lab::new(setup, Default::default(), None))),
    }],
    actions: screens::actions,
    check: check::file,
    ..Program::EMPTY
};
