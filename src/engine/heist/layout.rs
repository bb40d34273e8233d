//! Makes a floor's map: furnishes a generated one, or completes one drawn by hand.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Rules;
use super::floor::check_size;
use super::rules::Plan;
use crate::colour::Colour;
use crate::content::legend::{Entry, Legend};
use crate::content::notes::{Duty, Post};
use crate::content::{Item, Map, Role};
use crate::engine::explore::nowhere_to_stand;
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing, Grid};
use crate::mapgen::classic::{self, Level};
use crate::random::{Seed, Stream};
use crate::walk;

const TORCH: char = 't';
/// No guard is posted, or turns on its round, nearer to the start than this.
const CLEARANCE: f32 = 20.0;

/// Builds a floor in the order that each thing depends on: prize, loot, torches, guards.
pub fn generate(plan: &Plan, seed: Seed) -> Map {
    let Level { mut cells, rooms, .. } = classic::generate(&plan.map, seed);
    let find = |wanted: &str| {
        cells.iter().filter(|(_, c)| wanted.contains(**c)).map(|(cell, _)| cell).collect::<Vec<_>>()
    };
    let start = find("@")[0];
    let exit = find(">")[0];
    let keys = find("ygbr");
    let mut ground = find(".,:");
    ground.shuffle(&mut seed.stream("ground"));
    let mut site = Site { cells: &cells, ground, start };

    let lock =
        |cell| rooms.iter().filter(|room| room.area.contains(cell)).map(|room| room.access).max();
    let remoteness = |cell: Cell| cell.steps_to(start).min(cell.steps_to(exit));
    let prize = site
        .take_best(|site, cell| {
            (site.cells[cell] == ',', lock(cell), site.is_in_the_open(cell), remoteness(cell))
        })
        .unwrap_or(start);
    let loot: Vec<_> = (0..plan.loot)
        .filter_map(|n| {
            site.take(|site, cell| (site.cells[cell] == ',') == (n % 4 != 3) && site.is_far(cell))
        })
        .collect();

    // What is worth having is lit and watched, and the rest of the light falls anywhere.
    let treasures: Vec<_> =
        [prize].into_iter().chain(keys).chain([exit]).chain(loot.iter().copied()).collect();
    let mut torches = Vec::new();
    for n in 0..plan.torches as usize {
        let near = treasures.get(n / 2).filter(|_| n % 2 == 0);
        let is_apart = |cell: Cell| {
            torches.iter().all(|&torch| cell.screen_distance(torch) > 9.0)
                && cell.screen_distance(start) > 12.0
        };
        let by_wall = |site: &Site<'_>, cell| is_apart(cell) && !site.is_in_the_open(cell);
        let torch = site
            .take(|site, cell| {
                by_wall(site, cell) && near.is_none_or(|near| near.steps_to(cell) <= 3)
            })
            .or_else(|| site.take(by_wall));
        torches.extend(torch);
    }
    let guards = post_guards(plan, &mut site, &treasures, &loot, &mut seed.stream("guards"));

    torches.into_iter().for_each(|torch| cells[torch] = TORCH);
    let map = furnished(&cells, &plan.name, &plan.prize, [prize].into_iter().chain(loot));
    let mut notes = map.notes().clone();
    notes.guards = guards;
    notes.facing = Facing::towards(start, cells.size().area().centre());
    map.with_notes("floor".as_ref(), notes)
}

/// The map of a generated floor's cells. The first of `items` is the prize.
pub fn furnished(
    cells: &Grid<char>,
    name: &str,
    prize: &str,
    items: impl IntoIterator<Item = Cell>,
) -> Map {
    let bare = classic::to_map(cells);
    let mut materials = bare.materials().clone();
    let torch = Entry {
        name: Some("torch".to_owned()),
        glyph: Some('☼'),
        role: Some(Role::Torch),
        walkable: Some(true),
        ..Entry::default()
    };
    materials.describe(Legend::from([(TORCH, torch)]));
    let mut notes = bare.notes().clone();
    notes.name = Some(name.to_owned());
    notes.items =
        items
            .into_iter()
            .enumerate()
            .map(|(index, cell)| {
                if index == 0 { prize_at(prize, cell) } else { item("purse", '$', 0xffd866, cell) }
            })
            .collect();
    Map::new(bare.cells().clone(), materials).with_notes("floor".as_ref(), notes)
}

