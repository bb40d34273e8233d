//! One floor, and the thief's half of a turn on it.

use std::rc::Rc;

use super::paths::GuardPaths;
use super::run::Kit;
use super::{Guard, Mood, Rules};
use crate::content::{KeyColour, Mask, Role};
use crate::engine::explore;
use crate::engine::explore::{Game, Thing, corridor};
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing, Size};
use crate::walk;

const MAX_SIDE: i32 = 512;
const MAX_GUARDS: usize = 200;
/// A map's first item is the prize, and the rest are loot.
const PRIZE: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Into a guard, this is a knock-out.
    Step(Facing),
    Run(Facing),
    /// Takes no time.
    Turn(Facing),
    Wait,
    Peek,
    PutOut,
    Throw(Cell),
    Smoke,
}

/// Why a command did nothing, and took no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blocked,
    Locked(KeyColour),
    NotBehind,
    NoCosh,
    NoStones,
    NoSmoke,
    NoTorch,
    OutOfBreath,
    BadAim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noise {
    Running,
    Door,
    Stone,
}

/// What happened. Numbers are places in [`Floor::guards`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Refused(Refusal),
    TookKey(KeyColour),
    TookLoot,
    TookPrize,
    ReadSign(usize),
    NeedsPrize,
    Escaped,
    PutOut,
    Relit,
    Smoked,
    KnockedOut(usize),
    Heard { by: usize, noise: Noise },
    Spotted { by: usize, in_light: bool },
    Hunted { by: usize, called: usize },
    FoundBody { by: usize },
    GaveUp(usize),
    Caught { by: usize },
}

/// What to fetch next. The thief has cased the place, and knows where that is, but not the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Key(KeyColour),
    Prize,
    Exit,
}

pub struct Floor {
    pub(super) rules: Rc<Rules>,
    pub(super) game: Game,
    pub(super) guards: Vec<Guard>,
    pub(super) paths: GuardPaths,
    pub(super) turn: u32,
    pub(super) breath: i32,
    pub(super) was_seen: bool,
    goal: (Goal, Cell),
}

pub fn check_size(size: Size, guards: usize) -> Result<(), Diagnostic> {
    if size.width.max(size.height) > MAX_SIDE || guards > MAX_GUARDS {
        return Err(Diagnostic::error(format!(
            "a floor of the Heist can be up to {MAX_SIDE}x{MAX_SIDE}, with up to {MAX_GUARDS} guards"
        )));
    }
    Ok(())
}

