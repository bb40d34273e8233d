//! Placing signs, items and guards on a map.

use toml_edit::{Array, Value};

use super::editor::Editor;
use super::map::MapCraft;
use crate::edit::notes::Fields;
use crate::edit::toml::{cell, words};
use crate::grid::Cell;
use crate::scenes::prompt::Prompt;
use crate::term::Next;

impl Editor<MapCraft> {
    pub(super) fn ask_for_sign(&mut self) {
        let index = self.sign_here();
        let text =
            index.map(|index| self.craft.notes.signs[index].text.clone()).unwrap_or_default();
        self.ask(Prompt::form(
            "Sign",
            "What does it say?",
            [("Text", text)],
            move |editor: &mut Self, [text], _| {
                editor.put_note("sign", index, Self::sign_here, vec![("text", words(text))])
            },
        ));
    }

    pub(super) fn ask_for_item(&mut self) {
        let index = self.item_here();
        let old = index.map(|index| &self.craft.notes.items[index]);
        let [name, glyph, colour, text] = old.map_or(
            [String::new(), "*".to_owned(), "yellow".to_owned(), String::new()],
            |item| {
                [
                    item.name.clone(),
                    item.glyph.to_string(),
                    item.colour.to_string(),
                    item.text.clone(),
                ]
            },
        );
        let fields = [("Name", name), ("Character", glyph), ("Colour", colour), ("Text", text)];
        self.ask(Prompt::form("Item", "", fields, move |editor: &mut Self, values, _| {
            editor.put_note(
                "item",
                index,
                Self::item_here,
                ["name", "glyph", "colour", "text"].into_iter().zip(values.map(words)).collect(),
            )
        }));
    }

    pub(super) fn ask_for_guard(&mut self) {
        let index = self.guard_here();
        let old = index.map(|index| &self.craft.notes.guards[index]);
        let [facing, duty, route, kind] = old.map_or(
            ["right".to_owned(), "watch".to_owned(), String::new(), String::new()],
            |guard| {
                let route: Vec<_> = guard.route.iter().map(Cell::to_string).collect();
                [
                    guard.facing.name().to_owned(),
                    format!("{:?}", guard.duty).to_lowercase(),
                    route.join(" "),
                    guard.kind.clone().unwrap_or_default(),
                ]
            },
        );
        let text = "A duty is watch, patrol or sleep. A patrol's route is cells, as in 4,2 9,2; without one it picks its own.";
        let fields = [("Facing", facing), ("Duty", duty), ("Route", route), ("Kind", kind)];
        self.ask(Prompt::form(
            "Guard, for the Heist",
            text,
            fields,
            move |editor: &mut Self, [facing, duty, route, kind], _| {
                let route: Array = route
                    .split_whitespace()
                    .map(|text| text.parse().map(cell))
                    .collect::<Result<_, _>>()?;
                let route = (!route.is_empty()).then(|| Value::from(route));
                editor.put_note(
                    "guard",
                    index,
                    Self::guard_here,
                    vec![
                        ("facing", words(facing)),
                        ("duty", words(duty)),
                        ("route", route),
                        ("kind", words(kind)),
                    ],
                )
            },
        ));
    }

    /// Removes the topmost note under the cursor, and says whether there was one.
    pub(super) fn remove_note(&mut self) -> bool {
        let here =
            [("guard", self.guard_here()), ("item", self.item_here()), ("sign", self.sign_here())];
        if let Some((list, index)) = here.into_iter().find(|(_, index)| index.is_some()) {
            let removed = self.document.set_note(list, index, None);
            return self.attempt(removed);
        }
        let is_start = self.page().eye == Some(self.canvas.cursor);
        if is_start {
            self.document.place_eye(0, None);
        }
        is_start
    }

    /// `index` is where `find` said the note was when the form opened. The file may have been read again since.
    fn put_note(
        &mut self,
        list: &str,
        index: Option<usize>,
        find: fn(&Self) -> Option<usize>,
        mut fields: Fields,
    ) -> Result<Next, String> {
        let index = index.and(find(self));
        if index.is_none() {
            fields.insert(0, ("at", Some(cell(self.canvas.cursor))));
        }
        self.document.set_note(list, index, Some(fields)).map(|()| Next::Stay)
    }

    fn sign_here(&self) -> Option<usize> {
        self.craft.notes.signs.iter().position(|sign| sign.at == self.canvas.cursor)
    }

    fn item_here(&self) -> Option<usize> {
        self.craft.notes.items.iter().position(|item| item.places.contains(&self.canvas.cursor))
    }

    fn guard_here(&self) -> Option<usize> {
        self.craft.notes.guards.iter().position(|guard| guard.at == self.canvas.cursor)
    }
}
