//! Decides exactly whether the land can make the right islands, by dynamic programming.
//!
//! The board is swept hex by hex. All that matters of the part behind is its front: which hexes
//! there are land, which of those are joined, and how large their islands are so far. Layouts with
//! the same front are one state, which keeps every count of finished islands and of water that
//! leads to it. The work grows steeply with the board's width, and only in step with its length.
//!
//! Water is counted over the whole board, not by bag. So "no layout" is a proof, but a layout that
//! is found may not suit the regions' bags, and the search must still fill it.

use std::collections::HashMap;

use super::front::{Front, Step};
use crate::catan::puzzle::{Deadline, Puzzle};
use crate::catan::rule::IslandLimits;
use crate::random::{Dice, Stream};
use rand::RngExt;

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
    fronts: Vec<Front>,
    /// How much memory the layers take.
    words: usize,
}

#[derive(Default)]
struct Layer {
    /// For each state and count of finished islands, a bit for each count of water.
    waters: Vec<u64>,
    /// For each state, where the next hex leads as water, and where as land.
    links: Vec<[Option<Link>; 2]>,
}

#[derive(Clone, Copy)]
struct Link {
    /// A state of the next layer.
    to: u32,
    /// How many islands are finished on the way.
    finished: u8,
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
            Step::all(&puzzle.layout, &order)
        });
        let width = |steps: &Vec<Step>| steps.iter().map(|step| step.width).max();
        let steps = orders.into_iter().min_by_key(width)?;

        let mut waters = vec![0; top_count + 1];
        waters[0] = 1;
        let most_water = puzzle.hexes() - least_land;
        let fits = Front::can_hold(width(&steps)?, limits.min_size) && most_water < 64;
        let layers = vec![Layer { waters, links: Vec::new() }];
        let fronts = vec![Front::default()];
        fits.then_some(Self { puzzle, limits, top_count, steps, layers, fronts, words: 0 })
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
        // The last front is empty, so there is one state to walk back from.
        let mut state = 0;
        let mut is_land = vec![false; self.steps.len()];
        for (step, layer) in self.steps.iter().zip(&self.layers).rev() {
            let mut ways = Vec::new();
            for (from, links) in layer.links.iter().enumerate() {
                for (is_land, link) in [false, true].into_iter().zip(links) {
                    if let Some(link) = link.filter(|link| link.to as usize == state)
                        && let Some(water) = water.checked_sub(usize::from(!is_land))
                    {
                        let counts = (0..=self.top_count).filter(|&before| {
                            self.counted(before, link.finished) == Some(count)
                                && self.waters(layer, from)[before] >> water & 1 == 1
                        });
                        ways.extend(counts.map(|before| (from, before, water, is_land)));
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
        let min_size = self.limits.min_size.max(1) as usize;

        // States are numbered as they are met, so the map's own order reaches no result.
        let mut numbers = HashMap::with_capacity(2 * self.fronts.len());
        let mut fronts = Vec::new();
        let mut next = Layer::default();
        let mut all_links = Vec::with_capacity(self.fronts.len());
        let mut reached = vec![0; counts];
        for (state, &front) in self.fronts.iter().enumerate() {
            let mut follow = |is_land: bool| {
                let (front, finished) = step.after(front, is_land, min_size)?;
                reached.fill(0);
                for (before, waters) in self.waters(&self.layers[done], state).iter().enumerate() {
                    if let Some(count) = self.counted(before, finished) {
                        reached[count] |= (waters << u8::from(!is_land)) & allowed;
                    }
                }
                if reached.iter().all(|&waters| waters == 0) {
                    return None;
                }
                let number = *numbers.entry(front).or_insert_with(|| {
                    fronts.push(front);
                    next.waters.resize(fronts.len() * counts, 0);
                    fronts.len() - 1
                });
                next.waters[number * counts..]
                    .iter_mut()
                    .zip(&reached)
                    .for_each(|(all, more)| *all |= more);
                Some(Link { to: number as u32, finished })
            };
            let water = slot.may_be_water().then(|| follow(false)).flatten();
            let land = slot.may_be_land().then(|| follow(true)).flatten();
            all_links.push([water, land]);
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
