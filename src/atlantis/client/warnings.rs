//! What is likely to go wrong with a unit's month.

use super::ledger::militia;
use super::odds::Odds;
use super::{Member, TurnPlanner, UnitRef, barring_guard};
use crate::atlantis::game::{Flag, UnitId};
use crate::atlantis::orders::{Gait, Month, Order, Step, Target};
use crate::atlantis::report::{Sailing, Seen};
use crate::atlantis::rules::{ItemId, Mode};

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
        let is_stuck =
            member.walks() && member.mode(rules).is_none() && !member.can(Mode::Swim, rules);
        let is_passenger =
            member.inside.is_some() && self.is_confined_aboard(member) && unit.sailors(rules) == 0;
        let has_a_task =
            is_passenger || member.month.is_some() || member.taxes() || unit.is(Flag::Guard);
        let has_men = unit.men(rules) > 0;
        let warnings = [
            member.mistakes.iter().find_map(|line| self.parse(line).err()).map(Warning::Mistake),
            (member.unfed > 0).then_some(Warning::Starving(member.unfed)),
            (member.short > 0).then_some(Warning::CannotPay(member.short)),
            (is_stuck && has_men).then(|| Warning::Overloaded {
                weight: member.weight(rules),
                capacity: member.capacity(Mode::Walk, rules),
            }),
            self.futility(member)
                .or_else(|| self.miscast(member))
                .or_else(|| self.missent(member))
                .or_else(|| self.desertion(member))
                .or_else(|| self.ousting(member))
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

    fn ousting(&self, member: &Member) -> Option<String> {
        let guard = militia(self.region_of(member))?;
        // Some engines let players guard beside them for years.
        self.report.battles.iter().find(|battle| battle.defender.number == guard.unit.number)?;
        let is_fought = self.plan.at(member.spot).any(Member::attacks);
        (member.after.is(Flag::Guard) && !is_fought)
            .then(|| format!("{} will take the town back, unless it is beaten.", guard.unit.name))
    }

    fn bar_to_sailing(&self, member: &Member) -> Option<String> {
        let Some(Sailing { load, capacity, sailors, crew, .. }) = self.fleet(member) else {
            return Some("It is aboard no fleet.".into());
        };
        if self.skipper(member).is_some_and(|it| it.path.is_empty()) && !member.path.is_empty() {
            return Some("Only the fleet's owner can set its course.".into());
        }
        // The skills of another faction's sailors do not show, nor the figures of its fleet.
        let mut structures = self.region_of(member).structures.iter();
        let fleet = structures.find(|it| Some(it.number) == member.inside)?;
        if fleet.units.iter().any(|seen| !seen.is_own) && fleet.sailing.is_none() {
            return None;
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
        if member.who.alias.is_some() && member.after.men(&self.rules) == 0 {
            return Some("It gets no men, so it will dissolve.".into());
        }
        if member.orders.contains(&Order::Leave) && self.is_confined_aboard(member) {
            return Some("It cannot leave a fleet at sea.".into());
        }
        (self.absent_partner(member))
            .or_else(|| self.rash_attack(member))
            .or_else(|| self.bar_to_taxing(member))
            .or_else(|| self.bar_to_task(member))
    }

    /// An ally may be out of sight, and still have been dealt with last month.
    fn absent_partner(&self, member: &Member) -> Option<String> {
        let partners = member.orders.iter().filter_map(|order| match *order {
            Order::Give(Target::Unit(UnitId(number @ 1..)), _)
            | Order::Take(Target::Unit(UnitId(number)), _) => Some(number),
            _ => None,
        });
        let is_here =
            |number| self.region_of(member).all_units().any(|it| it.unit.number == number);
        let is_hidden = |number| {
            self.plan.member(UnitRef::old(number)).is_none()
                && self.did(member, "Gives ", &format!("({number})"))
        };
        let mut absent = partners.filter(|&number| !is_here(number) && !is_hidden(number));
        absent.next().map(|number| format!("No unit {number} can be seen here."))
    }

    fn rash_attack(&self, member: &Member) -> Option<String> {
        let is_target = |seen: &&Seen| {
            let target = UnitRef::old(seen.unit.number).target();
            member.orders.iter().any(|it| matches!(it, Order::Attack(all) if all.contains(&target)))
        };
        let targets = self.region_of(member).all_units().filter(is_target);
        let odds = targets.map(|it| self.odds(member.spot, it)).min()?;
        (odds < Odds::Even).then(|| format!("The odds of its attack look {}.", odds.word()))
    }

    fn bar_to_taxing(&self, member: &Member) -> Option<String> {
        member
            .orders
            .iter()
            .find(|it| matches!(it, Order::Tax | Order::Flag(Flag::Guard, true)))?;
        let is_proven = || member.before.is(Flag::Guard) || self.did(member, "Collects ", "");
        if member.after.taxers(&self.rules) == 0 && !is_proven() {
            return Some("To tax or guard, it needs combat skill or weapons.".into());
        }
        let guard = barring_guard(&self.report, self.region_of(member))?;
        (!self.plan.at(member.spot).any(Member::attacks))
            .then(|| format!("{} is on guard here, and must be beaten.", guard.unit.name))
    }

    fn bar_to_task(&self, member: &Member) -> Option<String> {
        match member.month.as_ref()? {
            Month::Study { skill, .. } => self.bar_to_study(member, *skill),
            Month::Produce { item, .. } => self.bar_to_producing(member, *item),
            Month::Travel(Gait::Sail, _) => self.bar_to_sailing(member),
            Month::Travel(_, steps) => self.bar_to_walking(member, steps),
            _ => None,
        }
    }

    fn bar_to_producing(&self, member: &Member, id: ItemId) -> Option<String> {
        let item = &self.rules[id];
        let is_yielded =
            self.region_of(member).products.iter().any(|it| it.label.abbr == item.abbr);
        let is_unskilled = member.after.level_for(&item.recipe.skills, &self.rules) == 0;
        // Of an item that the land yields, and that has no recipe, the reports have not told enough.
        let is_known = !item.recipe.skills.is_empty() || !is_yielded;
        if self.did(member, "Produces ", &format!("[{}]", item.abbr)) {
            None
        } else if is_unskilled && is_known {
            Some(format!("It lacks the skill to produce {}.", item.plural))
        } else {
            (item.recipe.materials.is_empty() && !is_yielded)
                .then(|| format!("The land here yields no {}.", item.plural))
        }
    }

    fn bar_to_walking(&self, member: &Member, steps: &[Step]) -> Option<String> {
        let rules = &*self.rules;
        if !self.can_set_out(member) {
            return Some("It cannot walk from a ship at sea. Sail to land first.".into());
        }
        let is_wet = |spot| self.chart.hexes.get(spot).is_some_and(|it| it.is_water(rules));
        if member.path.iter().any(is_wet) && !self.swims(member) && !member.can(Mode::Fly, rules) {
            return Some("Its way leads into water.".into());
        }
        let goes = steps.iter().take_while(|it| **it != Step::In);
        let goes = goes.filter(|step| matches!(step, Step::Go(_))).count();
        let is_walled = self.chart.region(member.destination()).is_some();
        (goes > member.path.len() && is_walled).then(|| "Its way has no exit.".into())
    }
}
