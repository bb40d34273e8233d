//! `report.N.json`, in the schema of the C++ engine. It is made from the same [`Report`] as the
//! text, so it tells no more than that does.

mod read;
mod schema;
mod values;
mod write;

use super::{Report, Reporter};
use crate::files::{Diagnostic, Diagnostics, Line, Text};

impl Reporter<'_> {
    /// One of this reporter's reports, as JSON.
    pub fn json(&self, report: &Report) -> String {
        serde_json::to_string_pretty(&write::document(self, report)).unwrap_or_default()
    }
}

impl Report {
    /// Whether a text looks like a report in JSON.
    pub fn is_json(text: &Text) -> bool {
        let text = text.as_str();
        text.trim_start().starts_with('{') && text.contains("\"unclaimed_silver\"")
    }

    /// A report, and the template of orders that its units hold.
    pub fn from_json(text: &Text) -> Result<(Self, String), Diagnostics> {
        let document = serde_json::from_str(text.as_str()).map_err(|error| fault(text, &error))?;
        read::report(document).map_err(|why| Diagnostic::error(why).in_file(text.path()).into())
    }
}

fn fault(text: &Text, error: &serde_json::Error) -> Diagnostic {
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    let fault = match error.is_eof() {
        true => Diagnostic::error("this report has been cut short"),
        false => Diagnostic::error(format!("this report cannot be read: {cause}")),
    };
    let line = text.lines().take(error.line()).last().unwrap_or(Line { number: 1, text: "" });
    text.fault_at(line, error.column().saturating_sub(1), fault)
}
