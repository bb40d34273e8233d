//! What keys and the mouse do on the canvas.

use super::Editing;
use super::actions::{
    APPLY, ELLIPSE, FILL, GLYPH, LINE, NEXT_BRUSH, PASTE, PENCIL, PICK, PREVIOUS_BRUSH, RECTANGLE,
    RESIZE, SELECT, TEXT,
};
use super::canvas::{Gesture, Tool};
use super::editor::Editor;
use crate::content::glyph::{LETTER_I, refusal};
use crate::content::{Kind, Tile};
use crate::grid::{Area, Cell};
use crate::studio::document::{Clip, Edge, Layer};
use crate::term::prompt::{Prompt, stay};
use crate::term::{Action, Input, Mouse, widgets};

const TOOLS: [(Action, Tool); 6] = [
    (PENCIL, Tool::Pencil),
    (LINE, Tool::Line),
    (RECTANGLE, Tool::Rectangle),
    (ELLIPSE, Tool::Ellipse),
    (FILL, Tool::Fill),
    (SELECT, Tool::Select),
];

impl<C: Editing> Editor<C> {
    /// Returns whether the input was used.
    pub(super) fn draw_with(&mut self, input: &Input) -> bool {
        match (input, &self.canvas.gesture) {
            (Input::Action(Action::BACK), Gesture::None) => return false,
            (Input::Action(Action::BACK), _) => self.canvas.gesture = Gesture::None,
            (&Input::Action(action), &Gesture::Resize(edge)) => self.resize(edge, action),
            (&Input::Action(action), &Gesture::Typing(margin)) => self.steer_typing(margin, action),
            (&Input::Action(action), _) => self.command(action),
            (&Input::Text(c), _) => self.type_in(c),
            (Input::Paste(text), Gesture::AwaitingGlyph) => {
                text.chars().take(1).for_each(|c| self.type_in(c))
            }
            (Input::Paste(text), _) => self.paste(text),
            (&Input::Mouse(mouse, place), _) => self.mouse(mouse, place),
            _ => return false,
        }
        true
    }

    fn paste(&mut self, text: &str) {
        let pasted = match self.document.kind() {
            Kind::Map => Clip::of_text_for_map(text, self.canvas.brush),
            _ => Clip::of_text(text, self.canvas.brush),
        };
        let clip = match pasted {
            Ok(clip) => clip,
            Err(why) => return self.warn(why),
        };
        self.tell_of_losses(&clip);
        self.carry(clip, self.canvas.cursor, None);
    }

    /// Says which of the characters of pasted text a stamp does not leave on the page.
    fn tell_of_losses(&mut self, clip: &Clip) {
        let has = |glyph| clip.tiles.values().iter().any(|tile| tile.glyph == glyph);
        let kind = self.document.kind();
        let mut losses = Vec::new();
        if matches!(kind, Kind::Map | Kind::Mask) && has('@') {
            losses.push("An @ is not stamped. Press @ to move the one that there is.");
        }
        if kind == Kind::Map && has('i') {
            losses.push("This looks like a piece of a map, so each i in it is a blank.");
        }
        if !losses.is_empty() {
            self.say(losses.join(" "));
        }
    }

