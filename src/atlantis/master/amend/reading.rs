//! Reads the words of a command, and finds what they name.

use std::ops::RangeInclusive;

use super::require;
use crate::atlantis::game::{FactionId, Game, UnitId};
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::words::{NAME_LIMIT, Word, legal};
use crate::atlantis::rules::{Catalogue, Id, ItemId, Rules};
use crate::english::listed;
use crate::files::{Diagnostic, suggestion};

/// The most people, goods or silver that a command gives a region.
pub const MOST: i64 = 1_000_000;

pub struct Words<'a> {
    line: &'a str,
    /// The bytes at which the last word began and ended.
    start: usize,
    end: usize,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, start: 0, end: 0 }
    }

    /// The character at which the last word began, counted from 0.
    pub fn column(&self) -> usize {
        self.line[..self.start].chars().count()
    }

    pub fn is_done(&self) -> bool {
        self.line[self.end..].trim_start().chars().next().is_none_or(starts_comment)
    }

    /// Refuses a line that has more words.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        if self.is_done() {
            return Ok(());
        }
        let fault = Diagnostic::error(format!("`{}` is one word too many", self.next("")?));
        Err(fault.with_help("a name with spaces goes in quotes"))
    }

    /// The next word, which is `wanted`. As in orders, `_` is a space.
    pub fn next(&mut self, wanted: &str) -> Result<String, Diagnostic> {
        self.start = self.line.len() - self.line[self.end..].trim_start().len();
        require(!self.is_done(), format!("this needs {wanted} next"))?;
        let rest = &self.line[self.start..];
        let mut is_quoted = false;
        let length = rest.find(|letter: char| {
            is_quoted ^= letter == '"';
            !is_quoted && (letter.is_whitespace() || starts_comment(letter))
        });
        require(!is_quoted, "this quote is never closed")?;
        let word = &rest[..length.unwrap_or(rest.len())];
        self.end = self.start + word.len();
        Ok(word.replace('"', "").replace('_', " "))
    }

    /// Passes over the next word if it is `word`.
    pub fn accept(&mut self, word: &str) -> bool {
        let mut ahead = Self { ..*self };
        let is_next = ahead.next("").is_ok_and(|next| next.eq_ignore_ascii_case(word));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// What `read` makes of the rest, if there is any.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        (!self.is_done()).then(|| read(self)).transpose()
    }

    pub fn choice<T: Word>(&mut self, wanted: &str) -> Result<T, Diagnostic> {
        let word = self.next(&listed(T::words(), "or"))?;
        T::from_word(&word).ok_or_else(|| {
            Diagnostic::error(format!("`{word}` is not {wanted}"))
                .with_help(suggestion(&word, T::words()))
        })
    }

    pub fn number(&mut self, wanted: &str, range: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        let word = self.next(wanted)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (low, high) = range.into_inner();
            Diagnostic::error(format!("`{word}` is not {wanted} from {low} to {high}"))
        })
    }

    pub fn name(&mut self) -> Result<String, Diagnostic> {
        let word = self.next("a name")?;
        let name = legal(&word, NAME_LIMIT);
        require(
            !name.is_empty() && name.split(' ').eq(word.split_whitespace()),
            format!("a name is 1 to {NAME_LIMIT} characters, with no brackets or control codes"),
        )?;
        Ok(name)
    }

    /// A row of one of the rules' tables.
    pub fn row<I: Id, T>(
        &mut self,
        table: &Catalogue<I, T>,
        is_in_play: impl FnOnce(I) -> bool,
    ) -> Result<I, Diagnostic> {
        let word = self.next(&format!("the {}", I::NOUN))?;
        let id = table.find(&word).ok_or_else(|| {
            Diagnostic::error(format!("there is no {} called `{word}`", I::NOUN))
                .with_help(table.names.advice(&word))
        })?;
        require(is_in_play(id), format!("`{word}` is disabled in this game's rules"))?;
        Ok(id)
    }

    pub fn item(&mut self, rules: &Rules) -> Result<ItemId, Diagnostic> {
        self.row(&rules.items, |item| !rules[item].disabled)
    }

    /// What the land can yield and a market can deal in.
    pub fn goods(&mut self, rules: &Rules) -> Result<ItemId, Diagnostic> {
        let id = self.item(rules)?;
        let is_goods = !rules[id].is_soldier() && rules[id].ship.is_none();
        require(
            is_goods && id != rules.known.silver,
            "silver, men, monsters and ships are not goods",
        )?;
        Ok(id)
    }

    pub fn unit(&mut self, game: &Game) -> Result<UnitId, Diagnostic> {
        let id = UnitId(self.number("a unit's number", 1..=UnitId::LAST.0.into())? as u32);
        require(game.units.contains(id), format!("there is no unit {id}"))?;
        Ok(id)
    }

    pub fn faction(&mut self, game: &Game) -> Result<FactionId, Diagnostic> {
        let id = FactionId(self.number("a faction's number", 1..=u32::MAX.into())? as u32);
        require(game.factions.contains_key(&id), format!("there is no faction {id}"))?;
        Ok(id)
    }

    /// The number of a structure in `region`.
    pub fn structure(&mut self, game: &Game, region: RegionId) -> Result<u32, Diagnostic> {
        let number = self.number("a structure's number", 1..=u32::MAX.into())? as u32;
        let missing = format!("there is no structure {number} in {}", game.place_name(region));
        require(game[region].structure(number).is_some(), missing)?;
        Ok(number)
    }

    /// A level goes by its name or its number. The parentheses of a report may stay on.
    pub fn place(&mut self, game: &Game) -> Result<RegionId, Diagnostic> {
        let word = self.next("a place")?;
        let mut parts = word.trim_matches(['(', ')']).splitn(3, ',');
        let [Some(x), Some(y)] = [(); 2].map(|()| parts.next()?.parse::<i32>().ok()) else {
            let fault = Diagnostic::error(format!("`{word}` is not a place"));
            return Err(fault.with_help("write it as 3,5 or 3,5,underworld, with no spaces"));
        };
        let level = parts.next().map_or(Ok(&game.levels[Level::SURFACE]), |it| level(game, it))?;
        let name = &level.name;
        let east = level.width - 1;
        let south = level.height - 1;
        level.at(x, y).filter(|_| (0..=east).contains(&x)).ok_or_else(|| {
            Diagnostic::error(format!("the {name} has no hex at {x},{y}"))
                .with_help(format!("x runs from 0 to {east} and y to {south}, and x + y is even"))
        })
    }
}

fn level<'a>(game: &'a Game, name: &str) -> Result<&'a Level, Diagnostic> {
    let named = game.levels.iter().find(|level| level.name.eq_ignore_ascii_case(name));
    named.or_else(|| game.levels.get(name.parse::<usize>().ok()?)).ok_or_else(|| {
        let names = game.levels.iter().map(|level| level.name.as_str());
        Diagnostic::error(format!("there is no level `{name}`")).with_help(suggestion(name, names))
    })
}

fn starts_comment(letter: char) -> bool {
    letter == ';' || letter == '#'
}
