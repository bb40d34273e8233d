//! Frames and maps, to the format that a file's extension names.

mod cast;
mod gif;
mod plain;
mod png;

use std::path::Path;

use super::{BLANK, Reel, limits};
use crate::content::{Map, Tile};
use crate::files::{self, Diagnostic, Diagnostics, atomic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Cast,
    Png,
    Text,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Gif, Self::Cast, Self::Png, Self::Text];

    /// The one of `choices` that the extension of `path` names.
    pub fn of(path: &Path, choices: &[Self]) -> Result<Self, Diagnostic> {
        let extension = |format: &Self| ["gif", "cast", "png", "txt"][*format as usize];
        let named = choices.iter().find(|format| files::has_extension(path, extension(format)));
        named.copied().ok_or_else(|| {
            let extensions: Vec<_> = choices.iter().map(extension).collect();
            Diagnostic::error("this extension names no format that can be written here")
                .in_file(path)
                .with_help(format!("end the name with .{}", extensions.join(" or .")))
        })
    }
}

/// Writes `reel` to `path`. It cannot know the reel's sources: ask `spare_sources` first.
pub fn export(reel: &Reel, path: &Path) -> Result<(), Diagnostics> {
    let format = Format::of(path, &Format::ALL)?;
    check(reel, format).map_err(|fault| fault.in_file(path))?;
    let bytes = match format {
        Format::Text => return Ok(plain::write(reel, path)?),
        Format::Cast => cast::encode(reel).into_bytes(),
        Format::Gif => gif::encode(reel).map_err(|error| unencodable(path, error))?,
        Format::Png => png::encode(reel.size(), |cell| reel.frames[0].0[cell])
            .map_err(|error| unencodable(path, error))?,
    };
    Ok(atomic::write(path, &bytes)?)
}

/// Writes the whole of `map` as a PNG, in full light.
pub fn export_map(map: &Map, path: &Path) -> Result<(), Diagnostics> {
    Format::of(path, &[Format::Png])?;
    let tile = |cell| {
        map.material(cell).map_or(BLANK, |material| Tile {
            glyph: material.glyph,
            ink: Some(material.colour),
            paper: Some(material.background),
        })
    };
    let bytes = png::encode(map.size(), tile).map_err(|error| unencodable(path, error))?;
    Ok(atomic::write(path, &bytes)?)
}

fn check(reel: &Reel, format: Format) -> Result<(), Diagnostic> {
    let (frames, size) = (reel.frames.len(), reel.size());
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
