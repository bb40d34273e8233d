//! Between a TOML value and the text that an author types for it.

use toml_edit::{Array, InlineTable, Item, Value};

use super::keys::{Key, NEEDED, Sort};

/// Whether the key holds text, which is typed without quotes whatever it says.
fn holds_text(sort: Sort) -> bool {
    !matches!(sort, Sort::Switch | Sort::Number | Sort::Mask | Sort::List | Sort::Any)
}

pub fn of_item(item: &Item) -> Option<Value> {
    item.clone().into_value().ok()
}

/// A value on one line, without its comments.
fn written(value: &Value) -> String {
    match value {
        Value::Array(values) => {
            format!("[{}]", values.iter().map(written).collect::<Vec<_>>().join(", "))
        }
        Value::InlineTable(table) => {
            let entry = |(key, value)| format!("{} = {}", toml_edit::Key::new(key), written(value));
            format!("{{ {} }}", table.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        other => other.clone().decorated("", "").to_string(),
    }
}

/// The text that [`read`] turns back into `value`.
pub fn typed(value: &Value, sort: Sort) -> String {
    match value {
        Value::String(text) => {
            let text = text.value();
            let needs_quotes = text.is_empty() || text.trim().parse::<Value>().is_ok();
            if holds_text(sort) || !needs_quotes { text.clone() } else { written(value) }
        }
        Value::Array(values) if sort == Sort::List && !values.is_empty() => {
            let is_plain = |word: &&str| !word.contains([',', '[']) && word.trim() == *word;
            let words: Option<Vec<_>> =
                values.iter().map(|it| it.as_str().filter(is_plain)).collect();
            words.map_or_else(|| written(value), |words| words.join(", "))
        }
        _ => written(value),
    }
}

/// What `text` means for `key`; `None` leaves the key out. What cannot be the right sort of value
/// is kept as text, for the engine to refuse in its own words.
pub fn read(text: &str, key: &Key, old: Option<&Value>) -> Option<Value> {
    // A pasted word often brings its line end along.
    let text = if key.sort.is_long() { text } else { text.trim_end_matches('\n') };
    if text.is_empty() {
        return (key.usual == NEEDED).then(|| "".into());
    }
    let parsed = text.trim().parse::<Value>().ok();
    let parsed = parsed.map(|mut value| {
        value.decor_mut().clear();
        value
    });
    let was_table = old.is_some_and(Value::is_inline_table);
    Some(match parsed {
        Some(Value::InlineTable(table)) if was_table || table.contains_key("rule") => table.into(),
        _ if holds_text(key.sort) => text.into(),
        Some(list @ Value::Array(_)) => list,
        _ if key.sort == Sort::List => {
            let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
            Array::from_iter(words).into()
        }
        Some(value) => value,
        None => text.into(),
    })
}

/// The table that does what a mind of one word does.
pub fn mind_of(word: &str, is_ally: bool) -> InlineTable {
    let (rest, reaction) = match word {
        "search" | "hunt" | "flee" | "keep-distance" => ("stand", word),
        "watch" | "patrol" | "wander" | "sleep" => (word, "hunt"),
        "follow" if is_ally => (word, "hunt"),
        _ => (word, "none"),
    };
    let mut mind = InlineTable::from_iter([("rest", rest), ("reaction", reaction)]);
    if reaction == word {
        // It stands until it sees a foe, whatever else happens.
        let next = InlineTable::from_iter([("hears", "none"), ("hurt", "none")]);
        let within = |inner: InlineTable, key| {
            let mut table = InlineTable::from_iter([(key, inner)]);
            table.set_dotted(true);
            table
        };
        mind.insert("state", ["next", "stand"].into_iter().fold(next, within).into());
    }
    mind
}
