//! A screen of text to read and scroll: help, a log, an error.

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{ACCENT, ALARM, cells, lines, named_hint_line, title_line, wrapped};
use crate::files::Diagnostics;
use crate::grid::Size;
use crate::term::{Action, BackEffect, Context, Input, KeyMap, Mouse, Next, Scene, rest_cursor};

enum Block {
    Text(String, Style),
    /// Keys and what they do, set in as many columns as fit.
    Keys(Vec<(String, &'static str)>),
}

pub struct Page {
    title: String,
    blocks: Vec<Block>,
    /// The first line on show. Drawing holds it to what there is.
    top: usize,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new(), top: 0 }
    }

    pub fn add(&mut self, text: impl Into<String>, style: Style) {
        self.blocks.push(Block::Text(text.into(), style));
    }

    pub fn scroll_to_end(&mut self) {
        self.top = usize::MAX;
    }

    pub fn faults(title: &str, faults: &Diagnostics) -> Self {
        let mut page = Self::new(title);
        for line in faults.to_string().lines() {
            page.add(line, if line.starts_with("error") { ALARM } else { Style::new() });
        }
        page
    }

    /// Each of `actions` with the keys that really reach it in `scene`.
    pub fn add_keys(&mut self, actions: &[Action], scene: &dyn Scene, keys: &KeyMap) {
        let typing = scene.takes_text();
        // Eight more rows would bury the rest, so runs are listed only once one has been rebound.
        let is_shifted = |action: &Action| {
            action.run().is_some() && keys.keys(*action) == KeyMap::default().keys(*action)
        };
        let runs = actions.iter().any(is_shifted).then(|| ("Shift".to_owned(), scene.run_help()));
        let listed = actions.iter().filter_map(|&action| {
            if is_shifted(&action) {
                return runs.clone().filter(|_| action == Action::RUNS[0]);
            }
            let mut own = keys.keys(action);
            own.retain(|&key| {
                keys.action(key, actions) == Some(action) && !(typing && key.typed().is_some())
            });
            let names: Vec<_> = own.iter().map(ToString::to_string).collect();
            (!names.is_empty()).then(|| (names.join(" "), action.help()))
        });
        self.blocks.push(Block::Keys(listed.collect()));
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let lines = self.blocks.iter().flat_map(|block| match block {
            Block::Text(text, style) => wrapped(
                text,
                *style,
                width,
                &text[..text.len() - text.trim_start_matches(' ').len()],
            ),
            Block::Keys(keys) => columns(keys, width.into()),
        });
        lines.collect()
    }
}

fn columns(keys: &[(String, &str)], width: usize) -> Vec<Line<'static>> {
    let key_width = keys.iter().map(|(names, _)| names.chars().count()).max().unwrap_or(0);
    let help_width = keys.iter().map(|(_, help)| help.len()).max().unwrap_or(0);
    let rows = keys.len().div_ceil(((width + 1) / (key_width + help_width + 2)).clamp(1, 2));
    let line = |row| {
        let entries = keys.iter().skip(row).step_by(rows);
        entries
            .flat_map(|(names, help)| {
                [
                    Span::styled(format!("{names:>key_width$} "), ACCENT),
                    Span::raw(format!("{help:help_width$} ")),
                ]
            })
            .collect()
    };
    (0..rows).map(line).collect()
}

impl Scene for Page {
    fn actions(&self) -> Vec<Action> {
        vec![
            Action::UP,
            Action::DOWN,
            Action::PAGE_UP,
            Action::PAGE_DOWN,
            Action::CONFIRM,
            Action::HELP,
        ]
    }

    fn back_effect(&self) -> BackEffect {
        BackEffect::Harmless
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        let page = (context.size().height as isize - 4).max(1);
        let by = match input {
            Input::Action(Action::BACK | Action::CONFIRM | Action::HELP)
            | Input::Mouse(Mouse::Press, _) => return Next::Back,
            Input::Action(Action::UP) => -1,
            Input::Action(Action::DOWN) => 1,
            Input::Action(Action::PAGE_UP) => -page,
            Input::Action(Action::PAGE_DOWN) => page,
            Input::Mouse(Mouse::WheelUp, _) => -3,
            Input::Mouse(Mouse::WheelDown, _) => 3,
            _ => 0,
        };
        self.top = self.top.saturating_add_signed(by);
        Next::Stay
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let mut body = area.inner(Margin::new(1, 1));
        let text = self.lines(body.width);
        if text.len() < body.height.into() {
            body.y += 1;
            body.height -= 1;
        }
        let height = cells(body).size.height as usize;
        self.top = self.top.min(text.len().saturating_sub(height));

        let mut hints = vec![(context.key_name(Action::BACK), "back")];
        let mut position = String::new();
        if text.len() > height {
            position = format!("lines {}-{} of {}", self.top + 1, self.top + height, text.len());
            hints.insert(
                0,
                (
                    format!("{}/{}", context.key_name(Action::UP), context.key_name(Action::DOWN)),
                    "scroll",
                ),
            );
        }
        title_line(screen, area, &self.title, &position);
        lines(screen, body, text.into_iter().skip(self.top));
        named_hint_line(screen, area, &hints);
        rest_cursor(screen, body.as_position());
    }

    fn drops_repeats(&self, _: Action) -> bool {
        false
    }

    fn minimum_size(&self) -> Size {
        Size::new(20, 6)
    }
}
