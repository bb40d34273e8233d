//! The questions that come up over the map.

use std::rc::Rc;

use super::actions::GOALS;
use super::start_screen::StartScreen;
use super::{Crawl, Mode, story, words};
use crate::crawl::Id;
use crate::crawl::battle::Odds;
use crate::crawl::data::Dilemma;
use crate::crawl::game::{Command, Foe, Goal, HOME};
use crate::english::counted;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{Menu, Page};
use crate::term::{Context, Next};

/// A reply that stays in the scene, and needs its context.
pub fn reply(act: impl Fn(&mut Crawl, &Context) + 'static) -> Reply<Crawl> {
    Rc::new(move |crawl, context| {
        act(crawl, context);
        Next::Stay
    })
}

pub fn command(command: Command) -> Reply<Crawl> {
    reply(move |crawl, context| drop(crawl.act(command, context)))
}

/// For a question that cannot be put off. It is asked again on coming back.
fn leave() -> Reply<Crawl> {
    Rc::new(|_, _| Next::Back)
}

impl Crawl {
    pub(super) fn brief(&mut self, context: &Context) {
        let game = &self.game;
        let horde = &game.data.hordes[game.invader];
        let rules = &game.data.campaign;
        let text = format!(
            "{} The {} are coming, and {} looks to you, {}. You have {} days to do one of three \
             things:\n\nUnite the settlements, by treaty or by arms, until you hold {} \
             crowns{}.\nDestroy the source of the invasion.\nCarry {} out of the deep vaults.\n\nIf \
             your home falls, all is lost. {} shows your goals and the rules.",
            horde.omen.as_deref().unwrap_or_default(),
            horde.name,
            words::name(game, HOME),
            game.party[0].title(&game.data),
            game.last_day(),
            game.crowns_needed,
            words::proof(game),
            counted(rules.relics, "relic"),
            context.key_name(GOALS),
        );
        self.prompt = Some(Prompt::choose(words::ACTS[0], &text, [("Set out", stay(|_| ()))]));
    }

    /// Opens whatever there is in the party's hex. Says whether there was anything.
    pub(super) fn visit(&mut self, selected: usize) -> bool {
        match (self.game.foes_here().first(), self.game.town_at(self.game.at)) {
            (Some(&foe @ Foe::Roamer(_)), _) | (Some(&foe), None) => self.offer_fight(foe),
            (_, Some(_)) => self.open_market(selected, ""),
            (None, None) => return false,
        }
        true
    }

    pub(super) fn offer_fight(&mut self, foe: Foe) {
        let game = &self.game;
        let data = &*self.game.data;
        let Some(odds) = game.odds(foe, Odds::TRIALS) else { return };
        let (title, goal) = match foe {
            Foe::Guard(id) => (words::name(game, id).to_owned(), Goal::Place(id)),
            Foe::Roamer(id) => {
                (words::capital(&words::band_name(&game.roamers[id])), Goal::Roamer(id))
            }
        };
        let stakes = match (goal, game.town_at(game.at)) {
            (Goal::Place(id), Some(_)) => format!(
                "To be won: {}. Its kin lose {} goodwill; all others arm.",
                words::prize(game, id),
                data.campaign.towns.conquest_anger,
            ),
            (Goal::Place(id), None) => format!("To be won: {}.", words::prize(game, id)),
            (_, Some(_)) => "You have the walls, and the help of any garrison.".to_owned(),
            (_, None) => "Beating them earns a bounty, and goodwill nearby.".to_owned(),
        };
        let foes = game.band(foe).iter().map(|it| {
            format!("{:.72}", format!("  {:<15} {}", it.title(data), words::build(data, it)))
        });
        let text = format!(
            "{stakes}\n{}\n{}, on {}. Your party is at {}%.",
            foes.collect::<Vec<_>>().join("\n"),
            words::odds(odds),
            game.land[game.at].terrain.name(),
            game.condition(),
        );
        let at_once = reply(move |crawl, context| {
            crawl.act(Command::Attack(foe), context);
            crawl.attend();
            crawl.give(None, context);
        });
        let rest = reply(|crawl, context| {
            crawl.act(Command::Camp, context);
            crawl.set_out(Goal::Hex(crawl.game.at), context);
        });
        let mut answers = vec![
            (
                command(Command::Attack(foe)),
                "Fight",
                "give the orders yourself, and better the odds".to_owned(),
            ),
            (at_once, "Leave it to the captain", "at those odds".to_owned()),
        ];
        if game.condition() < 100 {
            answers.push((
                rest,
                "Camp first",
                format!("{}h, heals {}%", game.hours_to_dawn(), game.rest_to_be_had().min(100)),
            ));
        }
        if game.town_at(game.at).is_some() {
            answers.push((
                stay(|crawl: &mut Self| crawl.open_market(0, "")),
                "Go into the settlement",
                String::new(),
            ));
        }
        answers.push((stay(|_| ()), "Not now", String::new()));
        self.prompt = Some(Prompt::menu(&title, &text, Menu::new(answers)));
    }

