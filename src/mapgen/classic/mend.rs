//! Turns settings that make no sense into the nearest that do.

use super::{FIELDS, Generator, Settings, Slot};

/// A setting, one that must exceed it, and by how much.
const ORDERED: [(&str, &str, i32); 4] = [
    ("door-min", "door-max", 0),
    ("door-min", "room-min", 2),
    ("room-min", "room-max", 0),
    ("pillar-min", "pillar-max", 0),
];

/// A change that had to be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    pub name: &'static str,
    pub was: i32,
    pub now: i32,
    /// The rule that it broke, as in "it must be at least 3".
    pub rule: String,
}

impl Mend {
    pub fn note(&self) -> String {
        format!("{} is {}, but {}; using {}", self.name, self.was, self.rule, self.now)
    }
}

impl Settings {
    /// Makes sense of these settings. Of two that disagree, one that is not `is_firm` gives way.
    pub(crate) fn mend(&mut self, is_firm: impl Fn(&str) -> bool) -> Vec<Mend> {
        let mut mends = Vec::new();
        for field in FIELDS {
            let Slot::Number { low, high, of } = field.slot else { continue };
            match *of(self) {
                value if value < low => self.set(field.name, low, at_least(low), &mut mends),
                value if value > high => self.set(field.name, high, at_most(high), &mut mends),
                _ => {}
            }
        }
        let mut lowered = Vec::new();
        for (lesser, greater, margin) in ORDERED.into_iter().rev() {
            let most = self.number(greater) - margin;
            let holds = is_firm(greater) || lowered.contains(&greater);
            if self.number(lesser) > most && holds && !is_firm(lesser) {
                self.set(lesser, most, at_most(related(greater, -margin, most)), &mut mends);
                lowered.push(lesser);
            }
        }
        for (lesser, greater, margin) in ORDERED {
            let least = self.number(lesser) + margin;
            if self.number(greater) < least {
                self.set(greater, least, at_least(related(lesser, margin, least)), &mut mends);
            }
        }
        mends
    }

    /// Whether the setting called `name` has anything to act on: with no pillars, their size has not.
    pub(crate) fn uses(&self, name: &str) -> bool {
        let has_rooms = self.rooms > 0 || self.generator == Generator::Interior;
        match name {
            _ if !self.generator.takes(name) => false,
            "room-wall-len" | "room-wall-pad" => has_rooms && self.room_walls > 0,
            "room-min" | "room-max" | "room-walls" => has_rooms,
            "doors" | "door-min" | "door-max" | "random-door-pos" => has_rooms,
            "edge-rooms" | "room-overlap" => has_rooms || self.pillars > 0,
            "pillar-min" | "pillar-max" => self.pillars > 0,
            "locks" => has_rooms && self.doors,
            "locked-exit" => self.uses("locks") && self.locks && self.exit,
            "wall-len" => self.walls > 0,
            _ => true,
        }
    }

    fn number(&mut self, name: &str) -> i32 {
        self.slot(name).map_or(0, |value| *value)
    }

    fn slot(&mut self, name: &str) -> Option<&mut i32> {
        match FIELDS.iter().find(|field| field.name == name)?.slot {
            Slot::Number { of, .. } => Some(of(self)),
            Slot::Switch(_) => None,
        }
    }

    /// A setting that is moved twice is told of once.
    fn set(&mut self, name: &'static str, now: i32, rule: String, mends: &mut Vec<Mend>) {
        let Some(value) = self.slot(name) else { return };
        let was = std::mem::replace(value, now);
        match mends.iter_mut().find(|mend| mend.name == name) {
            Some(earlier) => (earlier.now, earlier.rule) = (now, rule),
            None => mends.push(Mend { name, was, now, rule }),
        }
    }
}

fn at_least(bound: impl std::fmt::Display) -> String {
    format!("it must be at least {bound}")
}

fn at_most(bound: impl std::fmt::Display) -> String {
    format!("it must be at most {bound}")
}

fn related(other: &str, margin: i32, value: i32) -> String {
    match margin {
        0 => format!("{other} ({value})"),
        1.. => format!("{other} plus {margin} ({value})"),
        _ => format!("{other} less {} ({value})", -margin),
    }
}
