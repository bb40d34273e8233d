//! One item, creature, lever or lamp.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::index::{Footprint, Slot};
use crate::content::{KeyColour, Map};
use crate::engine::design::{Behaviour, Kind, Mind, State, Traits};
use crate::engine::value::{ThingId, Value, Vars};
use crate::grid::{Cell, Facing};
use crate::walk::Keys;

/// An item, a creature, a lever, a lamp, or the player.
#[derive(Clone, Serialize, Deserialize)]
pub struct Thing {
    pub(crate) id: ThingId,
    #[serde(rename = "kind")]
    pub(crate) kind_name: Rc<str>,
    pub(crate) whereabouts: Whereabouts,
    pub(crate) at: Cell,
    pub(crate) facing: Facing,
    pub(crate) health: Option<i64>,
    pub(crate) vars: Vars,
    /// The traits in which it differs from its kind.
    pub(crate) changes: Rc<BTreeMap<String, Value>>,
    /// How many it stands for, if its kind stacks.
    pub(crate) count: i64,
    pub(crate) pack: Rc<Vec<ThingId>>,
    /// Whether it has the key of each colour.
    pub(crate) key_ring: [bool; 4],
    pub(crate) is_equipped: bool,
    pub(crate) is_lit: bool,
    pub(crate) fuel: Option<i64>,
    /// Each with its turns to go.
    pub(crate) effects: Vec<(String, i64)>,
    /// Time saved up towards its next step.
    pub(crate) energy: u16,
    pub(crate) thoughts: Option<Thoughts>,
    /// Where the player last saw it.
    pub(crate) seen_at: Option<Cell>,
    /// A sign that has been read, or an item that has been put down: no errand for an explorer.
    pub(crate) is_read: bool,

    #[serde(skip)]
    pub(crate) kind: Rc<Kind>,
    /// Its kind's, with its changes, its equipment and its effects.
    #[serde(skip)]
    pub(crate) traits: Rc<Traits>,
    /// The last action for which the journal has it.
    #[serde(skip)]
    pub(crate) stamp: u64,
    /// Where its level's index had it when it last moved, which saves a search if that still holds.
    #[serde(skip)]
    pub(crate) last_slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Whereabouts {
    Level(usize),
    Pack(ThingId),
    /// Made a moment ago.
    Unplaced,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Cell,
    pub facing: Facing,
}

/// What a mind knows and means to do.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Thoughts {
    pub state: Rc<str>,
    /// The state that it rests in.
    pub duty: Rc<str>,
    /// Where it last saw or heard something.
    pub spot: Cell,
    pub patience: i32,
    pub alarm: i32,
    /// The foe that it has in view.
    pub sees: Option<ThingId>,
    pub post: Pose,
    /// The rest of a patrol's round, and which stop it is making for.
    pub route: Rc<[Cell]>,
    pub leg: usize,
    /// With foresight, settled a turn ahead and shown to the player. Only a hunter departs from it.
    pub next: Option<Pose>,
    pub will_strike: bool,
    pub moved_on: Option<u64>,
    /// The last turn that began with it in the player's sight, where only blows are marked.
    #[serde(default)]
    pub glimpsed_on: Option<u64>,
    #[serde(skip)]
    pub state_number: usize,
}

/// The thoughts that change from turn to turn within one state.
#[derive(Clone, Copy)]
pub struct Mood {
    pub spot: Cell,
    pub patience: i32,
    pub alarm: i32,
    pub sees: Option<ThingId>,
}

impl Thoughts {
    pub fn mood(&self) -> Mood {
        Mood { spot: self.spot, patience: self.patience, alarm: self.alarm, sees: self.sees }
    }

    pub fn set_mood(&mut self, mood: Mood) {
        Mood { spot: self.spot, patience: self.patience, alarm: self.alarm, sees: self.sees } =
            mood;
    }

    pub fn new(mind: &Mind, post: Pose) -> Self {
        Self {
            state: Rc::clone(&mind.rest),
            duty: Rc::clone(&mind.rest),
            spot: post.at,
            patience: 0,
            alarm: 0,
            sees: None,
            post,
            route: Rc::default(),
            leg: 0,
            next: None,
            will_strike: false,
            moved_on: None,
            glimpsed_on: None,
            state_number: mind.state(&mind.rest).unwrap_or(0),
        }
    }
}

