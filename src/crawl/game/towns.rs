//! Settlements: trade, treaties and conquest.

use serde::{Deserialize, Serialize};

use super::events::require;
use super::{Ending, Event, Game, HOME, Place, Refusal};
use crate::crawl::data::{Faction, Knack, SiteType, Unit};
use crate::crawl::member::{Gear, Member};
use crate::crawl::{Id, any, share};
use crate::hex::Hex;
use crate::random::Stream;

/// The goodwill at which a settlement becomes an ally.
pub const TREATY: i32 = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Town {
    pub faction: Id<Faction>,
    pub size: i32,
    pub standing: Standing,
    /// Below zero, its gates are shut.
    pub goodwill: i32,
    pub has_envoy: bool,
    pub has_gossiped: bool,
    gifts: i32,
    hero: Option<Member>,
    wares: Vec<Gear>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Free,
    Ally,
    /// Taken by arms. It pays less, sells less, and has no garrison.
    Subject,
}

/// Something that gold can get in a settlement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Company(Id<Unit>),
    Hero,
    Ware(Gear),
    Gift,
}

impl Town {
    pub fn is_open(&self) -> bool {
        self.standing != Standing::Free || self.goodwill >= 0
    }

    pub fn hero(&self) -> Option<&Member> {
        self.hero.as_ref()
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
        self.towns()
            .filter(|(_, town)| town.standing != Standing::Free)
            .map(|(_, town)| town.size)
            .sum()
    }

