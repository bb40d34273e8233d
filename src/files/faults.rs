use std::cell::RefCell;

use super::{Diagnostic, Diagnostics, Line, Text};

/// Past this many, the rest of a file's faults would only bury the first.
const MOST: usize = 30;

/// Gathers the faults of one file, so that they are reported together.
pub struct Faults<'a> {
    text: &'a Text,
    found: RefCell<Vec<Diagnostic>>,
}

impl<'a> Faults<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { text, found: RefCell::default() }
    }

    /// Whether a reader should stop looking.
    pub fn is_full(&self) -> bool {
        self.found.borrow().len() >= MOST
    }

    pub fn is_empty(&self) -> bool {
        self.found.borrow().is_empty()
    }

    /// Records a fault that has its place.
    pub fn add(&self, fault: Diagnostic) {
        self.found.borrow_mut().push(fault);
    }

    /// Records a fault at the character `index` of `line`, counted from 0.
    pub fn at(&self, line: Line<'_>, index: usize, fault: Diagnostic) {
        if !self.is_full() {
            self.add(self.text.fault_at(line, index, fault));
        }
    }

    /// Records a fault at a byte offset of the text.
    pub fn at_offset(&self, offset: usize, fault: Diagnostic) {
        if !self.is_full() {
            self.add(self.text.fault_at_offset(offset, fault));
        }
    }

    pub fn finish(&self) -> Result<(), Diagnostics> {
        let full = self.is_full();
        let mut found = self.found.take();
        found.sort_by_key(Diagnostic::position);
        if full {
            found.push(
                Diagnostic::error(format!("stopped after {MOST} faults")).in_file(self.text.path()),
            );
        }
        if found.is_empty() { Ok(()) } else { Err(found.into_iter().collect()) }
    }
}
