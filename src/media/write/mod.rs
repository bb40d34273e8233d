//! Frames and maps, to the format that a file's extension names.

pub(super) mod ansi;
mod cast;
mod gif;
mod plain;
pub(super) mod png;
pub(super) mod rexpaint;

use std::collections::BTreeSet;
use std::path::Path;

use super::{BLANK, Reel, code_page, limits, spaced};
use crate::content::{Map, Tile};
use crate::files::{Destination, Diagnostic, Diagnostics, Seal, Written};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Cast,
    Png,
    Text,
    Ansi,
    Rexpaint,
}

impl Format {
    pub const OF_ANIMATIONS: [(&str, Self); 6] = [
        ("txt", Self::Text),
        ("gif", Self::Gif),
        ("cast", Self::Cast),
        ("png", Self::Png),
        ("ans", Self::Ansi),
        ("xp", Self::Rexpaint),
    ];

    pub fn holds_one_frame(self) -> bool {
        matches!(self, Self::Png | Self::Ansi | Self::Rexpaint)
    }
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
        // These are made to be edited, so an earlier one may be someone's work.
        Format::Ansi => to.write_content(&ansi::encode(&reel.frames[0].0, Vec::new()), None),
        Format::Rexpaint => {
            let bytes = rexpaint::encode(std::slice::from_ref(&reel.frames[0].0), None);
            to.write_content(&bytes.map_err(|error| unencodable(path, error))?, None)
        }
        Format::Png => {
            let bytes = png::encode(reel.size(), |cell| reel.frames[0].0[cell]);
            Seal::Png.write(bytes.map_err(|error| unencodable(path, error))?, to)
        }
    };
    Ok(written?)
}

/// Says what `format` cannot keep of `reel`, or keeps in an unusual way.
pub fn export_remark(reel: &Reel, format: Format) -> Option<String> {
    let lacking = |code: fn(char) -> Option<u8>| {
        let glyphs = reel.tiles().map(|tile| tile.glyph).filter(|&glyph| code(glyph).is_none());
        let glyphs = glyphs.collect::<BTreeSet<_>>();
        (!glyphs.is_empty()).then(|| spaced(glyphs))
    };
    match format {
        Format::Text => plain::merging_remark(reel),
        Format::Ansi => lacking(code_page::ansi_code).map(|glyphs| {
            format!("it is UTF-8, for terminals, since ANSI editors have none of: {glyphs}")
        }),
        Format::Rexpaint => lacking(code_page::code)
            .map(|glyphs| format!("a '?' stands for what code page 437 lacks: {glyphs}")),
        Format::Gif | Format::Cast | Format::Png => None,
    }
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
    if format.holds_one_frame() && frames > 1 {
        return Err(Diagnostic::error(format!(
            "this format holds one frame, and there are {frames}"
        ))
        .with_help("write a .gif, or export one frame"));
    }
    limits::check_frames(frames, size)
}

pub(super) fn unencodable(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot make this picture: {error}")).in_file(path)
}
