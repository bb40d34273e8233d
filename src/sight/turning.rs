//! Making a set of masks from one, or from an angle and a range.
//!
//! The geometry is the screen's, in which a row is as tall as two columns are wide.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::content::{Mask, Masks};
use crate::grid::{Area, Cell, Facing, Size};

/// The farthest that a made mask reaches, in columns.
pub const MAX_RANGE: i32 = 500;
const USUAL_SIZE: Size = Size::new(35, 21);

/// Fans `degrees` wide and `range` columns long, each with the cells round the viewer.
pub fn fans(degrees: i32, range: i32) -> Masks {
    let narrowest = (f64::from(degrees) / 2.0).to_radians().cos();
    Masks::from_fn(|facing| {
        let (ahead_x, ahead_y) = direction(facing);
        boxed(range, |dx, dy| {
            let (x, y) = (f64::from(dx), f64::from(2 * dy));
            let distance = (x * x + y * y).sqrt();
            dx.abs().max(dy.abs()) <= 1
                || (distance <= f64::from(range) + 0.5
                    && x * ahead_x + y * ahead_y >= distance * narrowest - 1e-9)
        })
    })
}

/// `mask`, which looks `from`, turned to each facing. Opposite masks are exact mirror images.
pub fn turned(mask: &Mask, from: Facing) -> Masks {
    let reach = mask
        .offsets()
        .map(|offset| offset.screen_distance(Cell::new(0, 0)) as i32 + 2)
        .max()
        .unwrap_or(0);
    Masks::from_fn(|to| {
        // The first facing that `to` is a mirror image of, starting from the one that was drawn.
        let shape = |facing: Facing| (facing.delta().0.abs(), facing.delta().1.abs());
        let model = (0..8)
            .map(|eighths| from.turned(eighths))
            .find(|&facing| shape(facing) == shape(to))
            .unwrap_or(to);
        if model == from {
            return mirrored(mask, from, to);
        }
        let (from_x, from_y) = direction(from);
        let (model_x, model_y) = direction(model);
        let (cos, sin) = (from_x * model_x + from_y * model_y, model_x * from_y - model_y * from_x);
        let source = |dx: i32, dy: i32| {
            let (x, y) = (f64::from(dx), f64::from(2 * dy));
            // A little under, so that a cell halfway between two rows goes to the nearer one.
            let row = (x * sin + y * cos) * 0.499;
            ((x * cos - y * sin).round() as i32, row.round() as i32)
        };
        let ink = |dx, dy| {
            let (x, y) = source(dx, dy);
            mask.ink(x, y)
        };
        let rotated =
            boxed(reach, |dx, dy| ink(dx, dy) != '0').burning_where(|dx, dy| ink(dx, dy) == '*');
        mirrored(&rotated, model, to)
    })
}

/// `mask` turned clockwise on square cells. Each cell moves round its ring, so that the mask keeps
/// its number of cells, and each cell its steps from the eye.
pub(crate) fn turned_by_rings(mask: &Mask, eighths: i32) -> Mask {
    let eye = Cell::new(0, 0);
    // Each eighth of a ring is carried onto the eighth before it.
    let back_an_eighth = |Cell { x, y }: Cell, _| match (x * y >= 0, x.abs() >= y.abs()) {
        (true, true) => Cell::new(x, y - x),
        (true, false) => Cell::new(y, y - x),
        (false, true) => Cell::new(x + y, -x),
        (false, false) => Cell::new(x + y, y),
    };
    let ink = |dx, dy| {
        let source = (0..eighths.rem_euclid(8)).fold(Cell::new(dx, dy), back_an_eighth);
        mask.ink(source.x, source.y)
    };
    let reach = mask.offsets().map(|offset| offset.steps_to(eye)).max().unwrap_or(0);
    let size = Size::new(2 * reach + 1, 2 * reach + 1);
    Mask::from_fn(size, Cell::new(reach, reach), |dx, dy| ink(dx, dy) != '0')
        .burning_where(|dx, dy| ink(dx, dy) == '*')
}

