//! Reads a configuration's JSON, and finds its faults.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::bag::Bag;
use super::rule::IslandLimits;
use super::{Config, Resource, Rule, Strictness};
use crate::files::data::limits::{As, Counted, Within};
use crate::files::data::{Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text};

const VERSION: u32 = 1;
const MOST_HEXES: i32 = 1000;
const CHITS_HELP: &str =
    "`chits` counts the chits that show 1, 2 and so on to 12; the 1st and 7th are 0";

type Count = Within<0, 10_000>;

#[derive(Deserialize)]
struct File {
    #[serde(with = "Counted::<0, 64, Within<1, 64>>")]
    board: Vec<i32>,
    #[serde(with = "As::<Vec<Count>>")]
    chits: Vec<i32>,
    #[serde(with = "Count")]
    water_count: i32,
    #[serde(with = "Count")]
    desert_count: i32,
    #[serde(with = "Count")]
    gold_count: i32,
    #[serde(with = "Count")]
    forest_count: i32,
    #[serde(with = "Count")]
    mine_count: i32,
    #[serde(with = "Count")]
    mountain_count: i32,
    #[serde(with = "Count")]
    wheat_count: i32,
    #[serde(with = "Count")]
    fields_count: i32,
    #[serde(with = "Counted::<0, 12>")]
    rules: Vec<WrittenRule>,
    #[serde(with = "Counted::<0, 100>")]
    ports: Vec<Ports>,
}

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
}

#[derive(Deserialize)]
struct Ports {
    resource: Trade,
    #[serde(with = "Count")]
    count: usize,
}

/// In the order of [`Resource::ALL`], and then anything.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename = "Resource", rename_all = "lowercase")]
enum Trade {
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
    let file: Option<File> = reader.read(&root).filter(|_| reader.is_clean());
    reader.refuse_unknown_keys(&root);
    let config = file.and_then(|file| file.into_config(name, &root, &reader));
    reader.finish(config)
}

impl File {
    fn into_config(self, name: String, root: &Node<'_>, reader: &Reader<'_>) -> Option<Config> {
        check_columns(&self.board, root.at("board"), reader);
        let rules = self.rules.iter().zip(root.at("rules").items());
        let rules = rules.map(|(rule, node)| rule.meaning(node, reader)).collect();
        let trade =
            |ports: &Ports| (Resource::ALL.get(ports.resource as usize).copied(), ports.count);
        let ports = self.ports.iter().map(trade).collect();

        let tiles = [
            self.water_count,
            self.desert_count,
            self.gold_count,
            self.forest_count,
            self.mine_count,
            self.mountain_count,
            self.wheat_count,
            self.fields_count,
        ];
        let bag = Bag { tiles, chits: by_number(&self.chits, root.at("chits"), reader)? };
        check_cover(&bag, self.board.iter().sum(), root, reader);
        Some(Config { name, rules, columns: self.board, bag, ports })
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

/// The counts of chits, indexed by the number that they show.
fn by_number(counts: &[i32], list: &Node<'_>, reader: &Reader<'_>) -> Option<[i32; 13]> {
    let refuse =
        |node, message| reader.fault(node, Diagnostic::error(message).with_help(CHITS_HELP));
    let Ok(by_number) = <[i32; 13]>::try_from([&[0], counts].concat()) else {
        refuse(list, format!("`chits` needs 12 counts, and has {}", counts.len()));
        return None;
    };
    for number in [1, 7].into_iter().filter(|&number| by_number[number] > 0) {
        refuse(&list.all_items()[number - 1], format!("there is no {number} chit"));
    }
    Some(by_number)
}

fn check_cover(bag: &Bag, hexes: i32, root: &Node<'_>, reader: &Reader<'_>) {
    let tiles = bag.count_tiles(|_| true);
    let fault =
        format!("too few tiles: the board has {hexes} hexes, and the counts add up to {tiles}");
    reader.require(tiles >= hexes, root.at("board"), fault);

    let chits = bag.count_chits(|_| true);
    let numbered = bag.least_numbered(hexes.min(tiles));
    let fault = format!("too few chits: {numbered} tiles need one, and `chits` adds up to {chits}");
    reader.require(chits >= numbered, root.at("chits"), fault);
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
