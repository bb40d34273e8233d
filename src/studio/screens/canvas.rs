//! The state of drawing on a page, and how the page is shown.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Editing;
use super::actions::{APPLY, GLYPH};
use super::editor::Editor;
use crate::colour::Colour;
use crate::content::{Kind, Tile};
use crate::engine::KindLook;
use crate::files::printable;
use crate::grid::{Area, Cell};
use crate::studio::document::{Clip, Document, Edge, Layer, Page, shapes};
use crate::term::widgets::{self, ACCENT, AMBER, Minimap, QUIET, RULE};
use crate::term::{Action, Display, rest_cursor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Select,
}

/// What the next key or click is part of.
pub enum Gesture {
    None,
    /// The pencil is down, and paints wherever the cursor goes.
    Stroke,
    /// A shape or a selection is being stretched from this corner.
    Stretch(Cell),
    /// Text is being typed. A new line starts at this column.
    Typing(i32),
    AwaitingGlyph,
    /// The last copy follows the cursor. If it is being moved, this is where it was.
    Stamp(Option<Area>),
    Resize(Edge),
}

pub struct Canvas {
    pub page: usize,
    pub cursor: Cell,
    pub tool: Tool,
    pub brush: Tile,
    /// On a map of a game, the kind that the tools place instead.
    pub kind: Option<KindLook>,
    /// Words for what stands under the cursor, to be said in place of its tile's.
    pub under_cursor: Option<String>,
    pub gesture: Gesture,
    pub clip: Option<Clip>,
    /// Where it was last drawn, the cell at its top left, and any minimap, for the mouse.
    pub area: Rect,
    pub first: Cell,
    pub minimap: Minimap,
}

impl Canvas {
    pub fn new(document: &Document) -> Self {
        let page = document.origin().facing().map_or(0, |facing| facing as usize);
        let glyph = match document.kind() {
            Kind::Mask => '0',
            Kind::Animation => '█',
            Kind::Map | Kind::Materials => '#',
        };
        let cursor = document
            .pages()
            .get(page)
            .map(|page| page.eye.unwrap_or(page.size().area().centre()))
            .unwrap_or_default();
        Self {
            page,
            cursor,
            tool: Tool::Pencil,
            brush: Tile::plain(glyph),
            kind: None,
            under_cursor: None,
            gesture: Gesture::None,
            clip: None,
            area: Rect::ZERO,
            first: Cell::default(),
            minimap: Minimap::default(),
        }
    }

    /// Keeps the page and the cursor inside a document that may have shrunk.
    pub fn fit(&mut self, document: &Document) {
        self.page = self.page.min(document.pages().len().saturating_sub(1));
        self.cursor = document
            .pages()
            .get(self.page)
            .map_or(self.cursor, |page| page.size().area().clamp(self.cursor));
    }

    /// Ends any gesture that depends on the page staying as it is.
    pub fn let_go(&mut self) {
        if !matches!(self.gesture, Gesture::Typing(_) | Gesture::Stamp(None)) {
            self.gesture = Gesture::None;
        }
    }

    /// Whether edits are still adding to one undo step.
    pub fn is_mid_stroke(&self) -> bool {
        matches!(self.gesture, Gesture::Stroke | Gesture::Typing(_) | Gesture::Resize(_))
    }

    pub fn takes_text(&self) -> bool {
        matches!(self.gesture, Gesture::Typing(_) | Gesture::AwaitingGlyph)
    }

    /// Whether a gesture has the keys to itself. A copy can be carried to another page; a move cannot.
    pub fn is_modal(&self) -> bool {
        !matches!(self.gesture, Gesture::None | Gesture::Stamp(None))
    }

    pub fn modal_actions(&self) -> Vec<Action> {
        match self.gesture {
            Gesture::Typing(_) => vec![Action::CONFIRM, Action::BACKSPACE, Action::DELETE],
            Gesture::Resize(_) => vec![Action::CONFIRM, Action::NEXT],
            Gesture::AwaitingGlyph => Vec::new(),
            _ => vec![APPLY, Action::CONFIRM],
        }
    }

