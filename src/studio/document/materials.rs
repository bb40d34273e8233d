//! Changes to the two material lists and the legend, which are one document.

use toml_edit::{InlineTable, Item};

use super::Document;
use super::notes::Fields;
use crate::content::glyph::unblank;
use crate::content::legend::{self, Legend};
use crate::content::materials::read_list;
use crate::content::{Materials, toml_edits as toml};
use crate::files::{Diagnostics, Text};

const LEGEND: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Solid,
    Walkable,
}

/// The materials that the three files give, and what the legend itself says.
pub(super) fn read(files: &[&Text]) -> Result<(Materials, Legend), Diagnostics> {
    let lists = Diagnostics::both(read_list(files[0]), read_list(files[1]));
    let ((solid, walkable), legend) = Diagnostics::both(lists, legend::read_file(files[LEGEND]))?;
    let mut materials = Materials::new(solid, walkable);
    materials.describe(legend.clone());
    Ok((materials, legend))
}

/// `own`, with each entry of `built_in` that it lacks.
pub(super) fn merged_legend(own: &str, built_in: &str) -> String {
    let mut known = built_in.parse::<toml_edit::DocumentMut>().unwrap_or_default();
    toml::edited(own, |file| {
        let legend = toml::table(file, "legend");
        for (key, entry) in toml::table(&mut known, "legend").iter() {
            if key.parse().is_ok_and(|c| key_of(legend, c).is_none()) {
                legend.insert(key, entry.clone());
            }
        }
    })
}

impl Document {
    pub fn materials(&self) -> (Materials, Legend) {
        let texts: Vec<_> = self.texts().iter().map(|text| Text::new("", text)).collect();
        read(&texts.iter().collect::<Vec<_>>()).unwrap_or_default()
    }

    pub fn set_listed(&mut self, list: List, c: char, listed: bool) {
        let text = &self.texts()[list as usize];
        let names_it = |line: &&str| line.trim().parse().is_ok_and(|own| unblank(own) == c);
        let new = match (text.lines().any(|line| names_it(&line)), listed) {
            (false, true) => format!("{text}{}\n", spelled(c)),
            (true, false) => {
                text.lines().filter(|line| !names_it(line)).flat_map(|line| [line, "\n"]).collect()
            }
            _ => return,
        };
        self.set_text(list as usize, &new);
    }

    /// Changes what the legend says of `c`. With no fields, removes its entry.
    pub fn describe(&mut self, c: char, fields: Option<Fields>) -> Result<(), String> {
        let text = described(&self.texts()[LEGEND], c, fields);
        legend::read_file(&Text::new("", &text)).map_err(|faults| faults.cause())?;
        self.set_text(LEGEND, &text);
        Ok(())
    }
}

/// `text` with what its `[legend]` says of `c` changed. With no fields, the entry is removed.
pub fn described(text: &str, c: char, fields: Option<Fields>) -> String {
    toml::edited(text, |file| {
        let legend = toml::table(file, "legend");
        let key = key_of(legend, c).unwrap_or_else(|| spelled(c).to_string());
        let Some(fields) = fields else { return toml::set(legend, &key, None) };
        if !legend.contains_key(&key) {
            toml::set(legend, &key, Some(InlineTable::new().into()));
        }
        if let Some(entry) = legend.get_mut(&key).and_then(Item::as_table_like_mut) {
            fields.into_iter().for_each(|(key, value)| toml::set(entry, key, value));
        }
    })
}

/// A character as the files write it.
pub fn spelled(c: char) -> char {
    if c == ' ' { 'i' } else { c }
}

fn key_of(legend: &dyn toml_edit::TableLike, c: char) -> Option<String> {
    legend
        .iter()
        .map(|(key, _)| key)
        .find(|key| key.parse().is_ok_and(|own| unblank(own) == unblank(c)))
        .map(String::from)
}
