//! A map as a picture: a title, a legend, and the levels laid out like books on shelves.

use std::collections::BTreeMap;

use super::labels::labels;
use super::marks::Mark;
use super::{View, terrains};
use crate::atlantis::game::Game;
use crate::atlantis::rules::geography::{Direction, Level, RegionId};
use crate::atlantis::rules::words::{Word, titled};
use crate::atlantis::rules::{Id, Terrain};
use crate::colour::Colour;
use crate::media::picture::{Lettering, Picture};

/// From one x to the next, and from one y to the next.
const COLUMN: i32 = 24;
const ROW: i32 = 14;
/// A hex's corners, clockwise from the west end of its top, so that side `n` starts at corner `n`.
const CORNERS: [(i32, i32); 6] = [(-8, -14), (8, -14), (16, 0), (8, 14), (-8, 14), (-16, 0)];
const HEX: &str = "m-8-14h16l8 14-8 14h-16l-8-14z";
const MARGIN: i32 = 44;
const LEGEND_ENTRY: i32 = 140;
const LEAST_WIDTH: i32 = 5 * LEGEND_ENTRY;
/// A larger world is drawn small, and without the symbols and labels that could not be read.
const MOST_DETAILED: usize = 70_000;
const SMALL_SCALE: f64 = 0.25;
const PIXEL_MILLIMETRES: f64 = 0.2;

pub const INK: &str = "#1c1a22";
const FAINT_INK: &str = "#6a6672";
const WHITE: Colour = Colour::hex(0xffffff);
const SHALLOWS: Colour = Colour::hex(0x6db3d6);
const UNCOLOURED: Colour = Colour::hex(0x9a9aa2);

pub fn picture(game: &Game, view: View) -> Picture {
    let levels = &game.levels[Level::SURFACE..];
    let map = Map { game, view, is_detailed: game.regions.len() <= MOST_DETAILED };
    let width = levels.iter().map(|level| size(level).0).fold(LEAST_WIDTH, i32::max);
    let (mut elements, mut top) = map.heading(width);
    let (mut left, mut bottom) = (0, top);
    for level in levels {
        let (across, down) = size(level);
        if left + across > width {
            (left, top) = (0, bottom);
        }
        elements += &placed(left, top + MARGIN + ROW, &map.level(level));
        left += across + 2 * MARGIN;
        bottom = bottom.max(top + down + 2 * MARGIN);
    }
    let scale = if map.is_detailed { 1.0 } else { SMALL_SCALE };
    let whole = format!("<g transform='scale({scale})'>{}</g>", placed(MARGIN, 0, &elements));
    let size = [width + 2 * MARGIN, bottom].map(|length| f64::from(length) * scale);
    Picture::new(&whole, size, PIXEL_MILLIMETRES)
}

struct Map<'a> {
    game: &'a Game,
    view: View,
    is_detailed: bool,
}