    pub(super) fn found_town(&self, at: Hex, size: i32, random: &mut Stream) -> Town {
        let (data, faction) = (&*self.data, self.zone(at).faction);
        let heroes = data.factions[faction].units.iter().filter(|&&unit| data.units[unit].is_hero);
        let hero = any(heroes, random).filter(|_| size > 1).map(|&unit| Member {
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
            gifts: 0,
            hero,
            wares: (0..size)
                .filter_map(|n| Gear::draw(data, self.tier_at(at) + n.min(1), random))
                .collect(),
        }
    }

    pub(super) fn garrison(
        &self,
        town: &Town,
        kind: &SiteType,
        random: &mut Stream,
    ) -> Vec<Member> {
        let (data, roster) = (&*self.data, &self.data.factions[town.faction].units);
        let troops: Vec<_> =
            roster.iter().copied().filter(|&unit| !data.units[unit].is_hero).collect();
        let might = share(data.campaign.spoils.might[2], kind.guard) * town.size / kind.size;
        self.raise(if troops.is_empty() { roster } else { &troops }, might, random)
    }

    /// What is to be had where the party stands. Large, remote and allied settlements have the best troops.
    pub fn offers(&self) -> Vec<Offer> {
        let Some((_, town)) = self.town_at(self.at) else { return Vec::new() };
        let data = &*self.data;
        let best_tier = match town.standing {
            Standing::Subject => 1,
            Standing::Free => (town.size + self.zone(self.at).danger + 1) / 2,
            Standing::Ally => {
                (town.size + self.zone(self.at).danger + 2) / 2 + (self.act_number() as i32 - 1) / 2
            }
        };
        let roster = data.factions[town.faction].units.iter().copied();
        let troops =
            roster.filter(|&unit| !data.units[unit].is_hero && data.units[unit].tier <= best_tier);
        let trade = (troops.chain([data.campaign.start.envoy]).map(Offer::Company))
            .chain(town.hero.as_ref().map(|_| Offer::Hero))
            .chain(town.wares.iter().copied().map(Offer::Ware));
        let gift = (town.standing == Standing::Free).then_some(Offer::Gift);
        gift.into_iter().chain(trade.filter(|_| town.is_open())).collect()
    }

    pub fn price(&self, offer: Offer) -> i32 {
        let Some((_, town)) = self.town_at(self.at) else { return 0 };
        let data = &*self.data;
        let hero_price = |hero: &Member| share(data.units[hero.unit].price, 75 + 25 * hero.level);
        let asked = match offer {
            Offer::Company(unit) => data.units[unit].price,
            Offer::Hero => town.hero.as_ref().map_or(0, hero_price),
            Offer::Ware(gear) => gear.worth(data),
            Offer::Gift => return data.campaign.towns.gift_price * town.size * (town.gifts + 1),
        };
        // Never so low that buying to sell again would pay.
        share(asked, (100 - self.party_knack(Knack::Haggles)).max(50))
    }

    /// Why `offer` cannot be taken up, if it cannot.
    pub fn check_purchase(&self, offer: Offer) -> Result<(), Refusal> {
        require(self.offers().contains(&offer), Refusal::NotNow)?;
        require(self.price(offer) <= self.gold, Refusal::TooDear)?;
        match offer {
            Offer::Company(unit) => self.check_room(self.data.units[unit].is_hero),
            Offer::Hero => self.check_room(true),
            Offer::Ware(_) | Offer::Gift => Ok(()),
        }
    }

    pub(super) fn buy(&mut self, offer: Offer) -> Result<(), Refusal> {
        self.check_purchase(offer)?;
        let (id, _) = self.town_at(self.at).ok_or(Refusal::NotNow)?;
        self.gold -= self.price(offer);
        let town = self.town_mut(id);
        match offer {
            Offer::Company(unit) => self.recruit(unit),
            Offer::Hero => town.hero.take().into_iter().for_each(|hero| self.welcome(hero)),
            Offer::Ware(gear) => {
                let sold = town.wares.iter().position(|&ware| ware == gear).unwrap_or_default();
                town.wares.remove(sold);
                self.take_gear(gear);
            }
            Offer::Gift => {
                town.gifts += 1;
                self.sway(id, self.data.campaign.towns.gift_goodwill);
                self.arrive();
            }
        }
        Ok(())
    }

    pub fn resale(&self, gear: Gear) -> i32 {
        share(gear.worth(&self.data), self.data.campaign.spoils.resale)
    }

    pub(super) fn sell(&mut self, item: usize) -> Result<(), Refusal> {
        let has_buyer = self.town_at(self.at).is_some_and(|(_, town)| town.is_open());
        require(has_buyer && item < self.pack.len(), Refusal::NotNow)?;
        let gear = self.pack.remove(item);
        self.gold += self.resale(gear);
        Ok(())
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

    /// The dawns that an envoy would need, with no other help.
    pub fn days_to_treaty(&self, town: &Town) -> i32 {
        (TREATY - town.goodwill + self.envoy_pace(town) - 1) / self.envoy_pace(town)
    }

    pub(super) fn leave_envoy(&mut self) -> Result<(), Refusal> {
        let (id, town) = self.town_at(self.at).ok_or(Refusal::NotNow)?;
        require(town.standing == Standing::Free && !town.has_envoy, Refusal::NotNow)?;
        self.party.remove(self.envoy().ok_or(Refusal::NoEnvoy)?);
        self.town_mut(id).has_envoy = true;
        self.tell(Event::EnvoyLeft(id));
        Ok(())
    }

    pub(super) fn envoys_work(&mut self) {
        let courted = self.towns().filter(|(_, town)| town.has_envoy);
        for (id, change) in
            courted.map(|(id, town)| (id, self.envoy_pace(town))).collect::<Vec<_>>()
        {
            self.add_goodwill(id, change);
        }
    }

    /// Free settlements near a good deed are grateful.
    pub(super) fn earn_favour(&mut self, at: Hex) {
        let rules = &self.data.campaign.towns;
        let (reach, goodwill) = (rules.favour_reach, rules.favour_goodwill);
        for id in self.free_towns_within(at, reach) {
            self.sway(id, goodwill);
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

    fn add_goodwill(&mut self, id: Id<Place>, change: i32) {
        let town = self.town_mut(id);
        town.goodwill = (town.goodwill + change).clamp(-TREATY, TREATY);
        if town.goodwill == TREATY {
            self.join(id, Standing::Ally, Event::Allied(id));
        }
    }

    pub(super) fn conquer(&mut self, id: Id<Place>) {
        let faction = self.town_mut(id).faction;
        self.join(id, Standing::Subject, Event::Conquered(id));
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
        let town = self.town_mut(id);
        (town.standing, town.has_envoy) = (standing, false);
        self.tell(event);
        self.reveal(self.places[id].site.at, self.data.campaign.march.sight);
        if self.crowns() >= self.crowns_needed {
            self.end(Ending::Union);
        }
    }

    pub(super) fn raze(&mut self, id: Id<Place>) {
        let day = self.day();
        let place = &mut self.places[id];
        (place.town, place.guard, place.loot) = (None, Vec::new(), Vec::new());
        (place.gold, place.is_spent, place.razed_on) = (0, true, Some(day));
        self.tell_of(id, Event::Razed(id));
        if id == HOME {
            self.end(Ending::HomeFell);
        }
    }

    /// Fire or pillage takes a step from a settlement's size. Only an army can make an end of home.
    pub(super) fn diminish(&mut self, id: Id<Place>, event: Event) {
        self.tell_of(id, event);
        match self.town_mut(id) {
            town if town.size > 1 => town.size -= 1,
            _ if id != HOME => self.raze(id),
            _ => {}
        }
    }
}
