//! Blocks, shades and Braille, by arithmetic: a font's blocks leave seams, and ours has no Braille.

use crate::grid::{Cell, Grid, Size};

/// For `▖` to `▟`, a bit for each quarter in reading order.
const QUARTERS: [u8; 10] = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];
/// The bit of each dot of a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];

/// The share of each pixel that `glyph` covers, if it is one of these.
pub fn coverage(glyph: char, cell: Size) -> Option<Grid<f32>> {
    let after = |first: char| glyph as i32 - first as i32;
    // Positions are in eighths of the cell, from its top left.
    let filled = |covers: &dyn Fn(i32, i32) -> bool| {
        Grid::from_fn(cell, |pixel| {
            let eighths = (0..64).map(|n| Cell::new(8 * pixel.x + n % 8, 8 * pixel.y + n / 8));
            eighths.filter(|at| covers(at.x / cell.width, at.y / cell.height)).count() as f32 / 64.0
        })
    };
    Some(match glyph {
        '▀' => filled(&|_, y| y < 4),
        '▁'..='█' => filled(&|_, y| y >= 7 - after('▁')),
        '▉'..='▏' => filled(&|x, _| x < 7 - after('▉')),
        '▐' => filled(&|x, _| x >= 4),
        '░'..='▓' => Grid::new(cell, (after('░') + 1) as f32 / 4.0),
        '▔' => filled(&|_, y| y < 1),
        '▕' => filled(&|x, _| x >= 7),
        '▖'..='▟' => {
            filled(&|x, y| QUARTERS[after('▖') as usize] >> (y / 4 * 2 + x / 4) & 1 == 1)
        }
        '\u{2800}'..='\u{28ff}' => filled(&|x, y| {
            let is_raised = after('\u{2800}') >> DOTS[y as usize / 2][x as usize / 4] & 1 == 1;
            is_raised && matches!(x % 4, 1 | 2) && y % 2 == 0
        }),
        _ => return None,
    })
}
