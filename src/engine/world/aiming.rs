//! Aiming at a cell, and throwing.

use super::{Aim, Event, Halt, Outcome, World};
use crate::engine::value::ThingId;
use crate::grid::Cell;

impl World {
    /// The cell that `aim` names, for an action that has this `range`.
    pub(super) fn aimed(&self, aim: Aim, range: Option<i32>) -> Outcome<Option<Cell>> {
        match (aim, range) {
            (Aim::Nowhere, None) => Ok(None),
            (_, None) => Err(Halt::refused("That takes no aim.")),
            (Aim::At(cell), Some(range)) if self.can_aim_at(cell, range) => Ok(Some(cell)),
            _ => Err(Halt::refused("Aim at something in view, and in range.")),
        }
    }

    pub(crate) fn can_aim_at(&self, cell: Cell, range: i32) -> bool {
        self.map().size().contains(cell)
            && self.in_view(cell)
            && self.design.is_within(self.at(), cell, range)
    }

    /// Where something thrown at `target` comes down: a wall drops it short.
    pub(crate) fn landing(&self, target: Cell) -> Cell {
        let flight = self.at().line_to(self.map().size().area().clamp(target));
        flight.into_iter().rfind(|&cell| self.map().walkable().contains(cell)).unwrap_or(self.at())
    }

    pub(super) fn throw(&mut self, mut item: ThingId, target: Cell) -> Outcome {
        if self.thing(item).count > 1 {
            self.change(item, |stack| stack.count -= 1);
            let stack = self.thing(item).clone();
            item = self.make(stack.kind())?;
            self.change(item, |one| {
                (one.vars, one.changes) = (stack.vars, stack.changes);
                (one.fuel, one.is_lit) = (stack.fuel, stack.is_lit);
            });
            self.refresh_traits(item);
        }
        let flight = self.at().line_to(self.landing(target));
        let struck = flight.iter().skip(1).find_map(|&cell| self.blocker(cell));
        let end = struck.map_or(self.landing(target), |struck| self.thing(struck).at);
        self.emit(Event::Flew(self.at(), end, self.thing(item).glyph()));
        self.move_to(item, end)?;
        if let Some(struck) = struck
            && !self.fire(item, "hit", Some(struck), end.into())?
        {
            self.wound(struck, self.thing(item).traits.damage.into(), Self::PLAYER)?;
        }
        if self.is_here(item) {
            self.fire(item, "land", Some(Self::PLAYER), end.into())?;
        }
        Ok(())
    }
}
