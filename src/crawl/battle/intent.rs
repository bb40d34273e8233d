//! What the foe means to do, and what can be told of it.

use rand::RngExt;

use super::{Battle, Order};
use crate::crawl::data::{Knack, Power, Signs, Stance};
use crate::random::{Dice, Stream};

/// The chance that a foe with a power left uses one.
const EAGERNESS: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Intent {
    pub order: Order,
    /// Another stance that the signs fit as well.
    pub decoy: Option<Stance>,
    /// The order after this one, under rules that hide nothing.
    pub then: Option<Order>,
}

impl Intent {
    pub fn plain(order: Order) -> Self {
        Self { order, decoy: None, then: None }
    }
}

impl Battle {
    /// The one or two orders that the signs fit. Their order says nothing of which is meant.
    pub fn signs(&self) -> impl Iterator<Item = Order> + Clone + use<> {
        let Intent { order, decoy, .. } = self.intent;
        let signs = match decoy {
            Some(decoy) if decoy < order.stance() => [Some(Order::Take(decoy)), Some(order)],
            _ => [Some(order), decoy.map(Order::Take)],
        };
        signs.into_iter().flatten()
    }

    /// The foe's order for the round after this one, if the rules show it.
    pub fn order_after(&self) -> Option<Order> {
        self.intent.then
    }

    /// Each of the signs, weighted by what the foe's temper and the last round make of it.
    pub fn reading(&self) -> Vec<(Order, i32)> {
        let weight = |order: Order| match self.tactics.signs.filter(|_| self.intent.decoy.is_some())
        {
            Some(rules) => self.leanings(rules)[order.stance() as usize],
            None => 1,
        };
        self.signs().map(|order| (order, weight(order))).collect()
    }

    /// How likely the foe is to take each stance, in proportion.
    fn leanings(&self, rules: Signs) -> [i32; 4] {
        let last = self.theirs.last_order.stance();
        let is_open = |stance| stance == Stance::Advance || stance != last;
        let favourite = self.temper.favourite(last, self.ours.last_order.stance());
        let others = Stance::ALL.into_iter().filter(|&stance| is_open(stance)).count() as i32 - 1;
        Stance::ALL.map(|stance| match stance {
            _ if !is_open(stance) => 0,
            _ if Some(stance) == favourite => rules.habit * others,
            _ => 100 - rules.habit,
        })
    }

    /// Draws again which of the signs is meant, so that odds give nothing away.
    pub(super) fn guess_intent(&mut self, reading: &[(Order, i32)], random: &mut Stream) {
        if let [(first, weight), (second, other)] = *reading {
            let is_first = random.random_range(0..weight + other) < weight;
            let (order, decoy) = if is_first { (first, second) } else { (second, first) };
            self.intent = Intent { order, decoy: Some(decoy.stance()), then: None };
        }
    }

    pub(super) fn first_intent(&self, random: &mut Stream) -> Intent {
        // As if after mending, since nobody needs that in the first round.
        let after = Order::Use(Power::Mend);
        match self.tactics.signs {
            Some(rules) => self.hidden_intent(rules, after, random),
            None => self.open_intent(self.any_order(after, random), random),
        }
    }

    pub(super) fn next_intent(&self, random: &mut Stream) -> Intent {
        let Intent { order, then, .. } = self.intent;
        match self.tactics.signs {
            Some(rules) => self.hidden_intent(rules, order, random),
            None => self.open_intent(then.unwrap_or(order), random),
        }
    }

    fn hidden_intent(&self, rules: Signs, after: Order, random: &mut Stream) -> Intent {
        if let Some(power) = self.any_power(after, random) {
            return Intent::plain(Order::Use(power));
        }
        let leanings = self.leanings(rules);
        let mut lot = random.random_range(0..leanings.iter().sum());
        let drawn = leanings.iter().position(|leaning| {
            lot -= leaning;
            lot < 0
        });
        let stance = drawn.unwrap_or_default();
        let decoy = (stance + random.random_range(1..4_u32) as usize) % Stance::ALL.len();
        let is_spotted = random.percent_i32(self.ours.knack(Knack::Scouts) * rules.scouts);
        Intent {
            order: Order::Take(Stance::ALL[stance]),
            decoy: (!is_spotted).then_some(Stance::ALL[decoy]),
            then: None,
        }
    }

    fn open_intent(&self, order: Order, random: &mut Stream) -> Intent {
        Intent { then: Some(self.any_order(order, random)), ..Intent::plain(order) }
    }

    fn any_order(&self, after: Order, random: &mut Stream) -> Order {
        let stance = Order::Take(Stance::ALL[random.random_range(0..4_u32) as usize]);
        self.any_power(after, random).map_or(stance, Order::Use)
    }

    fn any_power(&self, after: Order, random: &mut Stream) -> Option<Power> {
        let is_ready = |&power: &Power| Order::Use(power) != after && self.theirs.can_use(power);
        random
            .percent_i32(EAGERNESS)
            .then(|| random.any_of(Power::ALL.into_iter().filter(is_ready)))?
    }
}
