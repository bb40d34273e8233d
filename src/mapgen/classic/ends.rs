//! Puts the start near one end of the map, and the exit a long walk from it.

use rand::RngExt;

use super::doors::SIDES;
use super::plan::{EXIT, FLOOR, ROOM_FLOOR, START, WALL, fill};
use super::{Level, Settings};
use crate::grid::{BitGrid, Cell, Grid, Size};
use crate::random::Stream;
use crate::walk;

/// The exit is among the furthest cells of floor: one in this many is a candidate.
const FURTHEST: u32 = 50;

pub fn mark(level: &mut Level, settings: &Settings, random: &mut Stream) {
    let cells = &mut level.cells;
    let Some(start) = nearest_floor(cells, near_an_end(cells.size(), random)) else { return };
    cells[start] = START;
    if !settings.exit {
        return;
    }
    let locked = settings.locked_exit.then(|| behind_the_last_lock(level, start)).flatten();
    if let Some(exit) = locked.or_else(|| far_in_the_open(&level.cells, start, random)) {
        level.cells[exit] = EXIT;
    }
}

/// Each key lies behind the colour before it, so the way there takes them all.
fn behind_the_last_lock(level: &Level, start: Cell) -> Option<Cell> {
    let last = level.rooms.iter().filter_map(|room| room.access).max()?;
    let mut is_behind = Grid::new(level.cells.size(), false);
    for room in level.rooms.iter().filter(|room| room.access == Some(last)) {
        fill(&mut is_behind, room.area, true);
    }
    let is_fit = |&cell: &Cell| is_behind[cell] && level.cells[cell] == ROOM_FLOOR;
    by_distance(&level.cells, start).filter(is_fit).last()
}

fn far_in_the_open(cells: &Grid<char>, start: Cell, random: &mut Stream) -> Option<Cell> {
    let floor = cells.rows().flatten().filter(|&&c| c == FLOOR).count() as u32;
    let nearer = floor.saturating_sub(1 + random.random_range(0..=floor / FURTHEST));
    by_distance(cells, start).filter(|&cell| cells[cell] == FLOOR).nth(nearer as usize)
}

fn near_an_end(Size { width, height }: Size, random: &mut Stream) -> Cell {
    let long = width.max(height);
    let short = width.min(height);
    let inset = random.random_range(1..=1 + long / 16);
    let along = if random.random() { inset } else { long - 1 - inset };
    let across = random.random_range(1..short - 1);
    if width >= height { Cell::new(along, across) } else { Cell::new(across, along) }
}

fn nearest_floor(cells: &Grid<char>, to: Cell) -> Option<Cell> {
    if cells[to] == FLOOR {
        return Some(to);
    }
    let floor = cells.iter().filter(|&(_, &c)| c == FLOOR).map(|(cell, _)| cell);
    floor.min_by_key(|cell| (cell.x - to.x).abs() + (cell.y - to.y).abs())
}

/// The cells that are not wall, nearest first, as someone with every key would walk.
fn by_distance(cells: &Grid<char>, from: Cell) -> impl Iterator<Item = Cell> {
    // Bits stay in the cache on a large map, where characters would not.
    let ground = BitGrid::of(cells, |&c| c != WALL);
    walk::outward(ground, [from], &SIDES, |_, _| true).map(|(cell, _)| cell)
}
