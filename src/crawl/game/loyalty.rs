//! Loyalty, which wears away. A settlement that runs low names the day of its revolt.

use super::events::require;
use super::{Event, Game, HOME, Place, Refusal, Standing, Town};
use crate::crawl::Id;
use crate::crawl::data::{Loyalty, Work};
use crate::random::Stream;

pub const DEVOTED: i32 = 100;
/// The goodwill that is left after a revolt.
const OF_AN_ALLY: i32 = 20;
const OF_A_SUBJECT: i32 = -30;

impl Game {
    /// The player's settlements, home first.
    pub fn holdings(&self) -> impl Iterator<Item = (Id<Place>, &Town)> {
        self.towns().filter(|(_, town)| town.standing != Standing::Free)
    }

    pub fn holding(&self, id: Id<Place>) -> Option<&Town> {
        self.places.get(id.index())?.town.as_ref().filter(|town| town.standing != Standing::Free)
    }

    /// The rules of loyalty, if `id` is the player's and could revolt. Home never does.
    pub fn loyalty_rules(&self, id: Id<Place>) -> Option<Loyalty> {
        self.data.campaign.loyalty.filter(|_| id != HOME && self.holding(id).is_some())
    }

    /// The loyalty that `town` loses each dawn.
    pub fn wear(&self, town: &Town) -> i32 {
        let rules = self.data.campaign.loyalty.filter(|_| self.benefit(town, Work::Hall) == 0);
        rules.map_or(0, |it| {
            if town.standing == Standing::Ally { it.ally_wear } else { it.subject_wear }
        })
    }

    /// What a feast in `id` would cost, if one could do any good.
    pub fn feast_price(&self, id: Id<Place>) -> Option<i32> {
        let town = self.holding(id).filter(|town| town.loyalty < DEVOTED)?;
        Some(self.loyalty_rules(id)?.feast_price * town.size * (town.feasts + 1))
    }

    pub fn check_feast(&self, id: Id<Place>) -> Result<(), Refusal> {
        require(self.feast_price(id).ok_or(Refusal::NotNow)? <= self.gold, Refusal::TooDear)
    }

    pub(super) fn feast(&mut self, id: Id<Place>) -> Result<(), Refusal> {
        self.check_feast(id)?;
        self.gold -= self.feast_price(id).unwrap_or(0);
        self.town_mut(id).feasts += 1;
        self.tell(Event::Feasted(id));
        self.shift_loyalty(id, |rules| rules.feast);
        Ok(())
    }

    /// Does nothing to a settlement that cannot revolt.
    pub(super) fn shift_loyalty(&mut self, id: Id<Place>, change: impl Fn(Loyalty) -> i32) {
        let Some(rules) = self.loyalty_rules(id) else { return };
        let town = self.town_mut(id);
        town.loyalty = (town.loyalty + change(rules)).clamp(0, DEVOTED);
        if town.loyalty >= rules.restless && town.revolts_on.take().is_some() {
            self.tell(Event::Calmed(id));
        }
    }

    pub(super) fn shift_all_loyalty(&mut self, change: impl Fn(Loyalty) -> i32) {
        self.places.ids().for_each(|id| self.shift_loyalty(id, &change));
    }

    pub(super) fn loyalty_wears(&mut self, random: &mut Stream) {
        for id in self.places.ids() {
            let Some((rules, town)) = self.loyalty_rules(id).zip(self.holding(id)) else {
                continue;
            };
            let is_visited = self.places[id].site.at == self.at;
            let change = if is_visited { rules.visit } else { -self.wear(town) };
            self.shift_loyalty(id, |_| change);

            let today = self.day();
            let town = self.town_mut(id);
            match town.revolts_on {
                Some(day) if day <= today && !is_visited => self.revolt(id, random),
                None if town.loyalty < rules.restless => {
                    let revolts_on = *town.revolts_on.insert(today + rules.notice);
                    self.tell(Event::Restless { town: id, revolts_on });
                }
                _ => {}
            }
        }
    }

    fn revolt(&mut self, id: Id<Place>, random: &mut Stream) {
        let town = self.town_mut(id);
        town.goodwill = if town.standing == Standing::Ally { OF_AN_ALLY } else { OF_A_SUBJECT };
        town.standing = Standing::Free;
        town.revolts_on = None;
        self.raise_garrison(id, random);
        self.tell(Event::Revolted(id));
    }
}
