//! The `[legend]` table: what the plain material lists cannot say about a character.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::glyph::{Glyph, unblank};
use crate::colour::Colour;
use crate::files::data::limits::{As, FromInto, OneLine};
use crate::files::data::{self, Node, Reader, refusal};
use crate::files::{Diagnostic, Diagnostics, Text, suggestion};

/// The colour of a key, and of the doors that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum KeyColour {
    /// The first level of access.
    Yellow,
    /// The second.
    Green,
    /// The third.
    Blue,
    /// The fourth.
    Red,
}

impl KeyColour {
    pub(crate) const ALL: [Self; 4] = [Self::Yellow, Self::Green, Self::Blue, Self::Red];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["yellow", "green", "blue", "red"][self as usize]
    }
}

/// What a material does beyond blocking light or bearing weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Blocks light until someone who may open it is on it or next to it. It may need a key.
    Door(Option<KeyColour>),
    /// Picked up by walking over it.
    Key(KeyColour),
    /// Lights its surroundings.
    Torch,
    /// The way out.
    Exit,
}

impl Role {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let coloured = KeyColour::ALL
            .into_iter()
            .flat_map(|colour| [Self::Door(Some(colour)), Self::Key(colour)]);
        [Self::Door(None), Self::Torch, Self::Exit].into_iter().chain(coloured)
    }
}

/// As a legend writes it: `door`, `yellow-door`, `yellow-key`, `torch`, `exit`.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Door(None) => f.write_str("door"),
            Self::Door(Some(colour)) => write!(f, "{}-door", colour.name()),
            Self::Key(colour) => write!(f, "{}-key", colour.name()),
            Self::Torch => f.write_str("torch"),
            Self::Exit => f.write_str("exit"),
        }
    }
}

impl FromStr for Role {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let word = text.trim().to_lowercase().replace([' ', '_'], "-");
        Self::all().find(|role| role.to_string() == word).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|role| role.to_string()).collect();
            Diagnostic::error(format!("there is no role `{text}`"))
                .with_help(suggestion(&word, names.iter().map(String::as_str)))
        })
    }
}

/// What a legend says of one character.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    #[serde(with = "OneLine")]
    pub name: Option<String>,
    #[serde(with = "As::<Option<FromInto<Glyph>>>")]
    pub glyph: Option<char>,
    pub colour: Option<Colour>,
    pub background: Option<Colour>,
    #[serde(deserialize_with = "role")]
    pub role: Option<Role>,
    pub solid: Option<bool>,
    pub walkable: Option<bool>,
}

pub(crate) type Legend = BTreeMap<char, Entry>;

/// Which file a legend stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// `legend.toml`, where the two lists beside it say what is solid and walkable.
    Folder,
    /// A map's own file, which may say that too, so that the map can travel alone.
    Map,
}

/// Reads `legend.toml`.
pub(crate) fn read_file(text: &Text) -> Result<Legend, Diagnostics> {
    let root = Node::toml(text)?;
    data::read_with(&root, super::TOML_VERSION, |reader| Some(read(&root, reader, Scope::Folder)))
}

pub(crate) fn read(file: &Node<'_>, reader: &Reader<'_>, scope: Scope) -> Legend {
    let mut legend = Legend::new();
    for (key, node) in reader.table(file, "legend") {
        let glyph = reader.read(key).map(|Glyph(c)| unblank(c));
        legend.extend(glyph.zip(reader.entry((key, node))));

        for name in ["solid", "walkable"].into_iter().filter(|_| scope == Scope::Folder) {
            let Some(value) = node.find(name) else { continue };
            let fault = Diagnostic::error(format!("`{name}` does not belong in this file"));
            let help =
                format!("list the character in {name}.txt, or say it in a map's own TOML file");
            reader.fault(value, fault.with_help(help));
        }
    }
    legend
}

fn role<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Role>, D::Error> {
    String::deserialize(from)?.parse().map(Some).map_err(refusal)
}
