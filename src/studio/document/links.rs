//! A map's links, and the links of its game's other maps that lead to it.
//!
//! Another map's TOML file joins the document once an edit has to change it, and from then on is
//! undone, kept and saved with the rest.

use std::path::Path;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike};

use super::Document;
use super::carry::{Motion, cell_of, shift};
use crate::content::toml_edits::lists;
use crate::content::{Subfolder, toml_edits as toml};
use crate::files::{self, printable};
use crate::grid::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Its place in the file's list.
    pub index: usize,
    pub at: Cell,
    pub to: String,
    /// With none, the player comes out at the start.
    pub arrive: Option<Cell>,
}

/// The links in a map's TOML file.
pub fn read(notes: &str) -> Vec<Link> {
    let mut file: DocumentMut = notes.parse().unwrap_or_default();
    let link = |(index, entry): (usize, &mut dyn TableLike)| {
        let to = entry.get("to").and_then(Item::as_str).unwrap_or_default().to_owned();
        Some(Link { index, at: cell_of(entry, "at")?, to, arrive: cell_of(entry, "arrive") })
    };
    lists::entries(&mut file, "link").into_iter().enumerate().filter_map(link).collect()
}

/// Maps are files, whose names match in any letter case.
pub fn is_same_map(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

pub(super) fn leads_to(link: &dyn TableLike, map: &str) -> bool {
    link.get("to").and_then(Item::as_str).is_some_and(|to| is_same_map(to, map))
}

impl Document {
    pub fn links(&self) -> Vec<Link> {
        read(&self.texts()[0])
    }

    /// Makes the cell `at` of `map`, which is this one or one beside it, lead to `to`.
    pub fn set_link(
        &mut self,
        map: &str,
        at: Cell,
        to: &str,
        arrive: Option<Cell>,
    ) -> Result<(), String> {
        let text = self.join(map)?;
        let old = read(&self.texts()[text]).into_iter().rfind(|link| link.at == at);
        let new = toml::edited(&self.texts()[text], |file| {
            let index = old.map_or_else(|| lists::entries(file, "link").len(), |old| old.index);
            if index == lists::entries(file, "link").len() {
                let entry = InlineTable::from_iter([("at", toml::cell(at))]);
                lists::insert(file, "link", index, entry);
            }
            if let Some(entry) = lists::entries(file, "link").get_mut(index) {
                toml::set(*entry, "to", toml::words(to));
                toml::set(*entry, "arrive", arrive.map(toml::cell));
            }
        });
        if !read(&new).iter().any(|link| link.at == at && link.to == to) {
            return Err(format!("No link can be added to {}.toml as it is.", printable(map)));
        }
        self.set_text(text, &new);
        Ok(())
    }

    /// Each cell of this map that a link comes out at, with the map that the link is on.
    pub fn arrivals(&self) -> Vec<(Cell, String)> {
        let own = (self.origin.name(), self.texts()[0].clone());
        let mut arrivals = Vec::new();
        for (map, text) in self.other_notes().into_iter().chain([own]) {
            let links = read(&text).into_iter();
            let here = links.filter(|link| is_same_map(&link.to, &self.origin.name()));
            arrivals.extend(here.filter_map(|link| Some((link.arrive?, map.clone()))));
        }
        arrivals
    }

    /// The other maps whose links come out on cells that `motion` moves, each with its TOML file
    /// after that. It is for [`Self::set_other_notes`], once the rest of the edit is sure.
    pub(super) fn moved_arrivals(&self, motion: &Motion) -> Result<Vec<(String, String)>, String> {
        let own = self.origin.name();
        let mut changed = Vec::new();
        for (map, old) in self.other_notes() {
            let links = read(&old).into_iter().filter(|link| is_same_map(&link.to, &own));
            if links.filter_map(|link| link.arrive).any(|cell| motion.loses(cell)) {
                let map = printable(&map);
                return Err(format!("The link from {map} would then come out off the map."));
            }
            let new = toml::edited(&old, |file| {
                for link in
                    lists::entries(file, "link").into_iter().filter(|it| leads_to(*it, &own))
                {
                    shift(link.get_mut("arrive"), motion);
                }
            });
            if new != old {
                changed.push((map, new));
            }
        }
        Ok(changed)
    }

    pub(super) fn set_other_notes(&mut self, changed: Vec<(String, String)>) -> Result<(), String> {
        let joined = changed.iter().map(|(map, _)| self.join(map));
        let texts: Vec<_> = joined.collect::<Result<_, _>>()?;
        for (text, (_, new)) in texts.into_iter().zip(changed) {
            self.set_text(text, &new);
        }
        Ok(())
    }

    /// The TOML files of the game's other maps that may have links, as a save would leave them.
    fn other_notes(&self) -> Vec<(String, String)> {
        let folder = self.origin.folder.as_ref().filter(|_| self.origin.game_folder().is_some());
        let Some(folder) = folder else { return Vec::new() };
        let mut all: Vec<_> = self.joined().map(|(map, text)| (map, text.to_owned())).collect();
        for path in files::entries(&Path::new(".").join(folder)) {
            let map = files::stem(&path);
            let is_known = is_same_map(&map, &self.origin.name())
                || all.iter().any(|(other, _)| is_same_map(other, &map));
            if files::has_extension(&path, "toml")
                && !is_known
                && let Ok(text) = Subfolder::Maps.read(&path)
                && text.as_str().contains("link")
            {
                all.push((map, text.with_plain_ends()));
            }
        }
        all
    }
}
