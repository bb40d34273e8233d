//! Counts and lists, as a sentence has them.

use std::fmt::Display;

/// "1 city", "2 cities" or "2 hexes".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let stem = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']));
    match stem {
        _ if count == "1" => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None if noun.ends_with('x') => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

/// "a charge" or "an advance". It goes by the spelling, not the sound.
#[cfg(any(feature = "atlantis", feature = "crawl"))]
pub fn with_article(noun: &str) -> String {
    let is_vowel = |letter: char| "aeiou".contains(letter.to_ascii_lowercase());
    format!("{} {noun}", if noun.starts_with(is_vowel) { "an" } else { "a" })
}

/// With its first letter a capital.
#[cfg(any(feature = "atlantis", feature = "crawl", feature = "studio"))]
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c", or with another last word.
#[cfg(feature = "cli")]
pub fn listed(parts: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    match parts.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => parts.concat(),
    }
}

#[cfg(feature = "cli")]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_agree_with_their_counts() {
        let counts = [(1, "city"), (2, "city"), (0, "day"), (11, "hex")];
        let counts = counts.map(|(count, noun)| counted(count, noun));
        assert_eq!(listed(counts, "or"), "1 city, 2 cities, 0 days or 11 hexes");
    }
}
