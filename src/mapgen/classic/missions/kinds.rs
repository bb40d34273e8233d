//! A mission's things in a game's terms: kinds, and the tables of a map that place them.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::catalogue::{Catalogue, Character, Class};
use super::draft::fresh_notes;
use super::things::{Objective, Sort, Task, Things, WRECK};
use crate::colour::Colour;
use crate::content::toml_edits;

/// So many points of health in C-Dogs are one here, where a blow takes one.
pub const POINTS: i64 = 20;
/// The variable that names an object or a pickup that comes with C-Dogs.
pub const ORIGINAL: &str = "cdogs";
/// A speed of 100, in C-Dogs.
pub const PACE: i64 = 256;

/// A character's flags.
const RUNS_AWAY: i64 = 1 << 16;
pub const GOOD: i64 = 1 << 17;
const PRISONER: i64 = 1 << 18;
const INVULNERABLE: i64 = 1 << 19;
const FOLLOWER: i64 = 1 << 20;
const CIVILIAN: i64 = 1 << 21;
const ASLEEP: i64 = 1 << 24;
const AWAKE: i64 = 1 << 25;

/// Adds `things` to a map's `notes`, and returns their kinds, whose names start with `prefix`.
pub fn write(
    things: &Things,
    catalogue: &Catalogue,
    prefix: &str,
    notes: &mut DocumentMut,
) -> DocumentMut {
    let mut kinds = fresh_notes();
    let mut names = BTreeMap::new();
    let mut namesakes = BTreeMap::<String, usize>::new();
    for sort in BTreeSet::from_iter(things.placed.iter().map(|thing| &thing.sort)) {
        let objective = sort.objective.map(|number| &things.objectives[number]);
        let kind = kind(sort, objective, catalogue);
        let role = objective.map_or("", |objective| objective.task.name());
        let stem = slug(&format!("{prefix} {role} {}", kind["name"].as_str().unwrap_or_default()));
        let count = namesakes.entry(stem.clone()).or_default();
        *count += 1;
        // No slug has a `_`, so a numbered name cannot be another's.
        let name = if *count > 1 { format!("{stem}_{count}") } else { stem };
        kinds.insert(&name, Item::Table(kind));
        names.insert(sort, name);
    }

    let mut counts = vec![0; things.objectives.len()];
    things.placed.iter().filter_map(|it| it.sort.objective).for_each(|it| counts[it] += 1);
    let mut own_kinds = vec![Array::new(); things.objectives.len()];
    for (sort, name) in &names {
        sort.objective.into_iter().for_each(|number| own_kinds[number].push(name));
    }
    let objectives = things.objectives.iter().zip(counts).zip(own_kinds);
    let objectives = objectives.map(|((it, count), kinds)| objective_table(it, count, kinds));
    let placed = things.placed.iter().map(|thing| {
        let mut table = Table::from_iter([("kind", &names[&thing.sort])]);
        table.extend([("at", toml_edits::cell(thing.at))]);
        table.extend(thing.facing.map(|facing| ("facing", facing.word())));
        table
    });
    for (key, tables) in [("objective", objectives.collect()), ("thing", placed.collect())] {
        if !ArrayOfTables::is_empty(&tables) {
            notes.insert(key, Item::ArrayOfTables(tables));
        }
    }
    kinds
}

fn objective_table(objective: &Objective, placed: usize, kinds: Array) -> Table {
    let count = if objective.task == Task::Explore { objective.count } else { placed };
    Table::from_iter([
        ("text", Value::from(&objective.text)),
        ("task", objective.task.name().into()),
        ("kinds", kinds.into()),
        ("count", (count as i64).into()),
        ("required", (objective.required.min(count) as i64).into()),
    ])
}

