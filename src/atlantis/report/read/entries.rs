//! Undoes the wrapping: from a report's lines to its entries.

use super::MARKS;
use crate::files::{Line, Text, printable};

const WIDTH: usize = 70;
pub const TITLE: &str = "Atlantis Report For:";

/// One line as it was before it was wrapped. A blank line is an empty entry.
pub struct Entry<'a> {
    pub line: Line<'a>,
    pub indent: usize,
    pub text: String,
}

/// From the title up to any template or signature. What mail has put before it is left out.
pub fn entries(text: &Text) -> Vec<Entry<'_>> {
    let margin = |c: char| c == '>' || c.is_whitespace();
    let mut lines = text.lines().skip_while(|line| line.text.trim_matches(margin) != TITLE);
    let Some(title) = lines.next() else { return Vec::new() };
    let quote = title.text.split(TITLE).next().unwrap_or_default();
    let mut entries = vec![Entry { line: title, indent: 0, text: TITLE.into() }];
    let mut was_cut = false;
    for line in lines {
        let own = line.text.strip_prefix(quote).or(line.text.strip_prefix(quote.trim_end()));
        let own = own.unwrap_or(line.text).replace('\u{a0}', " ").replace('\t', "    ");
        let words = printable(own.trim());
        let indent = own.len() - own.trim_start().len();
        if indent == 0 && is_past_the_end(&words) {
            break;
        }
        let is_cut = own.trim_end().chars().count() == WIDTH && !words.contains(' ');
        match entries.last_mut().filter(|last| last.runs_on_to(indent, &words)) {
            Some(last) => last.text.extend([if was_cut { "" } else { " " }, &words]),
            None => entries.push(Entry { line, indent, text: words }),
        }
        was_cut = is_cut;
    }
    entries
}

fn is_past_the_end(text: &str) -> bool {
    text == "--" || ["Orders Template (", "#atlantis "].iter().any(|it| text.starts_with(it))
}

impl Entry<'_> {
    fn runs_on_to(&self, indent: usize, next: &str) -> bool {
        let is_marked = |text: &str| text.strip_prefix(MARKS).is_some_and(|it| it.starts_with(' '));
        let heads_a_list =
            self.text.starts_with("+ ") && self.text.ends_with('.') || self.text.ends_with("):");
        match () {
            _ if self.text.is_empty() || next.is_empty() => false,
            _ if self.text == "Exits:" || self.is_rule() => false,
            _ if heads_a_list && is_marked(next) => false,
            // Statistics of battles hang by no more than their marks.
            _ if indent == self.indent => indent > 0 && is_marked(&self.text) && !is_marked(next),
            _ => indent > self.indent,
        }
    }

    /// The dashes under a region's heading.
    pub fn is_rule(&self) -> bool {
        self.text.len() > 10 && self.text.bytes().all(|byte| byte == b'-')
    }
}
