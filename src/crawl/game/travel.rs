//! Marching, by land and by boat.

use super::events::require;
use super::{Event, Game, Hazard, Refusal};
use crate::crawl::data::{Knack, Terrain};
use crate::crawl::flood::Flood;
use crate::hex::Hex;

/// What makes one band quicker over the ground than another.
#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    guiding: i32,
    has_boats: bool,
}

impl Game {
    fn gait(&self) -> Gait {
        Gait {
            guiding: self.party_knack(Knack::Guides),
            has_boats: self.party_knack(Knack::Sails) > 0,
        }
    }

    /// For a party with no guides and no boats of its own.
    pub fn usual_hours(&self, from: Hex, to: Hex) -> i32 {
        self.hours_between(from, to, Gait::default())
    }

    pub(super) fn hours_between(&self, from: Hex, to: Hex, gait: Gait) -> i32 {
        let geography = &self.data.geography;
        let march = &self.data.campaign.march;
        let (here, there) = (&self.land[from], &self.land[to]);
        let rough = geography.hours(there.terrain);
        let is_port = || self.town_at(from).is_some_and(|(id, _)| self.kind(id).is_coastal);
        let going = match there.terrain {
            Terrain::Ocean if here.terrain == Terrain::Ocean || gait.has_boats || is_port() => {
                rough
            }
            Terrain::Ocean => rough + march.launch,
            _ if here.has_road && there.has_road => march.road,
            _ => {
                let guided =
                    (rough - gait.guiding).max(rough.min(geography.hours(Terrain::Plains)));
                guided + if there.has_river && !here.has_river { march.ford } else { 0 }
            }
        };
        going
            + match self.marks[to].hazard {
                Some(Hazard::Flood { .. }) => march.flood,
                Some(Hazard::Fire { .. }) => march.fire,
                None => 0,
            }
    }

    /// The quickest ways from the party, as far as it knows. It takes unseen ground for hills.
    pub fn routes(&self) -> Flood {
        self.routes_until(None)
    }

    fn routes_until(&self, goal: Option<Hex>) -> Flood {
        let gait = self.gait();
        let guess = self.data.geography.hours(Terrain::Hill);
        Flood::spread_until(goal, self.land.size(), [(self.at, 0)], |from, so_far, to| {
            let hours = match (self.marks[from].is_seen, self.marks[to].is_seen) {
                (true, true) => self.hours_between(from, to, gait),
                (false, true) => self.hours_between(to, to, gait).max(guess),
                (_, false) => guess,
            };
            Some(so_far + hours as u32)
        })
    }

    pub fn way_to(&self, goal: Hex) -> Vec<Hex> {
        self.routes_until(Some(goal)).way_to(goal)
    }

    pub fn next_step(&self, goal: Hex) -> Option<Hex> {
        self.way_to(goal).first().copied()
    }

    pub(super) fn step(&mut self, to: Hex) -> Result<(), Refusal> {
        require(self.land.contains(to) && self.at.distance(to) == 1, Refusal::NotNow)?;
        let hours = self.hours_between(self.at, to, self.gait());
        let entered = Event::Entered(self.land[to].zone);
        if self.land[to].zone != self.land[self.at].zone
            && self.journal.iter().all(|(_, it)| *it != entered)
        {
            self.tell(entered);
        }
        self.at = to;
        self.fight_fire();
        self.look_round();
        self.arrive();
        self.pass(hours);
        Ok(())
    }

    /// The percentage of full health that resting until dawn would bring back.
    pub fn rest_to_be_had(&self) -> i32 {
        let march = &self.data.campaign.march;
        let has_beds = self.town_at(self.at).is_some_and(|(_, town)| town.is_open());
        self.hours_to_dawn() * if has_beds { march.healing_in_town } else { march.healing_in_camp }
    }

    pub(super) fn camp(&mut self) -> Result<(), Refusal> {
        self.fight_fire();
        self.heal_party(self.rest_to_be_had());
        self.pass(self.hours_to_dawn());
        Ok(())
    }
}
