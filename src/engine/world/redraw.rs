//! A mask that the player draws, within a budget.

use pathfinding::prelude::bfs_reach;
use serde::{Deserialize, Serialize};

use super::{Halt, Outcome, World};
use crate::content::Mask;
use crate::engine::design::Redrawing;
use crate::engine::value::ThingId;
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub thing: ThingId,
    /// `mask`, `light` or `blow`.
    pub key: String,
    pub budget: i64,
}

impl Redrawing {
    pub fn cost(&self, mask: &Mask) -> i64 {
        let price = |offset: Cell| match mask.ink(offset.x, offset.y) {
            '*' => self.burn,
            '_' => self.light,
            _ => 0,
        };
        mask.offsets().map(price).sum()
    }

    /// Why the player cannot have this mask.
    pub fn objection(&self, mask: &Mask, budget: i64) -> Option<String> {
        let eye = Cell::new(0, 0);
        let beside =
            |cell: &Cell| cell.neighbours().into_iter().filter(|it| mask.covers(it.x, it.y));
        let cost = self.cost(mask);
        if cost > budget {
            Some(format!("That costs {cost}, and you have {budget}."))
        } else if mask.offsets().any(|offset| offset.steps_to(eye) > self.reach) {
            Some(format!("No cell can be over {} from the eye.", self.reach))
        } else if self.joined && bfs_reach(eye, beside).count() < mask.offsets().count() {
            Some("Every cell must join up with the eye. Corners count.".to_owned())
        } else {
            None
        }
    }
}

impl World {
    pub(crate) fn ask_to_redraw(&mut self, thing: ThingId, key: &str, budget: i64) -> Outcome {
        if !["mask", "light", "blow"].contains(&key) || budget < 0 {
            let message =
                "`redraw` takes \"mask\", \"light\" or \"blow\", and a budget of 0 or more";
            return Err(Diagnostic::error(message).into());
        }
        self.progress.redraw = Some(Request { thing, key: key.to_owned(), budget });
        Ok(())
    }

    /// The mask that is being redrawn as it is now, looking right.
    pub(crate) fn mask_to_redraw(&self) -> Option<Mask> {
        let request = self.progress.redraw.as_ref()?;
        let shape =
            self.design.shapes.get(self.get(request.thing, &request.key).ok()?.text().ok()?);
        Some(shape.map_or_else(|_| Mask::ellipse(0, 0), |it| it.masks[Facing::Right].clone()))
    }

    /// With no drawing, the mask stays as it is.
    pub(super) fn accept_drawing(&mut self, drawing: &str) -> Outcome {
        let request = self.progress.redraw.take();
        let request = request.ok_or_else(|| Halt::refused("The game has not asked for a mask."))?;
        if drawing.is_empty() {
            return Ok(());
        }
        let rules = self.design.redrawing;
        let shape = drawing.contains('@').then(|| self.design.shapes.get(drawing));
        let shape = shape.ok_or_else(|| Halt::refused("A mask needs an @."))?;
        let mask = &shape.map_err(|fault| Halt::refused(fault.message()))?.masks[Facing::Right];
        if let Some(objection) = rules.objection(mask, request.budget) {
            return Err(Halt::Refused(objection));
        }
        self.set(request.thing, &request.key, drawing.into())?;
        self.fire_game("redraw", rules.cost(mask).into()).map(drop)
    }
}
