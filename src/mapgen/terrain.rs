//! Fractal height fields by diamond-square. All whole numbers, so every machine makes the same one.

use rand::RngExt;

use crate::grid::{Cell, Grid, Size};
use crate::random::Stream;

/// How far the coarsest lattice points stray from zero.
const RELIEF: i32 = 1 << 20;

/// A height for each cell. Only their order means anything: see [`Heights::ranks`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heights(Grid<i32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Open,
    /// The east edge runs on into the west one.
    Wrapped,
}

impl Heights {
    /// `roughness` is the percentage of the relief that is kept at each halving of the scale:
    /// 40 rolls gently, and 80 is broken. The time is linear in the cells, whatever the shape.
    pub fn diamond_square(size: Size, roughness: i32, edges: Edges, random: &mut Stream) -> Self {
        // Squares no longer than half the shorter side, so that little is made only to be cropped.
        let side = 1 << (size.width.min(size.height) / 2).max(1).ilog2();
        let cover = |length: i32| (length.max(1) + side - 1) / side * side;
        let width = cover(size.width) + i32::from(edges == Edges::Open);
        let mut lattice =
            Lattice { heights: Grid::new(Size::new(width, cover(size.height) + 1), 0), edges };

        let mut step = side;
        let mut relief = RELIEF;
        lattice.raise(Cell::new(0, 0), step, &[], relief, random);
        while step > 1 {
            let half = step / 2;
            relief = relief * roughness.clamp(0, 100) / 100;
            let corners = [(-half, -half), (half, -half), (-half, half), (half, half)];
            let sides = [(-half, 0), (half, 0), (0, -half), (0, half)];
            lattice.raise(Cell::new(half, half), step, &corners, relief, random);
            lattice.raise(Cell::new(half, 0), step, &sides, relief, random);
            lattice.raise(Cell::new(0, half), step, &sides, relief, random);
            step = half;
        }

        // Cropping a ring would leave a seam, so it is squeezed instead.
        let column = |x: i32| match edges {
            Edges::Open => x,
            Edges::Wrapped => (i64::from(x) * i64::from(width) / i64::from(size.width)) as i32,
        };
        Self(Grid::from_fn(size, |cell| lattice.heights[Cell::new(column(cell.x), cell.y)]))
    }

    /// The same field with `change` made to each height. The coarsest features are about
    /// `whole` high, where `change` is given the cell, its height and `whole`.
    pub fn reshaped(self, change: impl Fn(Cell, i32, i32) -> i32) -> Self {
        Self(Grid::from_fn(self.0.size(), |cell| change(cell, self.0[cell], RELIEF)))
    }

    /// How many cells are lower than each, so that "the lowest 30%" is exact in every field.
    /// Of two equal heights the earlier counts as lower. A radix sort keeps it linear.
    pub fn ranks(&self) -> Grid<u32> {
        let mut order: Vec<_> =
            self.0.iter().map(|(cell, &h)| (h.abs_diff(i32::MIN), cell)).collect();
        let mut sorted = order.clone();
        for shift in [0, 8, 16, 24] {
            let digit = |key: u32| (key >> shift) as usize & 0xff;
            let mut places = [0; 256];
            order.iter().for_each(|&(key, _)| places[digit(key)] += 1);
            let mut before = 0;
            for count in &mut places {
                before += std::mem::replace(count, before);
            }
            for &entry in &order {
                sorted[places[digit(entry.0)]] = entry;
                places[digit(entry.0)] += 1;
            }
            std::mem::swap(&mut order, &mut sorted);
        }
        let mut ranks = Grid::new(self.0.size(), 0);
        (0..).zip(order).for_each(|(rank, (_, cell))| ranks[cell] = rank);
        ranks
    }

    /// [`Heights::ranks`] scaled to `0..parts`: with 100 parts, each cell's percentile.
    pub fn quantiles(&self, parts: i32) -> Grid<i32> {
        let cells = self.0.size().count() as i64;
        self.ranks().map(|&rank| (i64::from(rank) * i64::from(parts) / cells) as i32)
    }
}

struct Lattice {
    heights: Grid<i32>,
    edges: Edges,
}

impl Lattice {
    /// Sets every `step`th point from `first` to the mean of those `around` it, give or take `relief`.
    fn raise(
        &mut self,
        first: Cell,
        step: i32,
        around: &[(i32, i32)],
        relief: i32,
        random: &mut Stream,
    ) {
        let size = self.heights.size();
        for y in (first.y..size.height).step_by(step as usize) {
            for x in (first.x..size.width).step_by(step as usize) {
                let known = around.iter().filter_map(|&(dx, dy)| self.get(x + dx, y + dy));
                let (sum, count) = known.fold((0, 0), |(sum, count), h| (sum + h, count + 1));
                self.heights[Cell::new(x, y)] =
                    sum / count.max(1) + random.random_range(-relief..=relief);
            }
        }
    }

    fn get(&self, x: i32, y: i32) -> Option<i32> {
        let x = match self.edges {
            Edges::Open => x,
            Edges::Wrapped => x.rem_euclid(self.heights.size().width),
        };
        self.heights.get(Cell::new(x, y)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Seed;

    fn field(width: i32, height: i32, roughness: i32, edges: Edges, seed: u64) -> Heights {
        let size = Size::new(width, height);
        Heights::diamond_square(size, roughness, edges, &mut Seed(seed).stream("heights"))
    }

    /// The sum of the differences in height between two columns, over many fields.
    fn gap(left: i32, right: i32, roughness: i32, edges: Edges) -> u64 {
        let in_field = |seed| -> u64 {
            let field = field(45, 32, roughness, edges, seed);
            let gaps = field.0.rows().map(|row| row[left as usize].abs_diff(row[right as usize]));
            gaps.map(u64::from).sum()
        };
        (0..20).map(in_field).sum()
    }

    #[test]
    fn ranks_agree_with_a_plain_sort_for_any_shape() {
        for (width, height) in [(0, 0), (1, 1), (1, 70), (70, 2), (17, 17), (54, 31)] {
            for edges in [Edges::Open, Edges::Wrapped] {
                let field = field(width, height, 60, edges, 1);
                let mut cells: Vec<_> = Size::new(width, height).cells().collect();
                cells.sort_by_key(|&cell| field.0[cell]);
                let ranks = field.ranks();
                assert!(cells.iter().map(|&cell| ranks[cell]).eq(0..(width * height) as u32));
            }
        }
    }

    #[test]
    fn each_quantile_holds_an_equal_share_and_reshaping_moves_them() {
        let field = field(20, 15, 60, Edges::Open, 2);
        assert_eq!(field.quantiles(100).iter().filter(|&(_, &part)| part < 30).count(), 90);
        let sloped = field.reshaped(|cell, height, whole| height + cell.y * 10 * whole);
        assert!(sloped.quantiles(15).iter().all(|(cell, &part)| part == cell.y));
    }

    #[test]
    fn neighbours_are_alike_and_less_so_on_rough_ground() {
        assert!(3 * gap(20, 21, 50, Edges::Open) < gap(0, 21, 50, Edges::Open));
        assert!(2 * gap(20, 21, 40, Edges::Open) < gap(20, 21, 90, Edges::Open));
    }

    #[test]
    fn a_wrapped_field_has_no_seam() {
        assert!(gap(44, 0, 50, Edges::Wrapped) < 3 * gap(20, 21, 50, Edges::Wrapped));
        assert!(gap(44, 0, 50, Edges::Open) > 3 * gap(20, 21, 50, Edges::Open));
    }
}
