//! A value of a data file, which knows where it was written.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::Form;
use crate::files::{Diagnostic, Text};

#[derive(Clone, Debug)]
pub struct Node<'t> {
    pub(super) text: &'t Text,
    /// The byte of the text at which it starts.
    offset: usize,
    /// JSON comes from other programs' users, and is read as they write it: keys in any letter
    /// case, numbers in quotes, and keys that are only notes.
    pub(super) is_json: bool,
    pub(super) value: Value<'t>,
    /// Its fault has been recorded, and it is passed over from now on.
    pub(super) is_faulty: Cell<bool>,
}

#[derive(Clone, Debug)]
pub(super) enum Value<'t> {
    Switch(bool),
    Whole(i64),
    Fraction(f64),
    Words(String),
    List(Vec<Node<'t>>),
    Table(Box<Table<'t>>),
}

#[derive(Clone, Debug)]
pub(super) struct Table<'t> {
    /// Keys and values, in the file's order.
    pub entries: Vec<(Node<'t>, Node<'t>)>,
    /// The keys that a reader has asked for.
    pub asked: RefCell<Vec<&'static str>>,
}

impl<'t> Value<'t> {
    pub fn table(entries: Vec<(Node<'t>, Node<'t>)>) -> Self {
        Self::Table(Box::new(Table { entries, asked: RefCell::default() }))
    }
}

impl<'t> Node<'t> {
    pub(super) fn new(text: &'t Text, offset: usize, is_json: bool, value: Value<'t>) -> Self {
        Self { text, offset, is_json, value, is_faulty: Cell::new(false) }
    }

    /// `fault`, pointing at this value.
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        self.text.fault_at_offset(self.offset, fault)
    }

    /// Its file, and the byte of that at which it starts.
    pub fn place(&self) -> (&'t Text, usize) {
        (self.text, self.offset)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Words(_))
    }

    pub fn as_switch(&self) -> Option<bool> {
        if let Value::Switch(is_on) = self.value { Some(is_on) } else { None }
    }

    /// A list of `items`, written where this is.
    pub fn list_here(&self, items: Vec<Self>) -> Self {
        Self::new(self.text, self.offset, self.is_json, Value::List(items))
    }

    /// A table with no keys, written where this is.
    pub fn empty_here(&self) -> Self {
        Self::new(self.text, self.offset, self.is_json, Value::table(Vec::new()))
    }

    /// Replaces each value, at any depth, for which `other` gives one.
    pub fn substitute(&mut self, other: &dyn Fn(&Self) -> Option<Self>) {
        if let Some(other) = other(self) {
            *self = other;
            return;
        }
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.substitute(other)),
            Value::Table(table) => table.entries.iter_mut().for_each(|it| it.1.substitute(other)),
            _ => {}
        }
    }

    /// Makes a lone `[table]` a list of one, under each key for which `is_list` holds.
    pub fn make_lists(&mut self, is_list: impl Fn(&str) -> bool) {
        let Value::Table(table) = &mut self.value else { return };
        for (key, value) in &mut table.entries {
            if value.is_table() && is_list(key.as_str()) {
                *value = value.list_here(vec![value.clone()]);
            }
        }
    }

    /// Takes out the entries of a table that `is_kept` refuses.
    pub fn retain(&mut self, is_kept: impl Fn(&str, &Self) -> bool) {
        if let Value::Table(table) = &mut self.value {
            table.entries.retain(|(key, value)| is_kept(key.as_str(), value));
        }
    }

    /// Its text, or nothing if it is not text.
    pub fn as_str(&self) -> &str {
        if let Value::Words(words) = &self.value { words } else { "" }
    }

    pub fn is_table(&self) -> bool {
        self.table().is_some()
    }

    /// The value of `key`. Of two, the later counts.
    pub fn find(&self, key: &str) -> Option<&Self> {
        let entries = &self.table()?.entries;
        let exact = entries.iter().rfind(|(name, _)| name.as_str() == key);
        let found = exact.or_else(|| entries.iter().rfind(|(name, _)| self.is_key(name, key)));
        found.map(|(_, value)| value)
    }

    /// The place to blame for `key`: its value, or this table if it has none.
    pub fn at(&self, key: &str) -> &Self {
        self.find(key).unwrap_or(self)
    }

    /// The sound entries of a list, which match what a reader made of it one for one.
    /// A lone table is a list of one, as when `[sign]` is written for `[[sign]]`.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.all_items().iter().filter(|item| !item.is_faulty.get())
    }

    pub fn all_items(&self) -> &[Self] {
        self.list().unwrap_or_default()
    }

    /// The sound keys and values of a table.
    pub fn entries(&self) -> impl Iterator<Item = (&Self, &Self)> {
        let entries = self.table().into_iter().flat_map(|table| &table.entries);
        let is_sound =
            |(key, value): &&(Self, Self)| !key.is_faulty.get() && !value.is_faulty.get();
        entries.filter(is_sound).map(|(key, value)| (key, value))
    }

    /// This, with what only `base` gives. Tables within tables are merged, `depth` levels down.
    pub fn laid_over(mut self, base: Self, depth: usize) -> Self {
        if let (Value::Table(own), Value::Table(base), 1..) = (&mut self.value, base.value, depth) {
            let places = own.entries.iter().enumerate();
            let places: BTreeMap<_, _> =
                places.map(|(place, (key, _))| (key.as_str().to_owned(), place)).collect();
            for (key, under) in base.entries {
                match places.get(key.as_str()).map(|&place| &mut own.entries[place]) {
                    Some((_, over)) => *over = over.clone().laid_over(under, depth - 1),
                    None => own.entries.push((key, under)),
                }
            }
        }
        self
    }

    /// [`Self::find`], which also makes `key` one that may stand here.
    pub fn ask(&self, key: &'static str) -> Option<&Self> {
        self.ask_for(key, || Form::Deferred)
    }

    pub(super) fn admit(&self, key: &'static str) -> Option<&Self> {
        let mut asked = self.table()?.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
        self.find(key)
    }

    pub(super) fn is_key(&self, name: &Self, key: &str) -> bool {
        name.as_str() == key || self.is_json && name.as_str().eq_ignore_ascii_case(key)
    }

    pub(super) fn table(&self) -> Option<&Table<'t>> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn list(&self) -> Option<&[Self]> {
        match &self.value {
            Value::List(items) => Some(items),
            Value::Table(_) if !self.is_json => Some(std::slice::from_ref(self)),
            _ => None,
        }
    }

    /// One too large becomes the largest there is.
    pub fn whole(&self) -> Option<i64> {
        let number = match &self.value {
            &Value::Whole(number) => return Some(number),
            &Value::Fraction(number) if self.is_json => number,
            Value::Words(words) if self.is_json => words.trim().parse().ok()?,
            _ => return None,
        };
        (number.fract() == 0.0).then_some(number as i64)
    }

    pub(super) fn switch(&self) -> Option<bool> {
        match (&self.value, self.whole()) {
            (&Value::Switch(is_on), _) => Some(is_on),
            (_, Some(number @ (0 | 1))) => Some(number == 1),
            (Value::Words(words), _) if self.is_json => words.trim().to_lowercase().parse().ok(),
            _ => None,
        }
    }
}
