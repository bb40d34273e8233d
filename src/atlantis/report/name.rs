//! A name in a report. A large turn copies half a million, and most need no room on the heap.

use std::fmt;
use std::ops::Deref;

use crate::atlantis::sentence::{Piece, Sentence};

const SHORT: usize = 16;

#[derive(Clone, PartialEq, Eq)]
pub enum Name {
    Short(Padded, u8),
    Long(Box<str>),
}

/// Filled up with zeros. At this size and alignment it is checked as UTF-8 in one step.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(8))]
pub struct Padded([u8; SHORT]);

impl Name {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Short(Padded(bytes), length) => {
                &str::from_utf8(bytes).expect("it was text")[..usize::from(*length)]
            }
            Self::Long(text) => text,
        }
    }
}

impl<T: AsRef<str>> From<T> for Name {
    fn from(text: T) -> Self {
        let text = text.as_ref();
        let mut bytes = [0; SHORT];
        let Some(start) = bytes.get_mut(..text.len()) else { return Self::Long(text.into()) };
        start.copy_from_slice(text.as_bytes());
        Self::Short(Padded(bytes), text.len() as u8)
    }
}

impl Default for Name {
    fn default() -> Self {
        "".into()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl<T: AsRef<str> + ?Sized> PartialEq<T> for Name {
    fn eq(&self, text: &T) -> bool {
        self.as_str() == text.as_ref()
    }
}

impl Piece for Name {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.put(self.as_str());
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_of_any_length_reads_as_it_was_written() {
        for length in 0..2 * SHORT {
            for end in ["", "é", "語", "\0"] {
                let text = format!("{}{end}", "a".repeat(length));
                assert_eq!(Name::from(&text).as_str(), text);
                assert_ne!(Name::from(&text), Name::from(text + "\0"));
            }
        }
    }
}
