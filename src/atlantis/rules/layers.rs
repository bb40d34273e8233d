//! Finds a rule set's files: its own, and those of each base under it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Rules, Settings, read};
use crate::atlantis::parallel;
use crate::content::{Content, Subfolder};
use crate::files::data::{Node, Reader};
use crate::files::{self, Diagnostic, Diagnostics, Line, MIB, Text, suggestion};

/// Within `rules/`.
pub const FOLDER: &str = "atlantis";
/// The base of `standard`, and the only file with no base.
const TABLES: &str = "tables";
const MOST_LAYERS: usize = 16;
const MOST_PARTS: usize = 32;

/// The text of one file of a rule set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub text: String,
    /// The files that it names as its `parts`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Layer>,
}

/// A file of a rule set, after its parts.
type Files = Vec<Text>;
/// The same, parsed.
type Roots<'t> = Vec<Node<'t>>;

impl Rules {
    pub const STANDARD: &str = "standard";

    /// The rule set with this name or path, and then each `KEY=VALUE` of `changes`.
    pub fn load(content: &Content, name: &Path, changes: &[String]) -> Result<Self, Diagnostics> {
        let text = find(content, name, Path::new(""))?;
        let changes = changes.iter().map(|change| Self::change(change));
        let changes = changes.collect::<Result<Vec<_>, _>>()?;
        let above = changes.chunks(1).map(parse).collect::<Result<_, _>>()?;
        Self::with_bases(content, &text, above, 1)
    }

    /// Reads `text`, with its bases under it and other layers `above`. It is `depth` files down.
    fn with_bases(
        content: &Content,
        text: &Text,
        above: Vec<Roots>,
        depth: usize,
    ) -> Result<Self, Diagnostics> {
        let root = Node::toml(text)?;
        let base = base_of(&root)?;
        let parts = parts_of(&root)?.into_iter().map(|name| find_part(content, text, &name));
        let parts = parts.collect::<Result<Files, _>>()?;
        let mut roots = parse(&parts)?;
        for (part, root) in parts.iter().zip(&roots) {
            if !parts_of(root)?.is_empty() {
                let fault = Diagnostic::error("a part cannot have parts");
                return Err(fault.in_file(part.path()).into());
            }
        }
        roots.push(root);
        let mut layers = above;
        layers.insert(0, roots);

        let Some(base) = base else { return Self::from_roots(&layers) };
        if depth == MOST_LAYERS {
            let message = format!("its bases go round in a circle, or over {MOST_LAYERS} deep");
            return Err(Diagnostic::error(message).in_file(text.path()).into());
        }
        let base = find(content, Path::new(&base), folder_of(text));
        let base = base.map_err(|fault| blame_base(text, fault))?;
        Self::with_bases(content, &base, layers, depth + 1)
    }

    /// A `KEY=VALUE` as a file.
    pub fn change(change: &str) -> Result<Text, Diagnostic> {
        Ok(Text::new("--set", as_toml(change)?))
    }

    /// These rules, with more files over them.
    pub fn changed(&self, changes: &[Text]) -> Result<Self, Diagnostics> {
        let more = changes.iter().map(|change| vec![change.clone()]);
        Self::from_files(&self.layers.iter().map(Layer::files).chain(more).collect::<Vec<_>>())
    }

    /// The rule set that a game kept.
    pub fn from_layers(layers: Vec<Layer>) -> Result<Self, Diagnostics> {
        Self::from_files(&layers.iter().map(Layer::files).collect::<Vec<_>>())
    }

    /// Whether a line of a TOML file starts with `base`, one of the settings or one of the tables.
    pub fn is_meant_by(text: &Text) -> bool {
        let settings = Settings::default().list();
        let keys = settings
            .iter()
            .map(|it| it.name.as_str())
            .chain(read::SECTIONS)
            .chain(["base", "parts"]);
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
        let paths = built_in.filter(|path| path.parent() == Some(Path::new(FOLDER))).chain(own);
        let sets = paths.filter(|path| files::has_extension(path, "toml"));
        let mut names: Vec<_> =
            sets.map(|path| files::stem(&path)).filter(|name| name != TABLES).collect();
        names.sort();
        names.dedup();
        names
    }

