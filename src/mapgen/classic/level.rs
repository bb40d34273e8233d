//! A finished map, and what went into it.

use super::Settings;
use super::plan::{EXIT, FLOOR, ROOM_FLOOR, START, bare};
use crate::content::{KeyColour, Map};
use crate::grid::{Area, Grid};

/// A generated map, and what went into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// `#` wall, `.` floor, `,` room floor, `:` square, `+` door, `YGBR` locked doors, `ygbr` keys,
    /// `@` the start and `>` the exit.
    pub cells: Grid<char>,
    /// The areas that were kept empty.
    pub squares: Vec<Area>,
    /// Rooms that overlap are listed one by one, and have the same access.
    pub rooms: Vec<Room>,
    /// The solid blocks.
    pub pillars: Vec<Area>,
    /// How many loose walls were placed.
    pub walls: usize,
}

/// A room of a generated map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its walls included.
    pub area: Area,
    /// The key that its doors need.
    pub access: Option<KeyColour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Squares,
    Rooms,
    Pillars,
    Walls,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Squares, Self::Rooms, Self::Pillars, Self::Walls];

    /// Also the name of the setting that counts its features.
    pub fn name(self) -> &'static str {
        ["squares", "rooms", "pillars", "walls"][self as usize]
    }

    /// None, of features that the generator takes no count of.
    pub fn asked(self, settings: &Settings) -> usize {
        if !settings.generator.takes(self.name()) {
            return 0;
        }
        let Settings { squares, rooms, pillars, walls, .. } = *settings;
        [squares, rooms, pillars, walls][self as usize].max(0) as usize
    }
}

impl Level {
    /// As a map to walk, with the looks and the roles of its characters.
    pub fn to_map(&self) -> Map {
        super::to_map(&self.cells)
    }

    /// "3 of 4", or "3" where no count was asked for.
    pub(crate) fn tally(&self, stage: Stage, settings: &Settings) -> String {
        match settings.generator.takes(stage.name()) {
            true => format!("{} of {}", self.placed(stage), stage.asked(settings)),
            false => self.placed(stage).to_string(),
        }
    }

    pub(crate) fn placed(&self, stage: Stage) -> usize {
        [self.squares.len(), self.rooms.len(), self.pillars.len(), self.walls][stage as usize]
    }

    /// How many features were asked for and not placed.
    pub(crate) fn shortfall(&self, settings: &Settings) -> u64 {
        let short = |stage: Stage| stage.asked(settings).saturating_sub(self.placed(stage)) as u64;
        Stage::ALL.map(short).iter().sum()
    }

    /// The map with only the features of `stage` and those before it.
    pub(crate) fn after(&self, stage: Stage) -> Grid<char> {
        let rooms = self.rooms.iter().map(|room| room.area).filter(|_| stage >= Stage::Rooms);
        let pillars = self.pillars.iter().copied().filter(|_| stage >= Stage::Pillars);
        if stage == Stage::Walls {
            return self.cells.clone();
        }
        let mut cells = bare(self.cells.size());
        for cell in self.squares.iter().copied().chain(rooms).chain(pillars).flat_map(Area::cells) {
            cells[cell] = match self.cells[cell] {
                EXIT if self.rooms.iter().any(|room| room.area.contains(cell)) => ROOM_FLOOR,
                START | EXIT => FLOOR,
                c => c,
            };
        }
        cells
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        self.cells.rows().map(String::from_iter)
    }

    /// As a map file has it.
    pub fn text(&self) -> String {
        self.rows().map(|row| row + "\n").collect()
    }
}
