//! A square grid drawn small, at a cost that depends on the screen and not on the grid.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{PLAIN, cells};
use crate::colour::{Colour, ColourLevel};
use crate::grid::{Area, Cell, Size};
use crate::term::{Display, rest_cursor};

/// On a brighter ground a mark is hard to read, so it brings its own.
const DARK_ENOUGH_FOR_A_MARK: u8 = 32;

/// Which cells of a grid each character of a part of the screen stands for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Minimap {
    area: Rect,
    /// The cells that a character covers, in an upper and a lower half.
    block: Size,
    first: Cell,
}

impl Minimap {
    /// Shows all of `shown` if that takes no more than `most` cells a character each way,
    /// and otherwise the part round `focus`.
    pub fn new(area: Rect, shown: Area, focus: Cell, most: i32) -> Self {
        Self::of_cells(1, area, shown, focus, most)
    }

    /// [`Self::new`], for a grid whose cells are drawn one column wide, or two.
    pub fn of_cells(cell_width: i32, area: Rect, shown: Area, focus: Cell, most: i32) -> Self {
        let room = cells(area).size;
        let least = Size::new(2 / cell_width, 2);
        let needed = |length: i32, room: i32, least: i32| (length - 1) / (least * room.max(1)) + 1;
        let zoom = needed(shown.size.width, room.width, least.width)
            .max(needed(shown.size.height, room.height, least.height))
            .clamp(1, most / 2);
        let block = Size::new(least.width * zoom, least.height * zoom);
        let first = |start: i32, length: i32, room: i32, focus: i32, side: i32| {
            let span = room * side;
            let first = if length <= span {
                start - (span - length) / 2
            } else {
                (focus - span / 2).clamp(start, start + length - span)
            };
            // Kept to whole characters, or the picture would shimmer as the focus moves.
            (first + side / 2).div_euclid(side) * side
        };
        let first = Cell::new(
            first(shown.first.x, shown.size.width, room.width, focus.x, block.width),
            first(shown.first.y, shown.size.height, room.height, focus.y, block.height),
        );
        Self { area, block, first }
    }

    /// The cells under a character of the screen, if it is on the minimap.
    pub fn block_at(&self, screen: Cell) -> Option<Area> {
        let area = cells(self.area);
        let local = area.local(screen);
        let first = self.first.offset(local.x * self.block.width, local.y * self.block.height);
        area.contains(screen).then(|| Area::new(first, self.block))
    }

    /// `look` gives a cell's colour and whether it is solid, or `None` to leave it dark.
    pub fn render(
        &self,
        screen: &mut Buffer,
        display: Display,
        look: impl Fn(Cell) -> Option<(Colour, bool)>,
    ) {
        for position in self.area.positions() {
            let Some(block) = self.block_at(Cell::new(position.x.into(), position.y.into())) else {
                continue;
            };
            let half = Size::new(self.block.width, self.block.height / 2);
            let [upper, lower] = [0, half.height]
                .map(|down| Blend::of(Area::new(block.first.offset(0, down), half), &look));
            let cell = &mut screen[position];
            if upper.known + lower.known == 0 {
                continue;
            } else if display.colours >= ColourLevel::Indexed && !display.ascii {
                cell.set_char('▀').set_fg(upper.colour().into()).set_bg(lower.colour().into());
            } else {
                // With no shades to blend, the walls are drawn as shapes, each half by itself.
                let glyphs =
                    if display.ascii { ['.', '"', '_', '#'] } else { ['░', '▀', '▄', '█'] };
                let shape = usize::from(upper.is_wall()) + 2 * usize::from(lower.is_wall());
                let main = std::cmp::max_by_key(upper, lower, |half| (half.is_wall(), half.known));
                cell.set_char(glyphs[shape]).set_fg(main.bright_colour().into());
            }
        }
    }

