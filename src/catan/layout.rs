//! A board's hexes by number, and which touch which.

pub struct Layout {
    /// Each hex's neighbours, clockwise. Beyond the board is one more hex, numbered last.
    pub around: Vec<[usize; 6]>,
    columns: Vec<i32>,
}

impl Layout {
    /// For centred columns of these heights, numbered as a board's spots are.
    pub fn of(columns: &[i32]) -> Self {
        let beyond: i32 = columns.iter().sum();
        let mut around = Vec::with_capacity(beyond as usize);
        let mut first = 0;
        for (column, &height) in columns.iter().enumerate() {
            let west = column.checked_sub(1).map_or(0, |column| columns[column]);
            let east = columns.get(column + 1).copied().unwrap_or(0);
            let at = |first: i32, height: i32, row: i32| {
                (if (0..height).contains(&row) { first + row } else { beyond }) as usize
            };
            around.extend((0..height).map(|row| {
                let lower = |other: i32| row + (other - height + 1) / 2;
                [
                    at(first, height, row - 1),
                    at(first + height, east, lower(east) - 1),
                    at(first + height, east, lower(east)),
                    at(first, height, row + 1),
                    at(first - west, west, lower(west)),
                    at(first - west, west, lower(west) - 1),
                ]
            }));
            first += height;
        }
        Self { around, columns: columns.to_vec() }
    }

    /// Each hex's column, and how many half-hexes down from the top it is.
    pub fn places(&self) -> Vec<(i32, i32)> {
        let tallest = self.columns.iter().copied().max().unwrap_or(0);
        let columns = (0..).zip(&self.columns);
        columns
            .flat_map(|(x, &height)| (0..height).map(move |row| (x, 2 * row + tallest - height)))
            .collect()
    }

    pub fn hexes(&self) -> usize {
        self.around.len()
    }

    /// The neighbours that are on the board.
    pub fn neighbours(&self, hex: usize) -> impl Iterator<Item = usize> {
        self.around[hex].into_iter().filter(|&next| next < self.hexes())
    }

    /// Every two hexes that touch, once.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..self.hexes()).flat_map(|a| self.neighbours(a).map(move |b| (a, b)));
        pairs.filter(|(a, b)| a < b)
    }

    /// Every corner, once, as the one to three hexes of the board that meet there.
    pub fn corners(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let all = self.around.iter().enumerate().flat_map(|(hex, around)| {
            (0..6).map(move |side| [hex, around[side], around[(side + 1) % 6]])
        });
        let once = all.filter(|[hex, left, right]| hex < left && hex < right);
        once.map(|corner| corner.into_iter().filter(|&hex| hex < self.hexes()))
    }

    /// The board cut into groups of hexes that all touch. Of pieces that must be kept apart, a
    /// group holds at most one.
    pub fn huddles(&self) -> Vec<Vec<usize>> {
        let mut is_free = vec![true; self.hexes()];
        is_free.push(false);
        let mut huddles = Vec::new();
        for (hex, around) in self.around.iter().enumerate() {
            if is_free[hex] {
                let corners = (0..6).rev().map(|side| [hex, around[side], around[(side + 1) % 6]]);
                let free = corners.map(|corner| corner.into_iter().filter(|&hex| is_free[hex]));
                let huddle = free.map(Vec::from_iter).max_by_key(Vec::len).unwrap_or_default();
                huddle.iter().for_each(|&hex| is_free[hex] = false);
                huddles.push(huddle);
            }
        }
        huddles
    }

    /// The hexes of each island.
    pub fn islands(&self, is_land: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut is_left: Vec<_> = (0..self.hexes()).map(is_land).chain([false]).collect();
        let mut islands = Vec::new();
        for first in 0..self.hexes() {
            if is_left[first] {
                islands.push(self.reach(first, &mut is_left));
            }
        }
        islands
    }

    /// Every hex, nearest to `first` first.
    pub fn outward_from(&self, first: usize) -> Vec<usize> {
        let mut is_left = vec![true; self.hexes()];
        is_left.push(false);
        self.reach(first, &mut is_left)
    }

    /// Takes all that is joined to `first` out of what is left.
    fn reach(&self, first: usize, is_left: &mut [bool]) -> Vec<usize> {
        is_left[first] = false;
        let mut reached = Vec::with_capacity(32);
        reached.push(first);
        let mut done = 0;
        while let Some(&hex) = reached.get(done) {
            for next in self.around[hex] {
                if std::mem::take(&mut is_left[next]) {
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached
    }
}
