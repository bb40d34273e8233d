//! Stand-ins for terminals that show only ASCII.

use std::borrow::Cow;
use std::io::IsTerminal;

use super::environment;

/// Each stand-in, and the characters that it stands for.
const STAND_INS: [(char, &str); 29] = [
    ('#', "█■▀▄▌▐"),
    ('%', "▓"),
    ('+', "▒†"),
    (':', "░"),
    ('.', "·∙…"),
    ('-', "─━–—"),
    ('=', "═≡Ξ"),
    ('|', "│┃║¡"),
    ('^', "↑▲"),
    ('v', "↓▼"),
    ('<', "←◄«"),
    ('>', "→►»›"),
    ('/', "↗↙╱◊"),
    ('\\', "↖↘╲"),
    ('~', "≈"),
    ('*', "•☼★✓"),
    ('&', "♦"),
    ('o', "°○●"),
    ('x', "×"),
    ('Y', "Ψ"),
    ('0', "Θ"),
    ('d', "δ"),
    ('n', "πΩ"),
    ('f', "¶"),
    ('8', "∞"),
    ('P', "☺"),
    ('$', "↵"),
    ('\'', "‘’"),
    ('"', "“”"),
];

/// `text` in characters that `stream` can show.
pub fn fitted<'a>(text: &'a str, stream: &impl IsTerminal) -> Cow<'a, str> {
    if environment::needs_ascii(stream) {
        text.chars().map(stand_in).collect()
    } else {
        text.into()
    }
}

pub fn stand_in(c: char) -> char {
    match c {
        c if c.is_ascii() => c,
        c => match STAND_INS.iter().find(|(_, originals)| originals.contains(c)) {
            Some(&(plain, _)) => plain,
            None if ('\u{2500}'..='\u{257f}').contains(&c) => '+',
            None if c.is_alphabetic() => '?',
            None => '*',
        },
    }
}
