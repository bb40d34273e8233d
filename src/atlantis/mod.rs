//! Atlantis: a strategy game played by exchanging order files and reports.

pub mod amend;
pub mod atlas;
pub mod battle;
pub mod book;
pub mod client;
pub mod computer;
pub mod dice;
pub mod folder;
pub mod game;
pub mod geography;
pub mod lore;
pub mod mail;
pub mod orders;
pub mod report;
pub mod rules;
#[cfg(test)]
pub mod testing;
pub mod turn;
pub mod words;
pub mod world;
