//! For authors: the editors, `check`, and pictures in and out.

pub mod check;
mod commands;
pub mod document;
#[cfg(test)]
mod fuzz;
pub mod screens;

pub use commands::Command;

use crate::launch::{MenuEntry, Program};

pub const PROGRAM: Program = Program {
    menu: &[MenuEntry {
        label: "Edit",
        about: "maps, masks, materials, intros",
        open: |setup| Ok(Box::new(screens::Chooser::new(setup.clone()))),
    }],
    actions: || screens::ACTIONS.concat(),
    edit: Some(screens::open_file),
    ..Program::EMPTY
};
