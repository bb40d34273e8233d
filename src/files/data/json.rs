//! JSON with comments and trailing commas, as [`Node`]s.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::node::{Node, Value};
use crate::files::{Diagnostic, Text};

impl<'t> Node<'t> {
    pub fn json(text: &'t Text) -> Result<Self, Diagnostic> {
        let fault = |offset, cause: &str| {
            let message = format!("this is not JSON: {}", cause.to_lowercase());
            text.fault_at_offset(offset, Diagnostic::error(message))
        };
        // A comment ends at a lone CR too. Offsets stay as they were.
        let source = text.as_str().replace('\r', "\n");
        // `[1 2]` may be `[12]` mistyped.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = parse_to_ast(&source, &CollectOptions::default(), &options)
            .map_err(|error| fault(error.range().start, &error.kind().to_string()))?;
        parsed.value.map(|value| node(text, value)).ok_or_else(|| fault(0, "it is empty"))
    }
}

fn node<'t>(text: &'t Text, parsed: ast::Value<'_>) -> Node<'t> {
    let offset = parsed.start();
    let value = match parsed {
        ast::Value::BooleanLit(literal) => Value::Switch(literal.value),
        ast::Value::NumberLit(literal) => {
            Value::Fraction(literal.value.parse().unwrap_or(f64::NAN))
        }
        ast::Value::NullKeyword(_) => Value::Fraction(f64::NAN),
        ast::Value::StringLit(literal) => Value::Words(literal.value.into_owned()),
        ast::Value::Array(list) => {
            Value::List(list.elements.into_iter().map(|item| node(text, item)).collect())
        }
        ast::Value::Object(object) => {
            // `null` is as good as missing.
            let given =
                object.properties.into_iter().filter(|it| it.value.as_null_keyword().is_none());
            let entries = given.map(|it| {
                let key =
                    Node::new(text, it.range.start, true, Value::Words(it.name.into_string()));
                (key, node(text, it.value))
            });
            Value::table(entries.collect())
        }
    };
    Node::new(text, offset, true, value)
}
