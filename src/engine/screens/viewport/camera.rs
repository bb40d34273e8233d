//! The camera, which leads: it centres the mask, not the player.

use std::time::Duration;

use super::panes;
use crate::content::Mask;
use crate::engine::explore::Game;
use crate::grid::{Area, Cell, Size};
use crate::term::{Context, widgets};

#[derive(Default)]
pub struct Camera {
    /// Where the player is drawn in the viewport. With a cursor out, that may be off it.
    anchor: Option<Cell>,
    pan_at: Option<Duration>,
}

fn viewport(context: &Context) -> Area {
    widgets::cells(panes(context.size())[0])
}

impl Camera {
    /// Moves the player's place towards `wanted`, as time allows. It jumps where a pan would leave them off screen.
    pub fn pan_to(&mut self, wanted: Cell, eased: bool, game: &Game, context: &Context) {
        let mut anchor =
            self.anchor.filter(|&anchor| viewport(context).contains(anchor)).unwrap_or(wanted);
        if self.pan_at.take_if(|due| *due <= context.now()).is_some() {
            anchor = pan(anchor, wanted, eased);
        }
        self.anchor = Some(anchor);
        self.pan_at = (anchor != wanted)
            .then(|| self.pan_at.unwrap_or(context.now() + game.world().rules.pan));
    }

    /// Scrolls no more than it takes to show `cursor`.
    pub fn keep_in_view(&mut self, cursor: Cell, game: &Game, context: &Context) {
        let viewport = viewport(context);
        let place = self.shown(game, context).local(cursor);
        let kept = if viewport.contains(place) {
            viewport.grown(-3, -2).clamp(place)
        } else {
            viewport.centre()
        };
        self.anchor = Some(kept.offset(game.at().x - cursor.x, game.at().y - cursor.y));
        self.pan_at = None;
    }

    /// The part of the map in the viewport.
    pub fn shown(&self, game: &Game, context: &Context) -> Area {
        let anchor = self.anchor.unwrap_or_default();
        Area::new(game.at().offset(-anchor.x, -anchor.y), viewport(context).size)
    }

    /// The map cell at a place on the screen, if that is in the viewport.
    pub fn cell_under(&self, place: Cell, game: &Game, context: &Context) -> Option<Cell> {
        viewport(context)
            .contains(place)
            .then(|| self.shown(game, context).first.offset(place.x, place.y))
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.pan_at
    }
}

/// Where the player stands in a viewport that has `mask` in its middle, kept on screen.
pub fn leading(mask: &Mask, viewport: Size) -> Cell {
    let Size { width, height } = mask.size();
    let first = Cell::new(
        (viewport.width - width + 1).div_euclid(2),
        (viewport.height - height + 1).div_euclid(2),
    );
    viewport.area().clamp(first.offset(mask.eye().x, mask.eye().y))
}

/// One move of a pan: a cell on each axis, or more while there is far to go if it is `eased`.
fn pan(from: Cell, to: Cell, eased: bool) -> Cell {
    let stride = |gap: i32| if eased && gap.abs() > 5 { gap / 3 } else { gap.signum() };
    from.offset(stride(to.x - from.x), stride(to.y - from.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(size: Size, eye: Cell) -> Mask {
        let row = |y| {
            (0..size.width)
                .map(|x| if Cell::new(x, y) == eye { '@' } else { '_' })
                .chain(['\n'])
                .collect::<String>()
        };
        Mask::parse(&(0..size.height).map(row).collect::<String>()).unwrap()
    }

    #[test]
    fn the_player_stands_where_the_original_engine_puts_them() {
        for (eye, expected) in [
            ((1, 10), (3, 12)),
            ((33, 10), (35, 12)),
            ((17, 20), (19, 22)),
            ((17, 0), (19, 2)),
            ((7, 14), (9, 16)),
        ] {
            assert_eq!(
                leading(&mask(Size::new(35, 21), eye.into()), Size::new(39, 24)),
                expected.into()
            );
        }
    }

    #[test]
    fn a_mask_larger_than_the_viewport_leaves_the_player_on_screen() {
        assert_eq!(
            leading(&mask(Size::new(71, 41), Cell::new(0, 40)), Size::new(39, 24)),
            Cell::new(0, 23)
        );
    }
}
