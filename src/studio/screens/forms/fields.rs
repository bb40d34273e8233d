//! Changing one key: by typing, by stepping through its choices, or by leaving it out.

use toml_edit::{DocumentMut, Item, Value};

use super::editor::FormEditor;
use super::file::Part;
use super::keys::{self, Sort};
use super::outline::{Field, PLAYER, Role, entry_of};
use super::values;
use crate::colour::Colour;
use crate::content::toml_edits::Address;
use crate::term::shared_actions::SAVE;
use crate::term::widgets::TextEditor;
use crate::term::{Action, Input, Mouse};

/// A value being typed. The file follows each key, and can still go back to how it was.
pub struct Typing {
    pub editor: TextEditor,
    first: String,
    before: String,
}

impl FormEditor {
    pub(super) fn field(&self) -> Option<&Field> {
        if let Role::Field(field) = &self.row().role { Some(field) } else { None }
    }

    /// What holds for a key that is neither set nor inherited.
    pub(super) fn usual(&self, address: &Address, field: &Field) -> String {
        let depends = matches!(field.key.name, "name" | "glyph" | "colour" | "blocks" | "opens");
        let name = address.key_at(0);
        let is_kind = self.file.part == Part::Things || name == PLAYER;
        let sample =
            self.preview.sample.as_ref().filter(|_| depends && is_kind && address.len() == 2);
        let worked_out = sample.and_then(|sample| sample.trait_of(name, field.key.name));
        match field.key.name {
            "mask" if self.file.part == Part::Manifest => "the eight in FOVs/".to_owned(),
            _ => worked_out.unwrap_or_else(|| field.key.usual.to_owned()),
        }
    }

    /// What Left and Right go through.
    pub(super) fn choices(&self, field: &Field) -> Vec<String> {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
        let entry = self.spot.address.cut(1);
        match field.key.sort {
            // A table, or a rule, must not be lost to a stray key.
            _ if field.own.as_ref().is_some_and(Value::is_inline_table) => Vec::new(),
            Sort::Switch => owned(&["false", "true"]),
            Sort::Word(words) => owned(words),
            Sort::Colour => Colour::named().map(|(name, _)| name.to_owned()).collect(),
            Sort::Page => self.tables().names(Part::Talks),
            Sort::Kind => {
                let mut names = self.tables().names(Part::Things);
                names.retain(|name| field.key.name != "like" || name != entry.key_at(0));
                names
            }
            Sort::Mask => {
                let is_own = |name: &&String| {
                    name.parse::<crate::grid::Facing>().is_err() && !name.ends_with("-diagonal")
                };
                let files = self.catalogue.masks.iter().filter(is_own).cloned();
                (1..=12).map(|reach| reach.to_string()).chain(files).collect()
            }
            Sort::State(more) => {
                let states = self.tables().effective(&entry.keys("mind.state"));
                let states =
                    states.and_then(Item::as_table_like).into_iter().flat_map(|it| it.iter());
                let added =
                    states.map(|(name, _)| name).filter(|it| !keys::BEHAVIOURS.contains(it));
                owned(&[keys::BEHAVIOURS, &added.collect::<Vec<_>>(), more].concat())
            }
            _ => Vec::new(),
        }
    }

    /// The change that gives the key under the cursor the value that `text` stands for.
    fn setter(&self, text: &str) -> Option<impl FnOnce(&mut DocumentMut) + use<>> {
        let field = self.field()?;
        let address = self.spot.address.clone();
        let value = values::read(text, field.key, field.value());
        let mind = self.mind_as_table(&address);
        Some(move |file: &mut DocumentMut| match value {
            Some(value) => {
                mind.into_iter().for_each(|mind| address.cut(2).set(file, mind));
                address.set(file, value);
            }
            None => address.remove(file, entry_of(&address).len()),
        })
    }

    /// The table that a mind of one word must become, if `address` lies within it.
    fn mind_as_table(&self, address: &Address) -> Option<Value> {
        let tables = self.tables();
        let is_within = address.len() > 2 && address.key_at(1) == "mind";
        let word = tables.effective(&address.cut(2)).filter(|_| is_within)?.as_str()?;
        let side = tables.effective(&address.cut(1).key("side")).and_then(Item::as_str);
        Some(values::mind_of(word, side == Some(PLAYER)).into())
    }

