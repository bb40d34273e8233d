//! Whether a folder's masks are used, and agree with each other.

use super::Report;
use crate::content::{Content, Mask, Subfolder};
use crate::engine::masks_in_use;
use crate::files::{self, Diagnostic};
use crate::grid::{Cell, Facing};
use crate::sight::turning::mirrored;

/// Compares the folder's masks with the names that the games ask for, and with each other.
pub fn compare(content: &Content, report: &mut Report) {
    find_unused(content, report);
    find_lopsided(content, report);
}

/// A mask under a wrong name is silently passed over for the built-in one.
fn find_unused(content: &Content, report: &mut Report) {
    // A game that does not load may be the one that uses it.
    let (Some(folder), Some(in_use)) = (content.subfolder(Subfolder::Masks), masks_in_use(content))
    else {
        return;
    };
    let facings = Facing::ALL.map(|facing| format!("{}.txt", facing.name()));
    let used = || facings.iter().chain(&in_use);
    let built_in = || Subfolder::Masks.built_in().filter_map(|(name, _)| name.to_str());
    let known = || used().map(String::as_str).chain(built_in());
    for path in files::entries(&folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_meant = files::has_extension(&path, "txt")
            || facings.iter().any(|facing| facing.eq_ignore_ascii_case(&format!("{name}.txt")));
        if is_meant && !name.starts_with('.') && !known().any(|it| it.eq_ignore_ascii_case(&name)) {
            // Windows hides the first `.txt`, so people add another.
            let meant = name.replace(".txt", "") + ".txt";
            let warning = Diagnostic::warning("no facing and no kind has a mask of this name");
            report.add(
                warning
                    .in_file(&path)
                    .with_help(files::suggestion(&meant, used().map(String::as_str))),
            );
        }
    }
}

/// Warns of each pair of opposite masks that are not mirror images.
fn find_lopsided(content: &Content, report: &mut Report) {
    let read = |facing: Facing| {
        let source = content.source(Subfolder::Masks, &format!("{}.txt", facing.name()))?;
        let text = source.read(Subfolder::Masks).ok()?;
        Some((facing, Mask::read(&text).ok()?, text, source.is_built_in()))
    };
    for facing in Facing::ALL.into_iter().take(4) {
        let (Some(one), Some(other)) = (read(facing), read(facing.turned(4))) else { continue };
        // The author's own file takes the blame.
        let ((facing, mask, text, _), (opposite, model, ..)) =
            if one.3 { (other, one) } else { (one, other) };
        let model = mirrored(&model, opposite, facing);
        let differs =
            |offset: &Cell| mask.covers(offset.x, offset.y) != model.covers(offset.x, offset.y);
        let differences: Vec<_> = mask.offsets().chain(model.offsets()).filter(differs).collect();
        let Some(first) = differences
            .first()
            .map(|offset| mask.size().area().clamp(mask.eye().offset(offset.x, offset.y)))
        else {
            continue;
        };
        let message = format!(
            "this mask differs from the mirror image of {}.txt in {} of its cells",
            opposite.name(),
            differences.len()
        );
        let warning = Diagnostic::warning(message)
            .with_help("if that is not meant, the mask editor can make the other seven from one");
        if let Some(line) = text.lines().filter(|line| !line.is_blank()).nth(first.y as usize) {
            report.add(text.fault_at(line, first.x as usize, warning));
        }
    }
}
