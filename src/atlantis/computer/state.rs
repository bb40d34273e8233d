//! What the faction as a whole knows and has to spend this turn.

use std::collections::BTreeSet;

use super::band::Role;
use super::camp::Camp;
use super::graph::{RouteGraph, SiteId};
use super::memory::{Memory, Site};
use super::temperament::Temperament;
use super::{schooling, sighting, travel};
use crate::atlantis::game::{Points, Unit};
use crate::atlantis::report::Report;
use crate::atlantis::rules::{Rules, Settings, SkillId};

/// The turns for which a place of ill luck is left alone.
pub const SHUN_TURNS: u32 = 4;

pub struct FactionState<'a> {
    pub rules: &'a Rules,
    pub report: &'a Report,
    pub temperament: Temperament,
    /// That of the report.
    pub turn: u32,
    pub graph: RouteGraph,
    /// As they will be this month.
    pub points: Points,
    /// What can still be claimed, and what is kept back besides.
    pub unclaimed: i64,
    pub nest_egg: i64,
    /// Whether its income covers its upkeep.
    pub is_solvent: bool,
    /// Whether an army waits only for the silver to march with.
    pub is_saving: bool,
    /// The combat spell that its mages learn.
    pub spell: Option<SkillId>,
    /// The sites that soldiers have been sent to take.
    pub sought: BTreeSet<SiteId>,
    /// Where the main army is, or is bound.
    pub rally: Option<SiteId>,
    /// Where it has soldiers.
    pub footholds: Vec<SiteId>,
    /// Whether it could spare a point for Trade.
    pub can_trade: bool,
    /// The regions in which it may still produce or build this month.
    pub trade_regions: i64,
}

impl<'a> FactionState<'a> {
    /// Reads the report into `memory`, and sorts the faction's units into a camp for each region.
    pub fn meet(
        rules: &'a Rules,
        report: &'a Report,
        memory: &mut Memory,
        temperament: Temperament,
    ) -> (Self, Vec<Camp<'a>>) {
        let turn = (12 * report.date.year + report.date.month).saturating_sub(12);
        memory.tidy(rules);
        let mut visited = Vec::new();
        for region in &report.regions {
            let strangers = sighting::strangers(rules, report, region);
            memory.visit(region, &strangers, turn, rules);
            visited.push((memory.chart.locate(&region.place), region, strangers));
        }
        for battle in &report.battles {
            let spot = memory.chart.locate(&battle.place);
            if let Some(site) = memory.site_mut(spot).filter(|site| site.seen != Some(turn)) {
                site.shunned = turn + SHUN_TURNS;
            }
        }
        travel::learn_from_refusals(report, memory, turn);

        let graph = RouteGraph::draw(memory, rules);
        let pitch =
            |(spot, region, strangers)| Camp::pitch(rules, region, graph.find(spot)?, strangers);
        let camps: Vec<_> = visited.into_iter().filter_map(pitch).collect();
        let nest_egg =
            report.unclaimed.min(rules.settings.factions.start_money * temperament.nest_egg / 100);
        let has = |camp: &Camp, role| camp.bands.iter().any(|band| band.role == role);
        let builds = camps.iter().any(|camp| has(camp, Role::Shipwright));
        let [usual, trading] = [0, 1].map(|least| split_points(rules, &camps, temperament, least));
        let points = trading.filter(|_| builds).or(usual).unwrap_or(reported_points(report));
        let state = Self {
            rules,
            report,
            temperament,
            turn,
            graph,
            points,
            unclaimed: report.unclaimed - nest_egg,
            nest_egg,
            spell: schooling::first_spell(rules),
            sought: BTreeSet::new(),
            rally: None,
            footholds: camps.iter().filter(|it| has(it, Role::Soldier)).map(|it| it.site).collect(),
            can_trade: trading.is_some(),
            trade_regions: Settings::allowance(
                &rules.settings.factions.trade_regions,
                points.trade,
            ),
            is_solvent: false,
            is_saving: false,
        };
        (state, camps)
    }

    /// What a camp can still spend this month.
    pub fn funds(&self, camp: &Camp) -> i64 {
        camp.spare_silver() + self.unclaimed
    }

    /// What those of a camp with so much `upkeep` could take on a journey.
    pub fn war_chest(&self, camp: &Camp, upkeep: i64) -> i64 {
        camp.travel_silver(upkeep) + self.unclaimed
    }

    /// Claims what a camp lacks for all that it has been told to do.
    pub fn cover(&mut self, camp: &mut Camp) {
        let lack = (-camp.spare_silver()).clamp(-camp.claim, self.unclaimed);
        self.unclaimed -= lack;
        camp.claim += lack;
    }

    pub fn spend(&mut self, camp: &mut Camp, silver: i64) {
        camp.spent += silver;
        self.cover(camp);
    }

    pub fn is_at_war(&self) -> bool {
        self.turn >= self.temperament.patience
    }

    pub fn is_prize(&self, site: &Site) -> bool {
        let settings = &self.rules.settings;
        site.town.is_some()
            && !site.is_start
            && settings.victory.victory_towns + settings.victory.victory_turns > 0
    }

    pub fn tax_regions(&self) -> usize {
        Settings::allowance(&self.rules.settings.factions.tax_regions, self.points.war) as usize
    }
}

pub fn reported_points(report: &Report) -> Points {
    let of = |name| report.points.iter().find(|it| it.name == name).map_or(0, |it| it.points);
    Points { war: of("War"), trade: of("Trade"), magic: of("Magic"), martial: 0 }
}

/// As its temperament would have them, if that leaves room for its specialists and for
/// building in so many `yards`.
fn split_points(
    rules: &Rules,
    camps: &[Camp],
    temperament: Temperament,
    yards: i64,
) -> Option<Points> {
    let settings = &rules.settings;
    let total = rules.settings.factions.faction_points;
    let least = |percent: i64, allowances: &[i64], is: fn(&Unit, &Rules) -> bool| {
        let bands = camps.iter().flat_map(|camp| &camp.bands);
        let count = bands.filter(|band| is(&band.unit, rules)).count() as i64;
        (total * percent / 100..=total).find(|&it| Settings::allowance(allowances, it) >= count)
    };
    let magic = least(temperament.magic, &settings.factions.mages, Unit::is_mage)?;
    let trade =
        least(temperament.trade, &settings.factions.quartermasters, Unit::is_quartermaster)?;
    let trade = (trade..=total)
        .find(|&it| Settings::allowance(&settings.factions.trade_regions, it) >= yards)?;
    Some(Points { war: total - magic - trade, trade, magic, martial: 0 })
        .filter(|points| points.war > 0)
}
