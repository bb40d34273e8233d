//! Whether a report is all there. It has no end mark, but each of its parts ends in a known way.

use super::entries::{Entry, is_marked};
use crate::atlantis::orders::is_template_header;
use crate::files::{Diagnostic, Line, Text};

const ASK_AGAIN: &str = "ask for it to be sent again";

/// The fault of a report that has surely been cut short. `rest` is what follows its entries.
pub fn cut(text: &Text, entries: &[Entry], rest: &[Line]) -> Option<Diagnostic> {
    let fault = |line: Line, place: &str| {
        let fault = Diagnostic::error(format!("this report stops {place}")).with_help(ASK_AGAIN);
        Some(text.fault_at(line, line.text.chars().count(), fault))
    };
    let last_line = entries.last()?.line;
    let Some(region) = last_region(entries) else { return fault(last_line, "before its regions") };

    if region[0].is_rule() && !region.iter().any(|entry| entry.text == "Exits:") {
        return fault(last_line, "in the middle of a region");
    }
    let last = region.iter().rfind(|entry| is_sentence(entry));
    if let Some(last) = last.filter(|last| !last.text.ends_with('.')) {
        return fault(last.line, "in the middle of a line");
    }

    let mut template =
        rest.iter().map(unquoted).skip_while(|line| !opens_template(line)).peekable();
    if template.peek().is_some() && !template.any(|line| line.starts_with("#end")) {
        return fault(*rest.last()?, "in its template");
    }
    None
}

/// Whether it ends in the blank lines that follow its last region. A whole report may have lost
/// them to an editor, but one that was cut between two lines cannot have them.
pub fn is_closed(entries: &[Entry], rest: &[Line]) -> bool {
    let Some(region) = last_region(entries) else { return false };
    let last = region.iter().rposition(is_sentence).unwrap_or(0);
    let blanks = region[last + 1..].iter().take_while(|entry| entry.text.is_empty()).count();
    // One blank line ends the exits, one a list of units, one the region and one the report.
    let wanted = match &region[last].text {
        _ if !region[0].is_rule() => 2,
        text if is_marked(text) || text.starts_with("+ ") => 3,
        _ => 4,
    };
    blanks >= wanted || rest.first().is_some_and(|line| opens_template(unquoted(line)))
}

pub fn opens_template(line: &str) -> bool {
    let is_heading = line.starts_with("Orders Template (") && line.ends_with(" Format):");
    is_heading || is_template_header(line)
}

/// From its rule, or with no regions, from the line that comes before them.
fn last_region<'a>(entries: &'a [Entry<'a>]) -> Option<&'a [Entry<'a>]> {
    let is_heading = |entry: &Entry| entry.text.contains(") in ");
    let rule = entries.windows(2).rposition(|two| is_heading(&two[0]) && two[1].is_rule());
    let start = rule.map(|heading| heading + 1).or_else(|| entries.iter().rposition(is_unclaimed));
    Some(&entries[start?..])
}

fn is_unclaimed(entry: &Entry) -> bool {
    entry.text.starts_with("Unclaimed silver: ") && !entry.text.contains('(')
}

/// Whether a report's own text ends this with a full stop. The footers of mail need not.
fn is_sentence(entry: &Entry) -> bool {
    let text = &entry.text;
    let is_exit = entry.indent > 0 && text.contains(" : ");
    let is_gate = text.starts_with("There is a Gate");
    is_marked(text) || text.starts_with("+ ") || is_exit || is_gate || is_unclaimed(entry)
}

fn unquoted<'a>(line: &Line<'a>) -> &'a str {
    line.text.trim_start_matches(['>', ' ']).trim_end()
}
