//! What is likely a slip in a map's TOML file.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::places::{Places, Step};
use super::{MOST, Report, placeholders};
use crate::content::{Map, Notes};
use crate::files::{Diagnostic, Text};
use crate::grid::{Area, BitGrid, Cell};
use crate::walk;

/// Areas past this many are not compared, since each is compared with all before it.
const MOST_AREAS: usize = 1000;

/// A warning, and the keys that lead to its cause.
pub type Finding = (Vec<Step>, Diagnostic);

/// `reached` is what can be walked to from `start`.
pub fn inspect(
    map: &Map,
    start: Cell,
    reached: &BitGrid,
    actions: &[String],
    text: &Text,
    report: &mut Report,
) {
    let notes = map.notes();
    let kinds = [
        placeholders::in_notes(notes, actions),
        doubled(
            "sign",
            notes.signs.iter().map(|sign| sign.at).enumerate(),
            "only one of them can be read",
        ),
        doubled(
            "guard",
            notes.guards.iter().map(|guard| guard.at).enumerate(),
            "each needs its own",
        ),
        doubled("item", fixed_items(notes), "one hides the other"),
        nameless("item", notes.items.iter().map(|item| &item.name)),
        nameless("area", notes.districts.iter().map(|district| &district.name)),
        unread_signs(notes, reached),
        lost_items(notes, start, reached),
        misplaced_guards(map, start),
        idle_areas(notes, reached),
    ];
    let findings = kinds.into_iter().flat_map(|findings| findings.into_iter().take(MOST));
    add(findings.collect(), text, report);
}

fn add(findings: Vec<Finding>, text: &Text, report: &mut Report) {
    if !findings.is_empty() {
        let places = Places::of(text);
        findings.into_iter().for_each(|(path, finding)| report.add(places.at(&path, finding)));
    }
}

pub fn path(list: &'static str, index: usize, key: &'static str) -> Vec<Step> {
    vec![Step::Key(list), Step::Index(index), Step::Key(key)]
}

fn doubled(
    list: &'static str,
    cells: impl Iterator<Item = (usize, Cell)>,
    why: &str,
) -> Vec<Finding> {
    let mut firsts = BTreeMap::new();
    let mut findings = Vec::new();
    for (index, cell) in cells {
        match firsts.entry(cell) {
            Entry::Vacant(entry) => drop(entry.insert(index + 1)),
            Entry::Occupied(first) => {
                let message = format!("{list} {} is at {cell} too, and {why}", first.get());
                findings.push((path(list, index, "at"), Diagnostic::warning(message)));
            }
        }
    }
    findings
}

/// The index and the cell of each item that has only one place.
fn fixed_items(notes: &Notes) -> impl Iterator<Item = (usize, Cell)> {
    let fixed = notes.items.iter().enumerate().filter(|(_, item)| item.places.len() == 1);
    fixed.map(|(index, item)| (index, item.places[0]))
}

fn nameless<'a>(list: &'static str, names: impl Iterator<Item = &'a String>) -> Vec<Finding> {
    let blanks = names.enumerate().filter(|(_, name)| name.trim().is_empty());
    let warning = || Diagnostic::warning(format!("this {list} has no name"));
    blanks.map(|(index, _)| (path(list, index, "name"), warning())).collect()
}

fn unread_signs(notes: &Notes, reached: &BitGrid) -> Vec<Finding> {
    let findings = notes.signs.iter().enumerate().filter_map(|(index, sign)| {
        let mut near = sign.at.neighbours().into_iter().chain([sign.at]);
        let (key, message) = if sign.text.is_empty() {
            ("text", "this sign says nothing".to_owned())
        } else if !near.any(|cell| reached.contains(cell)) {
            ("at", format!("a sign at {} cannot be reached from the start", sign.at))
        } else {
            return None;
        };
        Some((path("sign", index, key), Diagnostic::warning(message)))
    });
    findings.collect()
}

fn lost_items(notes: &Notes, start: Cell, reached: &BitGrid) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, item) in notes.items.iter().enumerate() {
        let is_guarded = index == 0 && !notes.guards.is_empty();
        for (number, &cell) in item.places.iter().enumerate() {
            let message = if !reached.contains(cell) {
                format!("the item `{}` at {cell} cannot be reached from the start", item.name)
            } else if is_guarded && cell == start {
                "the first item is what the guards guard, and cannot lie at the start".to_owned()
            } else {
                continue;
            };
            let mut place = path("item", index, "at");
            place.extend((item.places.len() > 1).then_some(Step::Index(number)));
            findings.push((place, Diagnostic::warning(message)));
        }
    }
    findings
}

