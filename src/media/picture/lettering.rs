//! Words as outlines of DejaVu Serif, the same on every machine. Its licence is in `NOTICE`.

use ab_glyph::{Font, FontRef, OutlineCurve, Point};

use crate::files::printable;

/// A way to write a line of text.
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    face: fn() -> &'static [u8],
    size: f64,
    /// The share of the line that lies to the left of its place.
    anchor: f64,
}

impl Lettering {
    pub const fn regular(size: f64) -> Self {
        Self { face: dejavu::serif::regular, size, anchor: 0.0 }
    }

    pub const fn bold(size: f64) -> Self {
        Self { face: dejavu::serif::bold, size, anchor: 0.0 }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// How long `text` is when written.
    pub fn width(self, text: &str) -> f64 {
        let Ok(face) = FontRef::try_from_slice((self.face)()) else { return 0.0 };
        let advance = |letter| face.h_advance_unscaled(face.glyph_id(letter));
        f64::from(printable(text).chars().map(advance).sum::<f32>()) * self.scale(&face)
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

    fn scale(self, face: &FontRef) -> f64 {
        self.size / f64::from(face.units_per_em().unwrap_or(1.0))
    }

    /// An SVG element that shows `text` with its baseline at `y`. Any text is safe: none of it is
    /// read as markup. The words are kept as a label, for searches and screen readers.
    pub fn write(self, text: &str, [x, y]: [f64; 2], colour: &str) -> String {
        let Ok(face) = FontRef::try_from_slice((self.face)()) else { return String::new() };
        let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
        let mut path = String::new();
        let mut pen = 0.0;
        for glyph in text.chars().map(|letter| face.glyph_id(letter)) {
            path.extend(face.outline(glyph).map(|outline| trace(&outline.curves, pen)));
            pen += face.h_advance_unscaled(glyph);
        }
        let scale = self.scale(&face);
        let left = x - self.anchor * f64::from(pen) * scale;
        let label = crate::media::escaped(&text);
        format!(
            "<path aria-label='{label}' fill='{colour}' \
             transform='matrix({scale:.6} 0 0 -{scale:.6} {left:.2} {y:.2})' d='{path}'/>"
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
