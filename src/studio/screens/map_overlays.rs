//! The map editor's overlays. Each costs what is on the screen, or what has changed, and not the map.

use super::editor::Editor;
use super::map::MapEditing;
use crate::colour::Colour;
use crate::content::{Map, Mask};
use crate::engine::Excerpt;
use crate::files::printable;
use crate::grid::{Area, BitGrid, Cell, Grid};
use crate::sight::View;
use crate::term::widgets::AMBER;

const GAZE: Colour = Colour::hex(0xff5a4e);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Seen,
    Light,
    Views,
    Solid,
    Walkable,
    Reachable,
}

/// The cells that an overlay picks out.
pub struct Highlight {
    /// The part of the map on show.
    area: Area,
    /// A colour for each, and its share of the cell's ground.
    tints: Grid<Option<(Colour, f32)>>,
    pub name: String,
}

impl Highlight {
    fn of(area: Area, name: &str, test: impl Fn(Cell) -> bool) -> Self {
        let tint = |cell: Cell| test(area.first.offset(cell.x, cell.y)).then_some((AMBER, 0.15));
        Self { area, tints: Grid::from_fn(area.size, tint), name: name.to_owned() }
    }

    pub fn tint(&self, cell: Cell) -> Option<(Colour, f32)> {
        *self.tints.get(self.area.local(cell))?
    }
}

impl Editor<MapEditing> {
    /// Goes on to the next overlay, or back.
    pub(super) fn step_overlay(&mut self, by: isize) {
        use Overlay::{Light, Reachable, Seen, Solid, Views, Walkable};
        let mut order = vec![Overlay::None, Seen, Light, Views, Solid, Walkable, Reachable];
        order.retain(|it| self.editing.survey.is_some() || !matches!(it, Light | Views));
        let index = order.iter().position(|&it| it == self.editing.overlay).unwrap_or(0);
        self.editing.overlay =
            order[(index as isize + by).rem_euclid(order.len() as isize) as usize];
    }

    pub(super) fn highlight(&mut self) -> Option<Highlight> {
        let area = self.canvas.shown().overlap(self.page().size().area());
        if self.editing.overlay == Overlay::Reachable {
            let MapEditing { reach, look, .. } = &mut self.editing;
            reach.follow(
                &self.document,
                &look.materials,
                look.start(&self.document),
                &look.arrivals,
            );
        }
        let material = |cell| self.editing.look.materials.get(self.ground(cell));
        Some(match self.editing.overlay {
            Overlay::None => return None,
            Overlay::Walkable => Highlight::of(area, "walkable", |cell| material(cell).walkable),
            Overlay::Reachable => {
                Highlight::of(area, "reachable", |cell| self.editing.reach.contains(cell))
            }
            Overlay::Solid => {
                let solid = self.solid(area);
                let is_solid = |cell| material(cell).solid || solid.contains(area.local(cell));
                Highlight::of(area, "solid", is_solid)
            }
            Overlay::Seen => {
                // A wall that hides a cell lies between it and the eye, so the part on show is enough.
                let mut view = View::new();
                let eye = area.local(self.canvas.cursor);
                view.cast(&self.solid(area), eye, &Mask::from_fn(area.size, eye, |_, _| true));
                Highlight::of(area, "seen from here", |cell| view.contains(area.local(cell)))
            }
            Overlay::Light => {
                let tint = |&(brightness, colour): &(u8, Colour)| {
                    (brightness > 0).then(|| (colour, 0.1 + 0.35 * f32::from(brightness) / 255.0))
                };
                let is_dark = self.editing.survey.as_ref()?.is_dark();
                let name = if is_dark { "light" } else { "light (not dark)" }.to_owned();
                Highlight { area, tints: self.excerpt(area)?.light(area).map(tint), name }
            }
            Overlay::Views => {
                let (seen, kind) = self.excerpt(area)?.views(area, self.canvas.cursor);
                let name = kind.map_or("creatures' views".to_owned(), |kind| {
                    format!("view of {}", printable(&kind))
                });
                let tint = |cell| seen.contains(cell).then_some((GAZE, 0.3));
                Highlight { area, tints: Grid::from_fn(area.size, tint), name }
            }
        })
    }

    pub(super) fn ground(&self, cell: Cell) -> char {
        self.document.kinds().ground(self.page().tiles[cell].glyph)
    }

    /// What blocks light in `area`. In a game, things have a say.
    fn solid(&self, area: Area) -> BitGrid {
        let excerpt = self.excerpt(area);
        BitGrid::from_fn(area.size, |cell| {
            let cell = area.first.offset(cell.x, cell.y);
            let is_wall = || self.editing.look.materials.get(self.ground(cell)).solid;
            excerpt.as_ref().map_or_else(is_wall, |excerpt| excerpt.is_solid(cell))
        })
    }

    /// The game's own account of `shown`, and of all that can shine or look into it.
    fn excerpt(&self, shown: Area) -> Option<Excerpt> {
        let survey = self.editing.survey.as_ref()?;
        let area = survey.surroundings(shown).overlap(self.page().size().area());
        let cells = Grid::from_fn(area.size, |cell| self.ground(area.first.offset(cell.x, cell.y)));
        let ground = Map::new(cells, self.editing.look.materials.clone());
        Some(survey.excerpt(ground, area.first, self.document.drawn_things(area)))
    }
}
