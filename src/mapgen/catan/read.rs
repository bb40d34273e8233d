//! Reads a configuration's JSON, and finds all its faults in one pass.

use std::ops::RangeInclusive;

use super::bag::Bag;
use super::rule::IslandLimits;
use super::{Config, Resource, Rule, Strictness, Tile};
use crate::files::json::{self, Json, Value};
use crate::files::{Diagnostic, Diagnostics, Faults, Text, suggestion};

const VERSION: i32 = 1;
const MOST_HEXES: i32 = 1000;
/// The most columns, and the most hexes in one.
const LONGEST_LINE: i32 = 64;
/// The most of anything that is counted.
const MOST: i32 = 10_000;
const MOST_RULES: usize = 12;
const MOST_PORT_ENTRIES: usize = 100;
/// Keys that people add for their own use.
const NOTES: [&str; 5] = ["comment", "description", "name", "note", "title"];

pub fn config(text: &Text, name: String) -> Result<Config, Diagnostics> {
    let root = json::parse(text)?;
    let reader = Reader { faults: Faults::new(text) };
    let config = reader.config(&root, name);
    reader.faults.finish()?;
    config.ok_or_else(|| Diagnostic::error("this is not a board").in_file(text.path()).into())
}

/// Whatever returns `None` has recorded a fault.
struct Reader<'a> {
    faults: Faults<'a>,
}

