//! What every phase works with: the game, and the orders that wait for their stage.

mod notes;
mod prefetch;
mod quotas;
mod sharing;
mod targets;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::gateways::Landings;
use super::sight::Presence;
use super::{PendingOrders, Stage};
use crate::atlantis::game::{FactionId, Flag, Game, Slots, UnitId};
use crate::atlantis::orders::{Aim, Done, Order};
use crate::atlantis::report::News;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Rules, SkillId};
use crate::random::Stream;

/// So many units are quicker to look through than to survey.
const SMALL_CAMP: usize = 64;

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
    pub practised: FxHashSet<UnitId>,
    pub landings: Landings,
    surveys: RefCell<FxHashMap<RegionId, Rc<Survey>>>,
    /// The numbers of the regions that were last brought into the cache.
    prefetched: Range<u32>,
}

/// What many orders ask about a region. It is taken once a phase, since a city holds thousands.
#[derive(Clone, Default)]
pub struct Survey {
    /// Of each faction that is here.
    pub presences: BTreeMap<FactionId, Presence>,
    /// The first guard of each faction that has one.
    pub guards: Vec<UnitId>,
}

impl Survey {
    fn of(game: &Game, region: RegionId) -> Self {
        let mut survey = Self::default();
        for id in game.in_report_order(region) {
            let unit = &game[id];
            let presence = survey.presences.entry(unit.faction).or_default();
            if unit.is(Flag::Guard) && !presence.has_guard {
                survey.guards.push(id);
            }
            presence.add(id, unit, &game.rules);
        }
        survey
    }

    /// Those that have a unit here.
    pub fn factions(&self) -> BTreeSet<FactionId> {
        self.presences.keys().copied().collect()
    }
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
            practised: FxHashSet::default(),
            landings: Default::default(),
            surveys: RefCell::default(),
            prefetched: 0..0,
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
        let take = || Rc::new(Survey::of(self.game, region));
        self.surveys.borrow_mut().entry(region).or_insert_with(take).clone()
    }

    /// Whether it takes no survey to see that no other faction guards a region, as at most steps.
    pub fn is_plainly_open(&self, region: RegionId, to: FactionId) -> bool {
        self.game[region].units.len() <= SMALL_CAMP
            && !self.surveys.borrow().contains_key(&region)
            && self.game.guards(region).all(|(_, guard)| guard.faction == to)
    }

    /// The regions that have units, in order.
    pub fn peopled(&self) -> Vec<RegionId> {
        self.game.region_ids().filter(|&region| !self.game[region].units.is_empty()).collect()
    }

    /// Takes a stage's orders, region by region, in report order.
    pub fn take(&mut self, stage: Stage) -> Vec<(RegionId, Vec<(UnitId, Order)>)> {
        let mut orders = self.waiting.remove(&stage).unwrap_or_default();
        orders.retain(|&(id, _)| self.obeys(id));
        let mut counts = BTreeMap::<RegionId, usize>::new();
        orders.iter().for_each(|&(id, _)| *counts.entry(self.game[id].region).or_default() += 1);

        let units: Vec<_> = counts.keys().flat_map(|&it| self.game.in_report_order(it)).collect();
        let places: FxHashMap<_, _> = units.into_iter().zip(0_u32..).collect();
        orders.sort_by_cached_key(|(id, _)| places[id]);
        let mut orders = orders.into_iter();
        let orders_in = |(region, count)| (region, orders.by_ref().take(count).collect());
        counts.into_iter().map(orders_in).collect()
    }

    /// Carries out a stage's orders one by one.
    pub fn each(&mut self, stage: Stage, mut obey: impl FnMut(&mut Self, UnitId, Order) -> Done) {
        for (region, orders) in self.take(stage) {
            self.prefetch_from(region);
            for (id, order) in orders {
                self.attempt(id, order.verb(), |turn| obey(turn, id, order));
            }
        }
    }

    /// Does something for a unit that is still there to do it, and reports a refusal.
    pub fn attempt<T>(
        &mut self,
        id: UnitId,
        verb: &str,
        act: impl FnOnce(&mut Self) -> Done<T>,
    ) -> Option<T> {
        if !self.obeys(id) {
            return None;
        }
        act(self).map_err(|why| self.error(id, format!("{verb}: {why}"))).ok()
    }

    /// Whether its losses in a battle have stopped a unit from moving.
    pub fn is_halted(&self, id: UnitId) -> bool {
        self.plans.get(id).is_some_and(|plan| plan.is_halted)
    }

    /// Whether a unit is still there to carry out its orders.
    pub fn obeys(&self, id: UnitId) -> bool {
        self.game.units.contains(id)
    }
}

/// Refuses with `why` unless `condition` holds.
pub fn require(condition: bool, why: &str) -> Done {
    if condition { Ok(()) } else { Err(why.to_owned()) }
}
