//! Where things go, and the SVG that puts them there.

use crate::hex::{Hex, Side};

pub const SIDE: f64 = 100.0;
/// From a hex's centre to the middle of a side.
pub const APOTHEM: f64 = 86.602_540_378_443_86;

pub type Point = [f64; 2];

#[derive(Clone, Copy)]
pub struct PageLayout {
    /// The side of a hex together with its half of the gaps round it.
    pub side: f64,
}

impl PageLayout {
    pub fn new(gap: f64) -> Self {
        Self { side: SIDE * (1.0 + gap / 2.0 / APOTHEM) }
    }

    pub fn apothem(self) -> f64 {
        self.side * APOTHEM / SIDE
    }

    pub fn centre(self, hex: Hex) -> Point {
        [1.5 * self.side * f64::from(hex.q), self.apothem() * f64::from(hex.y())]
    }

    /// The point `distance` out from the middle of a side.
    pub fn beyond(self, hex: Hex, side: Side, distance: f64) -> Point {
        towards(self.centre(hex), 60 * side as i32, self.apothem() + distance)
    }

    /// The corners at the ends of a side.
    pub fn ends(self, hex: Hex, side: Side) -> [Point; 2] {
        [-30, 30].map(|turn| towards(self.centre(hex), 60 * side as i32 + turn, self.side))
    }
}

/// `degrees` are clockwise from straight up.
fn towards([x, y]: Point, degrees: i32, distance: f64) -> Point {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    // Rounded, because a sine's last digit, and so the sign of a zero, differs between machines.
    [x + distance * sin, y - distance * cos].map(|length| (length * 1e3).round() / 1e3 + 0.0)
}

/// Path data.
pub fn hexagon(centre: Point, side: f64) -> String {
    let corners = [30, 90, 150, 210, 270, 330].map(|degrees| towards(centre, degrees, side));
    format!("M{}Z", corners.map(|[x, y]| format!("{x} {y}")).join(" "))
}

/// Path data.
pub fn circle([x, y]: Point, radius: f64) -> String {
    let left = x - radius;
    let right = x + radius;
    let arc = format!("A{radius:.2} {radius:.2} 0 0 0");
    format!("M{left:.2} {y:.2}{arc} {right:.2} {y:.2}{arc} {left:.2} {y:.2}Z")
}

/// A copy of the drawing called `id`, turned by `turn` degrees.
pub fn put(id: &str, [x, y]: Point, turn: i32, scale: f64) -> String {
    format!(
        "<use xlink:href='#{id}' \
         transform='translate({x:.2} {y:.2}) rotate({turn}) scale({scale:.4})'/>\n"
    )
}
