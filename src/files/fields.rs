//! Takes typed values out of [`Json`], and finds all the faults of a file in one pass.

use std::ops::RangeInclusive;

use super::json::{Json, Value};
use super::{Diagnostic, Diagnostics, Faults, Text, suggestion};

/// Keys that people add for their own use.
const NOTES: [&str; 5] = ["comment", "description", "name", "note", "title"];

/// Whatever returns `None` has recorded a fault.
pub struct Fields<'a> {
    faults: Faults<'a>,
    synonyms: &'a [(&'a str, &'a str)],
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { faults: Faults::new(text), synonyms: &[] }
    }

    /// Words that people write, each with the word to suggest for it.
    pub fn with_synonyms(self, synonyms: &'a [(&'a str, &'a str)]) -> Self {
        Self { synonyms, ..self }
    }

    pub fn finish(self) -> Result<(), Diagnostics> {
        self.faults.finish()
    }

    /// Refuses a file that is newer than `newest`. One that names no version is of the first.
    pub fn version(&self, root: &Json, newest: i32) -> Option<()> {
        let Some(json) = root.get("version") else { return Some(()) };
        let version = self.number(json, "`version`", 1..=i32::MAX)?;
        let message =
            format!("this file is version {version}; this duskcast reads up to version {newest}");
        if version > newest {
            self.advise(json, message, "install a newer duskcast")
        } else {
            Some(())
        }
    }

    /// The one of `choices` that the word at `key` names.
    pub fn choice<T: Copy>(
        &self,
        object: &Json,
        key: &str,
        what: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let json = self.need(object, key)?;
        self.named(json, self.words(json, key)?, what, choices)
    }

    /// The one of `choices` that `word` names. A fault is laid at `json`.
    pub fn named<T: Copy>(
        &self,
        json: &Json,
        word: &str,
        what: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, choice)| choice).or_else(|| {
            let help = self.advice(word, choices.iter().map(|&(name, _)| name));
            self.advise(json, format!("unknown {what} `{}`", short(word)), &help)
        })
    }

    pub fn words<'j>(&self, json: &'j Json, key: &str) -> Option<&'j str> {
        json.words().or_else(|| self.fault(json, format!("`{key}` must be a word in quotes")))
    }

    pub fn list<'j>(&self, object: &'j Json, key: &str, most: usize) -> Option<&'j [Json]> {
        self.entries(self.need(object, key)?, key, 0..=most)
    }

    /// The entries of `json`, which is or lies in the value of `key`.
    pub fn entries<'j>(
        &self,
        json: &'j Json,
        key: &str,
        count: RangeInclusive<usize>,
    ) -> Option<&'j [Json]> {
        let limit = match json.list() {
            Some(list) if count.contains(&list.len()) => return Some(list),
            Some(list) if list.len() < *count.start() => format!("least is {}", count.start()),
            Some(_) => format!("most is {}", count.end()),
            None => return self.fault(json, format!("`{key}` must be a list, in [ and ]")),
        };
        self.fault(json, format!("`{key}` has {} entries; the {limit}", json.list()?.len()))
    }

    pub fn number(&self, json: &Json, what: &str, range: RangeInclusive<i32>) -> Option<i32> {
        let (low, high) = (range.start(), range.end());
        match json.whole() {
            Some(number) if range.contains(&number) => Some(number),
            Some(..0) if *low >= 0 => {
                self.fault(json, format!("{what} is negative; it must be from {low} to {high}"))
            }
            _ => self.fault(json, format!("{what} must be a whole number from {low} to {high}")),
        }
    }

    pub fn need<'j>(&self, object: &'j Json, key: &str) -> Option<&'j Json> {
        object.get(key).or_else(|| self.fault(object, format!("`{key}` is missing here")))
    }

    pub fn object(&self, json: &Json, what: &str) -> Option<()> {
        json.is_object()
            .then_some(())
            .or_else(|| self.fault(json, format!("{what} must be an object, in {{ and }}")))
    }

    /// A misspelt key that is optional would otherwise be lost in silence.
    pub fn only(&self, object: &Json, known: &[&str]) {
        let Value::Object(entries) = &object.value else { return };
        for (key, json) in entries.iter().take_while(|_| !self.faults.is_full()) {
            let is_known = known.iter().chain(&NOTES).any(|name| name.eq_ignore_ascii_case(key));
            if !is_known && !key.starts_with(['_', '$', '/', '#']) {
                let help = self.advice(key, known.iter().copied());
                self.advise::<()>(json, format!("unknown key `{}`", short(key)), &help);
            }
        }
    }

    pub fn fault<T>(&self, json: &Json, message: impl AsRef<str>) -> Option<T> {
        self.faults.at_offset(json.offset, Diagnostic::error(message));
        None
    }

    pub fn advise<T>(&self, json: &Json, message: String, help: &str) -> Option<T> {
        self.faults.at_offset(json.offset, Diagnostic::error(message).with_help(help));
        None
    }

    fn advice<'k>(&self, word: &str, known: impl Iterator<Item = &'k str>) -> String {
        // Once the faults are full nobody will read it, and it is slow to work out.
        if self.faults.is_full() {
            return String::new();
        }
        let meant = self.synonyms.iter().find(|(synonym, _)| synonym.eq_ignore_ascii_case(word));
        suggestion(meant.map_or(word, |(_, name)| name), known)
    }
}

fn short(word: &str) -> String {
    word.chars().take(40).collect()
}
