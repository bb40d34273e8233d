//! Computer players, for measuring the balance. They know what the screen shows, and no more.

use super::surroundings::{Surroundings, may_be_open};
use super::{Command, Contact, Floor, Forecast, Guard, Mood, Run};
use crate::grid::{Area, BitGrid, Cell, Facing, Grid, Size};
use crate::walk;

/// For how many turns a careful player keeps off a cell that it has seen watched.
const MEMORY: u32 = 4;

pub struct Mind {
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

impl Mind {
    pub fn new(size: Size) -> Self {
        Self {
            route: Vec::new(),
            shunned_until: Grid::new(size, 0),
            clock: 0,
            peeked_at: 0,
            stalled: 0,
            best: None,
        }
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
    }

    fn shuns(&self, cell: Cell) -> bool {
        self.shunned_until.get(cell).is_some_and(|&until| self.clock < until)
    }

    pub fn rush(&mut self, floor: &Floor) -> Command {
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

    pub fn sneak(&mut self, run: &mut Run) -> Command {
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
        let floor = run.floor();
        let kit = &run.standing().kit;
        let at = floor.game().at();
        let goal = floor.goal().1;
        // Detours that lead nowhere make it try the direct way for a while, and in the end risk a cone.
        let is_direct = self.stalled % 120 >= 60;
        let is_desperate = self.stalled > 120 && self.stalled % 120 >= 85;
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
            self.best = Some((goal, self.route.len()));
            self.stalled = 0;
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
        let at = floor.game().at();
        let goal = floor.goal().1;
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
