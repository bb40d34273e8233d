//! Shows that there is no board: by counting where that is enough, and otherwise with a sweep
//! of the coasts or a SAT solver, either of which may instead find one.

mod counting;
mod formula;
mod front;
mod kinds;
mod prover;
mod sweep;

pub use counting::refute;
pub use prover::{Answer, Prover};
pub use sweep::Sweep;

use super::puzzle::Puzzle;
use super::slot::Slot;
use super::{Chit, Rule};
use crate::english::{counted, listed};

/// Says in a player's terms that the solver found no way to keep all of `rules`.
pub fn explain(puzzle: &Puzzle, rules: &[Rule]) -> String {
    let hexes = puzzle.hexes();
    let (least, most) = puzzle.land_range();
    let amount = |least: i32, most: i32, what: &str| match most - least {
        0 => counted(least, what),
        _ => format!("{least} to {}", counted(most, what)),
    };
    let land = amount(least, most, "land tile");
    let water = amount(hexes - most, hexes - least, "water tile");
    let why = match rules {
        [Rule::NoSpecialChitsTouching] => format!(
            "{} must show 6 or 8, and wherever they lie on {hexes} hexes, two of them touch",
            counted(counting::least_chits(puzzle, Chit::is_red), "chit")
        ),
        [Rule::IslandCount(_)] => format!("no layout of {land} and {water} makes such islands"),
        [Rule::NoPonds] => format!("every layout of {land} and {water} leaves a pond"),
        [Rule::MaxCornerPips { max }] => {
            format!("wherever the chits lie, some corner has over {}", counted(*max, "pip"))
        }
        _ => {
            let meanings: Vec<_> = rules.iter().map(|rule| rule.meaning()).collect();
            format!("these tiles and chits cannot be laid out with {}", listed(&meanings, "and"))
        }
    };
    let pins = match puzzle.has_pins {
        true => " with these pins",
        false if puzzle.slots.iter().any(|&slot| slot != Slot::default()) => " on this map",
        false => "",
    };
    format!("{}{pins}: {why}", conflict(rules))
}

fn conflict(rules: &[Rule]) -> String {
    let names: Vec<_> = rules.iter().map(Rule::to_string).collect();
    format!(
        "{} cannot hold{}",
        listed(&names, "and"),
        if rules.len() > 1 { " together" } else { "" }
    )
}
