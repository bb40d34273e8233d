//! Catan boards.

mod board;

pub use board::{Board, Chit, Port, Resource, Spot, Tile};
