//! A fight between two bands: one order a round from each, and the foe's next two are known.

mod line;
mod odds;
mod round;
#[cfg(test)]
mod tests;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::data::{Data, Knack, Power, Stance, Tactics, Terrain};
use super::member::Member;
use crate::random::{Dice, Stream};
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

#[derive(Clone)]
pub struct Battle {
    tactics: Tactics,
    pub ground: Ground,
    pub ours: Line,
    pub theirs: Line,
    /// The foe's orders for this round and the next.
    pub plan: [Order; 2],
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
        random: &mut Stream,
    ) -> Self {
        let faces_walls = |side| ground.behind_walls.is_some_and(|defender| defender != side);
        let mut battle = Self {
            tactics: data.campaign.tactics,
            ground,
            ours: Line::new(data, ours, theirs, ground.terrain, faces_walls(Side::Ours)),
            theirs: Line::new(data, theirs, ours, ground.terrain, faces_walls(Side::Theirs)),
            plan: [ADVANCE; 2],
            round: 1,
            outcome: None,
        };
        battle.plan_afresh(random);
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

    /// What the captain orders when left to it. The odds are those of following this.
    pub fn captains_order(&self) -> Order {
        let coming = self.plan[0];
        let is_heavy = matches!(coming, Order::Take(Stance::Charge) | Order::Use(Power::Blast));
        let wishes = [
            (self.ours.condition() < 65).then_some(Order::Use(Power::Mend)),
            (coming.stance() != Stance::Charge).then_some(Order::Use(Power::Blast)),
            coming.stance().answer().map(Order::Take),
            is_heavy.then_some(Order::Use(Power::Ward)),
            Some(Order::Use(Power::Smite)),
            Some(Order::Use(Power::Ward)),
        ];
        wishes.into_iter().flatten().find(|&order| self.allows(order)).unwrap_or(ADVANCE)
    }

    pub fn fight_round(&mut self, order: Order, random: &mut Stream) {
        round::fight(
            &self.tactics,
            [(&mut self.ours, order), (&mut self.theirs, self.plan[0])],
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
        self.plan = [self.plan[1], self.foes_order(self.plan[1], random)];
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

    fn plan_afresh(&mut self, random: &mut Stream) {
        // As if after mending, since nobody needs that in the first round.
        let first = self.foes_order(Order::Use(Power::Mend), random);
        self.plan = [first, self.foes_order(first, random)];
    }

    fn foes_order(&self, after: Order, random: &mut Stream) -> Order {
        const EAGERNESS: i32 = 40;
        let is_ready = |&power: &Power| Order::Use(power) != after && self.theirs.can_use(power);
        let stance = Order::Take(Stance::ALL[random.random_range(0..4_u32) as usize]);
        let power = random
            .percent_i32(EAGERNESS)
            .then(|| random.any_of(Power::ALL.into_iter().filter(is_ready)));
        power.flatten().map_or(stance, Order::Use)
    }
}
