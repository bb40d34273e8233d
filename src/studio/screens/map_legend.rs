//! A map's own legend, lent by the map editor to the table of materials.

use std::cell::RefCell;
use std::rc::Rc;

use crate::content::legend::Legend;
use crate::grid::Size;
use crate::studio::document::materials::described;
use crate::studio::document::notes;
use crate::studio::document::notes::Fields;

/// Its clones are one and the same.
#[derive(Clone, Default)]
pub struct MapLegend(Rc<RefCell<Lent>>);

#[derive(Default)]
struct Lent {
    /// The map's TOML file.
    text: String,
    size: Size,
    entries: Legend,
    is_changed: bool,
}

impl MapLegend {
    pub fn new(text: &str, size: Size) -> Self {
        let (_, entries) = notes::read(text, size).unwrap_or_default();
        let lent = Lent { text: text.to_owned(), size, entries, is_changed: false };
        Self(Rc::new(RefCell::new(lent)))
    }

    pub fn entries(&self) -> Legend {
        self.0.borrow().entries.clone()
    }

    /// Changes what it says of `c`. With no fields, removes its entry.
    pub fn describe(&self, c: char, fields: Option<Fields>) -> Result<(), String> {
        let mut lent = self.0.borrow_mut();
        let text = described(&lent.text, c, fields);
        lent.entries = notes::read(&text, lent.size)?.1;
        lent.text = text;
        lent.is_changed = true;
        Ok(())
    }

    /// The TOML file's new text, once after each change.
    pub fn take_change(&self) -> Option<String> {
        let mut lent = self.0.borrow_mut();
        std::mem::take(&mut lent.is_changed).then(|| lent.text.clone())
    }
}
