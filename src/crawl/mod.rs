//! The hex-crawl: its data, its worlds, its rules, its computer players and its books.

pub mod battle;
#[cfg(feature = "bench")]
pub mod bench;
mod book;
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
