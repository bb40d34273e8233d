//! What is remembered of the last turn, by which later changes to its files are known.

use std::fs;
use std::path::Path;

use super::{GAME_OUT, Players, Transaction, players};
use crate::files::Diagnostic;

const GAME_CHECKSUM: &str = ".duskcast-played";
const PLAYERS_COPY: &str = ".duskcast-players";

pub fn remember_game(bytes: &[u8], transaction: &Transaction) -> Result<(), Diagnostic> {
    transaction.write(GAME_CHECKSUM, &checksum(bytes))
}

/// Whether `game.out` is known to be as a turn left it. Version 0.1.0 marked neither turns nor edits.
pub fn left_game(folder: &Path) -> bool {
    let read = |name| fs::read(folder.join(name)).ok();
    read(GAME_CHECKSUM).is_some_and(|known| read(GAME_OUT).is_some_and(|it| checksum(&it) == known))
}

/// `run` files nothing, and `players.in` may be edited before its turn is filed.
pub fn remember_players(bytes: &[u8], transaction: &Transaction) -> Result<(), Diagnostic> {
    transaction.write(PLAYERS_COPY, bytes)
}

/// The `players.in` that `run` read, if this was the last turn that it ran.
pub fn players_of(folder: &Path, turn: u32) -> Option<Vec<u8>> {
    let copy = folder.join(PLAYERS_COPY);
    (Players::turn_of(&copy)?.checked_add(1)? == turn).then(|| players::bytes(&copy).ok())?
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    format!("{:08x}\n", crc32fast::hash(bytes)).into_bytes()
}
