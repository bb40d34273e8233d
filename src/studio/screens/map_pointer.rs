//! The other end of a link: a map on which a cell is pointed at.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::actions::{APPLY, EYE};
use super::canvas::Canvas;
use super::map_look::{MapLook, plain_style};
use crate::files::printable;
use crate::grid::Cell;
use crate::studio::document::{Document, Layers};
use crate::term::widgets::{self, ACCENT, ALARM, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, Scene};

/// Where the link from the cell `from` is to come out.
pub struct Arrival {
    pub from: Cell,
    pub map: String,
    /// `None` for the map's start, wherever that may be.
    pub at: Option<Cell>,
    /// Where that cell leads now.
    pub old_link: Option<String>,
}

/// Where the editor beneath finds the answer.
pub type Answer = Rc<std::cell::Cell<Option<Arrival>>>;

pub struct Pointer {
    map: Document,
    look: MapLook,
    canvas: Canvas,
    from: Cell,
    answer: Answer,
    is_refused: bool,
}

impl Pointer {
    pub fn new(map: Document, look: MapLook, from: Cell, at: Option<Cell>, answer: Answer) -> Self {
        let mut canvas = Canvas::new(&map);
        canvas.cursor = at.or(look.start(&map)).unwrap_or(canvas.cursor);
        canvas.fit(&map);
        Self { map, look, canvas, from, answer, is_refused: false }
    }

    fn choose(&mut self, at: Option<Cell>) -> Next {
        let ground = |cell| self.map.kinds().ground(self.map.pages()[0].tiles[cell].glyph);
        self.is_refused = at.is_some_and(|cell| !self.look.materials.get(ground(cell)).walkable);
        if self.is_refused {
            return Next::Stay;
        }
        let old = self.map.links().into_iter().rfind(|link| Some(link.at) == at);
        let map = self.map.origin().name();
        self.answer.set(Some(Arrival { from: self.from, map, at, old_link: old.map(|it| it.to) }));
        Next::Back
    }
}

impl Scene for Pointer {
    fn actions(&self) -> Vec<Action> {
        [&[Action::CONFIRM, APPLY, EYE][..], &Action::MOVES, &Action::RUNS].concat()
    }

    fn update(&mut self, input: Input, _: &Context) -> Next {
        let cursor = self.canvas.cursor;
        self.canvas.cursor = match input {
            Input::Action(Action::BACK) => return Next::Back,
            Input::Action(Action::CONFIRM | APPLY) => return self.choose(Some(cursor)),
            Input::Action(EYE) => return self.choose(None),
            Input::Action(action) => action.stride().map_or(cursor, |(x, y)| cursor.offset(x, y)),
            Input::Mouse(Mouse::WheelUp, _) => cursor.offset(0, -3),
            Input::Mouse(Mouse::WheelDown, _) => cursor.offset(0, 3),
            Input::Mouse(Mouse::Press, place) => {
                let cell = self.canvas.cell_under(place);
                let is_on_map = widgets::cells(self.canvas.area).contains(place)
                    && self.map.pages()[0].size().contains(cell);
                match self.canvas.minimap.block_at(place) {
                    Some(block) => block.centre(),
                    None if is_on_map => {
                        self.canvas.cursor = cell;
                        return self.choose(Some(cell));
                    }
                    None => cursor,
                }
            }
            _ => return Next::Stay,
        };
        self.is_refused = false;
        self.canvas.fit(&self.map);
        Next::Stay
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let Self { map, look, canvas, .. } = self;
        let page = &map.pages()[0];
        canvas.place(Rect { y: 1, height: area.height - 3, ..area }, page);
        let marks = look.marks(map, canvas.shown(), Layers::ALL, |cell, _| cell);
        let top = |cell, tile| MapLook::top(map, tile, marks.get(&cell), Layers::ALL);
        canvas.render(screen, map, |cell, tile| {
            let top = top(cell, tile);
            let (glyph, ink, paper) = look.cell(map, tile, top.as_ref(), Layers::ALL);
            (glyph, plain_style(ink, paper, top.is_some()))
        });
        canvas.render_cursor(screen);
        canvas.render_inset(screen, page, context.display(), |tile| {
            let material = look.materials.get(map.kinds().ground(tile.glyph));
            (material.background, material.solid)
        });

        let title = format!("Link to {}", printable(&map.origin().name()));
        widgets::title_line(screen, area, &title, &page.size().to_string());
        let status = widgets::row(area, area.height - 2);
        let (cursor, tile) = (canvas.cursor, page.tiles[canvas.cursor]);
        let terrain = || look.materials.get(tile.glyph).name.to_owned();
        let under = top(cursor, tile).map_or_else(terrain, |mark| mark.about);
        Line::styled(format!("{under} {cursor} "), QUIET).right_aligned().render(status, screen);
        let words = if self.is_refused {
            Line::styled(" No one can stand there. ", ALARM)
        } else {
            Line::styled(" Where does the player come out? ", ACCENT)
        };
        words.render(status, screen);
        let hints = [(Action::CONFIRM, "here"), (EYE, "at its start"), (Action::BACK, "cancel")];
        widgets::hint_line(screen, area, &hints, context);
    }
}
