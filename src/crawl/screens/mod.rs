//! The hex-crawl: the map and its panel, and the screens that open over them.

mod actions;
mod alarms;
mod atlas;
mod battle;
mod chart;
mod dialogs;
mod draw;
mod encounter;
mod faces;
mod journey;
mod leads;
mod market;
mod news;
mod party;
mod question;
mod ranks;
mod realm;
mod start_screen;
mod story;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod width_tests;
mod words;

use std::time::Duration;

use ratatui::buffer::Buffer;

use crate::crawl::battle::Order;
use crate::crawl::game::{Command, Event, Game, Goal};
use crate::crawl::save_path;
use crate::files::{Diagnostics, SaveFile, Snapshot};
use crate::launch::Setup;
use crate::term::autosave::{Autosave, SavedGame};
use crate::term::shared_actions::{LOG, LOOK, RESTART};
use crate::term::widgets::{ALARM, HexView, Log, Menu, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, Scene};
pub use actions::all as actions;
use actions::{CAMP, GOALS, LEADS, PARTY, REALM, RESOLVE, SCOUT};
use battle::BattleScreen;
use chart::Chart;
use party::Roster;
use question::Question;
use start_screen::StartScreen;

/// Enter pressed this soon after a question has come up was meant for the journey that it broke into.
const REACTION: Duration = Duration::from_millis(300);

/// The saved campaign, or else the way in to a new one.
pub fn open(setup: &Setup) -> Result<Box<dyn Scene>, Diagnostics> {
    let save_file = setup.claim_save(save_path)?;
    let saved = save_file.as_ref().map(|file| Game::read(file.path())).transpose()?.flatten();
    Ok(match saved.filter(|game| game.ending.is_none()) {
        Some(game) => Box::new(Autosave::new(Crawl::new(setup, save_file, game))),
        None => Box::new(StartScreen::open(setup, save_file)?),
    })
}

enum Mode {
    Marching,
    Looking,
    /// On the way to the goal, with the next step due at this time.
    Travelling(Duration),
    Party(Roster),
    Battle(Box<BattleScreen>),
}

struct Crawl {
    setup: Setup,
    save_file: Option<SaveFile>,
    game: Game,
    mode: Mode,
    chart: Chart,
    question: Option<Question>,
    log: Log,
    /// Where the party was last sent, until it gets there.
    goal: Option<Goal>,
    /// News that may call for an answer, and has not yet been put to the player.
    alarms: Vec<Event>,
    /// The player has put off choosing a skill.
    is_skill_deferred: bool,
    is_greeted: bool,
    /// When a question last broke into a journey.
    interrupted_at: Option<Duration>,
}

impl Crawl {
    fn new(setup: &Setup, save_file: Option<SaveFile>, game: Game) -> Self {
        let mut log = Log::default();
        for (day, event) in &game.journal {
            news::tell(&mut log, &game, *day, event);
        }
        Self {
            setup: setup.clone(),
            save_file,
            chart: Chart::new(game.land.size(), game.at),
            game,
            mode: Mode::Marching,
            question: None,
            log,
            goal: None,
            alarms: Vec::new(),
            is_skill_deferred: false,
            is_greeted: false,
            interrupted_at: None,
        }
    }

    fn greet(&mut self, context: &Context) {
        let seed = self.game.seed();
        let restart = context.key_name(RESTART);
        match self.setup.seed.filter(|&given| given != seed) {
            Some(given) => self.log.add(
                format!("This campaign has seed {seed}. {restart} starts over with {given}."),
                QUIET,
            ),
            None if self.game.day() > 1 => {
                self.log.add(format!("Your campaign goes on. {restart} starts over."), QUIET)
            }
            None => self.brief(context),
        }
        self.advise(context);
    }

    /// Gives a command, and tells what came of it. `None` if it was refused.
    fn act(&mut self, command: Command, context: &Context) -> Option<Vec<Event>> {
        let told = self.game.journal.len();
        let events = self.game.act(command);
        let events =
            events.inspect_err(|&refusal| self.log.add(words::refusal(refusal), ALARM)).ok()?;
        for (day, event) in &self.game.journal[told..] {
            news::tell(&mut self.log, &self.game, *day, event);
        }
        if events.iter().any(Event::is_news) {
            context.stop_held_key();
        }
        self.chart.view.cursor = self.game.at;
        self.is_skill_deferred &=
            !events.iter().any(|event| matches!(event, Event::Levelled { .. }));
        self.alarms.extend(events.iter().filter(|it| it.is_news()).cloned());
        if events.contains(&Event::Dawn) {
            self.advise(context);
            // Or else a party that waits at the gates would sleep through the assault.
            if let Some(who) = self.game.about_to_storm_here() {
                self.alarms.push(Event::Besieges { who, town: self.game.roamers[who].target });
                context.stop_held_key();
            }
        }
        Some(events)
    }

    /// Brings up whatever is waiting for the player, the most pressing first.
    fn attend(&mut self) {
        if self.question.is_some()
            || matches!(self.mode, Mode::Battle(_) | Mode::Party(_) | Mode::Looking)
        {
            return;
        }
        let learner =
            self.game.party.iter().position(|it| !self.game.skills_offered(it).is_empty());
        if self.game.ending.is_some() {
            self.offer_ending();
        } else if let Some(field) = BattleScreen::of(&self.game) {
            self.mode = Mode::Battle(Box::new(field));
        } else if let Some(dilemma) = self.game.dilemma {
            self.pose(dilemma);
        } else if let Some(member) = learner.filter(|_| !self.is_skill_deferred) {
            self.offer_skills(member);
        } else {
            while self.question.is_none()
                && let Some(event) = self.alarms.pop()
            {
                self.raise_alarm(&event);
            }
        }
        if self.question.is_some() {
            self.mode = Mode::Marching;
        }
    }

