//! A world as a map: the whole of it, or a sheet of it with a number in every hex. Lengths are points.

mod ground;
mod legend;
mod names;
mod symbols;
mod view;

use super::World;
use crate::colour::Colour;
use crate::crawl::data::{Data, Role};
use crate::grid::{Area, Cell, Size};
use crate::hex::Hex;
use crate::media::document::{Figure, Label, Rect, SMALLEST};
use crate::media::picture::{Face, Picture};
use symbols::Symbol;
use view::{ACROSS, DOWN, View, extent, half_height, pitch_within};

/// A picture of a world with a longer side has no numbers in its hexes; and no drawings.
const LONGEST_NUMBERED: i32 = 128;
const LONGEST_DRAWN: i32 = 256;
/// The least pitch at which a hex has a drawing in it, and the most that is of any use.
const DRAWN_PITCH: f64 = 7.0;
const WIDEST_PITCH: f64 = 62.0;
/// At a smaller pitch a hex is a few pixels, and a brick shows it as well.
const SHAPED_PITCH: f64 = 6.0;
/// The room for the numbers of rows and of columns, where hexes have none.
const RULERS: [f64; 2] = [20.0, 11.0];
const WHITE: Colour = Colour::hex(0xffffff);

pub struct Map<'a> {
    pub world: &'a World,
    pub data: &'a Data,
    pub is_low_ink: bool,
    /// Hexes that have an entry in a book's key, though they have no site.
    pub landmarks: &'a [Hex],
}

/// What a link to a hex's entry names, and one to a sheet.
pub fn hex_anchor(world: &World, hex: Hex) -> String {
    format!("hex-{}", world.hex_name(hex))
}

pub fn sheet_anchor(index: usize) -> String {
    format!("map-{}", index + 1)
}

