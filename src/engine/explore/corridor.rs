//! What a runner notices of the walls on either side: bends, openings and doors.

use super::Game;
use crate::content::Role;
use crate::grid::{Cell, Facing};

/// The way on, if the player has come `facing` to a bend of a corridor. A room's corner is no bend.
pub fn bend(game: &Game, facing: Facing) -> Option<Facing> {
    let at = game.at();
    let is_wall = |cell| !game.can_enter(cell) && !is_door(game, cell);
    let onward = match sides(facing).map(|side| (side, is_wall(at.step(side)))) {
        [(side, false), (_, true)] | [(_, true), (side, false)] => side,
        _ => return None,
    };
    let is_bend = !facing.is_diagonal()
        && is_wall(at.step(facing))
        && is_wall(at.step(onward).step(facing.turned(4)))
        && !is_door(game, at.step(onward));
    is_bend.then_some(onward)
}

/// Whether a runner who has come `facing` to `at` has a door at hand. A straight run goes through
/// one that is dead ahead, but a diagonal one never meant to.
pub fn is_by_door(game: &Game, at: Cell, facing: Facing) -> bool {
    let turns: &[i32] = if facing.is_diagonal() { &[-2, -1, 0, 1, 2] } else { &[-2, 2] };
    turns.iter().any(|&turn| is_door(game, at.step(facing.turned(turn))))
}

/// Whether a wall beside the player has just ended, after at least `length` cells.
pub fn is_at_gap(game: &Game, facing: Facing, length: usize) -> bool {
    let is_gap = |side: Facing| {
        let beside = game.at().step(side);
        let behind = std::iter::successors(Some(beside), |cell| Some(cell.step(facing.turned(4))));
        game.can_enter(beside) && behind.skip(1).take(length).all(|cell| !game.can_enter(cell))
    };
    !facing.is_diagonal() && sides(facing).into_iter().any(is_gap)
}

fn sides(facing: Facing) -> [Facing; 2] {
    [facing.turned(-2), facing.turned(2)]
}

fn is_door(game: &Game, cell: Cell) -> bool {
    matches!(game.map().role(cell), Some(Role::Door(_)))
}
