//! Maps in and out: ANSI art, REXPaint and Tiled.

mod draft;
mod key;
mod legend;
mod lettering;
mod picture;
#[cfg(test)]
mod tests;
mod tiled;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::read::ansi::{self, AnsiHints};
use super::{limits, write};
use crate::colour::Colour;
use crate::content::glyph::Glyph;
use crate::content::{Map, Materials, Tile};
use crate::files::{self, Destination, Diagnostic, Diagnostics, Written, read_argument};
use crate::grid::Size;

const MAX_SIDE: i32 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MapFormat {
    Png,
    Ansi,
    Rexpaint,
    TiledXml,
    TiledJson,
}

impl MapFormat {
    pub const ALL: [(&str, Self); 5] = [
        ("png", Self::Png),
        ("ans", Self::Ansi),
        ("xp", Self::Rexpaint),
        ("tmx", Self::TiledXml),
        ("tmj", Self::TiledJson),
    ];

    /// By a file's name, or else by its bytes, as for standard input.
    fn of_input(path: &Path, bytes: &[u8]) -> Option<Self> {
        let named = Self::ALL.iter().find(|(extension, _)| files::has_extension(path, extension));
        let first = bytes.iter().find(|byte| byte.is_ascii_graphic());
        named.map(|&(_, format)| format).or(match first {
            _ if bytes.starts_with(b"\x1f\x8b") => Some(Self::Rexpaint),
            _ if ansi::is_ansi(path, bytes) => Some(Self::Ansi),
            Some(b'<') => Some(Self::TiledXml),
            Some(b'{') => Some(Self::TiledJson),
            _ => None,
        })
    }
}

/// What the letters and digits of a picture are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Letters {
    /// Only writing, where they make a word or would be a door, a key or a torch.
    #[default]
    Lettering,
    /// Whatever the materials make of them.
    Materials,
}

/// The kinds of thing in the game that a map belongs to; none outside a game.
#[derive(Clone, Default)]
pub struct Kinds {
    /// The glyph and the colour of each.
    pub looks: BTreeMap<String, (char, Colour)>,
    /// The kind that a character stands for, in every map.
    pub characters: BTreeMap<char, String>,
    /// The lists of a map that make things.
    pub tables: BTreeSet<String>,
}

impl Kinds {
    /// The kind that a character stands for, in a map with this TOML file.
    fn characters_with(&self, toml: &str) -> BTreeMap<char, String> {
        let file: toml::Table = toml.parse().unwrap_or_default();
        let own = file.get("things").and_then(toml::Value::as_table).into_iter().flatten();
        let own = own.filter_map(|(c, kind)| Some((Glyph::parse(c).ok()?, kind.as_str()?.into())));
        self.characters.clone().into_iter().chain(own).collect()
    }

    /// A thing on blank floor. One of an unknown kind is drawn as `character`.
    fn tile(&self, kind: &str, character: char, materials: &Materials) -> Tile {
        let (glyph, ink) = self.looks.get(kind).copied().unwrap_or((character, Colour::TEXT));
        Tile { glyph, ink: Some(ink), paper: Some(materials.get(' ').background) }
    }
}

#[derive(Default)]
pub struct ImportOptions {
    /// Those of the folder that the map goes into.
    pub materials: Materials,
    pub kinds: Kinds,
    pub letters: Letters,
    pub ansi: AnsiHints,
    /// The map that a picture was exported from.
    pub like: Option<Map>,
}

/// What an import or an export made.
pub struct Outcome {
    pub size: Size,
    pub written: Written,
    /// What was guessed or dropped.
    pub remarks: Vec<String>,
    /// What the author must mend in the map's TOML file.
    pub faults: Vec<Diagnostic>,
}

/// Writes the file at `input` as the map `output`, with its TOML file beside it.
pub fn import_map(
    input: &Path,
    output: &Destination,
    options: &ImportOptions,
) -> Result<Outcome, Diagnostics> {
    let bytes = read_argument(input, limits::FILE_BYTES)?;
    let format = MapFormat::of_input(input, &bytes);
    let is_tiled = matches!(format, Some(MapFormat::TiledXml | MapFormat::TiledJson));
    let has_hints = options.ansi.width.is_some() || options.ansi.has_ice_colours;
    if has_hints && format != Some(MapFormat::Ansi) {
        return Err(Diagnostic::error("--width and --ice are only for ANSI art")
            .in_file(input)
            .into());
    }
    if is_tiled && matches!(options.letters, Letters::Materials) {
        let message = "--letters-as-materials is only for pictures, and this is a Tiled map";
        return Err(Diagnostic::error(message).in_file(input).into());
    }
    let draft = match format {
        Some(MapFormat::Ansi) => picture::read_ansi(input, &bytes, options),
        Some(MapFormat::Rexpaint) => picture::read_rexpaint(&bytes, options),
        Some(MapFormat::TiledXml | MapFormat::TiledJson) => tiled::read(input, &bytes, options),
        Some(MapFormat::Png) | None => Err(Diagnostic::error("no map can be made of this file")
            .with_help("give ANSI art (.ans), REXPaint (.xp) or Tiled (.tmx or .tmj)")),
    };
    Ok(draft.map_err(|fault| fault.or_in_file(input))?.write(output, options)?)
}

/// Writes `map` in `format`.
pub fn export_map_as(
    format: MapFormat,
    map: &Map,
    kinds: &Kinds,
    to: &Destination,
) -> Result<Outcome, Diagnostics> {
    if format != MapFormat::Png {
        check_size(map.size()).map_err(|fault| fault.in_file(map.path()))?;
    }
    let mut remarks = Vec::new();
    let written = match format {
        MapFormat::Png => write::export_map(map, to)?,
        MapFormat::Ansi => picture::write_ansi(map, kinds, to, &mut remarks)?,
        MapFormat::Rexpaint => picture::write_rexpaint(map, kinds, to, &mut remarks)?,
        MapFormat::TiledXml | MapFormat::TiledJson => {
            tiled::write(map, kinds, format, to, &mut remarks)?
        }
    };
    Ok(Outcome { size: map.size(), written, remarks, faults: Vec::new() })
}

fn check_size(size: Size) -> Result<(), Diagnostic> {
    if size.width.max(size.height) > MAX_SIDE {
        let message = format!("a map of {size} is over the limit of {MAX_SIDE}x{MAX_SIDE}");
        return Err(Diagnostic::error(message + " for going in or out"));
    }
    Ok(())
}
