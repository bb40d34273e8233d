//! The faction's units in one region, as they will be once the orders so far are carried out.
//!
//! Units act in report order, so a unit only ever gives what it had at the start of the month, or
//! has itself taken.

use super::band::{Band, Role, Task};
use super::equipment::{self, Slot};
use super::force::Force;
use super::graph::SiteId;
use super::projects::Project;
use super::script;
use super::sighting::{Side, Stranger};
use super::travel::MonthsMarch;
use crate::atlantis::game::{Flag, Stock, Structure, Unit};
use crate::atlantis::orders::Target;
use crate::atlantis::report::{RegionReport, StructureReport};
use crate::atlantis::rules::{Class, ItemId, KindId, Rules};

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
    /// The part of that which is to come out of this month's tax.
    pub pledged: i64,
    pub is_afloat: bool,
    /// Whether it is the main army of its land, and where that army is or is bound.
    pub is_host: bool,
    pub rally: Option<SiteId>,
    /// Whether soldiers with nothing to do should gather here, to be shipped.
    pub is_port: bool,
    /// Whether it has one of the regions in which the faction may produce.
    pub is_trading: bool,
    /// Whether it lacks the silver for something that comes before more soldiers.
    pub is_saving: bool,
    pub project: Option<Project>,
    /// What it buys this month, and the goods that it has a use for.
    pub bought: Stock,
    pub kept: Stock,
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
        let loose = region.units.iter().map(|seen| (seen, None));
        let housed = region
            .structures
            .iter()
            .flat_map(|it| it.units.iter().map(move |seen| (seen, Some(it))));
        let own = loose.chain(housed).filter(|(seen, _)| seen.is_own);
        let camp = Self {
            rules,
            region,
            site,
            strangers,
            bands: own.map(|(seen, around)| Band::read(&seen.unit, around, rules)).collect(),
            quarry: None,
            is_engaged: false,
            garrison: 0,
            tax: 0,
            claim: 0,
            spent: 0,
            pledged: 0,
            is_afloat: rules.terrains.find(&region.place.terrain).is_some_and(|it| rules[it].water),
            is_host: false,
            rally: None,
            is_port: false,
            is_trading: false,
            is_saving: false,
            project: None,
            bought: Stock::default(),
            kept: Stock::default(),
        };
        (!camp.bands.is_empty()).then_some(camp)
    }

    pub fn stayers(&self) -> impl Iterator<Item = &Band> {
        self.bands.iter().filter(|band| band.stays())
    }

    pub fn has(&self, role: Role) -> bool {
        self.bands.iter().any(|band| band.role == role)
    }

    pub fn places_of(&self, role: Role) -> Vec<usize> {
        (0..self.bands.len()).filter(|&index| self.bands[index].role == role).collect()
    }

    /// The first who stays and has men already, who looks after what the camp has.
    pub fn keeper(&self) -> Option<usize> {
        let is_able = |band: &Band| band.stays() && band.unit.men(self.rules) > 0;
        let first = self.bands.iter().position(|it| is_able(it) && it.role != Role::Carter);
        first.or_else(|| self.bands.iter().position(is_able))
    }

    /// What those who stay have of an item, which they share.
    pub fn stock(&self, item: ItemId) -> i64 {
        self.stayers().map(|band| band.unit.items.count(item)).sum()
    }

    /// What the land yields each month.
    pub fn yields(&self) -> impl Iterator<Item = (ItemId, i64)> {
        let products = self.region.products.iter().filter(|goods| goods.count > 0);
        products.filter_map(|goods| Some((self.rules.item(&goods.label.abbr)?, goods.count)))
    }

    /// How many of an item are wanted here, and at what price.
    pub fn demand_for(&self, item: ItemId) -> Option<(i64, i64)> {
        let offer = self.region.wanted.iter().find(|it| it.label.abbr == self.rules[item].abbr)?;
        Some((offer.amount.unwrap_or(Unit::MOST_SOLDIERS), offer.price))
    }

    /// The buildings that are the faction's own or empty, with their kinds.
    pub fn buildings(&self) -> impl Iterator<Item = (&'a StructureReport, KindId)> + use<'a> {
        let rules = self.rules;
        let open = self.region.structures.iter().filter(|it| {
            let is_ours = it.units.first().is_none_or(|owner| owner.is_own);
            is_ours && !it.is_closed && it.number < Structure::FIRST_FLEET
        });
        open.filter_map(move |it| Some((it, rules.structure(&it.kind)?)))
    }

    pub fn is_in_nexus(&self) -> bool {
        self.region.place.terrain == self.rules[self.rules.known.nexus].name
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
        self.in_hand() - (upkeep - self.sure_tax() - self.wages() - self.food()).max(0)
    }

    /// What those with so much `upkeep` could take along, and still leave enough for the rest.
    pub fn travel_silver(&self, upkeep: i64) -> i64 {
        let all: i64 = self.stayers().map(|band| band.unit.upkeep(self.rules)).sum();
        let tax = self.sure_tax().min(self.garrison * self.rules.settings.economy.tax_income);
        let stay = (all - upkeep).max(0);
        self.in_hand() - (stay - tax - self.wages() * stay / all.max(1)).max(0)
    }

    fn in_hand(&self) -> i64 {
        self.silver() + self.claim + self.pledged
            - self.spent
            - self.bands.iter().map(|it| it.purse).sum::<i64>()
    }

    /// Where no one guards, others may take most of it.
    fn sure_tax(&self) -> i64 {
        let is_ours = self.is_guarding() || self.quarry.is_some();
        let is_shared = !is_ours && self.strangers.iter().any(Stranger::is_soldiery);
        self.income() / if is_shared { 4 } else { 1 } - self.pledged
    }

    /// What this month's tax leaves over its upkeep, where nothing is likely to stop that coming in
    /// before the markets open.
    pub fn tax_to_come(&self) -> i64 {
        let upkeep: i64 = self.stayers().map(|band| band.unit.upkeep(self.rules)).sum();
        let is_quiet =
            !self.strangers.iter().any(|it| it.is_soldiery() || it.is_prowling() || it.is_guard());
        if is_quiet { (self.sure_tax() - upkeep).max(0) } else { 0 }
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

    /// Adds a unit that the first here forms, and gives its place.
    pub fn form(&mut self, role: Role) -> usize {
        let Unit { mut flags, reveal, spoils, inside, .. } = self.bands[0].unit;
        flags.set(Flag::Guard, false);
        flags.set(Flag::AutoTax, false);
        let alias = self.bands.iter().filter(|band| band.is_new()).count() as u32 + 1;
        let unit = Unit { flags, reveal, spoils, inside, ..Unit::default() };
        self.bands.push(Band::new(Target::New { faction: None, alias }, role, unit));
        self.bands.len() - 1
    }

    pub fn give(&mut self, from: usize, to: usize, count: i64, item: ItemId) {
        let name = self.bands[to].name;
        let abbr = &self.rules[item].abbr;
        // Men may fall before they are given, and it is no error to give all that are left over.
        let line = match self.rules[item].race {
            Some(_) => {
                script::give_all_but(name, abbr, self.bands[from].unit.items.count(item) - count)
            }
            None => format!("GIVE {name} {count} {abbr}"),
        };
        self.bands[from].lines.push(line);
        self.bands[from].unit.items.add(item, -count);
        self.bands[to].unit.items.add(item, count);
    }

    /// The taker gives the order, so that it can pass the goods on in the same month.
    pub fn take(&mut self, to: usize, from: usize, count: i64, item: ItemId) {
        let line = format!("TAKE FROM {} {count} {}", self.bands[from].name, self.rules[item].abbr);
        self.bands[to].lines.push(line);
        self.bands[from].unit.items.add(item, -count);
        self.bands[to].unit.items.add(item, count);
    }

    /// Has a band take up to so many of an item from those who do not fight. Says how many.
    pub fn collect(&mut self, to: usize, item: ItemId, wanted: i64) -> i64 {
        let mut taken = 0;
        for from in (0..self.bands.len()).filter(|&it| it != to) {
            let band = &self.bands[from];
            let is_in_use = band.fights() && self.rules[item].is(Class::Mount);
            let count = band.unit.items.count(item).min(wanted - taken);
            if count > 0 && band.stays() && !is_in_use {
                self.take(to, from, count, item);
                taken += count;
            }
        }
        taken
    }

    /// Picks so many of the soldiers who stay: the best with their arms, or else the worst without.
    pub fn muster(&self, mut men: i64, are_best: bool) -> Party {
        let rules = self.rules;
        let able =
            self.bands.iter().enumerate().filter(|(_, it)| it.stays() && it.taxers(rules) > 0);
        let mut able: Vec<_> = able.collect();
        able.sort_by_key(|(_, band)| {
            let gear = equipment::held(&band.unit.items, rules).map(|(it, count)| it.merit * count);
            let merit =
                band.unit.days(rules.known.combat) + gear.sum::<i64>() / band.unit.men(rules);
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
            let mut arms: Vec<_> = equipment::held(&band.unit.items, rules).collect();
            arms.sort_by_key(|(gear, _)| -gear.merit);
            for slot in [Slot::Weapon, Slot::Armor, Slot::Mount].into_iter().filter(|_| needs_arms)
            {
                let mut left = wanted;
                for (gear, count) in arms.iter().filter(|it| it.0.slot == slot) {
                    part.items.add(gear.item, left.min(*count));
                    left -= left.min(*count);
                }
            }
            for (race, count) in band.unit.races(rules) {
                part.items.add(race, count.min(wanted));
                wanted -= count.min(wanted);
            }
            (part.men(rules) > 0).then_some((index, part))
        };
        able.into_iter().filter_map(pick).collect()
    }

    /// Makes units of a party, and gives their places.
    pub fn detach(&mut self, party: Party) -> Vec<usize> {
        let rules = self.rules;
        let mut places = Vec::new();
        for (source, part) in party {
            let band = &mut self.bands[source];
            if part.men(rules) == band.unit.men(rules) {
                for (item, count) in band.unit.items.clone().iter() {
                    band.leave_behind(item, count - part.items.count(item));
                }
                places.push(source);
            } else {
                let index = self.form(Role::Soldier);
                part.items.iter().for_each(|(item, count)| self.give(source, index, count, item));
                self.bands[index].unit.skills = part.skills;
                places.push(index);
            }
        }
        places
    }

    /// Sends a party off with `months` of its upkeep, or as much of that as `funds` allow.
    pub fn send(&mut self, party: Party, route: &MonthsMarch, months: i64, funds: i64) {
        let upkeep: i64 = party.iter().map(|(_, part)| part.upkeep(self.rules)).sum();
        let leavers = self.detach(party);
        let fare = funds.clamp(0, upkeep * months);
        for index in leavers {
            let band = &mut self.bands[index];
            band.task = Task::Travel(route.clone());
            band.purse = fare.saturating_mul(band.unit.upkeep(self.rules)) / upkeep.max(1);
        }
    }
}
