//! The map editor: the map on the left, with a minimap and the palette on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::actions::{self, EXPORT, EYE, GUARD, ITEM, MATERIALS, OVERLAY, PLAY, ROB, SIGN};
use super::editor::Editor;
use super::map_legend::MapLegend;
use super::{Editing, materials};
use crate::colour::Colour;
use crate::content::{Mask, Materials, Notes, Tile};
use crate::engine::{Play, explore, heist, nowhere_to_stand};
use crate::files::Diagnostics;
use crate::grid::{Area, BitGrid, Cell};
use crate::media;
use crate::sight::View;
use crate::studio::document::materials::spelled;
use crate::studio::document::notes;
use crate::term::widgets::{self, ACCENT, ALARM, AMBER, Page, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next};
use crate::walk;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Overlay {
    #[default]
    None,
    Seen,
    Solid,
    Walkable,
    Reachable,
}

#[derive(Default)]
pub struct MapEditing {
    overlay: Overlay,
    /// The folder's materials, and those with the map's own legend laid over them.
    shared: Materials,
    materials: Materials,
    /// The notes, and the text that they were read from.
    pub(super) notes: Notes,
    read_from: Option<String>,
    /// What can be reached from the start, and at which revision.
    reachable: Option<(u64, BitGrid)>,
    /// The map's TOML file, while the table of materials may change its legend.
    lent_legend: Option<MapLegend>,
    /// The palette's place on the screen, and its first entry there.
    palette: (Area, usize),
}

impl Editing for MapEditing {
    const ACTIONS: &[Action] = &actions::MAP;
    const HINTS: &[(Action, &str)] = &[(PLAY, "play")];

    fn refresh(editor: &mut Editor<Self>) {
        if let Some(changed) = editor.editing.lent_legend.as_ref().and_then(MapLegend::take_change)
        {
            editor.document.set_text(0, &changed);
        }
        match editor.setup.content().materials() {
            Ok(materials) => editor.editing.shared = materials,
            Err(faults) => editor.warn(faults.brief()),
        }
        let is_first_time = editor.editing.read_from.take().is_none();
        editor.editing.reachable = None;
        editor.read_notes();
        if is_first_time {
            let wall = |c| editor.editing.materials.get(c).solid;
            editor.canvas.brush.glyph = std::iter::once('#')
                .chain(editor.editing.palette())
                .find(|&c| wall(c))
                .unwrap_or('#');
        }
    }