impl Map<'_> {
    /// The whole world. In a PDF, none of its text is under the smallest size.
    pub fn picture(&self, caption: &str) -> Picture {
        const LONGEST_POINTS: f64 = 3200.0;
        const LONGEST_PIXELS: f64 = 3840.0;
        let Size { width, height } = self.world.size();
        let pitch = match width.max(height) {
            ..=LONGEST_NUMBERED => self.least_numbered_pitch(),
            side @ ..=LONGEST_DRAWN => LONGEST_POINTS / f64::from(side),
            side => (LONGEST_POINTS / f64::from(side)).min(SHAPED_PITCH - 1.0),
        };
        let mut figure = self.at_pitch(pitch);
        let [width, height] = figure.size;
        let caption = Label::new(caption, Face::Italic, 10.0, self.ink());
        figure.labels.push(caption.centred_on([width / 2.0, height + 11.0]));
        figure.size[1] += 20.0;
        figure.picture((LONGEST_PIXELS / width.max(height)).clamp(1.2, 2.0))
    }

    /// The whole world with its numbers, however large that makes it.
    pub fn unbounded(&self) -> Figure {
        self.at_pitch(self.least_numbered_pitch())
    }

    fn at_pitch(&self, pitch: f64) -> Figure {
        const LEGEND_WIDTH: f64 = 400.0;
        let area = self.world.size().area();
        let width = (extent(area.size, pitch)[0] + 2.0 * RULERS[0]).max(LEGEND_WIDTH);
        self.figure(self.view(area, pitch, width), &[])
    }

    /// The parts into which the world must be cut, in reading order, to be numbered in `room`.
    /// Neighbours share a column or a row.
    pub fn sheets(&self, room: [f64; 2]) -> Vec<Area> {
        let [width, height] = self.room_for_hexes(room);
        let pitch = self.least_numbered_pitch();
        let most_columns = (width / pitch - 1.0 / 3.0) as i32;
        let most_rows = (height / (2.0 * half_height(pitch)) - 0.5) as i32;
        let size = self.world.size();
        let columns = spans(size.width, most_columns);
        let sheets = spans(size.height, most_rows).into_iter().flat_map(|(top, bottom)| {
            let area = move |&(left, right)| {
                Area::spanning(Cell::new(left, top), Cell::new(right, bottom))
            };
            columns.iter().map(area)
        });
        sheets.collect()
    }

    /// One of [`Self::sheets`]. All have the same scale.
    pub fn sheet(&self, sheets: &[Area], index: usize, room: [f64; 2]) -> Figure {
        let free = self.room_for_hexes(room);
        let pitch =
            sheets.iter().map(|it| pitch_within(it.size, free)).fold(WIDEST_PITCH, f64::min);
        let figure = self.figure(self.view(sheets[index], pitch, room[0]), &[]);
        Figure { name: sheet_anchor(index), ..figure }
    }

    /// The whole world in `room`, with a frame for each of its sheets.
    pub fn overview(&self, sheets: &[Area], room: [f64; 2]) -> Figure {
        /// The last column's number may stand out on the right.
        const OVERHANG: f64 = 10.0;
        let area = self.world.size().area();
        let [width, height] = self.room_for_hexes(room);
        let pitch = pitch_within(area.size, [width - RULERS[0] - OVERHANG, height - RULERS[1]]);
        self.figure(self.view(area, pitch, room[0]), sheets)
    }

    fn room_for_hexes(&self, [width, height]: [f64; 2]) -> [f64; 2] {
        // Which lines a legend has depends on the pitch, so room is kept for the longest.
        let legend = self.legend(WIDEST_PITCH, width, 0.0, &mut String::new(), &mut Vec::new());
        [width - 2.0, height - legend - 2.0]
    }

    /// The top side of a hex is two thirds of the pitch, and its number must fit under that.
    fn least_numbered_pitch(&self) -> f64 {
        let number = self.small(self.world.hex_name(Hex::default()), self.ink());
        (1.5 * number.width()).floor()
    }

    fn view(&self, area: Area, pitch: f64, width: f64) -> View {
        let is_numbered = pitch >= self.least_numbered_pitch();
        let [left, top] = if is_numbered { [0.0, 1.0] } else { RULERS };
        let corner = [(left + width - extent(area.size, pitch)[0]) / 2.0, top];
        View { area, pitch, is_numbered, corner, width }
    }

    fn figure(&self, view: View, sheets: &[Area]) -> Figure {
        let (first, last) = (Hex::in_cell(view.area.first), Hex::in_cell(view.area.last()));
        let [first, last] = [first, last].map(|hex| self.world.hex_name(hex));
        let mut figure = Figure {
            name: "map".to_owned(),
            description: format!("A map of the hexes from {first} to {last}"),
            size: [view.width, view.bottom()],
            shapes: self.ground(view),
            labels: if view.is_numbered { self.numbers(view) } else { self.rulers(view) },
            links: Vec::new(),
        };
        self.clear_numbers(view, &mut figure);
        let mut taken = self.frames(view, sheets, &mut figure);
        taken.extend(self.symbols(view, &mut figure));
        self.names(view, taken, &mut figure);
        let Figure { shapes, labels, size, .. } = &mut figure;
        size[1] += self.legend(view.pitch, view.width, size[1], shapes, labels);
        figure
    }

    fn numbers(&self, view: View) -> Vec<Label> {
        let ink = if self.is_low_ink { Colour::hex(0x404040) } else { Colour::hex(0x40382c) };
        let roominess = view.pitch / self.least_numbered_pitch();
        let size = (0.75 * roominess * SMALLEST).floor().clamp(SMALLEST, 9.0);
        let number = |hex| {
            let [x, y] = view.centre(hex);
            let baseline = y - half_height(view.pitch) + 1.1 * size - 1.1;
            Label::new(self.world.hex_name(hex), Face::Regular, size, ink).centred_on([x, baseline])
        };
        view.hexes().map(number).collect()
    }

    /// A road or a river passes under a hex's number, where it would otherwise cross it out.
    fn clear_numbers(&self, view: View, figure: &mut Figure) {
        for (hex, number) in view.hexes().zip(&figure.labels).filter(|_| view.is_numbered) {
            let plot = &self.world.land[hex];
            if plot.has_road || plot.has_river {
                let Rect { at, size: [width, height] } = number.bounds();
                let area = Rect { at, size: [width, 0.9 * height] }.attributes();
                let shade = self.shade(plot, view.pitch);
                figure.shapes += &format!("<rect {area} fill='{shade}' fill-opacity='.8'/>");
            }
        }
    }

    /// The numbers of columns along the top and of rows down the left, as many as there is room for.
    fn rulers(&self, view: View) -> Vec<Label> {
        let label = |line| self.small(self.world.line_name(line), self.ink());
        let lines = |count: i32, pitch: f64, need: f64| {
            let step = [1, 2, 5, 10, 20].into_iter().find(|&step| f64::from(step) * pitch >= need);
            let step = step.unwrap_or(50);
            (step - 1..count).step_by(step as usize)
        };
        let [left, top] = view.corner;
        let Size { width, height } = view.area.size;
        let columns = lines(width, view.pitch, label(0).width() + 4.0).map(|x| {
            label(x).centred_on([view.centre(Hex::in_cell(Cell::new(x, 0)))[0], top - 3.0])
        });
        let rows = lines(height, 2.0 * half_height(view.pitch), 10.0).map(|y| {
            label(y).ending_at([left - 2.5, view.centre(Hex::in_cell(Cell::new(0, y)))[1] + 2.5])
        });
        columns.chain(rows).collect()
    }

    /// Where each sheet starts, with its number as a link. Returns the room that the numbers take.
    fn frames(&self, view: View, sheets: &[Area], figure: &mut Figure) -> Vec<Rect> {
        let ink = self.ink();
        let mut lines = String::new();
        let mut tabs = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            let edge = |cell: Cell| {
                let size = self.world.size();
                let [left, top] = view.corner;
                let [width, height] = extent(size, view.pitch);
                let share = |line: i32, count: i32| f64::from(line) / f64::from(count - 1);
                [
                    left + width * share(cell.x, size.width),
                    top + height * share(cell.y, size.height),
                ]
            };
            let ([x, y], [right, bottom]) = (edge(sheet.first), edge(sheet.last()));
            let frame = Rect { at: [x, y], size: [right - x, bottom - y] };
            let word = if frame.size[0] > 70.0 { "Map " } else { "" };
            let label = Label::new(format!("{word}{}", index + 1), Face::Bold, SMALLEST, ink);
            let tab = Rect { at: frame.at, size: [label.width() + 5.0, 10.0] };
            lines += &format!(
                "<rect {} fill='none'/><rect {} fill='#fff'/>",
                frame.attributes(),
                tab.attributes()
            );
            figure.labels.push(label.starting_at([x + 2.5, y + 7.5]));
            figure.links.push((tab, sheet_anchor(index)));
            tabs.push(tab);
        }
        figure.shapes += &format!("<g stroke='{ink}' stroke-width='.5'>{lines}</g>\n");
        tabs
    }

    /// Each is a link to its entry. Returns the room that they take.
    fn symbols(&self, view: View, figure: &mut Figure) -> Vec<Rect> {
        let world = self.world;
        let sites = world
            .sites
            .iter()
            .map(|site| (site.at, Symbol::of(&self.data.sites[site.kind], site.at == world.start)));
        let landmarks = self.landmarks.iter().map(|&hex| (hex, Symbol::Landmark));
        let shown = landmarks.chain(sites).filter(|&(hex, symbol)| {
            view.area.contains(hex.cell()) && symbol.is_shown_at(view.pitch, view.is_numbered)
        });
        let reach = match view.is_numbered {
            true => (half_height(view.pitch) - names::band(view)).min(14.0),
            false => (0.42 * view.pitch).max(2.0),
        };
        let mut taken = Vec::new();
        for (hex, symbol) in shown {
            let centre = view.centre(hex);
            figure.shapes += &symbol.drawn(centre, reach, self.is_low_ink);
            figure.links.push((Rect::round(centre, reach), hex_anchor(world, hex)));
            taken.push(Rect::round(centre, reach - 0.5));
        }
        taken
    }

    fn is_settlement(&self, site: &super::Site) -> bool {
        self.data.sites[site.kind].role == Role::Settlement
    }

    fn small(&self, text: impl Into<String>, ink: Colour) -> Label {
        Label::new(text, Face::Regular, SMALLEST, ink)
    }

    fn ink(&self) -> Colour {
        Colour::hex(if self.is_low_ink { 0 } else { 0x241a12 })
    }
}

/// The first and last lines of the fewest even parts of at most `most` lines, each of which starts
/// on the line where the one before it ends.
fn spans(lines: i32, most: i32) -> Vec<(i32, i32)> {
    let steps = lines - 1;
    let parts = (steps + most - 2) / (most - 1);
    (0..parts).map(|part| (steps * part / parts, steps * (part + 1) / parts)).collect()
}
