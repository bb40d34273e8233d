//! The values that variables hold, and that scripts and the engine pass to each other.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::colour::Colour;
use crate::files::data::{self, Node};
use crate::files::{Diagnostic, Text};
use crate::grid::{Cell, Facing};

/// No map comes near this, and sums of such numbers cannot overflow.
const FARTHEST: i64 = 1_000_000;

/// Names one thing for the whole of a game, across saves. An older thing has a lower id.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ThingId(pub(crate) u32);

/// What a variable holds, or a function is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Value {
    /// No value: `()` in a script.
    #[default]
    Nothing,
    /// True or false.
    Switch(bool),
    /// A whole number.
    Whole(i64),
    /// Text.
    Text(Rc<str>),
    /// A cell of a map.
    Cell(Cell),
    /// A thing.
    Thing(ThingId),
    /// A list.
    List(Rc<[Value]>),
    /// Values by name.
    Table(Rc<Table>),
}

/// Values by name. One that was read from a file knows where each was written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table {
    pub(crate) entries: BTreeMap<String, Value>,
    /// Under the empty key is the place of the table itself.
    #[serde(skip)]
    pub(crate) places: BTreeMap<String, Place>,
}

/// A byte of an author's file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub text: Rc<Text>,
    pub offset: usize,
}

pub(crate) type Vars = Rc<BTreeMap<Rc<str>, Value>>;

impl Place {
    /// Where `node` was written. `texts` holds its file.
    pub fn of(node: &Node<'_>, texts: &[Rc<Text>]) -> Self {
        let (text, offset) = node.place();
        let held = texts.iter().find(|held| std::ptr::eq(&***held, text));
        Self { text: held.map_or_else(|| Rc::new(text.clone()), Rc::clone), offset }
    }

    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        self.text.fault_at_offset(self.offset, fault)
    }
}

/// Two values are the same wherever they were written.
impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Table {
    /// The value of `key`, in which `_` also matches `-`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries.get(key).or_else(|| self.entries.get(&key.replace('_', "-")))
    }

    pub(crate) fn need(&self, key: &str) -> Result<&Value, Diagnostic> {
        let known = self.entries.keys().map(String::as_str);
        self.get(key).ok_or_else(|| data::unknown("key", key, known))
    }

    /// `fault`, at `key` or else at the table.
    pub(crate) fn blame(&self, key: &str, fault: Diagnostic) -> Diagnostic {
        match self.places.get(&key.replace('_', "-")).or(self.places.get("")) {
            Some(place) => place.blame(fault),
            None => fault,
        }
    }
}

impl Value {
    /// What a file says. A fraction is no value, so it reads as nothing.
    pub(crate) fn of(node: &Node<'_>, texts: &[Rc<Text>]) -> Self {
        if node.is_table() {
            let mut table = Table::default();
            table.places.insert(String::new(), Place::of(node, texts));
            for (key, value) in node.entries() {
                table.entries.insert(key.as_str().to_owned(), Self::of(value, texts));
                table.places.insert(key.as_str().to_owned(), Place::of(value, texts));
            }
            Self::Table(table.into())
        } else if let Some(items) = node.list() {
            items.iter().map(|item| Self::of(item, texts)).collect()
        } else if node.is_text() {
            node.as_str().into()
        } else {
            node.as_switch().map(Self::Switch).or(node.whole().map(Self::Whole)).unwrap_or_default()
        }
    }

