//! The list of leads, and the alarms that add to it.

use super::dialogs::reply;
use super::{Crawl, news, words};
use crate::crawl::battle::Odds;
use crate::crawl::game::{Errand, Event, Game, Goal, Lead, Standing, Town};
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::Menu;

impl Crawl {
    pub(super) fn offer_leads(&mut self) {
        let game = &self.game;
        let here = game.town_at(game.at).map(|(id, _)| Goal::Place(id));
        let entries = game.leads().into_iter().filter(|lead| Some(lead.goal) != here).map(|lead| {
            let (label, detail) = row(game, lead);
            (reply(move |crawl, context| crawl.set_out(lead.goal, context)), label, detail)
        });
        let explore = game
            .frontier()
            .map(|lead| (reply(Self::scout), "Unknown country".to_owned(), distance(game, lead)));
        let menu = Menu::new(entries.chain(explore));
        self.prompt = Some(Prompt::menu(
            &format!("Leads {} far ──── win lose  for", "─".repeat(21)),
            "",
            menu,
        ));
    }

    /// Where an event calls the player to, if it does. What is far off, or no danger, is left to the log.
    pub(super) fn threat(&self, event: &Event) -> Option<Goal> {
        const CALLING_DISTANCE: i32 = 8;
        const SAFE: i32 = 90;
        let game = &self.game;
        let (goal, town) = match *event {
            Event::Marches { who, .. } if game.roamers[who].errand != Errand::Raid => {
                return Some(Goal::Roamer(who));
            }
            Event::Marches { who, on } if game.chance_to_hold(who) < SAFE => {
                (Goal::Roamer(who), &game.places[on])
            }
            Event::FireNears(id) => (Goal::Fire(id), &game.places[id]),
            _ => return None,
        };
        let is_ours = town
            .town
            .as_ref()
            .is_some_and(|town| town.standing != Standing::Free || town.has_envoy);
        (is_ours || town.site.at.distance(game.at) <= CALLING_DISTANCE).then_some(goal)
    }

    pub(super) fn raise_alarm(&mut self, event: &Event) {
        let game = &self.game;
        let routes = self.game.routes();
        let lead_to = |goal| game.lead(goal, &routes);
        let Some(lead) = self.threat(event).and_then(lead_to) else { return };
        let go = |label: String, lead: Lead| {
            (
                reply(move |crawl, context| crawl.set_out(lead.goal, context)),
                label,
                distance(game, lead),
            )
        };
        let mut answers = vec![(stay(|_| ()), "Keep to your plans".to_owned(), String::new())];
        let stakes = match lead.goal {
            Goal::Roamer(id) => {
                let target = game.roamers[id].target;
                answers.push(go("Meet them in the field".to_owned(), lead));
                answers.extend(
                    lead_to(Goal::Place(target))
                        .map(|it| go(format!("Make for {}", words::name(game, target)), it)),
                );
                let is_host = game.roamers[id].errand != Errand::Raid;
                format!(
                    "At its gates, with walls and garrison: {}.{}",
                    words::odds(game.odds_at_gates(id)),
                    if is_host { words::stall(game) } else { "" }
                )
            }
            _ => {
                answers.push(go("Make for the fire".to_owned(), lead));
                "If it gets there, the settlement loses a crown. Saving it earns goodwill."
                    .to_owned()
            }
        };
        let (title, _) = news::sentence(game, game.day(), event);
        let text = format!("{}\n\n{stakes}", words::account(game, lead.goal));
        self.prompt = Some(Prompt::menu(title.trim_end_matches('.'), &text, Menu::new(answers)));
    }
}

fn distance(game: &Game, lead: Lead) -> String {
    match lead.hours {
        0 => format!("{:>10}", "here"),
        hours => {
            let span =
                format!("{}{}", if lead.is_guess { "~" } else { "" }, words::span(game, hours));
            format!("{span:>7} {:<2}", words::bearing(game.at, lead.at))
        }
    }
}

fn row(game: &Game, lead: Lead) -> (String, String) {
    let (label, why) = match lead.goal {
        Goal::Roamer(id) => {
            let roamer = &game.roamers[id];
            let who = if roamer.errand == Errand::Raid { "! Raiders" } else { "! HOST" };
            (
                who.to_owned(),
                format!("at {} day {}", words::name(game, roamer.target), game.day_of_assault(id)),
            )
        }
        Goal::Fire(id) => ("! Fire".to_owned(), format!("near {}", words::name(game, id))),
        Goal::Place(id) => {
            let place = &game.places[id];
            let kind = game.kind(id);
            let why = match &place.town {
                Some(town) => words::standing(game, id, town),
                None if place.is_scouted => words::prize(game, id),
                None => "not yet scouted".to_owned(),
            };
            (format!("{} {}", kind.glyph, place.site.name), why)
        }
        Goal::Hex(_) => Default::default(),
    };
    let odds = lead.goal.foe().and_then(|foe| game.odds(foe, Odds::TRIALS));
    // Among the odds, a friendly settlement would look like a death trap.
    let is_welcome = matches!(lead.goal, Goal::Place(id) if game.places[id].town.as_ref().is_some_and(Town::is_open));
    let (odds, why) = match odds {
        Some(it) if is_welcome => (format!("{:>3}% arms", it.win), why),
        Some(it) => (format!("{:>3}% {:>4}", it.win, words::tenths(it.losses)), why),
        None => (String::new(), why),
    };
    (format!("{label:<21.21}"), format!("{} {odds:9}  {why}", distance(game, lead)))
}
