//! Turns units into squads: each man picks up the best that is left of his unit's gear.

use std::collections::BTreeMap;

use super::Battle;
use super::army::{Army, Blow, Squad};
use crate::atlantis::game::{Flag, Game, Stock, Structure, Unit, UnitId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Attack, Class, Harm, ItemId, Mode, Monster, Mounts, Rules, Trait, Weapon,
};

/// What each man of a squad has.
#[derive(Default)]
struct Kit<'r> {
    weapon: Option<(ItemId, &'r Weapon, i64)>,
    armor: Option<(ItemId, [i64; 8])>,
    /// With the bonus that riding it gives.
    mount: Option<(ItemId, i64)>,
    charms: Vec<ItemId>,
}

/// A unit on the field.
pub struct Fighter<'a> {
    pub id: UnitId,
    pub unit: &'a Unit,
    /// The finished building that it fights from.
    pub building: Option<&'a Structure>,
}

pub fn army(game: &Game, battle: &Battle, side: usize) -> Army {
    let fighter = |&id: &UnitId| {
        let unit = &game[id];
        let building =
            game.structure_around(unit).filter(|it| it.needs == 0 && unit.region == battle.region);
        Fighter { id, unit, building }
    };
    let fighters: Vec<_> = battle.sides[side].iter().map(fighter).collect();
    let ground = game.rules[game[battle.region].terrain].mounts;
    array(&fighters, |id| game.label(id), ground, battle.is_assassination, &game.rules)
}

/// There must be at least one fighter.
pub fn array(
    fighters: &[Fighter],
    label: impl Fn(UnitId) -> String,
    ground: Mounts,
    is_duel: bool,
    rules: &Rules,
) -> Army {
    let mut sheltered = BTreeMap::<u32, i64>::new();
    let mut squads = Vec::new();
    for &Fighter { id, unit, building } in fighters {
        let mut gear = unit.items.clone();
        let blank = Squad { unit: id, unit_name: label(id), ..Squad::default() };
        for (kind, mut left) in unit.items.iter().filter(|&(item, _)| rules[item].is_soldier()) {
            if let Some(monster) = &rules[kind].monster {
                squads.push(monsters(Squad { kind, count: left, ..blank.clone() }, monster, rules));
                continue;
            }
            while left > 0 {
                let kit = Kit::choose(unit, &gear, ground, is_duel, rules);
                let used = building.map(|it| sheltered.entry(it.number).or_default());
                let room = building
                    .zip(used.as_deref())
                    .map_or(0, |(it, used)| rules[it.kind].shelters - used);
                let limits =
                    kit.items().map(|item| gear.count(item)).chain((room > 0).then_some(room));
                let count = limits.fold(left, i64::min);
                kit.items().for_each(|item| gear.add(item, -count));
                used.filter(|_| room > 0).into_iter().for_each(|used| *used += count);
                squads.push(men(
                    Squad { kind, count, ..blank.clone() },
                    unit,
                    &kit,
                    building.filter(|_| room > 0),
                    rules,
                ));
                left -= count;
            }
        }
    }
    if is_duel {
        squads.retain(|squad| squad.nature.is_none());
        squads.truncate(1);
        squads.iter_mut().for_each(|squad| squad.count = 1);
    }
    let tactics = fighters.iter().map(|it| it.unit.tactics(rules)).max().unwrap_or(0);
    Army::new(label(fighters[0].id), tactics, squads)
}

