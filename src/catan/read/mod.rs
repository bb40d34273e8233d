//! Reads a configuration's JSON, and finds its faults.

mod bags;
mod map;
mod saved;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::berths::Trade;
use super::rule::IslandLimits;
use super::slot::{Needs, Slot, Terrain};
use super::synonyms::SYNONYMS;
use super::{Config, Port, Resource, Rule, Strictness};
use crate::english::counted;
use crate::files::data::limits::{As, Counted, Within, Words};
use crate::files::data::{Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text, printable};
use bags::Count;
use map::Map;

pub const VERSION: u32 = 2;
const MOST_HEXES: i32 = 1000;
const MOST_DRAWN_PORTS: usize = 200;
const LONGEST_TITLE: usize = 80;

#[derive(Deserialize)]
struct File {
    #[serde(default, with = "As::<Option<Counted<0, 64, Within<1, 64>>>>")]
    board: Option<Vec<i32>>,
    #[serde(default, with = "Counted::<0, 32>")]
    rules: Vec<WrittenRule>,
    #[serde(default, with = "Counted::<0, 100>")]
    ports: Vec<Ports>,
    #[serde(default, with = "Counted::<0, 12>")]
    notes: Vec<Note>,
    #[serde(default, with = "As::<Option<Within<2, 8>>>")]
    players: Option<usize>,
}

#[derive(Deserialize)]
struct Note(#[serde(with = "Words::<400>")] String);

#[derive(Deserialize)]
struct WrittenRule {
    name: RuleName,
    follow_strictly: bool,
    // Any rule may have these, but only a rule that uses them reads them.
    #[serde(rename = "min")]
    _min: Option<IgnoredAny>,
    #[serde(rename = "max")]
    _max: Option<IgnoredAny>,
    #[serde(rename = "minSize")]
    _min_size: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename = "Rule")]
enum RuleName {
    NoPonds,
    NoSpecialChitsTouching,
    NoSuperGold,
    IslandCount,
    NoSameChitsTouching,
    NoSameResourceTouching,
    BalancedResources,
    MaxCornerPips,
    NoResourceClumps,
    NoSameChitsOnResource,
    NoRareChitsTouching,
    NoSuperPorts,
    PortsOnFrame,
}

#[derive(Deserialize)]
struct Ports {
    resource: Wanted,
    #[serde(default, with = "As::<Option<Within<1, 9>>>")]
    trade: Option<u8>,
    #[serde(with = "Count")]
    count: usize,
}

/// In the order of [`Resource::ALL`], and then anything.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename = "Resource", rename_all = "lowercase")]
enum Wanted {
    Wood,
    Brick,
    Ore,
    Wheat,
    Sheep,
    #[serde(rename = "?")]
    Anything,
}

pub fn config(text: &Text, name: String) -> Result<Config, Diagnostics> {
    let root = Node::json(text)?;
    let reader = Reader::of_version(&root, VERSION)?.with_synonyms(&SYNONYMS);
    let read = whole(&root, name, &reader);
    reader.refuse_unknown_keys(&root);
    // A misspelt tile or region also leaves a bag short, which is no fault of its own.
    if let Some((config, tables)) = read.as_ref().filter(|_| reader.is_clean()) {
        check_supply(config, &root, tables, &reader);
    }
    reader.finish(read.map(|(config, _)| config))
}

/// With the table that each region was read from.
fn whole<'n>(
    root: &'n Node<'n>,
    name: String,
    reader: &Reader<'_>,
) -> Option<(Config, Vec<&'n Node<'n>>)> {
    let file: Option<File> = reader.read(root);
    root.is_table().then_some(())?;
    let is_drawn = root.find("map").is_some();
    for key in ["board", "rules", "ports"] {
        reader.require(
            is_drawn || root.find(key).is_some(),
            root,
            format!("`{key}` is missing here"),
        );
    }
    reader.require(
        !is_drawn || root.find("board").is_none(),
        root.at("board"),
        "give `map` or `board`, not both",
    );
    let map = Map::read(root, reader);
    let bag = bags::bag(root, !is_drawn, reader).unwrap_or_default();
    let (regions, tables): (Vec<_>, Vec<_>) = bags::regions(root, reader).into_iter().unzip();
    let title = title(root);
    let saved = root.ask("saved");
    let file = file.filter(|_| reader.is_clean())?;

    let rules = file.rules.iter().zip(root.at("rules").items());
    let mut config = Config {
        title: title.unwrap_or_else(|| name.clone()),
        name,
        notes: file.notes.into_iter().map(|note| note.0).collect(),
        rules: rules.map(|(rule, node)| rule.meaning(node, reader)).collect(),
        bag,
        regions,
        ports: file.ports.iter().map(Ports::meaning).collect(),
        ..Config::default()
    };
    if let Some(map) = map {
        lay_out(&mut config, &map, reader);
    } else {
        config.columns = file.board?;
        check_columns(&config.columns, root.at("board"), reader);
        config.slots = vec![Slot::default(); config.columns.iter().sum::<i32>() as usize];
    }
    config.players = file.players.unwrap_or_else(|| config.usual_players());
    config.saved =
        saved.filter(|_| reader.is_clean()).and_then(|it| saved::saved(it, &config, reader));
    Some((config, tables))
}

/// Version 1 let `title` hold anything, so nothing in it is a fault.
fn title(root: &Node<'_>) -> Option<String> {
    let title: String =
        printable(root.ask("title")?.as_str().trim()).chars().take(LONGEST_TITLE).collect();
    (!title.is_empty()).then(|| title.trim_end().to_owned())
}

