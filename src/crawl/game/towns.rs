//! Settlements: treaties, conquest and ruin.

use serde::{Deserialize, Serialize};

use super::events::require;
use super::places::SETTLED_DANGER;
use super::{Ending, Event, Foe, Game, HOME, Place, Refusal};
use crate::crawl::data::{Faction, Knack, SiteType, Work};
use crate::crawl::member::{Gear, Member};
use crate::crawl::{Id, share};
use crate::hex::Hex;
use crate::random::{Dice, Stream};

/// The goodwill at which a settlement becomes an ally.
pub const TREATY: i32 = 100;
/// The most crowns that a settlement can be worth.
pub(super) const LARGEST: i32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Town {
    pub faction: Id<Faction>,
    pub size: i32,
    pub standing: Standing,
    /// Below zero, its gates are shut.
    pub goodwill: i32,
    pub has_envoy: bool,
    pub has_gossiped: bool,
    pub hero: Option<Member>,
    /// Each with the day on which it is, or was, finished.
    #[serde(default)]
    pub works: Vec<(Work, i32)>,
    /// To the player, while it is an ally or a subject.
    #[serde(default)]
    pub loyalty: i32,
    #[serde(default)]
    pub revolts_on: Option<i32>,
    #[serde(default)]
    pub(super) feasts: i32,
    pub(super) gifts: i32,
    pub wares: Vec<Gear>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Free,
    Ally,
    /// Taken by arms. It pays less, sells less, and has no garrison unless it has walls.
    Subject,
}

impl Town {
    pub fn is_open(&self) -> bool {
        self.standing != Standing::Free || self.goodwill >= 0
    }

    pub fn lacks_envoy(&self) -> bool {
        self.standing == Standing::Free && !self.has_envoy
    }
}

impl Game {
    /// The settlements that still stand.
    pub fn towns(&self) -> impl Iterator<Item = (Id<Place>, &Town)> {
        self.places.ids().filter_map(|id| Some((id, self.places[id].town.as_ref()?)))
    }

    pub fn town_at(&self, hex: Hex) -> Option<(Id<Place>, &Town)> {
        self.towns().find(|&(id, _)| self.places[id].site.at == hex)
    }

    pub(super) fn nearest_town(&self, hex: Hex, test: impl Fn(&Town) -> bool) -> Option<Id<Place>> {
        let towns = self.towns().filter(|(_, town)| test(town)).map(|(id, _)| id);
        towns.min_by_key(|&id| self.places[id].site.at.distance(hex))
    }

    pub(super) fn town_mut(&mut self, id: Id<Place>) -> &mut Town {
        self.places[id].town.as_mut().expect("the settlement stands")
    }

    pub fn crowns(&self) -> i32 {
        self.holdings().map(|(_, town)| town.size).sum()
    }

    pub(super) fn found_town(&self, at: Hex, size: i32, random: &mut Stream) -> Town {
        let data = &*self.data;
        let faction = self.zone(at).faction;
        let heroes = data.factions[faction].units.iter().filter(|&&unit| data.units[unit].is_hero);
        let hero = random.any_of(heroes).filter(|_| size > 1).map(|&unit| Member {
            level: self.zone(at).danger.min(data.campaign.growth.hero_levels),
            ..self.enlist(unit, random)
        });
        Town {
            faction,
            size,
            standing: Standing::Free,
            goodwill: data.factions[faction].goodwill,
            has_envoy: false,
            has_gossiped: false,
            works: Vec::new(),
            loyalty: 0,
            revolts_on: None,
            feasts: 0,
            gifts: 0,
            hero,
            wares: (0..size)
                .filter_map(|n| Gear::draw(data, self.tier_at(at) + n.min(1), random))
                .collect(),
        }
    }

