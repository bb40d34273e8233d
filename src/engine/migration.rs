//! Opens the saves of the formats `duskcast-explore` and `duskcast-heist`.

use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;

use super::value::{ThingId, Value};
use super::world::{Game, Outcome, Pose, World, grid_of, nowhere_to_stand};
use crate::content::KeyColour;
use crate::files::Diagnostic;
use crate::files::save::{self, Format};
use crate::grid::{Cell, Facing};
use crate::random::Seed;
use crate::walk;

const WALK: Format = Format { name: "duskcast-explore", version: 1 };
const RUN: Format = Format { name: "duskcast-heist", version: 1 };
/// No run gets a count this high, and play cannot overflow one that starts below it.
const MOST: i64 = 1 << 30;

#[derive(Deserialize)]
struct Walk {
    seed: Seed,
    at: Cell,
    facing: Facing,
    steps: u64,
    /// Each item's name, and its first possible place, to tell namesakes apart.
    found: Vec<(String, Cell)>,
    keys: Vec<String>,
    keys_taken: Vec<Cell>,
    signs_read: Vec<Cell>,
    entered: Vec<Cell>,
    seen: Vec<(Cell, i32)>,
}

#[derive(Deserialize)]
struct Run {
    standing: Standing,
    name: String,
    prize: String,
    rows: Vec<String>,
    /// The prize, then the loot.
    items: Vec<Cell>,
    walk: Walk,
    doused: Vec<Cell>,
    guards: Vec<Guard>,
    breath: i64,
    was_seen: bool,
}

#[derive(Deserialize)]
struct Standing {
    seed: Seed,
    phase: String,
    floor: i64,
    floors: i64,
    prizes: i64,
    floors_unseen: i64,
    turns: u32,
    kit: Kit,
}

#[derive(Deserialize)]
struct Kit {
    gold: i32,
    stones: i64,
    coshes: i64,
    smoke: i64,
    has_shoes: bool,
    has_plans: bool,
}

#[derive(Deserialize)]
struct Guard {
    kind: String,
    pose: Pose,
    next: Pose,
    mood: Mood,
    alarm: i32,
    has_moved: bool,
    sees_thief: bool,
    last_seen_at: Option<Cell>,
    duty: String,
    round: Vec<Cell>,
    leg: usize,
    post_facing: Facing,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mood {
    Calm,
    Asleep,
    Suspicious { spot: Cell, patience: i32 },
    Hunting { spot: Cell, patience: i32 },
    Dazed { turns: i32 },
    Out { is_found: bool },
}

/// `None` if the file is of neither format, or is not this game's.
pub fn open(game: &Game, path: &Path) -> Option<Result<Option<World>, Diagnostic>> {
    let opened = match (save::format_of(path).ok()?.as_str(), game.design.name.as_str()) {
        ("duskcast-explore", "explore") => {
            WALK.read(path).and_then(|it| it.map(|it| walk(game, &it)).transpose())
        }
        ("duskcast-heist", "heist") => {
            RUN.read(path).and_then(|it| it.map(|it| run(game, &it)).transpose())
        }
        _ => return None,
    };
    Some(opened.map_err(|fault| fault.or_in_file(path)))
}

/// The faults of a save of either format, or `None` for any other file.
pub fn check(path: &Path) -> Option<Result<(), Diagnostic>> {
    if save::is_of(path, WALK.name) {
        return Some(WALK.read::<Walk>(path).map(drop));
    }
    let check =
        || RUN.read::<Run>(path)?.map_or(Ok(()), |run| run.check().map_err(|it| it.in_file(path)));
    save::is_of(path, RUN.name).then(check)
}

fn walk(game: &Game, saved: &Walk) -> Result<World, Diagnostic> {
    let mut world = World::empty(game, saved.seed);
    world.forget_history();
    world.attempt(&mut |world| {
        world.make("player")?;
        world.travel(&game.design.start, None)?;
        world.progress.turn = saved.steps.min(1 << 59);
        let file = game.design.map(&game.design.start)?;
        let items = file.placements.iter().filter(|placement| placement.kind == "map-item");
        let placed = Rc::clone(&world.level().placed);
        let ids = items.filter_map(|placement| placed.get(&placement.key)).map(|&(_, id)| id);
        let mut lying: Vec<_> = ids.zip(&file.map.notes().items).collect();
        for (name, place) in &saved.found {
            let namesakes = (0..lying.len()).filter(|&index| lying[index].1.name == *name);
            if let Some(index) = namesakes.min_by_key(|&index| lying[index].1.places[0] != *place) {
                world.stow(lying.remove(index).0, World::PLAYER)?;
            }
        }
        saved.put_player(world, &[])
    })?;
    Ok(world)
}

impl Walk {
    fn put_player(&self, world: &mut World, doused: &[Cell]) -> Outcome {
        let at = walk::nearest_walkable(world.map(), self.at);
        world.move_to(World::PLAYER, at.ok_or_else(|| nowhere_to_stand(world.map()))?)?;
        world.change(World::PLAYER, |player| {
            player.facing = self.facing;
            player.key_ring =
                KeyColour::ALL.map(|key| self.keys.iter().any(|name| name == key.name()));
        });
        world.level_mut().recall(&[&self.keys_taken, doused].concat(), &self.seen, &self.entered);
        let fixtures = world.things().filter(|it| it.thoughts.is_none() && world.has_seen(it.at));
        for id in fixtures.map(|thing| thing.id).collect::<Vec<_>>() {
            world.change(id, |thing| {
                thing.seen_at = Some(thing.at);
                thing.is_read = self.signs_read.contains(&thing.at);
            });
        }
        Ok(())
    }
}

impl Run {
    fn check(&self) -> Result<(), Diagnostic> {
        let damaged = |cause| {
            Diagnostic::error(format!("this save is damaged: {cause}"))
                .with_help("move it away to start afresh")
        };
        let size = grid_of(&self.rows)?.size();
        let of_guards = self.guards.iter().flat_map(|guard| {
            let own = [guard.pose.at, guard.next.at, guard.spot().0];
            own.into_iter().chain(guard.last_seen_at).chain(guard.round.iter().copied())
        });
        let mut places = of_guards.chain(self.items.iter().chain(&self.doused).copied());
        if self.items.is_empty() || self.guards.len() > 200 || !places.all(|at| size.contains(at)) {
            return Err(damaged("its floor does not add up"));
        }
        let Standing { floor, floors, prizes, floors_unseen, ref kit, .. } = self.standing;
        let counts = [floor, prizes, floors_unseen, kit.stones, kit.coshes, kit.smoke, self.breath];
        let mut counts =
            counts.into_iter().chain(self.guards.iter().map(|guard| guard.alarm.into()));
        if floor >= floors.min(1_000_000) || !counts.all(|count| (0..=MOST).contains(&count)) {
            return Err(damaged("a count in it is out of range"));
        }
        Ok(())
    }

