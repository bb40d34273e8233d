//! A file as the rows of a form: its entries, and the keys of those that are open.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::catalogue::{self, Ancestor, Tables};
use super::file::Part;
use super::keys::{self, Group, Key, OpenTable, Sort};
use super::values;
use crate::content::toml_edits::{Address, Step};

pub const PLAYER: &str = "player";
pub const SCREEN: &str = "screen";
pub const PANEL: &str = "panel";
pub const CHOICE: &str = "choice";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Kind,
    Player,
    Page,
    Choice,
    Screen,
    PanelRow,
}

#[derive(Clone)]
pub struct Field {
    pub key: &'static Key,
    pub own: Option<Value>,
    /// With where it is from.
    pub inherited: Option<(Value, String)>,
}

#[derive(Clone)]
pub enum Role {
    /// With whether it is open, and a few words on it.
    Entry(Entry, bool, String),
    Group(&'static Group, bool),
    Field(Box<Field>),
    Add(Entry),
    AddKey(&'static OpenTable),
}

#[derive(Clone)]
pub struct Row {
    pub address: Address,
    pub label: String,
    pub depth: usize,
    pub role: Role,
}

/// Where the author is in the form.
#[derive(Clone, Default)]
pub struct Spot {
    /// The innermost entry that is open.
    pub open: Address,
    pub address: Address,
    /// Tells apart the rows of one address. Without it, the first is meant.
    pub label: Option<String>,
}

impl Field {
    pub fn value(&self) -> Option<&Value> {
        self.own.as_ref().or(self.inherited.as_ref().map(|(value, _)| value))
    }
}

/// The kind, page, choice or row that `address` is, or lies in.
pub fn entry_of(address: &Address) -> Address {
    let last_index = address.iter().rposition(|step| matches!(step, Step::Index(_)));
    address.cut(last_index.map_or(1, |step| step + 1))
}

/// Writes out the rows that a game has without saying so, so that they can be changed.
pub fn spell_out_panel(file: &mut DocumentMut, tables: Tables<'_>) {
    if file.contains_key(PANEL) {
        return;
    }
    let foot = tables.effective(&Address::of(SCREEN).key("foot")).and_then(Item::as_integer);
    let count = keys::USUAL_ROWS.len() - if foot.unwrap_or(0) > 0 { 2 } else { 0 };
    let usual = keys::USUAL_ROWS[..count].iter().map(|&it| InlineTable::from_iter([("show", it)]));
    let of_base = tables.others.of(Part::Manifest).find_map(|base| base.document.get(PANEL));
    let rows: Vec<_> = match of_base.and_then(values::of_item) {
        Some(Value::Array(rows)) => {
            rows.iter().filter_map(Value::as_inline_table).cloned().collect()
        }
        _ => usual.collect(),
    };
    for (index, row) in rows.into_iter().enumerate() {
        Address::of(PANEL).insert(file, index, row);
    }
}

pub struct Outline<'a> {
    pub tables: Tables<'a>,
    pub spot: &'a Spot,
    /// The groups that show all their keys. `None` stands for every one.
    pub unfolded: Option<&'a BTreeSet<&'static str>>,
    /// A kind to list though the file has no table for it yet.
    pub guest: Option<&'a str>,
}

struct Builder<'a> {
    outline: &'a Outline<'a>,
    file: &'a DocumentMut,
    /// Of the entry in hand.
    ancestors: Vec<Ancestor<'a>>,
    rows: Vec<Row>,
}

impl Outline<'_> {
    pub fn rows(&self) -> Vec<Row> {
        let part = self.tables.part;
        let mut file = self.tables.own.clone();
        if part == Part::Manifest {
            spell_out_panel(&mut file, self.tables);
        }
        let mut builder =
            Builder { outline: self, file: &file, ancestors: Vec::new(), rows: Vec::new() };
        let guest = self.guest.filter(|name| !file.contains_key(name));
        let names = catalogue::tables(&file).chain(guest);
        match part {
            Part::Things => {
                names.for_each(|name| builder.grouped(name, Entry::Kind, keys::KIND));
                builder.add_row(Address::default(), Entry::Kind, "kind", 0);
            }
            Part::Talks => {
                names.for_each(|name| builder.page(name));
                builder.add_row(Address::default(), Entry::Page, "page", 0);
            }
            Part::Manifest => {
                builder.grouped(PLAYER, Entry::Player, keys::KIND);
                builder.grouped(SCREEN, Entry::Screen, keys::SCREEN);
                builder.panel();
            }
        }
        builder.rows
    }
}

