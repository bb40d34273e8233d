//! Writes a [`Form`] as a JSON Schema, of draft 7.
//!
//! Of the many ways to say one thing, these are those that Taplo and Tombi complete and explain best.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::MARK;
use super::descriptions::Descriptions;
use super::forms::{self, FRAMES, FileForm, FileKind};
use crate::colour;
use crate::content::Role;
use crate::content::notes::is_a_games_own;
use crate::files::Text;
use crate::files::data::form::Key;
use crate::files::data::{Form, Node, SAMPLES};
use crate::grid::Facing;
use crate::launch::Program;

pub fn schemas(programs: &[Program]) -> Vec<(FileKind, Value)> {
    let descriptions = Descriptions::new(programs);
    forms::all(programs).iter().map(|form| (form.kind, schema(form, &descriptions))).collect()
}

pub fn schema(form: &FileForm, descriptions: &Descriptions) -> Value {
    let kind = form.kind;
    let writer = Writer {
        descriptions,
        section: kind.name(),
        takes_rules: kind.takes_rules(),
        is_layered: kind.is_layered(),
    };
    let section = if form.named.is_some() { "file".to_owned() } else { kind.name() };
    let mut root = Writer { section, ..writer.clone() }.plain(&form.known);
    if let Some(named) = &form.named {
        root["additionalProperties"] = writer.value(named);
    }
    match kind {
        FileKind::Map => admit_tables_for_scripts(&mut root),
        FileKind::Settings => {
            let binding = writer.plain(&Form::one_or_several(Form::TEXT));
            root["properties"]["keys"]["patternProperties"] = json!({ r"\.": binding });
        }
        _ => {}
    }
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["$comment"] = format!("{MARK}, which replaces it.").into();
    root["title"] = format!("duskcast: {}", kind.glob()).into();
    root
}

#[derive(Clone)]
struct Writer<'a> {
    descriptions: &'a Descriptions,
    section: String,
    takes_rules: bool,
    is_layered: bool,
}

impl Writer<'_> {
    /// A value, for which a rule may stand.
    fn value(&self, form: &Form) -> Value {
        let mut ways = self.ways(form);
        if !self.takes_rules || matches!(form, Form::Any | Form::Deferred) {
            return either(ways);
        }
        // As one more key of a table, it leaves an editor able to point at a slip in the others.
        match ways.iter_mut().find(|way| way["type"] == "object") {
            Some(table) => admit_rule(table),
            None => ways.push(json!({
                "type": "object",
                // As a pattern, it is not offered after every key.
                "patternProperties": { "^rule$": { "type": "string" } },
                "required": ["rule"],
                "additionalProperties": false,
            })),
        }
        either(ways)
    }

    fn plain(&self, form: &Form) -> Value {
        either(self.ways(form))
    }

    /// A schema for each way in which it can be written.
    fn ways(&self, form: &Form) -> Vec<Value> {
        let only = match form {
            Form::Deferred | Form::Any => true.into(),
            Form::Switch => json!({ "type": "boolean" }),
            Form::Whole(range) => {
                // The ends of a Rust type are no news to an author.
                let low = Some(*range.start()).filter(|&low| low > i32::MIN.into());
                let high = Some(*range.end()).filter(|&high| high < i32::MAX.into());
                without_nulls(json!({ "type": "integer", "minimum": low, "maximum": high }))
            }
            Form::Text(range) => {
                let low = Some(*range.start()).filter(|&low| low > 0);
                let high = Some(*range.end()).filter(|&high| high < usize::MAX);
                without_nulls(json!({ "type": "string", "minLength": low, "maxLength": high }))
            }
            Form::Choice(words) => choice(words),
            Form::Offer(words) => json!({ "type": "string", "anyOf": hint(choice(words)) }),
            Form::TextLike(sample) => return text_like(sample),
            Form::List(item) => return self.list(item),
            Form::Tuple(length, item) => {
                let items = self.value(item);
                json!({ "type": "array", "items": items, "minItems": length, "maxItems": length })
            }
            Form::Table(keys) => self.table(keys),
            Form::Named(both) => {
                let [key, value] = &**both;
                let is_free = [Form::Deferred, Form::TEXT].contains(key);
                without_nulls(json!({
                    "type": "object",
                    "propertyNames": (!is_free).then(|| self.plain(key)),
                    "additionalProperties": self.value(value),
                }))
            }
            Form::Either(forms) => return forms.iter().flat_map(|it| self.ways(it)).collect(),
        };
        vec![only]
    }

    fn list(&self, item: &Form) -> Vec<Value> {
        // A list replaces a list, so its tables are whole.
        let inner = Self { is_layered: false, ..self.clone() };
        let mut list = json!({ "type": "array", "items": inner.value(item) });
        if !matches!(item, Form::Table(_)) {
            return vec![list];
        }
        list["anyOf"] = hint(json!({ "type": "array", "items": any_table() }));
        // A lone table is a list of one, as when `[sign]` is written for `[[sign]]`.
        vec![list, inner.plain(item)]
    }

    fn table(&self, keys: &[Key]) -> Value {
        let property = |key: &Key| {
            let (about, section) = self.descriptions.of(&self.section, key.name).unzip();
            let inner = Self { section: section.unwrap_or_default(), ..self.clone() };
            let mut schema = match key.name {
                "version" => inner.plain(&key.form),
                _ => inner.value(&key.form),
            };
            if let Some((keywords, about)) = schema.as_object_mut().zip(about) {
                keywords.insert("description".into(), about.into());
            }
            (key.name.to_owned(), schema)
        };
        let needed = keys.iter().filter(|key| key.is_needed && !self.is_layered);
        let needed: Vec<_> = needed.map(|key| key.name).collect();
        without_nulls(json!({
            "type": "object",
            "properties": keys.iter().map(property).collect::<Map<_, _>>(),
            "required": (!needed.is_empty()).then_some(needed),
            "additionalProperties": false,
        }))
    }
}

