//! Where orders start, among the chat, quotations and reports that a mail also holds.

use crate::atlantis::rules::words::is_report_title;
use crate::files::{Line, Text};

/// An `#atlantis` line.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub line: Line<'a>,
    /// It has `>` marks, as in a reply.
    pub is_quoted: bool,
}

/// The start of each set of orders that may be meant. Quoted ones count only if there are no others.
pub fn find(text: &Text) -> Vec<Start<'_>> {
    let headers = headers(text);
    let of_kind = |is_quoted| headers.iter().copied().filter(move |it| it.is_quoted == is_quoted);
    let plain: Vec<_> = of_kind(false).filter(Start::has_number).collect();

    // In a report that is sent back with the orders, a rival's words can start a line.
    let last = plain.last().map_or(0, |start| start.line.number);
    let title = text.lines().take(last).find(|line| is_report_title(line.text));
    let is_players_own = |Start { line, .. }: &Start| {
        title.is_none_or(|title| line.number < title.number) || is_template_header(line.text)
    };
    let own: Vec<_> = plain.iter().copied().filter(is_players_own).collect();
    if !own.is_empty() {
        return own;
    }
    let quoted = || of_kind(true).find(Start::has_number);
    let faulty = || of_kind(false).chain(of_kind(true)).next();
    plain.last().copied().or_else(quoted).or_else(faulty).into_iter().collect()
}

/// Whether a text has an `#atlantis` line with a faction's number.
pub fn has_orders(text: &Text) -> bool {
    text.lines().any(|line| is_numbered_header(unquoted(line.text)))
}

/// The `#atlantis` lines, less those that are chat: the next comes before any unit or `#end`.
fn headers(text: &Text) -> Vec<Start<'_>> {
    let mut headers: Vec<Start> = Vec::new();
    let mut is_last_empty = false;
    // No line after the last that could be a header need be looked at.
    let mut marks = text.as_str().match_indices('#').map(|(at, _)| at);
    let last = marks.rfind(|&at| text.as_str()[at + 1..].starts_with(['a', 'A']));
    for line in text.lines().take_while(|line| Some(text.span(line.text).start) <= last) {
        let bare = unquoted(line.text);
        let is_quoted = line.text.trim_start().starts_with('>');
        if starts_with_word(bare, "#atlantis") {
            headers.pop_if(|_| is_last_empty && is_numbered_header(bare));
            headers.push(Start { line, is_quoted });
            is_last_empty = true;
        } else if is_last_empty && headers.last().is_some_and(|it| it.is_quoted || !is_quoted) {
            is_last_empty = !starts_with_word(bare, "#end") && !is_unit_line(bare);
        }
    }
    headers
}

impl Start<'_> {
    fn has_number(&self) -> bool {
        is_numbered_header(unquoted(self.line.text))
    }
}

/// Whether this is the `#atlantis` line just as a template has it. No name in a report can be.
pub fn is_template_header(line: &str) -> bool {
    let Some(rest) = line.trim_end().strip_prefix("#atlantis ") else { return false };
    let (number, password) = rest.split_once(' ').unwrap_or((rest, "\""));
    number.len() <= 10 && number.parse::<u32>().is_ok() && password.starts_with('"')
}

pub fn is_numbered_header(line: &str) -> bool {
    starts_with_word(line, "#atlantis") && words(line).nth(1).is_some_and(is_number)
}

fn is_unit_line(line: &str) -> bool {
    let code = line.split(';').next().unwrap_or_default();
    let words: Vec<_> = words(code).take(3).collect();
    matches!(words[..], [unit, number] if unit.eq_ignore_ascii_case("unit") && is_number(number))
}

fn is_number(word: &str) -> bool {
    word.trim_matches(super::QUOTES).parse::<u32>().is_ok()
}

pub fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || c.is_whitespace())
}

pub fn starts_with_word(line: &str, word: &str) -> bool {
    line.trim_start().starts_with('#')
        && words(line).next().is_some_and(|it| it.eq_ignore_ascii_case(word))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ';').filter(|it| !it.is_empty())
}
