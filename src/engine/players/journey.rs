//! Many steps from one key: running, travelling and exploring. They know only what has been seen.

use crate::content::{KeyColour, Role};
use crate::engine::world::{Event, Tone, World};
use crate::grid::{Cell, Facing};
use crate::walk;

/// Why a journey ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// One of the last step's events deserves the player's attention.
    For(Event),
    /// A foe or a mark is near.
    Danger,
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
    purpose: Purpose,
    /// The cells still to step on, the next one last.
    route: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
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
    fn follow(&mut self, world: &World, moved: Facing) -> Option<Stop> {
        // They differ where a diagonal run slides along a wall.
        if [self.facing, moved].into_iter().any(|way| is_by_door(world, world.at(), way)) {
            return Some(Stop::Opening);
        }
        if let Some(onward) = world.bend(self.facing) {
            // A corridor may be a ring.
            let has_come_round = self.first_bend == Some(world.at());
            self.first_bend.get_or_insert(world.at());
            self.facing = onward;
            return has_come_round.then_some(Stop::Arrived);
        }
        // A lone pillar is no reason to stop, but a corridor has none.
        let wall = if self.first_bend.is_some() { 1 } else { 2 };
        let is_held_up = world
            .ahead(World::PLAYER, self.facing)
            .is_some_and(|it| !is_passable(world, it) || !world.is_free(it));
        (is_at_gap(world, self.facing, wall) || is_held_up).then_some(Stop::Opening)
    }
}

impl Journey {
    pub fn run(facing: Facing) -> Self {
        Self {
            purpose: Purpose::Run(Run { asked: facing, facing, first_bend: None }),
            route: Vec::new(),
        }
    }

    pub fn explore() -> Self {
        Self { purpose: Purpose::Explore, route: Vec::new() }
    }

    /// To a seen cell, or next to it if it cannot be stood on. `None` if there is clearly no way.
    pub fn travel(world: &World, to: Cell) -> Option<Self> {
        Some(Self { purpose: Purpose::Travel(to), route: plan_travel(world, to)? })
    }

    pub fn is_exploring(&self) -> bool {
        self.purpose == Purpose::Explore
    }

    pub fn is_running(&self) -> bool {
        matches!(self.purpose, Purpose::Run(_))
    }

    /// Whether this is a run that set out this way, however it has turned since.
    pub fn is_run_towards(&self, facing: Facing) -> bool {
        matches!(self.purpose, Purpose::Run(run) if run.asked == facing)
    }

    /// The cells still to step on.
    pub fn route(&self) -> &[Cell] {
        &self.route
    }

    /// The way to step next, or why the journey is over.
    pub fn heading(&mut self, world: &World) -> Result<Facing, Stop> {
        let is_cut = |route: &[Cell]| {
            route.iter().skip(1).any(|&it| world.has_seen(it) && !is_passable(world, it))
        };
        match self.purpose {
            Purpose::Run(run) => return Ok(run.facing),
            Purpose::Explore
                if self.route.first().is_none_or(|&it| !is_worth_visiting(world, it))
                    || is_cut(&self.route) =>
            {
                self.route = plan_exploring(world).ok_or_else(|| all_explored(world))?;
                self.route.reverse();
            }
            Purpose::Travel(to) if self.route.is_empty() || is_cut(&self.route) => {
                self.route = plan_travel(world, to).ok_or(Stop::NoWay)?;
            }
            _ => {}
        }
        self.route.pop().and_then(|next| Facing::towards(world.at(), next)).ok_or(Stop::Arrived)
    }

    /// Whether to stop, now that a step has been taken that way `from` a cell.
    pub fn review(&mut self, world: &World, from: Cell, facing: Facing) -> Option<Stop> {
        let is_on_course = world.at() == from.step(facing);
        if !is_on_course {
            self.route.clear();
        }
        if let Some(event) = world.events().iter().find(|event| self.stops_for(world, event)) {
            return Some(Stop::For(event.clone()));
        }
        let is_walled =
            world.events().iter().any(|it| matches!(it, Event::Blocked(_) | Event::Locked(_)));
        match &mut self.purpose {
            _ if is_pressed(world) => Some(Stop::Danger),
            Purpose::Run(run) => match Facing::towards(from, world.at()) {
                Some(moved) => run.follow(world, moved),
                None => Some(Stop::Blocked),
            },
            Purpose::Travel(_) if self.route.is_empty() && is_on_course => Some(Stop::Arrived),
            // A wall that was hoped to be floor is now known. Anything else would stop it again.
            _ if world.at() == from && !is_walled => Some(Stop::Blocked),
            _ => None,
        }
    }

