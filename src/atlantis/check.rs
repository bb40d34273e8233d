//! The files of Atlantis: rule sets, orders, reports, and those of a game.

use std::path::{Path, PathBuf};

use crate::atlantis::game::Game;
use crate::atlantis::master::folder;
use crate::atlantis::master::folder::Players;
use crate::atlantis::orders::{OrderFile, read_mail};
use crate::atlantis::report::Report;
use crate::atlantis::rules::{FOLDER, Rules};
use crate::atlantis::world;
use crate::content::{Content, Subfolder};
use crate::files::{self, Diagnostic, Diagnostics, Line};
use crate::launch::findings;

pub fn file(path: &Path, content: &Content) -> Option<Diagnostics> {
    read(path, content).map(findings)
}

fn read(path: &Path, content: &Content) -> Option<Result<(), Diagnostics>> {
    let is_toml = files::has_extension(path, "toml");
    let is_of_game = files::has_extension(path, "in") || files::has_extension(path, "out");
    // Other content has keys such as `items` too, and maps can be huge.
    let is_other_content =
        Subfolder::holding(path).is_some() || is_toml && path.with_extension("txt").exists();
    let whole = is_toml.then(|| rule_set_with_part(path)).flatten().unwrap_or(path.to_owned());
    match files::stem(path).to_lowercase().as_str() {
        _ if is_other_content || path.is_dir() => None,
        "game" if is_of_game => Some(Game::read(path).map(drop).map_err(Diagnostics::from)),
        "players" if is_of_game => Some(Players::read(path).map(drop)),
        _ if is_toml && is_rule_set(&whole) => Some(Rules::load(content, &whole, &[]).map(drop)),
        "orders" if !is_toml => Some(orders(path, content)),
        _ if !is_toml && Report::is_meant_by(path) => Some(report(path)),
        _ if !is_toml && are_orders(path) => Some(orders(path, content)),
        _ => world::check_data(path),
    }
}

/// The parts of `mine.toml` lie in `mine/`, and make sense only with it.
fn rule_set_with_part(path: &Path) -> Option<PathBuf> {
    let whole = std::path::absolute(path).ok()?.parent()?.with_extension("toml");
    let name = format!("/{}\"", files::stem(path));
    let names_it =
        |text: files::Text| text.as_str().contains("parts") && text.as_str().contains(&name);
    files::Text::read(&whole, files::MIB).is_ok_and(names_it).then_some(whole)
}

/// One in the rule sets' folder, or one that names a base, a setting or a table of ours.
fn is_rule_set(path: &Path) -> bool {
    let is_shelved = std::path::absolute(path)
        .is_ok_and(|it| it.parent().is_some_and(|it| it.ends_with(FOLDER)));
    is_shelved || files::Text::read(path, files::MIB).is_ok_and(|text| Rules::is_meant_by(&text))
}

fn report(path: &Path) -> Result<(), Diagnostics> {
    let report = Report::read(&Report::text_at(path)?)?;
    report.doubt().map_or(Ok(()), |warning| Err(warning.in_file(path).into()))
}

fn are_orders(path: &Path) -> bool {
    let has_header = |line: Line| {
        line.text.trim_start_matches(['>', ' ', '\t']).to_lowercase().starts_with("#atlantis")
    };
    read_mail(path).is_ok_and(|text| text.lines().take(200).any(has_header))
}

fn orders(path: &Path, content: &Content) -> Result<(), Diagnostics> {
    let text = read_mail(path)?;
    let rules = folder::rules(path.parent().unwrap_or(Path::new("")), content)?;
    let file = OrderFile::check(&text, &rules);
    let lines: Vec<_> = text.lines().collect();
    let faults = file.mistakes.iter().map(|mistake| {
        let line = lines.get(mistake.line - 1).copied().unwrap_or(Line { number: 1, text: "" });
        let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
        text.fault_at(line, indent, Diagnostic::error(&mistake.text))
    });
    if file.mistakes.is_empty() { Ok(()) } else { Err(faults.collect()) }
}
