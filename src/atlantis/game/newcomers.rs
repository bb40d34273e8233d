//! The unit with which a new faction starts.

use super::{FactionId, Flag, Game, Reveal, Unit};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;

impl Game {
    /// Adds a player, with its first unit in the Nexus.
    pub fn add_faction(&mut self) -> FactionId {
        self.add_faction_in(Self::NEXUS)
    }

    pub fn add_faction_in(&mut self, region: RegionId) -> FactionId {
        let id = self.add_leaderless_faction();
        self.add_unit(self.first_unit(id, region));
        id
    }

    /// No one joins or restarts once the way to the monolith is open.
    pub fn takes_newcomers(&self) -> bool {
        !self.are_altars_empowered()
    }

    fn first_unit(&self, faction: FactionId, region: RegionId) -> Unit {
        let rules = &*self.rules;
        let settings = &rules.settings.world;
        let mut unit = Unit::new(faction, region);
        unit.items.extend(settings.start_items.amounts(rules));
        unit.reveal = Reveal::Faction;
        unit.flags =
            settings.start_flags.iter().filter_map(|it| Flag::from_word(it.word())).collect();

        let mut skills = settings.start_skills.levels(rules);
        if (1..=i64::from(self.turn + 1)).contains(&settings.late_start_turn) {
            skills.extend(settings.late_start_skills.levels(rules));
        }
        for (skill, level) in skills {
            unit.set_days(skill, rules.days(level).max(unit.days(skill)));
        }
        unit
    }
}
