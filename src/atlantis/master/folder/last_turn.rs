//! What is remembered of the last turn, by which later changes to its files are known.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::{GAME_OUT, Players, Transaction, players};
use crate::atlantis::game::Game;
use crate::files::Diagnostic;

const GAME_CHECKSUM: &str = ".duskcast-played";
const PLAYERS_COPY: &str = ".duskcast-players";

/// Stages `game.out`, and the checksum by which it is known.
pub fn stage_game(game: &Game, transaction: &Transaction) -> Result<(), Diagnostic> {
    let mut file = transaction.start_game()?;
    let mut hasher = crc32fast::Hasher::new();
    game.write_to(&mut |piece| {
        hasher.update(piece);
        file.write(piece)
    })?;
    transaction.end(file)?;
    transaction.write(GAME_CHECKSUM, &checksum_line(hasher.finalize()))
}

/// Whether `game.out` is known to be as a turn left it. Version 0.1.0 marked neither turns nor edits.
pub fn left_game(folder: &Path) -> bool {
    let known = fs::read(folder.join(GAME_CHECKSUM));
    known.is_ok_and(|known| {
        checksum(&folder.join(GAME_OUT)).is_ok_and(|it| checksum_line(it) == known)
    })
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

/// A piece at a time, since the game that is being played takes room enough.
fn checksum(path: &Path) -> io::Result<u32> {
    let mut file = BufReader::new(File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(hasher.finalize())
}

fn checksum_line(checksum: u32) -> Vec<u8> {
    format!("{checksum:08x}\n").into_bytes()
}
