//! Words as outlines of DejaVu Serif, the same on every machine. Its licence is in `NOTICE`.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve, Point};

use crate::files::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    #[default]
    Regular,
    Bold,
    Italic,
}

impl Face {
    pub const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Italic];
    /// The font's own units in a letter of size 1.
    pub const UNITS: f64 = 2048.0;

    /// Its TrueType file.
    pub fn file(self) -> &'static [u8] {
        [dejavu::serif::regular, dejavu::serif::bold, dejavu::serif::italic][self as usize]()
    }

    pub fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
            Face::ALL.map(|face| FontRef::try_from_slice(face.file()).expect("DejaVu is a font"))
        });
        &FONTS[self as usize]
    }
}

/// A way to write a line of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lettering {
    pub face: Face,
    pub size: f64,
    /// The width of its letters, as a share of their usual width.
    pub stretch: f64,
    /// The share of the line that lies to the left of its place.
    anchor: f64,
}

impl Lettering {
    pub const fn regular(size: f64) -> Self {
        Self { face: Face::Regular, size, stretch: 1.0, anchor: 0.0 }
    }

    pub const fn bold(size: f64) -> Self {
        Self { face: Face::Bold, ..Self::regular(size) }
    }

    /// As narrow as DejaVu's own condensed faces.
    pub const fn condensed(face: Face, size: f64) -> Self {
        Self { face, size, stretch: 0.9, anchor: 0.0 }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// How long `text` is when written.
    pub fn width(self, text: &str) -> f64 {
        let face = self.face.font();
        let advance = |letter| face.h_advance_unscaled(face.glyph_id(letter));
        f64::from(printable(text).chars().map(advance).sum::<f32>()) * self.scale()[0]
    }

    /// Smaller, if that is what it takes to write `text` in `room`.
    pub fn fitting(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// `text` in lines that are no longer than `room`, unless a single word is.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// From the font's units, across and down.
    fn scale(self) -> [f64; 2] {
        [self.stretch, 1.0].map(|share| share * self.size / Face::UNITS)
    }

    /// An SVG element that shows `text` with its baseline at `y`. Any text is safe: none of it is
    /// read as markup. The words are kept as a label, for searches and screen readers.
    pub fn write(self, text: &str, [x, y]: [f64; 2], colour: &str) -> String {
        let face = self.face.font();
        let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
        let mut path = String::new();
        let mut pen = 0.0;
        for glyph in text.chars().map(|letter| face.glyph_id(letter)) {
            path.extend(face.outline(glyph).map(|outline| trace(&outline.curves, pen)));
            pen += face.h_advance_unscaled(glyph);
        }
        let [across, down] = self.scale();
        let left = x - self.anchor * f64::from(pen) * across;
        let label = crate::media::escaped(&text);
        format!(
            "<path aria-label='{label}' fill='{colour}' \
             transform='matrix({across:.6} 0 0 -{down:.6} {left:.2} {y:.2})' d='{path}'/>"
        )
    }
}

/// The path of one letter, `pen` font units along the line.
fn trace(curves: &[OutlineCurve], pen: f32) -> String {
    let place = |point: &Point| format!("{} {}", point.x + pen, point.y);
    let mut path = String::new();
    let mut last = None;
    for curve in curves {
        let (command, start, rest): (_, _, &[Point]) = match *curve {
            OutlineCurve::Line(start, end) => ("L", start, &[end]),
            OutlineCurve::Quad(start, pull, end) => ("Q", start, &[pull, end]),
            OutlineCurve::Cubic(start, first, second, end) => ("C", start, &[first, second, end]),
        };
        if last != Some(start) {
            path += &format!("M{}", place(&start));
        }
        path += command;
        path += &rest.iter().map(place).collect::<Vec<_>>().join(" ");
        last = rest.last().copied();
    }
    path
}
