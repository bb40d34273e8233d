//! Reads our TOML files key by key, so that every fault is found and placed in one pass.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml_parser::lexer::TokenKind;

use super::{Diagnostic, Diagnostics, Faults, Text, printable, suggestion};

/// The parser takes some 100 bytes for each token, and 1,000 for each table.
const MOST_TOKENS: usize = 1 << 23;
const MOST_TABLES: usize = 1 << 19;

/// Parses `text`, checks that its `version` is at most `newest`, and hands its top table to `read`.
/// Any key that `read` does not ask for is an error.
pub fn read_toml<T>(
    text: &Text,
    newest: u32,
    read: impl FnOnce(&mut Table<'_>) -> T,
) -> Result<T, Diagnostics> {
    check_bulk(text)?;
    let source = with_toml_line_ends(text.as_str());
    let faults = Faults::new(text);
    let (root, errors) = DeTable::parse_recoverable(&source);
    let mut last_line = None;
    for error in errors.iter().take(100) {
        let offset = error.span().map_or(0, |span| span.start);
        // One slip can upset the parser several times on its line.
        let line =
            source.as_bytes()[..offset.min(source.len())].iter().rposition(|&byte| byte == b'\n');
        if last_line.replace(line) != Some(line) {
            faults.at_offset(
                offset,
                syntax_fault(error.message(), &source[line.map_or(0, |end| end + 1)..]),
            );
        }
    }
    faults.finish()?;

    let faults = Faults::new(text);
    let mut table =
        Table { entries: root.get_ref(), offset: 0, asked: Vec::new(), faults: &faults };
    if let Some(version) = table.get::<u32>("version").filter(|&version| version > newest) {
        let fault = Diagnostic::error(format!(
            "this file is version {version}; this duskcast reads up to version {newest}"
        ));
        return Err(text
            .fault_at_offset(
                table.offset_of("version"),
                fault.with_help("install a newer duskcast"),
            )
            .into());
    }
    let value = table.read(read);
    faults.finish().map(|()| value)
}

/// Refuses a file that would take gigabytes to parse.
fn check_bulk(text: &Text) -> Result<(), Diagnostic> {
    if text.as_str().len() < MOST_TABLES {
        return Ok(());
    }
    let mut tables = 0;
    let excess =
        toml_parser::Source::new(text.as_str()).lex().enumerate().find(|(count, token)| {
            tables +=
                usize::from(matches!(token.kind(), TokenKind::Dot | TokenKind::LeftCurlyBracket));
            *count > MOST_TOKENS || tables > MOST_TABLES
        });
    let Some((_, token)) = excess else { return Ok(()) };
    let fault = Diagnostic::error("this file has too many values")
        .with_help(format!("the limit is {MOST_TOKENS} tokens and {MOST_TABLES} nested tables"));
    Err(text.fault_at_offset(token.span().start(), fault))
}

/// `rest` starts with the line at fault. Text pasted from a page can be wrong where no one can see it.
fn syntax_fault(message: &str, rest: &str) -> Diagnostic {
    let (fault, line) = (Diagnostic::error(message), rest.lines().next().unwrap_or_default());
    if line.contains('\u{a0}') {
        fault.with_help("this line has a no-break space; type a plain one in its place")
    } else if line.contains(['“', '”', '‘', '’']) {
        fault.with_help("this line has curly quotes; TOML needs straight ones")
    } else {
        fault
    }
}

/// TOML refuses a lone CR. Offsets stay as they were.
fn with_toml_line_ends(source: &str) -> String {
    let source = source.replace("\r\r\n", " \r\n");
    if source.contains('\n') { source } else { source.replace('\r', "\n") }
}

pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    offset: usize,
    asked: Vec<&'a str>,
    faults: &'a Faults<'a>,
}

impl<'a> Table<'a> {
    /// The value of an optional key. One of the wrong type is recorded as a fault.
    pub fn get<T: DeserializeOwned>(&mut self, key: &'a str) -> Option<T> {
        let value = self.value(key)?;
        T::deserialize(ValueDeserializer::from(value.clone()))
            .map_err(|error| {
                self.fault(
                    key,
                    Diagnostic::error(format!("`{key}`: {}", plain_words(error.message()))),
                )
            })
            .ok()
    }

    /// The value of a key that has to be there.
    pub fn need<T: DeserializeOwned>(&mut self, key: &'a str) -> Option<T> {
        if !self.entries.contains_key(key) {
            self.fault(key, Diagnostic::error(format!("`{key}` is missing here")));
        }
        self.get(key)
    }

    /// A number from `low` to `high`.
    pub fn number(&mut self, key: &'a str, low: i32, high: i32) -> Option<i32> {
        let number: i64 = self.get(key)?;
        let fits = (i64::from(low)..=i64::from(high)).contains(&number);
        if !fits {
            self.fault(
                key,
                Diagnostic::error(format!("`{key}` is {number}; it must be from {low} to {high}")),
            );
        }
        fits.then_some(number as i32)
    }

