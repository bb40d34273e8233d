//! Computer players, for measuring the balance. They know what the screen shows, and no more.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Command, Contact, Danger, Event, Floor, Forecast, Guard, Mood, Phase, Run, Setting, Tool,
};
use crate::grid::{Area, BitGrid, Cell, Facing, Grid, Size};
use crate::random::Seed;
use crate::walk;

/// A floor that takes more commands than this counts as given up.
const PATIENCE: u32 = 3000;
/// For how many turns a careful player keeps off a cell that it has seen watched.
const MEMORY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Stays out of the cones, and flees when hunted
    Careful,
    /// Takes the shortest way, and ignores the guards
    Rush,
}

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub games: u32,
    pub won: u32,
    pub caught: u32,
    pub gave_up: u32,
    /// How many runs were lost on each floor.
    pub lost_on_floor: Vec<u32>,
    /// Of the runs that were won.
    pub median_turns: Option<u32>,
}

/// Plays runs with the seeds from `seed` upward.
pub fn simulate(setting: &Setting, player: Player, games: u32, seed: Seed) -> Tally {
    let mut tally =
        Tally { games, lost_on_floor: vec![0; setting.rules.floors.len()], ..Tally::default() };
    let mut turns = Vec::new();
    for game in 0..games {
        let mut run = Run::new(setting, Seed(seed.0.wrapping_add(game.into())));
        while play_floor(&mut run, player) == Phase::Buying {
            while [Tool::Smoke, Tool::Stones].into_iter().any(|tool| {
                run.standing().kit.smoke < 3 && run.standing().kit.stones < 6 && run.buy(tool)
            }) {}
            run.go_on();
        }
        let standing = run.standing();
        match standing.phase {
            Phase::Won => turns.push(standing.turns),
            Phase::Caught => tally.caught += 1,
            Phase::Sneaking | Phase::Buying => tally.gave_up += 1,
        }
        tally.lost_on_floor[standing.floor] += u32::from(standing.phase != Phase::Won);
    }
    turns.sort_unstable();
    Tally { won: turns.len() as u32, median_turns: turns.get(turns.len() / 2).copied(), ..tally }
}

pub(super) fn play_floor(run: &mut Run, player: Player) -> Phase {
    let mut mind = Mind::new(run.floor().game().map().size());
    for _ in 0..PATIENCE {
        if run.standing().phase != Phase::Sneaking {
            break;
        }
        let command = if player == Player::Rush { mind.rush(run.floor()) } else { mind.sneak(run) };
        let events = run.act(command);
        if matches!(events[..], [Event::Refused(_)]) {
            mind.route.clear();
            run.act(Command::Wait);
        }
    }
    run.standing().phase
}

struct Mind {
    /// The cells still to step on, the next one last.
    route: Vec<Cell>,
    /// When it will trust each cell that it has seen watched.
    shunned_until: Grid<u32>,
    clock: u32,
    peeked_at: u32,
    /// Turns since it last came nearer to its goal than ever before, and how near that was.
    stalled: u32,
    best: Option<(Cell, usize)>,
}

/// What has not been seen is hoped to be floor.
fn may_be_open(floor: &Floor, cell: Cell) -> bool {
    let game = floor.game();
    if game.has_seen(cell) { game.can_enter(cell) } else { game.map().size().contains(cell) }
}

impl Mind {
    fn new(size: Size) -> Self {
        Self {
            route: Vec::new(),
            shunned_until: Grid::new(size, 0),
            clock: 0,
            peeked_at: 0,
            stalled: 0,
            best: None,
        }
    }

    fn shuns(&self, cell: Cell) -> bool {
        self.shunned_until.get(cell).is_some_and(|&until| self.clock < until)
    }

    fn rush(&mut self, floor: &Floor) -> Command {
        let at = floor.game().at();
        // It goes round a guard as it would round a pillar.
        let bodies: Vec<_> = floor
            .forecast()
            .contacts
            .iter()
            .map(Contact::at)
            .filter(|cell| cell.steps_to(at) == 1)
            .collect();
        self.heading(floor, &|cell| may_be_open(floor, cell) && !bodies.contains(&cell))
            .map_or(Command::Wait, Command::Step)
    }

