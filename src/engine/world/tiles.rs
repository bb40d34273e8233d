//! Reading and changing the ground of the player's map.

use super::World;
use super::level::Origin;
use crate::content::Role;
use crate::content::glyph::unblank;
use crate::engine::value::Value;
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};

impl World {
    pub(crate) fn require_on_map(&self, cell: Cell) -> Result<(), Diagnostic> {
        let size = self.map().size();
        if size.contains(cell) {
            return Ok(());
        }
        Err(Diagnostic::error(format!("{cell} is outside the map, which is {size}")))
    }

    /// Makes `cell` of the material `c`.
    pub fn set_tile(&mut self, cell: Cell, c: char) -> Result<(), Diagnostic> {
        self.require_on_map(cell)?;
        // Every path is then worked out afresh.
        self.charge(20)?;
        self.change_tile(cell, unblank(c), false);
        Ok(())
    }

    /// Lights a torch of the map's legend, or puts it out.
    pub(crate) fn set_burning(&mut self, cell: Cell, burns: bool) -> Result<(), Diagnostic> {
        if self.map().role(cell) != Some(Role::Torch) {
            return Err(Diagnostic::error(format!("there is no torch at {cell}")));
        }
        self.change_tile(cell, self.map().cells()[cell], !burns);
        Ok(())
    }

    /// Whether `cell` can be walked on, and nothing there blocks.
    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.map().walkable().contains(cell) && !self.level().blocked.contains(cell)
    }

    /// Whether the ground, and the keys that they have, let the player onto `cell`.
    pub(crate) fn can_enter(&self, cell: Cell) -> bool {
        self.player().can_enter(self.map(), cell)
    }

    /// The way on, if the player has come `facing` to a bend of a corridor. A room's corner is no bend.
    pub(crate) fn bend(&self, facing: Facing) -> Option<Facing> {
        let at = self.at();
        let is_door = |cell| self.level().doors.contains(cell);
        let is_wall = |cell| !self.can_enter(cell) && !is_door(cell);
        let sides = [facing.turned(-2), facing.turned(2)];
        let onward = match sides.map(|side| (side, is_wall(at.step(side)))) {
            [(side, false), (_, true)] | [(_, true), (side, false)] => side,
            _ => return None,
        };
        let is_bend = !facing.is_diagonal()
            && is_wall(at.step(facing))
            && is_wall(at.step(onward).step(facing.turned(4)))
            && !is_door(at.step(onward));
        is_bend.then_some(onward)
    }

    /// Which way `cell` lies from the player, as the screen shows it.
    pub(crate) fn bearing(&self, cell: Cell) -> Option<Facing> {
        let at = self.at();
        let down = (cell.y - at.y) * self.design.shapes.row_height;
        Facing::towards(at, Cell::new(cell.x, at.y + down))
    }

    /// What scripts read as `map`.
    pub(crate) fn map_table(&self) -> Value {
        let level = self.level();
        let notes = level.map.notes();
        let (file, rooms) = match &level.origin {
            Origin::Drawn(file) => (file.tables.as_table().ok(), Value::from(Vec::<Value>::new())),
            Origin::Generated { rooms, .. } => (None, rooms.clone()),
        };
        let mut table = file.cloned().unwrap_or_default();
        // A table with a place is one that scripts cannot change.
        table.places.entry(String::new()).or_insert_with(|| crate::engine::value::Place {
            text: crate::files::Text::new(level.map.path(), "").into(),
            offset: 0,
        });
        let facts = [
            ("id", level.name.as_str().into()),
            ("name", level.title().into()),
            ("width", level.map.size().width.into()),
            ("height", level.map.size().height.into()),
            ("start", level.start.into()),
            ("dark", level.is_dark.into()),
            ("rooms", rooms),
            ("welcome", notes.welcome.as_deref().unwrap_or_default().into()),
            ("ending", notes.ending.as_deref().unwrap_or_default().into()),
        ];
        table.entries.extend(facts.map(|(key, value)| (key.to_owned(), value)));
        Value::Table(table.into())
    }
}
