//! Writes a board with its configuration, as a file that reads back the same.

use serde_json::Value;

use super::bag::Bag;
use super::berths::{Berth, Trade};
use super::config::Saved;
use super::layout::Layout;
use super::read::VERSION;
use super::slot::Terrain;
use super::word::Word;
use super::{Config, Resource, Strictness, Tile};

pub fn saved(config: &Config, saved: &Saved) -> String {
    let regions = config.regions.iter().map(|region| {
        let bag = region.bag.iter().flat_map(bag_fields);
        let fields: Vec<_> =
            [format!("\"start\": {}", region.is_start)].into_iter().chain(bag).collect();
        format!("\"{}\": {{{}}}", region.letter, fields.join(", "))
    });
    let rules = config.rules.iter().map(|&(rule, strictness)| {
        let numbers = rule.numbers().into_iter();
        let numbers = numbers.filter_map(|(key, number)| Some(format!(", \"{key}\": {}", number?)));
        let is_strict = strictness == Strictness::Strict;
        format!(
            "{{\"name\": \"{}\", \"follow_strictly\": {is_strict}{}}}",
            rule.name(),
            String::from_iter(numbers)
        )
    });
    let ports = config.ports.iter().map(|(Trade { resource, rate }, count)| {
        let resource = resource.map_or("?", Resource::name);
        format!("{{\"count\": {count}, \"resource\": \"{resource}\", \"trade\": {rate}}}")
    });
    let board = [
        format!("\"seed\": \"{}\"", saved.board.seed),
        format!("\"by_hand\": {}", saved.board.is_by_hand),
        format!("\"map\": {}", block("[]", drawn(&config.columns, saved_words(saved)))),
    ];
    let [tiles, chits] = bag_fields(&config.bag);
    let fields = [
        format!("\"version\": {VERSION}"),
        format!("\"title\": {}", quoted(&config.title)),
        format!("\"notes\": {}", block("[]", config.notes.iter().map(|note| quoted(note)))),
        format!("\"players\": {}", config.players),
        format!("\"map\": {}", block("[]", drawn(&config.columns, map_words(config)))),
        tiles,
        chits,
        format!("\"regions\": {}", block("{}", regions)),
        format!("\"rules\": {}", block("[]", rules)),
        format!("\"ports\": {}", block("[]", ports)),
        format!("\"saved\": {}", block("{}", board)),
    ];
    block("{}", fields) + "\n"
}

fn map_words(config: &Config) -> Vec<Word> {
    let words = config.slots.iter().map(|slot| Word {
        is_hidden: slot.is_hidden,
        region: slot.region.map(|region| config.regions[region].letter),
        terrain: slot.terrain,
        chit: slot.chit,
        ..Word::default()
    });
    with_ports(words.collect(), &config.berths)
}

fn saved_words(Saved { board, pins }: &Saved) -> Vec<Word> {
    let words = board.spots.iter().map(|spot| Word {
        is_pinned: pins.contains(&spot.hex),
        terrain: Terrain::Fixed(spot.tile),
        chit: spot.chit,
        ..Word::default()
    });
    with_ports(words.collect(), &board.berths())
}

fn with_ports(mut words: Vec<Word>, berths: &[Berth]) -> Vec<Word> {
    berths.iter().for_each(|berth| words[berth.hex].ports.push((berth.side, berth.trade)));
    words
}

/// The lines of a map, in quotes.
fn drawn(columns: &[i32], words: Vec<Word>) -> Vec<String> {
    let words: Vec<_> = words.iter().map(Word::to_string).collect();
    let pitch = words.iter().map(String::len).max().unwrap_or(0) + 1;
    let mut lines =
        vec![String::new(); 2 * columns.iter().copied().max().unwrap_or(1) as usize - 1];
    for (word, (x, y)) in words.iter().zip(Layout::of(columns).places()) {
        let line = &mut lines[y as usize];
        *line = format!("{line:width$}{word}", width = x as usize * pitch);
    }
    lines.iter().map(|line| quoted(line)).collect()
}

fn bag_fields(bag: &Bag) -> [String; 2] {
    let held = Tile::ALL.into_iter().zip(bag.tiles).filter(|&(_, count)| count > 0);
    let tiles: Vec<_> =
        held.map(|(tile, count)| format!("\"{}\": {count}", tile.label())).collect();
    [format!("\"tiles\": {{{}}}", tiles.join(", ")), format!("\"chits\": {:?}", &bag.chits[1..])]
}

/// A list or an object, with an item on each line.
fn block(brackets: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() {
        return brackets.to_owned();
    }
    format!("{}\n  {}\n{}", &brackets[..1], items.join(",\n").replace('\n', "\n  "), &brackets[1..])
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
