//! The little map of a region and its neighbours in a `MAP` template, with its figures beside it.

use super::{Offer, Place, RegionReport, Settlement};
use crate::atlantis::rules::words::Word;

const FRAME: [&str; 13] = [
    r"         ____          ",
    r" nw     /    \     ne  ",
    r"   ____/      \____    ",
    r"  /    \      /    \   ",
    r" /      \____/      \  ",
    r" \      /    \      /  ",
    r"  \____/      \____/   ",
    r"  /    \      /    \   ",
    r" /      \____/      \  ",
    r" \      /    \      /  ",
    r"  \____/      \____/   ",
    r"       \      /        ",
    r" sw     \____/     se  ",
];
/// The row and column of each hex's inside, by direction, and then of the middle one.
const INSIDES: [(usize, usize); 6] = [(2, 8), (4, 14), (8, 14), (10, 8), (8, 2), (4, 2)];
const MIDDLE: (usize, usize) = (6, 8);
const INSIDE_WIDTH: usize = 6;

pub fn lines(region: &RegionReport) -> Vec<String> {
    let mut map: Vec<Vec<char>> = FRAME.iter().map(|row| row.chars().collect()).collect();
    let mut fill = |(row, column): (usize, usize), place: &Place, town: &Option<Settlement>| {
        let [upper, lower] = pattern(&place.terrain);
        let rows = [town.as_ref().map_or(upper, |town| &town.name), lower];
        for (row, text) in map[row..].iter_mut().zip(rows) {
            row[column..column + INSIDE_WIDTH]
                .iter_mut()
                .zip(text.chars())
                .for_each(|(cell, c)| *cell = c);
        }
    };
    fill(MIDDLE, &region.place, &region.town);
    for exit in &region.exits {
        fill(INSIDES[exit.direction.index()], &exit.place, &exit.town);
    }
    let figures = figures(region);
    let line = |index: usize| {
        let left: String = map.get(index).into_iter().flatten().collect();
        let right = figures.get(index).map_or("", String::as_str);
        format!("{left:width$}{right}", width = FRAME[0].len()).trim_end().to_owned()
    };
    (0..figures.len().max(map.len())).map(line).collect()
}

fn pattern(terrain: &str) -> [&'static str; 2] {
    match terrain {
        "ocean" | "lake" | "deadwater" => ["  ~ ~ ", " ~ ~  "],
        "forest" | "underforest" | "deepforest" => ["  ^ ^ ", " ^ ^  "],
        "mountain" | "volcano" => [r" /\/\ ", r"/  \ \"],
        "swamp" => ["  v v ", " v v  "],
        "jungle" => ["  @ @ ", " @ @  "],
        "desert" | "cavern" | "grotto" => ["  . . ", " . .  "],
        "tundra" => ["  ' ' ", " ' '  "],
        "hill" | "barren" => ["  * * ", " * *  "],
        "nexus" => [" !!!! ", " !!!! "],
        _ => ["", ""],
    }
}

fn figures(region: &RegionReport) -> Vec<String> {
    let mut lines = vec![String::new()];
    lines.extend(region.weather.map(|[_, next]| format!("Next {}", next.word())));
    lines.push(format!("Tax  {:5}", region.people.as_ref().map_or(0, |people| people.tax)));
    lines.extend(region.has_work().then(|| format!("Ente {:5}", region.entertainment)));
    let wage = region.wage_tenths;
    let most = region.most_wages;
    lines.push(format!("Wage {:5}.{} (max {most})", wage / 10, wage % 10));
    let offer = |offer: &Offer| {
        let amount = offer.amount.map_or("unlim".into(), |amount| amount.to_string());
        format!("{amount:>5} {:>4} @ {:3}", offer.label.abbr, offer.price)
    };
    let products =
        region.products.iter().map(|goods| format!("{:5} {:>4}", goods.count, goods.label.abbr));
    let lists: [(_, Vec<_>); 3] = [
        ("Want", region.wanted.iter().map(offer).collect()),
        ("Sell", region.for_sale.iter().map(offer).collect()),
        ("Prod", products.collect()),
    ];
    for (heading, rows) in lists.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.push(String::new());
        let headings = std::iter::once(heading).chain(std::iter::repeat(""));
        lines.extend(headings.zip(rows).map(|(heading, row)| format!("{heading:4} {row}")));
    }
    lines.extend(region.gate.map(|gate| format!("Gate {:4}", gate.number)));
    lines
}
