//! What may stand in one cell of a grid.

use serde::{Deserialize, Deserializer, de};
use unicode_width::UnicodeWidthChar;

use crate::files::{Diagnostic, Faults, Line};

/// The plain formats write a blank as `i`. A no-break space is what a blank becomes on the web.
pub(crate) fn unblank(c: char) -> char {
    if matches!(c, 'i' | '\u{a0}') { ' ' } else { c }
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

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .map(Self)
            .map_err(|fault| de::Error::custom(fault.message()))
    }
}
