//! TOML, as [`Node`]s.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::node::{Node, Value};
use super::syntax::syntax_fault;
use crate::files::{Diagnostic, Diagnostics, Faults, Text};

/// The parser takes some 100 bytes for each token, and 1,000 for each table.
const MOST_TOKENS: usize = 1 << 23;
pub(super) const MOST_TABLES: usize = 1 << 19;

impl<'t> Node<'t> {
    pub fn toml(text: &'t Text) -> Result<Self, Diagnostics> {
        check_bulk(text)?;
        let source = with_toml_line_ends(text.as_str());
        let (root, errors) = DeTable::parse_recoverable(&source);

        let faults = Faults::new(text);
        let mut last_line = None;
        for error in errors.iter().take(100) {
            let offset = error.span().map_or(0, |span| span.start).min(source.len());
            let line_end = source.as_bytes()[..offset].iter().rposition(|&byte| byte == b'\n');
            let line = line_end.map_or(0, |end| end + 1);
            // One slip can upset the parser several times on its line.
            if last_line.replace(line) != Some(line) {
                faults.at_offset(offset, syntax_fault(error.message(), &source[line..]));
            }
        }
        faults.finish()?;
        Ok(Self::new(text, 0, false, table(text, root.into_inner())))
    }
}

fn node<'t>(text: &'t Text, parsed: Spanned<DeValue<'_>>) -> Node<'t> {
    let offset = parsed.span().start;
    let value = match parsed.into_inner() {
        DeValue::Boolean(is_on) => Value::Switch(is_on),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or(Value::Fraction(f64::INFINITY), Value::Whole),
        DeValue::Float(number) => Value::Fraction(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::String(words) => Value::Words(words.into_owned()),
        DeValue::Datetime(date) => Value::Words(date.to_string()),
        DeValue::Array(items) => Value::List(items.into_iter().map(|it| node(text, it)).collect()),
        DeValue::Table(entries) => table(text, entries),
    };
    Node::new(text, offset, false, value)
}

fn table<'t>(text: &'t Text, parsed: DeTable<'_>) -> Value<'t> {
    let mut entries: Vec<_> = parsed.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let entries = entries.into_iter().map(|(key, value)| {
        let offset = key.span().start;
        (Node::new(text, offset, false, Value::Words(key.into_inner().into())), node(text, value))
    });
    Value::table(entries.collect())
}

/// Refuses a file that would take gigabytes to parse.
fn check_bulk(text: &Text) -> Result<(), Diagnostic> {
    if text.as_str().len() < MOST_TABLES {
        return Ok(());
    }
    let mut tables = 0;
    let excess =
        toml_parser::Source::new(text.as_str()).lex().enumerate().find(|(count, token)| {
            tables +=
                usize::from(matches!(token.kind(), TokenKind::Dot | TokenKind::LeftCurlyBracket));
            *count > MOST_TOKENS || tables > MOST_TABLES
        });
    let Some((_, token)) = excess else { return Ok(()) };
    let fault = Diagnostic::error("this file has too many values")
        .with_help(format!("the limit is {MOST_TOKENS} tokens and {MOST_TABLES} nested tables"));
    Err(text.fault_at_offset(token.span().start(), fault))
}

/// TOML refuses a lone CR. Offsets stay as they were.
fn with_toml_line_ends(source: &str) -> String {
    let source = source.replace("\r\r\n", " \r\n");
    if source.contains('\n') { source } else { source.replace('\r', "\n") }
}
