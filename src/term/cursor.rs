//! Where the terminal's own cursor rests. It is marked in the buffer, so that any widget can say.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Modifier;

/// A bit that ratatui does not use. It goes when its cell is cleared, as by a box drawn over it.
const MARK: Modifier = Modifier::from_bits_retain(1 << 15);

/// Rests the terminal's cursor on this column and row once the screen is drawn. It stays hidden,
/// but screen readers, braille displays and magnifiers follow it.
///
/// Call it from [`Scene::render`](super::Scene::render), after drawing that cell. The last call
/// counts, and one for a place off the screen does nothing. With none, it rests at the top left.
///
/// ```
/// use duskcast::grid::Cell;
/// use duskcast::ratatui::buffer::Buffer;
/// use duskcast::term::{self, Action, Context, Input, Next, Options, Scene, Stage};
///
/// struct Field;
///
/// impl Scene for Field {
///     fn render(&mut self, screen: &mut Buffer, _: &Context) {
///         screen[(7, 3)].set_char('@');
///         term::rest_cursor(screen, (7, 3));
///     }
///     # fn actions(&self) -> Vec<Action> { Vec::new() }
///     # fn update(&mut self, _: Input, _: &Context) -> Next { Next::Stay }
/// }
///
/// let mut stage = Stage::new(Field, Options::default());
/// stage.draw();
/// assert_eq!(stage.cursor(), Cell::new(7, 3));
/// ```
pub fn rest_cursor(screen: &mut Buffer, at: impl Into<Position>) {
    let at = at.into();
    if screen.area.contains(at) {
        take(screen);
        screen[at].modifier.insert(MARK);
    }
}

/// Removes the mark, and says where it was.
pub(super) fn take(screen: &mut Buffer) -> Option<Position> {
    let index = screen.content.iter().position(|cell| cell.modifier.contains(MARK))?;
    screen.content[index].modifier.remove(MARK);
    let width = usize::from(screen.area.width);
    Some(Position::new((index % width) as u16, (index / width) as u16))
}
