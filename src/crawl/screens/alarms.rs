//! News that asks for an answer: a threat on the map, a revolt foretold, or wages unpaid.

use super::dialogs::reply;
use super::leads::distance;
use super::party::Roster;
use super::question::{Answer, Question};
use super::{Crawl, Mode, news, words};
use crate::crawl::Id;
use crate::crawl::game::{Event, Foe, Game, Goal, HOME, Place, Roamer, Standing, Town};
use crate::english::capital;
use crate::term::prompt::stay;

impl Crawl {
    /// What is far off, no danger or already over is left to the log.
    pub(super) fn raise_alarm(&mut self, event: &Event) {
        const SAFE: i32 = 90;
        let game = &self.game;
        self.question = match *event {
            Event::Marches { who, .. } if game.whereabouts(Goal::Roamer(who)).is_none() => None,
            Event::Marches { who, .. } if game.day_of_assault(who) > game.last_day() => None,
            Event::Marches { who, .. } if game.roamers[who].is_host() => Some(march(game, who)),
            Event::Marches { who, on }
                if is_of_concern(game, on) && game.chance_to_hold(who) < SAFE =>
            {
                Some(march(game, who))
            }
            Event::Besieges { who, .. } if game.about_to_storm_here() == Some(who) => {
                self.alarms.retain(|other| other != event);
                return self.offer_fight(Foe::Roamer(who));
            }
            Event::FireNears(id) if is_of_concern(game, id) => fire(game, id),
            Event::Unpaid { .. } if game.notice.is_some() => Some(wages(game, event)),
            Event::Restless { town, .. }
                if game.holding(town).is_some_and(|it| it.revolts_on.is_some()) =>
            {
                return self.govern(town, None);
            }
            _ => None,
        };
    }
}

fn is_of_concern(game: &Game, id: Id<Place>) -> bool {
    const CALLING_DISTANCE: i32 = 8;
    let is_ours = |town: &Town| town.standing != Standing::Free || town.has_envoy;
    let place = &game.places[id];
    place.town.as_ref().is_some_and(is_ours) || place.site.at.distance(game.at) <= CALLING_DISTANCE
}

fn carry_on() -> Answer {
    Answer::new("Keep to your plans", stay(|_| ()))
}

fn go(game: &Game, label: impl Into<String>, goal: Goal) -> Option<Answer> {
    let lead = game.lead(goal, &game.routes())?;
    let set_out = reply(move |crawl, context| crawl.set_out(goal, context));
    Some(Answer::new(label, set_out).detail(distance(game, lead).trim()))
}

/// `None` if the party is there already.
pub fn go_to(game: &Game, label: impl Into<String>, id: Id<Place>) -> Option<Answer> {
    go(game, label, Goal::Place(id)).filter(|_| game.places[id].site.at != game.at)
}

fn march(game: &Game, who: Id<Roamer>) -> Question {
    let target = game.roamers[who].target;
    let ways = game.muster_of(who).map(|muster| words::ways_of_a_host(game, muster) + " ");
    let text = format!(
        "{}{}\n\n{}\n\nIf you wait for them at its gates: {}.",
        ways.unwrap_or_default(),
        words::manner(game.manner(Foe::Roamer(who))),
        words::account(game, Goal::Roamer(who)),
        words::odds(game.odds_at_gates(who)),
    );
    let answers = [
        Some(carry_on()),
        go(game, "Meet them in the field", Goal::Roamer(who)),
        go_to(game, format!("Make for {}", words::name(game, target)), target),
    ];
    let title = capital(&words::band_name(game, who));
    Question::new(&title, &text, answers.into_iter().flatten())
}

fn fire(game: &Game, id: Id<Place>) -> Option<Question> {
    let town = game.places[id].town.as_ref()?;
    let harm = match town.size {
        1 if id == HOME => return None,
        1 => "is destroyed",
        _ => "loses a crown",
    };
    let text = format!(
        "{}\n\nIf it gets there, {} {harm}. Putting it out earns goodwill and loyalty nearby.",
        words::account(game, Goal::Fire(id)),
        words::name(game, id),
    );
    Some(Question::new("Fire", &text, [carry_on(), go(game, "Make for the fire", Goal::Fire(id))?]))
}

fn wages(game: &Game, event: &Event) -> Question {
    let (notice, _) = news::sentence(game, game.day(), event);
    let text = format!(
        "{notice}\n\nWages are {} a day, and {} comes in. One dawn's wages paid in full will keep \
         them. Win a prize, sell an item in a settlement, or choose for yourself who goes.",
        game.upkeep(),
        game.income(),
    );
    let roster = stay(|crawl: &mut Crawl| crawl.mode = Mode::Party(Roster::new(&crawl.game, 0)));
    Question::new(
        "The purse is empty",
        &text,
        [carry_on(), Answer::new("See to the party", roster)],
    )
}
