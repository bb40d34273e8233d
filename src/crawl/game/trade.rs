//! Buying and selling in settlements.

use super::events::require;
use super::{Game, Refusal, Standing};
use crate::crawl::data::{Knack, TOP_TIER, Unit, Work};
use crate::crawl::member::{Gear, Member};
use crate::crawl::{Id, share};

/// Something that gold can get in a settlement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Company(Id<Unit>),
    Hero,
    Ware(Gear),
    Gift,
    /// An envoy who stays where he is hired, and so needs no place in the party.
    Envoy,
}

impl Game {
    /// What is to be had where the party stands. Large and remote settlements have better troops.
    /// Only allies have the best, and theirs get better with each act.
    pub fn offers(&self) -> Vec<Offer> {
        let Some((_, town)) = self.town_at(self.at) else { return Vec::new() };
        let data = &*self.data;
        let usual_tier = (town.size + self.zone(self.at).danger + 1) / 2;
        let best_tier = match town.standing {
            Standing::Ally | Standing::Subject if self.benefit(town, Work::Barracks) > 0 => {
                usual_tier + self.act_number() as i32
            }
            Standing::Subject => 1,
            Standing::Free => usual_tier.min(TOP_TIER - 1),
            Standing::Ally => usual_tier + self.act_number() as i32 - 1,
        };
        let roster = data.factions[town.faction].units.iter().copied();
        let troops =
            roster.filter(|&unit| !data.units[unit].is_hero && data.units[unit].tier <= best_tier);
        let to_carry = (!town.lacks_envoy()).then_some(data.campaign.start.envoy);
        let to_post = (town.lacks_envoy() && self.envoy().is_none()).then_some(Offer::Envoy);
        let wares = town.wares.iter().enumerate().filter(|&(n, it)| !town.wares[..n].contains(it));
        let trade = (to_post.into_iter().chain(troops.chain(to_carry).map(Offer::Company)))
            .chain(town.hero.as_ref().map(|_| Offer::Hero))
            .chain(wares.map(|(_, &gear)| Offer::Ware(gear)));
        let gift = (town.standing == Standing::Free).then_some(Offer::Gift);
        gift.into_iter().chain(trade.filter(|_| town.is_open())).collect()
    }

    pub fn price(&self, offer: Offer) -> i32 {
        let Some((_, town)) = self.town_at(self.at) else { return 0 };
        let data = &*self.data;
        let hero_price = |hero: &Member| share(data.units[hero.unit].price, 75 + 25 * hero.level);
        let asked = match offer {
            Offer::Company(unit) => data.units[unit].price,
            Offer::Envoy => data.units[data.campaign.start.envoy].price,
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
            Offer::Ware(_) | Offer::Gift | Offer::Envoy => Ok(()),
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
            Offer::Envoy => self.post_envoy(id),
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
}
