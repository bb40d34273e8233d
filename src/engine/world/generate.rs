//! Generated levels: a map, vaults stamped into it, and things by depth.

use std::rc::Rc;

use rand::{Rng, RngExt};

use super::building::nowhere_to_stand;
use super::level::Origin;
use super::searching::CellQuery;
use super::{Call, Level, Outcome, World};
use crate::content::{Map, Materials, Role};
use crate::engine::design::{MapFile, Plan};
use crate::engine::value::Value;
use crate::files::Diagnostic;
use crate::grid::{Area, Cell, Grid};
use crate::mapgen::{self, classic};
use crate::random::{Dice, Seed, Stream};
use crate::walk;

/// How many places are tried for a vault.
const TRIES: usize = 200;
/// Nothing is put nearer to the start than this many columns, where there is room elsewhere.
const CLEARANCE: i32 = 12;

impl World {
    pub(super) fn generate(
        &mut self,
        name: &str,
        plan: &str,
        depth: i32,
        at: Option<Cell>,
    ) -> Outcome {
        let plan = Rc::clone(&self.design.plans[plan]);
        let mut random = self.stream("plan");
        let seed = Seed(random.next_u64());
        let (mut map, rooms) =
            match plan.generator.as_ref().and_then(|it| self.code.generators.get(it)) {
                Some(generator) => (generator(depth, seed), Vec::new()),
                None => {
                    let level = mapgen::generate(&plan.settings(depth), seed);
                    (level.to_map(), level.rooms)
                }
            };
        self.charge(8 * map.size().count())?;
        let start = walk::start(&map).ok_or_else(|| nowhere_to_stand(&map))?;
        let materials = self.materials_of(&plan, map.materials())?;
        map = Map::new(map.cells().clone(), materials);

        let mut vaults: Vec<(Rc<MapFile>, Area)> = Vec::new();
        for name in picks(&plan.vaults, depth, &mut random) {
            let vault = self.design.map(name)?;
            let others: Vec<_> = vaults.iter().map(|(_, area)| *area).collect();
            self.charge(map.size().count())?;
            vaults.extend(
                stamp(&mut map, &vault.map, start, &others, &mut random).map(|area| (vault, area)),
            );
        }

        let rooms = rooms.iter().map(|room| {
            let lock = room.access.map_or(0, |key| key as i32 + 1);
            Value::table([
                ("from", room.area.first.into()),
                ("to", room.area.last().into()),
                ("lock", lock.into()),
            ])
        });
        self.enter_new(self.generated_level(name, &plan, depth, rooms.collect(), map, start), at)?;
        let title =
            plan.title.as_ref().map(|title| self.fill(title, &Call::default())).transpose()?;
        self.set_title(&title.unwrap_or_else(|| format!("{} {depth}", plan.name)));
        self.people(&plan, &vaults, &mut random)?;
        plan.on
            .get("build")
            .into_iter()
            .try_for_each(|hook| self.run(hook, &Call::default()).map(drop))
    }

    /// Draws a map into the player's with its top left at `corner`, things and all. Its blanks
    /// leave the ground as it is.
    pub(crate) fn stamp(&mut self, name: &str, corner: Cell) -> Outcome {
        let file = self.design.map(name)?;
        for (cell, &c) in file.map.cells().iter().filter(|(_, c)| **c != ' ') {
            self.set_tile(corner.offset(cell.x, cell.y), c)?;
        }
        self.put_things_of(&file, corner)
    }

    fn put_things_of(&mut self, file: &MapFile, corner: Cell) -> Outcome {
        let moved = |cell: Cell| cell.offset(corner.x, corner.y);
        for placement in &file.placements {
            let id = self.put(placement, moved(placement.place(self.progress.seed)))?;
            self.change_thoughts(id, |it| it.route = it.route.iter().copied().map(moved).collect());
            self.fire(id, "make", None, placement.detail.clone())?;
        }
        Ok(())
    }

