//! The faction's units in one region, as they will be once the orders so far are carried out.
//!
//! Units act in report order, so a unit only ever gives what it had at the start of the month.

use super::band::{Band, Role, Task, is_gear};
use super::force::Force;
use super::graph::SiteId;
use super::sighting::{Side, Stranger};
use super::travel::MonthsMarch;
use crate::atlantis::game::{Flag, Unit};
use crate::atlantis::orders::Target;
use crate::atlantis::report::{RegionReport, StructureReport};
use crate::atlantis::rules::{ItemId, Rules};

pub struct Camp<'a> {
    pub rules: &'a Rules,
    pub region: &'a RegionReport,
    pub site: SiteId,
    pub strangers: Vec<Stranger>,
    /// Those of the report come first, and there is at least one.
    pub bands: Vec<Band>,
    /// The unit that it attacks.
    pub quarry: Option<u32>,
    /// Whether that fight may be costly, so that no one leaves until the dead are counted.
    pub is_engaged: bool,
    /// The soldiers who are to stay.
    pub garrison: i64,
    /// The tax that it is to collect, given the men.
    pub tax: i64,
    pub claim: i64,
    /// On purchases and study.
    pub spent: i64,
}

/// Soldiers picked for an errand: each part with the place of the band that it is of.
pub type Party = Vec<(usize, Unit)>;

impl<'a> Camp<'a> {
    /// `None` where the faction has no unit.
    pub fn pitch(
        rules: &'a Rules,
        region: &'a RegionReport,
        site: SiteId,
        strangers: Vec<Stranger>,
    ) -> Option<Self> {
        let own = region.all_units().filter(|seen| seen.is_own);
        let bands: Vec<_> = own.map(|seen| Band::read(&seen.unit, rules)).collect();
        let (quarry, is_engaged, garrison, tax, claim, spent) = Default::default();
        let camp = Self {
            rules,
            region,
            site,
            strangers,
            bands,
            quarry,
            is_engaged,
            garrison,
            tax,
            claim,
            spent,
        };
        (!camp.bands.is_empty()).then_some(camp)
    }

    pub fn stayers(&self) -> impl Iterator<Item = &Band> {
        self.bands.iter().filter(|band| band.stays())
    }

    /// The soldiers who stay and can tax.
    pub fn taxers(&self) -> i64 {
        self.stayers().map(|band| band.taxers(self.rules)).sum()
    }

    pub fn spare_soldiers(&self) -> i64 {
        if self.is_engaged { 0 } else { (self.taxers() - self.garrison).max(0) }
    }

    /// All who would join an attack here.
    pub fn force(&self) -> Force {
        let fighters = self.bands.iter().filter(|band| band.fights() && !band.is_hired);
        fighters.map(|band| Force::of(&band.unit, self.rules)).sum()
    }

    pub fn silver(&self) -> i64 {
        self.bands.iter().map(|band| band.silver).sum()
    }

    pub fn income(&self) -> i64 {
        self.tax.min(self.taxers() * self.rules.settings.economy.tax_income)
    }

    /// What is left once all is paid for, and what those who stay will earn has gone to their keep.
    pub fn spare_silver(&self) -> i64 {
        let rules = self.rules;
        let upkeep: i64 = self.stayers().map(|band| band.unit.upkeep(rules)).sum();
        self.in_hand() - (upkeep - self.sure_tax() - self.wages()).max(0)
    }

    /// What those with so much `upkeep` could take along, and still leave enough for the rest.
    pub fn travel_silver(&self, upkeep: i64) -> i64 {
        let all: i64 = self.stayers().map(|band| band.unit.upkeep(self.rules)).sum();
        let tax = self.sure_tax().min(self.garrison * self.rules.settings.economy.tax_income);
        let stay = (all - upkeep).max(0);
        self.in_hand() - (stay - tax - self.wages() * stay / all.max(1)).max(0)
    }

    fn in_hand(&self) -> i64 {
        self.silver() + self.claim - self.spent - self.bands.iter().map(|it| it.purse).sum::<i64>()
    }

