//! Takes in a game's files as they are saved, keeping the player's place.

use super::{Mode, Play, keys};
use crate::engine::loader::Loader;
use crate::engine::world::World;
use crate::files::{Diagnostic, Diagnostics};
use crate::term::reload::Reload;
use crate::term::widgets::{ALARM, QUIET};
use crate::term::{Context, Input};

/// Where a run's game came from.
pub struct Source {
    loader: Loader,
    pub reload: Reload,
    /// The run as the player last left it. A half-written file may load, and must not cost them anything.
    pub as_played: Option<World>,
    is_broken: bool,
}

impl Source {
    pub fn new(loader: Loader, world: &World) -> Self {
        let design = &world.design;
        let map = loader.start_file().and_then(|_| design.map(&design.start).ok());
        let reload = Reload::of(&design.content, map.as_ref().map(|file| file.map.path()));
        Self { loader, reload, as_played: None, is_broken: false }
    }

    /// `None` if nothing has changed.
    fn load(&mut self, world: &World) -> Result<Option<World>, Diagnostics> {
        let game = self.loader.load()?;
        if game.design.is_same_as(&world.design) {
            return Ok(None);
        }
        let as_played = self.as_played.get_or_insert_with(|| world.clone());
        let mut reloaded = World::restore(&game, &as_played.saved())?;
        if !game.design.is_same_as(&as_played.design) {
            reloaded.forget_history();
        }
        // This words an open talk afresh.
        reloaded.attempt(&mut |_| Ok(())).map_err(Diagnostic::from)?;
        Ok(Some(reloaded))
    }
}

impl Play {
    /// The player has gone on with the game as it is now.
    pub(super) fn note_play(&mut self) {
        self.source.iter_mut().for_each(|source| source.as_played = None);
        if !self.has_broken_files() {
            self.faults = None;
        }
    }

    pub(super) fn has_broken_files(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_broken)
    }

    pub(super) fn follow_files(&mut self, input: &Input, context: &Context) {
        let Some(source) = &mut self.source else { return };
        match source.reload.is_due(input, context) {
            Ok(true) => {}
            Ok(false) => return,
            Err(fault) => return self.log.add(fault.brief(), ALARM),
        }
        let loaded = source.load(&self.world);
        let was_broken = std::mem::replace(&mut source.is_broken, loaded.is_err());
        match loaded {
            Ok(None) if !was_broken => {}
            Ok(world) => {
                if let Some(world) = world {
                    self.keys = keys::Keys::of(&world.design);
                    self.world = world;
                }
                (self.mode, self.prompt, self.faults) = (Mode::Walking, None, None);
                self.log.turn_page();
                self.log.add("Reloaded.", QUIET);
                self.read_out();
            }
            Err(faults) => {
                self.faults = Some(faults);
                self.log.turn_page();
                self.log.add("Not reloaded.", ALARM);
            }
        }
    }
}
