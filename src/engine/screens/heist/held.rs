//! Moves by key, and when a key that is held must stop making them.

use super::Heist;
use crate::engine::explore::corridor;
use crate::engine::heist::{Command, Danger, Floor};
use crate::grid::Facing;
use crate::term::Context;
use crate::walk;

impl Heist {
    /// Gives a command. Its key stops at any news, and short of danger, until it is pressed afresh.
    pub(super) fn obey(&mut self, asked: Command, context: &Context) {
        let floor = self.run.floor();
        let command = match asked {
            // The key that began a run goes on with it, where a bend has left it pointing at a wall.
            Command::Run(facing) if self.last_run == Some(facing) && is_walled(floor, facing) => {
                Command::Run(floor.way_on(floor.game().facing()))
            }
            _ => asked,
        };
        let danger_before = danger_here(floor);
        let events = self.act(command, context);

        let floor = self.run.floor();
        let danger = danger_here(floor);
        let stops = !events.is_empty()
            || danger > danger_before
            || danger == Some(Danger::Seized)
            || match asked {
                Command::Step(facing) => leads_into_danger(floor, facing, 1),
                Command::Run(facing) => ends_run(floor, facing),
                _ => false,
            };
        if stops {
            context.stop_held_key();
        } else if let Command::Run(facing) = asked {
            self.last_run = Some(facing);
        }
    }
}

fn is_walled(floor: &Floor, facing: Facing) -> bool {
    let game = floor.game();
    !facing.is_diagonal() && !game.can_enter(game.at().step(facing))
}

fn danger_here(floor: &Floor) -> Option<Danger> {
    floor.forecast().dangers.get(&floor.game().at()).copied()
}

fn leads_into_danger(floor: &Floor, facing: Facing, steps: usize) -> bool {
    let game = floor.game();
    let dangers = floor.forecast().dangers;
    let step = |&cell: &_| walk::step(cell, facing, |cell| game.can_enter(cell));
    let mut ahead = std::iter::successors(Some(game.at()), step).skip(1).take(steps);
    ahead.any(|cell| dangers.get(&cell) > dangers.get(&game.at()))
}

/// Whether the `asked` run, once more, would leave its corridor, pass a door, or lead into danger.
fn ends_run(floor: &Floor, asked: Facing) -> bool {
    let game = floor.game();
    let facing = game.facing();
    let onward = corridor::bend(game, facing).unwrap_or(facing);
    (onward != asked && !is_walled(floor, asked))
        || corridor::is_by_door(game, game.at(), facing)
        || corridor::is_by_door(game, game.at().step(onward), onward)
        || leads_into_danger(floor, onward, 2)
}
