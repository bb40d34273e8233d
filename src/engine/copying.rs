//! A built-in game as the files of a folder of its own.

use std::collections::BTreeMap;
use std::path::Path;

use super::design::{Design, built_in_layer};
use super::loader::Loader;
use crate::content::{Layer, Subfolder};
use crate::files::{self, Diagnostics};
use crate::grid::Facing;

/// The game's own files and those that it takes from the built-in content, by their paths.
pub fn built_in_files(name: &str) -> Result<BTreeMap<String, Vec<u8>>, Diagnostics> {
    let mut all = BTreeMap::new();
    if let Layer::Held(_, own) = built_in_layer(name)? {
        all.extend(own.iter().map(|(path, text)| (path.clone(), text.as_bytes().to_vec())));
    }
    let written: String = all.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();

    let game = Loader::built_in(name).check()?;
    for subfolder in Subfolder::ALL {
        for (file, bytes) in subfolder.built_in() {
            if is_taken(&game.design, &written, subfolder, file) {
                let path = format!("{}/{}", subfolder.name(), file.display());
                all.entry(path).or_insert_with(|| bytes.to_vec());
            }
        }
    }
    Ok(all)
}

/// `written` is the text of the game's own files.
fn is_taken(design: &Design, written: &str, subfolder: Subfolder, file: &Path) -> bool {
    let stem = files::stem(file);
    match subfolder {
        Subfolder::Masks if Facing::ALL.iter().any(|facing| facing.name() == stem) => {
            design.kinds[0].traits.mask.is_none()
        }
        Subfolder::Masks => design.shapes.files().iter().any(|used| file == Path::new(used)),
        Subfolder::Maps => written.contains(&format!("\"{stem}\"")),
        Subfolder::Animations => written.contains(&format!("animate(\"{stem}\")")),
        Subfolder::Rules => {
            let is_read = design.rules.as_table().is_ok_and(|rules| rules.get(&stem).is_some());
            is_read && file == Path::new(&format!("{stem}.toml"))
        }
        // A folder with both lists loses the built-in roles, so a copy would play differently.
        Subfolder::Materials => false,
    }
}
