//! Writes the notes out as a rule file.

use toml::{Table, Value};

use super::{Fields, ItemNotes, Kind, MOST_LEVEL, Notes, SOME_EFFECT, is_name};

/// How much of what has been learned is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Everything,
    NamesOnly,
}

struct RuleFile {
    extent: Extent,
    tables: Table,
}

impl RuleFile {
    fn put(&mut self, table: &str, key: &str, row: Table) {
        if let Value::Table(rows) = self.tables.entry(table).or_insert(Table::new().into()) {
            rows.insert(key.into(), row.into());
        }
    }

    fn facts(&self, fields: &Fields) -> Table {
        let mut facts = fields.0.clone();
        facts.retain(|key, _| self.extent == Extent::Everything || key == "name");
        facts
    }

    /// The row of something that has been seen, and so is in play.
    fn row(&self, fields: &Fields) -> Table {
        let mut row = self.facts(fields);
        row.insert("disabled".into(), false.into());
        row
    }
}

impl Notes<'_> {
    pub fn text(&self, extent: Extent) -> String {
        let mut file = RuleFile { extent, tables: self.settings.0.clone() };
        file.tables.insert("version".into(), 1.into());
        for (abbr, notes) in &self.items {
            self.write_item(&mut file, abbr, notes);
        }
        for (abbr, fields) in &self.skills {
            file.put("skills", abbr, file.row(fields));
        }
        for (name, fields) in self.structures.iter().filter(|(name, _)| !self.is_ship(name)) {
            self.write_structure(&mut file, name, fields);
        }
        for (name, fields) in &self.terrains {
            file.put("terrains", &key(name), fields.0.clone());
        }
        file.put(
            "effects",
            SOME_EFFECT,
            Table::from_iter([("verb".into(), "casts a spell".into())]),
        );
        file.tables.to_string()
    }

    fn write_item(&self, file: &mut RuleFile, abbr: &str, notes: &ItemNotes) {
        let (kind, mut row) = self.named_row(abbr, notes);
        row.extend(file.row(&notes.fields));
        if kind == notes.kind {
            row.extend(file.facts(&notes.of_its_kind));
        }
        file.put(kind.table(), abbr, row);

        let uses = [("weapons", &notes.weapon), ("armor", &notes.armor), ("mounts", &notes.mount)];
        for (table, fields) in uses {
            if file.extent == Extent::Everything && !fields.0.is_empty() {
                file.put(table, abbr, fields.0.clone());
            }
        }
    }

    fn write_structure(&self, file: &mut RuleFile, name: &str, fields: &Fields) {
        let mut row = file.row(fields);
        row.insert("name".into(), name.into());
        match self.base.structures.find(name) {
            // A row that has been renamed may have the name that is another's key.
            found if self.base.structure(name).is_some_and(|it| Some(it) != found) => {}
            Some(_) => file.put("structures", name, row),
            None => file.put("structures", &key(name), row),
        }
    }

    /// The row of an item, with its names and with what is assumed of a new one.
    fn named_row(&self, abbr: &str, notes: &ItemNotes) -> (Kind, Table) {
        let known = self.base.items.find(abbr).map(|item| &self.base[item]);
        let mut row = Fields::default();
        let guess = notes.plural.as_ref().map(|it| it.strip_suffix('s').unwrap_or(it).to_owned());
        let singular = notes.singular.clone().or(known.map(|it| it.name.clone())).or(guess);
        let plural = notes.plural.clone().or(known.map(|it| it.plural.clone()));
        row.set("name", singular.filter(|name| is_name(name)).unwrap_or_else(|| abbr.into()));
        plural.into_iter().for_each(|plural| row.set("plural", plural));
        if known.is_none() && notes.kind == Kind::Race {
            let leader = &self.base[self.base.known.leader];
            row.set("weight", leader.weight);
            row.set("walk", leader.capacity.into_iter().max().unwrap_or(0));
            row.set("limit", self.base.top_level().min(MOST_LEVEL));
        }
        (known.map_or(notes.kind, Kind::of), row.0)
    }

    /// A report gives a lone ship as it does a building.
    fn is_ship(&self, name: &str) -> bool {
        let is_it = |it: &ItemNotes| it.kind == Kind::Ship && it.singular.as_deref() == Some(name);
        self.base.items.find(name).is_some_and(|item| self.base[item].ship.is_some())
            || self.items.values().any(is_it)
    }
}

/// A name as the key of a new row.
fn key(name: &str) -> String {
    name.chars().take(32).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect()
}
