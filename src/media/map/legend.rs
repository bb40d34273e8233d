//! Gives each look in a picture a character of the map, and a line of its legend.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use toml_edit::InlineTable;

use crate::colour::Colour;
use crate::content::glyph::{LETTER_I, refusal};
use crate::content::{Material, Materials, Role, Tile};
use crate::english::counted;
use crate::media::spaced;

/// What is written for the two characters that a map reads as something else.
const RESERVED: [(char, char); 2] = [('i', LETTER_I), ('@', '©')];

/// What a cell is, apart from how it is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// What the materials make of its character, or else a guess.
    Material,
    Lettering,
    /// What a tile that has no character says of itself.
    Tile(Nature),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    Floor,
    Wall,
    Water,
    Curtain,
    Door,
}

impl Nature {
    pub fn glyph(self) -> char {
        ['.', '#', '~', '"', '+'][self as usize]
    }

    fn name(self) -> &'static str {
        ["floor", "wall", "water", "curtain", "door"][self as usize]
    }

    /// Whether it is solid, and whether walkable.
    fn flags(self) -> (bool, bool) {
        (!matches!(self, Self::Floor | Self::Water), !matches!(self, Self::Wall | Self::Water))
    }
}

/// A character of the picture in one pair of colours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    glyph: char,
    meaning: Meaning,
    ink: Option<Colour>,
    paper: Option<Colour>,
}

impl Look {
    pub fn of(tile: Tile, meaning: Meaning) -> Self {
        // A blank's ink cannot be seen in REXPaint, but the game draws a dot in it.
        let ink = tile.ink.filter(|_| tile.glyph != ' ');
        Self { glyph: tile.glyph, meaning, ink, paper: tile.paper }
    }

    /// Looks of one kind differ only in their colours.
    fn kind(self) -> (char, Meaning) {
        (self.glyph, self.meaning)
    }

    fn distance(self, other: Self) -> u32 {
        let apart = |a: Option<Colour>, b: Option<Colour>| {
            a.unwrap_or(Colour::NIGHT).distance(b.unwrap_or(Colour::NIGHT))
        };
        apart(self.ink, other.ink) + apart(self.paper, other.paper)
    }
}

pub struct Legend<'a> {
    materials: &'a Materials,
    /// The looks that have a character of their own.
    entries: BTreeMap<Look, char>,
    /// The rest, for which none was left, each with the character of the nearest.
    merged: BTreeMap<Look, char>,
}

impl<'a> Legend<'a> {
    /// A character's commonest look is written as itself, and its others as stand-ins.
    /// The characters that are `taken` mean something else in the map.
    pub fn new(
        cells: impl Iterator<Item = Look>,
        materials: &'a Materials,
        mut taken: BTreeSet<char>,
    ) -> Self {
        let mut counts = BTreeMap::<Look, usize>::new();
        cells.for_each(|look| *counts.entry(look).or_default() += 1);
        let mut looks: Vec<_> = counts.keys().copied().collect();
        looks.sort_by_key(|look| Reverse(counts[look]));
        // Every kind needs a character before any gets a second.
        let mut kinds = BTreeSet::new();
        let (firsts, others): (Vec<_>, Vec<_>) =
            looks.into_iter().partition(|look| kinds.insert(look.kind()));

        let mut legend = Self { materials, entries: BTreeMap::new(), merged: BTreeMap::new() };
        let mut known = taken.clone();
        known.extend(materials.iter().map(|material| material.character));
        known.extend(firsts.iter().map(|look| look.glyph));
        let mut spare = stand_ins().filter(|c| !known.contains(c));
        for look in firsts.into_iter().chain(others) {
            let own = Some(written(look.glyph)).filter(|&own| taken.insert(own));
            match own.or_else(|| spare.next()) {
                Some(character) => legend.entries.insert(look, character),
                None => legend.merged.insert(look, legend.nearest(look)),
            };
        }
        legend
    }

    pub fn character(&self, look: Look) -> char {
        self.entries.get(&look).unwrap_or_else(|| &self.merged[&look]).to_owned()
    }

