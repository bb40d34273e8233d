//! `duskcast new`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use include_dir::{Dir, include_dir};

use crate::content::packed::MANIFEST;
use crate::content::toml_edits;
use crate::engine::built_in_files;
use crate::english::{capital, counted};
use crate::files::{self, Diagnostic, Diagnostics, atomic, printable};
use crate::launch::{Globals, print};
use crate::random::Seed;
use crate::studio::schemas;

static TEMPLATES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Files by their paths in the game's folder, with `/` between the parts.
type GameFiles = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder, which also gives its title; it is made if need be
    folder: PathBuf,
    /// The small game to start from
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    template: Template,
    /// Start from a whole built-in game instead: lampwright, explore or heist
    #[arg(long, value_name = "GAME", conflicts_with = "template")]
    from: Option<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Template {
    /// People to talk to, a lantern, and a barrow whose shades fear it
    #[default]
    Adventure,
    /// Generated caves, monsters, loot, and a torch that burns down
    Roguelike,
    /// A house to rob, and guards whose gaze is marked on the floor
    Stealth,
    /// Lamps to push until their light falls just right
    Puzzle,
}

impl Template {
    fn files(self) -> GameFiles {
        let name = self.to_possible_value().expect("no template is hidden");
        let folder = TEMPLATES.get_dir(name.get_name()).expect("each template has a folder");
        let entry = |file: &include_dir::File<'_>| {
            let parts: Vec<_> = file.path().iter().skip(1).map(|it| it.to_string_lossy()).collect();
            (parts.join("/"), file.contents().to_vec())
        };
        folder.files().chain(folder.dirs().flat_map(Dir::files)).map(entry).collect()
    }
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<()> {
    let mut game = game_files(args, globals.seed().unwrap_or_else(Seed::draw))?;
    let count = game.len();
    // An author's own editor settings stay as they are; `duskcast schemas` adds to those.
    let is_free = |(path, _): &(String, _)| !args.folder.join(path).exists();
    let aids = schemas::files(globals.programs).into_iter().filter(is_free);
    game.extend(aids.map(|(path, text)| (path, text.into_bytes())));
    write(&args.folder, &game)?;
    print(&next_steps(&args.folder, count))
}

fn game_files(args: &Args, seed: Seed) -> Result<GameFiles, Diagnostics> {
    let mut game = match &args.from {
        Some(name) => built_in_files(&name.to_lowercase())?,
        None => args.template.files(),
    };
    if let Some(manifest) = game.get_mut(MANIFEST) {
        let titled = toml_edits::edited(&String::from_utf8_lossy(manifest), |file| {
            toml_edits::set(file.as_table_mut(), "title", Some(title(&args.folder).into()));
            toml_edits::set(file.as_table_mut(), "id", Some(id(&args.folder, seed)));
        });
        *manifest = titled.into_bytes();
    }
    Ok(game)
}

/// Many first games are called `game`, and each needs saves of its own on a friend's computer.
fn id(folder: &Path, seed: Seed) -> toml_edit::Value {
    let letters =
        title(folder).chars().filter(char::is_ascii_alphanumeric).take(30).collect::<String>();
    let id = toml_edit::Value::from(format!("{}-{seed}", letters.to_lowercase()));
    id.decorated(" ", "    # saves are kept under this; give a copy of the game another")
}

/// `night-ferry` gives `Night Ferry`. A name with capitals of its own is left as it is.
fn title(folder: &Path) -> String {
    // `.` and `..` have a name only on the disk.
    let named =
        if folder.file_name().is_some() { Ok(folder.to_owned()) } else { folder.canonicalize() };
    let named = named.unwrap_or_default();
    let name = printable(&named.file_name().unwrap_or_default().to_string_lossy());
    if name.chars().any(char::is_uppercase) {
        return name;
    }

    let words = name.split(['-', '_', ' ']).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(capital).collect();
    if words.is_empty() { "Untitled".to_owned() } else { words.join(" ") }
}

/// Writes every file, or none if one would replace someone's work.
fn write(folder: &Path, game: &GameFiles) -> Result<(), Diagnostic> {
    let refusal = |message, path: &Path| {
        Err(Diagnostic::error(message)
            .in_file(path)
            .with_help("name a new folder, or an empty one"))
    };
    if folder.exists() && !folder.is_dir() {
        return refusal("this is a file, and a game is a folder", folder);
    }
    if let Some(manifest) = files::find(folder, MANIFEST) {
        return refusal("there is a game here already", &manifest);
    }

    let mut placed: Vec<_> =
        game.iter().map(|(path, bytes)| (place(folder, path), bytes)).collect();
    for (path, bytes) in &placed {
        let is_ours = || files::read_bytes(path, bytes.len() as u64).is_ok_and(|it| it == **bytes);
        if path.symlink_metadata().is_ok() && !(path.is_file() && is_ours()) {
            return refusal("the new game would replace this file", path);
        }
    }
    // With the manifest last, a command that was cut short can be given again.
    placed.sort_by_key(|(path, _)| path.ends_with(MANIFEST));
    let placed: Vec<_> = placed.iter().map(|(path, bytes)| (path.as_path(), &bytes[..])).collect();
    atomic::write_all(&placed)
}

/// Names match in any letter case, so a new `maps` would hide someone's `Maps`.
fn place(folder: &Path, path: &str) -> PathBuf {
    let below = |folder: PathBuf, part| files::within(&folder, part);
    path.split('/').fold(folder.to_owned(), below)
}

fn next_steps(folder: &Path, files: usize) -> String {
    let word = shell_word(folder);
    format!(
        "Wrote {title}, a game of {files}. Next:\n\n  \
         duskcast play {word}     play it; a file that you save shows at once\n  \
         duskcast check {word}    find mistakes in its files\n  \
         duskcast test {word}     play the runs in its tests folder\n  \
         duskcast edit {word}     paint its maps, and fill in its kinds and talks\n  \
         duskcast pack {word} -o game.zip\n\n\
         Start reading at {manifest}.\n",
        title = title(folder),
        files = counted(files, "file"),
        manifest = printable(&folder.join(MANIFEST).to_string_lossy()),
    )
}

/// A path as it can be pasted into a shell.
fn shell_word(path: &Path) -> String {
    let text = printable(&path.to_string_lossy());
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c);
    if text.chars().all(is_plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
