//! The file has no keys: it is words, numbers and names in a fixed order.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::atlantis::game::Stock;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, KindId, Rules, SkillId};
use crate::files::{Diagnostic, Text, printable};

pub type Outcome<T = ()> = Result<T, Diagnostic>;

/// Each reader takes `what` is expected, for its message if something else is there.
pub struct Fields<'a> {
    pub rules: Arc<Rules>,
    text: &'a Text,
    /// The field that was read last, and all that follows it.
    last: &'a str,
    rest: &'a str,
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { rules: Arc::default(), text, last: text.as_str(), rest: text.as_str() }
    }

    /// A fault in the field that was read last.
    pub fn fault(&self, message: impl AsRef<str>) -> Diagnostic {
        self.text.fault_at_offset(self.text.span(self.last).start, Diagnostic::error(message))
    }

    /// The next field, which goes on to a byte for which `is_end` holds. Those must be ASCII.
    #[inline]
    fn until(&mut self, what: &str, is_end: impl Fn(&u8) -> bool) -> Outcome<&'a str> {
        let rest = self.rest.trim_ascii_start();
        if rest.is_empty() {
            return Err(self.cut_short(what));
        }
        let length = rest.as_bytes().iter().position(is_end).unwrap_or(rest.len());
        (self.last, self.rest) = rest.split_at(length);
        Ok(self.last)
    }

    #[cold]
    fn cut_short(&self, what: &str) -> Diagnostic {
        self.fault(format!("the file is cut short: {what} should come next"))
    }

    #[inline]
    pub fn word(&mut self, what: &str) -> Outcome<&'a str> {
        self.until(what, u8::is_ascii_whitespace)
    }

    pub fn line(&mut self, what: &str) -> Outcome<&'a str> {
        self.until(what, |byte| matches!(byte, b'\n' | b'\r')).map(str::trim)
    }

    /// A line that says `none` if there is none.
    pub fn line_unless(&mut self, none: &str, what: &str) -> Outcome<Option<String>> {
        Ok(Some(self.line(what)?).filter(|line| *line != none).map(printable))
    }

    /// Without the number that it is written with. It may be longer than a new name can be, and
    /// have square brackets.
    pub fn name(&mut self, what: &str) -> Outcome<String> {
        let line = self.line(what)?;
        let numbered = line.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
        let numbered = numbered.filter(|(_, number)| number.parse::<u32>().is_ok());
        Ok(printable(numbered.map_or(line, |(name, _)| name).trim()))
    }

    pub fn description(&mut self) -> Outcome<String> {
        Ok(self.line_unless("none", "a description")?.unwrap_or_default())
    }

    pub fn number(&mut self, what: &str) -> Outcome<i64> {
        self.within(what, i32::MIN.into()..=u32::MAX.into())
    }

    pub fn within(&mut self, what: &str, range: RangeInclusive<i64>) -> Outcome<i64> {
        let number = self.word(what)?.parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| self.not_within(what, range))
    }

    #[cold]
    fn not_within(&self, what: &str, range: RangeInclusive<i64>) -> Diagnostic {
        let help = format!("it is a whole number from {} to {}", range.start(), range.end());
        self.fault(format!("this should be {what}")).with_help(help)
    }

    pub fn count(&mut self, what: &str) -> Outcome<u32> {
        self.within(what, 0..=i32::MAX.into()).map(|count| count as u32)
    }

    pub fn switch(&mut self, what: &str) -> Outcome<bool> {
        Ok(self.number(what)? != 0)
    }

    /// One of `choices`, by its place.
    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[T]) -> Outcome<T> {
        self.within(what, 0..=choices.len() as i64 - 1).map(|place| choices[place as usize])
    }

    pub fn direction(&mut self, what: &str) -> Outcome<Option<Direction>> {
        let place = self.within(what, -1..=5)?;
        Ok(usize::try_from(place).ok().map(|place| Direction::ALL[place]))
    }

    /// How many there are, and then each.
    pub fn list<T>(
        &mut self,
        what: &str,
        mut read: impl FnMut(&mut Self) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let count = self.count(what)?;
        let mut list = Vec::with_capacity(count.min(64) as usize);
        for _ in 0..count {
            list.push(read(self)?);
        }
        Ok(list)
    }

    pub fn item(&mut self) -> Outcome<Option<ItemId>> {
        let word = self.word("an item")?;
        match word {
            "NO_ITEM" | "NO_RACE" => Ok(None),
            _ => self.find_item(word).map(Some).ok_or_else(|| self.unknown("item", word)),
        }
    }

    /// An illusion is written as `i` and what it seems to be.
    pub fn find_item(&self, word: &str) -> Option<ItemId> {
        let rules = &self.rules;
        let Some(real) = word.strip_prefix('i') else { return rules.item(word) };
        let real = rules.item(real)?;
        rules.all_items().map(|(id, _)| id).find(|&id| id != real && rules.seeming(id) == real)
    }

    pub fn stock(&mut self) -> Outcome<Stock> {
        let mut stock = Stock::default();
        for _ in 0..self.count("the number of items")? {
            let amount = self.number("an amount")?;
            stock.extend(self.item()?.map(|item| (item, amount)));
        }
        Ok(stock)
    }

    pub fn skill(&mut self) -> Outcome<Option<SkillId>> {
        match self.word("a skill")? {
            "NO_SKILL" => Ok(None),
            word => self.rules.skill(word).map(Some).ok_or_else(|| self.unknown("skill", word)),
        }
    }

    /// `None` for the open air, which that engine lists as a structure.
    pub fn kind(&mut self) -> Outcome<Option<KindId>> {
        let name = self.line("a kind of structure")?;
        let found = self.rules.all_structures().find(|(_, kind)| kind.name == name);
        match found {
            _ if name == "None" => Ok(None),
            Some((id, _)) => Ok(Some(id)),
            None => Err(self.unknown("structure", name)),
        }
    }

    pub fn unknown(&self, noun: &str, name: impl Display) -> Diagnostic {
        self.fault(format!("the rules have no {noun} `{name}` in play"))
            .with_help("if you changed that engine's rules, say how with `duskcast atlantis rules`")
    }
}
