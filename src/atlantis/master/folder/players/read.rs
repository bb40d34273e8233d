//! Reads the players file into blocks, and refuses what could be misread.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{DEED_KEYS, DETAIL_KEYS, Entry, HEADER_KEYS, Heading, Parsed, number};
use super::{Block, MARK, Players};
use crate::atlantis::game::{FactionId, Status};
use crate::atlantis::rules::words::Word;
use crate::files::{Diagnostic, Diagnostics, Faults, Text, printable};

const MOST_BLOCKS: usize = 10_000;
const MOST_WARNINGS: usize = 20;

/// Whose details a line gives. A faction can have many blocks, as when a script appends one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Game,
    Faction(FactionId),
    SignUp(usize),
}

impl Players {
    pub fn parse(text: Text) -> Result<Self, Diagnostics> {
        let lines = text.lines().map(|line| (line.number, line.text.trim()));
        let mut lines = lines.filter(|(_, it)| !it.is_empty() && !it.starts_with([';', '#']));
        if !lines.next().is_some_and(|(_, first)| first.eq_ignore_ascii_case(MARK)) {
            let fault = Diagnostic::error(format!("this file should start with `{MARK}`"));
            return Err(text.fault_at_offset(0, fault).into());
        }

        let mut players = Self {
            text: text.clone(),
            turn: None,
            status: None,
            blocks: Vec::new(),
            warnings: Vec::new(),
        };
        let faults = Faults::new(&text);
        let mut said = BTreeMap::new();
        let mut unknown = BTreeSet::new();
        for (number, line) in lines.take_while(|_| !faults.is_full()) {
            let (key, value) = line.split_once(':').unwrap_or((line, &line[line.len()..]));
            let value = value.trim();
            let Some(key) = known(key.trim()) else {
                if unknown.len() < MOST_WARNINGS && unknown.insert(key.to_lowercase()) {
                    players.warn_of(key, number);
                }
                continue;
            };

            let is_detail = key != "Faction" && !DEED_KEYS.contains(&key);
            if is_detail && let Some(first) = said.insert((players.subject(), key), number) {
                faults.at_offset(text.span(line).start, given_twice(key, first));
            }
            let offset = text.span(value).start;
            if let Err(wanted) = players.take(key, value, number, offset) {
                faults.at_offset(offset, Diagnostic::error(format!("`{key}` must be {wanted}")));
            }
        }
        if players.turn.is_none() {
            faults.at_offset(0, Diagnostic::error("`TurnNumber` is missing"));
        }
        faults.finish().map(|()| players)
    }

    fn subject(&self) -> Subject {
        match self.blocks.last() {
            None => Subject::Game,
            Some(Block { heading: Heading::Old(id), .. }) => Subject::Faction(*id),
            Some(block) => Subject::SignUp(block.line),
        }
    }

    fn take(&mut self, key: &str, value: &str, line: usize, offset: usize) -> Parsed<()> {
        match (key, self.blocks.last_mut()) {
            ("Faction", _) => self.start_block(value, line)?,
            ("Version", None) => {}
            ("TurnNumber", None) => self.turn = Some((number(value)?, offset)),
            ("GameStatus", None) => {
                self.status = Some(Status::from_word(value).ok_or("New, Running or Finished")?);
            }
            (_, None) => return Err("under a `Faction` line"),
            (_, Some(_)) if HEADER_KEYS.contains(&key) => return Err("above the first faction"),
            (_, Some(block)) => block.entries.push((line, Entry::parse(key, value)?)),
        }
        Ok(())
    }

    fn start_block(&mut self, value: &str, line: usize) -> Parsed<()> {
        let parsed = Heading::parse(value);
        // The lines under a bad one are still a faction's.
        let heading = parsed.unwrap_or(Heading::New { has_leader: true, place: None });
        self.blocks.push(Block { heading, line, entries: Vec::new() });
        match self.blocks.len() {
            ..=MOST_BLOCKS => parsed.map(drop),
            _ => Err("one of at most 10000"),
        }
    }

    fn warn_of(&mut self, key: &str, line: usize) {
        let shown = printable(&key.trim().chars().take(40).collect::<String>());
        let is_near = |ours: &&str| {
            strsim::damerau_levenshtein(&shown.to_lowercase(), &ours.to_lowercase()) <= 2
        };
        let hint = keys().find(is_near).map(|ours| format!(" Did you mean `{ours}`?"));
        let hint = hint.unwrap_or_default();
        let warning =
            self.at(line, format!("`{shown}` is an unknown key, and is carried over.{hint}"));
        self.warnings.push(warning);
    }

    pub(super) fn at(&self, line: usize, warning: String) -> String {
        format!("Warning: {}:{line}: {warning}", self.path().display())
    }
}

fn keys() -> impl Iterator<Item = &'static str> {
    HEADER_KEYS.into_iter().chain(DETAIL_KEYS).chain(DEED_KEYS)
}

fn known(key: &str) -> Option<&'static str> {
    keys().find(|known| known.eq_ignore_ascii_case(key))
}

fn given_twice(key: &str, first: usize) -> Diagnostic {
    Diagnostic::error(format!("`{key}` is given twice, here and at line {first}"))
        .with_help("change the first and take this out; or for a sign-up, put `Faction: new` above")
}
