//! The land and the sea, the grid, borders, rivers and roads. Each is one path, however large the world.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::{ACROSS, DOWN, DRAWN_PITCH, Map, SHAPED_PITCH, View, WHITE};
use crate::colour::Colour;
use crate::crawl::data::Terrain;
use crate::crawl::world::{PEAK, Plot};
use crate::hex::{Hex, Side};

/// Clockwise, from the one that ends the top side.
const CORNERS: [[i32; 2]; 6] = [[10, -17], [20, 0], [10, 17], [-10, 17], [-20, 0], [-10, -17]];
pub const PAPER: Colour = Colour::hex(0xf8f0d8);

#[derive(Clone, Copy)]
pub enum Line {
    Motif,
    Grid,
    Border,
    Coast,
    River,
    Road,
}

impl Map<'_> {
    pub(super) fn ground(&self, view: View) -> String {
        let mut layers = self.fills(view);
        let is_drawn = view.pitch >= DRAWN_PITCH;
        let [coast, borders] = self.borders(view);
        let lines = [
            (Line::Motif, if is_drawn { self.motifs(view) } else { String::new() }),
            (Line::Grid, if is_drawn { grid(view) } else { String::new() }),
            (Line::Border, borders),
            (Line::Coast, coast),
            (Line::River, ways(view, &self.world.rivers)),
            (Line::Road, ways(view, &self.world.roads)),
        ];
        layers.extend(lines.map(|(line, path)| self.stroked(line, &path, view.pitch)));
        let [x, y] = view.corner;
        let scale = view.pitch / f64::from(ACROSS);
        format!("<g transform='translate({x:.2} {y:.2}) scale({scale:.5})'>\n{layers}</g>\n")
    }

    /// `path` is in the ground's units.
    pub(super) fn stroked(&self, line: Line, path: &str, pitch: f64) -> String {
        let (colour, width, dashes) = match (line, self.is_low_ink) {
            (Line::Motif, false) => ("#241a12", 1.0, ""),
            (Line::Motif, true) => ("#555", 0.7, ""),
            (Line::Grid, false) => ("#241a12", 0.5, ""),
            (Line::Grid, true) => ("#999", 0.4, ""),
            (Line::Border, false) => ("#a83028", 1.5, ""),
            (Line::Border, true) => ("#000", 1.8, ".1 4"),
            (Line::Coast, false) => ("#1c3454", 1.7, ""),
            (Line::Coast, true) => ("#000", 1.6, ""),
            (Line::River, false) => ("#5c9cdc", 3.6, ""),
            (Line::River, true) => ("#a8a8a8", 3.0, ""),
            (Line::Road, false) => ("#7a4420", 2.0, "4 4.5"),
            (Line::Road, true) => ("#000", 1.4, "5 4"),
        };
        let faintness = match (line, self.is_low_ink) {
            (Line::Motif, false) => " stroke-opacity='.5'",
            (Line::Grid, false) => " stroke-opacity='.3'",
            _ => "",
        };
        // On large hexes, lines that grew with them would be heavy.
        let width = (width * (32.0 / pitch).min(1.0) * 100.0).round() / 100.0;
        // Dashes too small to see would take most of the time.
        let manner = match (pitch < DRAWN_PITCH, dashes) {
            (true, _) => format!("stroke-width='{:.2}'", 1.6 * width),
            (false, "") => format!("stroke-width='{width}' stroke-linecap='round'"),
            (false, _) => {
                format!("stroke-width='{width}' stroke-linecap='round' stroke-dasharray='{dashes}'")
            }
        };
        match path {
            "" => String::new(),
            _ => format!("<path fill='none' stroke='{colour}'{faintness} {manner} d='{path}'/>\n"),
        }
    }

    /// With little ink there are only greys, and those only where hexes are too small for drawings.
    pub(super) fn shade(&self, plot: &Plot, pitch: f64) -> Colour {
        let light = (plot.height * 12 / PEAK) as f32;
        match plot.terrain {
            _ if self.is_low_ink && pitch >= DRAWN_PITCH => WHITE,
            Terrain::Ocean if self.is_low_ink => Colour::hex(0xf0f0f0),
            Terrain::Hill if self.is_low_ink => Colour::hex(0xd8d8d8),
            Terrain::Mountain if self.is_low_ink => Colour::hex(0xb0b0b0),
            _ if self.is_low_ink => WHITE,
            Terrain::Ocean => Colour::hex(0x94b8dc).mix(Colour::hex(0xd0e4f0), light * 0.25),
            terrain => terrain.colour().mix(PAPER, 0.6 - light * 0.015),
        }
    }

    /// Each run of one shade down a column is one shape.
    fn fills(&self, view: View) -> String {
        let shade = |hex: Hex| self.shade(&self.world.land[hex], view.pitch);
        let hexes: Vec<_> = view.hexes().map(|hex| (hex, shade(hex))).collect();
        let mut paths = BTreeMap::<Colour, String>::new();
        for run in
            hexes.chunk_by(|a, b| a.0.q == b.0.q && a.1 == b.1).filter(|run| run[0].1 != WHITE)
        {
            let [x, y] = view.units(run[0].0);
            let path = paths.entry(run[0].1).or_default();
            let _ = if view.pitch < SHAPED_PITCH {
                write!(path, "M{} {}h30v{}h-30z", x - 15, y - DOWN, 2 * DOWN * run.len() as i32)
            } else {
                let [down, up] =
                    ["l10 17-10 17", "l-10-17 10-17"].map(|side| side.repeat(run.len()));
                write!(path, "M{} {}h20{down}h-20{up}z", x - 10, y - DOWN)
            };
        }
        // Unblended edges leave no seams, and are many times quicker to fill.
        let fill = |(shade, path)| {
            format!("<path fill='{shade}' shape-rendering='crispEdges' d='{path}'/>\n")
        };
        paths.into_iter().map(fill).collect()
    }

    fn motifs(&self, view: View) -> String {
        let mut path = String::new();
        let marked = self.world.sites.iter().map(|site| site.at);
        let marked: BTreeSet<_> = marked.chain(self.landmarks.iter().copied()).collect();
        for hex in view.hexes() {
            let plot = &self.world.land[hex];
            let motif = self.motif(plot.terrain);
            let has_symbol = view.is_numbered && marked.contains(&hex);
            if !motif.is_empty() && !has_symbol {
                let [x, y] = view.units(hex);
                let _ = write!(path, "M{x} {}{motif}", y + if view.is_numbered { 3 } else { 0 });
            }
        }
        path
    }

    /// A little drawing, as a path from the middle of its hex.
    pub(super) fn motif(&self, terrain: Terrain) -> &'static str {
        match terrain {
            Terrain::Mountain => "m-12 8l8-16 6 10 4-5 6 11m-16-16l1 8",
            Terrain::Hill => "m-11 4q6-12 12 0m-2-3q6-7 11 3",
            Terrain::Forest => "m-5 9v-4h-5l5-11 5 11h-5m11 1v-4h-4l4-10 4 10h-4",
            Terrain::Farmland => "m-8-2l14-3m-13 7l14-3m-13 7l14-3",
            Terrain::Desert => "m-9-1q4-4 8 0m1 5q4-4 8 0m-15 2h.5m11-9h.5",
            Terrain::Marsh => "m-7 5h14m-7 0v-8m-3 8l-2-6m8 6l2-6",
            Terrain::Ash => "m-7-2l4 4m0-4l-4 4m10 0l4 4m0-4l-4 4",
            Terrain::Ocean if self.is_low_ink => "m-9 0q3 4 6 0 3 4 6 0 3 4 6 0",
            Terrain::Ocean | Terrain::Plains => "",
        }
    }

    /// The coast, and the borders of zones on land.
    fn borders(&self, view: View) -> [String; 2] {
        let world = self.world;
        let mut coast = String::new();
        let mut borders = String::new();
        for hex in view.hexes().filter(|&hex| world.is_land(hex)) {
            for side in Side::ALL.into_iter().filter(|&side| world.land.contains(hex.step(side))) {
                match hex.step(side) {
                    next if !world.is_land(next) => trace(view, hex, side, &mut coast),
                    _ if view.pitch < SHAPED_PITCH => {}
                    next if world.land[next].zone != world.land[hex].zone
                        && is_ours(view, hex, side) =>
                    {
                        trace(view, hex, side, &mut borders);
                    }
                    _ => {}
                }
            }
        }
        [coast, borders]
    }
}

