//! The barren centre of a world that is won by annihilation: its altars, and the monolith below.

use super::coast::Ground;
use super::{LevelContext, shafts, starts};
use crate::atlantis::game::Region;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::{Endgame, Rules};

pub const NAME: &str = "The Scar";
/// The steps from the centre within which all but the altars is sea, where the world has room.
const MOAT: i64 = 3;
const LEAST_WIDTH_FOR_MOAT: i32 = 24;

/// Makes barren the centre and the six hexes round it, or on the level below, the centre alone.
/// `order` has every hex, the highest first.
pub fn clear(plan: &LevelContext, ground: &mut [Ground], order: &[usize]) {
    let level = &plan.grid.level;
    let Some(centre) = level.centre().filter(|_| plan.has_barren_centre) else { return };
    let barren = i64::from(plan.is_surface());
    let has_moat = plan.is_surface() && level.width.min(level.height) >= LEAST_WIDTH_FOR_MOAT;
    let steps = |hex| level.distance(centre, plan.grid.id(hex));
    for hex in plan.grid.hexes() {
        if steps(hex) <= barren {
            ground[hex] = Ground::Barren;
        } else if has_moat && steps(hex) <= MOAT {
            ground[hex] = Ground::Sea;
        }
    }

    // A tiny world may have had little other land.
    let land = ground.iter().filter(|&&it| it == Ground::Land).count();
    let water =
        order.iter().copied().filter(|&hex| matches!(ground[hex], Ground::Sea | Ground::Lake));
    let lacking = if plan.is_surface() { starts::COUNT } else { 1 }.saturating_sub(land);
    for hex in water.take(lacking).collect::<Vec<_>>() {
        ground[hex] = Ground::Land;
    }
}

pub fn build(
    rules: &Rules,
    endgame: Endgame,
    levels: &[Level],
    world: &mut [Region],
) -> Option<()> {
    let surface = &levels[Level::SURFACE];
    let top = surface.centre()?;
    let bottom = levels.get(Level::SURFACE + 1)?.centre()?;
    shafts::join(rules, [top, bottom], world);

    let altars = surface.regions().filter(|&id| surface.distance(top, id) == 1);
    let sites = altars.map(|id| (id, endgame.altar)).chain([(bottom, endgame.dormant_monolith)]);
    for (RegionId(index), kind) in sites {
        world[index as usize].build(kind, &rules[kind].name);
    }
    Some(())
}
