use pathfinding::directed::{astar::astar, dijkstra::dijkstra};

use super::leads_on;
use crate::grid::{Cell, Facing};

/// A diagonal costs about √2 straight steps, so that paths do not zigzag.
const STRAIGHT: i32 = 5;
const DIAGONAL: i32 = 7;

/// A shortest way from `from` to `to`: the cells to step on, without `from`.
///
/// ```
/// use duskcast::grid::{Cell, Size};
/// use duskcast::walk;
///
/// let pillar = Cell::new(1, 0);
/// let open = |cell| Size::new(3, 2).contains(cell) && cell != pillar;
/// let way = walk::path(Cell::new(0, 0), Cell::new(2, 0), open);
/// assert_eq!(way, Some(vec![Cell::new(1, 1), Cell::new(2, 0)]));
/// ```
pub fn path(from: Cell, to: Cell, open: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    if from != to && !open(to) {
        return None;
    }
    // A straight line is as short as any, and is the way that a player expects.
    let line = from.line_to(to);
    if line.windows(2).all(|pair| moves(pair[0], &open).any(|(cell, _)| cell == pair[1])) {
        return Some(without_start(line));
    }
    let estimate = |cell: &Cell| {
        let (dx, dy) = ((cell.x - to.x).abs(), (cell.y - to.y).abs());
        DIAGONAL * dx.min(dy) + STRAIGHT * (dx - dy).abs()
    };
    astar(&from, |&cell| moves(cell, &open), estimate, |&cell| cell == to)
        .map(|(cells, _)| without_start(cells))
}

/// A shortest way to the nearest cell that is `wanted`: the cells to step on, without `from`.
///
/// ```
/// use duskcast::grid::{Cell, Size};
/// use duskcast::walk;
///
/// let open = |cell| Size::new(9, 1).contains(cell);
/// let is_an_end = |cell: Cell| cell.x == 0 || cell.x == 8;
/// let way = walk::path_to_nearest(Cell::new(6, 0), is_an_end, open);
/// assert_eq!(way, Some(vec![Cell::new(7, 0), Cell::new(8, 0)]));
/// ```
pub fn path_to_nearest(
    from: Cell,
    wanted: impl Fn(Cell) -> bool,
    open: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    dijkstra(&from, |&cell| moves(cell, &open), |&cell| wanted(cell))
        .map(|(cells, _)| without_start(cells))
}

fn moves(from: Cell, open: &impl Fn(Cell) -> bool) -> impl Iterator<Item = (Cell, i32)> {
    Facing::ALL.into_iter().filter(move |&facing| leads_on(from, facing, open)).map(move |facing| {
        (from.step(facing), if facing.is_diagonal() { DIAGONAL } else { STRAIGHT })
    })
}

fn without_start(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.remove(0);
    cells
}
