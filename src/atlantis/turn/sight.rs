//! Whom a faction's units in a region can see, tell the faction of, and catch.

use super::Turn;
use crate::atlantis::game::{Attitude, FactionId, Flag, Reveal, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Rules, SkillId};

/// What one faction has in a region, with the best of its figures.
#[derive(Clone, Default)]
pub struct Presence {
    pub has_guard: bool,
    pub sharers: Vec<UnitId>,
    observation: i64,
    pursuit: i64,
    reads_minds: bool,
    /// Those who can gain by watching.
    observers: Vec<UnitId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Hidden,
    Seen,
    Identified,
}

impl Presence {
    pub fn add(&mut self, id: UnitId, unit: &Unit, rules: &Rules) {
        self.has_guard |= unit.is(Flag::Guard);
        self.sharers.extend(unit.is(Flag::Share).then_some(id));
        self.observation = self.observation.max(unit.observation(rules));
        self.pursuit = self.pursuit.max(unit.pursuit(rules));
        self.reads_minds |= unit.reads_minds(rules);
        self.observers.extend((!unit.watching_skills(rules).is_empty()).then_some(id));
    }
}

impl Turn<'_> {
    pub fn sees(&self, faction: FactionId, id: UnitId) -> bool {
        self.sight(faction, id, self.game[id].region) != Sight::Hidden
    }

    pub fn identifies(&self, faction: FactionId, id: UnitId) -> bool {
        self.sight(faction, id, self.game[id].region) == Sight::Identified
    }

    /// How the eyes that `faction` has in `region` take to a unit, if they see it.
    pub fn regard(&self, faction: FactionId, id: UnitId, region: RegionId) -> Option<Attitude> {
        let sight = self.sight(faction, id, region);
        (sight != Sight::Hidden)
            .then(|| self.game.regard(faction, self.game[id].faction, sight == Sight::Identified))
    }

    /// How `faction` would treat a unit where that is, seen or not.
    pub fn attitude_to(&self, faction: FactionId, id: UnitId) -> Attitude {
        self.game.regard(faction, self.game[id].faction, self.identifies(faction, id))
    }

    /// The unit may be about to enter `region`.
    fn sight(&self, faction: FactionId, id: UnitId, region: RegionId) -> Sight {
        let unit = &self.game[id];
        if unit.faction == faction {
            return Sight::Identified;
        }
        let survey = self.survey(region);
        let Some(presence) = survey.presences.get(&faction) else { return Sight::Hidden };
        let notice = unit.notice_in(region, self.rules);
        if !notice.is_seen(presence.observation) {
            Sight::Hidden
        } else if notice.is_identified(presence.observation) || presence.reads_minds {
            Sight::Identified
        } else {
            Sight::Seen
        }
    }

    /// The riding with which a unit gives chase, or its faction does for it.
    pub fn pursuit(&self, hunter: UnitId) -> i64 {
        let unit = &self.game[hunter];
        match self.rules.settings.battle.any_rider_catches {
            true => self.best_pursuit(unit.faction, unit.region),
            false => unit.pursuit(self.rules),
        }
    }

    /// Whether any of the units that `faction` has in `region` could catch a unit.
    pub fn catches(&self, faction: FactionId, id: UnitId, region: RegionId) -> bool {
        self.best_pursuit(faction, region) >= self.flight(id, region)
    }

    /// The riding with which a unit gets away in `region`. No one can at sea, or from indoors.
    pub fn flight(&self, id: UnitId, region: RegionId) -> i64 {
        let unit = &self.game[id];
        let is_indoors = unit.region == region && unit.inside.is_some();
        if is_indoors || self.game.is_water(region) { 0 } else { unit.flight(self.rules) }
    }

    fn best_pursuit(&self, faction: FactionId, region: RegionId) -> i64 {
        self.survey(region).presences.get(&faction).map_or(0, |presence| presence.pursuit)
    }

    /// Gives practice to those of `faction` in `region` whose own eyes make out a stranger.
    pub fn practise_watching(&mut self, faction: FactionId, id: UnitId, region: RegionId) {
        let rules = self.rules;
        let stranger = &self.game[id];
        let is_plain = stranger.faction == faction || stranger.reveal == Reveal::Faction;
        if is_plain || rules.settings.magic.skill_practice_amount == 0 {
            return;
        }
        let stealth = stranger.stealth(rules);
        let survey = self.survey(region);
        for &observer in survey.presences.get(&faction).iter().flat_map(|it| &it.observers) {
            let unit =
                self.game.units.get(observer).filter(|_| !self.practised.contains(&observer));
            if let Some(unit) = unit.filter(|unit| unit.observation(rules) >= stealth) {
                self.practise_any(observer, unit.watching_skills(rules));
            }
        }
    }

    pub fn practise_any(&mut self, id: UnitId, skills: Vec<SkillId>) {
        skills.into_iter().for_each(|skill| self.practise(id, skill));
    }
}
