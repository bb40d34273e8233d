//! A unit: men who stay together, with what they know and carry.

use serde::{Deserialize, Serialize};

use super::{FactionId, Stock, is_default};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::{Set, Word, words};
use crate::atlantis::rules::{
    Capacity, ItemId, Mode, Passive, Rules, Skill, SkillId, Trait, Weapon,
};
use crate::english::listed;

words!(
    /// Each is named by the order that sets it.
    Flag {
        Guard = "GUARD", Avoid = "AVOID", Behind = "BEHIND", Hold = "HOLD", AutoTax = "AUTOTAX",
        NoAid = "NOAID", Share = "SHARE", NoCross = "NOCROSS",
    }
);

words!(Reveal { Nothing = "nothing", Unit = "unit", Faction = "faction" });

words!(
    /// Whose food is eaten before silver is spent.
    Consume { Nothing = "nothing", Unit = "unit", Faction = "faction" }
);

words!(
    /// The way of moving that loot must not cost the unit.
    Spoils { All = "all", None = "none", Walk = "walk", Ride = "ride", Fly = "fly", Swim = "swim", Sail = "sail" }
);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Unit {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    pub faction: FactionId,
    pub region: RegionId,
    /// The number of the structure that it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub inside: Option<u32>,
    pub items: Stock,
    /// Each with its days of study for each man.
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Vec<(SkillId, i64)>,
    #[serde(skip_serializing_if = "is_default")]
    pub flags: Set<Flag>,
    #[serde(skip_serializing_if = "is_default")]
    pub reveal: Reveal,
    #[serde(skip_serializing_if = "is_default")]
    pub consume: Consume,
    #[serde(skip_serializing_if = "is_default")]
    pub spoils: Spoils,
    /// What its men pick up first.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<ItemId>,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: Vec<ItemId>,
    #[serde(skip_serializing_if = "is_default")]
    pub combat_spell: Option<SkillId>,
    /// Ships that it is building, each with the work that is left.
    #[serde(skip_serializing_if = "is_default")]
    pub unfinished: Stock,
    /// Movement points saved toward a step that takes more than a month.
    #[serde(skip_serializing_if = "is_default")]
    pub under_way: Option<(Direction, i64)>,
    /// A spell hides it until the next month's spells are cast.
    #[serde(skip_serializing_if = "is_default")]
    pub is_invisible: bool,
    /// The turn in which it last mounted guard.
    #[serde(skip_serializing_if = "is_default")]
    pub guards_since: u32,
    /// Monsters that broke free of a mage have no hoard.
    #[serde(skip_serializing_if = "is_default")]
    pub is_runaway: bool,
}

/// What invisibility adds to stealth.
const INVISIBILITY: i64 = 3;

impl Unit {
    /// No unit grows past this many men and monsters.
    pub const MOST_SOLDIERS: i64 = 1_000_000;

    pub fn new(faction: FactionId, region: RegionId) -> Self {
        Self { name: "Unit".into(), faction, region, ..Self::default() }
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.flags.has(flag)
    }

    pub fn races<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (ItemId, i64)> {
        self.items.iter().filter(|&(item, _)| rules[item].race.is_some())
    }

    pub fn men(&self, rules: &Rules) -> i64 {
        self.races(rules).map(|(_, count)| count).sum()
    }

    /// Its men and its monsters.
    pub fn soldiers(&self, rules: &Rules) -> i64 {
        self.items
            .iter()
            .filter(|&(item, _)| rules[item].is_soldier())
            .map(|(_, count)| count)
            .sum()
    }

    /// A player's creatures do not outlive their men.
    pub fn is_alive(&self, rules: &Rules) -> bool {
        if self.faction.is_player() { self.men(rules) > 0 } else { self.soldiers(rules) > 0 }
    }

    pub fn is_leader(&self, rules: &Rules) -> bool {
        self.items.count(rules.known.leader) > 0
    }

    pub fn is_mage(&self, rules: &Rules) -> bool {
        self.skills.iter().any(|&(skill, _)| rules[skill].magic)
    }

    pub fn is_quartermaster(&self, rules: &Rules) -> bool {
        self.days(rules.known.quartermaster) > 0
    }

    pub fn days(&self, skill: SkillId) -> i64 {
        self.skills.iter().find(|&&(known, _)| known == skill).map_or(0, |&(_, days)| days)
    }

