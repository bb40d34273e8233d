//! The party's fights: how they begin, and what follows from how they end.

use serde::{Deserialize, Serialize};

use super::events::require;
use super::{Errand, Event, Game, HOME, Place, Refusal, Roamer, Standing};
use crate::crawl::battle::{Battle, Ground, Manner, Odds, Order, Outcome, Side};
use crate::crawl::member::{self, Member};
use crate::crawl::{Id, share};
use crate::hex::Hex;
use crate::random::{Dice, Stream};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foe {
    Guard(Id<Place>),
    Roamer(Id<Roamer>),
}

/// A fight under way. Nothing else changes until it ends, so its orders are enough to replay it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Engagement {
    foe: Foe,
    draw: u32,
    orders: Vec<Order>,
    /// As they were shown before it.
    #[serde(default)]
    odds: Option<Odds>,
}

impl Game {
    pub fn band(&self, foe: Foe) -> &[Member] {
        match foe {
            Foe::Guard(id) => &self.places[id].guard,
            Foe::Roamer(id) => &self.roamers[id].band,
        }
    }

    fn band_mut(&mut self, foe: Foe) -> &mut Vec<Member> {
        match foe {
            Foe::Guard(id) => &mut self.places[id].guard,
            Foe::Roamer(id) => &mut self.roamers[id].band,
        }
    }

    pub fn manner(&self, foe: Foe) -> Manner {
        match foe {
            Foe::Guard(id) => {
                let Place { town, horde, .. } = &self.places[id];
                let of_town = town.as_ref().map(|town| self.data.factions[town.faction].temper);
                let temper = of_town.or(horde.map(|horde| self.data.hordes[horde].temper));
                Manner { temper: temper.unwrap_or_default(), knack: None }
            }
            Foe::Roamer(id) => Manner {
                temper: self.roamers[id].temper,
                knack: self.muster_of(id).and_then(|muster| muster.knack),
            },
        }
    }

    /// The experience for beating `foe` at these odds. The more doubt, the more glory.
    pub fn glory(&self, foe: Foe, odds: i32) -> i32 {
        let [sure, even] = self.data.campaign.spoils.glory.unwrap_or([100; 2]);
        let doubt = (100 - odds).min(50);
        share(member::might(self.band(foe), &self.data), sure + (even - sure) * doubt / 50)
    }

    /// The gold for beating a band that is on the move.
    pub fn bounty(&self, id: Id<Roamer>) -> i32 {
        let might = member::might(&self.roamers[id].band, &self.data);
        share(share(might, self.data.campaign.spoils.bounty), self.difficulty().gold)
    }

    /// A foe in the party's hex that is not worth a battle. A settlement never is one, since
    /// there is more to taking it than the fight.
    pub fn walkover_here(&self) -> Option<(Foe, Odds)> {
        let is_town = |foe| matches!(foe, Foe::Guard(id) if self.places[id].town.is_some());
        let foe = self.foes_here().first().copied().filter(|&foe| !is_town(foe))?;
        Some((foe, self.odds(foe, Odds::TRIALS).filter(|odds| odds.is_walkover())?))
    }

    fn stand_of(&self, foe: Foe) -> Hex {
        match foe {
            Foe::Guard(id) => self.places[id].site.at,
            Foe::Roamer(id) => self.roamers[id].at,
        }
    }

    /// Whether there is anyone there to fight, and the player knows who.
    pub fn can_weigh(&self, foe: Foe) -> bool {
        match foe {
            Foe::Guard(id) => match &self.places[id] {
                Place { is_scouted: false, .. } => false,
                Place { town: Some(town), .. } => town.standing == Standing::Free,
                place => !place.guard.is_empty(),
            },
            Foe::Roamer(id) => {
                self.roamers[id].errand != Errand::Patrol && self.known_roamers().any(|it| it == id)
            }
        }
    }

    /// Those who can be fought where the party stands.
    pub fn foes_here(&self) -> Vec<Foe> {
        let foes =
            self.roamers.ids().map(Foe::Roamer).chain(self.place_at(self.at).map(Foe::Guard));
        foes.filter(|&foe| self.stand_of(foe) == self.at && self.can_weigh(foe)).collect()
    }

