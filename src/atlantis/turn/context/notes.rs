//! The events and errors that go into the factions' reports.

use super::Turn;
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::report::{Inbox, Named, Note, Topic};
use crate::atlantis::rules::geography::RegionId;

const MOST_ERRORS: usize = 1000;

impl Turn<'_> {
    pub fn inbox(&mut self, faction: FactionId) -> &mut Inbox {
        self.news.inboxes.entry(faction).or_default()
    }

    pub fn event(&mut self, id: UnitId, topic: Topic, text: impl AsRef<str>) {
        self.note(id, topic, None, text.as_ref());
    }

    /// An event that JSON reports tie to a region.
    pub fn event_at(&mut self, id: UnitId, topic: Topic, region: RegionId, text: impl AsRef<str>) {
        self.note(id, topic, Some(region), text.as_ref());
    }

    /// An event that is no one unit's.
    pub fn tell(&mut self, faction: FactionId, topic: Topic, text: impl AsRef<str>) {
        self.inbox(faction).events.add(None, topic, None, text.as_ref());
    }

    /// Gives one event to each of these factions that is a player's.
    pub fn tell_all(&mut self, factions: impl IntoIterator<Item = FactionId>, note: &Note) {
        for faction in factions.into_iter().filter(|faction| faction.is_player()) {
            self.inbox(faction).events.push(note);
        }
    }

    pub fn error(&mut self, id: UnitId, text: impl Into<String>) {
        if let Some(faction) = self.reader_of(id) {
            self.add_error(faction, Some(self.game.named(id)), text.into());
        }
    }

    /// An error that is no one unit's.
    pub fn complain(&mut self, faction: FactionId, text: String) {
        self.add_error(faction, None, text);
    }

    /// Where a unit is, in words.
    pub fn here(&self, id: UnitId) -> String {
        self.game.place_name(self.game[id].region)
    }

    fn add_error(&mut self, faction: FactionId, unit: Option<Named>, text: String) {
        let errors = &mut self.inbox(faction).errors;
        let text = if errors.len() < MOST_ERRORS { text } else { "Too many errors!".into() };
        if errors.len() <= MOST_ERRORS {
            errors.push(Note { unit, text, ..Note::default() });
        }
    }

    fn note(&mut self, id: UnitId, topic: Topic, region: Option<RegionId>, text: &str) {
        if let Some(faction) = self.reader_of(id) {
            let events = &mut self.news.inboxes.entry(faction).or_default().events;
            events.add(Some((id, &self.game[id].name)), topic, region, text);
        }
    }

    /// The faction that gets a unit's news, unless the unit is gone or is no player's.
    fn reader_of(&self, id: UnitId) -> Option<FactionId> {
        self.game.units.get(id).map(|unit| unit.faction).filter(|faction| faction.is_player())
    }
}
