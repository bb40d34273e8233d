use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyModifiers};

use super::layouts;
use crate::files::{Diagnostic, suggestion};

/// A key, with the modifiers held. Parse one from `"w"`, `"W"`, `"enter"`, `"f1"`, `"ctrl-s"` or `"shift-up"`.
///
/// ```
/// use duskcast::term::Key;
///
/// assert_ne!("w".parse::<Key>()?, "W".parse()?);
/// assert!("hyper-w".parse::<Key>().is_err());
/// # Ok::<(), duskcast::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

/// As a file writes it, as the screen shows it, and the key.
const NAMED: [(&str, &str, KeyCode); 15] = [
    ("up", "Up", KeyCode::Up),
    ("down", "Down", KeyCode::Down),
    ("left", "Left", KeyCode::Left),
    ("right", "Right", KeyCode::Right),
    ("home", "Home", KeyCode::Home),
    ("end", "End", KeyCode::End),
    ("pageup", "PgUp", KeyCode::PageUp),
    ("pagedown", "PgDn", KeyCode::PageDown),
    ("enter", "Enter", KeyCode::Enter),
    ("esc", "Esc", KeyCode::Esc),
    ("tab", "Tab", KeyCode::Tab),
    ("space", "Space", KeyCode::Char(' ')),
    ("backspace", "Bksp", KeyCode::Backspace),
    ("delete", "Del", KeyCode::Delete),
    ("insert", "Ins", KeyCode::Insert),
];

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("Ctrl", KeyModifiers::CONTROL), ("Alt", KeyModifiers::ALT), ("Shift", KeyModifiers::SHIFT)];

/// What a US keyboard types with Shift. Before one of these, `shift-` only says so again.
const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";

impl Key {
    pub(super) const ESC: Self = Self { code: KeyCode::Esc, modifiers: KeyModifiers::NONE };
    pub(super) const ENTER: Self = Self { code: KeyCode::Enter, modifiers: KeyModifiers::NONE };

    /// A key that was pressed. Terminals differ in how they report one, so each has one form here.
    pub(super) fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let modifiers =
            modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SHIFT);
        let unshifted = modifiers - KeyModifiers::SHIFT;
        let (code, modifiers) = match code {
            KeyCode::BackTab => (KeyCode::Tab, modifiers | KeyModifiers::SHIFT),
            // So xterm and its heirs send them.
            KeyCode::F(n @ 13..=24) => (KeyCode::F(n - 12), modifiers | KeyModifiers::SHIFT),
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => {
                (KeyCode::Char(with_control(c)), unshifted)
            }
            KeyCode::Char(c) if modifiers != unshifted => {
                (KeyCode::Char(only(c.to_uppercase()).unwrap_or(c)), unshifted)
            }
            _ => (code, modifiers),
        };
        Self { code, modifiers }
    }

    /// A key as someone wrote it. A Shift that changes no letter is kept, or `shift-1` would be `1`.
    fn written(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let mut key = Self::new(code, modifiers);
        if let KeyCode::Char(c) = key.code
            && !c.is_uppercase()
            && !code.as_char().is_some_and(|c| SHIFTED.contains(c))
        {
            key.modifiers |= modifiers & KeyModifiers::SHIFT;
        }
        key
    }

    pub(super) fn with_alt(self) -> Self {
        Self { modifiers: self.modifiers | KeyModifiers::ALT, ..self }
    }

    /// The key that this one acts as, where it has no meaning of its own.
    pub(super) fn twin(self) -> Option<Self> {
        let c = match self.code {
            KeyCode::KeypadBegin => '5',
            code => layouts::latin(code.as_char()?)?,
        };
        Some(Self::new(KeyCode::Char(c), self.modifiers))
    }

    pub(super) fn of_char(c: char) -> Self {
        Self::new(KeyCode::Char(c), KeyModifiers::NONE)
    }

    /// Why a terminal cannot tell a program that this key was pressed, if it cannot.
    pub(crate) fn why_unsendable(self) -> Option<String> {
        let has_shift = self.modifiers.contains(KeyModifiers::SHIFT);
        let has_control = self.modifiers.contains(KeyModifiers::CONTROL);
        let sent_as = |code, lost| {
            let sent = Self { code, modifiers: self.modifiers - lost };
            Some(format!("terminals send it as {sent}"))
        };
        let both = KeyModifiers::CONTROL | KeyModifiers::SHIFT;
        match self.code {
            KeyCode::Char(c) if has_shift && (has_control || c == ' ') => {
                sent_as(self.code, KeyModifiers::SHIFT)
            }
            KeyCode::Char(_) if has_shift => {
                Some("terminals send the character that it types, so write that one".into())
            }
            // The Windows console reports keys, not characters.
            _ if cfg!(windows) => None,
            KeyCode::Char('[' | 'O') if self.modifiers == KeyModifiers::ALT => {
                Some("other keys' codes begin with its code".into())
            }
            KeyCode::Char('i') if has_control => sent_as(KeyCode::Tab, both),
            KeyCode::Char('m') if has_control => sent_as(KeyCode::Enter, both),
            KeyCode::Char('[') if has_control => sent_as(KeyCode::Esc, both),
            KeyCode::Char('a'..='z' | ' ' | '\\' | ']' | '^' | '_') => None,
            KeyCode::Char(_) if has_control => Some("terminals have no code for it".into()),
            KeyCode::Tab if has_control => sent_as(self.code, KeyModifiers::CONTROL),
            KeyCode::Enter | KeyCode::Esc | KeyCode::Backspace if has_shift || has_control => {
                sent_as(self.code, both)
            }
            _ => None,
        }
    }

    /// The character that it types, if it types one.
    pub(crate) fn typed(self) -> Option<char> {
        self.code.as_char().filter(|c| self.modifiers.is_empty() && !c.is_control())
    }
}

