//! One of the folders that are laid over each other to make a game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Source;
use crate::files;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Disk(PathBuf),
    /// Files in memory, by their paths, and the folder to name in a message.
    Held(PathBuf, Arc<BTreeMap<String, Arc<str>>>),
    /// One path, and the file that stands in for it.
    One(String, PathBuf),
    /// The files of the first, and those of the second that it lacks.
    Both(Box<[Layer; 2]>),
}

impl Layer {
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Held(root, _) if root.starts_with("(built in)"))
    }

    /// The file at `path`, whose parts are joined by `/` and match in any letter case.
    pub fn find(&self, path: &str) -> Option<Source> {
        match self {
            Self::Disk(root) => {
                let below = |folder: PathBuf, part| files::find(&folder, part);
                path.split('/').try_fold(root.clone(), below).map(Source::Disk)
            }
            Self::Both(layers) => layers.iter().find_map(|layer| layer.find(path)),
            Self::One(own, file) => (own == path).then(|| Source::Disk(file.clone())),
            Self::Held(root, files) => {
                let (name, text) =
                    files.iter().find(|(name, _)| name.eq_ignore_ascii_case(path))?;
                Some(Source::Held(root.join(name), Arc::clone(text)))
            }
        }
    }

    /// The names of the files in `folder` that end in `extension`, sorted and without it.
    pub fn stems(&self, folder: &str, extension: &str) -> Vec<String> {
        let paths = match self {
            Self::Disk(root) => files::find(root, folder).map(|it| files::entries(&it)),
            Self::One(..) => None,
            Self::Both(layers) => {
                let stems = layers.iter().flat_map(|layer| layer.stems(folder, extension));
                return Vec::from_iter(std::collections::BTreeSet::from_iter(stems));
            }
            Self::Held(_, files) => {
                let is_in_folder = |path: &PathBuf| path.parent() == Some(Path::new(folder));
                Some(files.keys().map(PathBuf::from).filter(is_in_folder).collect())
            }
        };
        let paths = paths.into_iter().flatten().filter(|it| files::has_extension(it, extension));
        paths.map(|path| files::stem(&path)).filter(|stem| !stem.starts_with('.')).collect()
    }
}
