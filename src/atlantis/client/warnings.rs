//! What is likely to go wrong with a unit's month.

use super::odds::Odds;
use super::{Member, TurnPlanner, UnitRef, barring_guard};
use crate::atlantis::game::{Flag, UnitId};
use crate::atlantis::orders::{Gait, Month, Order, Step, Target};
use crate::atlantis::report::{Sailing, Seen};
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::words::Word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    Mistake(String),
    Starving(i64),
    CannotPay(i64),
    Overloaded { weight: i64, capacity: i64 },
    Futile(String),
    Idle,
}

impl Warning {
    pub fn text(&self) -> String {
        match self {
            Self::Mistake(why) | Self::Futile(why) => why.clone(),
            Self::Starving(silver) => format!("About to starve: ${silver} short of its upkeep."),
            Self::CannotPay(silver) => format!("Cannot pay for its orders: ${silver} short."),
            Self::Overloaded { weight, capacity } => {
                format!("Too heavy to move: weighs {weight}, and can move {capacity}.")
            }
            Self::Idle => "Idle: it has no task for the month.".into(),
        }
    }

    /// A sentence to follow the text, where the cure is not plain.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Starving(_) => {
                " Silver feeds only the region that it is in: have the unit work, spend less, or \
                 join one that has silver."
            }
            _ => "",
        }
    }
}

impl TurnPlanner {
    /// The worst first.
    pub fn warnings(&self, member: &Member) -> Vec<Warning> {
        let rules = &*self.rules;
        let unit = &member.after;
        let is_stuck = member.walks() && unit.mode(rules).is_none() && !unit.can(Mode::Swim, rules);
        let is_passenger =
            member.inside.is_some() && self.is_confined_aboard(member) && unit.sailors(rules) == 0;
        let has_a_task =
            is_passenger || member.month.is_some() || member.taxes() || unit.is(Flag::Guard);
        let has_men = unit.men(rules) > 0;
        let warnings = [
            member.mistake.clone().map(Warning::Mistake),
            (member.unfed > 0).then_some(Warning::Starving(member.unfed)),
            (member.short > 0).then_some(Warning::CannotPay(member.short)),
            (is_stuck && has_men).then(|| Warning::Overloaded {
                weight: unit.weight(rules),
                capacity: unit.capacity(rules)[Mode::Walk.index()],
            }),
            self.futility(member)
                .or_else(|| self.miscast(member))
                .or_else(|| self.desertion(member))
                .map(Warning::Futile),
            (!has_a_task && has_men).then_some(Warning::Idle),
        ];
        warnings.into_iter().flatten().collect()
    }

    fn desertion(&self, member: &Member) -> Option<String> {
        let known = self.chart.hexes.get(&member.spot).filter(|known| !known.is_start)?;
        let stays =
            |it: &Member| it.after.is(Flag::Guard) && !matches!(it.month, Some(Month::Travel(..)));
        let town = &known.town.as_ref()?.name;
        (member.before.is(Flag::Guard) && !self.plan.at(member.spot).any(stays))
            .then(|| format!("{town} is lost, unless another unit stands guard."))
    }

    fn bar_to_sailing(&self, member: &Member) -> Option<String> {
        let Some(Sailing { load, capacity, sailors, crew, .. }) = self.fleet(member) else {
            return Some("It is aboard no fleet.".into());
        };
        if self.skipper(member).is_some_and(|it| it.path.is_empty()) && !member.path.is_empty() {
            return Some("Only the fleet's owner can set its course.".into());
        }
        if load > capacity {
            return Some(format!("Its fleet is overloaded: {load}, and it carries {capacity}."));
        }
        let at_work = sailors.saturating_sub(self.idle_sailors(member)).max(0);
        (at_work < crew).then(|| {
            format!("Its fleet needs {crew} levels of sailing at work, and has {at_work}.")
        })
    }

    fn futility(&self, member: &Member) -> Option<String> {
        let rules = &*self.rules;
        let unit = &member.after;
        let region = self.chart.region(member.spot)?;
        let is_new = member.who.alias.is_some();
        let guard = barring_guard(&self.report, region);
        if is_new && unit.men(rules) == 0 {
            return Some("It gets no men, so it will dissolve.".into());
        }
        if member.orders.contains(&Order::Leave) && self.is_confined_aboard(member) {
            return Some("It cannot leave a fleet at sea.".into());
        }
        let unseen = member.orders.iter().find_map(|order| match *order {
            Order::Give(Target::Unit(UnitId(number @ 1..)), _)
            | Order::Take(Target::Unit(UnitId(number)), _) => {
                region.all_units().all(|it| it.unit.number != number).then_some(number)
            }
            _ => None,
        });
        if let Some(number) = unseen {
            return Some(format!("No unit {number} can be seen here."));
        }
        let is_target = |seen: &&Seen| {
            let target = UnitRef::old(seen.unit.number).target();
            member.orders.iter().any(|it| matches!(it, Order::Attack(all) if all.contains(&target)))
        };
        let odds = region.all_units().filter(is_target).map(|it| self.odds(member.spot, it)).min();
        if let Some(odds) = odds.filter(|&odds| odds < Odds::Even) {
            return Some(format!("The odds of its attack look {}.", odds.word()));
        }
        if member.orders.iter().any(|it| matches!(it, Order::Tax | Order::Flag(Flag::Guard, true)))
        {
            if unit.taxers(rules) == 0 {
                return Some("To tax or guard, it needs combat skill or weapons.".into());
            }
            if let Some(guard) = guard.filter(|_| !self.plan.at(member.spot).any(Member::attacks)) {
                return Some(format!("{} is on guard here, and must be beaten.", guard.unit.name));
            }
        }
        match member.month.as_ref()? {
            Month::Study { skill, .. } => self.bar_to_study(member, *skill),
            Month::Produce { item, .. }
                if unit.level_for(&rules[*item].recipe.skills, rules) == 0 =>
            {
                Some(format!("It lacks the skill to produce {}.", rules[*item].plural))
            }
            Month::Travel(Gait::Sail, _) => self.bar_to_sailing(member),
            Month::Travel(..) if !self.can_set_out(member) => {
                Some("It cannot walk from a ship at sea. Sail to land first.".into())
            }
            Month::Travel(_, steps) => {
                let is_wet = |spot| self.chart.hexes.get(spot).is_some_and(|it| it.is_water(rules));
                let goes = steps.iter().take_while(|it| **it != Step::In);
                let goes = goes.filter(|step| matches!(step, Step::Go(_))).count();
                if member.path.iter().any(is_wet)
                    && !self.swims(member)
                    && !unit.can(Mode::Fly, rules)
                {
                    Some("Its way leads into water.".into())
                } else {
                    let is_walled = self.chart.region(member.destination()).is_some();
                    (goes > member.path.len() && is_walled).then(|| "Its way has no exit.".into())
                }
            }
            _ => None,
        }
    }
}
