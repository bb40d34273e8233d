//! How brightly torches light the cells round them.

use std::collections::BTreeSet;

use crate::content::{Map, Mask, Role};
use crate::grid::{Area, BitGrid, Cell, Grid};
use crate::sight::View;

/// Torchlight over one part of a map, so that its cost does not grow with the map.
pub struct Light {
    area: Area,
    levels: Grid<f32>,
}

impl Light {
    pub fn of_torches(
        map: &Map,
        solid: &BitGrid,
        area: Area,
        reach: i32,
        doused: &BTreeSet<Cell>,
    ) -> Self {
        let mut levels = Grid::new(area.size, 0.0_f32);
        let mask = Mask::ellipse(reach, reach / 2);
        let mut view = View::new();
        let near = area.grown(reach, reach / 2).overlap(map.size().area());
        let torches: Vec<_> = map
            .materials()
            .iter()
            .filter(|material| material.role == Some(Role::Torch))
            .map(|torch| torch.character)
            .collect();
        for torch in near
            .cells()
            .filter(|&cell| torches.contains(&map.cells()[cell]) && !doused.contains(&cell))
        {
            view.cast(solid, torch, &mask);
            for cell in view.cells() {
                if let Some(level) = levels.get_mut(area.local(cell)) {
                    *level = level.max(1.0 - torch.screen_distance(cell) / (reach + 2) as f32);
                }
            }
        }
        Self { area, levels }
    }

    /// From 0, unlit, to 1.
    pub fn at(&self, cell: Cell) -> f32 {
        self.levels.get(self.area.local(cell)).copied().unwrap_or(0.0)
    }
}
