//! What is told of one unit, to its own faction and to others.

use super::{Goods, Label, Named, SkillReport, UnitDetails, UnitReport};
use crate::atlantis::game::{FactionId, Flag, Game, Stock, Unit, UnitId};
use crate::atlantis::rules::{Class, Item, Rules, Skill};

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
    // What weighs nothing can be kept out of sight.
    let visible = unit
        .items
        .iter()
        .filter(|&(item, _)| is_whole || rules[item].weight > 0 || rules[item].is_soldier());
    let disguise = |item| if is_whole || sees_illusions { item } else { rules.seeming(item) };
    let stock: Stock = visible.map(|(item, count)| (disguise(item), count)).collect();
    let mut items = goods(&stock, rules);
    items.extend(
        unit.unfinished
            .iter()
            .map(|(ship, needs)| Goods { needs: Some(needs), ..Goods::of(&rules[ship], 1) }),
    );
    UnitReport {
        name: unit.name.clone(),
        number: id.0,
        faction: (detail != Detail::Stranger)
            .then(|| Named { name: game[unit.faction].name.clone(), number: unit.faction.0 }),
        flags: unit.flags.iter().filter(shows).collect(),
        items,
        description: Some(unit.description.clone()).filter(|text| !text.is_empty()),
        details: is_whole.then(|| details(unit, rules)),
    }
}

/// Men first and silver last.
fn goods(stock: &Stock, rules: &Rules) -> Vec<Goods> {
    const ORDER: [Class; 6] =
        [Class::Men, Class::Monsters, Class::Weapon, Class::Armor, Class::Battle, Class::Mount];
    let mut items: Vec<_> = stock.iter().collect();
    items.sort_by_key(|&(item, _)| {
        let rank = ORDER.iter().position(|&class| rules[item].is(class));
        (item == rules.known.silver, rank.unwrap_or(ORDER.len()))
    });
    items.into_iter().map(|(item, count)| Goods::of(&rules[item], count)).collect()
}

fn details(unit: &Unit, rules: &Rules) -> UnitDetails {
    let skill = |&(skill, days)| SkillReport {
        label: Label::skill(&rules[skill]),
        level: rules.level(days),
        days,
    };
    let gear = |items: &[_]| items.iter().map(|&item| Label::item(&rules[item], 1)).collect();
    // Only a leader can know a skill and one that it depends on.
    let advanced = rules.all_skills().take(if unit.is_leader(rules) { usize::MAX } else { 0 });
    let can_study = advanced.filter(|&(id, skill)| {
        !skill.needs.is_empty() && unit.grounding(id, rules) > unit.level(id, rules)
    });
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
        can_study: can_study.map(|(_, skill)| Label::skill(skill)).collect(),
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
            name: self.name.clone(),
            faction: FactionId(self.faction.as_ref().map_or(0, |faction| faction.number)),
            items: whole.filter_map(|it| Some((rules.item(&it.label.abbr)?, it.count))).collect(),
            skills: skills.filter_map(|it| Some((rules.skill(&it.label.abbr)?, it.days))).collect(),
            flags: self.flags.iter().copied().collect(),
            combat_spell: spell.and_then(|spell| rules.skill(&spell.abbr)),
            ..Unit::default()
        }
    }
}

impl Label {
    pub fn item(item: &Item, count: i64) -> Self {
        Self { name: item.noun(count).to_owned(), abbr: item.abbr.clone() }
    }

    pub fn skill(skill: &Skill) -> Self {
        Self { name: skill.name.clone(), abbr: skill.abbr.clone() }
    }
}

impl Goods {
    pub fn of(item: &Item, count: i64) -> Self {
        Self { count, label: Label::item(item, count), needs: None }
    }
}
