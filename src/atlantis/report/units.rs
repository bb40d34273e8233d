//! What is told of one unit, to its own faction and to others.

use super::{Goods, Label, SkillReport, UnitDetails, UnitReport};
use crate::atlantis::game::{FactionId, Flag, Game, Stock, Unit, UnitId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, Item, ItemId, Mode, Rules, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Seen, but not whose it is.
    Stranger,
    Identified,
    Whole,
}

pub fn unit_report(game: &Game, id: UnitId, detail: Detail, sees_illusions: bool) -> UnitReport {
    let unit = &game[id];
    let rules = &*game.rules;
    let is_whole = detail == Detail::Whole;
    let shows = |flag: &Flag| match flag {
        Flag::Guard => true,
        Flag::Avoid | Flag::Behind => detail != Detail::Stranger,
        _ => is_whole,
    };
    let stock = if is_whole { &unit.items } else { &in_sight(unit, sees_illusions, rules) };
    let mut items = listed_goods(stock, rules);
    if !unit.unfinished.is_empty() {
        let unfinished = |(ship, needs)| Goods { needs: Some(needs), ..Goods::of(&rules[ship], 1) };
        let silver = items.len() - usize::from(stock.count(rules.known.silver) > 0);
        items.splice(silver..silver, unit.unfinished.iter().map(unfinished));
    }
    UnitReport {
        name: unit.name.as_str().into(),
        number: id.0,
        faction: (detail != Detail::Stranger).then(|| game.named_faction(unit.faction)),
        flags: unit.flags.iter().filter(shows).collect(),
        items,
        description: Some(unit.description.clone()).filter(|text| !text.is_empty()),
        details: is_whole.then(|| details(unit, rules)),
    }
}

/// What others see of a unit's items. What weighs nothing can be kept out of sight.
fn in_sight(unit: &Unit, sees_illusions: bool, rules: &Rules) -> Stock {
    let is_visible =
        |&(item, _): &(ItemId, i64)| rules[item].weight > 0 || rules[item].is_soldier();
    let disguise = |item| if sees_illusions { item } else { rules.seeming(item) };
    unit.items.iter().filter(is_visible).map(|(item, count)| (disguise(item), count)).collect()
}

/// Men, monsters, arms, mounts, wagons, other goods and silver, each kind in the order of arrival.
pub fn listed_goods(stock: &Stock, rules: &Rules) -> Vec<Goods> {
    let ranked = |(item, count)| ((item == rules.known.silver, rank(&rules[item])), item, count);
    let mut items: Vec<_> = stock.iter().map(ranked).collect();
    items.sort_by_key(|&(rank, ..)| rank);
    items.iter().map(|&(_, item, count)| Goods::of_item(item, count, rules)).collect()
}

fn rank(item: &Item) -> usize {
    let arms = [Class::Weapon, Class::Armor, Class::Battle, Class::Magic];
    let kinds = [
        item.is(Class::Men),
        item.is(Class::Monsters),
        arms.into_iter().any(|class| item.is(class)),
        item.is(Class::Mount),
        item.hitched.is_some() || item.capacity[Mode::Walk.index()] > item.weight,
    ];
    kinds.iter().position(|&is| is).unwrap_or(kinds.len())
}

fn details(unit: &Unit, rules: &Rules) -> UnitDetails {
    let skill = |&(skill, days)| SkillReport {
        label: Label::skill(&rules[skill]),
        level: unit.learnt_level(skill, rules),
        days,
    };
    let gear = |items: &[_]| items.iter().map(|&item| Label::item(&rules[item], 1)).collect();
    UnitDetails {
        reveal: unit.reveal,
        consume: unit.consume,
        spoils: unit.spoils,
        weight: unit.weight(rules),
        capacity: unit.capacity(rules),
        skills: unit.skills.iter().map(skill).collect(),
        combat_spell: unit.combat_spell.map(|spell| Label::skill(&rules[spell])),
        weapons: gear(&unit.weapons),
        armor: gear(&unit.armor),
        prepared: unit.prepared.map(|item| Label::item(&rules[item], 1)),
        can_study: unit.open_skills(rules).map(|skill| Label::skill(&rules[skill])).collect(),
        visited: unit.visited.iter().cloned().collect(),
    }
}

impl UnitReport {
    /// The unit as far as this tells it, so that a reader can ask the rules about it. It stands
    /// nowhere, and lacks any item or skill that `rules` do not have.
    pub fn to_unit(&self, rules: &Rules) -> Unit {
        let whole = self.items.iter().filter(|goods| goods.needs.is_none());
        let skills = self.details.iter().flat_map(|details| &details.skills);
        let spell = self.details.as_ref().and_then(|details| details.combat_spell.as_ref());
        Unit {
            name: self.name.to_string(),
            faction: FactionId(self.faction.as_ref().map_or(0, |faction| faction.number)),
            items: whole.filter_map(|it| Some((it.item(rules)?, it.count))).collect(),
            skills: skills.filter_map(|it| Some((rules.skill(&it.label.abbr)?, it.days))).collect(),
            flags: self.flags.iter().copied().collect(),
            combat_spell: spell.and_then(|spell| rules.skill(&spell.abbr)),
            ..Unit::default()
        }
    }
}

impl Label {
    pub fn item(item: &Item, count: i64) -> Self {
        Self { name: item.noun(count).into(), abbr: item.abbr.as_str().into() }
    }

    pub fn skill(skill: &Skill) -> Self {
        Self { name: skill.name.as_str().into(), abbr: skill.abbr.as_str().into() }
    }
}

impl Goods {
    pub fn of(item: &Item, count: i64) -> Self {
        Self { count, label: Label::item(item, count), ..Self::default() }
    }

    /// An illusion goes by the name of what it seems to be.
    pub fn of_item(item: ItemId, count: i64, rules: &Rules) -> Self {
        let seeming = rules.seeming(item);
        Self { is_illusion: seeming != item, ..Self::of(&rules[seeming], count) }
    }

    /// Which item it is, if `rules` have it.
    pub fn item(&self, rules: &Rules) -> Option<ItemId> {
        let named = rules.item(&self.label.abbr)?;
        if !self.is_illusion {
            return Some(named);
        }
        let mut items = rules.all_items().map(|(item, _)| item);
        items.find(|&item| item != named && rules.seeming(item) == named)
    }
}
