//! One JSON object, read straight into a struct.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::json::{Json, Value};
use super::{Fields, printable};

/// A field at fault is recorded in [`Fields`] and read as a stand-in, so the rest are still checked.
/// What was read is only to be used if [`Fields::finish`] finds nothing.
pub struct Record<'a> {
    fields: &'a Fields<'a>,
    /// `None` if it is missing or no object, which has been reported once and for all.
    json: Option<&'a Json>,
    asked: RefCell<Vec<&'a str>>,
}

impl<'a> Record<'a> {
    /// Reads `json` with `read`. Any key that `read` does not ask for is a fault.
    pub fn read<T>(
        fields: &'a Fields<'a>,
        json: Option<&'a Json>,
        read: impl FnOnce(&Self) -> T,
    ) -> T {
        let json = json.filter(|json| fields.object(json, "this").is_some());
        let record = Self { fields, json, asked: RefCell::default() };
        let value = read(&record);
        json.inspect(|json| fields.only(json, &record.asked.borrow()));
        value
    }

    pub fn has(&self, key: &'a str) -> bool {
        self.optional(key).is_some()
    }

    pub fn number(&self, key: &'a str, range: RangeInclusive<i32>) -> i32 {
        self.number_in(self.need(key), key, range)
    }

    pub fn number_or(&self, key: &'a str, range: RangeInclusive<i32>, default: i32) -> i32 {
        if self.has(key) { self.number(key, range) } else { default }
    }

    pub fn numbers<const N: usize>(&self, key: &'a str, range: RangeInclusive<i32>) -> [i32; N] {
        let list = self.list(key, N..=N);
        std::array::from_fn(|index| self.number_in(list.get(index), key, range.clone()))
    }

    /// A least and a most, as a list of two.
    pub fn band(&self, key: &'a str, range: RangeInclusive<i32>) -> RangeInclusive<i32> {
        let [least, most] = self.numbers(key, range);
        self.require(least <= most, key, format!("`{key}` must give its lesser number first"));
        least..=most
    }

    /// Off unless it is given.
    pub fn switch(&self, key: &'a str) -> bool {
        let wrong = |json| self.fields.fault(json, format!("`{key}` must be true or false"));
        self.optional(key).and_then(|json| json.switch().or_else(|| wrong(json))).unwrap_or(false)
    }

    /// Text of 1 to `longest` characters, made safe to show.
    pub fn words(&self, key: &'a str, longest: usize) -> String {
        let words = self.need(key).and_then(|json| self.text_in(json, key, 1..=longest));
        words.unwrap_or_default()
    }

