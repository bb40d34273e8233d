//! The units that orders name.

use super::Turn;
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::Target;

impl Turn<'_> {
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
    pub fn find(&self, id: UnitId, target: Target) -> Option<UnitId> {
        let faction = self.game[id].faction;
        let is_known = |&other: &UnitId| {
            self.game.is_friendly(self.game[other].faction, faction) || self.sees(faction, other)
        };
        self.nearby(id, target).filter(is_known)
    }
}
