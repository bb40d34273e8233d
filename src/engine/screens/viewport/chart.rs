//! The minimap of what has been seen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::colour::Colour;
use crate::engine::explore::{Game, Thing};
use crate::grid::{Area, Cell};
use crate::term::Display;
use crate::term::widgets::{AMBER, Minimap};

/// The most cells that a character stands for, each way.
const COARSEST: i32 = 6;

/// Draws the `shown` part of the map, with its landmarks, the player and any cursor.
pub fn chart(
    screen: &mut Buffer,
    area: Rect,
    game: &Game,
    shown: Area,
    cursor: Option<Cell>,
    display: Display,
) -> Minimap {
    let map = game.map();
    let minimap = Minimap::new(area, shown, cursor.unwrap_or(game.at()), COARSEST);
    let look = |c: char| {
        let material = map.materials().get(c);
        (
            material.background.mix(material.colour, if material.solid { 0.4 } else { 0.1 }),
            material.solid,
        )
    };
    // Looked up once, since the minimap asks after thousands of cells.
    let ascii: [_; 128] = std::array::from_fn(|code| look(code as u8 as char));
    minimap.render(screen, display, |cell| {
        let c = game.has_seen(cell).then(|| map.cells()[cell])?;
        Some(ascii.get(c as usize).copied().unwrap_or_else(|| look(c)))
    });
    for (cell, thing) in game.landmarks() {
        match (thing, map.material(cell)) {
            (Thing::Item(index), _) => minimap.mark(
                screen,
                cell,
                map.notes().items[index].glyph,
                map.notes().items[index].colour,
            ),
            (Thing::Sign(_), _) | (_, None) => {}
            (_, Some(material)) => minimap.mark(screen, cell, material.character, material.colour),
        }
    }
    if let Some(cursor) = cursor {
        minimap.mark(screen, cursor, '+', AMBER);
    }
    minimap.mark(screen, game.at(), '@', Colour::hex(0xffffff));
    minimap
}
