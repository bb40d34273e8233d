//! The panel: its rows, in the order that the game gives them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::camera::Panes;
use super::readout::{Content, Shown};
use super::{Mode, Play, widgets as parts, words};
use crate::engine::design::Widget;
use crate::files::{Diagnostic, Diagnostics};
use crate::grid::Cell;
use crate::term::Context;
use crate::term::shared_actions::LOG;
use crate::term::widgets::{self, ACCENT, ALARM, Minimap, QUIET, bold};

/// The log is never squeezed into fewer lines than this.
const LEAST_LOG: u16 = 4;

fn inset(area: Rect) -> Rect {
    Rect { x: area.x + 1, width: area.width - 1, ..area }
}

impl Play {
    /// Draws all but the bottom row, which is for hints.
    pub(super) fn draw_panel(
        &self,
        screen: &mut Buffer,
        panes: &Panes,
        cursor: Option<Cell>,
        context: &Context,
    ) -> Minimap {
        let area = panes.panel;
        let world = &self.world;
        let level = world.level();
        let district =
            level.district(cursor.filter(|&it| world.has_seen(it)).unwrap_or(world.at()));
        let place = district
            .map_or_else(|| level.title(), |it| level.map.notes().districts[it].name.clone());
        let detail = self.readout.detail.clone().unwrap_or_else(|| world.at().to_string());
        widgets::title_line(screen, area, self.readout.title.as_ref().unwrap_or(&place), &detail);

        let body = Rect { y: area.y + 1, height: area.height - 2, ..area };
        let places = self.lay_out(body, context);
        let is = |row: &Shown, wanted: &[Widget]| matches!(row.content, Content::Widget(it) if wanted.contains(&it));
        let find = |wanted| {
            self.readout
                .rows
                .iter()
                .zip(&places)
                .find(|(row, _)| is(row, wanted))
                .map(|(_, it)| *it)
        };
        let mut minimap = Minimap::default();
        for (row, &place) in self.readout.rows.iter().zip(&places).filter(|(_, it)| !it.is_empty())
        {
            match &row.content {
                Content::Widget(Widget::Minimap | Widget::Plan) if self.faults.is_some() => {}
                Content::Widget(Widget::Minimap) => {
                    minimap = parts::chart(screen, place, world, level.charted, cursor, context)
                }
                Content::Widget(Widget::Plan) => {
                    minimap =
                        parts::chart(screen, place, world, level.map.size().area(), cursor, context)
                }
                Content::Widget(Widget::Rule) => widgets::rule(screen, place),
                Content::Widget(Widget::Compass) => parts::compass(
                    screen,
                    inset(place),
                    world,
                    self.beside_compass(cursor, place, context),
                ),
                Content::Widget(Widget::Log) => self.log.render(screen, inset(place)),
                Content::Widget(widget) => widgets::lines(
                    screen,
                    inset(place),
                    parts::lines(*widget, world, place.width - 1, context),
                ),
                Content::Text(text) => {
                    widgets::lines(screen, inset(place), [self.text_line(text, row, context)])
                }
                Content::Bar(label, value, most) => {
                    widgets::lines(
                        screen,
                        inset(place),
                        [parts::bar(label, *value, *most, row.colour, place.width - 1)],
                    );
                }
            }
        }

        panes.foot.into_iter().for_each(|foot| self.log.render(screen, inset(foot)));
        let bottom = Rect { y: body.bottom() - LEAST_LOG, height: LEAST_LOG, ..body };
        let log = panes.foot.or(find(&[Widget::Log]).filter(|it| !it.is_empty())).unwrap_or(bottom);
        let compass = find(&[Widget::Compass]);
        let is_told =
            compass.is_some_and(|place| self.beside_compass(cursor, place, context).len() == 3);
        if let Some(cell) = cursor.filter(|_| !is_told && !matches!(self.mode, Mode::Aiming(..))) {
            let (name, detail) = words::describe(world, cell);
            let text = if compass.is_some() { detail } else { format!("{name}. {detail}") };
            widgets::wipe(screen, log);
            widgets::lines(
                screen,
                inset(log),
                widgets::wrapped(&self.keys.fill(&text, context), Style::new(), log.width - 1, " "),
            );
        }
        if let Some(faults) = &self.faults {
            let place = find(&[Widget::Minimap, Widget::Plan]).filter(|it| it.height > 3);
            self.draw_faults(screen, place.unwrap_or(Rect { height: 8, ..body }), faults, context);
        }
        minimap
    }

