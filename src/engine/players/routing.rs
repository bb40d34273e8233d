//! How a computer player gets to its goal, and what it does when something is in the way.

use super::journey::{is_passable, plan_exploring};
use super::options;
use super::sneaking::Sneak;
use crate::content::Role;
use crate::engine::design::Behaviour;
use crate::engine::world::{Action, Contact, Danger, Thing, World};
use crate::grid::{BitGrid, Cell, Facing, Grid};
use crate::random::Seed;
use crate::walk;

pub struct Router {
    level: usize,
    /// Where it is going when the game gives no goal.
    errand: Option<Cell>,
    /// The cells still to step on, the next one last.
    route: Vec<Cell>,
    sneak: Sneak,
}

/// What has not been seen is hoped to be floor.
pub fn may_be_open(world: &World, cell: Cell) -> bool {
    if world.has_seen(cell) { is_passable(world, cell) } else { world.map().size().contains(cell) }
}

/// The foes that the player knows of, each with its thing unless it is only heard.
fn threats(world: &World) -> impl Iterator<Item = (Cell, Option<&Thing>)> {
    let threat = |it: &Contact| (it.at, it.is_watched.then(|| world.thing(it.id)));
    world.contacts().iter().filter(|it| it.is_foe).map(threat)
}

fn is_hunted(world: &World) -> bool {
    threats(world).any(|(_, foe)| foe.is_some_and(Thing::is_hunting))
}

fn risk(world: &World, cell: Cell) -> i64 {
    let marked = match world.danger(cell) {
        None => 0,
        Some(Danger::Struck) => 1000,
        Some(_) if is_hunted(world) => 8,
        Some(_) => 80,
    };
    let is_unsure =
        |foe: Option<&Thing>| foe.is_none_or(|foe| foe.does() == Some(&Behaviour::Search));
    let crowding = threats(world).map(|(at, foe)| match at.steps_to(cell) {
        0 => 2000,
        1 if is_unsure(foe) => 10,
        _ => 0,
    });
    marked + crowding.sum::<i64>()
}

impl Router {
    pub fn new(world: &World) -> Self {
        Self {
            level: world.progress.level,
            errand: None,
            route: Vec::new(),
            sneak: Sneak::default(),
        }
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.level == world.progress.level
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
    }

    /// The game's goal; or else something to fetch or to see; or else a way on.
    pub fn goal(&mut self, world: &World, is_thorough: bool) -> Option<Cell> {
        if let Some(goal) = world.goal() {
            return Some(goal.at);
        }
        let level = world.level();
        let reaches = |&to: &Cell| {
            to != world.at()
                && walk::path(world.at(), to, |it| {
                    it == to || world.has_seen(it) && is_passable(world, it)
                })
                .is_some()
        };
        let exit = || {
            level
                .landmarks
                .iter()
                .copied()
                .filter(|&it| level.role(it) == Some(Role::Exit))
                .find(reaches)
        };
        let link = || level.links().filter(|&it| world.has_seen(it)).find(reaches);
        let is_done =
            |&cell: &Cell| cell == world.at() || world.has_seen(cell) && !world.can_enter(cell);
        if self.errand.is_none_or(|cell| is_done(&cell)) || self.route.is_empty() {
            let explore = || plan_exploring(world)?.last().copied();
            self.errand =
                if is_thorough { explore().or_else(exit) } else { exit().or_else(explore) }
                    .or_else(link);
        }
        self.errand
    }

    pub fn rush(&mut self, world: &World) -> Option<Action> {
        let at = world.at();
        let goal = self.goal(world, false)?;
        // It goes round one that cannot be killed as it would round a pillar.
        let is_fixed =
            |cell| world.blocker(cell).is_some_and(|it| world.thing(it).health.is_none());
        let open = |cell: Cell| {
            cell == goal || may_be_open(world, cell) && (cell.steps_to(at) != 1 || !is_fixed(cell))
        };
        self.heading(at, goal, &open).map(Action::Step)
    }

