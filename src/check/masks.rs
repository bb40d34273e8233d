//! Whether the masks agree with each other.

use super::Report;
use crate::content::{Content, Mask, Shelf};
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};
use crate::sight::turning::mirrored;

/// Warns of each pair of opposite masks that are not mirror images.
pub fn compare(content: &Content, report: &mut Report) {
    let read = |facing: Facing| {
        let source = content.source(Shelf::Masks, &format!("{}.txt", facing.name()))?;
        let text = source.read(Shelf::Masks).ok()?;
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
