//! The tiles, or the chits, of a board as variables. Pieces that the rules cannot tell apart are
//! one kind, which spares the solver from trying them in every order.

use batsat::Lit;

use super::formula::Formula;
use crate::catan::bag::Bag;
use crate::catan::layout::Layout;
use crate::catan::puzzle::Puzzle;

pub struct Kinds<T> {
    kinds: Vec<Kind<T>>,
}

struct Kind<T> {
    members: Vec<T>,
    supply: i32,
    /// By hex.
    lies_at: Vec<Lit>,
}

impl<T: Copy + PartialEq> Kinds<T> {
    /// Puts one kind on each hex, and no more of any than `supply` finds in the hex's bag.
    pub fn new(
        formula: &mut Formula,
        puzzle: &Puzzle,
        supply: impl Fn(&Bag) -> Vec<(T, i32)>,
        are_alike: impl Fn(T, T) -> bool,
    ) -> Self {
        let layout = &puzzle.layout;
        let mut kinds: Vec<Kind<T>> = Vec::new();
        for (piece, supply) in supply(&puzzle.bag).into_iter().filter(|&(_, supply)| supply > 0) {
            if let Some(kind) = kinds.iter_mut().find(|kind| are_alike(kind.members[0], piece)) {
                kind.members.push(piece);
                kind.supply += supply;
            } else {
                let lies_at = (0..layout.hexes()).map(|_| formula.variable()).collect();
                kinds.push(Kind { members: vec![piece], supply, lies_at });
            }
        }
        let all = Self { kinds };
        for hex in 0..layout.hexes() {
            let choices = all.at(hex, |_| true);
            formula.at_most_one(&choices);
            formula.require(choices);
        }
        for (number, pool) in puzzle.pools.iter().enumerate() {
            let hexes = (0..layout.hexes()).filter(|&hex| puzzle.pool_of[hex] == number);
            let mut bag = pool.spare;
            hexes.clone().for_each(|hex| puzzle.slots[hex].add_to(&mut bag, 1));
            let supply = supply(&bag);
            let total: i32 = supply.iter().map(|&(_, count)| count).sum();
            for kind in &all.kinds {
                let own = supply.iter().filter(|(piece, _)| kind.members.contains(piece));
                let own: i32 = own.map(|&(_, count)| count).sum();
                let lies_at: Vec<_> = hexes.clone().map(|hex| kind.lies_at[hex]).collect();
                formula.between(&lies_at, (lies_at.len() as i32 - (total - own)).max(0), own);
            }
        }
        all
    }

    /// Demands that no two of the wanted pieces touch.
    pub fn keep_apart(
        &self,
        formula: &mut Formula,
        layout: &Layout,
        is_wanted: impl Fn(T) -> bool,
    ) {
        let at = self.each(formula, layout, &is_wanted);
        layout.pairs().for_each(|(a, b)| formula.require([!at[a], !at[b]]));
        // This follows, but counting by huddles is what lets the solver see that too many cannot fit.
        let in_huddle = |huddle: &Vec<usize>| huddle.iter().map(|&hex| at[hex]).collect::<Vec<_>>();
        let taken: Vec<_> =
            layout.huddles().iter().map(|huddle| formula.any(&in_huddle(huddle))).collect();
        formula.between(&taken, self.least(layout, is_wanted), taken.len() as i32);
    }

    /// For each hex, whether a wanted piece lies there.
    pub fn each(
        &self,
        formula: &mut Formula,
        layout: &Layout,
        is_wanted: impl Fn(T) -> bool,
    ) -> Vec<Lit> {
        (0..layout.hexes()).map(|hex| formula.any(&self.at(hex, &is_wanted))).collect()
    }

    /// A literal for each kind with a wanted member.
    pub fn at(&self, hex: usize, is_wanted: impl Fn(T) -> bool) -> Vec<Lit> {
        let wanted = self.kinds.iter().filter(|kind| kind.members.iter().copied().any(&is_wanted));
        wanted.map(|kind| kind.lies_at[hex]).collect()
    }

    /// The members of the kind that the solver put on `hex`.
    pub fn chosen(&self, formula: &Formula, hex: usize) -> &[T] {
        let kind = self.kinds.iter().find(|kind| formula.holds(kind.lies_at[hex]));
        kind.map_or(&[], |kind| &kind.members)
    }

    fn least(&self, layout: &Layout, is_wanted: impl Fn(T) -> bool) -> i32 {
        let others = self.kinds.iter().filter(|kind| !kind.members.iter().copied().any(&is_wanted));
        (layout.hexes() as i32 - others.map(|kind| kind.supply).sum::<i32>()).max(0)
    }
}
