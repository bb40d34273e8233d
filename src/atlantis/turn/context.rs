//! What every phase works with: the game, the waiting orders, and ways to tell and to pay.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::sight::Lookout;
use super::{PendingOrders, Stage};
use crate::atlantis::game::{FactionId, Flag, Game, Slots, UnitId};
use crate::atlantis::orders::{Aim, Order, Target};
use crate::atlantis::report::{Inbox, Named, News, Note, Topic};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{ItemId, Rules, SkillId};
use crate::random::Stream;

const MOST_ERRORS: usize = 1000;

/// An order carried out, or the sentence that says why not.
pub type Done<T = ()> = Result<T, String>;

pub struct Turn<'a> {
    pub game: &'a mut Game,
    pub rules: &'a Rules,
    pub random: Stream,
    pub news: News,
    pub plans: Slots<PendingOrders>,
    pub waiting: BTreeMap<Stage, Vec<(UnitId, Order)>>,
    pub aliases: HashMap<(RegionId, FactionId, u32), UnitId>,
    /// Spells that were cast, and take effect at the end of the month.
    pub teleports: Vec<(UnitId, SkillId, Aim)>,
    /// Those who have had this month's practice.
    pub practised: BTreeSet<UnitId>,
    pub landings: super::gateways::Landings,
    surveys: RefCell<HashMap<RegionId, Rc<Survey>>>,
}

/// What many orders ask about a region. It is taken once a phase, since a city holds thousands.
#[derive(Clone, Default)]
pub struct Survey {
    /// The best of each faction that is here.
    pub observation: BTreeMap<FactionId, i64>,
    pub lookouts: BTreeMap<FactionId, Lookout>,
    /// The first guard of each faction that has one.
    pub watch: Vec<UnitId>,
    sharers: BTreeMap<FactionId, Vec<UnitId>>,
}

impl<'a> Turn<'a> {
    pub fn new(game: &'a mut Game, rules: &'a Rules) -> Self {
        Self {
            random: game.stream("turn"),
            game,
            rules,
            news: News::default(),
            plans: Slots::default(),
            waiting: BTreeMap::new(),
            aliases: HashMap::new(),
            teleports: Vec::new(),
            practised: BTreeSet::new(),
            landings: Default::default(),
            surveys: RefCell::default(),
        }
    }

    /// Call it once units have moved, died or changed sides.
    pub fn look_again(&mut self) {
        self.surveys.get_mut().clear();
    }

    /// The same, where only one region has changed.
    pub fn look_again_at(&mut self, region: RegionId) {
        self.surveys.get_mut().remove(&region);
    }

    pub fn survey(&self, region: RegionId) -> Rc<Survey> {
        let take = || {
            let mut survey = Survey::default();
            let mut on_watch = BTreeSet::new();
            for id in self.game.in_report_order(region) {
                let unit = &self.game[id];
                let best = survey.observation.entry(unit.faction).or_default();
                *best = unit.observation(self.rules).max(*best);
                survey.lookouts.entry(unit.faction).or_default().add(id, unit, self.rules);
                if unit.is(Flag::Guard) && on_watch.insert(unit.faction) {
                    survey.watch.push(id);
                }
                if unit.is(Flag::Share) {
                    survey.sharers.entry(unit.faction).or_default().push(id);
                }
            }
            Rc::new(survey)
        };
        self.surveys.borrow_mut().entry(region).or_insert_with(take).clone()
    }

    /// The regions that have units, in order.
    pub fn peopled(&self) -> Vec<RegionId> {
        self.game.region_ids().filter(|&region| !self.game[region].units.is_empty()).collect()
    }

    /// Takes a stage's orders, region by region, in report order.
    pub fn take(&mut self, stage: Stage) -> Vec<(RegionId, Vec<(UnitId, Order)>)> {
        let mut by_unit: Slots<Vec<Order>> = Slots::default();
        let mut regions = BTreeSet::new();
        for (id, order) in self.waiting.remove(&stage).unwrap_or_default() {
            if self.obeys(id) {
                regions.insert(self.game[id].region);
                by_unit.entry(id).push(order);
            }
        }
        let mut orders_of =
            |id| by_unit.remove(id).into_iter().flatten().map(move |order| (id, order));
        let orders_in = |region| {
            (
                region,
                self.game.in_report_order(region).into_iter().flat_map(&mut orders_of).collect(),
            )
        };
        regions.into_iter().map(orders_in).collect()
    }

