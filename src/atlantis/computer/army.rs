//! What a camp can send abroad, and how much of it a task needs.

use super::camp::{Camp, Party, Role, Task};
use super::council::Council;
use super::force::Force;
use super::travel::Route;

pub struct Army {
    party: Party,
    pub soldiers: i64,
    pub force: Force,
    pub upkeep: i64,
    /// The silver that it could take along.
    pub funds: i64,
}

impl Army {
    /// The best `soldiers` of a camp, and the mages who are not at their first lessons.
    pub fn of(council: &Council, camp: &Camp, soldiers: i64) -> Self {
        let mut party = camp.muster(soldiers, true);
        let mages = camp.bands.iter().enumerate().filter(|(_, band)| {
            band.role == Role::Mage && band.task == Task::Work && !camp.is_engaged
        });
        party.extend(mages.map(|(index, band)| (index, band.unit.clone())));
        let force = party.iter().map(|(_, part)| Force::of(part, council.rules)).sum();
        let upkeep = party.iter().map(|(_, part)| part.upkeep(council.rules)).sum();
        Self { party, soldiers, force, upkeep, funds: council.war_chest(camp, upkeep) }
    }

    pub fn whole(council: &Council, camp: &Camp) -> Self {
        Self::of(council, camp, camp.spare_soldiers())
    }

    /// The whole army, and then ever smaller ones, down to the mages alone.
    pub fn choices(council: &Council, camp: &Camp) -> impl Iterator<Item = Self> {
        let smaller = |&men: &i64| (men > 0).then_some(men * 3 / 4);
        let sizes = std::iter::successors(Some(camp.spare_soldiers()), smaller);
        sizes.map(|men| Self::of(council, camp, men)).filter(|army| !army.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.party.is_empty()
    }

    pub fn can_pay_for(&self, route: &Route) -> bool {
        route.months * self.upkeep <= self.funds
    }

    /// It takes its keep for the journey and for two months after, if there is that much.
    pub fn send(self, council: &mut Council, camp: &mut Camp, route: &Route) {
        camp.send(self.party, route, route.months + 2, self.funds);
        council.cover(camp);
    }
}
