//! The faction's units, and an estimate of how each will stand after its orders.

use std::collections::BTreeMap;

use super::{Chart, Draft, Spot, UnitRef};
use crate::atlantis::game::{Flag, Unit};
use crate::atlantis::orders::{Gait, Line, Month, Order, Step, Subject};
use crate::atlantis::report::Report;
use crate::atlantis::rules::Rules;

/// One of the faction's units, or one that it is about to form.
#[derive(Clone)]
pub struct Member {
    pub who: UnitRef,
    pub spot: Spot,
    pub inside: Option<u32>,
    pub before: Unit,
    /// As it starts on its month-long order, but with the silver that it ends the month with.
    pub after: Unit,
    pub orders: Vec<Order>,
    pub month: Option<Month>,
    /// The first of its lines that cannot be read.
    pub mistake: Option<String>,
    /// The hexes that it means to enter.
    pub path: Vec<Spot>,
    /// The silver that its orders need and that it cannot find.
    pub short: i64,
    /// The silver that it draws from those who share.
    pub borrowed: i64,
    /// The upkeep that nobody can pay for it.
    pub unfed: i64,
}

#[derive(Clone, Default)]
pub struct Projection {
    /// In report order, each new unit after the one that forms it.
    pub members: Vec<Member>,
    /// What is left after claims and withdrawals, before upkeep.
    pub unclaimed: i64,
    pub income: i64,
    pub upkeep: i64,
}

impl Member {
    fn new(who: UnitRef, spot: Spot, inside: Option<u32>, unit: Unit) -> Self {
        Self {
            who,
            spot,
            inside,
            before: unit.clone(),
            after: unit,
            orders: Vec::new(),
            month: None,
            mistake: None,
            path: Vec::new(),
            short: 0,
            borrowed: 0,
            unfed: 0,
        }
    }

    /// "Scout (12)", or "Scout (new 1)".
    pub fn label(&self) -> String {
        format!("{} ({})", self.after.name, self.who.target().to_string().to_lowercase())
    }

    pub fn taxes(&self) -> bool {
        self.after.is(Flag::AutoTax) || self.orders.contains(&Order::Tax)
    }

    pub fn attacks(&self) -> bool {
        self.orders.iter().any(|order| matches!(order, Order::Attack(_)))
    }

    pub fn walks(&self) -> bool {
        matches!(self.month, Some(Month::Travel(Gait::Move | Gait::Advance, _)))
    }

    pub fn studies(&self) -> bool {
        matches!(self.month, Some(Month::Study { .. }))
    }

    /// Study is paid for after moves are made, so a student cannot count on one who leaves.
    pub fn shares(&self, with_student: bool) -> bool {
        self.after.is(Flag::Share) && (self.path.is_empty() || !with_student)
    }

    pub fn destination(&self) -> Spot {
        self.path.last().copied().unwrap_or(self.spot)
    }

    fn take(&mut self, line: &Result<Line, String>) {
        match (line.clone(), &mut self.month) {
            (Err(why), _) => drop(self.mistake.get_or_insert(why)),
            (Ok(Line::Month(Month::Travel(gait, more))), Some(Month::Travel(same, steps)))
                if gait == *same =>
            {
                steps.extend(more);
            }
            (Ok(Line::Month(month)), _) => self.month = Some(month),
            (Ok(Line::Order(order)), _) => {
                self.set(&order);
                self.orders.push(order);
            }
            _ => {}
        }
    }

    fn set(&mut self, order: &Order) {
        match *order {
            Order::Flag(flag, is_on) => {
                self.after.flags.set(flag, is_on);
                match flag {
                    Flag::Guard if is_on => self.after.flags.set(Flag::Avoid, false),
                    Flag::Avoid if is_on => self.after.flags.set(Flag::Guard, false),
                    _ => {}
                }
            }
            Order::Name(Subject::Unit, ref name) => self.after.name.clone_from(name),
            Order::Combat(spell) => self.after.combat_spell = spell,
            Order::Enter(number) => self.inside = Some(number),
            Order::Leave => self.inside = None,
            _ => {}
        }
    }

    /// As far as the chart can follow it.
    fn trace(&mut self, chart: &Chart) {
        let Some(Month::Travel(_, steps)) = &self.month else { return };
        for step in steps.iter().take_while(|step| **step != Step::In) {
            let Step::Go(way) = *step else { continue };
            let Some(next) = chart.step(self.destination(), way) else { return };
            self.path.push(next);
        }
    }
}

impl Projection {
    pub fn of(report: &Report, chart: &Chart, draft: &Draft, rules: &Rules) -> Self {
        let mut lines = BTreeMap::<UnitRef, Vec<_>>::new();
        for row in draft.rows.iter().filter(|row| !row.is_later) {
            row.owner.into_iter().for_each(|who| lines.entry(who).or_default().push(&row.meaning));
        }
        let mut plan = Self { unclaimed: report.unclaimed, ..Self::default() };
        let mut enlist = |mut member: Member| {
            lines.get(&member.who).into_iter().flatten().for_each(|line| member.take(line));
            member.trace(chart);
            plan.members.push(member);
        };
        for region in &report.regions {
            let Some(spot) = chart.spot(&region.place) else { continue };
            let housed = region.structures.iter().map(|it| (Some(it.number), &it.units));
            for (inside, units) in [(None, &region.units)].into_iter().chain(housed) {
                for seen in units.iter().filter(|seen| seen.is_own) {
                    let who = UnitRef::old(seen.unit.number);
                    let unit = seen.unit.to_unit(rules);
                    let mut new =
                        Unit { flags: unit.flags, ..Unit::new(unit.faction, unit.region) };
                    new.flags.set(Flag::Guard, false);
                    new.flags.set(Flag::AutoTax, false);
                    enlist(Member::new(who, spot, inside, unit));
                    let formed =
                        UnitRef { alias: Some(0), ..who }..UnitRef::old(seen.unit.number + 1);
                    for (&who, _) in lines.range(formed) {
                        enlist(Member::new(who, spot, inside, new.clone()));
                    }
                }
            }
        }
        super::ledger::reckon(&mut plan, report, chart, rules);
        plan
    }

    pub fn member(&self, who: UnitRef) -> Option<&Member> {
        self.members.iter().find(|member| member.who == who)
    }

    pub fn at(&self, spot: Spot) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.spot == spot)
    }
}
