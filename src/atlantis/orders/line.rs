//! Reads one line of orders. What is wrong with one is said in the C++ engine's words.

use super::syntax::{SYNTAX, is_in_play};
use super::tokens::{Parsed, Tokens, quoted, shortened};
use super::{Month, Order, Target, affairs, cast, goods, month, ritual};
use crate::atlantis::game::UnitId;
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::words::Word;
use crate::files::suggestion;

const LONGEST: usize = 4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// Nothing, or only a comment.
    Blank,
    Unit(UnitId),
    Form(u32),
    End,
    Turn,
    EndTurn,
    Order(Order),
    Month(Month),
}

/// All that can be said of a line.
pub(super) struct Reading {
    /// Its first word, if that is an order.
    pub verb: Option<&'static str>,
    pub line: Parsed<Line>,
    /// Errors that leave the rest of the order standing.
    pub warnings: Vec<String>,
    /// What the turn passes over in silence, but its writer would want to know.
    pub doubt: Option<String>,
}

/// What a line says, or the first thing that is amiss with it. Any `@` at its start is skipped.
pub fn parse_line(text: &str, rules: &Rules) -> Result<Line, String> {
    let Reading { line, warnings, doubt, .. } = Reading::of(text, rules);
    match (line, doubt) {
        (Err(why), Some(advice)) => Err(format!("{why} {advice}")),
        (line, doubt) => warnings.into_iter().chain(doubt).next().map_or(line, Err),
    }
}

/// The order that a line starts with.
pub fn verb_of(text: &str) -> Option<&'static str> {
    let word = text.trim_start().trim_start_matches('@').split([' ', '\t', ';']).next()?;
    known_verb(word)
}

fn known_verb(word: &str) -> Option<&'static str> {
    let initial = word.bytes().next()?.to_ascii_uppercase();
    let first = SYNTAX.partition_point(|syntax| syntax.name.as_bytes()[0] < initial);
    SYNTAX[first..].iter().map(|syntax| syntax.name).find(|name| name.eq_ignore_ascii_case(word))
}

impl Reading {
    pub fn of(text: &str, rules: &Rules) -> Self {
        let plain = |line| Self { verb: None, line, warnings: Vec::new(), doubt: None };
        if text.len() > LONGEST {
            return plain(Err(format!("A line can have at most {LONGEST} characters.")));
        }
        let mut tokens = Tokens::new(text.trim_start().trim_start_matches('@'), rules);
        let Some(word) = tokens.word() else { return plain(Ok(Line::Blank)) };
        let Some(verb) = known_verb(word) else {
            let line = Err(format!("{} is not a valid order.", shortened(word)));
            return Self { doubt: nearest_verb(word), ..plain(line) };
        };

        let mut remarks = Remarks::default();
        let line = read(verb, &mut tokens, &mut remarks);
        let doubt = line.as_ref().ok().and_then(|_| remarks.doubt.or_else(|| surplus(&tokens)));
        Self {
            verb: Some(verb),
            line,
            warnings: remarks.warnings.into_iter().map(|why| headed(verb, why)).collect(),
            doubt: doubt.map(|why| headed(verb, why)),
        }
    }
}

/// What is noted while an order is read, short of refusing it.
#[derive(Default)]
pub(super) struct Remarks {
    pub warnings: Vec<String>,
    pub doubt: Option<String>,
}

fn nearest_verb(word: &str) -> Option<String> {
    let advice = suggestion(word, SYNTAX.iter().map(|syntax| syntax.name));
    advice.strip_prefix("did").map(|rest| format!("Did{}", rest.replace('`', "")))
}

fn surplus(tokens: &Tokens) -> Option<String> {
    let word = quoted(tokens.peek()?);
    Some(format!("{word} is one word too many. Put quotes round a text of several words."))
}

/// Starts a sentence with its order's name, unless it has that already.
fn headed(verb: &str, why: String) -> String {
    match verb {
        "CAST" if why.starts_with(verb) => why,
        "DISTRIBUTE" => format!("TRANSPORT: {why}"),
        _ => format!("{verb}: {why}"),
    }
}

