//! Actions that several programs offer, so that each is on one key everywhere.

use super::Action;

pub const SAVE: Action = Action::new("save", "save", &["ctrl-s", "f2"]);
pub const UNDO: Action = Action::new("undo", "undo", &["ctrl-u"]);
pub const REDO: Action = Action::new("redo", "redo", &["ctrl-r", "ctrl-y"]);
pub const EXPORT: Action = Action::new("export", "export a picture", &["ctrl-x"]);
pub const LOOK: Action = Action::new("look", "look around", &["x"]);
pub const LOG: Action = Action::new("log", "all messages", &["m"]);
pub const RESTART: Action = Action::new("restart", "start over", &["ctrl-n"]);

pub const ALL: [Action; 7] = [SAVE, UNDO, REDO, EXPORT, LOOK, LOG, RESTART];
