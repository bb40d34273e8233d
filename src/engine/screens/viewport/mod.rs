//! What the scenes that walk a map share: the viewport, its camera and the minimap.

mod camera;
mod chart;
mod draw;

use ratatui::layout::Rect;

pub use camera::{Camera, leading};
pub use chart::chart;
pub use draw::Viewport;

use crate::engine::explore::Game;
use crate::grid::{Cell, Facing, Size};
use crate::term::Action;

pub const TURN_LEFT: Action = Action::new("turn-left", "turn left", &["[", ","]);
pub const TURN_RIGHT: Action = Action::new("turn-right", "turn right", &["]", "."]);

/// The viewport, the bar, and the panel. Most of a wider screen goes to the viewport.
pub fn panes(screen: Size) -> [Rect; 3] {
    let (width, height) = (screen.width.max(80) as u16, screen.height.max(24) as u16);
    let panel = (40 + (width - 80) / 3).min(64);
    let bar = width - panel - 1;
    [
        Rect::new(0, 0, bar, height),
        Rect::new(bar, 0, 1, height),
        Rect::new(bar + 1, 0, panel, height),
    ]
}

/// Which way `cell` lies as the screen shows it, where a row is as tall as two columns.
pub fn bearing(game: &Game, cell: Cell) -> Option<Facing> {
    Facing::towards(game.at(), Cell::new(cell.x, 2 * cell.y - game.at().y))
}
