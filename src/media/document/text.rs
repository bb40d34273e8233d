//! Words in several faces, some of them links. None of it is ever read as markup.

use std::fmt;
use std::ops::{Add, AddAssign};

use crate::english::capital;
use crate::media::picture::Face;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub(super) Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub words: String,
    pub face: Face,
    /// The anchor that it leads to.
    pub link: Option<String>,
}

impl Text {
    pub fn bold(words: impl Into<String>) -> Self {
        Self::span(words.into(), Face::Bold, None)
    }

    pub fn italic(words: impl Into<String>) -> Self {
        Self::span(words.into(), Face::Italic, None)
    }

    pub fn link(words: impl Into<String>, anchor: impl Into<String>) -> Self {
        Self::span(words.into(), Face::Regular, Some(anchor.into()))
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        parts.into_iter().reduce(|text, part| text + between + part).unwrap_or_default()
    }

    /// With a capital, as a sentence starts.
    pub fn capitalised(mut self) -> Self {
        if let Some(span) = self.0.first_mut() {
            span.words = capital(&span.words);
        }
        self
    }

    /// The words before its first colon and what comes after that, if it starts with a few such.
    pub fn titled(&self) -> Option<(String, Self)> {
        const LONGEST: usize = 40;
        let (title, rest) = self.0.first()?.words.split_once(": ")?;
        let text = Self::from(rest) + Self(self.0[1..].to_vec());
        (title.chars().count() <= LONGEST).then(|| (title.to_owned(), text.capitalised()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn span(words: String, face: Face, link: Option<String>) -> Self {
        Self(Vec::from_iter((!words.is_empty()).then_some(Span { words, face, link })))
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self::span(words, Face::Regular, None)
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<i32> for Text {
    fn from(number: i32) -> Self {
        number.to_string().into()
    }
}

impl<T: Into<Self>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        for span in more.into().0 {
            match self.0.last_mut() {
                Some(last) if last.face == span.face && last.link == span.link => {
                    last.words.push_str(&span.words);
                }
                _ => self.0.push(span),
            }
        }
    }
}

impl<T: Into<Self>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

/// Its words alone.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.words))
    }
}
