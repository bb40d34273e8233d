//! The hex-crawl: its data, its worlds, its rules and its computer players.

pub mod battle;
#[cfg(feature = "bench")]
pub mod bench;
mod check;
mod commands;
pub mod data;
mod flood;
pub mod game;
mod list;
pub mod member;
pub mod players;
pub mod screens;
#[cfg(test)]
pub mod tests;
pub mod world;

use rand::RngExt;

use crate::random::{Stream, any_index};
pub use game::save::{SAVE_NAME, check_save, save_path};
pub use list::{Id, List};

pub use commands::Command;

use crate::launch::{MenuEntry, Program};

pub const PROGRAM: Program = Program {
    menu: &[MenuEntry {
        label: "Hexcrawl",
        about: "lead a party against an invasion",
        open: screens::open,
    }],
    actions: screens::actions,
    check: check::file,
    ..Program::EMPTY
};

/// `percent` hundredths of `value`, to the nearest whole number.
pub fn share(value: i32, percent: i32) -> i32 {
    const MOST: i64 = 10_000_000;
    (i64::from(value) * i64::from(percent) + 50).div_euclid(100).clamp(-MOST, MOST) as i32
}

fn chance(percent: i32, random: &mut Stream) -> bool {
    random.random_range(0..100) < percent
}

fn any<T>(items: impl IntoIterator<Item = T>, random: &mut Stream) -> Option<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    any_index(items.len(), random).map(|index| items.swap_remove(index))
}
