//! The lab's own actions. Saving, playing and the commands have the editors' keys.

use crate::term::Action;

pub const NEW_SEED: Action = Action::new("new-seed", "another seed", &["r"]);
pub const NEXT_TYPE: Action = Action::new("next-type", "classic, cave or interior", &["t"]);
pub const NEXT_STAGE: Action = Action::new("next-stage", "next stage", &["tab"]);
pub const PREVIOUS_STAGE: Action = Action::new("previous-stage", "previous stage", &["shift-tab"]);
pub const ZOOM_IN: Action = Action::ZOOM_IN;
pub const ZOOM_OUT: Action = Action::ZOOM_OUT;
pub const PRESETS: Action = Action::new("presets", "choose a preset", &["p"]);
pub const LOAD: Action = Action::new("load-mission", "load a mission", &["o", "ctrl-o"]);
pub const SAVE_SETTINGS: Action = Action::new("save-settings", "save the settings", &["ctrl-k"]);
pub const SAVE_MAP: Action = Action::new("save-map", "save the map", &["ctrl-s", "f2"]);
pub const EXPORT: Action = crate::term::shared_actions::EXPORT;
pub const SAVE_CAMPAIGN: Action = Action::new("save-campaign", "save it for C-Dogs", &["c"]);
pub const EDIT: Action = Action::new("edit-map", "open it in the editor", &["e"]);
pub const WALK: Action = Action::new("walk-map", "walk it", &["g", "ctrl-p", "f5"]);
pub const MENU: Action = Action::new("lab-menu", "list the commands", &["m", "f10"]);

pub const TEN_MORE: Action = Action::new("ten-more", "ten more", &["pageup"]);
pub const TEN_FEWER: Action = Action::new("ten-fewer", "ten fewer", &["pagedown"]);

/// Each with the way that it moves the view.
pub const PANS: [(Action, (i32, i32)); 4] = [
    (Action::new("pan-up", "look further up", &["shift-up", "W", "K"]), (0, -1)),
    (Action::new("pan-down", "look further down", &["shift-down", "S", "J"]), (0, 1)),
    (Action::new("pan-left", "look further left", &["shift-left", "A", "H"]), (-1, 0)),
    (Action::new("pan-right", "look further right", &["shift-right", "D", "L"]), (1, 0)),
];

/// What the menu lists.
pub const COMMANDS: [Action; 14] = [
    WALK,
    EDIT,
    SAVE_MAP,
    EXPORT,
    SAVE_SETTINGS,
    SAVE_CAMPAIGN,
    LOAD,
    PRESETS,
    NEW_SEED,
    NEXT_TYPE,
    NEXT_STAGE,
    PREVIOUS_STAGE,
    ZOOM_IN,
    ZOOM_OUT,
];

/// What a Static mission has no use for.
pub const FOR_SETTINGS: [Action; 11] = [
    Action::UP,
    Action::DOWN,
    Action::LEFT,
    Action::RIGHT,
    Action::CONFIRM,
    TEN_MORE,
    TEN_FEWER,
    SAVE_SETTINGS,
    NEW_SEED,
    NEXT_STAGE,
    PREVIOUS_STAGE,
];

pub fn all() -> Vec<Action> {
    [&[TEN_MORE, TEN_FEWER, MENU][..], &COMMANDS, &PANS.map(|(pan, _)| pan)].concat()
}
