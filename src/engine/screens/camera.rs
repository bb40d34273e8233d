//! The camera. One that leads centres the mask, not the player.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::content::Mask;
use crate::engine::world::World;
use crate::grid::{Area, Cell, Size};
use crate::term::{Context, widgets};

/// Below a narrower panel, the hint line takes the whole width.
const ROOM_FOR_HINTS: i32 = 40;

#[derive(Default)]
pub struct Camera {
    /// Where the player is drawn in the viewport. With a cursor out, that may be off it.
    anchor: Option<Cell>,
    pan_at: Option<Duration>,
}

/// The parts of the screen.
pub struct Panes {
    pub map: Rect,
    pub bar: Rect,
    pub panel: Rect,
    /// The log below the map, in a game that has it there.
    pub foot: Option<Rect>,
    /// Its last row is the hint line.
    pub hints: Rect,
}

/// Most of a wider screen goes to the map.
pub fn panes(world: &World, screen: Size) -> Panes {
    let (width, height) = (screen.width.max(80) as u16, screen.height.max(24) as u16);
    let panel_width = world.design.screen.panel_width as u16 + ((width - 80) / 3).min(24);
    let bar = width - panel_width - 1;
    let panel = Rect::new(bar + 1, 0, panel_width, height);
    let lines = world.design.screen.foot as u16;
    let foot = (lines > 0).then(|| Rect::new(0, height - 1 - lines, bar, lines));
    let has_wide_hints = foot.is_some() || world.design.screen.panel_width < ROOM_FOR_HINTS;
    Panes {
        map: Rect::new(0, 0, bar, height - lines - u16::from(has_wide_hints)),
        bar: Rect::new(bar, 0, 1, height),
        panel,
        foot,
        hints: if has_wide_hints { Rect::new(0, 0, width, height) } else { panel },
    }
}

/// The columns that a cell of the map takes.
pub fn cell_width(world: &World) -> i32 {
    1 + i32::from(world.design.screen.is_square)
}

/// In cells of the map.
pub fn viewport(world: &World, context: &Context) -> Area {
    let size = widgets::cells(panes(world, context.size()).map).size;
    Size::new(size.width / cell_width(world), size.height).area()
}

impl Camera {
    /// Moves the player's place towards `wanted`, as time allows. It jumps where a pan would leave them off screen.
    pub fn pan_to(&mut self, wanted: Cell, eased: bool, world: &World, context: &Context) {
        let mut anchor =
            self.anchor.filter(|&it| viewport(world, context).contains(it)).unwrap_or(wanted);
        if self.pan_at.take_if(|due| *due <= context.now()).is_some() {
            anchor = pan(anchor, wanted, eased);
        }
        let pause = Duration::from_millis(world.design.screen.pan_ms as u64);
        self.anchor = Some(anchor);
        self.pan_at = (anchor != wanted).then(|| self.pan_at.unwrap_or(context.now() + pause));
    }

    /// Shows all of a map that fits. Otherwise it follows the player as far as the map's edges.
    pub fn keep_to_map(&mut self, world: &World, context: &Context) {
        let along = |at: i32, map: i32, shown: i32| {
            let first = if map <= shown {
                (map - shown) / 2
            } else {
                (at - shown / 2).clamp(0, map - shown)
            };
            at - first
        };
        let (at, map, shown) = (world.at(), world.map().size(), viewport(world, context).size);
        self.anchor = Some(Cell::new(
            along(at.x, map.width, shown.width),
            along(at.y, map.height, shown.height),
        ));
        self.pan_at = None;
    }

    /// Scrolls no more than it takes to show `cursor`.
    pub fn keep_in_view(&mut self, cursor: Cell, world: &World, context: &Context) {
        let viewport = viewport(world, context);
        let size = world.map().size();
        if world.design.screen.lead.is_none() && size.area().overlap(viewport).size == size {
            return self.keep_to_map(world, context);
        }
        let place = self.shown(world, context).local(cursor);
        let kept = if viewport.contains(place) {
            viewport.grown(-3, -2).clamp(place)
        } else {
            viewport.centre()
        };
        self.anchor = Some(kept.offset(world.at().x - cursor.x, world.at().y - cursor.y));
        self.pan_at = None;
    }

    /// The part of the map in the viewport.
    pub fn shown(&self, world: &World, context: &Context) -> Area {
        let anchor = self.anchor.unwrap_or_default();
        Area::new(world.at().offset(-anchor.x, -anchor.y), viewport(world, context).size)
    }

    /// The map cell at a place on the screen, if that is in the viewport.
    pub fn cell_under(&self, place: Cell, world: &World, context: &Context) -> Option<Cell> {
        let place = Cell::new(place.x.div_euclid(cell_width(world)), place.y);
        let first = self.shown(world, context).first;
        viewport(world, context).contains(place).then(|| first.offset(place.x, place.y))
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
