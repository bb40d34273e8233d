//! Ports: a sign in the water, and a pier to each corner that it serves.

use super::INK;
use super::chits::CARD;
use super::layout::{PageLayout, Point, put};
use super::terrain::colour;
use crate::catan::{Board, Port, Resource, Tile};
use crate::hex::Hex;
use crate::media::picture::Lettering;

/// From the coast to the middle of a sign. It keeps to its own third of the water hex, since up to
/// three ports can face one.
const OFFSHORE: f64 = 43.0;
/// From the coast to the far side of a full sign.
pub const REACH: f64 = OFFSHORE + Sign::Full.radius();
const TIMBER: &str = "#5b3d22";

#[derive(Clone, Copy)]
pub enum Sign {
    /// With the name of what it trades.
    Full,
    /// For a board drawn small: a larger rate, in a ring of its resource's colour.
    Bold,
}

impl Sign {
    pub const fn radius(self) -> f64 {
        match self {
            Self::Full => 30.0,
            Self::Bold => 36.0,
        }
    }
}

/// The hex that `port` stands in, which may be off the board.
pub fn water(port: &Port) -> Hex {
    port.hex.step(port.side)
}

/// The centre of its sign.
pub fn middle(port: &Port, layout: PageLayout) -> Point {
    layout.beyond(port.hex, port.side, OFFSHORE)
}

pub fn draw(board: &Board, layout: PageLayout, style: Sign) -> String {
    let drawn = board.ports.iter().map(|port| {
        let [x, y] = middle(port, layout);
        let piers = layout.ends(port.hex, port.side).map(|corner| pier(corner, [x, y])).concat();
        format!("{piers}<g transform='translate({x} {y})'>{}</g>", sign(port, style))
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

/// What it trades, in a word.
pub fn goods(port: &Port) -> &'static str {
    port.resource.map_or("any", Resource::name)
}

/// Centred on the origin.
pub fn sign(port: &Port, style: Sign) -> String {
    let rate = &format!("{}:1", port.rate);
    let (motif, scale) = match port.resource {
        None => ("boat", 0.85),
        Some(Resource::Wood) => ("tree", 0.72),
        Some(Resource::Brick) => ("bricks", 0.85),
        Some(Resource::Ore) => ("peak", 0.58),
        Some(Resource::Wheat) => ("sheaf", 0.7),
        Some(Resource::Sheep) => ("sheep", 0.85),
    };
    let disc = |ring: &str, width: f64| {
        let radius = style.radius() - width / 2.0;
        format!("<circle r='{radius}' fill='{CARD}' stroke='{ring}' stroke-width='{width}'/>")
    };
    let parts = match style {
        Sign::Full => vec![
            disc(TIMBER, 2.0),
            put(motif, [0.0, -14.0], 0, scale),
            Lettering::bold(15.0).centred().write(rate, [0.0, 11.5], INK),
            Lettering::bold(9.0).centred().write(goods(port), [0.0, 21.0], INK),
        ],
        Sign::Bold => {
            let source = Tile::ALL.into_iter().find(|tile| tile.resource() == port.resource);
            vec![
                disc(port.resource.and(source).map_or(TIMBER, colour), 5.0),
                put(motif, [0.0, -13.0], 0, scale * 1.25),
                Lettering::bold(24.0).centred().write(rate, [0.0, 21.0], INK),
            ]
        }
    };
    parts.concat()
}