fn slug(words: &str) -> String {
    let words = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// `barrel_blue2` is a "barrel blue".
fn plain(name: &str, otherwise: &str) -> String {
    let words = slug(name.trim_end_matches(|c: char| c.is_ascii_digit())).replace('-', " ");
    if words.is_empty() { otherwise.to_owned() } else { words.chars().take(40).collect() }
}

fn health(points: i64) -> i64 {
    ((points + POINTS - 1) / POINTS).max(1)
}

fn looks(name: &str, glyph: char, colour: Colour) -> Table {
    Table::from_iter([
        ("name", name.into()),
        ("glyph", Value::from(glyph.to_string())),
        ("colour", colour.to_string().into()),
    ])
}

/// Adds `key = { inner = value }`.
fn nest(kind: &mut Table, key: &str, inner: &str, value: &str) {
    kind.extend([(key, InlineTable::from_iter([(inner, value)]))]);
}

fn kind(sort: &Sort, objective: Option<&Objective>, catalogue: &Catalogue) -> Table {
    let mut kind = match &sort.class {
        Class::Object(name) => object(name, objective.is_some(), catalogue),
        Class::Pickup(name) => pickup(name, catalogue.healing(name)),
        &Class::Character(number) => {
            character(&catalogue.character(number), objective.map(|it| it.task))
        }
    };
    if let Class::Object(name) | Class::Pickup(name) = &sort.class
        && !catalogue.has(&sort.class)
        && !name.ends_with(WRECK)
    {
        nest(&mut kind, "vars", ORIGINAL, name);
    }
    if let Some(objective) = objective {
        let is_foe = matches!(objective.task, Task::Kill | Task::Destroy);
        kind.extend([
            ("colour", if is_foe { "magenta" } else { "cyan" }),
            ("text", &objective.text),
        ]);
    }
    kind
}

fn object(name: &str, is_target: bool, catalogue: &Catalogue) -> Table {
    let points = catalogue.object(name).health;
    let name = plain(name, "object");
    if points <= 0 && !is_target {
        let mut kind = looks(&name, '\'', Colour::hex(0xa89c8c));
        kind.extend([("quiet", true)]);
        return kind;
    }
    let is = |words: &[&str]| name.split(' ').any(|word| words.contains(&word));
    let (glyph, colour) = match () {
        () if is(&["tree", "plant", "flower"]) => ('♣', 0x7fcf62),
        () if is(&["barrel", "column", "pillar", "rod", "egg"]) => ('0', 0xb8c0cc),
        () if is(&["table", "bench", "chair", "bed"]) => ('π', 0xe3b578),
        () => ('■', 0xc8a070),
    };
    let mut kind = looks(&name, glyph, Colour::hex(colour));
    kind.extend([("health", health(points))]);
    kind.extend([("opens", false), ("quiet", !is_target)]);
    kind
}

fn pickup(name: &str, healing: i64) -> Table {
    let (glyph, colour) = match name.split_once('_') {
        _ if healing > 0 => ('!', 0xff8a8a),
        Some(("gun", _)) => (')', 0xc8d4e8),
        Some(("ammo", _)) => ('=', 0xc8d4e8),
        _ => ('*', 0xffd866),
    };
    let mut kind = looks(&plain(name, "pickup"), glyph, Colour::hex(colour));
    kind.extend([("item", true), ("stacks", true)]);
    if healing > 0 {
        nest(&mut kind, "on", "take", &format!("who.hurt(-{}); me.remove()", health(healing)));
    }
    kind
}

fn character(character: &Character, task: Option<Task>) -> Table {
    let is = |flags: i64| character.flags & flags != 0;
    let is_rescued = task == Some(Task::Rescue);
    let name = plain(&character.name, if is_rescued { "prisoner" } else { "fighter" });
    let initial = name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('p');
    // Clothes are often too dark to be seen on a floor.
    let colour = character.colour.unwrap_or(Colour::hex(0xff4030)).mix(Colour::hex(0xffffff), 0.45);
    let mut kind = looks(&name, initial.to_ascii_uppercase(), colour);
    if is_rescued {
        kind.extend([("blocks", true)]);
        nest(
            &mut kind,
            "on",
            "bump",
            "if who.kind == \"player\" { say(`The ${me.name} is free.`, \"good\"); me.remove() }",
        );
        return kind;
    }

    let is_target = task.is_some();
    let mind: Value = match () {
        () if is(PRISONER) => "stand".into(),
        () if is(RUNS_AWAY | CIVILIAN) => {
            InlineTable::from_iter([("rest", "wander"), ("reaction", "flee")]).into()
        }
        () if is(FOLLOWER) && is(GOOD) && !is_target => "follow".into(),
        () if is(ASLEEP) => "sleep".into(),
        () if is(AWAKE) => "wander".into(),
        () => "hunt".into(),
    };
    kind.extend([("mind", mind), ("mask", 16.into())]);
    match is(INVULNERABLE) && !is_target {
        true => kind.extend([("blocks", true)]),
        false => kind.extend([("health", health(character.health))]),
    }
    kind.extend((is(GOOD) && !is_target).then_some(("side", "player")));
    let speed = (character.speed * 100 / PACE).clamp(0, 1000);
    kind.extend((speed != 100).then_some(("speed", speed)));
    kind
}
