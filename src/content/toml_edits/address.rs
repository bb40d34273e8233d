//! Reads and changes a value at any depth, however its tables are written: under headers, inline,
//! or as dotted keys.

use std::ops::{Deref, Range};

use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, InlineTable, Item, Table, Value};

use super::lists;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The way from the top of a file to one of its values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address(Vec<Step>);

impl Deref for Address {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl Address {
    pub fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        self.join(&[Step::Key(key.to_owned())])
    }

    /// With each of the keys in `a.b.c`.
    pub fn keys(&self, dotted: &str) -> Self {
        dotted.split('.').fold(self.clone(), |address, key| address.key(key))
    }

    pub fn index(&self, index: usize) -> Self {
        self.join(&[Step::Index(index)])
    }

    pub fn join(&self, steps: &[Step]) -> Self {
        Self([&self.0, steps].concat())
    }

    /// Its first so many steps.
    pub fn cut(&self, length: usize) -> Self {
        Self(self.iter().take(length).cloned().collect())
    }

    pub fn parent(&self) -> Self {
        self.cut(self.len().saturating_sub(1))
    }

    /// The key that is step `step`, or else nothing.
    pub fn key_at(&self, step: usize) -> &str {
        if let Some(Step::Key(key)) = self.0.get(step) { key } else { "" }
    }

    pub fn index_at(&self, step: usize) -> Option<usize> {
        if let Some(Step::Index(index)) = self.0.get(step) { Some(*index) } else { None }
    }

    /// The innermost value, or key, that is written at this byte of a file.
    pub fn at_offset(file: &Document<&str>, offset: usize) -> Option<Self> {
        Self::default().innermost(file.as_item(), offset).filter(|found| !found.is_empty())
    }

    fn innermost(&self, item: &Item, offset: usize) -> Option<Self> {
        let holds = |span: Option<Range<usize>>| span.is_some_and(|span| span.contains(&offset));
        let by_key = item.as_table_like().and_then(|table| {
            table.iter().find_map(|(name, value)| {
                let is_on_key = holds(table.key(name).and_then(|key| key.span()));
                self.key(name).innermost(value, offset).or(is_on_key.then(|| self.key(name)))
            })
        });
        let by_index = || {
            let mut elements = (0..).map_while(|index| Some((index, item.get(index)?)));
            elements.find_map(|(index, element)| self.index(index).innermost(element, offset))
        };
        // The span of a list of tables takes in whatever stands between them.
        let is_within = !item.is_array_of_tables() && holds(item.span());
        by_key.or_else(by_index).or(is_within.then(|| self.clone()))
    }

    pub fn get<'a>(&self, file: &'a DocumentMut) -> Option<&'a Item> {
        self.iter().try_fold(file.as_item(), |item, step| match step {
            Step::Key(key) => item.as_table_like()?.get(key),
            Step::Index(index) => item.get(index),
        })
    }

    pub(super) fn get_mut<'a>(&self, file: &'a mut DocumentMut) -> Option<&'a mut Item> {
        self.iter().try_fold(file.as_item_mut(), |item, step| match step {
            Step::Key(key) => item.as_table_like_mut()?.get_mut(key),
            Step::Index(index) => item.get_mut(index),
        })
    }

    /// How many elements the list here has.
    pub fn count(&self, file: &DocumentMut) -> usize {
        self.get(file).map_or(0, |list| (0_usize..).map_while(|index| list.get(index)).count())
    }

    /// Makes the table here if it is missing: under a header at the top, and by dotted keys below.
    pub fn make_table<'a>(&self, file: &'a mut DocumentMut) -> Option<&'a mut Item> {
        if !self.get(file).is_some_and(Item::is_table_like) {
            let Step::Key(key) = self.last()? else { return None };
            let parent = self.parent().make_table(file)?;
            let table = if parent.is_inline_table() {
                let mut table = InlineTable::new();
                table.set_dotted(true);
                Item::Value(table.into())
            } else {
                let mut table = Table::new();
                table.set_dotted(self.len() > 1);
                Item::Table(table)
            };
            let parent = parent.as_table_like_mut()?;
            super::set(parent, key, None);
            // This moves the space before an inline table's `}` out of the way.
            super::set(parent, key, Some(0.into()));
            parent.insert(key, table);
        }
        self.get_mut(file)
    }

    /// Sets the key here, and makes the tables on the way to it.
    pub fn set(&self, file: &mut DocumentMut, value: Value) {
        let Some(Step::Key(key)) = self.last() else { return };
        let Some(table) = self.parent().make_table(file).and_then(Item::as_table_like_mut) else {
            return;
        };
        if table.get(key).is_some_and(|old| !old.is_value()) {
            table.remove(key);
        }
        super::set(table, key, Some(value));
    }

    /// Removes what is here, and each table or list that this leaves empty, but for those within
    /// the first `kept` steps.
    pub fn remove(&self, file: &mut DocumentMut, kept: usize) {
        if self.get(file).is_none() {
            return;
        }
        let above = self.parent();
        let Some(parent) = above.get_mut(file) else { return };
        match (self.last(), &mut *parent) {
            (Some(Step::Index(index)), Item::ArrayOfTables(list)) => drop(list.remove(*index)),
            (Some(Step::Index(index)), Item::Value(Value::Array(list))) => {
                lists::remove_element(list, *index);
            }
            (Some(Step::Key(key)), parent) => {
                parent.as_table_like_mut().into_iter().for_each(|it| super::set(it, key, None));
            }
            _ => return,
        }
        let has_keys = parent.as_table_like().is_some_and(|table| !table.is_empty());
        if has_keys || parent.get(0).is_some() || above.is_empty() {
            return;
        }
        if above.len() > kept {
            return above.remove(file, kept);
        }
        // With nothing in them, these would not be written at all.
        match parent {
            Item::Table(table) => {
                table.set_dotted(false);
                table.set_implicit(false);
            }
            Item::Value(Value::InlineTable(table)) => table.set_dotted(false),
            Item::ArrayOfTables(_) => above.set(file, Array::new().into()),
            _ => {}
        }
    }

    /// Puts `entry` at `index` of the list here, which is made if it is missing.
    pub fn insert(&self, file: &mut DocumentMut, index: usize, entry: InlineTable) {
        if self.get(file).is_none() {
            let Some(parent) = self.parent().make_table(file) else { return };
            match parent.as_table_mut().filter(|table| !table.is_dotted()) {
                Some(table) => {
                    let list = Item::ArrayOfTables(ArrayOfTables::new());
                    table.insert(self.key_at(self.len() - 1), list);
                }
                None => self.set(file, Array::new().into()),
            }
        }
        if let Some(list) = self.get_mut(file) {
            lists::insert_into(list, index, entry);
        }
    }

    /// Copies the table at the top of the file that this names, to the end and under `name`.
    pub fn copy_as(&self, file: &mut DocumentMut, name: &str) {
        let Some(mut copy) = self.get(file).cloned() else { return };
        super::swaps::each_header(&mut copy, &mut |table| {
            table.set_position(None);
            table.decor_mut().clear();
        });
        file.insert(name, copy);
    }
}
