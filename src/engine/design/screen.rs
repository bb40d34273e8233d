//! `[screen]` and `[[panel]]`: how a game looks.

use serde::Deserialize;

use super::reading::Reading;
use super::{Hook, Words};
use crate::engine::value::Place;
use crate::files::data::{Form, Node};
use crate::files::printable;

pub struct Screen {
    pub is_square: bool,
    pub panel_width: i32,
    /// The lines of log below the map. With none, the log is a row of the panel.
    pub foot: i32,
    /// How far the camera leads, in percent. Without it, the camera keeps to the map.
    pub lead: Option<i32>,
    pub lantern_reach: i32,
    /// In percent of full light.
    pub faintest: i32,
    pub remembered: i32,
    pub step_ms: i32,
    pub pan_ms: i32,
    /// The two ends of the panel's top line.
    pub title: Option<Words>,
    pub detail: Option<Words>,
    /// The first line of the inventory.
    pub pack: Option<Words>,
    /// What follows the last words of a run.
    pub summary: Option<Words>,
    /// What is said of a mask while the player draws it.
    pub redraw: Option<Words>,
    pub resumed: String,
    /// What the marks `!` and `~` are called.
    pub struck: String,
    pub heard: String,
    pub won: String,
    pub lost: String,
    pub hints: Option<Vec<String>>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub condition: Option<Hook>,
    /// Where it starts on the line of the row before it.
    pub column: Option<i32>,
    /// With where it was written.
    pub colour: Option<(Words, Place)>,
    pub kind: RowKind,
}

pub enum RowKind {
    Widget(Widget),
    Text(Words),
    Bar { label: String, value: Hook, most: Hook },
}

/// A part of the panel that the engine draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Widget {
    /// Of what has been seen.
    Minimap,
    /// Of the whole map, seen or not.
    Plan,
    Rule,
    Compass,
    Health,
    Pack,
    /// The first things in the pack, each with a key that uses it.
    Slots,
    Goal,
    InView,
    Marks,
    Log,
}

const USUAL: [Widget; 7] = [
    Widget::Minimap,
    Widget::Rule,
    Widget::Health,
    Widget::Pack,
    Widget::Goal,
    Widget::InView,
    Widget::Marks,
];
const USUAL_LOG: [Widget; 2] = [Widget::Rule, Widget::Log];

impl Screen {
    /// The engine's actions that the hint line can show.
    pub const HINTS: [&str; 8] =
        ["look", "travel", "explore", "inventory", "log", "wait", "face", "back"];

    pub fn shows(&self, widget: Widget) -> bool {
        self.rows.iter().any(|row| matches!(row.kind, RowKind::Widget(it) if it == widget))
    }

    pub fn is_square(root: &Node<'_>) -> bool {
        root.at("screen").find("square").and_then(Node::as_switch) == Some(true)
    }

    pub fn read(root: &Node<'_>, reading: &Reading<'_>) -> Self {
        let empty = root.empty_here();
        let node = reading.table(root, "screen").unwrap_or(&empty);
        let number = |key, low, high, usual| reading.number(node, key, low, high).unwrap_or(usual);
        let text = |key, usual: &str| {
            printable(reading.reader.field::<String>(node, key).as_deref().unwrap_or(usual))
        };
        node.ask_for("hints", || Form::list(Form::offer(Self::HINTS)));
        let foot = number("foot", 0, 8, 0);
        let mut rows: Vec<_> = reading
            .tables(root, "panel")
            .into_iter()
            .filter_map(|it| Row::read(it, reading))
            .collect();
        if root.find("panel").is_none() {
            let log = USUAL_LOG.into_iter().filter(|_| foot == 0);
            rows.extend(USUAL.into_iter().chain(log).map(RowKind::Widget).map(Row::plain));
        }
        Self {
            is_square: reading.switch(node, "square"),
            panel_width: number("panel-width", 16, 60, 30),
            foot,
            lead: reading.number(node, "lead", 0, 100),
            lantern_reach: number("lantern-reach", 1, 1024, 30),
            faintest: number("faintest", 0, 100, 40),
            remembered: number("remembered", 0, 100, 55),
            step_ms: number("step-ms", 1, 1000, 25),
            pan_ms: number("pan-ms", 1, 1000, 30),
            title: reading.words(node, "title"),
            detail: reading.words(node, "detail"),
            pack: reading.words(node, "pack"),
            summary: reading.words(node, "summary"),
            redraw: reading.words(node, "redraw"),
            resumed: text("resumed", "You are where you left off."),
            struck: text("struck", "struck"),
            heard: text("heard", "footsteps"),
            won: text("won", "Won"),
            lost: text("lost", "Lost"),
            hints: reading.reader.field(node, "hints"),
            rows,
        }
    }
}

impl Row {
    fn plain(kind: RowKind) -> Self {
        Self { condition: None, column: None, colour: None, kind }
    }

    fn read(node: &Node<'_>, reading: &Reading<'_>) -> Option<Self> {
        let reader = reading.reader;
        let given = ["show", "text", "bar"].into_iter().filter_map(|key| node.ask(key)).count();
        reader.require(given == 1, node, "a row of the panel has one of `show`, `text` and `bar`");
        let condition = reading.script(node, "if");
        let kind = if node.find("show").is_some() {
            let widget = RowKind::Widget(reader.field(node, "show")?);
            return Some(Self { condition, ..Self::plain(widget) });
        } else if let Some(label) = reader.field::<String>(node, "bar") {
            let [value, most] = ["value", "most"].map(|key| {
                reading.require_key(node, key);
                reading.script(node, key)
            });
            value.zip(most).map(|(value, most)| RowKind::Bar {
                label: printable(&label),
                value,
                most,
            })
        } else {
            reading.words(node, "text").map(RowKind::Text)
        };
        let column = reading.number(node, "column", 0, 60);
        let colour = reading
            .words(node, "colour")
            .map(|it| (it, Place::of(node.at("colour"), reading.texts)));
        Some(Self { condition, column, colour, kind: kind? })
    }
}