    fn update(editor: &mut Editor<Self>, input: &Input, _: &Context) -> Option<Next> {
        editor.read_notes();
        match *input {
            Input::Action(PLAY) => {
                return Some(editor.play().map_or_else(
                    |faults| Next::push(Page::faults("This cannot be played", &faults)),
                    Next::push,
                ));
            }
            Input::Action(ROB) => {
                let map = editor.document.to_map(&editor.editing.shared);
                let heist =
                    Play::unsaved(&editor.setup, heist::loader(editor.setup.content()).map(map));
                return Some(heist.map_or_else(
                    |faults| Next::push(Page::faults("This cannot be played", &faults)),
                    Next::push,
                ));
            }
            Input::Action(MATERIALS) => return Some(editor.open_materials()),
            Input::Action(OVERLAY) => {
                let order = [
                    Overlay::Seen,
                    Overlay::Solid,
                    Overlay::Walkable,
                    Overlay::Reachable,
                    Overlay::None,
                ];
                editor.editing.overlay = order[editor.editing.overlay as usize];
            }
            Input::Action(EYE) => editor.document.place_start(editor.canvas.cursor),
            Input::Action(SIGN) => editor.ask_for_sign(),
            Input::Action(ITEM) => editor.ask_for_item(),
            Input::Action(GUARD) => editor.ask_for_guard(),
            Input::Action(Action::DELETE) if editor.remove_note() => {}
            Input::Action(EXPORT) => editor.ask_to_export(),
            Input::Mouse(Mouse::Press, place) if editor.editing.palette.0.contains(place) => {
                let (area, top) = editor.editing.palette;
                editor.canvas.brush.glyph =
                    *editor.editing.palette().get(top + area.local(place).y as usize)?;
            }
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn render(editor: &mut Editor<Self>, screen: &mut Buffer, area: Rect, context: &Context) {
        editor.read_notes();
        let [left, bar, right] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(23),
        ])
        .areas(area);
        editor.canvas.place(left, &editor.document.pages()[0]);
        let lit = editor.overlay();
        let page = &editor.document.pages()[0];
        let editing = &editor.editing;
        let marks = editing.marks(page.eye, editor.canvas.shown());
        editor.canvas.render(screen, &editor.document, |cell, tile| {
            let material = editing.materials.get(tile.glyph);
            let (glyph, ink) = marks
                .iter()
                .find(|mark| mark.0 == cell)
                .map_or((tile.glyph, material.colour), |&(_, glyph, ink)| (glyph, ink));
            match lit.as_ref().map(|(area, lit)| lit.contains(area.local(cell))) {
                None => (
                    glyph,
                    Style::new()
                        .fg(ink.into())
                        .bg(Colour::NIGHT.mix(material.background, 0.7).into()),
                ),
                Some(true) => (
                    if glyph == ' ' { '·' } else { glyph },
                    Style::new()
                        .fg(ink.into())
                        .bg(material.background.mix(AMBER, 0.15).into())
                        .add_modifier(Modifier::BOLD),
                ),
                Some(false) => (glyph, widgets::RULE.add_modifier(Modifier::DIM)),
            }
        });
        editor.canvas.render_cursor(screen);
        widgets::bar(screen, bar);

        let is_larger = editor.canvas.shown().overlap(page.size().area()).size != page.size();
        let [minimap, overlay, palette] = Layout::vertical([
            Constraint::Length(if is_larger { 6 } else { 0 }),
            Constraint::Length(2),
            Constraint::Fill(1),
        ])
        .areas(right);
        editor.canvas.render_minimap(screen, minimap, page, context.display(), |tile| {
            let material = editing.materials.get(tile.glyph);
            (material.background, material.solid)
        });
        let name = ["overlays", "seen from here", "solid", "walkable", "reachable"]
            [editing.overlay as usize];
        let hint = |action, text: String| {
            Line::from(vec![
                Span::styled(format!(" {} ", context.key_name(action)), ACCENT),
                Span::styled(text, QUIET),
            ])
        };
        widgets::lines(
            screen,
            overlay,
            [hint(OVERLAY, name.to_owned()), hint(MATERIALS, "materials".to_owned())],
        );
        editor.render_palette(screen, palette);
    }

    fn palette(&self) -> Vec<char> {
        self.materials.iter().map(|material| material.character).collect()
    }

    fn describe(&self, tile: Tile) -> String {
        let is_known = self.materials.iter().any(|material| material.character == tile.glyph);
        if is_known {
            self.materials.get(tile.glyph).name.to_owned()
        } else {
            "not a material yet".to_owned()
        }
    }
}

impl MapEditing {
    /// The start and the notes that are in `area`, the one to draw first.
    fn marks(&self, eye: Option<Cell>, area: Area) -> Vec<(Cell, char, Colour)> {
        let notes = &self.notes;
        let alarm = Colour::hex(0xff7a6e);
        let start = notes.start.or(eye).map(|cell| (cell, '@', Colour::hex(0xffffff)));
        let guards = notes.guards.iter().map(|guard| (guard.at, '&', alarm));
        let items = notes
            .items
            .iter()
            .flat_map(|item| item.places.iter().map(|&cell| (cell, item.glyph, item.colour)));
        let signs = notes.signs.iter().map(|sign| (sign.at, '?', AMBER));
        start
            .into_iter()
            .chain(guards)
            .chain(items)
            .chain(signs)
            .filter(|mark| area.contains(mark.0))
            .collect()
    }
}

impl Editor<MapEditing> {
    fn read_notes(&mut self) {
        let text = &self.document.texts()[0];
        if self.editing.read_from.as_ref() != Some(text) {
            let (notes, legend) = notes::read(text, self.page().size()).unwrap_or_default();
            (self.editing.notes, self.editing.materials, self.editing.read_from) =
                (notes, self.editing.shared.clone(), Some(text.clone()));
            self.editing.materials.describe(legend);
        }
    }

