//! A whole order file. Nothing in one is fatal: what is wrong becomes a mistake, by line.

use std::collections::BTreeMap;
use std::path::Path;

use super::reader::OrderReader;
use super::starts::{self, Start, is_numbered_header, starts_with_word, unquoted};
use super::{Month, Order, Stamp};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::orders::mail;
use crate::atlantis::rules::Rules;
use crate::files::{self, Diagnostic, MIB, Text};

pub const MOST_BYTES: u64 = 8 * MIB;
pub(super) const MOST_MISTAKES: usize = 1000;

#[derive(Debug, Default)]
pub struct OrderFile {
    /// The faction that its `#atlantis` line names, and that line's number.
    pub faction: Option<(FactionId, usize)>,
    pub password: Option<String>,
    pub stamp: Option<Stamp>,
    pub units: BTreeMap<UnitId, Block>,
    pub mistakes: Vec<Mistake>,
    /// What only a check tells of, since the turn makes no error of it.
    pub doubts: Vec<Mistake>,
    /// The game master's lines for the faction's units. They come first, and need no password.
    pub decrees: Vec<(UnitId, String)>,
    /// The game master has ordered the faction out of the game.
    pub is_dismissed: bool,
}

/// The orders of one unit.
#[derive(Debug, Default)]
pub struct Block {
    /// Where it starts, or last starts again.
    pub line: usize,
    pub orders: Vec<WrittenOrder>,
    pub month: Option<Month>,
    pub month_line: usize,
    /// `TAX` or `PILLAGE`.
    pub levy: Option<Order>,
    /// The units that it forms, each with its alias.
    pub forms: Vec<(u32, Block)>,
    /// The lines that began with `@` or lay in an `@FORM`.
    pub repeats: Vec<String>,
    pub queue: Vec<Queued>,
    /// Each line in it, with the error that it is if the unit is not the sender's.
    pub(super) strays: Vec<(usize, &'static str)>,
}

#[derive(Debug)]
pub struct WrittenOrder {
    pub line: usize,
    pub repeats: bool,
    pub order: Order,
}

/// A `TURN` block, kept as text for a later template.
#[derive(Debug, Default)]
pub struct Queued {
    pub repeats: bool,
    /// Each is indented by its depth within the block.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    /// The unit in whose block it is.
    pub unit: Option<UnitId>,
    /// The line of the `FORM` that it is in.
    pub form: Option<usize>,
    pub text: String,
    /// What a check adds to the text.
    pub advice: Option<String>,
    /// The text is one that clients know, so a report puts no line number before it.
    pub is_stock: bool,
}

impl Mistake {
    /// One in the file as a whole.
    pub(super) fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), ..Self::default() }
    }

    pub(super) fn stock(line: usize, text: impl Into<String>) -> Self {
        Self { is_stock: true, ..Self::at(line, text) }
    }

    /// As a report has it.
    pub fn reported(&self) -> String {
        match self.is_stock {
            true => self.text.clone(),
            false => format!("Line {}: {}", self.line, self.text),
        }
    }
}

/// Reads a file that came by mail.
pub fn read_mail(path: &Path) -> Result<Text, Diagnostic> {
    mail::decode(path, &files::read_bytes(path, MOST_BYTES)?)
}

impl OrderFile {
    pub fn parse(text: &Text, rules: &Rules) -> Self {
        Self::read(text, starts::find(text).first().copied(), rules)
    }

    /// Reads the set of orders at `start`.
    pub(super) fn read(text: &Text, start: Option<Start>, rules: &Rules) -> Self {
        let mut reader = OrderReader::new(rules);
        let Some(Start { line: header, is_quoted }) = start else {
            reader.remark("There is no #atlantis line, so there are no orders.");
            return reader.finish();
        };
        reader.line = header.number;
        reader.header(unquoted(header.text));
        if is_quoted {
            reader.remark(
                "The orders were quoted, as in a reply. They were read without the > marks.",
            );
        }

        let mut lines = text.lines().skip(header.number);
        while let Some(line) = lines.next() {
            reader.line = line.number;
            let text = if is_quoted { unquoted(line.text) } else { line.text.trim_start() };
            if starts_with_word(text, "#end") {
                reader.close_unit();
                // Quoted orders under new ones are only last month's.
                if let Some(second) = lines.find(|line| is_numbered_header(line.text)) {
                    reader.line = second.number;
                    reader.remark("Another set of orders starts here, and was not read.");
                }
                return reader.finish();
            }
            if reader.is_full() {
                reader.remark("There are too many orders or errors. The rest was not read.");
                return reader.finish();
            }
            reader.read(text.trim_end());
        }
        reader.doubt("The #end line is missing.");
        reader.finish()
    }

    /// Takes the game master's lines, as a file of their own.
    pub fn take_decrees(&mut self, rules: &Rules) -> Self {
        let mut reader = OrderReader::new(rules);
        for (unit, text) in std::mem::take(&mut self.decrees) {
            reader.line += 1;
            reader.decree(unit, text.trim());
        }
        reader.finish()
    }

    /// A file that could not be read at all.
    pub fn unreadable(fault: &Diagnostic) -> Self {
        let help = fault.help().map(|help| format!("; {help}")).unwrap_or_default();
        let text = format!("Your orders could not be read: {}{help}.", fault.message());
        let line = fault.position().map_or(1, |(line, _)| line);
        Self { mistakes: vec![Mistake::at(line, text)], ..Self::default() }
    }
}
