//! `--format text|json`, for every command that has a result to print either way.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people to read
    Text,
    /// One line of JSON for each result
    Json,
}

impl Format {
    /// Prints one result: `report` as JSON, or what `text` makes, which ends its own lines.
    pub fn print(
        self,
        report: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        match self {
            Self::Text => super::print(&text()),
            Self::Json => print_json(report),
        }
    }
}

pub fn print_json(report: &impl Serialize) -> anyhow::Result<()> {
    super::print(&(serde_json::to_string(report)? + "\n"))
}
