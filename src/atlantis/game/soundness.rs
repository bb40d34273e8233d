//! What the rules rely on in a game, and so what a file must have before it is played.

use rustc_hash::FxHashSet;

use super::{FactionId, Game, Region, Stock, Structure, Unit, UnitId};
use crate::atlantis::parallel;
use crate::atlantis::rules::geography::{Level, RegionId};

/// Far above anything that play reaches, and low enough that no sum overflows.
const MOST: i64 = 1_000_000_000;
/// The regions that one core looks over at a time.
const PART: usize = 512;

impl Game {
    /// The first thing in it that play could not have brought about.
    pub fn flaw(&self) -> Option<String> {
        let counters = [self.turn, self.last_fleet, self.last_faction.0];
        let flaw = if !self.is_laid_out() {
            "its levels do not match its regions"
        } else if !self.starts.iter().chain(&self.gates).all(|&region| self.has_region(region)) {
            "a start city or a gate is nowhere"
        } else if counters.iter().any(|&count| i64::from(count) > MOST) {
            "it counts too high"
        } else if !self.quests.iter().all(|quest| quest.is_sound(self)) {
            "a quest makes no sense"
        } else {
            return self.flaw_in_factions().or_else(|| self.flaw_on_the_map());
        };
        Some(flaw.into())
    }

    fn is_laid_out(&self) -> bool {
        let mut next = 0;
        let follow_on = self.levels.iter().enumerate().all(|(index, level)| {
            let fits = |length: i32| match index {
                Level::NEXUS => length == 1,
                _ => (2..=Level::MOST).contains(&length) && length % 2 == 0,
            };
            let is_next = fits(level.width) && fits(level.height) && level.first.0 == next;
            next += if is_next { level.count() } else { 0 };
            is_next
        });
        follow_on && self.levels.len() > Level::SURFACE && next as usize == self.regions.len()
    }

    fn flaw_in_factions(&self) -> Option<String> {
        let needed = [FactionId::GUARDS, FactionId::MONSTERS];
        let id =
            needed.iter().chain(self.factions.keys()).find(|&&id| !self.is_sound_faction(id))?;
        Some(format!("faction {id} makes no sense"))
    }

    /// Each unit must be listed once, in its own region.
    fn flaw_on_the_map(&self) -> Option<String> {
        let regions: Vec<_> = self.region_ids().collect();
        let parts: Vec<_> = regions.chunks(PART).collect();
        let mut flaws = parallel::map(&parts, |part| self.flaw_in(part)).into_iter().flatten();
        flaws.next().or_else(|| self.unlisted_unit().map(|id| format!("unit {id} makes no sense")))
    }

    fn flaw_in(&self, regions: &[RegionId]) -> Option<String> {
        let mut placed = FxHashSet::default();
        for &id in regions {
            let is_here = |&unit| {
                self.units.get(unit).is_some_and(|it| it.region == id) && placed.insert(unit)
            };
            if !self.is_sound_region(&self[id]) || !self[id].units.iter().all(is_here) {
                return Some(format!("region number {} makes no sense", id.0));
            }
            let is_sound = |unit| unit <= self.last_unit && self.is_sound_unit(&self[unit]);
            if let Some(unit) = self[id].units.iter().find(|&&unit| !is_sound(unit)) {
                return Some(format!("unit {unit} makes no sense"));
            }
        }
        None
    }

    fn unlisted_unit(&self) -> Option<UnitId> {
        let listed: FxHashSet<_> = self.regions.iter().flat_map(|region| &region.units).collect();
        self.units.iter().map(|(id, _)| id).find(|id| !listed.contains(id))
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
