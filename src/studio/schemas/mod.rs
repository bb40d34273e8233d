//! The files with which a text editor completes and checks a game: a JSON Schema for each sort of
//! TOML file, definitions for Rhai, and the settings that lead an editor to them.

mod definitions;
mod descriptions;
mod forms;
mod json;
#[cfg(test)]
mod tests;
mod wiring;

use forms::FileKind;
pub use wiring::TOOLS;

use crate::launch::Program;

/// Where in a game's folder the schemas and the definitions go.
const FOLDER: &str = ".schemas";
/// Each of those files says this, by which it is known from someone's own.
pub const MARK: &str = "Written by `duskcast schemas`";

/// All that a new game's folder needs, as paths within it and texts.
/// `programs` have the actions that the settings can rebind.
pub fn files(programs: &[Program]) -> Vec<(String, String)> {
    let schema =
        |(kind, schema): (FileKind, _)| (kind.schema_path(), json::laid_out(&schema, "") + "\n");
    let mut files: Vec<_> = json::schemas(programs).into_iter().map(schema).collect();
    files.push((format!("{FOLDER}/duskcast.d.rhai"), definitions::text()));
    files.extend(TOOLS.iter().map(|tool| (tool.files[0].to_owned(), tool.fresh_settings())));
    files
}

impl FileKind {
    fn schema_path(self) -> String {
        format!("{FOLDER}/{}.json", self.name())
    }
}
