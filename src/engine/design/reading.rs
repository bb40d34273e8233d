//! Reads the sorts of value that are particular to games: scripts, names, masks and variables.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Hook, Hooks, Modifiers, Names, Noun, Piece, Script, Shape, Shapes, Traits, Words};
use crate::content::glyph::{Glyph, unblank};
use crate::engine::value::{Place, Value, Vars};
use crate::files::data::{Form, Node, Reader};
use crate::files::{Diagnostic, Text};

pub struct Reading<'a> {
    pub reader: &'a Reader<'a>,
    pub texts: &'a [Rc<Text>],
    pub names: &'a Names,
    pub shapes: &'a Shapes,
    /// All that have been read.
    pub scripts: RefCell<Vec<Hook>>,
}

impl Reading<'_> {
    /// The value, or else nothing and a fault at `node`.
    pub fn checked<T>(&self, node: &Node<'_>, outcome: Result<T, Diagnostic>) -> Option<T> {
        outcome.map_err(|fault| self.reader.fault_unless_placed(node, fault)).ok()
    }

    pub fn value(&self, node: &Node<'_>) -> Value {
        Value::of(node, self.texts)
    }

    pub fn number(&self, table: &Node<'_>, key: &'static str, low: i32, high: i32) -> Option<i32> {
        let node = table.ask_for(key, || Form::whole(low, high))?;
        self.checked(node, self.value(node).within(low, high).map_err(|it| about(key, it)))
    }

    pub fn switch(&self, table: &Node<'_>, key: &'static str) -> bool {
        self.reader.field(table, key).unwrap_or(false)
    }

    /// The tables of a list such as `[[choice]]`.
    pub fn tables<'n, 't>(&self, parent: &'n Node<'t>, key: &'static str) -> Vec<&'n Node<'t>> {
        let Some(list) = parent.ask_for(key, || Form::list(Form::Deferred)) else {
            return Vec::new();
        };
        let is_sound = list.list().is_some_and(|items| items.iter().all(Node::is_table));
        self.reader.require(is_sound, list, format!("`{key}`: expected tables, as in [[{key}]]"));
        list.items().filter(|item| item.is_table()).collect()
    }

    /// A table whose keys are known, such as `[screen]`.
    pub fn table<'n, 't>(&self, parent: &'n Node<'t>, key: &'static str) -> Option<&'n Node<'t>> {
        let table = parent.ask(key)?;
        self.reader.require(table.is_table(), table, format!("`{key}`: expected a table of keys"));
        table.is_table().then_some(table)
    }

    /// A table of tables, each under a name of the author's choosing.
    pub fn named<'n, 't>(
        &self,
        parent: &'n Node<'t>,
        key: &'static str,
    ) -> Vec<(&'n str, &'n Node<'t>)> {
        let entries = self.reader.table(parent, key).into_iter();
        let is_table = |(name, node): &(&str, &Node<'_>)| {
            let message = format!("`{name}`: expected a table of keys");
            self.reader.require(node.is_table(), node, message);
            node.is_table()
        };
        entries.map(|(name, node)| (name.as_str(), node)).filter(is_table).collect()
    }

    pub fn require_key(&self, table: &Node<'_>, key: &'static str) {
        self.reader.require(table.need(key).is_some(), table, format!("`{key}` is missing"));
    }

    pub fn script(&self, table: &Node<'_>, key: &'static str) -> Option<Hook> {
        self.script_at(table.ask_for(key, || Form::TEXT)?)
    }

    pub fn script_at(&self, node: &Node<'_>) -> Option<Hook> {
        node.note(|| Form::TEXT);
        self.reader.require(node.is_text(), node, "expected a script, in quotes");
        let script = Script::quoted(node.as_str(), Place::of(node, self.texts), "");
        self.scripts.borrow_mut().push(Rc::clone(&script));
        node.is_text().then_some(script)
    }

    pub fn words(&self, table: &Node<'_>, key: &'static str) -> Option<Words> {
        let text: String = self.reader.field(table, key)?;
        let node = table.at(key);
        let words = self.checked(node, Words::parse(&text, &Place::of(node, self.texts)))?;
        for piece in &words.0 {
            if let Piece::Script(script) = piece {
                self.scripts.borrow_mut().push(Rc::clone(script));
            }
        }
        Some(words)
    }

    /// The `on` table, which may have the `known` hooks.
    pub fn hooks(&self, parent: &Node<'_>, known: &[&'static str]) -> Hooks {
        let Some(table) = self.table(parent, "on") else { return Hooks::default() };
        Hooks(known.iter().filter_map(|&name| Some((name, self.script(table, name)?))).collect())
    }

    pub fn name(&self, table: &Node<'_>, key: &'static str, noun: Noun) -> Option<String> {
        self.name_at(table.ask_for(key, || Form::TEXT)?, noun)
    }

    pub fn name_at(&self, node: &Node<'_>, noun: Noun) -> Option<String> {
        let name: String = self.reader.read(node)?;
        self.checked(node, self.names.check(noun, &name)).map(|()| name)
    }

    /// A mask, or the reach of a disc.
    pub fn shape(&self, table: &Node<'_>, key: &'static str) -> Option<Shape> {
        let node = table.ask_for(key, || Traits::form("mask"))?;
        let mut traits = Traits::default();
        self.checked(node, traits.set("mask", &self.value(node), self.shapes))?;
        traits.mask
    }

    pub fn vars(&self, parent: &Node<'_>) -> Vars {
        parent.ask_for("vars", || Form::named(Form::TEXT, Form::Any));
        let var = |(name, node): (&Node<'_>, &Node<'_>)| {
            let value = self.value(node).unplaced();
            let message = "a variable holds whole numbers, true or false, text, or lists of those";
            self.reader.require(!has_gap(&value), node, message);
            (name.as_str().into(), value)
        };
        Rc::new(self.reader.table(parent, "vars").into_iter().map(var).collect())
    }

    /// The `[things]` table: which kind each character of a map stands for.
    pub fn legend(&self, parent: &Node<'_>) -> BTreeMap<char, String> {
        let entry = |(key, node): (&Node<'_>, &Node<'_>)| {
            let Glyph(c) = self.reader.read(key)?;
            let is_free = !matches!(unblank(c), ' ' | '@');
            self.reader.require(is_free, key, "`@` is the start and `i` is a blank: use another");
            Some((c, self.name_at(node, Noun::Kind)?))
        };
        self.reader.table(parent, "things").into_iter().filter_map(entry).collect()
    }

    /// Those keys of `table` that are traits, each tried on `traits`.
    pub fn traits(&self, table: &Node<'_>, traits: &mut Traits) -> BTreeMap<String, Value> {
        let set = |name| {
            let node = table.ask_for(name, || Traits::form(name))?;
            let value = self.value(node);
            let outcome = traits.set(name, &value, self.shapes);
            self.checked(node, outcome.map_err(|fault| about(name, fault)))?;
            Some((name.to_owned(), value))
        };
        Traits::NAMES.into_iter().filter_map(set).collect()
    }

    pub fn modifiers(&self, parent: &Node<'_>) -> Modifiers {
        let mut scratch = Traits::default();
        let sets = self.table(parent, "sets").map(|table| self.traits(table, &mut scratch));
        parent.ask_for("adds", Traits::form_of_amounts);
        let add = |(name, node): (&Node<'_>, &Node<'_>)| {
            let amount = self.reader.entry((name, node))?;
            self.checked(name, scratch.add(name.as_str(), amount, self.shapes))?;
            Some((name.as_str().to_owned(), amount))
        };
        let adds = self.reader.table(parent, "adds").into_iter().filter_map(add).collect();
        Modifiers { sets: sets.unwrap_or_default(), adds }
    }
}

fn has_gap(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_gap),
        Value::Table(table) => table.entries.values().any(has_gap),
        other => *other == Value::Nothing,
    }
}

/// Puts the key before "expected …", as the other readers do.
fn about(key: &str, fault: Diagnostic) -> Diagnostic {
    if !fault.message().starts_with("expected") {
        return fault;
    }
    Diagnostic::error(format!("`{key}`: {}", fault.message()))
}
