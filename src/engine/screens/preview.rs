//! Games on what is being edited: a view of the first map through masks, and a trial of a map.

use std::collections::BTreeSet;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::camera::leading;
use super::viewport::{Canvas, Viewport};
use super::{Greeting, Play};
use crate::content::{Map, Masks};
use crate::engine::loader::Loader;
use crate::engine::world::{Event, World, nowhere_to_stand};
use crate::files::{self, Diagnostic, Diagnostics};
use crate::grid::{BitGrid, Cell, Facing};
use crate::launch::Setup;
use crate::launch::settings::Theme;
use crate::random::Seed;
use crate::term::{Display, widgets};

impl Play {
    /// Tries out the map that `loader` starts on, from the free cell nearest to `near`. The
    /// `others` stand in for the game's maps of the same names.
    pub(crate) fn trial_near(
        setup: &Setup,
        loader: &Loader,
        others: Vec<Map>,
        near: Cell,
    ) -> Result<Self, Diagnostics> {
        let game = loader.load()?;
        let design = &game.design;
        for map in others {
            design.adopt_map(&files::stem(map.path()), map)?;
        }
        let seed = setup.seed.unwrap_or_default();
        let file = design.load_map(&design.start)?;
        let blockers = file.placements.iter().filter(|placement| {
            let own = placement.changes.get("blocks").and_then(|it| it.switch().ok());
            own.unwrap_or_else(|| design.kind(&placement.kind).is_ok_and(|it| it.traits.blocks))
        });
        let taken: BTreeSet<_> = blockers.map(|placement| placement.place(seed)).collect();

        let walkable = file.map.walkable();
        let nearest = || {
            let remoteness =
                |&cell: &Cell| (taken.contains(&cell), design.distance_squared(cell, near));
            walkable.cells().min_by_key(remoteness)
        };
        let at = Some(near).filter(|&at| walkable.contains(at) && !taken.contains(&at));
        let at = at.or_else(nearest).ok_or_else(|| nowhere_to_stand(&file.map))?;
        let mut world = World::begun_at(&game, seed, Some(at), None)?;
        // A game may open on an intro, or put the player elsewhere. A fresh action ends both.
        let has_intro = world.events().iter().any(|event| matches!(event, Event::Animated(_)));
        if has_intro || world.at() != at || world.map_name() != file.name {
            let mut go_there = |world: &mut World| world.travel(&file.name, Some(at));
            world.attempt(&mut go_there).map_err(Diagnostic::from)?;
        }
        let workbench = super::workbench::Workbench::of(loader, &world);
        Ok(Self { greeting: Some(Greeting::Trial), workbench, ..Self::on(setup, world) })
    }
}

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
