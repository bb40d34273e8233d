//! What to build on land: walls where there is most to lose, and works that add to a trade.

use std::cmp::Reverse;

use super::band::{Construction, Role};
use super::camp::Camp;
use super::memory::Memory;
use super::projects::{Project, Source};
use super::state::FactionState;
use super::{carting, crews, pay, quarters};
use crate::atlantis::report::StructureReport;
use crate::atlantis::rules::{Attack, ItemId, KindId, StructureKind};

/// A faction builds once its income would keep this many men.
const BUILDING_INCOME: i64 = 120;
/// It has one more building in hand for each so many regions that it holds.
const REGIONS_PER_PROJECT: usize = 4;
/// A building may cost so many months of its region's tax, and wait so long for its material.
const TAX_MONTHS: i64 = 4;
const LONGEST_WAIT: i64 = 15;
/// The fewest men without shelter who are worth walls.
const LEAST_EXPOSED: i64 = 6;
/// The trouble of any building, as so much work.
const OVERHEAD: i64 = 40;
/// What the first hall for its mages is worth, as so many men behind a point of wall.
const HALL_WORTH: i64 = 100;
/// The least yield of a product that is worth adding to.
const LEAST_YIELD: i64 = 12;

/// Gives projects to the camps that are most worth them.
pub fn plan(state: &FactionState, camps: &mut [Camp], memory: &mut Memory) {
    let keep = state.rules.settings.economy.maintenance_cost;
    let held = camps.iter().filter(|camp| camp.garrison > 0).count();
    let is_rich = state.is_solvent && pay::income(camps) >= BUILDING_INCOME * keep;
    let mut room = if is_rich { 1 + held / REGIONS_PER_PROJECT } else { 0 };
    let mut lacks_hall = camps.iter().any(|camp| camp.has(Role::Mage))
        && camps.iter().all(|camp| quarters::hall(camp).is_none());

    let mut order: Vec<_> = (0..camps.len()).collect();
    let old = std::mem::take(&mut memory.building_sites);
    let is_under_way = |camp: &Camp| old.contains(&state.graph[camp.site].spot);
    order.sort_by_cached_key(|&it| Reverse((is_under_way(&camps[it]), camps[it].tax)));
    for index in order {
        let camp = &camps[index];
        if camp.project.is_some() || camp.is_afloat || !state.is_safe(camp) {
            continue;
        }
        let sources = |material, needs| carting::source(state, camp, camps, material, needs);
        let may_begin = room > 0 && camp.is_guarding() && camp.garrison > 0;
        let new = || walls(state, camp, lacks_hall, &sources).or_else(|| works(state, camp));
        let project = unfinished(camp, &sources).or_else(|| may_begin.then(new).flatten());
        if let Some(project) = project {
            room = room.saturating_sub(1);
            memory.building_sites.push(state.graph[camp.site].spot);
            lacks_hall &= !is_hall(camp, project.work);
        }
        camps[index].project = project;
    }
}

/// Where a camp would get so much of a material.
type Sources<'s> = &'s dyn Fn(ItemId, i64) -> Option<Source>;

fn is_hall(camp: &Camp, work: Construction) -> bool {
    let kind = match work {
        Construction::New(kind) => Some(kind),
        Construction::Begun(number) => begun(camp).find(|it| it.0.number == number).map(|it| it.1),
        Construction::Ship(_) => None,
    };
    kind.is_some_and(|kind| quarters::room_for_mages(kind, camp.rules) > 0)
}

/// The unfinished buildings that no one else is in.
fn begun<'a>(camp: &Camp<'a>) -> impl Iterator<Item = (&'a StructureReport, KindId)> {
    camp.buildings().filter(|(building, _)| building.needs > 0)
}

fn unfinished(camp: &Camp, sources: Sources) -> Option<Project> {
    let mut projects = begun(camp).filter_map(|(building, kind)| {
        draft(
            camp,
            Construction::Begun(building.number),
            &camp.rules[kind],
            building.needs,
            sources,
        )
    });
    projects.find(|it| camp.garrison > 0 || it.source == Source::Stock)
}

/// `None` unless the camp can find both the men and the material.
fn draft(
    camp: &Camp,
    work: Construction,
    kind: &StructureKind,
    needs: i64,
    sources: Sources,
) -> Option<Project> {
    let skill = kind.skill.filter(|&it| crews::can_staff(camp, it))?;
    let ways = kind.materials.iter().filter_map(|&it| Some((it, sources(it, needs)?)));
    let (material, source) = ways.min_by_key(|(_, source)| source.months(needs))?;
    Some(Project { work, skill, material, needs, source })
}

/// The building that best shelters the garrison for its cost.
fn walls(state: &FactionState, camp: &Camp, lacks_hall: bool, sources: Sources) -> Option<Project> {
    let rules = state.rules;
    let exposed = camp.garrison - quarters::shelter(camp);
    let is_due = exposed >= LEAST_EXPOSED.max(camp.garrison / 3);
    let choices = rules.all_structures().filter_map(|(id, kind)| {
        let sheltered = if is_due { kind.shelters.min(exposed) } else { 0 };
        let is_hall = lacks_hall && kind.shelters > 0 && quarters::room_for_mages(id, rules) > 0;
        let gain =
            sheltered * kind.defence[Attack::Melee as usize] + HALL_WORTH * i64::from(is_hall);
        let project =
            (gain > 0).then(|| draft(camp, Construction::New(id), kind, kind.cost, sources))??;
        let is_affordable = kind.cost * rules[project.material].price <= TAX_MONTHS * camp.tax;
        let months = project.source.months(kind.cost);
        (is_affordable && months <= LONGEST_WAIT)
            .then_some((1000 * gain / (kind.cost + OVERHEAD + LEAST_EXPOSED * months), project))
    });
    choices.max_by_key(|it| it.0).map(|it| it.1)
}

/// A mine, a farm or the like, for something that the camp makes its living by.
fn works(state: &FactionState, camp: &Camp) -> Option<Project> {
    let rules = state.rules;
    let is_worked = |product: ItemId| match product == rules.known.silver {
        true => camp.bands.iter().any(|band| band.is_troupe(rules)),
        false => {
            let mut skills = rules[product].recipe.skills.iter();
            camp.yields().any(|(it, amount)| it == product && amount >= LEAST_YIELD)
                && skills.any(|&it| crews::has_crew(camp, it))
        }
    };
    let stands =
        |kind| camp.region.structures.iter().any(|it| rules.structure(&it.kind) == Some(kind));
    let sources = |material, needs| Source::find(state, camp, material, needs);
    let mut kinds = rules.all_structures().filter(|&(id, kind)| {
        kind.adds_to.is_some_and(is_worked) && kind.cost <= OVERHEAD && !stands(id)
    });
    kinds.find_map(|(id, kind)| draft(camp, Construction::New(id), kind, kind.cost, &sources))
}