    pub(crate) fn table<'k>(entries: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self::Table(Table { entries, places: BTreeMap::new() }.into())
    }

    pub(crate) fn cell_at(x: i64, y: i64) -> Result<Self, Diagnostic> {
        if [x, y].iter().any(|side| !(-FARTHEST..=FARTHEST).contains(side)) {
            return Err(Diagnostic::error(format!("{x},{y} is far off any map")));
        }
        Ok(Self::Cell(Cell::new(x as i32, y as i32)))
    }

    /// The same value with no memory of its file, as a save would give it back.
    pub(crate) fn unplaced(&self) -> Self {
        match self {
            Self::List(items)
                if items.iter().any(|it| matches!(it, Self::List(_) | Self::Table(_))) =>
            {
                items.iter().map(Self::unplaced).collect()
            }
            Self::Table(table) => {
                Self::table(table.entries.iter().map(|(key, it)| (key.as_str(), it.unplaced())))
            }
            other => other.clone(),
        }
    }

    /// Whether a script could have made it.
    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Cell(cell) => Self::cell_at(cell.x.into(), cell.y.into()).is_ok(),
            Self::List(items) => items.iter().all(Self::is_sound),
            Self::Table(table) => table.entries.values().all(Self::is_sound),
            _ => true,
        }
    }

    /// What sort of value it is, as in "a whole number".
    pub(crate) fn sort(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Switch(_) => "true or false",
            Self::Whole(_) => "a whole number",
            Self::Text(_) => "text",
            Self::Cell(_) => "a cell",
            Self::Thing(_) => "a thing",
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
        }
    }

    fn expected(&self, sort: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {sort}, but this is {}", self.sort()))
    }

    /// Itself, if it is true or false.
    pub fn switch(&self) -> Result<bool, Diagnostic> {
        if let Self::Switch(it) = self { Ok(*it) } else { Err(self.expected("true or false")) }
    }

    /// Itself, if it is a whole number.
    pub fn whole(&self) -> Result<i64, Diagnostic> {
        if let Self::Whole(it) = self { Ok(*it) } else { Err(self.expected("a whole number")) }
    }

    pub(crate) fn within(&self, low: i32, high: i32) -> Result<i32, Diagnostic> {
        let number = self.whole().ok().and_then(|number| i32::try_from(number).ok());
        let fault = || Diagnostic::error(format!("expected a whole number from {low} to {high}"));
        number.filter(|number| (low..=high).contains(number)).ok_or_else(fault)
    }

    /// Itself, if it is text.
    pub fn text(&self) -> Result<&str, Diagnostic> {
        if let Self::Text(it) = self { Ok(it) } else { Err(self.expected("text")) }
    }

    pub(crate) fn colour(&self) -> Result<Colour, Diagnostic> {
        self.text()?.parse().map_err(Diagnostic::error)
    }

    pub(crate) fn facing(&self) -> Result<Facing, Diagnostic> {
        let word = self.text()?;
        let known = Facing::ALL.map(Facing::word);
        let facing = Facing::ALL.into_iter().find(|facing| facing.word() == word);
        facing.or_else(|| word.parse().ok()).ok_or_else(|| data::unknown("direction", word, known))
    }

    /// Itself, if it is a cell or a list of a column and a row.
    pub fn cell(&self) -> Result<Cell, Diagnostic> {
        match (self, self.list()) {
            (Self::Cell(cell), _) => Ok(*cell),
            (_, Ok([Self::Whole(x), Self::Whole(y)])) => Self::cell_at(*x, *y)?.cell(),
            _ => Err(self.expected("a cell")),
        }
    }

    pub(crate) fn cells(&self) -> Result<Vec<Cell>, Diagnostic> {
        self.list()?.iter().map(Self::cell).collect()
    }

    /// Itself, if it is a thing.
    pub fn thing(&self) -> Result<ThingId, Diagnostic> {
        if let Self::Thing(it) = self { Ok(*it) } else { Err(self.expected("a thing")) }
    }

    /// Its items, if it is a list.
    pub fn list(&self) -> Result<&[Self], Diagnostic> {
        if let Self::List(it) = self { Ok(it) } else { Err(self.expected("a list")) }
    }

    pub(crate) fn as_table(&self) -> Result<&Table, Diagnostic> {
        if let Self::Table(it) = self { Ok(it) } else { Err(self.expected("a table")) }
    }

    /// As `duskcast play --format json` prints it.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Nothing => ().into(),
            Self::Switch(is_on) => (*is_on).into(),
            Self::Whole(number) => (*number).into(),
            Self::Text(text) => (**text).into(),
            Self::Cell(cell) => [cell.x, cell.y].into(),
            Self::Thing(id) => id.0.into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Table(it) => it.entries.iter().map(|(key, it)| (key, it.to_json())).collect(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Cell(cell) => cell.fmt(f),
            other => other.to_json().fmt(f),
        }
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl From<bool> for Value {
    fn from(is_on: bool) -> Self {
        Self::Switch(is_on)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Whole(number.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Facing> for Value {
    fn from(facing: Facing) -> Self {
        facing.word().into()
    }
}

impl From<ThingId> for Value {
    fn from(id: ThingId) -> Self {
        Self::Thing(id)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Self>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
