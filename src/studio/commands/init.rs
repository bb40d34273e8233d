//! `duskcast init`.

use std::path::PathBuf;

use crate::content::Subfolder;
use crate::files::{self, atomic, printable};
use crate::launch::print;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write into; it is made if need be
    folder: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut new = Vec::new();
    let mut kept = 0;
    for subfolder in Subfolder::ALL {
        let folder = subfolder.within(&args.folder);
        for (name, bytes) in subfolder.built_in() {
            let exists = |name: &std::path::Path| files::find(&folder, &name.to_string_lossy());
            // Our signs and colours must not be laid over someone's own world.txt or lists.
            let described = if subfolder == Subfolder::Materials {
                "solid.txt".into()
            } else {
                name.with_extension("txt")
            };
            let is_foreign = |own: PathBuf| {
                subfolder
                    .built_in()
                    .all(|(_, ours)| std::fs::read(&own).is_ok_and(|own| own != ours))
            };
            if exists(name).is_some() {
                kept += 1;
            } else if !(files::has_extension(name, "toml")
                && exists(&described).is_some_and(is_foreign))
            {
                new.push((folder.join(name), bytes));
            }
        }
    }
    atomic::write_all(
        &new.iter().map(|(path, bytes)| (path.as_path(), *bytes)).collect::<Vec<_>>(),
    )?;
    let folder = printable(&args.folder.to_string_lossy());
    let kept =
        if kept > 0 { format!(", and left the {kept} that were there") } else { String::new() };
    print(&format!(
        "Wrote {} files to {folder}{kept}.\nPlay them with `duskcast --content {folder}`; what you save there shows at once.\n",
        new.len()
    ))
}