impl Thing {
    pub(crate) fn new(id: ThingId, kind: &Rc<Kind>) -> Self {
        Self {
            id,
            kind_name: Rc::clone(&kind.name),
            whereabouts: Whereabouts::Gone,
            at: Cell::default(),
            facing: kind.facing.unwrap_or(Facing::Right),
            health: kind.health,
            vars: Rc::clone(&kind.vars),
            changes: Rc::default(),
            count: 1,
            pack: Rc::default(),
            key_ring: [false; 4],
            is_equipped: false,
            is_lit: kind.is_lit && kind.fuel != Some(0),
            fuel: kind.fuel,
            effects: Vec::new(),
            energy: 0,
            thoughts: None,
            seen_at: None,
            is_read: false,
            kind: Rc::clone(kind),
            traits: Rc::clone(&kind.traits),
            stamp: 0,
            last_slot: 0,
        }
    }

    /// Its id.
    pub fn id(&self) -> ThingId {
        self.id
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind_name
    }

    /// What the player calls it.
    pub fn name(&self) -> &str {
        &self.traits.name
    }

    /// The character that it is drawn as.
    pub fn glyph(&self) -> char {
        self.traits.glyph
    }

    /// Its cell, or the last that it stood on.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// The way that it looks.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Its health, if it can be hurt.
    pub fn health(&self) -> Option<i64> {
        self.health
    }

    /// Whether it is still on a map or in a pack.
    pub fn exists(&self) -> bool {
        self.whereabouts != Whereabouts::Gone
    }

    /// What it carries, in the order that it got them.
    pub fn pack(&self) -> &[ThingId] {
        &self.pack
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        Pose { at: self.at, facing: self.facing }
    }

    pub(crate) fn keys(&self) -> Keys {
        if self.traits.master_key {
            return Keys::ALL;
        }
        let mut keys = Keys::default();
        KeyColour::ALL
            .into_iter()
            .filter(|&key| self.key_ring[key as usize])
            .for_each(|key| keys.add(key));
        keys
    }

    #[inline]
    pub(crate) fn state(&self) -> Option<&State> {
        self.kind.mind.as_ref()?.states.get(self.thoughts.as_ref()?.state_number)
    }

    #[inline]
    pub(crate) fn does(&self) -> Option<&Behaviour> {
        self.state().map(|state| &state.does)
    }

    /// A sleeper that is away from its bed is awake, and on its way back.
    #[inline]
    pub(crate) fn is_asleep(&self) -> bool {
        matches!(self.does(), Some(Behaviour::Sleep))
            && self.thoughts.as_ref().is_some_and(|thoughts| thoughts.post.at == self.at)
    }

    #[inline]
    pub(crate) fn is_looking(&self) -> bool {
        !self.traits.blind && !self.is_asleep()
    }

    #[inline]
    pub(crate) fn is_hunting(&self) -> bool {
        matches!(self.does(), Some(Behaviour::Hunt))
    }

    /// Whether a turn with no foe in view leaves its mind as it is.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.thoughts.as_ref().is_some_and(|thoughts| thoughts.sees.is_none())
            && self.state().is_some_and(|state| state.turns.is_none())
    }

    #[inline]
    pub(crate) fn may_shine(&self) -> bool {
        self.traits.light.is_some() || !self.pack.is_empty()
    }

    /// Whether the ground, and the keys that it has, let it onto `cell`.
    #[inline]
    pub(crate) fn can_enter(&self, map: &Map, cell: Cell) -> bool {
        map.walkable().contains(cell)
            && (!map.solid().contains(cell) || self.keys().can_enter(map, cell))
    }

    /// The keys with which it holds doors open.
    #[inline]
    pub(crate) fn opens(&self) -> Option<Keys> {
        (self.traits.opens && !self.traits.still && !self.is_asleep()).then(|| self.keys())
    }

    pub(crate) fn footprint(&self) -> Option<Footprint> {
        let Whereabouts::Level(level) = self.whereabouts else { return None };
        let traits = &self.traits;
        let may_shine = self.may_shine();
        let thinks = self.thoughts.is_some();
        Some(Footprint {
            id: self.id,
            level,
            at: self.at,
            kind: self.kind.number,
            blocks: traits.blocks,
            solid: traits.solid,
            may_shine,
            thinks,
            is_trigger: self.kind.on.get("enter").is_some(),
            acts: thinks
                || may_shine
                || !self.effects.is_empty()
                || self.kind.on.get("turn").is_some(),
            opens: self.opens(),
        })
    }
}
