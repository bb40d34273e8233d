//! A box of labelled text fields.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use super::menu::framed;
use super::{ACCENT, ALARM, Choice, QUIET, cells, lines, wrapped};
use crate::files::printable;
use crate::term::{Action, Input, Mouse};

const LONGEST: usize = 2000;

pub struct Form {
    title: String,
    text: String,
    fields: Vec<(&'static str, Vec<char>)>,
    /// For some of the labels, the values that Left and Right go through.
    choices: Vec<(&'static str, Vec<String>)>,
    focus: usize,
    /// With no caret yet, the whole value is selected and typing replaces it.
    caret: Option<usize>,
    /// Why the last answer would not do.
    pub error: String,
    area: Rect,
}

impl Form {
    pub const ACTIONS: [Action; 9] = [
        Action::CONFIRM,
        Action::NEXT,
        Action::PREVIOUS,
        Action::UP,
        Action::DOWN,
        Action::LEFT,
        Action::RIGHT,
        Action::BACKSPACE,
        Action::DELETE,
    ];

    /// Each field is a label and its first value. There must be at least one.
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        fields: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Self {
        let fields = fields
            .into_iter()
            .map(|(label, value)| (label, value.chars().collect()))
            .collect::<Vec<(_, Vec<_>)>>();
        // A first field that is filled in and followed only by empty ones is an answer already given.
        let focus = usize::from(
            fields.len() > 1
                && !fields[0].1.is_empty()
                && fields[1..].iter().all(|(_, value)| value.is_empty()),
        );
        Self {
            title: title.into(),
            text: text.into(),
            fields,
            choices: Vec::new(),
            focus,
            caret: None,
            error: String::new(),
            area: Rect::ZERO,
        }
    }

    /// Offers `values` for the field with this label. Anything else can still be typed.
    pub fn offer(&mut self, label: &'static str, values: impl IntoIterator<Item = String>) {
        let values: Vec<_> = values.into_iter().map(|value| printable(&value)).collect();
        self.choices.extend((values.len() > 1).then_some((label, values)));
    }

    /// What is on offer for a field, unless it is being typed in.
    fn choices(&self, field: usize) -> Option<&[String]> {
        let is_typing = field == self.focus && self.caret.is_some();
        let found = self.choices.iter().find(|(label, _)| *label == self.fields[field].0);
        found.filter(|_| !is_typing).map(|(_, values)| &values[..])
    }

    /// Puts the next or the last choice in the focused field, if it has any.
    fn cycle(&mut self, is_forward: bool) -> bool {
        let Some(values) = self.choices(self.focus) else { return false };
        let (now, count) = (String::from_iter(&self.fields[self.focus].1), values.len());
        let next = match (values.iter().position(|value| *value == now), is_forward) {
            (Some(index), true) => (index + 1) % count,
            (None, true) => 0,
            (index, false) => (index.unwrap_or(0) + count - 1) % count,
        };
        self.fields[self.focus].1 = values[next].chars().collect();
        true
    }

    pub fn hints(&self) -> Vec<(Action, &'static str)> {
        let next = (self.fields.len() > 1).then_some((Action::NEXT, "next"));
        let other = self.choices(self.focus).map(|_| (Action::RIGHT, "another"));
        [(Action::CONFIRM, "done")]
            .into_iter()
            .chain(other)
            .chain(next)
            .chain([(Action::BACK, "cancel; every printable key is text")])
            .collect()
    }

    pub fn values(&self) -> Vec<String> {
        self.fields.iter().map(|(_, value)| String::from_iter(value).trim().to_owned()).collect()
    }

    pub fn update(&mut self, input: &Input) -> Choice<Vec<String>> {
        let (count, length) = (self.fields.len(), self.fields[self.focus].1.len());
        let caret = self.caret.unwrap_or(length);
        match input {
            Input::Action(Action::BACK) => return Choice::Cancelled,
            Input::Action(Action::CONFIRM) => return Choice::Made(self.values()),
            Input::Action(Action::NEXT | Action::DOWN) => {
                (self.focus, self.caret) = ((self.focus + 1) % count, None)
            }
            Input::Action(Action::PREVIOUS | Action::UP) => {
                (self.focus, self.caret) = ((self.focus + count - 1) % count, None)
            }
            &Input::Action(way @ (Action::LEFT | Action::RIGHT))
                if self.cycle(way == Action::RIGHT) => {}
            Input::Action(Action::LEFT) => self.caret = Some(caret.saturating_sub(1)),
            Input::Action(Action::RIGHT) => self.caret = Some((caret + 1).min(length)),
            Input::Action(Action::BACKSPACE) => self.replace(1, 0, ""),
            Input::Action(Action::DELETE) => self.replace(0, 1, ""),
            Input::Text(c) => self.replace(0, 0, &c.to_string()),
            Input::Paste(text) => self.replace(0, 0, &printable(&text.trim().replace('\r', "\n"))),
            &Input::Mouse(Mouse::Press, at) if cells(self.area).contains(at) => {
                (self.focus, self.caret) =
                    ((cells(self.area).local(at).y as usize).min(count - 1), None);
            }
            _ => {}
        }
        Choice::Undecided
    }

    /// Puts `text` in place of the selection, or of so many characters before and after the caret.
    fn replace(&mut self, before: usize, after: usize, text: &str) {
        let value = &mut self.fields[self.focus].1;
        let range = self.caret.map_or(0..value.len(), |caret| {
            caret.saturating_sub(before)..(caret + after).min(value.len())
        });
        let text: Vec<_> = text.chars().take(LONGEST.saturating_sub(value.len())).collect();
        self.caret = Some(range.start + text.len());
        value.splice(range, text);
    }

    pub fn render(&mut self, screen: &mut Buffer) {
        let error =
            if self.error.is_empty() { Vec::new() } else { wrapped(&self.error, ALARM, 72, "") };
        self.area = framed(
            screen,
            &self.title,
            &self.text,
            (self.fields.len() + error.len().min(4)) as u16,
        );
        let label_width = self.fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let room = usize::from(self.area.width).saturating_sub(label_width + 3);
        let rows = self.fields.iter().enumerate().map(|(index, (label, value))| {
            let is_focused = index == self.focus;
            let label = Span::styled(
                format!("{label:>label_width$}  "),
                if is_focused { ACCENT } else { QUIET },
            );
            let arrows = Span::styled(self.choices(index).map_or("", |_| "  ←→"), label.style);
            if !is_focused {
                return Line::from(vec![label, Span::raw(String::from_iter(value)), arrows]);
            }
            let (before, after) = value.split_at(self.caret.unwrap_or(value.len()));
            let widths = before.iter().rev().scan(0, |used, c| {
                *used += c.width().unwrap_or(0);
                Some(*used)
            });
            let before = String::from_iter(
                &before[before.len() - widths.take_while(|&used| used <= room).count()..],
            );
            let marked = Style::new().add_modifier(Modifier::REVERSED);
            Line::from(vec![
                label,
                Span::styled(before, if self.caret.is_none() { marked } else { Style::new() }),
                Span::styled(after.first().unwrap_or(&' ').to_string(), marked),
                Span::raw(String::from_iter(after.iter().skip(1))),
                arrows,
            ])
        });
        lines(screen, self.area, rows.chain(error));
    }
}