    /// Where no one guards, others may take most of it.
    fn sure_tax(&self) -> i64 {
        let is_ours = self.is_guarding() || self.quarry.is_some();
        let is_shared = !is_ours && self.strangers.iter().any(Stranger::is_soldiery);
        self.income() / if is_shared { 4 } else { 1 }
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
            // Half is left for those who are hired this month, or are not seen.
            let crowd = 2 * (ours + their_skill * theirs);
            (ours * each).min(purse.saturating_mul(ours) / crowd.max(1))
        };
        share(Task::Work, region.most_wages, region.wage_tenths / 10, 1)
            + share(
                Task::Entertain,
                region.entertainment,
                rules.settings.economy.entertain_income,
                2,
            )
    }

    /// Whether silver comes in here month after month.
    pub fn is_base(&self) -> bool {
        self.garrison > 0 || self.bands.iter().any(|band| band.is_troupe(self.rules))
    }

    pub fn is_guarding(&self) -> bool {
        self.bands.iter().any(|band| band.unit.is(Flag::Guard))
    }

    pub fn fleet_owned_by(&self, index: usize) -> Option<&'a StructureReport> {
        let is_owner = |fleet: &&StructureReport| {
            fleet.units.first().is_some_and(|it| Some(it.unit.number) == self.bands[index].number())
        };
        self.region.structures.iter().filter(|it| it.sailing.is_some()).find(is_owner)
    }

    /// Adds a unit that the first here forms, and gives its place.
    pub fn form(&mut self, role: Role) -> usize {
        let Unit { mut flags, reveal, spoils, .. } = self.bands[0].unit;
        flags.set(Flag::Guard, false);
        flags.set(Flag::AutoTax, false);
        let alias = self.bands.iter().filter(|band| band.is_new()).count() as u32 + 1;
        let unit = Unit { flags, reveal, spoils, ..Unit::default() };
        self.bands.push(Band::new(Target::New { faction: None, alias }, role, unit));
        self.bands.len() - 1
    }

    pub fn give(&mut self, from: usize, to: usize, count: i64, item: ItemId) {
        let name = self.bands[to].name;
        let abbr = &self.rules[item].abbr;
        // Men may fall before they are given, and it is no error to give all that are left over.
        let line = match self.rules[item].race {
            Some(_) => format!(
                "GIVE {name} ALL {abbr} EXCEPT {}",
                self.bands[from].unit.items.count(item) - count
            ),
            None => format!("GIVE {name} {count} {abbr}"),
        };
        self.bands[from].lines.push(line);
        self.bands[from].unit.items.add(item, -count);
        self.bands[to].unit.items.add(item, count);
    }

    /// Picks so many of the soldiers who stay: the best with their arms, or else the worst without.
    pub fn muster(&self, mut men: i64, are_best: bool) -> Party {
        let rules = self.rules;
        let able =
            self.bands.iter().enumerate().filter(|(_, it)| it.stays() && it.taxers(rules) > 0);
        let mut able: Vec<_> = able.collect();
        able.sort_by_key(|(_, band)| {
            let merit = band.unit.days(rules.known.combat)
                + band.unit.weight(rules) * 30 / band.unit.men(rules);
            if are_best { -merit } else { merit }
        });
        let pick = |(index, band): (usize, &Band)| {
            let mut wanted = men.min(band.taxers(rules));
            men -= wanted;
            if wanted == band.taxers(rules) {
                return Some((index, band.unit.clone()));
            }
            let mut part = Unit { skills: band.unit.skills.clone(), ..Unit::default() };
            let needs_arms = are_best || band.unit.level(rules.known.combat, rules) == 0;
            let arms = band.unit.items.iter().filter(|it| needs_arms && is_gear(it.0, rules));
            part.items.extend(arms.map(|(item, count)| (item, count.min(wanted))));
            for (race, count) in band.unit.races(rules) {
                part.items.add(race, count.min(wanted));
                wanted -= count.min(wanted);
            }
            (part.men(rules) > 0).then_some((index, part))
        };
        able.into_iter().filter_map(pick).collect()
    }

    /// Sends a party off with `months` of its upkeep, or as much of that as `funds` allow.
    pub fn send(&mut self, party: Party, route: &MonthsMarch, months: i64, funds: i64) {
        let upkeep: i64 = party.iter().map(|(_, part)| part.upkeep(self.rules)).sum();

        let mut leavers = Vec::new();
        for (mut index, part) in party {
            if part.items != self.bands[index].unit.items {
                let source = std::mem::replace(&mut index, self.form(Role::Soldier));
                part.items.iter().for_each(|(item, count)| self.give(source, index, count, item));
                self.bands[index].unit.skills = part.skills;
            }
            self.bands[index].task = Task::Travel(route.clone());
            leavers.push(index);
        }

        let fare = funds.clamp(0, upkeep * months);
        for index in leavers {
            let band = &mut self.bands[index];
            band.purse = fare.saturating_mul(band.unit.upkeep(self.rules)) / upkeep.max(1);
        }
    }
}
