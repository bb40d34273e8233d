//! Settings that name rows of the tables.

use std::ops::RangeInclusive;

use toml::Value;

use super::values::Setting;
use crate::atlantis::rules::{ItemId, KindId, Rules, SkillId, TerrainId};

const MOST: usize = 20;

/// Rows in order, as in `["LEAD", "SWOR 2"]`. Only a setting with a range takes the numbers.
#[derive(Clone, Debug, Default)]
pub struct Rows(Vec<(String, i64)>);

impl Setting for Rows {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let entries = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let texts: Option<Vec<_>> = entries.iter().map(Value::as_str).collect();
        let texts = texts.filter(|texts| texts.len() <= MOST);
        let texts = texts.ok_or(format!("it must be a list of up to {MOST} names in quotes"))?;
        texts.into_iter().map(|text| entry(text.trim(), &range)).collect::<Result<_, _>>().map(Self)
    }

    fn show(&self) -> String {
        let entries = self.0.iter().map(|(name, number)| match number {
            1 => name.clone(),
            _ => format!("{name} {number}"),
        });
        if self.0.is_empty() { "none".into() } else { entries.collect::<Vec<_>>().join(", ") }
    }
}

fn entry(text: &str, range: &RangeInclusive<i64>) -> Result<(String, i64), String> {
    let numbered = text.rsplit_once(' ').and_then(|(name, last)| Some((name, last.parse().ok()?)));
    match numbered.filter(|_| *range.end() > 1) {
        Some((name, number)) => {
            Ok((name.trim().into(), i64::read(&Value::Integer(number), range.clone())?))
        }
        None => Ok((text.into(), 1)),
    }
}

impl Rows {
    fn found<I>(&self, find: impl Fn(&str) -> Option<I>) -> Vec<(I, i64)> {
        self.0.iter().filter_map(|(name, number)| Some((find(name)?, *number))).collect()
    }

    fn ids<I>(&self, find: impl Fn(&str) -> Option<I>) -> Vec<I> {
        self.0.iter().filter_map(|(name, _)| find(name)).collect()
    }

    /// These leave out what is disabled.
    pub fn levels(&self, rules: &Rules) -> Vec<(SkillId, i64)> {
        self.found(|name| rules.skill(name))
    }

    pub fn amounts(&self, rules: &Rules) -> Vec<(ItemId, i64)> {
        self.found(|name| rules.item(name))
    }

    pub fn items(&self, rules: &Rules) -> Vec<ItemId> {
        self.ids(|name| rules.item(name))
    }

    pub fn structures(&self, rules: &Rules) -> Vec<KindId> {
        self.ids(|name| rules.structure(name))
    }

    pub fn terrains(&self, rules: &Rules) -> Vec<TerrainId> {
        self.ids(|name| rules.terrains.find(name))
    }
}

impl Rules {
    /// Refuses a setting that has just been given, if it names a row that the tables lack.
    pub(in crate::atlantis::rules) fn check_rows(&self, setting: &str) -> Result<(), String> {
        let world = &self.settings.world;
        let victory = &self.settings.victory;
        let (kind, rows) = match setting.to_lowercase().as_str() {
            "start_items" => ("ItemId", &world.start_items),
            "start_skills" => ("SkillId", &world.start_skills),
            "late_start_skills" => ("SkillId", &world.late_start_skills),
            "gateway_terrains" => ("TerrainId", &world.gateway_terrains),
            "gateway_materials" => ("ItemId", &world.gateway_materials),
            "gateway_food" => ("ItemId", &world.gateway_food),
            "gateway_mounts" => ("ItemId", &world.gateway_mounts),
            "wastes" => ("TerrainId", &victory.wastes),
            "quest_shrines" => ("KindId", &victory.quest_shrines),
            _ => return Ok(()),
        };
        let fault = rows.0.iter().find_map(|(name, _)| self.place_of(kind, name)?.err());
        fault.map_or(Ok(()), |fault| {
            Err(format!("{}; {}", fault.message(), fault.help().unwrap_or_default()))
        })
    }
}
