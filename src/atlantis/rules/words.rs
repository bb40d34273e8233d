//! Choices that files and players name by a word, and sets of them.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::english::capital;

pub trait Word: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// Its place in `ALL`.
    fn index(self) -> usize;

    /// In any letter case.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.word().eq_ignore_ascii_case(word))
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|choice| choice.word())
    }
}

/// Declares an enum that is a [`Word`]. Its first variant is the default.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$note:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$note])* #[serde(rename = $word)] $variant),+ }

        impl $crate::atlantis::rules::words::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                [$($word),+][self as usize]
            }

            fn index(self) -> usize {
                self as usize
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::atlantis::rules::words::Word>::ALL[0]
            }
        }
    };
}
pub(crate) use words;

/// Saved as bits, so a new word goes at the end of its enum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Set<T>(u32, #[serde(skip)] PhantomData<T>);

impl<T: Word> Set<T> {
    pub fn has(self, member: T) -> bool {
        self.0 >> member.index() & 1 == 1
    }

    pub fn set(&mut self, member: T, is_in: bool) {
        self.0 = self.0 & !(1 << member.index()) | u32::from(is_in) << member.index();
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        T::ALL.iter().copied().filter(move |&member| self.has(member))
    }
}

impl<T: Word> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()), PhantomData)
    }
}

impl<T: Word> From<Vec<T>> for Set<T> {
    fn from(members: Vec<T>) -> Self {
        members.into_iter().collect()
    }
}

/// With a capital letter at the start of each word.
pub fn titled(text: &str) -> String {
    text.split(' ').map(capital).collect::<Vec<_>>().join(" ")
}

/// Text fit to be a name or a description in a report: one line, with no control characters, and
/// none of the brackets that client programs take for a number or an abbreviation.
pub fn legal(text: &str, most: usize) -> String {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown = crate::files::printable(&spaced);
    let kept = spaced.chars().zip(shown.chars()).filter(|(c, shown)| c == shown);
    let kept = kept.map(|(c, _)| c).filter(|c| !"()[]\"".contains(*c));
    kept.take(most).collect::<String>().trim().to_owned()
}

pub const NAME_LIMIT: usize = 60;
pub const DESCRIPTION_LIMIT: usize = 1000;

/// A faction's name follows a unit's in a report, where this start would read as the unit's flag.
pub fn faction_name(name: &str) -> String {
    match name.strip_prefix("on guard") {
        Some(rest) if rest.starts_with([',', '.', ';']) => format!("On guard{rest}"),
        _ => name.to_owned(),
    }
}

/// The first line of a report.
pub const REPORT_TITLE: &str = "Atlantis Report For:";

/// Whether this is that line, however mail has quoted it.
pub fn is_report_title(line: &str) -> bool {
    line.trim_matches(|c: char| c == '>' || c.is_whitespace()) == REPORT_TITLE
}
