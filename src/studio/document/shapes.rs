//! The cells of the shapes that the tools draw.

use crate::grid::{Area, Cell};

/// The outline of `area`.
pub fn rectangle(area: Area) -> Vec<Cell> {
    let (first, last) = (area.first, area.last());
    let across = (first.x..=last.x).flat_map(|x| [Cell::new(x, first.y), Cell::new(x, last.y)]);
    across
        .chain((first.y..=last.y).flat_map(|y| [Cell::new(first.x, y), Cell::new(last.x, y)]))
        .collect()
}

/// The outline of the ellipse that fills `area`, with no gap that a walker or a fill could get through.
pub fn ellipse(area: Area) -> Vec<Cell> {
    let (width, height) = (i64::from(area.size.width), i64::from(area.size.height));
    // How many cells of a row lie outside on each side; all of them, above and below the ellipse.
    let inset = |y: i64| {
        let room = height.pow(2) - (2 * y + 1 - height).pow(2);
        let span = (room.max(0) * width.pow(2) / height.pow(2)).isqrt();
        if room > 0 { ((width - span) / 2).min((width - 1) / 2) } else { width }
    };
    let rows = (0..height).flat_map(|y| {
        let reach = (inset(y - 1).max(inset(y + 1)) - 1).max(inset(y)).min(width - 1 - inset(y));
        (inset(y)..=reach)
            .flat_map(move |x| [x, width - 1 - x].map(|x| area.first.offset(x as i32, y as i32)))
    });
    rows.collect()
}