impl Floor {
    /// `game`'s map has been through `layout`, so it has a prize and an exit.
    pub(super) fn new(game: Game, guards: Vec<Guard>, rules: Rc<Rules>) -> Self {
        let paths = GuardPaths::new(game.map());
        let goal = (Goal::Exit, game.at());
        let mut floor = Self {
            breath: rules.thief.breath,
            rules,
            game,
            guards,
            paths,
            turn: 0,
            was_seen: false,
            goal,
        };
        floor.game.arrive(None);
        floor.choose_goal();
        floor.look_again();
        floor
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// All of them, known to the player or not.
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    pub fn goal(&self) -> (Goal, Cell) {
        self.goal
    }

    pub fn breath(&self) -> i32 {
        self.breath
    }

    pub fn has_prize(&self) -> bool {
        self.game.progress().found.contains(&PRIZE)
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        self.game.torchlight(crate::grid::Area::spanning(cell, cell)).at(cell) > 0.0
    }

    /// The lit torch that the thief can reach, if any.
    pub fn torch_at_hand(&self) -> Option<Cell> {
        let at = self.game.at();
        [at].into_iter().chain(at.neighbours()).find(|&cell| self.game.is_burning(cell))
    }

    /// Where a stone aimed at `target` lands. Whatever is seen can be aimed at; a wall drops it short.
    pub fn landing(&self, target: Cell) -> Option<Cell> {
        let at = self.game.at();
        let map = self.game.map();
        let is_in_range =
            self.game.sees(target) && at.screen_distance(target) <= self.rules.thief.throw as f32;
        at.line_to(target)
            .into_iter()
            .skip(1)
            .rfind(|&cell| map.walkable().contains(cell))
            .filter(|_| is_in_range)
    }

    pub(super) fn act(&mut self, command: Command, kit: &mut Kit) -> Vec<Event> {
        let mut events = Vec::new();
        let mut trail = Vec::new();
        match self.perform(command, kit, &mut trail, &mut events) {
            Err(refusal) => events.push(Event::Refused(refusal)),
            Ok(()) if matches!(command, Command::Turn(_)) || events.contains(&Event::Escaped) => {}
            Ok(()) => {
                if !matches!(command, Command::Run(_)) && self.turn.is_multiple_of(2) {
                    self.breath = (self.breath + 1).min(self.rules.thief.breath);
                }
                self.let_guards_act(&trail, &mut events);
            }
        }
        self.look_again();
        if command == Command::Peek {
            self.game.peek(&Mask::ellipse(self.rules.thief.peek, self.rules.thief.peek / 2));
            self.note_guards();
        }
        events
    }

    /// `trail` gets each cell that the thief steps on.
    fn perform(
        &mut self,
        command: Command,
        kit: &mut Kit,
        trail: &mut Vec<Cell>,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let at = self.game.at();
        let rules = Rc::clone(&self.rules);
        match command {
            Command::Wait | Command::Peek => {}
            Command::Turn(facing) => drop(self.game.turn(facing)),
            Command::Step(facing) => match self.guard_in_the_way(facing) {
                Some(guard) => self.knock_out(guard, facing, kit, events)?,
                None => trail.push(self.step(facing, kit, events)?),
            },
            Command::Run(_) if self.breath == 0 => return Err(Refusal::OutOfBreath),
            Command::Run(facing) => {
                trail.push(self.step(facing, kit, events)?);
                if !events.contains(&Event::Escaped) {
                    trail.extend(self.step(self.way_on(facing), kit, events).ok());
                }
                self.breath -= 1;
                self.make_noise(
                    Noise::Running,
                    self.game.at(),
                    kit.muffled(rules.noise.running),
                    events,
                );
            }
            Command::PutOut => self.put_out(self.torch_at_hand().ok_or(Refusal::NoTorch)?, events),
            Command::Throw(target) => {
                let landing = self.landing(target).ok_or(Refusal::BadAim)?;
                spend(&mut kit.stones, Refusal::NoStones)?;
                if self.game.is_burning(target) {
                    self.put_out(target, events);
                }
                self.make_noise(Noise::Stone, landing, rules.noise.stone, events);
            }
            Command::Smoke => {
                spend(&mut kit.smoke, Refusal::NoSmoke)?;
                let walkable = self.game.map().walkable();
                let cloud = super::smoke::cloud(self.game.solid(), walkable, at, rules.smoke.reach);
                let in_smoke =
                    |guard: &&mut Guard| guard.is_looking() && cloud.contains(&guard.pose.at);
                for guard in self.guards.iter_mut().filter(in_smoke) {
                    guard.mood = Mood::Dazed { turns: rules.smoke.turns };
                    guard.alarm = 0;
                    guard.next = guard.pose;
                }
                events.push(Event::Smoked);
            }
        }
        Ok(())
    }

    /// Where a run that has come `facing` goes next: round a bend, unless that is into danger.
    pub fn way_on(&self, facing: Facing) -> Facing {
        let is_safe =
            |&onward: &Facing| !self.forecast().dangers.contains_key(&self.game.at().step(onward));
        corridor::bend(&self.game, facing).filter(is_safe).unwrap_or(facing)
    }

    fn guard_in_the_way(&self, facing: Facing) -> Option<usize> {
        let to = walk::step(self.game.at(), facing, |cell| self.game.can_enter(cell))?;
        self.guards.iter().position(|guard| guard.pose.at == to && !guard.is_out())
    }

    fn knock_out(
        &mut self,
        index: usize,
        facing: Facing,
        kit: &mut Kit,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        self.game.turn(facing);
        let guard = &mut self.guards[index];
        if guard.is_hunting() || (guard.is_looking() && !guard.has_back_to(self.game.at())) {
            return Err(Refusal::NotBehind);
        }
        spend(&mut kit.coshes, Refusal::NoCosh)?;
        guard.mood = Mood::Out { is_found: false };
        guard.next = guard.pose;
        events.push(Event::KnockedOut(index));
        Ok(())
    }

    fn step(
        &mut self,
        facing: Facing,
        kit: &mut Kit,
        events: &mut Vec<Event>,
    ) -> Result<Cell, Refusal> {
        if self.guard_in_the_way(facing).is_some() {
            return Err(Refusal::Blocked);
        }
        let from = self.game.at();
        for event in self.game.step(facing) {
            events.push(match event {
                explore::Event::Blocked(_) => return Err(Refusal::Blocked),
                explore::Event::DoorLocked { needs } => return Err(Refusal::Locked(needs)),
                explore::Event::TookKey(key) => Event::TookKey(key),
                explore::Event::Found(PRIZE) => Event::TookPrize,
                explore::Event::Found(_) => {
                    kit.gold = kit.gold.saturating_add(self.rules.score.loot);
                    Event::TookLoot
                }
                explore::Event::Read { sign, .. } => Event::ReadSign(sign),
                explore::Event::ReachedExit if self.has_prize() => Event::Escaped,
                explore::Event::ReachedExit => Event::NeedsPrize,
                _ => continue,
            });
        }
        if events.iter().any(|event| matches!(event, Event::TookKey(_) | Event::TookPrize)) {
            self.choose_goal();
        }
        let is_door = |cell| matches!(self.game.map().role(cell), Some(Role::Door(_)));
        if is_door(self.game.at()) && !is_door(from) {
            self.make_noise(
                Noise::Door,
                self.game.at(),
                kit.muffled(self.rules.noise.door),
                events,
            );
        }
        Ok(self.game.at())
    }

    fn put_out(&mut self, torch: Cell, events: &mut Vec<Event>) {
        self.game.set_burning(torch, false);
        events.push(Event::PutOut);
    }

    fn make_noise(&mut self, noise: Noise, at: Cell, reach: i32, events: &mut Vec<Event>) {
        for (by, guard) in self.guards.iter_mut().enumerate() {
            let hears = guard.pose.at.screen_distance(at)
                <= (reach * self.rules.kind(&guard.kind).ears / 100) as f32;
            // A hunter who can see the thief is not fooled by a stone.
            if hears
                && !(noise == Noise::Stone && guard.sees_thief && guard.is_hunting())
                && guard.alert(at, &self.rules)
            {
                events.push(Event::Heard { by, noise });
            }
        }
    }

    /// The prize or the exit if it can be reached with the keys in hand, and otherwise the nearest new key.
    fn choose_goal(&mut self) {
        let game = &self.game;
        let has_prize = self.has_prize();
        let is_end = |cell| {
            if has_prize {
                game.map().role(cell) == Some(Role::Exit)
            } else {
                game.thing(cell) == Some(Thing::Item(PRIZE))
            }
        };
        let new_key = |cell| match game.thing(cell) {
            Some(Thing::Key(key)) if !game.keys().has(key) => Some(key),
            _ => None,
        };
        let mut open =
            crate::grid::BitGrid::from_fn(game.map().size(), |cell| game.can_enter(cell));
        let mut reached = Vec::new();
        walk::flood(&mut open, game.at(), |y, columns| {
            reached.extend(columns.map(|x| Cell::new(x, y)))
        });
        let end = reached
            .iter()
            .filter(|&&cell| is_end(cell))
            .map(|&cell| (if has_prize { Goal::Exit } else { Goal::Prize }, cell));
        let keys = reached.iter().filter_map(|&cell| Some((Goal::Key(new_key(cell)?), cell)));
        let nearness = |&(_, cell): &(Goal, Cell)| (cell.steps_to(game.at()), cell);
        self.goal =
            end.min_by_key(nearness).or_else(|| keys.min_by_key(nearness)).unwrap_or(self.goal);
    }
}

fn spend(count: &mut i32, lacking: Refusal) -> Result<(), Refusal> {
    if *count <= 0 {
        return Err(lacking);
    }
    *count -= 1;
    Ok(())
}
