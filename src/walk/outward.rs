//! Cells in the order of their steps from somewhere.

use std::collections::VecDeque;

use crate::grid::{BitGrid, Cell, Facing};

/// Each cell that can be reached from one of `sources`, nearest first, with its number of steps.
///
/// A step goes one of the `ways`, to a cell of the `ground` that `is_open` at so many steps.
pub(crate) fn outward(
    mut ground: BitGrid,
    sources: impl IntoIterator<Item = Cell>,
    ways: &[Facing],
    is_open: impl Fn(Cell, i32) -> bool,
) -> impl Iterator<Item = (Cell, i32)> {
    let mut queue: VecDeque<_> = sources.into_iter().map(|cell| (cell, 0)).collect();
    queue.iter().for_each(|&(cell, _)| ground.set(cell, false));
    std::iter::from_fn(move || {
        let (cell, steps) = queue.pop_front()?;
        for next in ways.iter().map(|&way| cell.step(way)) {
            if ground.contains(next) && is_open(next, steps + 1) {
                ground.set(next, false);
                queue.push_back((next, steps + 1));
            }
        }
        Some((cell, steps))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn on_open_ground_the_steps_are_the_greater_of_the_two_distances() {
        let source = Cell::new(2, 1);
        let ground = BitGrid::from_fn(Size::new(7, 4), |_| true);
        let reached: Vec<_> = outward(ground, [source], &Facing::ALL, |_, _| true).collect();
        assert_eq!(reached.len(), 28);
        assert!(reached.is_sorted_by_key(|&(_, steps)| steps));
        for (cell, steps) in reached {
            assert_eq!(steps, (cell.x - 2).abs().max((cell.y - 1).abs()));
        }
    }
}
