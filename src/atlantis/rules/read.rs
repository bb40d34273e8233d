//! Lays one file over the rules so far. What it does not mention stays as it was.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::names::advice;
use super::{Catalogue, Id, Item, ItemId, KindId, Rules, Skill, StructureKind, Terrain, TerrainId};
use crate::files::data::{Node, Reader};
use crate::files::{Diagnostic, Diagnostics};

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

#[derive(Default)]
pub struct Layering<'t> {
    pub rules: Rules,
    /// All that the files so far have said of each row, by its table and its number.
    written: BTreeMap<(&'static str, usize), Node<'t>>,
}

impl<'t> Layering<'t> {
    /// Adds a file and its parts, whose rows may refer to each other.
    pub fn add(&mut self, roots: &[Node<'t>]) -> Result<(), Diagnostics> {
        for (section, key, row) in roots.iter().flat_map(rows) {
            declare(&mut self.rules, section, key, row);
        }
        roots.iter().try_for_each(|root| self.read(root))
    }

    fn read(&mut self, root: &Node<'t>) -> Result<(), Diagnostics> {
        let reader = Reader::of_version(root, VERSION)?;
        for (key, value) in root.entries() {
            match section(key.as_str()) {
                Some(section) => {
                    reader.require(value.is_table(), value, format!("`{section}` must be a table"));
                }
                None => self.set(key.as_str(), value, &reader),
            }
        }
        for (section, key, row) in rows(root) {
            self.fill(section, key, row, &reader);
        }
        reader.finish(Some(()))
    }

    fn set(&mut self, key: &str, node: &Node<'_>, reader: &Reader<'_>) {
        let Some(value) = reader.read::<toml::Value>(node) else { return };
        let set = self.rules.settings.set(key, &value);
        let fault = match set.map(|set| set.and_then(|()| self.rules.check_rows(key))) {
            Some(Ok(())) => return,
            Some(Err(why)) => Diagnostic::error(format!("{key} cannot be {value}")).with_help(why),
            None if key == "version" || key == "parts" || key.eq_ignore_ascii_case("base") => {
                return;
            }
            None => {
                let list = self.rules.settings.list();
                let help = advice(key, list.iter().map(|it| it.name.as_str()).chain(SECTIONS));
                Diagnostic::error(format!("there is no setting {key}")).with_help(help)
            }
        };
        reader.fault(node, fault);
    }

    /// Reads a row afresh from all that has been said of it. `None` if it is at fault.
    fn fill(
        &mut self,
        section: &'static str,
        key: &str,
        row: &Node<'t>,
        reader: &Reader<'_>,
    ) -> Option<()> {
        let table =
            if matches!(section, "races" | "ships" | "monsters") { "items" } else { section };
        let rules = &mut self.rules;
        let found = match table {
            "effects" => rules.effects.place_of(key),
            "skills" => rules.skills.place_of(key),
            "structures" => rules.structures.place_of(key),
            "terrains" => rules.terrains.place_of(key),
            _ => rules.items.place_of(key),
        };
        let place = found.map_err(|fault| reader.fault(row, as_new_row(fault))).ok()?;

        let mut whole = row.clone();
        if let Some(mut earlier) = self.written.remove(&(table, place)) {
            if row.find("name").is_some() {
                earlier.retain(|key, _| key != "plural");
            }
            whole = whole.laid_over(earlier, 1);
        }
        let row = Row { node: self.written.entry((table, place)).or_insert(whole), reader };
        let item = ItemId::new(place);
        let filled = match table {
            "weapons" => row.read(rules).map(|weapon| put(&mut rules.weapons, item, weapon)),
            "armor" => row.read(rules).map(|armor| put(&mut rules.armor, item, armor)),
            "mounts" => row.read(rules).map(|mount| put(&mut rules.mounts, item, mount)),
            "effects" => row.read(rules).map(|effect| rules.effects.rows[place] = effect),
            "skills" => row.skill(rules, place),
            "structures" => row.structure(rules, KindId::new(place)),
            "terrains" => row.terrain(rules, TerrainId::new(place)),
            _ => row.item(rules, item),
        };
        reader.refuse_unknown_keys(row.node);
        filled
    }
}

fn section(key: &str) -> Option<&'static str> {
    SECTIONS.into_iter().find(|section| section.eq_ignore_ascii_case(key))
}

/// Each row of a file, with its table and its key.
fn rows<'a, 't>(root: &'a Node<'t>) -> impl Iterator<Item = (&'static str, &'a str, &'a Node<'t>)> {
    let tables = root.entries().filter_map(|(key, table)| Some((section(key.as_str())?, table)));
    tables
        .flat_map(|(name, table)| table.entries().map(move |(key, row)| (name, key.as_str(), row)))
}

