//! The guards of towns and of the Nexus, and the mage who stands behind those of a start city.

use crate::atlantis::game::{FactionId, Flag, Game, Reveal, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Attack, ItemId, Rules, Settings, SkillId};
use crate::random::{Dice, Stream};

const HIGHEST_LEVEL: i64 = 20;

/// What a region's guard is at full strength.
#[derive(Clone, Copy)]
struct Garrison {
    men: i64,
    combat: i64,
    observation: i64,
    is_start_city: bool,
    /// What each wears in a region where no harm can be done.
    amulet: Option<ItemId>,
}

impl Game {
    /// Adds `percent` of a town's full guard, up to the whole of it, and puts it on guard.
    pub fn raise_guards(&mut self, region: RegionId, percent: i64) {
        let rules = self.rules.clone();
        let Some(garrison) = self.garrison(region) else { return };
        let men = garrison.part(percent);
        let (mages, soldiers) = self.town_guards(region);
        for &id in &soldiers {
            garrison.reinforce(&mut self[id], men, &rules);
            self[id].flags.set(Flag::Guard, true);
        }
        if soldiers.is_empty() && men > 0 {
            self.add_unit(garrison.soldiers(region, men, &rules));
        }
        let wants_mage = garrison.is_start_city && rules.settings.inhabitants.start_city_mages > 0;
        if wants_mage && mages.is_empty() && men > 0 {
            self.add_unit(garrison.mage(region, &rules));
        }
    }

    /// What is left of a guard grows. One that is gone may come back if no one has taken its post.
    pub(super) fn regrow_guards(&mut self, region: RegionId, random: &mut Stream) {
        let rules = self.rules.clone();
        let settings = &rules.settings.inhabitants;
        let Some(garrison) = self.garrison(region) else { return };
        let (mages, soldiers) = self.town_guards(region);
        for &id in &soldiers {
            garrison.reinforce(&mut self[id], garrison.part(settings.guard_regen), &rules);
        }
        for &id in &mages {
            self[id].items.set(rules.known.silver, settings.guard_money);
        }
        let is_vacant = mages.is_empty() && soldiers.is_empty() && !self.is_guarded(region);
        if is_vacant && random.percent(settings.guard_return_percent) {
            self.raise_guards(region, settings.guard_regen);
        }
    }

    /// The mages, who stand behind, and the others.
    fn town_guards(&self, region: RegionId) -> (Vec<UnitId>, Vec<UnitId>) {
        let guards = self.units_in(region).filter(|(_, unit)| unit.faction == FactionId::GUARDS);
        guards.map(|(id, _)| id).partition(|&id| self[id].is(Flag::Behind))
    }

    fn garrison(&self, region: RegionId) -> Option<Garrison> {
        let rules = &*self.rules;
        let settings = &rules.settings.inhabitants;
        let garrison = if region == Self::NEXUS || self[region].is_start_city(rules) {
            let mut amulets = rules.all_items().filter(|(_, item)| {
                item.effect.is_some_and(|(it, _)| rules[it].shields.has(Attack::Unstoppable))
            });
            Garrison {
                men: settings.start_city_guard,
                combat: settings.start_city_combat,
                observation: settings.start_city_observation,
                is_start_city: true,
                amulet: amulets.next().map(|(id, _)| id).filter(|_| self.is_safe(region)),
            }
        } else {
            let size = self.town_size(region)?.index() as i64;
            let level = Settings::allowance(&settings.guard_levels, size);
            let men = settings.city_guard * (size + 1);
            Garrison { men, combat: level, observation: level, is_start_city: false, amulet: None }
        };
        Some(garrison).filter(|it| it.men > 0)
    }
}

impl Garrison {
    fn part(self, percent: i64) -> i64 {
        (self.men * percent + 99) / 100
    }

    fn soldiers(self, region: RegionId, men: i64, rules: &Rules) -> Unit {
        let mut unit = recruit("City Guard", region, Flag::Guard);
        self.equip(&mut unit, men, rules.settings.inhabitants.guard_money, rules);
        self.drill(&mut unit, self.combat, rules);
        unit
    }

    /// Newcomers fight as well as the old hands, even if the town has grown since those came.
    fn reinforce(self, unit: &mut Unit, more: i64, rules: &Rules) {
        let settings = &rules.settings.inhabitants;
        let combat = unit.learnt_level(rules.known.combat, rules);
        let men = (unit.men(rules) + more).min(self.men);
        let strength = if settings.guard_money_by_strength { men } else { self.men };
        self.equip(unit, men, settings.guard_money * strength / self.men, rules);
        self.drill(unit, combat, rules);
    }

    fn equip(self, unit: &mut Unit, men: i64, purse: i64, rules: &Rules) {
        let known = &rules.known;
        let race = unit.races(rules).next().map_or(known.leader, |(race, _)| race);
        let wears_plate = self.is_start_city && rules.settings.inhabitants.start_city_guards_plate;
        let gear = [
            (Some(race), men),
            (Some(known.sword), men),
            (self.amulet, men),
            (Some(known.silver), men * purse),
            (wears_plate.then_some(known.plate), men),
        ];
        for (item, count) in gear {
            if let Some(item) = item.filter(|&item| !rules[item].disabled) {
                unit.items.set(item, count);
            }
        }
    }

    fn drill(self, unit: &mut Unit, combat: i64, rules: &Rules) {
        train(unit, rules.known.combat, combat, rules);
        train(unit, rules.known.observation, self.observation, rules);
        if self.is_start_city {
            train(unit, rules.known.tactics, rules.settings.inhabitants.start_city_tactics, rules);
        }
    }

    fn mage(self, region: RegionId, rules: &Rules) -> Unit {
        let settings = &rules.settings.inhabitants;
        let fire = rules.known.fire;
        let mut mage = recruit("City Mage", region, Flag::Behind);
        mage.items.add(rules.known.leader, 1);
        mage.items.extend(self.amulet.map(|amulet| (amulet, 1)));
        mage.items.add(rules.known.silver, settings.guard_money);
        for skill in rules[fire].needs.iter().map(|&(needed, _)| needed).chain([fire]) {
            train(&mut mage, skill, settings.start_city_mages, rules);
        }
        train(&mut mage, rules.known.tactics, settings.start_city_tactics, rules);
        mage.combat_spell = Some(fire).filter(|&fire| mage.knows(fire));
        mage
    }
}

fn recruit(name: &str, region: RegionId, flag: Flag) -> Unit {
    Unit {
        name: name.into(),
        flags: [Flag::Hold, Flag::NoCross, flag].into_iter().collect(),
        reveal: Reveal::Faction,
        ..Unit::new(FactionId::GUARDS, region)
    }
}

fn train(unit: &mut Unit, skill: SkillId, level: i64, rules: &Rules) {
    if !rules[skill].disabled {
        unit.set_days(skill, guard_days(level, rules));
    }
}

/// Guards can be past the top level. Each further one takes as many months as its number.
fn guard_days(level: i64, rules: &Rules) -> i64 {
    let further: i64 = (rules.top_level() + 1..=level).sum();
    rules.days(level) + further * rules.days(1)
}

/// The level that so many days give a guard.
pub fn guard_level(days: i64, rules: &Rules) -> i64 {
    (1..=HIGHEST_LEVEL).take_while(|&level| guard_days(level, rules) <= days).count() as i64
}
