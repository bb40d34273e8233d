//! The map editor's side panel: the minimap, the keys that are its own, and the palette.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Editing;
use super::actions::{CARRY, LAYERS, LINK, MATERIALS, OVERLAY, THINGS, TURN_LEFT, TURN_RIGHT};
use super::editor::Editor;
use super::map::MapEditing;
use crate::files::printable;
use crate::grid::Cell;
use crate::studio::document::Layer;
use crate::studio::document::materials::spelled;
use crate::term::widgets::{self, ACCENT, ALARM, QUIET};
use crate::term::{Action, Context};

impl Editor<MapEditing> {
    /// `overlay` is the name of the one that is on.
    pub(super) fn render_panel(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        overlay: &str,
        context: &Context,
    ) {
        let page = &self.document.pages()[0];
        let keys = self.panel_keys(overlay, context);
        let is_larger = self.canvas.shown().overlap(page.size().area()).size != page.size();
        let [minimap, hints, palette] = Layout::vertical([
            Constraint::Length(if is_larger { 6 } else { 0 }),
            Constraint::Length(keys.len() as u16),
            Constraint::Fill(1),
        ])
        .areas(area);
        self.canvas.render_minimap(screen, minimap, page, context.display(), |tile| {
            let material =
                self.editing.look.materials.get(self.document.kinds().ground(tile.glyph));
            (material.background, material.solid)
        });
        widgets::lines(screen, hints, keys);
        self.render_palette(screen, palette);
    }

    /// Takes the brush from a row of the palette.
    pub(super) fn click_palette(&mut self, place: Cell) {
        let (area, top) = self.editing.palette;
        let index = top + area.local(place).y as usize;
        match &mut self.canvas.kind {
            Some(kind) => *kind = self.document.kinds().all.get(index).unwrap_or(kind).clone(),
            None => {
                let glyph = self.editing.palette().get(index).copied();
                self.canvas.brush.glyph = glyph.unwrap_or(self.canvas.brush.glyph);
            }
        }
    }

    fn panel_keys(&self, overlay: &str, context: &Context) -> Vec<Line<'static>> {
        let line = |hints: &[(Action, &str)]| {
            let spans = hints.iter().flat_map(|&(action, text)| {
                let gap = if text.is_empty() { "" } else { " " };
                let key = Span::styled(format!(" {}", context.key_name(action)), ACCENT);
                [key, Span::styled(format!("{gap}{text}{gap}"), QUIET)]
            });
            Line::from_iter(spans)
        };
        let mut lines = vec![line(&[(OVERLAY, overlay)]), line(&[(MATERIALS, "materials")])];
        if self.game_folder.is_some() {
            let other = if self.canvas.kind.is_some() { "terrain" } else { "things" };
            lines.push(line(&[(THINGS, other), (LINK, "link")]));
            lines.push(line(&[(CARRY, "move"), (TURN_LEFT, ""), (TURN_RIGHT, "turn")]));
        }
        lines.push(line(&[(LAYERS, "layers")]));
        for layer in Layer::ALL.into_iter().filter(|&it| !self.document.open_layers().has(it)) {
            let state = if self.editing.shown.has(layer) { "locked" } else { "hidden" };
            lines.push(Line::styled(format!("   {} {state}", layer.name()), ALARM));
        }
        lines
    }

    fn render_palette(&mut self, screen: &mut Buffer, area: Rect) {
        // Each entry is whether it is the brush, a sample of it, and its name.
        let entries: Vec<_> = match &self.canvas.kind {
            Some(brush) => {
                let kinds = self.document.kinds().all.iter();
                let entries = kinds.map(|kind| {
                    let sample = Style::new().fg(kind.colour.into());
                    (kind == brush, kind.glyph, sample, printable(&kind.name))
                });
                entries.collect()
            }
            None => {
                let materials = self.editing.palette().into_iter();
                let entries = materials.map(|c| self.editing.look.materials.get(c)).map(|it| {
                    let sample = Style::new().fg(it.colour.into()).bg(it.background.into());
                    let is_brush = it.character == self.canvas.brush.glyph;
                    (is_brush, spelled(it.character), sample, it.name.to_owned())
                });
                entries.collect()
            }
        };
        let rows = usize::from(area.height).max(1);
        let top = self.editing.palette.1.min(entries.len().saturating_sub(rows));
        let top = entries
            .iter()
            .position(|(is_brush, ..)| *is_brush)
            .map_or(top, |chosen| top.clamp((chosen + 1).saturating_sub(rows), chosen));
        let lines = entries.iter().skip(top).map(|(is_brush, glyph, sample, name)| {
            let style = if *is_brush { ACCENT } else { Style::new() };
            Line::from(vec![
                Span::styled(if *is_brush { "›" } else { " " }, style),
                Span::styled(format!(" {glyph} "), *sample),
                Span::styled(format!(" {name}"), style),
            ])
        });
        widgets::lines(screen, area, lines);
        if entries.is_empty() {
            Line::styled(" No materials", ALARM).render(area, screen);
        }
        self.editing.palette = (widgets::cells(area), top);
    }
}