    fn stops_for(&self, world: &World, event: &Event) -> bool {
        let is_looking = !matches!(self.purpose, Purpose::Travel(_));
        match event {
            Event::Said { tone, .. } => *tone != Tone::Quiet,
            Event::Sighted(id) => {
                let thing = world.thing(*id);
                thing.thoughts.is_some() && thing.kind.is_players_foe()
                    || is_looking
                        && !thing.kind.is_sign
                        && (thing.kind.is_item || !thing.kind.is_quiet)
            }
            Event::SightedTile(cell) => is_looking && !world.level().doors.contains(*cell),
            Event::ReachedExit => is_looking,
            Event::Attacked { target, .. } => *target == World::PLAYER,
            Event::Took(_)
            | Event::TookKey(_)
            | Event::PackFull(_)
            | Event::Read(_)
            | Event::Arrived => true,
            Event::Alarmed(_) | Event::Shown(_) | Event::Animated(_) => true,
            _ => false,
        }
    }
}

/// Whether a foe that is at large, or a mark, is too near for the player to walk on unasked.
pub fn is_pressed(world: &World) -> bool {
    let at = world.at();
    let mut foes = world.contacts().iter().filter(|it| it.is_foe && it.at.steps_to(at) <= 6);
    foes.any(|it| !it.is_watched || !world.thing(it.id).is_asleep())
        || world.dangers().keys().any(|cell| cell.steps_to(at) <= 2)
}

/// Whether a way may lead over `cell`: not through a thing that stays put, or off the map.
pub fn is_passable(world: &World, cell: Cell) -> bool {
    let level = world.level();
    let is_fixed = |id| {
        id != World::PLAYER && world.thing(id).thoughts.is_none() && world.is_shown(world.thing(id))
    };
    let leads_on = || level.below().is_some() && level.role(cell) == Some(Role::Exit);
    world.can_enter(cell)
        && !world.blocker(cell).is_some_and(is_fixed)
        && !level.is_link(cell)
        && !leads_on()
}

/// Whether a runner who has come `facing` to `at` has a door at hand. A straight run goes through
/// one that is dead ahead, but a diagonal one never meant to.
pub fn is_by_door(world: &World, at: Cell, facing: Facing) -> bool {
    let turns: &[i32] = if facing.is_diagonal() { &[-2, -1, 0, 1, 2] } else { &[-2, 2] };
    turns.iter().any(|&turn| world.level().doors.contains(at.step(facing.turned(turn))))
}

/// Whether a wall beside the player has just ended, after at least `length` cells.
fn is_at_gap(world: &World, facing: Facing, length: usize) -> bool {
    let is_gap = |side: Facing| {
        let beside = world.at().step(side);
        let behind = std::iter::successors(Some(beside), |cell| Some(cell.step(facing.turned(4))));
        world.can_enter(beside) && behind.skip(1).take(length).all(|cell| !world.can_enter(cell))
    };
    !facing.is_diagonal() && [facing.turned(-2), facing.turned(2)].into_iter().any(is_gap)
}

/// A route by known ground, or failing that one that hopes for floor in the dark near what is known.
fn plan_travel(world: &World, to: Cell) -> Option<Vec<Cell>> {
    let near = world.level().charted.grown(4, 4).overlap(world.map().size().area());
    let plan = |hopeful: bool| {
        let open = |cell| match world.has_seen(cell) {
            true => {
                if cell == to {
                    world.can_enter(cell)
                } else {
                    is_passable(world, cell)
                }
            }
            false => hopeful && near.contains(cell),
        };
        if open(to) {
            walk::path(world.at(), to, open)
        } else {
            walk::path_to_nearest(world.at(), |cell| cell.steps_to(to) == 1, open)
        }
    };
    let route = world.has_seen(to).then(|| plan(false).or_else(|| plan(true)))??;
    Some(route.into_iter().rev().collect())
}

/// The way to the nearest thing to pick up or read, or failing that to the nearest unseen cell.
pub fn plan_exploring(world: &World) -> Option<Vec<Cell>> {
    let known = |cell| world.has_seen(cell) && is_passable(world, cell);
    let is_errand = |cell| cell != world.at() && is_worth_visiting(world, cell);
    let shown = world.things().filter(|thing| world.is_shown(thing)).map(|thing| thing.at);
    let any_errand =
        shown.chain(world.level().landmarks.iter().copied()).any(|it| known(it) && is_errand(it));
    let errand = any_errand.then(|| walk::path_to_nearest(world.at(), is_errand, known));
    // An unseen cell may be anything, so it is tried as if it were floor.
    let unseen = |cell| world.map().size().contains(cell) && !world.has_seen(cell);
    errand
        .flatten()
        .or_else(|| walk::path_to_nearest(world.at(), unseen, |cell| unseen(cell) || known(cell)))
}

fn is_worth_visiting(world: &World, cell: Cell) -> bool {
    let is_wanted = |it: &crate::engine::world::Footprint| {
        let thing = world.thing(it.id);
        world.is_shown(thing)
            && !thing.is_read
            && (thing.kind.is_sign || thing.kind.is_item && world.has_room_for(it.id))
    };
    let level = world.level();
    !world.has_seen(cell)
        || level.landmarks.contains(&cell) && matches!(level.role(cell), Some(Role::Key(_)))
        || level.index.at(cell).any(is_wanted)
}

fn all_explored(world: &World) -> Stop {
    let lacking = |&cell: &Cell| world.player().keys().lacking(world.map(), cell);
    Stop::AllExplored { locked: world.level().landmarks.iter().filter_map(lacking).min() }
}
