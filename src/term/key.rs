use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::files::{Diagnostic, suggestion};

/// A key, with the modifiers held. Parse one from `"w"`, `"W"`, `"enter"`, `"f1"`, `"ctrl-s"` or `"shift-up"`.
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

impl Key {
    /// Terminals differ in how they report Shift, so each key has one form here.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let modifiers =
            modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SHIFT);
        let unshifted = modifiers - KeyModifiers::SHIFT;
        let (code, modifiers) = match code {
            KeyCode::BackTab => (KeyCode::Tab, modifiers | KeyModifiers::SHIFT),
            // Windows reports AltGr, which types a character, as Ctrl with Alt.
            KeyCode::Char(_) if unshifted == KeyModifiers::CONTROL | KeyModifiers::ALT => {
                (code, KeyModifiers::NONE)
            }
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => {
                (KeyCode::Char(c.to_ascii_lowercase()), unshifted)
            }
            KeyCode::Char(c) if modifiers != unshifted => {
                (KeyCode::Char(c.to_ascii_uppercase()), unshifted)
            }
            _ => (code, modifiers),
        };
        Self { code, modifiers }
    }

    /// The key that went down; `None` for a release, which never acts.
    pub(crate) fn pressed(event: KeyEvent) -> Option<Self> {
        (event.kind != KeyEventKind::Release).then(|| Self::new(event.code, event.modifiers))
    }

    /// The character that it types, if it types one.
    pub(crate) fn typed(self) -> Option<char> {
        self.code.as_char().filter(|c| self.modifiers.is_empty() && !c.is_control())
    }
}

impl FromStr for Key {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let (mut rest, mut modifiers) = (text, KeyModifiers::NONE);
        while let Some((word, tail)) = rest.split_once(['-', '+'])
            && let Some(&(_, modifier)) =
                MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
        {
            (rest, modifiers) = (tail, modifiers | modifier);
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
        code.map(|code| Self::new(code, modifiers)).ok_or_else(|| {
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

    #[test]
    fn a_release_is_no_key() {
        let event = |kind| KeyEvent::new_with_kind(KeyCode::Char('W'), KeyModifiers::SHIFT, kind);
        assert_eq!(Key::pressed(event(KeyEventKind::Press)), "W".parse().ok());
        assert_eq!(Key::pressed(event(KeyEventKind::Release)), None);
    }
}
