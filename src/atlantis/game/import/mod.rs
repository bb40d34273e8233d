//! Reads the C++ engine's `game.in`: a header, the factions, the regions with all that is in
//! them, their exits, and the quests.

mod economy;
mod factions;
mod fields;
mod quests;
mod regions;
#[cfg(test)]
mod tests;
mod units;
#[cfg(feature = "bench")]
pub mod writing;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{FactionId, Game, Status, Structure, UnitId};
use crate::atlantis::rules::Rules;
use crate::content::Content;
use crate::files::{Diagnostic, Text, save};
use crate::random::Seed;
use fields::{Fields, Outcome};

const MARK: &str = "atlantis_game";
/// Versions 5.2.0 to 5.2.255 of that engine, as it packs them, which share one layout.
const VERSIONS: std::ops::RangeInclusive<i64> = 0x05_02_00..=0x05_02_ff;
/// What that engine calls each rule set, and our file for it.
const RULE_SETS: [(&str, &str); 2] = [("Wyreth", "wyreth"), ("NewOrigins", "neworigins")];

pub fn is_meant_by(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(64).read_to_end(&mut start);
    path.is_file()
        && File::open(path).and_then(read).is_ok()
        && encoding_rs::UTF_8.decode(&start).0.trim_start().starts_with(MARK)
}

/// `changes` are to its rule set.
pub fn read(path: &Path, changes: &[Text]) -> Outcome<Game> {
    let text = Text::read(path, save::SIZE_LIMIT)?;
    let mut fields = Fields::new(&text);
    fields.rules = Arc::new(header(&mut fields, changes)?);
    super::save::announce(Some(fields.rules.clone()));

    let mut game = counters(&mut fields)?;
    factions::read(&mut fields, &mut game)?;
    let regions = regions::read(&mut fields, &mut game)?;
    game.quests = quests::read(&mut fields, &regions)?;
    Ok(game)
}

fn header(fields: &mut Fields, changes: &[Text]) -> Outcome<Rules> {
    fields.word("the file's first line")?;
    if !VERSIONS.contains(&fields.number("the engine's version")?) {
        return Err(fields.fault("only the games of the C++ engine's version 5.2 can be read"));
    }

    let name = fields.line("the name of the rule set")?;
    let Some((_, ours)) = RULE_SETS.iter().find(|(theirs, _)| *theirs == name) else {
        let fault = fields.fault(format!("this game is played under the rules `{name}`"));
        return Err(fault.with_help("only standard and New Origins games can be taken over"));
    };
    fields.number("the version of the rule set")?;
    Rules::load(&Content::built_in(), Path::new(ours), &[])
        .and_then(|rules| if changes.is_empty() { Ok(rules) } else { rules.changed(changes) })
        .map_err(|faults| Diagnostic::error(faults.brief()))
}

/// A game with its date and its numbers, and nothing in it.
fn counters(fields: &mut Fields) -> Outcome<Game> {
    let year = fields.within("the year", 1..=100_000)?;
    let month = fields.within("the month", -1..=11)?;
    let turn = (12 * (year - 1) + month + 1) as u32;
    let seed = Seed(fields.number("the seed")?.unsigned_abs());

    let next_faction = fields.within("the next faction's number", 1..=1_000_000)? as u32;
    let next_unit = fields.within("the next unit's number", 1..=UnitId::LAST.0.into())? as u32;
    let next_fleet = fields.count("the next fleet's number")?;
    for id in [FactionId::GUARDS, FactionId::MONSTERS] {
        let number = id.0.into();
        fields.within("the faction of the guards or the monsters", number..=number)?;
    }

    Ok(Game {
        turn,
        status: if turn == 0 { Status::New } else { Status::Running },
        last_faction: FactionId(next_faction - 1),
        last_unit: UnitId(next_unit - 1),
        last_fleet: next_fleet.max(Structure::FIRST_FLEET) - 1,
        ..Game::empty(fields.rules.clone(), seed)
    })
}
