//! When to build ships, which, and where.

use super::band::{Construction, Role};
use super::camp::Camp;
use super::fleets::{self, Fleet};
use super::invasions::MOST_SHIPPED;
use super::memory::Memory;
use super::projects::{Project, Source};
use super::state::FactionState;
use super::{campaign, carting, crews, helm, holdings, pay};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Item, ItemId, Mode};

/// A faction with land still to take builds a fleet once its income would keep this many men.
const SEAFARING_INCOME: i64 = 250;
/// With enemies oversea, it then wants a berth for one in so many of its soldiers.
const SOLDIERS_PER_BERTH: i64 = 5;
/// The incomes, in men, at which its shipwrights study to the second level and, once it has a
/// fleet, to the third.
const LEARNED_INCOMES: [i64; 2] = [200, 1500];
/// A yard that has its timber within so many months is as good as any.
const QUICK_MONTHS: i64 = 3;
/// No ship is begun whose timber would take longer than this.
const LONGEST_WAIT: i64 = 6;
/// What a sailor is taken to weigh.
const SAILORS_WEIGHT: i64 = 10;

/// Has one camp build a ship, if the faction needs one or has begun one.
pub fn plan(state: &FactionState, camps: &mut [Camp], memory: &mut Memory) {
    let income = pay::income(camps) / state.rules.settings.economy.maintenance_cost.max(1);
    let is_rich = income >= SEAFARING_INCOME;
    let is_first = state.fleets == 0 && has_horizon(state);
    let is_short = lacks_berths(state, camps, is_rich);
    let is_wanted = |camp: &Camp| {
        let is_due = is_short || is_first && (is_rich || is_hemmed_in(state, camp));
        state.temperament.voyagers > 0 && is_due || hull(camp).is_some()
    };

    let incomes = LEARNED_INCOMES.iter().take(1 + state.fleets);
    let level = 1 + incomes.filter(|&&least| income >= least).count() as i64;
    let yards = camps.iter().enumerate().filter(|(_, camp)| {
        let is_port = state.graph.is_coast(camp.site, state.rules) && !camp.is_afloat;
        is_port && state.is_safe(camp) && camp.keeper().is_some() && is_wanted(camp)
    });
    let drafts = yards.filter_map(|(index, camp)| Some((index, draft(state, camp, camps, level)?)));
    let best =
        drafts.max_by_key(|&(index, project)| Fitness::of(state, &camps[index], project, memory));

    memory.yard = best.map(|(index, _)| state.graph[camps[index].site].spot);
    if let Some((index, project)) = best {
        camps[index].project = Some(project);
    }
}

fn lacks_berths(state: &FactionState, camps: &[Camp], is_rich: bool) -> bool {
    let berths: i64 = camps.iter().flat_map(Fleet::all_in).map(Fleet::berths).sum();
    let wanted = (state.armoury.soldiers / SOLDIERS_PER_BERTH).min(MOST_SHIPPED);
    state.gathering_port.is_some() && berths < MOST_SHIPPED
        || is_rich && berths < wanted && has_enemies_oversea(state)
}

/// What speaks for a camp as the yard, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fitness {
    has_hull: bool,
    was_yard: bool,
    is_staffed: bool,
    is_base: bool,
    is_quick: bool,
    gathers_fleets: bool,
    has_material: bool,
    tax: i64,
}

impl Fitness {
    fn of(state: &FactionState, camp: &Camp, project: Project, memory: &Memory) -> Self {
        let (skill, _) = project.skill;
        Self {
            has_hull: hull(camp).is_some(),
            was_yard: memory.yard == Some(state.graph[camp.site].spot),
            is_staffed: crews::has_crew(camp, (skill, 1)),
            is_base: camp.is_base(),
            is_quick: project.source.months(project.needs) <= QUICK_MONTHS,
            gathers_fleets: state.gathering_port == Some(camp.site),
            has_material: camp.stock(project.material) > 0,
            tax: camp.tax,
        }
    }
}

