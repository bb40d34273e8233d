//! What a page shows besides the picture: where to cut, what it joins, and a ruler. In millimetres.

use super::Lettering;
use super::tiling::{MARGIN, Place, Tiling};

const INK: &str = "#222";
const SMALL: Lettering = Lettering::regular(2.5);

/// SVG elements to lay over page `index`.
pub fn marks(tiling: &Tiling, index: usize, place: Place) -> String {
    let [width, height] = tiling.window();
    let [left, top] = tiling.origin(place);
    let page = index + 1;
    let pages = tiling.pages.len();
    let advice = [
        format!("Page {page} of {pages}. Print at actual size."),
        "Cut on the dashes; match the ticks.".to_owned(),
    ];
    let cuts = [frame(tiling.size(place)), joins(tiling, place)];
    let footer = [
        Lettering::bold(7.0).write(&name(place), [0.0, height + 12.5], INK),
        SMALL.write(&advice[0], [21.0, height + 9.3], INK),
        SMALL.write(&advice[1], [21.0, height + 12.8], INK),
        ruler(width - 110.0, height + 10.0),
    ];
    format!(
        "<g transform='translate({left} {top})'>{}</g>\
         <g transform='translate({MARGIN} {MARGIN})'>{}</g>",
        cuts.concat(),
        footer.concat(),
    )
}

/// As in a spreadsheet: B3 is the second column of the third row.
fn name([column, row]: Place) -> String {
    let letter = |index: i32| char::from(b'A' + (index % 26) as u8);
    let first = (column >= 26).then(|| letter(column / 26 - 1));
    format!("{}{}", String::from_iter(first.into_iter().chain([letter(column)])), row + 1)
}

/// Dashes just outside the part, so that the cut takes them away, and crop marks at its corners.
fn frame([width, height]: [f64; 2]) -> String {
    let (right, bottom) = (width + 0.1, height + 0.1);
    format!(
        "<g fill='none' stroke='{INK}' stroke-width='.2'>\
         <path d='M-.1 -.1H{right}V{bottom}H-.1Z' stroke-dasharray='1.5 1.5'/>\
         <path d='M-3 0H0V-3M{width} -3V0h3M-3 {height}H0v3M{width} {height}h3m-3 0v3'/></g>"
    )
}

/// On each edge that meets another page: that page's name, and ticks that cross the cut.
fn joins(tiling: &Tiling, [column, row]: Place) -> String {
    let [width, height] = tiling.size([column, row]);
    let edges = [
        ([column, row - 1], [width / 2.0, 0.0], 0, width, -1.2),
        ([column, row + 1], [width / 2.0, height], 0, width, 3.0),
        ([column - 1, row], [0.0, height / 2.0], -90, height, -1.2),
        ([column + 1, row], [width, height / 2.0], 90, height, -1.2),
    ];
    let shared = edges.into_iter().filter(|(neighbour, ..)| tiling.pages.contains(neighbour));
    let drawn = shared.map(|(neighbour, [x, y], turn, length, baseline)| {
        let ticks = [-0.4, -0.15, 0.15, 0.4].map(|share| format!("M{:.2} -2v4", share * length));
        format!(
            "<g transform='translate({x} {y}) rotate({turn})'>\
             <path d='{}' stroke='{INK}' stroke-width='.2'/>{}</g>",
            ticks.concat(),
            SMALL.centred().write(&format!("joins {}", name(neighbour)), [0.0, baseline], INK),
        )
    });
    drawn.collect::<Vec<_>>().concat()
}

/// Ten centimetres, which show at once whether the printer has shrunk the page.
fn ruler(x: f64, y: f64) -> String {
    let ticks = (0..=20).map(|half| format!("M{} 0v-{}", 5 * half, [3.0, 1.5][half % 2]));
    let numbers = [(0.0, "0"), (50.0, "5"), (100.0, "10 cm")]
        .map(|(x, number)| SMALL.centred().write(number, [x, 3.0], INK));
    format!(
        "<g transform='translate({x} {y})'>\
         <path d='M0 0H100{}' stroke='{INK}' stroke-width='.2'/>{}</g>",
        ticks.collect::<Vec<_>>().concat(),
        numbers.concat(),
    )
}
