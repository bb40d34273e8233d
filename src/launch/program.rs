//! All that the rest of duskcast knows of a program, besides its commands.

use std::path::{Path, PathBuf};

use super::Setup;
use crate::content::Content;
use crate::files::Diagnostics;
use crate::term::widgets::LineEditor;
use crate::term::{Action, Scene, shared_actions};

pub type Opened = Result<Box<dyn Scene>, Diagnostics>;

#[derive(Debug)]
pub struct Program {
    pub menu: &'static [MenuEntry],
    /// What the user has added to the title menu.
    pub installed: fn(&Setup) -> Vec<Installed>,
    /// The actions that the settings can rebind.
    pub actions: fn() -> Vec<Action>,
    /// Those that are offered together while walking a map, so that no two may share a key.
    pub walking: &'static [Action],
    /// The errors and warnings in a file, or `None` if it is none of this program's.
    pub check: fn(&Path, &Content) -> Option<Diagnostics>,
    /// Opens a content file for editing.
    pub edit: Option<fn(&Setup, &Path) -> Opened>,
}

/// A line of the title menu.
#[derive(Debug)]
pub struct MenuEntry {
    pub label: &'static str,
    pub about: &'static str,
    pub open: fn(&Setup) -> Opened,
}

/// A line of the title menu that stands for a file or a folder.
#[derive(Clone)]
pub struct Installed {
    pub title: String,
    pub path: PathBuf,
    pub open: fn(&Setup, &Path) -> Opened,
}

impl Program {
    /// For a program to start from.
    pub const EMPTY: Self = Self {
        menu: &[],
        installed: |_| Vec::new(),
        actions: Vec::new,
        walking: &[],
        check: |_, _| None,
        edit: None,
    };
}

/// What a check has to say of a file that was read, or was not.
pub fn findings<T>(outcome: Result<T, impl Into<Diagnostics>>) -> Diagnostics {
    outcome.err().map(Into::into).unwrap_or_default()
}

/// Every action that the settings can rebind.
pub fn all_actions(programs: &[Program]) -> Vec<Action> {
    let general = [
        &Action::EVERYWHERE[..],
        &[Action::CONFIRM, Action::PAGE_UP, Action::PAGE_DOWN, Action::BACKSPACE],
        &[Action::ZOOM_IN, Action::ZOOM_OUT],
        &LineEditor::actions(),
        &Action::MOVES,
        &Action::RUNS,
        &shared_actions::ALL,
    ];
    let own = programs.iter().flat_map(|program| (program.actions)());
    general.concat().into_iter().chain(own).collect()
}