    /// Words to show to a player, on one line and safe to print.
    pub fn words(&mut self, key: &'a str) -> Option<String> {
        self.get::<String>(key).map(|text| tidy(&text))
    }

    pub fn need_words(&mut self, key: &'a str) -> Option<String> {
        self.need::<String>(key).map(|text| tidy(&text))
    }

    /// Reads the table under `key`, if there is one.
    pub fn table<T>(&mut self, key: &'a str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let value = self.value(key)?;
        Some(self.child(key, value)?.read(read))
    }

    /// Reads each `[[key]]` table.
    pub fn list<T>(
        &mut self,
        key: &'a str,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Vec<T> {
        let values = match self.value(key) {
            Some(value) => {
                value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
            }
            None => &[],
        };
        values.iter().filter_map(|value| self.child(key, value)?.read(&mut read)).collect()
    }

    /// The keys of a table whose keys are the author's to choose, in the file's order.
    pub fn keys(&self) -> Vec<&'a str> {
        let mut keys: Vec<_> = self.entries.keys().collect();
        keys.sort_by_key(|key| key.span().start);
        keys.into_iter().map(|key| key.get_ref().as_ref()).collect()
    }

    /// Records a fault at the value of `key`, or at the table if it has no such key.
    pub fn fault(&self, key: &str, fault: Diagnostic) {
        self.faults.at_offset(self.offset_of(key), fault);
    }

    /// Where the value of `key` is in the text, or the table if it has no such key.
    pub fn offset_of(&self, key: &str) -> usize {
        self.entries.get(key).map_or(self.offset, |value| value.span().start)
    }

    fn value(&mut self, key: &'a str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.asked.push(key);
        self.entries.get(key)
    }

    fn child(&self, key: &str, value: &'a Spanned<DeValue<'a>>) -> Option<Self> {
        let offset = value.span().start;
        let Some(entries) = value.get_ref().as_table() else {
            self.faults.at_offset(
                offset,
                Diagnostic::error(format!("`{key}` should be a table, as in {{ key = value }}")),
            );
            return None;
        };
        Some(Self { entries, offset, asked: Vec::new(), faults: self.faults })
    }

    fn read<T>(mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = read(&mut self);
        self.asked.sort_unstable();
        self.asked.dedup();
        for key in self.entries.keys() {
            let name = key.get_ref().as_ref();
            if self.asked.binary_search(&name).is_err() && !self.faults.is_full() {
                let help = suggestion(name, self.asked.iter().copied());
                self.faults.at_offset(
                    key.span().start,
                    Diagnostic::error(format!("unknown key `{name}`")).with_help(help),
                );
            }
        }
        value
    }
}

fn tidy(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// serde's messages name Rust's types, which mean nothing to an author.
fn plain_words(message: &str) -> String {
    let words = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("unknown variant", "unknown choice"),
        ("a tuple of size 2", "[x, y]"),
        ("a boolean", "true or false"),
        ("expected i64", "expected a whole number"),
        ("expected i32", "expected a whole number"),
        ("expected u32", "expected a whole number from 0 up"),
        ("sequence", "list"),
        ("wanted string or table", "expected a word in quotes"),
    ];
    words.iter().fold(message.to_owned(), |message, (ours, theirs)| message.replace(ours, theirs))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(source: &str) -> Diagnostics {
        read_toml(&Text::new("a.toml", source), 1, |table| {
            table.number("delay", 1, 9);
            table.list("sign", |sign| sign.need_words("text"))
        })
        .unwrap_err()
    }

    #[test]
    fn every_fault_is_reported_at_its_place() {
        let found = faults("dealy = 1\ndelay = 10\n[[sign]]\n[[sign]]\ntext = 4\n");
        let places: Vec<_> = found.iter().filter_map(Diagnostic::position).collect();
        assert_eq!(places, [(1, 1), (2, 9), (3, 1), (5, 8)]);
        assert!(found.to_string().contains("did you mean `delay`?"));
    }

    #[test]
    fn a_newer_version_is_refused_by_name_and_nothing_else_is_said() {
        let found = faults("version = 7\nnovelty = true\n");
        assert_eq!(found.iter().count(), 1);
        assert!(found.to_string().contains("version 7"));
    }

    #[test]
    fn what_a_word_processor_does_to_a_line_is_named() {
        assert!(faults("\ndelay\u{a0}= 1").cause().contains("no-break space"));
        assert!(faults("[[sign]]\ntext = “hi”").cause().contains("curly quotes"));
    }

    #[test]
    fn a_file_of_too_many_tables_is_refused_unparsed() {
        let found = faults(&format!("delay = [{}]", "{a.a=1},".repeat(MOST_TABLES / 2 + 1)));
        assert!(found.cause().contains("too many values"));
    }

    #[test]
    fn deep_nesting_is_an_error() {
        assert_eq!(faults(&format!("delay = {}", "[".repeat(100_000))).iter().count(), 1);
    }
}