    /// A free settlement arms itself the more for each one that the player has taken.
    pub(super) fn garrison(
        &self,
        town: &Town,
        kind: &SiteType,
        random: &mut Stream,
    ) -> Vec<Member> {
        let data = &*self.data;
        let roster = &self.data.factions[town.faction].units;
        let troops: Vec<_> =
            roster.iter().copied().filter(|&unit| !data.units[unit].is_hero).collect();
        let usual = data.campaign.spoils.might[SETTLED_DANGER as usize - 1];
        let subjects = self.towns().filter(|(_, town)| town.standing == Standing::Subject).count();
        let fear = if town.standing == Standing::Free { subjects as i32 } else { 0 };
        let usual = share(usual, 100 + fear * data.campaign.towns.conquest_fear);
        let usual = share(usual, 100 + self.benefit(town, Work::Walls));
        let might = share(usual, kind.guard) * town.size / kind.size;
        self.raise(if troops.is_empty() { roster } else { &troops }, might, random)
    }

    /// The place in the party of someone who could stay behind as an envoy.
    pub fn envoy(&self) -> Option<usize> {
        self.party.iter().position(|it| !it.is_hero() && it.knack(&self.data, Knack::Treats) > 0)
    }

    fn envoy_pace(&self, town: &Town) -> i32 {
        share(
            self.data.campaign.towns.envoy_goodwill[town.size as usize - 1],
            self.difficulty().envoys,
        )
        .max(1)
    }

    /// Nobody listens to an envoy with a host close by.
    pub fn is_envoy_stalled(&self, id: Id<Place>) -> bool {
        let rules = &self.data.campaign.towns;
        let gates = self.places[id].site.at;
        let is_near = |at: Hex| rules.stall_reach.is_none_or(|reach| at.distance(gates) <= reach);
        let mut hosts = self.roamers.iter().filter(|it| it.is_host() && !it.band.is_empty());
        rules.hosts_stall_envoys && hosts.any(|host| is_near(host.at))
    }

    /// The dawns of peace that an envoy would need, with no other help.
    pub fn days_to_treaty(&self, town: &Town) -> i32 {
        (TREATY - town.goodwill + self.envoy_pace(town) - 1) / self.envoy_pace(town)
    }

    pub(super) fn leave_envoy(&mut self) -> Result<(), Refusal> {
        let (id, town) = self.town_at(self.at).ok_or(Refusal::NotNow)?;
        require(town.lacks_envoy(), Refusal::NotNow)?;
        self.party.remove(self.envoy().ok_or(Refusal::NoEnvoy)?);
        self.post_envoy(id);
        Ok(())
    }

    pub(super) fn post_envoy(&mut self, id: Id<Place>) {
        self.town_mut(id).has_envoy = true;
        self.tell(Event::EnvoyLeft(id));
    }

    pub(super) fn envoys_work(&mut self) {
        if self.ending.is_some() {
            return;
        }
        let courted =
            self.towns().filter(|&(id, town)| town.has_envoy && !self.is_envoy_stalled(id));
        for (id, change) in
            courted.map(|(id, town)| (id, self.envoy_pace(town))).collect::<Vec<_>>()
        {
            self.add_goodwill(id, change);
        }
    }

    /// Settlements near a good deed are grateful, for each of the `deeds` that it is worth.
    pub(super) fn earn_favour(&mut self, at: Hex, deeds: i32) {
        let rules = &self.data.campaign.towns;
        let reach = rules.favour_reach;
        let goodwill = rules.favour_goodwill;
        for id in self.free_towns_within(at, reach) {
            self.sway(id, deeds * goodwill);
        }
        for id in self.places.ids() {
            if self.places[id].site.at.distance(at) <= reach {
                self.shift_loyalty(id, |_| deeds * goodwill);
            }
        }
    }

    pub fn free_towns_within(&self, at: Hex, reach: i32) -> Vec<Id<Place>> {
        let free =
            self.towns().filter(|(_, town)| town.standing == Standing::Free).map(|(id, _)| id);
        free.filter(|&id| self.places[id].site.at.distance(at) <= reach).collect()
    }

    pub(super) fn sway(&mut self, id: Id<Place>, change: i32) {
        self.places[id].is_known = true;
        self.tell(Event::Goodwill { of: id, change });
        self.add_goodwill(id, change);
    }

