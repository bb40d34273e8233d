//! Number tokens.

use std::collections::BTreeSet;

use super::INK;
use crate::catan::{Board, Chit};
use crate::media::picture::Lettering;

pub const RADIUS: f64 = 25.0;
pub const CARD: &str = "#fffaec";
const RED: &str = "#c4161c";

pub fn id(chit: Chit) -> String {
    format!("chit{}", chit.0)
}

/// One drawing for each number on the board.
pub fn define(board: &Board) -> String {
    let chits: BTreeSet<_> = board.spots.iter().filter_map(|spot| spot.chit).collect();
    chits.into_iter().map(draw).collect::<Vec<_>>().join("\n")
}

fn draw(chit: Chit) -> String {
    // Weight and a thick ring tell the red ones apart in grey.
    let (colour, lettering, ring) = match chit.is_red() {
        true => (RED, Lettering::bold(31.0), 2.6),
        false => (INK, Lettering::regular(27.0), 1.0),
    };
    let radius = RADIUS - ring / 2.0;
    let mut parts = vec![
        format!("<circle r='{radius}' fill='{CARD}' stroke='{colour}' stroke-width='{ring}'/>"),
        lettering.centred().write(&chit.0.to_string(), [0.0, 5.0], colour),
    ];
    // From across the table, each of these is the other.
    if matches!(chit.0, 6 | 9) {
        parts.push(format!("<path d='M-7 8H7' stroke='{colour}' stroke-width='1.7'/>"));
    }
    parts.extend((0..chit.pips()).map(|pip| {
        let x = 2.6 * f64::from(2 * pip + 1 - chit.pips());
        format!("<circle cx='{x:.1}' cy='13.2' r='2' fill='{colour}'/>")
    }));
    format!("<g id='{}'>{}</g>", id(chit), parts.concat())
}
