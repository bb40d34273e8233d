//! Many steps from one key: running, travelling and exploring. They know only what has been seen.

use super::{Event, Game, Thing, corridor};
use crate::content::KeyColour;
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
    Run(Run),
    Travel(Cell),
    Explore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    /// The way that was asked for, and the way that the corridor has turned it since.
    asked: Facing,
    facing: Facing,
    first_bend: Option<Cell>,
}

impl Run {
    /// Turns at a bend, or says why to stop, after a step that went the way of `moved`.
    fn follow(&mut self, game: &Game, moved: Facing) -> Option<Stop> {
        // They differ where a diagonal run slides along a wall.
        if [self.facing, moved].into_iter().any(|way| corridor::is_by_door(game, game.at(), way)) {
            return Some(Stop::Opening);
        }
        if let Some(onward) = corridor::bend(game, self.facing) {
            // A corridor may be a ring.
            let has_come_round = self.first_bend == Some(game.at());
            self.first_bend.get_or_insert(game.at());
            self.facing = onward;
            return has_come_round.then_some(Stop::Arrived);
        }
        // A lone pillar is no reason to stop, but a corridor has none.
        let wall = if self.first_bend.is_some() { 1 } else { 2 };
        corridor::is_at_gap(game, self.facing, wall).then_some(Stop::Opening)
    }
}

impl Journey {
    pub fn run(facing: Facing) -> Self {
        Self { aim: Aim::Run(Run { asked: facing, facing, first_bend: None }), route: Vec::new() }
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

    /// Whether this is a run that set out this way, however it has turned since.
    pub fn is_run_towards(&self, facing: Facing) -> bool {
        matches!(self.aim, Aim::Run(run) if run.asked == facing)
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
        let is_on_course = game.at() == from.step(facing);
        if !is_on_course {
            self.route.clear();
        }
        let notable =
            events.iter().find(|event| self.stops_for(event)).map(|&event| Stop::For(event));
        let stop = notable.or(match &mut self.aim {
            Aim::Run(run) => match Facing::towards(from, game.at()) {
                Some(moved) => run.follow(game, moved),
                None => Some(Stop::Blocked),
            },
            Aim::Travel(_) if self.route.is_empty() && is_on_course => Some(Stop::Arrived),
            _ => None,
        });
        (events, stop)
    }

    fn heading(&mut self, game: &Game) -> Result<Facing, Stop> {
        if let Aim::Run(run) = self.aim {
            return Ok(run.facing);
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
