//! How a map is drawn in a picture, so that the picture can be read as that map again.
//!
//! No two characters are drawn quite alike. The key travels in the file, where editors pass it
//! over or keep it, and can also be worked out afresh from the map or the materials.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::Kinds;
use super::draft::description;
use crate::colour::Colour;
use crate::content::glyph::refusal;
use crate::content::{Map, Materials, Tile};
use crate::files::{Diagnostic, MIB};
use crate::media::XP_TRANSPARENT;
use crate::media::sauce::KEY_HEADING as HEADING;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 16 * MIB;
const START_INK: Colour = Colour::hex(0xffffff);

/// The code of a glyph in a format, if that can draw it.
pub type CodePage = fn(char) -> Option<u8>;

#[derive(Default, Serialize, Deserialize)]
pub struct Key {
    /// The map's TOML file.
    pub toml: String,
    pub marks: Vec<Mark>,
}

/// One look in the picture, and what it is in the map.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    glyph: char,
    ink: [u8; 3],
    paper: [u8; 3],
    pub character: char,
    /// Whether it is the `@`, which hides its character.
    pub is_start: bool,
    pub kind: Option<String>,
    pub description: toml::Table,
}

impl Mark {
    pub fn tile(&self) -> Tile {
        let colour = |[r, g, b]: [u8; 3]| Some(Colour::new(r, g, b));
        Tile { glyph: self.glyph, ink: colour(self.ink), paper: colour(self.paper) }
    }
}

/// What tells a tile from others. Editors may change the ink of a blank, which does not show.
pub type Appearance = (char, Option<Colour>, Option<Colour>);

pub fn appearance(tile: Tile) -> Appearance {
    (tile.glyph, tile.ink.filter(|_| tile.glyph != ' '), tile.paper)
}

impl Key {
    pub fn of_map(map: &Map, kinds: &Kinds, code_page: CodePage) -> Self {
        let toml = map.notes().written.text.to_string();
        let under_start = map.start().map_or(' ', |start| map.cells()[start]);
        let drawn = map.cells().values().chunk_by(|a, b| a == b).map(|run| run[0]);
        let mut maker = Maker::new(map.materials(), kinds, &toml, code_page);
        maker.add_all(drawn.collect(), under_start);
        Self { marks: maker.marks, toml }
    }

    pub fn of_materials(materials: &Materials, kinds: &Kinds, code_page: CodePage) -> Self {
        let mut maker = Maker::new(materials, kinds, "", code_page);
        maker.add_all(BTreeSet::new(), ' ');
        Self { marks: maker.marks, toml: String::new() }
    }

    /// As lines of ASCII, each of at most `width` characters.
    pub fn lines(&self, width: usize) -> std::io::Result<Vec<String>> {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::best());
        packed.write_all(&serde_json::to_vec(self)?)?;
        let text = BASE64_STANDARD.encode(packed.finish()?);
        let lines = text.as_bytes().chunks(width).map(|line| String::from_utf8_lossy(line).into());
        Ok([format!("{HEADING}{VERSION}")].into_iter().chain(lines).collect())
    }

    /// The key among a file's comments, if it has one.
    pub fn find(
        comments: &[String],
        remarks: &mut Vec<String>,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut lines = comments.iter().skip_while(|line| !line.starts_with(HEADING));
        let Some(heading) = lines.next() else { return Ok(None) };
        if let Some(version) =
            heading[HEADING.len()..].parse().ok().filter(|&it: &u32| it > VERSION)
        {
            let message = format!("this map's key is of version {version}, from a newer duskcast");
            return Err(Diagnostic::error(message).with_help("update duskcast to import it"));
        }
        let key = Self::unpacked(&lines.map(String::as_str).collect::<String>());
        if key.is_none() {
            remarks.push(
                "the map's key in this file is damaged, so its TOML file is lost; `--like` names \
                 the map to take that from"
                    .to_owned(),
            );
        }
        Ok(key)
    }

    fn unpacked(text: &str) -> Option<Self> {
        let packed = BASE64_STANDARD.decode(text).ok()?;
        let mut json = Vec::new();
        ZlibDecoder::new(&packed[..]).take(MAX_BYTES).read_to_end(&mut json).ok()?;
        let key: Self = serde_json::from_slice(&json).ok()?;
        let is_sound = |mark: &Mark| mark.character != '@' && refusal(mark.character).is_none();
        let is_sound = key.marks.iter().all(is_sound) && key.toml.parse::<toml::Table>().is_ok();
        is_sound.then_some(key)
    }
}

struct Maker<'a> {
    materials: &'a Materials,
    kinds: &'a Kinds,
    things: BTreeMap<char, String>,
    code_page: CodePage,
    marks: Vec<Mark>,
    used: BTreeSet<Appearance>,
}

impl<'a> Maker<'a> {
    fn new(materials: &'a Materials, kinds: &'a Kinds, toml: &str, code_page: CodePage) -> Self {
        let things = kinds.characters_with(toml);
        Self { materials, kinds, things, code_page, marks: Vec::new(), used: BTreeSet::new() }
    }

    fn add_all(&mut self, mut characters: BTreeSet<char>, under_start: char) {
        characters.extend(self.materials.iter().map(|material| material.character));
        characters.extend(self.things.keys().chain(&[' ']));
        characters.remove(&'@');
        for c in characters {
            self.add(c, self.tile(c), false);
        }
        let start = Tile { glyph: '@', ink: Some(START_INK), ..self.tile(under_start) };
        self.add(under_start, start, true);
    }

    fn tile(&self, c: char) -> Tile {
        match self.things.get(&c) {
            Some(kind) => self.kinds.tile(kind, c, self.materials),
            None => material_tile(self.materials, c),
        }
    }

    fn add(&mut self, character: char, tile: Tile, is_start: bool) {
        let glyph = [tile.glyph, character].into_iter().find_map(self.code_page);
        let glyph = glyph.map_or('?', crate::media::code_page::glyph);
        let ink = tile.ink.unwrap_or(Colour::TEXT);
        let wanted = tile.paper.unwrap_or(Colour::NIGHT);
        // The lowest bits of a background cannot be seen, but tell apart what would look the same.
        let shades = (0_u32..1 << 24).map(|step| {
            let bits = |channel: u32| {
                (0..8).map(|n| ((step >> (3 * n + channel) & 1) << n) as u8).sum::<u8>()
            };
            Colour::new(wanted.r ^ bits(2), wanted.g ^ bits(1), wanted.b ^ bits(0))
        });
        let mut shades = shades.filter(|&paper| paper != XP_TRANSPARENT);
        let tile = |paper| Tile { glyph, ink: Some(ink), paper: Some(paper) };
        let paper =
            shades.find(|&paper| self.used.insert(appearance(tile(paper)))).unwrap_or(wanted);

        let kind = self.things.get(&character).cloned();
        let material = kind.is_none().then(|| self.materials.get(character));
        self.marks.push(Mark {
            glyph,
            ink: [ink.r, ink.g, ink.b],
            paper: [paper.r, paper.g, paper.b],
            character,
            is_start,
            kind,
            description: material.map(description).unwrap_or_default(),
        });
    }
}

pub fn material_tile(materials: &Materials, c: char) -> Tile {
    let material = materials.get(c);
    Tile { glyph: material.glyph, ink: Some(material.colour), paper: Some(material.background) }
}
