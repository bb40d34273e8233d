//! Finds each content file: in the user's folder if it is there, and otherwise built in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::legend::{self, Legend};
use super::materials::read_list;
use super::{Animation, Layer, Map, Mask, Masks, Materials};
use crate::files::{self, Diagnostic, Diagnostics, MIB, Text, suggestion};

/// One of the folders in a content folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subfolder {
    Masks,
    Materials,
    Maps,
    Animations,
    Rules,
}

static BUILT_IN: [Dir<'static>; 5] = [
    include_dir!("$CARGO_MANIFEST_DIR/FOVs"),
    include_dir!("$CARGO_MANIFEST_DIR/materials"),
    include_dir!("$CARGO_MANIFEST_DIR/maps"),
    include_dir!("$CARGO_MANIFEST_DIR/animations"),
    include_dir!("$CARGO_MANIFEST_DIR/rules"),
];

impl Subfolder {
    pub const ALL: [Self; 5] =
        [Self::Masks, Self::Materials, Self::Maps, Self::Animations, Self::Rules];

    pub fn name(self) -> &'static str {
        ["FOVs", "materials", "maps", "animations", "rules"][self as usize]
    }

    /// The subfolder that `file` lies in, going by its folder's name.
    pub fn holding(file: &Path) -> Option<Self> {
        let file = std::path::absolute(file).ok()?;
        let folder = file.parent()?.file_name()?;
        Self::ALL.into_iter().find(|subfolder| folder.eq_ignore_ascii_case(subfolder.name()))
    }

    /// Its built-in files: each one's path within the subfolder, and its bytes.
    pub fn built_in(self) -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        self.embedded().map(|file| (file.path(), file.contents()))
    }

    /// A game with many files keeps them in a folder of its own, such as `rules/crawl`.
    fn embedded(self) -> impl Iterator<Item = &'static include_dir::File<'static>> {
        let subfolder = &BUILT_IN[self as usize];
        let inner = subfolder.dirs().flat_map(|folder| [folder].into_iter().chain(folder.dirs()));
        subfolder.files().chain(inner.flat_map(Dir::files))
    }

    /// Its folder in a content folder, there yet or not.
    pub fn within(self, content: &Path) -> PathBuf {
        files::within(content, self.name())
    }

    /// The most bytes in one of its files.
    pub fn limit(self, file: &Path) -> u64 {
        match self {
            Self::Animations => 128 * MIB,
            Self::Maps if !files::has_extension(file, "toml") => 256 * MIB,
            _ => 8 * MIB,
        }
    }

    /// Reads one of its files.
    pub fn read(self, file: &Path) -> Result<Text, Diagnostic> {
        self.decode(file, &files::read_bytes(file, self.limit(file))?)
    }

    /// Decodes one of its files. All but rules and TOML files are grids of characters.
    pub fn decode(self, file: &Path, bytes: &[u8]) -> Result<Text, Diagnostic> {
        if self == Self::Rules || files::has_extension(file, "toml") {
            Text::decode(file, bytes)
        } else {
            Text::decode_grid(file, bytes)
        }
    }
}

/// Where one file comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Disk(PathBuf),
    BuiltIn(&'static include_dir::File<'static>),
    /// A file of a game that is held in memory.
    Held(PathBuf, Arc<str>),
}

impl Source {
    pub fn read(&self, subfolder: Subfolder) -> Result<Text, Diagnostic> {
        match self {
            Self::Disk(path) => subfolder.read(path),
            Self::Held(path, text) => Text::decode(path, text.as_bytes()),
            Self::BuiltIn(file) => Text::decode(
                Path::new("(built in)").join(subfolder.name()).join(file.path()),
                file.contents(),
            ),
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::BuiltIn(_))
    }
}

/// A content folder laid over the built-in content.
///
/// A file that is missing from the folder falls back to the built-in one, so a mod can be a
/// single file. A file that is there but broken is an error. Names match in any letter case.
///
/// ```
/// use duskcast::content::Content;
///
/// let folder = tempfile::tempdir()?;
/// std::fs::create_dir(folder.path().join("maps"))?;
/// std::fs::write(folder.path().join("maps/cell.txt"), "###\n#@#\n###\n")?;
///
/// // The folder has no materials, so the built-in ones serve.
/// let map = Content::open(folder.path())?.map("cell")?;
/// assert_eq!(map.solid().count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Content {
    folder: Option<PathBuf>,
    /// The game that the folder is laid over, with what is nearest to the folder first.
    beneath: Vec<Layer>,
    /// What stands for the folder, where a zip file was given.
    packed: Option<Layer>,
    above: Option<Layer>,
}

