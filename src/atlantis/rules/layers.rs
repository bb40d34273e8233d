//! Finds a rule set's files: its own, and those of each base under it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Rules, Settings, read};
use crate::content::{Content, Subfolder};
use crate::files::data::{Node, Reader};
use crate::files::{self, Diagnostic, Diagnostics, Line, MIB, Text, suggestion};

/// Within `rules/`.
pub const FOLDER: &str = "atlantis";
/// The base of `standard`, and the only file with no base.
const TABLES: &str = "tables";
const MOST_LAYERS: usize = 16;

/// The text of one file of a rule set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub text: String,
}

impl Rules {
    pub const STANDARD: &str = "standard";

    /// The rule set with this name or path, and then each `KEY=VALUE` of `changes`.
    pub fn load(content: &Content, name: &Path, changes: &[String]) -> Result<Self, Diagnostics> {
        let mut texts = vec![find(content, name, Path::new(""))?];
        while let Some(base) = base_of(&texts[0])? {
            if texts.len() == MOST_LAYERS {
                let message = format!("its bases go round in a circle, or over {MOST_LAYERS} deep");
                return Err(Diagnostic::error(message).in_file(texts[0].path()).into());
            }
            let beside = texts[0].path().parent().unwrap_or(Path::new(""));
            let found = find(content, Path::new(&base), beside);
            texts.insert(0, found.map_err(|fault| blame_base(&texts[0], fault))?);
        }
        for change in changes {
            texts.push(Text::new("--set", as_toml(change)?));
        }
        Self::from_texts(&texts)
    }

    /// The rule set that a game kept.
    pub fn from_layers(layers: Vec<Layer>) -> Result<Self, Diagnostics> {
        let texts: Vec<_> = layers.into_iter().map(|it| Text::new(it.name, it.text)).collect();
        Self::from_texts(&texts)
    }

    /// Whether a line of a TOML file starts with `base`, one of the settings or one of the tables.
    pub fn is_meant_by(text: &Text) -> bool {
        let settings = Settings::default().list();
        let keys = settings.iter().map(|it| it.name.as_str()).chain(read::SECTIONS).chain(["base"]);
        let first_word = |line: &str| {
            line.trim_start_matches(['[', ' '])
                .split([' ', '=', '.', ']'])
                .next()
                .map(str::to_owned)
        };
        let mut words = text
            .lines()
            .filter(|line| !line.text.starts_with("[["))
            .filter_map(|line| first_word(line.text));
        words.any(|word| keys.clone().any(|key| key.eq_ignore_ascii_case(&word)))
    }

    /// The rule sets that `content` has.
    pub fn names(content: &Content) -> Vec<String> {
        let own = content
            .subfolder(Subfolder::Rules)
            .and_then(|subfolder| files::find(&subfolder, FOLDER));
        let own = own.map(|folder| files::entries(&folder)).unwrap_or_default();
        let built_in = Subfolder::Rules.built_in().map(|(path, _)| path.to_owned());
        let paths = built_in.filter(|path| path.starts_with(FOLDER)).chain(own);
        let sets = paths.filter(|path| files::has_extension(path, "toml"));
        let mut names: Vec<_> =
            sets.map(|path| files::stem(&path)).filter(|name| name != TABLES).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Today's standard settings go under all, so that one added since a file was written has a value.
    fn from_texts(texts: &[Text]) -> Result<Self, Diagnostics> {
        let defaults = find(&Content::built_in(), Path::new(Self::STANDARD), Path::new(""))?;
        let mut layering = read::Layering::default();
        for text in [&defaults].into_iter().chain(texts) {
            layering.add(text)?;
        }
        let mut rules = layering.rules;
        let last = texts.last().unwrap_or(&defaults).path();
        rules.complete().map_err(|fault| fault.in_file(last))?;
        let layer =
            |text: &Text| Layer { name: files::stem(text.path()), text: text.as_str().into() };
        rules.layers = texts.iter().map(layer).collect();
        Ok(rules)
    }
}

fn find(content: &Content, name: &Path, beside: &Path) -> Result<Text, Diagnostic> {
    let in_subfolder =
        content.source(Subfolder::Rules, &format!("{FOLDER}/{}.toml", name.display()));
    let is_bare = name.components().count() == 1 && name.extension().is_none();
    let paths = [beside.join(name), beside.join(name).with_extension("toml")];
    match (in_subfolder.filter(|_| is_bare), paths.iter().find(|path| path.is_file())) {
        (Some(source), _) => source.read(Subfolder::Rules),
        (None, None) if is_bare => {
            let names = Rules::names(content);
            let help = suggestion(&files::stem(name), names.iter().map(String::as_str));
            let message = format!("there is no rule set or file called `{}`", name.display());
            Err(Diagnostic::error(message).with_help(help))
        }
        (None, path) => Text::read(path.unwrap_or(&paths[0]), MIB),
    }
}

/// A base that is not there is the fault of the line that names it.
fn blame_base(text: &Text, fault: Diagnostic) -> Diagnostic {
    let is_base = |line: &Line| line.text.trim_start().to_lowercase().starts_with("base");
    match fault.file() {
        Some(_) => fault,
        None => text.fault_at(
            text.lines().find(is_base).unwrap_or(Line { number: 1, text: "" }),
            0,
            fault,
        ),
    }
}

fn base_of(text: &Text) -> Result<Option<String>, Diagnostics> {
    let root = Node::toml(text)?;
    let reader = Reader::of_version(&root, read::VERSION)?;
    let base = root.entries().find(|(key, _)| key.as_str().eq_ignore_ascii_case("base"));
    let named = base.and_then(|(_, name)| reader.read::<String>(name));
    let named = reader.finish(Some(named))?;
    let is_in_subfolder = text.path().parent().is_some_and(|folder| folder.ends_with(FOLDER));
    Ok(named.or(match files::stem(text.path()).to_lowercase().as_str() {
        TABLES if is_in_subfolder => None,
        Rules::STANDARD if is_in_subfolder => Some(TABLES.into()),
        _ => Some(Rules::STANDARD.into()),
    }))
}

/// A shell takes the quotes off a word, so a value that is not TOML is a string.
fn as_toml(change: &str) -> Result<String, Diagnostic> {
    let (key, value) = change.split_once('=').ok_or_else(|| {
        Diagnostic::error(format!("`--set {change}` gives no value"))
            .with_help("write it as in `--set TAX_INCOME=30`")
    })?;
    let value = value.trim().parse().unwrap_or_else(|_| toml::Value::from(value.trim()));
    Ok(format!("{} = {value}\n", key.trim()))
}
