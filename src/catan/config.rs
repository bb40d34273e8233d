//! A configuration, and where to find one.

use std::path::{Path, PathBuf};

use super::bag::Bag;
use super::{Resource, Rule, Strictness, read};
use crate::content::{Content, Subfolder};
use crate::files::data::Node;
use crate::files::{self, Diagnostic, Diagnostics, MIB, Text, suggestion};

/// A board called `sea` is the file `rules/catan-sea.json`.
const PREFIX: &str = "catan-";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub name: String,
    pub rules: Vec<(Rule, Strictness)>,
    /// The height of each column.
    pub columns: Vec<i32>,
    pub bag: Bag,
    /// What each kind of port trades, and how many there are.
    pub ports: Vec<(Option<Resource>, usize)>,
}

impl Config {
    /// A board by its name, or a file by its path.
    pub fn load(content: &Content, name_or_path: &Path) -> Result<Self, Diagnostics> {
        let is_bare = name_or_path.components().count() == 1;
        let file = format!("{PREFIX}{}.json", name_or_path.display());
        if let Some(source) = is_bare.then(|| content.source(Subfolder::Rules, &file)).flatten() {
            return Self::read(&source.read(Subfolder::Rules)?);
        }
        if is_bare && !files::is_readable(name_or_path) && name_or_path.extension().is_none() {
            let name = name_or_path.to_string_lossy();
            let known = Self::names(content);
            let fault =
                Diagnostic::error(format!("there is no board called `{name}`, and no such file"));
            return Err(fault
                .with_help(suggestion(&name, known.iter().map(String::as_str)))
                .into());
        }
        Self::read(&Text::read(name_or_path, MIB)?)
    }

    pub fn read(text: &Text) -> Result<Self, Diagnostics> {
        let name = board_name(text.path()).unwrap_or_else(|| files::stem(text.path()));
        read::config(text, files::printable(&name))
    }

    /// The built-in boards and the content folder's own, in order.
    pub fn names(content: &Content) -> Vec<String> {
        let own = content.subfolder(Subfolder::Rules).map(|folder| files::entries(&folder));
        let built_in = Subfolder::Rules.built_in().map(|(path, _)| PathBuf::from(path));
        let mut names: Vec<_> =
            built_in.chain(own.unwrap_or_default()).filter_map(|path| board_name(&path)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Whether a file is meant as a configuration, going by its name or else by its fields.
    pub fn is_meant_by(path: &Path) -> bool {
        let has_a_field = || {
            let Ok(text) = Text::read(path, MIB) else { return false };
            let is_ours = |key: &&str| match Node::json(&text) {
                Ok(json) => json.find(key).is_some(),
                Err(_) => text.as_str().contains(&format!("\"{key}\"")),
            };
            ["board", "chits", "water_count"].iter().any(is_ours)
        };
        board_name(path).is_some() || files::has_extension(path, "json") && has_a_field()
    }

    pub(super) fn rules_that_are(&self, wanted: Strictness) -> Vec<Rule> {
        let rules = self.rules.iter().filter(|&&(_, strictness)| strictness == wanted);
        rules.map(|&(rule, _)| rule).collect()
    }
}

fn board_name(path: &Path) -> Option<String> {
    let name = files::stem(path).to_lowercase().strip_prefix(PREFIX)?.to_owned();
    files::has_extension(path, "json").then_some(name)
}
