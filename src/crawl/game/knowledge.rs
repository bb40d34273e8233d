//! What the player knows: the fog of war, rumours, and the leads that follow from them.

use std::collections::BTreeSet;

use super::{Errand, Event, Foe, Game, Hazard, Place, Roamer};
use crate::crawl::Id;
use crate::crawl::data::{Knack, Role, Terrain};
use crate::crawl::flood::Flood;
use crate::hex::Hex;

/// A fire this near a settlement is a danger to it.
pub const SMOKE_REACH: i32 = 4;
/// Nobody gossips of places further off than this.
const RUMOUR_REACH: i32 = 15;

/// Somewhere that there is a reason to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Place(Id<Place>),
    Roamer(Id<Roamer>),
    /// The fire that is nearest to this settlement.
    Fire(Id<Place>),
    Hex(Hex),
}

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub goal: Goal,
    pub at: Hex,
    pub hours: i32,
    /// The way there crosses ground that has not been seen.
    pub is_guess: bool,
}

impl Goal {
    pub fn foe(self) -> Option<Foe> {
        match self {
            Self::Place(id) => Some(Foe::Guard(id)),
            Self::Roamer(id) => Some(Foe::Roamer(id)),
            Self::Fire(_) | Self::Hex(_) => None,
        }
    }
}

impl Game {
    pub fn sight(&self) -> i32 {
        let is_high = matches!(self.land[self.at].terrain, Terrain::Hill | Terrain::Mountain);
        self.data.campaign.march.sight + i32::from(is_high) + self.party_knack(Knack::Scouts).min(5)
    }

    pub(super) fn look_round(&mut self) {
        self.reveal(self.at, self.sight());
    }

    /// A place at the very edge of sight is seen, but not yet who holds it.
    pub(super) fn reveal(&mut self, centre: Hex, reach: i32) {
        self.land.within(centre, reach).for_each(|hex| self.marks[hex].is_seen = true);
        for id in self.places.ids() {
            let place = &mut self.places[id];
            let distance = place.site.at.distance(centre);
            place.is_scouted |= distance < reach;
            if distance <= reach && !std::mem::replace(&mut place.is_known, true) {
                self.tell(Event::Found(id));
            }
        }
    }

    /// By turns: the nearest settlement not yet scouted, the nearest other place, and the nearest vault.
    pub(super) fn hear_rumours(&mut self, count: i32) {
        let topics: [fn(Role) -> bool; 3] = [
            |role| role == Role::Settlement,
            |role| !matches!(role, Role::Settlement | Role::Vault | Role::Source),
            |role| role == Role::Vault,
        ];
        for is_topic in topics.into_iter().cycle().take(count as usize) {
            self.hear_of_nearest(RUMOUR_REACH, is_topic);
        }
    }

    pub(super) fn hear_of_nearest(&mut self, reach: i32, is_topic: fn(Role) -> bool) {
        let distance = |id: Id<Place>| self.places[id].site.at.distance(self.at);
        let unheard = self.places.such_that(|place| !place.is_scouted && !place.is_spent);
        let unheard = unheard.filter(|&id| is_topic(self.kind(id).role) && distance(id) <= reach);
        if let Some(id) = unheard.min_by_key(|&id| distance(id)) {
            self.hear_of(id);
        }
    }

    pub(super) fn hear_of(&mut self, id: Id<Place>) {
        let place = &mut self.places[id];
        place.is_known = true;
        place.is_scouted = true;
        self.marks[place.site.at].is_seen = true;
        self.tell(Event::HeardOf(id));
    }

    /// Tells of something that befell a place, if the player knows that there is such a place.
    pub(super) fn tell_of(&mut self, id: Id<Place>, event: Event) {
        if self.places[id].is_known {
            self.tell(event);
        }
    }

    /// Word goes ahead of a host, and of raiders bound for a known settlement. Others have to be seen.
    pub fn known_roamers(&self) -> impl Iterator<Item = Id<Roamer>> {
        let sight = self.sight();
        self.roamers.such_that(move |roamer| {
            let is_reported = match roamer.errand {
                Errand::Host { .. } => true,
                Errand::Raid => self.places[roamer.target].is_known,
                Errand::Patrol => false,
            };
            !roamer.band.is_empty() && (is_reported || roamer.at.distance(self.at) <= sight)
        })
    }

    /// Where a goal is now, unless it is no more.
    pub fn whereabouts(&self, goal: Goal) -> Option<Hex> {
        match goal {
            Goal::Hex(hex) => self.land.contains(hex).then_some(hex),
            Goal::Place(id) => Some(self.places[id].site.at),
            Goal::Roamer(id) => {
                self.known_roamers().any(|it| it == id).then(|| self.roamers[id].at)
            }
            Goal::Fire(id) => {
                let town = self.places[id].site.at;
                let mark = |hex| self.marks[hex];
                let is_alight = |&hex: &Hex| {
                    mark(hex).is_seen && matches!(mark(hex).hazard, Some(Hazard::Fire { .. }))
                };
                self.land
                    .within(town, SMOKE_REACH)
                    .filter(is_alight)
                    .min_by_key(|hex| hex.distance(town))
            }
        }
    }

    pub fn lead(&self, goal: Goal, routes: &Flood) -> Option<Lead> {
        let at = self.whereabouts(goal)?;
        let hours = routes.cost(at)? as i32;
        let is_guess = routes.way_back(at).any(|hex| !self.marks[hex].is_seen);
        Some(Lead { goal, at, hours, is_guess })
    }

    /// Threats first, and then every known place that has anything left to give. Each from the nearest.
    pub fn leads(&self) -> Vec<Lead> {
        let known = || self.places.such_that(|place| place.is_known && !place.is_spent);
        let hostile = self.known_roamers().filter(|&id| self.roamers[id].errand != Errand::Patrol);
        // One fire can be near several settlements.
        let mut flames = BTreeSet::new();
        let fires = known().filter(|&id| self.places[id].town.is_some()).map(Goal::Fire);
        let fires =
            fires.filter(|&fire| self.whereabouts(fire).is_some_and(|at| flames.insert(at)));
        let routes = self.routes();
        let goals = hostile.map(Goal::Roamer).chain(fires).chain(known().map(Goal::Place));
        let mut leads: Vec<_> = goals.filter_map(|goal| self.lead(goal, &routes)).collect();
        leads.sort_by_key(|lead| (matches!(lead.goal, Goal::Place(_)), lead.hours));
        leads
    }

    /// The known land from which most could be seen for the hours spent in getting there.
    pub fn frontier(&self) -> Option<Lead> {
        let routes = self.routes();
        let sight = self.data.campaign.march.sight;
        let is_unseen = |hex: &Hex| !self.marks[*hex].is_seen;
        let edge = self.land.hexes().filter(|hex| {
            !is_unseen(hex)
                && self.land[*hex].terrain != Terrain::Ocean
                && self.land.around(*hex).any(|it| is_unseen(&it))
        });
        let leads = edge.filter_map(|at| self.lead(Goal::Hex(at), &routes));
        leads.filter(|lead| lead.at != self.at).max_by_key(|lead| {
            self.land.within(lead.at, sight).filter(is_unseen).count() as i32 * 100
                / (lead.hours + 4)
        })
    }
}