    /// The text at `key`, if any, for a field whose faults another reading reports.
    pub fn peek(&self, key: &'a str) -> &'a str {
        self.optional(key).and_then(Json::words).unwrap_or_default()
    }

    /// A list of lists of text, none of them empty. The text is as written, spaces and all.
    pub fn word_lists(&self, key: &'a str, longest: usize) -> Vec<Vec<String>> {
        let text = |json: &Json| match &json.value {
            Value::Words(words) if words.chars().count() <= longest => Some(printable(words)),
            _ => {
                self.fields.fault(json, format!("this must be text of up to {longest} characters"))
            }
        };
        let lists = self.list(key, 1..=8).iter();
        let lists = lists.filter_map(|list| self.fields.entries(list, key, 1..=1000));
        lists.map(|list| list.iter().filter_map(text).collect()).collect()
    }

    pub fn choice<T: Copy + Default>(&self, key: &'a str, what: &str, known: &[(&str, T)]) -> T {
        self.need(key).and_then(|json| self.chosen(json, key, what, known)).unwrap_or_default()
    }

    pub fn choices<T: Copy>(
        &self,
        key: &'a str,
        count: RangeInclusive<usize>,
        what: &str,
        known: &[(&str, T)],
    ) -> Vec<T> {
        self.list(key, count)
            .iter()
            .filter_map(|json| self.chosen(json, key, what, known))
            .collect()
    }

    /// An object that gives numbers to some of `known`. It may be left out. They come in the
    /// order of `known`, since the order of an object's keys must mean nothing.
    pub fn amounts<T: Copy>(
        &self,
        key: &'a str,
        what: &str,
        known: &[(&str, T)],
        range: RangeInclusive<i32>,
    ) -> Vec<(T, i32)> {
        let json = self.optional(key).filter(|json| self.fields.object(json, "this").is_some());
        let Some(Json { value: Value::Object(entries), .. }) = json else { return Vec::new() };
        let places: Vec<_> =
            known.iter().enumerate().map(|(place, (name, _))| (*name, place)).collect();
        let amount = |(name, json): &(String, Json)| {
            let place = self.fields.named(json, name, what, &places)?;
            Some((place, self.number_in(Some(json), key, range.clone())))
        };
        let amounts: BTreeMap<_, _> = entries.iter().filter_map(amount).collect();
        amounts.into_iter().map(|(place, amount)| (known[place].1, amount)).collect()
    }

    pub fn record<T>(&self, key: &'a str, read: impl FnOnce(&Self) -> T) -> T {
        Self::read(self.fields, self.need(key), read)
    }

    pub fn records<T>(
        &self,
        key: &'a str,
        count: RangeInclusive<usize>,
        mut read: impl FnMut(&Self) -> T,
    ) -> Vec<T> {
        let list = self.list(key, count).iter();
        list.map(|json| Self::read(self.fields, Some(json), &mut read)).collect()
    }

    /// Records `message` at `key` unless a rule between fields `holds`.
    pub fn require(&self, holds: bool, key: &'a str, message: impl AsRef<str>) {
        if let Some(json) = self.optional(key).or(self.json).filter(|_| !holds) {
            self.fields.fault::<()>(json, message);
        }
    }

    /// A list that may be empty may also be left out.
    fn list(&self, key: &'a str, count: RangeInclusive<usize>) -> &'a [Json] {
        let json = if count.contains(&0) { self.optional(key) } else { self.need(key) };
        json.and_then(|json| self.fields.entries(json, key, count)).unwrap_or_default()
    }

    fn optional(&self, key: &'a str) -> Option<&'a Json> {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
        self.json?.get(key)
    }

    fn need(&self, key: &'a str) -> Option<&'a Json> {
        self.optional(key).or_else(|| self.fields.need(self.json?, key))
    }

    fn number_in(&self, json: Option<&Json>, key: &str, range: RangeInclusive<i32>) -> i32 {
        let stand_in = *range.start();
        json.and_then(|json| self.fields.number(json, &format!("`{key}`"), range))
            .unwrap_or(stand_in)
    }

    fn text_in(&self, json: &Json, key: &str, length: RangeInclusive<usize>) -> Option<String> {
        let words = self.fields.words(json, key)?;
        if length.contains(&words.chars().count()) {
            return Some(printable(words));
        }
        let (least, most) = length.into_inner();
        self.fields.fault(json, format!("`{key}` must be from {least} to {most} characters long"))
    }

    fn chosen<T: Copy>(
        &self,
        json: &Json,
        key: &str,
        what: &str,
        known: &[(&str, T)],
    ) -> Option<T> {
        self.fields.named(json, self.fields.words(json, key)?, what, known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Text, json};

    #[test]
    fn the_order_of_keys_means_nothing_and_of_two_the_later_counts() {
        let text = Text::new("a.json", r#"{"odds": {"b": 1, "a": 2, "b": 3}}"#);
        let (root, fields) = (json::parse(&text).unwrap(), Fields::new(&text));
        let read =
            |file: &Record<'_>| file.amounts("odds", "kind", &[("a", 'a'), ("b", 'b')], 0..=9);
        assert_eq!(Record::read(&fields, Some(&root), read), [('a', 2), ('b', 3)]);
    }

    #[test]
    fn every_fault_is_found_once_and_a_missing_object_brings_no_more() {
        let text = Text::new("a.json", "{\n\"size\": 0,\n\"kind\": \"ogr\",\n\"colur\": 1}");
        let (root, fields) = (json::parse(&text).unwrap(), Fields::new(&text));
        Record::read(&fields, Some(&root), |file| {
            file.number("size", 1..=9);
            file.choice("kind", "unit", &[("ogre", 1)]);
            file.number_or("colour", 0..=9, 0);
            file.record("pace", |pace| pace.number("hours", 1..=9));
        });
        let faults = fields.finish().unwrap_err();
        let found: Vec<_> =
            faults.iter().map(|fault| (fault.position().unwrap().0, fault.message())).collect();
        let expected = [
            (1, "`pace` is missing here"),
            (2, "`size` must be a whole number from 1 to 9"),
            (3, "unknown unit `ogr`"),
            (4, "unknown key `colur`"),
        ];
        assert_eq!(found, expected);
    }
}
