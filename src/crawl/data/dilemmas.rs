//! `events.json`: things met on the road, which ask for an answer.

use super::{Known, MOST, NAME, Unit};
use crate::crawl::{Id, List};
use crate::files::Record;

/// What has to be near the party for a dilemma to come up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occasion {
    #[default]
    Any,
    Flood,
    Fire,
    Ruin,
    Raiders,
    Host,
    /// A settlement that has not joined the player.
    Settlement,
}

#[derive(Debug)]
pub struct Dilemma {
    pub name: String,
    pub near: Occasion,
    /// `{town}` in it stands for the nearest settlement.
    pub text: String,
    pub answers: Vec<Answer>,
}

#[derive(Debug)]
pub struct Answer {
    pub label: String,
    pub gold: i32,
    pub hours: i32,
    /// Of the nearest settlement that has not joined the player.
    pub goodwill: i32,
    /// A percentage of everyone's health, gained or lost. It never kills.
    pub health: i32,
    pub experience: i32,
    pub rumours: i32,
    /// Days by which the hosts still to march, and the last day, are put off.
    pub delay: i32,
    pub gives_item: bool,
    pub recruit: Option<Id<Unit>>,
}

impl Dilemma {
    pub(super) fn read_all(file: &Record<'_>, known: &Known<'_>) -> List<Self> {
        let occasions = [
            ("anything", Occasion::Any),
            ("flood", Occasion::Flood),
            ("fire", Occasion::Fire),
            ("ruin", Occasion::Ruin),
            ("raiders", Occasion::Raiders),
            ("host", Occasion::Host),
            ("settlement", Occasion::Settlement),
        ];
        let dilemmas = file.records("events", 0..=MOST, |event| {
            let answers = event.records("answers", 2..=4, |answer| Answer::read(answer, known));
            let is_free = |answer: &Answer| answer.gold >= 0 && answer.recruit.is_none();
            let fault = "one answer must need neither gold nor room in the party";
            event.require(answers.is_empty() || answers.iter().any(is_free), "answers", fault);
            Self {
                name: event.words("name", 2 * NAME),
                near: event.choice("near", "occasion", &occasions),
                text: event.words("text", 400),
                answers,
            }
        });
        dilemmas.into_iter().collect()
    }
}

impl Answer {
    fn read(answer: &Record<'_>, known: &Known<'_>) -> Self {
        Self {
            label: answer.words("label", 26),
            gold: answer.number_or("gold", -9999..=9999, 0),
            hours: answer.number_or("hours", 0..=48, 0),
            goodwill: answer.number_or("goodwill", -100..=100, 0),
            health: answer.number_or("health", -100..=100, 0),
            experience: answer.number_or("experience", 0..=9999, 0),
            rumours: answer.number_or("rumours", 0..=9, 0),
            delay: answer.number_or("delay", -9..=9, 0),
            gives_item: answer.switch("item"),
            recruit: answer.has("recruit").then(|| answer.choice("recruit", "unit", &known.units)),
        }
    }
}