/// A map drawn by hand, with whatever it lacks of an exit, a prize, and routes for its patrols.
pub fn completed(map: &Map, rules: &Rules, seed: Seed) -> Result<Map, Diagnostic> {
    let mut notes = map.notes().clone();
    let blame = |fault: Diagnostic| fault.in_file(map.path());
    check_size(map.size(), notes.guards.len()).map_err(blame)?;
    notes
        .guards
        .iter()
        .filter_map(|post| post.kind.as_deref())
        .try_for_each(|kind| rules.check_kind(kind))
        .map_err(blame)?;
    let start = walk::start(map).ok_or_else(|| nowhere_to_stand(map))?;
    let reached = walk::reachable(map, start);
    let ground: Vec<_> =
        reached.cells().filter(|&cell| map.role(cell).is_none() && cell != start).collect();

    if notes.items.is_empty() {
        let farthest = ground.iter().copied().max_by_key(|cell| cell.steps_to(start));
        notes.items.push(prize_at(
            "prize",
            farthest
                .ok_or_else(|| blame(Diagnostic::error("there is no room here for a prize")))?,
        ));
    }
    if let Some(cell) =
        notes.items[0].places.iter().find(|&&cell| !reached.contains(cell) || cell == start)
    {
        return Err(blame(Diagnostic::error(format!(
            "the first item is the prize, and at {cell} it is not somewhere to walk to"
        ))));
    }
    let mut random = seed.stream("routes");
    for post in &mut notes.guards {
        if let Some(cell) = [post.at]
            .iter()
            .chain(&post.route)
            .find(|&&cell| !map.walkable().contains(cell) || post.at == start)
        {
            return Err(blame(Diagnostic::error(format!("a guard cannot stand at {cell}"))));
        }
        if post.duty == Duty::Patrol && post.route.is_empty() {
            let near: Vec<_> =
                ground.iter().copied().filter(|cell| cell.steps_to(post.at) <= 20).collect();
            post.route = (0..2).filter_map(|_| near.choose(&mut random).copied()).collect();
        }
    }

    let mut cells = map.cells().clone();
    let mut materials = map.materials().clone();
    if !reached.cells().any(|cell| map.role(cell) == Some(Role::Exit)) {
        // The way out is the way in. No map holds an `@`, so that character is free to stand for it.
        let exit = Entry {
            name: Some("way out".to_owned()),
            glyph: Some('>'),
            role: Some(Role::Exit),
            ..Entry::default()
        };
        materials.describe(Legend::from([('@', exit)]));
        cells[start] = '@';
    }
    notes.start = Some(start);
    Ok(Map::new(cells, materials).with_notes(map.path(), notes))
}

fn post_guards(
    plan: &Plan,
    site: &mut Site<'_>,
    treasures: &[Cell],
    loot: &[Cell],
    random: &mut Stream,
) -> Vec<Post> {
    let mut posts: Vec<Post> = Vec::new();
    for (duty, kind) in &plan.guards {
        let nth = posts.iter().filter(|post| post.duty == *duty).count();
        let (charge, distances) = match duty {
            Duty::Watch => (treasures.get(nth), 3..=7),
            Duty::Sleep => (loot.get(nth), 1..=2),
            Duty::Patrol => (None, 0..=0),
        };
        // A guard who stays put must leave a way round.
        let is_fit = |site: &Site<'_>, cell: Cell| {
            site.is_far(cell)
                && site.is_in_the_open(cell)
                && posts.iter().all(|post| post.at.steps_to(cell) > 3)
        };
        let by_charge = site.take(|site, cell| {
            is_fit(site, cell)
                && charge.map_or(site.cells[cell] != ',', |charge| {
                    distances.contains(&charge.steps_to(cell))
                })
        });
        let Some(at) = by_charge.or_else(|| site.take(is_fit)) else { continue };
        let mut route: Vec<Cell> = Vec::new();
        for stop in (0..2).filter(|_| *duty == Duty::Patrol) {
            let last = route.last().copied().unwrap_or(at);
            let passes = treasures.get(nth).filter(|_| stop == 0);
            let is_stop = |site: &Site<'_>, cell: Cell| {
                site.is_far(cell) && site.cells[cell] != ',' && cell.steps_to(last) >= 12
            };
            route.extend(
                site.take(|site, cell| {
                    is_stop(site, cell) && passes.is_none_or(|near| near.steps_to(cell) <= 8)
                })
                .or_else(|| site.take(is_stop)),
            );
        }
        let anywhere = Facing::ALL[random.random_range(0..8_u32) as usize];
        let facing = charge
            .or(route.first())
            .and_then(|&target| Facing::towards(at, target))
            .unwrap_or(anywhere);
        posts.push(Post { at, facing, kind: Some(kind.clone()), duty: *duty, route });
    }
    posts
}

/// The ground that nothing has been put on yet, in a random order.
struct Site<'a> {
    cells: &'a Grid<char>,
    ground: Vec<Cell>,
    start: Cell,
}

impl Site<'_> {
    fn take(&mut self, is_fit: impl Fn(&Self, Cell) -> bool) -> Option<Cell> {
        let index = self.ground.iter().position(|&cell| is_fit(self, cell))?;
        Some(self.ground.swap_remove(index))
    }

    fn take_best<K: Ord>(&mut self, merit: impl Fn(&Self, Cell) -> K) -> Option<Cell> {
        let best = self.ground.iter().copied().max_by_key(|&cell| merit(self, cell))?;
        self.take(|_, cell| cell == best)
    }

    fn is_far(&self, cell: Cell) -> bool {
        cell.screen_distance(self.start) >= CLEARANCE
    }

    fn is_in_the_open(&self, cell: Cell) -> bool {
        cell.neighbours()
            .into_iter()
            .all(|near| self.cells.get(near).is_some_and(|c| !"#+YGBR".contains(*c)))
    }
}

fn prize_at(name: &str, cell: Cell) -> Item {
    item(name, '♦', 0x7ff0ff, cell)
}

fn item(name: &str, glyph: char, colour: u32, cell: Cell) -> Item {
    Item {
        name: name.to_owned(),
        glyph,
        colour: Colour::hex(colour),
        text: String::new(),
        places: vec![cell],
    }
}