    pub(super) fn pose(&mut self, id: Id<Dilemma>) {
        let game = &self.game;
        let dilemma = &self.game.data.dilemmas[id];
        let town = game.town_concerned().map_or("the next village", |id| words::name(game, id));
        let answers = dilemma.answers.iter().enumerate().map(|(index, answer)| {
            let label = if game.check_answer(answer).is_ok() {
                answer.label.clone()
            } else {
                format!("({})", answer.label)
            };
            (command(Command::Answer(index)), label, words::answer(game, answer))
        });
        let purse = format!(
            "You have {} gold, {} of {} places filled, and {}% health.",
            game.gold,
            game.party.len(),
            game.party_limit(),
            game.condition()
        );
        let text = format!("{}\n\n{purse}", dilemma.text.replace("{town}", town));
        self.prompt = Some(Prompt::menu(&dilemma.name, &text, Menu::new(answers)).or_else(leave()));
    }

    pub(super) fn offer_skills(&mut self, member: usize) {
        let data = &*self.game.data;
        let hero = &self.game.party[member];
        let skills = self.game.skills_offered(hero);
        let meanings = skills
            .iter()
            .map(|&id| &data.skills[id])
            .map(|it| format!("{}: {}.", it.name, words::boons(data, [it].into_iter(), true)));
        let text = format!(
            "{}, {}\n\n{}",
            data.units[hero.unit].name,
            words::build(data, hero),
            meanings.collect::<Vec<_>>().join("\n")
        );
        let answers = skills.iter().map(|&skill| {
            let learn = reply(move |crawl, context| {
                crawl.act(Command::Learn { member, skill }, context);
                crawl.refresh_roster();
            });
            (data.skills[skill].name.as_str(), learn)
        });
        let title = format!("{} learns a skill", hero.title(data));
        let defer = stay(|crawl: &mut Self| crawl.is_skill_deferred = true);
        self.prompt = Some(Prompt::choose(&title, &text, answers).or_else(defer));
    }

    pub(super) fn offer_ending(&mut self) {
        let (title, text) = story::epitaph(&self.game);
        let read: Reply<Self> = Rc::new(|crawl, _| Next::push(story::chronicle(&crawl.game)));
        let look =
            stay(|crawl: &mut Self| (crawl.mode, crawl.chart.is_whole) = (Mode::Looking, true));
        let answers = [
            ("Read the chronicle", read),
            ("Look at the map", look),
            ("A new campaign", start_over()),
            ("Leave", leave()),
        ];
        self.prompt = Some(Prompt::choose(title, &text, answers).or_else(leave()));
    }

    pub(super) fn ask_to_start_over(&mut self) {
        let answers = [("Keep going", stay(|_| ())), ("Start over", start_over())];
        self.prompt = Some(Prompt::choose(
            "Start over?",
            "This campaign will be lost once a new one begins.",
            answers,
        ));
    }
}

fn start_over() -> Reply<Crawl> {
    Rc::new(|crawl, _| match StartScreen::open(&crawl.setup, crawl.save_file.clone()) {
        Ok(start_screen) => Next::Replace(Box::new(start_screen)),
        Err(faults) => Next::push(Page::faults("Cannot start", &faults)),
    })
}
