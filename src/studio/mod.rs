//! For authors: the editors, `check`, and pictures in and out.

pub mod check;
mod commands;
pub mod document;
#[cfg(test)]
mod fuzz;
pub mod schemas;
pub mod screens;

pub use commands::Command;

use crate::launch::{MenuEntry, Program};
use crate::term::widgets::TextEditor;

pub const PROGRAM: Program = Program {
    menu: &[MenuEntry {
        label: "Edit",
        about: "maps, masks, materials, intros",
        open: |setup| Ok(Box::new(screens::Chooser::new(setup.clone()))),
    }],
    actions: || {
        let forms = [&screens::forms::actions::COMMANDS[..], &[TextEditor::NEW_LINE]];
        [&screens::ACTIONS[..], &forms].concat().concat()
    },
    edit: Some(screens::open_file),
    ..Program::EMPTY
};
