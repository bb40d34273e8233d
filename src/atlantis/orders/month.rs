//! Reads the orders that take the whole month.

use super::line::Remarks;
use super::tokens::{Parsed, Tokens, shortened};
use super::{Gait, Month, Project, Step};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

/// `None` if the order is not one of them.
pub fn read(verb: &str, tokens: &mut Tokens, remarks: &mut Remarks) -> Parsed<Option<Month>> {
    if let Some(gait) = Gait::from_word(verb) {
        return Ok(Some(Month::Travel(gait, steps(gait, tokens, remarks))));
    }
    Ok(Some(match verb {
        "STUDY" => study(tokens)?,
        "TEACH" => match tokens.other_units() {
            students if students.is_empty() => return Err("No students given.".into()),
            students => Month::Teach(students),
        },
        "PRODUCE" => produce(tokens)?,
        "BUILD" => build(tokens)?,
        "ENTERTAIN" => Month::Entertain,
        "WORK" => Month::Work,
        "IDLE" => Month::Idle,
        _ => return Ok(None),
    }))
}

/// Those before a bad one are still taken.
fn steps(gait: Gait, tokens: &mut Tokens, remarks: &mut Remarks) -> Vec<Step> {
    if gait != Gait::Sail && tokens.is_done() {
        remarks.doubt = Some("The direction is missing.".into());
    }
    let suits = |step: &Step| gait != Gait::Sail || matches!(step, Step::Go(_) | Step::Pause);
    let mut steps = Vec::new();
    while let Some(word) = tokens.word() {
        let Some(step) = step(word).filter(suits) else {
            remarks.warnings.push(format!("Warning, bad direction '{}'.", shortened(word)));
            tokens.skip_rest();
            break;
        };
        steps.push(step);
    }
    steps
}

fn step(word: &str) -> Option<Step> {
    match word.to_ascii_lowercase().as_str() {
        "in" => Some(Step::In),
        "out" => Some(Step::Out),
        "pause" | "p" => Some(Step::Pause),
        _ => match word.parse() {
            Ok(number @ 1..) => Some(Step::Enter(number)),
            _ => Direction::named(word).map(Step::Go),
        },
    }
}

fn study(tokens: &mut Tokens) -> Parsed<Month> {
    let name = tokens.peek().ok_or("No skill given.")?;
    let skill = tokens.skill().ok_or_else(|| format!("Unknown skill '{}'.", shortened(name)))?;
    Ok(Month::Study { skill, to_level: tokens.attempt(Tokens::count) })
}

fn produce(tokens: &mut Tokens) -> Parsed<Month> {
    let count = tokens.attempt(Tokens::positive);
    tokens.expect("No item given.")?;
    let item = tokens.item().ok_or("Invalid item.")?;
    match tokens.rules[item].ship {
        Some(_) => Err("Use BUILD for ships.".into()),
        None => Ok(Month::Produce { item, count }),
    }
}

fn build(tokens: &mut Tokens) -> Parsed<Month> {
    let project = project(tokens)?;
    let to_completion = tokens.takes("complete");
    match tokens.peek() {
        Some(word) if !to_completion => Err(format!("Unknown keyword '{}'.", shortened(word))),
        _ => Ok(Month::Build { project, to_completion }),
    }
}

fn project(tokens: &mut Tokens) -> Parsed<Project> {
    let rules = tokens.rules;
    if tokens.takes("help") {
        return Ok(Project::Help(tokens.other_unit().ok_or("Non-existent unit to help.")?));
    }
    if tokens.peek().is_none_or(|word| word.eq_ignore_ascii_case("complete")) {
        return Ok(Project::Current);
    }
    match tokens.object(Project::Ship, Project::Structure).ok_or("Not a valid object name.")? {
        Project::Structure(kind) if rules[kind].skill.is_none() => Err("Can't build that.".into()),
        project => Ok(project),
    }
}
