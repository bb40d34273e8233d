//! Opens the games to the benchmarks. No part of the API.

use std::path::Path;
use std::time::Duration;

pub use crate::atlantis::bench as atlantis;
use crate::catan;
use crate::colour::ColourLevel;
use crate::content::Content;
pub use crate::crawl::bench as crawl;
use crate::engine::{self, Play};
use crate::grid::{Grid, Size};
use crate::launch::Setup;
use crate::mapgen::classic::{Settings, generate};
use crate::random::Seed;
use crate::studio::screens as editors;
use crate::term::{Display, Options, Scene, Stage};

/// Explore on `map`, saving nothing.
pub fn explore(map: &Path) -> Stage {
    let setup = Setup { seed: Some(Seed(1)), ..Setup::default() };
    in_true_colour(
        Play::open(&setup, engine::explore::on(setup.content(), map), None).expect("the map loads"),
    )
}

/// The Heist on a map of the content in `folder`.
pub fn heist(folder: &Path, map: &str) -> Stage {
    let setup = Setup {
        seed: Some(Seed(1)),
        ..Setup::with(Content::open(folder).expect("the folder opens"))
    };
    let map = setup.content().map(map).expect("the map loads");
    in_true_colour(
        Play::unsaved(&setup, engine::heist::loader(setup.content()).map(map))
            .expect("it can be played"),
    )
}

/// The editor on `file`, keeping no copy for recovery.
pub fn edit(file: &Path) -> Stage {
    in_true_colour(editors::open_file(&Setup::default(), file).expect("the file opens"))
}

/// A classic map as crowded as the default one, or crammed with all the pillars and walls that fit.
pub fn classic(size: Size, is_crammed: bool, seed: u64) -> Grid<char> {
    let mut settings = Settings::default().scaled_to(size);
    if is_crammed {
        settings.pillars = i32::MAX;
        settings.walls = i32::MAX;
    }
    generate(&settings, Seed(seed)).cells
}

fn in_true_colour(scene: impl Scene + 'static) -> Stage {
    let display = Display { colours: ColourLevel::True, ascii: false };
    Stage::new(scene, Options { display, ..Options::default() })
}

/// A Catan configuration, ready to deal.
pub struct Catan(catan::Config);

impl Catan {
    /// Reads `file`.
    pub fn open(file: &Path) -> Self {
        Self(catan::Config::load(&Content::built_in(), file).expect("the configuration loads"))
    }

    /// Deals and judges one board, ports and all, and returns its score.
    pub fn deal(&self, seed: u64) -> f64 {
        let board = catan::deal(&self.0, Seed(seed), &[], Duration::MAX).expect("there is a board");
        catan::judge(&self.0, &board).score
    }
}
