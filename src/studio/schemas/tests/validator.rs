//! As much of JSON Schema as ours use. Any text passes a `pattern`, and fails a `not` of one.

use serde_json::Value;

pub fn is_valid(value: &Value, schema: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return *schema != false };
    keywords.iter().all(|(keyword, rule)| holds(value, keyword, rule, schema))
}

fn holds(value: &Value, keyword: &str, rule: &Value, schema: &Value) -> bool {
    let options = || rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice).iter();
    let mut entries = value.as_object().into_iter().flatten();
    let at_least = |number: Option<i64>| number.is_none_or(|it| Some(it) >= rule.as_i64());
    let at_most = |number: Option<i64>| number.is_none_or(|it| Some(it) <= rule.as_i64());
    let length = value.as_str().map(|text| text.chars().count() as i64);
    let items = value.as_array().map(|items| items.len() as i64);
    match keyword {
        "type" => options().any(|it| it == type_of(value)),
        "enum" | "const" => options().any(|it| it == value),
        "anyOf" => options().any(|it| is_valid(value, it)),
        "minimum" => at_least(value.as_i64()),
        "maximum" => at_most(value.as_i64()),
        "minLength" => at_least(length),
        "maxLength" => at_most(length),
        "minItems" => at_least(items),
        "maxItems" => at_most(items),
        "maxProperties" => at_most(value.as_object().map(|it| it.len() as i64)),
        "items" => value.as_array().into_iter().flatten().all(|it| is_valid(it, rule)),
        "required" => {
            !value.is_object() || options().all(|key| value.get(key.as_str().unwrap()).is_some())
        }
        "propertyNames" => entries.all(|(key, _)| is_valid(&key.as_str().into(), rule)),
        "additionalProperties" => entries.all(|(key, value)| {
            is_valid(
                value,
                schema["properties"].get(key).or(by_pattern(key, schema)).unwrap_or(rule),
            )
        }),
        "properties" | "patternProperties" => schema.get("additionalProperties").is_some(),
        "if" => is_valid(value, &schema[if is_valid(value, rule) { "then" } else { "else" }]),
        "then" | "else" | "pattern" | "not" => true,
        "$schema" | "$comment" | "title" | "description" => true,
        _ => panic!("{keyword} is new here"),
    }
}

fn by_pattern<'s>(key: &str, schema: &'s Value) -> Option<&'s Value> {
    let fits = |(pattern, _): &(&String, _)| match pattern.strip_prefix('^') {
        Some(whole) => whole.strip_suffix('$') == Some(key),
        None => key.contains(&pattern.replace('\\', "")),
    };
    schema["patternProperties"].as_object()?.iter().find(fits).map(|(_, schema)| schema)
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
        _ => "number",
    }
}
