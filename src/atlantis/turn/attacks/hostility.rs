//! Units that do not avoid combat attack all whom their faction is hostile to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{fight, is_fresh, is_in_reach, is_scattered};
use crate::atlantis::game::{Attitude, Faction, FactionId, Flag, Game, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::turn::Turn;

/// Units with the same faction and pursuit in one region can all attack the same units.
type Pack = (RegionId, FactionId, i64);

/// Who could attack whom. It is kept from one battle to the next, since a city holds thousands.
pub struct Hostility {
    /// The factions that are hostile to anyone.
    belligerents: BTreeSet<FactionId>,
    quarry: BTreeMap<Pack, Rc<[UnitId]>>,
    /// One unit of each pack in a region.
    pack_leaders: BTreeMap<RegionId, Rc<[UnitId]>>,
    /// The number of battles that it knows of.
    battles: usize,
}

impl Hostility {
    pub fn new(game: &Game) -> Self {
        let has_enemies = |faction: &Faction| {
            let mut attitudes = faction.attitudes.values().chain([&faction.default_attitude]);
            attitudes.any(|&it| it == Attitude::Hostile)
        };
        let belligerents = game.factions.iter().filter(|it| has_enemies(it.1)).map(|it| *it.0);
        Self {
            belligerents: belligerents.collect(),
            quarry: BTreeMap::new(),
            pack_leaders: BTreeMap::new(),
            battles: 0,
        }
    }

    /// The unit attacks each of its enemies here, for as long as it can.
    pub fn hunt(&mut self, turn: &mut Turn, id: UnitId) {
        if !self.is_hunter(turn, id) {
            return;
        }
        self.catch_up(turn);
        let quarry = self.quarry.entry(pack(turn, id)).or_insert_with(|| {
            let units = turn.game.in_report_order(turn.game[id].region).into_iter();
            units.filter(|&other| is_quarry(turn, id, other)).collect()
        });
        for &target in quarry.clone().iter() {
            if !is_fresh(turn, id) {
                break;
            }
            if is_quarry(turn, id, target) {
                fight(turn, id, target);
            }
        }
    }

    /// Each of its enemies here attacks a unit that has just come.
    pub fn waylay(&mut self, turn: &mut Turn, id: UnitId) {
        let Some(region) = turn.game.units.get(id).map(|unit| unit.region) else { return };
        if self.belligerents.is_empty() {
            return;
        }
        self.catch_up(turn);
        if !self.pack_leaders(turn, region).iter().any(|&hunter| is_quarry(turn, hunter, id)) {
            return;
        }
        for hunter in turn.game.in_report_order(region) {
            if self.is_hunter(turn, hunter) && is_quarry(turn, hunter, id) {
                fight(turn, hunter, id);
            }
        }
    }

    fn pack_leaders(&mut self, turn: &Turn, region: RegionId) -> Rc<[UnitId]> {
        if let Some(known) = self.pack_leaders.get(&region) {
            return known.clone();
        }
        let hunters = turn.game[region].units.iter().filter(|&&id| self.is_hunter(turn, id));
        let packs: BTreeMap<_, _> = hunters.map(|&id| (pack(turn, id), id)).collect();
        self.pack_leaders.entry(region).or_insert(packs.into_values().collect()).clone()
    }

    fn is_hunter(&self, turn: &Turn, id: UnitId) -> bool {
        let unit = turn.game.units.get(id).filter(|it| self.belligerents.contains(&it.faction));
        unit.is_some_and(|unit| !unit.is(Flag::Avoid)) && is_fresh(turn, id)
    }

    fn catch_up(&mut self, turn: &Turn) {
        if self.battles != turn.news.battles.len() {
            self.battles = turn.news.battles.len();
            self.quarry.clear();
            self.pack_leaders.clear();
        }
    }
}

fn pack(turn: &Turn, id: UnitId) -> Pack {
    (turn.game[id].region, turn.game[id].faction, turn.pursuit(id))
}

fn is_quarry(turn: &Turn, hunter: UnitId, id: UnitId) -> bool {
    is_in_reach(turn, hunter, id)
        && turn.attitude_to(turn.game[hunter].faction, id) == Attitude::Hostile
        && !is_scattered(turn, id)
}
