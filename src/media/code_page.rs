//! Code page 437 as a screen shows it: with a picture for each code that text uses as a control.

use std::collections::HashMap;
use std::sync::LazyLock;

use yore::code_pages::CP437;

const PICTURES: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

static GLYPHS: LazyLock<Vec<char>> = LazyLock::new(|| {
    let upper: Vec<u8> = (128..255).collect();
    let lower = PICTURES.chars().chain(' '..='~').chain(['⌂']);
    lower.chain(CP437.decode(&upper).chars()).chain([' ']).collect()
});

/// Codes 0 and 255 are blank too, and are never written.
static CODES: LazyLock<HashMap<char, u8>> =
    LazyLock::new(|| (1..255).map(|code| (glyph(code), code)).collect());

pub fn glyph(code: u8) -> char {
    GLYPHS[usize::from(code)]
}

pub fn code(glyph: char) -> Option<u8> {
    CODES.get(if glyph.is_whitespace() { &' ' } else { &glyph }).copied()
}

/// The code of `glyph` in ANSI art, where a tab, a line's end, Ctrl-Z and Esc draw nothing.
pub fn ansi_code(glyph: char) -> Option<u8> {
    code(glyph).filter(|code| !b"\t\n\r\x1a\x1b".contains(code))
}
