//! What each spell of the rules is good for, and which of them a mage should learn.

use super::equipment::Equipment;
use super::{arming, force};
use crate::atlantis::game::Unit;
use crate::atlantis::rules::{Attack, Conjuring, Rules, SkillId, Spell, Way};

/// How deep a spell's prerequisites are followed.
pub const DEEPEST: usize = 6;

/// The region in which a spell that earns is judged.
const USUAL_WAGE_TENTHS: i64 = 140;
const USUAL_ENTERTAINMENT: i64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Killing,
    Shielding,
    Summoning,
    Earning,
    Scouting,
    Crafting,
}

impl Purpose {
    /// Those that the mages after the first share among them.
    pub const SPECIALITIES: [Self; 5] =
        [Self::Earning, Self::Summoning, Self::Scouting, Self::Crafting, Self::Shielding];

    fn of(spell: SkillId, rules: &Rules) -> Option<Self> {
        let skill = &rules[spell];
        let effect = skill.battle.map(|effect| &rules[effect]);
        let makes = |is: fn(&Conjuring, &Rules) -> bool| skill.makes.iter().any(|it| is(it, rules));
        match skill.cast {
            _ if effect.is_some_and(|it| force::blasts(it, 1) > 0) => Some(Self::Killing),
            _ if effect.is_some_and(|it| it.shields.has(Attack::Energy)) => Some(Self::Shielding),
            Some(Spell::Earn) => Some(Self::Earning),
            Some(Spell::Farsight | Spell::Scout) => Some(Self::Scouting),
            Some(Spell::Conjure) if makes(is_servant) => Some(Self::Summoning),
            Some(Spell::Conjure) if makes(is_for_battle) => Some(Self::Crafting),
            _ => None,
        }
    }
}

/// A creature that is real, and will not turn on its keeper.
pub fn is_servant(made: &Conjuring, rules: &Rules) -> bool {
    let monster = rules[made.item].monster.as_ref();
    let mut bonds = rules.all_skills().flat_map(|(_, skill)| &skill.binds);
    monster.is_some_and(|it| it.illusion_of.is_none() && it.escape == 0)
        && !bonds.any(|bond| bond.item == made.item && bond.risk(1, 1) > 0)
}

pub fn is_for_battle(made: &Conjuring, rules: &Rules) -> bool {
    let is_arms = Equipment::plain(made.item, rules).is_some();
    made.way != Way::Transmute && (is_arms || arming::is_charm(made.item, rules))
}

/// The spells of the rules that are of any use to a computer faction.
pub struct Spellbook(Vec<(SkillId, Purpose)>);

impl Spellbook {
    /// Of spells that are as easy, a faction's `taste` says which comes first.
    pub fn read(rules: &Rules, taste: usize) -> Self {
        let spells = rules.all_skills().filter(|(_, skill)| skill.magic && !skill.no_study);
        let mut spells: Vec<_> =
            spells.filter_map(|(id, _)| Some((id, Purpose::of(id, rules)?))).collect();
        if taste % 2 == 1 {
            spells.reverse();
        }
        Self(spells)
    }

    pub fn spells(&self, purpose: Purpose) -> impl Iterator<Item = SkillId> {
        self.0.iter().filter(move |it| it.1 == purpose).map(|it| it.0)
    }

    /// The spell for a purpose that a mage knows best, or else would soonest learn. One that
    /// earns is judged by what it would bring in, too.
    pub fn favourite(&self, mage: &Unit, purpose: Purpose, rules: &Rules) -> Option<SkillId> {
        self.spells(purpose).min_by_key(|&spell| {
            let days = effort(mage, spell, 1, rules, DEEPEST) + rules.days(1);
            let silver = if purpose == Purpose::Earning {
                rules[spell].earnings(1, USUAL_WAGE_TENTHS, USUAL_ENTERTAINMENT)
            } else {
                1
            };
            (1000 * days / silver.max(1), -mage.days(spell))
        })
    }

    /// The next spell for a purpose, once its favourite is known.
    pub fn next(&self, mage: &Unit, purpose: Purpose, rules: &Rules) -> Option<SkillId> {
        let unknown = self.spells(purpose).filter(|&spell| mage.days(spell) == 0);
        unknown.min_by_key(|&spell| effort(mage, spell, 1, rules, DEEPEST))
    }
}

/// The days of study between a unit and a level of a skill.
fn effort(unit: &Unit, skill: SkillId, level: i64, rules: &Rules, depth: usize) -> i64 {
    let days = rules.days(level) - unit.days(skill);
    let needs = rules[skill].needs.iter().filter(|_| depth > 0 && days > 0);
    let first = needs.map(|&(it, least)| effort(unit, it, least.max(level), rules, depth - 1));
    days.max(0) + first.sum::<i64>()
}