fn grid(view: View) -> String {
    let mut path = String::new();
    for hex in view.hexes() {
        let [x, y] = view.units(hex);
        let _ = write!(path, "M{} {y}l10-17h20l10 17", x - 20);
        for side in [Side::SE, Side::S, Side::SW].into_iter().filter(|&it| is_ours(view, hex, it)) {
            trace(view, hex, side, &mut path);
        }
    }
    path
}

/// A side is drawn once: by the lower of its two hexes, unless only one is in view.
fn is_ours(view: View, hex: Hex, side: Side) -> bool {
    matches!(side, Side::NW | Side::N | Side::NE) || !view.area.contains(hex.step(side).cell())
}

fn trace(view: View, hex: Hex, side: Side, path: &mut String) {
    let [x, y] = view.units(hex);
    let from = CORNERS[side.turned(-1) as usize];
    let to = CORNERS[side as usize];
    let _ = write!(path, "M{} {}L{} {}", x + from[0], y + from[1], x + to[0], y + to[1]);
}

/// Curves through the middles of the sides that each way crosses, as far as they are in view.
fn ways(view: View, ways: &[Vec<Hex>]) -> String {
    let middle = |a: Hex, b: Hex| [0, 1].map(|n| (view.units(a)[n] + view.units(b)[n]) / 2);
    let mut drawn = BTreeSet::new();
    let mut path = String::new();
    for way in ways {
        let mut pen = None;
        for (index, &hex) in way.iter().enumerate().filter(|(_, it)| view.area.contains(it.cell()))
        {
            let from = middle(way[index.saturating_sub(1)], hex);
            let to = middle(*way.get(index + 1).unwrap_or(&hex), hex);
            // Dashes laid over dashes would make a solid line.
            if !drawn.insert((hex, from.min(to), from.max(to))) {
                continue;
            }
            if pen != Some(from) {
                let _ = write!(path, "M{} {}", from[0], from[1]);
            }
            let [x, y] = view.units(hex);
            let _ = write!(path, "Q{x} {y} {} {}", to[0], to[1]);
            pen = Some(to);
        }
    }
    path
}
