//! Where a value stands in a TOML file that loads.

use toml_edit::{Document, Item};

use crate::files::{Diagnostic, Text};

/// One step from a table or a list to something in it.
#[derive(Clone)]
pub enum Step {
    Key(&'static str),
    Index(usize),
    /// Some words within a text.
    Words(String),
}

pub struct Places<'a> {
    text: &'a Text,
    file: Option<Document<&'a str>>,
}

impl<'a> Places<'a> {
    pub fn of(text: &'a Text) -> Self {
        Self { text, file: Document::parse(text.as_str()).ok() }
    }

    /// Places `finding` at the end of `path`, or as far along it as the file goes.
    pub fn at(&self, path: &[Step], finding: Diagnostic) -> Diagnostic {
        let Some(file) = &self.file else { return finding.in_file(self.text.path()) };
        let mut item: &Item = file.as_item();
        let mut inside = 0;
        for step in path {
            match step {
                Step::Key(key) => item = item.get(key).unwrap_or(item),
                // A lone `[sign]` is a list of one.
                Step::Index(index) => item = item.get(index).unwrap_or(item),
                Step::Words(words) => {
                    let written = &self.text.as_str()[item.span().unwrap_or_default()];
                    inside = written.find(words.as_str()).unwrap_or(0);
                }
            }
        }
        self.text.fault_at_offset(item.span().unwrap_or_default().start + inside, finding)
    }
}
