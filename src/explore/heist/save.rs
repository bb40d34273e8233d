//! A saved run. It holds the floor itself, so it goes on as it was even if the generator changes.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::floor::check_size;
use super::run::Standing;
use super::{Floor, Guard, Phase, Run, Setting, layout};
use crate::content::glyph::refusal;
use crate::explore::{self, Game};
use crate::files::Diagnostic;
use crate::files::save::Format;
use crate::grid::{Cell, Grid, Size};

pub const SAVE_NAME: &str = "duskcast-heist";
const FORMAT: Format = Format { name: SAVE_NAME, version: 1 };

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

pub fn check_save(path: &Path) -> Result<(), Diagnostic> {
    FORMAT.read::<Saved>(path).map(drop)
}

fn file_in(data_folder: &Path) -> PathBuf {
    data_folder.join("heist.json")
}

impl Run {
    /// Saves a generated run, or forgets it if it is over.
    pub fn save(&self, data_folder: &Path) -> Result<(), Diagnostic> {
        let path = file_in(data_folder);
        if matches!(self.standing.phase, Phase::Won | Phase::Caught) {
            return if path.exists() {
                std::fs::remove_file(&path)
                    .map_err(|error| Diagnostic::io("remove this save", &path, &error))
            } else {
                Ok(())
            };
        }
        let Floor { game, guards, turn, breath, was_seen, .. } = &self.floor;
        let (map, items) = (game.map(), &game.map().notes().items);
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
        FORMAT.write(&path, &saved)
    }

    pub fn load(setting: &Setting, data_folder: &Path) -> Result<Option<Self>, Diagnostic> {
        let path = file_in(data_folder);
        let Some(saved) = FORMAT.read::<Saved>(&path)? else { return Ok(None) };
        let rows: Vec<Vec<char>> = saved.rows.iter().map(|row| row.chars().collect()).collect();
        let size = Size::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
        let places = saved
            .guards
            .iter()
            .flat_map(|guard| [guard.pose.at, guard.next.at])
            .chain(saved.items.iter().copied());
        let is_whole = rows.iter().all(|row| {
            row.len() == size.width as usize && row.iter().all(|&c| refusal(c).is_none())
        });
        if !is_whole
            || saved.items.is_empty()
            || !places.into_iter().all(|cell| size.contains(cell))
            || check_size(size, saved.guards.len()).is_err()
        {
            return Err(Diagnostic::error("this save is damaged: its floor does not add up")
                .in_file(path)
                .with_help("move it away to start afresh"));
        }
        let cells = Grid::from_fn(size, |cell| rows[cell.y as usize][cell.x as usize]);
        let map = layout::furnished(&cells, &saved.name, &saved.prize, saved.items);
        let progress = saved.walk.onto(&map)?;
        let mut game = Game::new(setting.world(map), progress);
        saved.doused.into_iter().for_each(|torch| game.set_burning(torch, false));
        let mut floor = Floor::new(game, saved.guards, Rc::clone(&setting.rules));
        (floor.turn, floor.breath, floor.was_seen) = (saved.turn, saved.breath, saved.was_seen);
        Ok(Some(Self { setting: setting.clone(), standing: saved.standing, floor }))
    }
}
