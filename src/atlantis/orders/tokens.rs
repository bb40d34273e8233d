//! The words of one line, read as what an order needs next.

use super::{Amount, Target};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, Rules, SkillId};
use crate::english::listed;
use crate::files::printable;

/// What is wrong with a line, as a sentence.
pub type Parsed<T> = Result<T, String>;

/// No number in an order is higher.
const MOST: i64 = 1_000_000_000;
/// Word processors and mail programs curl the quotes.
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub struct Tokens<'a> {
    rest: &'a str,
    pub rules: &'a Rules,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str, rules: &'a Rules) -> Self {
        Self { rest: line, rules }
    }

    /// The next word or quoted text. A comment ends the line.
    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let (word, rest) = match text.strip_prefix(QUOTES) {
            Some(quoted) => quoted.split_once(QUOTES).unwrap_or((quoted, "")),
            None if text.is_empty() || text.starts_with(';') => return None,
            None => text
                .split_at(text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len())),
        };
        self.rest = rest;
        Some(word)
    }

    pub fn peek(&self) -> Option<&'a str> {
        Self { ..*self }.word()
    }

    pub fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    pub fn need(&mut self, what: &str) -> Parsed<&'a str> {
        self.word().ok_or_else(|| format!("{what} is missing."))
    }

    /// Takes the next word if it is this one.
    pub fn takes(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.word().is_some()
    }

    pub fn keyword(&mut self, keyword: &str) -> Parsed<()> {
        if self.takes(keyword) { Ok(()) } else { Err(format!("{keyword} is missing.")) }
    }

    /// Refuses with `refusal` if the line has ended.
    pub fn expect(&self, refusal: &str) -> Parsed<()> {
        if self.is_done() { Err(refusal.into()) } else { Ok(()) }
    }

    /// Takes no word unless `read` makes something of it.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = Self { ..*self };
        read(&mut ahead).inspect(|_| self.rest = ahead.rest)
    }

    /// The next word, if it is one of these.
    pub fn option<T: Word>(&mut self) -> Option<T> {
        self.attempt(|tokens| T::from_word(tokens.word()?))
    }

    pub fn count(&mut self) -> Option<i64> {
        self.word()?.parse().ok().filter(|number| (0..=MOST).contains(number))
    }

    pub fn positive(&mut self) -> Option<i64> {
        self.count().filter(|&number| number > 0)
    }

    pub fn has_number(&self) -> bool {
        self.peek().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    }

    pub fn number(&mut self, what: &str) -> Parsed<i64> {
        let word = Self { ..*self }.need(what)?;
        self.count().ok_or_else(|| format!("{} is not a number from 0 to {MOST}.", quoted(word)))
    }

    /// The number of a unit, a faction, a structure or a gate.
    pub fn id(&mut self, what: &str) -> Parsed<u32> {
        self.number(what).map(|number| number as u32)
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.is_done() { Ok(None) } else { read(self).map(Some) }
    }

    /// Reads to the end of the line.
    pub fn all<T>(&mut self, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        std::iter::from_fn(|| self.optional(&read).transpose()).collect()
    }

    pub fn choice<T: Word>(&mut self) -> Parsed<T> {
        let choices =
            || listed(T::words().filter(|it| !it.is_empty()).map(str::to_uppercase), "or");
        let word = self.word().ok_or_else(|| format!("It needs {}.", choices()))?;
        T::from_word(word).ok_or_else(|| format!("{} is not {}.", quoted(word), choices()))
    }

    pub fn target(&mut self) -> Parsed<Target> {
        let faction = match self.takes("faction") {
            true => Some(FactionId(self.id("The faction's number")?)),
            false if self.peek().is_some_and(|word| word.eq_ignore_ascii_case("new")) => None,
            false => return Ok(Target::Unit(UnitId(self.id("The unit's number")?))),
        };
        self.keyword("NEW")?;
        Ok(Target::New { faction, alias: self.id("The new unit's alias")? })
    }

    /// One unit or more.
    pub fn targets(&mut self) -> Parsed<Vec<Target>> {
        Ok([vec![self.target()?], self.all(Self::target)?].concat())
    }

    /// A unit that could exist, which 0 and `NEW 0` cannot.
    pub fn other_unit(&mut self) -> Option<Target> {
        self.target()
            .ok()
            .filter(|it| !matches!(it, &Target::NOBODY | Target::New { alias: 0, .. }))
    }

    /// As many as there are before any other word.
    pub fn other_units(&mut self) -> Vec<Target> {
        std::iter::from_fn(|| self.attempt(Self::other_unit)).collect()
    }

    pub fn amount(&mut self) -> Parsed<Amount> {
        match self.takes("all") {
            true => Ok(Amount::All { except: 0 }),
            false => self.number("The amount").map(Amount::Exactly),
        }
    }

    pub fn item(&mut self) -> Parsed<ItemId> {
        let rules = self.rules;
        self.name("item", |name| rules.item(name))
    }

    pub fn skill(&mut self) -> Parsed<SkillId> {
        let rules = self.rules;
        self.name("skill", |name| rules.skill(name))
    }

    /// The same, with the refusals that most orders share.
    pub fn known_skill(&mut self) -> Parsed<SkillId> {
        self.expect("No skill given.")?;
        self.skill().map_err(|_| "Invalid skill.".into())
    }

    /// A name from the rules. One of several words is understood even without its quotes.
    pub fn name<T>(&mut self, what: &str, find: impl Fn(&str) -> Option<T>) -> Parsed<T> {
        let first = self.word().ok_or_else(|| format!("The {what} is missing."))?;
        let mut name = first.to_owned();
        let mut ahead = Self { ..*self };
        let mut found = find(first);
        for _ in 0..4 {
            let Some(word) = ahead.word() else { break };
            name = format!("{name} {word}");
            if let Some(longer) = find(&name) {
                found = Some(longer);
                self.rest = ahead.rest;
            }
        }
        found.ok_or_else(|| format!("There is no {what} called {}.", quoted(first)))
    }

    pub fn skip_rest(&mut self) {
        self.rest = "";
    }
}

/// A player's word, short and harmless enough to repeat in a report.
pub fn shortened(word: &str) -> String {
    const MOST: usize = 30;
    let start: String = word.chars().take(MOST).collect();
    printable(&start) + if start.len() < word.len() { "..." } else { "" }
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", shortened(word))
}
