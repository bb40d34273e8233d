//! Many steps from one key: running, travelling and exploring. They know only what has been seen.

use super::{Event, Game, Thing};
use crate::content::{KeyColour, Role};
use crate::grid::{Cell, Facing};
use crate::walk;

/// Why a journey ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// One of the last step's events deserves the player's attention.
    For(Event),
    Arrived,
    Blocked,
    /// What came into view shows that there is no way there.
    NoWay,
    /// A run came to a door or a gap in the wall beside it.
    Opening,
    /// Nothing more can be reached, unless by opening a door of this colour.
    AllExplored {
        locked: Option<KeyColour>,
    },
}

pub struct Journey {
    aim: Aim,
    /// The cells still to step on, the next one last.
    route: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Run(Facing),
    Travel(Cell),
    Explore,
}

impl Journey {
    pub fn run(facing: Facing) -> Self {
        Self { aim: Aim::Run(facing), route: Vec::new() }
    }

    pub fn explore() -> Self {
        Self { aim: Aim::Explore, route: Vec::new() }
    }

    /// To a seen cell, or next to it if it cannot be stood on. `None` if there is clearly no way.
    pub fn travel(game: &Game, to: Cell) -> Option<Self> {
        Some(Self { aim: Aim::Travel(to), route: plan_travel(game, to)? })
    }

    pub fn is_exploring(&self) -> bool {
        self.aim == Aim::Explore
    }

    pub fn is_running(&self) -> bool {
        matches!(self.aim, Aim::Run(_))
    }

    /// The cells still to step on.
    pub fn route(&self) -> &[Cell] {
        &self.route
    }

    /// Takes one step. Returns what happened, and why the journey is over if it is.
    pub fn advance(&mut self, game: &mut Game) -> (Vec<Event>, Option<Stop>) {
        let facing = match self.heading(game) {
            Ok(facing) => facing,
            Err(stop) => return (Vec::new(), Some(stop)),
        };
        let from = game.at();
        let events = game.step(facing);
        let moved = game.at() != from;
        let is_on_course = game.at() == from.step(facing);
        if !is_on_course {
            self.route.clear();
        }
        let notable =
            events.iter().find(|event| self.stops_for(event)).map(|&event| Stop::For(event));
        let stop = notable.or(match self.aim {
            Aim::Run(_) if !moved => Some(Stop::Blocked),
            Aim::Run(facing) if is_at_opening(game, facing) => Some(Stop::Opening),
            Aim::Travel(_) if self.route.is_empty() && is_on_course => Some(Stop::Arrived),
            _ => None,
        });
        (events, stop)
    }

    fn heading(&mut self, game: &Game) -> Result<Facing, Stop> {
        if let Aim::Run(facing) = self.aim {
            return Ok(facing);
        }
        if self.aim == Aim::Explore
            && self.route.first().is_none_or(|&goal| !is_worth_visiting(game, goal))
        {
            self.route = plan_exploring(game).ok_or_else(|| all_explored(game))?;
            self.route.reverse();
        }
        if let Aim::Travel(to) = self.aim
            && (self.route.is_empty()
                || self.route.iter().any(|&cell| game.has_seen(cell) && !game.can_enter(cell)))
        {
            self.route = plan_travel(game, to).ok_or(Stop::NoWay)?;
        }
        self.route.pop().and_then(|next| Facing::towards(game.at(), next)).ok_or(Stop::Arrived)
    }

    fn stops_for(&self, event: &Event) -> bool {
        match event {
            Event::Found(_) | Event::TookKey(_) | Event::Read { first_time: true, .. } => true,
            Event::Sighted(Thing::Item(_) | Thing::Key(_) | Thing::Exit, _)
            | Event::ReachedExit => !matches!(self.aim, Aim::Travel(_)),
            _ => false,
        }
    }
}

/// A route by known ground, or failing that one that hopes for floor in the dark near what is known.
fn plan_travel(game: &Game, to: Cell) -> Option<Vec<Cell>> {
    let near = game.charted().grown(4, 4).overlap(game.map().size().area());
    let plan = |hopeful: bool| {
        let open = |cell| {
            if game.has_seen(cell) { game.can_enter(cell) } else { hopeful && near.contains(cell) }
        };
        if open(to) {
            walk::path(game.at(), to, open)
        } else {
            walk::path_to_nearest(game.at(), |cell| cell.steps_to(to) == 1, open)
        }
    };
    let route = game.has_seen(to).then(|| plan(false).or_else(|| plan(true)))??;
    Some(route.into_iter().rev().collect())
}

/// The way to the nearest thing to pick up or read, or failing that to the nearest unseen cell.
fn plan_exploring(game: &Game) -> Option<Vec<Cell>> {
    let known = |cell| game.has_seen(cell) && game.can_enter(cell);
    let any_errand = game.landmarks().any(|(cell, _)| known(cell) && is_worth_visiting(game, cell));
    let errand = any_errand
        .then(|| walk::path_to_nearest(game.at(), |cell| is_worth_visiting(game, cell), known));
    // An unseen cell may be anything, so it is tried as if it were floor.
    let unseen = |cell| game.map().size().contains(cell) && !game.has_seen(cell);
    errand
        .flatten()
        .or_else(|| walk::path_to_nearest(game.at(), unseen, |cell| unseen(cell) || known(cell)))
}

fn is_worth_visiting(game: &Game, cell: Cell) -> bool {
    !game.has_seen(cell)
        || match game.thing(cell) {
            Some(Thing::Item(_) | Thing::Key(_)) => true,
            Some(Thing::Sign(_)) => !game.progress().signs_read.contains(&cell),
            _ => false,
        }
}

fn all_explored(game: &Game) -> Stop {
    Stop::AllExplored {
        locked: game
            .landmarks()
            .filter_map(|(cell, _)| game.keys().lacking(game.map(), cell))
            .min(),
    }
}

/// A lone pillar is no reason to stop; a door, or the end of a wall, is.
fn is_at_opening(game: &Game, facing: Facing) -> bool {
    let back = facing.turned(4);
    let is_opening = |side: Cell| {
        let wall_behind =
            !game.can_enter(side.step(back)) && !game.can_enter(side.step(back).step(back));
        matches!(game.map().role(side), Some(Role::Door(_)))
            || (game.can_enter(side) && wall_behind)
    };
    !facing.is_diagonal()
        && [-2, 2].into_iter().any(|turn| is_opening(game.at().step(facing.turned(turn))))
}
