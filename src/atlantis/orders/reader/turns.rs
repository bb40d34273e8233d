//! `TURN` blocks, which are kept as text until the month in which they come due.

use super::{DEEPEST, OrderReader};
use crate::atlantis::orders::Queued;
use crate::atlantis::orders::file::MOST_MISTAKES;
use crate::atlantis::orders::line::Reading;
use crate::files::printable;

/// A `TURN` block, or a block that is open within one.
#[derive(Clone, Copy, PartialEq)]
pub enum Nesting {
    Turn,
    Form,
}

impl OrderReader<'_> {
    pub(super) fn start_turn(&mut self, text: &str) {
        self.repeat_in_forms(text, false);
        if let Some(open) = self.open.last_mut() {
            open.block.queue.push(Queued { repeats: text.starts_with('@'), lines: Vec::new() });
            self.queued.push(Nesting::Turn);
        }
    }

    /// Reads a line of a `TURN` block. Its errors wait for the month in which it comes due.
    pub(super) fn queue(&mut self, reading: Reading, text: &str) {
        let is_in_form = self.queued.last() == Some(&Nesting::Form);
        let can_nest = self.rules.settings.factions.nested_forms;
        match reading.verb {
            None if reading.line.is_ok() => {}
            Some("TURN") if !is_in_form && !can_nest => self.error("TURN: cannot nest.", None),
            Some("FORM") if is_in_form && !can_nest => self.error("FORM: cannot nest.", None),
            Some("ENDTURN") if is_in_form => self.error("ENDTURN: without TURN.", None),
            Some("ENDTURN") => self.close_queued(text),
            Some("END") => self.end_queued_form(text),
            verb => {
                self.keep(text);
                match verb {
                    Some("FORM") => self.queued.push(Nesting::Form),
                    Some("TURN") => self.queued.push(Nesting::Turn),
                    _ => {}
                }
                for fault in reading.warnings.into_iter().chain(reading.line.err()) {
                    self.doubt(fault);
                }
            }
        }
    }

    /// `END` closes the nearest `FORM`, and any `TURN` blocks that were left open in that.
    fn end_queued_form(&mut self, text: &str) {
        while self.queued.last() == Some(&Nesting::Turn) {
            if self.queued.len() == 1 && !self.is_in_form() {
                return self.error("END: without FORM.", None);
            }
            self.force_close_queued();
        }
        match self.queued.is_empty() {
            true => self.close_form(text),
            false => self.close_queued(text),
        }
    }

    /// Closes the innermost of what a `TURN` block has left open.
    pub(super) fn force_close_queued(&mut self) {
        let (opener, closer) = match self.queued.last() {
            Some(Nesting::Form) => ("FORM", "END"),
            Some(Nesting::Turn) => ("TURN", "ENDTURN"),
            None => return,
        };
        if self.file.mistakes.len() < MOST_MISTAKES {
            self.error(format!("{opener}: without {closer}."), None);
        }
        self.close_queued(closer);
    }

    fn close_queued(&mut self, text: &str) {
        self.queued.pop();
        self.keep(text);
    }

    fn keep(&mut self, text: &str) {
        self.repeat_in_forms(text, false);
        let block = self.open.last_mut().and_then(|open| open.block.queue.last_mut());
        if let (Some(block), Some(depth)) = (block, self.queued.len().checked_sub(1)) {
            block.lines.push("  ".repeat(depth.min(DEEPEST)) + printable(text).as_str());
        }
    }
}
