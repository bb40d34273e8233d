//! The console, in which an author runs a line of script on the game in play.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::inspector::shown;
use super::workbench::CONSOLE;
use super::{Mode, Play};
use crate::engine::value::Value;
use crate::engine::world::Event;
use crate::files::Diagnostic;
use crate::term::widgets::{self, ACCENT, ALARM, LineEditor, Log, QUIET};
use crate::term::{Action, Context, Input};

/// With its title, its line and its hints. The player, who is at the middle, stays in view.
const HEIGHT: u16 = 10;
const WELCOME: &str = "Try `vars`, `player.health = 9` or `things_near(player.at, 10)`.";

pub struct Console {
    line: LineEditor,
    answers: Log,
    /// The lines that have been run, the oldest first; and how far back the one on show is.
    earlier: Vec<String>,
    back: usize,
}

impl Default for Console {
    fn default() -> Self {
        let mut answers = Log::default();
        answers.add(WELCOME, QUIET);
        Self { line: LineEditor::new(String::new()), answers, earlier: Vec::new(), back: 0 }
    }
}

impl Console {
    pub fn actions() -> Vec<Action> {
        let own = [Action::CONFIRM, Action::UP, Action::DOWN, CONSOLE];
        [&own[..], &LineEditor::actions()].concat()
    }

    fn recall(&mut self, back: usize) {
        self.back = back.min(self.earlier.len());
        let line = self.earlier.get(self.earlier.len() - self.back);
        self.line = LineEditor::new(line.cloned().unwrap_or_default());
        // Typing is to add to the line, not to replace it.
        self.line.update(&Input::Action(Action::RIGHT));
    }

    fn take_line(&mut self) -> String {
        let line = self.line.text().trim().to_owned();
        if !line.is_empty() && self.earlier.last() != Some(&line) {
            self.earlier.push(line.clone());
        }
        self.recall(0);
        line
    }
}

impl Play {
    pub(super) fn type_in_console(&mut self, input: &Input, context: &Context) {
        let Some(console) = self.workbench.as_mut().map(|it| &mut it.console) else { return };
        match *input {
            Input::Action(Action::BACK | CONSOLE) => self.mode = Mode::Walking,
            Input::Action(Action::UP) => console.recall(console.back + 1),
            Input::Action(Action::DOWN) => console.recall(console.back.saturating_sub(1)),
            Input::Action(Action::CONFIRM) => {
                let line = console.take_line();
                if !line.is_empty() {
                    self.run_line(&line, context);
                }
            }
            _ => console.line.update(input),
        }
    }

    fn run_line(&mut self, line: &str, context: &Context) {
        let Some(workbench) = &mut self.workbench else { return };
        let before = self.world.clone();
        let answers = &mut workbench.console.answers;
        answers.turn_page();
        answers.add(format!("› {line}"), ACCENT);
        let value = match self.world.command(line, workbench.subject) {
            Ok(value) => value,
            Err(halt) => {
                let fault = Diagnostic::from(halt);
                let help = fault.help().map(|help| format!(": {help}")).unwrap_or_default();
                let is_in_line = fault.file().is_none_or(|file| file.as_os_str() == "script");
                let text =
                    if is_in_line { fault.message().to_owned() + &*help } else { fault.brief() };
                return answers.add(text, ALARM);
            }
        };
        let events = self.world.events().to_vec();
        for event in &events {
            if let Event::Said { text, .. } = event {
                answers.add(text, Style::new());
            }
        }
        if value != Value::Nothing {
            answers.add(shown(&self.world, &value), Style::new());
        }
        if !self.world.stands_as(&before) {
            self.world.forget_history();
            workbench.past.add_change(before);
            self.note_play();
        }
        self.report(&events, context);
    }

    pub(super) fn draw_console(&self, screen: &mut Buffer, context: &Context) {
        let Some(workbench) = &self.workbench else { return };
        let area = Rect { y: screen.area.bottom() - HEIGHT, height: HEIGHT, ..screen.area };
        widgets::wipe(screen, area);
        let me = shown(&self.world, &Value::Thing(workbench.subject));
        widgets::title_line(screen, area, "Console", &format!("me is {me}"));
        let inner = area.inner(Margin::new(1, 1));
        workbench.console.answers.render(screen, Rect { height: inner.height - 1, ..inner });
        let row = widgets::row(inner, inner.height - 1);
        screen.set_string(row.x, row.y, "›", ACCENT);
        let field = Rect { x: row.x + 2, width: row.width - 2, ..row };
        workbench.console.line.render(screen, field, Span::default());
        let hints =
            [(Action::CONFIRM, "run"), (Action::UP, "an earlier line"), (Action::BACK, "close")];
        widgets::hint_line(screen, area, &hints, context);
    }
}