impl Builder<'_> {
    fn push(&mut self, address: Address, label: impl Into<String>, depth: usize, role: Role) {
        self.rows.push(Row { address, label: label.into(), depth, role });
    }

    fn add_row(&mut self, list: Address, entry: Entry, noun: &str, depth: usize) {
        self.push(list, format!("Add a {noun}"), depth, Role::Add(entry));
    }

    /// Returns whether it is open.
    fn entry(&mut self, address: &Address, label: &str, entry: Entry, summary: String) -> bool {
        let is_open = self.outline.spot.open.starts_with(address);
        let depth = usize::from(entry == Entry::Choice);
        self.push(address.clone(), label, depth, Role::Entry(entry, is_open, summary));
        self.ancestors.clear();
        is_open
    }

    fn text(&self, address: &Address, key: &str) -> Option<String> {
        let value = values::of_item(address.key(key).get(self.file)?)?;
        Some(values::typed(&value, Sort::Words))
    }

    fn field(&self, address: &Address, key: &'static Key) -> Field {
        let tables = self.outline.tables;
        let inherited = catalogue::inherited(&self.ancestors, &address[1..]);
        let mut inherited = inherited.and_then(|(it, from)| Some((values::of_item(it)?, from)));
        let mind = address.cut(2);
        if address.len() == 3
            && mind.key_at(1) == "mind"
            && let Some(word) = tables.effective(&mind).and_then(Item::as_str)
        {
            let side = tables.effective(&address.cut(1).key("side")).and_then(Item::as_str);
            let value = values::mind_of(word, side == Some(PLAYER)).remove(address.key_at(2));
            inherited = value.map(|value| (value, format!("the mind `{word}`")));
        }
        Field { key, own: address.get(self.file).and_then(values::of_item), inherited }
    }

    /// One that is folded away is listed only if it is set, or if the author is on it.
    fn list(&mut self, address: Address, label: &str, key: &'static Key, is_unfolded: bool) {
        let field = self.field(&address, key);
        let is_spelt_out = key.name == "mind" && field.own.as_ref().is_some_and(|it| !it.is_str());
        let is_set = field.own.is_some() && !is_spelt_out;
        if is_unfolded || is_set || address == self.outline.spot.address {
            let depth = self.rows.iter().rev().find_map(|row| match row.role {
                Role::Entry(..) | Role::Group(..) => Some(row.depth + 1),
                _ => None,
            });
            self.push(address, label, depth.unwrap_or(0), Role::Field(field.into()));
        }
    }

    fn grouped(&mut self, name: &str, entry: Entry, groups: &'static [Group]) {
        let address = Address::of(name);
        let like = self.text(&address, "like").map(|like| format!("like {like}"));
        let summary = match entry {
            Entry::Screen => "the layout, the hints and the pack".to_owned(),
            _ => self.text(&address, "name").or(like).unwrap_or_default(),
        };
        if !self.entry(&address, name, entry, summary) {
            return;
        }
        self.ancestors = self.outline.tables.ancestors(name);
        for group in groups {
            let is_unfolded = self.outline.unfolded.is_none_or(|it| it.contains(group.name));
            // The player has a side, and no mind.
            let is_mindless = entry == Entry::Player && group.name == keys::MIND;
            self.push(address.clone(), group.name, 1, Role::Group(group, is_unfolded));
            for key in group.keys {
                let is_of_use = !is_mindless || key.name == "side";
                self.list(address.keys(key.name), key.name, key, is_unfolded && is_of_use);
            }
            for table in group.tables {
                self.open_table(&address, table, is_unfolded && !is_mindless);
            }
        }
        let tables = groups.iter().flat_map(|group| group.tables).map(|table| table.key.name);
        let known = groups.iter().flat_map(|group| group.keys).map(|key| key.name).chain(tables);
        self.strays(&address, "", &known.collect::<Vec<_>>());
    }

    fn open_table(&mut self, entry: &Address, table: &'static OpenTable, is_unfolded: bool) {
        let address = entry.keys(table.key.name);
        let above =
            self.ancestors.chunks(1).filter_map(|it| catalogue::inherited(it, &address[1..]));
        let all = address.get(self.file).into_iter().chain(above.map(|(item, _)| item));
        let mut names = Vec::new();
        let spot = &self.outline.spot.address;
        let begun = Some(spot.key_at(address.len())).filter(|_| spot.starts_with(&address));
        let written = all.filter_map(Item::as_table_like).flat_map(|it| it.iter().map(|it| it.0));
        for name in written.chain(begun.filter(|name| !name.is_empty())) {
            if !names.iter().any(|it| it == name) {
                names.push(name.to_owned());
            }
        }
        for name in names {
            if table.inner.is_empty() {
                let label = format!("{}.{name}", table.key.name);
                self.list(address.key(&name), &label, &table.key, is_unfolded);
            }
            for key in table.inner {
                let label = format!("{name}.{}", key.name);
                self.list(address.key(&name).keys(key.name), &label, key, is_unfolded);
            }
        }
        if is_unfolded {
            self.push(address, format!("Add a {}", table.noun), 2, Role::AddKey(table));
        }
    }

    /// Lists the keys that the form does not know, so that a slip can be deleted.
    fn strays(&mut self, table: &Address, prefix: &str, known: &[&str]) {
        let file = self.file;
        for (key, item) in
            table.get(file).and_then(Item::as_table_like).iter().flat_map(|it| it.iter())
        {
            let name = format!("{prefix}{key}");
            let inner = format!("{name}.");
            let is_rule = item.get("rule").is_some();
            if item.is_table_like() && !is_rule && known.iter().any(|it| it.starts_with(&inner)) {
                self.strays(&table.key(key), &inner, known);
            } else if !known.contains(&name.as_str()) {
                self.list(table.key(key), &name, &keys::UNKNOWN, true);
            }
        }
    }

    fn plain(&mut self, entry: &Address, keys: impl Iterator<Item = &'static Key>, lists: &[&str]) {
        let mut known = lists.to_vec();
        for key in keys {
            self.list(entry.key(key.name), key.name, key, true);
            known.push(key.name);
        }
        self.strays(entry, "", &known);
    }

    fn page(&mut self, name: &str) {
        let address = Address::of(name);
        let summary = self.text(&address, "text").unwrap_or_default();
        if !self.entry(&address, name, Entry::Page, summary) {
            return;
        }
        self.plain(&address, keys::PAGE.iter(), &[CHOICE]);
        let list = address.key(CHOICE);
        for index in 0..list.count(self.file) {
            let choice = list.index(index);
            let trade = |verb| Some(format!("{verb} {}", self.text(&choice, verb)?));
            let words = self.text(&choice, "text").or(trade("buy")).or(trade("sell"));
            let next = self.text(&choice, "next").map(|next| format!("  → {next}"));
            let summary = words.into_iter().chain(next).collect();
            if self.entry(&choice, &format!("choice {}", index + 1), Entry::Choice, summary) {
                self.plain(&choice, keys::CHOICE.iter(), &[]);
            }
        }
        self.add_row(list, Entry::Choice, CHOICE, 1);
    }

    fn panel(&mut self) {
        let list = Address::of(PANEL);
        for index in 0..list.count(self.file) {
            let row = list.index(index);
            let sort =
                keys::ROW_SORTS.into_iter().find_map(|it| Some((it, self.text(&row, it[0])?)));
            let summary = match &sort {
                Some((["bar", ..], label)) => format!("bar: {label}"),
                Some((["text", ..], words)) => format!("“{words}”"),
                other => other.iter().map(|(_, widget)| widget.as_str()).collect(),
            };
            if self.entry(&row, &format!("panel row {}", index + 1), Entry::PanelRow, summary) {
                let belongs =
                    |key: &&Key| sort.as_ref().is_none_or(|(it, _)| it.contains(&key.name));
                self.plain(&row, keys::PANEL_ROW.iter().filter(belongs), &[]);
            }
        }
        self.add_row(list, Entry::PanelRow, "panel row", 0);
    }
}
