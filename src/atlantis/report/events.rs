//! A faction's events. A large turn has tens of thousands, so they share pages of text.

use super::{Named, Note, Topic};
use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::rules::geography::RegionId;

/// A full page is left as it is, where one long text would be copied as it grew.
const PAGE: usize = 4000;

#[derive(Clone, Debug, Default)]
pub struct EventLog {
    /// The name of each one's unit, if it has one, and then its text. No event is on two pages.
    pages: Vec<String>,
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
        match self.pages.last_mut() {
            Some(page) if page.len() + name.len() + text.len() <= PAGE => page.extend([name, text]),
            _ => {
                let mut page = String::with_capacity(PAGE);
                page.extend([name, text]);
                self.pages.push(page);
            }
        }
        let name_length = name.len() as u32;
        let text_length = text.len() as u32;
        self.entries.push(Entry { unit, topic, region, name_length, text_length });
    }

    pub fn push(&mut self, note: &Note) {
        let unit = note.unit.as_ref().map(|unit| (UnitId(unit.number), unit.name.as_str()));
        self.add(unit, note.topic, note.region, &note.text);
    }

    pub fn notes(&self, game: &Game) -> impl Iterator<Item = Note> {
        let mut pages = self.pages.iter();
        let mut rest = "";
        self.entries.iter().map(move |&Entry { unit, topic, region, name_length, text_length }| {
            if rest.is_empty() && name_length + text_length > 0 {
                rest = pages.find(|page| !page.is_empty()).expect("each event is on a page");
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::atlantis::world;

    #[test]
    fn events_of_any_length_come_back_as_they_were_told() {
        let lengths = [0, 10, PAGE - 10, 0, 1, 2 * PAGE, 0, PAGE + 1].into_iter().chain(0..200);
        let note = |length: usize| Note {
            unit: (length % 3 == 1).then(|| Named { name: "Gone é".into(), number: 9_000_000 }),
            text: length.to_string().chars().cycle().take(length).collect(),
            ..Note::default()
        };
        let told: Vec<_> = lengths.map(note).collect();
        let mut log = EventLog::default();
        told.iter().for_each(|note| log.push(note));
        assert_eq!(Vec::from_iter(log.notes(&world::small(1))), told);
    }
}