    /// The hints, and whether they are all that apply.
    pub fn hints(&self) -> (Vec<(Action, &'static str)>, bool) {
        let cancel = (Action::BACK, "cancel");
        let hints = match self.gesture {
            Gesture::None => {
                return (
                    vec![
                        (
                            APPLY,
                            match self.tool {
                                Tool::Pencil if self.kind.is_some() => "place",
                                Tool::Pencil => "draw",
                                Tool::Fill => "fill",
                                _ => "start here",
                            },
                        ),
                        (GLYPH, "brush"),
                    ],
                    false,
                );
            }
            Gesture::Stroke => vec![(Action::CONFIRM, "lift the pencil; until then, moving draws")],
            Gesture::Stretch(_) => vec![(APPLY, "finish at the cursor"), cancel],
            Gesture::Typing(_) => vec![
                (Action::CONFIRM, "next line"),
                (Action::BACK, "stop typing; every printable key is text"),
            ],
            Gesture::AwaitingGlyph => {
                vec![(Action::BACK, "cancel; any printable key becomes the brush")]
            }
            Gesture::Stamp(None) => vec![(APPLY, "stamp"), (Action::BACK, "done")],
            Gesture::Stamp(Some(_)) => vec![(APPLY, "put it down"), cancel],
            Gesture::Resize(_) => {
                vec![(Action::NEXT, "the other two edges"), (Action::CONFIRM, "done")]
            }
        };
        (hints, true)
    }

    /// The cells of the shape being stretched from `corner`.
    pub fn shape(&self, corner: Cell) -> Vec<Cell> {
        match self.tool {
            Tool::Line => corner.line_to(self.cursor),
            Tool::Ellipse => shapes::ellipse(Area::spanning(corner, self.cursor)),
            _ => shapes::rectangle(Area::spanning(corner, self.cursor)),
        }
    }

    pub fn cell_under(&self, place: Cell) -> Cell {
        let local = widgets::cells(self.area).local(place);
        self.first.offset(local.x, local.y)
    }

    pub fn shown(&self) -> Area {
        Area::new(self.first, widgets::cells(self.area).size)
    }

    /// Puts the canvas on a part of the screen, and scrolls it to the cursor.
    pub fn place(&mut self, area: Rect, page: &Page) {
        self.area = area;
        let room = widgets::cells(area).size;
        let size = page.size();
        let shown = self.shown();
        let kept = if shown.grown(5, 5).contains(self.cursor) {
            shown.clamp(self.cursor)
        } else {
            shown.centre()
        };
        let axis =
            |first: i32, by: i32, length: i32, room: i32| (first + by).min(length - room).max(0);
        self.first = Cell::new(
            axis(self.first.x, self.cursor.x - kept.x, size.width, room.width),
            axis(self.first.y, self.cursor.y - kept.y, size.height, room.height),
        );
    }

    /// Draws the page through `look`, with whatever the gesture would do to it.
    pub fn render(
        &self,
        screen: &mut Buffer,
        document: &Document,
        look: impl Fn(Cell, Tile) -> (char, Style),
    ) {
        let page = &document.pages()[self.page];
        let shown = self.shown();
        let stamp = |cell: Cell| {
            let (Gesture::Stamp(from), Some(clip)) = (&self.gesture, &self.clip) else {
                return None;
            };
            let tile = clip
                .tiles
                .get(cell.offset(-self.cursor.x, -self.cursor.y))
                .map(|&tile| document.admitted(tile));
            let is_opaque = from.is_some() && clip.layers().has(Layer::Terrain);
            let is_taken = || {
                let is_thing = document.kinds().drawn_as(page.tiles[cell].glyph).is_some();
                clip.layers().has(if is_thing { Layer::Things } else { Layer::Terrain })
            };
            tile.filter(|&tile| is_opaque || tile != document.blank())
                .or(from.filter(|from| from.contains(cell) && is_taken()).map(|_| document.blank()))
        };
        let mut put = |cell: Cell, (glyph, style): (char, Style)| {
            if shown.contains(cell) {
                let local = shown.local(cell);
                screen[(self.area.x + local.x as u16, self.area.y + local.y as u16)]
                    .set_char(glyph)
                    .set_style(widgets::PLAIN.patch(style));
            }
        };
        let is_selected = |cell| matches!(self.gesture, Gesture::Stretch(corner) if self.tool == Tool::Select && Area::spanning(corner, self.cursor).contains(cell));
        for cell in shown.cells() {
            let Some(&tile) = page.tiles.get(cell) else {
                put(cell, ('░', RULE.fg(Colour::hex(0x24243a).into())));
                continue;
            };
            let (glyph, style) = look(cell, stamp(cell).unwrap_or(tile));
            put(
                cell,
                (
                    glyph,
                    if is_selected(cell) { style.add_modifier(Modifier::REVERSED) } else { style },
                ),
            );
        }
        if let (Gesture::Stretch(corner), false) = (&self.gesture, self.tool == Tool::Select) {
            self.shape(*corner)
                .into_iter()
                .filter(|&cell| shown.contains(cell) && page.size().contains(cell))
                .for_each(|cell| match &self.kind {
                    Some(kind) => put(cell, (kind.glyph, Style::new().fg(kind.colour.into()))),
                    None => put(cell, look(cell, document.admitted(self.brush))),
                });
        }
    }

    pub fn render_cursor(&self, screen: &mut Buffer) {
        let local = self.shown().local(self.cursor);
        let place = (self.area.x + local.x as u16, self.area.y + local.y as u16);
        rest_cursor(screen, place);
        let cell = &mut screen[place];
        // Reversed, a full block would be a hole.
        if cell.symbol() == "█" {
            cell.set_char('▒');
        }
        cell.set_style(widgets::CURSOR);
    }

    /// Draws all of `page` small, with the corners of the part on show.
    pub fn render_minimap(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        page: &Page,
        display: Display,
        look: impl Fn(Tile) -> (Colour, bool),
    ) {
        self.minimap = Minimap::new(area, page.size().area(), self.cursor, i32::MAX);
        self.minimap.render(screen, display, |cell| page.tiles.get(cell).map(|&tile| look(tile)));
        let shown = self.shown().overlap(page.size().area());
        let (first, last) = (shown.first, shown.last());
        for (corner, glyph) in [
            (first, '┌'),
            (Cell::new(last.x, first.y), '┐'),
            (Cell::new(first.x, last.y), '└'),
            (last, '┘'),
            (self.cursor, '+'),
        ] {
            self.minimap.mark(screen, corner, glyph, AMBER);
        }
    }

    /// For an editor with no side panel: a minimap in the corner away from the cursor, once much is out of sight.
    pub fn render_inset(
        &mut self,
        screen: &mut Buffer,
        page: &Page,
        display: Display,
        look: impl Fn(Tile) -> (Colour, bool),
    ) {
        self.minimap = Minimap::default();
        if self.shown().overlap(page.size().area()).size.count() * 4 < page.size().count() * 3 {
            let inside = widgets::inset(screen, self.area, 20, self.shown().local(self.cursor).y);
            self.render_minimap(screen, inside, page, display, look);
        }
    }
}

impl<C: Editing> Editor<C> {
    /// The tool and the brush on the left; the cursor and what is under it on the right.
    pub(super) fn render_status(&self, screen: &mut Buffer, area: Rect) {
        let Canvas { cursor, tool, gesture, .. } = &self.canvas;
        let doing = match gesture {
            Gesture::Typing(_) => "Text".to_owned(),
            Gesture::Stamp(None) => "Stamp".to_owned(),
            Gesture::Stamp(Some(_)) => "Move".to_owned(),
            Gesture::Stretch(corner) => {
                format!("{tool:?} {}", Area::spanning(*corner, *cursor).size)
            }
            Gesture::Resize(Edge::RightAndBottom) => {
                return Line::styled(" Resize: the arrows move the right and bottom edges", ACCENT)
                    .render(area, screen);
            }
            Gesture::Resize(Edge::LeftAndTop) => {
                return Line::styled(" Resize: the arrows move the left and top edges", ACCENT)
                    .render(area, screen);
            }
            _ => format!("{tool:?}"),
        };
        let (brush, name) = match &self.canvas.kind {
            Some(kind) => {
                (Tile { ink: Some(kind.colour), ..Tile::plain(kind.glyph) }, printable(&kind.name))
            }
            None => (self.canvas.brush, self.editing.describe(self.canvas.brush)),
        };
        let sample = Style {
            fg: brush.ink.map(Into::into),
            bg: brush.paper.map(Into::into),
            ..Style::new()
        };
        let tile = self.page().tiles[*cursor];
        let tile = Tile { glyph: self.document.kinds().ground(tile.glyph), ..tile };
        let under = self.canvas.under_cursor.clone().unwrap_or_else(|| self.editing.describe(tile));
        Line::styled(format!("{under} {cursor} "), QUIET).right_aligned().render(area, screen);
        let spans = [
            Span::styled(format!(" {doing} "), ACCENT),
            Span::styled("[", QUIET),
            Span::styled(brush.glyph.to_string(), sample),
            Span::styled("] ", QUIET),
            Span::raw(format!("{name} ")),
        ];
        // A move lays down what was picked up, and not the brush.
        let shown = if matches!(gesture, Gesture::Stamp(Some(_))) { 1 } else { spans.len() };
        Line::from_iter(spans.into_iter().take(shown)).render(area, screen);
    }
}
