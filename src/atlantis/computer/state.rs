//! What the faction as a whole knows and has to spend this turn.

use std::collections::BTreeSet;

use super::band::Role;
use super::camp::Camp;
use super::equipment::Armoury;
use super::fleets::Fleet;
use super::graph::{RouteGraph, SiteId};
use super::invasions::Crossing;
use super::memory::{Memory, Site};
use super::points::{self, RegionAllowance};
use super::sighting::{self, Stranger};
use super::spellbook::Spellbook;
use super::temperament::Temperament;
use super::travel;
use crate::atlantis::chart::Spot;
use crate::atlantis::game::Points;
use crate::atlantis::report::{RegionReport, Report};
use crate::atlantis::rules::Rules;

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
    /// What it spends on withdrawals.
    pub withdrawn: i64,
    /// Whether its income covers its upkeep.
    pub is_solvent: bool,
    /// Whether an army waits only for the silver to march with.
    pub is_saving: bool,
    pub spellbook: Spellbook,
    /// The numbers of its mages, a tactician first.
    pub mages: Vec<u32>,
    pub apprentices: i64,
    pub armoury: Armoury,
    /// The sites that soldiers have been sent to take.
    pub sought: BTreeSet<SiteId>,
    /// Where it has soldiers.
    pub footholds: Vec<SiteId>,
    pub regions: RegionAllowance,
    /// The soldiers that it has hired this month.
    pub enlisted: i64,
    pub fleets: usize,
    pub crossings: Vec<Crossing>,
    /// The port where fleets gather, for an army that could win oversea but is too great for them.
    pub gathering_port: Option<SiteId>,
}

impl<'a> FactionState<'a> {
    /// Reads the report into `memory`, and sorts the faction's units into a camp for each region.
    pub fn read(
        rules: &'a Rules,
        report: &'a Report,
        memory: &mut Memory,
        temperament: Temperament,
    ) -> (Self, Vec<Camp<'a>>) {
        let turn = (12 * report.date.year + report.date.month).saturating_sub(12);
        let visited = note_report(rules, report, memory, turn);
        let graph = RouteGraph::draw(memory, rules);
        let pitch =
            |(spot, region, strangers)| Camp::pitch(rules, region, graph.find(spot)?, strangers);
        let camps: Vec<_> = visited.into_iter().filter_map(pitch).collect();
        let nest_egg =
            report.unclaimed.min(rules.settings.factions.start_money * temperament.nest_egg / 100);
        let points = points::split(rules, &camps, temperament).unwrap_or(points::reported(report));
        let bands = || camps.iter().flat_map(|camp| &camp.bands);
        let mut mages: Vec<_> = bands().filter(|band| band.role == Role::Mage).collect();
        mages.sort_by_key(|it| (it.unit.days(rules.known.tactics) == 0, it.number()));
        let state = Self {
            rules,
            report,
            temperament,
            turn,
            graph,
            points,
            unclaimed: report.unclaimed - nest_egg,
            nest_egg,
            withdrawn: 0,
            spellbook: Spellbook::read(rules, temperament.taste),
            mages: mages.iter().filter_map(|band| band.number()).collect(),
            apprentices: bands().filter(|band| band.unit.is_apprentice(rules)).count() as i64,
            armoury: Armoury::count(&camps, rules),
            sought: BTreeSet::new(),
            footholds: camps.iter().filter(|it| it.has(Role::Soldier)).map(|it| it.site).collect(),
            regions: RegionAllowance::of(points, rules),
            enlisted: 0,
            fleets: camps.iter().map(|camp| Fleet::all_in(camp).len()).sum(),
            crossings: Vec::new(),
            gathering_port: None,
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

    pub fn has_friends(&self) -> bool {
        sighting::has_friends(self.report)
    }
}

/// Adds what a report tells to `memory`, and gives its regions with the strangers in each.
fn note_report<'a>(
    rules: &Rules,
    report: &'a Report,
    memory: &mut Memory,
    turn: u32,
) -> Vec<(Spot, &'a RegionReport, Vec<Stranger>)> {
    memory.tidy(rules);
    let mut visited = Vec::new();
    for region in &report.regions {
        let strangers = sighting::strangers(rules, report, region);
        memory.visit(region, &strangers, turn, rules);
        visited.push((memory.chart.locate(&region.place), region, strangers));
    }
    memory.guess_taxes();

    for battle in &report.battles {
        let spot = memory.chart.locate(&battle.place);
        if let Some(site) = memory.site_mut(spot).filter(|site| site.seen != Some(turn)) {
            site.shunned = turn + SHUN_TURNS;
        }
    }
    travel::learn_from_refusals(report, memory, turn);
    visited
}
