//! What to build on land: walls where there is most to lose, and works that add to a trade.

use std::cmp::Reverse;

use super::band::{Role, Work};
use super::camp::Camp;
use super::graph::SiteId;
use super::projects::{self, Project, Source};
use super::state::FactionState;
use super::{carting, crews, pay, quarters};
use crate::atlantis::report::StructureReport;
use crate::atlantis::rules::{Attack, ItemId, KindId, StructureKind};

/// A faction builds once its income would keep this many men.
const BUILDING_INCOME: i64 = 120;
/// It has one more building in hand for each so many regions that it holds.
const REGIONS_PER_PROJECT: usize = 5;
/// A building may cost so many months of its region's tax, and wait so long for its material.
const TAX_MONTHS: i64 = 4;
const LONGEST_WAIT: i64 = 15;
/// The fewest men without shelter who are worth walls.
const LEAST_EXPOSED: i64 = 6;
/// The trouble of any building, as so much work.
const OVERHEAD: i64 = 40;
/// What the first hall for its mages is worth, as so many men behind a point of wall.
const HALL_WORTH: i64 = 100;
/// The movement points that carters will go for material.
const CARTING_RANGE: i64 = 8;
/// The least yield of a product that is worth adding to.
const LEAST_YIELD: i64 = 12;

/// Gives projects to the camps that are most worth them.
pub fn plan(state: &FactionState, camps: &mut [Camp]) {
    let keep = state.rules.settings.economy.maintenance_cost;
    let held = camps.iter().filter(|camp| camp.garrison > 0).count();
    let is_rich = state.is_solvent && pay::income(camps) >= BUILDING_INCOME * keep;
    let mut room = if is_rich { 1 + held / REGIONS_PER_PROJECT } else { 0 };
    let mut lacks_hall = camps.iter().any(|camp| camp.has(Role::Mage))
        && camps.iter().all(|camp| quarters::hall(camp).is_none());
    let mut has_haul = false;

    let mut order: Vec<_> = (0..camps.len()).collect();
    order.sort_by_cached_key(|&it| Reverse((is_under_way(&camps[it]), camps[it].tax)));
    for index in order {
        let camp = &camps[index];
        if camp.project.is_some() || camp.is_afloat || !state.is_safe(camp) {
            continue;
        }
        let quarries = if has_haul { &[] } else { &camps[..] };
        let sources = |material, needs| {
            Source::find(state, camp, material, needs)
                .or_else(|| nearest_quarry(state, camp, quarries, material).map(Source::Quarry))
        };
        let may_begin = room > 0 && camp.is_guarding() && camp.garrison > 0;
        let new = || walls(state, camp, lacks_hall, &sources).or_else(|| works(state, camp));
        let project = unfinished(camp, &sources).or_else(|| may_begin.then(new).flatten());
        if let Some(project) = project {
            room = room.saturating_sub(1);
            has_haul |= matches!(project.source, Source::Quarry(_));
            lacks_hall &= !is_hall(camp, project.work);
        }
        camps[index].project = project;
    }
}

/// Where a camp would get so much of a material.
type Sources<'s> = &'s dyn Fn(ItemId, i64) -> Option<Source>;

fn is_under_way(camp: &Camp) -> bool {
    let rules = camp.rules;
    let mut walls = rules.all_structures().filter(|(_, kind)| kind.shelters > 0);
    begun(camp).next().is_some()
        || walls.any(|(_, kind)| kind.skill.is_some_and(|it| crews::has_crew(camp, it)))
}

fn is_hall(camp: &Camp, work: Work) -> bool {
    let kind = match work {
        Work::New(kind) => Some(kind),
        Work::Begun(number) => begun(camp).find(|it| it.0.number == number).map(|it| it.1),
        Work::Ship(_) => None,
    };
    kind.is_some_and(|kind| quarters::room_for_mages(kind, camp.rules) > 0)
}

/// The unfinished buildings that no one else is in.
fn begun<'a>(camp: &Camp<'a>) -> impl Iterator<Item = (&'a StructureReport, KindId)> {
    camp.buildings().filter(|(building, _)| building.needs > 0)
}

fn unfinished(camp: &Camp, sources: Sources) -> Option<Project> {
    let mut projects = begun(camp).filter_map(|(building, kind)| {
        draft(camp, Work::Begun(building.number), &camp.rules[kind], building.needs, sources)
    });
    projects.find(|it| camp.garrison > 0 || it.source == Source::Stock)
}

/// `None` unless the camp can find both the men and the material.
fn draft(
    camp: &Camp,
    work: Work,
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
            (gain > 0).then(|| draft(camp, Work::New(id), kind, kind.cost, sources))??;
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
    kinds.find_map(|(id, kind)| draft(camp, Work::New(id), kind, kind.cost, &sources))
}

/// The nearest of the faction's camps that yields a material, if there are beasts to fetch it.
fn nearest_quarry(
    state: &FactionState,
    camp: &Camp,
    camps: &[Camp],
    material: ItemId,
) -> Option<SiteId> {
    if carting::pack_animal(camp).is_none() && !camps.iter().any(|it| it.has(Role::Carter)) {
        return None;
    }
    let reach = state.reach(camp, &Default::default(), CARTING_RANGE);
    let quarries =
        camps.iter().filter(|it| it.garrison > 0 && projects::harvest(it, material).is_some());
    quarries.filter_map(|it| Some((reach.distance(it.site)?, it.site))).min().map(|it| it.1)
}
