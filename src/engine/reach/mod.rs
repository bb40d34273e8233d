//! Finds the maps, levels and pages that no run can come to.
//!
//! It errs towards silence: every `if` may hold, a script may open any cell, and a name that a
//! script works out may be any that fits what is written of it.

mod graph;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::design::{Design, Noun};
use super::script::Usage;
use super::value::Place;
use crate::content::{Layer, Source, Subfolder};
use crate::files::Diagnostic;
use graph::{Graph, Part};

/// Past this many, the rest would only bury the first.
const MOST: usize = 30;

/// The warnings for a game that has loaded. A run may also begin on each of `other_starts`.
pub fn warnings(design: &Design, other_starts: &[String]) -> Vec<Diagnostic> {
    let graph = Graph::of(design);
    let reached = graph.reached(&[other_starts, std::slice::from_ref(&design.start)].concat());
    let is_lost = |part: &Part| {
        !reached.contains(part) && !reached.contains(&sibling(part)) && is_own(part, design)
    };
    let lost: Vec<_> = graph.parts().into_iter().filter(is_lost).collect();
    if lost.is_empty() {
        return Vec::new();
    }

    let ways = graph.ways_in(&reached);
    let warning = |(number, part): (usize, &Part)| {
        let mut message = format!("no link, talk or script can reach {}", called(part));
        if number == MOST && lost.len() > MOST {
            message += &format!(", nor {} more", lost.len() - MOST);
        }
        let way = ways.get(part).or(ways.get(&sibling(part)));
        placed(
            part,
            design,
            Diagnostic::warning(message).with_help(help(part, way, &reached, design)),
        )
    };
    (1..=MOST).zip(&lost).filter_map(warning).collect()
}

/// Whether the map is stamped into others, and no one ever comes to it.
pub fn is_only_stamped(design: &Design, map: &str) -> bool {
    let reached = Graph::of(design).reached(std::slice::from_ref(&design.start));
    let is_used_to = |usage| reached.contains(&Part::Named(usage, map.to_owned()));
    is_used_to(Usage::Stamp) && !is_used_to(Usage::Enter)
}

/// The other way in which a map or a page is of use.
fn sibling(part: &Part) -> Part {
    match part {
        Part::Named(Usage::Enter, name) => Part::Named(Usage::Stamp, name.clone()),
        Part::Named(Usage::Talk, name) => Part::Named(Usage::Show, name.clone()),
        other => other.clone(),
    }
}

/// Whether it is a map, a level or a page that the author wrote, and not one that is built in.
fn is_own(part: &Part, design: &Design) -> bool {
    match part {
        Part::Named(Usage::Enter, name) => own_map(name, design).is_some(),
        _ => place(part, design).is_some_and(|place| !is_built_in(place, design)),
    }
}

fn is_built_in(place: &Place, design: &Design) -> bool {
    let holds = |layer: &Layer| matches!(layer, Layer::Held(root, _) if place.text.path().starts_with(root));
    design.layers.iter().filter(|layer| layer.is_built_in()).any(holds)
}

fn own_map(name: &str, design: &Design) -> Option<Source> {
    let mut own = design.layers.iter().filter(|layer| !layer.is_built_in());
    own.find_map(|layer| layer.find(&format!("maps/{name}.txt")))
}

fn place<'d>(part: &Part, design: &'d Design) -> Option<&'d Place> {
    match part {
        Part::Level(name) => Some(&design.plans.get(name)?.place),
        Part::Named(Usage::Talk, name) => Some(&design.pages.get(name)?.place),
        Part::Named(..) => None,
    }
}

fn placed(part: &Part, design: &Design, warning: Diagnostic) -> Option<Diagnostic> {
    let Part::Named(Usage::Enter, name) = part else {
        return Some(place(part, design)?.blame(warning));
    };
    Some(own_map(name, design)?.read(Subfolder::Maps).ok()?.fault_at_offset(0, warning))
}

fn called(part: &Part) -> String {
    let (noun, name) = match part {
        Part::Level(name) => ("level", name),
        Part::Named(Usage::Enter | Usage::Stamp, name) => ("map", name),
        Part::Named(Usage::Talk | Usage::Show, name) => ("page", name),
        Part::Named(Usage::Make, name) => ("kind", name),
        Part::Named(Usage::Afflict, name) => ("effect", name),
        Part::Named(Usage::Schedule, name) => ("timer", name),
        Part::Named(Usage::Call, name) if name.contains('$') => return "a closure".to_owned(),
        Part::Named(Usage::Call, name) => ("function", name),
    };
    format!("the {noun} `{name:.40}`")
}

fn help(part: &Part, way: Option<&Part>, reached: &BTreeSet<Part>, design: &Design) -> String {
    let (Part::Level(name) | Part::Named(_, name)) = part;
    let is_page = matches!(part, Part::Named(Usage::Talk, _));
    let is_next = || design.plans.values().any(|plan| plan.next.as_ref() == Some(name));
    match way {
        Some(way) => {
            let flaw = match way {
                Part::Named(Usage::Enter, _) if reached.contains(&sibling(way)) => {
                    "is only stamped, which leaves out its links"
                }
                Part::Named(Usage::Talk, _) if reached.contains(&sibling(way)) => {
                    "is only opened by `show`, which takes no choice"
                }
                Part::Named(Usage::Make, _) => "is never placed where the player can come",
                Part::Named(Usage::Afflict | Usage::Schedule | Usage::Call, _) => "never runs",
                _ => "cannot be reached either",
            };
            format!("{} leads to it, but {flaw}", called(way))
        }
        None if is_page => format!("open it with talk({name:?}), or make it a choice's `next`"),
        None if is_next() && design.on.get("exit").is_some() => {
            "it is a level's `next`, but the game's `on.exit` runs in place of going there".into()
        }
        None if !matches!(part, Part::Level(_)) && design.names.has(Noun::Plan, name) => {
            "a level has the same name, and wins".into()
        }
        None => format!("give another map a [[link]] with to = {name:?}, or call travel({name:?})"),
    }
}
