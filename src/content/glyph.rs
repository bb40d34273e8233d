//! What may stand in one cell of a grid.

use std::ops::Range;

use serde::{Deserialize, Deserializer, de};
use unicode_width::UnicodeWidthChar;

use crate::files::{Diagnostic, Faults, Line};

/// The plain formats write a blank as `i`. A no-break space is what a blank becomes on the web.
pub(crate) fn unblank(c: char) -> char {
    if matches!(c, 'i' | '\u{a0}') { ' ' } else { c }
}

/// What a map holds for the letter `i`. Its legend draws it as that.
#[cfg(feature = "cli")]
pub(crate) const LETTER_I: char = 'ı';

/// Whether the `i`s in `rows` are letters: those outside words are no more than the real spaces.
pub(crate) fn is_i_a_letter<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut spaces = 0;
    let mut loose = 0;
    for row in rows {
        spaces += row.trim_end().matches([' ', '\u{a0}']).count();
        loose +=
            runs_of_i(row).filter(|run| !is_in_word(row, run)).map(|run| run.len()).sum::<usize>();
    }
    loose <= spaces
}

/// The bytes of each run of `i`s in `row`.
pub(crate) fn runs_of_i(row: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + row[end..].find('i')?;
        end = row.len() - row[start..].trim_start_matches('i').len();
        Some(start..end)
    })
}

/// Whether a run of `i`s reads as part of a word, as in `mine`, `Hi` and `skiing`.
pub(crate) fn is_in_word(row: &str, run: &Range<usize>) -> bool {
    let before = row[..run.start].chars().next_back();
    let after = row[run.end..].chars().next();
    match run.len() {
        1 => before.is_some_and(char::is_alphabetic) || after.is_some_and(char::is_lowercase),
        2 => before.is_some_and(char::is_lowercase),
        _ => false,
    }
}

/// Why `c` cannot fill exactly one cell, if it cannot.
#[inline]
pub(crate) fn refusal(c: char) -> Option<Diagnostic> {
    if matches!(c, ' '..='~') { None } else { unusual_refusal(c) }
}

fn unusual_refusal(c: char) -> Option<Diagnostic> {
    let code = u32::from(c);
    let (what, help) = match (c, c.width()) {
        ('\t', _) => ("a tab".to_owned(), "write spaces instead: a tab has no fixed width"),
        (_, None) | ('\u{2028}' | '\u{2029}', _) => {
            (format!("a control character (U+{code:04X})"), "delete it")
        }
        // Two regional indicators join into one flag.
        ('\u{1f1e6}'..='\u{1f1ff}', _) | (_, Some(2..)) => (
            format!("a double-width character (U+{code:04X})"),
            "use a character that is one column wide",
        ),
        (_, Some(0)) => (
            format!("a combining or invisible character (U+{code:04X})"),
            "delete it, or use a precomposed letter",
        ),
        (_, Some(1)) => return None,
    };
    Some(Diagnostic::error(format!("{what} cannot stand in a grid")).with_help(help))
}

/// Records each character of `line` that cannot fill exactly one cell.
pub(crate) fn check_line(line: Line<'_>, faults: &Faults<'_>) {
    for (index, c) in line.text.chars().enumerate() {
        if let Some(fault) = refusal(c) {
            faults.at(line, index, fault);
            if faults.is_full() {
                return;
            }
        }
    }
}

/// Says that a grid was read as code page 437, if it was. That gives letters where the file is in
/// truth Windows-1252, or UTF-8 with a damaged byte; drawings are mostly boxes and shades.
#[cfg(feature = "cli")]
pub(crate) fn code_page_remark(text: &crate::files::Text) -> Option<Diagnostic> {
    let source = text.is_code_page_437().then(|| text.as_str())?;
    let is_suspect = |&(at, c): &(usize, char)| {
        let before = source[..at].chars().rev();
        let after = source[at + c.len_utf8()..].chars();
        let touches_a_letter = starts_with_letter(before) || starts_with_letter(after);
        // Drawings set letters on shades, whose bytes are no letters in Windows-1252.
        let is_shade = matches!(c, '░' | '▒' | '▓');
        c.is_alphabetic() || (touches_a_letter && !is_shade)
    };
    let mut unusual = source.char_indices().filter(|(_, c)| !c.is_ascii());
    let message =
        |c| format!("this file is not UTF-8, so it is read as code page 437, with {c} here");
    let (at, remark) = match unusual.clone().find(is_suspect) {
        Some((at, c)) => {
            let help = "if another character is meant, save the file as UTF-8";
            (at, Diagnostic::warning(message(c)).with_help(help))
        }
        None => unusual.next().map(|(at, c)| (at, Diagnostic::note(message(c))))?,
    };
    Some(text.fault_at_offset(at, remark))
}

/// An `i` may be a blank, so it counts only with another letter beyond it, as in `weiß`.
#[cfg(feature = "cli")]
fn starts_with_letter(chars: impl Iterator<Item = char>) -> bool {
    chars.take(2).find(|&c| c != 'i').is_some_and(|c| c.is_ascii_alphabetic())
}

/// One character that fills one cell, as a TOML file gives it.
pub(crate) struct Glyph(pub char);

impl Glyph {
    pub fn parse(text: &str) -> Result<char, Diagnostic> {
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (Some(c), None) => refusal(c).map_or(Ok(c), Err),
            _ => Err(Diagnostic::error(format!("{text:?} should be exactly one character"))),
        }
    }
}

impl From<Glyph> for char {
    fn from(Glyph(c): Glyph) -> Self {
        c
    }
}

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .map(Self)
            .map_err(|fault| de::Error::custom(fault.message()))
    }
}
