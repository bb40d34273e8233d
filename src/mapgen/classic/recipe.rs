//! Settings that come from a file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::missions::Drawn;
use super::{Generator, Mend, Settings, missions, presets};
use crate::files::{self, Diagnostics};

/// A mission or a preset.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// A preset's name, or a mission's number.
    pub name: String,
    /// A preset's description, or a mission's title.
    pub about: String,
    pub file: PathBuf,
    /// As the file has them, nonsense included.
    pub settings: Settings,
    /// The map of a Static mission, which has no use for settings.
    pub drawn: Option<Rc<Drawn>>,
}

impl Recipe {
    /// What `FILE` or `FILE:N` offers: at least one. The file holds missions or saved settings.
    pub fn offered(source: &Path) -> Result<Vec<Self>, Diagnostics> {
        let (path, number) = split_number(source);
        if files::has_extension(path, "toml") {
            presets::offered(path, number)
        } else {
            missions::offered(path, number)
        }
    }

    /// The first classic one of those, or else the first.
    pub fn open(source: &Path) -> Result<Self, Diagnostics> {
        let mut offered = Self::offered(source)?;
        let classic = offered
            .iter()
            .position(|it| it.drawn.is_none() && it.settings.generator == Generator::Classic);
        Ok(offered.swap_remove(classic.unwrap_or(0)))
    }

    /// Its settings made sensible, and the changes that bear on the map.
    pub fn mended(&self) -> (Settings, Vec<Mend>) {
        let mut settings = self.settings.clone();
        let mut mends = settings.mend(|_| false);
        mends.retain(|mend| settings.uses(mend.name));
        (settings, mends)
    }
}

/// A file that really has such a name keeps it.
pub(super) fn split_number(source: &Path) -> (&Path, Option<usize>) {
    let split = source.to_str().filter(|_| !source.exists()).and_then(|text| {
        let (path, number) = text.rsplit_once(':')?;
        Some((Path::new(path), Some(number.parse().ok()?)))
    });
    split.unwrap_or((source, None))
}
