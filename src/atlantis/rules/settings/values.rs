//! The kinds of value that a setting can have.

use std::ops::RangeInclusive;

use toml::Value;

use crate::atlantis::rules::words::{NAME_LIMIT, Set, Word, legal};
use crate::files::suggestion;

/// The numbers from which each faction draws its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

pub trait Setting: Sized {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String>;
    fn show(&self) -> String;
}

impl Setting for i64 {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let (low, high) = (*range.start(), *range.end());
        match value.as_integer() {
            Some(number) if range.contains(&number) => Ok(number),
            Some(number) => Err(format!(
                "it must be from {low} to {high}; the nearest is {}",
                number.clamp(low, high)
            )),
            None => Err(format!("it must be a whole number from {low} to {high}")),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Setting for bool {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        value.as_bool().map_or_else(|| i64::read(value, range).map(|number| number == 1), Ok)
    }

    fn show(&self) -> String {
        u8::from(*self).to_string()
    }
}

impl Setting for Vec<i64> {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let list = value.as_array().filter(|list| list.len() <= 20);
        let list = list.ok_or("it must be a list of up to 20 numbers, as in [1, 2]")?;
        list.iter().map(|number| i64::read(number, range.clone())).collect()
    }

    fn show(&self) -> String {
        self.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
    }
}

impl Setting for Span {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let ends = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let ends = ends.iter().map(|end| i64::read(end, range.clone()));
        match ends.collect::<Result<Vec<_>, _>>()?[..] {
            [only] => Ok(Self { least: only, most: only }),
            [least, most] if least <= most => Ok(Self { least, most }),
            _ => Err("it must be one number, or the least and the most, as in [3, 5]".into()),
        }
    }

    fn show(&self) -> String {
        match self.least == self.most {
            true => self.least.to_string(),
            false => format!("{} to {}", self.least, self.most),
        }
    }
}

impl Setting for String {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        let name = value.as_str().map(|name| legal(name, NAME_LIMIT));
        name.filter(|name| !name.is_empty()).ok_or_else(|| "it must be a name in quotes".into())
    }

    fn show(&self) -> String {
        self.clone()
    }
}

impl<T: Word> Setting for T {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        choice(value.as_str().unwrap_or_default())
    }

    fn show(&self) -> String {
        self.word().into()
    }
}

/// A list of words, or the words in one string as C writes a set: `A | B`.
impl<T: Word> Setting for Set<T> {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        let parts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let words = parts.iter().flat_map(|part| match part {
            Value::Integer(0) => "".split(['|', ',', '+', ' ']),
            _ => part.as_str().unwrap_or("?").split(['|', ',', '+', ' ']),
        });
        words.filter(|word| !word.is_empty()).map(choice::<T>).collect()
    }

    fn show(&self) -> String {
        let words: Vec<_> = self.iter().map(Word::word).collect();
        if words.is_empty() { "none".into() } else { words.join(", ") }
    }
}

fn choice<T: Word>(word: &str) -> Result<T, String> {
    T::from_word(word).ok_or_else(|| suggestion(word, T::words()))
}

pub fn default<T: Setting>(written: &str) -> T {
    let value = written.parse().expect("a default is TOML");
    T::read(&value, i64::MIN..=i64::MAX).expect("a default is of its setting's kind")
}