/// `mask`, which looks `from`, flipped on each axis on which `to` points the other way.
pub fn mirrored(mask: &Mask, from: Facing, to: Facing) -> Mask {
    let sign = |from: i32, to: i32| if from * to < 0 { -1 } else { 1 };
    let (sx, sy) = (sign(from.delta().0, to.delta().0), sign(from.delta().1, to.delta().1));
    let eye = mask.eye();
    let last = mask.size().area().last();
    let eye = Cell::new(
        if sx < 0 { last.x - eye.x } else { eye.x },
        if sy < 0 { last.y - eye.y } else { eye.y },
    );
    Mask::from_fn(mask.size(), eye, |dx, dy| mask.covers(dx * sx, dy * sy))
        .burning_where(|dx, dy| mask.burns(dx * sx, dy * sy))
}

fn direction(facing: Facing) -> (f64, f64) {
    let scale = if facing.is_diagonal() { FRAC_1_SQRT_2 } else { 1.0 };
    (f64::from(facing.delta().0) * scale, f64::from(facing.delta().1) * scale)
}

/// The shape in the middle of a box of the usual size, or of a larger one if it needs that.
fn boxed(reach: i32, covers: impl Fn(i32, i32) -> bool) -> Mask {
    let origin = Cell::new(0, 0);
    let reach = reach.clamp(2, MAX_RANGE);
    let viewer = Area::spanning(origin, origin);
    let shape = viewer
        .grown(reach, reach / 2 + 1)
        .cells()
        .filter(|cell| covers(cell.x, cell.y))
        .fold(viewer, Area::including);
    let size =
        Size::new(shape.size.width.max(USUAL_SIZE.width), shape.size.height.max(USUAL_SIZE.height));
    let eye = shape
        .local(origin)
        .offset((size.width - shape.size.width) / 2, (size.height - shape.size.height) / 2);
    Mask::from_fn(size, eye, covers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fan_has_its_angle_and_range_on_the_screen() {
        let fans = fans(90, 20);
        let right = &fans[Facing::Right];
        let up = &fans[Facing::Up];
        assert_eq!(
            [(20, 0), (21, 0), (10, 5), (10, 6), (-2, 0)].map(|(x, y)| right.covers(x, y)),
            [true, false, true, false, false]
        );
        assert_eq!(
            [(0, -10), (0, -11), (10, -5), (12, -5)].map(|(x, y)| up.covers(x, y)),
            [true, false, true, false]
        );
    }

    #[test]
    fn on_square_cells_a_turn_keeps_every_cell_and_two_make_a_right_angle() {
        let mask = Mask::parse("0_0_*\n_@__0\n*00_0").unwrap();
        let (diagonal, down) = (turned_by_rings(&mask, 1), turned_by_rings(&mask, 2));
        assert_eq!(diagonal.offsets().count(), mask.offsets().count());
        assert_eq!([(1, 1), (2, 2), (3, 2)].map(|(x, y)| diagonal.ink(x, y)), ['_', '_', '*']);
        for Cell { x, y } in mask.offsets() {
            assert_eq!(down.ink(-y, x), mask.ink(x, y));
        }
    }

    #[test]
    fn a_turned_mask_keeps_its_length_on_the_screen() {
        let beam = Mask::parse("@________").unwrap();
        let turned = turned(&beam, Facing::Right);
        assert_eq!(
            (&turned[Facing::Right], &turned[Facing::Left]),
            (&beam, &Mask::parse("________@").unwrap())
        );
        // Eight columns long and a row thick becomes four rows long and a column to each side.
        let down = [(0, 4), (0, 5), (1, 2), (2, 2), (0, -1)]
            .map(|(x, y)| turned[Facing::Down].covers(x, y));
        assert_eq!(down, [true, false, true, false, false]);
        assert!(turned[Facing::LeftUp].covers(-4, -2) && !turned[Facing::LeftUp].covers(4, 2));
    }
}
