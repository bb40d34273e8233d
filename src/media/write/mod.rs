//! Frames and maps, to the format that a file's extension names.

mod cast;
mod gif;
mod plain;
mod png;

use std::path::Path;

use super::{BLANK, Reel, limits};
use crate::content::{Map, Tile};
use crate::files::{Destination, Diagnostic, Diagnostics, Seal, Written};
pub use plain::merging_remark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Cast,
    Png,
    Text,
}

impl Format {
    pub const OF_ANIMATIONS: [(&str, Self); 4] =
        [("txt", Self::Text), ("gif", Self::Gif), ("cast", Self::Cast), ("png", Self::Png)];
}

/// Writes `reel`. It cannot know the reel's sources: ask `spare_sources` first.
pub fn export(reel: &Reel, to: &Destination) -> Result<Written, Diagnostics> {
    let path = to.path();
    let format = to.format(&Format::OF_ANIMATIONS)?;
    check(reel, format).map_err(|fault| fault.in_file(path))?;
    let written = match format {
        Format::Text => plain::write(reel, to),
        Format::Cast => to.write_report(cast::encode(reel).as_bytes(), cast::is_ours),
        Format::Gif => {
            Seal::Gif.write(gif::encode(reel).map_err(|error| unencodable(path, error))?, to)
        }
        Format::Png => {
            let bytes = png::encode(reel.size(), |cell| reel.frames[0].0[cell]);
            Seal::Png.write(bytes.map_err(|error| unencodable(path, error))?, to)
        }
    };
    Ok(written?)
}

/// Writes the whole of `map` as a PNG, in full light.
pub fn export_map(map: &Map, to: &Destination) -> Result<Written, Diagnostics> {
    let tile = |cell| {
        map.material(cell).map_or(BLANK, |material| Tile {
            glyph: material.glyph,
            ink: Some(material.colour),
            paper: Some(material.background),
        })
    };
    let bytes = png::encode(map.size(), tile).map_err(|error| unencodable(to.path(), error))?;
    Ok(Seal::Png.write(bytes, to)?)
}

fn check(reel: &Reel, format: Format) -> Result<(), Diagnostic> {
    let frames = reel.frames.len();
    let size = reel.size();
    if size.count() == 0 || reel.frames.iter().any(|(tiles, _)| tiles.size() != size) {
        return Err(Diagnostic::error(
            "an animation needs at least one frame, and all of one size",
        ));
    }
    if format == Format::Png && frames > 1 {
        return Err(Diagnostic::error(format!("a PNG holds one frame, and there are {frames}"))
            .with_help("write a .gif, or export one frame"));
    }
    limits::check_frames(frames, size)
}

fn unencodable(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot make this picture: {error}")).in_file(path)
}
