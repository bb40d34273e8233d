//! Where a spell can be aimed, as far as the chart tells.

use super::{Member, Spot, TurnPlanner};
use crate::atlantis::chart::KnownLevel;
use crate::atlantis::orders::{Aim, Order};
use crate::atlantis::report::Place;
use crate::atlantis::rules::geography::{Level, LevelKind, hexes_between};
use crate::atlantis::rules::{Mode, SkillId, Spell};
use crate::atlantis::world;

impl TurnPlanner {
    /// The order that aims a spell at a hex.
    pub fn cast_at(&self, mage: &Member, spell: SkillId, spot: Spot) -> String {
        let level = self.level_number(spot).filter(|_| spot.level != mage.spot.level);
        let level = level.map(|number| format!(" {number}")).unwrap_or_default();
        format!("CAST {} REGION {} {}{level}", self.rules[spell].abbr, spot.x, spot.y)
    }

    fn level(&self, spot: Spot) -> Option<(usize, Level)> {
        world::level_called(&self.rules.settings, &self.chart.levels.get(spot.level)?.name)
    }

    /// As orders number the levels, which is not the order in which they were found.
    fn level_number(&self, spot: Spot) -> Option<usize> {
        self.level(spot).map(|(number, _)| number)
    }

    pub fn spell_range(&self, mage: &Member, spell: SkillId) -> i64 {
        self.rules[spell].reach(mage.before.level(spell, &self.rules))
    }

    /// A level at the size that it has in this world. Until an exit has been seen to lead round
    /// the world, that is taken to be too wide to matter.
    fn at_its_size(&self, small: Level) -> Level {
        let settings = &self.rules.settings;
        let small_surface =
            world::level_called(settings, Place::SURFACE).map_or(1, |it| it.1.width);
        let surface_width = |known: &KnownLevel| {
            let (_, level) = world::level_called(settings, &known.name)?;
            Some(known.width? * small_surface / level.width)
                .filter(|_| level.kind != LevelKind::Abyss)
        };
        let width = self.chart.levels.iter().find_map(surface_width).unwrap_or(2 * Level::MOST);
        Level { width: (small.width * width / small_surface).max(1), ..small }
    }

    /// The hexes between two spots. To or from the abyss it is the least that they can be.
    pub fn spell_distance(&self, from: Spot, to: Spot) -> i64 {
        let levels = self.level(from).zip(self.level(to));
        let usual = usize::from(from.level != to.level);
        let depth = levels.as_ref().map_or(usual, |((a, _), (b, _))| a.abs_diff(*b));
        let surface = world::level_called(&self.rules.settings, Place::SURFACE);
        let across = match levels.zip(surface) {
            Some((((_, here), (_, there)), (_, surface)))
                if ![here.kind, there.kind].contains(&LevelKind::Abyss) =>
            {
                let [here, there, surface] = [here, there, surface].map(|it| self.at_its_size(it));
                self.rules.spell_distance(
                    &surface,
                    (&here, (from.x, from.y)),
                    (&there, (to.x, to.y)),
                )
            }
            _ if from.level == to.level => {
                let width = self.chart.levels[to.level].width.unwrap_or(0);
                hexes_between((from.x, from.y), (to.x, to.y), width)
            }
            _ => 0,
        };
        across + Level::HEXES_APART * depth as i64
    }

    /// Why a spell would fail there.
    pub fn spell_fault(&self, mage: &Member, spell: SkillId, to: Spot) -> Option<String> {
        let rules = &*self.rules;
        let skill = &self.rules[spell];
        // A mage teleports from where its march ends.
        let teleports = skill.cast == Some(Spell::Teleport);
        let from = if teleports { mage.destination() } else { mage.spot };
        let distance = self.spell_distance(from, to);
        let range = self.spell_range(mage, spell);
        let is_wet = self.chart.hexes.get(&to).is_some_and(|it| it.is_water(rules));
        let weight = mage.weight(rules);
        let most = skill.load(mage.before.level(spell, rules));
        if self.chart.is_nexus(from) || self.chart.is_nexus(to) {
            Some("No spell reaches into the Nexus, or out of it.".into())
        } else if distance > range {
            Some(format!("Its {} reaches {range} hexes, and that is {distance} away.", skill.name))
        } else if teleports && is_wet && !mage.can(Mode::Swim, rules) {
            Some("It cannot teleport into water.".into())
        } else {
            (teleports && weight > most)
                .then(|| format!("It weighs {weight}, and can teleport only {most}."))
        }
    }

    /// The same, for the spell that a mage has been told to cast.
    pub(super) fn miscast(&self, mage: &Member) -> Option<String> {
        mage.orders.iter().find_map(|order| {
            let &Order::Cast(spell, Aim::Region { x, y, level }) = order else { return None };
            let is_meant = |&it: &usize| self.level_number(Spot { level: it, x, y }) == level;
            let level = match level {
                None => mage.spot.level,
                Some(_) => (0..self.chart.levels.len()).find(is_meant)?,
            };
            self.spell_fault(mage, spell, self.chart.at(level, x, y)?)
        })
    }
}
