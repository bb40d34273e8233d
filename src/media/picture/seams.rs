//! Where to cut a picture, along one axis, so that each part fits a page. Lengths are millimetres.

use std::ops::Range;

/// Scissors wander, so a seam stays this far from what it spares.
const CLEARANCE: f64 = 2.5;

/// A round part of a picture that no seam should cross.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whole {
    pub centre: [f64; 2],
    pub radius: f64,
    /// Whether sparing it is worth more paper.
    pub is_vital: bool,
}

impl Whole {
    fn span(&self, axis: usize) -> Range<f64> {
        let reach = self.radius + CLEARANCE;
        self.centre[axis] - reach..self.centre[axis] + reach
    }
}

/// Which of several equally good ways to take. A picture's corners may be blank, and then parts
/// that are packed to one end can save a page.
#[derive(Clone, Copy)]
pub enum Packing {
    Even,
    ToStart,
    ToEnd,
}

/// What some seams cost. Each field matters more than all those after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub vital_cuts: usize,
    parts: usize,
    pub other_cuts: usize,
    untidiness: usize,
}

#[derive(Clone, Debug)]
pub struct Seams {
    /// From 0 to the picture's length.
    edges: Vec<usize>,
    pub cost: Cost,
}

impl Seams {
    /// The cheapest that leave no part of `length` longer than `longest`. They fall on whole
    /// millimetres, and the best way to each is found from the best ways to those before it.
    pub fn best(
        length: f64,
        longest: f64,
        wholes: &[Whole],
        axis: usize,
        packing: Packing,
    ) -> Self {
        let length = (length.ceil() as usize).max(1);
        let longest = longest as usize;
        let mut ways = vec![(Cost::default(), 0)];
        for end in 1..=length {
            let is_cut = |whole: &&Whole| end < length && whole.span(axis).contains(&(end as f64));
            let cut = || wholes.iter().filter(is_cut);
            let vital_cuts = cut().filter(|whole| whole.is_vital).count();
            let other_cuts = cut().count() - vital_cuts;
            let from = |start: usize| {
                let before: Cost = ways[start].0;
                let untidiness = match packing {
                    Packing::Even => (end - start).pow(2),
                    Packing::ToStart => length - end,
                    Packing::ToEnd => end,
                };
                let cost = Cost {
                    vital_cuts: before.vital_cuts + vital_cuts,
                    parts: before.parts + 1,
                    other_cuts: before.other_cuts + other_cuts,
                    untidiness: before.untidiness + untidiness,
                };
                (cost, start)
            };
            let best = (end.saturating_sub(longest)..end).map(from).min();
            ways.push(best.unwrap_or_default());
        }

        let back = |&edge: &usize| (edge > 0).then(|| ways[edge].1);
        let mut edges: Vec<_> = std::iter::successors(Some(length), back).collect();
        edges.reverse();
        Self { edges, cost: ways[length].0 }
    }

    pub fn parts(&self) -> i32 {
        self.cost.parts as i32
    }

    /// Where the part numbered `index` starts, and its length.
    pub fn part(&self, index: i32) -> (f64, f64) {
        let start = self.edges[index as usize];
        let end = self.edges[index as usize + 1];
        (start as f64, (end - start) as f64)
    }
}
