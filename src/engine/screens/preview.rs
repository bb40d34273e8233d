//! A view of a game's first map through masks that are being edited.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::camera::leading;
use super::viewport::{Canvas, Viewport};
use crate::content::{Map, Masks};
use crate::engine::loader::Loader;
use crate::engine::world::World;
use crate::files::Diagnostics;
use crate::grid::{BitGrid, Cell, Facing};
use crate::launch::settings::Theme;
use crate::random::Seed;
use crate::term::{Display, widgets};

pub struct Preview(World);

impl Preview {
    pub fn of(loader: &Loader) -> Result<Self, Diagnostics> {
        Ok(Self(World::new(&loader.load()?, Seed::default())?))
    }

    pub fn map(&self) -> &Map {
        self.0.map()
    }

    pub fn at(&self) -> Cell {
        self.0.at()
    }

    /// Looks afresh through other masks.
    pub fn try_on(&mut self, masks: Masks, facing: Facing) {
        self.0.usual_masks = Rc::new(masks);
        self.0.face(World::PLAYER, facing);
        self.stand_at(self.at());
    }

    /// Stands at `cell` with nothing remembered, if it can be stood on.
    pub fn stand_at(&mut self, cell: Cell) {
        if self.map().walkable().contains(cell) && self.0.move_to(World::PLAYER, cell).is_ok() {
            self.0.level_mut().seen = BitGrid::new(self.map().size());
            self.0.look();
        }
    }

    /// Returns the map's cell in the top left corner.
    pub fn render(&self, screen: &mut Buffer, area: Rect, display: Display) -> Cell {
        let world = &self.0;
        let anchor = leading(world.player_mask(), widgets::cells(area).size);
        let first = world.at().offset(-anchor.x, -anchor.y);
        Viewport { world, theme: Theme::Dusk, display, recalls: false }
            .render(&mut Canvas::new(screen, area, first, world));
        first
    }
}
