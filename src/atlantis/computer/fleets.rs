//! The faction's fleets: what each can take, who sails it, and who goes aboard.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::sighting::Side;
use super::state::FactionState;
use super::travel::MonthsMarch;
use super::{market, schooling};
use crate::atlantis::game::{Stock, Structure, Unit};
use crate::atlantis::report::StructureReport;
use crate::atlantis::rules::{ItemId, Rules};

/// What weighs more than this for each one, and does not fight, is left ashore.
const HEAVIEST_CARGO: i64 = 3;
/// What a soldier is taken to weigh, with his arms.
const SOLDIERS_WEIGHT: i64 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Fleet {
    pub number: u32,
    /// Less what other factions have aboard.
    pub capacity: i64,
    /// The levels of sailing that it needs.
    pub crew: i64,
    pub speed: i64,
    flies: bool,
    has_guests: bool,
    /// The place of the band that owns it. An abandoned fleet has none.
    owner: Option<usize>,
}

impl Fleet {
    /// Those in a camp that are the faction's own or abandoned, the largest first.
    pub fn all_in(camp: &Camp) -> Vec<Self> {
        let mut fleets: Vec<_> =
            camp.region.structures.iter().filter_map(|it| Self::read(it, camp)).collect();
        fleets.sort_by_key(|it| (it.owner.is_none(), -it.capacity));
        fleets
    }

    fn read(report: &StructureReport, camp: &Camp) -> Option<Self> {
        let rules = camp.rules;
        let is_ship = |item: &ItemId| rules[*item].ship.is_some();
        let listed = report.ships.iter().filter_map(|it| Some((rules.item(&it.name)?, it.count)));
        let mut ships: Stock = listed.collect();
        if ships.is_empty() {
            ships.add(rules.item(&report.kind).filter(is_ship)?, 1);
        }
        let hulls = Structure { ships, ..Structure::default() }.fleet(rules);

        let first = report.units.first().map(|it| it.unit.number);
        let owner = camp.bands.iter().position(|band| first.is_some() && band.number() == first);
        // An empty fleet may be a friend's, or another may board it first.
        let is_abandoned = first.is_none()
            && camp.strangers.iter().all(|it| matches!(it.side, Side::TownGuard | Side::Monster));
        let aboard = camp.bands.iter().filter(|band| band.unit.inside == Some(report.number));
        let ours: i64 = aboard.map(|band| band.unit.weight(rules)).sum();
        let has_guests = report.units.iter().any(|it| !it.is_own);
        let guests = report.sailing.filter(|_| has_guests).map_or(0, |it| (it.load - ours).max(0));
        (owner.is_some() || is_abandoned).then_some(Self {
            number: report.number,
            capacity: hulls.capacity - guests,
            crew: hulls.crew,
            speed: hulls.speed,
            flies: hulls.flies,
            has_guests,
            owner,
        })
    }

    pub fn carries(self, band: &Band) -> bool {
        band.quarters == Some(self.number)
    }

    /// About how many soldiers it can take.
    pub fn berths(self) -> i64 {
        (self.capacity / SOLDIERS_WEIGHT - self.crew).max(0)
    }

    /// The weight that it can still take.
    pub fn room(self, camp: &Camp) -> i64 {
        let aboard = camp.bands.iter().filter(|band| self.carries(band));
        self.capacity - aboard.map(|band| band.unit.weight(camp.rules)).sum::<i64>()
    }

    pub fn is_manned(self, camp: &Camp) -> bool {
        let aboard = camp.stayers().filter(|band| self.carries(band) && band.task == Task::Work);
        aboard.map(|band| band.unit.sailors(camp.rules)).sum::<i64>() >= self.crew
    }

    /// Gives all aboard the course, since any of them may be its owner by then.
    pub fn sail(self, camp: &mut Camp, route: &MonthsMarch, months: i64) {
        let rules = camp.rules;
        for band in camp.bands.iter_mut().filter(|band| self.carries(band) && band.stays()) {
            band.task = Task::Travel(route.clone());
            band.purse = months * band.unit.upkeep(rules);
        }
    }
}

/// All but the sailors go ashore in port, unless they are put aboard again.
pub fn land(camps: &mut [Camp]) {
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat) {
        let is_fleet = |number: u32| number >= Structure::FIRST_FLEET;
        let own: Vec<_> = Fleet::all_in(camp).iter().map(|fleet| fleet.number).collect();
        for band in camp.bands.iter_mut().filter(|band| band.quarters.is_some_and(is_fleet)) {
            band.quarters.take_if(|it| band.role != Role::Sailor || !own.contains(it));
        }
    }
}

