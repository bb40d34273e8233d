//! The kinds that a game's files give, as they are written.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item};

use crate::content::{Layer, Subfolder};
use crate::files::Diagnostics;
use crate::files::data::Node;

pub const FOLDER: &str = "things";
/// The longest chain of `like` that a game may have.
const DEEPEST: usize = 32;

pub struct GameKinds(BTreeMap<String, Item>);

impl GameKinds {
    /// Those of each of the layer's files whose stem `is_wanted`.
    pub fn read(
        layers: impl Iterator<Item = Layer>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Self, Diagnostics> {
        let mut kinds = BTreeMap::new();
        for layer in layers {
            for stem in layer.stems(FOLDER, "toml").into_iter().filter(|stem| is_wanted(stem)) {
                let file = document(&layer, &format!("{FOLDER}/{stem}.toml"))?;
                for (name, kind) in file.iter().filter(|(_, kind)| kind.is_table_like()) {
                    kinds.entry(name.to_owned()).or_insert_with(|| kind.clone());
                }
            }
        }
        Ok(Self(kinds))
    }

    /// The kind called `name`, then each that it is `like`.
    pub fn lineage(&self, name: &str) -> impl Iterator<Item = (&String, &Item)> {
        let like = |(_, kind): &(&String, &Item)| self.0.get_key_value(kind.get("like")?.as_str()?);
        std::iter::successors(self.0.get_key_value(name), like).take(DEEPEST)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// What a kind says under `key`, or has from one that it is `like`.
    pub fn get(&self, name: &str, key: &str) -> Option<&Item> {
        self.lineage(name).find_map(|(_, kind)| kind.get(key))
    }
}

/// One of a game's TOML files; an empty one if it has no such file.
pub fn document(layer: &Layer, path: &str) -> Result<DocumentMut, Diagnostics> {
    let Some(source) = layer.find(path) else { return Ok(DocumentMut::new()) };
    let text = source.read(Subfolder::Rules)?;
    // This says where a fault lies, as for any other file.
    Node::toml(&text)?;
    Ok(text.as_str().parse().unwrap_or_default())
}
