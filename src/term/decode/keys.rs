//! Which key a whole code is, as xterm, rxvt, the Linux console and kitty send them.

use crossterm::event::{KeyCode, KeyModifiers};

use super::numbers;
use crate::term::Key;

const NONE: KeyModifiers = KeyModifiers::NONE;
const SHIFT: KeyModifiers = KeyModifiers::SHIFT;
const CONTROL: KeyModifiers = KeyModifiers::CONTROL;

/// The numbers of F1 to F20 in `Esc [ n ~`. The gaps are those between a VT220's groups of keys.
const FUNCTION_NUMBERS: [u32; 20] =
    [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];

pub fn shift_tab() -> Key {
    Key::new(KeyCode::Tab, SHIFT)
}

/// A character that came by itself.
pub fn character(c: char) -> Option<Key> {
    with_character(c, NONE)
}

fn with_character(c: char, held: KeyModifiers) -> Option<Key> {
    Some(match c {
        '\r' => Key::new(KeyCode::Enter, held),
        '\t' => Key::new(KeyCode::Tab, held),
        '\x1b' => Key::new(KeyCode::Esc, held),
        '\x7f' => Key::new(KeyCode::Backspace, held),
        '\0'..='\x1f' => Key::new(KeyCode::Char((c as u8 + b'@').into()), held | CONTROL),
        _ if c.is_control() => return None,
        _ => Key::new(KeyCode::Char(c), held),
    })
}

/// `Esc [ [`, and a letter.
pub fn linux_function(last: u8) -> Option<Key> {
    matches!(last, b'A'..=b'E').then(|| Key::new(KeyCode::F(last - b'A' + 1), NONE))
}

/// `Esc [`, parameters, and a last byte.
pub fn csi(body: &[u8], last: u8) -> Option<Key> {
    const RELEASE: u32 = 3;
    let parameters: Vec<_> =
        body.split(|&byte| byte == b';').map(|it| numbers(it, b':')).collect::<Option<_>>()?;
    let first = parameters[0][0];
    let held = match parameters.get(1).map(Vec::as_slice) {
        Some([_, RELEASE]) => return None,
        Some([number, ..]) => modifiers(*number),
        _ => NONE,
    };
    let (code, held) = match last {
        b'~' if first == 27 => return with_character(char::from_u32(parameters.get(2)?[0])?, held),
        // kitty numbers the keys that type nothing in the private use area.
        b'u' if (0xe000..=0xf8ff).contains(&first) || body.is_empty() => return None,
        b'u' => return with_character(char::from_u32(first)?, held),
        b'~' => (numbered(first)?, held),
        b'$' => (numbered(first).filter(|_| !body.is_empty())?, SHIFT),
        b'^' => (numbered(first).filter(|_| !body.is_empty())?, CONTROL),
        b'@' => (numbered(first).filter(|_| !body.is_empty())?, CONTROL | SHIFT),
        b'a'..=b'd' if body.is_empty() => (lettered(last.to_ascii_uppercase())?, SHIFT),
        _ if first != 1 => return None,
        b'Z' => (KeyCode::Tab, held | SHIFT),
        b'G' => (KeyCode::KeypadBegin, held),
        _ => (lettered(last)?, held),
    };
    Some(Key::new(code, held))
}

/// `Esc O`, perhaps the modifiers, and a last byte.
pub fn ss3(body: &[u8], last: u8) -> Option<Key> {
    let held = modifiers(*numbers(body, b';')?.last()?);
    let (code, held) = match last {
        b'a'..=b'd' => (lettered(last.to_ascii_uppercase())?, CONTROL),
        // The keypad in application mode: `*+,-./` and the digits, each 64 higher.
        b'j'..=b'y' => (KeyCode::Char((last - 64).into()), held),
        b'X' => (KeyCode::Char('='), held),
        b'M' => (KeyCode::Enter, held),
        b'I' => (KeyCode::Tab, held),
        _ => (lettered(last)?, held),
    };
    Some(Key::new(code, held))
}

fn lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'E' => KeyCode::KeypadBegin,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P'..=b'S' => KeyCode::F(letter - b'P' + 1),
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => KeyCode::F(FUNCTION_NUMBERS.iter().position(|&it| it == number)? as u8 + 1),
    })
}

/// The parameter is one more than a sum of bits. Meta, which is 8, serves as Alt.
fn modifiers(parameter: u32) -> KeyModifiers {
    let bits = parameter.saturating_sub(1);
    [(1, SHIFT), (2 | 8, KeyModifiers::ALT), (4, CONTROL)]
        .into_iter()
        .filter(|(bit, _)| bits & bit != 0)
        .map(|(_, modifier)| modifier)
        .collect()
}
