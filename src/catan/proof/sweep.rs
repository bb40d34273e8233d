//! Decides exactly whether the land can make the right islands, by dynamic programming.
//!
//! The board is swept hex by hex. All that matters of the part behind is its front: which hexes
//! there are land, which of those are joined, and how large their islands are so far. Layouts with
//! the same front are one state, which keeps every count of finished islands and of water that
//! leads to it. The work grows steeply with the board's width, and only in step with its length.

use std::collections::HashMap;

use crate::catan::puzzle::{Deadline, Puzzle};
use crate::catan::rule::IslandLimits;
use crate::random::{Dice, Stream};
use rand::RngExt;

/// A front is packed as this many hexes, each with its island's number over its size.
const WIDEST: usize = 12;
const SIZE_BITS: usize = 6;
const HEX_BITS: usize = 10;
/// The number of the island that the newest hex joins, until the front is numbered afresh.
const JOINED: usize = 15;
/// The most words that are kept, which is 96 MiB of them.
const MOST_WORDS: usize = 12 << 20;

pub struct Sweep<'a> {
    puzzle: &'a Puzzle<'a>,
    pub limits: IslandLimits,
    /// Finished islands are counted up to this. With no `max`, it stands for any more too.
    top_count: usize,
    steps: Vec<Step>,
    /// The states before each step, and after the last that was taken.
    layers: Vec<Layer>,
    /// Those of the last layer.
    fronts: Vec<u128>,
    words: usize,
}

/// Places in the front before a hex, to which that hex is added last.
struct Step {
    hex: usize,
    width: usize,
    touching: Vec<usize>,
    /// Those with a neighbour still to come.
    kept: Vec<usize>,
}

#[derive(Default)]
struct Layer {
    /// For each state and count of finished islands, a bit for each count of water.
    waters: Vec<u64>,
    /// For each state, where water and where land lead, and how many islands that finishes.
    links: Vec<[Option<(u32, u8)>; 2]>,
}

impl<'a> Sweep<'a> {
    /// There is none for a board that is too wide, or has too much water to count in a word.
    pub fn new(puzzle: &'a Puzzle, limits: IslandLimits, random: &mut Stream) -> Option<Self> {
        let (least_land, most_land) = puzzle.land_range();
        let most_islands = most_land / limits.min_size.max(1);
        let top_count = limits.max.filter(|&max| max < most_islands).unwrap_or(limits.min) as usize;

        // From any corner, so that the layouts that come of it lean to none.
        let signs = [(); 2].map(|()| if random.random() { 1 } else { -1 });
        let orders = [false, true].map(|is_by_column| {
            let places = puzzle.layout.places();
            let mut order: Vec<_> = (0..places.len()).collect();
            order.sort_by_key(|&hex| {
                let (x, y) = (places[hex].0 * signs[0], places[hex].1 * signs[1]);
                if is_by_column { (x, y) } else { (y, x) }
            });
            steps(puzzle, &order)
        });
        let width = |steps: &Vec<Step>| steps.iter().map(|step| step.width).max();
        let steps = orders.into_iter().min_by_key(width)?;

        let mut waters = vec![0; top_count + 1];
        waters[0] = 1;
        let fits = width(&steps)? <= WIDEST
            && limits.min_size < 1 << SIZE_BITS
            && puzzle.hexes() - least_land < 64;
        let layers = vec![Layer { waters, links: Vec::new() }];
        fits.then_some(Self { puzzle, limits, top_count, steps, layers, fronts: vec![0], words: 0 })
    }

    /// Goes on for about this many `states`. Once it is through, it says whether there is a layout.
    pub fn advance(&mut self, mut states: usize, deadline: Deadline) -> Option<bool> {
        while self.layers.len() <= self.steps.len() {
            if states == 0 || self.words > MOST_WORDS || deadline.has_passed() {
                return None;
            }
            states = states.saturating_sub(self.fronts.len());
            self.take_step();
        }
        Some(!self.ends().is_empty())
    }

    /// Which hexes are land in a random layout, once `advance` has said that there is one.
    pub fn any_layout(&self, random: &mut Stream) -> Option<Vec<bool>> {
        let (mut count, mut water) = random.any_of(self.ends())?;
        let mut state = 0;
        let mut is_land = vec![false; self.steps.len()];
        for (step, layer) in self.steps.iter().zip(&self.layers).rev() {
            let mut ways = Vec::new();
            for (from, links) in layer.links.iter().enumerate() {
                for (land, link) in links.iter().enumerate() {
                    if let Some((_, finished)) = link.filter(|&(to, _)| to as usize == state)
                        && let Some(water) = (water + land).checked_sub(1)
                    {
                        let counts = (0..=self.top_count).filter(|&before| {
                            self.counted(before, finished) == Some(count)
                                && self.waters(layer, from)[before] >> water & 1 == 1
                        });
                        ways.extend(counts.map(|before| (from, before, water, land == 1)));
                    }
                }
            }
            (state, count, water, is_land[step.hex]) = random.pick(&ways)?;
        }
        Some(is_land)
    }

