//! A player that weighs each lead by what it stands to win and lose, for the hours that it takes.

use super::{Player, quartermaster, steward, tactician};
use crate::crawl::battle::{Odds, Order};
use crate::crawl::data::{Answer, Role};
use crate::crawl::game::{
    Command, Event, Foe, Game, Goal, HOME, Lead, Offer, Place, Roamer, Standing, TREATY, Town,
};
use crate::crawl::{Id, member, share};
use crate::hex::Hex;
use crate::random::Seed;

/// Fewer trials than the screen's odds have are enough to choose where to go, and whether to fight.
const GLANCE: i32 = 12;
const SECOND_LOOK: i32 = 48;

/// The percentage of the doubt in a fight that its own orders turn its way.
const ORDERS_ADD: i32 = 55;
/// A prize of so much gold stands for one of the victories, or a step to it.
const DECISIVE: i32 = 1500;

/// The victory that it hopes for. It takes another if that comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ambition {
    Union,
    Source,
    Relics,
}

pub struct Careful {
    player: Player,
    ambition: Ambition,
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
            player,
            ambition,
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
            .or_else(|| quartermaster::shop(game, 0))
            .or_else(|| steward::chore(game, self.ambition == Ambition::Union))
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
        } else if self.player == Player::Delegating
            || game.odds_at_outset().is_some_and(Odds::is_walkover)
        {
            Command::Resolve
        } else {
            Command::Give(tactician::order(&battle))
        })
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
        let (id, town) =
            game.town_at(game.at).filter(|(_, town)| town.standing == Standing::Free)?;
        let envoy = Offer::Envoy;
        let is_set_on_it = self.ambition == Ambition::Union;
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
            let foe = goal.foe().filter(|&foe| self.means_to_fight(game, foe));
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
                && self.gain(game, foe, odds) > 0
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

    /// It takes settlements by force only for a union, and only where an envoy will not do.
    fn means_to_fight(&self, game: &Game, foe: Foe) -> bool {
        let Foe::Guard(id) = foe else { return game.can_weigh(foe) };
        let is_fair_game = |town: &Town| {
            let is_in_hand =
                town.has_envoy && game.day() + game.days_to_treaty(town) <= game.last_day() - 4;
            self.ambition == Ambition::Union && !is_in_hand && (!town.is_open() || game.day() > 30)
        };
        game.can_weigh(foe) && game.places[id].town.as_ref().is_none_or(is_fair_game)
    }

    /// Whether a host will raze home so soon that it must be met now, by a party `hours` from it.
    fn is_last_stand(game: &Game, id: Id<Roamer>, hours: i32) -> bool {
        let roamer = &game.roamers[id];
        let days = hours / game.data.campaign.hours_a_day;
        roamer.is_host()
            && roamer.target == HOME
            && game.day() + days + 3 >= game.day_of_assault(id)
    }

    /// What a fight is worth on average, in gold: its prize and its glory, less what it may cost.
    fn gain(&self, game: &Game, foe: Foe, odds: Odds) -> i32 {
        let days_left = game.last_day() - game.day();
        let is_forced = matches!(foe, Foe::Roamer(id) if Self::is_last_stand(game, id, 0));
        if is_forced {
            return 5000;
        }
        if self.player == Player::Timid && odds.win < Odds::CLOSE.min(8 * days_left) {
            return 0;
        }
        let orders_add = if self.player == Player::Delegating { 0 } else { ORDERS_ADD };
        let chance = odds.win + share(odds.win.min(100 - odds.win), orders_add);
        let glory = share(game.glory(foe, odds.win), (5 * days_left).min(100));
        let company = member::might(&game.party, &game.data) / game.party.len() as i32 * 3;
        let defeat =
            share(game.gold, game.data.campaign.spoils.rout_gold) + (20 * days_left).min(300);
        let prize = self.prize(game, foe);
        // What ends the campaign will still be there once the party is stronger.
        let can_wait = prize >= DECISIVE && odds.win < (4 * (days_left - 4)).min(45);
        if can_wait {
            return 0;
        }
        share(prize + glory, chance) - share(defeat, 100 - chance) - share(company, odds.losses)
    }

    fn prize(&self, game: &Game, foe: Foe) -> i32 {
        let is_for_union = self.ambition == Ambition::Union;
        let id = match foe {
            Foe::Guard(id) => id,
            Foe::Roamer(id) if game.roamers[id].is_host() => {
                let does_prove = game.muster_of(id).is_none_or(|muster| !muster.pillages);
                let is_needed = self.ambition == Ambition::Source
                    || is_for_union && does_prove && game.union_awaits_victory();
                return game.bounty(id) + if is_needed { 700 } else { 200 };
            }
            Foe::Roamer(id) => return game.bounty(id) + if is_for_union { 60 } else { 0 },
        };
        let place = &game.places[id];
        let special = match game.kind(id).role {
            Role::Source => 3 * DECISIVE,
            Role::Vault if self.ambition == Ambition::Relics || game.relics > 1 => {
                DECISIVE * (1 + game.relics)
            }
            Role::Vault => 150,
            Role::Mine => game.data.campaign.spoils.mine * (game.last_day() - game.day()) / 2,
            Role::Settlement => place.town.as_ref().map_or(0, |town| 100 * town.size),
            _ => 0,
        };
        special + place.gold + place.loot.iter().map(|gear| gear.worth(&game.data) / 2).sum::<i32>()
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
            let errand = merit(lead, self.worth(game, lead));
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
            let foe = lead.goal.foe().filter(|&foe| self.means_to_fight(game, foe));
            if let Some(foe) = foe.filter(is_conceivable).filter(is_in_time) {
                let hope = self.prize(game, foe) + game.glory(foe, PROMISING);
                fights.push((merit(lead, hope), lead, foe));
            }
        }
        fights.sort_by_key(|&(hope, ..)| -hope);
        for (hope, lead, foe) in fights {
            if hope > best.0
                && let Some(odds) = game.odds_when_rested(foe, GLANCE)
                && let fight = merit(lead, self.gain(game, foe, odds))
                && fight > best.0
            {
                best = (fight, Some(lead.goal));
            }
        }
        best.1
    }

    /// What there is to gain at a lead besides a fight that it could refuse.
    fn worth(&self, game: &Game, lead: Lead) -> i32 {
        match lead.goal {
            Goal::Hex(_) => 50,
            Goal::Fire(_) if lead.hours > game.data.campaign.hours_a_day => 0,
            Goal::Fire(_) => {
                if self.ambition == Ambition::Union {
                    110
                } else {
                    50
                }
            }
            Goal::Roamer(id) => 20_000 * i32::from(Self::is_last_stand(game, id, lead.hours)),
            Goal::Place(id) => match &game.places[id] {
                Place { town: Some(town), .. } => self.worth_of_town(game, town) * 3 / 2,
                Place { is_scouted: false, .. }
                    if self.ambition == Ambition::Relics && game.kind(id).role == Role::Vault =>
                {
                    300
                }
                Place { is_scouted: false, .. } => 75,
                place if place.guard.is_empty() => 70 + place.gold,
                _ => 0,
            },
        }
    }

    fn worth_of_town(&self, game: &Game, town: &Town) -> i32 {
        let room = game.party_limit().saturating_sub(game.party.len()) as i32;
        let trade = match town.standing {
            Standing::Subject => 0,
            _ if !town.is_open() => 0,
            _ => (game.gold - 40).clamp(0, 80 * room + 60 * town.size) * town.size / 3,
        };
        let is_wanted = self.ambition == Ambition::Union && town.lacks_envoy();
        let is_in_time = game.day() + game.days_to_treaty(town) <= game.last_day();
        let can_be_had = game.gold > 60 && town.is_open() && is_in_time;
        trade
            + 40 * i32::from(!town.has_gossiped && town.is_open())
            + i32::from(is_wanted && can_be_had) * (60 + 60 * town.size)
    }
}