    fn sneak(&mut self, run: &mut Run) -> Command {
        // Turning takes no time, so it looks all round.
        for facing in [Facing::Up, Facing::Right, Facing::Down, Facing::Left] {
            run.act(Command::Turn(facing));
        }
        let Forecast { contacts, dangers } = run.floor().forecast();
        let mood = |contact: &Contact<'_>| {
            if let Contact::Watched(guard) = contact { Some(guard.mood) } else { None }
        };
        let threats = contacts
            .iter()
            .map(|contact| (contact.at(), mood(contact)))
            .filter(|(_, mood)| !matches!(mood, Some(Mood::Out { .. })))
            .collect();
        self.clock += 1;
        self.stalled += 1;
        // It keeps a cell's margin from the cones for as long as that gets it anywhere.
        let margin = i32::from(self.stalled < 25);
        for cell in dangers
            .keys()
            .flat_map(|&cell| Area::spanning(cell, cell).grown(margin, margin).cells())
        {
            self.shunned_until
                .get_mut(cell)
                .into_iter()
                .for_each(|until| *until = self.clock + MEMORY);
        }
        self.choose(run, &Surroundings { dangers, threats })
    }

    fn choose(&mut self, run: &Run, near: &Surroundings) -> Command {
        let (floor, kit) = (run.floor(), &run.standing().kit);
        let (at, goal) = (floor.game().at(), floor.goal().1);
        // Detours that lead nowhere make it try the direct way for a while, and in the end risk a cone.
        let (is_direct, is_desperate) =
            (self.stalled % 120 >= 60, self.stalled > 120 && self.stalled % 120 >= 85);
        let is_pressed = near.threats.iter().any(|(cell, mood)| match mood {
            Some(Mood::Hunting { .. }) => cell.steps_to(at) <= 10,
            Some(Mood::Suspicious { spot, .. }) => !is_desperate && spot.steps_to(at) <= 4,
            _ => false,
        });
        if is_pressed {
            return near.escape(floor, kit.smoke > 0);
        }

        let open = |cell| {
            may_be_open(floor, cell) && (cell.steps_to(at) > 2 || !near.threats.contains_key(&cell))
        };
        let wary = BitGrid::from_fn(self.shunned_until.size(), |cell| {
            open(cell) && (cell == at || cell.steps_to(goal) <= 1 || !self.shuns(cell))
        });
        // A flood finds out that there is no way far faster than a search does.
        let mut beyond = wary.clone();
        walk::flood(&mut beyond, at, |_, _| ());
        let is_wary = !is_direct && wary.contains(goal) && !beyond.contains(goal);
        let heading = if is_wary {
            self.heading(floor, &|cell| wary.contains(cell))
        } else {
            self.heading(floor, &open)
        };
        if self.best.is_none_or(|(old_goal, length)| {
            old_goal != goal || (heading.is_some() && self.route.len() < length)
        }) {
            (self.best, self.stalled) = (Some((goal, self.route.len())), 0);
        }

        if self.stalled % 120 == 80
            && kit.stones > 0
            && let Some(target) = near.decoy(floor)
        {
            return Command::Throw(target);
        }
        let is_in_reach = |guard: &&Guard| {
            guard.pose.at.steps_to(at) == 1
                && !guard.is_out()
                && (guard.has_back_to(at) || !guard.is_looking())
        };
        let victim = floor
            .guards()
            .iter()
            .filter(|guard| floor.contact(guard) == Some(Contact::Watched(guard)))
            .find(is_in_reach);
        if let Some(facing) = victim
            .filter(|_| is_direct && kit.coshes > 0)
            .and_then(|guard| Facing::towards(at, guard.pose.at))
        {
            return Command::Step(facing);
        }
        let is_unsure =
            near.threats.iter().any(|(cell, mood)| mood.is_none() && cell.steps_to(at) <= 4);
        match heading {
            _ if is_unsure && self.peeked_at + 1 < self.clock && near.risk(at) == 0 => {
                self.peeked_at = self.clock;
                Command::Peek
            }
            // With no wary way, it waits at a distance rather than at the edge of a cone.
            Some(facing)
                if !is_wary
                    && self.stalled < 25
                    && self.shuns(at.step(facing))
                    && near.risk(at) == 0 =>
            {
                Command::Wait
            }
            Some(facing)
                if is_desperate
                    && kit.smoke > 0
                    && near.risk(at.step(facing)) > 0
                    && at.steps_to(goal) <= 5 =>
            {
                Command::Smoke
            }
            Some(facing) if is_desperate || near.risk(at.step(facing)) == 0 => {
                Command::Step(facing)
            }
            _ if near.risk(at) > 0 => near.escape(floor, false),
            _ if floor.torch_at_hand().is_some() => Command::PutOut,
            _ => Command::Wait,
        }
    }

    /// The next step to the goal. The route is kept for as long as it stays `open`.
    fn heading(&mut self, floor: &Floor, open: &dyn Fn(Cell) -> bool) -> Option<Facing> {
        let (at, goal) = (floor.game().at(), floor.goal().1);
        self.route.pop_if(|cell| *cell == at);
        let leads_to = |from: Cell, to: Cell| {
            from.steps_to(to) == 1
                && Facing::towards(from, to).and_then(|facing| walk::step(from, facing, open))
                    == Some(to)
        };
        let holds =
            self.route.iter().rev().try_fold(at, |from, &to| leads_to(from, to).then_some(to))
                == Some(goal);
        if !holds {
            self.route = walk::path(at, goal, open)?;
            self.route.reverse();
        }
        Facing::towards(at, *self.route.last()?)
    }
}