    pub(super) fn add_goodwill(&mut self, id: Id<Place>, change: i32) {
        let town = self.town_mut(id);
        town.goodwill = (town.goodwill + change).clamp(-TREATY, TREATY);
        if town.goodwill == TREATY {
            self.join(id, Standing::Ally, Event::Allied(id));
        }
    }

    /// Fresh garrisons, for the settlements whose standing passes `test`.
    pub(super) fn levy(&mut self, test: impl Fn(Standing) -> bool, random: &mut Stream) {
        for id in self.places.ids() {
            if self.places[id].town.as_ref().is_some_and(|town| test(town.standing)) {
                self.raise_garrison(id, random);
            }
        }
    }

    pub(super) fn raise_garrison(&mut self, id: Id<Place>, random: &mut Stream) {
        let is_armed = |town: &&Town| {
            town.standing != Standing::Subject || self.benefit(town, Work::Walls) > 0
        };
        if let Some(town) = self.places[id].town.as_ref().filter(is_armed) {
            self.places[id].guard = self.garrison(town, self.kind(id), random);
        }
    }

    pub(super) fn conquer(&mut self, id: Id<Place>) {
        let faction = self.town_mut(id).faction;
        self.join(id, Standing::Subject, Event::Conquered(id));
        let random = &mut self.dice();
        self.levy(|standing| standing == Standing::Free, random);
        let kin = self
            .towns()
            .filter(|(_, town)| town.faction == faction && town.standing == Standing::Free);
        let kin: Vec<_> = kin.map(|(id, _)| id).collect();
        if !kin.is_empty() {
            self.tell(Event::Angered(faction));
        }
        for id in kin {
            self.add_goodwill(id, -self.data.campaign.towns.conquest_anger);
        }
        self.arrive();
    }

    fn join(&mut self, id: Id<Place>, standing: Standing, event: Event) {
        let rules = self.data.campaign.loyalty;
        let town = self.town_mut(id);
        town.standing = standing;
        town.loyalty =
            rules.map_or(0, |it| if standing == Standing::Ally { it.ally } else { it.subject });
        town.has_envoy = false;
        self.tell(event);
        self.reveal(self.places[id].site.at, self.data.campaign.march.sight);
        self.seek_union();
    }

    /// Whether a union must wait for a host to be broken. It would otherwise be won before the war.
    pub fn union_awaits_victory(&self) -> bool {
        let rules = &self.data.campaign;
        let is_victory = |(_, event): &(i32, Event)| match *event {
            Event::Won(Foe::Roamer(id)) | Event::HostBroken(id) => self.razes(id),
            _ => false,
        };
        rules.union_needs_a_victory
            && rules.war.hosts.iter().any(|host| !host.pillages)
            && !self.journal.iter().any(is_victory)
    }

    pub(super) fn seek_union(&mut self) {
        match self.union_awaits_victory() {
            _ if self.crowns() < self.crowns_needed || self.ending.is_some() => {}
            true => self.tell(Event::UnionWaits),
            false => self.end(Ending::Union),
        }
    }

    pub(super) fn raze(&mut self, id: Id<Place>) {
        let day = self.day();
        let place = &mut self.places[id];
        place.town = None;
        place.guard = Vec::new();
        place.loot = Vec::new();
        place.gold = 0;
        place.is_spent = true;
        place.razed_on = Some(day);
        self.tell_of(id, Event::Razed(id));
        if id == HOME {
            self.end(Ending::HomeFell);
        }
    }

    /// Fire or pillage takes a step from a settlement's size. Only an army can make an end of home.
    pub(super) fn diminish(&mut self, id: Id<Place>, event: Event) {
        self.tell_of(id, event);
        self.shift_loyalty(id, |rules| -rules.harmed);
        match self.town_mut(id) {
            town if town.size > 1 => {
                town.size -= 1;
                self.tell_of(id, Event::Dwindled(id));
            }
            _ if id != HOME => self.raze(id),
            _ => {}
        }
    }
}
