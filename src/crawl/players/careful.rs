//! A player that weighs each lead by what it is worth for the hours that it takes.

use super::quartermaster;
use crate::crawl::battle::{Odds, Order};
use crate::crawl::data::{Answer, Role};
use crate::crawl::game::{
    Command, Errand, Foe, Game, Goal, HOME, Lead, Offer, Place, Standing, TREATY, Town,
};
use crate::crawl::{Id, member};
use crate::random::Seed;

/// Fewer trials than the screen's odds have are enough to choose where to go.
const GLANCE: i32 = 16;

/// The victory that it hopes for. It takes another if that comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ambition {
    Union,
    Source,
    Relics,
}

pub struct Careful {
    ambition: Ambition,
    heading: Option<Goal>,
    /// How much of the journal it has read.
    read: usize,
    /// Where it has been, and on what day, so that it does not keep going back.
    visits: Vec<(Goal, i32)>,
}

impl Careful {
    pub fn new(seed: Seed) -> Self {
        let ambition = [Ambition::Union, Ambition::Source, Ambition::Relics][(seed.0 % 3) as usize];
        Self { ambition, heading: None, read: 0, visits: Vec::new() }
    }

    pub fn command(&mut self, game: &Game) -> Command {
        if let Some(foe) = game.engaged() {
            let is_hopeless = game.odds(foe, Odds::TRIALS).is_some_and(|odds| odds.win < 30);
            return if is_hopeless && game.day() < game.last_day() - 3 {
                Command::Give(Order::Retreat)
            } else {
                Command::Resolve
            };
        }
        if let Some(dilemma) = game.dilemma {
            let answers = game.data.dilemmas[dilemma].answers.iter().enumerate();
            let open = answers.filter(|(_, answer)| game.check_answer(answer).is_ok());
            return Command::Answer(
                open.max_by_key(|(_, it)| self.appeal(it)).map_or(0, |(index, _)| index),
            );
        }
        if game.journal[self.read..].iter().any(|(_, event)| event.is_news()) {
            self.heading = None;
        }
        self.read = game.journal.len();
        (quartermaster::chore(game).or_else(|| self.court(game)))
            .or_else(|| quartermaster::shop(game, 0))
            .or_else(|| self.rest(game))
            .or_else(|| self.pursue(game))
            .unwrap_or(Command::Camp)
    }

    fn appeal(&self, answer: &Answer) -> i32 {
        let goodwill = if self.ambition == Ambition::Union { 3 } else { 1 };
        let gifts = i32::from(answer.gives_item) + i32::from(answer.recruit.is_some());
        answer.gold
            + answer.experience
            + 2 * answer.health
            + goodwill * answer.goodwill
            + 15 * answer.rumours
            + 60 * answer.delay
            + 80 * gifts
            - 6 * answer.hours
    }

    fn court(&self, game: &Game) -> Option<Command> {
        let (_, town) =
            game.town_at(game.at).filter(|(_, town)| town.standing == Standing::Free)?;
        let envoy = Offer::Envoy;
        let is_set_on_it = self.ambition == Ambition::Union;
        let can_spare = |offer, times| {
            game.check_purchase(offer).is_ok() && game.gold >= times * game.price(offer)
        };
        let would_clinch = town.goodwill + game.data.campaign.towns.gift_goodwill >= TREATY;
        let is_stuck = !town.is_open() || game.are_envoys_stalled();
        if can_spare(Offer::Gift, 2) && (would_clinch || is_set_on_it && is_stuck) {
            return Some(Command::Buy(Offer::Gift));
        }
        if town.has_envoy || game.day() + game.days_to_treaty(town) > game.last_day() {
            return None;
        }
        let is_worth_it =
            is_set_on_it && game.party.len() > 3 || game.act_number() == 1 && can_spare(envoy, 3);
        match game.envoy() {
            Some(_) => Some(Command::LeaveEnvoy),
            None => (is_worth_it && can_spare(envoy, 1)).then_some(Command::Buy(envoy)),
        }
    }

    fn rest(&self, game: &Game) -> Option<Command> {
        let has_beds = game.town_at(game.at).is_some_and(|(_, town)| town.is_open());
        let is_due = game.condition() < if has_beds { 85 } else { 45 };
        (is_due && game.foes_here().iter().all(|foe| matches!(foe, Foe::Guard(_))))
            .then_some(Command::Camp)
    }

    fn pursue(&mut self, game: &Game) -> Option<Command> {
        loop {
            let goal = self
                .heading
                .filter(|&goal| game.whereabouts(goal).is_some())
                .or_else(|| self.choose(game))?;
            self.heading = Some(goal);
            if let Some(step) = game.next_step(game.whereabouts(goal)?) {
                return Some(Command::Step(step));
            }
            let foe = goal.foe().filter(|&foe| self.means_to_fight(game, foe));
            if foe.is_some()
                && game.condition() < 80
                && game.day() < game.last_day() - 1
                && !self.dares(game, goal, Odds::TRIALS)
            {
                return Some(Command::Camp);
            }
            self.heading = None;
            self.visits.push((goal, game.day()));
            if let Some(foe) = foe.filter(|_| self.dares(game, goal, Odds::TRIALS)) {
                return Some(Command::Attack(foe));
            }
        }
    }