    fn command(&mut self, action: Action) {
        let page = self.canvas.page;
        let cursor = self.canvas.cursor;
        match action {
            Action::CONFIRM
                if self.canvas.tool == Tool::Pencil
                    && matches!(self.canvas.gesture, Gesture::None) =>
            {
                self.press()
            }
            APPLY | Action::CONFIRM
                if matches!(self.canvas.gesture, Gesture::Stroke | Gesture::Stretch(_)) =>
            {
                self.release()
            }
            APPLY | Action::CONFIRM => {
                self.press();
                if matches!(self.canvas.gesture, Gesture::Stroke) {
                    self.release();
                }
            }
            Action::DELETE => self.document.paint(page, [cursor], self.document.blank()),
            TEXT => self.canvas.gesture = Gesture::Typing(cursor.x),
            GLYPH => self.canvas.gesture = Gesture::AwaitingGlyph,
            RESIZE => self.canvas.gesture = Gesture::Resize(Edge::RightAndBottom),
            PICK => self.pick(),
            PASTE if self.canvas.clip.is_none() => {
                self.say("Nothing has been copied. Select something first.")
            }
            PASTE => self.canvas.gesture = Gesture::Stamp(None),
            NEXT_BRUSH | PREVIOUS_BRUSH => {
                let palette = self.editing.palette();
                let index = palette.iter().position(|&c| c == self.canvas.brush.glyph);
                let count = palette.len().max(1);
                let index = index.map_or(0, |index| {
                    (index + if action == NEXT_BRUSH { 1 } else { count - 1 }) % count
                });
                self.canvas.brush.glyph =
                    palette.get(index).copied().unwrap_or(self.canvas.brush.glyph);
            }
            _ => match (TOOLS.into_iter().find(|&(own, _)| own == action), action.stride()) {
                (Some((_, tool)), _) => {
                    (self.canvas.tool, self.canvas.gesture) = (tool, Gesture::None)
                }
                (_, Some((dx, dy))) => self.move_to(cursor.offset(dx, dy)),
                _ => {}
            },
        }
    }

    fn move_to(&mut self, cell: Cell) {
        let (from, to) = (self.canvas.cursor, self.page().size().area().clamp(cell));
        self.canvas.cursor = to;
        if matches!(self.canvas.gesture, Gesture::Stroke) {
            self.paint(from.line_to(to));
        }
    }

    fn paint(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.paint_areas(cells.into_iter().map(|cell| Area::spanning(cell, cell)));
    }

    /// Paints with the brush, or places things of the chosen kind.
    fn paint_areas(&mut self, areas: impl IntoIterator<Item = Area>) {
        let areas = areas.into_iter();
        if let Some(kind) = &self.canvas.kind {
            let placed = self.document.place_things(&kind.name, areas.flat_map(Area::cells));
            self.attempt(placed);
        } else {
            areas.for_each(|it| self.document.paint_area(self.canvas.page, it, self.canvas.brush));
        }
    }

    /// Takes the thing under the cursor for a brush, or else the tile.
    fn pick(&mut self) {
        let kinds = self.document.kinds();
        let has_things = !kinds.all.is_empty() && self.document.open_layers().has(Layer::Things);
        let name = has_things.then(|| self.document.kind_at(self.canvas.cursor)).flatten();
        self.canvas.kind = name.and_then(|name| kinds.named(&name).cloned());
        if self.canvas.kind.is_none() {
            let tile = self.page().tiles[self.canvas.cursor];
            self.canvas.brush = Tile { glyph: kinds.ground(tile.glyph), ..tile };
        }
    }

    /// Takes `c` for a brush: the kind that it stands for, or among kinds one that looks so.
    fn choose_brush(&mut self, c: char) {
        let kinds = self.document.kinds();
        let alike = kinds.all.iter().find(|kind| kind.glyph == c && self.canvas.kind.is_some());
        self.canvas.kind = kinds.drawn_as(c).and_then(|name| kinds.named(name)).or(alike).cloned();
        if self.canvas.kind.is_none() {
            self.canvas.brush.glyph = c;
        }
    }

    /// Starts the tool at the cursor.
    fn press(&mut self) {
        let canvas = &mut self.canvas;
        let document = &mut self.document;
        match (&canvas.gesture, &canvas.clip, canvas.tool) {
            (Gesture::Stamp(None), Some(clip), _) => {
                let stamped = document.stamp(canvas.page, canvas.cursor, clip);
                let clip = clip.clone();
                if self.attempt(stamped) {
                    self.tell_of_losses(&clip);
                }
            }
            (&Gesture::Stamp(Some(from)), Some(clip), _) => {
                let moved = document.relocate(canvas.page, from, clip, canvas.cursor);
                let last = Area::new(canvas.cursor, from.size).last();
                if self.attempt(moved) {
                    self.canvas.gesture = Gesture::None;
                    if !self.page().size().contains(last) {
                        self.say("Some of it has gone over the edge. Undo if that is not meant.");
                    }
                }
            }
            (Gesture::None, _, Tool::Fill) if canvas.kind.is_some() => {
                let runs = document.region(canvas.page, canvas.cursor);
                self.paint_areas(runs);
            }
            (Gesture::None, _, Tool::Fill) => {
                document.fill(canvas.page, canvas.cursor, canvas.brush)
            }
            (Gesture::None, _, Tool::Pencil) => {
                canvas.gesture = Gesture::Stroke;
                self.paint([self.canvas.cursor]);
            }
            (Gesture::None, ..) => canvas.gesture = Gesture::Stretch(canvas.cursor),
            _ => {}
        }
    }

