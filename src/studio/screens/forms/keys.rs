//! The keys that each form has, in the order that it shows them.

use Sort::{Any, Colour, Kind, List, Mask, Number, Page, Script, State, Switch, Word, Words};

/// What a key holds, and so how it is typed and what it steps through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Switch,
    Number,
    /// A short text, with any that are on offer.
    Word(&'static [&'static str]),
    /// Text that may run to several lines.
    Words,
    Script,
    Colour,
    Mask,
    Kind,
    Page,
    /// One of a mind's states, or one of these.
    State(&'static [&'static str]),
    /// Words with commas between them.
    List,
    /// Any value of TOML.
    Any,
}

impl Sort {
    pub fn is_long(self) -> bool {
        matches!(self, Words | Script)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Key {
    /// With dots between its parts.
    pub name: &'static str,
    pub sort: Sort,
    /// What holds without it.
    pub usual: &'static str,
    pub help: &'static str,
}

/// Keys that are folded away together.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub name: &'static str,
    pub keys: &'static [Key],
    pub tables: &'static [OpenTable],
}

/// A table whose keys the author names.
#[derive(Debug, PartialEq, Eq)]
pub struct OpenTable {
    pub key: Key,
    /// What one of its entries is called.
    pub noun: &'static str,
    /// The keys of each entry, if those are tables.
    pub inner: &'static [Key],
}

/// The default of a key that cannot be left out.
pub const NEEDED: &str = "needed";

const fn key(name: &'static str, sort: Sort, usual: &'static str, help: &'static str) -> Key {
    Key { name, sort, usual, help }
}

const fn hook(name: &'static str, help: &'static str) -> Key {
    key(name, Script, "", help)
}

const fn group(name: &'static str, keys: &'static [Key]) -> Group {
    Group { name, keys, tables: &[] }
}

const TEXT: Sort = Word(&[]);
const DIRECTIONS: &[&str] =
    &["right", "right-down", "down", "left-down", "left", "left-up", "up", "right-up"];
pub const BEHAVIOURS: &[&str] = &[
    "stand",
    "watch",
    "patrol",
    "wander",
    "sleep",
    "follow",
    "seek-light",
    "shun-light",
    "search",
    "hunt",
    "flee",
    "keep-distance",
];
const NEXT_STATE: Sort = State(&["rest", "none"]);

pub const UNKNOWN: Key = key("", Any, "", "The form has no such key.");
pub const MIND: &str = "Mind";

#[rustfmt::skip]
pub const KIND: &[Group] = &[
    group("Look", &[
        key("like", Kind, "", "A kind to start from. Its keys, variables and hooks are replaced one by one."),
        key("name", TEXT, "the table's name", "What it is called."),
        key("text", Words, "", "What a look tells of it."),
        key("glyph", TEXT, "its initial", "The character that it is drawn as."),
        key("colour", Colour, "off-white", "Its colour: a name, or #rrggbb."),
        key("facing", Word(DIRECTIONS), "right", "The way that it looks at first."),
        key("hidden", Switch, "false", "It is not drawn, and no one sees it."),
    ]),
    group("Body", &[
        key("health", Number, "cannot be hurt", "1 or more. At 0 it dies, and drops its pack."),
        key("max-health", Number, "0", "The most that healing brings it to; 0 for no limit."),
        key("damage", Number, "1", "The harm of its attack, or of being hit by it when thrown."),
        key("blocks", Switch, "true with health", "No one walks onto its cell."),
        key("solid", Switch, "false", "It casts a shadow."),
        key("speed", Number, "100", "To 1000. At 200 it has two steps a turn."),
        key("still", Switch, "false", "It does nothing, and hears nothing."),
        key("opens", Switch, "true for a creature", "A door beside it stands open to sight, if it may pass."),
        key("master-key", Switch, "false", "It passes every locked door."),
        key("carries", Number, "0", "The places in the player's pack; 0 for no limit."),
        key("sign", Switch, "false", "Its text is read out when the player first comes beside it."),
        key("quiet", Switch, "false", "The engine does not report its being seen, taken, hit or killed."),
        key("table", TEXT, "", "Each [[table]] of this name in a map makes one of this kind."),
    ]),
    Group {
        name: "Item",
        keys: &[
            key("item", Switch, "false", "The player picks it up by stepping on it."),
            key("stacks", Switch, "false", "Any number of them take one place in a pack."),
            key("weightless", Switch, "false", "It takes no place at all."),
            key("bound", Switch, "false", "It cannot be dropped or thrown."),
            key("aimed", Switch, "false", "Using it asks for a cell."),
            key("range", Number, "12", "How far it can be aimed or thrown, 1 to 200."),
            key("preview", Mask, "", "A mask that is shown round the cursor while it is aimed."),
            key("slot", TEXT, "", "Any word. It can be equipped, in place of another with that word."),
        ],
        tables: &[
            OpenTable {
                key: key("sets", Any, "", "While it is equipped, its bearer has this trait."),
                noun: "trait to set",
                inner: &[],
            },
            OpenTable {
                key: key("adds", Any, "", "While it is equipped, this is added to its bearer's trait."),
                noun: "trait to add to",
                inner: &[],
            },
        ],
    },
    group("Light", &[
        key("light", Mask, "", "Makes it a lamp: a reach, a file in FOVs/, or a drawing such as 0_0/@_*/0_0."),
        key("light-colour", Colour, "#ffa040", "The colour of its light."),
        key("lit", Switch, "true", "Whether it starts lit."),
        key("fuel", Number, "for ever", "The turns that it can burn."),
        key("burn", Number, "1", "The harm, each turn, to what stands on a * of its light."),
    ]),
    group("Senses", &[
        key("mask", Mask, "all round", "What it sees through: a reach, a file in FOVs/, or a drawing such as 00_/@__/00_."),
        key("blind", Switch, "false", "It sees nothing."),
        key("in-dark", Number, "2", "How far it sees with no light."),
        key("noise", Number, "0", "The reach of its footsteps."),
        key("ears", Number, "100", "The percentage of a noise's reach at which its mind hears it."),
        key("hearing", Number, "0", "For the player: how far off an unseen creature that moves is marked."),
    ]),
    Group {
        name: MIND,
        keys: &[
            key("mind", Word(BEHAVIOURS), "", "A mind in one word. Setting any mind.KEY spells it out as a table."),
            key("side", Word(&["monsters", "player"]), "", "Any word. A creature is one of the monsters unless it says otherwise."),
            key("foes", List, "the other side", "The sides that its mind reacts to, with commas between."),
            key("blow", Mask, "its neighbours", "The cells that its mind can strike, as a mask."),
            key("hunt-speed", Number, "0", "Its speed while it hunts; 0 for its usual speed."),
            key("mind.rest", State(&[]), "stand", "Its state when nothing troubles it."),
            key("mind.reaction", State(&["none"]), "hunt", "Its state when it is alarmed or hurt."),
            key("mind.alarm", Number, "1", "The turns with a foe in view that alarm it."),
            key("mind.close", Number, "0", "Within this distance a turn counts twice."),
            key("mind.calls", Number, "0", "How many of its side it alarms too."),
            key("mind.shout", Number, "20", "Within what distance it calls them."),
            key("mind.swing", Number, "4", "The most eighths of a circle that it turns at once while not alarmed."),
            key("mind.sweep", Number, "3", "The turns between one look and the next on watch."),
            key("mind.squeezes", Switch, "false", "It gets past other minds in a narrow place."),
            key("mind.shuns-light", Switch, "false", "It never steps from the dark into lamplight."),
        ],
        tables: &[OpenTable {
            key: key("mind.state", Any, "", "Changes one of the twelve states, or adds one."),
            noun: "state",
            inner: &[
                key("do", Word(BEHAVIOURS), "its own name", "Which of the twelve states it acts as."),
                key("name", TEXT, "", "What the player is told of this state."),
                key("turns", Number, "", "How long it lasts with no foe in view."),
                key("speed", Number, "the kind's", "Its speed in this state."),
                key("distance", Number, "", "The steps that it keeps: by default 2 for follow, else 4."),
                key("next.sees", NEXT_STATE, "", "The state to go to on a glimpse of a foe."),
                key("next.hears", NEXT_STATE, "", "The state to go to on a noise."),
                key("next.alarmed", NEXT_STATE, "", "The state to go to when it is alarmed or called."),
                key("next.hurt", NEXT_STATE, "", "The state to go to when it is hurt."),
                key("next.done", NEXT_STATE, "", "The state to go to when its turns are over."),
            ],
        }],
    },
    Group {
        name: "Variables",
        keys: &[],
        tables: &[OpenTable {
            key: key("vars", Any, "", "Each thing has its own: a whole number, true or false, text, or a list."),
            noun: "variable",
            inner: &[],
        }],
    },
    group("Hooks", &[
        hook("on.bump", "Runs when it blocks a step, in place of the attack. `who` is the walker."),
        hook("on.enter", "Runs when `who` has stepped onto its cell."),
        hook("on.use", "Runs when it is used. `target` is the cell, if it is aimed."),
        hook("on.take", "Runs when it has been picked up."),
        hook("on.drop", "Runs when it has been put down."),
        hook("on.make", "Runs when it has been made."),
        hook("on.turn", "Runs each turn that it stands on the player's map."),
        hook("on.step", "Runs when it has taken a step. `target` is the cell that it left."),
        hook("on.attack", "Runs when it attacks `who`, in place of its damage."),
        hook("on.hurt", "Runs when it has been hurt, and lives. `target` is the amount."),
        hook("on.die", "Runs at 0 health, before it is removed. If this heals it, it lives."),
        hook("on.hit", "Runs when it is thrown at `who`, in place of its damage."),
        hook("on.land", "Runs when it has been thrown, after any hit. `target` is the cell."),
        hook("on.burn", "Runs when it stands on a * of a light, in place of the harm."),
        hook("on.out", "Runs when its fuel has run out."),
        hook("on.think", "Runs before its mind's turn. If it gives true, that turn is skipped."),
        hook("on.notice", "Runs each turn that it sees a foe, `who`, and is not yet alarmed."),
        hook("on.alarm", "Runs when what it sees alarms it. `who` is the foe."),
        hook("on.hear", "Runs when a noise disturbs its ease. `target` is the noise's name."),
        hook("on.calm", "Runs when it has given up, and is at ease again."),
    ]),
];

#[rustfmt::skip]
pub const PAGE: &[Key] = &[
    key("title", Words, "the speaker's name", "The heading of the box."),
    key("text", Words, NEEDED, "What is said. Each ${…} is a script, in which `me` is the speaker."),
    key("money", Kind, "", "For a shop: the kind that its prices are in."),
];

#[rustfmt::skip]
pub const CHOICE: &[Key] = &[
    key("text", Words, "", "Its words. A trade can do without them."),
    key("next", Page, "", "The page that follows. With none the talk ends, but a shop stays open."),
    key("if", Script, "true", "A script: whether it is shown."),
    key("do", Script, "", "A script to run when it is chosen."),
    key("note", Words, "", "Words beside it."),
    key("cancel", Switch, "false", "Esc chooses it."),
    key("buy", Kind, "", "The player buys one of this kind. It needs a price, and the page's money."),
    key("sell", Kind, "", "The player sells one of this kind. It needs a price, and the page's money."),
    key("price", Number, "", "What the trade costs or pays."),
];

#[rustfmt::skip]
pub const SCREEN: &[Group] = &[
    group("Layout", &[
        key("title", Words, "the place", "The left end of the panel's top line. Each ${…} is a script."),
        key("detail", Words, "the player's cell", "The right end of the panel's top line."),
        key("panel-width", Number, "30", "16 to 60, in a terminal of 80 columns."),
        key("foot", Number, "0", "Lines of log below the map, 0 to 8."),
        key("hints", List, "the engine chooses", "The game's own actions, or look, travel, explore, inventory, log, wait, face, back."),
        key("pack", Words, "", "Words at the head of the inventory."),
    ]),
    group("View", &[
        key("square", Switch, "false", "A cell is two columns wide, and in distances a row counts as one."),
        key("lead", Number, "keeps to the map", "How far the camera leads towards the middle of the mask, in percent."),
        key("lantern-reach", Number, "30", "The distance over which the view dims."),
        key("faintest", Number, "40", "The brightness at that distance, in percent."),
        key("remembered", Number, "55", "The brightness of cells out of view, in percent."),
        key("step-ms", Number, "25", "Milliseconds for a step of travel."),
        key("pan-ms", Number, "30", "Milliseconds for a step of the camera."),
    ]),
    group("Words", &[
        key("won", TEXT, "Won", "The heading of a win."),
        key("lost", TEXT, "Lost", "The heading of a loss."),
        key("summary", Words, "the turns and the score", "Words below an ending, and in the record."),
        key("resumed", TEXT, "You are where you left off.", "What is said when a save is opened."),
        key("struck", TEXT, "struck", "What the mark ! is called."),
        key("heard", TEXT, "footsteps", "What the mark ~ is called."),
        key("redraw", Words, "", "Words beside a mask that is being drawn. `target` is the drawing."),
    ]),
];

/// The parts of the panel that the engine draws, and what each is.
pub const WIDGETS: [(&str, &str); 11] = [
    ("minimap", "a map of what has been seen"),
    ("plan", "the same, at the scale of the whole map"),
    ("rule", "a line across"),
    ("compass", "the facing, and what is ahead"),
    ("health", "the player's health"),
    ("pack", "what is carried"),
    ("slots", "the first three things carried, with keys to use them"),
    ("goal", "the goal that a script has set"),
    ("in-view", "the things that are seen"),
    ("marks", "what the marks of danger mean"),
    ("log", "messages, in the room that is left"),
];

const WIDGET_NAMES: [&str; WIDGETS.len()] = {
    let mut names = [""; WIDGETS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = WIDGETS[index].0;
        index += 1;
    }
    names
};

#[rustfmt::skip]
pub const PANEL_ROW: &[Key] = &[
    key("show", Word(&WIDGET_NAMES), "", "A part of the panel that the engine draws."),
    key("text", Words, NEEDED, "Its words. Each ${…} is a script, and {wait} is the key of that action."),
    key("bar", TEXT, NEEDED, "The bar's label."),
    key("value", Script, NEEDED, "A script that gives how full the bar is."),
    key("most", Script, NEEDED, "A script that gives the number at which it is full."),
    key("if", Script, "true", "A script: whether the row is shown."),
    key("colour", Colour, "", "A colour, or a ${…} that gives one."),
    key("column", Number, "", "Puts it on the line above, from this column."),
];

/// The keys that go with each sort of row.
pub const ROW_SORTS: [&[&str]; 3] = [
    &["show", "if"],
    &["text", "if", "colour", "column"],
    &["bar", "value", "most", "if", "colour", "column"],
];

/// The panel of a game that has no rows of its own. The last two go if the log is below the map.
pub const USUAL_ROWS: [&str; 9] =
    ["minimap", "rule", "health", "pack", "goal", "in-view", "marks", "rule", "log"];
