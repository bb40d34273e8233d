//! A computer player for games that mark blows but not gazes. It plays out lines of actions on an
//! imagined world.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::memory::Memory;
use super::routing::may_be_open;
use crate::engine::value::ThingId;
use crate::engine::world::{Action, Aim, Danger, Thing, Verb, World, around};
use crate::grid::{BitGrid, Cell, Facing, Grid};
use crate::random::Seed;
use crate::walk;

/// How many lines a careful player follows into each turn after the first.
const LINES: [usize; 2] = [5, 3];
/// It thinks ahead only with a foe within so many steps.
const NEAR: i32 = 4;
/// How many steps it goes out of its way for an item, and for how many turns it tries.
const DETOUR: i32 = 7;
const PATIENCE: u32 = 15;
/// After so many turns that bring it no nearer, it tries another way.
const STALL: u32 = 12;

// What things are worth, beside the 50 for a point of health.
const STEP: i64 = 10;
const EIGHTH_ASKEW: i64 = 2;
/// For each earlier stay on a cell, so that it does not dither for ever.
const REVISIT: i64 = 5;
const MARKED: i64 = 20;
const STRANGERS_BLOW: i64 = 700;

#[derive(Default)]
pub struct Lookahead {
    memory: Memory,
    /// The turns that it has spent on fetching each item.
    errands: BTreeMap<ThingId, u32>,
    trip: Trip,
}

/// The way to one goal, and how it has gone so far.
#[derive(Default)]
struct Trip {
    goal: Option<Cell>,
    stays: BTreeMap<Cell, i64>,
    /// The nearest that it has been, and the turns since.
    nearest: Option<i32>,
    stalled: u32,
    /// Where foes stood when it last lost patience. It looks for a way round them.
    barred: Vec<Cell>,
}

impl Trip {
    /// Counts one more turn, and gives the steps from each cell to the goal.
    fn go_on(&mut self, world: &World, ground: BitGrid) -> Grid<i32> {
        let at = world.at();
        let Some(goal) = self.goal else { return Grid::new(ground.size(), 0) };
        *self.stays.entry(at).or_default() += i64::from(at != goal);
        if self.stalled >= STALL {
            let near_foes = foes(world).flat_map(|foe| around(foe.at, 1).cells());
            self.barred = near_foes.filter(|&cell| cell != at && cell.steps_to(goal) > 1).collect();
            (self.nearest, self.stalled) = (None, 0);
        }
        let far = ground.size().count() as i32;
        let measure = |barred: &[Cell]| {
            let mut steps = Grid::new(ground.size(), far);
            let is_open = |cell, _| !barred.contains(&cell);
            for (cell, count) in walk::outward(ground.clone(), [goal], &Facing::ALL, is_open) {
                steps[cell] = count;
            }
            steps
        };
        let mut steps = measure(&self.barred);
        if steps[at] == far {
            self.barred.clear();
            steps = measure(&[]);
        }
        // It may still dodge through them.
        let here = steps[at];
        self.barred.iter().filter(|&&it| ground.contains(it)).for_each(|&it| steps[it] = here + 3);
        self.stalled += 1;
        if self.nearest.is_none_or(|nearest| here < nearest) {
            (self.nearest, self.stalled) = (Some(here), 0);
        }
        steps
    }
}

/// Some actions, and what they lead to.
#[derive(Clone)]
struct Line {
    first: Action,
    /// The world after the first action, and after the last.
    next: Rc<World>,
    end: Rc<World>,
    /// For a blow that the imagined world knows nothing of.
    debt: i64,
    /// The worth of the last turn, and the sum of all.
    last: i64,
    total: i64,
}

struct Search<'a> {
    level: usize,
    steps_to_goal: Grid<i32>,
    stays: &'a BTreeMap<Cell, i64>,
    unexplained: Vec<Cell>,
}