    /// Finishes a stroke, a shape or a selection.
    fn release(&mut self) {
        match self.canvas.gesture {
            Gesture::Stretch(corner) if self.canvas.tool == Tool::Select => {
                self.offer_for(Area::spanning(corner, self.canvas.cursor))
            }
            Gesture::Stretch(corner) => self.paint(self.canvas.shape(corner)),
            Gesture::Stroke => {}
            _ => return,
        }
        self.canvas.gesture = Gesture::None;
    }

    fn mouse(&mut self, mouse: Mouse, place: Cell) {
        let cell = self.canvas.cell_under(place);
        let cursor = self.canvas.cursor;
        let is_on_page =
            widgets::cells(self.canvas.area).contains(place) && self.page().size().contains(cell);
        match (mouse, self.canvas.minimap.block_at(place), &self.canvas.gesture) {
            (Mouse::Press | Mouse::Drag, Some(block), Gesture::None) => {
                self.move_to(block.centre())
            }
            (Mouse::Press, _, Gesture::Typing(_)) if is_on_page => {
                (self.canvas.cursor, self.canvas.gesture) = (cell, Gesture::Typing(cell.x))
            }
            (Mouse::Press, ..) if is_on_page => {
                self.move_to(cell);
                self.press();
            }
            (Mouse::Drag, _, Gesture::Stroke | Gesture::Stretch(_)) => self.move_to(cell),
            (Mouse::Hover, _, Gesture::Stamp(_) | Gesture::Stretch(_)) if is_on_page => {
                self.move_to(cell)
            }
            // A click that has not moved only sets the first corner.
            (Mouse::Release, _, &Gesture::Stretch(corner)) if corner == cursor => {}
            (Mouse::Release, ..) => self.release(),
            (Mouse::RightPress, ..) if is_on_page => {
                self.canvas.cursor = cell;
                self.pick();
            }
            (Mouse::WheelUp, ..) => self.move_to(cursor.offset(0, -3)),
            (Mouse::WheelDown, ..) => self.move_to(cursor.offset(0, 3)),
            _ => {}
        }
    }

    fn type_in(&mut self, c: char) {
        if let Some(fault) = refusal(c) {
            return self.warn(format!("Not used: {}.", fault.message()));
        }
        let mut tile = Tile { glyph: c, ..self.canvas.brush };
        let admitted = self.document.admitted(tile).glyph;
        match (self.document.kind(), c) {
            (Kind::Map | Kind::Mask, '@') => {
                return self.say("The @ is not painted. Stop typing, and press @ to move it.");
            }
            (Kind::Map, 'i') if matches!(self.canvas.gesture, Gesture::AwaitingGlyph) => {
                self.say("As a brush, i is a blank. The text tool types the letter.")
            }
            (Kind::Map, 'i') => {
                tile.glyph = LETTER_I;
                if self.document.may_change(Layer::Terrain) {
                    self.document.define_letter_i();
                }
            }
            _ => {}
        }
        if matches!(self.canvas.gesture, Gesture::AwaitingGlyph) {
            self.choose_brush(admitted);
            self.canvas.gesture = Gesture::None;
        } else {
            self.document.paint(self.canvas.page, [self.canvas.cursor], tile);
            self.move_to(self.canvas.cursor.offset(1, 0));
        }
    }

