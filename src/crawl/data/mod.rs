//! Everything in `rules/crawl/`. Once it has loaded, every reference in it is good.

mod campaign;
mod dilemmas;
mod folk;
mod land;
#[cfg(test)]
mod tests;
mod traits;

use std::collections::BTreeMap;

use super::{Id, List};
use crate::content::{Content, Shelf};
use crate::files::json::{self, Json};
use crate::files::{Diagnostic, Diagnostics, Fields, Record, Text};
pub use campaign::{Campaign, Difficulty, Tactics};
pub use dilemmas::{Answer, Dilemma, Occasion};
pub use folk::{Boon, Faction, Horde, Item, Rank, Stats, Unit};
pub use land::{Geography, NameLists, Role, SiteType, Terrain, ZoneType};
pub use traits::{Knack, Power, Stance, Trait};

const VERSION: i32 = 1;
/// The most entries in any one list.
const MOST: usize = 1000;
/// The longest name that the screens have room for.
const NAME: usize = 18;

/// The dangers of zones run from 1 to this.
pub const WORST_DANGER: i32 = 5;
/// The tiers of units and items run from 1 to this.
pub const TOP_TIER: i32 = 4;

/// The files, without their `.json`.
pub const FILES: [&str; 12] = [
    "campaign", "events", "factions", "hordes", "items", "names", "sites", "skills", "traits",
    "units", "world", "zones",
];

#[derive(Debug)]
pub struct Data {
    pub geography: Geography,
    pub zones: List<ZoneType>,
    pub sites: List<SiteType>,
    pub names: NameLists,
    pub traits: List<Trait>,
    pub units: List<Unit>,
    pub items: List<Item>,
    pub modifiers: List<Boon>,
    pub skills: List<Boon>,
    pub factions: List<Faction>,
    pub hordes: List<Horde>,
    pub dilemmas: List<Dilemma>,
    pub campaign: Campaign,
    /// The text of each file, which a save keeps so that a campaign ends by the rules it began with.
    pub sources: BTreeMap<String, String>,
}

impl Data {
    pub fn load(content: &Content) -> Result<Self, Diagnostics> {
        Self::read(|file| content.text(Shelf::Rules, &format!("crawl/{file}.json")))
    }

    /// Reads the text that `open` gives for each of [`FILES`], and reports the faults of them all.
    pub fn read(open: impl Fn(&str) -> Result<Text, Diagnostic>) -> Result<Self, Diagnostics> {
        let files = Files::parse(open)?;
        let known = Known {
            traits: files.names("traits", "traits"),
            units: files.names("units", "units"),
            items: files.names("items", "items"),
            sites: files.names("sites", "sites"),
            factions: files.names("factions", "factions"),
            hordes: files.names("hordes", "hordes"),
        };
        let mut reader = Reader { files: &files, faults: Vec::new() };
        let units =
            reader.file("units", |file| list(file, "units", |unit| Unit::read(unit, &known)));
        let (items, modifiers) = reader.file("items", |file| Item::read_all(file, &known));
        let sites = reader.file("sites", |file| SiteType::read_all(file, &known));
        let data = Self {
            geography: reader.file("world", Geography::read),
            zones: reader.file("zones", |file| ZoneType::read_all(file, &known, &sites)),
            names: reader.file("names", NameLists::read),
            traits: reader
                .file("traits", |file| list(file, "traits", |it| Trait::read(it, &known))),
            skills: reader.file("skills", |file| list(file, "skills", |it| Boon::read(it, &known))),
            factions: reader
                .file("factions", |file| list(file, "factions", |it| Faction::read(it, &known))),
            hordes: reader.file("hordes", |file| Horde::read_all(file, &known)),
            dilemmas: reader.file("events", |file| Dilemma::read_all(file, &known)),
            campaign: reader.file("campaign", |file| Campaign::read(file, &known, &units, &sites)),
            sources: files.sources(),
            sites,
            units,
            items,
            modifiers,
        };
        if reader.faults.is_empty() { Ok(data) } else { Err(reader.faults.into_iter().collect()) }
    }
}

/// The names that entries may refer to. They are gathered first, so their order does not matter.
struct Known<'a> {
    traits: Names<'a, Trait>,
    units: Names<'a, Unit>,
    items: Names<'a, Item>,
    sites: Names<'a, SiteType>,
    factions: Names<'a, Faction>,
    hordes: Names<'a, Horde>,
}

type Names<'a, T> = Vec<(&'a str, Id<T>)>;

struct Files(BTreeMap<&'static str, (Text, Json)>);

impl Files {
    fn parse(open: impl Fn(&str) -> Result<Text, Diagnostic>) -> Result<Self, Diagnostics> {
        let (mut files, mut faults) = (BTreeMap::new(), Vec::new());
        for file in FILES {
            match open(file).and_then(|text| json::parse(&text).map(|root| (text, root))) {
                Ok(parsed) => drop(files.insert(file, parsed)),
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() { Ok(Self(files)) } else { Err(faults.into_iter().collect()) }
    }

    fn names<T>(&self, file: &str, key: &str) -> Names<'_, T> {
        let entries = self.0[file].1.get(key).and_then(Json::list).unwrap_or_default();
        let entries = entries.iter().take(MOST).enumerate();
        entries.filter_map(|(index, it)| Some((it.get("name")?.words()?, Id::new(index)))).collect()
    }

    fn sources(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(&file, (text, _))| (file.into(), text.as_str().into())).collect()
    }
}

struct Reader<'a> {
    files: &'a Files,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn file<T>(&mut self, name: &str, read: impl FnOnce(&Record<'_>) -> T) -> T {
        let (text, root) = &self.files.0[name];
        let fields = Fields::new(text);
        // Whatever else looks wrong in a newer file may well be right.
        let root = fields.version(root, VERSION).map(|()| root);
        let value = Record::read(&fields, root, |file| {
            file.has("version");
            read(file)
        });
        self.faults.extend(fields.finish().err().iter().flat_map(Diagnostics::iter).cloned());
        value
    }
}

/// A list of at least one entry, each with a name of its own.
fn list<'a, T>(file: &Record<'a>, key: &'a str, read: impl Fn(&Record<'a>) -> T) -> List<T> {
    let mut names = Vec::new();
    let entries = file.records(key, 1..=MOST, |entry| {
        let (value, name) = (read(entry), entry.peek("name").to_lowercase());
        let is_new = name.is_empty() || !names.contains(&name);
        entry.require(is_new, "name", format!("there is already a `{name}` in this list"));
        names.push(name);
        value
    });
    entries.into_iter().collect()
}

/// The name that `value` has among `named`.
fn name_in<T: PartialEq>(named: &[(&'static str, T)], value: T) -> &'static str {
    named.iter().find(|(_, other)| *other == value).map_or("", |(name, _)| name)
}
