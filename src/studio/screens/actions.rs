//! Every editor action. The same key does the same thing in all four.

use crate::term::Action;
pub use crate::term::shared_actions::{EXPORT, REDO, SAVE, UNDO};

pub const MENU: Action = Action::new("menu", "list the commands", &["m", "f10"]);
pub const PLAY: Action = Action::new("play", "play", &["ctrl-p", "f5"]);

pub const APPLY: Action = Action::new("apply", "use the tool", &["space"]);
pub const PENCIL: Action = Action::new("pencil", "pencil", &["p"]);
pub const LINE: Action = Action::new("line", "line", &["/"]);
pub const RECTANGLE: Action = Action::new("rectangle", "rectangle", &["r"]);
pub const ELLIPSE: Action = Action::new("ellipse", "ellipse", &["o"]);
pub const FILL: Action = Action::new("fill", "fill", &["f"]);
pub const TEXT: Action = Action::new("text", "type text", &["t"]);
pub const PICK: Action = Action::new("pick", "pick up a brush", &["i"]);
pub const SELECT: Action = Action::new("select", "select", &["v"]);
pub const PASTE: Action = Action::new("paste", "stamp the last copy", &["ctrl-v"]);
pub const GLYPH: Action = Action::new("brush", "type a brush", &["g"]);
pub const NEXT_BRUSH: Action = Action::new("next-brush", "next brush", &["]"]);
pub const PREVIOUS_BRUSH: Action = Action::new("previous-brush", "previous brush", &["["]);
pub const RESIZE: Action = Action::new("resize", "resize", &["ctrl-e"]);

pub const EYE: Action = Action::new("place-start", "put the @ here", &["@"]);
pub const NEXT_MASK: Action = Action::new("next-mask", "next mask", &["tab"]);
pub const PREVIOUS_MASK: Action = Action::new("previous-mask", "previous mask", &["shift-tab"]);
pub const ALL_MASKS: Action = Action::new("all-masks", "show all eight", &["#"]);
pub const DERIVE: Action = Action::new("derive-masks", "make the other seven", &["="]);
pub const FAN: Action = Action::new("fan-masks", "from angle and range", &["%"]);
pub const ELSEWHERE: Action = Action::new("preview-elsewhere", "view another place", &["."]);

pub const OVERLAY: Action = Action::new("overlay", "next overlay", &["tab"]);
pub const PREVIOUS_OVERLAY: Action =
    Action::new("previous-overlay", "previous overlay", &["shift-tab"]);
pub const LAYERS: Action = Action::new("layers", "hide or lock layers", &["#"]);
pub const THINGS: Action = Action::new("things", "things, or terrain", &["$"]);
pub const KIND_FORM: Action = Action::new("edit-kind", "edit this kind", &["ctrl-k"]);
pub const LINK: Action = Action::new("place-link", "a link here", &[">"]);
pub const CARRY: Action = Action::new("move-thing", "move a thing or note", &["="]);
pub const TURN_LEFT: Action = Action::new("turn-thing-left", "turn it left", &[","]);
pub const TURN_RIGHT: Action = Action::new("turn-thing-right", "turn it right", &["."]);
pub const SIGN: Action = Action::new("place-sign", "a sign here", &["!"]);
pub const ITEM: Action = Action::new("place-item", "an item here", &["*"]);
pub const GUARD: Action = Action::new("place-guard", "a guard here", &["&"]);
pub const ROB: Action = Action::new("play-heist", "play it as a Heist", &["ctrl-g"]);
pub const MATERIALS: Action = Action::new("materials", "edit the materials", &["ctrl-t"]);

pub const ADD: Action = Action::new("add-material", "add a material", &["+", "insert"]);
pub const CHANGE: Action = Action::new("change-material", "change this cell", &["enter", "space"]);

pub const NEXT_FRAME: Action = Action::new("next-frame", "next frame", &["tab", "."]);
pub const PREVIOUS_FRAME: Action =
    Action::new("previous-frame", "previous frame", &["shift-tab", ","]);
pub const COPY_FRAME: Action = Action::new("copy-frame", "copy this frame", &["+"]);
pub const NEW_FRAME: Action = Action::new("new-frame", "add a blank frame", &["ctrl-n", "insert"]);
pub const DELETE_FRAME: Action = Action::new("delete-frame", "delete this frame", &["-"]);
pub const EARLIER: Action = Action::new("frame-earlier", "move frame earlier", &["<"]);
pub const LATER: Action = Action::new("frame-later", "move frame later", &[">"]);
pub const ONION: Action = Action::new("onion-skin", "onion skin", &["ctrl-o"]);
pub const TIMING: Action = Action::new("timing", "delays and looping", &["ctrl-d"]);
pub const INK: Action = Action::new("ink", "brush colour", &[";"]);
pub const PAPER: Action = Action::new("paper", "brush background", &[":"]);
pub const MOTION: Action = Action::new("motion", "shift frames: motion", &["="]);
pub const INTRO: Action = Action::new("set-intro", "set as the intro", &["!"]);

pub const SHARED: [Action; 4] = [SAVE, UNDO, REDO, MENU];
pub const CANVAS: [Action; 15] = [
    APPLY,
    PENCIL,
    LINE,
    RECTANGLE,
    ELLIPSE,
    FILL,
    TEXT,
    PICK,
    SELECT,
    PASTE,
    Action::DELETE,
    GLYPH,
    NEXT_BRUSH,
    PREVIOUS_BRUSH,
    RESIZE,
];
pub const MASK: [Action; 8] =
    [EYE, NEXT_MASK, PREVIOUS_MASK, ALL_MASKS, DERIVE, FAN, ELSEWHERE, PLAY];
pub const MAP: [Action; 17] = [
    PLAY,
    ROB,
    THINGS,
    KIND_FORM,
    LINK,
    CARRY,
    TURN_LEFT,
    TURN_RIGHT,
    LAYERS,
    MATERIALS,
    OVERLAY,
    PREVIOUS_OVERLAY,
    EYE,
    SIGN,
    ITEM,
    GUARD,
    EXPORT,
];
/// Those of the map's that only a map of a game has, and those that it lacks.
pub const IN_A_GAME: [Action; 3] = [THINGS, KIND_FORM, LINK];
pub const OUTSIDE_A_GAME: [Action; 1] = [ROB];
pub const TABLE: [Action; 3] = [ADD, CHANGE, Action::DELETE];
pub const ANIMATION: [Action; 15] = [
    PLAY,
    NEXT_FRAME,
    PREVIOUS_FRAME,
    COPY_FRAME,
    NEW_FRAME,
    DELETE_FRAME,
    EARLIER,
    LATER,
    INK,
    PAPER,
    MOTION,
    TIMING,
    ONION,
    INTRO,
    EXPORT,
];
pub const ALL: [&[Action]; 6] = [&SHARED, &CANVAS, &MASK, &MAP, &TABLE, &ANIMATION];
