//! What the player did, as the terminal tells it.

use super::{Input, Key};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalInput {
    Key(Key),
    /// Esc with a key on its heels, which is also how a terminal sends Alt with that key.
    #[cfg_attr(not(unix), allow(dead_code))]
    AfterEsc(Key),
    /// The mouse, or a paste.
    Input(Input),
}