    /// Carries out a stage's orders one by one.
    pub fn each(&mut self, stage: Stage, mut obey: impl FnMut(&mut Self, UnitId, Order) -> Done) {
        for (id, order) in self.take(stage).into_iter().flat_map(|(_, orders)| orders) {
            self.attempt(id, order.verb(), |turn| obey(turn, id, order));
        }
    }

    /// Does something for a unit that is still there to do it, and reports a refusal.
    pub fn attempt<T>(
        &mut self,
        id: UnitId,
        verb: &str,
        unit_orders: impl FnOnce(&mut Self) -> Done<T>,
    ) -> Option<T> {
        if !self.obeys(id) {
            return None;
        }
        unit_orders(self).map_err(|why| self.error(id, format!("{verb}: {why}"))).ok()
    }

    /// Whether a unit is still there to carry out its orders.
    pub fn obeys(&self, id: UnitId) -> bool {
        self.game.units.contains(id)
    }

    pub fn inbox(&mut self, faction: FactionId) -> &mut Inbox {
        self.news.inboxes.entry(faction).or_default()
    }

    pub fn event(&mut self, id: UnitId, topic: Topic, text: impl Into<String>) {
        self.note(id, Note { topic, text: text.into(), ..Note::default() });
    }

    /// An event that JSON reports tie to a region.
    pub fn event_at(
        &mut self,
        id: UnitId,
        topic: Topic,
        region: RegionId,
        text: impl Into<String>,
    ) {
        let note = Note { topic, region: Some(region), text: text.into(), unit: None };
        self.note(id, note);
    }

    pub fn error(&mut self, id: UnitId, text: impl Into<String>) {
        if let Some(faction) = self.reader_of(id) {
            self.add_error(faction, Some(self.game.named(id)), text.into());
        }
    }

    /// An error that is no one unit's.
    pub fn complain(&mut self, faction: FactionId, text: String) {
        self.add_error(faction, None, text);
    }

    fn add_error(&mut self, faction: FactionId, unit: Option<Named>, text: String) {
        let errors = &mut self.inbox(faction).errors;
        let text = if errors.len() < MOST_ERRORS { text } else { "Too many errors!".into() };
        if errors.len() <= MOST_ERRORS {
            errors.push(Note { unit, text, ..Note::default() });
        }
    }

    /// An event that is no one unit's.
    pub fn tell(&mut self, faction: FactionId, topic: Topic, text: impl Into<String>) {
        self.inbox(faction).events.push(Note { topic, text: text.into(), ..Note::default() });
    }

    fn note(&mut self, id: UnitId, note: Note) {
        if let Some(faction) = self.reader_of(id) {
            let note = Note { unit: Some(self.game.named(id)), ..note };
            self.inbox(faction).events.push(note);
        }
    }

    /// The faction that gets a unit's news, unless the unit is gone or is no player's.
    fn reader_of(&self, id: UnitId) -> Option<FactionId> {
        self.game.units.get(id).map(|unit| unit.faction).filter(|faction| faction.is_player())
    }

    /// The unit that an order names, wherever it is.
    pub fn resolve(&self, id: UnitId, target: Target) -> Option<UnitId> {
        let unit = &self.game[id];
        let found = match target {
            Target::Unit(other) => other,
            Target::New { faction, alias } => {
                *self.aliases.get(&(unit.region, faction.unwrap_or(unit.faction), alias))?
            }
        };
        self.game.units.contains(found).then_some(found)
    }

    /// The unit that an order names, if it is in the same region, seen or not.
    pub fn nearby(&self, id: UnitId, target: Target) -> Option<UnitId> {
        self.resolve(id, target).filter(|&other| self.game[other].region == self.game[id].region)
    }

    /// A unit here that can be seen, or that is friendly. One that is hidden is as good as absent.
    pub fn find(&self, id: UnitId, target: Target) -> Done<UnitId> {
        let faction = self.game[id].faction;
        let is_known = |&other: &UnitId| {
            self.game.is_friendly(self.game[other].faction, faction) || self.sees(faction, other)
        };
        let found = self.nearby(id, target).filter(is_known);
        found.ok_or_else(|| format!("There is no unit {target} here."))
    }

    /// Another unit here, of a faction that is friendly to this one's.
    pub fn find_friend(&self, id: UnitId, target: Target) -> Done<UnitId> {
        let other = self.find(id, target)?;
        match self.game.is_friendly(self.game[other].faction, self.game[id].faction) {
            true => Ok(other),
            false => {
                Err(format!("The faction of {} is not friendly to you.", self.game.label(other)))
            }
        }
    }

    /// What a unit has of an item, with what its faction's units here share.
    pub fn available(&self, id: UnitId, item: ItemId) -> i64 {
        self.available_up_to(id, item, i64::MAX)
    }