    /// The lines of the legend.
    pub fn lines(&self) -> impl Iterator<Item = (char, InlineTable)> {
        self.entries.iter().map(|(&look, &character)| (character, self.line(look, character)))
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let reasons = ["a map reads 'i' as a blank, so each", "a map has one start, so each other"];
        for ((glyph, stand_in), reason) in RESERVED.into_iter().zip(reasons) {
            if self.entries.keys().any(|look| look.glyph == glyph) {
                remarks.push(format!(
                    "{reason} '{glyph}' is written as '{stand_in}', which the legend draws as '{glyph}'"
                ));
            }
        }
        let stand_ins = self.entries.iter().filter(|(look, c)| written(look.glyph) != **c).count();
        if stand_ins > 0 {
            remarks.push(format!(
                "a character has one line in a legend, so its other colours and uses are written as \
                 {}, which the legend draws as that character",
                counted(stand_ins, "stand-in")
            ));
        }
        if !self.merged.is_empty() {
            remarks.push(format!(
                "the stand-ins ran out, so the {} rarest pairs of colours became their nearest",
                self.merged.len()
            ));
        }

        let role = |look: Look| self.known(look.glyph).and_then(|material| material.role);
        remarks.extend(self.about(
            "these are lettering, which is floor, in some places or all; \
             `--letters-as-materials` gives them their materials and roles",
            |look| look.meaning == Meaning::Lettering,
        ));
        remarks.extend(self.about("these letters are taken for their materials", |look| {
            look.glyph.is_alphanumeric() && look.glyph != 'i' && self.material(look).is_some()
        }));
        remarks.extend(self.about(
            "these have their materials' roles, as doors, keys, torches or exits",
            |look| look.meaning == Meaning::Material && role(look).is_some(),
        ));
        remarks.extend(
            self.about("solid and walkable are guesses, to check in the legend, for", |look| {
                look.meaning == Meaning::Material && self.material(look).is_none()
            }),
        );
        remarks
    }

    /// `words`, and the characters of the looks that pass `test`, if any do.
    fn about(&self, words: &str, test: impl Fn(Look) -> bool) -> Option<String> {
        let looks = self.entries.keys().filter(|&&look| test(look));
        let glyphs: BTreeSet<_> = looks.map(|look| written(look.glyph)).collect();
        (!glyphs.is_empty()).then(|| format!("{words}: {}", spaced(glyphs)))
    }

    fn nearest(&self, look: Look) -> char {
        let first = Look { ink: None, paper: None, ..look };
        let alike = self.entries.range(first..).take_while(|(it, _)| it.kind() == look.kind());
        let nearest = alike.min_by_key(|(other, _)| other.distance(look));
        nearest.map_or(written(look.glyph), |(_, &character)| character)
    }

    fn known(&self, glyph: char) -> Option<Material<'a>> {
        let character = self.materials.get(written(glyph)).character;
        self.materials.iter().find(|material| material.character == character)
    }

    fn material(&self, look: Look) -> Option<Material<'a>> {
        self.known(look.glyph).filter(|_| look.meaning == Meaning::Material)
    }

    fn line(&self, look: Look, character: char) -> InlineTable {
        let is_stand_in = character != written(look.glyph);
        // An entry replaces all that the folder's legend says, so the name and the role are said again.
        let (name, role, flags) = match (look.meaning, self.material(look)) {
            (Meaning::Tile(nature), _) => {
                let role = (nature == Nature::Door).then_some(Role::Door(None));
                (Some(nature.name()), role, Some(nature.flags()))
            }
            (_, Some(it)) => {
                (Some(it.name), it.role, is_stand_in.then_some((it.solid, it.walkable)))
            }
            (Meaning::Lettering, None) => (Some("lettering"), None, Some(guess(look.glyph))),
            (Meaning::Material, None) => (None, None, Some(guess(look.glyph))),
        };
        let needs_glyph = is_stand_in || (look.glyph != ' ' && character != look.glyph);
        let fields: [(&str, Option<toml_edit::Value>); 7] = [
            ("name", name.map(Into::into)),
            ("role", role.map(|role| role.to_string().into())),
            ("solid", flags.map(|(solid, _)| solid.into())),
            ("walkable", flags.map(|(_, walkable)| walkable.into())),
            ("glyph", needs_glyph.then(|| look.glyph.to_string().into())),
            ("colour", look.ink.map(|ink| ink.to_string().into())),
            ("background", look.paper.map(|paper| paper.to_string().into())),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

/// The map's character for a glyph of the picture. Blanks as `i` keep the map's edges.
fn written(glyph: char) -> char {
    let reserved = RESERVED.iter().find(|(drawn, _)| *drawn == glyph);
    reserved.map_or(if glyph == ' ' { 'i' } else { glyph }, |&(_, stand_in)| stand_in)
}

/// Latin and Cyrillic letters, Braille and Canadian syllabics. Code page 437 has only `ƒ`.
fn stand_ins() -> impl Iterator<Item = char> {
    let ranges = ['Ā'..='ʯ', 'Ѐ'..='ҁ', 'Ḁ'..='ỿ', '⠁'..='⣿', 'ᐁ'..='ᙬ'];
    ranges.into_iter().flatten().filter(|&c| c != LETTER_I && c != 'ƒ' && refusal(c).is_none())
}

/// Whether a character looks solid, and whether walkable.
fn guess(glyph: char) -> (bool, bool) {
    match glyph {
        '░' => (false, true),
        '#' | '─'..='▟' | '■' | '◘' | '◙' | '♣' | '♠' | '▲' => (true, false),
        '~' | '≈' => (false, false),
        _ => (false, true),
    }
}
