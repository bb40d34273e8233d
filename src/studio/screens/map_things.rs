//! Choosing, turning and moving a game's things on a map, and hiding and locking its layers.

use super::canvas::Gesture;
use super::editor::Editor;
use super::map::MapEditing;
use super::{chooser, forms};
use crate::content::toml_edits::words;
use crate::files::printable;
use crate::grid::{Area, Facing};
use crate::studio::document::{Layer, Layers};
use crate::term::Next;
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::Menu;

impl Editor<MapEditing> {
    /// Changes the palette from the materials to the game's kinds, or back.
    pub(super) fn switch_palette(&mut self) {
        let kinds = self.document.kinds();
        match self.canvas.kind.take() {
            Some(kind) => self.editing.last_kind = kind.name,
            None if self.editing.survey.is_none() => self.warn(self.editing.fault.clone()),
            None if kinds.all.is_empty() => {
                self.say("This game has no kinds yet. Each table in things/*.toml is one.")
            }
            None => {
                self.canvas.kind =
                    kinds.named(&self.editing.last_kind).or(kinds.all.first()).cloned()
            }
        }
    }

    /// Opens the form of the thing under the cursor, or else of the palette's kind.
    pub(super) fn open_kind(&mut self) -> Next {
        let brush = self.canvas.kind.as_ref().map(|kind| kind.name.clone());
        let kind = self.document.kind_at(self.canvas.cursor).or(brush);
        let Some((folder, kind)) = self.game_folder.as_ref().zip(kind) else {
            self.say("Put the cursor on a thing, or choose a kind in the palette.");
            return Next::Stay;
        };
        chooser::push(forms::open_kind(&self.setup, folder, &kind))
    }

    /// Makes the next kind the brush, or the one before.
    pub(super) fn step_kind(&mut self, by: isize) {
        let kinds = &self.document.kinds().all;
        let index = kinds.iter().position(|kind| Some(kind) == self.canvas.kind.as_ref());
        let next = index.map(|index| (index as isize + by).rem_euclid(kinds.len() as isize));
        self.canvas.kind = kinds.get(next.unwrap_or(0) as usize).cloned();
    }

    /// Turns the thing, the guard or the start under the cursor, clockwise.
    pub(super) fn turn(&mut self, eighths: i32) {
        let cursor = self.canvas.cursor;
        let notes = &self.editing.look.notes;
        let guard = self.guard_here().map(|index| (index, notes.guards[index].facing));
        let start = self.editing.look.start(&self.document).filter(|&start| start == cursor);
        let start = start.map(|_| notes.facing.unwrap_or(Facing::Right).turned(eighths));

        if let Some(kind) = self.document.kind_at(cursor) {
            if self.document.may_change(Layer::Things)
                && self.document.turn_thing(cursor, eighths).is_none()
            {
                self.say(format!("This {} has no facing to turn.", printable(&kind)));
            }
        } else if let Some((index, facing)) = guard {
            if self.document.may_change(Layer::Things) {
                let fields = vec![("facing", words(facing.turned(eighths).word()))];
                let turned = self.document.set_note("guard", Some(index), fields);
                self.attempt(turned);
            }
        } else if let Some(facing) = start {
            if self.document.may_change(Layer::Notes) {
                self.document.face_start(facing);
            }
        } else {
            self.say("Put the cursor on a thing, a guard or the start to turn it.");
        }
    }

    /// Picks up what stands under the cursor, or else the notes there, and leaves the terrain.
    pub(super) fn pick_up(&mut self) {
        let cursor = self.canvas.cursor;
        let layers = [Layer::Things, Layer::Notes].into_iter();
        let here: Vec<_> = layers.filter(|&it| self.top_mark(Layers::only(it)).is_some()).collect();
        let open = here.iter().find(|&&layer| self.document.open_layers().has(layer));
        match open.or(here.first()) {
            Some(&layer) if self.document.may_change(layer) => {
                let area = Area::spanning(cursor, cursor);
                self.canvas.clip = Some(self.document.copy_layers(0, area, Layers::only(layer)));
                self.canvas.gesture = Gesture::Stamp(Some(area));
            }
            Some(_) => {}
            None => self.say("Put the cursor on a thing or a note to move it."),
        }
    }

    /// A menu that stays open, with the entry `chosen` selected.
    pub(super) fn offer_layers(&mut self, chosen: usize) {
        let holds =
            ["walls and floors", "things, items and guards", "start, signs, areas and links"];
        let entries = Layer::ALL.into_iter().flat_map(|layer| [(layer, true), (layer, false)]);
        let entries = entries.enumerate().map(|(index, (layer, is_hiding))| {
            let (verb, detail) = match is_hiding {
                true if self.editing.shown.has(layer) => ("Hide", holds[layer as usize]),
                true => ("Show", holds[layer as usize]),
                false if self.editing.unlocked.has(layer) => ("Lock", ""),
                false => ("Unlock", ""),
            };
            let reply = stay(move |editor: &mut Self| {
                let MapEditing { shown, unlocked, .. } = &mut editor.editing;
                if is_hiding {
                    shown.toggle(layer)
                } else {
                    unlocked.toggle(layer)
                }
                editor.document.set_open_layers(shown.and(*unlocked));
                editor.offer_layers(index);
            });
            (reply, format!("{verb} {}", layer.name()), detail)
        });
        let mut menu = Menu::new(entries);
        menu.select(chosen);
        self.ask(Prompt::menu("Layers", "No edit touches a layer that is hidden or locked.", menu));
    }
}
