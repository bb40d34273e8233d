//! The game master's side: the folder that a game is run in, edits, maps and the rule book.

pub mod amend;
pub mod atlas;
pub mod book;
pub mod folder;
pub mod reform;
