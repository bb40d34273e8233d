//! What a turn leaves for the reports, apart from the state of the game.

use std::collections::{BTreeMap, BTreeSet};

use super::events::EventLog;
use super::wrap::WrappedText;
use super::{BattleReport, Clash, Ending, Note, Shared, stories};
use crate::atlantis::game::{Date, Faction, FactionId, Game, Slots, Unit};
use crate::atlantis::orders::Lore;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Passive, Rules, SkillId, Spell};

#[derive(Debug, Default)]
pub struct News {
    pub inboxes: BTreeMap<FactionId, Inbox>,
    pub battles: Vec<Shared<BattleReport>>,
    /// The battles again, as the rest of the world hears of them.
    pub clashes: Vec<Clash>,
    /// For every report, and for `times.N`.
    pub notices: Vec<String>,
    /// For `times.N`.
    pub headlines: Vec<String>,
    /// Each unit's lines in next turn's template.
    pub templates: Slots<Vec<String>>,
    /// The factions that ended this turn. They get one last report.
    pub ended: BTreeMap<FactionId, Faction>,
}

/// One faction's news.
#[derive(Clone, Debug, Default)]
pub struct Inbox {
    pub notices: Vec<String>,
    /// Why this is its last report.
    pub ending: Option<Ending>,
    pub errors: Vec<Note>,
    pub events: EventLog,
    /// By their places in [`News::battles`].
    pub battles: Vec<usize>,
    pub lore: Vec<Lore>,
    /// Regions seen by magic.
    pub visions: Vec<(RegionId, Perception)>,
    /// Regions that its units came into, whether or not they stayed.
    pub passed: BTreeSet<RegionId>,
    pub taxed: BTreeSet<RegionId>,
    pub traded: BTreeSet<RegionId>,
}

/// What a faction's eyes in one region can make out.
#[derive(Clone, Debug, Default)]
pub struct Perception {
    pub observation: i64,
    pub true_sight: i64,
    /// It can tell whose every unit is that it sees.
    pub reads_minds: bool,
    /// The best level of each skill, which is what finds gates and advanced resources.
    pub skills: BTreeMap<SkillId, i64>,
}

impl News {
    /// `times.N`: what everyone may know of the turn.
    pub fn times(&self, game: &Game) -> String {
        let mut wrapped = WrappedText::default();
        wrapped.put(format_args!("The {} Times", game.rules.settings.world.world_name));
        wrapped.put(Date::of(game.turn));
        let battles = self.battles.iter().filter(|battle| !battle.is_assassination).count();
        let census =
            format!("Factions abroad: {}. Battles fought: {battles}.", game.players().count());
        let stories = stories::tell(game, &self.clashes);
        let paragraphs = self.notices.iter().chain(&self.headlines).chain(&stories);
        for paragraph in paragraphs.chain([&census]) {
            wrapped.blank();
            wrapped.put(paragraph);
        }
        wrapped.text
    }
}

impl Perception {
    pub fn add(&mut self, unit: &Unit, rules: &Rules) {
        self.observation = self.observation.max(unit.observation(rules));
        let true_sight = unit.passive(Passive::TrueSight, rules).map_or(0, |(_, level)| level);
        self.true_sight = self.true_sight.max(true_sight);
        self.reads_minds |= unit.reads_minds(rules);
        unit.levels(rules).for_each(|(skill, level)| self.learn(skill, level));
    }

    pub fn merge(&mut self, other: &Self) {
        self.observation = self.observation.max(other.observation);
        self.true_sight = self.true_sight.max(other.true_sight);
        self.reads_minds |= other.reads_minds;
        other.skills.iter().for_each(|(&skill, &level)| self.learn(skill, level));
    }

    pub fn level(&self, skill: SkillId) -> i64 {
        self.skills.get(&skill).copied().unwrap_or(0)
    }

    /// The best level in any skill that casts this.
    pub(super) fn level_in(&self, spell: Spell, rules: &Rules) -> i64 {
        let casting = self.skills.iter().filter(|&(&skill, _)| rules[skill].cast == Some(spell));
        casting.map(|(_, &level)| level).max().unwrap_or(0)
    }

    fn learn(&mut self, skill: SkillId, level: i64) {
        let best = self.skills.entry(skill).or_default();
        *best = level.max(*best);
    }
}
