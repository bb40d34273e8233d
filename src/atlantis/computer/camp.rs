//! The faction's units in one region, as they will be once the orders so far are carried out.
//!
//! Units act in report order, so a unit only ever gives what it had at the start of the month, or
//! has itself taken.

use super::band::{Band, Role};
use super::force::Force;
use super::graph::SiteId;
use super::projects::Project;
use super::script;
use super::sighting::Stranger;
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
    pub target: Option<u32>,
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
    pub is_main_army: bool,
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
            target: None,
            is_engaged: false,
            garrison: 0,
            tax: 0,
            claim: 0,
            spent: 0,
            pledged: 0,
            is_afloat: rules.terrains.find(&region.place.terrain).is_some_and(|it| rules[it].water),
            is_main_army: false,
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
}
