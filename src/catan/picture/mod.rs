//! A board as a picture to print and play on, or to set up from. It is drawn with a hex's side as
//! 100, then scaled.

mod chits;
mod layout;
mod look;
mod panel;
mod ports;
mod sea;
mod sheet;
mod terrain;
#[cfg(test)]
mod tests;

use rand::RngExt;

use super::{Board, Tile};
use crate::media::picture::{Lettering, Picture, Whole};
use layout::{APOTHEM, PageLayout, Point, SIDE, put};
pub use look::Look;
use ports::Sign;
pub use sheet::sheet;

/// A real piece is 79 mm across the flats.
const UNIT_MILLIMETRES: f64 = 79.0 / (2.0 * APOTHEM);
/// The white round the sea, and the strip under it for the seed.
const BORDER: f64 = 4.0;
const FOOTER: f64 = 12.0;
const INK: &str = "#2a2119";
/// The small drawings that terrain and ports are made of, each centred on the origin.
const MOTIFS: &str = include_str!("motifs.svg");

/// At the size of real pieces. `look` should have passed [`Look::check`].
pub fn picture(board: &Board, look: &Look) -> Picture {
    let board = &fogged(board);
    let scale = look.side / SIDE;
    let layout = PageLayout::new(look.margin / scale);
    let [[left, top], [right, bottom]] = sea::bounds(board, layout, BORDER);
    let origin = board.origin();
    let elements = format!(
        "<defs>\n{}\n</defs>\n<g transform='scale({scale}) translate({:.3} {:.3})'>\n{}\n{}\n</g>",
        definitions(board),
        -left,
        -top,
        draw(board, look, layout, Sign::Full),
        Lettering::regular(10.0).write(&origin, [left + BORDER, bottom + FOOTER - BORDER], INK),
    );
    let size = [right - left, bottom + FOOTER - top].map(|length| length * scale);
    Picture::new(&rounded(&elements), size, UNIT_MILLIMETRES / scale).sparing(wholes(
        board,
        look,
        layout,
        [left, top],
    ))
}

/// With water under its fog, so that nothing drawn from it can tell what lies there.
fn fogged(board: &Board) -> Board {
    let mut board = board.clone();
    for spot in board.spots.iter_mut().filter(|spot| spot.is_hidden) {
        spot.tile = Tile::Water;
        spot.chit = None;
    }
    board
}

/// What a seam should not cut, measured from the picture's `corner`.
fn wholes(board: &Board, look: &Look, layout: PageLayout, corner: Point) -> Vec<Whole> {
    let whole = |centre: Point, radius: f64, is_vital| Whole {
        centre: [0, 1].map(|axis| (centre[axis] - corner[axis]) * UNIT_MILLIMETRES),
        radius: radius * UNIT_MILLIMETRES,
        is_vital,
    };
    let numbered = board.spots.iter().filter(|spot| spot.chit.is_some());
    let chits = numbered.map(|spot| whole(layout.centre(spot.hex), look.chit_units(), true));
    let sign = |port| whole(ports::middle(port, layout), Sign::Full.radius(), false);
    chits.chain(board.ports.iter().map(sign)).collect()
}

fn draw(board: &Board, look: &Look, layout: PageLayout, sign: Sign) -> String {
    let layers = [
        sea::draw(board, layout),
        tiles(board, look, layout),
        ports::draw(board, layout, sign),
        chits(board, look, layout),
    ];
    layers.join("\n")
}

fn rounded(elements: &str) -> String {
    format!("<g stroke-linejoin='round' stroke-linecap='round'>\n{elements}\n</g>")
}

fn definitions(board: &Board) -> String {
    [MOTIFS.to_owned(), terrain::define(), chits::define(board)].join("\n")
}

fn tiles(board: &Board, look: &Look, layout: PageLayout) -> String {
    let mut random = board.seed.stream("tile turns");
    let mut drawn = String::new();
    for spot in &board.spots {
        let turn = if look.turns_at_random { 60 * random.random_range(0..6) } else { 0 };
        // A port stands where the waves would be.
        let has_port = || board.ports.iter().any(|port| ports::water(port) == spot.hex);
        if spot.is_hidden {
            drawn += &put(terrain::FOG, layout.centre(spot.hex), 0, 1.0);
        } else if spot.tile != Tile::Water || !has_port() {
            drawn += &put(spot.tile.name(), layout.centre(spot.hex), turn, 1.0);
        }
    }
    drawn
}

fn chits(board: &Board, look: &Look, layout: PageLayout) -> String {
    let mut random = board.seed.stream("chit turns");
    let scale = look.chit_units() / chits::RADIUS;
    let drawn = board.spots.iter().filter_map(|spot| {
        let turn = if look.turns_at_random { random.random_range(0..360) } else { 0 };
        Some(put(&chits::id(spot.chit?), layout.centre(spot.hex), turn, scale))
    });
    drawn.collect()
}