    pub(super) fn set(&mut self, text: &str) {
        if let Some(change) = self.setter(text) {
            self.edit(&self.spot.address.clone(), change);
        }
    }

    pub(super) fn unset(&mut self) {
        if self.field().is_some_and(|field| field.own.is_none()) {
            return self.say("This file does not set that.");
        }
        let address = self.spot.address.clone();
        self.edit(&address, |file| address.remove(file, entry_of(&address).len()));
    }

    pub(super) fn change_field(&mut self) {
        let is_switch = |field: &Field| {
            field.key.sort == Sort::Switch && field.value().is_none_or(Value::is_bool)
        };
        if self.field().is_some_and(is_switch) { self.step(true) } else { self.begin_typing() }
    }

    pub(super) fn step(&mut self, is_forward: bool) {
        let Some(field) = self.field() else { return };
        let sort = field.key.sort;
        let now = field.value().map(|value| values::typed(value, sort));
        let is_set = now.is_some();
        let now = now.unwrap_or_else(|| self.usual(&self.spot.address, field));
        let choices = self.choices(field);
        let count = choices.len();
        let place = choices.iter().position(|choice| *choice == now);
        let by = if is_forward { 1 } else { -1 };
        let next = match (sort, now.parse::<i64>()) {
            (Sort::Number, Ok(number)) => number.saturating_add(by).max(0).to_string(),
            (Sort::Any, Ok(number)) => number.saturating_add(by).to_string(),
            (Sort::Mask, Ok(reach)) if place.is_none() => {
                reach.saturating_add(by).max(0).to_string()
            }
            (Sort::Number, Err(_)) if !is_set => "1".to_owned(),
            (Sort::Any, _) if now == "true" || now == "false" => (now == "false").to_string(),
            _ if count == 0 => return,
            _ if is_forward => choices[place.map_or(0, |place| (place + 1) % count)].clone(),
            _ => choices[(place.unwrap_or(0) + count - 1) % count].clone(),
        };
        self.set(&next);
    }

    pub(super) fn begin_typing(&mut self) {
        let Some(field) = self.field() else { return };
        let sort = field.key.sort;
        let first = field.value().map(|value| values::typed(value, sort)).unwrap_or_default();
        // Long texts are mostly mended, and short ones replaced.
        let is_long = sort.is_long() && first.len() > 3 || first.contains('\n');
        self.typing = Some(Typing {
            editor: TextEditor::new(first.clone(), !is_long),
            first,
            before: self.file.text().to_owned(),
        });
    }

    /// Types over the stand-in words of an entry that has just been made.
    pub(super) fn begin_typing_over(&mut self, address: Address) {
        self.go_to(address);
        self.begin_typing();
        if let Some(typing) = &mut self.typing {
            typing.editor = TextEditor::new(typing.first.clone(), true);
        }
    }

    /// Gives `input` to the value being typed, if there is one. Returns whether it was used up.
    pub(super) fn type_in(&mut self, input: &Input) -> bool {
        let Some(mut typing) = self.typing.take() else { return false };
        let ends_it = [SAVE, super::super::actions::PLAY, Action::QUIT];
        match input {
            Input::Action(Action::BACK) => {
                self.set_text(typing.before);
                self.relist();
            }
            Input::Action(Action::CONFIRM) | Input::Mouse(Mouse::Press, _) => {
                self.end_step(typing.before);
            }
            Input::Action(action) if ends_it.contains(action) => {
                self.end_step(typing.before);
                return false;
            }
            _ => {
                let old = typing.editor.text().to_owned();
                typing.editor.update(input);
                if typing.editor.text() != old {
                    self.follow_typing(&typing);
                }
                self.typing = Some(typing);
            }
        }
        true
    }

    /// Each key starts from the text as it was, so that no half-typed value leaves a trace.
    fn follow_typing(&mut self, typing: &Typing) {
        self.set_text(typing.before.clone());
        let text = typing.editor.text();
        if let Some(change) = self.setter(text).filter(|_| text != typing.first) {
            self.apply(&self.spot.address.clone(), change);
        }
    }
}
