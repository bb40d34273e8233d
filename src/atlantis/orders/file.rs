//! Reads a whole order file. Nothing in one is fatal: what is wrong becomes a mistake, by line.

use std::collections::BTreeMap;
use std::path::Path;

use super::starts::{self, Start, is_numbered_header, starts_with_word, unquoted};
use super::tokens::Tokens;
use super::{Line, Month, Order, Stamp, parse_line};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::orders::mail;
use crate::atlantis::rules::Rules;
use crate::files::{self, Diagnostic, MIB, Text, printable};

pub const MOST_BYTES: u64 = 8 * MIB;
const MOST_ORDERS: usize = 200_000;
const MOST_FORMS: usize = 10_000;
pub(super) const MOST_MISTAKES: usize = 500;
const MOST_STEPS: usize = 200;
const DEEPEST: usize = 16;

#[derive(Debug, Default)]
pub struct OrderFile {
    /// The faction that its `#atlantis` line names, and that line's number.
    pub faction: Option<(FactionId, usize)>,
    pub password: Option<String>,
    pub stamp: Option<Stamp>,
    pub units: BTreeMap<UnitId, Block>,
    pub mistakes: Vec<Mistake>,
}

/// The orders of one unit.
#[derive(Debug, Default)]
pub struct Block {
    /// Where it starts.
    pub line: usize,
    pub orders: Vec<Order>,
    pub month: Option<Month>,
    /// The units that it forms, each with its alias.
    pub forms: Vec<(u32, Block)>,
    /// The lines that began with `@` or lay in an `@FORM`, and whether one of them takes the month.
    pub repeats: Vec<String>,
    pub repeats_month: bool,
    pub queue: Vec<Queued>,
}

/// A `TURN` block, kept as text for a later template.
#[derive(Debug, Default)]
pub struct Queued {
    pub repeats: bool,
    /// Each is indented by its depth within the block.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    /// The unit in whose block it is.
    pub unit: Option<UnitId>,
    pub text: String,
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
        let mut reader = OrderReader {
            rules,
            file: Self::default(),
            unit: None,
            open: Vec::new(),
            later: Vec::new(),
            line: 1,
            orders: 0,
            forms: 0,
        };
        let Some(Start { line: header, is_quoted }) = start else {
            reader.mistake("There is no #atlantis line, so there are no orders.");
            return reader.file;
        };
        reader.line = header.number;
        reader.header(unquoted(header.text));
        if is_quoted {
            reader.mistake(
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
                    reader.mistake("Another set of orders starts here, and was not read.");
                }
                return reader.file;
            }
            if reader.orders >= MOST_ORDERS || reader.file.mistakes.len() >= MOST_MISTAKES {
                reader.mistake("There are too many orders or errors. The rest was not read.");
                reader.close_unit();
                return reader.file;
            }
            reader.read(text.trim_end());
        }
        reader.close_unit();
        reader.mistake("The #end line is missing.");
        reader.file
    }

    /// A file that could not be read at all.
    pub fn unreadable(fault: &Diagnostic) -> Self {
        let help = fault.help().map(|help| format!("; {help}")).unwrap_or_default();
        let text = format!("Your orders could not be read: {}{help}.", fault.message());
        let line = fault.position().map_or(1, |(line, _)| line);
        Self { mistakes: vec![Mistake { line, unit: None, text }], ..Self::default() }
    }
}

struct OrderReader<'a> {
    rules: &'a Rules,
    file: OrderFile,
    unit: Option<UnitId>,
    /// The unit's block, and then each `FORM` that is open in it.
    open: Vec<Open>,
    /// Within a `TURN` block, the lines that will close what is open.
    later: Vec<Line>,
    line: usize,
    orders: usize,
    forms: usize,
}

struct Open {
    /// `None` for the unit's own block, and for that of a `FORM` that is a mistake.
    alias: Option<u32>,
    /// It is an `@FORM`, so all its lines go into the template of the unit that forms it.
    repeats: bool,
    block: Block,
}