/// Finds sailors for the ship that is being built, and has it join the fleet that stays in port.
pub fn fit_out(state: &mut FactionState, camps: &mut [Camp]) {
    for camp in camps {
        let Some(Project { work: Construction::Ship(ship), skill, material, .. }) = camp.project
        else {
            continue;
        };
        camp.is_port |= !campaign::has_targets(state, camp.site);
        let fleet = Fleet::all_in(camp).first().copied();
        let fleet = fleet.filter(|&it| camp.stayers().any(|band| it.carries(band)));
        let crew = state.rules[ship].ship.as_ref().map_or(0, |it| it.crew);
        if camp.stock(material) > 0 && crews::has_crew(camp, (skill.0, 1)) {
            fleets::find_sailors(state, camp, crew + fleet.map_or(0, |it| it.crew));
        }
        let wrights = camp.bands.iter_mut().filter(|it| it.role == Role::Craftsman && it.stays());
        for band in wrights.filter(|band| band.unit.days(skill.0) > 0) {
            band.quarters = fleet.map(|it| it.number);
        }
    }
}

fn has_enemies_oversea(state: &FactionState) -> bool {
    let graph = &state.graph;
    let is_oversea = |id| state.footholds.iter().any(|&it| graph.land(it) != graph.land(id));
    graph
        .iter()
        .any(|(id, site)| !site.is_start && campaign::worth(state, id).is_some() && is_oversea(id))
}

/// Whether there is anything that a ship could find or reach.
fn has_horizon(state: &FactionState) -> bool {
    let graph = &state.graph;
    let is_oversea = |id| state.footholds.iter().all(|&it| graph.land(it) != graph.land(id));
    graph.iter().any(|(id, _)| match graph.is_wet(id) {
        true => helm::is_uncharted(state, id),
        false => {
            (holdings::is_free(state, id) || campaign::worth(state, id).is_some()) && is_oversea(id)
        }
    })
}

/// Whether settlers from a camp have nowhere left to walk to.
fn is_hemmed_in(state: &FactionState, camp: &Camp) -> bool {
    let reach = state.settling_reach(camp);
    camp.is_base() && !reach.iter().any(|(id, _)| holdings::is_free(state, id))
        || state.graph.links(camp.site).is_empty()
}

/// The ship that one of a camp's crews has begun, and the work that it needs.
fn hull(camp: &Camp) -> Option<(ItemId, i64)> {
    let crews = camp.stayers().filter(|band| band.role == Role::Craftsman);
    crews.flat_map(|band| band.unit.unfinished.iter()).next()
}

/// The ship that carries most and soonest for its material.
fn draft(state: &FactionState, camp: &Camp, camps: &[Camp], most_level: i64) -> Option<Project> {
    let rules = state.rules;
    let begun = hull(camp);
    let design = |(id, item): (ItemId, &Item)| {
        let (ship, &[(material, _)]) = (item.ship.as_ref()?, &item.recipe.materials[..]) else {
            return None;
        };
        let is_known = |&(skill, level): &(_, i64)| {
            camp.stayers()
                .any(|it| it.role == Role::Craftsman && it.unit.level(skill, rules) >= level)
        };
        let mut skills = item.recipe.skills.iter().copied();
        let skill =
            skills.find(|it| is_known(it) || it.1 <= most_level && crews::can_staff(camp, *it))?;
        let needs = begun.map_or(item.ship_cost(), |(_, needs)| needs);
        let is_dear = |it: &Source| it.months(needs) > LONGEST_WAIT && begun.is_none();
        let source =
            carting::source(state, camp, camps, material, needs).filter(|it| !is_dear(it))?;
        let payload = item.capacity[Mode::Swim.index()] - SAILORS_WEIGHT * ship.crew;
        let merit = 1000 * payload * ship.speed / (item.ship_cost() * rules[material].price).max(1);
        let project = Project { work: Construction::Ship(id), skill, material, needs, source };
        (payload > 0).then_some((merit, project))
    };
    let ships = rules.all_items().filter(|&(id, _)| begun.is_none_or(|(hull, _)| hull == id));
    ships.filter_map(design).max_by_key(|it| it.0).map(|it| it.1)
}
