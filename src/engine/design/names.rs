//! The names that a game's files and scripts may use.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::value::Value;
use crate::files::{Diagnostic, data};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Noun {
    Kind,
    /// A drawn map or a generated level.
    Map,
    Plan,
    Mask,
    Page,
    Effect,
    Timer,
    Animation,
    Direction,
    NativeMind,
    NativeGenerator,
}

#[derive(Default)]
pub struct Names(BTreeMap<Noun, BTreeSet<String>>);

impl Names {
    pub fn add(&mut self, noun: Noun, names: impl IntoIterator<Item = String>) {
        self.0.entry(noun).or_default().extend(names);
    }

    pub fn all(&self, noun: Noun) -> impl Iterator<Item = &str> {
        self.0.get(&noun).into_iter().flatten().map(String::as_str)
    }

    pub fn has(&self, noun: Noun, word: &str) -> bool {
        self.0.get(&noun).is_some_and(|names| names.contains(word))
    }

    /// The name of a file, which matches in any letter case.
    pub fn file(&self, noun: Noun, word: &str) -> Option<&str> {
        self.all(noun).find(|name| name.to_lowercase() == word.to_lowercase())
    }

    /// The plan and the depth that `word` names, as in `cellar:3`.
    pub fn level<'w>(&self, word: &'w str) -> Option<(&'w str, i32)> {
        let (plan, depth) = word.split_once(':').unwrap_or((word, "1"));
        let depth = depth.parse().ok().filter(|depth| (1..=1_000_000).contains(depth))?;
        self.has(Noun::Plan, plan).then_some((plan, depth))
    }

    pub fn check(&self, noun: Noun, word: &str) -> Result<(), Diagnostic> {
        let is_known = match noun {
            Noun::Direction => return Value::from(word).facing().map(drop),
            Noun::Map => self.level(word).is_some() || self.file(noun, word).is_some(),
            Noun::Animation => self.file(noun, word).is_some(),
            _ => self.has(noun, word),
        };
        if is_known {
            return Ok(());
        }
        let called = match noun {
            Noun::Plan => "level".to_owned(),
            Noun::NativeGenerator => "generator".to_owned(),
            _ => format!("{noun:?}").to_lowercase(),
        };
        let plans = self.all(Noun::Plan).filter(|_| noun == Noun::Map);
        Err(data::unknown(&called, word, self.all(noun).chain(plans)))
    }
}
