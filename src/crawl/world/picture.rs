//! A world as a picture.

use std::collections::BTreeMap;

use super::{PEAK, RIVER, World};
use crate::colour::Colour;
use crate::crawl::data::{Data, Role, SiteType, Terrain};
use crate::hex::{Hex, Side};
use crate::media::picture::{Lettering, Picture};

/// From one column of hexes to the next, and half the height of one, in drawing units.
const ACROSS: i32 = 30;
const DOWN: i32 = 17;
/// Clockwise, from the one that ends the top side.
const CORNERS: [[i32; 2]; 6] = [[10, -17], [20, 0], [10, 17], [-10, 17], [-20, 0], [-10, -17]];
/// A larger world is drawn at a smaller scale, and its names, too small to read, are left out.
const LARGEST_IN_FULL: i32 = 128;
const INK: &str = "#241a12";
const PAPER: Colour = Colour::hex(0xf6ecd0);

impl World {
    pub fn picture(&self, data: &Data) -> Picture {
        let size = self.size().width;
        let scale = f64::from(LARGEST_IN_FULL) / f64::from(size.max(LARGEST_IN_FULL));
        let mut layers = vec![self.ground(), self.borders()];
        layers.push(ways(
            &self.rivers,
            &format!("stroke='{}' stroke-width='5'", RIVER.mix(Terrain::Ocean.colour(), 0.5)),
        ));
        layers.push(ways(&self.roads, "stroke='#6a3c1c' stroke-width='3' stroke-dasharray='7 5'"));
        layers.extend(
            self.sites
                .iter()
                .map(|site| badge(&data.sites[site.kind], centre(site.at), site.at == self.start)),
        );
        if size <= LARGEST_IN_FULL {
            layers.push(self.labels(data));
        }
        let (width, height) = (ACROSS * size + 10, DOWN * (2 * size + 1) + 40);
        let caption = format!("Seed {}, {size} by {size} hexes", self.seed);
        layers.push(Lettering::regular(18.0).write(&caption, [10.0, f64::from(height - 13)], INK));
        let height = height + self.key(data, [width, height], &mut layers);
        let elements = format!("<g transform='scale({scale:.4})'>\n{}\n</g>", layers.join("\n"));
        Picture::new(&elements, [width, height].map(|length| f64::from(length) * scale), 0.16)
    }

    /// One path for each shade and one for all the little drawings, however large the world.
    fn ground(&self) -> String {
        let (mut shades, mut motifs) = (BTreeMap::<Colour, String>::new(), String::new());
        for (hex, plot) in self.land.iter() {
            let [x, y] = centre(hex);
            let light = (plot.height * 12 / PEAK) as f32;
            let light = if plot.terrain == Terrain::Ocean {
                0.15 + light * 0.09
            } else {
                0.5 - light * 0.02
            };
            *shades.entry(plot.terrain.colour().mix(PAPER, light)).or_default() +=
                &format!("M{} {}h20l10 17-10 17h-20l-10-17z", x - 10, y - DOWN);
            if !plot.has_river && !plot.has_road && !motif(plot.terrain).is_empty() {
                motifs += &format!("M{x} {y}{}", motif(plot.terrain));
            }
        }
        let fills = shades
            .iter()
            .map(|(shade, path)| format!("<path fill='{shade}' stroke='{shade}' d='{path}'/>\n"));
        fills.collect::<String>()
            + format!(
                "<path fill='none' stroke='{INK}' stroke-opacity='.5' stroke-width='1.3' d='{motifs}'/>"
            ).as_str()
    }

    /// The coast in a firm line, and the borders of zones in a faint one.
    fn borders(&self) -> String {
        let mut coast = String::new();
        let mut borders = String::new();
        for (hex, plot) in self.land.iter().filter(|&(hex, _)| self.is_land(hex)) {
            for side in Side::ALL.into_iter().filter(|&side| self.land.contains(hex.step(side))) {
                let path = match hex.step(side) {
                    next if !self.is_land(next) => &mut coast,
                    next if self.land[next].zone.index() > plot.zone.index() => &mut borders,
                    _ => continue,
                };
                let [x, y] = centre(hex);
                let from = CORNERS[side.turned(-1) as usize];
                let to = CORNERS[side as usize];
                *path += &format!("M{} {}L{} {}", x + from[0], y + from[1], x + to[0], y + to[1]);
            }
        }
        format!(
            "<g fill='none' stroke-linecap='round' stroke-width='2'>\
             <path stroke='#8a2820' stroke-opacity='.45' d='{borders}'/>\
             <path stroke='#1c3454' d='{coast}'/></g>"
        )
    }

    /// What the badges stand for, in rows below `top`. Returns the height that they take.
    fn key(&self, data: &Data, [width, top]: [i32; 2], layers: &mut Vec<String>) -> i32 {
        const CELL: [i32; 2] = [170, 28];
        let kinds = data.sites.ids().filter(|&id| self.sites.iter().any(|site| site.kind == id));
        let (columns, mut rows) = ((width / CELL[0]).max(1), 0);
        for (n, kind) in (0..).zip(kinds.map(|id| &data.sites[id])) {
            rows = n / columns + 1;
            let [x, y] = [22 + n % columns * CELL[0], top + rows * CELL[1] - 16];
            let place = [x + 18, y + RISE].map(f64::from);
            layers.push(badge(kind, [x, y], false));
            layers.push(Lettering::regular(13.0).write(&kind.name, place, INK));
        }
        rows * CELL[1] + 4
    }

