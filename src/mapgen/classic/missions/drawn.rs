//! The ground of a Static mission: its tiles, doors, start, keys and exits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::campaign::{self, LONGEST_SIDE, list};
use super::draft::Draft;
use super::tiles::Tiles;
use super::{kept, locks};
use crate::content::{KeyColour, Role};
use crate::english::counted;
use crate::files::data::limits::Within;
use crate::files::data::{Node, Reader};
use crate::grid::{Area, BitGrid, Cell, Grid, Size};
use crate::walk;

pub fn read(mission: &Node<'_>, is_dogfight: bool, reader: &Reader<'_>) -> Option<Draft> {
    let [width, height] = ["Width", "Height"].map(|key| {
        let fault = format!("a Static mission needs its `{key}`");
        reader.require(mission.find(key).is_some(), mission, fault);
        reader.field_as::<i32, Within<1, { LONGEST_SIDE as i64 }>>(mission, key)
    });
    let size = Size::new(width?, height?);
    let tiles = Tiles::read(mission, size, reader)?;

    let mut draft = Draft::new(Grid::new(size, ' '));
    let kept = kept::notes(mission, size, reader);
    let is_ours = kept.is_some();
    if let Some(kept) = kept {
        (draft.notes, draft.materials) = kept;
    }
    lay_tiles(&mut draft, &tiles, is_ours);
    if mission.find("WallColor").is_some() {
        draft
            .remarks
            .push("its colours are numbers in an old palette, so the usual ones stand in".into());
    }
    let locks = locks_of(&tiles);
    place_start(&mut draft, mission, reader);
    // A map of ours comes back as it went, wherever it has been put.
    if is_ours || !is_dogfight {
        lock_doors(&mut draft, &tiles, &locks, is_ours);
        place_keys(&mut draft, mission, reader);
    } else if !locks.is_empty() || !list(mission, "StaticKeys", reader).is_empty() {
        draft.remarks.push("it is a dogfight, so its locks and keys are left out".into());
    }
    place_exits(&mut draft, mission, reader);
    Some(draft)
}

/// The commonest class of each sort gets the usual character.
fn lay_tiles(draft: &mut Draft, tiles: &Tiles, is_ours: bool) {
    let mut counts = BTreeMap::<u16, usize>::new();
    for run in tiles.numbers.values().chunk_by(PartialEq::eq) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut numbers: Vec<_> = counts.keys().copied().collect();
    numbers.sort_by_key(|number| Reverse(counts[number]));
    let character = |number| {
        let class = tiles.class(number);
        let kept = class.kept.filter(|_| is_ours);
        (number, kept.unwrap_or_else(|| draft.character_for(class.material)))
    };
    let characters: BTreeMap<_, _> = numbers.into_iter().map(character).collect();
    draft.cells = tiles.numbers.map(|number| characters[number]);

    let cells_that = |test: &dyn Fn(u16) -> bool| -> usize {
        counts.iter().filter(|(number, _)| test(**number)).map(|(_, count)| count).sum()
    };
    if let unknown @ 1.. = cells_that(&|number| !tiles.classes.contains_key(&number)) {
        draft.remarks.push(format!("void stands in for {} of no class", counted(unknown, "tile")));
    }
    if let harmful @ 1.. = cells_that(&|number| tiles.class(number).is_harmful) {
        draft.remarks.push(format!("{} of foul ground will do no harm", counted(harmful, "tile")));
    }
}

fn locks_of(tiles: &Tiles) -> BTreeMap<Cell, KeyColour> {
    let doors = BitGrid::of(&tiles.numbers, |&number| tiles.class(number).is_door());
    let floor = BitGrid::from_fn(doors.size(), |cell| {
        tiles.class(tiles.numbers[cell]).material.walkable && !doors.contains(cell)
    });
    locks::of(&doors, &floor, &tiles.access)
}

fn lock_doors(draft: &mut Draft, tiles: &Tiles, locks: &BTreeMap<Cell, KeyColour>, is_ours: bool) {
    for (&cell, &colour) in locks {
        // One of ours has its lock in its character.
        if !is_ours || tiles.class(tiles.numbers[cell]).kept.is_none() {
            give_role(draft, [cell], Role::Door(Some(colour)));
        }
    }
}

fn give_role(draft: &mut Draft, cells: impl IntoIterator<Item = Cell>, role: Role) {
    let Some(character) = draft.character_with(role) else { return };
    cells.into_iter().for_each(|cell| draft.cells[cell] = character);
}

