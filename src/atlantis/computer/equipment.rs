//! Weapons, armor and mounts: what each is worth, who can use it, and how many are lacking.

use super::band::{Band, Role};
use super::camp::Camp;
use crate::atlantis::game::{Stock, Unit};
use crate::atlantis::rules::{Harm, ItemId, Rules, SkillId, Trait, Weapon};

/// In hundredths of a point of a weapon's bonus.
const MOUNT_MERIT: i64 = 50;
const MISSILE_MERIT: i64 = 200;
/// Gear is made until there is this much more than every soldier needs, and half as much again.
const GLUT: i64 = 40;

/// A man uses one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Weapon,
    Armor,
    Mount,
}

#[derive(Clone, Copy, Debug)]
pub struct Equipment {
    pub item: ItemId,
    pub slot: Slot,
    /// In hundredths of a point of a weapon's bonus.
    pub merit: i64,
}

impl Equipment {
    pub fn of(item: ItemId, rules: &Rules) -> Option<Self> {
        let armor = || rules.armor.iter().find(|it| it.0 == item);
        let (slot, merit) = if rules[item].is_soldier() {
            return None;
        } else if let Some(weapon) = rules.weapon(item) {
            let range = MISSILE_MERIT * i64::from(weapon.traits.has(Trait::Ranged));
            (Slot::Weapon, 50 * (weapon.attack + weapon.defence) + range)
        } else if let Some((_, armor)) = armor() {
            (Slot::Armor, 3 * armor.saves[Harm::Slashing as usize])
        } else {
            rules.mounts.iter().find(|it| it.0 == item)?;
            (Slot::Mount, MOUNT_MERIT)
        };
        Some(Self { item, slot, merit })
    }

    /// Only what men of the front rank can use, who know nothing but combat.
    pub fn plain(item: ItemId, rules: &Rules) -> Option<Self> {
        let suits = rules.weapon(item).is_none_or(|weapon| is_for_front_rank(weapon, rules));
        Self::of(item, rules).filter(|gear| suits && gear.merit > 0)
    }

    /// The men of a band who would use it, had they nothing better.
    fn users(self, band: &Band, rules: &Rules) -> i64 {
        let unit = &band.unit;
        let is_user = match self.slot {
            _ if band.is_hired => false,
            Slot::Mount => band.fights() || band.role == Role::Scout,
            Slot::Armor => band.fights(),
            Slot::Weapon => {
                band.role == Role::Soldier
                    && rules.weapon(self.item).is_some_and(|weapon| suits(unit, weapon, rules))
            }
        };
        if is_user { unit.men(rules) } else { 0 }
    }

    /// The men of a band who have nothing as good. It is below 0 if it has some to spare.
    pub fn lack(self, band: &Band, rules: &Rules) -> i64 {
        let held = held(&band.unit.items, rules).filter(|&(other, _)| {
            other.item == self.item || other.outdoes(self) && other.users(band, rules) > 0
        });
        self.users(band, rules) - held.map(|(_, count)| count).sum::<i64>()
    }

    /// How many of these a band has no use for.
    pub fn spare(self, band: &Band, rules: &Rules) -> i64 {
        (-self.lack(band, rules)).clamp(0, band.unit.items.count(self.item))
    }

    /// Of two that are as good, one is taken to be the better, so that both are not spare.
    fn outdoes(self, other: Self) -> bool {
        self.slot == other.slot && (self.merit, self.item) > (other.merit, other.item)
    }
}

/// The gear among some goods.
pub fn held(goods: &Stock, rules: &Rules) -> impl Iterator<Item = (Equipment, i64)> {
    goods.iter().filter_map(|(item, count)| Some((Equipment::of(item, rules)?, count)))
}

fn is_for_front_rank(weapon: &Weapon, rules: &Rules) -> bool {
    weapon.skills.contains(&rules.known.combat) && !weapon.traits.has(Trait::Ranged)
}

fn suits(unit: &Unit, weapon: &Weapon, rules: &Rules) -> bool {
    match weapon.skills.contains(&rules.known.combat) {
        true => is_for_front_rank(weapon, rules) && !is_archer(unit, rules),
        false => weapon.skills.contains(&fighting_skill(unit, rules)),
    }
}

/// The skill that a unit fights with: the best that it has a weapon for, or else combat.
pub fn fighting_skill(unit: &Unit, rules: &Rules) -> SkillId {
    let weapons = unit.items.iter().filter_map(|(item, _)| rules.weapon(item));
    let skills = weapons.flat_map(|weapon| weapon.skills.iter().copied());
    skills.chain([rules.known.combat]).max_by_key(|&it| unit.days(it)).unwrap_or_default()
}

pub fn is_archer(unit: &Unit, rules: &Rules) -> bool {
    let skill = fighting_skill(unit, rules);
    let mut weapons = unit.items.iter().filter_map(|(item, _)| rules.weapon(item));
    skill != rules.known.combat
        && weapons.any(|it| it.traits.has(Trait::Ranged) && it.skills.contains(&skill))
}

/// All the faction's soldiers, and all the gear that it has or is about to get.
#[derive(Default)]
pub struct Armoury {
    pub soldiers: i64,
    pub stock: Stock,
}

impl Armoury {
    pub fn count(camps: &[Camp], rules: &Rules) -> Self {
        let bands = camps.iter().flat_map(|camp| &camp.bands);
        let soldiers = bands.clone().filter(|band| band.role == Role::Soldier);
        let bearers = bands.filter(|band| band.role != Role::Carter);
        Self {
            soldiers: soldiers.map(|band| band.unit.men(rules)).sum(),
            stock: bearers.flat_map(|band| band.unit.items.iter()).collect(),
        }
    }

    /// The soldiers for whom there is nothing as good. It is below 0 if there is a glut.
    pub fn lack(&self, gear: Equipment, rules: &Rules) -> i64 {
        let plain = self.stock.iter().filter_map(|it| Some((Equipment::plain(it.0, rules)?, it.1)));
        let as_good = plain.filter(|(it, _)| it.slot == gear.slot && it.merit >= gear.merit);
        self.soldiers - as_good.map(|(_, count)| count).sum::<i64>()
    }

    pub fn is_glutted(&self, gear: Equipment, rules: &Rules) -> bool {
        -self.lack(gear, rules) > GLUT + self.soldiers / 2
    }
}
