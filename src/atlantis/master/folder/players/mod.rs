//! `players.in` and `players.out`, which the game master edits by hand.

mod apply;
mod grants;
mod lines;
mod read;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::path::Path;

use crate::atlantis::game::{Faction, FactionId, Game, Status};
use crate::atlantis::rules::words::{NAME_LIMIT, Word, legal};
use crate::files::{self, Diagnostic, Diagnostics, MIB, Text};
pub use apply::Applied;
use lines::{Entry, Heading};
pub use lines::{KeyKind, kind_of_key};

const MARK: &str = "AtlantisPlayerStatus";
/// 5.2.5, as the C++ engine packs it.
const VERSION: u32 = 328_197;

pub struct Players {
    text: Text,
    /// With where in the text it stands.
    turn: Option<(u32, usize)>,
    status: Option<Status>,
    blocks: Vec<Block>,
    /// About the keys that mean nothing to us.
    warnings: Vec<String>,
}

struct Block {
    heading: Heading,
    line: usize,
    /// Each with its line's number.
    entries: Vec<(usize, Entry)>,
}

#[derive(Default)]
pub struct Newcomer {
    pub name: String,
    pub is_computer: bool,
    pub email: Option<String>,
    pub password: Option<String>,
}

impl Newcomer {
    pub fn block(&self) -> String {
        let mut block = format!("Faction: new\nName: {}\n", legal(&self.name, NAME_LIMIT));
        block.extend(self.email.iter().map(|email| format!("Email: {email}\n")));
        block.extend(self.password.iter().map(|password| format!("Password: {password}\n")));
        block + if self.is_computer { "Computer: 1\n" } else { "" }
    }
}

impl Players {
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(Text::decode(path, &bytes(path)?)?)
    }

    /// The turn that a file is from, whatever else is wrong with it.
    pub(super) fn turn_of(path: &Path) -> Option<u32> {
        let bytes = bytes(path).ok()?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut pairs = text.lines().filter_map(|line| line.split_once(':'));
        let (_, turn) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case("TurnNumber"))?;
        turn.trim().parse().ok()
    }

    pub fn path(&self) -> &Path {
        self.text.path()
    }

    pub(super) fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Whether a faction is to be paid for an article in the coming turn.
    pub fn rewards_article(&self, id: FactionId) -> bool {
        let theirs = self.blocks.iter().filter(|block| block.heading == Heading::Old(id));
        theirs.flat_map(|block| &block.entries).any(|(_, it)| matches!(it, Entry::RewardTimes))
    }
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    files::read_bytes(path, 8 * MIB)
}

/// A players file as it is now, with more lines at its end.
pub fn appended(path: &Path, lines: &str) -> Result<String, Diagnostic> {
    let before = Text::decode(path, &bytes(path)?)?;
    Ok(format!("{}\n{lines}", before.as_str().trim_end()))
}

/// Those who have just left are listed once more, so that a script can send their last reports.
pub fn write(game: &Game) -> String {
    let status = game.status.word();
    let mut text =
        format!("{MARK}\nVersion: {VERSION}\nTurnNumber: {}\nGameStatus: {status}\n\n", game.turn);
    let mut factions: Vec<_> = game.factions.iter().chain(&game.departed).collect();
    factions.sort_by_key(|&(id, _)| id);
    for (&id, faction) in factions {
        let _ = write_block(&mut text, id, faction);
    }
    text
}

fn write_block(text: &mut String, id: FactionId, faction: &Faction) -> std::fmt::Result {
    writeln!(text, "Faction: {id}")?;
    writeln!(text, "Name: {} ({id})", faction.name)?;
    writeln!(text, "Email: {}", faction.email.as_deref().unwrap_or("NoAddress"))?;
    writeln!(text, "Password: {}", faction.password.as_deref().unwrap_or("none"))?;
    writeln!(text, "LastOrders: {}", faction.last_orders)?;
    writeln!(text, "FirstTurn: {}", faction.first_turn)?;
    writeln!(text, "SendTimes: {}", u8::from(faction.wants_times))?;
    writeln!(text, "Template: {}", faction.template.word())?;
    writeln!(text, "Battle: {}", faction.battle_format.as_deref().unwrap_or("na"))?;
    text.extend(faction.computer.as_ref().map(|_| "Computer: 1\n"));
    Ok(())
}
