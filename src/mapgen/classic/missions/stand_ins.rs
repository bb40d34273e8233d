//! A map's things, as the nearest that C-Dogs has.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item};

use super::campaign::written_colour;
use super::catalogue::{Class, USUAL_HEALTH};
use super::draft::fresh_notes;
use super::game_kinds::GameKinds;
use super::kept;
use super::kinds::{GOOD, ORIGINAL, PACE, POINTS};
use crate::colour::Colour;
use crate::content::{Map, toml_edits};
use crate::english::listed as in_words;
use crate::files::printable;
use crate::grid::{Cell, Facing, Grid};

const ANY_PICKUP: &str = "folder";
const ANY_OBJECT: &str = "box";

/// A thing that a map puts on itself.
pub struct Placed {
    kind: String,
    at: Cell,
    facing: Option<Facing>,
}

/// Each `[[thing]]`.
pub fn listed(notes: &DocumentMut) -> Vec<Placed> {
    let mut notes = notes.clone();
    let placed = toml_edits::lists::entries(&mut notes, "thing").into_iter().filter_map(|thing| {
        let number = |index| thing.get("at")?.get(index)?.as_integer()?.try_into().ok();
        Some(Placed {
            kind: thing.get("kind")?.as_str()?.to_owned(),
            at: Cell::new(number(0)?, number(1)?),
            facing: thing.get("facing").and_then(|it| it.as_str()?.parse().ok()),
        })
    });
    placed.collect()
}

/// The kind that each character stands for, by a map's or a game's `[things]`.
pub fn characters(file: &DocumentMut) -> BTreeMap<char, String> {
    let table = file.get("things").and_then(Item::as_table_like);
    let entries = table.into_iter().flat_map(|table| table.iter());
    entries.filter_map(|(c, kind)| Some((c.parse().ok()?, kind.as_str()?.to_owned()))).collect()
}

/// The things that characters of the map stand for.
pub fn drawn(notes: &DocumentMut, cells: &Grid<char>) -> Vec<Placed> {
    let characters = characters(notes);
    let placed = |(at, c)| Some(Placed { kind: characters.get(c)?.clone(), at, facing: None });
    cells.iter().filter_map(placed).collect()
}

/// Gives `mission` the things of `map`, and returns the characters that the campaign needs.
pub fn add(
    mission: &mut Value,
    map: &Map,
    notes: &DocumentMut,
    kinds: &GameKinds,
    remarks: &mut Vec<String>,
) -> Vec<Value> {
    let mut by_kind = BTreeMap::<String, Vec<Placed>>::new();
    let items = map.notes().items.iter().flat_map(|item| item.places.first());
    let items = items.map(|&at| Placed { kind: "map-item".to_owned(), at, facing: None });
    let all = drawn(notes, map.cells()).into_iter().chain(listed(notes)).chain(items);
    for placed in all.filter(|placed| map.size().contains(placed.at)) {
        by_kind.entry(placed.kind.clone()).or_default().push(placed);
    }

    let mut kept_kinds = fresh_notes();
    let mut cells = Vec::new();
    let mut characters = Vec::new();
    let [mut objects, mut pickups, mut places] = [const { Vec::new() }; 3];
    let mut fates = BTreeMap::<&str, Vec<String>>::new();
    for (name, things) in &by_kind {
        kept_kinds.extend(kinds.lineage(name).map(|(name, kind)| (name.as_str(), kind.clone())));
        let (class, fate) = class(name, kinds, characters.len());
        fate.into_iter().for_each(|fate| fates.entry(fate).or_default().push(printable(name)));
        let positions: Vec<_> = things.iter().map(|it| [it.at.x, it.at.y]).collect();
        match class {
            None => continue,
            Some(Class::Object(name)) => {
                objects.push(json!({ "MapObject": name, "Positions": positions }))
            }
            Some(Class::Pickup(name)) => {
                pickups.push(json!({ "Pickup": name, "Positions": positions }))
            }
            Some(Class::Character(index)) => {
                let place = |it: &Placed| {
                    let facing = it.facing.unwrap_or(Facing::Right);
                    json!({ "Pos": [it.at.x, it.at.y], "Dir": facing as usize })
                };
                places.push(
                    json!({ "Index": index, "Places": Value::from_iter(things.iter().map(place)) }),
                );
                characters.push(character(name, kinds));
            }
        }
        cells.extend(things.iter().map(|it| it.at));
    }
    mission["StaticItems"] = objects.into();
    mission["StaticPickups"] = pickups.into();
    mission["StaticCharacters"] = places.into();
    mission[kept::KEY]["Kinds"] = kept_kinds.to_string().into();
    mission[kept::KEY]["StandIns"] = kept::checksum(cells).into();
    remarks.extend(fates.into_iter().map(|(fate, names)| format!("{fate} {}", a_few(names))));
    characters
}

fn a_few(mut names: Vec<String>) -> String {
    const SHOWN: usize = 4;
    if names.len() > SHOWN + 1 {
        let rest = names.split_off(SHOWN).len();
        names.push(format!("{rest} more kinds"));
    }
    in_words(names, "and")
}

/// What stands in for a kind, and what to say of that unless it came from C-Dogs.
fn class(
    name: &str,
    kinds: &GameKinds,
    next_character: usize,
) -> (Option<Class>, Option<&'static str>) {
    let has = |key| kinds.get(name, key).is_some();
    let is = |key| kinds.get(name, key).and_then(Item::as_bool);
    let original = kinds.get(name, "vars").and_then(|vars| vars.get(ORIGINAL)?.as_str());
    let is_item = is("item") == Some(true) || name == "map-item";
    let (class, fate) = match original {
        Some(original) if is_item => return (Some(Class::Pickup(original.to_owned())), None),
        Some(original) => return (Some(Class::Object(original.to_owned())), None),
        None if has("mind") => {
            (Class::Character(next_character), "a fighter with a knife stands in for")
        }
        None if is_item => (Class::Pickup(ANY_PICKUP.to_owned()), "a folder stands in for"),
        None if is("blocks").unwrap_or(has("health")) => {
            (Class::Object(ANY_OBJECT.to_owned()), "a box stands in for")
        }
        None => return (None, Some("C-Dogs will show nothing for")),
    };
    (Some(class), Some(fate))
}

fn character(name: &str, kinds: &GameKinds) -> Value {
    let number = |key| kinds.get(name, key).and_then(Item::as_integer);
    let word = |key| kinds.get(name, key).and_then(Item::as_str);
    let colour = word("colour").and_then(|it| it.parse().ok()).unwrap_or(Colour::hex(0x808080));
    let clothes = written_colour(colour);
    json!({
        "Class": "Jones",
        "Skin": "d0a078ff",
        "Hair": "403020ff",
        "Arms": clothes,
        "Body": clothes,
        "Legs": clothes,
        "Feet": clothes,
        "Gun": "Knife",
        "speed": number("speed").unwrap_or(100).clamp(0, 1000) * PACE / 100,
        "maxHealth": number("health").map_or(USUAL_HEALTH, |it| it.clamp(1, 100_000) * POINTS),
        "flags": if word("side") == Some("player") { GOOD } else { 0 },
        "probabilityToMove": 60,
        "probabilityToTrack": 40,
        "probabilityToShoot": 5,
        "actionDelay": 12,
    })
}
