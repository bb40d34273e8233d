//! Who would win a battle, from what a report shows.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Member, Spot, TurnPlanner};
use crate::atlantis::computer::{Stranger, comrades, strangers};
use crate::atlantis::game::{Flag, Structure, Unit, UnitId};
use crate::atlantis::report::Seen;
use crate::atlantis::rules::{Rules, SkillId};
use crate::atlantis::turn::battle;
use crate::atlantis::turn::battle::Fighter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Odds {
    Hopeless,
    Poor,
    Even,
    Good,
    Overwhelming,
}

impl Odds {
    pub fn of(ours: f64, theirs: f64) -> Self {
        match ours / theirs.max(0.1) {
            2.5.. => Self::Overwhelming,
            1.4.. => Self::Good,
            0.9.. => Self::Even,
            0.5.. => Self::Poor,
            _ => Self::Hopeless,
        }
    }

    pub fn word(self) -> &'static str {
        ["hopeless", "poor", "even", "good", "overwhelming"][self as usize]
    }
}

/// A rough measure, for a foe that is out of sight or too large to try a battle with.
/// In unskilled, unarmed men. Numbers count twice over in a battle, so quality counts by its root.
pub fn strength(unit: &Unit, rules: &Rules) -> f64 {
    let worth = |skill: f64| 2_f64.powf(skill.min(40.0) / 2.0);
    let men = unit.men(rules) as f64;
    let mut bonus = 0.0_f64;
    let mut saved = 0.0_f64;
    let mut beasts = 0.0;
    for (item, count) in unit.items.iter() {
        let share = (count as f64 / men.max(1.0)).min(1.0);
        if let Some(weapon) = rules.weapon(item) {
            // Twice the blows are worth one level more.
            let level = unit.level_with(weapon, rules).unwrap_or(0);
            let blows = (weapon.blows.at(level) as f64).log2();
            bonus = bonus.max(share * ((weapon.attack + weapon.defence) as f64 / 2.0 + blows));
        }
        if let Some((_, armor)) = rules.armor.iter().find(|(armor, _)| *armor == item) {
            saved = saved.max(share * armor.saves[0].min(99) as f64 / 100.0);
        }
        if let Some(monster) = &rules[item].monster {
            let size = (monster.attacks as f64 * monster.hits as f64).sqrt();
            beasts += count as f64 * size * worth(monster.combat as f64);
        }
    }
    let skill = unit.level(rules.known.combat, rules) as f64 + bonus;
    let spell = unit.combat_spell.map_or(0, |spell| unit.level(spell, rules));
    men * worth(skill) / (1.0 - saved).sqrt() + beasts + 8.0 * spell as f64
}

/// Others' skills do not show, so their men are taken to have this level of combat.
pub fn seeming_strength(mut unit: Unit, level: i64, rules: &Rules) -> f64 {
    unit.set_days(rules.known.combat, rules.days(level));
    strength(&unit, rules)
}

/// The odds that have been worked out this month, since each takes some battles: by the
/// defenders' units, and by who of ours would fight, and how.
pub type Reckonings = RefCell<HashMap<(Vec<u32>, Vec<Stance>), Odds>>;
/// A unit, whether it is behind, its spell and its structure.
type Stance = (UnitId, bool, Option<SkillId>, Option<u32>);

impl TurnPlanner {
    pub fn odds(&self, spot: Spot, target: &Seen) -> Odds {
        let strangers = self.strangers(spot);
        let target = strangers.iter().find(|it| it.number == target.unit.number);
        let foes: Vec<_> = target.into_iter().flat_map(|it| comrades(it, &strangers)).collect();
        self.odds_against(spot, &foes)
    }

    /// The other factions' units, with the skills that they are likely to have.
    pub(super) fn strangers(&self, spot: Spot) -> Vec<Stranger> {
        let region = self.chart.region(spot);
        region.map(|region| strangers(&self.rules, &self.report, region)).unwrap_or_default()
    }

    /// Of ours who are there, as they start the month: a battle comes before gifts and markets.
    pub(super) fn odds_against(&self, spot: Spot, foes: &[&Stranger]) -> Odds {
        let fights =
            |it: &&Member| it.who.alias.is_none() && (it.attacks() || !it.after.is(Flag::Avoid));
        let ours: Vec<_> = self.plan.at(spot).filter(fights).collect();
        let stance = |it: &&Member| {
            (it.who.unit, it.after.is(Flag::Behind), it.after.combat_spell, it.inside)
        };
        let key = (foes.iter().map(|it| it.number).collect(), ours.iter().map(stance).collect());
        *self.reckonings.borrow_mut().entry(key).or_insert_with(|| {
            let ready = |it: &&Member| {
                let Unit { flags, combat_spell, .. } = it.after;
                Unit { flags, combat_spell, inside: it.inside, ..it.before.clone() }
            };
            let theirs = foes.iter().map(|it| Unit { inside: it.inside, ..it.unit.clone() });
            self.try_battle(spot, [ours.iter().map(ready).collect(), theirs.collect()])
        })
    }

    fn try_battle(&self, spot: Spot, sides: [Vec<Unit>; 2]) -> Odds {
        let rules = &*self.rules;
        let known = &self.chart.hexes[&spot];
        let structures = known.region().into_iter().flat_map(|region| &region.structures);
        let buildings: Vec<_> = (structures.filter(|it| it.needs == 0))
            .filter_map(|it| {
                let kind = rules.structure(&it.kind)?;
                Some(Structure { number: it.number, kind, ..Structure::default() })
            })
            .collect();
        let fighters = sides.each_ref().map(|units| {
            let building = |unit: &Unit| buildings.iter().find(|it| Some(it.number) == unit.inside);
            let fighter = |unit| Fighter { id: UnitId(0), unit, building: building(unit) };
            units.iter().map(fighter).collect::<Vec<_>>()
        });
        let ground = known.terrain(rules).map(|it| it.mounts).unwrap_or_default();
        let Some(trials) = battle::forecast([&fighters[0], &fighters[1]], ground, rules) else {
            let [ours, theirs] =
                sides.map(|units| units.iter().map(|it| strength(it, rules)).sum());
            return Odds::of(ours, theirs);
        };
        match (trials.wins, trials.losses) {
            (100, ..=10) => Odds::Overwhelming,
            (85.., _) => Odds::Good,
            (40.., _) => Odds::Even,
            (1.., _) => Odds::Poor,
            _ => Odds::Hopeless,
        }
    }
}