    /// The party, and the townsfolk who stand with it if `foe` is at their gates.
    pub fn our_side(&self, foe: Foe) -> Vec<Member> {
        self.our_side_at(self.stand_of(foe), foe)
    }

    fn our_side_at(&self, at: Hex, foe: Foe) -> Vec<Member> {
        let town = self.town_at(at).filter(|_| matches!(foe, Foe::Roamer(_)));
        let garrison = town.map_or(&[][..], |(id, _)| &self.places[id].guard);
        let helpers = garrison.iter().take(self.data.campaign.towns.helpers as usize);
        self.party.iter().chain(helpers).cloned().collect()
    }

    fn draw_up(&self, at: Hex, foe: Foe, random: &mut Stream) -> Battle {
        self.draw_up_with(&self.our_side_at(at, foe), at, foe, random)
    }

    fn draw_up_with(&self, ours: &[Member], at: Hex, foe: Foe, random: &mut Stream) -> Battle {
        let defender = if let Foe::Guard(_) = foe { Side::Theirs } else { Side::Ours };
        let ground = Ground {
            terrain: self.land[at].terrain,
            behind_walls: self.town_at(at).map(|_| defender),
        };
        Battle::new(&self.data, [ours, self.band(foe)], ground, self.manner(foe), random)
    }

    /// About what percentage of its health the party would have, if the captain fought `foe` here.
    pub fn condition_after(&self, foe: Foe) -> i32 {
        self.draw_up(self.at, foe, &mut self.dice_of(0)).condition_after(Odds::TRIALS)
    }

    /// The odds if the party fought as it is now, where the foe is now.
    pub fn odds(&self, foe: Foe, trials: i32) -> Option<Odds> {
        let battle = || self.draw_up(self.stand_of(foe), foe, &mut self.dice_of(0));
        self.can_weigh(foe).then(|| battle().odds_beforehand(trials))
    }

    /// The same, if the party's wounds were healed.
    pub fn odds_when_rested(&self, foe: Foe, trials: i32) -> Option<Odds> {
        let mut ours = self.our_side(foe);
        ours.iter_mut().for_each(|member| member.wounds = 0);
        let battle = || self.draw_up_with(&ours, self.stand_of(foe), foe, &mut self.dice_of(0));
        self.can_weigh(foe).then(|| battle().odds_beforehand(trials))
    }

    /// The odds if the party waited for a band at the settlement that it marches on.
    pub fn odds_at_gates(&self, id: Id<Roamer>) -> Odds {
        let gates = self.places[self.roamers[id].target].site.at;
        self.draw_up(gates, Foe::Roamer(id), &mut self.dice_of(0)).odds_beforehand(Odds::TRIALS)
    }

    pub fn engaged(&self) -> Option<Foe> {
        self.engagement.as_ref().map(|engagement| engagement.foe)
    }

    /// The odds that were shown before the fight under way.
    pub fn odds_at_outset(&self) -> Option<Odds> {
        self.engagement.as_ref()?.odds
    }

    /// The fight as it stands.
    pub fn battle(&self) -> Option<Battle> {
        self.replay().map(|(battle, _)| battle)
    }

    /// The fight as it will stand after `order`, or at its end if left to the captain. It is for
    /// showing the last round, since a fight is forgotten as soon as it is over.
    pub fn battle_after(&self, order: Option<Order>) -> Option<Battle> {
        let (mut battle, mut random) = self.replay()?;
        match order {
            Some(order) => battle.fight_round(order, &mut random),
            None => drop(battle.resolve(&mut random)),
        }
        Some(battle)
    }

    fn replay(&self) -> Option<(Battle, Stream)> {
        let Engagement { foe, draw, orders, .. } = self.engagement.as_ref()?;
        let mut random = self.dice_of(*draw);
        let mut battle = self.draw_up(self.stand_of(*foe), *foe, &mut random);
        orders.iter().for_each(|&order| battle.fight_round(order, &mut random));
        Some((battle, random))
    }

