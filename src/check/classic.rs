//! Missions, presets and saved settings.

use super::Report;
use crate::files::Diagnostic;
use crate::mapgen::classic::Recipe;

/// Past this many, the rest of a file's warnings would only bury the first.
const MOST: usize = 30;

pub fn inspect(recipes: &[Recipe], report: &mut Report) {
    let warnings = recipes.iter().flat_map(|recipe| {
        recipe.mended().1.into_iter().map(|mend| {
            Diagnostic::warning(format!("{}: {}", recipe.name, mend.note())).in_file(&recipe.file)
        })
    });
    warnings.take(MOST).for_each(|warning| report.add(warning));
}