    /// What it would like to do, the best last.
    pub fn choose(&mut self, world: &mut World, is_careful: bool, seed: Seed) -> Vec<Action> {
        let at = world.at();
        let too_near = if can_fight(world) { 3 } else { 10 };
        if threats(world)
            .any(|(cell, foe)| foe.is_some_and(Thing::is_hunting) && cell.steps_to(at) <= too_near)
        {
            return ranked(world, if is_careful { 2 } else { 0 }, seed);
        }
        let Some(goal) = self.goal(world, true) else { return Vec::new() };
        if let Some(action) =
            world.turn().is_multiple_of(25).then(|| improvement(world, seed)).flatten()
        {
            return vec![action];
        }
        if world.design.shows_gaze {
            return self.sneak.choose(world, goal, is_careful, seed);
        }
        let open = |cell| cell == goal || may_be_open(world, cell);
        self.heading(at, goal, &open).map(Action::Step).into_iter().collect()
    }

    /// The next step to the goal. The route is kept for as long as it stays `open`.
    fn heading(&mut self, at: Cell, goal: Cell, open: &dyn Fn(Cell) -> bool) -> Option<Facing> {
        self.route.pop_if(|cell| *cell == at);
        let leads_to = |from: Cell, to: Cell| {
            from.steps_to(to) == 1
                && Facing::towards(from, to).and_then(|it| walk::step(from, it, open)) == Some(to)
        };
        let end =
            self.route.iter().rev().try_fold(at, |from, &to| leads_to(from, to).then_some(to));
        if end != Some(goal) {
            self.route = walk::path(at, goal, open).unwrap_or_default();
            self.route.reverse();
        }
        Facing::towards(at, *self.route.last()?)
    }
}

fn can_fight(world: &World) -> bool {
    world.player().health.is_some() && world.player().traits.damage > 0
}

/// Every action that takes time, the best last. The very best can be outlived for `foresight` more.
fn ranked(world: &mut World, foresight: u32, seed: Seed) -> Vec<Action> {
    let imagined = world.imagined(seed);
    let room = (!can_fight(world)).then(|| Room::of(world));
    let mut outcomes = Vec::new();
    for action in options::all(world, &mut seed.stream("options")) {
        let Some(mut after) = imagined.after(&action).filter(|it| it.turn() > world.turn()) else {
            continue;
        };
        let place =
            if after.progress.level == world.progress.level { after.at() } else { world.at() };
        let cost = room.as_ref().map_or(0, |room| room.cost(world, place));
        outcomes.push((after.worth() - cost, action, after));
    }
    outcomes.sort_by_key(|(worth, ..)| *worth);
    if let Some(best) = outcomes.iter_mut().rposition(|(.., after)| after.can_last(foresight)) {
        outcomes[best..].rotate_left(1);
    }
    outcomes.into_iter().map(|(_, action, _)| action).collect()
}

/// Something from the pack that leaves the player better off.
fn improvement(world: &mut World, seed: Seed) -> Option<Action> {
    let options = options::all(world, &mut seed.stream("options"));
    let mut uses =
        options.into_iter().filter(|action| matches!(action, Action::Item(..))).peekable();
    uses.peek()?;
    let imagined = world.imagined(seed);
    let waited = imagined.after(&Action::Wait)?.worth();
    uses.find(|action| imagined.after(action).is_some_and(|mut after| after.worth() > waited))
}

/// How far each cell is from the foes that are awake.
struct Room {
    ground: BitGrid,
    gaps: Grid<i32>,
}

impl Room {
    fn of(world: &World) -> Self {
        let size = world.map().size();
        let ground = BitGrid::from_fn(size, |cell| may_be_open(world, cell));
        let awake =
            threats(world).filter(|(_, foe)| foe.is_none_or(|it| it.is_looking())).map(|it| it.0);
        let mut gaps = Grid::new(size, 21);
        for (cell, steps) in
            walk::outward(ground.clone(), awake, &Facing::ALL, |_, steps| steps <= 20)
        {
            gaps[cell] = steps;
        }
        Self { ground, gaps }
    }

    /// A dead end leaves little ground that can be reached before the foes do.
    fn cost(&self, world: &World, end: Cell) -> i64 {
        let is_ours = |cell, steps| steps <= 9 && steps < self.gaps[cell];
        let ours: Vec<_> =
            walk::outward(self.ground.clone(), [end], &Facing::ALL, is_ours).collect();
        let lead = ours.iter().map(|&(cell, _)| self.gaps[cell]).max().unwrap_or(0);
        let room = 3 * self.gaps[end].min(8) + 3 * lead + ours.len().min(80) as i32 / 5;
        let haste =
            if end.steps_to(world.at()) > 1 && !(is_hunted(world) && self.gaps[world.at()] <= 5) {
                25
            } else {
                0
            };
        risk(world, end) + haste + i64::from(end == world.at()) - i64::from(room)
    }
}
