//! What a camp can send abroad, and how much of it a task needs.

use super::band::Task;
use super::camp::Camp;
use super::fleets::{self, Fleet};
use super::force::Force;
use super::parties::{Party, Pick};
use super::state::FactionState;
use super::travel::MonthsMarch;

/// No limit on the soldiers who go aboard.
pub const ALL_SPARE: i64 = i64::MAX;
/// Each size of army that is tried is less by one part in so many.
const COARSE: i64 = 4;
const FINE: i64 = 16;

pub struct Expedition {
    party: Party,
    pub soldiers: i64,
    pub force: Force,
    pub upkeep: i64,
    /// The silver that it could take along.
    pub funds: i64,
}

impl Expedition {
    fn of(state: &FactionState, camp: &Camp, soldiers: i64, party: Party) -> Self {
        let force = party.iter().map(|(_, part)| Force::of(part, state.rules)).sum();
        let upkeep = party.iter().map(|(_, part)| part.upkeep(state.rules)).sum();
        // Mages who are stranded alone may draw on what is kept for mishaps.
        let rescue = if soldiers == 0 { state.nest_egg / 2 } else { 0 };
        Self { party, soldiers, force, upkeep, funds: state.war_chest(camp, upkeep) + rescue }
    }

    /// The best `soldiers` of a camp, and the mages and officers who are not at their lessons.
    fn led(state: &FactionState, camp: &Camp, soldiers: i64) -> Self {
        let mut party = camp.muster(soldiers, Pick::Best);
        let staff = camp.bands.iter().enumerate().filter(|(_, band)| {
            band.is_staff() && band.task == Task::Work && !band.is_needed && !camp.is_engaged
        });
        party.extend(staff.map(|(index, band)| (index, band.unit.clone())));
        Self::of(state, camp, soldiers, party)
    }

    pub fn whole(state: &FactionState, camp: &Camp) -> Self {
        Self::led(state, camp, camp.spare_soldiers())
    }

    /// The greatest army that can be paid all along a route.
    pub fn paid(state: &FactionState, camp: &Camp, route: &MonthsMarch) -> Option<Self> {
        let mut armies =
            dwindling(camp.spare_soldiers(), COARSE).map(|men| Self::led(state, camp, men));
        armies.find(|army| !army.is_empty() && army.can_pay_for(route))
    }

    /// The least part of the soldiers that `will_do`, if that leaves the greater part free.
    pub fn detachment(
        state: &FactionState,
        camp: &Camp,
        will_do: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let part = |men| Self::of(state, camp, men, camp.muster(men, Pick::Best));
        dwindling(camp.spare_soldiers() / 2, COARSE).map(part).take_while(will_do).last()
    }

    /// Up to `most` soldiers, as many as a fleet has room for and can be paid, with its crew, for
    /// so many months. The mages go only with all that can be spared.
    pub fn afloat(
        state: &FactionState,
        camp: &Camp,
        fleet: Fleet,
        most: i64,
        months: i64,
    ) -> Option<Self> {
        let rules = state.rules;
        let room = fleet.room(camp);
        let crew = camp.stayers().filter(|band| fleet.carries(band));
        let crews_upkeep: i64 = crew.map(|band| band.unit.upkeep(rules)).sum();
        let party = |men: i64| {
            let party = match most == ALL_SPARE && men > 0 {
                true => Self::led(state, camp, men).party,
                false => camp.muster(men, Pick::Best),
            };
            let light =
                party.iter().map(|(index, part)| (*index, fleets::without_cargo(part, rules)));
            let mut army = Self::of(state, camp, men, light.collect());
            army.upkeep += crews_upkeep;
            army.funds = state.war_chest(camp, army.upkeep);
            army
        };
        let fits = |army: &Self| {
            let weight: i64 = army.party.iter().map(|(_, part)| part.weight(rules)).sum();
            weight <= room && months * army.upkeep <= army.funds
        };
        dwindling(camp.spare_soldiers().min(most), FINE).map(party).find(fits)
    }

    pub fn is_empty(&self) -> bool {
        self.party.is_empty()
    }

    pub fn can_pay_for(&self, route: &MonthsMarch) -> bool {
        route.months * self.upkeep <= self.funds
    }

    /// It takes its keep for the journey and for two months after, if there is that much.
    pub fn send(self, state: &mut FactionState, camp: &mut Camp, route: &MonthsMarch) {
        camp.send(self.party, route, route.months + 2, self.funds);
        state.cover(camp);
    }

    /// It takes its keep for so many months, if there is that much.
    pub fn embark(
        self,
        state: &mut FactionState,
        camp: &mut Camp,
        fleet: Fleet,
        route: &MonthsMarch,
        months: i64,
    ) {
        for index in camp.detach(self.party) {
            camp.bands[index].quarters = Some(fleet.number);
        }
        fleet.sail(camp, route, months.min(self.funds / self.upkeep.max(1)));
        state.cover(camp);
    }
}

/// From so many men down to none.
fn dwindling(men: i64, parts: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(men), move |&men| (men > 0).then_some(men * (parts - 1) / parts))
}
