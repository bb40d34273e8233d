//! Finds room for the labels of a picture.

use std::collections::HashSet;

use super::marks::{Feature, Mark};
use super::picture::INK;
use crate::media::picture::Lettering;

/// Room is claimed in squares of this many pixels.
const SQUARE: i32 = 3;
/// About how wide a letter is, in percent of its size.
const LETTER_WIDTH: i32 = 60;

/// The middle of a box, and half its width and height.
type Area = ((i32, i32), (i32, i32));

/// Each label goes on a side of its badge where it hides nothing, the most important first.
/// One with no room is left out, but for a start city's.
pub fn labels(features: &[((i32, i32), Feature)]) -> String {
    let badge =
        |(centre, feature): &(_, Feature)| (*centre, (radius(feature.mark), radius(feature.mark)));
    let mut taken: HashSet<_> = features.iter().map(badge).flat_map(squares).collect();
    let mut labelled: Vec<_> =
        features.iter().filter(|(_, feature)| !feature.label.is_empty()).collect();
    labelled.sort_by_key(|(_, feature)| feature.mark);

    let mut svg = String::new();
    for &((x, y), Feature { mark, ref label, .. }) in labelled {
        let (size, lettering) = match mark {
            Mark::Start => (15, Lettering::bold(14.0)),
            _ => (10, Lettering::regular(10.0)),
        };
        let half = (label.chars().count() as i32 * size * LETTER_WIDTH / 200, size / 2 - 1);
        let (across, down) = (half.0 + radius(mark) + SQUARE, half.1 + radius(mark) + SQUARE);
        let sides = [(x, y + down), (x, y - down), (x + across, y), (x - across, y)];
        let is_free = |&side: &_| squares((side, half)).all(|square| !taken.contains(&square));
        let forced = (mark == Mark::Start).then_some(sides[0]);
        if let Some((x, y)) = sides.into_iter().find(is_free).or(forced) {
            taken.extend(squares(((x, y), half)));
            svg += &lettering.centred().write(label, [x, y + half.1].map(f64::from), INK);
        }
    }
    // A white edge keeps them clear of the ground. It is in the font's units, 2048 to the size.
    format!(
        "<g stroke='#fff' stroke-width='520' stroke-linejoin='round' paint-order='stroke'>{svg}</g>"
    )
}

fn radius(mark: Mark) -> i32 {
    match mark {
        Mark::Start => 10,
        Mark::Village => 4,
        _ => 7,
    }
}

fn squares(((x, y), (across, down)): Area) -> impl Iterator<Item = (i32, i32)> {
    let span = |middle: i32, half: i32| {
        (middle - half).div_euclid(SQUARE)..=(middle + half).div_euclid(SQUARE)
    };
    span(x, across).flat_map(move |column| span(y, down).map(move |row| (column, row)))
}