    pub fn mark(&self, screen: &mut Buffer, cell: Cell, glyph: char, colour: Colour) {
        let at = self.place_of(cell);
        if cells(self.area).contains(at) {
            let style = PLAIN.patch(super::bold(colour));
            let cell = &mut screen[(at.x as u16, at.y as u16)];
            let is_dark = matches!(cell.bg, Color::Rgb(r, g, b)
                if Colour::new(r, g, b).brightness() < DARK_ENOUGH_FOR_A_MARK);
            let style = if is_dark { style.bg(cell.bg) } else { style };
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Rests the terminal's cursor on the character that stands for `cell`.
    pub fn rest_cursor(&self, screen: &mut Buffer, cell: Cell) {
        let at = self.place_of(cell);
        if cells(self.area).contains(at) {
            rest_cursor(screen, (at.x as u16, at.y as u16));
        }
    }

    /// Writes each name beside its cell, unless it would cover another name or named cell.
    pub fn label(&self, screen: &mut Buffer, names: &[(Cell, &str)]) {
        let spot = |cell| {
            let at = self.place_of(cell);
            cells(self.area).contains(at).then(|| Rect::new(at.x as u16, at.y as u16, 1, 1))
        };
        let mut taken: Vec<_> = names.iter().filter_map(|&(cell, _)| spot(cell)).collect();
        for (spot, name) in names.iter().filter_map(|&(cell, name)| Some((spot(cell)?, name))) {
            let width = name.chars().count() as u16;
            let sides = [Some(spot.right() + 1), spot.x.checked_sub(width + 1)];
            let sides = sides.into_iter().flatten();
            let room = sides.map(|x| Rect { x, width, ..spot }).find(|&room| {
                self.area.intersection(room) == room && !taken.iter().any(|it| it.intersects(room))
            });
            if let Some(room) = room {
                screen.set_string(room.x, room.y, name, PLAIN);
                taken.push(room);
            }
        }
    }

    fn place_of(&self, cell: Cell) -> Cell {
        cells(self.area).first.offset(
            (cell.x - self.first.x).div_euclid(self.block.width),
            (cell.y - self.first.y).div_euclid(self.block.height),
        )
    }
}

/// The known cells of half a character, averaged.
#[derive(Default)]
struct Blend {
    known: u32,
    solid: u32,
    weight: u32,
    sums: [u32; 3],
}

impl Blend {
    fn of(block: Area, look: &impl Fn(Cell) -> Option<(Colour, bool)>) -> Self {
        // Of a large block, a sample is enough.
        let stride = |length: i32| (length as usize).div_ceil(6);
        let mut blend = Self::default();
        for y in (0..block.size.height).step_by(stride(block.size.height)) {
            for x in (0..block.size.width).step_by(stride(block.size.width)) {
                let Some((Colour { r, g, b }, solid)) = look(block.first.offset(x, y)) else {
                    continue;
                };
                // Walls are thin, and would vanish in a fair average.
                let weight = if solid { 3 } else { 1 };
                blend.known += 1;
                blend.solid += u32::from(solid);
                blend.weight += weight;
                blend
                    .sums
                    .iter_mut()
                    .zip([r, g, b])
                    .for_each(|(sum, value)| *sum += weight * u32::from(value));
            }
        }
        blend
    }

    fn is_wall(&self) -> bool {
        self.solid > 0 && self.solid * 3 >= self.known
    }

    /// Its hue, bright enough not to come out black among 16 colours.
    fn bright_colour(&self) -> Colour {
        const BRIGHTEST: u64 = 170;
        let high = u64::from(self.sums.into_iter().fold(1, u32::max));
        let [r, g, b] = self.sums.map(|sum| (u64::from(sum) * BRIGHTEST / high) as u8);
        Colour::new(r, g, b)
    }

    fn colour(&self) -> Colour {
        let [r, g, b] = self.sums.map(|sum| (sum / self.weight.max(1)) as u8);
        if self.known == 0 { Colour::NIGHT } else { Colour::new(r, g, b) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::output;

    #[test]
    fn without_colour_a_room_keeps_its_outline() {
        let room = Size::new(10, 6).area();
        let area = Rect::new(0, 0, 5, 3);
        let mut screen = Buffer::empty(area);
        let display = Display::of(ColourLevel::None);
        Minimap::new(area, room, room.centre(), 2).render(&mut screen, display, |cell| {
            Some((Colour::TEXT, !room.grown(-1, -1).contains(cell)))
        });
        assert_eq!(output::page(&screen, display), "█▀▀▀█\n█░░░█\n█▄▄▄█\n");
    }
}