impl Content {
    /// The built-in content alone.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The content in `folder`, which must exist.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self, Diagnostics> {
        let folder = folder.into();
        std::fs::read_dir(&folder)
            .map_err(|error| Diagnostic::io("open this content folder", &folder, &error))?;
        Ok(Self { folder: Some(folder), ..Self::default() })
    }

    /// The content of a zip file that has been unpacked.
    #[cfg(feature = "cli")]
    pub(crate) fn of_pack(layer: Layer) -> Self {
        Self { packed: Some(layer), ..Self::default() }
    }

    /// The folder, or the zip file that stands for it.
    pub(crate) fn own_layer(&self) -> Option<Layer> {
        self.packed.clone().or(self.folder.clone().map(Layer::Disk))
    }

    /// The content in `folder` if it holds any of the content folders, such as `maps`.
    pub fn found_in(folder: impl Into<PathBuf>) -> Option<Self> {
        let content = Self { folder: Some(folder.into()), ..Self::default() };
        Subfolder::ALL
            .into_iter()
            .any(|subfolder| content.subfolder(subfolder).is_some())
            .then_some(content)
    }

    /// The content folder in one of whose subfolders `file` lies, if it lies in one.
    pub(crate) fn around(file: &Path) -> Option<Self> {
        let folder = file.parent()?;
        let subfolder = match Subfolder::holding(file) {
            Some(_) => folder,
            None if Subfolder::holding(folder) == Some(Subfolder::Rules) => {
                return Self::around(&std::path::absolute(folder).ok()?);
            }
            None => return None,
        };
        Self::found_in(
            subfolder
                .parent()
                .filter(|_| subfolder.file_name().is_some())
                .map_or_else(|| subfolder.join(".."), Path::to_owned),
        )
    }

    /// The folder, unless all is built in.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// This, with the files of a game between its folder and the built-in ones.
    pub(crate) fn over(&self, beneath: Vec<Layer>) -> Self {
        Self { beneath, ..self.clone() }
    }

    /// This, with `file` standing in at `path`.
    pub(crate) fn with_file(&self, path: &str, file: &Path) -> Self {
        Self { above: Some(Layer::One(path.to_owned(), file.to_owned())), ..self.clone() }
    }

    /// All but what is built in, the topmost first.
    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = Layer> {
        let own = self.above.clone().into_iter().chain(self.own_layer());
        own.chain(self.beneath.iter().cloned())
    }

    /// The eight masks in `FOVs/`.
    pub fn masks(&self) -> Result<Masks, Diagnostics> {
        Masks::load(|facing| {
            Mask::read(&self.text(Subfolder::Masks, &format!("{}.txt", facing.name()))?)
        })
    }

    /// The lists and the legend in `materials/`.
    pub fn materials(&self) -> Result<Materials, Diagnostics> {
        self.materials_for(false)
    }

    /// A map, by its name in `maps/` or by its path.
    pub fn map(&self, name: impl AsRef<Path>) -> Result<Map, Diagnostics> {
        let (source, toml) = self.pair(Subfolder::Maps, name.as_ref())?;
        let toml = toml.map(|toml| toml.read(Subfolder::Maps)).transpose()?;
        Map::read(
            &source.read(Subfolder::Maps)?,
            toml.as_ref(),
            self.materials_for(source.is_built_in()),
        )
    }

    /// An animation, by its name in `animations/` or by its path.
    pub fn animation(&self, name: impl AsRef<Path>) -> Result<Animation, Diagnostics> {
        let (source, toml) = self.pair(Subfolder::Animations, name.as_ref())?;
        let toml = toml.map(|toml| toml.read(Subfolder::Animations)).transpose()?;
        Animation::read(&source.read(Subfolder::Animations)?, toml.as_ref())
    }

    /// The names of the `.txt` files in a subfolder, the built-in ones included.
    pub(crate) fn names(&self, subfolder: Subfolder) -> Vec<String> {
        let own = self.layers().flat_map(|layer| layer.stems(subfolder.name(), "txt"));
        let built_in = BUILT_IN[subfolder as usize].files().map(include_dir::File::path);
        let built_in = built_in.filter(|path| files::has_extension(path, "txt")).map(files::stem);
        let mut names: Vec<_> = own.chain(built_in).collect();
        names.sort_by_key(|name| name.to_lowercase());
        names.dedup_by_key(|name| name.to_lowercase());
        names
    }

    /// A file that is built in, or the folder's replacement for it.
    pub(crate) fn text(&self, subfolder: Subfolder, file: &str) -> Result<Text, Diagnostic> {
        let missing = || Diagnostic::error(format!("there is no {}/{file}", subfolder.name()));
        self.source(subfolder, file).ok_or_else(missing)?.read(subfolder)
    }

    /// The `.txt` file that a name or a path stands for, and the TOML file that belongs to it.
    pub(crate) fn pair(
        &self,
        subfolder: Subfolder,
        name: &Path,
    ) -> Result<(Source, Option<Source>), Diagnostic> {
        let is_bare = name.components().count() == 1;
        let has_txt = files::has_extension(name, "txt");
        let file = format!("{}{}", name.display(), if has_txt { "" } else { ".txt" });
        let in_subfolder = if is_bare { self.source(subfolder, &file) } else { None };
        let on_disk = [name, Path::new(&file)]
            .into_iter()
            .find(|path| files::is_readable(path))
            .map(|path| Source::Disk(path.to_owned()));
        let is_of_game = in_subfolder.clone().filter(|_| !self.beneath.is_empty());
        let source = match if has_txt { on_disk.or(in_subfolder) } else { in_subfolder.or(on_disk) }
        {
            Some(source) => source,
            None if !is_bare => Source::Disk(name.to_owned()),
            None => {
                let help = suggestion(
                    &files::stem(name),
                    self.names(subfolder).iter().map(String::as_str),
                );
                let message = format!(
                    "there is no `{}` in {}/, and no such file",
                    name.display(),
                    subfolder.name()
                );
                return Err(Diagnostic::error(message).with_help(help));
            }
        };
        let toml = match &source {
            // A mod may replace the TOML file alone, but one from further down is another map's.
            _ if is_of_game.as_ref() == Some(&source) && !source.is_built_in() => {
                self.toml_above(subfolder, &files::stem(Path::new(&file)))
            }
            Source::Disk(path) | Source::Held(path, _) => toml_beside(path).map(Source::Disk),
            Source::BuiltIn(file) => {
                self.source(subfolder, &format!("{}.toml", files::stem(file.path())))
            }
        };
        Ok((source, toml))
    }

    pub(crate) fn source(&self, subfolder: Subfolder, file: &str) -> Option<Source> {
        self.own(subfolder, file).or_else(|| built_in(subfolder, file))
    }

    pub(crate) fn own(&self, subfolder: Subfolder, file: &str) -> Option<Source> {
        self.layers().find_map(|layer| layer.find(&format!("{}/{file}", subfolder.name())))
    }

    /// The topmost `STEM.toml` that is no lower than the topmost `STEM.txt`.
    fn toml_above(&self, subfolder: Subfolder, stem: &str) -> Option<Source> {
        for layer in self.layers() {
            let find = |extension| layer.find(&format!("{}/{stem}.{extension}", subfolder.name()));
            if find("toml").is_some() || find("txt").is_some() {
                return find("toml");
            }
        }
        None
    }

    pub(crate) fn subfolder(&self, subfolder: Subfolder) -> Option<PathBuf> {
        files::find(self.folder.as_ref()?, subfolder.name()).filter(|path| path.is_dir())
    }

    /// A folder with both lists is ruled by them alone. The built-in legend then gives no roles,
    /// and gives looks only to a built-in map, since another map's `T` need not be a tree.
    fn materials_for(&self, built_in_map: bool) -> Result<Materials, Diagnostics> {
        let list = |file| -> Result<BTreeSet<char>, Diagnostics> {
            read_list(&self.text(Subfolder::Materials, file)?)
        };
        let lists = Diagnostics::both(list("solid.txt"), list("walkable.txt"));
        let ((solid, walkable), own_legend) =
            Diagnostics::both(lists, read_legend(self.own(Subfolder::Materials, "legend.toml")))?;
        let own_lists = ["solid.txt", "walkable.txt"]
            .iter()
            .all(|file| self.own(Subfolder::Materials, file).is_some());

        let mut materials = Materials::new(solid, walkable);
        if !own_lists || built_in_map {
            let mut legend = read_legend(built_in(Subfolder::Materials, "legend.toml"))?;
            if own_lists {
                legend.values_mut().for_each(|entry| entry.role = None);
            }
            materials.describe(legend);
        }
        materials.describe(own_legend);
        Ok(materials)
    }
}

pub(crate) fn built_in(subfolder: Subfolder, name: &str) -> Option<Source> {
    subfolder
        .embedded()
        .find(|file| file.path().as_os_str().eq_ignore_ascii_case(name))
        .map(Source::BuiltIn)
}

pub(crate) fn toml_beside(path: &Path) -> Option<PathBuf> {
    files::find(path.parent()?, &format!("{}.toml", files::stem(path))).filter(|toml| toml != path)
}

fn read_legend(source: Option<Source>) -> Result<Legend, Diagnostics> {
    let Some(source) = source else { return Ok(Legend::new()) };
    legend::read_file(&source.read(Subfolder::Materials)?)
}
