//! What a computer player makes of the guards round it: the risk of each cell, and the way out.

use std::collections::BTreeMap;

use super::{Command, Danger, Floor, Mood};
use crate::grid::{BitGrid, Cell, Facing, Grid};
use crate::walk;

/// What has not been seen is hoped to be floor.
pub fn may_be_open(floor: &Floor, cell: Cell) -> bool {
    let game = floor.game();
    if game.has_seen(cell) { game.can_enter(cell) } else { game.map().size().contains(cell) }
}

/// The marked cells, and the guards at large: each with its mood, unless it is only heard.
pub struct Surroundings {
    pub dangers: BTreeMap<Cell, Danger>,
    pub threats: BTreeMap<Cell, Option<Mood>>,
}

impl Surroundings {
    fn is_hunted(&self) -> bool {
        self.threats.values().any(|mood| matches!(mood, Some(Mood::Hunting { .. })))
    }

    pub fn risk(&self, cell: Cell) -> i32 {
        let is_hunted = self.is_hunted();
        let marked = self.dangers.get(&cell).map_or(0, |danger| {
            if *danger == Danger::Seized {
                1000
            } else if is_hunted {
                8
            } else {
                80
            }
        });
        let crowding =
            self.threats.iter().map(|(guard, mood)| match (mood, guard.steps_to(cell)) {
                (_, 0) => 2000,
                (None | Some(Mood::Suspicious { .. }), 1) => 10,
                _ => 0,
            });
        marked + crowding.sum::<i32>()
    }

    /// The move that ends safest, with the most room to go on from there.
    pub fn escape(&self, floor: &Floor, has_smoke: bool) -> Command {
        let game = floor.game();
        let at = floor.game().at();
        let is_hunted = self.is_hunted();
        let open = |cell| game.has_seen(cell) && game.can_enter(cell);
        let step = |from, facing| {
            walk::step(from, facing, open).filter(|cell| !self.threats.contains_key(cell))
        };
        let awake = self
            .threats
            .iter()
            .filter(|(_, mood)| !matches!(mood, Some(Mood::Asleep | Mood::Dazed { .. })));
        let size = game.map().size();
        let ground = BitGrid::from_fn(size, |cell| may_be_open(floor, cell));
        let mut gaps = Grid::new(size, 21);
        let is_near = |_, steps| steps <= 20;
        for (cell, steps) in
            walk::outward(ground.clone(), awake.map(|(&cell, _)| cell), &Facing::ALL, is_near)
        {
            gaps[cell] = steps;
        }
        let gap = |cell: Cell| gaps[cell];
        // A dead end leaves little ground that it can reach before the guards do.
        let cost = |end: Cell| {
            let is_ours = |cell, steps| steps <= 9 && steps < gap(cell);
            let ours: Vec<_> =
                walk::outward(ground.clone(), [end], &Facing::ALL, is_ours).collect();
            let lead = ours.iter().map(|&(cell, _)| gap(cell)).max().unwrap_or(0);
            self.risk(end) - 3 * gap(end).min(8) - 3 * lead - ours.len().min(80) as i32 / 5
        };
        let mut options = vec![(cost(at) + 1, at, Command::Wait)];
        for (facing, first) in
            Facing::ALL.into_iter().filter_map(|facing| Some((facing, step(at, facing)?)))
        {
            options.push((cost(first), first, Command::Step(facing)));
            if let Some(second) = step(first, facing).filter(|_| floor.breath() > 0) {
                options.push((
                    cost(second) + if is_hunted && gap(at) <= 5 { 0 } else { 25 },
                    second,
                    Command::Run(facing),
                ));
            }
        }
        match options.into_iter().min_by_key(|&(cost, ..)| cost) {
            Some((_, end, _)) if has_smoke && self.dangers.get(&end) == Some(&Danger::Seized) => {
                Command::Smoke
            }
            best => best.map_or(Command::Wait, |(.., command)| command),
        }
    }

    /// Somewhere in earshot of a guard, as far as can be from the thief and the goal.
    pub fn decoy(&self, floor: &Floor) -> Option<Cell> {
        let game = floor.game();
        let earshot = floor.rules().noise.stone as f32 * 0.8;
        let is_heard =
            |cell: &Cell| self.threats.keys().any(|guard| guard.screen_distance(*cell) <= earshot);
        let targets =
            game.view().cells().filter(|&cell| floor.landing(cell) == Some(cell)).filter(is_heard);
        targets.max_by_key(|cell| cell.steps_to(game.at()).min(cell.steps_to(floor.goal().1)))
    }
}
