//! Placing signs, items and guards on a map, and erasing whatever is on a cell.

use super::editor::Editor;
use super::map::MapEditing;
use crate::content::notes::Duty;
use crate::content::toml_edits::{cell, cells, words};
use crate::grid::{Area, Cell};
use crate::studio::document::notes::Fields;
use crate::studio::document::{Layer, Layers};
use crate::term::Next;
use crate::term::prompt::Prompt;

/// A field of a form: its label, its key in the file, and what it shows where the file has none.
type Field = (&'static str, &'static str, String);

impl Editor<MapEditing> {
    pub(super) fn ask_for_sign(&mut self) {
        let fields = [("Text", "text", String::new())];
        self.ask_for_note("sign", "Sign", "What does it say?", fields, Self::sign_here);
    }

    pub(super) fn ask_for_item(&mut self) {
        let fields = [
            ("Name", "name", String::new()),
            ("Character", "glyph", "*".to_owned()),
            ("Colour", "colour", "yellow".to_owned()),
            ("Text", "text", String::new()),
        ];
        self.ask_for_note("item", "Item", "", fields, Self::item_here);
    }

    pub(super) fn ask_for_guard(&mut self) {
        let old = self.guard_here().map(|index| &self.editing.look.notes.guards[index]);
        let is_patrol = old.is_some_and(|guard| guard.duty == Duty::Patrol);
        let route = old.iter().flat_map(|guard| &guard.route).map(Cell::to_string);
        let fields = [
            ("Facing", "facing", "right".to_owned()),
            ("Duty", "duty", if is_patrol { "patrol" } else { "watch" }.to_owned()),
            ("Route", "route", route.collect::<Vec<_>>().join(" ")),
            ("Kind", "kind", String::new()),
        ];
        let text = "A duty is watch, patrol or sleep. A patrol's route is cells, as in 4,2 9,2; without one it picks its own.";
        self.ask_for_note("guard", "Guard, for the Heist", text, fields, Self::guard_here);
    }

    /// Removes the topmost thing or note under the cursor. Returns false if it is for the terrain to go.
    pub(super) fn remove_topmost(&mut self) -> bool {
        let open = self.document.open_layers();
        if open.has(Layer::Things) && self.remove_thing()
            || open.has(Layer::Notes) && self.remove_note()
        {
            return true;
        }
        // What is seen there is what was meant, even if it is locked.
        let locked = [Layer::Things, Layer::Notes].into_iter().filter(|&it| !open.has(it));
        let mut seen =
            locked.filter(|&it| self.top_mark(Layers::only(it).and(self.editing.shown)).is_some());
        seen.next().is_some_and(|layer| !self.document.may_change(layer))
    }

    fn remove_thing(&mut self) -> bool {
        if let Some(index) = self.guard_here() {
            self.document.remove_note("guard", index);
        } else if let Some(index) = self.item_here() {
            self.document.remove_place(index, self.canvas.cursor);
        } else {
            return self.document.remove_thing(self.canvas.cursor);
        }
        true
    }

    fn remove_note(&mut self) -> bool {
        let cursor = self.canvas.cursor;
        if let Some(index) = self.sign_here() {
            self.document.remove_note("sign", index);
        } else if let Some(link) = self.document.links().iter().rfind(|link| link.at == cursor) {
            self.document.remove_note("link", link.index);
        } else {
            return self.document.remove_start(Area::spanning(cursor, cursor));
        }
        true
    }

    /// A form for the entry of `list` that `find` finds, or for a new one. It shows each text as
    /// the file has it, and writes only those that are changed.
    fn ask_for_note<const FIELDS: usize>(
        &mut self,
        list: &'static str,
        title: &str,
        text: &str,
        fields: [Field; FIELDS],
        find: fn(&Self) -> Option<usize>,
    ) {
        let index = find(self);
        let fields = fields.map(|(label, key, usual)| {
            let written = index.and_then(|index| self.document.note_text(list, index, key));
            (label, key, written.unwrap_or(usual))
        });
        let shown = fields.clone().map(|(label, _, old)| (label, old.trim().to_owned()));
        self.ask(Prompt::form(title, text, shown, move |editor: &mut Self, values, _| {
            // The file may have been read again since the form opened.
            let index = index.and(find(editor));
            let mut changes = Fields::new();
            if index.is_none() {
                changes.push(("at", Some(cell(editor.canvas.cursor))));
            }
            for ((_, key, old), new) in fields.iter().zip(values) {
                if index.is_none() || new != old.trim() {
                    changes.push((key, value(key, old, new)?));
                }
            }
            // With no route left to imply it, a patrol has to be named.
            let duty = fields.iter().zip(values).find(|((_, key, _), _)| *key == "duty");
            if let Some((_, duty)) = duty.filter(|_| changes.iter().any(|it| it.0 == "route")) {
                changes.push(("duty", words(duty)));
            }
            editor.document.set_note(list, index, changes).map(|()| Next::Stay)
        }));
    }

    fn sign_here(&self) -> Option<usize> {
        self.editing.look.notes.signs.iter().position(|sign| sign.at == self.canvas.cursor)
    }

    fn item_here(&self) -> Option<usize> {
        self.editing
            .look
            .notes
            .items
            .iter()
            .position(|item| item.places.contains(&self.canvas.cursor))
    }

    pub(super) fn guard_here(&self) -> Option<usize> {
        self.editing.look.notes.guards.iter().position(|guard| guard.at == self.canvas.cursor)
    }
}

/// What is typed for `key`, as a value. A text keeps the line breaks that stood round the old one.
fn value(key: &str, old: &str, typed: &str) -> Result<Option<toml_edit::Value>, String> {
    if typed.is_empty() {
        Ok(None)
    } else if key == "route" {
        let route: Vec<Cell> =
            typed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Some(cells(route)))
    } else if old.trim().is_empty() {
        Ok(words(typed))
    } else {
        Ok(words(&old.replacen(old.trim(), typed, 1)))
    }
}
