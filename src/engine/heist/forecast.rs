//! What the thief knows of the guards. The screen and the computer players both go by this alone.

use std::collections::BTreeMap;

use super::guard::Pose;
use super::{Floor, Guard};
use crate::grid::{BitGrid, Cell};
use crate::sight::View;
use crate::walk::Keys;

/// How many steps from the thief an unseen guard's beam is shown.
const SPILL: i32 = 4;

/// Why a cell is no place to end a move. Later ones are worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    /// A guard will see it after its next move.
    SeenNext,
    SeenNow,
    /// A hunter will seize whoever is there.
    Seized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact<'a> {
    Watched(&'a Guard),
    /// Footsteps, or breathing, out of sight.
    Heard(Cell),
}

#[derive(Debug, Default)]
pub struct Forecast<'a> {
    pub contacts: Vec<Contact<'a>>,
    pub dangers: BTreeMap<Cell, Danger>,
}

impl Contact<'_> {
    pub fn at(&self) -> Cell {
        match self {
            Self::Watched(guard) => guard.pose.at,
            Self::Heard(cell) => *cell,
        }
    }
}

impl Floor {
    pub fn contact<'a>(&self, guard: &'a Guard) -> Option<Contact<'a>> {
        let at = guard.pose.at;
        let hearing = self.rules.thief.hearing as f32;
        let distance = at.screen_distance(self.game.at());
        // One who has seen the thief, or comes running, makes no secret of it. One seen a moment ago
        // and not heard to move is still kept track of, so that looking away is no trap.
        let is_obvious = guard.sees_thief || (guard.is_hunting() && distance <= hearing.max(16.0));
        if self.game.sees(at)
            || is_obvious
            || (guard.last_seen_at == Some(at) && distance <= 1.5 * hearing)
        {
            return Some(Contact::Watched(guard));
        }
        (!guard.is_out() && distance <= if guard.has_moved { hearing } else { hearing / 2.0 })
            .then_some(Contact::Heard(at))
    }

    pub fn forecast(&self) -> Forecast<'_> {
        let mut forecast = Forecast {
            contacts: self.guards.iter().filter_map(|guard| self.contact(guard)).collect(),
            ..Forecast::default()
        };
        let mut walls_next = None;
        for guard in self.guards.iter().filter(|guard| guard.is_looking()) {
            // The beam of a guard out of sight still shows where it falls near the thief. Otherwise
            // one could come round a corner and see them with no warning.
            let is_watched = matches!(self.contact(guard), Some(Contact::Watched(_)));
            let beam =
                |pose: Pose| self.rules.kind(&guard.kind).masks[pose.facing].area_from(pose.at);
            if !is_watched
                && ![guard.pose, guard.next]
                    .into_iter()
                    .any(|pose| beam(pose).grown(SPILL, SPILL).contains(self.game.at()))
            {
                continue;
            }
            let is_shown = |&(cell, _): &(Cell, Danger)| {
                is_watched
                    || self.game.sees(cell)
                    || (cell.steps_to(self.game.at()) <= SPILL && self.game.has_seen(cell))
            };
            let walls_next: &BitGrid = walls_next.get_or_insert_with(|| {
                let guards = self
                    .guards
                    .iter()
                    .filter(|guard| guard.is_looking())
                    .map(|guard| (guard.next.at, Keys::ALL));
                self.game.solid_with(guards)
            });
            let next = self
                .cone(guard, guard.next, walls_next)
                .into_iter()
                .chain([guard.next.at])
                .map(|cell| (cell, Danger::SeenNext));
            let now = self
                .cone(guard, guard.pose, self.game.solid())
                .into_iter()
                .map(|cell| (cell, Danger::SeenNow));
            for (cell, danger) in next
                .chain(now)
                .chain(self.grasp(guard).into_iter().map(|cell| (cell, Danger::Seized)))
                .filter(is_shown)
            {
                let worst = forecast.dangers.entry(cell).or_insert(danger);
                *worst = danger.max(*worst);
            }
        }
        forecast
    }

    /// The ground on which `guard`, posed so, would see the thief.
    fn cone(&self, guard: &Guard, pose: Pose, solid: &BitGrid) -> Vec<Cell> {
        let kind = self.rules.kind(&guard.kind);
        let mut view = View::new();
        let mask = &kind.masks[pose.facing];
        view.cast(solid, pose.at, mask);
        let light = self.game.torchlight_among(solid, mask.area_from(pose.at));
        let is_exposed = |&cell: &Cell| {
            pose.at.screen_distance(cell) <= kind.in_dark as f32 || light.at(cell) > 0.0
        };
        view.cells()
            .filter(|&cell| self.game.map().walkable().contains(cell))
            .filter(is_exposed)
            .collect()
    }
}
