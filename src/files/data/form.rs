//! What the readers ask of a file, learnt by watching them read one.
//!
//! A reader notes the [`Form`] that it wants wherever it reads a value. That costs nothing unless
//! someone is watching, and the schemas for text editors are made from it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Node;

/// What a value may be.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Whatever its reader notes when it comes to the value itself.
    Deferred,
    /// Anything at all.
    Any,
    Switch,
    Whole(RangeInclusive<i64>),
    /// Of so many characters.
    Text(RangeInclusive<usize>),
    /// One of these words.
    Choice(Vec<String>),
    /// Any text, but most often one of these words.
    Offer(Vec<String>),
    /// Text with a reader of its own, which takes this sample and not just any word.
    TextLike(&'static str),
    List(Box<Form>),
    /// A list of exactly so many.
    Tuple(usize, Box<Form>),
    /// A table whose keys the reader knows.
    Table(Vec<Key>),
    /// A table whose keys are the author's to choose: their form, and that of the values.
    Named(Box<[Form; 2]>),
    Either(Vec<Form>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: &'static str,
    pub form: Form,
    pub is_needed: bool,
}

/// The forms that were noted, by the file and the byte of the value.
#[derive(Default)]
pub struct Notes(BTreeMap<(PathBuf, usize), Form>);

thread_local! {
    // Readers are called through many modules, none of which need know that they are watched.
    static NOTES: RefCell<Option<Notes>> = const { RefCell::new(None) };
}

impl Form {
    pub const TEXT: Self = Self::Text(0..=usize::MAX);

    pub fn whole(low: impl Into<i64>, high: impl Into<i64>) -> Self {
        Self::Whole(low.into()..=high.into())
    }

    pub fn choice(words: impl IntoIterator<Item: ToString>) -> Self {
        Self::Choice(words.into_iter().map(|word| word.to_string()).collect())
    }

    pub fn offer(words: impl IntoIterator<Item: ToString>) -> Self {
        Self::Offer(words.into_iter().map(|word| word.to_string()).collect())
    }

    pub fn list(item: Self) -> Self {
        Self::List(item.into())
    }

    pub fn named(key: Self, value: Self) -> Self {
        Self::Named([key, value].into())
    }

    pub fn one_or_several(item: Self) -> Self {
        Self::Either(vec![item.clone(), Self::list(item)])
    }

    /// Adds the keys of `later`. Where both say something, the first stands.
    fn absorb(&mut self, later: Self) {
        match (self, later) {
            (own @ Self::Deferred, later) => *own = later,
            (Self::Table(keys), Self::Table(more)) => {
                for key in more {
                    let Some(old) = keys.iter_mut().find(|old| old.name == key.name) else {
                        keys.push(key);
                        continue;
                    };
                    old.is_needed |= key.is_needed;
                    old.form.absorb(key.form);
                }
            }
            _ => {}
        }
    }
}

impl Node<'_> {
    /// Says what this value may be. Of two notes the first stands, so give the narrower first.
    pub fn note(&self, form: impl FnOnce() -> Form) {
        if NOTES.with_borrow(Option::is_none) {
            return;
        }
        let form = form();
        NOTES.with_borrow_mut(|notes| {
            if let Some(notes) = notes {
                notes.0.entry(self.whereabouts()).or_insert(Form::Deferred).absorb(form);
            }
        });
    }

    /// [`Self::ask`], which also says what the key's value may be.
    pub fn ask_for(&self, key: &'static str, form: impl FnOnce() -> Form) -> Option<&Self> {
        self.note_key(key, false, form);
        self.admit(key)
    }

    /// [`Self::ask`], for a key that no such table can do without.
    pub fn need(&self, key: &'static str) -> Option<&Self> {
        self.note_key(key, true, || Form::Deferred);
        self.admit(key)
    }

    fn note_key(&self, name: &'static str, is_needed: bool, form: impl FnOnce() -> Form) {
        if self.is_table() {
            self.note(|| Form::Table(vec![Key { name, form: form(), is_needed }]));
        }
    }

    fn whereabouts(&self) -> (PathBuf, usize) {
        let (text, offset) = self.place();
        (text.path().to_owned(), offset)
    }
}

impl Notes {
    /// What the readers note while `read` runs.
    pub fn taken_during(read: impl FnOnce()) -> Self {
        NOTES.set(Some(Self::default()));
        read();
        NOTES.take().unwrap_or_default()
    }

    /// `form`, with each deferred part filled in from what was noted of `examples` of it.
    /// A part of which there is no example stays deferred.
    pub fn complete(&self, form: Form, examples: &[&Node<'_>]) -> Form {
        match form {
            Form::Deferred => self.noted_of(examples),
            Form::List(item) => {
                let items: Vec<_> = examples.iter().flat_map(|it| it.items()).collect();
                Form::list(self.complete(*item, &items))
            }
            Form::Named(both) => {
                let [key, value] = *both;
                let (keys, values): (Vec<_>, Vec<_>) =
                    examples.iter().flat_map(|it| it.entries()).unzip();
                Form::named(self.complete(key, &keys), self.complete(value, &values))
            }
            Form::Table(keys) => {
                let complete = |key: Key| {
                    let values: Vec<_> =
                        examples.iter().filter_map(|it| it.find(key.name)).collect();
                    Key { form: self.complete(key.form, &values), ..key }
                };
                Form::Table(keys.into_iter().map(complete).collect())
            }
            other => other,
        }
    }

    /// The tables among `examples` pool their keys. A key is needed if each of them needed it.
    fn noted_of(&self, examples: &[&Node<'_>]) -> Form {
        let noted = examples.iter().filter_map(|example| self.0.get(&example.whereabouts()));
        let (tables, mut sorts): (Vec<_>, Vec<_>) =
            noted.cloned().partition(|form| matches!(form, Form::Table(_)));
        sorts.dedup();

        let mut pooled = Form::Deferred;
        tables.iter().for_each(|table| pooled.absorb(table.clone()));
        if let Form::Table(keys) = &mut pooled {
            for key in keys {
                let is_same = |other: &Key| other.name == key.name && other.is_needed;
                let needs =
                    |table: &Form| matches!(table, Form::Table(it) if it.iter().any(is_same));
                key.is_needed = tables.iter().all(needs);
            }
            sorts.push(self.complete(pooled, examples));
        }
        if sorts.len() > 1 { Form::Either(sorts) } else { sorts.pop().unwrap_or(Form::Deferred) }
    }
}