    fn steer_typing(&mut self, margin: i32, action: Action) {
        let cursor = self.canvas.cursor;
        match (action, action.stride()) {
            (Action::CONFIRM, _) => self.move_to(Cell::new(margin, cursor.y + 1)),
            (Action::BACKSPACE | Action::DELETE, _) => {
                self.move_to(cursor.offset(-i32::from(action == Action::BACKSPACE), 0));
                self.document.paint(self.canvas.page, [self.canvas.cursor], self.document.blank());
            }
            (_, Some((dx, dy))) => {
                self.document.end_step();
                self.move_to(cursor.offset(dx, dy));
                self.canvas.gesture = Gesture::Typing(self.canvas.cursor.x);
            }
            _ => {}
        }
    }

    fn resize(&mut self, edge: Edge, action: Action) {
        let other = if edge == Edge::LeftAndTop { Edge::RightAndBottom } else { Edge::LeftAndTop };
        let shown = if action == Action::NEXT { other } else { edge };
        self.canvas.gesture =
            if action == Action::CONFIRM { Gesture::None } else { Gesture::Resize(shown) };
        if let Some((dx, dy)) = action.stride() {
            let resized = self.document.resize(self.canvas.page, edge, dx, dy);
            self.attempt(resized);
        }
        // The cursor goes to the corner that moves, to bring it into view.
        let area = self.page().size().area();
        self.canvas.cursor = if shown == Edge::LeftAndTop { area.first } else { area.last() };
    }

    fn offer_for(&mut self, area: Area) {
        let page = self.canvas.page;
        let area = area.overlap(self.page().size().area());
        // The document may be read again while the menu is open, so each answer takes what is there then.
        let with_clip = |act: fn(&mut Self, usize, Area, Clip)| {
            stay(move |editor: &mut Self| {
                let area = area.overlap(editor.page().size().area());
                act(
                    editor,
                    page.min(editor.canvas.page),
                    area,
                    editor.document.copy(editor.canvas.page, area),
                );
            })
        };
        let mut answers = vec![
            ("Move", with_clip(|editor, _, area, clip| editor.carry(clip, area.first, Some(area)))),
            (
                "Copy, as a stamp",
                with_clip(|editor, _, area, clip| {
                    editor.tell_of_notes("Copied", area);
                    editor.carry(clip, area.first, None);
                }),
            ),
            (
                "Cut, as a stamp",
                with_clip(|editor, page, area, _| {
                    editor.tell_of_notes("Cut", area);
                    let clip = editor.document.cut(page, area);
                    editor.carry(clip, area.first, None);
                }),
            ),
            (
                "Flip left to right",
                with_clip(|editor, page, area, clip| {
                    editor.put_back(page, area, clip.flipped(true))
                }),
            ),
            (
                "Flip top to bottom",
                with_clip(|editor, page, area, clip| {
                    editor.put_back(page, area, clip.flipped(false))
                }),
            ),
            ("Fill with the brush", with_clip(|editor, _, area, _| editor.paint_areas([area]))),
            (
                "Erase",
                with_clip(|editor, page, area, _| {
                    editor.tell_of_notes("Erased", area);
                    editor.document.erase(page, area);
                }),
            ),
        ];
        if self.document.kind() == Kind::Animation {
            answers.push((
                "Give it the brush's colours",
                with_clip(|editor, page, area, clip| {
                    let mut clip = clip;
                    clip.tiles =
                        clip.tiles.map(|tile| Tile { glyph: tile.glyph, ..editor.canvas.brush });
                    editor.document.lay(page, area.first, &clip, false);
                }),
            ));
        }
        self.ask(Prompt::choose(&format!("Selection of {}", area.size), "", answers));
    }

    fn put_back(&mut self, page: usize, area: Area, clip: Clip) {
        let moved = self.document.relocate(page, area, &clip, area.first);
        self.attempt(moved);
    }

    fn tell_of_notes(&mut self, done: &str, area: Area) {
        if let Some(notes) = self.document.notes_in(area) {
            self.say(format!("{done}, with {notes}."));
        }
    }

    fn carry(&mut self, clip: Clip, at: Cell, from: Option<Area>) {
        self.canvas.clip = Some(clip);
        self.canvas.cursor = at;
        self.canvas.gesture = Gesture::Stamp(from);
    }
}
