//! Reads a configuration's JSON, and finds all its faults in one pass.

use super::bag::Bag;
use super::rule::IslandLimits;
use super::{Config, Resource, Rule, Strictness, Tile};
use crate::files::json::{self, Json};
use crate::files::{Diagnostic, Diagnostics, Fields, Text};

const VERSION: i32 = 1;
const MOST_HEXES: i32 = 1000;
/// The most columns, and the most hexes in one.
const LONGEST_LINE: i32 = 64;
/// The most of anything that is counted.
const MOST: i32 = 10_000;
const MOST_RULES: usize = 12;
const MOST_PORT_ENTRIES: usize = 100;

pub fn config(text: &Text, name: String) -> Result<Config, Diagnostics> {
    let root = json::parse(text)?;
    let fields = Fields::new(text).with_synonyms(&SYNONYMS);
    let config = whole(&fields, &root, name);
    fields.finish()?;
    config.ok_or_else(|| Diagnostic::error("this is not a board").in_file(text.path()).into())
}

fn whole(fields: &Fields<'_>, root: &Json, name: String) -> Option<Config> {
    fields.object(root, "a configuration")?;
    fields.version(root, VERSION)?;
    let counts = Tile::ALL.map(|tile| format!("{}_count", tile.name()));
    let keys = ["board", "chits", "rules", "ports", "version"].into_iter();
    fields.only(root, &keys.chain(counts.iter().map(String::as_str)).collect::<Vec<_>>());
    let columns = columns(fields, root);
    let chits = chits(fields, root);
    let tiles = all(counts.iter().map(|key| count(fields, root, key)));
    let rules = fields
        .list(root, "rules", MOST_RULES)
        .and_then(|rules| all(rules.iter().map(|json| rule(fields, json))));
    let ports = fields
        .list(root, "ports", MOST_PORT_ENTRIES)
        .and_then(|ports| all(ports.iter().map(|json| port(fields, json))));
    let (columns, bag) = (columns?, Bag { tiles: tiles?.try_into().ok()?, chits: chits? });
    covers(fields, root, &bag, columns.iter().sum())?;
    Some(Config { name, rules: rules?, columns, bag, ports: ports? })
}

fn columns(fields: &Fields<'_>, root: &Json) -> Option<Vec<i32>> {
    let list = fields.list(root, "board", LONGEST_LINE as usize)?;
    let heights = all(list
        .iter()
        .map(|height| fields.number(height, "a height in `board`", 1..=LONGEST_LINE)))?;
    for (pair, json) in heights.windows(2).zip(list.iter().skip(1)) {
        if (pair[0] - pair[1]) % 2 == 0 {
            let message = format!(
                "`board` has an even step between columns, from {} to {}",
                pair[0], pair[1]
            );
            fields.advise::<()>(json, message, "neighbouring heights must differ by an odd number");
        }
    }
    match heights.iter().sum() {
        1..=MOST_HEXES => Some(heights),
        hexes => fields.fault(
            root.get("board")?,
            format!("`board` has {hexes} hexes; it must have from 1 to {MOST_HEXES}"),
        ),
    }
}

fn chits(fields: &Fields<'_>, root: &Json) -> Option<[i32; 13]> {
    let list = fields.list(root, "chits", usize::MAX)?;
    let help = "`chits` counts the chits that show 1, 2 and so on to 12; the 1st and 7th are 0";
    if list.len() != 12 {
        return fields.advise(
            root.get("chits")?,
            format!("`chits` needs 12 counts, and has {}", list.len()),
            help,
        );
    }
    let counts = all((1..).zip(list).map(|(number, json)| {
        match fields.number(json, &format!("the count of {number}s in `chits`"), 0..=MOST)? {
            1.. if number == 1 || number == 7 => {
                fields.advise(json, format!("there is no {number} chit"), help)
            }
            count => Some(count),
        }
    }))?;
    [vec![0], counts].concat().try_into().ok()
}

fn covers(fields: &Fields<'_>, root: &Json, bag: &Bag, hexes: i32) -> Option<()> {
    let (tiles, chits) = (bag.count_tiles(|_| true), bag.count_chits(|_| true));
    if tiles < hexes {
        let message =
            format!("too few tiles: the board has {hexes} hexes, and the counts add up to {tiles}");
        fields.fault::<()>(root.get("board")?, message);
    }
    let numbered = bag.least_numbered(hexes.min(tiles));
    if chits < numbered {
        let message =
            format!("too few chits: {numbered} tiles need one, and `chits` adds up to {chits}");
        return fields.fault(root.get("chits")?, message);
    }
    Some(())
}

fn rule(fields: &Fields<'_>, json: &Json) -> Option<(Rule, Strictness)> {
    fields.object(json, "a rule")?;
    fields.only(json, &["name", "follow_strictly", "min", "max", "minSize"]);
    let is_strict = fields.need(json, "follow_strictly").and_then(|value| {
        value.switch().or_else(|| fields.fault(value, "`follow_strictly` must be true or false"))
    });
    let optional = |key| json.get(key).and_then(|_| count(fields, json, key));
    let rule =
        match fields.choice(json, "name", "rule", &Rule::all().map(|rule| (rule.name(), rule)))? {
            Rule::IslandCount(_) => Rule::IslandCount(IslandLimits {
                min: optional("min").unwrap_or(0),
                max: optional("max"),
                min_size: optional("minSize").unwrap_or(0),
            }),
            Rule::MaxCornerPips { .. } => Rule::MaxCornerPips { max: count(fields, json, "max")? },
            rule => rule,
        };
    Some((rule, if is_strict? { Strictness::Strict } else { Strictness::Preferred }))
}

fn port(fields: &Fields<'_>, json: &Json) -> Option<(Option<Resource>, usize)> {
    fields.object(json, "a port")?;
    fields.only(json, &["count", "resource"]);
    let kinds = Resource::ALL.into_iter().map(|resource| (resource.name(), Some(resource)));
    let kinds: Vec<_> = kinds.chain([("?", None)]).collect();
    let (resource, count) =
        (fields.choice(json, "resource", "resource", &kinds), count(fields, json, "count"));
    Some((resource?, count? as usize))
}

fn count(fields: &Fields<'_>, object: &Json, key: &str) -> Option<i32> {
    fields.number(fields.need(object, key)?, &format!("`{key}`"), 0..=MOST)
}

/// Unlike `collect`, it goes on past a failure, so that the later faults are found too.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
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