    fn people(
        &mut self,
        plan: &Plan,
        vaults: &[(Rc<MapFile>, Area)],
        random: &mut Stream,
    ) -> Outcome {
        for (vault, area) in vaults {
            self.put_things_of(vault, area.first)?;
        }
        let anywhere =
            CellQuery { outside: vaults.iter().map(|it| it.1).collect(), ..CellQuery::default() };
        let far = CellQuery { away: vec![(self.level().start, CLEARANCE)], ..anywhere.clone() };
        for kind in picks(&plan.spawns, self.level().depth(), random) {
            // One that never moves must leave a way round.
            let kind_of = self.design.kind(kind)?;
            let is_open = (kind_of.traits.blocks && kind_of.health.is_none()).then_some(true);
            let [far, anywhere] =
                [&far, &anywhere].map(|query| CellQuery { is_open, ..query.clone() });
            if let Some(cell) = self
                .find_cell(&far)?
                .map_or_else(|| self.find_cell(&anywhere), |it| Ok(Some(it)))?
            {
                self.place(kind, cell)?;
            }
        }
        Ok(())
    }

    /// The generator's own, then the plan's legend, then its vaults' and the game's for the rest.
    fn materials_of(&self, plan: &Plan, own: &Materials) -> Result<Materials, Diagnostic> {
        let mut materials = own.clone();
        materials.describe(plan.legend.clone());
        for name in plan.vaults.iter().flat_map(|vaults| &vaults.choices) {
            materials.fill_from(self.design.map(name)?.map.materials());
        }
        materials.fill_from(
            &self.design.content.materials().map_err(|faults| Diagnostic::error(faults.brief()))?,
        );
        Ok(materials)
    }

    fn generated_level(
        &self,
        name: &str,
        plan: &Rc<Plan>,
        depth: i32,
        rooms: Value,
        map: Map,
        start: Cell,
    ) -> Level {
        let is_dark = plan.is_dark.unwrap_or(self.design.is_dark);
        let origin = Origin::Generated { plan: Rc::clone(plan), depth, rooms };
        Level::new(name, origin, map.into(), start, is_dark)
    }

    /// A generated level again, from the cells that a save has of it.
    pub(crate) fn regenerated(
        &self,
        name: &str,
        cells: Grid<char>,
        rooms: Value,
        start: Cell,
    ) -> Result<Level, Diagnostic> {
        let missing = || Diagnostic::error(format!("this game has no level `{name}`"));
        let (plan, depth) = self.design.names.level(name).ok_or_else(missing)?;
        let plan = &self.design.plans[plan];
        let native = plan.generator.as_ref().and_then(|name| self.code.generators.get(name));
        let own = native.map_or_else(
            || classic::MATERIALS.clone(),
            |it| it(depth, self.progress.seed).materials().clone(),
        );
        let map = Map::new(cells, self.materials_of(plan, &own)?);
        Ok(self.generated_level(name, plan, depth, rooms, map, start))
    }
}

/// The names that the tables give at this depth.
fn picks<'a>(
    tables: &'a [crate::engine::design::Spawn],
    depth: i32,
    random: &mut Stream,
) -> Vec<&'a str> {
    let mut names = Vec::new();
    for table in tables.iter().filter(|table| table.depths.contains(&depth)) {
        for _ in 0..random.random_range(table.count.clone()) {
            names.extend(
                random.any_index(table.choices.len()).map(|index| table.choices[index].as_str()),
            );
        }
    }
    names
}

/// Draws `vault` into `map`, inside a ring of floor, so that no way that crossed there is cut.
fn stamp(
    map: &mut Map,
    vault: &Map,
    start: Cell,
    others: &[Area],
    random: &mut Stream,
) -> Option<Area> {
    let room = map.size().area().grown(-2, -2);
    let spare = [room.size.width - vault.size().width, room.size.height - vault.size().height];
    if spare.iter().any(|&spare| spare < 0) {
        return None;
    }
    let reached = walk::reachable(map, start);
    let is_fit = |area: &Area| {
        let ringed = area.grown(1, 1);
        let is_needed = |cell| {
            cell == start
                || matches!(map.role(cell), Some(Role::Exit | Role::Key(_) | Role::Door(Some(_))))
        };
        others.iter().all(|other| other.grown(1, 1).overlap(ringed).size.count() == 0)
            && !ringed.cells().any(is_needed)
            && ringed.cells().any(|cell| !area.contains(cell) && reached.contains(cell))
    };
    let anywhere = |_| {
        let [x, y] = spare.map(|spare| random.random_range(0..=spare));
        Area::new(room.first.offset(x, y), vault.size())
    };
    let area = (0..TRIES).map(anywhere).find(is_fit)?;
    let floor = map.cells()[start];
    for cell in area.grown(1, 1).cells() {
        map.set(cell, vault.cells().get(area.local(cell)).copied().unwrap_or(floor));
    }
    Some(area)
}