    fn take_step(&mut self) {
        let done = self.layers.len() - 1;
        let step = &self.steps[done];
        let slot = self.puzzle.slots[step.hex];
        let allowed = self.allowed_waters(self.steps.len() - done - 1);
        let counts = self.top_count + 1;

        // States are numbered as they are met, so the map's own order reaches no result.
        let mut numbers = HashMap::with_capacity(2 * self.fronts.len());
        let mut fronts = Vec::new();
        let mut next = Layer::default();
        let mut all_links = Vec::with_capacity(self.fronts.len());
        let mut reached = vec![0; counts];
        for (state, &front) in self.fronts.iter().enumerate() {
            let mut follow = |is_land: bool| {
                let (front, finished) =
                    step.after(front, is_land, self.limits.min_size.max(1) as usize)?;
                reached.fill(0);
                for (before, waters) in self.waters(&self.layers[done], state).iter().enumerate() {
                    if let Some(count) = self.counted(before, finished) {
                        reached[count] |= waters << u8::from(!is_land) & allowed;
                    }
                }
                reached.iter().any(|&waters| waters != 0).then_some(())?;
                let number = *numbers.entry(front).or_insert_with(|| {
                    fronts.push(front);
                    next.waters.resize(fronts.len() * counts, 0);
                    fronts.len() - 1
                });
                next.waters[number * counts..]
                    .iter_mut()
                    .zip(&reached)
                    .for_each(|(all, more)| *all |= more);
                Some((number as u32, finished))
            };
            let water = slot.may_be_water().then(|| follow(false)).flatten();
            all_links.push([water, slot.may_be_land().then(|| follow(true)).flatten()]);
        }

        self.words += next.waters.len() + 3 * all_links.len();
        self.layers[done].links = all_links;
        self.layers.push(next);
        self.fronts = fronts;
    }

    /// A bit for each count of water that can still come right, with this many hexes `left`.
    fn allowed_waters(&self, left: usize) -> u64 {
        let (least_land, most_land) = self.puzzle.land_range();
        let least = (self.puzzle.hexes() - most_land - left as i32).max(0);
        (least..=self.puzzle.hexes() - least_land).map(|water| 1 << water).sum()
    }

    fn waters<'l>(&self, layer: &'l Layer, state: usize) -> &'l [u64] {
        &layer.waters[state * (self.top_count + 1)..][..=self.top_count]
    }

    /// The count of islands once more are finished, unless that is too many.
    fn counted(&self, before: usize, finished: u8) -> Option<usize> {
        let count = before + usize::from(finished);
        let is_too_many = self.limits.max == Some(self.top_count as i32) && count > self.top_count;
        (!is_too_many).then_some(count.min(self.top_count))
    }

    /// The counts of islands and of water that whole layouts have, where those are right.
    fn ends(&self) -> Vec<(usize, usize)> {
        let waters = &self.layers[self.steps.len()].waters;
        let all = (self.limits.min as usize..waters.len())
            .flat_map(|count| (0..64).map(move |water| (count, water)));
        all.filter(|&(count, water)| waters[count] >> water & 1 == 1).collect()
    }
}

fn steps(puzzle: &Puzzle, order: &[usize]) -> Vec<Step> {
    let layout = &puzzle.layout;
    let mut is_swept = vec![false; order.len()];
    let mut front: Vec<usize> = Vec::new();
    let step = |&hex: &usize| {
        let width = front.len();
        let touching =
            (0..width).filter(|&place| layout.around[hex].contains(&front[place])).collect();
        is_swept[hex] = true;
        front.push(hex);
        let kept = (0..=width)
            .filter(|&place| layout.neighbours(front[place]).any(|next| !is_swept[next]));
        let kept: Vec<_> = kept.collect();
        front = kept.iter().map(|&place| front[place]).collect();
        Step { hex, width, touching, kept }
    };
    order.iter().map(step).collect()
}

impl Step {
    /// The next front, and how many islands fell behind it. There is none if one was under `size`.
    fn after(&self, front: u128, is_land: bool, size: usize) -> Option<(u128, u8)> {
        let mut islands = [0; WIDEST + 1];
        let mut sizes = [0; JOINED + 1];
        for (place, island) in islands.iter_mut().enumerate().take(self.width) {
            let packed = (front >> (place * HEX_BITS)) as usize % (1 << HEX_BITS);
            *island = packed >> SIZE_BITS;
            sizes[*island] = packed % (1 << SIZE_BITS);
        }
        if is_land {
            let joined: usize =
                self.touching.iter().map(|&place| std::mem::take(&mut sizes[islands[place]])).sum();
            sizes[JOINED] = size.min(joined + 1);
            islands
                .iter_mut()
                .filter(|island| **island != 0 && sizes[**island] == 0)
                .for_each(|island| *island = JOINED);
            islands[self.width] = JOINED;
        }

        let mut numbers = [0; JOINED + 1];
        let mut count = 0;
        let mut next = 0;
        for (place, island) in self
            .kept
            .iter()
            .map(|&place| islands[place])
            .enumerate()
            .filter(|&(_, island)| island != 0)
        {
            if numbers[island] == 0 {
                count += 1;
                numbers[island] = count;
            }
            next |= ((numbers[island] << SIZE_BITS | sizes[island]) as u128) << (place * HEX_BITS);
        }

        let mut finished = 0;
        for island in (1..=JOINED).filter(|&island| sizes[island] > 0 && numbers[island] == 0) {
            (sizes[island] == size).then_some(())?;
            finished += 1;
        }
        Some((next, finished))
    }
}