fn read(verb: &str, tokens: &mut Tokens, remarks: &mut Remarks) -> Parsed<Line> {
    match verb {
        "UNIT" => unit(tokens).map(Line::Unit),
        "FORM" => match tokens.id().ok_or("Must give alias in FORM order.")? {
            0 => Err("Invalid alias in FORM order.".into()),
            alias => Ok(Line::Form(alias)),
        },
        "END" => Ok(Line::End),
        "TURN" => Ok(Line::Turn),
        "ENDTURN" => Ok(Line::EndTurn),
        "FIND" if !is_in_play(tokens.rules, verb) => Err("FIND: This command was disabled.".into()),
        "TRANSPORT" | "DISTRIBUTE" => {
            let is_idle = !is_in_play(tokens.rules, verb);
            remarks.doubt = is_idle.then(|| "This game has no quartermasters.".into());
            goods::transport(tokens).map(Line::Order).map_err(|why| headed(verb, why))
        }
        _ if !is_in_play(tokens.rules, verb) => Err(format!("{verb} is not a valid order.")),
        _ => command(verb, tokens, remarks).map_err(|why| headed(verb, why)),
    }
}

/// A line that tells a unit to do something, whether or not that takes the month.
fn command(verb: &str, tokens: &mut Tokens, remarks: &mut Remarks) -> Parsed<Line> {
    match month::read(verb, tokens, remarks)? {
        Some(month) => Ok(Line::Month(month)),
        None => order(verb, tokens, remarks).map(Line::Order),
    }
}

fn unit(tokens: &mut Tokens) -> Parsed<UnitId> {
    let word = tokens.peek().ok_or("UNIT without unit number.")?;
    tokens.id().map(UnitId).ok_or_else(|| format!("{} is not your unit.", shortened(word)))
}

fn order(verb: &str, tokens: &mut Tokens, remarks: &mut Remarks) -> Parsed<Order> {
    let target = |tokens: &mut Tokens| tokens.other_unit().ok_or("No target given.");
    Ok(match verb {
        "GIVE" => goods::give(tokens)?,
        "TAKE" => goods::take(tokens)?,
        "EXCHANGE" => goods::exchange(tokens)?,
        "BUY" => goods::buy(tokens)?,
        "SELL" => goods::sell(tokens)?,
        "WITHDRAW" => goods::withdraw(tokens)?,
        "CLAIM" => Order::Claim(tokens.positive().ok_or("No amount given.")?),
        "ENTER" => Order::Enter(tokens.positive().ok_or("No object specified.")? as u32),
        "LEAVE" => Order::Leave,
        "JOIN" => Order::Join(target(tokens)?, tokens.option().unwrap_or_default()),
        "PROMOTE" => Order::Promote(target(tokens)?),
        "EVICT" => Order::Evict(victims(tokens, remarks)),
        "DESTROY" => Order::Destroy,
        "SACRIFICE" => ritual::sacrifice(tokens)?,
        "ANNIHILATE" => ritual::annihilate(tokens)?,
        "TAX" => Order::Tax,
        "PILLAGE" => Order::Pillage,
        "ATTACK" => Order::Attack(victims(tokens, remarks)),
        "STEAL" => Order::Steal(target(tokens)?, goods::loot(tokens)?),
        "ASSASSINATE" => Order::Assassinate(target(tokens)?),
        "CAST" => {
            let skill = tokens.known_skill()?;
            Order::Cast(skill, cast::aim(&tokens.rules[skill], tokens)?)
        }
        "FORGET" => Order::Forget(tokens.known_skill()?),
        _ => match Word::from_word(verb) {
            Some(flag) => Order::Flag(flag, affairs::switch(tokens)?),
            None => affairs::read(verb, tokens, remarks)?,
        },
    })
}

fn victims(tokens: &mut Tokens, remarks: &mut Remarks) -> Vec<Target> {
    let units = tokens.other_units();
    remarks.doubt = units.is_empty().then(|| "No target given.".into());
    units
}
