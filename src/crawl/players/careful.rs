//! A player that weighs each lead by what it stands to win and lose, for the hours that it takes.

use super::outlook::{Ambition, Outlook};
use super::{Player, quartermaster, steward, tactician};
use crate::crawl::battle::{Odds, Order};
use crate::crawl::data::Answer;
use crate::crawl::game::{Command, Event, Foe, Game, Goal, Lead, Offer, Standing, TREATY};
use crate::crawl::member;
use crate::hex::Hex;
use crate::random::Seed;

/// Fewer trials than the screen's odds have are enough to choose where to go, and whether to fight.
const GLANCE: i32 = 12;
const SECOND_LOOK: i32 = 48;

pub struct Careful {
    outlook: Outlook,
    heading: Option<Goal>,
    /// The next few steps, the last first, and the hex that they lead towards.
    way: (Vec<Hex>, Hex),
    /// How much of the journal it has read.
    read: usize,
    /// Where it has been, and on what day, so that it does not keep going back.
    visits: Vec<(Goal, i32)>,
}

impl Careful {
    pub fn new(seed: Seed, player: Player) -> Self {
        let ambition = [Ambition::Union, Ambition::Source, Ambition::Relics][(seed.0 % 3) as usize];
        Self {
            outlook: Outlook { player, ambition },
            heading: None,
            way: Default::default(),
            read: 0,
            visits: Vec::new(),
        }
    }

    pub fn command(&mut self, game: &Game) -> Command {
        if let Some(command) = self.fight(game) {
            return command;
        }
        if let Some(dilemma) = game.dilemma {
            let answers = game.data.dilemmas[dilemma].answers.iter().enumerate();
            let open = answers.filter(|(_, answer)| game.check_answer(answer).is_ok());
            return Command::Answer(
                open.max_by_key(|(_, it)| self.appeal(it)).map_or(0, |(index, _)| index),
            );
        }
        let is_home_at_stake = game.next_host().is_none();
        let is_news = |event: &Event| event.is_news() || is_home_at_stake && *event == Event::Dawn;
        if game.journal[self.read..].iter().any(|(_, event)| is_news(event)) {
            self.heading = None;
        }
        self.read = game.journal.len();
        (quartermaster::chore(game).or_else(|| self.court(game)))
            .or_else(|| quartermaster::shop(game))
            .or_else(|| steward::chore(game, self.outlook.is_for_union()))
            .or_else(|| self.rest(game))
            .or_else(|| self.pursue(game))
            .unwrap_or(Command::Camp)
    }

    fn fight(&self, game: &Game) -> Option<Command> {
        let battle = game.battle()?;
        let is_losing = battle.ours.condition() < battle.theirs.condition() - 25;
        let has_time = game.day() < game.last_day() - 5;
        Some(if is_losing && has_time && battle.odds_from_here(SECOND_LOOK).win == 0 {
            Command::Give(Order::Retreat)
        } else if self.outlook.player == Player::Delegating
            || game.odds_at_outset().is_some_and(Odds::is_walkover)
        {
            Command::Resolve
        } else {
            Command::Give(tactician::order(&battle))
        })
    }

    fn appeal(&self, answer: &Answer) -> i32 {
        let goodwill = if self.outlook.is_for_union() { 3 } else { 1 };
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
        let (id, town) =
            game.town_at(game.at).filter(|(_, town)| town.standing == Standing::Free)?;
        let envoy = Offer::Envoy;
        let is_set_on_it = self.outlook.is_for_union();
        let can_spare = |offer, times| {
            game.check_purchase(offer).is_ok() && game.gold >= times * game.price(offer)
        };
        let would_clinch = town.goodwill + game.data.campaign.towns.gift_goodwill >= TREATY;
        let is_stuck = !town.is_open() || game.is_envoy_stalled(id);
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
            if let Some(step) = self.next_step(game, game.whereabouts(goal)?) {
                return Some(Command::Step(step));
            }
            let foe = goal.foe().filter(|&foe| self.outlook.means_to_fight(game, foe));
            let odds = foe.and_then(|foe| game.odds(foe, SECOND_LOOK));
            let deadline = match goal {
                Goal::Roamer(id) => game.day_of_assault(id),
                _ => game.last_day(),
            };
            let is_in_doubt = odds.is_some_and(|odds| odds.win < 90);
            if is_in_doubt && game.condition() < 80 && game.day() + 1 < deadline {
                return Some(Command::Camp);
            }
            self.heading = None;
            self.visits.push((goal, game.day()));
            if let Some((foe, odds)) = foe.zip(odds)
                && self.outlook.gain(game, foe, odds) > 0
            {
                return Some(Command::Attack(foe));
            }
        }
    }

    /// It thinks the way out afresh only every few steps, since that is dear.
    fn next_step(&mut self, game: &Game, goal: Hex) -> Option<Hex> {
        const STEPS: usize = 4;
        let (steps, towards) = &mut self.way;
        if *towards != goal || steps.last().is_none_or(|next| next.distance(game.at) != 1) {
            *steps = game.way_to(goal).into_iter().take(STEPS).rev().collect();
            *towards = goal;
        }
        steps.pop()
    }

    /// The lead with most to gain for each hour. Odds are dear, so it asks for them only where
    /// good ones could make a lead the best.
    fn choose(&self, game: &Game) -> Option<Goal> {
        const PROMISING: i32 = 75;
        let is_fresh = |lead: &Lead| {
            let pause = if matches!(lead.goal, Goal::Roamer(_)) { 1 } else { 5 };
            !self.visits.iter().any(|&(goal, day)| goal == lead.goal && game.day() < day + pause)
        };
        let might = member::might(&game.party, &game.data);
        let merit = |lead: Lead, worth: i32| worth * 100 / (lead.hours + 10);
        let mut best = (0, None);
        let mut fights = Vec::new();
        for lead in game.leads().into_iter().chain(game.frontier()).filter(is_fresh) {
            let errand = merit(lead, self.outlook.errand(game, lead));
            if errand > best.0 {
                best = (errand, Some(lead.goal));
            }
            let is_in_time = |foe: &Foe| match *foe {
                Foe::Roamer(id) => {
                    game.day() + lead.hours / game.data.campaign.hours_a_day
                        < game.day_of_assault(id)
                }
                Foe::Guard(_) => true,
            };
            let is_conceivable = |&foe: &Foe| member::might(game.band(foe), &game.data) < 2 * might;
            let foe = lead.goal.foe().filter(|&foe| self.outlook.means_to_fight(game, foe));
            if let Some(foe) = foe.filter(is_conceivable).filter(is_in_time) {
                let hope = self.outlook.prize(game, foe) + game.glory(foe, PROMISING);
                fights.push((merit(lead, hope), lead, foe));
            }
        }
        fights.sort_by_key(|&(hope, ..)| -hope);
        for (hope, lead, foe) in fights {
            if hope > best.0
                && let Some(odds) = game.odds_when_rested(foe, GLANCE)
                && let fight = merit(lead, self.outlook.gain(game, foe, odds))
                && fight > best.0
            {
                best = (fight, Some(lead.goal));
            }
        }
        best.1
    }
}
