//! Meeting a foe: the choice to fight, or a walkover, which one key settles on the map.

use std::rc::Rc;

use super::actions::RESOLVE;
use super::battle::who_is_who;
use super::dialogs::{command, reply};
use super::question::{Answer, Question, WIDTH};
use super::{Crawl, words};
use crate::crawl::battle::Odds;
use crate::crawl::game::{Command, Foe, Game, Goal};
use crate::english::capital;
use crate::term::prompt::{Reply, stay};
use crate::term::widgets::{self, ACCENT, QUIET};
use crate::term::{Context, Next};

impl Crawl {
    /// Opens whatever there is in the party's hex. Says whether there was anything.
    pub(super) fn visit(&mut self) -> bool {
        match (self.game.foes_here().first(), self.game.town_at(self.game.at)) {
            (Some(&foe @ Foe::Roamer(_)), _) | (Some(&foe), None) => self.offer_fight(foe),
            (_, Some(_)) => self.open_market(0),
            (None, None) => return false,
        }
        true
    }

    /// Says whether there is one.
    pub(super) fn offer_walkover(&mut self, context: &Context) -> bool {
        let Some((foe, odds)) = self.game.walkover_here() else { return false };
        let text = format!(
            "A walkover, at {}%: {} beats {}, for {}. Expect about {}% health after it.",
            odds.win,
            context.key_name(RESOLVE),
            words::foe_name(&self.game, foe),
            words::winnings(&self.game, foe, odds),
            self.game.condition_after(foe),
        );
        self.log.add(text, ACCENT);
        true
    }

    /// Any other foe here is put to the player first.
    pub(super) fn settle_walkover(&mut self, context: &Context) {
        match self.game.walkover_here() {
            Some((foe, _)) => {
                self.act(Command::Attack(foe), context);
                self.act(Command::Resolve, context);
            }
            None if self.game.foes_here().is_empty() => {
                self.log.add("There is nobody here to fight.", QUIET)
            }
            None => drop(self.visit()),
        }
    }

    pub(super) fn offer_fight(&mut self, foe: Foe) {
        let game = &self.game;
        let Some(odds) = game.odds(foe, Odds::TRIALS) else { return };
        let title = match foe {
            Foe::Guard(id) => words::name(game, id).to_owned(),
            Foe::Roamer(_) => capital(&words::foe_name(game, foe)),
        };
        let setting = match (foe, game.town_at(game.at)) {
            (Foe::Guard(_), Some(_)) => format!(
                " Its kin lose {} goodwill, and every free garrison grows.",
                game.data.campaign.towns.conquest_anger
            ),
            (Foe::Roamer(id), Some((town, _))) if game.roamers[id].target == town => format!(
                " Any garrison stands with you, if you fight before the assault at dawn on day {}.",
                game.day_of_assault(id)
            ),
            (Foe::Roamer(_), Some(_)) => " Any garrison stands with you.".to_owned(),
            (_, None) => String::new(),
        };
        let text = format!(
            "To be won: {}.{setting}\n{}\n{}\n{}, on {}. You are at {}% health.",
            words::winnings(game, foe, odds),
            roll_call(game, foe),
            words::manner(game.manner(foe)),
            words::odds(odds),
            game.land[game.at].terrain.name(),
            game.condition(),
        );
        self.question = Some(Question::new(&title, &text, answers(game, foe, odds)));
    }
}

/// Each kind of foe with its numbers, or else only their names, if there is no room for that.
fn roll_call(game: &Game, foe: Foe) -> String {
    const MOST: usize = 7;
    let rows = words::builds(&game.data, game.band(foe).iter()).join("\n");
    let lines = widgets::wrapped(&rows, QUIET, WIDTH, "").len();
    if lines <= MOST { rows } else { words::band(&game.data, game.band(foe)) + "." }
}

fn answers(game: &Game, foe: Foe, odds: Odds) -> Vec<Answer> {
    let at_once = reply(move |crawl, context| {
        crawl.act(Command::Attack(foe), context);
        crawl.attend();
        crawl.give(None, context);
    });
    let rest = reply(|crawl, context| {
        crawl.act(Command::Camp, context);
        crawl.set_out(Goal::Hex(crawl.game.at), context);
    });
    let study: Reply<Crawl> = Rc::new(move |crawl, _| {
        crawl.offer_fight(foe);
        let game = &crawl.game;
        Next::push(who_is_who(&game.data, [&game.our_side(foe), game.band(foe)]))
    });
    let risk = words::cost_of_a_rout(game);
    let mut answers = vec![
        Answer::new("Fight", command(Command::Attack(foe)))
            .detail("give the orders, and better the odds")
            .note(&risk),
        Answer::new("Leave it to the captain", at_once)
            .detail(format!("at {}%", odds.win))
            .note(&risk),
    ];
    if game.condition() < 100 {
        let rested = game.odds_when_rested(foe, Odds::TRIALS).unwrap_or(odds);
        let note = format!("Unhurt, you would have {}.", words::odds(rested));
        answers.push(Answer::new("Camp first", rest).detail(words::rest(game)).note(note));
    }
    if game.town_at(game.at).is_some() {
        answers.push(Answer::new(
            "Go into the settlement",
            stay(|crawl: &mut Crawl| crawl.open_market(0)),
        ));
    }
    answers.push(Answer::new("Who is who", study));
    answers.push(Answer::new("Not now", stay(|_| ())));
    answers
}
