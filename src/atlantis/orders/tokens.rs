//! The words of one line, read as what an order needs next.

use super::{Amount, Target};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, KindId, Rules, SkillId};
use crate::files::printable;

/// What is wrong with a line, as a sentence.
pub type Parsed<T> = Result<T, String>;

/// No number in an order is higher.
pub const MOST_NUMBER: i64 = 1_000_000_000;
/// In a name that is written without quotes.
const MOST_NAME_WORDS: usize = 5;
/// Word processors and mail programs curl the quotes.
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub struct Tokens<'a> {
    /// The next word, and all that follows it.
    next: Option<(&'a str, &'a str)>,
    pub rules: &'a Rules,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str, rules: &'a Rules) -> Self {
        Self { next: split_word(line), rules }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.next?;
        self.next = split_word(rest);
        Some(word)
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.next.map(|(word, _)| word)
    }

    pub fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    /// Takes the next word if it is this one.
    pub fn takes(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.word().is_some()
    }

    /// Refuses with `refusal` if the line has ended.
    pub fn expect(&self, refusal: &str) -> Parsed<()> {
        if self.is_done() { Err(refusal.into()) } else { Ok(()) }
    }

    /// Takes no word unless `read` makes something of it.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = Self { ..*self };
        read(&mut ahead).inspect(|_| self.next = ahead.next)
    }

    /// The next word, if it is one of these.
    pub fn option<T: Word>(&mut self) -> Option<T> {
        self.attempt(|tokens| T::from_word(tokens.word()?))
    }

    pub fn count(&mut self) -> Option<i64> {
        self.word()?.parse().ok().filter(|number| (0..=MOST_NUMBER).contains(number))
    }

    pub fn positive(&mut self) -> Option<i64> {
        self.count().filter(|&number| number > 0)
    }

    pub fn has_number(&self) -> bool {
        self.peek().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    }

    /// The number of a unit, a faction or a new unit's alias.
    pub fn id(&mut self) -> Option<u32> {
        self.count().map(|number| number as u32)
    }

    /// The next word, if it is a whole number of either sign.
    pub fn integer(&mut self) -> Option<i32> {
        self.attempt(|tokens| tokens.word()?.parse().ok())
    }

    /// The `X` or the `Y` of a region.
    pub fn coordinate(&mut self, axis: char) -> Parsed<i32> {
        match self.integer() {
            None => Err(format!("Region {axis} coordinate not specified.")),
            Some(..0) => Err(format!("Invalid {axis} coordinate specified.")),
            Some(number) => Ok(number),
        }
    }

    /// What `read` makes of the rest of the line, unless there is no more.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<T>,
        refusal: &str,
    ) -> Parsed<Option<T>> {
        if self.is_done() {
            return Ok(None);
        }
        read(self).map(Some).ok_or_else(|| refusal.into())
    }

    /// `12`, `NEW 1` or `FACTION 3 NEW 1`.
    pub fn target(&mut self) -> Option<Target> {
        let faction = if self.takes("faction") { Some(FactionId(self.id()?)) } else { None };
        match (self.takes("new"), faction) {
            (true, _) => Some(Target::New { faction, alias: self.id()? }),
            (false, None) => Some(Target::Unit(UnitId(self.id()?))),
            (false, Some(_)) => None,
        }
    }

    /// A unit that could exist, which 0 and `NEW 0` cannot.
    pub fn other_unit(&mut self) -> Option<Target> {
        self.target().filter(|it| !matches!(it, &Target::NOBODY | Target::New { alias: 0, .. }))
    }

    /// As many as there are before any other word.
    pub fn other_units(&mut self) -> Vec<Target> {
        std::iter::from_fn(|| self.attempt(Self::other_unit)).collect()
    }

    pub fn amount(&mut self) -> Option<Amount> {
        match self.takes("all") {
            true => Some(Amount::All { except: 0 }),
            false => self.count().map(Amount::Exactly),
        }
    }

    pub fn item(&mut self) -> Option<ItemId> {
        let rules = self.rules;
        self.name(|name| rules.item(name))
    }

    pub fn skill(&mut self) -> Option<SkillId> {
        let rules = self.rules;
        self.name(|name| rules.skill(name))
    }

    /// The same, with the refusals that most orders share.
    pub fn known_skill(&mut self) -> Parsed<SkillId> {
        self.optional(Self::skill, "Invalid skill.")?.ok_or_else(|| "No skill given.".into())
    }

    /// A ship or a structure, as what the one or the other function makes of it.
    pub fn object<T>(&mut self, ship: fn(ItemId) -> T, structure: fn(KindId) -> T) -> Option<T> {
        let rules = self.rules;
        self.name(|name| {
            let item = rules.item(name).filter(|&item| rules[item].ship.is_some());
            item.map(ship).or_else(|| rules.structure(name).map(structure))
        })
    }

    /// A name from the rules. One of several words is understood even without its quotes.
    pub fn name<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let first = self.word()?;
        let mut found = find(first);
        if self.is_done() {
            return found;
        }
        let mut name = first.to_owned();
        let mut ahead = Self { ..*self };
        for _ in 1..MOST_NAME_WORDS {
            let Some(word) = ahead.word() else { break };
            name.extend([" ", word]);
            if let Some(longer) = find(&name) {
                found = Some(longer);
                self.next = ahead.next;
            }
        }
        found
    }

    pub fn skip_rest(&mut self) {
        self.next = None;
    }
}

/// The first word or quoted text, and what follows it. A comment ends the line.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    Some(match text.strip_prefix(QUOTES) {
        Some(quoted) => quoted.split_once(QUOTES).unwrap_or((quoted, "")),
        None if text.is_empty() || text.starts_with(';') => return None,
        None => {
            let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let end = text[plain..].find(|c: char| c.is_whitespace() || c == ';');
            text.split_at(end.map_or(text.len(), |end| plain + end))
        }
    })
}

/// Those of a line, as an order would read them.
pub fn words(line: &str) -> Vec<String> {
    let splits = std::iter::successors(split_word(line), |&(_, rest)| split_word(rest));
    splits.map(|(word, _)| word.trim().to_owned()).collect()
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
