//! Generators that more than one program uses: maps of rooms, caves and buildings.
//!
//! ```
//! use duskcast::mapgen::{self, Generator, Settings};
//! use duskcast::{random::Seed, walk};
//!
//! let mut settings = Settings::of(Generator::Cave);
//! (settings.width, settings.height) = (60, 20);
//! let map = mapgen::generate(&settings, Seed(1)).to_map();
//! assert_eq!(walk::reachable(&map, map.start().unwrap()), *map.walkable());
//! ```

pub(crate) mod classic;
pub(crate) mod terrain;

pub use classic::{Generator, Level, Room, Settings, generate};
