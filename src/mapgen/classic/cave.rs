//! Grows rock round the squares and rooms of a map, and tunnels until its floor is in one piece.

use std::collections::VecDeque;

use super::doors::SIDES;
use super::plan::{FLOOR, SQUARE, WALL, fill, shrunk};
use super::{Generator, Level, Settings};
use crate::grid::{Area, BitGrid, Cell, Grid};
use crate::random::{Dice, Seed};
use crate::walk;

/// A hollow of fewer cells is filled in, rather than tunnelled to.
const SMALLEST_HOLLOW: usize = 6;

/// The settings of the classic map that a cave's squares and rooms come from.
pub fn features(cave: &Settings) -> Settings {
    Settings {
        generator: Generator::Classic,
        corridor_width: 1,
        door_min: 1,
        door_max: 2,
        random_door_pos: true,
        pillars: 0,
        walls: 0,
        ..cave.clone()
    }
}

pub fn grow(mut level: Level, settings: &Settings, seed: Seed) -> Level {
    let size = level.cells.size();
    let mut random = seed.stream("rock");
    let mut rock = Grid::from_fn(size, |_| random.percent_i32(settings.fill_percent));
    for _ in 0..settings.repeat {
        rock = smoothed(&rock, settings);
    }

    // A way stays open all round each feature, so none is cut off from its doors.
    let mut is_kept = Grid::new(size, false);
    for area in level.squares.iter().copied().chain(level.rooms.iter().map(|room| room.area)) {
        fill(&mut is_kept, area.grown(1, 1), true);
    }
    let soft = BitGrid::from_fn(size, |cell| level.cells[cell] == FLOOR && !is_kept[cell]);
    soft.cells().filter(|&cell| rock[cell]).for_each(|cell| level.cells[cell] = WALL);

    let mut hollows = hollows(&mut level.cells, &soft);
    if level.cells.values().iter().filter(|&&c| c == FLOOR).count() < 2 {
        let inner = shrunk(size.area(), 1);
        let row = (inner.first.x..=inner.last().x).map(|x| Cell::new(x, size.height / 2));
        let row: Vec<_> = row.filter(|&cell| soft.contains(cell)).collect();
        row.iter().for_each(|&cell| level.cells[cell] = FLOOR);
        hollows.extend(row.into_iter().map(|cell| vec![cell]));
    }
    tunnel(&mut level.cells, &soft, &hollows);
    level
}

/// One step of the automaton. What lies off the map counts as rock.
fn smoothed(rock: &Grid<bool>, settings: &Settings) -> Grid<bool> {
    let size = rock.size();
    // The open cells above and to the left of each cell, that one included.
    let mut sums = Grid::new(size, 0);
    for cell in size.cells() {
        let sum = |dx, dy| sums.get(cell.offset(dx, dy)).copied().unwrap_or(0);
        sums[cell] = i32::from(!rock[cell]) + sum(-1, 0) + sum(0, -1) - sum(-1, -1);
    }
    let rock_round = |cell: Cell, reach: i32| {
        let area = Area::spanning(cell, cell).grown(reach, reach).overlap(size.area());
        let (before, last) = (area.first.offset(-1, -1), area.last());
        let sum = |x, y| sums.get(Cell::new(x, y)).copied().unwrap_or(0);
        let open = sum(last.x, last.y) - sum(before.x, last.y) - sum(last.x, before.y)
            + sum(before.x, before.y);
        (2 * reach + 1).pow(2) - open
    };
    Grid::from_fn(size, |cell| {
        rock_round(cell, 1) >= settings.r1 || rock_round(cell, 2) <= settings.r2
    })
}

/// The pieces of the open floor, once the smallest are filled in.
fn hollows(cells: &mut Grid<char>, soft: &BitGrid) -> Vec<Vec<Cell>> {
    let mut open = BitGrid::of(cells, |&c| c == FLOOR || c == SQUARE);
    let mut hollows = Vec::new();
    for first in open.clone().cells() {
        let mut hollow = Vec::new();
        walk::flood(&mut open, first, |y, columns| hollow.extend(columns.map(|x| Cell::new(x, y))));
        if hollow.len() < SMALLEST_HOLLOW && hollow.iter().all(|&cell| soft.contains(cell)) {
            hollow.into_iter().for_each(|cell| cells[cell] = WALL);
        } else {
            hollows.push(hollow);
        }
    }
    hollows
}

/// Every hollow digs outward at the same pace, and a tunnel is kept where two first meet.
fn tunnel(cells: &mut Grid<char>, soft: &BitGrid, hollows: &[Vec<Cell>]) {
    // For each cell that has been met, its hollow and the cell that it was met from.
    let mut met: Grid<Option<(u32, Cell)>> = Grid::new(cells.size(), None);
    let mut edge = VecDeque::new();
    for (number, hollow) in (0..).zip(hollows) {
        hollow.iter().for_each(|&cell| met[cell] = Some((number, cell)));
        edge.extend(hollow.iter().map(|&cell| (number, cell)));
    }
    let mut joined_to: Vec<_> = (0..hollows.len() as u32).collect();
    while let Some((own, cell)) = edge.pop_front() {
        for next in SIDES.map(|side| cell.step(side)) {
            match met[next] {
                None if soft.contains(next) => {
                    met[next] = Some((own, cell));
                    edge.push_back((own, next));
                }
                Some((other, _)) if other != own && join(&mut joined_to, own, other) => {
                    for mut dug in [cell, next] {
                        while let Some((_, before)) = met[dug].filter(|met| met.1 != dug) {
                            cells[dug] = FLOOR;
                            dug = before;
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

/// Joins two hollows, and says whether they were apart.
fn join(joined_to: &mut [u32], one: u32, other: u32) -> bool {
    let [one, other] = [one, other].map(|mut hollow| {
        while joined_to[hollow as usize] != hollow {
            joined_to[hollow as usize] = joined_to[joined_to[hollow as usize] as usize];
            hollow = joined_to[hollow as usize];
        }
        hollow
    });
    joined_to[one as usize] = other;
    one != other
}
