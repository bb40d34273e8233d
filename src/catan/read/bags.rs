//! Reads a bag of tiles and chits, which may be written in two ways, and the regions that own them.

use serde::Deserialize;

use crate::catan::Tile;
use crate::catan::bag::Bag;
use crate::catan::slot::Region;
use crate::files::Diagnostic;
use crate::files::data::limits::{As, Counted, Within};
use crate::files::data::{Node, Reader};

const CHITS_HELP: &str = "`chits` counts the chits that show 1, 2 and so on to 12; the 1st and 7th \
                          are 0. To list the chits one by one, call it `numbers`";

/// By `Tile`.
const COUNT_KEYS: [&str; 8] = [
    "water_count",
    "desert_count",
    "gold_count",
    "forest_count",
    "mine_count",
    "mountain_count",
    "wheat_count",
    "fields_count",
];

pub type Count = Within<0, 10_000>;

#[derive(Deserialize)]
struct Chits {
    #[serde(default, with = "As::<Option<Vec<Count>>>")]
    chits: Option<Vec<i32>>,
    #[serde(default, with = "As::<Option<Counted<0, 1000, Within<2, 12>>>>")]
    numbers: Option<Vec<usize>>,
}

/// The bag that `table` gives, if it gives one. With `is_required`, it must have every count.
pub fn bag(table: &Node<'_>, is_required: bool, reader: &Reader<'_>) -> Option<Bag> {
    let mut bag = Bag::default();
    let tiles = table.ask("tiles");
    if let Some(tiles) = tiles {
        reader.require(
            tiles.is_table(),
            tiles,
            "`tiles`: expected counts, as in {\"wood\": 4, \"desert\": 1}",
        );
        bag.tiles =
            Tile::ALL.map(|tile| reader.field_as::<i32, Count>(tiles, tile.label()).unwrap_or(0));
    }
    for (count, key) in bag.tiles.iter_mut().zip(COUNT_KEYS) {
        *count += reader.field_as::<i32, Count>(table, key).unwrap_or(0);
        match (table.find(key), tiles) {
            (Some(node), Some(_)) => {
                reader.require(false, node, format!("give `tiles` or `{key}`, not both"))
            }
            (None, None) => reader.require(!is_required, table, format!("`{key}` is missing here")),
            _ => {}
        }
    }

    let Chits { chits, numbers } = reader.read(table)?;
    match (table.find("chits"), table.find("numbers")) {
        (Some(node), Some(_)) => reader.require(false, node, "give `numbers` or `chits`, not both"),
        (None, None) => reader.require(!is_required, table, "`chits` is missing here"),
        _ => {}
    }
    if let Some(counts) = chits {
        bag.chits = by_number(&counts, table.at("chits"), reader).unwrap_or_default();
    }
    for (number, node) in numbers.into_iter().flatten().zip(table.at("numbers").items()) {
        reader.require(number != 7, node, "there is no 7 chit");
        bag.chits[number] += 1;
    }

    let mut keys = COUNT_KEYS.into_iter().chain(["tiles", "chits", "numbers"]);
    keys.any(|key| table.find(key).is_some()).then_some(bag)
}

/// Each with the table that it was read from.
pub fn regions<'n, 't>(root: &'n Node<'t>, reader: &Reader<'_>) -> Vec<(Region, &'n Node<'t>)> {
    let mut regions = Vec::<(Region, _)>::new();
    for (key, table) in reader.table(root, "regions") {
        let letter = key.as_str().parse().ok().filter(char::is_ascii_alphabetic);
        let Some(letter) = letter.map(|letter| letter.to_ascii_uppercase()) else {
            reader.require(false, key, "a region is named by one letter, from A to Z");
            continue;
        };
        let is_new = regions.iter().all(|(other, _)| other.letter != letter);
        reader.require(is_new, key, format!("there is already a region {letter}"));
        if is_new {
            let is_start = reader.field(table, "start").unwrap_or(true);
            regions.push((Region { letter, bag: bag(table, false, reader), is_start }, table));
        }
    }
    regions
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
