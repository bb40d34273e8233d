//! A terminal roguelike engine in which everything is a text file.
//!
//! | module | what it gives |
//! |---|---|
//! | [`grid`] | cells, facings, and values or bits for each cell |
//! | [`content`] | masks, materials, maps and animations, from files or built in |
//! | [`sight`] | exact, symmetric field of view through a mask |
//! | [`walk`] | steps, doors and keys, paths, and what can be reached |
//! | [`term`] | scenes, the key map, and the loop that runs them in a terminal |
//!
//! The games are private: their interface is the command line. Turn off the default feature,
//! `games`, to build the library without them. Items hidden from these pages are no part of the API.

// Some private helpers of the library's modules are called only by the games.
#![cfg_attr(not(feature = "games"), allow(dead_code, unused_imports))]

pub mod colour;
pub mod content;
mod files;
pub mod grid;
mod hex;
pub mod sight;
pub mod term;
pub mod walk;

#[cfg(feature = "games")]
mod atlantis;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "games")]
mod check;
#[cfg(feature = "games")]
mod cli;
#[cfg(feature = "games")]
mod crawl;
#[cfg(feature = "games")]
mod edit;
mod english;
#[cfg(feature = "games")]
mod explore;
#[cfg(all(test, feature = "games"))]
mod fuzz;
#[cfg(feature = "games")]
mod mapgen;
#[cfg(feature = "games")]
mod media;
#[cfg(feature = "games")]
mod random;
#[cfg(feature = "games")]
mod scenes;

#[cfg(feature = "games")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use files::{Diagnostic, Diagnostics};
/// The version of ratatui that scenes draw with.
pub use ratatui;
