//! Town guards and monsters: how they first come, and how they come back.

use super::{FactionId, Flag, Game, Reveal, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, KindId};
use crate::random::{Dice, Stream};

/// A region's chance of new monsters each month is its terrain's frequency in this many.
const MONTHS_TO_RETURN: i64 = 1200;
/// The level of a haven's guards and of its mage.
const HAVEN_LEVEL: i64 = 3;

/// Fills a new world.
pub fn arrive(game: &mut Game) {
    let random = &mut game.stream("inhabitants");
    for region in game.region_ids() {
        game.raise_guards(region, 100);
    }
    for region in game.region_ids() {
        for (number, kind) in game.lairs(region) {
            game.fill_lair(region, number, kind, random);
        }
        if game.guards(region).next().is_none() {
            game.roll_wanderers(region, 100, random);
        }
    }
}

impl Game {
    /// A month's growth. Nothing comes back where a player stands guard.
    pub fn replenish(&mut self, random: &mut Stream) {
        let settings = self.rules.settings.clone();
        let black_keep = self.rules.known.black_keep;
        for region in self.region_ids() {
            if self.guards(region).any(|(_, unit)| unit.faction.is_player()) {
                continue;
            }
            self.raise_guards(region, settings.inhabitants.guard_regen);
            if self.guards(region).next().is_some() {
                continue;
            }
            for (number, kind) in self.lairs(region) {
                let is_empty = kind != black_keep && self.owner(region, number).is_none();
                if is_empty && random.percent(settings.inhabitants.lair_frequency) {
                    self.fill_lair(region, number, kind, random);
                }
            }
            let mut loose = self.units_in(region).filter(|(_, unit)| unit.inside.is_none());
            if !loose.any(|(_, unit)| unit.faction == FactionId::MONSTERS) {
                drop(loose);
                self.roll_wanderers(region, MONTHS_TO_RETURN, random);
            }
        }
    }

    /// Adds a unit of the monsters' faction.
    pub fn add_monsters(&mut self, region: RegionId, kind: ItemId, count: i64) -> Option<UnitId> {
        let name = self.rules[kind].group_name(count);
        let mut unit = Unit { name, ..Unit::new(FactionId::MONSTERS, region) };
        unit.items.add(kind, count);
        unit.flags.set(Flag::Avoid, true);
        self.add_unit(unit)
    }

    /// Makes wild monsters of creatures that were a player's.
    pub fn set_loose(&mut self, region: RegionId, kind: ItemId, count: i64) -> Option<UnitId> {
        let id = self.add_monsters(region, kind, count)?;
        let settings = self.rules.settings.inhabitants.clone();
        self[id].is_runaway = !settings.runaways_hoard;
        self[id].months_to_hoard = settings.monster_no_spoils + settings.monster_spoils_recovery;
        Some(id)
    }

    /// Puts a lair's monsters in it.
    pub fn fill_lair(&mut self, region: RegionId, number: u32, kind: KindId, random: &mut Stream) {
        for (monster, groups) in self.rules[kind].monsters.clone() {
            let count = (0..groups).map(|_| self.group_of(monster, random)).sum();
            if let Some(id) = self.add_monsters(region, monster, count) {
                self[id].inside = Some(number);
                // They fight together, and never leave the lair to do so.
                self[id].flags = [Flag::Hold, Flag::Avoid].into_iter().collect();
            }
        }
    }

    /// Adds `percent` of a town's full guard, up to the whole of it.
    pub fn raise_guards(&mut self, region: RegionId, percent: i64) {
        let rules = self.rules.clone();
        let known = &rules.known;
        let settings = &rules.settings;
        let is_haven = self[region].is_haven() || region == Self::NEXUS;
        let full = match self.town_size(region) {
            _ if is_haven => settings.inhabitants.start_city_guard,
            Some(size) => settings.inhabitants.city_guard * (size.index() as i64 + 1),
            None => return,
        };
        let more = (full * percent + 99) / 100;
        // What is left of a beaten guard takes up its post again.
        let old = self
            .units_in(region)
            .find(|(_, unit)| unit.faction == FactionId::GUARDS && !unit.is(Flag::Behind));
        let recruit = |name: &str, flag| Unit {
            name: name.into(),
            flags: [Flag::Hold, flag].into_iter().collect(),
            reveal: Reveal::Faction,
            ..Unit::new(FactionId::GUARDS, region)
        };
        let id = match old.map(|(id, _)| id) {
            _ if more == 0 => None,
            Some(id) => Some(id),
            None => self.add_unit(recruit("City Guard", Flag::Guard)),
        };
        let Some(id) = id else { return };
        let guard = &mut self[id];
        guard.flags.set(Flag::Guard, true);
        let was_raised = guard.items.is_empty();
        let men = (guard.men(&rules) + more).min(full).max(guard.men(&rules));
        let gear = [
            (known.leader, 1),
            (known.sword, 1),
            (known.plate, is_haven.into()),
            (known.silver, settings.inhabitants.guard_money),
        ];
        for (item, each) in gear.into_iter().filter(|&(item, _)| !rules[item].disabled) {
            guard.items.set(item, each * men);
        }
        let days = rules.days(if is_haven { HAVEN_LEVEL } else { 1 });
        guard.set_days(known.combat, days);
        guard.set_days(known.observation, days);
        if is_haven && was_raised {
            let mut mage = recruit("City Mage", Flag::Behind);
            mage.items.add(known.leader, 1);
            if !rules[known.fire].disabled {
                mage.set_days(known.fire, days);
                mage.combat_spell = Some(known.fire);
            }
            self.add_unit(mage);
        }
    }

    fn lairs(&self, region: RegionId) -> Vec<(u32, KindId)> {
        let lairs = self[region].structures.iter().filter(|it| self.rules[it.kind].is_lair());
        lairs.map(|lair| (lair.number, lair.kind)).collect()
    }

    fn roll_wanderers(&mut self, region: RegionId, out_of: i64, random: &mut Stream) {
        let terrain = &self.rules[self[region].terrain];
        let chance = terrain.frequency * self.rules.settings.inhabitants.wmon_frequency;
        if random.below(100 * out_of) < chance
            && let Some(monster) = random.pick(&terrain.monsters)
        {
            let count = self.group_of(monster, random);
            self.add_monsters(region, monster, count);
        }
    }

    /// From half of the monster's usual group up to the whole.
    fn group_of(&self, monster: ItemId, random: &mut Stream) -> i64 {
        let usual = self.rules[monster].monster.as_ref().map_or(1, |monster| monster.group);
        usual - random.below(usual / 2 + 1).min(usual - 1)
    }
}