fn lay_out(config: &mut Config, map: &Map<'_>, reader: &Reader<'_>) {
    config.columns = map.columns.clone();
    config.berths = map.berths(MOST_DRAWN_PORTS, reader);
    for drawn in &map.hexes {
        let word = &drawn.word;
        let region = config.regions.iter().position(|region| Some(region.letter) == word.region);
        if let Some(letter) = word.region.filter(|_| region.is_none()) {
            drawn.fault(reader, Diagnostic::error(format!("`regions` has no {letter}")));
        }
        if word.is_pinned {
            let help = "here, a tile or a number that is written is fixed already";
            drawn.fault(reader, Diagnostic::error("only a saved board has pins").with_help(help));
        }
        let needs_land = word.terrain == Terrain::Any && !word.ports.is_empty();
        let terrain = if needs_land { Terrain::Land } else { word.terrain };
        config.slots.push(Slot { region, terrain, chit: word.chit, is_hidden: word.is_hidden });
    }
}

/// That each bag can cover its hexes, and the ports their places. `tables` are the regions'.
fn check_supply(config: &Config, root: &Node<'_>, tables: &[&Node<'_>], reader: &Reader<'_>) {
    for (number, (bag, table)) in config.bags().zip([&root].into_iter().chain(tables)).enumerate() {
        let needs = Needs::of(
            config.slots.iter().copied().filter(|&slot| config.bag_number(slot) == number),
        );
        if let Some(lack) = needs.lack_of_tiles(&bag) {
            reader.fault(first_of(table, &["tiles", "board", "map"]), Diagnostic::error(lack));
        }
        if let Some(lack) = needs.lack_of_chits(&bag) {
            reader.fault(first_of(table, &["numbers", "chits", "map"]), Diagnostic::error(lack));
        }
    }
    for (index, (region, table)) in config.regions.iter().zip(tables).enumerate() {
        let is_used = config.slots.iter().any(|slot| slot.region == Some(index));
        reader.require(is_used, table, format!("the map has no hex of region {}", region.letter));
    }
    if config.port_count() < config.berths.len() {
        let places = counted(config.berths.len(), "place");
        let ports = counted(config.port_count(), "port");
        let message = format!("too few ports: the map has {places} for them, and {ports} to lay");
        let help = "add to `ports`, or name each on the map, as in `+:NW=ore`";
        reader.fault(first_of(root, &["ports", "map"]), Diagnostic::error(message).with_help(help));
    }
}

/// The value of the first of `keys` that `table` has, or else the table.
fn first_of<'n, 't>(table: &'n Node<'t>, keys: &[&str]) -> &'n Node<'t> {
    keys.iter().find_map(|key| table.find(key)).unwrap_or(table)
}

impl Ports {
    fn meaning(&self) -> (Trade, usize) {
        let resource = Resource::ALL.get(self.resource as usize).copied();
        (Trade { resource, rate: self.trade.unwrap_or(Port::usual_rate(resource)) }, self.count)
    }
}

impl WrittenRule {
    fn meaning(&self, node: &Node<'_>, reader: &Reader<'_>) -> (Rule, Strictness) {
        let count = |key| reader.field_as::<i32, Count>(node, key);
        let rule = match self.name {
            RuleName::NoPonds => Rule::NoPonds,
            RuleName::NoSpecialChitsTouching => Rule::NoSpecialChitsTouching,
            RuleName::NoSuperGold => Rule::NoSuperGold,
            RuleName::IslandCount => Rule::IslandCount(IslandLimits {
                min: count("min").unwrap_or(0),
                max: count("max"),
                min_size: count("minSize").unwrap_or(0),
            }),
            RuleName::NoSameChitsTouching => Rule::NoSameChitsTouching,
            RuleName::NoSameResourceTouching => Rule::NoSameResourceTouching,
            RuleName::BalancedResources => Rule::BalancedResources,
            RuleName::NoResourceClumps => Rule::NoResourceClumps,
            RuleName::NoSameChitsOnResource => Rule::NoSameChitsOnResource,
            RuleName::NoRareChitsTouching => Rule::NoRareChitsTouching,
            RuleName::NoSuperPorts => Rule::NoSuperPorts,
            RuleName::PortsOnFrame => Rule::PortsOnFrame,
            RuleName::MaxCornerPips => {
                reader.require(node.find("max").is_some(), node, "`max` is missing here");
                Rule::MaxCornerPips { max: count("max").unwrap_or(0) }
            }
        };
        (rule, if self.follow_strictly { Strictness::Strict } else { Strictness::Preferred })
    }
}

fn check_columns(heights: &[i32], list: &Node<'_>, reader: &Reader<'_>) {
    for (pair, node) in heights.windows(2).zip(list.items().skip(1)) {
        if (pair[0] - pair[1]) % 2 == 0 {
            let message = format!(
                "`board` has an even step between columns, from {} to {}",
                pair[0], pair[1]
            );
            let help = "neighbouring heights must differ by an odd number";
            reader.fault(node, Diagnostic::error(message).with_help(help));
        }
    }
    let hexes: i32 = heights.iter().sum();
    let fault = format!("`board` has {hexes} hexes; it must have from 1 to {MOST_HEXES}");
    reader.require((1..=MOST_HEXES).contains(&hexes), list, fault);
}
