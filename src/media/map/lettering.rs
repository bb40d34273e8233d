//! Tells the writing in a picture from the letters that draw its woods, walls and windows.

use std::collections::BTreeSet;

use crate::content::{Materials, Tile};
use crate::grid::{BitGrid, Cell, Grid};

/// The longest word that is taken for one only because of the words beside it.
const SHORT_WORD: usize = 4;

/// What a run of letters and digits, or one other character, seems to be by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Word,
    /// A word if it stands in a phrase, as the `A` of `A Dark Cave` does.
    ShortWord,
    /// A symbol with a role, such as the `+` of a door.
    Symbol,
    Space,
    Drawing,
}

struct Piece<'a> {
    column: usize,
    tiles: &'a [Tile],
    reading: Reading,
}

impl Piece<'_> {
    fn first(&self) -> Tile {
        self.tiles[0]
    }

    /// The column after its last.
    fn end(&self) -> usize {
        self.column + self.tiles.len()
    }
}

/// The characters that the materials know.
struct Known {
    /// Those with no role.
    scenery: BTreeSet<char>,
    with_roles: BTreeSet<char>,
}

/// The cells that are only writing.
pub fn find(tiles: &Grid<Tile>, materials: &Materials) -> BitGrid {
    let known = Known::of(materials);
    let mut lettering = BitGrid::new(tiles.size());
    for (y, row) in (0..).zip(tiles.rows()) {
        let mut mark = |x: usize| lettering.set(Cell::new(x as i32, y), true);
        for phrase in phrases(known.pieces(row)) {
            for piece in known.written(&phrase) {
                (piece.column..piece.end()).for_each(&mut mark);
            }
        }
        // A stray letter must not become a door, a key or a torch.
        let has_role = |glyph: char| glyph.is_alphanumeric() && known.with_roles.contains(&glyph);
        (0..row.len()).filter(|&x| has_role(row[x].glyph)).for_each(mark);
    }
    lettering
}

/// The groups of pieces in one ink that no more than a space parts.
fn phrases(pieces: Vec<Piece<'_>>) -> Vec<Vec<Piece<'_>>> {
    let mut phrases = Vec::new();
    let mut phrase: Vec<Piece<'_>> = Vec::new();
    for piece in pieces.into_iter().filter(|piece| piece.reading != Reading::Space) {
        let is_drawing = piece.reading == Reading::Drawing;
        let is_apart = |last: &Piece<'_>| {
            piece.column > last.end() + 1 || piece.first().ink != last.first().ink
        };
        if phrase.last().is_some_and(|last| is_drawing || is_apart(last)) {
            phrases.push(std::mem::take(&mut phrase));
        }
        if !is_drawing {
            phrase.push(piece);
        }
    }
    phrases.push(phrase);
    phrases
}

impl Known {
    fn of(materials: &Materials) -> Self {
        let (with_roles, scenery): (Vec<_>, Vec<_>) =
            materials.iter().partition(|material| material.role.is_some());
        Self {
            scenery: scenery.iter().map(|material| material.character).collect(),
            with_roles: with_roles.iter().map(|material| material.character).collect(),
        }
    }

    fn pieces<'a>(&self, row: &'a [Tile]) -> Vec<Piece<'a>> {
        // Three of one letter are a hedge or a wall, even where a word touches them.
        let mut may_be_written = Vec::new();
        for run in row.chunk_by(|a, b| a.glyph == b.glyph) {
            let glyph = run[0].glyph;
            let is_hedge = run.len() >= 3 && self.scenery.contains(&glyph);
            may_be_written.extend(run.iter().map(|_| glyph.is_alphanumeric() && !is_hedge));
        }

        let mut pieces = Vec::new();
        let mut column = 0;
        for run in may_be_written.chunk_by(|&a, &b| a && b) {
            let tiles = &row[column..column + run.len()];
            let reading = match tiles[0].glyph {
                _ if run[0] => self.reading(&tiles.iter().map(|it| it.glyph).collect::<Vec<_>>()),
                ' ' => Reading::Space,
                glyph if self.with_roles.contains(&glyph) => Reading::Symbol,
                _ => Reading::Drawing,
            };
            pieces.push(Piece { column, tiles, reading });
            column += run.len();
        }
        pieces
    }

    fn reading(&self, letters: &[char]) -> Reading {
        let length = letters.len();
        let different = BTreeSet::from_iter(letters).len();
        let scenery = letters.iter().filter(|letter| self.scenery.contains(letter)).count();
        let has_vowel = letters.iter().any(|&letter| "aeiouAEIOU".contains(letter));
        let is_lower_case = letters[1..].iter().all(|letter| letter.is_lowercase());

        if scenery < length {
            // A wood with a lamp in it repeats its few letters more than a word does.
            let is_pattern = length >= 2 * different && 2 * scenery > length;
            return match different {
                _ if is_pattern => Reading::Drawing,
                1 => Reading::ShortWord,
                _ => Reading::Word,
            };
        }
        if has_vowel && is_lower_case && different >= 3 {
            Reading::Word
        } else if has_vowel && different == length && length <= SHORT_WORD {
            Reading::ShortWord
        } else {
            Reading::Drawing
        }
    }

    /// The pieces of a phrase that are writing.
    fn written<'a>(&self, phrase: &'a [Piece<'a>]) -> Vec<&'a Piece<'a>> {
        let is_text = |piece: &Piece<'_>| piece.reading != Reading::Symbol;
        if !self.is_sum(phrase) && phrase.iter().all(|piece| piece.reading != Reading::Word) {
            return Vec::new();
        }

        // A symbol at either end may be a door that the words name, unless it is a number's sign.
        let is_written = |&index: &usize| {
            let next = phrase.get(index + 1).filter(|next| is_text(next));
            let is_inside = |next: &Piece<'_>| index > 0 || next.first().glyph.is_numeric();
            is_text(&phrase[index]) || next.is_some_and(is_inside)
        };
        (0..phrase.len()).filter(is_written).map(|index| &phrase[index]).collect()
    }

    /// Whether a phrase is like `a+b`, and not like a door between two pillars.
    fn is_sum(&self, phrase: &[Piece<'_>]) -> bool {
        let [left, sign, right] = phrase else { return false };
        let terms = [left, right].map(|term| term.first().glyph);
        let is_term = |glyph: &char| glyph.is_alphanumeric() && !self.scenery.contains(glyph);
        let is_tight = right.column == left.end() + 1;
        sign.reading == Reading::Symbol
            && is_tight
            && terms[0] != terms[1]
            && terms.iter().all(is_term)
    }
}
