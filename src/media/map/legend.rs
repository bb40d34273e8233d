//! Gives each look in a picture a character of the map, and a line of its legend.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::colour::Colour;
use crate::content::glyph::{LETTER_I, refusal};
use crate::content::{Material, Materials, Tile};
use crate::english::counted;

/// What is written for the two characters that a map reads as something else.
const RESERVED: [(char, char); 2] = [('i', LETTER_I), ('@', '©')];

/// A character of the picture in one pair of colours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    glyph: char,
    is_lettering: bool,
    ink: Option<Colour>,
    paper: Option<Colour>,
}

impl Look {
    pub fn of(tile: Tile, is_lettering: bool) -> Self {
        // A blank's ink cannot be seen in REXPaint, but the game draws a dot in it.
        let ink = tile.ink.filter(|_| tile.glyph != ' ');
        Self { glyph: tile.glyph, is_lettering, ink, paper: tile.paper }
    }

    /// Looks of one kind differ only in their colours.
    fn kind(self) -> (char, bool) {
        (self.glyph, self.is_lettering)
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
    pub fn new(cells: impl Iterator<Item = Look>, materials: &'a Materials) -> Self {
        let mut counts = BTreeMap::<Look, usize>::new();
        cells.for_each(|look| *counts.entry(look).or_default() += 1);
        let mut looks: Vec<_> = counts.keys().copied().collect();
        looks.sort_by_key(|look| Reverse(counts[look]));
        // Every kind needs a character before any gets a second.
        let mut kinds = BTreeSet::new();
        let (firsts, others): (Vec<_>, Vec<_>) =
            looks.into_iter().partition(|look| kinds.insert(look.kind()));

        let mut legend = Self { materials, entries: BTreeMap::new(), merged: BTreeMap::new() };
        let known: BTreeSet<_> = materials.iter().map(|material| material.character).collect();
        let mut spare = stand_ins().filter(|c| !known.contains(c));
        let mut taken = BTreeSet::new();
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

    pub fn to_toml(&self) -> String {
        let lines = self.entries.iter().map(|(&look, &character)| self.line(look, character));
        format!("\n[legend]\n{}", lines.collect::<String>())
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
            |look| look.is_lettering,
        ));
        remarks.extend(self.about("these letters are taken for their materials", |look| {
            look.glyph.is_alphanumeric() && look.glyph != 'i' && self.material(look).is_some()
        }));
        remarks.extend(self.about(
            "these have their materials' roles, as doors, keys, torches or exits",
            |look| !look.is_lettering && role(look).is_some(),
        ));
        remarks.extend(
            self.about("solid and walkable are guesses, to check in the legend, for", |look| {
                !look.is_lettering && self.material(look).is_none()
            }),
        );
        remarks
    }

    /// `words`, and the characters of the looks that pass `test`, if any do.
    fn about(&self, words: &str, test: impl Fn(Look) -> bool) -> Option<String> {
        let looks = self.entries.keys().filter(|&&look| test(look));
        let glyphs: BTreeSet<_> = looks.map(|look| written(look.glyph)).collect();
        let glyphs: String = glyphs.into_iter().flat_map(|glyph| [' ', glyph]).collect();
        (!glyphs.is_empty()).then(|| format!("{words}:{glyphs}"))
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
        self.known(look.glyph).filter(|_| !look.is_lettering)
    }

    fn line(&self, look: Look, character: char) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let is_stand_in = character != written(look.glyph);
        let material = self.material(look);
        let mut fields = Vec::new();
        // An entry replaces all that the folder's legend says, so the name and the role are said again.
        let name = material.map(|it| it.name).or(look.is_lettering.then_some("lettering"));
        fields.extend(name.map(|name| format!("name = {}", quoted(name))));
        fields.extend(material.and_then(|it| it.role).map(|role| format!("role = \"{role}\"")));
        if material.is_none() || is_stand_in {
            let (solid, walkable) =
                material.map_or(guess(look.glyph), |it| (it.solid, it.walkable));
            fields.push(format!("solid = {solid}, walkable = {walkable}"));
        }
        if is_stand_in || (look.glyph != ' ' && character != look.glyph) {
            fields.push(format!("glyph = {}", quoted(&look.glyph.to_string())));
        }
        fields.extend(look.ink.map(|ink| format!("colour = \"{ink}\"")));
        fields.extend(look.paper.map(|paper| format!("background = \"{paper}\"")));
        format!("{} = {{ {} }}\n", quoted(&character.to_string()), fields.join(", "))
    }
}

/// The map's character for a glyph of the picture. Blanks as `i` keep the map's edges.
fn written(glyph: char) -> char {
    let reserved = RESERVED.iter().find(|(drawn, _)| *drawn == glyph);
    reserved.map_or(if glyph == ' ' { 'i' } else { glyph }, |&(_, stand_in)| stand_in)
}

/// Latin and Cyrillic letters, Braille and Canadian syllabics. No picture uses them, since code
/// page 437 has only `ƒ`.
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
