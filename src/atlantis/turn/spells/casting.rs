//! What every spell has in common: its level, its reach and its price.

use crate::atlantis::game::{Attitude, Game, UnitId};
use crate::atlantis::orders::Aim;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::words::titled;
use crate::atlantis::rules::{ItemId, Skill, SkillId, Spell, Way};
use crate::atlantis::turn::context::require;
use crate::atlantis::turn::{Done, Turn};

/// One spell, in one mage's hands.
#[derive(Clone, Copy)]
pub struct Casting<'r> {
    pub mage: UnitId,
    pub spell: SkillId,
    pub skill: &'r Skill,
    pub level: i64,
}

/// Only a spell that works gives practice, or is sensed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Worked,
    Fizzled,
}

impl<'r> Casting<'r> {
    pub fn new(turn: &Turn<'r>, mage: UnitId, spell: SkillId) -> Self {
        Self { mage, spell, skill: &turn.rules[spell], level: turn.game.skill_level(mage, spell) }
    }

    /// Casts it, reports a refusal word for word, and says whether it worked.
    pub fn attempt(
        self,
        turn: &mut Turn,
        aim: Aim,
        perform: fn(&mut Turn, Casting, Aim) -> Done<Outcome>,
    ) -> bool {
        let outcome = perform(turn, self, aim).map_err(|why| turn.error(self.mage, why));
        let has_worked = outcome == Ok(Outcome::Worked);
        if has_worked {
            turn.practise(self.mage, self.spell);
        }
        has_worked
    }

    pub fn strength(self) -> i64 {
        self.skill.strength(self.level)
    }

    pub fn here(self, turn: &Turn) -> RegionId {
        turn.game[self.mage].region
    }

    /// "Earth Lore".
    pub fn title(self) -> String {
        titled(&self.skill.name)
    }

    pub fn tell(self, turn: &mut Turn, text: impl AsRef<str>) {
        turn.event(self.mage, Topic::Spell, text);
    }

    /// Tells of a spell that has worked.
    pub fn succeed(self, turn: &mut Turn, text: impl AsRef<str>) -> Done<Outcome> {
        self.tell(turn, text);
        Ok(Outcome::Worked)
    }

    /// The least level at which it can be aimed so. An artifact's own level is its maker's affair.
    pub fn level_for(self, aim: &Aim) -> i64 {
        match *aim {
            Aim::DetectGates => Skill::DETECTS_GATES,
            Aim::Conjure { item, .. } => {
                let made = self.skill.makes.iter().find(|made| made.item == item);
                made.filter(|made| made.way != Way::Create).map_or(1, |made| made.level.max(1))
            }
            _ => 1,
        }
    }

    pub fn needs_level(self, least: i64) -> Done {
        let why = format!("CAST '{}': Skill level isn't that high.", self.skill.name);
        require(self.level >= least, &why)
    }

    /// Uses up the spell's materials, once nothing else stands in its way.
    pub fn pay(self, turn: &mut Turn) -> Done {
        self.afford(turn, &self.skill.materials)?;
        for &(item, amount) in &self.skill.materials {
            turn.spend(self.mage, item, amount);
        }
        Ok(())
    }

    pub fn afford(self, turn: &Turn, materials: &[(ItemId, i64)]) -> Done {
        let is_short = |&&(item, amount): &&(ItemId, i64)| !turn.can_spend(self.mage, item, amount);
        let Some(&(item, _)) = materials.iter().find(is_short) else { return Ok(()) };
        Err(match self.skill.cast {
            Some(Spell::OpenGate) => "Can't afford to construct a Gate.".into(),
            Some(Spell::Ward) => "Can't afford to engrave Runes of Warding.".into(),
            _ => format!("Doesn't have sufficient {} to create that.", turn.rules[item].name),
        })
    }

    /// The region that an aim names, if the spell reaches it. The world wraps both ways for this.
    pub fn region(self, turn: &Turn, aim: &Aim) -> Done<RegionId> {
        let region = match *aim {
            Aim::Region { x, y, level: Some(level) } => {
                let why = || format!("CAST '{}': Invalid Z coordinate specified.", self.skill.name);
                let level = turn.game.levels.get(level).ok_or_else(why)?;
                level.at(x, y % level.height)
            }
            _ => None,
        };
        self.reach(turn, region)
    }

    pub fn reach(self, turn: &Turn, region: Option<RegionId>) -> Done<RegionId> {
        require(self.level > 0, "CAST: You don't know that spell.")?;
        require(self.here(turn) != Game::NEXUS, "CAST: Spell does not work from the Nexus.")?;
        let region = region.ok_or("CAST: No such region.")?;
        require(region != Game::NEXUS, "CAST: Spell does not work to the Nexus.")?;
        require(self.reaches(turn, region), "CAST: Target region out of range.")?;
        Ok(region)
    }

    pub fn reaches(self, turn: &Turn, to: RegionId) -> bool {
        let game = &*turn.game;
        let from = self.here(turn);
        let place = |region| (game.level_of(region), game.level_of(region).coordinates(region));
        let surface = &game.levels[Level::SURFACE];
        let across = game.rules.spell_distance(surface, place(from), place(to));
        let levels = game.level_index(from).abs_diff(game.level_index(to)) as i64;
        ![from, to].contains(&Game::NEXUS)
            && across + Level::HEXES_APART * levels <= self.skill.reach(self.level)
    }

    /// How a unit takes to the mage.
    pub fn welcome_from(self, turn: &Turn, id: UnitId) -> Attitude {
        turn.attitude_to(turn.game[id].faction, self.mage)
    }
}
