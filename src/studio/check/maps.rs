//! What is likely a slip in a map that loads.

use std::collections::BTreeSet;

use super::{MOST, Report, notes};
use crate::content::folder::Source;
use crate::content::glyph::unblank;
use crate::content::{Content, Map, Role, Subfolder};
use crate::engine::nowhere_to_stand;
use crate::files::{Diagnostic, Line, Text};
use crate::grid::{BitGrid, Cell};
use crate::studio::document::materials::spelled;
use crate::walk;

/// In a game, scripts open ways and carry the player about, so only a map that is in none must be
/// walkable from its start. `game_actions` are the names of its game's own, if it has a game.
pub fn inspect(
    map: &Map,
    game_actions: Option<&[String]>,
    text: &Text,
    toml: &Text,
    report: &mut Report,
) {
    let mut warn = |cell: Cell, warning: Diagnostic| {
        if let Some(line) = text.lines().nth(cell.y as usize) {
            report.add(text.fault_at(line, cell.x as usize, warning));
        }
    };
    for (end, usual) in odd_rows(text).into_iter().take(MOST) {
        let message = format!("this row has {} cells, but the rows round it have {usual}", end.x);
        let help = "a character lost or added shifts the rest of its row";
        warn(Cell { x: end.x.min(usual), ..end }, Diagnostic::warning(message).with_help(help));
    }
    let Some(start) = walk::start(map) else { return report.add(nowhere_to_stand(map)) };
    if let Some(given) = map.start().filter(|&given| given != start) {
        warn(
            given,
            Diagnostic::warning(format!(
                "the start cannot be walked on, so the player starts at {start}"
            )),
        );
    }
    let is_alone = game_actions.is_none();
    let reached = if is_alone { walk::reachable(map, start) } else { map.walkable().clone() };
    if is_alone && reached.count() == 1 {
        warn(start, Diagnostic::warning("the start is walled in"));
    }

    let mut lost = BitGrid::from_fn(map.size(), |cell| {
        map.walkable().contains(cell) && !reached.contains(cell)
    });
    let marked = lost.cells().filter_map(|cell| match map.role(cell)? {
        Role::Key(key) => Some((cell, format!("the {} key", key.name()))),
        Role::Exit => Some((cell, "the exit".to_owned())),
        _ => None,
    });
    for (cell, thing) in marked.take(MOST) {
        warn(
            cell,
            Diagnostic::warning(format!("{thing} at {cell} cannot be reached from the start")),
        );
    }
    for (first, count) in pockets(&mut lost, !is_walled(&reached)).into_iter().take(MOST) {
        warn(
            first,
            Diagnostic::warning(format!(
                "{count} cells of floor from {first} on cannot be reached from the start"
            )),
        );
    }

    notes::inspect(map, start, &reached, game_actions.unwrap_or_default(), toml, report);

    let listed: BTreeSet<_> = map
        .materials()
        .iter()
        // One that a legend names is meant to be there.
        .filter(|it| it.solid || it.walkable || map.materials().is_named(it.character))
        .map(|material| material.character)
        .collect();
    let unlisted: Vec<_> =
        characters(map).difference(&listed).map(|&c| spelled(c).to_string()).collect();
    if !unlisted.is_empty() {
        let message = format!(
            "in neither material list, so seen through but not walked on: {}",
            unlisted.join(" ")
        );
        let is_described =
            |c: &&char| map.materials().iter().any(|material| material.character == **c);
        let unknown: String = characters(map)
            .iter()
            .filter(|c| !is_described(c))
            .flat_map(|&c| [' ', spelled(c)])
            .collect();
        let note = Diagnostic::note(message).in_file(map.path());
        report.add(if unknown.is_empty() {
            note.with_help("that is right for windows, water and furniture")
        } else {
            note.with_help(format!("these have no legend entry either, and may be slips:{unknown}"))
        });
    }
}

/// In a map drawn as a rectangle, where each lone row of another length ends, and the usual length.
fn odd_rows(text: &Text) -> Vec<(Cell, i32)> {
    let mut widths: Vec<_> =
        text.lines().map(|line| line.trimmed().chars().count() as i32).collect();
    widths.truncate(widths.iter().rposition(|&width| width > 0).map_or(0, |last| last + 1));
    let mut sorted = widths.clone();
    sorted.sort_unstable();
    let usual = sorted.get(sorted.len() / 2).copied().unwrap_or(0);
    let is_usual = |y: usize| widths.get(y).is_none_or(|&width| width == usual);
    if (0..widths.len()).filter(|&y| is_usual(y)).count() * 4 < widths.len() * 3 {
        return Vec::new();
    }
    let is_filled_out = |line: Line<'_>| line.text.chars().count() as i32 == usual;
    let odd = text.lines().take(widths.len()).enumerate().filter(|&(y, line)| {
        !is_usual(y) && is_usual(y.wrapping_sub(1)) && is_usual(y + 1) && !is_filled_out(line)
    });
    odd.map(|(y, _)| (Cell::new(widths[y], y as i32), usual)).collect()
}

fn is_walled(reached: &BitGrid) -> bool {
    let inside = reached.size().area().grown(-1, -1);
    reached.cells().all(|cell| inside.contains(cell))
}

/// Each region's first cell and size. Round a walled map, blanks that run to the edge are only a margin.
fn pockets(lost: &mut BitGrid, margins_count: bool) -> Vec<(Cell, i32)> {
    let inside = lost.size().area().grown(-1, -1);
    let seeds = lost.clone();
    let regions = seeds.cells().filter_map(|seed| {
        let mut count = 0;
        let mut is_margin = false;
        walk::flood(lost, seed, |y, columns| {
            count += columns.end() - columns.start() + 1;
            is_margin |= [columns.start(), columns.end()]
                .into_iter()
                .any(|&x| !inside.contains(Cell::new(x, y)));
        });
        (count > 0 && (margins_count || !is_margin)).then_some((seed, count))
    });
    regions.collect()
}

fn characters(map: &Map) -> BTreeSet<char> {
    map.cells().rows().flat_map(|row| row.chunk_by(PartialEq::eq)).map(|run| run[0]).fold(
        BTreeSet::new(),
        |mut set, c| {
            set.insert(c);
            set
        },
    )
}

/// Warns of each character in the folder's own lists that no map uses.
pub fn find_unused_materials(content: &Content, report: &mut Report) {
    let maps = content
        .names(Subfolder::Maps)
        .into_iter()
        .map(|name| content.map(format!("{name}.txt")).map(|map| characters(&map)));
    // A map that does not load may be the one that uses it.
    let Ok(maps) = maps.collect::<Result<Vec<_>, _>>() else { return };
    let mut used: BTreeSet<_> = maps.into_iter().flatten().collect();
    for file in ["solid.txt", "walkable.txt"] {
        let Some(Ok(text)) = content
            .own(Subfolder::Materials, file)
            .map(|source: Source| source.read(Subfolder::Materials))
        else {
            continue;
        };
        for line in text.lines() {
            if let Some(c) = line.text.trim().chars().next().filter(|&c| used.insert(unblank(c))) {
                report.add(text.fault_at(
                    line,
                    0,
                    Diagnostic::warning(format!("no map uses the material {c:?}")),
                ));
            }
        }
    }
}
