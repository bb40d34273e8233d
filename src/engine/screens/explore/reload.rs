//! Takes in content as it is saved, keeping the player's place.

use std::path::{Path, PathBuf};

use super::{Explore, Mode};
use crate::content::Content;
use crate::engine::explore::{Game, Saved, World};
use crate::files::Diagnostics;
use crate::term::reload::Reload;
use crate::term::widgets::{ALARM, QUIET};
use crate::term::{Action, Context, Input};

/// Where a walk's world came from.
pub struct Source {
    content: Content,
    map: PathBuf,
    pub reload: Reload,
    /// The walk as the player last left it. A half-written map may load, and must not cost them their place.
    pub as_played: Option<Saved>,
    /// Why the files on disk are not the ones in use.
    pub faults: Option<Diagnostics>,
}

impl Source {
    pub fn new(content: Content, map: &Path, world: &World) -> Self {
        Self {
            reload: Reload::of(&content, Some(world.map.path())),
            content,
            map: map.to_owned(),
            as_played: None,
            faults: None,
        }
    }
}

impl Explore {
    pub(super) fn follow_files(&mut self, input: &Input, context: &Context) {
        let Some(source) = &mut self.source else { return };
        let is_played = matches!(input, Input::Action(action) if *action != Action::BACK);
        if is_played || matches!(self.mode, Mode::Journeying(..)) {
            source.as_played = None;
        }
        match source.reload.is_due(input, context) {
            Ok(true) => {}
            Ok(false) => return,
            Err(fault) => return self.log.add(fault.brief(), ALARM),
        }
        let walk = source
            .as_played
            .get_or_insert_with(|| Saved::of(self.game.progress(), self.game.map()))
            .clone();
        let loaded = World::load(&source.content, &source.map)
            .and_then(|world| Ok((walk.onto(&world.map)?, world)));
        let was_broken = source.faults.take().is_some();
        match loaded {
            Err(faults) => {
                source.faults = Some(faults);
                self.log.turn_page();
                self.log.add("Not reloaded.", ALARM);
            }
            Ok((_, world)) if world == *self.game.world() && !was_broken => {}
            Ok((progress, world)) => {
                self.game = Game::new(world, progress);
                self.mode = Mode::Walking;
                self.game.arrive(Some(self.game.at()));
                self.log.turn_page();
                self.log.add("Reloaded.", QUIET);
            }
        }
    }
}
