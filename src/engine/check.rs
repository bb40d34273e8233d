//! The rules and the saves of Explore and the Heist.

use std::path::Path;

use super::explore::{self, Saved, World};
use super::heist;
use super::screens::explore::DEFAULT_MAP;
use crate::content::{Content, Subfolder};
use crate::files::{Diagnostics, save};
use crate::launch::findings;

pub fn file(path: &Path, content: &Content) -> Option<Diagnostics> {
    let text = || Subfolder::Rules.read(path).map_err(Diagnostics::from);
    Some(match path.file_name()?.to_string_lossy().to_lowercase().as_str() {
        heist::Rules::FILE => findings(text().and_then(|text| heist::Rules::read(&text, content))),
        explore::Rules::FILE => findings(text().and_then(|text| explore::Rules::read(&text))),
        _ if save::is_of(path, explore::SAVE_NAME) => findings(Saved::read(path)),
        _ if save::is_of(path, heist::SAVE_NAME) => findings(heist::check_save(path)),
        _ => return None,
    })
}

/// Whether the first walk of `content` can begin.
pub fn check_start(content: &Content) -> Result<(), Diagnostics> {
    World::load(content, DEFAULT_MAP.as_ref()).map(drop)
}
