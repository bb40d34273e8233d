//! Which part of a picture goes on which page. Lengths are millimetres, across and then down.

use std::ops::Range;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;

use super::{Paper, Picture, undrawable};
use crate::files::Diagnostic;

/// Printers leave up to 6.4 mm blank, and the marks take the rest.
pub const MARGIN: f64 = 10.0;
/// Kept above the bottom margin, for the label and the ruler.
const FOOTER: f64 = 11.0;
const MOST_PAGES: u32 = 256;
/// How much of the spare paper goes before the picture. Centred comes first, so it wins a tie.
const SHIFTS: [f64; 5] = [0.5, 0.0, 1.0, 0.25, 0.75];

/// A column and a row of pages, from the top left.
pub type Place = [i32; 2];

pub struct Tiling {
    pub sheet: [f64; 2],
    /// Where the picture starts in the first column and row.
    inset: [f64; 2],
    /// Those with something on them, in reading order.
    pub pages: Vec<Place>,
}

impl Tiling {
    /// Refuses a picture that would take a ream, from its size alone.
    pub fn check(picture: &Picture, paper: Paper) -> Result<(), Diagnostic> {
        let size = picture.millimetres();
        let [upright, sideways] = sheets(paper).map(|sheet| grid(size, sheet).iter().product());
        let pages = f64::min(upright, sideways);
        if pages <= MOST_PAGES.into() {
            return Ok(());
        }
        let message = format!("this picture would span {pages} pages; the limit is {MOST_PAGES}");
        Err(Diagnostic::error(message).with_help("save it as .svg, which has no limit"))
    }

    /// The way with the fewest pages, of both orientations and several placings.
    pub fn best(picture: &Picture, tree: &Tree, paper: Paper) -> Result<Self, Diagnostic> {
        let size = picture.millimetres();
        let ink = Ink::of(picture, tree)?;
        let shifts = SHIFTS.into_iter().flat_map(|across| SHIFTS.map(|down| [across, down]));
        let ways = shifts.flat_map(|shift| sheets(paper).map(|sheet| (sheet, shift)));
        ways.map(|(sheet, shift)| Self::placed(size, sheet, shift, &ink))
            .min_by_key(|tiling| tiling.pages.len())
            .ok_or_else(|| undrawable("it fits no page"))
    }

    fn placed(size: [f64; 2], sheet: [f64; 2], shift: [f64; 2], ink: &Ink) -> Self {
        let counts = grid(size, sheet);
        let window = window(sheet);
        let inset = [0, 1].map(|axis| (counts[axis] * window[axis] - size[axis]) * shift[axis]);
        let mut tiling = Self { sheet, inset, pages: Vec::new() };
        let [columns, rows] = counts.map(|count| count as i32);
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        tiling.pages = places.filter(|&place| ink.is_in(tiling.corner(place), window)).collect();
        if tiling.pages.is_empty() {
            // A PDF must have a page.
            tiling.pages.push([0, 0]);
        }
        tiling
    }

    /// How much of the picture a page shows.
    pub fn window(&self) -> [f64; 2] {
        window(self.sheet)
    }

    /// The point of the picture that is at the top left of a page's window.
    pub fn corner(&self, place: Place) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(place[axis]) * self.window()[axis] - self.inset[axis])
    }
}

fn sheets(paper: Paper) -> [[f64; 2]; 2] {
    let [short, long] = match paper {
        Paper::A4 => [210.0, 297.0],
        Paper::Letter => [215.9, 279.4],
    };
    [[short, long], [long, short]]
}

fn window([width, height]: [f64; 2]) -> [f64; 2] {
    [width - 2.0 * MARGIN, height - 2.0 * MARGIN - FOOTER]
}

/// How many columns and rows of pages cover `size`.
fn grid(size: [f64; 2], sheet: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| (size[axis] / window(sheet)[axis]).ceil())
}

/// The picture at a pixel to the millimetre, to tell which pages would be blank.
struct Ink(Pixmap);

impl Ink {
    fn of(picture: &Picture, tree: &Tree) -> Result<Self, Diagnostic> {
        let [width, height] = picture.millimetres().map(|length| length.ceil() as u32);
        let mut pixels = Pixmap::new(width, height).ok_or_else(|| undrawable("it is empty"))?;
        pixels.fill(Color::WHITE);
        let scale = picture.unit_millimetres as f32;
        resvg::render(tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Ok(Self(pixels))
    }

    fn is_in(&self, corner: [f64; 2], size: [f64; 2]) -> bool {
        let span = |axis: usize, most: u32| -> Range<u32> {
            corner[axis] as u32..((corner[axis] + size[axis]).ceil() as u32).min(most)
        };
        span(1, self.0.height()).any(|y| {
            let mut row = span(0, self.0.width()).filter_map(|x| self.0.pixel(x, y));
            row.any(|pixel| [pixel.red(), pixel.green(), pixel.blue()] != [u8::MAX; 3])
        })
    }
}
