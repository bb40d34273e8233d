//! What an action leads to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::colour::Colour;
use crate::engine::value::ThingId;
use crate::files::Diagnostic;
use crate::grid::Cell;

/// Something that happened. A thing that it names can be read until the next action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The game said something.
    Said {
        /// Its words.
        text: String,
        /// How they are shown.
        tone: Tone,
    },
    /// The player walked into this cell, and could not enter it.
    Blocked(Cell),
    /// The player lacks the key to this door.
    Locked(Cell),
    /// The player picked up the key that lay here.
    TookKey(Cell),
    /// The player picked this up.
    Took(ThingId),
    /// The player has no room for this.
    PackFull(ThingId),
    /// The player put this down.
    Dropped(ThingId),
    /// The player equipped this, or took it off.
    Equipped(ThingId),
    /// This lamp ran out of fuel.
    BurntOut(ThingId),
    /// The player read this sign for the first time.
    Read(ThingId),
    /// The player read this sign again.
    Reread(ThingId),
    /// This came into view.
    Sighted(ThingId),
    /// A key, a locked door or an exit came into view here.
    SightedTile(Cell),
    /// The player entered the area of this name for the first time.
    Discovered(String),
    /// The player stepped on an exit that leads nowhere.
    ReachedExit,
    /// The player came to another map.
    Arrived,
    /// This creature has noticed the player.
    Alarmed(ThingId),
    /// This struck at the player, whatever came of it.
    Assailed(ThingId),
    /// One thing struck another.
    Attacked {
        /// The striker.
        by: ThingId,
        /// The one that was struck.
        target: ThingId,
        /// The health that it lost.
        damage: i64,
    },
    /// This died.
    Died(ThingId),
    /// These cells flash in this colour.
    Flashed(Vec<Cell>, Colour),
    /// This character flies from the first cell to the second.
    Flew(Cell, Cell, char),
    /// The game shows a page that asks nothing.
    Shown(super::Talk),
    /// The game plays the animation of this name.
    Animated(String),
}

/// How a message is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tone {
    /// As any other.
    #[default]
    Plain,
    /// Dimly. It stops no journey.
    Quiet,
    /// As good news.
    Good,
    /// As a warning.
    Alarm,
}

/// Why an action was undone. The world is as it was before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// The action is not allowed now, for this reason.
    Refused(String),
    /// The game has a mistake in it.
    Fault(Diagnostic),
}

impl Halt {
    pub(crate) fn refused(why: &str) -> Self {
        Self::Refused(crate::files::printable(why))
    }
}

impl From<Diagnostic> for Halt {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl From<Halt> for Diagnostic {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(why) => Self::error(why),
            Halt::Fault(fault) => fault,
        }
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagnostic::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for Halt {}
