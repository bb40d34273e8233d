//! The files of a campaign, and the forms that C-Dogs gives its values.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::colour::Colour;
use crate::files::data::{Node, Reader};
use crate::files::{self, Destination, Diagnostic, MIB, Text, Written};
use crate::grid::{Cell, Size};
use crate::mapgen::classic::recipe::split_number;

/// Of a campaign's folder.
pub const EXTENSION: &str = "cdogscpn";
/// Of a campaign of the first two versions, which is one file.
const OLD_EXTENSION: &str = "cpn";
pub const FILE: &str = "missions.json";
pub const CHARACTERS: &str = "characters.json";
const HEADING: &str = "campaign.json";
const SIZE_LIMIT: u64 = 16 * MIB;
pub const LONGEST_SIDE: i32 = 2048;
/// The versions of C-Dogs' files that are written.
const VERSION: u32 = 16;
const CHARACTERS_VERSION: u32 = 13;

pub struct Campaign {
    /// The file of its missions.
    pub text: Text,
    /// C-Dogs tells a dogfight only by the folder that it lies in.
    pub is_dogfight: bool,
}

impl Campaign {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let file = if path.is_dir() { files::within(path, FILE) } else { path.to_owned() };
        let text = Text::read(&file, SIZE_LIMIT).map_err(|fault| {
            match files::has_extension(&file, OLD_EXTENSION) && file.is_file() {
                true => fault.with_help("C-Dogs' editor saves a binary campaign as a .cdogscpn"),
                false => fault,
            }
        })?;
        let whole = file.canonicalize().unwrap_or_default();
        let is_dogfight = whole.iter().any(|part| part.eq_ignore_ascii_case("dogfights"));
        Ok(Self { text, is_dogfight })
    }

    pub fn file(&self) -> &Path {
        self.text.path()
    }

    /// Another of its files, if it has that one.
    pub fn beside(&self, name: &str) -> Result<Option<Text>, Diagnostic> {
        let is_in_folder = self.file().file_name().is_some_and(|it| it.eq_ignore_ascii_case(FILE));
        let folder = self.file().parent().filter(|_| is_in_folder);
        let file = folder.and_then(|folder| files::find(folder, name));
        file.map(|file| Text::read(&file, SIZE_LIMIT)).transpose()
    }
}

/// Whether `path` is named as a campaign's folder.
pub fn is_campaign(path: &Path) -> bool {
    files::has_extension(path, EXTENSION)
}

/// Whether `path` is a campaign's folder, or a file meant to hold missions, sound or not.
pub fn is_mission_file(path: &Path) -> bool {
    if path.is_dir() {
        return files::find(path, FILE).is_some();
    }
    let mentions = |text: Text| text.as_str().to_lowercase().contains("\"missions\"");
    files::has_extension(path, OLD_EXTENSION)
        || files::has_extension(path, "json")
            && files::save::format_of(path).is_err()
            && (files::stem(path).eq_ignore_ascii_case("missions")
                || Text::read(path, SIZE_LIMIT).is_ok_and(mentions))
}

/// Whether `FILE` or `FILE:N` is one to [`import`](super::import).
pub fn is_source(source: &Path) -> bool {
    let (path, _) = split_number(source);
    is_campaign(path) || is_mission_file(path)
}

pub fn missions<'n, 't>(root: &'n Node<'t>) -> Result<&'n [Node<'t>], Diagnostic> {
    root.find("Missions").and_then(Node::list).ok_or_else(|| {
        let fault = Diagnostic::error("this file has no list of `Missions`")
            .with_help("a mission file is {\"Missions\": [...]}");
        root.blame(fault)
    })
}

/// The files that writing a campaign may replace.
pub fn targets(folder: &Path) -> [PathBuf; 3] {
    [FILE, HEADING, CHARACTERS].map(|name| files::within(folder, name))
}

/// A mission with the keys that C-Dogs' loader needs in one of any type.
pub fn bare_mission(title: &str, description: &str, size: Size) -> Value {
    json!({
        "Title": title,
        "Description": description,
        "Width": size.width,
        "Height": size.height,
        "ExitStyle": "hazard",
        "KeyStyle": "office",
        "Objectives": [],
        "Enemies": [],
        "SpecialChars": [],
        "MapObjectDensities": [],
        "EnemyDensity": 0,
        "Weapons": [],
    })
}

/// Writes a campaign of one mission.
pub fn write(
    mission: Value,
    characters: Vec<Value>,
    to: &Destination,
) -> Result<Written, Diagnostic> {
    let folder = to.path();
    if !is_campaign(folder) || folder.exists() && !folder.is_dir() {
        let fault = Diagnostic::error("a campaign is a folder, and its name ends in .cdogscpn");
        return Err(fault.in_file(folder).with_help("give the output another name"));
    }
    let heading = json!({
        "Version": VERSION,
        "Title": mission["Title"],
        "Author": "",
        "Description": "",
        "Missions": 1,
    });
    let [missions, heading, characters] = [
        json!({ "Missions": [mission] }),
        heading,
        json!({ "Version": CHARACTERS_VERSION, "Characters": characters }),
    ]
    .map(|value| format!("{value:#}\n").into_bytes());
    if missions.len() as u64 > SIZE_LIMIT {
        let message = format!("this mission would be over {} MiB", SIZE_LIMIT / MIB);
        return Err(Diagnostic::error(message).in_file(folder));
    }
    let [first, second, third] = targets(folder);
    to.renamed(first).write_contents(&missions, &[(&second, &heading), (&third, &characters)])
}

/// The entries of the list under `key`, which may be left out.
pub fn list<'n, 't>(table: &'n Node<'t>, key: &str, reader: &Reader<'_>) -> &'n [Node<'t>] {
    let Some(node) = table.find(key) else { return &[] };
    reader.require(node.list().is_some(), node, format!("`{key}`: expected a list"));
    node.all_items()
}

/// A list of `N` whole numbers, none so large that sums of them overflow.
pub fn numbers<const N: usize>(node: &Node<'_>, reader: &Reader<'_>) -> Option<[i32; N]> {
    const FAR: i64 = 1 << 14;
    let each = node.all_items().iter().map(|it| Some(it.whole()?.clamp(-FAR, FAR) as i32));
    let numbers = each.collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
    reader.require(numbers.is_some(), node, format!("expected a list of {N} whole numbers"));
    numbers
}

pub fn cell(node: &Node<'_>, reader: &Reader<'_>) -> Option<Cell> {
    numbers(node, reader).map(|[x, y]| Cell::new(x, y))
}

/// The `Positions` of an entry.
pub fn positions(entry: &Node<'_>, reader: &Reader<'_>) -> Vec<Cell> {
    list(entry, "Positions", reader).iter().filter_map(|node| cell(node, reader)).collect()
}

/// `rrggbb`, with or without its alpha.
pub fn colour(table: &Node<'_>, key: &str) -> Option<Colour> {
    format!("#{}", table.at(key).as_str().get(..6)?).parse().ok()
}

pub fn written_colour(Colour { r, g, b }: Colour) -> String {
    format!("{r:02x}{g:02x}{b:02x}ff")
}