/// Lets `{ rule = … }`, with no other key, stand for a table.
fn admit_rule(table: &mut Value) {
    let about = "A table from rules/, as FILE.KEY, in place of all of this one.";
    if table["additionalProperties"] != false {
        // Among names of the author's choosing, `rule` may be one like any other.
        if table["additionalProperties"] != true {
            let either = json!({ "type": ["string", "object"], "additionalProperties": true });
            table["properties"]["rule"] = either;
            table["properties"]["rule"]["description"] = about.into();
        }
        if let Some(names) = table.get_mut("propertyNames") {
            *names = json!({ "anyOf": [names, { "const": "rule" }] });
        }
        return;
    }
    table["properties"]["rule"] = json!({ "type": "string", "description": about });
    // Tombi takes a schema that does not say otherwise to allow no other keys.
    table["if"] = json!({ "required": ["rule"], "additionalProperties": true });
    table["then"] = json!({ "maxProperties": 1, "additionalProperties": true });
    if let Some(needed) = table.as_object_mut().and_then(|table| table.remove("required")) {
        table["else"] = json!({ "required": needed, "additionalProperties": true });
    }
}

/// For an `anyOf` that refuses nothing, but from which an editor offers `likely`.
fn hint(likely: Value) -> Value {
    json!([likely, { "additionalProperties": true }])
}

fn any_table() -> Value {
    json!({ "type": "object", "additionalProperties": true })
}

/// Ways of different types make one schema, since an editor then says what is wrong with a value,
/// and not just that it fits none of them.
fn either(ways: Vec<Value>) -> Value {
    if let [only] = &ways[..] {
        return only.clone();
    }
    let types: BTreeSet<_> = ways.iter().filter_map(|way| way["type"].as_str()).collect();
    if types.len() < ways.len() || ways.iter().any(|way| way.get("enum").is_some()) {
        return json!({ "anyOf": ways });
    }
    let types: Vec<_> = ways.iter().map(|way| way["type"].clone()).collect();
    let keywords = ways.iter().filter_map(Value::as_object).flat_map(Map::clone);
    keywords.chain([("type".to_owned(), types.into())]).collect()
}

fn choice(words: impl IntoIterator<Item: ToString>) -> Value {
    let mut seen = BTreeSet::new();
    let words = words.into_iter().map(|it| it.to_string()).filter(|it| seen.insert(it.clone()));
    json!({ "type": "string", "enum": words.collect::<Vec<_>>() })
}

fn pattern(pattern: &str) -> Value {
    json!({ "type": "string", "pattern": pattern })
}

fn text_like(sample: &str) -> Vec<Value> {
    let [colour, direction, role] = SAMPLES;
    match sample {
        _ if sample == colour => vec![
            choice(colour::NAMED.map(|(name, _)| name)),
            pattern("^(#?([0-9a-fA-F]{3}){1,2}|gray)$"),
        ],
        _ if sample == direction => {
            let spellings = [Facing::word, Facing::name, Facing::compass];
            vec![choice(spellings.into_iter().flat_map(|spell| Facing::ALL.map(spell)))]
        }
        _ if sample == role => vec![choice(Role::all())],
        FRAMES => vec![pattern("^ *[0-9]+ *(- *[0-9]+ *)?$")],
        _ => vec![json!({ "type": "string" })],
    }
}

/// Any other table of a map is for scripts to read, unless its name is one letter off one of ours.
fn admit_tables_for_scripts(root: &mut Value) {
    let text = Text::new("", "");
    let table = Node::toml(&text).expect("an empty file is TOML");
    let known: Vec<_> = root["properties"].as_object().into_iter().flat_map(Map::keys).collect();
    let guarded = known.iter().filter(|name| !is_a_games_own(name, &table));
    let slips: Vec<_> = guarded.flat_map(|name| slips_of(name)).collect();
    let slips = json!({ "pattern": format!("^({})$", slips.join("|")) });
    root["propertyNames"] = json!({ "anyOf": [{ "enum": known }, { "not": slips }] });

    let mut tables = either(vec![json!({ "type": "array", "items": any_table() }), any_table()]);
    tables["description"] = "A table for scripts, which read it as `map.NAME`.".into();
    root["additionalProperties"] = tables;
}

/// Patterns for `name` with a letter added, lost or changed, or with two that have changed places.
fn slips_of(name: &str) -> Vec<String> {
    let mut slips = vec![format!("{name}.")];
    for index in 0..name.len() {
        let (before, rest) = name.split_at(index);
        let (letter, after) = rest.split_at(1);
        slips.push(format!("{before}(.{letter}|.?){after}"));
        if let Some((next, after)) = after.split_at_checked(1) {
            slips.push(format!("{before}{next}{letter}{after}"));
        }
    }
    slips
}

fn without_nulls(mut schema: Value) -> Value {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|_, value| !value.is_null());
    }
    schema
}

/// Indented, but with each small part on one line, which halves a file.
pub fn laid_out(value: &Value, indent: &str) -> String {
    const WIDEST: usize = 300;
    let line = value.to_string();
    let Some(keywords) = value.as_object().filter(|_| line.len() > WIDEST) else { return line };
    let deeper = format!("{indent}  ");
    let entry = |(key, value)| format!("{deeper}{}: {}", json!(key), laid_out(value, &deeper));
    format!("{{\n{}\n{indent}}}", keywords.iter().map(entry).collect::<Vec<_>>().join(",\n"))
}