    fn labels(&self, data: &Data) -> String {
        let mut taken = Vec::new();
        let mut sites = String::new();
        let mut zones = String::new();
        for site in &self.sites {
            let (lettering, letter, below) = match data.sites[site.kind].role {
                Role::Settlement => (Lettering::bold(13.0), 9, 26),
                _ => (Lettering::regular(10.0), 6, 21),
            };
            let room = self.room(&site.name, letter, site.at, below);
            sites += &label(lettering, &site.name, room, INK);
            taken.extend([room, Room { at: centre(site.at), reach: [12, 12] }]);
        }
        for zone in self.zones.iter() {
            let rooms = self.land.within(zone.centre, 2).map(|hex| {
                let room = self.room(&zone.name, 10, hex, 0);
                let clashes = taken.iter().filter(|other| room.meets(other)).count();
                ((clashes, !self.is_land(hex), hex.distance(zone.centre)), room)
            });
            let Some((_, room)) = rooms.min_by_key(|&(cost, _)| cost) else { continue };
            zones += &label(Lettering::regular(13.0), &zone.name.to_uppercase(), room, "#8a2820");
            taken.push(room);
        }
        zones + sites.as_str()
    }

    /// Where `text` goes, with letters about so wide, kept within the map.
    fn room(&self, text: &str, letter: i32, hex: Hex, below: i32) -> Room {
        let [x, y] = centre(hex);
        let half = letter * text.chars().count() as i32 / 2;
        let is_off_foot = y + below > DOWN * (2 * self.size().height + 1);
        let y = if is_off_foot { y - below + 2 * RISE } else { y + below };
        Room {
            at: [x.min(ACROSS * self.size().width - half).max(half), y - RISE],
            reach: [half, 7],
        }
    }
}

/// From the foot of a line of letters to its middle.
const RISE: i32 = 4;

/// The box that a name or a badge takes: its middle, and half its width and height.
#[derive(Clone, Copy)]
struct Room {
    at: [i32; 2],
    reach: [i32; 2],
}

impl Room {
    fn meets(&self, other: &Self) -> bool {
        (0..2).all(|n| (self.at[n] - other.at[n]).abs() < self.reach[n] + other.reach[n])
    }
}

fn badge(kind: &SiteType, [x, y]: [i32; 2], is_home: bool) -> String {
    let (fill, letter) = match kind.role {
        _ if is_home => ("#ffc860", INK),
        Role::Settlement => ("#fff", INK),
        Role::Source => ("#b01818", "#fff"),
        Role::Vault => ("#6a30a0", "#fff"),
        _ => ("#4a3c34", "#fff"),
    };
    let place = [f64::from(x), f64::from(y) + 4.5];
    format!(
        "<circle cx='{x}' cy='{y}' r='{}' fill='{fill}' stroke='{INK}' stroke-width='1.5'/>",
        9 + kind.size
    ) + Lettering::bold(12.0).centred().write(&kind.glyph.to_string(), place, letter).as_str()
}

fn label(lettering: Lettering, text: &str, Room { at: [x, y], .. }: Room, ink: &str) -> String {
    let words = lettering.centred().write(text, [x, y + RISE].map(f64::from), ink);
    // The stroke is in the font's own units, of which a letter is some two thousand high.
    format!(
        "<g stroke='{PAPER}' stroke-width='420' stroke-linejoin='round' \
         stroke-opacity='.8'>{words}</g>{words}"
    )
}

fn centre(hex: Hex) -> [i32; 2] {
    [hex.q * ACROSS + 20, (hex.y() + 1) * DOWN]
}

/// Curves through the middles of the sides that each way crosses.
fn ways(ways: &[Vec<Hex>], stroke: &str) -> String {
    let mut path = String::new();
    for way in ways {
        let points: Vec<_> = way.iter().copied().map(centre).collect();
        let [x, y] = points[0];
        let [last_x, last_y] = points[points.len() - 1];
        path += &format!("M{x} {y}");
        for ([x, y], [next_x, next_y]) in points.iter().zip(&points[1..]) {
            path += &format!("Q{x} {y} {} {}", (x + next_x) / 2, (y + next_y) / 2);
        }
        path += &format!("L{last_x} {last_y}");
    }
    format!("<path fill='none' stroke-linecap='round' {stroke} d='{path}'/>")
}

/// A little drawing, as a path from the middle of its hex.
fn motif(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Mountain => "m-13 8l9-18 6 11 4-6 7 13m-17-18l1 9",
        Terrain::Hill => "m-11 4q6-12 12 0m-2-3q6-7 11 3",
        Terrain::Forest => "m-5 9v-4h-5l5-11 5 11h-5m11 1v-4h-4l4-10 4 10h-4",
        Terrain::Farmland => "m-8-3l14-3m-13 7l14-3m-13 7l14-3",
        Terrain::Desert => "m-9 0q4-4 8 0m1 5q4-4 8 0",
        Terrain::Marsh => "m-7 5h14m-7 0v-8m-3 8l-2-6m8 6l2-6",
        Terrain::Ocean | Terrain::Plains | Terrain::Ash => "",
    }
}
