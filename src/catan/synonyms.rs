//! Players' own words for tiles and resources, whose nearest spelling would be the wrong one.

use crate::files::data::unknown;
use crate::files::{Diagnostic, suggestion};

/// Each with the word to suggest for it.
pub const SYNONYMS: [(&str, &str); 22] = [
    ("sheep_count", "fields_count"),
    ("pasture_count", "fields_count"),
    ("wool_count", "fields_count"),
    ("brick_count", "mine_count"),
    ("hills_count", "mine_count"),
    ("ore_count", "mountain_count"),
    ("wood_count", "forest_count"),
    ("lumber_count", "forest_count"),
    ("grain_count", "wheat_count"),
    ("sea_count", "water_count"),
    ("wool", "sheep"),
    ("lumber", "wood"),
    ("grain", "wheat"),
    ("any", "?"),
    ("3:1", "?"),
    ("forest", "wood"),
    ("mine", "brick"),
    ("hills", "brick"),
    ("mountain", "ore"),
    ("pasture", "sheep"),
    ("sea", "water"),
    ("sand", "desert"),
];

/// The fault of a `word`, in lower case, that is none of the `known` words for a `noun`.
pub fn unknown_name(noun: &str, word: &str, known: &[&str]) -> Diagnostic {
    let synonym = SYNONYMS.into_iter().find(|&(synonym, _)| synonym == word);
    let meant = synonym.map_or(word, |(_, meant)| meant);
    unknown(noun, word, []).with_help(suggestion(meant, known.iter().copied()))
}