/// One name for all the characters that give the same code with Ctrl.
fn with_control(c: char) -> char {
    match c {
        '2' | '@' => ' ',
        '4' => '\\',
        '5' => ']',
        '6' => '^',
        '7' | '/' => '_',
        _ => only(c.to_lowercase()).unwrap_or(c),
    }
}

fn only(mut chars: impl Iterator<Item = char>) -> Option<char> {
    chars.next().filter(|_| chars.next().is_none())
}

impl FromStr for Key {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let mut rest = text;
        let mut modifiers = KeyModifiers::NONE;
        while let Some((word, tail)) = rest.split_once(['-', '+'])
            && let Some(&(_, modifier)) =
                MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
        {
            rest = tail;
            modifiers |= modifier;
        }
        let named = || {
            NAMED.iter().find(|(name, shown, _)| {
                name.eq_ignore_ascii_case(rest) || shown.eq_ignore_ascii_case(rest)
            })
        };
        let function = || {
            rest.strip_prefix(['f', 'F'])?
                .parse()
                .ok()
                .filter(|n| (1..=24).contains(n))
                .map(KeyCode::F)
        };
        let single = rest.parse::<char>().ok().filter(|c| !c.is_control()).map(KeyCode::Char);
        let code = single.or_else(|| named().map(|&(.., code)| code)).or_else(function);
        code.map(|code| Self::written(code, modifiers)).ok_or_else(|| {
            Diagnostic::error(format!("{text:?} is not a key"))
                .with_help(suggestion(rest, NAMED.map(|(name, ..)| name)))
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, _) in MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier))
        {
            write!(f, "{name}-")?;
        }
        match (NAMED.iter().find(|(.., code)| *code == self.code), self.code) {
            (Some((_, shown, _)), _) => f.write_str(shown),
            (None, KeyCode::Char(c)) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                write!(f, "{}", c.to_ascii_uppercase())
            }
            (None, code) => write!(f, "{code}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_reads_back_from_how_it_is_shown() {
        for (written, shown) in [
            ("ctrl+S", "Ctrl-S"),
            ("shift-w", "W"),
            ("pageup", "PgUp"),
            ("-", "-"),
            ("alt--", "Alt--"),
            ("f10", "F10"),
        ] {
            let key: Key = written.parse().unwrap();
            assert_eq!(key.to_string(), shown);
            assert_eq!(shown.parse(), Ok(key));
        }
        assert!("entr".parse::<Key>().unwrap_err().to_string().contains("did you mean `enter`?"));
    }

    fn key(name: &str) -> Key {
        name.parse().unwrap()
    }

    #[test]
    fn shift_makes_a_capital_and_is_never_just_dropped() {
        assert_eq!(key("shift-ф"), key("Ф"));
        assert_eq!(key("shift-?"), key("?"));
        assert_ne!(key("shift-1"), key("1"));
        assert_ne!(key("ctrl-shift-s"), key("ctrl-s"));
        assert_ne!(key("ctrl-alt-p"), key("p"));
    }

    #[cfg(unix)]
    #[test]
    fn a_key_that_no_terminal_sends_has_a_cause() {
        for (name, cause) in [
            ("ctrl-i", "as Tab"),
            ("ctrl-m", "as Enter"),
            ("ctrl-[", "as Esc"),
            ("ctrl-enter", "as Enter"),
            ("alt-shift-enter", "as Alt-Enter"),
            ("ctrl-shift-tab", "as Shift-Tab"),
            ("ctrl-shift-s", "as Ctrl-S"),
            ("shift-space", "as Space"),
            ("shift-1", "write that one"),
            ("alt-[", "begin with its code"),
            ("alt-O", "begin with its code"),
            ("ctrl-1", "no code for it"),
            ("ctrl-,", "no code for it"),
        ] {
            assert!(key(name).why_unsendable().is_some_and(|it| it.ends_with(cause)), "{name}");
        }
        for name in
            "! ctrl-alt-p ctrl-j ctrl-4 ctrl-space alt-enter shift-tab ctrl-up f13".split(' ')
        {
            assert_eq!(key(name).why_unsendable(), None, "{name}");
        }
    }
}