impl Map<'_> {
    /// The title and the legend, and how far down they reach. Each symbol is defined here once.
    fn heading(&self, width: i32) -> (String, i32) {
        let game = self.game;
        let mut svg = Lettering::bold(26.0).write(&self.view.title(game), point(0, MARGIN), INK);
        let mut entries = Vec::new();
        for id in terrains(game, game.region_ids().skip(1)).into_keys() {
            let terrain = &game.rules[id];
            let id = id.index();
            let colour = self.colour(terrain);
            let ink =
                colour.mix(if colour.brightness() < 100 { WHITE } else { Colour::NIGHT }, 0.4);
            let symbol = terrain.symbol.to_string();
            let symbol = Lettering::regular(13.0).centred().write(&symbol, point(0, 4), &css(ink));
            let hex =
                format!("<path d='M0 0{HEX}' fill='{}'/><g id='t{id}'>{symbol}</g>", css(colour));
            entries.push((hex, terrain.name.as_str()));
        }
        entries.extend(self.view.key(game).map(|mark| (badge(mark), mark.meaning())));
        let in_row = width / LEGEND_ENTRY;
        let mut y = 0;
        for (nth, (sample, meaning)) in (0..).zip(entries) {
            y = MARGIN + 36 + nth / in_row * 34;
            let words = Lettering::regular(14.0).write(meaning, point(22, 5), INK);
            svg += &placed(16 + nth % in_row * LEGEND_ENTRY, y, &(sample + words.as_str()));
        }
        (svg, y + 2 * ROW)
    }

    fn level(&self, level: &Level) -> String {
        let title = Lettering::bold(18.0).write(&titled(&level.name), point(0, -28), INK);
        let land = [self.ground(level), self.borders(level), self.walls(level)].concat();
        [title, numbers(level), land, self.features(level)].concat()
    }

    /// One path for each colour, however many hexes have it.
    fn ground(&self, level: &Level) -> String {
        let game = self.game;
        let mut symbols = String::new();
        let mut paths = BTreeMap::<_, String>::new();
        for region in level.regions() {
            let (x, y) = centre(level, region);
            let terrain = &game.rules[game[region].terrain];
            let mut colour = self.colour(terrain);
            if game[region].terrain != game.rules.known.ocean {
                if self.is_detailed {
                    let id = game[region].terrain.index();
                    symbols += &format!("<use xlink:href='#t{id}' x='{x}' y='{y}'/>");
                }
            } else if game.exits(region).any(|(_, next)| !game.is_water(next)) {
                colour = colour.mix(SHALLOWS, 0.25);
            }
            *paths.entry(css(colour)).or_default() += &format!("M{x} {y}{HEX}");
        }
        let path = |(fill, path)| format!("<path fill='{fill}' d='{path}'/>");
        let paths: String = paths.into_iter().map(path).collect();
        format!("<g stroke='#000' stroke-opacity='.07'>{paths}</g>{symbols}")
    }

    /// The coast, and a lighter line where the name of the land changes.
    fn borders(&self, level: &Level) -> String {
        let game = self.game;
        let mut coast = String::new();
        let mut provinces = String::new();
        for region in level.regions().filter(|&region| !game.is_water(region)) {
            for (way, next) in game.exits(region) {
                let path = match game.is_water(next) {
                    true => &mut coast,
                    false if region < next && game[region].name != game[next].name => {
                        &mut provinces
                    }
                    false => continue,
                };
                *path += &side(level, region, way);
            }
        }
        format!(
            "<g fill='none' stroke='{INK}' stroke-linecap='round'>\
             <path stroke-opacity='.3' d='{provinces}'/><path stroke-width='2' d='{coast}'/></g>"
        )
    }

    fn walls(&self, level: &Level) -> String {
        let of = |region: RegionId| {
            self.game[region].walls.iter().map(move |way| side(level, region, way))
        };
        match level.regions().flat_map(of).collect::<String>() {
            path if path.is_empty() => path,
            path => {
                format!("<path stroke='{INK}' stroke-width='4' stroke-linecap='round' d='{path}'/>")
            }
        }
    }

    fn features(&self, level: &Level) -> String {
        let first = |region| self.view.features(self.game, region).into_iter().next();
        let features =
            level.regions().filter_map(|region| Some((centre(level, region), first(region)?)));
        let features: Vec<_> = features.collect();
        let badges =
            features.iter().map(|&((x, y), ref feature)| placed(x, y, &badge(feature.mark)));
        badges.chain(self.is_detailed.then(|| labels(&features))).collect()
    }

    /// Paler where the terrain is only the background.
    fn colour(&self, terrain: &Terrain) -> Colour {
        let paleness = if self.view == View::Geo { 0.12 } else { 0.5 };
        terrain.colour.unwrap_or(UNCOLOURED).mix(WHITE, paleness)
    }
}

/// Coordinates along the top and down the left.
fn numbers(level: &Level) -> String {
    let write = |number: i32, x, y| {
        Lettering::regular(11.0).centred().write(&number.to_string(), point(x, y), FAINT_INK)
    };
    let across = (0..level.width).step_by(2).map(|x| write(x, 16 + x * COLUMN, -6));
    across.chain((0..level.height).step_by(2).map(|y| write(y, -16, ROW + y * ROW + 4))).collect()
}

fn badge(mark: Mark) -> String {
    let (fill, path) = match mark {
        Mark::Start => {
            ("#ffd43b", "M0-13l3.5 8.2 8.9.8-6.7 5.9 1.9 8.6L0 6l-7.6 4.5 1.9-8.6-6.7-5.9 8.9-.8z")
        }
        Mark::City => ("#e03131", "M-8 7v-14h4v3h2v-3h4v3h2v-3h4v14z"),
        Mark::Town => ("#ffa94d", "M-5.5 6v-7l5.5-6 5.5 6v7z"),
        Mark::Village => ("#fff", "M-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0z"),
        Mark::Monsters => ("#e03131", "M-8-9l5 4h6l5-4v8l-8 9-8-9z"),
        Mark::Lair => ("#e03131", "M-8 7v-6a8 8 0 0 1 16 0v6h-5v-5a3 3 0 0 0-6 0v5z"),
        Mark::EmptyLair => ("#fff", "M-8 7v-6a8 8 0 0 1 16 0v6z"),
        Mark::Shaft => ("#ffd43b", "M-8-6h16l-8 14z"),
        Mark::Shrine => ("#22b8cf", "M-6 8l2-13 4-5 4 5 2 13z"),
        Mark::Gate => ("#9c36e0", "M0-9l8 9-8 9-8-9z"),
    };
    format!("<path fill='{fill}' stroke='{INK}' stroke-width='1.3' d='{path}'/>")
}

fn size(level: &Level) -> (i32, i32) {
    (level.width * COLUMN + 8, (level.height + 1) * ROW)
}

fn centre(level: &Level, region: RegionId) -> (i32, i32) {
    let (x, y) = level.coordinates(region);
    (16 + x * COLUMN, ROW + y * ROW)
}

fn side(level: &Level, region: RegionId, way: Direction) -> String {
    let (x, y) = centre(level, region);
    let [from, to] = [way, way.turned(1)].map(|way| CORNERS[way.index()]);
    format!("M{} {}L{} {}", x + from.0, y + from.1, x + to.0, y + to.1)
}

fn placed(x: i32, y: i32, elements: &str) -> String {
    format!("<g transform='translate({x} {y})'>{elements}</g>\n")
}

fn point(x: i32, y: i32) -> [f64; 2] {
    [x.into(), y.into()]
}

fn css(Colour { r, g, b }: Colour) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
