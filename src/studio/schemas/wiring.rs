//! The settings that tell a TOML language server which schema is for which files.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

use super::forms::FileKind;
use crate::files::data::Node;
use crate::files::{Diagnostic, Diagnostics, Text};

pub struct Tool {
    name: &'static str,
    /// The files that it reads its settings from. A game with none of them gets the first.
    pub files: &'static [&'static str],
    /// The list of tables, each of which gives some files a schema.
    list: &'static str,
    /// The keys within such a table that lead to the schema's path.
    path: &'static [&'static str],
}

pub const TOOLS: [Tool; 2] = [
    Tool {
        name: "Taplo and Even Better TOML",
        files: &[".taplo.toml", "taplo.toml"],
        list: "rule",
        path: &["schema", "path"],
    },
    Tool {
        name: "Tombi",
        files: &[".tombi.toml", "tombi.toml", ".config/tombi.toml"],
        list: "schemas",
        path: &["path"],
    },
];

impl Tool {
    pub fn fresh_settings(&self) -> String {
        let mut file = DocumentMut::new();
        let tables: ArrayOfTables = FileKind::ALL.into_iter().map(|it| self.entry(it)).collect();
        file.insert(self.list, tables.into());
        format!("# Tells {} which schema is for which files.\n\n{file}", self.name)
    }

    /// An author's own settings, with an entry added for each schema that they do not name.
    pub fn amended(&self, old: &Text) -> Result<String, Diagnostics> {
        let root = Node::toml(old)?;
        let list = root.find(self.list);
        let is_named = |kind: &FileKind| {
            let entries = list.into_iter().flat_map(Node::items);
            let mut paths = entries.map(|entry| self.path.iter().fold(entry, |it, key| it.at(key)));
            paths.any(|path| path.as_str().ends_with(&kind.schema_path()))
        };
        let missing = FileKind::ALL.into_iter().filter(|kind| !is_named(kind));
        let missing: Vec<_> = missing.map(|kind| self.entry(kind)).collect();
        if missing.is_empty() {
            return Ok(old.as_str().to_owned());
        }

        let fault = || {
            let message = format!("`{0}`: expected tables, as in [[{0}]]", self.list);
            root.at(self.list).blame(Diagnostic::error(message))
        };
        let plain = old.with_plain_ends();
        let mut file: DocumentMut = plain.parse().map_err(|_| fault())?;
        let new = match file.get_mut(self.list) {
            Some(Item::Value(Value::Array(entries))) => {
                entries.extend(missing.into_iter().map(Table::into_inline_table));
                file.to_string()
            }
            // At the very end, they leave each of the author's lines as it is.
            Some(Item::ArrayOfTables(_)) | None => {
                let mut more = DocumentMut::new();
                more.insert(self.list, ArrayOfTables::from_iter(missing).into());
                let end = if plain.ends_with('\n') || plain.is_empty() { "" } else { "\n" };
                format!("{plain}{end}\n{more}")
            }
            Some(_) => return Err(fault().into()),
        };
        Ok(new.replace('\n', old.line_end()))
    }

    fn entry(&self, kind: FileKind) -> Table {
        let mut entry = Table::new();
        entry.insert("include", value(Array::from_iter([kind.glob()])));
        let path = value(format!("./{}", kind.schema_path()));
        let nest = |inner: Item, key: &&str| {
            let mut table = toml_edit::InlineTable::new();
            TableLike::insert(&mut table, key, inner);
            value(table)
        };
        entry.insert(self.path[0], self.path[1..].iter().rev().fold(path, nest));
        entry
    }
}
