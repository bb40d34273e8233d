//! A saved run. It holds the floor itself, so it goes on as it was even if the generator changes.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::floor::check_size;
use super::run::Standing;
use super::{Floor, Guard, Phase, Run, Setting, layout};
use crate::content::glyph::refusal;
use crate::engine::explore;
use crate::engine::explore::Game;
use crate::files::save::Format;
use crate::files::{Diagnostic, Snapshot, printable};
use crate::grid::{Cell, Grid, Size};

pub const SAVE_NAME: &str = "duskcast-heist";
const FORMAT: Format = Format { name: SAVE_NAME, version: 1 };
/// No run gets a count this high, and play cannot overflow one that starts below it.
const MOST: i32 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Saved {
    standing: Standing,
    name: String,
    prize: String,
    rows: Vec<String>,
    /// The prize, then the loot.
    items: Vec<Cell>,
    walk: explore::Saved,
    doused: Vec<Cell>,
    guards: Vec<Guard>,
    turn: u32,
    breath: i32,
    was_seen: bool,
}

impl Saved {
    /// The floor, if the rows make one and all else lies on it.
    fn cells(&self) -> Option<Grid<char>> {
        let size = Size::new(self.rows.first()?.chars().count() as i32, self.rows.len() as i32);
        check_size(size, self.guards.len()).ok()?;
        let rows: Vec<Vec<char>> = self.rows.iter().map(|row| row.chars().collect()).collect();
        let is_whole = |row: &Vec<char>| {
            row.len() == size.width as usize && row.iter().all(|&c| refusal(c).is_none())
        };
        let things = self.items.iter().chain(&self.doused).copied();
        let mut places = self.guards.iter().flat_map(Guard::places).chain(things);
        (rows.iter().all(is_whole) && !self.items.is_empty() && places.all(|at| size.contains(at)))
            .then(|| Grid::from_fn(size, |cell| rows[cell.y as usize][cell.x as usize]))
    }

    fn has_sound_counts(&self) -> bool {
        let Standing { floor, floors, prizes, floors_unseen, kit, .. } = &self.standing;
        let counts = [*prizes, *floors_unseen, kit.stones, kit.coshes, kit.smoke, self.breath];
        let alarms = self.guards.iter().map(|guard| guard.alarm);
        floor < floors
            && self.turn <= MOST as u32
            && counts.into_iter().chain(alarms).all(|count| (0..=MOST).contains(&count))
    }
}

/// The save at `path` and its floor, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<(Saved, Grid<char>)>, Diagnostic> {
    let Some(saved) = FORMAT.read::<Saved>(path)? else { return Ok(None) };
    let damaged = |cause| {
        let fault = Diagnostic::error(format!("this save is damaged: {cause}"));
        fault.in_file(path).with_help("move it away to start afresh")
    };
    let cells = saved.cells().ok_or_else(|| damaged("its floor does not add up"))?;
    if !saved.has_sound_counts() {
        return Err(damaged("a count in it is out of range"));
    }
    Ok(Some((saved, cells)))
}

pub fn check_save(path: &Path) -> Result<(), Diagnostic> {
    read(path).map(drop)
}

pub fn save_path(data_folder: &Path) -> PathBuf {
    data_folder.join("heist.json")
}

impl Run {
    /// A generated run, to be saved.
    pub fn snapshot(&self) -> Snapshot {
        if matches!(self.standing.phase, Phase::Won | Phase::Caught) {
            return Snapshot::GameOver;
        }
        let Floor { game, guards, turn, breath, was_seen, .. } = &self.floor;
        let map = game.map();
        let items = &game.map().notes().items;
        let saved = Saved {
            standing: self.standing.clone(),
            name: map.name(),
            prize: items[0].name.clone(),
            rows: map.cells().rows().map(String::from_iter).collect(),
            items: items.iter().map(|item| item.places[0]).collect(),
            walk: explore::Saved::of(game.progress(), map),
            doused: game.doused().collect(),
            guards: guards.clone(),
            turn: *turn,
            breath: *breath,
            was_seen: *was_seen,
        };
        FORMAT.snapshot(saved)
    }

    pub fn load(setting: &Setting, path: &Path) -> Result<Option<Self>, Diagnostic> {
        let Some((saved, cells)) = read(path)? else { return Ok(None) };
        let [name, prize] = [&saved.name, &saved.prize].map(|words| printable(words));
        let map = layout::furnished(&cells, &name, &prize, saved.items);
        let progress = saved.walk.onto(&map).map_err(|fault| fault.in_file(path))?;
        let mut game = Game::new(setting.world(map), progress);
        saved.doused.into_iter().for_each(|torch| game.set_burning(torch, false));
        let mut floor = Floor::new(game, saved.guards, Rc::clone(&setting.rules));
        floor.turn = saved.turn;
        floor.breath = saved.breath;
        floor.was_seen = saved.was_seen;
        Ok(Some(Self { setting: setting.clone(), standing: saved.standing, floor }))
    }
}
