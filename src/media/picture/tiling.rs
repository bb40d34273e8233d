//! Which part of a picture goes on which page. Lengths are millimetres, across and then down.

use std::ops::Range;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;

use super::seams::{Packing, Seams};
use super::{Paper, Picture, undrawable};
use crate::files::Diagnostic;

/// Printers leave up to 6.4 mm blank, and the marks take the rest.
pub const MARGIN: f64 = 10.0;
/// Kept above the bottom margin, for the label and the ruler.
const FOOTER: f64 = 11.0;
const MOST_PAGES: u32 = 256;
/// Even parts come first, so that they win a tie.
const PACKINGS: [Packing; 3] = [Packing::Even, Packing::ToStart, Packing::ToEnd];

/// A column and a row of pages, from the top left.
pub type Place = [i32; 2];

pub struct Tiling {
    pub sheet: [f64; 2],
    seams: [Seams; 2],
    /// Those with something on them, in reading order.
    pub pages: Vec<Place>,
}

impl Tiling {
    /// Refuses a picture that would take a ream, from its size alone.
    pub fn check(picture: &Picture, paper: Paper) -> Result<(), Diagnostic> {
        let size = picture.millimetres();
        let [upright, sideways] = sheets(paper).map(|sheet| grid(size, sheet).iter().product());
        check_pages(f64::min(upright, sideways))
    }

    /// Of both orientations and several packings, the way that spares what is vital on the fewest
    /// pages.
    pub fn best(picture: &Picture, tree: &Tree, paper: Paper) -> Result<Self, Diagnostic> {
        let size = picture.millimetres();
        let ink = Ink::of(picture, tree)?;
        let mut ways = Vec::new();
        for sheet in sheets(paper) {
            let [across, down] = [0, 1].map(|axis| {
                let longest = window(sheet)[axis];
                PACKINGS
                    .map(|packing| Seams::best(size[axis], longest, &picture.wholes, axis, packing))
            });
            for across in &across {
                let cut = |down: &Seams| Self::cut(sheet, [across.clone(), down.clone()], &ink);
                ways.extend(down.iter().map(cut));
            }
        }
        let best = ways.into_iter().min_by_key(Self::cost);
        let best = best.ok_or_else(|| undrawable("it fits no page"))?;
        check_pages(best.pages.len() as f64).map(|()| best)
    }

    fn cut(sheet: [f64; 2], seams: [Seams; 2], ink: &Ink) -> Self {
        let [columns, rows] = seams.each_ref().map(Seams::parts);
        let mut tiling = Self { sheet, seams, pages: Vec::new() };
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        let has_ink = |&place: &Place| ink.is_in(tiling.corner(place), tiling.size(place));
        tiling.pages = places.filter(has_ink).collect();
        if tiling.pages.is_empty() {
            // A PDF must have a page.
            tiling.pages.push([0, 0]);
        }
        tiling
    }

    fn cost(&self) -> [usize; 3] {
        let [across, down] = self.seams.each_ref().map(|seams| seams.cost);
        [across.vital_cuts + down.vital_cuts, self.pages.len(), across.other_cuts + down.other_cuts]
    }

    /// The most of the picture that a page can show.
    pub fn window(&self) -> [f64; 2] {
        window(self.sheet)
    }

    /// The point of the picture that is at the top left of a page's part.
    pub fn corner(&self, place: Place) -> [f64; 2] {
        [0, 1].map(|axis| self.seams[axis].part(place[axis]).0)
    }

    /// How much of the picture a page shows.
    pub fn size(&self, place: Place) -> [f64; 2] {
        [0, 1].map(|axis| self.seams[axis].part(place[axis]).1)
    }

    /// Where on its page a part starts: it lies in the middle of the window.
    pub fn origin(&self, place: Place) -> [f64; 2] {
        [0, 1].map(|axis| MARGIN + (self.window()[axis] - self.size(place)[axis]) / 2.0)
    }
}

fn check_pages(pages: f64) -> Result<(), Diagnostic> {
    if pages <= MOST_PAGES.into() {
        return Ok(());
    }
    let message = format!("this picture would span {pages} pages; the limit is {MOST_PAGES}");
    Err(Diagnostic::error(message).with_help("save it as .svg, which has no limit"))
}

fn sheets(paper: Paper) -> [[f64; 2]; 2] {
    let [short, long] = paper.millimetres();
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