impl Lookahead {
    /// What it would like to do, the best last.
    pub fn choose(
        &mut self,
        world: &World,
        goal: Option<Cell>,
        is_careful: bool,
        seed: Seed,
    ) -> Vec<Action> {
        let ground = BitGrid::from_fn(world.map().size(), |cell| may_be_open(world, cell));
        let goal = self.errand(world, &ground).or(goal);
        if self.trip.goal != goal {
            self.trip = Trip { goal, ..Trip::default() };
        }
        let mut root = self.memory.imagine(world, seed);
        let guessed_blows: BTreeMap<_, _> = root.blows().collect();
        let explains = |id| guessed_blows.get(&id) == Some(&world.grasp(world.thing(id)));
        let search = Search {
            level: world.progress.level,
            steps_to_goal: self.trip.go_on(&root, ground),
            stays: &self.trip.stays,
            unexplained: world.unexplained_blows(explains),
        };
        let lines = search.lines(&mut root, is_careful);
        if let Some(best) = lines.first() {
            self.memory.expect(world, &best.next);
        }
        lines.into_iter().rev().map(|line| line.first).collect()
    }

    /// The nearest item that is worth the walk.
    fn errand(&mut self, world: &World, ground: &BitGrid) -> Option<Cell> {
        let is_wanted = |&id: &ThingId| {
            let item = world.thing(id);
            item.kind.is_item
                && world.is_shown(item)
                && !item.is_read
                && world.has_room_for(id)
                && self.errands.get(&id).is_none_or(|&turns| turns < PATIENCE)
        };
        let near = walk::outward(ground.clone(), [world.at()], &Facing::ALL, |_, it| it <= DETOUR);
        let item = near.skip(1).flat_map(|(cell, _)| world.things_at(cell)).find(is_wanted)?;
        *self.errands.entry(item).or_default() += 1;
        Some(world.thing(item).at)
    }
}

impl Search<'_> {
    /// The best first.
    fn lines(&self, root: &mut World, is_careful: bool) -> Vec<Line> {
        let mut firsts = self.moves(root, None);
        firsts.sort_by_key(|line| Reverse(line.total));
        let usual: Vec<_> = firsts.iter().take(3).map(|it| (it.first.clone(), it.total)).collect();
        for action in specials(root) {
            let Some(after) = root.after(&action) else { continue };
            if after.turn() > root.turn() {
                firsts.push(self.line(None, &action, after));
                continue;
            }
            // One that takes no time is judged with a move to follow, if it makes any difference.
            let next = Rc::new(after);
            let followed = usual.iter().filter_map(|(then, alone)| {
                Some(self.line(None, &action, next.after(then)?)).filter(|it| it.total != *alone)
            });
            let best = followed.max_by_key(|line| line.total);
            firsts.extend(best.map(|line| Line { next, total: line.total - 1, ..line }));
        }
        firsts.sort_by_key(|line| Reverse(line.total));
        if !is_careful || !firsts.first().is_some_and(|best| is_pressed(&best.end)) {
            return firsts;
        }
        let mut lines = firsts.clone();
        for width in LINES {
            lines = distinct(lines, width).iter().flat_map(|line| self.go_on(line)).collect();
            lines.sort_by_key(|line| Reverse(line.total));
        }
        lines.truncate(1);
        lines.extend(firsts);
        lines
    }

    fn go_on(&self, line: &Line) -> Vec<Line> {
        let world = &line.end;
        let is_over = world.ending().is_some() || world.talk().is_some();
        let lines = if is_over { Vec::new() } else { self.moves(world, Some(line)) };
        if lines.is_empty() {
            vec![Line { total: line.total + line.last, ..line.clone() }]
        } else {
            lines
        }
    }

    /// Steps, swings and turns. A step is tried with other swings only if it has some promise.
    fn moves(&self, world: &World, before: Option<&Line>) -> Vec<Line> {
        let (at, facing) = (world.at(), world.facing());
        let tried = |action: Action| {
            let after = world
                .after(&action)
                .filter(|it| it.turn() > world.turn() || it.talk().is_some())?;
            Some((self.line(before, &action, after), action))
        };
        let is_pressed = is_pressed(world);
        let is_worth_trying = |&way: &Facing| {
            world.ahead(World::PLAYER, way) == Some(at.step(way))
                && (is_pressed || self.steps_from(at.step(way)) <= self.steps_from(at))
        };
        let has_strides = world.design.has_strides();
        let step = |way| {
            if has_strides && is_pressed { Action::Stride(way, facing) } else { Action::Step(way) }
        };
        let mut steps: Vec<_> =
            Facing::ALL.into_iter().filter(is_worth_trying).map(step).filter_map(tried).collect();
        steps.sort_by_key(|(line, _)| Reverse(line.total));

        let mut others = vec![Action::Wait];
        if is_pressed && has_strides {
            let promising = steps.iter().take(if before.is_none() { 5 } else { 2 });
            for way in promising.filter_map(|(_, action)| action.way()) {
                others.extend([-1, 1].map(|side| Action::Stride(way, facing.turned(side))));
            }
        }
        if is_pressed {
            let is_telling = |&way: &Facing| {
                before.is_none() || foes(world).any(|foe| Facing::towards(at, foe.at) == Some(way))
            };
            let ways = Facing::ALL.into_iter().filter(|&way| way != facing);
            others.extend(ways.filter(is_telling).map(Action::Face));
        }
        steps
            .into_iter()
            .chain(others.into_iter().filter_map(tried))
            .map(|(line, _)| line)
            .collect()
    }

    fn line(&self, before: Option<&Line>, action: &Action, mut end: World) -> Line {
        let is_rash = || self.unexplained.contains(&end.at());
        let debt = before.map_or_else(|| STRANGERS_BLOW * i64::from(is_rash()), |line| line.debt);
        let last = self.worth(&mut end) - debt;
        let end = Rc::new(end);
        match before {
            Some(line) => Line { end, last, total: line.total + last, ..line.clone() },
            None => {
                Line { first: action.clone(), next: Rc::clone(&end), end, debt, last, total: last }
            }
        }
    }

    fn worth(&self, world: &mut World) -> i64 {
        let worth = world.worth();
        if world.progress.level != self.level {
            return worth;
        }
        let (at, facing) = (world.at(), world.facing());
        let steps = self.steps_from(at);
        let leads_on = |eighths: i32| self.steps_from(at.step(facing.turned(eighths))) < steps;
        let askew = (0..=4).find(|&it| leads_on(it) || leads_on(-it)).unwrap_or(0);
        worth
            - STEP * i64::from(steps)
            - EIGHTH_ASKEW * i64::from(askew)
            - REVISIT * self.stays.get(&at).copied().unwrap_or(0)
            - MARKED * i64::from(world.danger(at) == Some(Danger::Struck))
    }

    fn steps_from(&self, cell: Cell) -> i32 {
        self.steps_to_goal.get(cell).copied().unwrap_or(i32::MAX)
    }
}

