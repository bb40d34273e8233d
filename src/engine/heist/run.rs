//! A run: floor after floor, with a fence between them.

use std::rc::Rc;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Command, Event, Floor, Guard, Rules, Tool, layout};
use crate::content::{Content, Map, Masks};
use crate::engine::explore;
use crate::engine::explore::{Game, Progress, World};
use crate::files::{Diagnostic, Diagnostics};
use crate::random::Seed;

/// All the content that a run is played with.
#[derive(Clone)]
pub struct Setting {
    pub rules: Rc<Rules>,
    masks: Masks,
    walking: explore::Rules,
}

impl Setting {
    pub fn load(content: &Content) -> Result<Self, Diagnostics> {
        let loaded = Diagnostics::both(
            Rules::load(content),
            Diagnostics::both(content.masks(), explore::Rules::load(content)),
        );
        loaded.map(|(rules, (masks, walking))| Self { rules: Rc::new(rules), masks, walking })
    }

    pub(super) fn world(&self, map: Map) -> World {
        World {
            map,
            masks: self.masks.clone(),
            rules: explore::Rules { torch_reach: self.rules.torch.reach, ..self.walking },
        }
    }

    fn floor(&self, map: Map, seed: Seed) -> Floor {
        let guards =
            map.notes().guards.iter().map(|post| Guard::posted(post, &self.rules)).collect();
        let progress = Progress::new(&map, map.start().unwrap_or_default(), seed);
        let mut floor =
            Floor::new(Game::new(self.world(map), progress), guards, Rc::clone(&self.rules));
        floor.plan();
        floor
    }

    fn generated_floor(&self, number: usize, seed: Seed) -> Floor {
        let seed = Seed(seed.stream(&format!("floor {number}")).next_u64());
        self.floor(layout::generate(&self.rules.floors[number], seed), seed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub gold: i32,
    pub stones: i32,
    pub coshes: i32,
    pub smoke: i32,
    pub has_shoes: bool,
    /// Of the next floor.
    pub has_plans: bool,
}

impl Kit {
    pub(super) fn muffled(&self, noise: i32) -> i32 {
        if self.has_shoes { noise / 2 } else { noise }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Sneaking,
    /// Between floors.
    Buying,
    Won,
    Caught,
}

/// How a run stands, apart from its floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub seed: Seed,
    pub phase: Phase,
    /// The floor being played or just left, from 0; and how many there are.
    pub floor: usize,
    pub floors: usize,
    pub prizes: i32,
    pub floors_unseen: i32,
    pub turns: u32,
    pub kit: Kit,
}

pub struct Run {
    pub(super) setting: Setting,
    pub(super) standing: Standing,
    pub(super) floor: Floor,
}

impl Run {
    pub fn new(setting: &Setting, seed: Seed) -> Self {
        Self::on(setting, setting.generated_floor(0, seed), setting.rules.floors.len(), seed)
    }

    /// A run of one floor, drawn by hand.
    pub fn of_map(setting: &Setting, map: &Map, seed: Seed) -> Result<Self, Diagnostic> {
        Ok(Self::on(
            setting,
            setting.floor(layout::completed(map, &setting.rules, seed)?, seed),
            1,
            seed,
        ))
    }

    fn on(setting: &Setting, floor: Floor, floors: usize, seed: Seed) -> Self {
        let super::rules::Thief { stones, coshes, smoke, .. } = setting.rules.thief;
        let kit = Kit { gold: 0, stones, coshes, smoke, has_shoes: false, has_plans: false };
        let standing = Standing {
            seed,
            phase: Phase::Sneaking,
            floor: 0,
            floors,
            prizes: 0,
            floors_unseen: 0,
            turns: 0,
            kit,
        };
        Self { setting: setting.clone(), standing, floor }
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    pub fn score(&self) -> i64 {
        let Standing { prizes, floors_unseen, kit, .. } = &self.standing;
        let rules = &self.setting.rules;
        let times = |count: i32, each: i32| i64::from(count) * i64::from(each);
        i64::from(kit.gold)
            + times(*prizes, rules.score.prize)
            + times(*floors_unseen, rules.score.unseen)
    }

    pub fn act(&mut self, command: Command) -> Vec<Event> {
        let standing = &mut self.standing;
        if standing.phase != Phase::Sneaking {
            return Vec::new();
        }
        let before = self.floor.turn;
        let events = self.floor.act(command, &mut standing.kit);
        standing.turns = standing.turns.saturating_add(self.floor.turn - before);
        if events.iter().any(|event| matches!(event, Event::Caught { .. })) {
            standing.phase = Phase::Caught;
        } else if events.contains(&Event::Escaped) {
            standing.prizes += 1;
            standing.floors_unseen += i32::from(!self.floor.was_seen);
            standing.phase =
                if standing.floor + 1 < standing.floors { Phase::Buying } else { Phase::Won };
        }
        events
    }

    /// Whether the fence has `tool` for this thief, at whatever price.
    pub fn is_offered(&self, tool: Tool) -> bool {
        let kit = &self.standing.kit;
        self.standing.phase == Phase::Buying
            && !(tool == Tool::Shoes && kit.has_shoes)
            && !(tool == Tool::Plans && kit.has_plans)
    }

    /// Returns whether it was bought.
    pub fn buy(&mut self, tool: Tool) -> bool {
        let price = self.setting.rules.price(tool);
        if !self.is_offered(tool) || self.standing.kit.gold < price {
            return false;
        }
        let kit = &mut self.standing.kit;
        kit.gold -= price;
        match tool {
            Tool::Stones => kit.stones += 3,
            Tool::Cosh => kit.coshes += 1,
            Tool::Smoke => kit.smoke += 1,
            Tool::Shoes => kit.has_shoes = true,
            Tool::Plans => kit.has_plans = true,
        }
        true
    }

    /// Leaves the fence for the next floor.
    pub fn go_on(&mut self) {
        let standing = &mut self.standing;
        if standing.phase == Phase::Buying {
            standing.floor += 1;
            standing.phase = Phase::Sneaking;
            // The rules may have lost floors since this run was saved.
            self.floor = self.setting.generated_floor(
                standing.floor.min(self.setting.rules.floors.len() - 1),
                standing.seed,
            );
            if std::mem::take(&mut standing.kit.has_plans) {
                self.floor.game.reveal();
            }
        }
    }
}
