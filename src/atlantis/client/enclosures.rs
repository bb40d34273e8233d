//! What comes with a report: the template of orders, and the month's public news.

use std::path::Path;

use crate::atlantis::orders::{is_template_header, read_mail};
use crate::atlantis::report::Report;
use crate::files::{Diagnostic, Text};

/// The template at the end of a report, or else the one beside it. With neither, nothing.
pub fn template(report: &Path, faction: u32) -> Result<String, Diagnostic> {
    let beside = report.with_file_name(format!("template.{faction}"));
    let read_beside = || read_mail(&beside).map(|text| template_in(&text));
    let text = Report::text_at(report)?;
    if Report::is_json(&text) {
        // Only the template beside it has the password, but that may be another month's.
        let is_its_own = beside.is_file() && report.ends_with(format!("report.{faction}.json"));
        let held = || Report::from_json(&text).map(|(_, orders)| orders).unwrap_or_default();
        return if is_its_own { read_beside() } else { Ok(held()) };
    }
    match template_in(&text) {
        none if none.trim().is_empty() && beside.is_file() => read_beside(),
        appended => Ok(appended),
    }
}

fn template_in(text: &Text) -> String {
    let lines: Vec<_> = text.lines().map(|line| line.text.trim_start_matches("> ")).collect();
    // A rival's name can start a line too, but the template comes after all of those.
    let start = lines.iter().rposition(|line| is_template_header(line)).unwrap_or(lines.len());
    let orders = lines[start..].iter().take_while(|line| !line.starts_with("#end"));
    orders.copied().collect::<Vec<_>>().join("\n") + "\n"
}

/// All but the masthead. A game master need not send it.
pub fn times(report: &Path, turn: i64) -> Vec<String> {
    // Beside the reports, a player's article may have taken the name.
    let names = [format!("{turn}/times.{turn}"), format!("times.{turn}")];
    let text = names.iter().find_map(|name| read_mail(&report.with_file_name(name)).ok());
    let text = text.map(|text| text.with_plain_ends()).unwrap_or_default();
    let paragraphs = text.split("\n\n").skip(1).filter(|it| !it.trim().is_empty());
    paragraphs.map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