    pub fn set_days(&mut self, skill: SkillId, days: i64) {
        match self.skills.iter_mut().find(|(known, _)| *known == skill) {
            Some(entry) => entry.1 = days,
            None => self.skills.push((skill, days)),
        }
        self.skills.retain(|&(_, days)| days > 0);
    }

    pub fn level(&self, skill: SkillId, rules: &Rules) -> i64 {
        rules.level(self.days(skill))
    }

    /// Its best level in any of `skills` that reaches the level asked there, or 0.
    pub fn level_for(&self, skills: &[(SkillId, i64)], rules: &Rules) -> i64 {
        let levels = skills.iter().map(|&(skill, least)| (self.level(skill, rules), least));
        levels.filter(|(level, least)| level >= least).map(|(level, _)| level).max().unwrap_or(0)
    }

    /// Its best spell of a kind that works by itself, and its level in that.
    pub fn passive<'a>(&self, kind: Passive, rules: &'a Rules) -> Option<(&'a Skill, i64)> {
        let spells = self.skills.iter().map(|&(skill, days)| (&rules[skill], days));
        let spells = spells.filter(|(skill, _)| skill.passive == Some(kind));
        let best = spells.map(|(skill, days)| (skill, rules.level(days))).max_by_key(|it| it.1);
        best.filter(|&(_, level)| level > 0)
    }

    /// The highest level that its least able race can reach.
    pub fn limit(&self, skill: SkillId, rules: &Rules) -> i64 {
        let races = self.items.iter().filter_map(|(item, _)| rules[item].race.as_ref());
        races.map(|race| race.limit_in(skill)).min().unwrap_or(0).min(rules.top_level())
    }

    /// The highest level that the skills it depends on allow.
    pub fn grounding(&self, skill: SkillId, rules: &Rules) -> i64 {
        let allowed = |&(needed, least)| self.level_for(&[(needed, least)], rules);
        rules[skill].needs.iter().map(allowed).min().unwrap_or(rules.top_level())
    }

    /// Whether its men could study a skill further, silver aside, or else why not.
    pub fn can_study(&self, skill: SkillId, rules: &Rules) -> Result<(), String> {
        let level = self.level(skill, rules);
        let is_leader = self.is_leader(rules);
        let needs = rules[skill]
            .needs
            .iter()
            .map(|&(needed, least)| format!("{} {}", rules[needed].label(), least.max(level + 1)));
        Err(match self.skills.iter().find(|&&(known, _)| known != skill && !is_leader) {
            _ if rules[skill].magic && (!is_leader || self.men(rules) != 1) => {
                "Only a single leader can be a mage.".into()
            }
            Some(&(known, _)) => format!(
                "Only leaders know more than one skill, and these men know {}.",
                rules[known].name
            ),
            None if level >= self.limit(skill, rules) => {
                format!("These men can learn no more {}.", rules[skill].name)
            }
            None if level >= self.grounding(skill, rules) => {
                format!("It first takes {}.", listed(needs, "and"))
            }
            None => return Ok(()),
        })
    }

    /// The silver that its men cost each month.
    pub fn upkeep(&self, rules: &Rules) -> i64 {
        self.races(rules).map(|(race, count)| count * rules.upkeep(race)).sum()
    }

    /// Adds men who know `skills`. Days are averaged, and men who are not leaders keep one skill.
    pub fn add_men(&mut self, race: ItemId, count: i64, skills: &[(SkillId, i64)], rules: &Rules) {
        let old = self.men(rules);
        self.items.add(race, count);
        // The spell was cast on so many men, and no more.
        self.is_invisible = false;
        let newcomers = Self { skills: skills.to_vec(), ..Self::default() };
        let mut all: Vec<_> = self.skills.iter().map(|&(skill, _)| skill).collect();
        all.extend(skills.iter().map(|&(skill, _)| skill).filter(|&skill| self.days(skill) == 0));
        for skill in all {
            let days =
                (self.days(skill) * old + newcomers.days(skill) * count) / (old + count).max(1);
            self.set_days(skill, days.min(rules.days(self.limit(skill, rules))));
        }
        if !self.is_leader(rules) {
            let best = self.skills.iter().copied().rev().max_by_key(|&(_, days)| days);
            self.skills = best.into_iter().collect();
        }
    }

    pub fn weight(&self, rules: &Rules) -> i64 {
        self.items
            .iter()
            .map(|(item, count)| rules[item].weight * count)
            .fold(0, i64::saturating_add)
    }

    pub fn capacity(&self, rules: &Rules) -> Capacity {
        let mut total = Capacity::default();
        for (id, count) in self.items.iter() {
            let mut each = rules[id].capacity.map(|capacity| capacity * count);
            if let Some((animal, capacity)) = rules[id].hitched {
                each[Mode::Walk.index()] += capacity * count.min(self.items.count(animal));
            }
            total = std::array::from_fn(|mode| total[mode].saturating_add(each[mode]));
        }
        total
    }

    pub fn can(&self, mode: Mode, rules: &Rules) -> bool {
        self.capacity(rules)[mode.index()] >= self.weight(rules).max(1)
    }

    /// The best way of moving over land that its load allows.
    pub fn mode(&self, rules: &Rules) -> Option<Mode> {
        let capacity = self.capacity(rules);
        let weight = self.weight(rules).max(1);
        [Mode::Fly, Mode::Ride, Mode::Walk]
            .into_iter()
            .find(|mode| capacity[mode.index()] >= weight)
    }

    /// That of its least stealthy member.
    pub fn stealth(&self, rules: &Rules) -> i64 {
        let men = self.men(rules);
        let goods =
            self.items.iter().filter(|&(item, count)| !rules[item].is_soldier() && count >= men);
        let charm = goods.map(|(item, _)| rules[item].stealth).max().unwrap_or(0);
        let of_men = (men > 0).then(|| self.level(rules.known.stealth, rules));
        let monsters = self.items.iter().filter(|&(item, _)| rules[item].monster.is_some());
        let least = monsters.map(|(item, _)| rules[item].stealth).chain(of_men).min().unwrap_or(0);
        least + charm.max(if self.is_invisible { INVISIBILITY } else { 0 })
    }

    pub fn observation(&self, rules: &Rules) -> i64 {
        let best = |is_monster| {
            let items = self.items.iter().map(|(item, _)| &rules[item]);
            let items = items.filter(|item| item.monster.is_some() == is_monster);
            items.map(|item| item.observation).max().unwrap_or(0)
        };
        let true_sight =
            self.passive(Passive::TrueSight, rules).map_or(0, |(_, level)| (level + 1) / 2);
        (self.level(rules.known.observation, rules) + true_sight.max(best(false))).max(best(true))
    }

    pub fn tactics(&self, rules: &Rules) -> i64 {
        let monsters = self.items.iter().filter_map(|(item, _)| rules[item].monster.as_ref());
        monsters.map(|it| it.tactics).fold(self.level(rules.known.tactics, rules), i64::max)
    }

    /// The levels of sailing that it adds to a crew.
    pub fn sailors(&self, rules: &Rules) -> i64 {
        self.men(rules) * self.level(rules.known.sailing, rules)
    }

    /// The riding that counts in a chase. Monsters ride as well as they can.
    pub fn chase(&self, rules: &Rules) -> i64 {
        let most = match self.mode(rules) {
            Some(Mode::Fly) => rules.settings.flying_riding,
            Some(Mode::Ride) => rules.settings.mounted_riding,
            _ => 0,
        };
        if self.men(rules) == 0 { most } else { self.level(rules.known.riding, rules).min(most) }
    }

    /// The level at which it fights with a weapon, if it can use it.
    pub fn level_with(&self, weapon: &Weapon, rules: &Rules) -> Option<i64> {
        let level = weapon.skills.iter().map(|&skill| self.level(skill, rules)).max().unwrap_or(0);
        (level > 0 || !weapon.traits.has(Trait::NeedsSkill)).then_some(level)
    }

    /// Its men who have combat skill or a weapon that they can use.
    pub fn taxers(&self, rules: &Rules) -> i64 {
        if self.level(rules.known.combat, rules) > 0 {
            return self.men(rules);
        }
        let usable = self.items.iter().filter(|&(item, _)| {
            rules.weapon(item).is_some_and(|weapon| self.level_with(weapon, rules).is_some())
        });
        usable.map(|(_, count)| count).sum::<i64>().min(self.men(rules))
    }
}
