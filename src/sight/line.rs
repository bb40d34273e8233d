//! The rule of sight for a single cell, which costs only the length of the line to it.

use crate::grid::{BitGrid, Cell};

/// Whether `target` is seen from `eye`, masks aside. It agrees with [`View`](super::View).
///
/// ```
/// use duskcast::{grid::{BitGrid, Cell, Size}, sight};
///
/// let solid = BitGrid::from_fn(Size::new(9, 1), |cell| cell.x == 3);
/// let is_seen = |x| sight::is_seen(&solid, Cell::new(0, 0), Cell::new(x, 0));
/// assert!(is_seen(3) && !is_seen(4));
/// ```
pub fn is_seen(solid: &BitGrid, eye: Cell, target: Cell) -> bool {
    let shows_it =
        |near: Cell| (near == eye || !solid.contains(near)) && is_clear(solid, eye, near);
    solid.size().contains(eye)
        && solid.size().contains(target)
        && (is_clear(solid, eye, target)
            || solid.contains(target) && towards_eye(eye, target).any(shows_it))
}

/// The neighbours of `cell` that are nearer to `eye`.
#[inline]
pub(crate) fn towards_eye(eye: Cell, cell: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = ((eye.x - cell.x).signum(), (eye.y - cell.y).signum());
    let neighbours = [cell.offset(dx, 0), cell.offset(0, dy), cell.offset(dx, dy)];
    neighbours.into_iter().filter(move |&near| near != cell)
}

fn is_clear(solid: &BitGrid, eye: Cell, target: Cell) -> bool {
    let (sign_x, sign_y) = ((target.x - eye.x).signum(), (target.y - eye.y).signum());
    let (x, y) = (i64::from(target.x - eye.x).abs(), i64::from(target.y - eye.y).abs());
    let mut first_row = 0;
    for a in 0..=x {
        while 2 * (a * y - first_row * x) > x + y {
            first_row += 1;
        }
        for b in (first_row..=y).take_while(|b| 2 * (b * x - a * y) <= x + y) {
            let cell = eye.offset(a as i32 * sign_x, b as i32 * sign_y);
            if solid.contains(cell) && cell != eye && cell != target {
                return false;
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Mask;
    use crate::grid::Size;
    use crate::random::{Dice, Seed};
    use crate::sight::View;

    #[test]
    fn one_cell_is_seen_just_as_in_a_whole_view() {
        let size = Size::new(17, 11);
        let mut random = Seed(1).stream("walls");
        let mut view = View::new();
        for round in 0..300 {
            let solid = BitGrid::from_fn(size, |_| random.percent(5 + round % 40));
            let eye = random.any_of(size.cells()).unwrap();
            view.cast(&solid, eye, &Mask::ellipse(40, 40));
            for cell in size.cells() {
                assert_eq!(is_seen(&solid, eye, cell), view.contains(cell), "{round}: {cell}");
            }
        }
    }
}
