//! The game master's edit language. Each command reads and checks all its words before it
//! changes anything.

mod reading;
mod region;
mod show;
mod structures;
#[cfg(test)]
mod tests;
mod town;
mod units;

use crate::atlantis::game::Game;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::words::words;
use crate::files::{Diagnostic, Diagnostics, Faults, Text};
use reading::Words;

/// What was done, or why not.
type Outcome = Result<String, Diagnostic>;

/// Each command's usage, and what it does. A `PLACE` is `3,5` or `3,5,underworld`.
pub const COMMANDS: &[(&str, &str)] = &[
    ("show region PLACE", "describe a region and all that is in it"),
    ("show unit UNIT", "describe a unit"),
    ("show faction FACTION", "describe a faction"),
    ("region PLACE terrain TERRAIN", "change the terrain, and draw new people and products"),
    ("region PLACE name NAME", "rename the region"),
    ("region PLACE race RACE|none", "change who lives there"),
    ("region PLACE people NUMBER", "set the people outside the town"),
    ("region PLACE wage SILVER", "set the wage before towns and roads, as in 13.5"),
    ("region PLACE product NUMBER ITEM", "set a monthly yield; 0 ends it"),
    ("region PLACE gate on|off", "open or close a gate"),
    ("region PLACE wants NUMBER ITEM [PRICE]", "set what the market buys; 0 ends it"),
    ("region PLACE sells NUMBER ITEM [PRICE]", "set what the market sells; 0 ends it"),
    ("region PLACE town add village|town|city NAME", "found a town, with markets and guards"),
    ("region PLACE town name NAME", "rename the town"),
    ("region PLACE town people NUMBER", "set the town's people, and so its size"),
    ("region PLACE town remove", "remove the town, its markets and its guards"),
    ("region PLACE build KIND [NAME]", "add a finished building, or a lair with its monsters"),
    ("region PLACE shaft PLACE", "add a shaft at both ends"),
    ("region PLACE fleet NUMBER SHIP...", "launch a fleet, as in 2 longships 1 cog"),
    ("region PLACE structure NUMBER name NAME", "rename a building or a fleet"),
    ("region PLACE structure NUMBER remove", "remove it; those inside step out"),
    ("region PLACE unit FACTION NUMBER MEN [NAME]", "add a unit of men or monsters"),
    ("unit UNIT name NAME", "rename the unit"),
    ("unit UNIT give NUMBER ITEM", "give it goods or men"),
    ("unit UNIT take NUMBER|all ITEM", "take goods or men away"),
    ("unit UNIT skill SKILL LEVEL", "set a skill; 0 forgets it"),
    ("unit UNIT move PLACE [STRUCTURE]", "put it in a region, or in a structure there"),
    ("unit UNIT faction FACTION", "hand it to another faction"),
    ("unit UNIT remove", "remove it, with all that it has"),
    ("faction FACTION give SILVER", "add to its unclaimed silver"),
    ("faction FACTION take SILVER", "take from its unclaimed silver"),
    ("help [WORD]", "list the commands, or those with a word in them"),
];

words!(Subject { Region = "region", Unit = "unit", Faction = "faction", Show = "show", Help = "help" });

/// Obeys one line and says what it did, which for a blank line or a comment is nothing.
pub fn command(game: &mut Game, line: &str) -> Outcome {
    obey(game, &mut Words::new(line))
}

/// Obeys every line, or if any is refused, none. Says what each command did.
pub fn script(game: &mut Game, text: &Text) -> Result<Vec<String>, Diagnostics> {
    let mut draft = game.clone();
    let faults = Faults::new(text);
    let mut done = Vec::new();
    for line in text.lines().take_while(|_| !faults.is_full()) {
        let mut words = Words::new(line.text);
        match obey(&mut draft, &mut words) {
            Ok(said) => done.extend((!said.is_empty()).then_some(said)),
            Err(fault) => faults.at(line, words.column(), fault),
        }
    }
    faults.finish()?;
    *game = draft;
    Ok(done)
}

/// A region as commands write it: `3,5` or `3,5,deep_underworld`.
pub fn place(game: &Game, region: RegionId) -> String {
    let level = game.level_of(region);
    let (x, y) = level.coordinates(region);
    match game.level_index(region) {
        Level::SURFACE => format!("{x},{y}"),
        _ => format!("{x},{y},{}", level.name.replace(' ', "_")),
    }
}

fn obey(game: &mut Game, words: &mut Words) -> Outcome {
    if words.is_done() {
        return Ok(String::new());
    }
    match words.choice("a command")? {
        Subject::Region => region::amend(game, words),
        Subject::Unit => units::amend(game, words),
        Subject::Faction => units::amend_faction(game, words),
        Subject::Show => show::show(game, words),
        Subject::Help => show::help(words),
    }
}

/// Refuses the command unless `holds`.
fn require(holds: bool, otherwise: impl AsRef<str>) -> Result<(), Diagnostic> {
    if holds { Ok(()) } else { Err(Diagnostic::error(otherwise)) }
}
