//! Fractal fields laid over a level's hexes.

use super::LevelContext;
use crate::grid::{Cell, Size};
use crate::mapgen::terrain::{Edges, Heights};

/// A field's values are spread evenly from 0 to just under this.
pub const TOP: i64 = 1000;
const LEAST_ROUGHNESS: i64 = 42;
const FOLD_ROUGHNESS: i64 = 65;
const SKERRY_ROUGHNESS: i64 = 100;

/// A value for each hex. The same name gives the same field.
pub fn field(plan: &LevelContext, name: &str, roughness: i64) -> Vec<i64> {
    let grid = &plan.grid;
    let size = Size::new(grid.level.width, grid.level.height / 2);
    let field =
        Heights::diamond_square(size, roughness as i32, Edges::Wrapped, &mut plan.stream(name));
    let values = field.quantiles(TOP as i32);
    let value = |(x, y): (i32, i32)| i64::from(values[Cell::new(x, y / 2)]);
    grid.hexes().map(|hex| value(grid.coordinates(hex))).collect()
}

/// Rougher ground breaks into more and smaller land masses, so that is how the settings for
/// continents and archipelagos reach a fractal coast.
pub fn elevation(plan: &LevelContext) -> Vec<i64> {
    let settings = &plan.rules.settings.world;
    let roughness =
        LEAST_ROUGHNESS + 400 / (settings.continent_size + 8) + settings.archipelago / 3;
    field(plan, "elevation", roughness)
}

/// The elevation with a far rougher field over it, which frays a coast into inlets and islands.
pub fn skerried_elevation(plan: &LevelContext) -> Vec<i64> {
    let skerries = field(plan, "skerries", SKERRY_ROUGHNESS);
    elevation(plan).into_iter().zip(skerries).map(|(height, rock)| height / 2 + rock).collect()
}

/// The elevation with ridges along the middle contour of another field. Without them, all of a
/// world's mountains would be one heap on its highest continent.
pub fn folded_elevation(plan: &LevelContext) -> Vec<i64> {
    let ridges =
        field(plan, "folds", FOLD_ROUGHNESS).into_iter().map(|it| TOP - (2 * it - TOP).abs());
    elevation(plan).into_iter().zip(ridges).map(|(height, ridge)| (height + ridge) / 2).collect()
}
