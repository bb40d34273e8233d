//! A board as a picture to print and play on. It is drawn with a hex's side as 100, then scaled.

mod chits;
mod layout;
mod look;
mod ports;
mod sea;
mod terrain;
#[cfg(test)]
mod tests;

use rand::RngExt;

use super::{Board, Tile};
use crate::media::picture::{Lettering, Picture};
use layout::{APOTHEM, PageLayout, SIDE, put};
pub use look::Look;

/// Across the flats of a real piece.
const HEX_MILLIMETRES: f64 = 79.0;
/// The white round the sea, and the strip under it for the seed.
const BORDER: f64 = 4.0;
const FOOTER: f64 = 12.0;
const INK: &str = "#2a2119";
/// The small drawings that terrain and ports are made of, each centred on the origin.
const MOTIFS: &str = include_str!("motifs.svg");

/// `look` should have passed [`Look::check`].
pub fn picture(board: &Board, look: &Look) -> Picture {
    let scale = look.side / SIDE;
    let layout = PageLayout::new(look.margin / scale);
    let [[left, top], [right, bottom]] = sea::bounds(board, layout, BORDER);
    let seed = format!("seed {}", board.seed);
    let layers = [
        format!("<defs>\n{}\n</defs>", definitions(board)),
        sea::draw(board, layout),
        tiles(board, look, layout),
        ports::draw(board, layout),
        chits(board, look, layout),
        Lettering::regular(10.0).write(&seed, [left + BORDER, bottom + FOOTER - BORDER], INK),
    ];
    let elements = format!(
        "<g transform='scale({scale}) translate({:.3} {:.3})' \
         stroke-linejoin='round' stroke-linecap='round'>\n{}\n</g>",
        -left,
        -top,
        layers.join("\n"),
    );
    let size = [right - left, bottom + FOOTER - top].map(|length| length * scale);
    Picture::new(&elements, size, HEX_MILLIMETRES / (2.0 * APOTHEM * scale))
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
        if spot.tile != Tile::Water
            || !board.ports.iter().any(|port| ports::water(port) == spot.hex)
        {
            drawn += &put(spot.tile.name(), layout.centre(spot.hex), turn, 1.0);
        }
    }
    drawn
}

fn chits(board: &Board, look: &Look, layout: PageLayout) -> String {
    let mut random = board.seed.stream("chit turns");
    let scale = look.chit_radius / look.side * SIDE / chits::RADIUS;
    let drawn = board.spots.iter().filter_map(|spot| {
        let turn = if look.turns_at_random { random.random_range(0..360) } else { 0 };
        Some(put(&chits::id(spot.chit?), layout.centre(spot.hex), turn, scale))
    });
    drawn.collect()
}
