//! Picking some of a camp's soldiers, and making units of them.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::equipment::{self, Slot};
use super::travel::MonthsMarch;
use crate::atlantis::game::{Stock, Unit};
use crate::atlantis::rules::Rules;

/// Soldiers picked for an errand: each part with the place of the band that it is of.
pub type Party = Vec<(usize, Unit)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    /// With their arms.
    Best,
    /// Without them, unless they need a weapon to tax.
    Worst,
}

impl Camp<'_> {
    /// Picks so many of the soldiers who stay.
    pub fn muster(&self, mut men: i64, pick: Pick) -> Party {
        let rules = self.rules;
        let bands = self.bands.iter().enumerate();
        let mut able: Vec<_> = bands.filter(|(_, it)| it.stays() && it.taxers(rules) > 0).collect();
        able.sort_by_key(|(_, band)| match pick {
            Pick::Best => -merit(band, rules),
            Pick::Worst => merit(band, rules),
        });

        let mut party = Party::new();
        for (index, band) in able {
            let wanted = men.min(band.taxers(rules));
            men -= wanted;
            if wanted == band.taxers(rules) {
                party.push((index, band.unit.clone()));
            } else if wanted > 0 {
                party.push((index, part_of(&band.unit, wanted, pick, rules)));
            }
        }
        party
    }

    /// Makes units of a party, and gives their places.
    pub fn detach(&mut self, party: Party) -> Vec<usize> {
        let rules = self.rules;
        let mut places = Vec::new();
        for (source, part) in party {
            let band = &mut self.bands[source];
            if part.men(rules) == band.unit.men(rules) {
                for (item, count) in band.unit.items.clone().iter() {
                    band.leave_behind(item, count - part.items.count(item));
                }
                places.push(source);
            } else {
                let index = self.form(Role::Soldier);
                part.items.iter().for_each(|(item, count)| self.give(source, index, count, item));
                self.bands[index].unit.skills = part.skills;
                places.push(index);
            }
        }
        places
    }

    /// Sends a party off with `months` of its upkeep, or as much of that as `funds` allow.
    pub fn send(&mut self, party: Party, route: &MonthsMarch, months: i64, funds: i64) {
        let upkeep: i64 = party.iter().map(|(_, part)| part.upkeep(self.rules)).sum();
        let leavers = self.detach(party);
        let fare = funds.clamp(0, upkeep * months);
        for index in leavers {
            let band = &mut self.bands[index];
            band.task = Task::Travel(route.clone());
            band.purse = fare.saturating_mul(band.unit.upkeep(self.rules)) / upkeep.max(1);
        }
    }
}

/// Of one of its men, by his training and his gear.
fn merit(band: &Band, rules: &Rules) -> i64 {
    let gear = equipment::held(&band.unit.items, rules).map(|(it, count)| it.merit * count);
    band.unit.days(rules.known.combat) + gear.sum::<i64>() / band.unit.men(rules)
}

fn part_of(unit: &Unit, men: i64, pick: Pick, rules: &Rules) -> Unit {
    let needs_arms = pick == Pick::Best || unit.level(rules.known.combat, rules) == 0;
    let mut items = if needs_arms { best_arms(unit, men, rules) } else { Stock::default() };
    let mut left = men;
    for (race, count) in unit.races(rules) {
        items.add(race, count.min(left));
        left -= count.min(left);
    }
    Unit { items, skills: unit.skills.clone(), ..Unit::default() }
}

/// A weapon, armor and a mount for each of so many men, as far as the unit has them.
fn best_arms(unit: &Unit, men: i64, rules: &Rules) -> Stock {
    let mut held: Vec<_> = equipment::held(&unit.items, rules).collect();
    held.sort_by_key(|(gear, _)| -gear.merit);

    let mut arms = Stock::default();
    for slot in [Slot::Weapon, Slot::Armor, Slot::Mount] {
        let mut left = men;
        for &(gear, count) in held.iter().filter(|(gear, _)| gear.slot == slot) {
            arms.add(gear.item, count.min(left));
            left -= count.min(left);
        }
    }
    arms
}
