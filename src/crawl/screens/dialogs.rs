//! The questions that come up over the map.

use std::rc::Rc;

use super::actions::GOALS;
use super::question::{Answer, Question};
use super::start_screen::StartScreen;
use super::{Crawl, Mode, story, words};
use crate::crawl::Id;
use crate::crawl::data::Dilemma;
use crate::crawl::game::{Command, HOME};
use crate::english::counted;
use crate::term::prompt::{Reply, stay};
use crate::term::widgets::Page;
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
        self.question =
            Some(Question::new(words::ACTS[0], &text, [Answer::new("Set out", stay(|_| ()))]));
    }

    pub(super) fn pose(&mut self, id: Id<Dilemma>) {
        let game = &self.game;
        let dilemma = &self.game.data.dilemmas[id];
        let town = game.town_concerned().map_or("the next village", |id| words::name(game, id));
        let answers = dilemma.answers.iter().enumerate().map(|(index, answer)| {
            Answer::new(&answer.label, command(Command::Answer(index)))
                .detail(words::answer(game, answer))
                .unless(game.check_answer(answer))
        });
        let purse = format!(
            "You have {} gold, {} of {} places filled, and {}% health.",
            game.gold,
            game.party.len(),
            game.party_limit(),
            game.condition()
        );
        let text = format!("{}\n\n{purse}", dilemma.text.replace("{town}", town));
        self.question = Some(Question::new(&dilemma.name, &text, answers).or_else(leave()));
    }

    pub(super) fn offer_skills(&mut self, member: usize) {
        let data = &*self.game.data;
        let hero = &self.game.party[member];
        let answers = self.game.skills_offered(hero).into_iter().map(|skill| {
            let learn = reply(move |crawl, context| {
                crawl.act(Command::Learn { member, skill }, context);
                crawl.refresh_roster();
            });
            let boon = &data.skills[skill];
            Answer::new(&boon.name, learn).detail(words::boons(data, [boon].into_iter(), true))
        });
        let title = format!("{} learns a skill", hero.title(data));
        let text = format!("{}, {}", data.units[hero.unit].name, words::build(data, hero));
        let defer = stay(|crawl: &mut Self| crawl.is_skill_deferred = true);
        self.question = Some(Question::new(&title, &text, answers).or_else(defer));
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
        let answers = answers.map(|(label, reply)| Answer::new(label, reply));
        self.question = Some(Question::new(title, &text, answers).or_else(leave()));
    }

    pub(super) fn ask_to_start_over(&mut self) {
        let answers =
            [Answer::new("Keep going", stay(|_| ())), Answer::new("Start over", start_over())];
        self.question = Some(Question::new(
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
