//! Reads other programs' JSON as it is found: with comments, trailing commas, and raw line ends
//! in strings. Every value keeps its place, so that a wrong one can be pointed at.

use std::path::Path;

use super::{Diagnostic, MIB, Text};

pub const SIZE_LIMIT: u64 = 16 * MIB;
const DEEPEST: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Json {
    /// The byte of the text at which it starts.
    pub offset: usize,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Switch(bool),
    Number(f64),
    Words(String),
    List(Vec<Json>),
    /// In the file's order.
    Object(Vec<(String, Json)>),
}

pub fn read(path: &Path) -> Result<(Text, Json), Diagnostic> {
    let text = Text::read(path, SIZE_LIMIT)?;
    let json = parse(&text)?;
    Ok((text, json))
}

pub fn parse(text: &Text) -> Result<Json, Diagnostic> {
    let mut parser = Parser { text, offset: 0 };
    let json = parser.value(0)?;
    match parser.peek()? {
        None => Ok(json),
        Some(_) => Err(parser.expected("the end of the file")),
    }
}

impl Json {
    /// The value of `key`, in that letter case or else in any other. Of two, the later counts,
    /// and `null` is as good as missing.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Object(entries) = &self.value else { return None };
        let exact = entries.iter().rfind(|(name, _)| name == key);
        let (_, found) =
            exact.or_else(|| entries.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)))?;
        (found.value != Value::Null).then_some(found)
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    pub fn words(&self) -> Option<&str> {
        if let Value::Words(words) = &self.value { Some(words.trim()) } else { None }
    }

    /// A whole number, in quotes or not. One too large becomes the largest there is.
    pub fn whole(&self) -> Option<i32> {
        let number = match self.value {
            Value::Number(number) => number,
            _ => self.words()?.parse().ok()?,
        };
        (number.fract() == 0.0).then_some(number as i32)
    }

    /// `true` or `false`, or 1 or 0, in quotes or not.
    pub fn switch(&self) -> Option<bool> {
        match (&self.value, self.whole()) {
            (&Value::Switch(on), _) => Some(on),
            (_, Some(number @ (0 | 1))) => Some(number == 1),
            _ => self.words()?.to_lowercase().parse().ok(),
        }
    }
}

