//! A computer player for games that mark gazes. It works out where the foes that it knows of will
//! look, and finds a way and a time to slip between.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::memory::Memory;
use super::routing::may_be_open;
use crate::engine::world::{Action, Aim, World, around};
use crate::grid::{BitGrid, Cell, Facing, Grid};
use crate::random::Seed;
use crate::walk;

/// How many turns ahead a careful player looks.
const HORIZON: i32 = 7;
/// How often it weighs the whole way afresh, in turns.
const REPLAN: u64 = 6;

// What things cost. A glimpse costs less with each turn that gets it no nearer.
const STEP: i32 = 10;
const GLIMPSE: i32 = 400;
const LEAST_GLIMPSE: i32 = 20;
const IMPATIENCE: i32 = 3;
const BESIDE_A_FOE: i32 = 30;
/// The most that having been watched adds to a cell.
const HOTTEST: i32 = 60;
const FAR: i32 = i32::MAX / 2;

#[derive(Default)]
pub struct Sneak {
    memory: Memory,
    /// How much each cell has been watched of late.
    heat: Option<Grid<i32>>,
    way: Option<Way>,
    /// The fewest steps that it has had to go, and the turns since.
    nearest: Option<(Cell, usize)>,
    stalled: i32,
}

/// The cost from each cell to the goal.
struct Way {
    goal: Cell,
    costs: Grid<i32>,
    made_on: u64,
}

impl Sneak {
    /// What it would like to do, the best last.
    pub fn choose(
        &mut self,
        world: &World,
        goal: Cell,
        is_careful: bool,
        seed: Seed,
    ) -> Vec<Action> {
        let ground = BitGrid::from_fn(world.map().size(), |cell| may_be_open(world, cell));
        let way = self.weigh_way(world, &ground, goal);
        let tolls = self.foresee(world, if is_careful { HORIZON } else { 1 }, seed);
        let step = first_step(world.at(), &ground, &way, &tolls);
        self.way = Some(way);

        let usual = step.map_or_else(|| look_out(world), Action::Step);
        let is_stuck = self.stalled % 40 == 30;
        [Action::Wait, usual]
            .into_iter()
            .chain(is_stuck.then(|| decoy(world, goal)).flatten())
            .collect()
    }

    fn weigh_way(&mut self, world: &World, ground: &BitGrid, goal: Cell) -> Way {
        let at = world.at();
        let heat = self.heat.get_or_insert_with(|| Grid::new(ground.size(), 0));
        let heard = world.contacts().iter().filter(|it| it.is_foe && !it.is_watched);
        for cell in
            heard.flat_map(|it| around(it.at, 2).cells()).chain(world.dangers().keys().copied())
        {
            heat.get_mut(cell).into_iter().for_each(|heat| *heat = HOTTEST.min(*heat + 3));
        }
        self.stalled += 1;
        let leads_on = |way: &Way| {
            let is_nearer = |cell| way.costs.get(cell) < way.costs.get(at);
            steps_from(at, ground).any(|(_, cell)| is_nearer(cell))
        };
        let is_fresh = |way: &Way| way.goal == goal && world.turn() < way.made_on + REPLAN;
        if let Some(way) = self.way.take().filter(|way| is_fresh(way) && leads_on(way)) {
            return way;
        }

        ground.size().cells().for_each(|cell| heat[cell] = heat[cell] * 19 / 20);
        let steps = walk::path(at, goal, |cell| ground.contains(cell)).map_or(0, |it| it.len());
        if self.nearest.is_none_or(|(old, least)| old.steps_to(goal) > 4 || steps < least) {
            (self.nearest, self.stalled) = (Some((goal, steps)), 0);
        }
        Way { goal, costs: costs_to(goal, ground, heat), made_on: world.turn() }
    }

    /// For each turn to come, what it costs to end it on each cell that is not safe.
    fn foresee(&mut self, world: &World, turns: i32, seed: Seed) -> Vec<Vec<(Cell, i32)>> {
        let glimpse = LEAST_GLIMPSE.max(GLIMPSE - IMPATIENCE * self.stalled);
        let mut future = self.memory.imagine(world, seed);
        future.leave_foes_to_themselves();
        let mut tolls = Vec::new();
        for turn in 0..turns {
            // The farther off, the less sure.
            let glimpse = glimpse * (2 * turns - turn) / (2 * turns);
            let mut toll: Vec<_> =
                future.watched_cells().into_iter().map(|it| (it, glimpse)).collect();
            let foes = |world: &World| -> Vec<_> {
                world.creatures().filter(|it| it.kind.is_players_foe()).map(|it| it.at).collect()
            };
            let before = foes(&future);
            if !before.is_empty() && future.apply(&Action::Wait).is_err() {
                break;
            }
            for foe in before.into_iter().chain(foes(&future)) {
                toll.extend(foe.neighbours().map(|cell| (cell, BESIDE_A_FOE / 2)));
                toll.push((foe, 4 * GLIMPSE));
            }
            if turn == 0 {
                toll.extend(world.contacts().iter().map(|it| (it.at, 4 * GLIMPSE)));
                self.memory.expect(world, &future);
            }
            tolls.push(toll);
        }
        tolls
    }
}

