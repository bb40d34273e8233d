//! A TOML file as lines, for comparing it before and after a change.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A line of TOML. A string of several lines lies within one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line<'a> {
    pub text: &'a str,
    pub comment: Option<&'a str>,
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
