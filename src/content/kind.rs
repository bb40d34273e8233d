use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Subfolder;
use crate::files::{self, Diagnostic};
use crate::grid::Facing;

/// The four things that authors draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Map,
    Mask,
    Materials,
    Animation,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Map, Self::Mask, Self::Materials, Self::Animation];
    pub const MATERIAL_FILES: [&str; 3] = ["solid.txt", "walkable.txt", "legend.toml"];

    pub fn name(self) -> &'static str {
        ["map", "mask", "materials", "animation"][self as usize]
    }

    pub fn subfolder(self) -> Subfolder {
        [Subfolder::Maps, Subfolder::Masks, Subfolder::Materials, Subfolder::Animations]
            [self as usize]
    }

    /// The kind that a file's folder or name gives it.
    pub fn by_place(path: &Path) -> Option<Self> {
        let subfolder = Subfolder::holding(path);
        let is_named =
            |name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let by_subfolder = Self::ALL.into_iter().find(|kind| Some(kind.subfolder()) == subfolder);
        by_subfolder.or(Self::MATERIAL_FILES.into_iter().any(is_named).then_some(Self::Materials))
    }

    /// The kind of a `.txt` file, by its place or else by what it holds. What is nothing else is a map.
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        if let Some(kind) = Self::by_place(path) {
            return Ok(kind);
        }
        let text = Subfolder::Maps.read(path)?;
        let marks = || text.as_str().chars().filter(|c| !c.is_whitespace()).take(10_000);
        let in_mask_marks =
            marks().filter(|c| "_0@".contains(*c)).count() * 100 / marks().count().max(1);
        let starts_with_numbers = text
            .as_str()
            .split_whitespace()
            .take(3)
            .filter(|word| word.parse::<u64>().is_ok())
            .count()
            == 3;
        Ok(if in_mask_marks >= if files::stem(path).parse::<Facing>().is_ok() { 50 } else { 90 } {
            Self::Mask
        } else if starts_with_numbers {
            Self::Animation
        } else {
            Self::Map
        })
    }
}
