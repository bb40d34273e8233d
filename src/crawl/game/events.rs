//! What the rules tell of. Only what the player would hear of is told.

use serde::{Deserialize, Serialize};

use super::{Foe, Place, Roamer};
use crate::crawl::Id;
use crate::crawl::data::{Dilemma, Faction, Work};
use crate::crawl::member::Gear;
use crate::crawl::world::Zone;
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Dawn,
    ActBegan(usize),
    GuardsGrew,
    Entered(Id<Zone>),
    Found(Id<Place>),
    HeardOf(Id<Place>),
    Surveyed(Id<Place>),
    Blessed(Id<Place>),

    Ambushed(Id<Roamer>),
    Won(Foe),
    Withdrew {
        from: Foe,
        gold: i32,
    },
    Routed {
        by: Foe,
        to: Id<Place>,
    },
    Gold(i32),
    Looted(Gear),
    RelicTaken(Id<Place>),
    Fell(String),
    Rallied(String),
    Glory {
        experience: i32,
        odds: i32,
    },
    Levelled {
        who: String,
        level: i32,
    },
    Joined {
        who: String,
        is_hero: bool,
    },
    Unpaid {
        who: String,
        leaves_on: i32,
    },
    Deserted(String),

    EnvoyLeft(Id<Place>),
    Goodwill {
        of: Id<Place>,
        change: i32,
    },
    Allied(Id<Place>),
    Conquered(Id<Place>),
    Angered(Id<Faction>),
    Restless {
        town: Id<Place>,
        revolts_on: i32,
    },
    Feasted(Id<Place>),
    Calmed(Id<Place>),
    Revolted(Id<Place>),
    Begun {
        town: Id<Place>,
        work: Work,
    },
    Built {
        town: Id<Place>,
        work: Work,
    },

    Flooded(Hex),
    FireNears(Id<Place>),
    Doused,
    Burned(Id<Place>),
    Overgrown(Id<Place>),
    Clash {
        at: Hex,
        did_order_win: bool,
    },
    Marches {
        who: Id<Roamer>,
        on: Id<Place>,
    },
    Besieges {
        who: Id<Roamer>,
        town: Id<Place>,
    },
    Held(Id<Place>),
    Pillaged(Id<Place>),
    Dwindled(Id<Place>),
    Razed(Id<Place>),
    Dispersed(Id<Roamer>),
    /// By the garrison of one of the player's settlements.
    HostBroken(Id<Roamer>),
    SourceWeakened,
    UnionWaits,

    Answered {
        dilemma: Id<Dilemma>,
        answer: usize,
    },
    Ended(Ending),
}

impl Event {
    /// Whether a journey should stop for it.
    pub fn is_news(&self) -> bool {
        use Event::*;
        matches!(self, Found(_) | ActBegan(_) | Ambushed(_) | Deserted(_) | Razed(_) | Ended(_))
            || matches!(self, FireNears(_) | Marches { .. } | Besieges { .. })
            || matches!(self, Unpaid { .. } | Restless { .. } | Revolted(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Union,
    Source,
    Relics,
    HomeFell,
    OutOfTime,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Union => "the settlements united",
            Self::Source => "the source destroyed",
            Self::Relics => "the relics gathered",
            Self::HomeFell => "home lost",
            Self::OutOfTime => "out of time",
        }
    }

    pub fn is_victory(self) -> bool {
        matches!(self, Self::Union | Self::Source | Self::Relics)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The command makes no sense here, or something else must be settled first.
    NotNow,
    TooDear,
    PartyFull,
    TooManyHeroes,
    NoEnvoy,
    NoRoomToBuild,
    CannotGrow,
}

pub(super) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
