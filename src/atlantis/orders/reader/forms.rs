//! `FORM` blocks, which hold the orders of new units.

use super::{DEEPEST, MOST_ORDERS, Open, OrderReader};
use crate::atlantis::orders::{Block, Line};
use crate::files::printable;

const MOST_FORMS: usize = 10_000;

impl OrderReader<'_> {
    /// Whether the lines that are being read are a new unit's.
    pub(super) fn is_in_form(&self) -> bool {
        self.open.len() > 1
    }

    pub(super) fn open_form(&mut self, line: Result<Line, String>, text: &str) {
        if self.is_in_form() && !self.rules.settings.factions.nested_forms {
            return self.error("FORM: cannot nest.", None);
        }
        self.forms += 1;
        if self.open.len() > DEEPEST || self.forms > MOST_FORMS {
            self.orders = MOST_ORDERS;
            return self
                .remark(format!("FORM: A file can have {MOST_FORMS}, nested {DEEPEST} deep."));
        }
        // The orders under a bad FORM must not go to the unit that forms.
        let alias = match line {
            Ok(Line::Form(alias)) => Some(alias),
            _ => {
                self.error(line.err().unwrap_or_default(), None);
                None
            }
        };
        let block = Block { line: self.line, ..Block::default() };
        self.open.push(Open { alias, repeats: text.starts_with('@'), block });
        self.repeat_in_forms(text, true);
    }

    /// Copies a line for each `@FORM` that it is in. The form's own first and last lines stand out.
    pub(super) fn repeat_in_forms(&mut self, text: &str, is_edge: bool) {
        if self.open.iter().skip(1).any(|form| form.alias.is_none()) {
            return;
        }
        for index in 1..self.open.len() {
            if self.open[index].repeats {
                let depth = self.open.len() - index - usize::from(is_edge);
                let line = "  ".repeat(depth) + printable(text).as_str();
                self.open[index - 1].block.repeats.push(line);
            }
        }
    }

    pub(super) fn close_form(&mut self, end: &str) {
        self.repeat_in_forms(end, true);
        if let Some(Open { alias: Some(alias), block, .. }) = self.open.pop()
            && let Some(parent) = self.open.last_mut()
        {
            parent.block.forms.push((alias, block));
        }
    }
}
