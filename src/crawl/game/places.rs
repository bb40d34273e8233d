//! Sites as the campaign has them: who guards them, what they hold, and what taking them does.

use serde::{Deserialize, Serialize};

use super::{Ending, Event, Game, Standing, Town};
use crate::crawl::data::{Horde, Role, SiteType, TOP_TIER, Unit, WORST_DANGER, Work};
use crate::crawl::member::{Gear, Member, muster};
use crate::crawl::world::Site;
use crate::crawl::{Id, share};
use crate::hex::Hex;
use crate::random::{Dice, Stream};

/// The danger that the guards and the gold of all settlements are reckoned from.
pub(super) const SETTLED_DANGER: i32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub site: Site,
    pub is_known: bool,
    /// The player knows who guards it and what it holds.
    pub is_scouted: bool,
    /// Nothing more is to be had here.
    pub is_spent: bool,
    pub guard: Vec<Member>,
    pub horde: Option<Id<Horde>>,
    pub gold: i32,
    pub loot: Vec<Gear>,
    /// A settlement, until it is razed.
    pub town: Option<Town>,
    pub razed_on: Option<i32>,
}

impl Game {
    pub fn kind(&self, place: Id<Place>) -> &SiteType {
        &self.data.sites[self.places[place].site.kind]
    }

    pub fn place_at(&self, hex: Hex) -> Option<Id<Place>> {
        self.places.such_that(|place| place.site.at == hex).next()
    }

    pub fn source(&self) -> Option<Id<Place>> {
        self.places.ids().find(|&id| self.kind(id).role == Role::Source)
    }

    /// The might of a usual guard at `hex`, before the difficulty is reckoned in.
    pub(super) fn usual_might(&self, hex: Hex) -> i32 {
        self.data.campaign.spoils.might[self.zone(hex).danger as usize - 1]
    }

    /// Items of tier 1 are found at the least danger, and the best only at the worst.
    pub(super) fn tier_at(&self, hex: Hex) -> i32 {
        (self.zone(hex).danger * 4 / 5).clamp(1, TOP_TIER)
    }

    pub(super) fn raise(
        &self,
        roster: &[Id<Unit>],
        might: i32,
        random: &mut Stream,
    ) -> Vec<Member> {
        muster(&self.data, roster, share(might, self.difficulty().foes), random)
    }

    pub(super) fn furnish(&self, site: Site, random: &mut Stream) -> Place {
        let data = &*self.data;
        let kind = &self.data.sites[site.kind];
        // The goals are as hard wherever they happen to lie, and so are the settlements.
        let danger = match kind.role {
            Role::Source | Role::Vault => WORST_DANGER,
            Role::Settlement => SETTLED_DANGER,
            _ => self.zone(site.at).danger,
        };
        let spoils = &data.campaign.spoils;
        let [might, gold] = [spoils.might, spoils.gold].map(|usual| usual[danger as usize - 1]);
        let horde = match kind.role {
            Role::Source => Some(self.invader),
            _ => random.any_of(kind.hordes.iter().copied()),
        };
        let town =
            (kind.role == Role::Settlement).then(|| self.found_town(site.at, kind.size, random));
        let guard = match (&town, horde.filter(|_| kind.guard > 0)) {
            (Some(town), _) => self.garrison(town, kind, random),
            (None, Some(horde)) => {
                self.raise(&data.hordes[horde].units, share(might, kind.guard), random)
            }
            (None, None) => Vec::new(),
        };
        let relic = kind.relic.map(|item| Gear { item, modifier: None });
        let found = (0..kind.items).filter_map(|_| Gear::draw(data, self.tier_at(site.at), random));
        Place {
            is_known: false,
            is_scouted: false,
            is_spent: false,
            guard,
            horde,
            gold: share(share(gold, kind.gold), self.difficulty().gold),
            loot: relic.into_iter().chain(found).collect(),
            town,
            razed_on: None,
            site,
        }
    }

    /// Takes what a place has to give, now that nobody guards it.
    pub(super) fn claim(&mut self, id: Id<Place>) {
        let place = &mut self.places[id];
        let at = place.site.at;
        let gold = std::mem::take(&mut place.gold);
        let loot = std::mem::take(&mut place.loot);
        place.is_spent = place.town.is_none();
        self.take_gold(gold);
        loot.into_iter().for_each(|gear| self.take_gear(gear));
        match self.kind(id).role {
            Role::Settlement if self.places[id].town.is_some() => self.conquer(id),
            Role::Lair => self.earn_favour(at, 1),
            Role::Shrine => {
                self.tell(Event::Blessed(id));
                self.heal_party(100);
                self.gain_experience(share(self.usual_might(at), self.data.campaign.growth.shrine));
            }
            Role::Lookout => {
                self.tell(Event::Surveyed(id));
                self.reveal(at, self.data.campaign.march.lookout);
            }
            Role::Vault => {
                self.relics += 1;
                self.tell(Event::RelicTaken(id));
                if self.relics >= self.data.campaign.relics {
                    self.end(Ending::Relics);
                }
                // One relic points the way to the next.
                self.hear_of_nearest(i32::MAX, |role| role == Role::Vault);
            }
            Role::Source => self.end(Ending::Source),
            Role::Settlement | Role::Hoard | Role::Mine | Role::Battlefield => {}
        }
    }

    /// What happens just by being in a hex.
    pub(super) fn arrive(&mut self) {
        let Some(id) = self.place_at(self.at) else { return };
        let place = &self.places[id];
        match &place.town {
            Some(town) if town.is_open() && !town.has_gossiped => {
                self.town_mut(id).has_gossiped = true;
                self.hear_rumours(self.data.campaign.towns.rumours);
            }
            None if place.guard.is_empty() && !place.is_spent => self.claim(id),
            _ => {}
        }
    }

    pub fn tribute(&self, town: &Town) -> i32 {
        let rules = &self.data.campaign.towns;
        let for_a_crown = match town.standing {
            Standing::Ally => rules.ally_tribute,
            Standing::Subject => rules.subject_tribute,
            Standing::Free => return 0,
        };
        town.size * (for_a_crown + self.benefit(town, Work::Market))
    }

    /// Tribute and the yield of mines, each day.
    pub fn income(&self) -> i32 {
        let rules = &self.data.campaign;
        let yield_of = |id: Id<Place>| match &self.places[id] {
            place if self.marks[place.site.at].hazard.is_some() => 0,
            Place { town: Some(town), .. } => self.tribute(town),
            place if place.is_spent && self.kind(id).role == Role::Mine => rules.spoils.mine,
            _ => 0,
        };
        self.places.ids().map(yield_of).sum()
    }
}