/// Has the owners of the lesser fleets join the first. Says whether any do.
pub fn merge(camp: &mut Camp, fleets: &[Fleet]) -> bool {
    let Some((flagship, owner)) = fleets.first().and_then(|it| Some((it, it.owner?))) else {
        return false;
    };
    let admiral = camp.bands[owner].name;
    let others = fleets[1..].iter().filter(|it| it.flies == flagship.flies && !it.has_guests);
    let captains: Vec<_> = others.filter_map(|it| it.owner).collect();
    let owners = || captains.iter().copied().chain([owner]);
    if captains.is_empty() || owners().any(|index| !camp.bands[index].stays()) {
        return false;
    }
    for index in owners() {
        let band = &mut camp.bands[index];
        band.quarters = band.unit.inside;
        band.lines.extend((index != owner).then(|| format!("JOIN {admiral} MERGE")));
    }
    for band in camp.bands.iter_mut().filter(|band| band.quarters >= Some(Structure::FIRST_FLEET)) {
        band.is_needed = true;
    }
    true
}

/// Puts a camp's sailors aboard a fleet, as far as it needs them.
pub fn man(camp: &mut Camp, fleet: Fleet) {
    let rules = camp.rules;
    let mut sailors = camp.places_of(Role::Sailor);
    sailors.sort_by_key(|&index| !fleet.carries(&camp.bands[index]));
    let mut lack = fleet.crew;
    for index in sailors {
        let band = &mut camp.bands[index];
        if band.stays() && (fleet.carries(band) || lack > 0) {
            band.quarters = Some(fleet.number);
            band.is_needed = true;
            lack -= band.unit.sailors(rules);
            lighten(band, rules);
        }
    }
}

/// Hires sailors until a camp has so many levels of sailing, or has those that it has study.
pub fn find_sailors(state: &mut FactionState, camp: &mut Camp, crew: i64) {
    let rules = state.rules;
    let sailing = rules.known.sailing;
    let sailors = camp.places_of(Role::Sailor);
    let sailors: Vec<_> = sailors.into_iter().filter(|&it| camp.bands[it].stays()).collect();
    let mut lack = crew;
    for &index in &sailors {
        let band = &mut camp.bands[index];
        band.is_needed = true;
        lack -= band.unit.sailors(rules).max(band.unit.men(rules));
        if band.unit.sailors(rules) == 0 && band.task == Task::Work {
            schooling::study_if_able(state, camp, index, sailing);
        }
    }
    if lack <= 0 || !state.is_safe(camp) || camp.target.is_some() {
        return;
    }
    let Some(pupils) = market::pupils(camp, (sailing, 1)) else {
        for index in sailors {
            if camp.bands[index].task == Task::Work {
                schooling::study_if_able(state, camp, index, sailing);
            }
        }
        return;
    };
    let each = pupils.price + rules[sailing].cost + rules.upkeep(pupils.item);
    let men = lack.min(pupils.amount).min(state.funds(camp) / each);
    camp.is_saving |= men < lack;
    if men > 0 {
        let index = market::hire(state, camp, Role::Sailor, pupils, men);
        camp.bands[index].is_needed = true;
        schooling::study(state, camp, index, sailing);
    }
}

fn is_cargo(item: ItemId, rules: &Rules) -> bool {
    !rules[item].is_soldier() && rules[item].weight > HEAVIEST_CARGO
}

/// A unit as it would go aboard.
pub fn without_cargo(unit: &Unit, rules: &Rules) -> Unit {
    let items = unit.items.iter().filter(|it| !is_cargo(it.0, rules)).collect();
    Unit { items, ..unit.clone() }
}

fn lighten(band: &mut Band, rules: &Rules) {
    let cargo: Vec<_> = band.unit.items.iter().filter(|it| is_cargo(it.0, rules)).collect();
    cargo.into_iter().for_each(|(item, count)| band.leave_behind(item, count));
}

/// Throws overboard what keeps a fleet from sailing: the cheapest goods for their weight first,
/// and then creatures.
pub fn jettison(camp: &mut Camp, fleet: Fleet) {
    let rules = camp.rules;
    let mut excess = -fleet.room(camp);
    let aboard = camp.bands.iter().enumerate().filter(|(_, band)| fleet.carries(band));
    let mut goods: Vec<_> = aboard
        .flat_map(|(index, band)| band.unit.items.iter().map(move |(item, _)| (index, item)))
        .filter(|&(_, item)| rules[item].race.is_none() && rules[item].weight > 0)
        .collect();
    goods.sort_by_key(|&(_, it)| (rules[it].is_soldier(), rules[it].price / rules[it].weight));
    for (index, item) in goods {
        let weight = rules[item].weight;
        let count =
            ((excess + weight - 1) / weight).clamp(0, camp.bands[index].unit.items.count(item));
        camp.bands[index].leave_behind(item, count);
        excess -= count * weight;
    }
}
