//! The cursor: looking, choosing where to travel, and aiming. And the mouse.

use super::keys::TRAVEL;
use super::{Mode, Play};
use crate::engine::design::Aiming;
use crate::engine::players::Journey;
use crate::engine::world::{self, Aim};
use crate::grid::Cell;
use crate::term::shared_actions::LOOK;
use crate::term::{Action, Context, Mouse};

/// An action that waits for its cell.
#[derive(Clone)]
pub struct Shot {
    pub action: world::Action,
    pub aiming: Aiming,
    pub hint: String,
    /// The key that began it, which also lets fly.
    pub key: Option<Action>,
}

impl Play {
    pub(super) fn cursor(&self) -> Option<Cell> {
        if let Mode::Pointing(cell, _) | Mode::Aiming(cell, _) = self.mode {
            Some(cell)
        } else {
            None
        }
    }

    pub(super) fn point(&mut self, action: Action, context: &Context) {
        let Some(cursor) = self.cursor() else { return };
        let fires = matches!(&self.mode, Mode::Aiming(_, shot) if shot.key == Some(action));
        match action {
            _ if fires => self.confirm(cursor, context),
            Action::BACK | LOOK => (self.mode, self.warning) = (Mode::Walking, None),
            Action::CONFIRM => self.confirm(cursor, context),
            Action::NEXT | TRAVEL => self.point_at_next_place(cursor, 1),
            Action::PREVIOUS => self.point_at_next_place(cursor, -1),
            _ => action
                .stride()
                .into_iter()
                .for_each(|(dx, dy)| self.point_at(cursor.offset(dx, dy))),
        }
    }

    fn confirm(&mut self, cell: Cell, context: &Context) {
        let Mode::Aiming(_, shot) = &self.mode else { return self.travel(cell, context) };
        let action = match shot.action.clone() {
            world::Action::Item(verb, kind, _) => world::Action::Item(verb, kind, Aim::At(cell)),
            world::Action::Own(name, _) => world::Action::Own(name, Aim::At(cell)),
            other => other,
        };
        if self.act_warily(&action, context) {
            self.mode = Mode::Walking;
            context.stop_held_key();
        }
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        let cell = self.world.map().size().area().clamp(cell);
        self.warning = None;
        match &mut self.mode {
            Mode::Aiming(cursor, _) => *cursor = cell,
            _ => self.mode = Mode::Pointing(cell, Journey::travel(&self.world, cell)),
        }
    }

    /// The cursor starts on the nearest foe that can be hurt, or else as far ahead as will do.
    pub(super) fn take_aim(&mut self, shot: Shot) {
        let world = &self.world;
        let is_fit =
            |&cell: &Cell| world.can_aim_at(cell, shot.aiming.range) && world.landing(cell) == cell;
        let foes =
            world.contacts().iter().filter(|it| it.is_foe && world.thing(it.id).health.is_some());
        let foe = foes.map(|it| it.at).filter(is_fit).min_by_key(|cell| cell.steps_to(world.at()));
        let ahead = std::iter::successors(Some(world.at()), |cell| Some(cell.step(world.facing())));
        let farthest = ahead.skip(1).take(12).take_while(is_fit).last();
        self.mode = Mode::Aiming(foe.or(farthest).unwrap_or(world.at()), shot);
    }

    /// Goes round the creatures, then things to fetch, then districts and signs, nearest first.
    pub(super) fn point_at_next_place(&mut self, from: Cell, by: isize) {
        let world = &self.world;
        let level = world.level();
        let mut places: Vec<_> = world.contacts().iter().map(|contact| (-1, contact.at)).collect();
        if !matches!(self.mode, Mode::Aiming(..)) {
            let things = world.shown_in(level.charted).into_iter();
            places.extend(things.map(|thing| (if thing.kind.is_sign { 3 } else { 0 }, thing.at)));
            let is_locked = |cell| level.doors.contains(cell) && !world.can_enter(cell);
            places.extend(
                level.landmarks.iter().map(|&cell| (if is_locked(cell) { 2 } else { 0 }, cell)),
            );
            places.extend(level.links().filter(|&cell| world.has_seen(cell)).map(|cell| (0, cell)));
            places.extend(level.entered.values().map(|&cell| (1, cell)));
        }
        places.retain(|&(_, cell)| cell != world.at());
        places.sort_by_key(|&(rank, cell)| (cell, rank));
        places.dedup_by_key(|&mut (_, cell)| cell);
        places.sort_by_key(|&(rank, cell)| (rank, cell.steps_to(world.at())));
        let index = places
            .iter()
            .position(|&(_, cell)| cell == from)
            .map_or(by.min(0), |it| it as isize + by);
        let next = index
            .checked_rem_euclid(places.len() as isize)
            .map_or(from, |it| places[it as usize].1);
        self.point_at(next);
    }

    pub(super) fn click(&mut self, mouse: Mouse, at: Cell, context: &Context) {
        let world = &self.world;
        let on_minimap = || {
            let block = self.minimap.block_at(at)?;
            let known = block.cells().filter(|&cell| world.has_seen(cell) && world.can_enter(cell));
            let is_bare =
                |cell| world.things_at(cell).is_empty() && !world.level().landmarks.contains(&cell);
            known.min_by_key(|&cell| (is_bare(cell), cell.steps_to(block.centre())))
        };
        match (mouse, self.camera.cell_under(at, world, context).or_else(on_minimap)) {
            (Mouse::Hover, Some(cell)) if matches!(self.mode, Mode::Aiming(..)) => {
                self.point_at(cell)
            }
            (Mouse::Hover, _) => self.hover = Some(at),
            (Mouse::Press, Some(cell)) => self.confirm(cell, context),
            (Mouse::RightPress, Some(cell)) => {
                self.mode = Mode::Walking;
                self.point_at(cell);
            }
            _ => {}
        }
    }
}
