//! When to build ships, which, and where.

use super::band::{Role, Work};
use super::camp::Camp;
use super::fleets::{self, Fleet};
use super::projects::{Project, Source};
use super::state::FactionState;
use super::{campaign, crews, helm, holdings, pay};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Item, ItemId, Mode};

/// A faction with land still to take builds a fleet once its income would keep this many men.
const SEAFARING_INCOME: i64 = 350;
/// It has one more fleet for each so many regions that it holds.
const REGIONS_PER_FLEET: usize = 16;
/// Its shipwrights study for a better ship once its income would keep this many men.
const LEARNED_INCOME: i64 = 200;
const LEARNED_LEVEL: i64 = 2;
/// What a sailor is taken to weigh.
const SAILORS_WEIGHT: i64 = 10;

/// Has one camp build a ship, if the faction needs one or has begun one.
pub fn plan(state: &mut FactionState, camps: &mut [Camp]) {
    let income = pay::income(camps) / state.rules.settings.economy.maintenance_cost.max(1);
    let held = camps.iter().filter(|camp| camp.garrison > 0).count();
    let is_begun = camps.iter().any(|camp| hull(camp).is_some());
    let is_short = state.fleets <= held / REGIONS_PER_FLEET && has_horizon(state);
    let is_wanted = |camp: &Camp| {
        let is_first = is_short && (income >= SEAFARING_INCOME || is_hemmed_in(state, camp));
        state.temperament.voyagers > 0 && (state.needs_ships || is_first) || is_begun
    };
    let level = if income >= LEARNED_INCOME { LEARNED_LEVEL } else { 1 };
    let yards = camps.iter_mut().filter(|camp| {
        let is_port = state.graph.is_coast(camp.site, state.rules) && !camp.is_afloat;
        is_port && state.is_safe(camp) && camp.keeper().is_some() && is_wanted(camp)
    });
    let drafts = yards.filter_map(|camp| Some((draft(state, camp, level)?, camp)));
    let best = drafts.max_by_key(|((project, _), camp)| {
        let is_staffed = crews::has_crew(camp, (project.skill.0, 1));
        let is_gathering = camp.stock(project.material) > 0;
        let is_quick = project.source.months(project.needs) <= LEARNED_LEVEL;
        (hull(camp).is_some(), is_staffed, camp.is_port, is_gathering, is_quick, camp.tax)
    });
    let Some(((project, crew), camp)) = best else { return };

    camp.project = Some(project);
    camp.is_port |= !campaign::has_targets(state, camp.site);
    let fleet = Fleet::all_in(camp)
        .first()
        .copied()
        .filter(|&it| camp.stayers().any(|band| it.carries(band)));
    if camp.stock(project.material) > 0 {
        fleets::find_sailors(state, camp, crew + fleet.map_or(0, |it| it.crew));
    }
    // A ship that is built from aboard a fleet joins it.
    let wrights = camp.bands.iter_mut().filter(|it| it.role == Role::Craftsman && it.stays());
    for band in wrights.filter(|band| band.unit.days(project.skill.0) > 0) {
        band.quarters = fleet.map(|it| it.number);
    }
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

/// Whether all the land that a camp could walk to has been settled, or is not worth it.
fn is_hemmed_in(state: &FactionState, camp: &Camp) -> bool {
    let graph = &state.graph;
    let mut land = graph.iter().filter(|&(id, _)| graph.land(id) == graph.land(camp.site));
    !land.any(|(id, _)| holdings::is_free(state, id))
}

/// The ship that one of a camp's crews has begun, and the work that it needs.
fn hull(camp: &Camp) -> Option<(ItemId, i64)> {
    let crews = camp.stayers().filter(|band| band.role == Role::Craftsman);
    crews.flat_map(|band| band.unit.unfinished.iter()).next()
}

/// The ship that carries most and soonest for its material, with the crew that it needs.
fn draft(state: &FactionState, camp: &Camp, most_level: i64) -> Option<(Project, i64)> {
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
        let source = Source::find(state, camp, material, needs)?;
        let payload = item.capacity[Mode::Swim.index()] - SAILORS_WEIGHT * ship.crew;
        let merit = 1000 * payload * ship.speed / (item.ship_cost() * rules[material].price).max(1);
        let project = Project { work: Work::Ship(id), skill, material, needs, source };
        (payload > 0).then_some((merit, (project, ship.crew)))
    };
    let ships = rules.all_items().filter(|&(id, _)| begun.is_none_or(|(hull, _)| hull == id));
    ships.filter_map(design).max_by_key(|it| it.0).map(|it| it.1)
}
