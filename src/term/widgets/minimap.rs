//! A square grid drawn small, at a cost that depends on the screen and not on the grid.

use std::ops::AddAssign;

use ratatui::buffer::{self, Buffer};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{PLAIN, cells, line};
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
    #[inline]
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
        self.render_blends(screen, display, &mut |half, blends| {
            for (x, blend) in (0..).step_by(half.size.width as usize).zip(blends) {
                *blend = Blend::sampled(Area::new(half.first.offset(x, 0), half.size), &look);
            }
        });
    }

    /// `blend_row` is given the cells under the first of a row of half characters, and adds what is
    /// known of the cells under each to its blend. A blend has room for 85 cells.
    pub fn render_blends(
        &self,
        screen: &mut Buffer,
        display: Display,
        blend_row: &mut dyn FnMut(Area, &mut [Blend]),
    ) {
        let half = Size::new(self.block.width, self.block.height / 2);
        let mut blends = vec![Blend::default(); 2 * usize::from(self.area.width)];
        for (y, row) in (0..).zip(self.area.rows()) {
            blends.fill(Blend::default());
            let (uppers, lowers) = blends.split_at_mut(self.area.width.into());
            let first = self.first.offset(0, y * self.block.height);
            blend_row(Area::new(first, half), uppers);
            blend_row(Area::new(first.offset(0, half.height), half), lowers);
            for (x, cell) in line::cells_of(screen, row).iter_mut().enumerate() {
                Blend::draw(uppers[x], lowers[x], cell, display);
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
#[derive(Clone, Copy, Default)]
pub struct Blend {
    known: u16,
    solid: u16,
    /// Of each channel, by weight. A half has at most 36 cells that count.
    sums: [u16; 3],
    weight: u16,
}

impl AddAssign for Blend {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.known += other.known;
        self.solid += other.solid;
        for channel in 0..3 {
            self.sums[channel] += other.sums[channel];
        }
        self.weight += other.weight;
    }
}

impl Blend {
    #[inline]
    pub fn of_cell(Colour { r, g, b }: Colour, is_solid: bool) -> Self {
        // Walls are thin, and would vanish in a fair average.
        let weight = if is_solid { 3 } else { 1 };
        let sums = [r, g, b].map(|value| weight * u16::from(value));
        Self { known: 1, solid: is_solid.into(), sums, weight }
    }

    /// Of a large block, a sample is enough.
    fn sampled(block: Area, look: &impl Fn(Cell) -> Option<(Colour, bool)>) -> Self {
        let stride = |length: i32| (length as usize).div_ceil(6);
        let mut blend = Self::default();
        for y in (0..block.size.height).step_by(stride(block.size.height)) {
            for x in (0..block.size.width).step_by(stride(block.size.width)) {
                if let Some((colour, is_solid)) = look(block.first.offset(x, y)) {
                    blend += Self::of_cell(colour, is_solid);
                }
            }
        }
        blend
    }

    fn draw(upper: Self, lower: Self, cell: &mut buffer::Cell, display: Display) {
        if upper.known + lower.known == 0 {
            return;
        }
        if display.colours >= ColourLevel::Indexed && !display.ascii {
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

    fn is_wall(&self) -> bool {
        self.solid > 0 && self.solid * 3 >= self.known
    }

    /// Its hue, bright enough not to come out black among 16 colours.
    fn bright_colour(&self) -> Colour {
        const BRIGHTEST: u64 = 170;
        let high = u64::from(self.sums.into_iter().fold(1, u16::max));
        let [r, g, b] = self.sums.map(|sum| (u64::from(sum) * BRIGHTEST / high) as u8);
        Colour::new(r, g, b)
    }

    fn colour(&self) -> Colour {
        let mean = |channel: usize| (self.sums[channel] / self.weight) as u8;
        if self.known == 0 { Colour::NIGHT } else { Colour::new(mean(0), mean(1), mean(2)) }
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