fn misplaced_guards(map: &Map, start: Cell) -> Vec<Finding> {
    let guards = &map.notes().guards;
    let regions = regions(map, guards.iter().map(|guard| guard.at).chain([start]));
    let mut findings = Vec::new();
    for (index, guard) in guards.iter().enumerate() {
        let at = guard.at;
        let region = regions.get(&at);
        let post = match region {
            None => Some(format!("the guard at {at} stands where no one can walk")),
            Some(_) if at == start => Some(format!("the guard at {at} stands on the start")),
            // From behind a window, a guard who is walled off can still keep watch.
            Some(_) if region != regions.get(&start) && guard.route.is_empty() => {
                let can_be_seen = is_in_the_open(map, at, start);
                (!can_be_seen).then(|| format!("the guard at {at} is walled off from the start"))
            }
            Some(_) => None,
        };
        findings.extend(post.map(|post| (path("guard", index, "at"), Diagnostic::warning(post))));

        for (number, point) in guard.route.iter().enumerate() {
            let message = if !map.walkable().contains(*point) {
                format!("the patrol point {point} is where no one can walk")
            } else if region.is_some() && regions.get(point) != region {
                format!("the guard at {at} has no way to the patrol point {point}")
            } else {
                continue;
            };
            let mut place = path("guard", index, "route");
            place.push(Step::Index(number));
            findings.push((place, Diagnostic::warning(message)));
        }
    }
    findings
}

/// For each post and patrol point, and the start, which of `seeds` it can be walked to from.
fn regions(map: &Map, seeds: impl Iterator<Item = Cell> + Clone) -> BTreeMap<Cell, Cell> {
    let guards = &map.notes().guards;
    let mut regions = BTreeMap::new();
    if guards.is_empty() {
        return regions;
    }
    let mut by_row = BTreeMap::<i32, Vec<Cell>>::new();
    for cell in guards.iter().flat_map(|guard| guard.route.iter().copied()).chain(seeds.clone()) {
        by_row.entry(cell.y).or_default().push(cell);
    }
    let mut open = map.walkable().clone();
    for seed in seeds {
        walk::flood(&mut open, seed, |y, columns| {
            let met = by_row.get(&y).into_iter().flatten().filter(|it| columns.contains(&it.x));
            regions.extend(met.map(|&cell| (cell, seed)));
        });
    }
    regions
}

/// Whether anything but solid wall lies all the way between `cell` and `start`.
fn is_in_the_open(map: &Map, cell: Cell, start: Cell) -> bool {
    let is_open = |cell| map.walkable().contains(cell) || !map.solid().contains(cell);
    let mut open = BitGrid::from_fn(map.size(), is_open);
    walk::flood(&mut open, start, |_, _| ());
    !open.contains(cell)
}

fn idle_areas(notes: &Notes, reached: &BitGrid) -> Vec<Finding> {
    let districts = &notes.districts[..notes.districts.len().min(MOST_AREAS)];
    let mut findings = Vec::new();
    for (index, district) in districts.iter().enumerate() {
        let name = &district.name;
        let earlier = districts[..index].iter();
        let over: Vec<_> =
            earlier.filter(|it| it.area.overlap(district.area).size.count() > 0).collect();
        let is_own = |cell: Cell| !over.iter().any(|other| other.area.contains(cell));
        let warning = if !has_reached(district.area, reached, |_| true) {
            Diagnostic::warning(format!(
                "no cell of the area `{name}` can be reached from the start"
            ))
        } else if !has_reached(district.area, reached, is_own) {
            Diagnostic::warning(format!("the area `{name}` is hidden by `{}`", over[0].name))
                .with_help(
                    "the first area that holds a cell names it, so put the smaller one first",
                )
        } else {
            continue;
        };
        findings.push((path("area", index, "name"), warning));
        if findings.len() == MOST {
            break;
        }
    }
    findings
}

fn has_reached(area: Area, reached: &BitGrid, test: impl Fn(Cell) -> bool) -> bool {
    area.cells().any(|cell| reached.contains(cell) && test(cell))
}