    fn variables(&self) -> [(&str, Value); 13] {
        let Standing { floors, prizes, floors_unseen, ref kit, .. } = self.standing;
        [
            ("floors", floors.into()),
            ("prizes", prizes.into()),
            ("unseen", floors_unseen.into()),
            ("gold", kit.gold.into()),
            ("stones", kit.stones.into()),
            ("coshes", kit.coshes.into()),
            ("smoke", kit.smoke.into()),
            ("shoes", kit.has_shoes.into()),
            ("plans", kit.has_plans.into()),
            ("breath", self.breath.into()),
            ("was_seen", self.was_seen.into()),
            ("prize", self.prize.as_str().into()),
            ("has_prize", self.is_found(0).into()),
        ]
    }

    fn is_found(&self, item: usize) -> bool {
        self.walk.found.iter().any(|(_, place)| *place == self.items[item])
    }
}

fn run(game: &Game, saved: &Run) -> Result<World, Diagnostic> {
    saved.check()?;
    let mut world = World::empty(game, saved.standing.seed);
    world.forget_history();
    world.attempt(&mut |world| {
        world.make("player")?;
        world.progress.turn = saved.standing.turns.into();
        let name = format!("floor:{}", saved.standing.floor + 1);
        let cells = grid_of(&saved.rows)?;
        let start = cells.size().area().clamp(saved.walk.at);
        world
            .enter_new(world.regenerated(&name, cells, Vec::<Value>::new().into(), start)?, None)?;
        world.set_title(&saved.name);
        world.run_text("equip_thief()", Value::Nothing)?;
        saved
            .variables()
            .into_iter()
            .try_for_each(|(name, value)| world.set_var(None, name, value))?;
        for (index, &at) in
            saved.items.iter().enumerate().filter(|&(index, _)| !saved.is_found(index))
        {
            world.run_text(
                if index == 0 { "place_prize(target)" } else { "place(\"purse\", target)" },
                at.into(),
            )?;
        }
        saved.walk.put_player(world, &saved.doused)?;
        world.set_var(None, "doused", saved.doused.clone().into())?;
        for guard in &saved.guards {
            guard.post(world)?;
        }
        let is_out = saved.standing.phase == "buying";
        world
            .run_text(if is_out { "visit_fence()" } else { "choose_goal()" }, Value::Nothing)
            .map(drop)
    })?;
    Ok(world)
}

impl Guard {
    fn spot(&self) -> (Cell, i32) {
        match self.mood {
            Mood::Suspicious { spot, patience } | Mood::Hunting { spot, patience } => {
                (spot, patience)
            }
            _ => (self.pose.at, 0),
        }
    }

    fn post(&self, world: &mut World) -> Outcome<ThingId> {
        let id = world.place("guard", self.pose.at)?;
        world.run_text(
            "dress(target[0], target[1])",
            vec![id.into(), Value::from(self.kind.as_str())].into(),
        )?;
        world.face(id, self.pose.facing);
        world.set_duty(id, &self.duty)?;
        match self.mood {
            Mood::Calm | Mood::Asleep => {}
            Mood::Suspicious { .. } => world.set_state(id, "search")?,
            Mood::Hunting { .. } => world.set_state(id, "hunt")?,
            Mood::Dazed { turns } => world.afflict(id, "dazed", turns.max(1).into())?,
            Mood::Out { is_found } => {
                world.run_text("lay_out(target)", id.into())?;
                world.set_var(Some(id), "found", is_found.into())?;
            }
        }
        let turn = world.turn();
        world.change(id, |thing| {
            thing.seen_at = self.last_seen_at;
            let Some(thoughts) = &mut thing.thoughts else { return };
            (thoughts.spot, thoughts.patience) = self.spot();
            thoughts.alarm = self.alarm;
            thoughts.sees = self.sees_thief.then_some(World::PLAYER);
            thoughts.post =
                Pose { at: *self.round.first().unwrap_or(&thing.at), facing: self.post_facing };
            thoughts.route = self.round.iter().skip(1).copied().collect();
            thoughts.leg = self.leg % self.round.len().max(1);
            thoughts.next = Some(self.next);
            thoughts.will_strike = matches!(self.mood, Mood::Hunting { .. });
            thoughts.moved_on = self.has_moved.then_some(turn);
        });
        Ok(id)
    }
}
