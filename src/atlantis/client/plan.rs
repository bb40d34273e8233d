//! The faction's units, and an estimate of how each will stand after its orders.

use std::collections::BTreeMap;

use super::draft::Row;
use super::{Chart, Draft, Spot, UnitRef};
use crate::atlantis::game::{Flag, Unit};
use crate::atlantis::orders::{Gait, Line, Month, Order, Step, Subject};
use crate::atlantis::report::{Report, UnitDetails};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Capacity, Mode, Rules, SkillId};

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
    /// Its lines that the rules cannot read.
    pub mistakes: Vec<String>,
    /// Whether it collects tax this month.
    is_taxing: bool,
    /// What the report adds to the weight and to the capacities that the rules give it.
    excess: (i64, Capacity),
    /// The advanced skills that the report says it can study.
    pub can_study: Vec<SkillId>,
    /// The hexes that it means to enter.
    pub path: Vec<Spot>,
    /// The silver that its orders need and that it cannot find.
    pub short: i64,
    /// The silver that it draws from those who share.
    pub borrowed: i64,
    /// What its month's work earns, which comes too late to be spent.
    pub wages: i64,
    /// The upkeep that nobody can pay for it.
    pub unfed: i64,
}

#[derive(Clone, Default)]
pub struct Projection {
    /// In report order, each new unit after the one that forms it.
    pub members: Vec<Member>,
    /// What is left after claims and withdrawals, before upkeep.
    pub unclaimed: i64,
    /// The part of that which upkeep will take.
    pub drawn: i64,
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
            mistakes: Vec::new(),
            is_taxing: false,
            excess: Default::default(),
            can_study: Vec::new(),
            path: Vec::new(),
            short: 0,
            borrowed: 0,
            wages: 0,
            unfed: 0,
        }
    }

    /// "Scout (12)", or "Scout (new 1)".
    pub fn label(&self) -> String {
        format!("{} ({})", self.after.name, self.who.target().to_string().to_lowercase())
    }

    pub fn taxes(&self) -> bool {
        self.is_taxing
    }

    pub fn weight(&self, rules: &Rules) -> i64 {
        self.after.weight(rules).saturating_add(self.excess.0).max(0)
    }

    pub fn capacity(&self, mode: Mode, rules: &Rules) -> i64 {
        self.after.capacity(rules)[mode.index()].saturating_add(self.excess.1[mode.index()]).max(0)
    }

    pub fn can(&self, mode: Mode, rules: &Rules) -> bool {
        self.capacity(mode, rules) >= self.weight(rules).max(1)
    }

    /// The best way of moving over land that its load allows.
    pub fn mode(&self, rules: &Rules) -> Option<Mode> {
        [Mode::Fly, Mode::Ride, Mode::Walk].into_iter().find(|&mode| self.can(mode, rules))
    }

    fn believe(&mut self, details: &UnitDetails, rules: &Rules) {
        let capacity = self.before.capacity(rules);
        self.excess.0 = details.weight - self.before.weight(rules);
        self.excess.1 = std::array::from_fn(|mode| details.capacity[mode] - capacity[mode]);
        self.can_study = details.can_study.iter().filter_map(|it| rules.skill(&it.abbr)).collect();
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

    fn take(&mut self, row: &Row, rules: &Rules) {
        match (row.meaning.clone(), &mut self.month) {
            (Err(_), _) => self.mistakes.push(row.text.clone()),
            (Ok(Line::Month(Month::Travel(gait, more))), Some(Month::Travel(same, steps)))
                if gait == *same =>
            {
                steps.extend(more);
            }
            (Ok(Line::Month(month)), _) => self.month = Some(month),
            (Ok(Line::Order(order)), _) => {
                if row.takes_the_month(rules) {
                    self.month = Some(Month::Tax);
                }
                self.set(&order);
                self.orders.push(order);
            }
            _ => {}
        }
    }

    /// Where taxing takes the month, any other task comes before the flag.
    fn would_tax(&self, rules: &Rules) -> bool {
        let is_flagged = self.after.is(Flag::AutoTax);
        let is_told = self.orders.contains(&Order::Tax);
        match (rules.settings.factions.tax_pillage_month_long, &self.month) {
            (false, _) => is_flagged || is_told,
            (true, None) => is_flagged,
            (true, Some(month)) => *month == Month::Tax && is_told,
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
            Order::Prepare(item) => self.after.prepared = item,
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
            row.owner.into_iter().for_each(|who| lines.entry(who).or_default().push(row));
        }
        let mut plan = Self { unclaimed: report.unclaimed, ..Self::default() };
        let mut enlist = |mut member: Member| {
            lines.get(&member.who).into_iter().flatten().for_each(|row| member.take(row, rules));
            member.is_taxing = member.would_tax(rules);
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
                    let mut member = Member::new(who, spot, inside, unit);
                    seen.unit.details.iter().for_each(|details| member.believe(details, rules));
                    enlist(member);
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
