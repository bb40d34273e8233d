//! What interrupts play: pages and animations that the game shows, and talks.

use std::rc::Rc;

use ratatui::style::Style;

use super::{Mode, Play, redraw};
use crate::engine::world::{Action, Event, Talk};
use crate::files::printable;
use crate::term::animation_player::Player;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{self, Menu, Page};
use crate::term::{Context, Next};

/// The most lines of text that fit in a box, and their width.
const BOX_LINES: usize = 11;
const BOX_WIDTH: u16 = 72;

impl Play {
    /// Shows the next thing that is waiting for the player, if there is one.
    pub(super) fn present(&mut self, context: &Context) -> Next {
        if self.unfit_save.is_some() {
            self.ask_about_unfit_save();
            return Next::Stay;
        }
        let is_waiting = !self.pending.is_empty()
            || self.world.talk().is_some()
            || self.world.ending().is_some();
        if is_waiting && matches!(self.mode, Mode::Journeying(..)) {
            self.mode = Mode::Walking;
        }
        match self.pending.pop_front() {
            Some(Event::Animated(name)) => match self.world.design.content.animation(name) {
                Ok(animation) => return Next::push(Player::once(animation)),
                Err(faults) => self.faults = Some(faults),
            },
            Some(Event::Shown(page)) => return self.show(&page, context),
            _ => {}
        }
        if let Some(canvas) = redraw::Canvas::of(&self.world) {
            if !matches!(self.mode, Mode::Redrawing(_)) {
                self.mode = Mode::Redrawing(canvas);
            }
            if let Mode::Redrawing(canvas) = &mut self.mode {
                canvas.review(&mut self.world);
            }
        } else if let Some(talk) = self.world.talk().cloned() {
            return self.open_talk(&talk, context);
        } else if self.world.ending().is_some_and(|ending| ending.won || self.wants_ending) {
            self.show_ending(context);
        }
        Next::Stay
    }

    /// The text for a box; and if it is too long for one, a page with all of it.
    pub(super) fn boxed(
        &self,
        title: &str,
        text: &str,
        context: &Context,
    ) -> (String, Option<Page>) {
        let text = text
            .lines()
            .map(|line| self.keys.fill(&printable(line), context))
            .collect::<Vec<_>>()
            .join("\n");
        let lines = widgets::wrapped(&text, Style::new(), BOX_WIDTH, "");
        if lines.len() <= BOX_LINES {
            return (text, None);
        }
        let mut page = Page::new(title);
        page.add(text, Style::new());
        let tail = lines[lines.len() + 1 - BOX_LINES..].iter().map(ToString::to_string);
        (["…".to_owned()].into_iter().chain(tail).collect::<Vec<_>>().join("\n"), Some(page))
    }

    fn show(&mut self, page: &Talk, context: &Context) -> Next {
        context.stop_held_key();
        let (text, whole) = self.boxed(&page.title, &page.text, context);
        if let Some(whole) = whole {
            return Next::push(whole);
        }
        let label = page.offers.first().map_or("Go on", |offer| &offer.text);
        self.prompt = Some(Prompt::choose(&page.title, &text, [(label, stay(|_| ()))]));
        Next::Stay
    }

    pub(super) fn open_talk(&mut self, talk: &Talk, context: &Context) -> Next {
        let title = printable(&talk.title);
        let choose = |index: usize| -> Reply<Self> {
            let page = talk.page.clone();
            Rc::new(move |play, context| {
                play.last_choice = Some((page.clone(), index));
                play.act(&Action::Choose(index + 1), context);
                play.last_choice.take_if(|_| play.world.talk().is_none());
                Next::Stay
            })
        };
        let words = |text: &str| self.keys.fill(&printable(text), context);
        let mut entries: Vec<_> =
            talk.offers.iter().map(|it| (words(&it.text), words(&it.note))).collect();
        if entries.is_empty() {
            entries.push(("Go on".to_owned(), String::new()));
        }
        let mut menu = Menu::new(
            entries
                .into_iter()
                .enumerate()
                .map(|(index, (text, note))| (choose(index), text, note)),
        );
        let again = self.last_choice.as_ref().filter(|(page, _)| *page == talk.page);
        menu.select(again.map_or(0, |(_, index)| *index));
        let is_first_time = again.is_none();

        let way_out =
            talk.offers.iter().position(|it| it.cancels).or(talk.offers.is_empty().then_some(0));
        let leave = stay(|play: &mut Self| {
            let go: Reply<Self> = Rc::new(|_, _| Next::Back);
            let answers = [("Stay", stay(|_| ())), ("Leave", go)];
            play.prompt = Some(Prompt::choose("Leave the game?", "This needs an answer.", answers));
        });
        let (mut text, whole) = self.boxed(&title, &talk.text, context);
        // The box hides the log, so what the last choice met with is said here.
        if let Some(refusal) = self.refusal.take() {
            text = format!("{text}\n{refusal}");
        }
        self.prompt =
            Some(Prompt::menu(&title, &text, menu).or_else(way_out.map_or(leave, choose)));
        context.stop_held_key();
        whole.filter(|_| is_first_time).map_or(Next::Stay, Next::push)
    }
}