    fn march(&mut self, input: Input, context: &Context) -> Next {
        match input {
            Input::Action(Action::BACK) => return Next::Back,
            Input::Action(LOG) => return Next::push(self.log.page()),
            Input::Action(GOALS) => return Next::push(story::goals(&self.game, context)),
            Input::Action(Action::CONFIRM) => self.go_on(context),
            Input::Action(LEADS) => self.offer_leads(),
            Input::Action(REALM) => self.offer_realm(None),
            Input::Action(RESOLVE) => self.settle_walkover(context),
            Input::Action(SCOUT) => self.scout(context),
            Input::Action(CAMP) => drop(self.act(Command::Camp, context)),
            Input::Action(PARTY) => self.mode = Mode::Party(Roster::new(&self.game, 0)),
            Input::Action(LOOK) => self.mode = Mode::Looking,
            Input::Action(RESTART) => self.ask_to_start_over(),
            input if self.chart.update(&input) => match input {
                Input::Mouse(Mouse::RightPress | Mouse::WheelUp | Mouse::WheelDown, _) => {
                    self.mode = Mode::Looking
                }
                Input::Action(Action::ZOOM_IN | Action::ZOOM_OUT) => {}
                _ => self.set_out(Goal::Hex(self.chart.view.cursor), context),
            },
            _ => {}
        }
        Next::Stay
    }

    fn look(&mut self, input: Input, context: &Context) {
        let cursor = self.chart.view.cursor;
        match input {
            Input::Action(Action::BACK | LOOK) => {
                (self.mode, self.chart.view.cursor) = (Mode::Marching, self.game.at)
            }
            Input::Action(Action::CONFIRM) => self.set_out(Goal::Hex(cursor), context),
            Input::Action(Action::NEXT) => {
                let mut leads: Vec<_> =
                    self.game.leads().iter().map(|lead| (lead.hours, lead.at)).collect();
                leads.sort();
                leads.dedup();
                let after =
                    leads.iter().position(|&(_, at)| at == cursor).map_or(0, |index| index + 1);
                self.chart.view.cursor =
                    leads.get(after).or(leads.first()).map_or(cursor, |&(_, at)| at);
            }
            input => drop(self.chart.update(&input)),
        }
    }

    fn take(&mut self, input: Input, context: &Context) -> Next {
        if let Some(next) = self.answer(&input, context) {
            return next;
        }
        match (&self.mode, input) {
            (_, Input::Shown) if !std::mem::replace(&mut self.is_greeted, true) => {
                self.greet(context)
            }
            (Mode::Marching, input) => return self.march(input, context),
            (Mode::Battle(_), input) => return self.fight(&input, context),
            (Mode::Party(_), input) => self.manage(&input),
            (Mode::Looking, input) => self.look(input, context),
            (&Mode::Travelling(due), Input::Tick) if due <= context.now() => self.travel(context),
            (
                Mode::Travelling(_),
                Input::Action(_) | Input::OtherKey | Input::Mouse(Mouse::Press, _),
            ) => {
                self.mode = Mode::Marching;
            }
            (Mode::Travelling(_), _) => {}
        }
        Next::Stay
    }
}

impl Scene for Crawl {
    fn actions(&self) -> Vec<Action> {
        match (&self.question, &self.mode) {
            (Some(_), _) => Menu::<usize>::ACTIONS.into(),
            (_, Mode::Battle(_)) => [&Menu::<Order>::ACTIONS[..], &[RESOLVE, PARTY]].concat(),
            (_, Mode::Party(_)) => [&Menu::<usize>::ACTIONS[..], &[PARTY]].concat(),
            (_, Mode::Looking) => {
                [&[Action::CONFIRM, Action::NEXT, LOOK][..], &HexView::actions()].concat()
            }
            _ => {
                let own = [
                    Action::CONFIRM,
                    RESOLVE,
                    LEADS,
                    SCOUT,
                    CAMP,
                    PARTY,
                    REALM,
                    GOALS,
                    LOOK,
                    LOG,
                    RESTART,
                ];
                [&own[..], &HexView::actions()].concat()
            }
        }
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if matches!(input, Input::Action(_) | Input::Mouse(Mouse::Press, _))
            && self.question.is_none()
        {
            self.log.turn_page();
        }
        let is_hasty = self.interrupted_at.is_some_and(|then| context.now() < then + REACTION);
        if is_hasty && input == Input::Action(Action::CONFIRM) {
            return Next::Stay;
        }
        let was_travelling = input == Input::Tick;
        let next = self.take(input, context);
        self.attend();
        if was_travelling && (self.question.is_some() || self.game.engaged().is_some()) {
            self.interrupted_at = Some(context.now());
            context.stop_held_key();
        }
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        match &mut self.mode {
            Mode::Battle(field) => field.draw(screen, &self.game, context),
            Mode::Party(roster) => roster.draw(screen, &self.game, context),
            _ => self.draw(screen, context),
        }
        if let Some(question) = &mut self.question {
            question.render(screen, context);
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        if let Mode::Travelling(due) = self.mode { Some(due) } else { None }
    }

    fn drops_repeats(&self, action: Action) -> bool {
        self.question.is_none()
            && matches!(self.mode, Mode::Marching)
            && ([CAMP, SCOUT].contains(&action) || action.stride().is_some())
    }
}

impl SavedGame for Crawl {
    fn save_file(&self) -> Option<&SaveFile> {
        self.save_file.as_ref()
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        Some(self.game.snapshot())
    }
}
