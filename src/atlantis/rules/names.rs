//! Finds a row by any of its names, however they are typed.

use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub struct Names<I>(HashMap<String, I>);

impl<I: Copy> Names<I> {
    /// The first row to claim a name keeps it.
    pub fn add(&mut self, name: &str, id: I) {
        self.0.entry(folded(name)).or_insert(id);
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.0.get(&folded(name)).copied()
    }

    /// Advice on a name that was not found.
    pub fn advice(&self, name: &str) -> String {
        advice(&folded(name), self.0.keys().map(String::as_str))
    }
}

fn folded(name: &str) -> String {
    name.chars().map(|c| if c == '_' || c == '-' { ' ' } else { c.to_ascii_lowercase() }).collect()
}

/// Names the nearest of `known`. These lists are too long to print.
pub fn advice<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&word, &name.to_lowercase());
    // Among equals, a word is likelier to have been meant than an abbreviation.
    let nearest = known.min_by_key(|name| (distance(name), std::cmp::Reverse(name.len()), *name));
    nearest.map(|name| format!("did you mean `{name}`?")).unwrap_or_default()
}
