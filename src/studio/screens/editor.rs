//! The scene that every editor is: a document, a title, a status line, and any question being asked.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Editing;
use super::actions::{self, LAYERS, MENU, REDO, SAVE, UNDO};
use super::canvas::{Canvas, Gesture};
use super::saving::WorkSaver;
use crate::content::Content;
use crate::files::{Diagnostics, printable};
use crate::launch::Setup;
use crate::studio::document::{Document, Page};
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{self, ACCENT, ALARM, Menu, QUIET};
use crate::term::{Action, BackEffect, Context, Input, Mouse, Next, Scene};

pub struct Editor<C> {
    pub setup: Setup,
    pub document: Document,
    /// The game that the document is a map of.
    pub game_folder: Option<PathBuf>,
    pub canvas: Canvas,
    pub editing: C,
    pub saver: WorkSaver,
    prompt: Option<Prompt<Self>>,
    /// Stays on the status line until the next key.
    message: Option<(String, Style)>,
}

impl<C: Editing> Editor<C> {
    pub fn new(setup: &Setup, document: Document) -> Self {
        let canvas = Canvas::new(&document);
        let game_folder = document.origin().game_folder();
        // A game's map is edited among that game's files, whichever folder is the content.
        let setup = match game_folder.clone().and_then(|folder| Content::open(folder).ok()) {
            Some(game) => Setup { content: Rc::new(game.into()), ..setup.clone() },
            None => setup.clone(),
        };
        let saver = WorkSaver::new(&setup, &document);
        let mut editor = Self {
            setup,
            document,
            game_folder,
            canvas,
            editing: C::default(),
            saver,
            prompt: None,
            message: None,
        };
        C::refresh(&mut editor);
        editor.offer_recovery();
        editor
    }

    pub fn page(&self) -> &Page {
        &self.document.pages()[self.canvas.page]
    }

    pub fn ask(&mut self, prompt: Prompt<Self>) {
        self.prompt = Some(prompt);
    }

    pub fn say(&mut self, message: impl AsRef<str>) {
        self.message = Some((printable(message.as_ref()), ACCENT));
    }

    pub fn warn(&mut self, message: impl AsRef<str>) {
        self.message = Some((printable(message.as_ref()), ALARM));
    }

    /// Shows why an edit was refused, if it was.
    pub fn attempt(&mut self, edit: Result<(), String>) -> bool {
        edit.map_err(|why| self.warn(why)).is_ok()
    }

    fn take(&mut self, input: &Input, context: &Context) -> Next {
        if let Some(next) = Prompt::offer(self, |scene| &mut scene.prompt, input, context) {
            return next;
        }
        let is_modal = C::DRAWS && self.canvas.is_modal();
        match *input {
            Input::Action(SAVE) => return self.save(stay(|_| ()), context),
            Input::Action(Action::QUIT) => return self.leave(Rc::new(|_, _| Next::Quit), context),
            Input::Action(UNDO) => self.undo_or_redo(Document::undo, "Nothing to undo."),
            Input::Action(REDO) => self.undo_or_redo(Document::redo, "Nothing to redo."),
            Input::Action(MENU) => self.offer_commands(context),
            _ => {
                let own = if is_modal { None } else { C::update(self, input, context) };
                let is_used = own.is_some() || (C::DRAWS && self.draw_with(input));
                if !is_used && *input == Input::Action(Action::BACK) {
                    return self.leave(Rc::new(|_, _| Next::Back), context);
                }
                return own.unwrap_or(Next::Stay);
            }
        }
        Next::Stay
    }

    fn undo_or_redo(&mut self, go: fn(&mut Document) -> Option<Option<usize>>, at_the_end: &str) {
        self.canvas.let_go();
        match go(&mut self.document) {
            Some(page) => self.canvas.page = page.unwrap_or(self.canvas.page),
            None => self.say(at_the_end),
        }
    }

    fn commands(&self) -> impl Iterator<Item = Action> + use<C> {
        let lacking: &[Action] =
            if self.game_folder.is_some() { &actions::OUTSIDE_A_GAME } else { &actions::IN_A_GAME };
        C::ACTIONS
            .iter()
            .copied()
            .filter(move |action| !lacking.contains(action))
            .chain(actions::CANVAS.into_iter().filter(|_| C::DRAWS))
            .chain(actions::SHARED)
    }

