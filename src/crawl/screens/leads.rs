//! The list of leads.

use super::dialogs::reply;
use super::question::{Answer, Question};
use super::{Crawl, words};
use crate::crawl::battle::Odds;
use crate::crawl::game::{Game, Goal, Lead, Town};
use crate::english::capital;

const NAMES: usize = 23;
/// The percentage of its health above which a party's wounds are not worth a word.
const RESTED: i32 = 85;

impl Crawl {
    pub(super) fn offer_leads(&mut self) {
        let game = &self.game;
        let here = game.town_at(game.at).map(|(id, _)| Goal::Place(id));
        let leads = game.leads().into_iter().filter(|lead| Some(lead.goal) != here);
        let explore = game.frontier().map(|lead| {
            Answer::new(words::padded("Unknown country", NAMES), reply(Self::scout))
                .detail(distance(game, lead))
        });
        let answers = leads.map(|lead| row(game, lead)).chain(explore);
        let heading = format!("{:NAMES$}        far     win   xp  for", "");
        let text = match game.condition() {
            health @ ..RESTED => {
                format!("The odds are for the party as it is, at {health}% health.")
            }
            _ => String::new(),
        };
        self.question = Some(Question::new("Leads", &text, answers).headed(heading));
    }
}

pub fn distance(game: &Game, lead: Lead) -> String {
    match lead.hours {
        0 => format!("{:>7}   ", "here"),
        hours => {
            let span =
                format!("{}{}", if lead.is_guess { "~" } else { "" }, words::span(game, hours));
            format!("{span:>7} {:<2}", words::bearing(game.at, lead.at))
        }
    }
}

fn row(game: &Game, lead: Lead) -> Answer {
    let (label, why) = match lead.goal {
        Goal::Roamer(id) => {
            let roamer = &game.roamers[id];
            let who =
                if roamer.is_host() { words::host_name(game.muster_of(id)) } else { "raiders" };
            let target = words::name(game, roamer.target);
            (format!("! {}", capital(who)), format!("{target} day {}", game.day_of_assault(id)))
        }
        Goal::Fire(id) => ("! Fire".to_owned(), format!("near {}", words::name(game, id))),
        Goal::Place(id) => {
            let place = &game.places[id];
            let why = match &place.town {
                Some(town) => words::standing(game, id, town),
                None if place.is_scouted => words::prize_in_brief(game, id),
                None => "not yet scouted".to_owned(),
            };
            (format!("{} {}", game.kind(id).glyph, place.site.name), why)
        }
        Goal::Hex(_) => Default::default(),
    };
    let fight = lead.goal.foe().and_then(|foe| Some((foe, game.odds(foe, Odds::TRIALS)?)));
    // Among the odds, a friendly settlement would look like a death trap.
    let is_welcome = matches!(lead.goal, Goal::Place(id) if game.places[id].town.as_ref().is_some_and(Town::is_open));
    let unhurt = fight
        .filter(|_| game.condition() < RESTED)
        .and_then(|(foe, _)| game.odds_when_rested(foe, Odds::TRIALS));
    let unhurt = unhurt.map(|odds| format!(" Unhurt: {}%.", odds.win)).unwrap_or_default();
    let odds = match fight {
        Some((_, odds)) if is_welcome => format!("{:>3}% arms", odds.win),
        Some((foe, odds)) => format!("{:>3}% {:>4}", odds.win, game.glory(foe, odds.win)),
        None => String::new(),
    };
    Answer::new(
        words::padded(&label, NAMES),
        reply(move |crawl, context| crawl.set_out(lead.goal, context)),
    )
    .detail(format!("{} {odds:9}  {why}", distance(game, lead)))
    .note(words::account(game, lead.goal) + unhurt.as_str())
}
