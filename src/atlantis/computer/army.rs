//! What a camp can send abroad, and how much of it a task needs.

use super::band::{Role, Task};
use super::camp::{Camp, Party};
use super::force::Force;
use super::state::FactionState;
use super::travel::MonthsMarch;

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

    /// The best `soldiers` of a camp, and the mages who are not at their first lessons.
    fn led(state: &FactionState, camp: &Camp, soldiers: i64) -> Self {
        let mut party = camp.muster(soldiers, true);
        let mages = camp.bands.iter().enumerate().filter(|(_, band)| {
            band.role == Role::Mage && band.task == Task::Work && !camp.is_engaged
        });
        party.extend(mages.map(|(index, band)| (index, band.unit.clone())));
        Self::of(state, camp, soldiers, party)
    }

    pub fn whole(state: &FactionState, camp: &Camp) -> Self {
        Self::led(state, camp, camp.spare_soldiers())
    }

    /// The greatest army that can be paid all along a route.
    pub fn paid(state: &FactionState, camp: &Camp, route: &MonthsMarch) -> Option<Self> {
        let mut armies = dwindling(camp.spare_soldiers()).map(|men| Self::led(state, camp, men));
        armies.find(|army| !army.is_empty() && army.can_pay_for(route))
    }

    /// The least part of the soldiers that `will_do`, if that leaves the greater part free.
    pub fn detachment(
        state: &FactionState,
        camp: &Camp,
        will_do: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let part = |men| Self::of(state, camp, men, camp.muster(men, true));
        dwindling(camp.spare_soldiers() / 2).map(part).take_while(will_do).last()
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
}

/// From so many men down to none, a quarter fewer each time.
fn dwindling(men: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(men), |&men| (men > 0).then_some(men * 3 / 4))
}
