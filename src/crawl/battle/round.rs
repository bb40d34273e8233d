//! One round: powers, then first strikes, then the rest, then poison and healing.

use rand::RngExt;

use super::{Line, Order};
use crate::crawl::data::{Knack, Power, Rank, Stance, Tactics};
use crate::crawl::share;
use crate::random::{Dice, Stream};

/// One side as it goes into the round. What happens during the round does not change this, so
/// neither side gains by being worked out first.
#[derive(Clone, Copy)]
struct Bearing {
    order: Order,
    /// The strength of the power that it uses, if any.
    power: i32,
    ward: i32,
    /// The percentage of its harm that tells, for the two orders and for morale.
    force: i32,
}

struct Attack<'a> {
    tactics: &'a Tactics,
    line: &'a mut Line,
    bearing: Bearing,
    foes: &'a mut Line,
    foes_bearing: Bearing,
}

pub fn fight(tactics: &Tactics, sides: [(&mut Line, Order); 2], random: &mut Stream) {
    let [(ours, our_order), (theirs, their_order)] = sides;
    let bearings = [
        bearing(tactics, (ours, our_order), (theirs, their_order)),
        bearing(tactics, (theirs, their_order), (ours, our_order)),
    ];
    let mut attack = Attack {
        tactics,
        line: ours,
        bearing: bearings[0],
        foes: theirs,
        foes_bearing: bearings[1],
    };
    for _ in 0..2 {
        attack.use_power();
        attack.turn_about();
    }
    for is_first_strike in [true, false] {
        // Those cut down in the same moment still strike.
        for strikers in [attack.line.standing(), attack.foes.standing()] {
            attack.strike(strikers, is_first_strike, random);
            attack.turn_about();
        }
    }
    recover(ours);
    recover(theirs);
}

fn bearing(
    tactics: &Tactics,
    (line, order): (&Line, Order),
    (foes, theirs): (&Line, Order),
) -> Bearing {
    let power = if let Order::Use(power) = order { line.knack(power.knack()) } else { 0 };
    let morale = (100 + line.knack(Knack::Inspires) - foes.knack(Knack::Dismays)).max(0);
    let force = match (order, theirs) {
        (Order::Retreat, _) => 0,
        (_, Order::Retreat) => share(morale, tactics.parting_blows),
        _ if order.beats(theirs) => share(morale, tactics.edge),
        _ => morale,
    };
    let ward = if order == Order::Use(Power::Ward) { power.min(100) } else { 0 };
    Bearing { order, power, ward, force }
}

impl Attack<'_> {
    fn turn_about(&mut self) {
        std::mem::swap(&mut self.line, &mut self.foes);
        std::mem::swap(&mut self.bearing, &mut self.foes_bearing);
    }

    fn use_power(&mut self) {
        self.line.last_order = self.bearing.order;
        let Order::Use(power) = self.bearing.order else { return };
        self.line.has_used[power as usize] = true;
        let harm = share(self.bearing.power, 100 - self.foes_bearing.ward);
        match power {
            Power::Blast => self.foes.standing().for_each(|foe| self.foes.hurt(foe, harm)),
            Power::Smite => {
                let deadliest =
                    self.foes.standing().max_by_key(|&foe| self.foes.fighters[foe].stats.attack);
                deadliest.into_iter().for_each(|foe| self.foes.hurt(foe, harm));
            }
            Power::Mend => {
                self.line.standing().for_each(|place| self.line.heal(place, self.bearing.power))
            }
            Power::Ward => {}
        }
    }

    fn strike(
        &mut self,
        strikers: impl Iterator<Item = usize>,
        is_first_strike: bool,
        random: &mut Stream,
    ) {
        let is_screened = self.line.has_a_front();
        let is_fighting = self.bearing.force > 0;
        for place in strikers.filter(|_| is_fighting) {
            let fighter = &self.line.fighters[place];
            let shoots = fighter.has(Knack::Shoots);
            let sweep = fighter.knack(Knack::Sweeps);
            let is_behind = is_screened && fighter.rank == Rank::Back;
            let is_first = fighter.has(Knack::Swift) || shoots && fighter.rank == Rank::Back;
            if is_first != is_first_strike || is_behind && !shoots && !fighter.has(Knack::Reaches) {
                continue;
            }
            let stance = self.bearing.order.stance();
            let effort = match (shoots, is_behind) {
                (true, true) => 100,
                (true, false) => 50,
                (false, _) => self.tactics.deals[stance as usize],
            };
            let effort =
                share(share(effort, fighter.in_stance[stance as usize]), self.bearing.force);
            let is_flanking =
                stance == Stance::Flank && !self.foes_bearing.order.beats(self.bearing.order);
            let goes_round = fighter.has(Knack::Leaps) || is_flanking && !shoots;
            let rank = if goes_round { Rank::Back } else { Rank::Front };
            self.blow(place, rank, effort, random);
            if sweep > 0 {
                self.blow(place, rank, share(effort, sweep), random);
            }
        }
    }

    fn blow(&mut self, place: usize, rank: Rank, effort: i32, random: &mut Stream) {
        let Some(target) = self.foes.draw_target(rank, random) else { return };
        let fighter = &self.line.fighters[place];
        let foe = &self.foes.fighters[target];
        if foe.has(Knack::Dodges) && random.percent_i32(foe.knack(Knack::Dodges)) {
            return;
        }
        let is_raging = self.line.health[place] * 2 < fighter.stats.health;
        let luck = self.tactics.luck;
        let percentages = [
            effort,
            fighter.against[target],
            100 + if is_raging { fighter.knack(Knack::Rages) } else { 0 },
            match foe.rank {
                Rank::Front => self.tactics.takes[self.foes_bearing.order.stance() as usize],
                Rank::Back => 100,
            },
            100 + random.random_range(-luck..=luck),
        ];
        let force = share(fighter.stats.attack, percentages.into_iter().fold(100, share));
        let armour = if fighter.has(Knack::Pierces) { 0 } else { foe.stats.armour };
        let wound = share(force - armour, self.tactics.harm.unwrap_or(100)).max(1);
        let harm = share(wound, 100 - self.foes_bearing.ward);

        let thorns = if fighter.has(Knack::Shoots) { 0 } else { foe.knack(Knack::Pricks) };
        let venom = fighter.knack(Knack::Poisons);
        let drained = share(harm, fighter.knack(Knack::Drains));
        self.foes.poison[target] = self.foes.poison[target].max(venom);
        self.foes.hurt(target, harm);
        self.line.heal(place, drained);
        self.line.hurt(place, thorns);
    }
}

fn recover(line: &mut Line) {
    for place in line.standing() {
        line.hurt(place, line.poison[place]);
        line.heal(place, line.fighters[place].knack(Knack::Regrows));
        let care = line.fighters[place].knack(Knack::Heals);
        let wounds = |&other: &usize| line.fighters[other].stats.health - line.health[other];
        if care > 0
            && let Some(worst) = line.standing().max_by_key(wounds)
        {
            line.heal(worst, care);
        }
    }
}
