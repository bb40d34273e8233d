//! The one way from a TOML or JSON file to a typed value.
//!
//! A file is parsed into [`Node`]s, which know their places. A [`Reader`] hands those to serde's
//! derive, and gathers every fault with its line, its caret and a hint. The types of [`limits`]
//! say, in a field's attribute, what values it may have.
//!
//! In place of `#[serde(flatten)]`, which loses places, rename a field to start with `..`.

mod deserializer;
#[cfg(feature = "cli")]
mod json;
pub mod limits;
mod node;
mod reader;
#[cfg(test)]
mod tests;
mod toml;

use serde::de::DeserializeOwned;

pub use deserializer::refusal;
pub use node::Node;
pub use reader::{Reader, unknown};

use super::{Diagnostics, Text};

/// Reads a whole file whose version is at most `newest`.
pub fn read<T: DeserializeOwned>(root: &Node<'_>, newest: u32) -> Result<T, Diagnostics> {
    read_with(root, newest, |reader| reader.read(root))
}

/// [`read`], for a file with rules between its fields, or with keys that the author chooses.
pub fn read_with<T>(
    root: &Node<'_>,
    newest: u32,
    read: impl FnOnce(&Reader<'_>) -> Option<T>,
) -> Result<T, Diagnostics> {
    let reader = Reader::of_version(root, newest)?;
    let value = read(&reader);
    reader.refuse_unknown_keys(root);
    reader.finish(value)
}

/// Parses a TOML file, and lays it over the built-in one: each of its tables changes only the
/// keys that it gives, and a list replaces the list.
pub fn layered<'t>(own: &'t Text, built_in: &'t Text) -> Result<Node<'t>, Diagnostics> {
    Ok(Node::toml(own)?.laid_over(Node::toml(built_in)?, usize::MAX))
}
