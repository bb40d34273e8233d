//! Who chooses actions besides the person at the keys: journeys, and computer players.

mod journey;
mod lookahead;
mod memory;
mod options;
mod routing;
mod search;
mod simulate;
mod sneaking;
#[cfg(all(test, feature = "explore"))]
mod tests;

use serde::Serialize;

pub use journey::{Journey, Stop, is_by_door};
pub use simulate::Tally;

use super::design::TURN;
use super::world::{Action, Halt, World};
use crate::files::Diagnostic;
use crate::grid::Facing;
use crate::random::{Dice, Seed, Stream};
use lookahead::Lookahead;
use routing::Router;

/// Plays any game, knowing only what the screen has shown.
///
/// ```
/// use duskcast::engine::{ComputerPlayer, Loader};
/// use duskcast::random::Seed;
///
/// let loader = Loader::files([
///     ("game.toml", "start = 'hall'\non.exit = 'win(\"Out.\")'"),
///     ("maps/hall.txt", "@...>"),
///     ("maps/hall.toml", "legend.'>'.role = 'exit'"),
/// ]);
/// let tally = ComputerPlayer::Rush.simulate(&loader, Seed(1), 3, 100)?;
/// assert_eq!((tally.won, tally.median_turns), (3, Some(4)));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ComputerPlayer {
    /// Takes any action that is allowed
    Random,
    /// Takes the shortest way to the goal, and ignores the creatures
    Rush,
    /// Looks one turn ahead
    Glance,
    /// Keeps out of sight, and searches three turns ahead when hunted
    Careful,
}

impl ComputerPlayer {
    /// Plays on until the run ends, or for at most so many actions. Turning that takes no time
    /// is not counted.
    pub fn play(self, world: &mut World, actions: u32) -> Result<(), Diagnostic> {
        let random = world.seed().stream("computer player");
        let mut pilot = Pilot {
            style: self,
            random,
            router: Router::new(world),
            lookahead: Lookahead::default(),
        };
        for _ in 0..actions {
            if world.ending().is_some() {
                break;
            }
            pilot.act(world)?;
        }
        Ok(())
    }
}

struct Pilot {
    style: ComputerPlayer,
    random: Stream,
    router: Router,
    lookahead: Lookahead,
}

impl Pilot {
    fn act(&mut self, world: &mut World) -> Result<(), Diagnostic> {
        if !self.router.is_for(world) {
            self.router = Router::new(world);
            self.lookahead = Lookahead::default();
        }
        let mut choices = self.choices(world)?;
        // Failing those, anything at all.
        let mut rest = None;
        while let Some(action) = choices.pop().or_else(|| {
            let rest = rest.get_or_insert_with(|| options::all(world, &mut self.random));
            self.random.take_any(rest)
        }) {
            match world.apply(&action) {
                Ok(_) => break,
                Err(Halt::Refused(_)) => self.router.forget_route(),
                Err(Halt::Fault(fault)) => return Err(fault),
            }
        }
        Ok(())
    }

    /// What it would like to do, the best last.
    fn choices(&mut self, world: &mut World) -> Result<Vec<Action>, Diagnostic> {
        let seed = Seed(rand::Rng::next_u64(&mut self.random));
        let is_asked = world.talk().is_some() || world.progress.redraw.is_some();
        let is_careful = self.style == ComputerPlayer::Careful;
        Ok(match self.style {
            ComputerPlayer::Random => Vec::new(),
            ComputerPlayer::Rush if is_asked => Vec::new(),
            _ if is_asked => search::best_choices(world, seed),
            ComputerPlayer::Rush => self.router.rush(world).into_iter().collect(),
            // With blows marked and gazes not, there is no keeping out of sight: it has to think.
            _ if world.design.has_foresight && !world.design.shows_gaze => {
                let goal = self.router.goal(world, true);
                self.lookahead.choose(world, goal, is_careful, seed)
            }
            ComputerPlayer::Glance | ComputerPlayer::Careful => {
                look_all_round(world)?;
                self.router.choose(world, is_careful, seed)
            }
        })
    }
}

/// Only where turning takes no time, and there is something to look for.
fn look_all_round(world: &mut World) -> Result<(), Diagnostic> {
    let design = &world.design;
    let is_free = design.time("face") < TURN / 100 && design.action("face").is_none();
    if !is_free || !design.shows_gaze {
        return Ok(());
    }
    for facing in [Facing::Up, Facing::Right, Facing::Down, Facing::Left] {
        if let Err(Halt::Fault(fault)) = world.apply(&Action::Face(facing)) {
            return Err(fault);
        }
    }
    Ok(())
}
