//! Opens the games to the benchmarks. No part of the API.

use std::path::Path;

use crate::colour::ColourLevel;
use crate::random::Seed;
use crate::scenes::Setup;
use crate::scenes::explore::Explore;
use crate::term::{Display, Options, Stage};

/// Explore on `map`, in true colour, saving nothing.
pub fn explore(map: &Path) -> Stage {
    let setup = Setup { seed: Some(Seed(1)), ..Setup::default() };
    let options = Options {
        display: Display { colours: ColourLevel::True, ascii: false },
        ..Options::default()
    };
    Stage::new(Explore::open(&setup, map).expect("the map loads"), options)
}
