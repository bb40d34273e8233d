//! The client's menus and forms. Under each is a note that follows the selection or the typing.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Client;
use super::draw::above;
use super::words::{outlook, written};
use crate::atlantis::client::{Offering, UnitOrders, UnitRef, Warning};
use crate::files::printable;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{self, ALARM, Form, Menu, wrapped};
use crate::term::{Action, Context, Input, Next};

const NOTE_ROWS: u16 = 4;

/// What an answer would do, or why it will not do.
pub type Verdict = Result<String, String>;
type Check = Rc<dyn Fn(&mut Client, &[String]) -> Verdict>;

pub enum Aside {
    Nothing,
    /// One for each entry of a menu.
    Notes(Vec<String>),
    Check(Check, Verdict),
}

#[derive(Clone)]
pub struct Entry {
    pub label: String,
    pub detail: String,
    pub note: String,
    pub reply: Reply<Client>,
}

impl Entry {
    pub fn new(
        label: impl ToString,
        detail: impl ToString,
        act: impl Fn(&mut Client) + 'static,
    ) -> Self {
        Self::leading(label, detail, stay(act))
    }

    pub fn leading(label: impl ToString, detail: impl ToString, reply: Reply<Client>) -> Self {
        Self { label: label.to_string(), detail: detail.to_string(), note: String::new(), reply }
    }

    pub fn noted(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }

    pub fn offering(who: UnitRef, Offering { label, detail, lore, lines }: Offering) -> Self {
        let unit_orders = UnitOrders::new(who, lines);
        Self::new(label, detail, move |client| client.perform(&unit_orders)).noted(lore)
    }
}

impl Client {
    pub(super) fn offer(&mut self, title: &str, text: &str, entries: Vec<Entry>) {
        let notes: Vec<_> = entries.iter().map(|entry| printable(&entry.note)).collect();
        let has_notes = notes.iter().any(|note| !note.is_empty());
        self.aside = if has_notes { Aside::Notes(notes) } else { Aside::Nothing };
        let rows =
            entries.into_iter().map(|it| (it.reply, printable(&it.label), printable(&it.detail)));
        let text: Vec<_> = text.lines().map(printable).collect();
        self.prompt = Some(Prompt::menu(&printable(title), &text.join("\n"), Menu::new(rows)));
    }

    pub(super) fn select(&mut self, index: usize) {
        if let Some(Prompt::Choose(dialog, _)) = &mut self.prompt {
            dialog.menu.select(index);
        }
    }

    /// Has Esc in the open menu do this.
    pub(super) fn on_escape(&mut self, act: impl Fn(&mut Self) + 'static) {
        self.prompt = self.prompt.take().map(|prompt| prompt.or_else(stay(act)));
    }

    pub(super) fn ask(
        &mut self,
        form: Form,
        check: impl Fn(&mut Self, &[String]) -> Verdict + 'static,
        submit: impl Fn(&mut Self, &[String]) -> Result<(), String> + 'static,
    ) {
        self.ask_leading(form, check, move |client, values| {
            submit(client, values).map(|()| Next::Stay)
        });
    }

    pub(super) fn ask_leading(
        &mut self,
        form: Form,
        check: impl Fn(&mut Self, &[String]) -> Verdict + 'static,
        submit: impl Fn(&mut Self, &[String]) -> Result<Next, String> + 'static,
    ) {
        self.aside = Aside::Check(Rc::new(check), Ok(String::new()));
        let submit =
            move |client: &mut Self, values: &[String], _: &Context| submit(client, values);
        self.prompt = Some(Prompt::Fill(form, Box::new(submit)));
    }

    /// A form whose answers make orders, with what would come of them shown as they are typed.
    pub(super) fn ask_for_orders(
        &mut self,
        form: Form,
        read: impl Fn(&Self, &[String]) -> Result<UnitOrders, String> + 'static,
    ) {
        let read = Rc::new(read);
        let again = read.clone();
        self.ask(
            form,
            move |client, values| {
                read(client, values).and_then(|unit_orders| client.foresee(&unit_orders))
            },
            move |client, values| {
                again(client, values).map(|unit_orders| client.perform(&unit_orders))
            },
        );
    }

    pub(super) fn foresee(&mut self, unit_orders: &UnitOrders) -> Verdict {
        self.planner.rehearse(unit_orders, |planner, who| {
            let Some(member) = planner.plan.member(who) else { return Ok(String::new()) };
            let orders = written(planner, who).join(" / ");
            match planner.warnings(member).into_iter().find(|warning| *warning != Warning::Idle) {
                Some(warning) => Err(format!("{} {orders}", warning.text())),
                None => Ok(format!(
                    "{orders}\n{}; ${} unclaimed.",
                    outlook(planner, member),
                    planner.plan.unclaimed
                )),
            }
        })
    }

    pub(super) fn check_form(&mut self) {
        let (Some(Prompt::Fill(form, _)), Aside::Check(check, _)) = (&mut self.prompt, &self.aside)
        else {
            return;
        };
        let values = form.values();
        // The note tells why an answer was refused, and unlike the form's own line it keeps up.
        let refusal = std::mem::take(&mut form.error);
        let check = check.clone();
        let verdict = if refusal.is_empty() { check(self, &values) } else { Err(refusal) };
        self.aside = Aside::Check(check, verdict);
    }

    pub(super) fn draw_prompt(&mut self, screen: &mut Buffer, context: &Context) {
        let Some(prompt) = &mut self.prompt else { return };
        let (note, style) = match (&self.aside, &*prompt) {
            (Aside::Notes(notes), Prompt::Choose(dialog, _)) => {
                (&notes[dialog.menu.selected()], Style::new())
            }
            (Aside::Check(_, Ok(note)), _) => (note, Style::new()),
            (Aside::Check(_, Err(note)), _) => (note, ALARM),
            _ => return prompt.render(screen, context),
        };
        let area = screen.area;
        let place = Rect { y: area.height - 1 - NOTE_ROWS, height: NOTE_ROWS, ..area };
        let rows = note.lines().map(|line| format!(" {}", printable(line)));
        let mut rows: Vec<_> =
            rows.flat_map(|row| wrapped(&row, style, area.width - 2, " ")).collect();
        if rows.len() >= usize::from(NOTE_ROWS) {
            rows[usize::from(NOTE_ROWS) - 2].push_span("…");
        }
        let hints = match prompt {
            Prompt::Choose(dialog, _) => {
                above(screen, NOTE_ROWS, |screen| dialog.render(screen));
                vec![(Action::CONFIRM, "choose"), (Action::BACK, "back")]
            }
            Prompt::Fill(form, _) => {
                above(screen, NOTE_ROWS, |screen| form.render(screen));
                form.hints()
            }
        };
        widgets::wipe(screen, place);
        widgets::rule(screen, widgets::row(place, 0));
        widgets::lines(screen, Rect { y: place.y + 1, height: NOTE_ROWS - 1, ..place }, rows);
        widgets::hint_line(screen, area, &hints, context);
    }
}

/// A form of one field, whose text is there to be added to rather than replaced.
pub fn line_form(title: &str, text: &str, label: &'static str, start: &str) -> Form {
    let mut form = Form::new(printable(title), text, [(label, start.to_owned())]);
    form.update(&Input::Action(Action::RIGHT));
    form
}

pub fn count(label: &str, text: &str, most: i64) -> Result<i64, String> {
    crate::term::prompt::number(label, text, 1, most.clamp(1, 1_000_000_000) as i32).map(i64::from)
}
