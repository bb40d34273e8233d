//! The map, close up or drawn small.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::colour::Colour;
use crate::content::{Material, Materials, Role};
use crate::grid::{Cell, Grid, Size};
use crate::mapgen::classic::MATERIALS;
use crate::term::widgets::{self, Minimap};
use crate::term::{Display, Mouse};

pub struct View {
    /// The most columns of the map to a character: a power of two.
    scale: i32,
    /// The cell in the middle.
    focus: Cell,
    /// Where the mouse took hold of the map, and the focus then.
    grip: Option<(Cell, Cell)>,
    /// As last drawn.
    area: Rect,
    map: Size,
}

impl View {
    /// Close up, on the middle of a map.
    pub fn of(map: Size) -> Self {
        Self { scale: 1, focus: map.area().centre(), grip: None, area: Rect::ZERO, map }
    }

    /// The columns to a character that would show it all.
    fn needed(&self) -> i32 {
        let room = widgets::cells(self.area).size;
        let needed = |length: i32, room: i32| (length - 1) / room.max(1) + 1;
        needed(self.map.width, room.width).max(needed(self.map.height, room.height))
    }

    pub fn shows_all(&self) -> bool {
        self.scale >= self.needed()
    }

    pub fn is_close_up(&self) -> bool {
        self.scale == 1
    }

    pub fn zoom_in(&mut self) {
        self.scale = (self.scale / 2).max(1);
    }

    pub fn zoom_out(&mut self) {
        if !self.shows_all() {
            self.scale *= 2;
        }
    }

    pub fn pan(&mut self, (dx, dy): (i32, i32)) {
        self.focus = self.focus.offset(8 * dx * self.scale, 4 * dy * self.scale);
    }

    /// A drag moves the map and the wheel zooms. A click on a small map goes close up there.
    pub fn point(&mut self, mouse: Mouse, at: Cell) {
        let is_over = widgets::cells(self.area).contains(at);
        match (mouse, self.grip) {
            (Mouse::Press, _) => self.grip = is_over.then_some((at, self.focus)),
            (Mouse::Drag, Some((from, focus))) => {
                self.focus =
                    focus.offset((from.x - at.x) * self.scale, (from.y - at.y) * self.scale);
            }
            (Mouse::Release, Some((from, _))) => {
                self.grip = None;
                if from == at
                    && let Some(block) = self.minimap().and_then(|small| small.block_at(at))
                {
                    self.scale = 1;
                    self.focus = block.centre();
                }
            }
            (Mouse::WheelUp, _) if is_over => self.zoom_in(),
            (Mouse::WheelDown, _) if is_over => self.zoom_out(),
            _ => {}
        }
    }

    fn minimap(&self) -> Option<Minimap> {
        (self.scale > 1).then(|| Minimap::new(self.area, self.map.area(), self.focus, self.scale))
    }

    pub fn render(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        cells: &Grid<char>,
        materials: &Materials,
        display: Display,
    ) {
        self.area = area;
        self.map = cells.size();
        while self.scale / 2 >= self.needed() {
            self.zoom_in();
        }
        let room = widgets::cells(area).size;
        // The focus stops where the view does, or turning back would seem to lag.
        let held = |focus: i32, length: i32, room: i32| match room * self.scale {
            span if span >= length => length / 2,
            span => focus.clamp(span / 2, length - span + span / 2),
        };
        self.focus = Cell::new(
            held(self.focus.x, self.map.width, room.width),
            held(self.focus.y, self.map.height, room.height),
        );
        if let Some(minimap) = self.minimap() {
            return draw_small(screen, minimap, cells, materials, display);
        }
        let first = self.focus.offset(-room.width / 2, -room.height / 2);
        for (position, cell) in area.positions().zip(room.cells()) {
            if let Some(&c) = cells.get(first.offset(cell.x, cell.y)) {
                let material = if c == '@' { MATERIALS.get(c) } else { materials.get(c) };
                let style = Style::new().fg(material.colour.into()).bg(material.background.into());
                let bold = if is_landmark(material) { Modifier::BOLD } else { Modifier::empty() };
                screen[position].set_char(material.glyph).set_style(style.add_modifier(bold));
            }
        }
    }
}

fn is_landmark(material: Material<'_>) -> bool {
    material.character == '@' || matches!(material.role, Some(Role::Exit | Role::Key(_)))
}

fn draw_small(
    screen: &mut Buffer,
    minimap: Minimap,
    cells: &Grid<char>,
    materials: &Materials,
    display: Display,
) {
    minimap.render(screen, display, |cell| {
        let material = materials.get(*cells.get(cell)?);
        Some((material.background, material.solid))
    });
    // A list is quicker to ask than the materials, for each cell of a huge map.
    let marked = materials.iter().filter(|&it| is_landmark(it)).map(|it| it.character);
    let landmarks: Vec<_> = marked.chain(['@']).collect();
    for (y, row) in (0..).zip(cells.rows()) {
        for (x, &c) in (0..).zip(row).filter(|(_, c)| landmarks.contains(c)) {
            let colour = if c == '@' { Colour::hex(0xffffff) } else { materials.get(c).colour };
            minimap.mark(screen, Cell::new(x, y), c, colour);
        }
    }
}
