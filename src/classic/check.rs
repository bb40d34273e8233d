//! Missions, presets and saved settings.

use std::path::Path;

use crate::content::Content;
use crate::files::{Diagnostic, Diagnostics};
use crate::mapgen::classic::{Recipe, missions, presets};

/// Past this many, the rest of a file's warnings would only bury the first.
const MOST: usize = 30;

pub fn file(path: &Path, _: &Content) -> Option<Diagnostics> {
    let recipes = if presets::is_preset_file(path) {
        presets::read(path)
    } else if missions::is_mission_file(path) {
        missions::read(path)
    } else {
        return None;
    };
    Some(recipes.map_or_else(|faults| faults, |recipes| warnings(&recipes)))
}

fn warnings(recipes: &[Recipe]) -> Diagnostics {
    let warnings = recipes.iter().flat_map(|recipe| {
        recipe.mended().1.into_iter().map(|mend| {
            Diagnostic::warning(format!("{}: {}", recipe.name, mend.note())).in_file(&recipe.file)
        })
    });
    warnings.take(MOST).collect()
}