    /// The part of the map on show, and the cells of it that the overlay picks out.
    fn overlay(&mut self) -> Option<(Area, BitGrid)> {
        let revision = self.document.revision();
        if self.editing.overlay == Overlay::Reachable
            && self.editing.reachable.as_ref().is_none_or(|&(of, _)| of != revision)
        {
            let map = self.document.to_map(&self.editing.shared);
            self.editing.reachable = Some((
                revision,
                walk::start(&map).map(|start| walk::reachable(&map, start)).unwrap_or_default(),
            ));
        }
        let area = self.canvas.shown().overlap(self.page().size().area());
        let picked = |test: &dyn Fn(Cell) -> bool| {
            BitGrid::from_fn(area.size, |cell| test(area.first.offset(cell.x, cell.y)))
        };
        let material = |cell| self.editing.materials.get(self.page().tiles[cell].glyph);
        let lit = match self.editing.overlay {
            Overlay::None => return None,
            Overlay::Solid => picked(&|cell| material(cell).solid),
            Overlay::Walkable => picked(&|cell| material(cell).walkable),
            Overlay::Reachable => picked(&|cell| {
                self.editing.reachable.as_ref().is_some_and(|(_, reached)| reached.contains(cell))
            }),
            Overlay::Seen => {
                // A wall that hides a cell lies between it and the eye, so the part on show is enough.
                let mut view = View::new();
                let eye = area.local(self.canvas.cursor);
                view.cast(
                    &picked(&|cell| material(cell).solid),
                    eye,
                    &Mask::from_fn(area.size, eye, |_, _| true),
                );
                BitGrid::from_fn(area.size, |cell| view.contains(cell))
            }
        };
        Some((area, lit))
    }

    fn render_palette(&mut self, screen: &mut Buffer, area: Rect) {
        let materials: Vec<_> = self.editing.materials.iter().collect();
        let chosen =
            materials.iter().position(|material| material.character == self.canvas.brush.glyph);
        let rows = usize::from(area.height);
        let top = chosen.map_or(self.editing.palette.1, |chosen| {
            self.editing.palette.1.clamp((chosen + 1).saturating_sub(rows), chosen)
        });
        let lines = materials.iter().enumerate().skip(top).map(|(index, material)| {
            let style = if chosen == Some(index) { ACCENT } else { Style::new() };
            let sample = Style::new().fg(material.colour.into()).bg(material.background.into());
            let mark = if chosen == Some(index) { "›" } else { " " };
            Line::from(vec![
                Span::styled(mark, style),
                Span::styled(format!(" {} ", spelled(material.character)), sample),
                Span::styled(format!(" {}", material.name), style),
            ])
        });
        widgets::lines(screen, area, lines);
        if materials.is_empty() {
            Line::styled(" No materials", ALARM).render(area, screen);
        }
        self.editing.palette = (widgets::cells(area), top);
    }

    fn play(&self) -> Result<Play, Diagnostics> {
        let map = self.document.to_map(&self.editing.shared);
        let at = walk::nearest_walkable(&map, self.canvas.cursor)
            .ok_or_else(|| nowhere_to_stand(&map))?;
        Play::trial(&self.setup, &explore::loader(self.setup.content()).map(map), Some(at), None)
    }

    fn open_materials(&mut self) -> Next {
        let legend = MapLegend::new(&self.document.texts()[0], self.page().size());
        self.editing.lent_legend = Some(legend.clone());
        materials::open(&self.setup).map_or_else(Next::push, |mut table| {
            table.editing.map_legend = legend;
            table.count_in(
                self.document.origin().name(),
                &self.page().glyphs(),
                self.canvas.brush.glyph,
            );
            Next::push(table)
        })
    }

    fn ask_to_export(&mut self) {
        self.ask_where_to_export("A PNG picture of the whole map.", &["png"], |editor, path| {
            media::export_map(&editor.document.to_map(&editor.editing.shared), path)
        });
    }
}
