//! A fight between two bands: one order a round from each. The foe's has to be read from signs.

mod intent;
mod line;
mod odds;
mod round;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::data::{Data, Knack, Power, Stance, Tactics, Temper, Terrain};
use super::member::Member;
use crate::random::Stream;
use intent::Intent;
pub use line::Line;
pub use odds::{Forecast, Odds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Take(Stance),
    /// The side advances as well.
    Use(Power),
    Retreat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Retreated,
    /// The rounds ran out.
    Drawn,
}

#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub terrain: Terrain,
    pub behind_walls: Option<Side>,
}

/// How a foe fights, beyond what its members bring.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub temper: Temper,
    /// Every one of them has this.
    pub knack: Option<(Knack, i32)>,
}

#[derive(Clone)]
pub struct Battle {
    tactics: Tactics,
    /// The chance that a fallen company gets up again, after a win and otherwise.
    rally: [i32; 2],
    pub ground: Ground,
    pub ours: Line,
    pub theirs: Line,
    temper: Temper,
    intent: Intent,
    /// Counted from 1.
    pub round: i32,
    pub outcome: Option<Outcome>,
}

const ADVANCE: Order = Order::Take(Stance::Advance);

impl Order {
    pub fn stance(self) -> Stance {
        if let Self::Take(stance) = self { stance } else { Stance::Advance }
    }

    pub fn beats(self, other: Self) -> bool {
        other.stance().answer() == Some(self.stance())
    }
}

impl Battle {
    pub fn new(
        data: &Data,
        [ours, theirs]: [&[Member]; 2],
        ground: Ground,
        manner: Manner,
        random: &mut Stream,
    ) -> Self {
        let faces_walls = |side| ground.behind_walls.is_some_and(|defender| defender != side);
        let mut battle = Self {
            tactics: data.campaign.tactics,
            rally: data.campaign.spoils.rally,
            ground,
            ours: Line::new(data, ours, theirs, ground.terrain, faces_walls(Side::Ours), None),
            theirs: Line::new(
                data,
                theirs,
                ours,
                ground.terrain,
                faces_walls(Side::Theirs),
                manner.knack,
            ),
            temper: manner.temper,
            intent: Intent::plain(ADVANCE),
            round: 1,
            outcome: None,
        };
        battle.intent = battle.first_intent(random);
        battle
    }

    /// What we may order now. No stance but the advance can be held two rounds running.
    pub fn orders(&self) -> impl Iterator<Item = Order> {
        let stances = Stance::ALL.map(Order::Take);
        let all = stances.into_iter().chain(Power::ALL.map(Order::Use)).chain([Order::Retreat]);
        all.filter(|&order| self.allows(order))
    }

    pub fn allows(&self, order: Order) -> bool {
        match order {
            ADVANCE | Order::Retreat => true,
            Order::Take(_) => order != self.ours.last_order,
            Order::Use(power) => self.ours.can_use(power),
        }
    }

    /// What the captain orders when left to it. The odds are those of following this. A captain
    /// answers the signs only when they call for one stance, and never weighs two.
    pub fn captains_order(&self) -> Order {
        let may_charge = self.signs().any(|order| order.stance() == Stance::Charge);
        let is_heavy = may_charge || self.signs().eq([Order::Use(Power::Blast)]);
        let mut answers = self.signs().filter_map(|order| order.stance().answer().map(Order::Take));
        let answer = answers.next().filter(|_| answers.next().is_none());
        let wishes = [
            (self.ours.condition() < 65).then_some(Order::Use(Power::Mend)),
            (!may_charge).then_some(Order::Use(Power::Blast)),
            answer,
            is_heavy.then_some(Order::Use(Power::Ward)),
            Some(Order::Use(Power::Smite)),
            Some(Order::Use(Power::Ward)),
        ];
        wishes.into_iter().flatten().find(|&order| self.allows(order)).unwrap_or(ADVANCE)
    }

    pub fn fight_round(&mut self, order: Order, random: &mut Stream) {
        round::fight(
            &self.tactics,
            [(&mut self.ours, order), (&mut self.theirs, self.intent.order)],
            random,
        );
        let are_broken = self.theirs.condition()
            < self.tactics.breaks_at.min(self.ours.condition())
            && self.theirs.knack(Knack::Fearless) == 0;
        self.outcome = match order {
            _ if self.ours.standing().next().is_none() => Some(Outcome::Lost),
            Order::Retreat => Some(Outcome::Retreated),
            _ if are_broken || self.theirs.standing().next().is_none() => Some(Outcome::Won),
            _ => (self.round == self.tactics.rounds).then_some(Outcome::Drawn),
        };
        self.round += 1;
        self.intent = self.next_intent(random);
    }

    /// The chance that one of `side` who fell gets up again, now that the fight is over.
    pub fn rally(&self, side: Side) -> i32 {
        let victory = if side == Side::Ours { Outcome::Won } else { Outcome::Lost };
        self.rally[usize::from(self.outcome != Some(victory))]
    }

    /// Leaves the rest of the fight to the captain.
    pub fn resolve(&mut self, random: &mut Stream) -> Outcome {
        loop {
            match self.outcome {
                Some(outcome) => return outcome,
                None => self.fight_round(self.captains_order(), random),
            }
        }
    }
}
