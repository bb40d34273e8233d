//! Creates a world. Each stage has a file, and on each level a random stream, of its own.

mod centre;
mod climate;
mod coast;
mod data;
mod gateways;
mod grid;
mod land;
mod levels;
mod names;
mod patches;
mod peaks;
mod races;
mod relief;
mod shafts;
mod sites;
mod starts;
#[cfg(test)]
pub mod tests;
mod towns;
mod walls;

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::game::{Game, Region};
use super::rules::Rules;
use super::rules::geography::{Level, LevelKind};
use crate::content::Content;
use crate::files::{Diagnostic, Diagnostics};
use crate::random::{Seed, Stream};
use data::Data;
pub use data::check_data;
use grid::LevelGrid;
pub use levels::level_called;
use names::Namer;

/// Widths and heights are multiples of this, so that a level at a quarter of the size is even.
const SIZE_STEP: i32 = 8;

/// What a stage needs to know about the level that it works on.
struct LevelContext<'a> {
    rules: &'a Rules,
    data: &'a Data,
    seed: Seed,
    grid: LevelGrid,
    has_barren_centre: bool,
}

/// A new game on a surface of `width` by `height`.
pub fn create(
    content: &Content,
    rules: Arc<Rules>,
    width: i32,
    height: i32,
    seed: Seed,
) -> Result<Game, Diagnostics> {
    Diagnostics::both(check_length("width", width), check_length("height", height))?;
    let data = Data::load(content, &rules)?;
    let levels = levels::lay_out(&rules.settings, width, height);
    check_levels(&rules, &levels)?;
    let mut namer = Namer::new(&data, seed);
    let mut world = vec![nexus(&rules)];
    let mut starts = Vec::new();
    let mut gates = Vec::new();
    let mut above: Option<LevelGrid> = None;

    for (index, level) in levels.iter().enumerate().skip(Level::SURFACE) {
        let plan = LevelContext {
            rules: &rules,
            data: &data,
            seed,
            grid: LevelGrid::new(level.clone()),
            has_barren_centre: rules.endgame.is_some() && index <= Level::SURFACE + 1,
        };
        let mut regions = landscape(&plan, &mut namer);
        races::people(&plan, &mut regions);
        towns::found(&plan, &mut regions, &mut namer);
        sites::place_lairs(&plan, &mut regions);
        gates.extend(sites::choose_gates(&plan, &regions));
        if plan.is_surface() && rules.settings.world.start_cities_exist {
            starts = starts::found(&plan, &mut regions, &mut namer);
        }
        towns::raise_lakeside_wages(&plan, &mut regions);
        world.append(&mut regions);
        if let Some(above) = &above {
            shafts::sink(&plan, above, &mut world);
        }
        above = Some(plan.grid);
    }

    if let Some(endgame) = rules.endgame {
        centre::build(&rules, endgame, &levels, &mut world);
    }

    // A gate's number must not give away where it is.
    gates.extend(&starts);
    gates.shuffle(&mut seed.stream("gate numbers"));
    let mut game = Game::found(rules, seed, levels, world, starts, gates);
    if !game.rules.settings.world.start_cities_exist {
        gateways::build(&mut game)?;
    }
    Ok(game)
}

/// A level's regions, with their terrains, names and walls, and as yet no people.
fn landscape(plan: &LevelContext, namer: &mut Namer) -> Vec<Region> {
    let order = land::raise(plan);
    let mut ground = coast::shape(plan, &order);
    centre::clear(plan, &mut ground, &order);

    let mut patches = patches::grow(plan, &ground);
    climate::choose_terrain(plan, &mut patches);
    let mut regions = patches::into_regions(plan, &ground, patches, namer);
    peaks::raise(plan, &mut regions);
    walls::raise(plan, &mut regions);
    regions
}

fn check_levels(rules: &Rules, levels: &[Level]) -> Result<(), Diagnostic> {
    let count: u32 = levels.iter().map(Level::count).sum();
    let most = Level::MOST_REGIONS;
    if count > most {
        let message = format!("this world would have {count} regions; the limit is {most}");
        return Err(
            Diagnostic::error(message).with_help("make it smaller, or give it fewer levels")
        );
    }
    if rules.endgame.is_some() && rules.settings.world.underworld_levels == 0 {
        return Err(Diagnostic::error("a victory by annihilation needs an underworld")
            .with_help("set UNDERWORLD_LEVELS, or another VICTORY_TYPE"));
    }
    Ok(())
}

/// A 32 by 32 world under the standard rules.
#[cfg(test)]
pub fn small(seed: u64) -> Game {
    tests::world(32, 32, seed, "")
}

fn check_length(name: &str, length: i32) -> Result<(), Diagnostics> {
    let nearest = (length.clamp(SIZE_STEP, Level::MOST) + SIZE_STEP / 2) / SIZE_STEP * SIZE_STEP;
    if length == nearest {
        return Ok(());
    }
    let message = format!(
        "the {name} is {length}, but must be a multiple of {SIZE_STEP} from {SIZE_STEP} to {}",
        Level::MOST
    );
    Err(Diagnostic::error(message).with_help(format!("the nearest is {nearest}")).into())
}

fn nexus(rules: &Rules) -> Region {
    let name = format!("{} Nexus", rules.settings.world.world_name);
    Region { terrain: rules.known.nexus, name, ..Region::default() }
}

impl LevelContext<'_> {
    fn stream(&self, stage: &str) -> Stream {
        self.seed.stream(&format!("{stage} of {}", self.grid.level.name))
    }

    fn kind(&self) -> LevelKind {
        self.grid.level.kind
    }

    fn is_surface(&self) -> bool {
        self.kind() == LevelKind::Surface
    }

    fn is_land(&self, region: &Region) -> bool {
        !self.rules[region.terrain].water
    }

    fn is_barren(&self, region: &Region) -> bool {
        self.rules.endgame.is_some_and(|it| it.wastes.contains(&region.terrain))
    }

    /// Land that can have a start city, a gate or an ordinary shaft.
    fn is_open_land(&self, region: &Region) -> bool {
        self.is_land(region) && !self.is_barren(region)
    }

    /// Whether a land hex is beside water on which it can launch ships.
    fn is_coastal(&self, regions: &[Region], hex: usize) -> bool {
        self.grid.around(hex).any(|next| {
            !self.is_land(&regions[next])
                && (regions[next].terrain != self.rules.known.lake
                    || self.rules.settings.world.lakeside_is_coastal)
        })
    }
}
