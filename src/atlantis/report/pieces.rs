//! How the parts of a report read within a line.

use std::fmt;

use super::*;
use crate::atlantis::rules::words::Word;
use crate::atlantis::sentence::{Piece, Sentence};

/// A place, and its town if it has one.
pub struct Whereabouts<'a>(pub &'a Place, pub &'a Option<Settlement>);

impl Piece for Named {
    fn add_to(&self, line: &mut Sentence) {
        line.numbered(&self.name, self.number);
    }
}

impl Piece for Note {
    fn add_to(&self, line: &mut Sentence) {
        if let Some(unit) = &self.unit {
            line.put(unit).put(": ");
        }
        line.put(&self.text);
    }
}

impl Piece for Place {
    fn add_to(&self, line: &mut Sentence) {
        let level = Some(self.level.as_str()).filter(|&level| level != Self::SURFACE);
        line.place(&self.terrain, (self.x, self.y), level, &self.province);
    }
}

impl Piece for Whereabouts<'_> {
    fn add_to(&self, line: &mut Sentence) {
        line.put(self.0);
        if let Some(town) = self.1 {
            line.put(", contains ").tagged(&town.name, town.size.word());
        }
    }
}

impl Piece for Label {
    fn add_to(&self, line: &mut Sentence) {
        line.tagged(&self.name, &self.abbr);
    }
}

impl Piece for Goods {
    fn add_to(&self, line: &mut Sentence) {
        let label = &self.label;
        match (self.needs, self.count) {
            (Some(needs), _) => {
                line.put("unfinished ").put(label).put(" (needs ").put(needs).put(")")
            }
            (None, 1) => line.put(label),
            (None, count) => line.put(count).put(" ").put(label),
        };
        if self.is_illusion {
            line.put(" (illusion)");
        }
    }
}

impl Piece for Offer {
    fn add_to(&self, line: &mut Sentence) {
        let line = match self.amount {
            None => line.put("unlimited "),
            Some(1) => line,
            Some(amount) => line.put(amount).put(" "),
        };
        line.put(&self.label).put(" at $").put(self.price);
    }
}

impl Piece for SkillReport {
    fn add_to(&self, line: &mut Sentence) {
        line.put(&self.label).put(" ").put(self.level).put(" (").put(self.days).put(")");
    }
}

/// Has each of these types display as the piece that it is.
macro_rules! displayed {
    ($($piece:ty),+) => {$(
        impl fmt::Display for $piece {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&Sentence::of(self).0)
            }
        }
    )+};
}
displayed!(Named, Note, Place, Whereabouts<'_>, Label, Goods, Offer, SkillReport, UnitLine<'_>);
