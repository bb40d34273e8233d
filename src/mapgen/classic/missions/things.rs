//! What a mission puts on its map, and what it asks of the player.

use super::campaign::{self, list};
use super::catalogue::Class;
use super::{line, name};
use crate::files::data::limits::Within;
use crate::files::data::{Node, Reader};
use crate::grid::{Cell, Facing};

/// Half of what a game can hold.
pub const MOST: usize = 100_000;
/// Early versions name a wreck by what it was. This ends the name that we give it, and no real one.
pub const WRECK: &str = " wreck";
const MOST_OBJECTIVES: usize = 100;
/// Of the classes that one objective's things are picked from.
const MOST_CLASSES: usize = 1000;
const LONGEST_TEXT: usize = 500;
/// An objective's flags: its things lie behind a lock; they lie behind none.
const LOCKED_IN: i64 = 4;
const IN_THE_OPEN: i64 = 16;

/// What a thing is: each of these becomes a kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sort {
    pub class: Class,
    /// The place of the objective that it counts for.
    pub objective: Option<usize>,
}

pub struct Thing {
    pub sort: Sort,
    pub at: Cell,
    pub facing: Option<Facing>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
pub enum Task {
    Kill,
    Collect,
    Destroy,
    Rescue,
    Explore,
}

impl Task {
    pub fn name(self) -> &'static str {
        ["kill", "collect", "destroy", "rescue", "explore"][self as usize]
    }
}

pub struct Objective {
    pub text: String,
    pub task: Task,
    /// What its things may be.
    pub classes: Vec<Class>,
    /// How many things there are, and how many must be dealt with; to explore, percentages.
    pub count: usize,
    pub required: usize,
    /// Whether its things lie behind a lock, if it says.
    pub is_locked_in: Option<bool>,
}

pub struct Things {
    pub objectives: Vec<Objective>,
    pub placed: Vec<Thing>,
}

impl Things {
    /// The objectives, and the things whose cells the mission gives.
    pub fn placed_in(mission: &Node<'_>, reader: &Reader<'_>) -> Self {
        let objectives = list(mission, "Objectives", reader);
        let fault = format!("a mission can have up to {MOST_OBJECTIVES} objectives");
        reader.require(objectives.len() <= MOST_OBJECTIVES, mission.at("Objectives"), fault);
        let objectives = objectives.iter().take(MOST_OBJECTIVES);
        let objectives = objectives.filter_map(|it| objective(it, mission, reader)).collect();
        let mut things = Self { objectives, placed: Vec::new() };
        let entries = |key| list(mission, key, reader);

        for entry in entries("StaticItems") {
            things.add_all(object(entry, reader), entry, reader);
        }
        for entry in entries("StaticWrecks") {
            if let Class::Object(name) = object(entry, reader) {
                things.add_all(Class::Object(name + WRECK), entry, reader);
            }
        }
        for entry in entries("StaticPickups") {
            things.add_all(Class::Pickup(name(entry.at("Pickup"))), entry, reader);
        }
        for entry in entries("StaticCharacters") {
            let class = Class::Character(count(entry, "Index", reader));
            things.add_all(class.clone(), entry, reader);
            for place in list(entry, "Places", reader) {
                let Some(at) = campaign::cell(place.at("Pos"), reader) else { continue };
                let facing = Facing::ALL.get(count(place, "Dir", reader)).copied();
                let sort = Sort { class: class.clone(), objective: None };
                things.placed.push(Thing { sort, at, facing });
            }
        }
        entries("StaticObjectives").iter().for_each(|entry| things.add_targets(entry, reader));
        let fault = format!("this mission has over {MOST} things");
        reader.require(things.placed.len() <= MOST, mission, fault);
        things
    }

    fn add_all(&mut self, class: Class, entry: &Node<'_>, reader: &Reader<'_>) {
        let sort = Sort { class, objective: None };
        let thing = |at| Thing { sort: sort.clone(), at, facing: None };
        self.placed.extend(campaign::positions(entry, reader).into_iter().map(thing));
    }

    /// Each of its `Indices` picks one of the objective's classes.
    fn add_targets(&mut self, entry: &Node<'_>, reader: &Reader<'_>) {
        let number = count(entry, "Index", reader);
        let Some(Objective { classes, .. }) = self.objectives.get(number) else { return };
        let picks = indices(entry, "Indices", reader).into_iter().chain(std::iter::repeat(0));
        for (at, pick) in campaign::positions(entry, reader).into_iter().zip(picks) {
            let Some(class) = classes.get(pick).or(classes.first()) else { return };
            let sort = Sort { class: class.clone(), objective: Some(number) };
            self.placed.push(Thing { sort, at, facing: None });
        }
    }
}

/// A number from 0 up, which may be left out.
pub fn count(table: &Node<'_>, key: &'static str, reader: &Reader<'_>) -> usize {
    let number =
        reader.field_as::<i64, Within<{ i32::MIN as i64 }, { i32::MAX as i64 }>>(table, key);
    number.unwrap_or(0).max(0) as usize
}

pub fn indices(table: &Node<'_>, key: &'static str, reader: &Reader<'_>) -> Vec<usize> {
    reader.field(table, key).unwrap_or_default()
}

pub fn object(entry: &Node<'_>, reader: &Reader<'_>) -> Class {
    match entry.find("MapObject") {
        Some(_) => Class::Object(name(entry.at("MapObject"))),
        None => Class::numbered_object(count(entry, "Index", reader)),
    }
}

fn objective(node: &Node<'_>, mission: &Node<'_>, reader: &Reader<'_>) -> Option<Objective> {
    reader.require(node.find("Type").is_some(), node, "an objective needs its `Type`");
    let task = reader.field(node, "Type")?;
    let index = count(node, "Index", reader);
    let named = |one, several, class: fn(String) -> Class, numbered| {
        let names = node.find(one).into_iter().chain(list(node, several, reader));
        let classes: Vec<_> = names.map(name).map(class).collect();
        if classes.is_empty() { vec![numbered] } else { classes }
    };
    let classes = match task {
        Task::Kill => {
            indices(mission, "SpecialChars", reader).into_iter().map(Class::Character).collect()
        }
        Task::Collect => named("Pickup", "Pickups", Class::Pickup, Class::numbered_pickup(index)),
        Task::Destroy => {
            named("MapObject", "MapObjects", Class::Object, Class::numbered_object(index))
        }
        Task::Rescue => vec![Class::Character(index)],
        Task::Explore => Vec::new(),
    };
    let flags = count(node, "Flags", reader) as i64;
    Some(Objective {
        text: line(node, "Description").chars().take(LONGEST_TEXT).collect(),
        task,
        classes: classes.into_iter().take(MOST_CLASSES).collect(),
        count: count(node, "Count", reader),
        required: count(node, "Required", reader),
        is_locked_in: (flags & (LOCKED_IN | IN_THE_OPEN) != 0).then_some(flags & LOCKED_IN != 0),
    })
}
