//! The actions of the form editor, besides those that all the editors have.

use super::super::actions::PLAY;
use crate::term::Action;
use crate::term::shared_actions::{REDO, SAVE, UNDO};

pub const CHANGE: Action = Action::new("change-key", "open, or change", &["enter", "space"]);
pub const ADD: Action = Action::new("add-entry", "add one of these", &["+", "insert"]);
pub const COPY: Action = Action::new("copy-entry", "copy this", &["c"]);
pub const EARLIER: Action = Action::new("entry-earlier", "move this up", &["<"]);
pub const LATER: Action = Action::new("entry-later", "move this down", &[">"]);
pub const FOLLOW: Action = Action::new("follow-name", "go where it leads", &["g"]);
pub const RETURN: Action = Action::new("follow-back", "come back from there", &["backspace"]);
pub const FIND: Action = Action::new("find-key", "find a key", &["/"]);
pub const VIEW: Action = Action::new("whole-preview", "the whole screen", &["v"]);

/// In the order of the list of commands.
pub const COMMANDS: [Action; 16] = [
    CHANGE,
    Action::DELETE,
    ADD,
    COPY,
    EARLIER,
    LATER,
    FOLLOW,
    RETURN,
    FIND,
    Action::NEXT,
    Action::PREVIOUS,
    VIEW,
    PLAY,
    SAVE,
    UNDO,
    REDO,
];