impl OrderReader<'_> {
    fn open(&mut self, alias: Option<u32>, repeats: bool) {
        self.open.push(Open {
            alias,
            repeats,
            block: Block { line: self.line, ..Block::default() },
        });
    }

    /// Copies a line for each `@FORM` that it is in. The form's own first and last lines stand out.
    fn repeat_in_forms(&mut self, text: &str, is_edge: bool) {
        if self.open.iter().skip(1).any(|form| form.alias.is_none()) {
            return;
        }
        for index in 1..self.open.len() {
            if self.open[index].repeats {
                let depth = self.open.len() - index - usize::from(is_edge);
                self.open[index - 1]
                    .block
                    .repeats
                    .push("  ".repeat(depth) + printable(text).as_str());
            }
        }
    }

    fn mistake(&mut self, text: impl Into<String>) {
        self.file.mistakes.push(Mistake { line: self.line, unit: self.unit, text: text.into() });
    }

    fn header(&mut self, text: &str) {
        let mut tokens = Tokens::new(text, self.rules);
        tokens.word();
        match tokens.id("The faction's number") {
            Ok(number) => self.file.faction = Some((FactionId(number), self.line)),
            Err(why) => self.mistake(format!("#atlantis: {why} The orders were not used.")),
        }
        self.file.password = tokens.word().map(|word| word.trim().to_owned());
    }

    fn read(&mut self, text: &str) {
        let parsed = parse_line(text, self.rules);
        let repeats = text.starts_with('@');
        self.file.stamp = self.file.stamp.or_else(|| Stamp::read(text, self.line));
        if matches!(parsed, Ok(Line::Order(_))) && text.contains(char::REPLACEMENT_CHARACTER) {
            self.mistake("A character on this line was damaged on its way here.");
        }
        self.orders += match &parsed {
            Ok(
                Line::Order(Order::Attack(units) | Order::Evict(units))
                | Line::Month(Month::Teach(units)),
            ) => units.len(),
            Ok(Line::Blank) => usize::from(repeats),
            _ => 1,
        };
        match parsed {
            Ok(Line::Blank) if !repeats => {}
            Ok(Line::Unit(id)) => {
                self.close_unit();
                let new = Block { line: self.line, ..Block::default() };
                let block = self.file.units.remove(&id).unwrap_or(new);
                self.open.push(Open { alias: None, repeats: false, block });
                self.unit = Some(id);
            }
            Err(why) => {
                // The orders under a bad UNIT line must not go to the unit above it.
                if why.starts_with("UNIT:") {
                    self.close_unit();
                }
                // Nor must those under a bad FORM go to the unit that forms.
                if why.starts_with("FORM:") && self.later.is_empty() && !self.open.is_empty() {
                    self.open(None, false);
                }
                self.mistake(why);
            }
            Ok(_) if self.open.is_empty() => self.mistake("This order is not under a UNIT line."),
            Ok(line) if !self.later.is_empty() => self.queue(line, text),
            Ok(line) => self.apply(line, text, repeats),
        }
    }

    fn apply(&mut self, line: Line, text: &str, repeats: bool) {
        let depth = self.open.len();
        if matches!(line, Line::Blank | Line::Order(_) | Line::Month(_) | Line::Turn) {
            self.repeat_in_forms(text, false);
        }
        let Some(Open { block, .. }) = self.open.last_mut() else { return };
        if repeats && matches!(line, Line::Blank | Line::Order(_) | Line::Month(_)) {
            block.repeats.push(printable(text));
            block.repeats_month |= matches!(line, Line::Month(_));
        }
        match line {
            Line::Blank | Line::Unit(_) => {}
            Line::Order(order) => block.orders.push(order),
            Line::Month(month) => {
                if let Some(mistake) = set_month(&mut block.month, month) {
                    self.mistake(mistake);
                }
            }
            Line::Form(alias) => {
                self.forms += 1;
                self.open(Some(alias), repeats);
                if depth > DEEPEST || self.forms > MOST_FORMS {
                    self.mistake(format!(
                        "FORM: A file can have {MOST_FORMS}, nested {DEEPEST} deep."
                    ));
                    self.orders = MOST_ORDERS;
                    self.open.pop();
                } else {
                    self.repeat_in_forms(text, true);
                }
            }
            Line::End if depth > 1 => self.close_form(text),
            Line::End => self.mistake("END: There is no FORM to end."),
            Line::Turn => {
                block.queue.push(Queued { repeats, lines: Vec::new() });
                self.later.push(Line::EndTurn);
            }
            Line::EndTurn => self.mistake("ENDTURN: There is no TURN to end."),
        }
    }

    fn queue(&mut self, line: Line, text: &str) {
        let closes = matches!(line, Line::End | Line::EndTurn);
        if closes && self.later.last() != Some(&line) {
            return self.mistake("This does not end the FORM or TURN that is open.");
        }
        if closes {
            self.later.pop();
        }
        self.repeat_in_forms(text, false);
        let queued = self.open.last_mut().and_then(|open| open.block.queue.last_mut());
        if let (Some(queued), Some(depth)) = (queued, self.later.len().checked_sub(1)) {
            queued.lines.push("  ".repeat(depth.min(DEEPEST)) + printable(text).as_str());
        }
        match line {
            Line::Form(_) => self.later.push(Line::End),
            Line::Turn => self.later.push(Line::EndTurn),
            _ => {}
        }
    }

    fn close_form(&mut self, end: &str) {
        self.repeat_in_forms(end, true);
        if let Some(Open { alias: Some(alias), block, .. }) = self.open.pop()
            && let Some(parent) = self.open.last_mut()
        {
            parent.block.forms.push((alias, block));
        }
    }

    /// What was left open is closed here, so that its orders still count.
    fn close_unit(&mut self) {
        if !self.later.is_empty() {
            self.mistake("TURN: Its ENDTURN is missing.");
        }
        while let Some(closer) = self.later.last().cloned() {
            let text = if closer == Line::End { "END" } else { "ENDTURN" };
            self.queue(closer, text);
        }
        while let [_, .., Open { block: Block { line, .. }, .. }] = self.open[..] {
            let text =
                "FORM: Its END is missing, so the orders below went to the new unit.".to_owned();
            self.file.mistakes.push(Mistake { line, unit: self.unit, text });
            self.close_form("END");
        }
        if let (Some(id), Some(Open { block, .. })) = (self.unit.take(), self.open.pop()) {
            self.file.units.insert(id, block);
        }
    }
}

/// Lines of moves chain, and so do lines of students. Any other second order replaces the first.
fn set_month(month: &mut Option<Month>, new: Month) -> Option<String> {
    let mut mistake = None;
    match (&mut *month, new) {
        (Some(Month::Travel(gait, steps)), Month::Travel(same, more)) if *gait == same => {
            steps.extend(more)
        }
        (Some(Month::Teach(students)), Month::Teach(more)) => students.extend(more),
        (old, new) => {
            mistake =
                old.replace(new).map(|_| "This month-long order replaces an earlier one.".into());
        }
    }
    match month {
        Some(Month::Travel(_, steps)) if steps.len() > MOST_STEPS => {
            steps.truncate(MOST_STEPS);
            Some(format!("A journey can have at most {MOST_STEPS} steps."))
        }
        _ => mistake,
    }
}