/// Adds a new row. One without the field that every row needs is taken for a slip.
fn declare(rules: &mut Rules, section: &str, key: &str, row: &Node<'_>) {
    let needed = match section {
        "effects" => "verb",
        "terrains" => "symbol",
        _ => "name",
    };
    let is_plain = (1..=32).contains(&key.len())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if !is_plain || row.find(needed).is_none() {
        return;
    }

    let abbr = key.to_uppercase();
    match section {
        "weapons" | "armor" | "mounts" => {}
        "effects" => rules.effects.declare(key, Default::default()),
        "skills" => rules.skills.declare(key, Skill { abbr, ..Skill::default() }),
        "structures" => rules.structures.declare(key, Default::default()),
        "terrains" => {
            rules.terrains.declare(key, Terrain { name: key.to_lowercase(), ..Terrain::default() })
        }
        _ => {
            let race = (section == "races").then(Default::default);
            let ship = (section == "ships").then(Default::default);
            let monster = (section == "monsters").then(Default::default);
            rules.items.declare(key, Item { abbr, race, ship, monster, ..Item::default() });
        }
    }
}

fn as_new_row(fault: Diagnostic) -> Diagnostic {
    let advice = fault.help().unwrap_or_default();
    let help = format!("{advice} A new row needs a plain key and all its fields");
    fault.with_help(help)
}

/// A new one comes last in the order in which men pick them up.
fn put<T>(list: &mut Vec<(ItemId, T)>, id: ItemId, row: T) {
    match list.iter_mut().find(|(item, _)| *item == id) {
        Some((_, old)) => *old = row,
        None => list.push((id, row)),
    }
}

impl<I: Id, T> Catalogue<I, T> {
    fn declare(&mut self, key: &str, row: T) {
        if self.find(key).is_none() && self.rows.len() < MOST_ROWS {
            self.names.add(key, I::new(self.rows.len()));
            self.rows.push(row);
        }
    }

    fn place_of(&self, name: &str) -> Result<usize, Diagnostic> {
        self.find(name).map(I::index).ok_or_else(|| {
            Diagnostic::error(format!("there is no {} `{name}`", I::NOUN))
                .with_help(self.names.advice(name))
        })
    }
}

impl Rules {
    /// The row that a data file means by `name`, where its field has the type called `kind`.
    pub fn place_of(&self, kind: &str, name: &str) -> Option<Result<usize, Diagnostic>> {
        Some(match kind {
            "ItemId" => self.items.place_of(name),
            "SkillId" => self.skills.place_of(name),
            "EffectId" => self.effects.place_of(name),
            "KindId" => self.structures.place_of(name),
            "TerrainId" => self.terrains.place_of(name),
            _ => return None,
        })
    }
}

struct Row<'a> {
    node: &'a Node<'a>,
    reader: &'a Reader<'a>,
}

impl Row<'_> {
    fn read<T: DeserializeOwned>(&self, rules: &Rules) -> Option<T> {
        self.reader.with_names(&|kind, name| rules.place_of(kind, name)).read(self.node)
    }

    fn item(&self, rules: &mut Rules, id: ItemId) -> Option<()> {
        let old = &rules[id];
        let mut item = Item {
            abbr: old.abbr.clone(),
            race: old.race.as_ref().and_then(|_| self.read(rules)),
            ship: old.ship.as_ref().and_then(|_| self.read(rules)),
            monster: old.monster.as_ref().and_then(|_| self.read(rules)),
            ..self.read(rules)?
        };
        if item.plural.is_empty() {
            item.plural = format!("{}s", item.name);
        }
        rules.items.names.add(&item.name, id);
        rules.items.names.add(&item.plural, id);
        rules[id] = item;
        Some(())
    }

    fn skill(&self, rules: &mut Rules, place: usize) -> Option<()> {
        let skill = Skill { abbr: rules.skills.rows[place].abbr.clone(), ..self.read(rules)? };
        rules.skills.names.add(&skill.name, Id::new(place));
        rules.skills.rows[place] = skill;
        Some(())
    }

    fn structure(&self, rules: &mut Rules, id: KindId) -> Option<()> {
        let kind: StructureKind = self.read(rules)?;
        let are_monsters = kind.monsters.iter().all(|&(it, _)| rules[it].monster.is_some());
        self.require(are_monsters, "monsters", "not all of these are monsters");
        rules.structures.names.add(&kind.name, id);
        rules[id] = kind;
        Some(())
    }

    fn terrain(&self, rules: &mut Rules, id: TerrainId) -> Option<()> {
        let old = &rules[id];
        let land = Terrain { name: old.name.clone(), ..self.read(rules)? };
        let fault = "a symbol must be a visible ASCII character";
        self.require(land.symbol.is_ascii_graphic(), "symbol", fault);
        for (key, races) in [("races", &land.races), ("coastal_races", &land.coastal_races)] {
            let are_races = races.iter().all(|&it| rules[it].race.is_some());
            self.require(are_races, key, "not all of these are races");
        }
        let are_monsters = land.monsters.iter().all(|&it| rules[it].monster.is_some());
        self.require(are_monsters, "monsters", "not all of these are monsters");

        let is_new = old.symbol == char::default();
        let fault = format!("fractal worlds have no {} to limit", land.name);
        self.require(is_new || old.limit.is_some() || land.limit.is_none(), "limit", &fault);
        rules[id] = land;
        Some(())
    }

    fn require(&self, holds: bool, key: &str, message: &str) {
        self.reader.require(holds, self.node.at(key), message);
    }
}
