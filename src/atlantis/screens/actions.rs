//! What the keys of the client ask for. Each is on the key that does the like in the other games.

use crate::term::Action;
use crate::term::shared_actions::{REDO, UNDO};

pub const ORDERS: Action = Action::new("orders", "order this unit", &["enter"]);
pub const NEXT_UNIT: Action = Action::new("next-unit", "next unit", &["tab"]);
pub const PREVIOUS_UNIT: Action = Action::new("previous-unit", "previous unit", &["shift-tab"]);
pub const GO: Action = Action::new("go", "move it: point where", &["t"]);
pub const RECRUIT: Action = Action::new("recruit", "recruit a new unit", &["r"]);
pub const TYPE: Action = Action::new("type-orders", "type orders", &[":"]);
pub const CLEAR: Action = Action::new("clear-orders", "clear its orders", &["delete", "backspace"]);
pub const FOLLOW: Action = Action::new("take-advice", "take the advice", &["space"]);
pub const DECLINE: Action = Action::new("skip-advice", "skip the advice", &["."]);
pub const END: Action = Action::new("end-month", "end the month", &["p", "ctrl-p", "f5"]);
pub const NEWS: Action = Action::new("news", "last month's news", &["m"]);
pub const LOOK: Action = Action::new("look-here", "all about this hex", &["x"]);
pub const ROSTER: Action = Action::new("roster", "list your units", &["i"]);
pub const FACTION: Action = Action::new("faction", "your faction", &["f"]);
pub const ABOVE: Action = Action::new("level-up", "the level above", &["<"]);
pub const BELOW: Action = Action::new("level-down", "the level below", &[">"]);
pub const GUIDE: Action = Action::new("guide", "how to play", &["g"]);
pub const MENU: Action = Action::new("atlantis-menu", "list the commands", &["/", "f10"]);

/// For whoever looks at a report.
pub const LOOKING: [Action; 8] = [NEXT_UNIT, PREVIOUS_UNIT, NEWS, LOOK, ABOVE, BELOW, GUIDE, MENU];
/// For the game master's changes.
pub const AMENDING: [Action; 4] = [ORDERS, TYPE, UNDO, REDO];
pub const PLAYING: [Action; 12] =
    [END, ORDERS, GO, RECRUIT, TYPE, CLEAR, UNDO, REDO, FOLLOW, DECLINE, ROSTER, FACTION];

pub fn actions() -> Vec<Action> {
    [&PLAYING[..], &LOOKING].concat()
}
