//! A TOML file as lines, for comparing it before and after a change.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A line of TOML. A string of several lines lies within one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line<'a> {
    pub text: &'a str,
    pub comment: Option<&'a str>,
}

impl Line<'_> {
    /// Whether it begins one table of a list of them.
    pub fn opens_table(self) -> bool {
        let text = self.text.trim();
        // A list of cells may begin with two brackets too.
        let is_name = |rest: &str| !rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
        text == "{" || text.strip_prefix("[[").is_some_and(is_name)
    }
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    let mut comment = None;
    for token in Source::new(text).lex() {
        let end = token.span().end();
        match token.kind() {
            TokenKind::Comment => comment = Some(&text[token.span().start()..end]),
            TokenKind::Newline | TokenKind::Eof if end > start => {
                lines.push(Line { text: &text[start..end], comment: comment.take() });
                start = end;
            }
            _ => {}
        }
    }
    lines
}
