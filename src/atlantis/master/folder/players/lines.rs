//! What one line of the players file says.

use crate::atlantis::game::{FactionId, TemplateStyle, UnitId};
use crate::atlantis::orders::QUOTES;
use crate::atlantis::rules::words::{DESCRIPTION_LIMIT, Word, faction_name, legal};
use crate::files::printable;

pub const HEADER_KEYS: [&str; 4] = ["Version", "TurnNumber", "GameStatus", "Faction"];
pub const DETAIL_KEYS: [&str; 9] = [
    "Name",
    "Email",
    "Password",
    "LastOrders",
    "FirstTurn",
    "SendTimes",
    "Template",
    "Battle",
    "Computer",
];
pub const DEED_KEYS: [&str; 7] =
    ["Reward", "RewardTimes", "Loc", "NewUnit", "Item", "Skill", "Order"];
const MOST: u32 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum KeyKind {
    /// It is said once, and holds until it is changed.
    Detail,
    /// It is done each time that it is said.
    Deed,
    /// It is for the game master's own scripts.
    Unknown,
}

pub fn kind_of_key(key: &str) -> KeyKind {
    let is_among = |keys: &[&str]| keys.iter().any(|it| it.eq_ignore_ascii_case(key));
    if is_among(&DEED_KEYS) {
        KeyKind::Deed
    } else if is_among(&DETAIL_KEYS) || is_among(&HEADER_KEYS) || is_among(&[super::MARK]) {
        KeyKind::Detail
    } else {
        KeyKind::Unknown
    }
}

/// A value, or what it must be.
pub type Parsed<T> = Result<T, &'static str>;

/// What follows `Faction:`.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Old(FactionId),
    New { has_leader: bool, place: Option<Place> },
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub x: u32,
    pub y: u32,
    pub level: u32,
}

/// A unit of the game, or one that `NewUnit` has made.
#[derive(Clone, Copy)]
pub enum UnitName {
    Number(UnitId),
    Alias(u32),
}

#[derive(Clone)]
pub enum Entry {
    Name(String),
    Email(Option<String>),
    Password(Option<String>),
    LastOrders(u32),
    FirstTurn(u32),
    SendTimes(bool),
    Template(TemplateStyle),
    Battle(Option<String>),
    Computer(bool),
    Reward(i64),
    RewardTimes,
    Loc(Place),
    NewUnit(u32),
    Item { unit: UnitName, amount: i64, item: String },
    Skill { unit: UnitName, skill: String, days: u32 },
    Order { unit: UnitName, order: String },
    Quit,
}

impl Heading {
    pub fn parse(value: &str) -> Parsed<Self> {
        let wanted = "a number, or `new`, with `noleader` and `X Y Z` after it if you like";
        let (first, rest) = first_word(value);
        if !first.eq_ignore_ascii_case("new") {
            return number(value).map(|id| Self::Old(FactionId(id))).or(Err(wanted));
        }

        let (second, after) = first_word(rest);
        let has_leader = !second.eq_ignore_ascii_case("noleader");
        let rest = if has_leader { rest } else { after };
        let place = (!rest.is_empty()).then(|| Place::parse(rest)).transpose().or(Err(wanted))?;
        Ok(Self::New { has_leader, place })
    }
}

impl Place {
    fn parse(value: &str) -> Parsed<Self> {
        match value.split_whitespace().map(number).collect::<Vec<_>>()[..] {
            [Ok(x), Ok(y), Ok(level)] => Ok(Self { x, y, level }),
            _ => Err("x, y and the level, as in `4 6 1`, where 1 is the surface"),
        }
    }
}

impl UnitName {
    fn parse(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().strip_prefix("gm") {
            Some(alias) => alias.parse().ok().map(Self::Alias),
            None => word.parse().ok().map(|number| Self::Number(UnitId(number))),
        }
    }
}

impl Entry {
    /// `key` is one of [`DETAIL_KEYS`] or [`DEED_KEYS`].
    pub fn parse(key: &str, value: &str) -> Parsed<Self> {
        Ok(match key {
            "Name" => Self::Name(faction_name(&legal(without_number(value), DESCRIPTION_LIMIT))),
            "Email" => Self::Email(unless("NoAddress", value)),
            "Password" => Self::Password(password(value)?),
            "LastOrders" => Self::LastOrders(number(value)?),
            "FirstTurn" => Self::FirstTurn(number(value)?),
            "SendTimes" => Self::SendTimes(switch(value)?),
            "Template" => {
                Self::Template(TemplateStyle::from_word(value).ok_or("off, short, long or map")?)
            }
            "Battle" => Self::Battle(unless("na", value)),
            "Computer" => Self::Computer(switch(value)?),
            "Reward" => Self::Reward(signed(value).ok_or("a number, of at most 1000000000")?),
            "RewardTimes" => Self::RewardTimes,
            "Loc" => Self::Loc(Place::parse(value)?),
            "NewUnit" => Self::NewUnit(number(value)?),
            "Item" => {
                Self::item(value).ok_or("a unit, an amount and an item, as in `gm1 5 LEAD`")?
            }
            "Skill" => Self::skill(value).ok_or("a unit, a skill and days, as in `gm1 COMB 30`")?,
            _ => Self::order(value).ok_or("`quit`, or a unit and an order, as in `gm1 guard 1`")?,
        })
    }

    fn item(value: &str) -> Option<Self> {
        let (unit, rest) = first_word(value);
        let (amount, item) = first_word(rest);
        Some(Self::Item {
            unit: UnitName::parse(unit)?,
            amount: signed(amount)?,
            item: name(item)?,
        })
    }

    fn skill(value: &str) -> Option<Self> {
        let (unit, rest) = first_word(value);
        let (skill, days) = rest.rsplit_once(char::is_whitespace)?;
        let days = number(days).ok()?;
        Some(Self::Skill { unit: UnitName::parse(unit)?, skill: name(skill)?, days })
    }

    fn order(value: &str) -> Option<Self> {
        match first_word(value) {
            (word, _) if word.eq_ignore_ascii_case("quit") => Some(Self::Quit),
            (_, "") => None,
            (unit, order) => {
                Some(Self::Order { unit: UnitName::parse(unit)?, order: order.into() })
            }
        }
    }
}

pub fn number(value: &str) -> Parsed<u32> {
    value.parse().ok().filter(|&it| it <= MOST).ok_or("a number from 0 to 1000000000")
}

fn signed(value: &str) -> Option<i64> {
    value.parse().ok().filter(|it: &i64| it.unsigned_abs() <= MOST.into())
}

fn switch(value: &str) -> Parsed<bool> {
    ["0", "1"].iter().position(|it| *it == value).map(|it| it == 1).ok_or("0 or 1")
}

fn unless(none: &str, value: &str) -> Option<String> {
    Some(printable(value)).filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case(none))
}

fn name(value: &str) -> Option<String> {
    unless("", value.trim().trim_matches('"').trim())
}

fn password(value: &str) -> Parsed<Option<String>> {
    match unless("none", value).and_then(|it| name(&it)) {
        Some(password) if password.contains(QUOTES) => Err("without quotes in it"),
        password => Ok(password),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// "Name (3)" is how it was written out.
fn without_number(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    numbered.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
}
