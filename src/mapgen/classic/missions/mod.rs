//! C-Dogs' campaigns, in and out.
//!
//! Coming in, a mission's ground is a [`Draft`](draft::Draft): `drawn` reads a Static mission's,
//! and the generators make the others'. `things` then says what stands on it, and `kinds` what
//! those things are. Going out, what C-Dogs has no key for travels under one of ours, in `kept`.

mod campaign;
mod catalogue;
mod draft;
mod drawn;
mod export;
mod game_kinds;
mod import;
mod kept;
mod kinds;
mod locks;
mod settings;
mod stand_ins;
mod strew;
#[cfg(test)]
mod tests;
mod things;
mod tiles;

use std::path::Path;
use std::rc::Rc;

pub use campaign::{EXTENSION, FILE, is_campaign, is_mission_file, is_source, targets};
pub use draft::Drawn;
pub use export::export;
pub use import::import;
pub use settings::export_settings;

use super::{Generator, Recipe, Settings};
use crate::english::counted;
use crate::files::data::{Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Written, printable};
use campaign::Campaign;

const LONGEST_TITLE: usize = 60;
const LONGEST_NAME: usize = 128;
const TYPES: &str = "Classic, Cave, Interior or Static";

/// What an import or an export made.
#[derive(Debug)]
pub struct Converted {
    pub written: Written,
    /// As in "a map of 60x30, with 12 things".
    pub summary: String,
    /// What was guessed, and what was dropped.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MissionType {
    Generated(Generator),
    Static,
}

impl MissionType {
    fn of(mission: &Node<'_>) -> Option<Self> {
        match mission.at("Type").as_str().trim() {
            name if name.eq_ignore_ascii_case("static") => Some(Self::Static),
            name => Generator::named(name).map(Self::Generated),
        }
    }
}

/// Every mission of a file or a campaign's folder.
pub fn read(path: &Path) -> Result<Vec<Recipe>, Diagnostics> {
    recipes(path, Broken::Refused, |missions| Ok(known(missions)))
}

/// The mission with this number, from 1, or else every one, classic ones first and Static ones
/// last: at least one.
pub fn offered(path: &Path, number: Option<usize>) -> Result<Vec<Recipe>, Diagnostics> {
    let broken = if number.is_some() { Broken::Refused } else { Broken::PassedOver };
    recipes(path, broken, |missions| {
        let mut chosen = choose(missions, number)?;
        chosen.sort_by_key(|&(_, it)| {
            (it == MissionType::Static, it != MissionType::Generated(Generator::Classic))
        });
        Ok(chosen)
    })
}

/// What becomes of a Static mission that is at fault, in a file that has generated ones too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Broken {
    Refused,
    PassedOver,
}

/// Missions by their numbers, from 1.
type Chosen = Vec<(usize, MissionType)>;

fn known(missions: &[Node<'_>]) -> Chosen {
    (1..).zip(missions).filter_map(|(number, it)| Some((number, MissionType::of(it)?))).collect()
}

/// The one with this number, or else all: at least one.
fn choose(missions: &[Node<'_>], number: Option<usize>) -> Result<Chosen, Diagnostic> {
    let mut chosen = known(missions);
    chosen.retain(|&(own, _)| number.is_none_or(|number| number == own));
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let Some(number) = number else {
        return Err(Diagnostic::error(format!("there is no mission of type {TYPES} in this file")));
    };
    let Some(mission) = missions.get(number.wrapping_sub(1)) else {
        let count = missions.len();
        return Err(Diagnostic::error(format!(
            "there is no mission {number}; this file has {count}"
        )));
    };
    let message = match mission.at("Type").as_str().trim() {
        "" => format!("mission {number} has no `Type`"),
        other => format!("mission {number} is of type {other:.40}, not {TYPES}"),
    };
    Err(mission.at("Type").blame(Diagnostic::error(message)))
}

fn recipes(
    path: &Path,
    broken: Broken,
    choose: impl Fn(&[Node<'_>]) -> Result<Chosen, Diagnostic>,
) -> Result<Vec<Recipe>, Diagnostics> {
    let campaign = Campaign::open(path)?;
    let root = Node::json(&campaign.text)?;
    let missions = campaign::missions(&root)?;
    let reader = Reader::of(&root);
    let has_generated = known(missions).iter().any(|&(_, it)| it != MissionType::Static);
    let mut recipes = Vec::new();
    for (number, of_type) in choose(missions).map_err(|fault| fault.in_file(campaign.file()))? {
        let mission = &missions[number - 1];
        let (settings, drawn) = match of_type {
            MissionType::Generated(generator) => {
                (settings::read(mission, generator, campaign.is_dogfight, &reader), None)
            }
            MissionType::Static => {
                let aside = Reader::of(&root);
                let may_pass = broken == Broken::PassedOver && has_generated;
                let drawn =
                    ground_alone(mission, &campaign, if may_pass { &aside } else { &reader });
                let Some(drawn) = drawn.filter(|_| aside.is_clean()) else { continue };
                let mut settings = Settings::default().scaled_to(drawn.map.size());
                settings.mend(|_| false);
                (settings, Some(Rc::new(drawn)))
            }
        };
        recipes.push(Recipe {
            name: format!("mission {number}"),
            about: line(mission, "Title").chars().take(LONGEST_TITLE).collect(),
            file: campaign.file().to_owned(),
            settings,
            drawn,
        });
    }
    reader.finish(Some(recipes))
}

/// A Static mission as a map that opens with any content folder, and so has no things.
fn ground_alone(mission: &Node<'_>, campaign: &Campaign, reader: &Reader<'_>) -> Option<Drawn> {
    let mut draft = drawn::read(mission, campaign.is_dogfight, reader)?;
    draft.remove_things();
    draft.notes.remove("link");
    let things = things::Things::placed_in(mission, reader).placed.len();
    if things > 0 {
        let things = counted(things, "thing");
        draft.remarks.push(format!("this leaves out its {things}; `duskcast map import` does not"));
    }
    draft.finish(mission, reader)
}

/// The name of a class, which each of its things has a copy of.
fn name(node: &Node<'_>) -> String {
    printable(node.as_str()).chars().take(LONGEST_NAME).collect()
}

/// The text of `key`, on one line.
fn line(table: &Node<'_>, key: &str) -> String {
    printable(&table.at(key).as_str().split_whitespace().collect::<Vec<_>>().join(" "))
}
