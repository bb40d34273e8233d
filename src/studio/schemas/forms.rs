//! The form of each sort of TOML file, as its reader asks for it.

use crate::content::{Animation, TOML_VERSION, legend};
use crate::engine::{Loader, Playthrough};
use crate::files::data::form::{Key, Notes};
use crate::files::data::{Form, Node};
use crate::files::{Diagnostics, Text};
use crate::grid::Cell;
use crate::launch::settings::Settings;
use crate::launch::{Program, all_actions};

/// The keys of an animation's `[delays]`, `[ink]` and `[paper]` are like this.
pub const FRAMES: &str = "5-9";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Game,
    Things,
    Talks,
    Test,
    Map,
    Legend,
    Animation,
    Settings,
}

pub struct FileForm {
    pub kind: FileKind,
    /// A table of the keys that its reader knows.
    pub known: Form,
    /// That of each table which the author names, in a file of kinds or of pages.
    pub named: Option<Form>,
}

impl FileKind {
    pub const ALL: [Self; 8] = [
        Self::Game,
        Self::Things,
        Self::Talks,
        Self::Test,
        Self::Map,
        Self::Legend,
        Self::Animation,
        Self::Settings,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Its files, within a game's folder.
    pub fn glob(self) -> &'static str {
        match self {
            Self::Game => "game.toml",
            Self::Things => "things/*.toml",
            Self::Talks => "talks/*.toml",
            Self::Test => "tests/*.toml",
            Self::Map => "maps/*.toml",
            Self::Legend => "materials/legend.toml",
            Self::Animation => "animations/*.toml",
            Self::Settings => "settings.toml",
        }
    }

    /// Whether `{ rule = "FILE.KEY" }` may stand for its values.
    pub fn takes_rules(self) -> bool {
        matches!(self, Self::Game | Self::Things | Self::Talks)
    }

    /// Whether it may be laid over another key by key, and so leave out what is needed.
    pub fn is_layered(self) -> bool {
        matches!(self, Self::Game | Self::Things)
    }

    pub fn specimen(self) -> Text {
        let text = match self {
            Self::Game => include_str!("specimens/game.toml"),
            Self::Things => include_str!("specimens/things.toml"),
            Self::Talks => include_str!("specimens/talks.toml"),
            Self::Map => include_str!("specimens/map.toml"),
            Self::Legend => include_str!("specimens/legend.toml"),
            Self::Animation => include_str!("specimens/animation.toml"),
            Self::Test | Self::Settings => "",
        };
        // The first line keeps the root's place, which is byte 0, from being a key's too.
        Text::new(self.glob().replace('*', "a"), format!("\n{text}"))
    }
}

pub fn all(programs: &[Program]) -> Vec<FileForm> {
    // A test holds that they are sound.
    let notes = Notes::taken_during(|| _ = read_files(&FileKind::specimen));
    let form = |kind: FileKind| {
        let text = kind.specimen();
        let root = Node::toml(&text).expect("the specimens are TOML");
        let tables: Vec<_> = root.entries().map(|(_, table)| table).collect();
        let has_names = matches!(kind, FileKind::Things | FileKind::Talks);
        let mut known = notes.complete(Form::Deferred, &[&root]);
        amend(kind, &mut known, programs);
        FileForm { kind, known, named: has_names.then(|| notes.complete(Form::Deferred, &tables)) }
    };
    FileKind::ALL.map(form).into()
}

/// Gives each reader its file, but for that of the settings, which reads only from the disk.
pub fn read_files(file: &dyn Fn(FileKind) -> Text) -> Result<(), Diagnostics> {
    let texts = [FileKind::Game, FileKind::Things, FileKind::Talks, FileKind::Map].map(file);
    let files = texts.iter().filter_map(|text| Some((text.path().to_str()?, text.as_str())));
    Loader::files(files.chain([("maps/a.txt", "@.")])).load()?;
    Playthrough::parse(file(FileKind::Test))?;
    legend::read_file(&file(FileKind::Legend))?;
    Animation::read(&Text::new("a.txt", "1\n1\n1\nx"), Some(&file(FileKind::Animation))).map(drop)
}

/// What watching does not show: a key that is read only to be refused, and a value that is read in
/// more ways than one. The tests hold each of these to its reader.
fn amend(kind: FileKind, form: &mut Form, programs: &[Program]) {
    match kind {
        FileKind::Game => remove(part(form, "player"), &["mind"]),
        FileKind::Things | FileKind::Talks => {}
        FileKind::Test => {
            *part(form, "seed") = Form::Either(vec![Form::whole(0, i64::MAX), Form::TEXT]);
            *part(form, "expect") = Form::one_or_several(Form::TEXT);
        }
        FileKind::Map => {
            *part(within(part(form, "item")), "at") = Form::one_or_several(Form::of::<Cell>());
        }
        FileKind::Legend => remove(within(part(form, "legend")), &["solid", "walkable"]),
        FileKind::Animation => {
            for key in ["delays", "ink", "paper"] {
                let table = part(form, key);
                *table = Form::named(Form::TextLike(FRAMES), within(table).clone());
            }
        }
        FileKind::Settings => {
            let key = |name, form| Key { name, form, is_needed: false };
            let actions = all_actions(programs).into_iter();
            let bindings = actions.map(|it| key(it.name(), Form::one_or_several(Form::TEXT)));
            *form = Form::of::<Settings>();
            keys(form).push(key("version", Form::whole(0, TOML_VERSION)));
            keys(form).push(key("keys", Form::Table(bindings.collect())));
        }
    }
}

fn keys(table: &mut Form) -> &mut Vec<Key> {
    let Form::Table(keys) = table else { panic!("{table:?} is no table") };
    keys
}

fn part<'f>(table: &'f mut Form, name: &str) -> &'f mut Form {
    let key = keys(table).iter_mut().find(|key| key.name == name);
    &mut key.unwrap_or_else(|| panic!("no reader asks for `{name}`")).form
}

fn remove(table: &mut Form, names: &[&str]) {
    keys(table).retain(|key| !names.contains(&key.name));
}

/// A list's items, or the values of a table whose keys are the author's.
fn within(form: &mut Form) -> &mut Form {
    match form {
        Form::List(item) => item,
        Form::Named(both) => &mut both[1],
        other => other,
    }
}