fn role(draft: &Draft, cell: Cell) -> Option<Role> {
    draft.materials.get(*draft.cells.get(cell)?).role
}

/// Whether a key or an exit can go there.
fn is_plain(draft: &Draft, cell: Cell) -> bool {
    let material = draft.cells.get(cell).map(|&c| draft.materials.get(c));
    material.is_some_and(|it| it.walkable && it.role.is_none()) && draft.start != Some(cell)
}

fn place_start(draft: &mut Draft, mission: &Node<'_>, reader: &Reader<'_>) {
    let given = mission.find("Start").and_then(|node| campaign::cell(node, reader));
    // To C-Dogs the corner means anywhere, but one of our maps may really start there.
    let given = given.filter(|&cell| cell != Cell::new(0, 0) || draft.notes.contains_key("start"));
    let map = draft.map();
    draft.start = given.map_or_else(|| walk::start(&map), |at| walk::nearest_walkable(&map, at));
    draft.remarks.extend(match (given, draft.start) {
        (_, None) => Some("it has no ground to stand on".to_owned()),
        (None, Some(start)) => Some(format!("it has no start, so one is put at {start}")),
        (Some(given), Some(start)) => (given != start).then(|| {
            format!("no one can stand at its start, {given}, so that is moved to {start}")
        }),
    });
}

fn place_keys(draft: &mut Draft, mission: &Node<'_>, reader: &Reader<'_>) {
    let mut moved = 0;
    let mut lost = 0;
    for entry in list(mission, "StaticKeys", reader) {
        let index = reader.field_as::<usize, Within<0, 3>>(entry, "Index");
        let key = Role::Key(KeyColour::ALL[index.unwrap_or(0)]);
        for at in campaign::positions(entry, reader) {
            if role(draft, at) == Some(key) {
                continue;
            }
            let place = [at].into_iter().chain(at.neighbours()).find(|&it| is_plain(draft, it));
            moved += usize::from(place.is_some_and(|place| place != at));
            lost += usize::from(place.is_none());
            give_role(draft, place, key);
        }
    }
    for (count, fate) in [(moved, "moved by a cell"), (lost, "left out")] {
        if count > 0 {
            draft
                .remarks
                .push(format!("{fate}, for want of free floor: {}", counted(count, "key")));
        }
    }
}

/// Each exit's area, whose far edges are part of it.
fn exit_areas(mission: &Node<'_>, reader: &Reader<'_>) -> Vec<Area> {
    let listed = list(mission, "Exits", reader).iter().filter_map(|exit| {
        let [x, y, width, height] = campaign::numbers(exit.at("Rect"), reader)?;
        Some(Area::spanning(Cell::new(x, y), Cell::new(x + width, y + height)))
    });
    // Up to version 15 there was one, and corners that met meant none.
    let single = mission.find("Exit").and_then(|exit| {
        let [first, last] = ["Start", "End"].map(|key| campaign::cell(exit.at(key), reader));
        Some(Area::spanning(first?, last?)).filter(|_| first != last)
    });
    listed.chain(single).collect()
}

fn place_exits(draft: &mut Draft, mission: &Node<'_>, reader: &Reader<'_>) {
    const MOST_LAYERS: usize = 16;
    let whole = draft.cells.size().area();
    let areas: Vec<_> = exit_areas(mission, reader).iter().map(|it| it.overlap(whole)).collect();
    let covered: usize = areas.iter().map(|area| area.size.count()).sum();
    let is_sane = covered <= MOST_LAYERS * whole.size.count();
    let fault = format!("these exits cover the map more than {MOST_LAYERS} times over");
    reader.require(is_sane, mission.at("Exits"), fault);
    if areas.is_empty() || !is_sane {
        return;
    }
    let cells = areas.into_iter().flat_map(Area::cells).filter(|&cell| is_plain(draft, cell));
    let cells: Vec<_> = cells.collect();
    give_role(draft, cells, Role::Exit);

    let exits = list(mission, "Exits", reader);
    let goals: BTreeSet<_> = exits.iter().map(|exit| exit.at("Mission").whole()).collect();
    if goals.len() > 1 || exits.iter().any(|exit| reader.field(exit, "Hidden") == Some(true)) {
        draft
            .remarks
            .push("its exits are all alike here: none is hidden, or leads elsewhere".into());
    }
    let map = draft.map();
    let is_exit = |cell| map.role(cell) == Some(Role::Exit);
    if draft.start.is_some_and(|start| !walk::reachable(&map, start).cells().any(is_exit)) {
        draft.remarks.push("no exit can be reached from its start".into());
    }
}
