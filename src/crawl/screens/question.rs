//! A question in a box over the campaign. Under its answers is all that there is to say of the
//! one that the cursor is on, with whatever its row had no room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Crawl, words};
use crate::crawl::game::Refusal;
use crate::term::prompt::Reply;
use crate::term::widgets::{self, Choice, Menu, QUIET, clipped};
use crate::term::{Action, Context, Input, Next};

/// The room inside the box, on the smallest screen.
pub const WIDTH: u16 = 72;
const HEIGHT: usize = 20;
const LONGEST_LABEL: usize = 28;

pub struct Answer {
    reply: Reply<Crawl>,
    label: String,
    detail: String,
    note: String,
    refusal: Option<Refusal>,
}

pub struct Question {
    title: String,
    text: Vec<Line<'static>>,
    answers: Vec<Answer>,
    menu: Menu<usize>,
    notes: Vec<Vec<Line<'static>>>,
    /// If Esc does more than close it.
    on_escape: Option<Reply<Crawl>>,
}

impl Answer {
    pub fn new(label: impl Into<String>, reply: Reply<Crawl>) -> Self {
        Self {
            reply,
            label: label.into(),
            detail: String::new(),
            note: String::new(),
            refusal: None,
        }
    }

    /// A few words beside it.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// More, for when the cursor is on it.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// One that would be refused is put in brackets, says why, and cannot be chosen.
    pub fn unless(self, check: Result<(), Refusal>) -> Self {
        let label = if check.is_ok() { self.label } else { format!("({})", self.label) };
        Self { label, refusal: check.err(), ..self }
    }

    fn footnote(&self, detail_room: usize) -> Vec<Line<'static>> {
        let is_cut = self.label.width() > LONGEST_LABEL || self.detail.width() > detail_room;
        let in_full = is_cut.then(|| {
            let detail: Vec<_> = self.detail.split_whitespace().collect();
            format!("{}: {}.", self.label.trim_end(), detail.join(" "))
        });
        let refusal = self.refusal.map(|refusal| words::refusal(refusal).to_owned());
        let parts: Vec<_> = refusal.into_iter().chain(in_full).chain([self.note.clone()]).collect();
        paragraphs(parts.join(" ").trim())
    }
}

fn paragraphs(text: &str) -> Vec<Line<'static>> {
    if text.is_empty() { Vec::new() } else { widgets::wrapped(text, Style::new(), WIDTH, "") }
}

impl Question {
    pub fn new(title: &str, text: &str, answers: impl IntoIterator<Item = Answer>) -> Self {
        const MARGINS: usize = 4;
        const MORE: usize = "↓ more".len();
        let answers: Vec<_> = answers.into_iter().collect();
        let rows = answers.iter().map(|it| (clipped(&it.label, LONGEST_LABEL), &it.detail));
        let menu = Menu::new(rows.enumerate().map(|(n, (label, detail))| (n, label, detail)));
        let mut text = paragraphs(text);
        text.extend((!text.is_empty()).then(Line::default));

        let labels = answers.iter().map(|it| it.label.width().min(LONGEST_LABEL)).max();
        let room = usize::from(WIDTH) - MARGINS - labels.unwrap_or(0);
        let footnotes = |room| answers.iter().map(|it| it.footnote(room)).collect::<Vec<_>>();
        let mut notes = footnotes(room);
        // A menu that scrolls writes over the ends of its first and last rows.
        if text.len() + answers.len() + rows_for(&notes) > HEIGHT {
            notes = footnotes(room - MORE);
        }
        Self { title: title.to_owned(), text, answers, menu, notes, on_escape: None }.on(0)
    }

    /// Names the columns of the answers.
    pub fn headed(mut self, heading: String) -> Self {
        self.text.push(Line::styled(heading, QUIET));
        self
    }

    /// Puts the cursor on an answer, or on the first that is open if that one is not.
    pub fn on(mut self, wanted: usize) -> Self {
        let is_open = |&n: &usize| self.answers.get(n).is_some_and(|it| it.refusal.is_none());
        let open = [wanted].into_iter().chain(0..self.answers.len()).find(is_open);
        self.menu.select(open.unwrap_or(0));
        self
    }

    pub fn or_else(self, on_escape: Reply<Crawl>) -> Self {
        Self { on_escape: Some(on_escape), ..self }
    }

    pub fn render(&mut self, screen: &mut Buffer, context: &Context) {
        use Constraint::{Fill, Length};
        let rows = self.text.len() + self.answers.len() + rows_for(&self.notes);
        let inside = widgets::framed(screen, &self.title, "", rows.min(999) as u16);
        let spare =
            inside.height.saturating_sub(self.text.len() as u16 + self.menu.height().min(2));
        let foot = spare.min(rows_for(&self.notes) as u16);
        let [text, menu, foot] =
            Layout::vertical([Length(self.text.len() as u16), Fill(1), Length(foot)]).areas(inside);
        widgets::lines(screen, text, self.text.clone());
        self.menu.render(screen, menu);
        let rule = Line::styled("─".repeat(WIDTH.into()), QUIET);
        let note = self.notes.get(self.menu.selected()).into_iter().flatten().cloned();
        widgets::lines(screen, foot, [rule].into_iter().chain(note));
        let hints = [(Action::CONFIRM, "choose"), (Action::BACK, "back")];
        widgets::hint_line(screen, screen.area, &hints, context);
    }

    /// For each answer from the cursor on, every word that there is to show while the cursor is on it.
    #[cfg(test)]
    pub fn words(&self) -> Vec<String> {
        let text: Vec<_> = self.text.iter().map(Line::to_string).collect();
        let answers = self.answers[self.menu.selected()..].iter();
        let all = |it: &Answer| {
            format!("{} {} {} {} {}", self.title, text.join(" "), it.label, it.detail, it.note)
        };
        answers.map(all).collect()
    }
}

/// The longest note, and the rule over it.
fn rows_for(notes: &[Vec<Line<'static>>]) -> usize {
    notes.iter().map(Vec::len).max().filter(|&rows| rows > 0).map_or(0, |rows| rows + 1)
}

impl Crawl {
    /// Gives `input` to the question; `None` if there is none.
    pub(super) fn answer(&mut self, input: &Input, context: &Context) -> Option<Next> {
        let question = self.question.as_mut()?;
        let reply = match question.menu.update(input) {
            Choice::Made(n) if question.answers[n].refusal.is_none() => {
                Some(question.answers[n].reply.clone())
            }
            Choice::Cancelled => question.on_escape.take(),
            Choice::Made(_) | Choice::Undecided => return Some(Next::Stay),
        };
        self.question = None;
        Some(reply.map_or(Next::Stay, |reply| reply(self, context)))
    }
}
