//! Reads the fields of one row, each into its place if the file gives it.

use std::ops::RangeInclusive;

use crate::atlantis::rules::{EffectId, Id, ItemId, KindId, Names, Rules, SkillId, TerrainId};
use crate::atlantis::words::{NAME_LIMIT, Set, Word, legal};
use crate::files::{Diagnostic, Table, suggestion};

pub const AMOUNT: RangeInclusive<i32> = 0..=1_000_000;
pub const COUNT: RangeInclusive<i32> = 1..=10_000;
pub const LEVEL: RangeInclusive<i32> = 0..=20;
pub const BONUS: RangeInclusive<i32> = -20..=20;
pub const PERCENT: RangeInclusive<i32> = 0..=100;

/// The number of a row that other rows can name.
pub trait Named: Id {
    fn names(rules: &Rules) -> &Names<Self>;
}

macro_rules! named {
    ($($id:ty: $table:ident),+) => {$(
        impl Named for $id {
            fn names(rules: &Rules) -> &Names<Self> {
                &rules.$table.names
            }
        }
    )+};
}
named!(ItemId: items, SkillId: skills, EffectId: effects, KindId: structures, TerrainId: terrains);

pub struct Fields<'t, 'a>(pub &'t mut Table<'a>);

impl<'a> Fields<'_, 'a> {
    pub fn number(&mut self, key: &'a str, range: RangeInclusive<i32>, place: &mut i64) {
        *place = self.0.number(key, *range.start(), *range.end()).map_or(*place, i64::from);
    }

    pub fn numbers<const N: usize>(
        &mut self,
        key: &'a str,
        range: RangeInclusive<i32>,
        place: &mut [i64; N],
    ) {
        let Some(list) = self.0.get::<Vec<i32>>(key) else { return };
        match <[i32; N]>::try_from(list) {
            Ok(list) if list.iter().all(|it| range.contains(it)) => *place = list.map(i64::from),
            _ => {
                let (low, high) = range.into_inner();
                self.fault(key, format!("`{key}` must be {N} numbers from {low} to {high}"));
            }
        }
    }

    pub fn flag(&mut self, key: &'a str, place: &mut bool) {
        match self.0.get(key) {
            Some(toml::Value::Boolean(flag)) => *place = flag,
            Some(toml::Value::Integer(number @ 0..=1)) => *place = number == 1,
            Some(_) => self.fault(key, format!("`{key}` must be true or false")),
            None => {}
        }
    }

    /// Reports part items at commas and full stops, so a name has none.
    pub fn name(&mut self, key: &'a str) -> Option<String> {
        let name = self.0.get::<String>(key)?;
        if name.is_empty() || legal(&name, NAME_LIMIT) != name || name.contains([',', '.', ';']) {
            let help = format!("use up to {NAME_LIMIT} characters, with no brackets or stops");
            self.0.fault(key, Diagnostic::error("this cannot be a name").with_help(help));
        }
        Some(name)
    }

    pub fn word<T: Word>(&mut self, key: &'a str) -> Option<T> {
        let word = self.0.get::<String>(key)?;
        self.choice(key, &word)
    }

    pub fn words<T: Word>(&mut self, key: &'a str, place: &mut Set<T>) {
        if let Some(words) = self.0.get::<Vec<String>>(key) {
            *place = words.iter().filter_map(|word| self.choice::<T>(key, word)).collect();
        }
    }

    pub fn reference<I: Named>(&mut self, key: &'a str, rules: &Rules) -> Option<I> {
        let name = self.0.get::<String>(key)?;
        self.find(key, &name, rules)
    }

    pub fn references<I: Named>(&mut self, key: &'a str, rules: &Rules, place: &mut Vec<I>) {
        if let Some(names) = self.0.get::<Vec<String>>(key) {
            *place = names.iter().filter_map(|name| self.find(key, name, rules)).collect();
        }
    }

    /// A table whose keys name rows, as in `{ IRON = 3 }`.
    pub fn keyed<I: Named, T: Default>(
        &mut self,
        key: &'a str,
        rules: &Rules,
        read: impl Fn(&mut Fields<'_, 'a>, &'a str, &mut T),
    ) -> Option<Vec<(I, T)>> {
        self.0.table(key, |table| {
            let mut fields = Fields(table);
            let names = fields.0.keys().into_iter();
            let entry = |name| {
                let mut value = T::default();
                read(&mut fields, name, &mut value);
                Some((fields.find(name, name, rules)?, value))
            };
            names.filter_map(entry).collect()
        })
    }

    pub fn amounts<I: Named>(&mut self, key: &'a str, rules: &Rules, place: &mut Vec<(I, i64)>) {
        let read = |fields: &mut Fields<'_, 'a>, name, amount: &mut i64| {
            fields.number(name, 1..=*AMOUNT.end(), amount);
        };
        if let Some(amounts) = self.keyed(key, rules, read) {
            *place = amounts;
        }
    }

    /// One row and a number up to `most`, or `{}` for none.
    pub fn amount<I: Named>(
        &mut self,
        key: &'a str,
        rules: &Rules,
        most: i32,
        place: &mut Option<(I, i64)>,
    ) {
        let read = |fields: &mut Fields<'_, 'a>, name, amount: &mut i64| {
            fields.number(name, 1..=most, amount);
        };
        match self.keyed(key, rules, read).as_deref() {
            Some([_, _, ..]) => self.fault(key, format!("`{key}` takes only one")),
            Some(one) => *place = one.first().copied(),
            None => {}
        }
    }

    pub fn fault(&self, key: &str, message: String) {
        self.0.fault(key, Diagnostic::error(message));
    }

    fn choice<T: Word>(&self, key: &str, word: &str) -> Option<T> {
        T::from_word(word).or_else(|| {
            let fault = Diagnostic::error(format!("`{key}` cannot be `{word}`"));
            self.0.fault(key, fault.with_help(suggestion(word, T::words())));
            None
        })
    }

    fn find<I: Named>(&self, key: &str, name: &str, rules: &Rules) -> Option<I> {
        I::names(rules).find(name).or_else(|| {
            let fault = Diagnostic::error(format!("there is no {} `{name}`", I::NOUN));
            self.0.fault(key, fault.with_help(I::names(rules).advice(name)));
            None
        })
    }
}
