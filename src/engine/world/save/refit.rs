//! Fits a save to a later version of its game.

use std::collections::BTreeSet;

use super::{Ground, Saved, SavedLevel};
use crate::engine::design::{Design, Noun};
use crate::engine::world::Whereabouts;
use crate::english::listed;
use crate::files::Diagnostic;

const MOST_NAMED: usize = 5;

impl Saved {
    /// Refuses the save of another game.
    pub fn require_of(&self, design: &Design) -> Result<(), Diagnostic> {
        let is_its_own = match (&self.id, &design.id) {
            (Some(saved), Some(own)) => saved == own,
            _ => self.game == design.name || self.title == design.title,
        };
        if is_its_own {
            return Ok(());
        }
        let own = if self.title == design.title { "this game of that name" } else { &design.title };
        Err(Diagnostic::error(format!("this is a save of {}, not of {own}", self.title)))
    }

    /// Drops the maps that the game has lost, and says what the run loses, if anything.
    /// The save must have passed [`Self::check`].
    pub fn refit(&mut self, design: &Design) -> Result<Option<String>, Diagnostic> {
        let is_gone = |level: &SavedLevel| match level.ground {
            Ground::Drawn(_) => design.names.file(Noun::Map, &level.name).is_none(),
            Ground::Generated { .. } => design.names.level(&level.name).is_none(),
        };
        let here = &self.levels[self.progress.level];
        if is_gone(here) {
            let message = format!("you were on the map `{}`, which it no longer has", here.name);
            return Err(Diagnostic::error(message));
        }
        let mut lost = BTreeSet::new();
        while let Some(index) = self.levels.iter().position(is_gone) {
            lost.insert(format!("the map `{}`", self.levels[index].name));
            self.drop_level(index);
        }
        let kinds = self.things.iter().map(|it| it.kind()).filter(|it| design.kind(it).is_err());
        lost.extend(kinds.map(|kind| format!("any `{kind}`")));
        let talk = self.progress.talk.as_ref().filter(|it| !design.pages.contains_key(&it.page));
        lost.extend(talk.map(|it| format!("the page `{}` that was open", it.page)));

        let others = (lost.len() > MOST_NAMED).then(|| "some more".to_owned());
        let names = listed(lost.iter().take(MOST_NAMED).cloned().chain(others), "or");
        Ok((!lost.is_empty()).then(|| format!("The game has changed, and no longer has {names}.")))
    }

    fn drop_level(&mut self, index: usize) {
        self.levels.remove(index);
        let mut dropped = BTreeSet::new();
        // What is in a pack goes with whoever holds it, however deep that is.
        loop {
            let before = dropped.len();
            for thing in &self.things {
                match thing.whereabouts {
                    Whereabouts::Level(level) if level == index => dropped.insert(thing.id),
                    Whereabouts::Pack(holder) if dropped.contains(&holder) => {
                        dropped.insert(thing.id)
                    }
                    _ => continue,
                };
            }
            if dropped.len() == before {
                break;
            }
        }
        self.things.retain(|thing| !dropped.contains(&thing.id));
        self.progress.goal.take_if(|goal| goal.level == index);

        let of_things = self.things.iter_mut().filter_map(|thing| match &mut thing.whereabouts {
            Whereabouts::Level(level) => Some(level),
            _ => None,
        });
        let of_goal = self.progress.goal.iter_mut().map(|goal| &mut goal.level);
        for level in of_things.chain(of_goal).chain([&mut self.progress.level]) {
            *level -= usize::from(*level > index);
        }
        self.actions = None;
    }
}