    fn offer_commands(&mut self, context: &Context) {
        let entries = self.commands().filter(|&action| action != MENU).map(|action| {
            let reply: Reply<Self> =
                Rc::new(move |editor, context| editor.take(&Input::Action(action), context));
            (reply, action.help(), context.key_name(action))
        });
        self.ask(Prompt::menu("Commands", "", Menu::new(entries)));
    }

    fn title(&self) -> String {
        let origin = self.document.origin();
        let name = match origin.facing() {
            Some(_) => format!("{}.txt", crate::grid::Facing::ALL[self.canvas.page].name()),
            None if !C::DRAWS => "materials".to_owned(),
            None => printable(&origin.file),
        };
        format!("{name}{}", if self.document.is_unsaved() { " [unsaved]" } else { "" })
    }
}

impl<C: Editing> Scene for Editor<C> {
    fn actions(&self) -> Vec<Action> {
        let mut actions = match &self.prompt {
            Some(prompt) => return prompt.actions(),
            None if !C::DRAWS => self
                .commands()
                .chain([
                    Action::PAGE_UP,
                    Action::PAGE_DOWN,
                    Action::UP,
                    Action::DOWN,
                    Action::LEFT,
                    Action::RIGHT,
                ])
                .collect(),
            None if self.canvas.is_modal() => [
                &self.canvas.modal_actions()[..],
                &[SAVE, UNDO, REDO],
                &Action::MOVES,
                &Action::RUNS,
            ]
            .concat(),
            None => self
                .commands()
                .chain([Action::CONFIRM])
                .chain(Action::MOVES)
                .chain(Action::RUNS)
                .collect(),
        };
        actions.push(Action::QUIT);
        actions
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        let ends_message = match input {
            // What is said of one letter must outlast the rest of its word.
            Input::Text(_) => !matches!(self.canvas.gesture, Gesture::Typing(_)),
            Input::Action(_) | Input::Paste(_) | Input::Mouse(Mouse::Press, _) => true,
            _ => false,
        };
        if ends_message {
            self.message = None;
        }
        self.follow_files(&input, context);
        let next = self.take(&input, context);
        if let Some(layer) = self.document.take_refusal() {
            let key = context.key_name(LAYERS);
            self.warn(format!(
                "The {} layer is locked or hidden. {key} changes that.",
                layer.name()
            ));
        }
        if !self.canvas.is_mid_stroke() {
            self.document.end_step();
        }
        self.canvas.fit(&self.document);
        self.keep_work(context);
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        C::render(self, screen, Rect { y: 1, height: area.height - 3, ..area }, context);
        let origin = self.document.origin();
        let place = origin
            .folder
            .as_ref()
            .map_or("no folder yet".to_owned(), |folder| printable(&folder.to_string_lossy()));
        let size = if C::DRAWS { format!("  {}", self.page().size()) } else { String::new() };
        widgets::title_line(screen, area, &self.title(), &format!("{place}{size}"));

        let status = widgets::row(area, area.height - 2);
        match &self.message {
            Some((message, style)) => widgets::message(screen, message, *style),
            None if C::DRAWS => self.render_status(screen, status),
            None => Line::styled(
                " Solid blocks light. Solid and walkable is a curtain; neither is a window.",
                QUIET,
            )
            .render(status, screen),
        }

        let ending = [(SAVE, "save"), (MENU, "commands")];
        match &mut self.prompt {
            Some(prompt) => prompt.render(screen, context),
            None if !C::DRAWS => widgets::hint_line(
                screen,
                area,
                &[C::HINTS, &[(UNDO, "undo")], &ending].concat(),
                context,
            ),
            None => {
                let (own, is_all) = self.canvas.hints();
                let hints = if is_all {
                    own
                } else {
                    [&own[..], C::HINTS, &[(UNDO, "undo")], &ending].concat()
                };
                widgets::hint_line(screen, area, &hints, context);
            }
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        self.saver
            .wake_at()
            .into_iter()
            .chain(self.editing.wake_at().filter(|_| self.prompt.is_none()))
            .min()
    }

    fn takes_text(&self) -> bool {
        self.prompt.as_ref().map_or(self.canvas.takes_text(), Prompt::takes_text)
    }

    fn back_effect(&self) -> BackEffect {
        let would_leave = self.prompt.is_none() && matches!(self.canvas.gesture, Gesture::None);
        if would_leave || self.takes_text() { BackEffect::Costly } else { BackEffect::MayLeave }
    }

    fn drops_repeats(&self, _: Action) -> bool {
        false
    }

    fn close(&mut self) -> Result<(), Diagnostics> {
        Ok(self.saver.keep(&self.document)?)
    }
}
