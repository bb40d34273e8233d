//! The front of a sweep: the hexes behind it that still have a neighbour ahead, and their islands.

use crate::catan::layout::Layout;

/// A front is packed as this many hexes, each with its island's number over that island's size.
const WIDEST: usize = 12;
const SIZE_BITS: usize = 6;
const HEX_BITS: usize = 10;
/// In place of an island's number.
const WATER: usize = 0;
/// The number of the island that the newest hex joins, until the front is numbered afresh.
const JOINED: usize = 15;

/// Its islands are numbered as they come, and their sizes stop at the least that is allowed. So
/// two fronts are equal whenever the rest of the board cannot tell them apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Front(u128);

/// How the sweep takes in one hex. A place is an index in the front before it, and the hex itself
/// has the place `width`.
pub struct Step {
    pub hex: usize,
    pub width: usize,
    /// The places of its neighbours.
    touching: Vec<usize>,
    /// The places with a neighbour still to come, which are the next front.
    kept: Vec<usize>,
}

/// A front unpacked, with room for one more hex.
#[derive(Default)]
struct Islands {
    /// By place.
    numbers: [usize; WIDEST + 1],
    /// By number; 0 where there is no such island.
    sizes: [usize; JOINED + 1],
}

impl Front {
    pub fn can_hold(width: usize, min_size: i32) -> bool {
        width <= WIDEST && min_size < 1 << SIZE_BITS
    }

    fn unpacked(self, width: usize) -> Islands {
        let mut islands = Islands::default();
        for place in 0..width {
            let packed = (self.0 >> (place * HEX_BITS)) as usize % (1 << HEX_BITS);
            let number = packed >> SIZE_BITS;
            islands.numbers[place] = number;
            islands.sizes[number] = packed % (1 << SIZE_BITS);
        }
        islands
    }
}

impl Step {
    /// One for each hex of `order`.
    pub fn all(layout: &Layout, order: &[usize]) -> Vec<Self> {
        let mut is_swept = vec![false; order.len()];
        let mut front: Vec<usize> = Vec::new();
        let step = |&hex: &usize| {
            let width = front.len();
            let touching =
                (0..width).filter(|&place| layout.around[hex].contains(&front[place])).collect();
            is_swept[hex] = true;
            front.push(hex);
            let is_open = |hex: usize| layout.neighbours(hex).any(|next| !is_swept[next]);
            let kept: Vec<_> = (0..=width).filter(|&place| is_open(front[place])).collect();
            front = kept.iter().map(|&place| front[place]).collect();
            Self { hex, width, touching, kept }
        };
        order.iter().map(step).collect()
    }

    /// The next front, and how many islands fell behind it. There is none if one was too small.
    pub fn after(&self, front: Front, is_land: bool, min_size: usize) -> Option<(Front, u8)> {
        let mut islands = front.unpacked(self.width);
        if is_land {
            self.join(&mut islands, min_size);
        }

        let mut next = 0;
        let mut new_numbers = [None; JOINED + 1];
        let mut count = 0;
        for (new_place, &place) in self.kept.iter().enumerate() {
            let old = islands.numbers[place];
            if old != WATER {
                let new = *new_numbers[old].get_or_insert_with(|| {
                    count += 1;
                    count
                });
                let packed = (new << SIZE_BITS) | islands.sizes[old];
                next |= (packed as u128) << (new_place * HEX_BITS);
            }
        }

        let mut finished = 0;
        for (size, new_number) in islands.sizes.into_iter().zip(new_numbers) {
            if size > 0 && new_number.is_none() {
                if size < min_size {
                    return None;
                }
                finished += 1;
            }
        }
        Some((Front(next), finished))
    }

    /// Makes one island of this hex and all the islands that it touches.
    fn join(&self, Islands { numbers, sizes }: &mut Islands, min_size: usize) {
        // Each size is taken away, so an island that is touched twice counts once.
        let touched = self.touching.iter().map(|&place| std::mem::take(&mut sizes[numbers[place]]));
        sizes[JOINED] = min_size.min(1 + touched.sum::<usize>());
        for number in numbers.iter_mut().filter(|number| **number != WATER) {
            if sizes[*number] == 0 {
                *number = JOINED;
            }
        }
        numbers[self.width] = JOINED;
    }
}
