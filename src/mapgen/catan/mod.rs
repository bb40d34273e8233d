//! Catan boards.

mod board;
mod picture;

pub use board::{Board, Chit, Port, Resource, Spot, Tile};
pub use picture::{Look, picture};