/// How many steps each cell is from the nearest of `from`, up to `most`, by cells that are `open` at that many.
fn spread(
    size: Size,
    from: Vec<Cell>,
    most: i32,
    open: impl Fn(Cell, i32) -> bool,
) -> Vec<(Cell, i32)> {
    let mut met = BitGrid::new(size);
    from.iter().for_each(|&cell| met.set(cell, true));
    let mut reached: Vec<_> = from.into_iter().map(|cell| (cell, 0)).collect();
    let mut next = 0;
    while let Some(&(cell, steps)) = reached.get(next).filter(|(_, steps)| *steps < most) {
        for near in cell.neighbours() {
            if !met.contains(near) && open(near, steps + 1) {
                met.set(near, true);
                reached.push((near, steps + 1));
            }
        }
        next += 1;
    }
    reached
}

/// The marked cells, and the guards at large: each with its mood, unless it is only heard.
struct Surroundings {
    dangers: BTreeMap<Cell, Danger>,
    threats: BTreeMap<Cell, Option<Mood>>,
}

impl Surroundings {
    fn is_hunted(&self) -> bool {
        self.threats.values().any(|mood| matches!(mood, Some(Mood::Hunting { .. })))
    }

    fn risk(&self, cell: Cell) -> i32 {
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
    fn escape(&self, floor: &Floor, has_smoke: bool) -> Command {
        let (game, at) = (floor.game(), floor.game().at());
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
        let mut gaps = Grid::new(size, 21);
        spread(size, awake.map(|(&cell, _)| cell).collect(), 20, |cell, _| {
            may_be_open(floor, cell)
        })
        .into_iter()
        .for_each(|(cell, steps)| gaps[cell] = steps);
        let gap = |cell: Cell| gaps[cell];
        // A dead end leaves little ground that it can reach before the guards do.
        let cost = |end: Cell| {
            let ours = spread(size, vec![end], 9, |cell, steps| {
                may_be_open(floor, cell) && steps < gap(cell)
            });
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
    fn decoy(&self, floor: &Floor) -> Option<Cell> {
        let (game, earshot) = (floor.game(), floor.rules().stone_noise as f32 * 0.8);
        let is_heard =
            |cell: &Cell| self.threats.keys().any(|guard| guard.screen_distance(*cell) <= earshot);
        let targets =
            game.view().cells().filter(|&cell| floor.landing(cell) == Some(cell)).filter(is_heard);
        targets.max_by_key(|cell| cell.steps_to(game.at()).min(cell.steps_to(floor.goal().1)))
    }
}
