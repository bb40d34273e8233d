//! Reduces many colours to a few, by splitting whichever group is worst served by its mean.

use std::collections::{BTreeMap, HashMap};

use crate::colour::Colour;

/// How much green, above all, counts to the eye.
const WEIGHTS: [f64; 3] = [3.0, 4.0, 2.0];

/// How often each colour is used.
pub type Census = HashMap<Colour, u64>;

pub struct Reduced {
    pub colours: Vec<Colour>,
    /// For each colour of the census, the index of the one that stands for it.
    pub indices: HashMap<Colour, usize>,
}

/// At most `most` colours. If the census has no more than that, they are kept exactly.
pub fn reduce(census: Census, most: usize) -> Reduced {
    let mut members: Vec<_> = census.into_iter().collect();
    members.sort_unstable();
    let mut groups = vec![Group::new(members)];
    while groups.len() < most {
        let divisible = (0..groups.len()).filter(|&index| groups[index].members.len() > 1);
        let worst = divisible.max_by(|&a, &b| groups[a].error().total_cmp(&groups[b].error()));
        let Some(worst) = worst else { break };
        let halves = groups.swap_remove(worst).split();
        groups.extend(halves);
    }
    let indices = groups
        .iter()
        .enumerate()
        .flat_map(|(index, group)| group.members.iter().map(move |&(colour, _)| (colour, index)));
    Reduced { indices: indices.collect(), colours: groups.iter().map(Group::colour).collect() }
}

/// The value that comes most often, the least of them in a tie, and its count.
pub fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

struct Group {
    members: Vec<(Colour, u64)>,
    mean: [f64; 3],
    /// The squared error in each channel.
    spread: [f64; 3],
}

impl Group {
    fn new(members: Vec<(Colour, u64)>) -> Self {
        let sum = |term: &dyn Fn(Colour) -> f64| -> f64 {
            members.iter().map(|&(colour, count)| term(colour) * count as f64).sum()
        };
        let total = sum(&|_| 1.0).max(1.0);
        let mean = std::array::from_fn(|axis| sum(&|colour| channel(colour, axis)) / total);
        let spread = std::array::from_fn(|axis| {
            WEIGHTS[axis] * sum(&|colour| (channel(colour, axis) - mean[axis]).powi(2))
        });
        Self { members, mean, spread }
    }

    fn error(&self) -> f64 {
        self.spread.iter().sum()
    }

    fn colour(&self) -> Colour {
        let [r, g, b] = self.mean.map(|value| value.round() as u8);
        Colour::new(r, g, b)
    }

    fn split(self) -> [Self; 2] {
        let axis = (0..3).max_by(|&a, &b| self.spread[a].total_cmp(&self.spread[b])).unwrap_or(0);
        let (low, high) =
            self.members.iter().partition(|(colour, _)| channel(*colour, axis) < self.mean[axis]);
        [Self::new(low), Self::new(high)]
    }
}

fn channel(colour: Colour, axis: usize) -> f64 {
    f64::from([colour.r, colour.g, colour.b][axis])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_of_256_greys_in_16_is_never_more_than_8_out() {
        let greys = || (0..=255).map(|level| Colour::new(level, level, level));
        let reduced = reduce(greys().map(|grey| (grey, 1)).collect(), 16);
        assert_eq!(reduced.colours.len(), 16);
        assert!(
            greys().all(|grey| reduced.colours[reduced.indices[&grey]].r.abs_diff(grey.r) <= 8)
        );
    }
}
