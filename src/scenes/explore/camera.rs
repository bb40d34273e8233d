//! The camera, which leads: it centres the mask, not the player.

use crate::content::Mask;
use crate::grid::{Cell, Size};

/// Where the player stands in a viewport that has `mask` in its middle, kept on screen.
pub fn leading(mask: &Mask, viewport: Size) -> Cell {
    let Size { width, height } = mask.size();
    let first = Cell::new(
        (viewport.width - width + 1).div_euclid(2),
        (viewport.height - height + 1).div_euclid(2),
    );
    viewport.area().clamp(first.offset(mask.eye().x, mask.eye().y))
}

/// One move of a pan: a cell on each axis, or more while there is far to go if it is `eased`.
pub fn pan(from: Cell, to: Cell, eased: bool) -> Cell {
    let stride = |gap: i32| if eased && gap.abs() > 5 { gap / 3 } else { gap.signum() };
    from.offset(stride(to.x - from.x), stride(to.y - from.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(size: Size, eye: Cell) -> Mask {
        let row = |y| {
            (0..size.width)
                .map(|x| if Cell::new(x, y) == eye { '@' } else { '_' })
                .chain(['\n'])
                .collect::<String>()
        };
        Mask::parse(&(0..size.height).map(row).collect::<String>()).unwrap()
    }

    #[test]
    fn the_player_stands_where_the_original_engine_puts_them() {
        for (eye, expected) in [
            ((1, 10), (3, 12)),
            ((33, 10), (35, 12)),
            ((17, 20), (19, 22)),
            ((17, 0), (19, 2)),
            ((7, 14), (9, 16)),
        ] {
            assert_eq!(
                leading(&mask(Size::new(35, 21), eye.into()), Size::new(39, 24)),
                expected.into()
            );
        }
    }

    #[test]
    fn a_mask_larger_than_the_viewport_leaves_the_player_on_screen() {
        assert_eq!(
            leading(&mask(Size::new(71, 41), Cell::new(0, 40)), Size::new(39, 24)),
            Cell::new(0, 23)
        );
    }
}
