//! Placeholders such as `{look}` that the game would show as they are written.

use super::notes::{Finding, path};
use super::places::Step;
use crate::content::Notes;
use crate::engine::screens::placeholders;
use crate::english::listed;
use crate::files::{Diagnostic, suggestion};

/// `actions` are those that the map's game has of its own.
pub fn in_notes(notes: &Notes, actions: &[String]) -> Vec<Finding> {
    let top = |key| vec![Step::Key(key)];
    let mut texts = Vec::new();
    texts.extend(notes.welcome.iter().map(|text| (top("welcome"), text)));
    texts.extend(notes.ending.iter().map(|text| (top("ending"), text)));
    texts.extend(notes.signs.iter().enumerate().map(|(n, it)| (path("sign", n, "text"), &it.text)));
    texts.extend(notes.items.iter().enumerate().map(|(n, it)| (path("item", n, "text"), &it.text)));

    let mut names = Vec::new();
    names.extend(notes.name.iter().map(|name| (top("name"), name)));
    names.extend(notes.items.iter().enumerate().map(|(n, it)| (path("item", n, "name"), &it.name)));
    let districts = notes.districts.iter().enumerate();
    names.extend(districts.map(|(n, it)| (path("area", n, "name"), &it.name)));

    let mut findings = Vec::new();
    let judges: [&dyn Fn(&str) -> _; 2] = [&|written| in_text(written, actions), &in_name];
    for (values, judge) in [texts, names].into_iter().zip(judges) {
        for (place, value) in values {
            for written in braced(value) {
                let place = [&place[..], &[Step::Words(written.to_owned())]].concat();
                findings.extend(judge(written).map(|warning| (place, warning)));
            }
        }
    }
    findings
}

/// Each `{words}` in `text`, and each word with only one of its braces.
fn braced(text: &str) -> Vec<&str> {
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(brace) = rest.find(['{', '}']) {
        let after = &rest[brace + 1..];
        let tail = after.trim_start_matches(|c| is_name(c) || c == ' ');
        let (start, end) = match (&rest[brace..=brace], tail.starts_with('}')) {
            ("{", true) => (brace, rest.len() - tail.len() + 1),
            ("{", false) => (brace, rest.len() - after.trim_start_matches(is_name).len()),
            _ => (rest[..brace].trim_end_matches(is_name).len(), brace + 1),
        };
        found.extend(Some(&rest[start..end]).filter(|it| it.contains(char::is_alphabetic)));
        rest = &rest[end..];
    }
    found
}

fn in_text(written: &str, own: &[String]) -> Option<Diagnostic> {
    let names = placeholders().map(|action| action.name().to_owned()).chain(own.iter().cloned());
    let known: Vec<_> = names.map(|name| format!("{{{name}}}")).collect();
    if known.iter().any(|it| it == written) {
        return None;
    }
    // The names are short, and a slip is often as near to one as to another.
    let meant = format!("{{{}}}", written.trim_matches(['{', '}', ' ']));
    let near = known.iter().filter(|it| strsim::damerau_levenshtein(it, &meant) <= 1);
    let mut near: Vec<_> = near.map(|it| format!("`{it}`")).collect();
    near.sort();
    let help = match near.len() {
        2.. => format!("did you mean {}?", listed(near, "or")),
        _ => suggestion(&meant, known.iter().map(String::as_str)),
    };
    let message = format!("`{written}` names no key, so it is shown as it is written");
    Some(Diagnostic::warning(message).with_help(help))
}

fn in_name(written: &str) -> Option<Diagnostic> {
    let message =
        format!("`{written}` is shown as it is written: keys are filled in only in texts");
    Some(Diagnostic::warning(message))
}
