//! Headings, rows of small pictures and paragraphs, set one under another. In millimetres.

use super::INK;
use crate::media::picture::Lettering;

const HEADING: Lettering = Lettering::bold(3.4);
const TEXT: Lettering = Lettering::regular(3.2);
const LINE: f64 = 4.4;
/// The width and height of an item's picture.
const ICON: f64 = 8.0;
const GAP: f64 = 1.2;
const GUTTER: f64 = 4.0;

/// A small picture, and the words beside it.
pub struct Item {
    /// SVG, centred on the origin.
    pub drawing: String,
    /// The drawing's reach from the origin, in its own units.
    pub radius: f64,
    pub words: String,
}

pub struct Panel {
    pub elements: String,
    pub width: f64,
    pub height: f64,
}

impl Panel {
    pub fn new(width: f64) -> Self {
        Self { elements: String::new(), width, height: 0.0 }
    }

    /// In columns of one width. With no items there is no heading either.
    pub fn list(&mut self, heading: &str, items: &[Item]) {
        let Some(longest) = items.iter().map(|item| TEXT.width(&item.words)).reduce(f64::max)
        else {
            return;
        };
        self.heading(heading);
        let column = ICON + GAP + longest + GUTTER;
        let columns = (((self.width + GUTTER) / column) as usize).max(1);
        for row in items.chunks(columns) {
            let middle = self.height + ICON / 2.0;
            for (index, item) in (0..).zip(row) {
                self.item(item, column * f64::from(index), middle);
            }
            self.height += ICON + GAP;
        }
    }

    pub fn paragraphs(&mut self, heading: &str, paragraphs: &[String]) {
        if !paragraphs.is_empty() {
            self.heading(heading);
        }
        for paragraph in paragraphs {
            for line in TEXT.wrap(paragraph, self.width) {
                self.line(TEXT, &line);
            }
            self.height += GAP;
        }
    }

    fn heading(&mut self, words: &str) {
        if self.height > 0.0 {
            self.height += 2.0 * GAP;
        }
        self.line(HEADING, words);
        self.height += GAP;
    }

    fn line(&mut self, lettering: Lettering, words: &str) {
        self.height += LINE;
        let baseline = self.height - GAP;
        self.elements += &lettering.fitting(words, self.width).write(words, [0.0, baseline], INK);
    }

    fn item(&mut self, item: &Item, left: f64, middle: f64) {
        self.elements += &format!(
            "<g transform='translate({:.2} {middle:.2}) scale({:.4})'>{}</g>{}\n",
            left + ICON / 2.0,
            ICON / 2.0 / item.radius,
            item.drawing,
            TEXT.write(&item.words, [left + ICON + GAP, middle + 1.1], INK),
        );
    }
}
