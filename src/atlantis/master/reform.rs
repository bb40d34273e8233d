//! Changes the rules of a game that is under way.
//!
//! A change is one more layer, so every row keeps its number and the game's state stays good.

use std::path::Path;

use crate::atlantis::game::{Game, import};
use crate::atlantis::rules::Rules;
use crate::content::Content;
use crate::files::data::Node;
use crate::files::{Diagnostic, Diagnostics, Text, printable};

/// How the names start of the world's settings that go on mattering once it is made.
const LASTING: [&str; 5] = ["WORLD_NAME", "LAKESIDE_", "GATEWAY_", "START_", "LATE_START_"];
/// The other settings that a game's regions and factions have been made to fit.
const FOUNDING: [&str; 3] = ["VARIABLE_ECONOMY", "POPULATION_PERCENT", "MARTIAL_POINTS"];
const MOST_ANNOUNCED: usize = 20;

/// The game in `file`, under changed rules. A C++ game is read under them, so that what its
/// master has added to that engine is known.
pub fn apply(file: &Path, changes: &[Text]) -> Result<Game, Diagnostics> {
    let game = if import::is_meant_by(file) {
        import::read(file, changes)?
    } else {
        let game = Game::read(file)?;
        Game { rules: game.rules.changed(changes)?.into(), ..game }
    };
    changes.iter().try_for_each(|change| check_has_effect(change, &game.rules))?;

    match game.disabled_in_use().or_else(|| game.flaw()) {
        Some(why) => Err(Diagnostic::error(format!("the game does not fit these rules: {why}"))
            .with_help("`duskcast atlantis edit` can take it out first")
            .into()),
        None => Ok(game),
    }
}

fn check_has_effect(change: &Text, rules: &Rules) -> Result<(), Diagnostics> {
    let of_new_worlds = rules.settings.of_new_worlds();
    let is_founding = |name: &str| {
        let is_lasting = LASTING.iter().any(|start| name.starts_with(start));
        FOUNDING.contains(&name) || !is_lasting && of_new_worlds.iter().any(|it| it.name == name)
    };
    for (key, value) in Node::toml(change)?.entries() {
        let name = key.as_str().to_uppercase();
        let why = match name.as_str() {
            "PARTS" => "a change is one file".into(),
            "BASE" if !rules.layers.iter().any(|it| value.as_str() == it.name) => {
                "a game cannot move to another rule set, so give only what changes".into()
            }
            name if is_founding(name) => {
                format!("{name} only shapes a new world, and this one is made")
            }
            _ => continue,
        };
        return Err(Diagnostic::error(why).in_file(change.path()).into());
    }
    Ok(())
}

/// The lines of a file that say something.
fn statements(text: &str) -> impl Iterator<Item = String> {
    let is_said = |line: &&str| {
        !line.is_empty()
            && !["#", "version ", "version=", "base "].iter().any(|it| line.starts_with(it))
    };
    text.lines().map(str::trim).filter(is_said).map(printable)
}

pub fn announcement(changes: &[Text]) -> String {
    let lines: Vec<_> = changes.iter().flat_map(|change| statements(change.as_str())).collect();
    match lines.len() {
        ..=MOST_ANNOUNCED => format!("The rules have changed: {}.", lines.join("; ")),
        _ => "The rules have changed. Ask the game master for the new rule book.".into(),
    }
}

/// The built-in rule set that a game stands on, and what its master has laid over that.
pub fn history(rules: &Rules) -> String {
    let built_in = Rules::names(&Content::built_in());
    let layers = rules.layers.iter().skip(1);
    let (bases, changes): (Vec<_>, Vec<_>) = layers.partition(|it| built_in.contains(&it.name));
    let base = bases.last().map_or("its own", |layer| &layer.name);

    let lines = changes.iter().flat_map(|layer| statements(&layer.text));
    match lines.map(|line| format!("  {line}\n")).collect::<String>() {
        lines if lines.is_empty() => format!("The rules are {base}, with no changes.\n"),
        lines => format!("The rules are {base}, with these changes:\n{lines}"),
    }
}
