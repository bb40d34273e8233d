//! A terminal roguelike engine in which everything is a text file.
//!
//! | module | what it gives |
//! |---|---|
//! | `engine` | games from text: loading one, playing it, saving it, and its screen |
//! | `mapgen` | classic, cave and interior maps |
//! | [`random`] | one seed, split into named streams, and dice |
//! | [`grid`] | cells, facings, and values or bits for each cell |
//! | [`content`] | masks, materials, maps and animations, from files or built in |
//! | [`sight`] | exact, symmetric field of view through a mask; light |
//! | [`walk`] | steps, doors and keys, paths, distance maps, and what can be reached |
//! | [`term`] | scenes, the key map, and the loop that runs them in a terminal |
//!
//! The other programs are private: their interface is the command line. Turn off the default
//! feature, `games`, to build the library without them. The feature `engine` then adds the first
//! two modules, and `scripts` adds Rhai. Items hidden from these pages are no part of the API.

// Some of what the programs share is called by only one of them.
#![cfg_attr(not(feature = "games"), allow(dead_code, unused_imports))]

pub mod colour;
pub mod content;
mod files;
pub mod grid;
mod hex;
pub mod random;
pub mod sight;
pub mod term;
pub mod walk;

mod english;

#[cfg(feature = "cli")]
mod app;
#[cfg(all(test, feature = "cli"))]
mod fuzz;
#[cfg(feature = "cli")]
mod launch;
#[cfg(feature = "cli")]
pub mod mapgen;
#[cfg(feature = "cli")]
mod media;

#[cfg(feature = "atlantis")]
mod atlantis;
#[cfg(feature = "catan")]
mod catan;
#[cfg(feature = "classic")]
mod classic;
#[cfg(feature = "crawl")]
mod crawl;
#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "studio")]
mod studio;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::main as run_command_line;
pub use files::{Diagnostic, Diagnostics};
/// The version of ratatui that scenes draw with.
pub use ratatui;