impl<'r> Kit<'r> {
    fn choose(unit: &Unit, gear: &Stock, ground: Mounts, is_duel: bool, rules: &'r Rules) -> Self {
        let has = |item| gear.count(item) > 0;
        let rank = |preferred: &[ItemId], item| {
            preferred.iter().position(|&it| it == item).unwrap_or(usize::MAX)
        };
        let riding = unit.level(rules.known.riding, rules);
        let mount = rules.mounts.iter().find(|&&(item, ref mount)| {
            let flies = rules[item].capacity[Mode::Fly.index()] > 0;
            let suits = ground == Mounts::All || ground == Mounts::Flying && flies;
            has(item) && suits && !is_duel && riding >= mount.least_riding
        });
        let weapons = rules.weapons.iter().filter(|(item, weapon)| {
            has(*item) && (mount.is_some() || !weapon.traits.has(Trait::MountedOnly))
        });
        let weapons = weapons
            .filter_map(|(item, weapon)| Some((*item, weapon, unit.level_with(weapon, rules)?)));
        let armor =
            rules.armor.iter().filter(|(item, armor)| has(*item) && (armor.light || !is_duel));
        let charms = gear.iter().map(|(item, _)| item).filter(|&item| {
            rules[item].effect.is_some()
                && rules[item].is(Class::Battle)
                && rules.weapon(item).is_none()
        });
        Self {
            // From the back rank only a ranged weapon is any use.
            weapon: weapons.min_by_key(|&(item, weapon, _)| {
                (
                    rank(&unit.weapons, item),
                    unit.is(Flag::Behind) && !weapon.traits.has(Trait::Ranged),
                )
            }),
            armor: armor
                .min_by_key(|(item, _)| rank(&unit.armor, *item))
                .map(|(item, it)| (*item, it.saves)),
            mount: mount.map(|(item, mount)| (*item, riding.min(mount.greatest_bonus))),
            charms: charms.collect(),
        }
    }

    fn items(&self) -> impl Iterator<Item = ItemId> {
        let worn =
            [self.weapon.map(|it| it.0), self.armor.map(|it| it.0), self.mount.map(|it| it.0)];
        worn.into_iter().flatten().chain(self.charms.iter().copied())
    }
}

fn men(squad: Squad, unit: &Unit, kit: &Kit, building: Option<&Structure>, rules: &Rules) -> Squad {
    let combat = unit.level(rules.known.combat, rules);
    let riding = kit.mount.map_or(0, |(_, bonus)| bonus);
    let bare = Blow {
        skill: combat + riding,
        each_round: 1,
        every: 1,
        harm: Harm::Crushing,
        ..Blow::default()
    };
    let (blow, parry) = kit.weapon.map_or((bare, bare.skill), |(_, weapon, level)| {
        let has = |it| weapon.traits.has(it);
        let in_attack = has(Trait::RidingBonus);
        let in_defence = has(Trait::RidingBonus) || has(Trait::RidingDefence);
        let blow = Blow {
            kind: match (has(Trait::Ranged), has(Trait::MountedOnly)) {
                (true, _) => Attack::Ranged,
                (false, true) => Attack::Riding,
                (false, false) => Attack::Melee,
            },
            harm: weapon.class,
            skill: level + weapon.attack + riding * i64::from(in_attack),
            each_round: weapon.blows.at(level),
            every: weapon.every,
            is_long: has(Trait::Long),
        };
        (blow, combat + weapon.defence + riding * i64::from(in_defence))
    });

    let spell =
        unit.combat_spell.and_then(|spell| Some((rules[spell].battle?, unit.level(spell, rules))));
    let effects: Vec<_> = spell
        .into_iter()
        .filter(|&(_, level)| level > 0)
        .chain(kit.items().filter_map(|item| rules[item].effect))
        .collect();
    let parry = parry
        + effects
            .iter()
            .map(|&(effect, level)| rules[effect].melee_defence * level)
            .max()
            .unwrap_or(0);
    let against_spells = building.map_or(-rules.settings.battle.open_spell_penalty, |it| it.wards);
    let own = [parry, against_spells, against_spells, against_spells, parry, 0];
    Squad {
        hits: 1,
        blow,
        defence: std::array::from_fn(|kind| {
            own[kind] + building.map_or(0, |it| rules[it.kind].defence[kind])
        }),
        saves: kit.armor.map(|(_, saves)| saves).unwrap_or_default(),
        is_behind: unit.is(Flag::Behind),
        is_sheltered: building.is_some(),
        is_invulnerable: effects
            .iter()
            .any(|&(effect, _)| rules[effect].shields.has(Attack::Unstoppable)),
        effects,
        ..squad
    }
}

/// Creatures fight in the front rank, wherever their mage stands.
fn monsters(squad: Squad, monster: &Monster, rules: &Rules) -> Squad {
    Squad {
        hits: monster.hits,
        blow: Blow {
            skill: monster.combat,
            each_round: monster.attacks,
            every: 1,
            ..Blow::default()
        },
        defence: monster.defence,
        effects: rules[squad.kind].effect.into_iter().collect(),
        is_illusion: monster.illusion_of.is_some(),
        nature: Some(monster.nature),
        ..squad
    }
}