    pub(super) fn attack(&mut self, foe: Foe) -> Result<(), Refusal> {
        require(self.foes_here().contains(&foe), Refusal::NotNow)?;
        self.engage(foe);
        Ok(())
    }

    pub(super) fn engage(&mut self, foe: Foe) {
        self.draws += 1;
        let odds = self.odds(foe, Odds::TRIALS);
        self.engagement = Some(Engagement { foe, draw: self.draws, orders: Vec::new(), odds });
    }

    pub(super) fn give(&mut self, order: Order) -> Result<(), Refusal> {
        require(self.battle().is_some_and(|battle| battle.allows(order)), Refusal::NotNow)?;
        let battle = self.battle_after(Some(order)).ok_or(Refusal::NotNow)?;
        self.engagement.iter_mut().for_each(|engagement| engagement.orders.push(order));
        self.settle(&battle);
        Ok(())
    }

    pub(super) fn resolve(&mut self) -> Result<(), Refusal> {
        self.settle(&self.battle_after(None).ok_or(Refusal::NotNow)?);
        Ok(())
    }

    fn settle(&mut self, battle: &Battle) {
        let Some((outcome, foe)) = battle.outcome.zip(self.engaged()) else { return };
        let odds = self.odds_at_outset().map_or(100, |odds| odds.win);
        self.engagement = None;
        let data = self.data.clone();
        let spoils = &data.campaign.spoils;
        let mut hours = data.campaign.march.fight;
        let random = &mut self.seed().stream(&format!("rally {}", self.draws));
        let mut rallied = Vec::new();
        let fallen = battle.ours.bring_home(&mut self.party, |member| {
            let does_rally = random.percent_i32(battle.rally(Side::Ours));
            rallied.extend(does_rally.then(|| member.title(&data).to_owned()));
            does_rally
        });
        let gold_lost = |percent| share(self.gold, percent);
        let (event, gold_lost) = match outcome {
            Outcome::Won => (Event::Won(foe), 0),
            Outcome::Drawn => (Event::Withdrew { from: foe, gold: 0 }, 0),
            Outcome::Retreated => {
                let gold = gold_lost(spoils.retreat_gold);
                (Event::Withdrew { from: foe, gold }, gold)
            }
            Outcome::Lost => {
                let refuge = self
                    .nearest_town(self.at, |town| town.standing != Standing::Free)
                    .unwrap_or(HOME);
                let gold = gold_lost(spoils.rout_gold);
                self.at = self.places[refuge].site.at;
                hours += spoils.rout_days * data.campaign.hours_a_day;
                (Event::Routed { by: foe, to: refuge }, gold)
            }
        };
        self.gold -= gold_lost;
        self.tell(event);
        fallen.iter().for_each(|member| self.tell(Event::Fell(member.title(&data).to_owned())));
        rallied.into_iter().for_each(|who| self.tell(Event::Rallied(who)));
        if outcome == Outcome::Won {
            self.triumph(foe, odds);
        } else {
            self.foes_regroup(foe, battle, random);
        }
        self.look_round();
        self.pass(hours);
    }

    /// One is always left, even if the two sides cut each other down in the same moment.
    fn foes_regroup(&mut self, foe: Foe, battle: &Battle, random: &mut Stream) {
        let band = self.band_mut(foe);
        let lost =
            battle.theirs.bring_home(band, |_| random.percent_i32(battle.rally(Side::Theirs)));
        if band.is_empty() {
            band.extend(lost.into_iter().next());
        }
    }

    fn triumph(&mut self, foe: Foe, odds: i32) {
        let experience = self.glory(foe, odds);
        let bounty = if let Foe::Roamer(id) = foe { self.bounty(id) } else { 0 };
        self.band_mut(foe).clear();
        self.tell(Event::Glory { experience, odds });
        self.gain_experience(experience);
        self.take_gold(bounty);
        match foe {
            Foe::Guard(id) => self.claim(id),
            Foe::Roamer(id) if self.roamers[id].is_host() => {
                self.earn_favour(self.at, 2);
                self.host_is_broken();
            }
            Foe::Roamer(_) => self.earn_favour(self.at, 1),
        }
    }
}
