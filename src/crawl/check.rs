//! The hex-crawl's data. Its files refer to each other, so each is checked along with the rest.

use std::path::Path;

use crate::content::{Content, Subfolder};
use crate::crawl::book;
use crate::crawl::data::{Data, FILES};
use crate::files::{self, Diagnostic, Diagnostics, save, suggestion};
use crate::launch::findings;

pub fn file(path: &Path, content: &Content) -> Option<Diagnostics> {
    if is_data_file(path) {
        return Some(findings(read(path, content)));
    }
    save::is_of(path, super::SAVE_NAME).then(|| findings(super::check_save(path)))
}

/// Any JSON file in `rules/crawl`, or one elsewhere that has the name of a file from there.
fn is_data_file(path: &Path) -> bool {
    files::has_extension(path, "json")
        && (is_in_place(path) || FILES.contains(&name(path).as_str()))
}

fn is_in_place(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    whole.parent().is_some_and(|folder| {
        name(folder) == "crawl" && Subfolder::holding(folder) == Some(Subfolder::Rules)
    })
}

fn name(path: &Path) -> String {
    files::stem(path).to_lowercase()
}

fn read(path: &Path, content: &Content) -> Result<(), Diagnostics> {
    let own = name(path);
    if !FILES.contains(&own.as_str()) && own != book::FILE {
        let fault = Diagnostic::warning("nothing reads a file of this name in rules/crawl/");
        return Err(fault
            .in_file(path)
            .with_help(suggestion(&own, FILES.into_iter().chain([book::FILE])))
            .into());
    }
    // Its neighbours are named as it is, so that a fault met through each of them is told once.
    let folder = path.parent().filter(|_| is_in_place(path));
    let open = |file: &str| {
        let beside = || files::find(folder?, &format!("{file}.json"));
        match (file == own).then(|| path.to_owned()).or_else(beside) {
            Some(path) => Subfolder::Rules.read(&path),
            None => content.text(Subfolder::Rules, &format!("crawl/{file}.json")),
        }
    };
    let data = Data::read(open)?;
    if own == book::FILE { book::check(&open(book::FILE)?, &data) } else { Ok(()) }
}
