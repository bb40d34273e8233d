//! The text of scripts, and where each was written.

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use crate::engine::value::Place;
use crate::files::{Diagnostic, Text};

const MOST_BLANKS: usize = 1000;

pub type Hook = Rc<Script>;

pub struct Script {
    pub source: String,
    /// The start of its file, or the opening quote of the TOML string that holds it.
    place: Place,
    /// How many characters of that string come before it. `None` for a whole file.
    lead: Option<usize>,
    /// What the interpreter has made of it.
    pub compiled: OnceCell<Box<dyn Any>>,
}

impl Script {
    pub fn file(mut text: Rc<Text>) -> Hook {
        // Only LF ends a comment in Rhai.
        if !text.as_str().contains('\n') && text.as_str().contains('\r') {
            text = text.with(text.with_plain_ends()).into();
        }
        let source = text.as_str().to_owned();
        let place = Place { text, offset: 0 };
        Rc::new(Self { source, place, lead: None, compiled: OnceCell::new() })
    }

    pub fn quoted(source: &str, place: Place, before: &str) -> Hook {
        let lead = Some(before.chars().filter(|&c| c != '\r').count());
        Rc::new(Self { source: source.to_owned(), place, lead, compiled: OnceCell::new() })
    }

    pub fn path(&self) -> &std::path::Path {
        self.place.text.path()
    }

    /// `fault`, at a line and a column of the script, both counted from 1.
    pub fn blame(&self, (line, column): (usize, usize), fault: Diagnostic) -> Diagnostic {
        let above = self.source.split('\n').take(line.saturating_sub(1));
        let length = |line: &str| line.chars().filter(|&c| c != '\r').count() + 1;
        let index = above.map(length).sum::<usize>() + column.saturating_sub(1);
        let written = self.place.text.as_str().get(self.place.offset..).unwrap_or_default();
        let rest = match self.lead {
            Some(lead) => skip_in_string(written, lead + index),
            None => skip(written, index, false),
        };
        self.place.text.fault_at_offset(self.place.offset + written.len() - rest.len(), fault)
    }
}

/// What follows the first `count` characters of the TOML string that `written` starts with.
fn skip_in_string(written: &str, count: usize) -> &str {
    let has_escapes = written.starts_with('"');
    let inside = match written.strip_prefix("'''").or(written.strip_prefix("\"\"\"")) {
        // TOML drops a line end that follows the opening quotes.
        Some(inside) => inside.strip_prefix("\r\n").or(inside.strip_prefix('\n')).unwrap_or(inside),
        None => written.get(1..).unwrap_or_default(),
    };
    skip(inside, count, has_escapes)
}

fn skip(mut text: &str, count: usize, has_escapes: bool) -> &str {
    for done in 0..=count {
        text = text.trim_start_matches('\r');
        while let Some(rest) = text.strip_prefix('\\').filter(|_| has_escapes)
            && rest.starts_with(char::is_whitespace)
        {
            text = rest.trim_start();
        }
        let length = match text.as_bytes() {
            _ if done == count => 0,
            [b'\\', b'U', ..] if has_escapes => 10,
            [b'\\', b'u', ..] if has_escapes => 6,
            [b'\\', b'x', ..] if has_escapes => 4,
            [b'\\', ..] if has_escapes => 2,
            _ => text.chars().next().map_or(0, char::len_utf8),
        };
        text = text.get(length..).unwrap_or_default();
    }
    text
}

/// An `on` table.
#[derive(Clone, Default)]
pub struct Hooks(pub Vec<(&'static str, Hook)>);

impl Hooks {
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Hook> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, hook)| hook)
    }
}

/// Text in which each `${…}` is a script.
#[derive(Clone, Default)]
pub struct Words(pub Vec<Piece>);

#[derive(Clone)]
pub enum Piece {
    Text(String),
    Script(Hook),
}

impl Words {
    pub fn parse(text: &str, place: &Place) -> Result<Self, Diagnostic> {
        if text.matches("${").count() > MOST_BLANKS {
            return Err(Diagnostic::error(format!(
                "a text can have up to {MOST_BLANKS} of `${{…}}`"
            )));
        }
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("${") {
            let mut depth = 1;
            let closes = |c: char| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth == 0
            };
            let end = after.find(closes).ok_or_else(|| Diagnostic::error("a `${` has no `}`"))?;
            let lead = &text[..text.len() - after.len()];
            pieces.push(Piece::Text(before.to_owned()));
            pieces.push(Piece::Script(Script::quoted(&after[..end], place.clone(), lead)));
            rest = &after[end + 1..];
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }
}