struct Parser<'a> {
    text: &'a Text,
    offset: usize,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Result<Json, Diagnostic> {
        let (first, offset) = (self.peek()?, self.offset);
        let value = match first {
            Some('[' | '{') if depth == DEEPEST => {
                return Err(self.fault(offset, format!("this is nested over {DEEPEST} deep")));
            }
            Some('[') => Value::List(self.items(']', |parser| parser.value(depth + 1))?),
            Some('{') => Value::Object(self.items('}', |parser| parser.entry(depth + 1))?),
            Some('"') => Value::Words(self.string()?),
            _ => self.word()?,
        };
        Ok(Json { offset, value })
    }

    /// What lies between the bracket that is next and `close`.
    fn items<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        self.offset += 1;
        let mut items = Vec::new();
        while !self.take(close)? {
            items.push(item(self)?);
            if !self.take(',')? && self.peek()? != Some(close) {
                return Err(self.expected(&format!("',' or '{close}'")));
            }
        }
        Ok(items)
    }

    fn entry(&mut self, depth: usize) -> Result<(String, Json), Diagnostic> {
        if self.peek()? != Some('"') {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string()?;
        if !self.take(':')? {
            return Err(self.expected("':'"));
        }
        Ok((key, self.value(depth)?))
    }

    fn string(&mut self) -> Result<String, Diagnostic> {
        let (start, mut string) = (self.offset, String::new());
        self.offset += 1;
        loop {
            let rest = self.rest();
            let Some(end) = rest.find(['"', '\\']) else {
                return Err(self.fault(start, "this string is never closed"));
            };
            string.push_str(&rest[..end]);
            self.offset += end;
            if rest[end..].starts_with('"') {
                self.offset += 1;
                return Ok(string);
            }
            self.escape(&mut string);
        }
    }

    /// A backslash that escapes nothing, as in a Windows path, stands for itself.
    fn escape(&mut self, string: &mut String) {
        // Read as a run, because one character may take two.
        let units: Vec<_> = std::iter::from_fn(|| {
            let digits = self.rest().strip_prefix("\\u")?.get(..4)?;
            let unit = u16::from_str_radix(digits, 16).ok()?;
            self.offset += 6;
            Some(unit)
        })
        .collect();
        if !units.is_empty() {
            return string.push_str(&String::from_utf16_lossy(&units));
        }
        let known = self.rest()[1..].chars().next().and_then(|c| "\"\\/bfnrt".find(c));
        string.push(known.map_or('\\', |index| b"\"\\/\x08\x0c\n\r\t"[index].into()));
        self.offset += 1 + usize::from(known.is_some());
    }

    fn word(&mut self) -> Result<Value, Diagnostic> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
        let word = self.rest().split(|c| !is_part(c)).next().unwrap_or_default();
        let value = match (word, word.parse::<f64>()) {
            ("null", _) => Value::Null,
            ("true" | "false", _) => Value::Switch(word == "true"),
            (_, Ok(number)) if number.is_finite() => Value::Number(number),
            _ => return Err(self.expected("a value")),
        };
        self.offset += word.len();
        Ok(value)
    }

    fn take(&mut self, wanted: char) -> Result<bool, Diagnostic> {
        let is_next = self.peek()? == Some(wanted);
        self.offset += usize::from(is_next);
        Ok(is_next)
    }

    /// Moves past space and comments, and gives the next character.
    fn peek(&mut self) -> Result<Option<char>, Diagnostic> {
        loop {
            let rest = self.rest().trim_start();
            self.offset = self.text.as_str().len() - rest.len();
            self.offset += if rest.starts_with("//") {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || self.fault(self.offset, "this comment is never closed");
                comment.find("*/").ok_or_else(unclosed)? + "/**/".len()
            } else {
                return Ok(rest.chars().next());
            };
        }
    }

    fn rest(&self) -> &'a str {
        &self.text.as_str()[self.offset..]
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let cut_short = if self.rest().is_empty() { ", but the file ends" } else { "" };
        self.fault(self.offset, format!("JSON needs {what} here{cut_short}"))
    }

    fn fault(&self, offset: usize, message: impl AsRef<str>) -> Diagnostic {
        self.text.fault_at_offset(offset, Diagnostic::error(message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(source: &str) -> Result<Json, Diagnostic> {
        parse(&Text::new("a.json", source))
    }

    #[test]
    fn comments_trailing_commas_and_raw_line_ends_are_read() {
        let json =
            parsed("// a\r{/* b */\"A\": [1, \"2\", 3e0,], \"b\": \"x\n//y\", \"c\": null,}");
        let json = json.unwrap();
        let numbers = json.get("a").and_then(Json::list).unwrap().iter().map(Json::whole);
        assert!(numbers.eq([1, 2, 3].map(Some)));
        assert_eq!((json.get("b").and_then(Json::words), json.get("c")), (Some("x\n//y"), None));
    }

    #[test]
    fn escapes_are_read_and_a_stray_backslash_is_kept() {
        let json = parsed(r#""\"\\\t\u00e9\ud83d\ude00 C:\é\users""#).unwrap();
        assert_eq!(json.words(), Some("\"\\\té😀 C:\\é\\users"));
    }

    #[test]
    fn a_fault_has_its_line_and_column() {
        for (source, place) in [
            ("{\n \"a\": 1\n \"b\": 2}", (3, 2)),
            ("[1,,2]", (1, 4)),
            ("[\"é\", \"b]", (1, 7)),
            ("{} /* ", (1, 4)),
            ("{}{}", (1, 3)),
            ("[NaN]", (1, 2)),
            ("", (1, 1)),
            (&"[".repeat(100_000), (1, DEEPEST + 1)),
        ] {
            assert_eq!(parsed(source).unwrap_err().position(), Some(place), "{source}");
        }
    }

    #[test]
    fn a_file_cut_short_anywhere_is_an_error() {
        let source = r#"{"é\u00e9\n": [true, -1.5, /* é */ {"b": null}]}"#;
        assert!(source.char_indices().all(|(end, _)| parsed(&source[..end]).is_err()));
    }
}
