//! Mouse reports, in the three forms that the session asks for. A terminal uses the best that it has.

use super::numbers;
use crate::grid::Cell;
use crate::term::{Input, Mouse};

/// What the older forms add to a number, to keep it clear of the control characters.
const OFFSET: u32 = 32;

/// `Esc [ M` and three bytes.
pub fn plain([button, x, y]: [u32; 3]) -> Option<Input> {
    report(button.checked_sub(OFFSET)?, x.checked_sub(OFFSET)?, y.checked_sub(OFFSET)?)
}

/// SGR's form, which has a `<` and ends a release with `m`, or else urxvt's.
pub fn csi(body: &[u8], last: u8) -> Option<Input> {
    let sgr = body.strip_prefix(b"<");
    let [button, x, y] = numbers(sgr.unwrap_or(body), b';')?.try_into().ok()?;
    match (sgr, last) {
        (Some(_), b'M') => report(button, x, y),
        (Some(_), _) => match report(button, x, y)? {
            Input::Mouse(Mouse::Press, at) => Some(Input::Mouse(Mouse::Release, at)),
            _ => None,
        },
        (None, b'M') => report(button.checked_sub(OFFSET)?, x, y),
        (None, _) => None,
    }
}

/// Columns and rows count from 1.
fn report(button: u32, x: u32, y: u32) -> Option<Input> {
    const MODIFIERS: u32 = 4 | 8 | 16;
    let what = match button & !MODIFIERS {
        0 => Mouse::Press,
        2 => Mouse::RightPress,
        3 => Mouse::Release,
        32 => Mouse::Drag,
        35 => Mouse::Hover,
        64 => Mouse::WheelUp,
        65 => Mouse::WheelDown,
        _ => return None,
    };
    let from_zero = |number: u32| u16::try_from(number.saturating_sub(1)).ok().map(i32::from);
    Some(Input::Mouse(what, Cell::new(from_zero(x)?, from_zero(y)?)))
}