/// The steps that go where they point, with no sliding.
fn steps_from(cell: Cell, ground: &BitGrid) -> impl Iterator<Item = (Facing, Cell)> {
    let is_true = move |&(way, to): &(Facing, Cell)| {
        walk::step(cell, way, |it| ground.contains(it)) == Some(to)
    };
    Facing::ALL.into_iter().map(move |way| (way, cell.step(way))).filter(is_true)
}

fn costs_to(goal: Cell, ground: &BitGrid, heat: &Grid<i32>) -> Grid<i32> {
    let mut costs = Grid::new(ground.size(), FAR);
    let mut queue = BinaryHeap::from([(Reverse(0), goal)]);
    costs[goal] = 0;
    while let Some((Reverse(cost), cell)) = queue.pop() {
        if cost > costs[cell] {
            continue;
        }
        for (way, next) in steps_from(cell, ground) {
            // A straight way keeps the eyes on where it is going.
            let cost = cost + STEP + i32::from(way.is_diagonal()) + heat[next];
            if cost < costs[next] {
                costs[next] = cost;
                queue.push((Reverse(cost), next));
            }
        }
    }
    costs
}

/// The start of the cheapest line through the turns to come; `None` to stay.
fn first_step(at: Cell, ground: &BitGrid, way: &Way, tolls: &[Vec<(Cell, i32)>]) -> Option<Facing> {
    let cost_to_goal = |cell| way.costs.get(cell).copied().unwrap_or(FAR);
    let area = around(at, tolls.len() as i32);
    // Worked backwards: what the rest costs for one who ends a turn on each cell.
    let mut rest =
        Grid::from_fn(area.size, |it| cost_to_goal(it.offset(area.first.x, area.first.y)));
    let best_from = |cell: Cell, rest: &Grid<i32>| {
        let moves = steps_from(cell, ground).map(|(way, to)| (Some(way), to)).chain([(None, cell)]);
        // Of two lines that are as good, the one that gets on sooner is the better.
        moves
            .map(|(way, to)| (rest[area.local(to)] + cost_to_goal(to) / 8, way))
            .min_by_key(|it| it.0)
    };
    for (turn, toll) in tolls.iter().enumerate().rev() {
        for &(cell, cost) in toll {
            rest.get_mut(area.local(cell)).into_iter().for_each(|rest| *rest += cost);
        }
        if turn == 0 {
            break;
        }
        let mut earlier = rest.clone();
        for cell in around(at, turn as i32).cells().filter(|&cell| cost_to_goal(cell) < FAR) {
            let onward = best_from(cell, &rest).filter(|_| cell != way.goal);
            earlier[area.local(cell)] = onward.map_or(0, |(cost, _)| cost);
        }
        rest = earlier;
    }
    best_from(at, &rest).filter(|_| !tolls.is_empty())?.1
}

/// A turn in one place is best spent on looking at the nearest foe, or else round about.
fn look_out(world: &World) -> Action {
    let foes = world.contacts().iter().filter(|it| it.is_foe);
    let nearest = foes.min_by_key(|it| (it.is_watched, it.at.steps_to(world.at())));
    let facing = nearest.and_then(|it| world.bearing(it.at)).unwrap_or(world.facing().turned(3));
    if world.design.is_turning_dear() { Action::Face(facing) } else { Action::Wait }
}

/// An aimed action of the game's, near a foe, and as far as can be from the player and the goal.
fn decoy(world: &World, goal: Cell) -> Option<Action> {
    let own = world.design.actions.iter().find(|own| own.takes_cell)?;
    let is_near_foe = |cell| {
        let mut foes = world.contacts().iter().filter(|it| it.is_foe);
        foes.any(|foe| world.design.is_within(foe.at, cell, own.aiming.range / 2))
    };
    let is_fit = |&cell: &Cell| {
        world.can_aim_at(cell, own.aiming.range) && world.landing(cell) == cell && is_near_foe(cell)
    };
    let target = world
        .view()
        .filter(is_fit)
        .max_by_key(|it| it.steps_to(world.at()).min(it.steps_to(goal)))?;
    Some(Action::Own(own.name.clone(), Aim::At(target)))
}
