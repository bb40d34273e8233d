//! Lays one file over the rules so far. What it does not mention stays as it was.

mod fields;
mod items;
mod places;
mod skills;

use serde::de::IgnoredAny;

use super::names::advice;
use super::{Catalogue, Id, Item, Rules};
use crate::files::{Diagnostic, Diagnostics, Table, Text, read_toml};
use fields::Fields;

pub const VERSION: u32 = 1;
const MOST_ROWS: usize = 2000;
pub const SECTIONS: [&str; 11] = [
    "races",
    "items",
    "ships",
    "monsters",
    "weapons",
    "armor",
    "mounts",
    "effects",
    "skills",
    "structures",
    "terrains",
];

pub fn layer(rules: &mut Rules, text: &Text) -> Result<(), Diagnostics> {
    read_toml(text, VERSION, |table| {
        let (mut sections, mut settings) = (Vec::new(), Vec::new());
        for key in table.keys() {
            match SECTIONS.into_iter().find(|section| section.eq_ignore_ascii_case(key)) {
                Some(section) => sections.push((key, section)),
                None => settings.push(key),
            }
        }
        settings.into_iter().for_each(|key| setting(rules, table, key));
        // Rows refer to each other in any order, so all get their numbers first.
        for &(key, section) in &sections {
            table.table(key, |rows| declare(rules, section, rows));
        }
        for &(key, section) in &sections {
            table.table(key, |rows| fill(rules, section, rows));
        }
    })
}

fn setting<'a>(rules: &mut Rules, table: &mut Table<'a>, key: &'a str) {
    let Some(value) = table.get::<toml::Value>(key) else { return };
    match rules.settings.set(key, &value) {
        Some(Ok(())) => {}
        Some(Err(why)) => {
            table.fault(key, Diagnostic::error(format!("{key} cannot be {value}")).with_help(why));
        }
        None if key == "version" || key.eq_ignore_ascii_case("base") => {}
        None => {
            let list = rules.settings.list();
            let help = advice(key, list.iter().map(|it| it.name.as_str()).chain(SECTIONS));
            table.fault(
                key,
                Diagnostic::error(format!("there is no setting {key}")).with_help(help),
            );
        }
    }
}

/// Adds the new rows. One without the field that every row needs is taken for a slip.
fn declare(rules: &mut Rules, section: &str, rows: &mut Table<'_>) {
    fn add<I: Id, T>(table: &mut Catalogue<I, T>, key: &str, row: T) {
        if table.find(key).is_none() && table.rows.len() < MOST_ROWS {
            table.names.add(key, I::new(table.rows.len()));
            table.rows.push(row);
        }
    }
    let needed = match section {
        "effects" => "verb",
        "terrains" => "symbol",
        _ => "name",
    };
    for key in rows.keys() {
        let is_whole =
            matches!(rows.get(key), Some(toml::Value::Table(row)) if row.contains_key(needed));
        let is_plain =
            key.len() <= 32 && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if !is_whole || !is_plain || key.is_empty() {
            continue;
        }
        match section {
            "weapons" | "armor" | "mounts" => {}
            "effects" => add(&mut rules.effects, key, Default::default()),
            "skills" => add(&mut rules.skills, key, skills::new_skill(key)),
            "structures" => add(&mut rules.structures, key, Default::default()),
            "terrains" => add(&mut rules.terrains, key, places::new_terrain(key)),
            _ => add::<_, Item>(&mut rules.items, key, items::new_item(key, section)),
        }
    }
}

fn fill(rules: &mut Rules, section: &str, rows: &mut Table<'_>) {
    for key in rows.keys() {
        match section {
            "weapons" => row(rules, rows, key, items::weapon),
            "armor" => row(rules, rows, key, items::armor),
            "mounts" => row(rules, rows, key, items::mount),
            "effects" => row(rules, rows, key, skills::effect),
            "skills" => row(rules, rows, key, skills::skill),
            "structures" => row(rules, rows, key, places::structure),
            "terrains" => row(rules, rows, key, places::terrain),
            _ => row(rules, rows, key, items::item),
        }
    }
}

fn row<'a, I: fields::Named>(
    rules: &mut Rules,
    rows: &mut Table<'a>,
    key: &'a str,
    read: fn(&mut Rules, I, &mut Fields<'_, 'a>),
) {
    if let Some(id) = I::names(rules).find(key) {
        rows.table(key, |table| read(rules, id, &mut Fields(table)));
    } else {
        rows.get::<IgnoredAny>(key);
        let help = I::names(rules).advice(key) + " A new row needs a plain key and all its fields";
        let message = format!("there is no {} `{key}`", I::NOUN);
        rows.fault(key, Diagnostic::error(message).with_help(help));
    }
}
