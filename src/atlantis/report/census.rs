//! What all the reports of a turn draw on, so that it is worked out only once.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::regions::Figure;
use super::treasury::Treasury;
use crate::atlantis::game::{FactionId, Game, UnitId};
use crate::atlantis::rules::geography::RegionId;

/// It holds for as long as the game's units and regions stay as they are.
pub struct Census {
    rosters: BTreeMap<FactionId, Vec<UnitId>>,
    /// By region. Each is drawn up by the first core that needs it.
    lineups: Vec<OnceLock<Vec<Figure>>>,
    pub(super) treasury: Option<Treasury>,
    /// The towns that each player holds, and the number that wins, where any does.
    pub(super) towns: Option<(BTreeMap<FactionId, i64>, i64)>,
}

impl Census {
    pub fn take(game: &Game) -> Self {
        let mut rosters = BTreeMap::<_, Vec<_>>::new();
        for (id, unit) in game.units.iter().filter(|(_, unit)| unit.faction.is_player()) {
            rosters.entry(unit.faction).or_default().push(id);
        }
        Self {
            rosters,
            lineups: game.region_ids().map(|_| OnceLock::new()).collect(),
            treasury: game.rules.settings.reports.faction_statistics.then(|| Treasury::count(game)),
            towns: game.towns_to_win().map(|needed| (game.towns_held(), needed)),
        }
    }

    /// A player's units.
    pub(super) fn roster(&self, faction: FactionId) -> &[UnitId] {
        self.rosters.get(&faction).map_or(&[], Vec::as_slice)
    }

    pub(super) fn lineup(&self, game: &Game, region: RegionId) -> &[Figure] {
        self.lineups[region.0 as usize].get_or_init(|| Figure::lineup(game, region))
    }
}
