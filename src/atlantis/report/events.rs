//! A faction's events. A large turn has tens of thousands, so they share one text.

use super::{Named, Note, Topic};
use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::rules::geography::RegionId;

#[derive(Clone, Debug, Default)]
pub struct EventLog {
    /// The name of each one's unit, if it has one, and then its text.
    words: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    unit: Option<UnitId>,
    topic: Topic,
    region: Option<RegionId>,
    name_length: u32,
    text_length: u32,
}

impl EventLog {
    pub fn add(
        &mut self,
        unit: Option<(UnitId, &str)>,
        topic: Topic,
        region: Option<RegionId>,
        text: &str,
    ) {
        let (unit, name) = unit.unzip();
        let name = name.unwrap_or_default();
        self.words.push_str(name);
        self.words.push_str(text);
        let name_length = name.len() as u32;
        let text_length = text.len() as u32;
        self.entries.push(Entry { unit, topic, region, name_length, text_length });
    }

    pub fn push(&mut self, note: &Note) {
        let unit = note.unit.as_ref().map(|unit| (UnitId(unit.number), unit.name.as_str()));
        self.add(unit, note.topic, note.region, &note.text);
    }

    pub fn notes(&self, game: &Game) -> impl Iterator<Item = Note> {
        let mut rest = self.words.as_str();
        self.entries.iter().map(move |&Entry { unit, topic, region, name_length, text_length }| {
            let (name, text);
            (name, rest) = rest.split_at(name_length as usize);
            (text, rest) = rest.split_at(text_length as usize);
            let unit = unit.map(|id| game.named_now(id, name));
            Note { unit, text: text.to_owned(), topic, region }
        })
    }
}

impl Game {
    /// A note names its unit as the rest of the report does, though it was renamed since.
    pub(super) fn named_now(&self, id: UnitId, then: &str) -> Named {
        let name = self.units.get(id).map_or(then, |unit| &unit.name);
        Named { name: name.into(), number: id.0 }
    }
}
