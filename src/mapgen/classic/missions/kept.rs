//! What an exported mission keeps of its map, under a key that C-Dogs passes over.

use toml_edit::DocumentMut;

use crate::content::Materials;
use crate::content::notes;
use crate::files::data::{Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text};
use crate::grid::{Cell, Size};
use crate::random::stable_hash;

pub const KEY: &str = "Duskcast";
pub const VERSION: u32 = 1;

pub fn check_version(mission: &Node<'_>, reader: &Reader<'_>) {
    let Some(kept) = mission.find(KEY) else { return };
    for fault in Reader::of_version(kept, VERSION).err().iter().flat_map(Diagnostics::iter) {
        reader.fault_unless_placed(kept, fault.clone());
    }
}

/// The map's TOML file, and the materials of its legend.
pub fn notes(
    mission: &Node<'_>,
    size: Size,
    reader: &Reader<'_>,
) -> Option<(DocumentMut, Materials)> {
    check_version(mission, reader);
    let node = mission.find(KEY)?.find("Notes")?;
    let read = notes::read(&Text::new("Notes", node.as_str()), size);
    let (_, legend) = read.map_err(|faults| reader.fault(node, damaged(&faults.cause()))).ok()?;
    let mut materials = Materials::default();
    materials.describe(legend);
    Some((document(node, reader)?, materials))
}

/// The kinds of the map's things, unless what stands in for those has been moved since.
pub fn kinds(mission: &Node<'_>, stand_ins: Vec<Cell>, reader: &Reader<'_>) -> Option<DocumentMut> {
    let kept = mission.find(KEY).filter(|it| it.at("StandIns").as_str() == checksum(stand_ins))?;
    document(kept.find("Kinds")?, reader)
}

pub fn checksum(mut cells: Vec<Cell>) -> String {
    cells.sort_by_key(|cell| (cell.y, cell.x));
    let bytes = cells.iter().flat_map(|cell| [cell.x, cell.y]).flat_map(i32::to_le_bytes);
    format!("{:016x}", stable_hash(bytes))
}

fn document(node: &Node<'_>, reader: &Reader<'_>) -> Option<DocumentMut> {
    let parsed = node.as_str().parse::<DocumentMut>();
    parsed.map_err(|error| reader.fault(node, damaged(error.message()))).ok()
}

fn damaged(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("what duskcast kept of the map does not fit this mission: {cause}"))
        .with_help(format!("without its `{KEY}` key, the mission is read as any other"))
}
