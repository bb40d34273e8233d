//! Finds a key of a JSON table that is given two different values.

use std::collections::BTreeMap;

use super::node::{Node, Value};
use super::reader::NOTE_MARKS;
use crate::files::Diagnostic;

impl Node<'_> {
    pub(super) fn refuse_duplicates(&self) -> Result<(), Diagnostic> {
        let mut seen = BTreeMap::new();
        for (key, value) in self.entries().filter(|(key, _)| !is_remark(key.as_str())) {
            let name = key.as_str();
            // A key of one letter may be a legend's, in which case matters.
            let folded = if name.len() > 1 { name.to_ascii_lowercase() } else { name.to_owned() };
            let (first, first_value) = *seen.entry(folded).or_insert((key, value));
            if !std::ptr::eq(first, key) && !first_value.is_like(value) {
                let (line, _) = first.blame(Diagnostic::error("")).position().unwrap_or_default();
                let fault = Diagnostic::error(format!("`{name:.40}` is given two values"))
                    .with_help(format!("the other is at line {line}; keep only one"));
                return Err(key.blame(fault));
            }
            value.refuse_duplicates()?;
        }
        self.all_items().iter().try_for_each(Self::refuse_duplicates)
    }

    fn is_like(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Switch(own), Value::Switch(other)) => own == other,
            (Value::Fraction(own), Value::Fraction(other)) => own.total_cmp(other).is_eq(),
            (Value::Words(own), Value::Words(other)) => own == other,
            (Value::List(own), Value::List(other)) => {
                own.len() == other.len() && own.iter().zip(other).all(|(a, b)| a.is_like(b))
            }
            (Value::Table(own), Value::Table(other)) => {
                let mut pairs = own.entries.iter().zip(&other.entries);
                own.entries.len() == other.entries.len()
                    && pairs.all(|(a, b)| a.0.is_like(&b.0) && a.1.is_like(&b.1))
            }
            _ => false,
        }
    }
}

/// People repeat such a key, for want of comments. The reader's other `NOTES`, such as `name`, are
/// real keys of some files.
fn is_remark(key: &str) -> bool {
    key.len() > 1 && key.starts_with(NOTE_MARKS)
        || ["comment", "note"].iter().any(|it| it.eq_ignore_ascii_case(key))
}
