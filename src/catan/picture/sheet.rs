//! The setup sheet: one page that shows where each piece of the box goes. In millimetres.

use std::collections::BTreeMap;

use super::layout::{PageLayout, Point, SIDE, hexagon, put};
use super::panel::{Item, Panel};
use super::ports::{self, Sign};
use super::terrain::colour;
use super::{INK, Look, chits, definitions, draw, fogged, rounded, sea};
use crate::catan::{Board, Spot, Tile, Verdict};
use crate::media::picture::{Lettering, Paper, Picture};

const MARGIN: f64 = 12.0;
/// From the top margin to the rule under the title.
const HEADER: f64 = 9.0;
const GAP: f64 = 5.0;
/// Widths to try for lists that stand beside the board.
const COLUMNS: [f64; 3] = [54.0, 74.0, 110.0];
/// The most of a page's height that lists under the board may take.
const PANEL_SHARE: f64 = 0.5;
/// Chits are large, to be read at arm's length.
const LOOK: Look = Look { side: SIDE, chit_radius: 42.0, margin: 1.0, turns_at_random: false };

/// A part of the page.
#[derive(Clone, Copy)]
struct Area {
    corner: Point,
    size: [f64; 2],
}

/// One way to share a page between the board and the lists.
struct Plan {
    page: [f64; 2],
    board: Area,
    panel: Panel,
    panel_area: Area,
}

pub fn sheet(board: &Board, verdict: &Verdict, paper: Paper) -> Picture {
    let shown = fogged(board);
    let layout = PageLayout::new(LOOK.margin);
    let [[left, top], [right, bottom]] = sea::bounds(&shown, layout, 3.0);
    let size = [right - left, bottom - top];

    let lists = |width| lists(board, verdict, width);
    let [short, long] = paper.millimetres();
    let mut plan = Plan::under([short, long], lists);
    for page in [[short, long], [long, short]] {
        for other in COLUMNS.map(|width| Plan::beside(page, lists(width))) {
            if other.merit(size) > plan.merit(size) {
                plan = other;
            }
        }
    }

    let scale = plan.board.scale_for(size);
    let slack = [0, 1].map(|axis| (plan.board.size[axis] - size[axis] * scale) / 2.0);
    let origin =
        [0, 1].map(|axis| plan.board.corner[axis] + slack[axis] - [left, top][axis] * scale);
    let parts = [
        format!("<defs>\n{}\n</defs>", definitions(board)),
        header(board, verdict, plan.page[0]),
        placed(&draw(&shown, &LOOK, layout, Sign::Bold), origin, scale),
        placed(&plan.panel.elements, plan.panel_area.corner, plan.panel_scale()),
    ];
    Picture::page(&rounded(&parts.join("\n")), plan.page)
}

impl Area {
    /// All of `page` that is under the title.
    fn body([width, height]: [f64; 2]) -> Self {
        let top = MARGIN + HEADER + GAP;
        Self { corner: [MARGIN, top], size: [width - 2.0 * MARGIN, height - top - MARGIN] }
    }

    /// Two parts along `axis`, of which the second is `length` long.
    fn split(self, axis: usize, length: f64) -> (Self, Self) {
        let mut first = self;
        first.size[axis] -= length + GAP;
        let mut second = self;
        second.corner[axis] += self.size[axis] - length;
        second.size[axis] = length;
        (first, second)
    }

    /// The most that a thing of `size` can be enlarged within it.
    fn scale_for(self, size: [f64; 2]) -> f64 {
        f64::min(self.size[0] / size[0], self.size[1] / size[1])
    }
}

impl Plan {
    fn under(page: [f64; 2], lists: impl Fn(f64) -> Panel) -> Self {
        let body = Area::body(page);
        let panel = lists(body.size[0]);
        let (board, panel_area) = body.split(1, panel.height.min(body.size[1] * PANEL_SHARE));
        Self { page, board, panel, panel_area }
    }

