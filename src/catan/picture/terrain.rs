//! The face of each tile. Its middle is left plain, for the chit.

use super::layout::{APOTHEM, SIDE, hexagon, put};
use crate::catan::Tile;
use crate::media::picture::Lettering;

/// The name of the drawing of a hex under fog.
pub const FOG: &str = "fog";
pub const SAND: &str = "#f7ecce";
/// The side of the coloured part. The sand round it is where roads go.
const FACE: f64 = 94.0;

/// No two are near in lightness, so that they differ in grey too.
pub const fn colour(tile: Tile) -> &'static str {
    match tile {
        Tile::Gold => "#4b3a30",
        Tile::Forest => "#2f6e40",
        Tile::Mine => "#c05f38",
        Tile::Mountain => "#8e97a5",
        Tile::Fields => "#98c95a",
        Tile::Wheat => "#f3c848",
        Tile::Desert => "#eeddb0",
        Tile::Water => "#e6f3fa",
    }
}

/// One drawing for each tile, under its name.
pub fn define() -> String {
    let drawn = Tile::ALL
        .map(|tile| format!("<g id='{}'>{}{}</g>", tile.name(), ground(tile), pattern(tile)));
    format!("{}\n<g id='{FOG}'>{}</g>", drawn.join("\n"), fog())
}

fn fog() -> String {
    let grey = "#8b8f9c";
    let wisps = "M-34-52H14M-8-40H44M-70-6H-36M38 4H72M-46 42H4M-12 54H36";
    format!(
        "<path d='{}' fill='#f1f1f4' stroke='{grey}' stroke-width='2' stroke-dasharray='7 6'/>\
         <path d='{wisps}' stroke='#d3d5dc' stroke-width='6'/>{}",
        hexagon([0.0; 2], FACE),
        Lettering::bold(56.0).centred().write("?", [0.0, 20.0], grey),
    )
}

fn ground(tile: Tile) -> String {
    if tile == Tile::Water {
        return String::new();
    }
    format!(
        "<path d='{}' fill='{SAND}' stroke='#cdb98a' stroke-width='.5'/>\
         <path d='{}' fill='{}' stroke='#6b5836' stroke-width='.8'/>",
        hexagon([0.0; 2], SIDE),
        hexagon([0.0; 2], FACE),
        colour(tile),
    )
}

fn pattern(tile: Tile) -> String {
    match tile {
        Tile::Water => scatter("wave", 1.0, &[(-22, -48), (38, -22), (-44, 6), (4, 0), (18, 46)]),
        Tile::Desert => {
            scatter("dune", 1.0, &[(-14, -56), (38, -24), (-50, 12), (8, 62), (26, 26)])
                + scatter("cactus", 1.1, &[(-42, -24), (64, 2), (-28, 44)]).as_str()
        }
        Tile::Gold => {
            let ring = [(-22, -56), (36, -44), (62, 4), (24, 54), (-36, 46), (-60, -6)];
            scatter("nugget", 1.2, &ring)
                + scatter("nugget", 0.5, &[(6, -40), (38, 24), (-36, 18), (-4, 66), (-46, -40)])
                    .as_str()
                + scatter("glint", 1.0, &[(12, -64), (58, -24), (-34, -26), (-62, 24), (-4, 42)])
                    .as_str()
                + scatter("glint", 0.7, &[(36, -14), (52, 38), (-30, 68)]).as_str()
        }
        Tile::Forest => rows("tree", 1.0, &TREES),
        Tile::Mine => wall(),
        Tile::Mountain => {
            scatter("peak", 1.0, &[(-22, -52), (24, -46)])
                + scatter("peak", 1.05, &[(-55, -9), (55, -9)]).as_str()
                + scatter("peak", 0.75, &[(-43, 29), (43, 29)]).as_str()
                + scatter("peak", 1.15, &[(0, 53)]).as_str()
                + scatter("rock", 1.0, &[(-41, 58), (41, 60), (6, -70)]).as_str()
        }
        Tile::Wheat => furrows() + rows("ear", 0.95, &EARS).as_str(),
        Tile::Fields => {
            let tufts = [(4, -68), (-52, -32), (60, -22), (-76, 2), (36, -14), (-34, 22)];
            scatter(
                "sheep",
                1.15,
                &[(-24, -52), (30, -44), (-52, -4), (56, 10), (-30, 50), (22, 54)],
            ) + scatter("tuft", 1.0, &tufts).as_str()
                + scatter("tuft", 1.0, &[(-56, 30), (48, 38), (-2, 36), (-4, 70), (-24, -28)])
                    .as_str()
        }
    }
}

/// Rows from the back: how far down, and how far to either side of the middle.
const TREES: [(i32, &[i32]); 5] =
    [(-59, &[0, 30]), (-33, &[17, 47]), (-3, &[41, 68]), (27, &[32, 56]), (56, &[0, 30])];
const EARS: [(i32, &[i32]); 5] = [
    (-56, &[0, 18, 36]),
    (-29, &[27, 45, 59]),
    (0, &[36, 54, 72]),
    (27, &[27, 45, 63]),
    (56, &[0, 18, 36]),
];

fn rows(motif: &str, scale: f64, rows: &[(i32, &[i32])]) -> String {
    let mirrored =
        rows.iter().flat_map(|&(y, row)| row.iter().flat_map(move |x| [(-x, y), (*x, y)]));
    let mut places: Vec<_> = mirrored.collect();
    places.dedup();
    scatter(motif, scale, &places)
}

fn scatter(motif: &str, scale: f64, places: &[(i32, i32)]) -> String {
    places.iter().map(|&(x, y)| put(motif, [x.into(), y.into()], 0, scale)).collect()
}

/// How far the face reaches to each side, `y` from its middle. Patterns are cut to this by
/// arithmetic, because a clip would cost a layer of pixels for every hex.
fn half_width(y: f64) -> f64 {
    FACE - 1.5 - y.abs() * SIDE / 2.0 / APOTHEM
}

fn across(y: f64) -> String {
    format!("M-{0:.1} {y:.1}H{0:.1}", half_width(y))
}

fn furrows() -> String {
    let lines: String = (-5..=5).map(|row| across(14.0 * f64::from(row))).collect();
    format!("<path d='{lines}' stroke='#dfab2c' stroke-width='1.4'/>")
}

fn wall() -> String {
    let (width, height) = (28.0, 13.4);
    let mut mortar = String::new();
    let mut shades = [const { String::new() }; 2];
    for row in -6..6_i32 {
        let top = height * f64::from(row);
        let reach = half_width(top).min(half_width(top + height));
        if row > -6 {
            mortar += &across(top);
        }
        for column in -4..4_i32 {
            let left = width * (f64::from(column) + f64::from(row & 1) / 2.0);
            if left.abs() > reach {
                continue;
            }
            mortar += &format!("M{left} {top:.1}v{height}");
            let shade = shades.get_mut((3 * column + row * row + row / 2).rem_euclid(5) as usize);
            if let Some(shade) = shade.filter(|_| left + width <= reach) {
                *shade += &format!("M{left} {top:.1}h{width}v{height}h-{width}z");
            }
        }
    }
    let [light, dark] = shades;
    format!(
        "<path d='{light}' fill='#d0764a'/><path d='{dark}' fill='#ab4e2c'/>\
         <path d='{mortar}' stroke='#ecc3a0' stroke-width='1.3'/>"
    )
}
