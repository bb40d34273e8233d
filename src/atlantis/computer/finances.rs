//! What a camp has, earns and can spare this month.

use super::band::Task;
use super::camp::Camp;
use super::sighting::{Side, Stranger};
use crate::atlantis::rules::{Class, ItemId};

/// Where others' soldiers could tax too, a camp counts on one part in so many.
const TAX_SHARES: i64 = 4;

impl Camp<'_> {
    /// That of those who stay.
    pub fn upkeep(&self) -> i64 {
        self.stayers().map(|band| band.unit.upkeep(self.rules)).sum()
    }

    pub fn silver(&self) -> i64 {
        self.bands.iter().map(|band| band.silver).sum()
    }

    pub fn income(&self) -> i64 {
        self.tax.min(self.taxers() * self.rules.settings.economy.tax_income)
    }

    /// What is left once all is paid for, and what those who stay will earn has gone to their keep.
    pub fn spare_silver(&self) -> i64 {
        self.in_hand() - (self.upkeep() - self.sure_tax() - self.wages() - self.food()).max(0)
    }

    /// What those with so much `upkeep` could take along, and still leave enough for the rest.
    pub fn travel_silver(&self, upkeep: i64) -> i64 {
        let all = self.upkeep();
        let tax = self.sure_tax().min(self.garrison * self.rules.settings.economy.tax_income);
        let stay = (all - upkeep).max(0);
        self.in_hand() - (stay - tax - self.wages() * stay / all.max(1)).max(0)
    }

    fn in_hand(&self) -> i64 {
        let purses: i64 = self.bands.iter().map(|band| band.purse).sum();
        self.silver() + self.claim + self.pledged - self.spent - purses
    }

    fn sure_tax(&self) -> i64 {
        let is_ours = self.is_guarding() || self.target.is_some();
        let is_shared = !is_ours && self.strangers.iter().any(Stranger::is_soldiery);
        self.income() / if is_shared { TAX_SHARES } else { 1 } - self.pledged
    }

    /// What this month's tax leaves over its upkeep, where nothing is likely to stop that coming in
    /// before the markets open.
    pub fn tax_to_come(&self) -> i64 {
        let is_quiet =
            !self.strangers.iter().any(|it| it.is_soldiery() || it.is_prowling() || it.is_guard());
        if is_quiet { (self.sure_tax() - self.upkeep()).max(0) } else { 0 }
    }

    /// What its food is sure to save it. Some is wasted on small units.
    fn food(&self) -> i64 {
        let goods = self.stayers().flat_map(|band| band.unit.items.iter());
        let is_eaten =
            |item: ItemId| self.rules[item].is(Class::Food) && self.demand_for(item).is_none();
        let food: i64 = goods.filter(|it| is_eaten(it.0)).map(|(_, count)| count).sum();
        food * self.rules.settings.economy.upkeep_food_value / 2
    }

    /// What work and shows are sure to bring in, should all the others here try for the same.
    fn wages(&self) -> i64 {
        let rules = self.rules;
        let region = self.region;
        let others =
            self.strangers.iter().filter(|it| matches!(it.side, Side::Rival | Side::Friend));
        let theirs: i64 = others.map(|it| it.unit.men(rules)).sum();
        let share = |task: Task, purse: i64, each: i64, their_skill: i64| {
            let bands = self.stayers().filter(|band| band.task == task);
            let ours: i64 = bands.map(|band| band.unit.men(rules)).sum();
            // As many again are allowed for, who may be hired this month or are not seen.
            let crowd = ours + 2 * their_skill * theirs;
            (ours * each).min(purse.saturating_mul(ours) / crowd.max(1))
        };
        let wage = region.wage_tenths / 10;
        let fee = rules.settings.economy.entertain_income;
        share(Task::Work, region.most_wages, wage, 1)
            + share(Task::Entertain, region.entertainment, fee, 2)
    }
}
