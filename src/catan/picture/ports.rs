//! Ports: a sign in the water, and a pier to each corner that it serves.

use super::INK;
use super::chits::CARD;
use super::layout::{PageLayout, Point, put};
use crate::catan::{Board, Port, Resource};
use crate::hex::Hex;
use crate::media::picture::Lettering;

/// From the coast to the middle of a sign. It keeps to its own third of the water hex, since up to
/// three ports can face one.
const OFFSHORE: f64 = 43.0;
const RADIUS: f64 = 30.0;
/// From the coast to the far side of a sign.
pub const REACH: f64 = OFFSHORE + RADIUS;
const TIMBER: &str = "#5b3d22";

/// The hex that `port` stands in, which may be off the board.
pub fn water(port: &Port) -> Hex {
    port.hex.step(port.side)
}

pub fn draw(board: &Board, layout: PageLayout) -> String {
    let drawn = board.ports.iter().map(|port| {
        let middle = layout.beyond(port.hex, port.side, OFFSHORE);
        let piers = layout.ends(port.hex, port.side).map(|corner| pier(corner, middle));
        piers.concat() + sign(port.resource, middle).as_str()
    });
    drawn.collect::<Vec<_>>().join("\n")
}

fn pier([x, y]: Point, [to_x, to_y]: Point) -> String {
    let line = format!("d='M{x} {y}L{to_x} {to_y}' stroke-linecap='butt'");
    format!(
        "<path {line} stroke='{TIMBER}' stroke-width='10'/>\
         <path {line} stroke='#d2a56a' stroke-width='8' stroke-dasharray='3.2 .9'/>\
         <circle cx='{x}' cy='{y}' r='6.5' fill='{CARD}' stroke='{TIMBER}' stroke-width='2'/>\
         <circle cx='{x}' cy='{y}' r='2.4' fill='{TIMBER}'/>"
    )
}

fn sign(resource: Option<Resource>, [x, y]: Point) -> String {
    let (rate, word) = resource.map_or(("3:1", "any"), |resource| ("2:1", resource.name()));
    let (motif, scale) = match resource {
        None => ("boat", 0.85),
        Some(Resource::Wood) => ("tree", 0.72),
        Some(Resource::Brick) => ("bricks", 0.85),
        Some(Resource::Ore) => ("peak", 0.58),
        Some(Resource::Wheat) => ("sheaf", 0.7),
        Some(Resource::Sheep) => ("sheep", 0.85),
    };
    format!(
        "<g transform='translate({x} {y})'>\
         <circle r='{RADIUS}' fill='{CARD}' stroke='{TIMBER}' stroke-width='2'/>{}{}{}</g>",
        put(motif, [0.0, -14.0], 0, scale),
        Lettering::bold(15.0).centred().write(rate, [0.0, 11.5], INK),
        Lettering::bold(9.0).centred().write(word, [0.0, 21.0], INK),
    )
}
