//! Undoes the wrapping: from a report's lines to its entries.
//!
//! Rivals choose names and descriptions, which can put any words at the start of a line. They
//! cannot hold brackets or quotes, so every mark that is trusted here has one or stands alone.

use super::MARKS;
use super::ending::opens_template;
use crate::atlantis::rules::words::{REPORT_TITLE, is_report_title};
use crate::files::{Line, Text, printable};

const WIDTH: usize = 70;
/// A line with no space from this column on is cut in the middle of a word.
const LEAST_WIDTH: usize = 40;
/// The plain report of a game master has no title, and starts with this.
const MASTERS_OPENING: &str = "Skill reports:";

/// One line as it was before it was wrapped. A blank line is an empty entry.
pub struct Entry<'a> {
    pub line: Line<'a>,
    pub indent: usize,
    pub text: String,
}

/// The entries from the title up to any template or signature, and the lines after them.
/// What mail has put before the title is left out.
pub fn entries(text: &Text) -> (Vec<Entry<'_>>, Vec<Line<'_>>) {
    let title = text.lines().find(|line| is_report_title(line.text));
    let Some(first) = title.or_else(|| masters_opening(text)) else { return Default::default() };
    let quote = first.text.split_once(REPORT_TITLE).map_or("", |(quote, _)| quote);
    let lines = text.lines().skip_while(|line| line.number <= first.number);
    let mut rows = lines.map(|line| Entry::unquoted(line, quote)).peekable();

    let opening = if title.is_some() { REPORT_TITLE } else { MASTERS_OPENING };
    let mut entries = vec![Entry { line: first, indent: 0, text: opening.into() }];
    let mut was_cut = false;
    while let Some(row) = rows.next_if(|row| !row.is_past_the_end()) {
        let is_cut = row.is_cut();
        match entries.last_mut().filter(|last| last.runs_on_to(&row, rows.peek())) {
            Some(last) => last.text.extend([if was_cut { "" } else { " " }, &row.text]),
            None => entries.push(row),
        }
        was_cut = is_cut;
    }
    (entries, rows.map(|row| row.line).collect())
}

fn masters_opening(text: &Text) -> Option<Line<'_>> {
    let first = text.lines().find(|line| !line.text.trim().is_empty());
    first.filter(|line| line.text.trim() == MASTERS_OPENING)
}

/// Whether this starts as the line of a unit does.
pub fn is_marked(text: &str) -> bool {
    text.strip_prefix(MARKS).is_some_and(|rest| rest.starts_with(' '))
}

impl<'a> Entry<'a> {
    fn unquoted(line: Line<'a>, quote: &str) -> Self {
        let own = line.text.strip_prefix(quote).or(line.text.strip_prefix(quote.trim_end()));
        let own = own.unwrap_or(line.text).replace('\u{a0}', " ").replace('\t', "    ");
        Self { line, indent: own.len() - own.trim_start().len(), text: printable(own.trim()) }
    }

    fn is_cut(&self) -> bool {
        let mut tail = self.text.chars().skip(LEAST_WIDTH.saturating_sub(self.indent));
        self.indent + self.text.chars().count() == WIDTH && tail.all(|c| c != ' ')
    }

    fn is_past_the_end(&self) -> bool {
        self.indent == 0 && (self.text == "--" || opens_template(&self.text))
    }

    fn runs_on_to(&self, next: &Self, after_next: Option<&Self>) -> bool {
        // Only the longest names push a unit's number on to its second line.
        let is_wrapped = after_next.is_some_and(|it| it.indent > next.indent);
        let starts_unit = is_marked(&next.text) && (next.text.contains('(') || is_wrapped);
        match () {
            _ if self.text.is_empty() || next.text.is_empty() || self.text == "Exits:" => false,
            _ if next.text.starts_with('(') && next.indent > self.indent => true,
            _ if self.is_rule() => false,
            _ if starts_unit && self.is_whole_structure() => false,
            _ if is_marked(&next.text) && self.text.ends_with("):") => false,
            // Statistics of battles hang by no more than their marks.
            _ if next.indent == self.indent => {
                self.indent > 0 && is_marked(&self.text) && !is_marked(&next.text)
            }
            _ => next.indent > self.indent,
        }
    }

    fn is_whole_structure(&self) -> bool {
        self.text.starts_with("+ ") && self.text.ends_with('.') && self.text.contains("] : ")
    }

    /// The dashes under a region's heading.
    pub fn is_rule(&self) -> bool {
        self.text.len() > 10 && self.text.bytes().all(|byte| byte == b'-')
    }
}
