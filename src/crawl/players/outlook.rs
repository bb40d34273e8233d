//! What fights and errands are worth to the careful player, all reckoned in gold.

use super::Player;
use crate::crawl::battle::Odds;
use crate::crawl::data::Role;
use crate::crawl::game::{Foe, Game, Goal, HOME, Lead, Place, Roamer, Standing, Town};
use crate::crawl::{Id, member, share};

/// The percentage of the doubt in a fight that its own orders turn its way.
const ORDERS_ADD: i32 = 55;
/// A step to one of the victories.
const DECISIVE: i32 = 1500;
const HOST: i32 = 200;
const HOST_IN_THE_WAY: i32 = 700;
const SPARE_RELIC: i32 = 150;
const CROWN: i32 = 100;
/// The days and the ground that a rout costs, while there is much of the campaign left.
const SETBACK: i32 = 300;
const UNSEEN_LAND: i32 = 50;
const UNSCOUTED_PLACE: i32 = 75;

/// The victory that it hopes for. It takes another if that comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ambition {
    Union,
    Source,
    Relics,
}

#[derive(Clone, Copy)]
pub struct Outlook {
    pub player: Player,
    pub ambition: Ambition,
}

impl Outlook {
    pub fn is_for_union(self) -> bool {
        self.ambition == Ambition::Union
    }

    /// It takes settlements by force only for a union, and only where an envoy will not do.
    pub fn means_to_fight(self, game: &Game, foe: Foe) -> bool {
        const PATIENCE: i32 = 30;
        let Foe::Guard(id) = foe else { return game.can_weigh(foe) };
        let is_fair_game = |town: &Town| {
            let is_in_hand =
                town.has_envoy && game.day() + game.days_to_treaty(town) <= game.last_day() - 4;
            self.is_for_union() && !is_in_hand && (!town.is_open() || game.day() > PATIENCE)
        };
        game.can_weigh(foe) && game.places[id].town.as_ref().is_none_or(is_fair_game)
    }

    /// What a fight is worth on average: its prize and its glory, less what it may cost.
    pub fn gain(self, game: &Game, foe: Foe, odds: Odds) -> i32 {
        if matches!(foe, Foe::Roamer(id) if is_last_stand(game, id, 0)) {
            return 3 * DECISIVE;
        }
        let days_left = game.last_day() - game.day();
        let prize = self.prize(game, foe);
        let least_odds = match self.player {
            Player::Timid => Odds::CLOSE.min(8 * days_left),
            // What ends the campaign will still be there once the party is stronger.
            _ if prize >= DECISIVE => (4 * (days_left - 4)).min(45),
            _ => 0,
        };
        if odds.win < least_odds {
            return 0;
        }

        let orders_add = if self.player == Player::Delegating { 0 } else { ORDERS_ADD };
        let chance = odds.win + share(odds.win.min(100 - odds.win), orders_add);
        // Experience and lost time both matter less as the end comes near.
        let glory = share(game.glory(foe, odds.win), (5 * days_left).min(100));
        let setback = (20 * days_left).min(SETBACK);
        let defeat = share(game.gold, game.data.campaign.spoils.rout_gold) + setback;
        let company = member::might(&game.party, &game.data) / game.party.len() as i32 * 3;
        share(prize + glory, chance) - share(defeat, 100 - chance) - share(company, odds.losses)
    }

    pub fn prize(self, game: &Game, foe: Foe) -> i32 {
        match foe {
            Foe::Guard(id) => self.prize_of_place(game, id),
            Foe::Roamer(id) if game.roamers[id].is_host() => {
                let is_in_the_way = self.ambition == Ambition::Source
                    || self.is_for_union() && game.razes(id) && game.union_awaits_victory();
                game.bounty(id) + if is_in_the_way { HOST_IN_THE_WAY } else { HOST }
            }
            Foe::Roamer(id) => game.bounty(id) + self.good_deed(),
        }
    }

    fn good_deed(self) -> i32 {
        if self.is_for_union() { 60 } else { 0 }
    }

    fn prize_of_place(self, game: &Game, id: Id<Place>) -> i32 {
        let place = &game.places[id];
        let special = match game.kind(id).role {
            Role::Source => 3 * DECISIVE,
            Role::Vault if self.ambition == Ambition::Relics || game.relics > 1 => {
                DECISIVE * (1 + game.relics)
            }
            Role::Vault => SPARE_RELIC,
            Role::Mine => game.data.campaign.spoils.mine * (game.last_day() - game.day()) / 2,
            Role::Settlement => place.town.as_ref().map_or(0, |town| CROWN * town.size),
            _ => 0,
        };
        special + place.gold + place.loot.iter().map(|gear| gear.worth(&game.data) / 2).sum::<i32>()
    }

    /// What there is to gain at a lead besides a fight that it could refuse.
    pub fn errand(self, game: &Game, lead: Lead) -> i32 {
        match lead.goal {
            Goal::Hex(_) => UNSEEN_LAND,
            Goal::Fire(_) if lead.hours > game.data.campaign.hours_a_day => 0,
            Goal::Fire(_) => 50 + self.good_deed(),
            Goal::Roamer(id) if is_last_stand(game, id, lead.hours) => 15 * DECISIVE,
            Goal::Roamer(_) => 0,
            Goal::Place(id) => match &game.places[id] {
                Place { town: Some(town), .. } => self.errand_in_town(game, town),
                Place { is_scouted: false, .. } => {
                    let is_sought =
                        self.ambition == Ambition::Relics && game.kind(id).role == Role::Vault;
                    UNSCOUTED_PLACE * if is_sought { 4 } else { 1 }
                }
                place if place.guard.is_empty() => 70 + place.gold,
                _ => 0,
            },
        }
    }

    fn errand_in_town(self, game: &Game, town: &Town) -> i32 {
        if !town.is_open() {
            return 0;
        }
        let room = game.party_limit().saturating_sub(game.party.len()) as i32;
        let trade = match town.standing {
            Standing::Subject => 0,
            _ => (game.gold - 40).clamp(0, 80 * room + 60 * town.size) * town.size / 2,
        };
        let rumours = if town.has_gossiped { 0 } else { 60 };
        let is_in_time = game.day() + game.days_to_treaty(town) <= game.last_day();
        let is_to_court = self.is_for_union() && town.lacks_envoy() && game.gold > 60 && is_in_time;
        trade + rumours + if is_to_court { 90 * (1 + town.size) } else { 0 }
    }
}

/// Whether a host will storm home so soon that it must be met now, by a party `hours` from it.
fn is_last_stand(game: &Game, id: Id<Roamer>, hours: i32) -> bool {
    const DAYS_IN_HAND: i32 = 3;
    let roamer = &game.roamers[id];
    let arrival = game.day() + hours / game.data.campaign.hours_a_day;
    roamer.is_host() && roamer.target == HOME && arrival + DAYS_IN_HAND >= game.day_of_assault(id)
}