    /// The place of each row. The log has the lines that are left.
    fn lay_out(&self, body: Rect, context: &Context) -> Vec<Rect> {
        let height = |row: &Shown| match row.content {
            _ if row.column.is_some() => 0,
            Content::Widget(Widget::Log) => 0,
            Content::Widget(Widget::Minimap | Widget::Plan) => 7 + (body.height - 22) / 2,
            Content::Widget(Widget::Rule) | Content::Text(_) | Content::Bar(..) => 1,
            Content::Widget(Widget::Compass) => 3,
            Content::Widget(Widget::InView) => parts::in_view_lines(&self.world) as u16,
            Content::Widget(widget) => {
                parts::lines(widget, &self.world, body.width - 1, context).len() as u16
            }
        };
        let rows = &self.readout.rows;
        let taken = rows.iter().map(height).fold(0, u16::saturating_add);
        let spare = body.height.saturating_sub(taken).max(LEAST_LOG);
        let mut top = body.y;
        let place = |row: &Shown| {
            if let Some(column) = row.column.map(|column| (column as u16).min(body.width - 2)) {
                return Rect::new(body.x + column, top.saturating_sub(1), body.width - column, 1)
                    .intersection(body);
            }
            let height = if matches!(row.content, Content::Widget(Widget::Log)) {
                spare
            } else {
                height(row)
            };
            let place = Rect { y: top, height, ..body }.intersection(body);
            top = top.saturating_add(height).min(body.bottom());
            place
        };
        rows.iter().map(place).collect()
    }

    /// A game's own words are quiet, so that its keys and its values stand out.
    fn text_line(&self, text: &[(String, bool)], row: &Shown, context: &Context) -> Line<'static> {
        let coloured = row.colour.map(bold);
        let spans = text.iter().flat_map(|(part, is_value)| {
            let style = coloured.unwrap_or(if *is_value { Style::new() } else { QUIET });
            let parts = self.keys.parts(part, context).into_iter();
            parts.map(move |(part, is_key)| Span::styled(part, if is_key { ACCENT } else { style }))
        });
        spans.collect()
    }

    /// The facing, and what is under the cursor or ahead. A long description is left out.
    fn beside_compass(
        &self,
        cursor: Option<Cell>,
        place: Rect,
        context: &Context,
    ) -> Vec<Line<'static>> {
        let world = &self.world;
        let (name, detail) =
            words::describe(world, cursor.unwrap_or(world.at().step(world.facing())));
        let detail = Line::styled(self.keys.fill(&detail, context), QUIET);
        let heading = cursor.map_or("Ahead".to_owned(), |cell| cell.to_string());
        let mut lines = vec![
            Line::from(vec![Span::styled("Facing ", QUIET), Span::raw(world.facing().compass())]),
            Line::from(vec![Span::styled(format!("{heading} "), QUIET), Span::raw(name)]),
        ];
        lines.extend((detail.width() + 8 <= place.width.into()).then_some(detail));
        lines
    }

    fn draw_faults(
        &self,
        screen: &mut Buffer,
        area: Rect,
        faults: &Diagnostics,
        context: &Context,
    ) {
        widgets::wipe(screen, area);
        let area = inset(area);
        let help = faults.iter().next().and_then(Diagnostic::help).unwrap_or_default();
        let mut lines = widgets::wrapped(&faults.brief(), ALARM, area.width, " ");
        lines.extend(widgets::wrapped(help, Style::new(), area.width, " "));
        lines.truncate(usize::from(area.height) - 1);
        let lead = if self.has_broken_files() { "Not reloaded; " } else { "" };
        lines.push(Line::styled(format!("{lead}{} shows more.", context.key_name(LOG)), QUIET));
        widgets::lines(screen, area, lines);
    }
}
