//! `rules/classic.toml`. Saved settings are a file of the same kind, with one preset.

use std::path::Path;

use serde::Deserialize;

use super::{Generator, Recipe, Settings};
use crate::content::{Content, Subfolder, TOML_VERSION};
use crate::files::data::limits::OneLine;
use crate::files::data::{self, Node};
use crate::files::{
    self, Destination, Diagnostic, Diagnostics, Text, Written, printable, suggestion,
};

pub const FILE: &str = "classic.toml";
const TABLE: &str = "preset";

/// The built-in presets, with the content folder's changes and additions.
pub fn all(content: &Content) -> Result<Vec<Recipe>, Diagnostics> {
    let built_in = overlaid(Vec::new(), &Content::built_in().text(Subfolder::Rules, FILE)?)?;
    match content.own(Subfolder::Rules, FILE) {
        Some(own) => overlaid(built_in, &own.read(Subfolder::Rules)?),
        None => Ok(built_in),
    }
}

/// A preset by its name, or the settings in a file.
pub fn named(content: &Content, name: &Path) -> Result<Recipe, Diagnostics> {
    let presets = all(content)?;
    let word = name.to_string_lossy();
    match presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(&word)) {
        Some(preset) => Ok(preset.clone()),
        None if word.to_lowercase().contains(".toml") => Recipe::open(name),
        None => Err(Diagnostic::error(format!("there is no preset `{word}`"))
            .with_help(suggestion(&word, presets.iter().map(|preset| preset.name.as_str())))
            .into()),
    }
}

/// Whether `path` is meant to hold presets, whether or not it is sound.
pub fn is_preset_file(path: &Path) -> bool {
    let has_table = |text: Text| {
        text.lines().any(|line| line.text.trim_start().starts_with(&format!("[{TABLE}")))
    };
    files::has_extension(path, "toml") && (is_rules(path) || text(path).is_ok_and(has_table))
}

/// A file's presets. Those in `rules/` are laid over the built-in ones.
pub fn read(path: &Path) -> Result<Vec<Recipe>, Diagnostics> {
    let base = if is_rules(path) { all(&Content::built_in())? } else { Vec::new() };
    overlaid(base, &text(path)?)
}

/// The preset with this number, from 1, or else all of them: at least one.
pub fn offered(path: &Path, number: Option<usize>) -> Result<Vec<Recipe>, Diagnostics> {
    let presets = read(path)?;
    let count = presets.len();
    let fault = match number {
        _ if count == 0 => Diagnostic::error("there are no settings in this file")
            .with_help(format!("they go under a line such as [{TABLE}.mine]")),
        None => return Ok(presets),
        Some(number) => match presets.into_iter().nth(number.wrapping_sub(1)) {
            Some(preset) => return Ok(vec![preset]),
            None => {
                Diagnostic::error(format!("there is no preset {number}; this file has {count}"))
            }
        },
    };
    Err(fault.in_file(path).into())
}

/// Writes every setting, as one preset named after the file.
pub fn save(settings: &Settings, to: &Destination) -> Result<Written, Diagnostic> {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let name = files::stem(to.path()).replace(|c| !is_bare(c), "-");
    let mut toml = format!("version = {TOML_VERSION}\n\n[{TABLE}.{name}]\n");
    if settings.generator != Generator::Classic {
        toml += &format!("type = \"{}\"\n", settings.generator.name());
    }
    toml.extend(
        settings.fields().map(|field| format!("{} = {}\n", field.name, field.shown(settings))),
    );
    to.write_content(toml.as_bytes(), None)
}

fn is_rules(path: &Path) -> bool {
    Subfolder::holding(path) == Some(Subfolder::Rules)
        && path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE))
}

fn text(path: &Path) -> Result<Text, Diagnostic> {
    Subfolder::Rules.read(path)
}

fn overlaid(mut presets: Vec<Recipe>, text: &Text) -> Result<Vec<Recipe>, Diagnostics> {
    // TOML itself refuses a name twice in one file, so only these can be met again.
    let earlier = presets.len();
    let root = Node::toml(text)?;
    data::read_with(&root, TOML_VERSION, |reader| {
        for (name, node) in reader.table(&root, TABLE) {
            let name = name.as_str();
            let known =
                presets[..earlier].iter().position(|old| old.name.eq_ignore_ascii_case(name));
            let old = known.map(|index| &presets[index]);
            let Some(Described { about }) = reader.read(node) else { continue };
            let preset = Recipe {
                name: printable(name),
                about: about.or(old.map(|old| old.about.clone())).unwrap_or_default(),
                file: text.path().to_owned(),
                settings: old
                    .map(|old| old.settings.clone())
                    .unwrap_or_default()
                    .overlaid(node, reader),
                drawn: None,
            };
            match known {
                Some(index) => presets[index] = preset,
                None => presets.push(preset),
            }
        }
        Some(presets)
    })
}

#[derive(Deserialize)]
struct Described {
    #[serde(default, with = "OneLine")]
    about: Option<String>,
}
