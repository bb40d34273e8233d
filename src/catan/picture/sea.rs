//! What lies under the tiles: a pale sea that follows the board's outline, and the beaches.

use super::layout::{PageLayout, Point, circle, hexagon, put};
use super::ports;
use super::terrain::{SAND, colour};
use crate::catan::{Board, Tile};
use crate::hex::{Hex, Side};

const RIPPLE: &str = "#6aa3c4";

/// The sea is a disc round each hex: a mere rim round water, and room for a port round land.
fn discs(board: &Board, layout: PageLayout) -> impl Iterator<Item = (Point, f64)> {
    let rim = layout.side * 1.2;
    let harbour = rim.max(layout.apothem() + ports::REACH + 4.0);
    let radius = move |tile| if tile == Tile::Water { rim } else { harbour };
    board.spots.iter().map(move |spot| (layout.centre(spot.hex), radius(spot.tile)))
}

/// The top left and bottom right of the sea, with `border` round it.
pub fn bounds(board: &Board, layout: PageLayout, border: f64) -> [Point; 2] {
    let edge = |axis: usize, way: f64| {
        let reaches = discs(board, layout).map(|(centre, radius)| way * centre[axis] + radius);
        way * (reaches.reduce(f64::max).unwrap_or(0.0) + border)
    };
    [-1.0, 1.0].map(|way| [edge(0, way), edge(1, way)])
}

pub fn draw(board: &Board, layout: PageLayout) -> String {
    let sea = |inset: f64| -> String {
        discs(board, layout).map(|(centre, radius)| circle(centre, radius - inset)).collect()
    };
    let outlines = |is_land: bool| -> String {
        let spots = board.spots.iter().filter(|spot| board.is_land(spot.hex) == is_land);
        spots.map(|spot| hexagon(layout.centre(spot.hex), layout.side)).collect()
    };
    let land = outlines(true);
    [
        format!("<path d='{}' fill='{RIPPLE}'/>", sea(0.0)),
        format!("<path d='{}' fill='{}'/>", sea(1.2), colour(Tile::Water)),
        format!("<path d='{land}' fill='none' stroke='#c9e5f3' stroke-width='24'/>"),
        // Ships are played on the edges of water hexes.
        format!("<path d='{}' fill='none' stroke='{RIPPLE}' stroke-width='1.2'/>", outlines(false)),
        format!("<path d='{land}' fill='none' stroke='#a58d5c' stroke-width='9'/>"),
        format!("<path d='{land}' fill='{SAND}' stroke='{SAND}' stroke-width='7'/>"),
        waves(board, layout),
    ]
    .join("\n")
}

/// The sides of land hexes that face off the board.
fn outer_coasts(board: &Board) -> impl Iterator<Item = (Hex, Side)> {
    let land = board.spots.iter().filter(|spot| spot.tile != Tile::Water);
    land.flat_map(|spot| Side::ALL.map(|side| (spot.hex, side)))
        .filter(|&(hex, side)| board.spot(hex.step(side)).is_none())
}

fn waves(board: &Board, layout: PageLayout) -> String {
    outer_coasts(board)
        .filter(|&(hex, side)| board.ports.iter().all(|port| ports::water(port) != hex.step(side)))
        .map(|(hex, side)| put("wave", layout.beyond(hex, side, 42.0), 0, 1.0))
        .collect()
}
