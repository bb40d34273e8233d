//! A question over a scene, with what to do about each answer.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use ratatui::buffer::Buffer;

use crate::files::{self, Destination, Diagnostics};
use crate::term::widgets::{self, Choice, Dialog, Form, Menu};
use crate::term::{Action, Context, Input, Next};

pub type Reply<S> = Rc<dyn Fn(&mut S, &Context) -> Next>;
/// An error keeps the form open, and is shown in it.
type Submit<S> = Box<dyn Fn(&mut S, &[String], &Context) -> Result<Next, String>>;

pub enum Prompt<S> {
    /// With the reply to Esc, if that does more than close it.
    Choose(Dialog<Reply<S>>, Option<Reply<S>>),
    Fill(Form, Submit<S>),
}

/// A reply that stays in the scene.
pub fn stay<S>(act: impl Fn(&mut S) + 'static) -> Reply<S> {
    Rc::new(move |scene, _| {
        act(scene);
        Next::Stay
    })
}

impl<S> Prompt<S> {
    pub fn choose<'a>(
        title: &str,
        question: &str,
        answers: impl IntoIterator<Item = (&'a str, Reply<S>)>,
    ) -> Self {
        Self::menu(
            title,
            question,
            Menu::new(answers.into_iter().map(|(label, reply)| (reply, label, ""))),
        )
    }

    pub fn menu(title: &str, question: &str, menu: Menu<Reply<S>>) -> Self {
        Self::Choose(Dialog::new(title, question, menu), None)
    }

    pub fn or_else(self, on_escape: Reply<S>) -> Self {
        match self {
            Self::Choose(dialog, _) => Self::Choose(dialog, Some(on_escape)),
            form => form,
        }
    }

    pub fn form<const FIELDS: usize>(
        title: &str,
        text: &str,
        fields: [(&'static str, String); FIELDS],
        submit: impl Fn(&mut S, [&str; FIELDS], &Context) -> Result<Next, String> + 'static,
    ) -> Self {
        let submit = move |scene: &mut S, values: &[String], context: &Context| {
            submit(scene, std::array::from_fn(|n| values[n].as_str()), context)
        };
        Self::Fill(Form::new(title, text, fields), Box::new(submit))
    }

    /// See [`Form::offer`].
    pub fn offering(
        mut self,
        label: &'static str,
        values: impl IntoIterator<Item = String>,
    ) -> Self {
        if let Self::Fill(form, _) = &mut self {
            form.offer(label, values);
        }
        self
    }

    /// Asks for a file with one of `extensions`, and asks again before replacing one.
    pub fn export(
        text: &str,
        suggested: String,
        extensions: &'static [&'static str],
        write: impl Fn(&mut S, &Destination) -> Result<(), Diagnostics> + 'static,
    ) -> Self {
        let warned_of = RefCell::new(PathBuf::new());
        Self::form("Export", text, [("File", suggested)], move |scene, [file], _| {
            let path = typed_path(file)?;
            if !extensions.iter().any(|extension| files::has_extension(&path, extension)) {
                return Err(format!("The name must end in .{}.", extensions.join(" or .")));
            }
            if path.exists() && warned_of.replace(path.clone()) != path {
                return Err("That file exists. Confirm again to replace it.".to_owned());
            }
            let to = Destination::new(path).forced(true);
            write(scene, &to).map(|()| Next::Stay).map_err(|faults| faults.brief())
        })
    }

    pub fn takes_text(&self) -> bool {
        matches!(self, Self::Fill(..))
    }

    pub fn actions(&self) -> Vec<Action> {
        if self.takes_text() { Form::actions() } else { Menu::<()>::ACTIONS.into() }
    }

    /// Gives `input` to the prompt in the scene's `slot`; `None` if none is open.
    pub fn offer(
        scene: &mut S,
        slot: fn(&mut S) -> &mut Option<Self>,
        input: &Input,
        context: &Context,
    ) -> Option<Next> {
        let (still_open, next) = slot(scene).take()?.answer(scene, input, context);
        // A reply may have asked another question.
        *slot(scene) = slot(scene).take().or(still_open);
        Some(next)
    }

    /// Takes an input. Returns the prompt again if it is still open.
    fn answer(mut self, scene: &mut S, input: &Input, context: &Context) -> (Option<Self>, Next) {
        match &mut self {
            Self::Choose(dialog, on_escape) => match dialog.menu.update(input) {
                Choice::Undecided => {}
                Choice::Cancelled => {
                    return (
                        None,
                        on_escape.as_ref().map_or(Next::Stay, |reply| reply(scene, context)),
                    );
                }
                Choice::Made(reply) => return (None, reply(scene, context)),
            },
            Self::Fill(form, submit) => match form.update(input) {
                Choice::Undecided => {}
                Choice::Cancelled => return (None, Next::Stay),
                Choice::Made(values) => match submit(scene, &values, context) {
                    Ok(next) => return (None, next),
                    Err(error) => form.error = error,
                },
            },
        }
        (Some(self), Next::Stay)
    }

    /// Draws it, and the hint line that goes with it.
    pub fn render(&mut self, screen: &mut Buffer, context: &Context) {
        let hints = match self {
            Self::Choose(dialog, _) => {
                dialog.render(screen);
                vec![(Action::CONFIRM, "choose"), (Action::BACK, "back")]
            }
            Self::Fill(form, _) => {
                form.render(screen);
                form.hints()
            }
        };
        widgets::hint_line(screen, screen.area, &hints, context);
    }
}

/// A field's whole number, from `low` to `high`.
pub fn number(label: &str, text: &str, low: i32, high: i32) -> Result<i32, String> {
    text.parse()
        .ok()
        .filter(|number| (low..=high).contains(number))
        .ok_or_else(|| format!("{label} must be a whole number from {low} to {high}."))
}

/// A path from a form, where no shell has expanded `~`.
pub fn typed_path(text: &str) -> Result<PathBuf, String> {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        _ if text.is_empty() => Err("Type a name.".to_owned()),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(text.into()),
    }
}
