//! Picks names and figures out of the sentences of a description.

/// A thing that a sentence names, as in "3 swords \[SWOR\]".
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub count: Option<i64>,
    pub name: &'a str,
    pub abbr: &'a str,
}

pub fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    text.split_once(words).map(|(_, rest)| rest)
}

/// From these words to the end of their sentence.
pub fn sentence_after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    after(text, words)?.split('.').next()
}

pub fn leading_number(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    text[..text.len() - rest.len()].parse().ok()
}

/// The number that follows the first of these phrases to have one.
pub fn figure(text: &str, phrases: &[&str]) -> Option<i64> {
    phrases.iter().flat_map(|words| text.split(words).skip(1)).find_map(leading_number)
}

/// The number that stands just before these words.
pub fn figure_before(text: &str, words: &str) -> Option<i64> {
    leading_number(text.split_once(words)?.0.rsplit(' ').next()?)
}

/// Every number in the text.
pub fn figures(text: &str) -> Vec<i64> {
    text.split(' ').filter_map(leading_number).collect()
}

/// Without the words that join it to a list or introduce it.
pub fn bare(text: &str) -> &str {
    let text = text.trim_start_matches([',', ' ']);
    let words = ["and ", "or ", "any of ", "a number of ", "an ", "a "];
    words.iter().fold(text, |text, word| text.strip_prefix(word).unwrap_or(text)).trim_end()
}

/// The thing that the text starts with.
pub fn mention(text: &str) -> Option<Mention<'_>> {
    let (name, rest) = bare(text).split_once(" [")?;
    let abbr = rest.split_once(']')?.0;
    let count = leading_number(name);
    let name = if count.is_some() { after(name, " ")? } else { name };
    Some(Mention { count, name, abbr })
}

/// Each thing in a list.
pub fn mentions(text: &str) -> impl Iterator<Item = Mention<'_>> {
    text.split_inclusive(']').filter_map(mention)
}