    fn from_files(layers: &[Files]) -> Result<Self, Diagnostics> {
        Self::from_roots(&layers.iter().map(|files| parse(files)).collect::<Result<Vec<_>, _>>()?)
    }

    fn from_roots(layers: &[Roots]) -> Result<Self, Diagnostics> {
        let mut layering = read::Layering::default();
        for roots in layers {
            layering.add(roots)?;
        }
        let mut rules = layering.rules;
        let last = layers.iter().flatten().last().map_or(Path::new(""), |it| text_of(it).path());
        rules.complete().map_err(|fault| fault.in_file(last))?;
        rules.layers = layers.iter().filter_map(|roots| Layer::of(roots)).collect();
        Ok(rules)
    }
}

impl Layer {
    fn of(roots: &[Node]) -> Option<Self> {
        let (own, parts) = roots.split_last()?;
        let own = text_of(own);
        let parts = parts.chunks(1).filter_map(Self::of).collect();
        Some(Self { name: files::stem(own.path()), text: own.as_str().into(), parts })
    }

    fn files(&self) -> Files {
        self.parts.iter().chain([self]).map(|it| Text::new(&it.name, &it.text)).collect()
    }
}

fn parse(files: &[Text]) -> Result<Roots<'_>, Diagnostics> {
    parallel::map(files, Node::toml).into_iter().collect()
}

fn text_of<'t>(root: &Node<'t>) -> &'t Text {
    root.place().0
}

fn folder_of(text: &Text) -> &Path {
    text.path().parent().unwrap_or(Path::new(""))
}

fn find_part(content: &Content, whole: &Text, name: &str) -> Result<Text, Diagnostic> {
    let shelved = content.source(Subfolder::Rules, &format!("{FOLDER}/{name}.toml"));
    match shelved.filter(|_| folder_of(whole).ends_with(FOLDER)) {
        Some(source) => source.read(Subfolder::Rules),
        None => Text::read(&folder_of(whole).join(name).with_extension("toml"), MIB),
    }
}

fn parts_of(root: &Node) -> Result<Vec<String>, Diagnostics> {
    let Some(list) = root.find("parts") else { return Ok(Vec::new()) };
    let reader = Reader::of_version(root, read::VERSION)?;
    let names: Vec<String> = reader.read(list).unwrap_or_default();
    reader.require(names.len() <= MOST_PARTS, list, format!("there can be {MOST_PARTS} parts"));
    reader.finish(Some(names))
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

fn base_of(root: &Node) -> Result<Option<String>, Diagnostics> {
    let text = text_of(root);
    let reader = Reader::of_version(root, read::VERSION)?;
    let base = root.entries().find(|(key, _)| key.as_str().eq_ignore_ascii_case("base"));
    let named = base.and_then(|(_, name)| reader.read::<String>(name));
    let named = reader.finish(Some(named))?;
    let is_in_subfolder = folder_of(text).ends_with(FOLDER);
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
    if ["base", "parts"].iter().any(|it| it.eq_ignore_ascii_case(key.trim())) {
        let fault = Diagnostic::error(format!("`--set` cannot give `{}`", key.trim()));
        return Err(fault.with_help("write it in a rule set's file, and name that with `--rules`"));
    }
    let value = value.trim().parse().unwrap_or_else(|_| toml::Value::from(value.trim()));
    Ok(format!("{} = {value}\n", key.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_cannot_name_other_files() {
        for change in ["base=isles", "Parts = ['magic']"] {
            assert!(Rules::change(change).unwrap_err().to_string().contains("cannot give"));
        }
    }
}
