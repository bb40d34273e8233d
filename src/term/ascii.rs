//! Stand-ins for terminals that show only ASCII.

/// Each stand-in, and the characters that it stands for.
const STAND_INS: [(char, &str); 21] = [
    ('#', "█■▀▄▌▐"),
    ('%', "▓"),
    ('+', "▒†"),
    (':', "░"),
    ('.', "·∙…"),
    ('-', "─━–—"),
    ('=', "═≡"),
    ('|', "│┃║¡"),
    ('^', "↑▲"),
    ('v', "↓▼"),
    ('<', "←◄«"),
    ('>', "→►»›"),
    ('/', "↗↙╱"),
    ('\\', "↖↘╲"),
    ('~', "≈"),
    ('*', "•☼★✓"),
    ('&', "♦"),
    ('o', "°○●"),
    ('x', "×"),
    ('\'', "‘’"),
    ('"', "“”"),
];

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
