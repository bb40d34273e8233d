//! `rules/*.toml`: constants that a mod changes key by key, and that other files refer to.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::VERSION;
use crate::engine::value::Value;
use crate::files::data::{self, Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text};

pub struct Rules<'t>(BTreeMap<&'t str, Node<'t>>);

impl<'t> Rules<'t> {
    /// Each name comes with its files, the lowest first. That one says which keys there are.
    pub fn read(files: &'t BTreeMap<String, Vec<Rc<Text>>>) -> Result<Self, Diagnostics> {
        let mut all = BTreeMap::new();
        for (name, texts) in files {
            let [lowest, above @ ..] = &texts[..] else { continue };
            let base = Node::toml(lowest)?;
            Reader::of_version(&base, VERSION)?.finish(Some(()))?;
            let mut whole = base.clone();
            for text in above {
                let mut own = Node::toml(text)?;
                let reader = Reader::of_version(&own, VERSION)?;
                // A game cannot do without its lists of tables, so an empty one keeps the old.
                own.retain(|key, value| {
                    let holds_tables = base.at(key).all_items().first().is_some_and(Node::is_table);
                    key != "version" && !(holds_tables && value.list().is_some_and(<[_]>::is_empty))
                });
                compare(&own, &[&base], false, &reader);
                reader.finish(Some(()))?;
                own.make_lists(|key| base.find(key).is_some_and(|list| !list.is_table()));
                whole = own.laid_over(whole, usize::MAX);
            }
            all.insert(name.as_str(), whole);
        }
        Ok(Self(all))
    }

    pub fn value(&self, texts: &[Rc<Text>]) -> Value {
        Value::table(self.0.iter().map(|(name, node)| (*name, Value::of(node, texts))))
    }

    /// Replaces each `{ rule = "file.table.key" }` in `root` by what the rules have there.
    pub fn fill(&self, root: &mut Node<'t>) -> Result<(), Diagnostics> {
        let faults = RefCell::new(Vec::new());
        root.substitute(&|node| {
            let path =
                node.find("rule").filter(|it| it.is_text() && node.entries().count() == 1)?;
            let steps: Vec<_> = path.as_str().split('.').collect();
            let unknown = || data::unknown("file of rules", steps[0], self.0.keys().copied());
            let file = self.0.get(steps[0]).ok_or_else(unknown);
            let found = file.and_then(|file| follow(file, &steps[1..]));
            found.map_err(|fault| faults.borrow_mut().push(path.blame(fault))).ok()
        });
        let faults = faults.take();
        if faults.is_empty() { Ok(()) } else { Err(faults.into_iter().collect()) }
    }
}

/// A `*` stands for each table of a list. One that lacks the key gives an empty table.
fn follow<'t>(node: &Node<'t>, steps: &[&str]) -> Result<Node<'t>, Diagnostic> {
    match steps {
        [] => Ok(node.clone()),
        ["*", rest @ ..] => {
            let each = |item: &Node<'t>| follow(item, rest).unwrap_or_else(|_| item.empty_here());
            Ok(node.list_here(node.items().map(each).collect()))
        }
        [key, rest @ ..] => {
            let known = node.entries().map(|(key, _)| key.as_str());
            follow(node.find(key).ok_or_else(|| data::unknown("rule", key, known))?, rest)
        }
    }
}

/// Faults each key of the table `own` that none of `models` has, or that is of another sort.
fn compare(own: &Node<'_>, models: &[&Node<'_>], is_in_list: bool, reader: &Reader<'_>) {
    for (key, value) in own.entries() {
        let name = key.as_str();
        let Some(model) = models.iter().find_map(|model| model.find(name)) else {
            let entries = models.iter().flat_map(|model| model.entries());
            let keys: BTreeSet<_> = entries.map(|(key, _)| key.as_str()).collect();
            reader.fault(key, data::unknown("key", name, keys));
            continue;
        };
        let holds_tables = model.all_items().first().is_some_and(Node::is_table);
        let is_lone_table = holds_tables && value.is_table();
        if sort(model) != sort(value) && !is_lone_table {
            reader.fault(value, Diagnostic::error(format!("`{name}`: expected {}", sort(model))));
            continue;
        }
        for (item, example) in value.items().zip(model.all_items().iter().cycle()) {
            let message = format!("`{name}`: expected {}", sort(example));
            reader.require(sort(item) == sort(example) || !holds_tables, item, message);
        }
        // What a table within a list may hold is for its user to say.
        if holds_tables && !is_in_list {
            let models: Vec<_> = model.items().collect();
            value.items().for_each(|item| compare(item, &models, !model.is_table(), reader));
        }
    }
}

fn sort(node: &Node<'_>) -> &'static str {
    match node {
        _ if node.is_table() => "a table of keys",
        _ if node.list().is_some() => "a list",
        _ if node.is_text() => "text in quotes",
        _ if node.as_switch().is_some() => "true or false",
        _ if node.whole().is_some() => "a whole number",
        _ => "a fraction",
    }
}
