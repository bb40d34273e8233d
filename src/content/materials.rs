use std::collections::{BTreeMap, BTreeSet};

use super::Role;
use super::glyph::{refusal, unblank};
use super::legend::{Entry, Legend};
use crate::colour::Colour;
use crate::files::{Diagnostic, Diagnostics, Faults, Text};

/// What one character of a map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material<'a> {
    /// The character in the map; a blank is a space.
    pub character: char,
    /// What a player is told it is.
    pub name: &'a str,
    /// The character to draw.
    pub glyph: char,
    /// The glyph's colour in full light.
    pub colour: Colour,
    /// The colour behind the glyph in full light.
    pub background: Colour,
    /// Whether it blocks light. A door does, while it is closed.
    pub solid: bool,
    /// Whether it can be walked on. A door can, by whoever may open it.
    pub walkable: bool,
    /// What else it does.
    pub role: Option<Role>,
}

/// What every character is made of. One that is in neither list is seen through but not walked on.
///
/// ```
/// use duskcast::content::Materials;
///
/// // Reeds block light, but can be walked through.
/// let materials = Materials::new(['#', '"'], [' ', '"']);
/// assert!(materials.get('"').solid && materials.get('"').walkable);
/// assert!(!materials.get('~').solid && !materials.get('~').walkable);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Materials {
    entries: BTreeMap<char, Entry>,
}

impl Materials {
    /// Materials from the characters that block light and those that can be walked on.
    /// As in the files, `i` stands for a space.
    pub fn new(
        solid: impl IntoIterator<Item = char>,
        walkable: impl IntoIterator<Item = char>,
    ) -> Self {
        let mut entries = BTreeMap::<char, Entry>::new();
        for c in solid {
            entries.entry(unblank(c)).or_default().solid = Some(true);
        }
        for c in walkable {
            entries.entry(unblank(c)).or_default().walkable = Some(true);
        }
        Self { entries }
    }

    #[cfg(feature = "studio")]
    pub(crate) fn is_named(&self, character: char) -> bool {
        self.entries.get(&character).is_some_and(|entry| entry.name.is_some())
    }

    /// The material of a character, with plain looks where the legend gives none.
    pub fn get(&self, character: char) -> Material<'_> {
        static UNLISTED: Entry = Entry {
            name: None,
            glyph: None,
            colour: None,
            background: None,
            role: None,
            solid: None,
            walkable: None,
        };
        let character = unblank(character);
        let entry = self.entries.get(&character).unwrap_or(&UNLISTED);
        let solid = entry.solid == Some(true);
        let walkable = entry.walkable == Some(true);
        let (solid, walkable) = match entry.role {
            Some(Role::Door(_)) => (true, true),
            Some(Role::Key(_) | Role::Exit) => (solid, true),
            Some(Role::Torch) | None => (solid, walkable),
        };
        let (name, colour, background) = match (entry.role, solid, walkable) {
            (Some(Role::Door(_)), ..) => ("door", 0xd9a35c, 0x5a3a1c),
            (Some(Role::Key(_)), ..) => ("key", 0xffd866, 0x4a3e2c),
            (Some(Role::Torch), ..) => ("torch", 0xffc860, 0x7a4a1c),
            (Some(Role::Exit), ..) => ("exit", 0xffffff, 0x4a3e2c),
            (None, true, false) => ("wall", 0xe6dcc8, 0x7a7062),
            (None, true, true) => ("curtain", 0xe08a9a, 0x5c2836),
            (None, false, true) => ("floor", 0x9a8a6c, 0x4a3e2c),
            (None, false, false) => ("window or water", 0x8ec8f0, 0x24425e),
        };
        Material {
            character,
            name: entry.name.as_deref().unwrap_or(name),
            glyph: entry.glyph.unwrap_or(character),
            colour: entry.colour.unwrap_or(Colour::hex(colour)),
            background: entry.background.unwrap_or(Colour::hex(background)),
            solid,
            walkable,
            role: entry.role,
        }
    }

    /// Every material that a list or a legend names, in the order of their characters.
    pub fn iter(&self) -> impl Iterator<Item = Material<'_>> {
        self.entries.keys().map(|&c| self.get(c))
    }

    /// Takes from `others` each character that these do not describe.
    pub(crate) fn fill_from(&mut self, others: &Self) {
        for (&c, entry) in &others.entries {
            self.entries.entry(c).or_insert_with(|| entry.clone());
        }
    }

    /// Lays `legend` over what is known: each entry replaces the looks and the role of its character.
    pub(crate) fn describe(&mut self, legend: Legend) {
        for (c, new) in legend {
            let old = self.entries.entry(c).or_default();
            *old = Entry {
                solid: new.solid.or(old.solid),
                walkable: new.walkable.or(old.walkable),
                ..new
            };
        }
    }
}

/// Reads `solid.txt` or `walkable.txt`: one character a line.
pub(crate) fn read_list(text: &Text) -> Result<BTreeSet<char>, Diagnostics> {
    let faults = Faults::new(text);
    let mut list = BTreeSet::new();
    for line in text.lines().take_while(|_| !faults.is_full()) {
        let mut marks =
            line.text.chars().enumerate().filter(|(_, c)| !matches!(c, ' ' | '\t' | '\u{a0}'));
        let Some((index, c)) = marks.next() else { continue };
        if let Some(fault) = refusal(c) {
            faults.at(line, index, fault);
        } else if let Some((index, extra)) = marks.next() {
            let crowded = || {
                Diagnostic::error("this line has more than one character")
                    .with_help("write one character a line, and 'i' for a blank")
            };
            faults.at(line, index, refusal(extra).unwrap_or_else(crowded));
        }
        list.insert(unblank(c));
    }
    faults.finish().map(|()| list)
}
