//! A campaign. [`Game::act`] is the only way to change it, and returns what happened.

mod clock;
mod dilemmas;
mod events;
mod fights;
mod invasion;
mod knowledge;
mod loyalty;
mod nature;
mod party;
mod places;
mod roamers;
pub mod save;
mod setup;
#[cfg(test)]
mod tests;
mod towns;
mod trade;
mod travel;
mod wages;
mod works;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::battle::Order;
use super::data::{Boon, Data, Difficulty, Dilemma, Horde, Work};
use super::member::{Gear, Member};
use super::world::{Plot, Zone};
use super::{Id, List};
use crate::hex::{Hex, HexGrid};
use crate::random::{Seed, Stream};
pub use events::{Ending, Event, Refusal};
use fights::Engagement;
pub use fights::Foe;
pub use knowledge::{Goal, Lead};
pub use loyalty::DEVOTED;
pub use nature::Hazard;
pub use places::Place;
pub use roamers::{Errand, Roamer};
pub use setup::Opening;
pub use towns::{Standing, TREATY, Town};
pub use trade::Offer;
pub use wages::Notice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Into a neighbouring hex.
    Step(Hex),
    /// Rest until dawn.
    Camp,
    /// Begin a fight with a foe in the party's hex.
    Attack(Foe),
    Give(Order),
    /// Leave the rest of the fight to the captain.
    Resolve,
    Answer(usize),
    Buy(Offer),
    /// The numbers are places in the party and in the pack.
    Sell {
        item: usize,
    },
    Equip {
        member: usize,
        item: usize,
    },
    Learn {
        member: usize,
        skill: Id<Boon>,
    },
    SwapRank {
        member: usize,
    },
    Dismiss {
        member: usize,
    },
    LeaveEnvoy,
    /// Word is sent for these two, so the party can be anywhere.
    Build {
        town: Id<Place>,
        work: Work,
    },
    Feast(Id<Place>),
}

/// What the campaign adds to a hex of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_seen: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hazard: Option<Hazard>,
}

/// Scenes and players hold it only by `&`, outside of [`Game::act`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    #[serde(with = "save::sources")]
    pub data: Arc<Data>,
    pub opening: Opening,
    pub land: HexGrid<Plot>,
    pub marks: HexGrid<Mark>,
    pub zones: List<Zone>,
    pub places: List<Place>,
    pub roamers: List<Roamer>,
    pub invader: Id<Horde>,
    pub at: Hex,
    /// The captain comes first.
    pub party: Vec<Member>,
    pub pack: Vec<Gear>,
    pub gold: i32,
    /// Given by someone who has not been paid.
    #[serde(default)]
    pub notice: Option<Notice>,
    pub relics: i32,
    /// How many crowns make a union: a settlement brings one for each step of its size.
    pub crowns_needed: i32,
    pub dilemma: Option<Id<Dilemma>>,
    pub ending: Option<Ending>,
    /// All that the player has been told, each with its day.
    pub journal: Vec<(i32, Event)>,
    engagement: Option<Engagement>,
    /// Hours since the first dawn.
    hours: i32,
    hosts_marched: usize,
    /// Days by which the invasion has been put off.
    delay: i32,
    /// How many random streams have been taken, so that a save need hold none.
    draws: u32,
}

/// The player's own settlement.
pub const HOME: Id<Place> = Id::new(0);

impl Game {
    /// A command that is refused changes nothing.
    pub fn act(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let told = self.journal.len();
        match command {
            _ if self.ending.is_some() => Err(Refusal::NotNow),
            Command::Give(order) => self.give(order),
            Command::Resolve => self.resolve(),
            _ if self.engagement.is_some() => Err(Refusal::NotNow),
            Command::Answer(answer) => self.answer(answer),
            _ if self.dilemma.is_some() => Err(Refusal::NotNow),
            Command::Step(to) => self.step(to),
            Command::Camp => self.camp(),
            Command::Attack(foe) => self.attack(foe),
            Command::Buy(offer) => self.buy(offer),
            Command::Sell { item } => self.sell(item),
            Command::Equip { member, item } => self.equip(member, item),
            Command::Learn { member, skill } => self.learn(member, skill),
            Command::SwapRank { member } => self.swap_rank(member),
            Command::Dismiss { member } => self.dismiss(member),
            Command::LeaveEnvoy => self.leave_envoy(),
            Command::Build { town, work } => self.build(town, work),
            Command::Feast(town) => self.feast(town),
        }?;
        Ok(self.journal[told..].iter().map(|(_, event)| event.clone()).collect())
    }

    pub fn difficulty(&self) -> &Difficulty {
        &self.data.campaign.difficulties[self.opening.difficulty]
    }

    pub fn seed(&self) -> Seed {
        self.opening.seed
    }

    pub fn zone(&self, hex: Hex) -> &Zone {
        &self.zones[self.land[hex].zone]
    }

    fn tell(&mut self, event: Event) {
        if self.ending.is_none() {
            self.journal.push((self.day(), event));
        }
    }

    /// The first ending stands.
    fn end(&mut self, ending: Ending) {
        self.tell(Event::Ended(ending));
        self.ending.get_or_insert(ending);
        self.engagement = None;
        self.dilemma = None;
    }

    fn dice(&mut self) -> Stream {
        self.draws += 1;
        self.dice_of(self.draws)
    }

    fn dice_of(&self, draw: u32) -> Stream {
        self.seed().stream(&format!("campaign {draw}"))
    }
}