impl Reader<'_> {
    fn config(&self, root: &Json, name: String) -> Option<Config> {
        self.object(root, "a configuration")?;
        if let Some(json) = root.get("version")
            && let version = self.number(json, "`version`", 1..=i32::MAX)?
            && version > VERSION
        {
            let message = format!(
                "this file is version {version}; this duskcast reads up to version {VERSION}"
            );
            return self.advise(json, message, "install a newer duskcast");
        }
        let counts = Tile::ALL.map(|tile| format!("{}_count", tile.name()));
        let keys = ["board", "chits", "rules", "ports", "version"].into_iter();
        self.only(root, &keys.chain(counts.iter().map(String::as_str)).collect::<Vec<_>>());
        let columns = self.columns(root);
        let chits = self.chits(root);
        let tiles = all(counts.iter().map(|key| self.count(root, key)));
        let rules = self
            .list(root, "rules", MOST_RULES)
            .and_then(|rules| all(rules.iter().map(|rule| self.rule(rule))));
        let ports = self
            .list(root, "ports", MOST_PORT_ENTRIES)
            .and_then(|ports| all(ports.iter().map(|port| self.port(port))));
        let (columns, bag) = (columns?, Bag { tiles: tiles?.try_into().ok()?, chits: chits? });
        self.covers(root, &bag, columns.iter().sum())?;
        Some(Config { name, rules: rules?, columns, bag, ports: ports? })
    }

    fn columns(&self, root: &Json) -> Option<Vec<i32>> {
        let list = self.list(root, "board", LONGEST_LINE as usize)?;
        let heights = all(list
            .iter()
            .map(|height| self.number(height, "a height in `board`", 1..=LONGEST_LINE)))?;
        for (pair, json) in heights.windows(2).zip(list.iter().skip(1)) {
            if (pair[0] - pair[1]) % 2 == 0 {
                let message = format!(
                    "`board` has an even step between columns, from {} to {}",
                    pair[0], pair[1]
                );
                self.advise::<()>(
                    json,
                    message,
                    "neighbouring heights must differ by an odd number",
                );
            }
        }
        match heights.iter().sum() {
            1..=MOST_HEXES => Some(heights),
            hexes => self.fault(
                root.get("board")?,
                format!("`board` has {hexes} hexes; it must have from 1 to {MOST_HEXES}"),
            ),
        }
    }

    fn chits(&self, root: &Json) -> Option<[i32; 13]> {
        let list = self.list(root, "chits", usize::MAX)?;
        let help = "`chits` counts the chits that show 1, 2 and so on to 12; the 1st and 7th are 0";
        if list.len() != 12 {
            return self.advise(
                root.get("chits")?,
                format!("`chits` needs 12 counts, and has {}", list.len()),
                help,
            );
        }
        let counts = all((1..).zip(list).map(|(number, json)| {
            match self.number(json, &format!("the count of {number}s in `chits`"), 0..=MOST)? {
                1.. if number == 1 || number == 7 => {
                    self.advise(json, format!("there is no {number} chit"), help)
                }
                count => Some(count),
            }
        }))?;
        [vec![0], counts].concat().try_into().ok()
    }

    fn covers(&self, root: &Json, bag: &Bag, hexes: i32) -> Option<()> {
        let (tiles, chits) = (bag.count_tiles(|_| true), bag.count_chits(|_| true));
        if tiles < hexes {
            let message = format!(
                "too few tiles: the board has {hexes} hexes, and the counts add up to {tiles}"
            );
            self.fault::<()>(root.get("board")?, message);
        }
        let numbered = bag.least_numbered(hexes.min(tiles));
        if chits < numbered {
            let message =
                format!("too few chits: {numbered} tiles need one, and `chits` adds up to {chits}");
            return self.fault(root.get("chits")?, message);
        }
        Some(())
    }

    fn rule(&self, json: &Json) -> Option<(Rule, Strictness)> {
        self.object(json, "a rule")?;
        self.only(json, &["name", "follow_strictly", "min", "max", "minSize"]);
        let is_strict = self.need(json, "follow_strictly").and_then(|value| {
            value.switch().or_else(|| self.fault(value, "`follow_strictly` must be true or false"))
        });
        let optional = |key| json.get(key).and_then(|_| self.count(json, key));
        let rule = match self.choice(
            json,
            "name",
            "rule",
            &Rule::all().map(|rule| (rule.name(), rule)),
        )? {
            Rule::IslandCount(_) => Rule::IslandCount(IslandLimits {
                min: optional("min").unwrap_or(0),
                max: optional("max"),
                min_size: optional("minSize").unwrap_or(0),
            }),
            Rule::MaxCornerPips { .. } => Rule::MaxCornerPips { max: self.count(json, "max")? },
            rule => rule,
        };
        Some((rule, if is_strict? { Strictness::Strict } else { Strictness::Preferred }))
    }

    fn port(&self, json: &Json) -> Option<(Option<Resource>, usize)> {
        self.object(json, "a port")?;
        self.only(json, &["count", "resource"]);
        let kinds = Resource::ALL.into_iter().map(|resource| (resource.name(), Some(resource)));
        let kinds: Vec<_> = kinds.chain([("?", None)]).collect();
        let (resource, count) =
            (self.choice(json, "resource", "resource", &kinds), self.count(json, "count"));
        Some((resource?, count? as usize))
    }

    fn choice<T: Copy>(
        &self,
        object: &Json,
        key: &str,
        what: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let json = self.need(object, key)?;
        let word = json
            .words()
            .or_else(|| self.fault(json, format!("`{key}` must be a word in quotes")))?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, choice)| choice).or_else(|| {
            let help = advice(word, choices.iter().map(|&(name, _)| name));
            self.advise(json, format!("unknown {what} `{}`", short(word)), &help)
        })
    }

    fn list<'j>(&self, object: &'j Json, key: &str, most: usize) -> Option<&'j [Json]> {
        let json = self.need(object, key)?;
        match json.list() {
            Some(list) if list.len() <= most => Some(list),
            Some(list) => {
                self.fault(json, format!("`{key}` has {} entries; the most is {most}", list.len()))
            }
            None => self.fault(json, format!("`{key}` must be a list, in [ and ]")),
        }
    }

    fn count(&self, object: &Json, key: &str) -> Option<i32> {
        self.number(self.need(object, key)?, &format!("`{key}`"), 0..=MOST)
    }

    fn number(&self, json: &Json, what: &str, range: RangeInclusive<i32>) -> Option<i32> {
        let (low, high) = (range.start(), range.end());
        match json.whole() {
            Some(number) if range.contains(&number) => Some(number),
            Some(..0) => {
                self.fault(json, format!("{what} is negative; it must be from {low} to {high}"))
            }
            _ => self.fault(json, format!("{what} must be a whole number from {low} to {high}")),
        }
    }

    fn need<'j>(&self, object: &'j Json, key: &str) -> Option<&'j Json> {
        object.get(key).or_else(|| self.fault(object, format!("`{key}` is missing here")))
    }

    fn object(&self, json: &Json, what: &str) -> Option<()> {
        json.is_object()
            .then_some(())
            .or_else(|| self.fault(json, format!("{what} must be an object, in {{ and }}")))
    }

    /// A misspelt key that is optional would otherwise be lost in silence.
    fn only(&self, object: &Json, known: &[&str]) {
        let Value::Object(entries) = &object.value else { return };
        for (key, json) in entries.iter().take_while(|_| !self.faults.is_full()) {
            let is_known = known.iter().chain(&NOTES).any(|name| name.eq_ignore_ascii_case(key));
            if !is_known && !key.starts_with(['_', '$', '/', '#']) {
                let help = advice(key, known.iter().copied());
                self.advise::<()>(json, format!("unknown key `{}`", short(key)), &help);
            }
        }
    }

    fn fault<T>(&self, json: &Json, message: impl AsRef<str>) -> Option<T> {
        self.faults.at_offset(json.offset, Diagnostic::error(message));
        None
    }

    fn advise<T>(&self, json: &Json, message: String, help: &str) -> Option<T> {
        self.faults.at_offset(json.offset, Diagnostic::error(message).with_help(help));
        None
    }
}

/// Unlike `collect`, it goes on past a failure, so that the later faults are found too.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}

fn short(word: &str) -> String {
    word.chars().take(40).collect()
}

/// Players' own words for tiles and resources, whose nearest spelling would be the wrong one.
const SYNONYMS: [(&str, &str); 14] = [
    ("sheep_count", "fields_count"),
    ("pasture_count", "fields_count"),
    ("wool_count", "fields_count"),
    ("brick_count", "mine_count"),
    ("hills_count", "mine_count"),
    ("ore_count", "mountain_count"),
    ("wood_count", "forest_count"),
    ("lumber_count", "forest_count"),
    ("grain_count", "wheat_count"),
    ("sea_count", "water_count"),
    ("wool", "sheep"),
    ("lumber", "wood"),
    ("grain", "wheat"),
    ("any", "?"),
];

fn advice<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let meant = SYNONYMS.iter().find(|(synonym, _)| synonym.eq_ignore_ascii_case(word));
    suggestion(meant.map_or(word, |(_, name)| name), known)
}