    /// It takes settlements by force only when that is the way left to a union.
    fn means_to_fight(&self, game: &Game, foe: Foe) -> bool {
        let Foe::Guard(id) = foe else { return game.can_weigh(foe) };
        let is_fair_game = |town: &Town| {
            let is_in_hand = town.has_envoy
                && !game.are_envoys_stalled()
                && game.day() + game.days_to_treaty(town) <= game.last_day();
            self.ambition == Ambition::Union
                && !is_in_hand
                && (!town.is_open() || game.act_number() > 1)
        };
        game.can_weigh(foe) && game.places[id].town.as_ref().is_none_or(is_fair_game)
    }

    /// It wants a near certainty, until a fight would win the campaign or time is short.
    fn dares(&self, game: &Game, goal: Goal, trials: i32) -> bool {
        let days_left = game.last_day() - game.day();
        let is_decisive = match goal {
            Goal::Place(id) => matches!(game.kind(id).role, Role::Source | Role::Vault),
            Goal::Roamer(id) => {
                game.roamers[id].target == HOME && game.roamers[id].errand != Errand::Raid
            }
            _ => false,
        };
        let (least, most_losses) =
            if is_decisive { ((5 * days_left).clamp(5, 80), 400) } else { (88, 110) };
        goal.foe()
            .and_then(|foe| game.odds(foe, trials))
            .is_some_and(|it| it.win >= least && it.losses <= most_losses)
    }

    fn choose(&self, game: &Game) -> Option<Goal> {
        let is_fresh = |lead: &Lead| {
            !self.visits.iter().any(|&(goal, day)| goal == lead.goal && game.day() < day + 5)
        };
        let leads = game.leads().into_iter().chain(game.frontier()).filter(is_fresh);
        let mut ranked: Vec<_> = leads
            .map(|lead| (self.worth(game, lead) * 100 / (lead.hours + 6), lead.goal))
            .collect();
        ranked.sort_by_key(|&(merit, _)| -merit);
        let is_within_reach = |&goal: &Goal| {
            goal.foe()
                .is_none_or(|foe| !self.means_to_fight(game, foe) || self.dares(game, goal, GLANCE))
        };
        ranked
            .into_iter()
            .filter(|&(merit, _)| merit > 0)
            .map(|(_, goal)| goal)
            .find(is_within_reach)
    }

    fn worth(&self, game: &Game, lead: Lead) -> i32 {
        let hours_a_day = game.data.campaign.hours_a_day;
        match lead.goal {
            Goal::Hex(_) => 22,
            Goal::Fire(_) => {
                i32::from(lead.hours <= hours_a_day)
                    * if self.ambition == Ambition::Union { 70 } else { 30 }
            }
            Goal::Roamer(id) => match game.roamers[id].errand {
                _ if game.day() + lead.hours / hours_a_day > game.day_of_assault(id) => 0,
                Errand::Host { .. } if game.roamers[id].target == HOME => 1000,
                Errand::Host { .. } => 350,
                _ => 50,
            },
            Goal::Place(id) => self.worth_of_place(game, id),
        }
    }

    fn worth_of_place(&self, game: &Game, id: Id<Place>) -> i32 {
        let place = &game.places[id];
        match (game.kind(id).role, &place.town) {
            (_, Some(town)) => self.worth_of_town(game, id, town),
            _ if !place.is_scouted => 35,
            (Role::Source, _) => 3000,
            (Role::Vault, _) => {
                if self.ambition == Ambition::Relics || game.relics > 0 {
                    1500
                } else {
                    300
                }
            }
            _ => {
                30 + place.gold / 2
                    + 30 * place.loot.len() as i32
                    + member::might(&place.guard, &game.data) / 2
            }
        }
    }

    fn worth_of_town(&self, game: &Game, id: Id<Place>, town: &Town) -> i32 {
        let room = game.party_limit().saturating_sub(game.party.len()) as i32;
        let trade = match town.standing {
            Standing::Subject => 0,
            _ if !town.is_open() => 0,
            _ => (game.gold - 40).clamp(0, 80 * room + 60 * town.size) * town.size / 3,
        };
        let is_stalled = town.has_envoy && game.are_envoys_stalled();
        let is_wanted = self.ambition == Ambition::Union && (town.lacks_envoy() || is_stalled);
        let can_be_had = game.gold > 80 || self.means_to_fight(game, Foe::Guard(id));
        trade
            + 40 * i32::from(!town.has_gossiped && town.is_open())
            + i32::from(is_wanted && can_be_had) * (60 + 50 * town.size)
    }
}
