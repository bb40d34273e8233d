//! A box of labelled text fields.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::menu::framed;
use super::{ACCENT, ALARM, Choice, LineEditor, QUIET, cells, lines, wrapped};
use crate::files::printable;
use crate::term::{Action, Input, Mouse};

pub struct Form {
    title: String,
    text: String,
    fields: Vec<(&'static str, LineEditor)>,
    /// For some of the labels, the values that Left and Right go through.
    choices: Vec<(&'static str, Vec<String>)>,
    focus: usize,
    /// Why the last answer would not do.
    pub error: String,
    area: Rect,
}

impl Form {
    pub fn actions() -> Vec<Action> {
        let own = [Action::CONFIRM, Action::NEXT, Action::PREVIOUS, Action::UP, Action::DOWN];
        [&own[..], &LineEditor::actions()].concat()
    }

    /// Each field is a label and its first value. There must be at least one.
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        fields: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Self {
        let fields: Vec<_> =
            fields.into_iter().map(|(label, value)| (label, LineEditor::new(value))).collect();
        // A first field that is filled in and followed only by empty ones is an answer already given.
        let focus = usize::from(
            fields.len() > 1
                && !fields[0].1.text().is_empty()
                && fields[1..].iter().all(|(_, value)| value.text().is_empty()),
        );
        Self {
            title: title.into(),
            text: text.into(),
            fields,
            choices: Vec::new(),
            focus,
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
        let is_typing = !self.fields[field].1.is_selected();
        let found = self.choices.iter().find(|(label, _)| *label == self.fields[field].0);
        found.filter(|_| !is_typing).map(|(_, values)| &values[..])
    }

    /// Puts the next or the last choice in the focused field, if it has any.
    fn cycle(&mut self, is_forward: bool) -> bool {
        let Some(values) = self.choices(self.focus) else { return false };
        let now = self.fields[self.focus].1.text();
        let count = values.len();
        let next = match (values.iter().position(|value| value == now), is_forward) {
            (Some(index), true) => (index + 1) % count,
            (None, true) => 0,
            (index, false) => (index.unwrap_or(0) + count - 1) % count,
        };
        self.fields[self.focus].1 = LineEditor::new(values[next].clone());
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

    /// Each field's text, less the blanks round it. A line break is no blank: it was not typed here.
    pub fn values(&self) -> Vec<String> {
        let is_blank = |c: char| c.is_whitespace() && c != '\n';
        self.fields
            .iter()
            .map(|(_, value)| value.text().trim_matches(is_blank).to_owned())
            .collect()
    }

    pub fn update(&mut self, input: &Input) -> Choice<Vec<String>> {
        let count = self.fields.len();
        match *input {
            Input::Action(Action::BACK) => return Choice::Cancelled,
            Input::Action(Action::CONFIRM) => return Choice::Made(self.values()),
            Input::Action(Action::NEXT | Action::DOWN) => self.go_to((self.focus + 1) % count),
            Input::Action(Action::PREVIOUS | Action::UP) => {
                self.go_to((self.focus + count - 1) % count)
            }
            Input::Action(way @ (Action::LEFT | Action::RIGHT))
                if self.cycle(way == Action::RIGHT) => {}
            Input::Mouse(Mouse::Press, at) if cells(self.area).contains(at) => {
                self.go_to((cells(self.area).local(at).y as usize).min(count - 1));
            }
            _ => self.fields[self.focus].1.update(input),
        }
        Choice::Undecided
    }

    fn go_to(&mut self, field: usize) {
        self.fields[self.focus].1.select_all();
        self.focus = field;
    }

    pub fn render(&mut self, screen: &mut Buffer) {
        let error =
            if self.error.is_empty() { Vec::new() } else { wrapped(&self.error, ALARM, 72, "") };
        let count = self.fields.len();
        self.area = framed(screen, &self.title, &self.text, (count + error.len().min(4)) as u16);
        lines(screen, self.area, std::iter::repeat_n(Line::default(), count).chain(error));

        let label_width = self.fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let indent = label_width as u16 + 2;
        for (index, ((label, value), row)) in self.fields.iter().zip(self.area.rows()).enumerate() {
            let style = if index == self.focus { ACCENT } else { QUIET };
            Span::styled(format!("{label:>label_width$}"), style).render(row, screen);
            let rest = Rect { x: row.x + indent, ..row }.intersection(row);
            let arrows = Span::styled(self.choices(index).map_or("", |_| "  ←→"), style);
            if index == self.focus {
                value.render(screen, rest, arrows);
            } else {
                Line::from(vec![Span::raw(value.shown()), arrows]).render(rest, screen);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_loses_its_outer_spaces_and_keeps_its_line_breaks() {
        let mut form = Form::new("Sign", "", [("Text", "Keep\nout\n".to_owned())]);
        form.update(&Input::Action(Action::RIGHT));
        form.update(&Input::Text(' '));
        assert_eq!(form.values(), ["Keep\nout\n"]);
    }
}