    fn beside(page: [f64; 2], panel: Panel) -> Self {
        let (board, panel_area) = Area::body(page).split(0, panel.width);
        Self { page, board, panel, panel_area }
    }

    /// Lists that overflow are shrunk, so that the sheet stays one page.
    fn panel_scale(&self) -> f64 {
        self.panel_area.scale_for([self.panel.width, self.panel.height]).min(1.0)
    }

    /// Whole-size lists matter most, and then a large board.
    fn merit(&self, board: [f64; 2]) -> (f64, f64) {
        (self.panel_scale(), self.board.scale_for(board))
    }
}

fn placed(elements: &str, [x, y]: Point, scale: f64) -> String {
    format!("<g transform='translate({x:.2} {y:.2}) scale({scale:.5})'>\n{elements}\n</g>")
}

fn header(board: &Board, verdict: &Verdict, page_width: f64) -> String {
    let right = page_width - MARGIN;
    let rule = MARGIN + HEADER;
    let baseline = rule - 2.5;
    let small = Lettering::regular(3.2).flush_right();
    let facts = format!("{}, score {:.3}", board.origin(), verdict.score);
    let title = &board.title;
    let room = right - MARGIN - small.width(&facts) - GAP;
    format!(
        "{}{}<path d='M{MARGIN} {rule}H{right}' stroke='{INK}' stroke-width='.3'/>",
        Lettering::bold(7.0).fitting(title, room).write(title, [MARGIN, baseline], INK),
        small.write(&facts, [right, baseline], INK),
    )
}

/// What to take from the box, and what else the host should know.
fn lists(board: &Board, verdict: &Verdict, width: f64) -> Panel {
    let (hidden, shown): (Vec<_>, Vec<_>) = board.spots.iter().partition(|spot| spot.is_hidden);
    let broken = verdict
        .broken
        .iter()
        .map(|(rule, _)| format!("{rule}, which asks for {}.", rule.meaning()));
    let mut panel = Panel::new(width);
    panel.list("Tiles", &tile_items(&shown));
    panel.list("Chits", &chit_items(&shown));
    panel.list("Ports", &port_items(board));
    panel.list("Fog tiles, face down", &tile_items(&hidden));
    panel.list("Fog chits, face down", &chit_items(&hidden));
    panel.paragraphs("How to play", &board.notes);
    panel.paragraphs("Broken rules", &broken.collect::<Vec<_>>());
    panel
}

/// How many there are of each, in order.
fn tally<T: Ord>(things: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for thing in things {
        *counts.entry(thing).or_default() += 1;
    }
    counts
}

fn tile_items(spots: &[&Spot]) -> Vec<Item> {
    let item = |(tile, count): (Tile, usize)| {
        // Water is drawn as waves alone, on a sea that is not here.
        let ground = format!(
            "<path d='{}' fill='{}' stroke='{INK}' stroke-width='3'/>",
            hexagon([0.0; 2], SIDE),
            colour(tile),
        );
        let name = tile.resource().map_or(tile.name(), |resource| resource.name());
        Item {
            drawing: ground + put(tile.name(), [0.0; 2], 0, 1.0).as_str(),
            radius: SIDE,
            words: format!("{count} {name}"),
        }
    };
    tally(spots.iter().map(|spot| spot.tile)).into_iter().rev().map(item).collect()
}

fn chit_items(spots: &[&Spot]) -> Vec<Item> {
    let item = |(chit, count)| Item {
        drawing: put(&chits::id(chit), [0.0; 2], 0, 1.0),
        radius: chits::RADIUS,
        words: format!("×{count}"),
    };
    tally(spots.iter().filter_map(|spot| spot.chit)).into_iter().map(item).collect()
}

fn port_items(board: &Board) -> Vec<Item> {
    let kinds = board.ports.iter().map(|port| (ports::goods(port), ports::sign(port, Sign::Bold)));
    let item = |((goods, drawing), count)| Item {
        drawing,
        radius: Sign::Bold.radius(),
        words: format!("{count} {goods}"),
    };
    tally(kinds).into_iter().map(item).collect()
}
