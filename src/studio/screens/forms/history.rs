//! Changing the file, undoing that, and doing it again.

use std::collections::VecDeque;

use toml_edit::DocumentMut;

use super::editor::FormEditor;
use super::file::Part;
use super::outline::{PANEL, Spot, spell_out_panel};
use crate::content::toml_edits::{self, Address};

/// The bytes of old texts that are kept. Past that, the oldest go.
const MOST_KEPT: usize = 64 << 20;

/// Each step is a text, and where the author was when they changed it.
#[derive(Default)]
pub struct History {
    past: VecDeque<(String, Spot)>,
    future: Vec<(String, Spot)>,
}

impl History {
    pub fn record(&mut self, before: String, spot: Spot) {
        self.future.clear();
        self.past.push_back((before, spot));
        while self.past.iter().map(|(text, _)| text.len()).sum::<usize>() > MOST_KEPT {
            self.past.pop_front();
        }
    }
}

impl FormEditor {
    /// Changes the text at `address`, with no step to undo.
    pub(super) fn apply(&mut self, address: &Address, change: impl FnOnce(&mut DocumentMut)) {
        let text = toml_edits::edited(self.file.text(), |file| {
            if self.file.part == Part::Manifest && address.key_at(0) == PANEL {
                spell_out_panel(file, self.tables());
            }
            change(file);
        });
        self.set_text(text);
    }

    pub(super) fn set_text(&mut self, text: String) {
        if let Err(fault) = self.file.set_text(text) {
            self.warn(format!("That cannot be written here: {}", fault.message()));
        }
    }

    /// Makes one step of a change, and says whether anything changed.
    pub(super) fn edit(
        &mut self,
        address: &Address,
        change: impl FnOnce(&mut DocumentMut),
    ) -> bool {
        let before = self.file.text().to_owned();
        self.apply(address, change);
        self.end_step(before)
    }

    pub(super) fn end_step(&mut self, before: String) -> bool {
        let has_changed = before != self.file.text();
        if has_changed {
            self.history.record(before, self.spot.clone());
        }
        self.relist();
        has_changed
    }

    pub(super) fn undo(&mut self) {
        let Some(step) = self.history.past.pop_back() else { return self.say("Nothing to undo.") };
        let undone = self.exchange(step);
        self.history.future.push(undone);
    }

    pub(super) fn redo(&mut self) {
        let Some(step) = self.history.future.pop() else { return self.say("Nothing to redo.") };
        let redone = self.exchange(step);
        self.history.past.push_back(redone);
    }

    fn exchange(&mut self, (text, spot): (String, Spot)) -> (String, Spot) {
        let left = (self.file.text().to_owned(), spot.clone());
        self.set_text(text);
        self.spot = spot;
        self.relist();
        left
    }
}