fn foes(world: &World) -> impl Iterator<Item = &Thing> {
    world.creatures().filter(|it| it.kind.is_players_foe() && it.at.steps_to(world.at()) <= NEAR)
}

fn is_pressed(world: &World) -> bool {
    foes(world).next().is_some() || world.dangers().keys().any(|it| it.steps_to(world.at()) <= 1)
}

/// The best lines, with no more than two that end on one cell.
fn distinct(lines: Vec<Line>, most: usize) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    for line in lines {
        if kept.len() < most && kept.iter().filter(|it| it.end.at() == line.end.at()).count() < 2 {
            kept.push(line);
        }
    }
    kept
}

/// The game's own actions and the uses of items. Those that are aimed are tried on the foes near.
fn specials(world: &World) -> Vec<Action> {
    let aims = |is_aimed: bool| match is_aimed {
        true => foes(world).map(|foe| Aim::At(foe.at)).collect(),
        false => vec![Aim::Nowhere],
    };
    let mut actions = Vec::new();
    for own in world.design.actions.iter().filter(|own| !own.keys.is_empty()) {
        let ways = Facing::ALL.map(Aim::Towards).into();
        let aims = if own.takes_direction { ways } else { aims(own.takes_cell) };
        actions.extend(aims.into_iter().map(|aim| Action::Own(own.name.clone(), aim)));
    }
    for &id in world.player().pack() {
        let item = world.thing(id);
        let is_of_use = |verb: &Verb| match verb {
            Verb::Drop => false,
            Verb::Throw => item.traits.damage > 0,
            _ => true,
        };
        for verb in world.verbs(id).into_iter().filter(is_of_use) {
            let aims = aims(world.is_aimed(verb, id)).into_iter();
            actions.extend(aims.map(|aim| Action::Item(verb, item.kind().to_owned(), aim)));
        }
    }
    actions
}
