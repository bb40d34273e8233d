//! `game.in` and `game.out`.

use std::collections::HashSet;
use std::path::Path;

use super::{FactionId, Game, Region, Stock, Structure, Unit, import};
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::files::Diagnostic;
use crate::files::save::Format;

const FORMAT: Format = Format { name: "atlantis", version: 2 };
/// Far above anything that play reaches, and low enough that no sum overflows.
const MOST: i64 = 1_000_000_000;

impl Game {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |message: &str| Diagnostic::error(message).in_file(path);
        let game: Self = match import::is_meant_by(path) {
            true => import::read(path, &[])?,
            false => FORMAT.read(path)?.ok_or_else(|| refuse("there is no such file"))?,
        };
        match game.flaw() {
            Some(flaw) => Err(refuse(&format!("this game is damaged: {flaw}"))),
            None => Ok(game),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        FORMAT.to_bytes(self)
    }

    /// The first thing in it that play could not have brought about. The rules rely on there being none.
    pub fn flaw(&self) -> Option<String> {
        let mut next = 0;
        let is_laid_out = self.levels.iter().enumerate().all(|(index, level)| {
            let fits = |length: i32| match index {
                Level::NEXUS => length == 1,
                _ => (2..=Level::MOST).contains(&length) && length % 2 == 0,
            };
            let is_next = fits(level.width) && fits(level.height) && level.first.0 == next;
            next += if is_next { level.count() } else { 0 };
            is_next
        });
        if !is_laid_out
            || self.levels.len() <= Level::SURFACE
            || next as usize != self.regions.len()
        {
            return Some("its levels do not match its regions".into());
        }
        if !self.starts.iter().chain(&self.gates).all(|&region| self.has_region(region)) {
            return Some("a start city or a gate is nowhere".into());
        }
        if [self.turn, self.last_fleet, self.last_faction.0].iter().any(|&it| i64::from(it) > MOST)
        {
            return Some("it counts too high".into());
        }
        if !self.quests.iter().all(|quest| quest.is_sound(self)) {
            return Some("a quest makes no sense".into());
        }
        let factions = [FactionId::GUARDS, FactionId::MONSTERS];
        if let Some(id) =
            factions.iter().chain(self.factions.keys()).find(|&&id| !self.is_sound_faction(id))
        {
            return Some(format!("faction {id} makes no sense"));
        }
        let mut placed = HashSet::new();
        let is_sound = |&id: &RegionId| {
            let is_here = |&unit| {
                self.units.get(unit).is_some_and(|it| it.region == id) && placed.insert(unit)
            };
            self.is_sound_region(&self[id]) && self[id].units.iter().all(is_here)
        };
        let mut is_sound = is_sound;
        if let Some(id) = self.region_ids().find(|id| !is_sound(id)) {
            return Some(format!("region number {} makes no sense", id.0));
        }
        let is_sound =
            |id, unit| id <= self.last_unit && placed.contains(&id) && self.is_sound_unit(unit);
        let unsound = self.units.iter().find(|&(id, unit)| !is_sound(id, unit));
        unsound.map(|(id, _)| format!("unit {id} makes no sense"))
    }

    fn has_region(&self, region: RegionId) -> bool {
        (region.0 as usize) < self.regions.len()
    }

    fn is_sound_stock(&self, stock: &Stock, most: i64) -> bool {
        stock
            .iter()
            .all(|(item, count)| self.rules.items.contains(item) && (1..=most).contains(&count))
    }

    fn is_sound_faction(&self, id: FactionId) -> bool {
        self.factions.get(&id).is_some_and(|faction| {
            let points = [
                faction.points.war,
                faction.points.trade,
                faction.points.magic,
                faction.points.martial,
            ];
            id <= self.last_faction
                && (0..=Stock::MOST).contains(&faction.unclaimed)
                && points.iter().all(|it| (0..=MOST).contains(it))
                && faction.attitudes.keys().all(|other| self.factions.contains_key(other))
        })
    }

    fn is_sound_region(&self, region: &Region) -> bool {
        let rules = &self.rules;
        let is_sound = |structure: &Structure| {
            rules.structures.contains(structure.kind)
                && structure.leads_to.is_none_or(|to| self.has_region(to))
                && self.is_sound_stock(&structure.ships, MOST)
                && (0..=MOST).contains(&structure.needs)
                && (0..=MOST).contains(&structure.offered)
                && (0..=MOST).contains(&structure.wards)
        };
        rules.terrains.contains(region.terrain)
            && region
                .race
                .is_none_or(|race| rules.items.contains(race) && rules[race].race.is_some())
            && region.has_sound_economy(rules)
            && region.structures.iter().all(is_sound)
    }

    fn is_sound_unit(&self, unit: &Unit) -> bool {
        let rules = &self.rules;
        let is_skill = |skill| rules.skills.contains(skill);
        self.factions.contains_key(&unit.faction)
            && unit.inside.is_none_or(|number| self[unit.region].structure(number).is_some())
            && self.is_sound_stock(&unit.items, Stock::MOST)
            && self.is_sound_stock(&unit.unfinished, MOST)
            && unit.soldiers(rules) <= Unit::MOST_SOLDIERS
            && unit
                .skills
                .iter()
                .all(|&(skill, days)| is_skill(skill) && (0..=MOST).contains(&days))
            && unit
                .spare_days
                .iter()
                .all(|&(it, days)| unit.knows(it) && (1..=MOST).contains(&days))
            && unit.combat_spell.is_none_or(is_skill)
            && unit.weapons.iter().chain(&unit.armor).all(|&item| rules.items.contains(item))
            && unit.prepared.is_none_or(|item| rules.items.contains(item))
            && unit.under_way.is_none_or(|(_, points)| (0..=MOST).contains(&points))
    }
}

/// A game keeps the text of its rule set, so that no later change to those files reaches it.
pub mod rules {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::atlantis::rules::Rules;

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        rules.layers.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Rules>, D::Error> {
        let rules = Rules::from_layers(Vec::deserialize(deserializer)?);
        rules.map(Arc::new).map_err(|faults| de::Error::custom(faults.brief()))
    }
}
