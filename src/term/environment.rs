//! What the environment says of the terminal: its kind, its colours and its characters.

use std::io::{self, IsTerminal};

#[cfg(unix)]
use encoding_rs::Encoding;

use crate::colour::ColourLevel;

/// Words in the `TERM` of terminals that have true colour. ssh passes on `TERM`, but not `COLORTERM`.
const TRUE_COLOUR: [&str; 11] = [
    "kitty",
    "alacritty",
    "foot",
    "ghostty",
    "wezterm",
    "contour",
    "rio",
    "iterm2",
    "mintty",
    "truecolor",
    "24bit",
];

const LOCALES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

fn variable(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether the terminal shows escape codes rather than obeying them.
pub fn is_dumb() -> bool {
    variable("TERM") == "dumb"
}

#[cfg(unix)]
pub fn is_linux_console() -> bool {
    variable("TERM").starts_with("linux")
}

/// Why no scene can be played here, if none can.
pub fn lack_of_terminal() -> Option<&'static str> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        Some("this needs a terminal")
    } else if is_dumb() {
        Some("this needs a terminal that can move its cursor, and TERM is `dumb`")
    } else {
        None
    }
}

/// How many colours the terminal has, wanted or not.
pub fn colours() -> ColourLevel {
    level(&variable("TERM"), &variable("COLORTERM"), !variable("TMUX").is_empty())
}

/// Whether `stream` is a terminal that would garble UTF-8. A pipe or a file never is.
pub fn needs_ascii(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && !is_utf_8(LOCALES.map(variable))
}

/// What the keyboard sends, if the locale names an encoding of one byte to a character.
#[cfg(unix)]
pub fn code_page() -> Option<&'static Encoding> {
    code_page_of(&first_set(LOCALES.map(variable))?)
}

#[cfg(unix)]
fn code_page_of(locale: &str) -> Option<&'static Encoding> {
    let (_, codeset) = locale.split('@').next()?.split_once('.')?;
    // A terminal under an ASCII locale most often sends UTF-8.
    let is_ascii = codeset.to_lowercase().contains("ascii");
    Encoding::for_label(codeset.as_bytes()).filter(|it| it.is_single_byte() && !is_ascii)
}

fn level(term: &str, colorterm: &str, in_tmux: bool) -> ColourLevel {
    // tmux converts true colour for the terminal outside it. GNU screen inherits COLORTERM but garbles it.
    let in_screen = term.starts_with("screen") && !in_tmux;
    let is_named = term.to_lowercase().split(['-', '+', '.']).any(|word| {
        // As in `xterm-direct256`.
        TRUE_COLOUR.contains(&word) || word.starts_with("direct")
    });
    if term == "dumb" {
        ColourLevel::None
    } else if ((is_named || matches!(colorterm, "truecolor" | "24bit")) && !in_screen)
        || cfg!(windows)
    {
        ColourLevel::True
    } else if term.contains("256color") || in_tmux {
        ColourLevel::Indexed
    } else {
        ColourLevel::Basic
    }
}

/// The first locale that is set decides. Containers and Windows set none, and show UTF-8.
fn is_utf_8(locales: [String; 3]) -> bool {
    first_set(locales).is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

fn first_set(locales: [String; 3]) -> Option<String> {
    locales.into_iter().find(|locale| !locale.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn the_level_follows_the_terminal() {
        assert_eq!(level("xterm-256color", "truecolor", false), ColourLevel::True);
        assert_eq!(level("xterm-256color", "", false), ColourLevel::Indexed);
        assert_eq!(level("screen-256color", "truecolor", false), ColourLevel::Indexed);
        assert_eq!(level("screen", "", true), ColourLevel::Indexed);
        assert_eq!(level("linux", "", false), ColourLevel::Basic);
        assert_eq!(level("dumb", "truecolor", false), ColourLevel::None);
    }

    #[test]
    fn a_terminal_known_by_name_has_true_colour() {
        let names = "xterm-kitty alacritty foot foot-extra xterm-ghostty wezterm tmux-direct \
                     xterm-direct256 iTerm2.app";
        for term in names.split(' ') {
            assert_eq!(level(term, "", false), ColourLevel::True, "{term}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn only_a_locale_that_names_a_code_page_has_one() {
        for (locale, expected) in [
            ("en_US.ISO-8859-1", Some(encoding_rs::WINDOWS_1252)),
            ("de_DE.iso885915@euro", Some(encoding_rs::ISO_8859_15)),
            ("ru_RU.KOI8-R", Some(encoding_rs::KOI8_R)),
            ("en_GB.UTF-8", None),
            ("en_US.US-ASCII", None),
            ("C", None),
        ] {
            assert_eq!(code_page_of(locale), expected, "{locale}");
        }
    }

    #[test]
    fn the_first_locale_that_is_set_decides() {
        for (locales, expected) in [
            (["C", "en_GB.UTF-8", "en_GB.UTF-8"], false),
            (["", "UTF-8", "C"], true),
            (["", "ru_RU.KOI8-R", "C.UTF-8"], false),
            (["", "", "sr_RS.utf8@latin"], true),
            (["", "", "de_DE@euro"], false),
            (["", "", ""], true),
        ] {
            assert_eq!(is_utf_8(locales.map(String::from)), expected, "{locales:?}");
        }
    }
}