    /// The same, which asks no more of those who share once it has found `most`.
    pub fn available_up_to(&self, id: UnitId, item: ItemId, most: i64) -> i64 {
        let own = self.game[id].items.count(item);
        let shared = self.sharers(id, item, most - own).into_iter();
        shared.map(|it| self.game[it].items.count(item)).fold(own, i64::saturating_add).min(most)
    }

    /// Takes up to `amount`, from the unit first and then from those that share. Says how much.
    pub fn spend(&mut self, id: UnitId, item: ItemId, amount: i64) -> i64 {
        let mut taken = self.game[id].items.take(item, amount);
        if taken < amount {
            for sharer in self.sharers(id, item, amount - taken) {
                let shared = self.game[sharer].items.take(item, amount - taken);
                taken += shared;
                if shared > 0 {
                    let what = self.rules[item].counted(shared);
                    let with = self.game.label(id);
                    let text = format!("{} shares {what} with {with}.", self.game.label(sharer));
                    self.event(sharer, Topic::Share, text);
                }
            }
        }
        taken
    }

    /// Adds to a unit's goods, and has them described if they are new to its faction.
    pub fn receive(&mut self, id: UnitId, item: ItemId, count: i64) {
        self.game[id].items.add(item, count);
        self.discover(self.game[id].faction, item);
    }

    /// Takes all of `amount`, or nothing.
    pub fn pay(&mut self, id: UnitId, item: ItemId, amount: i64) -> Done {
        if self.available_up_to(id, item, amount) < amount {
            return Err(format!("It needs {}.", self.rules[item].counted(amount)));
        }
        self.spend(id, item, amount);
        Ok(())
    }

    /// How many times over a unit could pay for a list of materials.
    pub fn batches(&self, id: UnitId, materials: &[(ItemId, i64)]) -> i64 {
        materials
            .iter()
            .map(|&(item, each)| self.available(id, item) / each)
            .min()
            .unwrap_or(i64::MAX)
    }

    /// The first of those who share with a unit that have `wanted` of an item between them.
    fn sharers(&self, id: UnitId, item: ItemId, mut wanted: i64) -> Vec<UnitId> {
        let mut found = Vec::new();
        if wanted <= 0 || self.rules[item].race.is_some() {
            return found;
        }
        let unit = &self.game[id];
        let survey = self.survey(unit.region);
        for &other in survey.sharers.get(&unit.faction).into_iter().flatten() {
            let held = self.game.units.get(other).map_or(0, |it| it.items.count(item));
            if held > 0 && other != id {
                found.push(other);
                wanted -= held;
            }
            if wanted <= 0 {
                break;
            }
        }
        found
    }

    /// Counts the unit's region among those that its faction taxes.
    pub fn use_for_tax(&mut self, id: UnitId) -> Done {
        let most = self.game.allowed(self.game[id].faction).tax_regions;
        let is_admitted = self.use_region(id, most, |inbox| &mut inbox.taxed);
        require(is_admitted, "Faction can't tax that many regions.")
    }

    /// Counts the unit's region among those where its faction produces or builds.
    pub fn use_for_trade(&mut self, id: UnitId) -> Done {
        let most = self.game.allowed(self.game[id].faction).trade_regions;
        let is_admitted = self.use_region(id, most, |inbox| &mut inbox.traded);
        require(is_admitted, "Faction can't produce in that many regions.")
    }

    fn use_region(
        &mut self,
        id: UnitId,
        most: i64,
        list: fn(&mut Inbox) -> &mut BTreeSet<RegionId>,
    ) -> bool {
        let region = self.game[id].region;
        let is_merged = self.rules.settings.factions.martial_points;
        let inbox = self.inbox(self.game[id].faction);
        let used = list(inbox);
        if !used.contains(&region) && used.len() as i64 >= most {
            return false;
        }
        used.insert(region);
        if is_merged {
            inbox.taxed.insert(region);
            inbox.traded.insert(region);
        }
        true
    }

    /// The structure that a unit owns.
    pub fn owned(&self, id: UnitId) -> Done<u32> {
        let unit = &self.game[id];
        let number = unit.inside.filter(|&number| self.game.owner(unit.region, number) == Some(id));
        number.ok_or_else(|| "The unit does not own a structure.".into())
    }

    /// Where a unit is, in words.
    pub fn here(&self, id: UnitId) -> String {
        self.game.place_name(self.game[id].region)
    }
}

/// Refuses with `why` unless `condition` holds.
pub fn require(condition: bool, why: &str) -> Done {
    if condition { Ok(()) } else { Err(why.to_owned()) }
}
