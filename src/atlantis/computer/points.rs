//! How the faction splits its points, and the regions in which they let it tax and trade.

use std::cmp::Reverse;

use super::band::{Band, Role};
use super::camp::Camp;
use super::temperament::Temperament;
use crate::atlantis::game::{Flag, Points, Unit};
use crate::atlantis::report::Report;
use crate::atlantis::rules::{Rules, Settings};

/// What it is worth to keep a camp's crews at work, in months of a man's keep.
const WORKSHOP_WORTH: i64 = 30;

pub fn reported(report: &Report) -> Points {
    let of = |name| report.points.iter().find(|it| it.name == name).map_or(0, |it| it.points);
    Points { war: of("War"), trade: of("Trade"), magic: of("Magic"), martial: of("Martial") }
}

/// The split that leaves room for its specialists and keeps most of its tax and its workshops,
/// and of those the nearest to its temperament.
pub fn split(rules: &Rules, camps: &[Camp], temperament: Temperament) -> Option<Points> {
    let total = rules.settings.factions.faction_points;
    let count = |is: fn(&Unit, &Rules) -> bool| {
        camps.iter().flat_map(|it| &it.bands).filter(|band| is(&band.unit, rules)).count() as i64
    };
    let mages = count(Unit::is_mage);
    let apprentices = count(Unit::is_apprentice);
    let quartermasters = count(Unit::is_quartermaster);
    let has_room = |points: &Points| {
        let allowed = points.allowance(rules);
        allowed.mages >= mages
            && allowed.quartermasters >= quartermasters
            && Settings::allowance(&rules.settings.magic.apprentices, points.magic) >= apprentices
    };

    let held = camps.iter().filter(|camp| camp.bands.iter().any(|it| it.taxers(rules) > 0));
    let mut taxes: Vec<_> = held.map(takings).collect();
    taxes.sort_by_key(|&tax| Reverse(tax));
    let is_crew = |band: &Band| band.role == Role::Craftsman && !band.is_troupe(rules);
    let workshops = camps.iter().filter(|camp| camp.bands.iter().any(is_crew)).count() as i64;
    let merit = |points: &Points| {
        let allowed = points.allowance(rules);
        let tax: i64 = taxes.iter().take(allowed.tax_regions as usize).sum();
        let workshop = WORKSHOP_WORTH * rules.settings.economy.maintenance_cost.max(1);
        let trade = if points.martial > 0 { 0 } else { total * temperament.trade / 100 };
        let strain = (points.magic - total * temperament.magic / 100).abs() * 2
            + (points.trade - trade).abs();
        (allowed.tax_regions > 0, tax + workshop * workshops.min(allowed.trade_regions), -strain)
    };
    splits(rules).filter(has_room).max_by_key(merit)
}

/// What the soldiers in a camp could collect there, unless they are only passing.
fn takings(camp: &Camp) -> i64 {
    let tax = camp.region.people.as_ref().map_or(0, |it| it.tax);
    let is_taxing = |band: &Band| band.unit.is(Flag::AutoTax);
    if camp.is_guarding() || camp.bands.iter().any(is_taxing) { tax } else { 0 }
}

fn splits(rules: &Rules) -> impl Iterator<Item = Points> {
    let settings = &rules.settings.factions;
    let total = settings.faction_points;
    let is_martial = settings.martial_points;
    (0..=total).flat_map(move |magic| {
        let rest = total - magic;
        (0..=if is_martial { 0 } else { rest }).map(move |trade| match is_martial {
            true => Points { magic, martial: rest, ..Points::default() },
            false => Points { war: rest - trade, trade, magic, martial: 0 },
        })
    })
}

/// The regions in which the faction may tax, and in which it may still produce or build.
pub struct RegionAllowance {
    pub tax: usize,
    trade: i64,
    /// Whether one allowance is for both, so that a region that is taxed is free to trade in.
    is_merged: bool,
}

impl RegionAllowance {
    pub fn of(points: Points, rules: &Rules) -> Self {
        let allowed = points.allowance(rules);
        let is_merged = rules.settings.factions.martial_points;
        Self { tax: allowed.tax_regions as usize, trade: allowed.trade_regions, is_merged }
    }

    pub fn admit_tax(&mut self, camp: &mut Camp, tax: i64) {
        camp.tax = tax;
        if self.is_merged {
            self.admit_trade(camp);
        }
    }

    pub fn has_trade_for(&self, camp: &Camp) -> bool {
        camp.is_trading || self.trade > 0
    }

    /// Says whether the camp may produce and build this month.
    pub fn admit_trade(&mut self, camp: &mut Camp) -> bool {
        if !camp.is_trading && self.trade > 0 {
            self.trade -= 1;
            camp.is_trading = true;
        }
        camp.is_trading
    }
}
