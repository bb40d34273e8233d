//! A map as a picture of characters, and back: ANSI art, which has one layer, and REXPaint.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::draft::{BLANK_GROUND, Draft, DrawnThing, Ground};
use super::key::{Appearance, CodePage, Key, Mark, appearance};
use super::legend::{Look, Meaning};
use super::{ImportOptions, Kinds, Letters, MAX_SIDE, check_size, lettering};
use crate::content::{Map, Tile};
use crate::english::counted;
use crate::files::{Destination, Diagnostic, MIB, Written};
use crate::grid::{BitGrid, Cell, Grid};
use crate::media::read::{ansi, rexpaint};
use crate::media::sauce::{COMMENT_BYTES, MAX_COMMENTS};
use crate::media::write::{self, unencodable};
use crate::media::{BLANK, code_page, limits, spaced};

/// A gzip header's comment must be under 64 KiB.
const MAX_GZIP_LINES: usize = 1000;

pub fn read_ansi(path: &Path, bytes: &[u8], options: &ImportOptions) -> Result<Draft, Diagnostic> {
    let mut said = Vec::new();
    let art = ansi::read(path, bytes, options.ansi, MAX_SIDE as usize, &mut said)?;
    said.extend(ansi::credit(&art.sauce));
    read(vec![art.tiles], &art.sauce.comments, code_page::ansi_code, &said, options)
}

pub fn read_rexpaint(bytes: &[u8], options: &ImportOptions) -> Result<Draft, Diagnostic> {
    let mut said = Vec::new();
    let picture = rexpaint::read(bytes, check_size, &mut said)?;
    let comments: Vec<_> = picture.comment.lines().map(String::from).collect();
    read(picture.layers, &comments, code_page::code, &said, options)
}

fn read(
    mut layers: Vec<Grid<Tile>>,
    comments: &[String],
    code_page: CodePage,
    said: &[Diagnostic],
    options: &ImportOptions,
) -> Result<Draft, Diagnostic> {
    let mut remarks: Vec<_> = said.iter().map(|it| it.message().to_owned()).collect();
    let key = match &options.like {
        Some(map) => Key::of_map(map, &options.kinds, code_page),
        None => Key::find(comments, &mut remarks)?.unwrap_or_default(),
    };
    let usual = Key::of_materials(&options.materials, &options.kinds, code_page);
    let marks = usual.marks.iter().chain(&key.marks);
    let mut reader = Reader {
        marks: marks.map(|mark| (appearance(mark.tile()), mark)).collect(),
        things: options.kinds.characters_with(&key.toml),
        guessed_things: BTreeSet::new(),
        options,
        draft: Draft::new(Grid::new(layers[0].size(), BLANK_GROUND), key.toml.clone()),
    };
    reader.draft.remarks = remarks;
    for mark in &key.marks {
        reader.draft.kinds.extend(mark.kind.clone().map(|kind| (mark.character, kind)));
        reader.draft.descriptions.insert(mark.character, mark.description.clone());
    }

    reader.find_start(&mut layers);
    let mut covered = 0;
    for layer in &mut layers[1..] {
        reader.lift_things(layer);
        covered += layer.values().iter().filter(|&&tile| tile != BLANK).count();
    }
    if covered > 0 {
        reader.draft.remarks.push(format!(
            "a map has one layer of ground, so the upper layers replace it in {}",
            counted(covered, "cell")
        ));
    }
    reader.read_ground(&rexpaint::merged(&layers));
    Ok(reader.finish())
}

struct Reader<'a> {
    marks: BTreeMap<Appearance, &'a Mark>,
    /// The kind that a character stands for.
    things: BTreeMap<char, String>,
    /// The characters that were taken for things, though not drawn as an export draws those.
    guessed_things: BTreeSet<char>,
    options: &'a ImportOptions,
    draft: Draft,
}

impl<'a> Reader<'a> {
    fn mark(&self, tile: Tile) -> Option<&'a Mark> {
        self.marks.get(&appearance(tile)).copied()
    }

    /// Takes the start out of its layer.
    fn find_start(&mut self, layers: &mut [Grid<Tile>]) {
        let cells = layers.iter().enumerate().rev().flat_map(|(index, tiles)| {
            tiles.iter().filter(|(_, tile)| tile.glyph == '@').map(move |(at, &it)| (index, at, it))
        });
        let starts = cells.filter(|&(.., tile)| self.mark(tile).is_none_or(|mark| mark.is_start));
        let Some((index, at, tile)) = starts.min_by_key(|&(.., tile)| self.mark(tile).is_none())
        else {
            return;
        };
        self.draft.start = Some(at);
        if self.mark(tile).is_none() {
            self.draft.remarks.push(format!("the '@' at {at} is the start"));
        }
        if layers[..index].iter().any(|tiles| tiles[at] != BLANK) {
            layers[index][at] = BLANK;
        } else if self.mark(tile).is_none() {
            layers[index][at].glyph = ' ';
        }
    }

    /// Takes the things out of an upper layer, which leaves the ground beneath them.
    fn lift_things(&mut self, layer: &mut Grid<Tile>) {
        let lettering = self.lettering(layer);
        for at in layer.size().cells() {
            let tile = layer[at];
            let thing = match self.mark(tile) {
                Some(mark) => mark.kind.clone().map(|kind| (mark.character, kind)),
                None => self.guess_thing(tile, at, &lettering).map(|kind| (tile.glyph, kind)),
            };
            if let Some((character, kind)) = thing {
                self.draft.things.push(DrawnThing { at, kind, character: Some(character) });
                layer[at] = BLANK;
            }
        }
    }

    fn read_ground(&mut self, tiles: &Grid<Tile>) {
        let lettering = self.lettering(tiles);
        for (at, &tile) in tiles.iter() {
            self.draft.ground[at] = if let Some(mark) = self.mark(tile) {
                Ground::Character(mark.character)
            } else if self.guess_thing(tile, at, &lettering).is_some() {
                Ground::Character(tile.glyph)
            } else if lettering.contains(at) {
                Ground::Look(Look::of(tile, Meaning::Lettering))
            } else {
                Ground::Look(Look::of(tile, Meaning::Material))
            };
        }
    }

    fn guess_thing(&mut self, tile: Tile, at: Cell, lettering: &BitGrid) -> Option<String> {
        let kind = self.things.get(&tile.glyph).filter(|_| !lettering.contains(at))?;
        self.guessed_things.insert(tile.glyph);
        Some(kind.clone())
    }

    /// A thing's character is lettering only beside other lettering.
    fn lettering(&self, tiles: &Grid<Tile>) -> BitGrid {
        if self.options.letters == Letters::Materials {
            return BitGrid::new(tiles.size());
        }
        let unknown = tiles.map(|&tile| if self.mark(tile).is_some() { BLANK } else { tile });
        let found = lettering::find(&unknown, &self.options.materials);
        let mut lettering = found.clone();
        for at in found.cells().filter(|&at| self.things.contains_key(&tiles[at].glyph)) {
            lettering.set(at, [-1, 1].into_iter().any(|dx| found.contains(at.offset(dx, 0))));
        }
        lettering
    }

    fn finish(mut self) -> Draft {
        if !self.guessed_things.is_empty() {
            self.draft.remarks.push(format!(
                "these stand for the game's things, which have their own colours: {}",
                spaced(self.guessed_things)
            ));
        }
        self.draft
    }
}

pub fn write_ansi(
    map: &Map,
    kinds: &Kinds,
    to: &Destination,
    remarks: &mut Vec<String>,
) -> Result<Written, Diagnostic> {
    let key = drawn_key(map, kinds, code_page::ansi_code, remarks);
    let tiles = rexpaint::merged(&layers(map, &key));
    let comments =
        key_lines(&key, MAX_COMMENTS, remarks).map_err(|it| unencodable(to.path(), it))?;
    if !comments.is_empty() && !key.toml.is_empty() {
        remarks.push(
            "what the map's TOML file says is not drawn, but is packed into the SAUCE comments"
                .into(),
        );
    }
    let bytes = write::ansi::encode(&tiles, comments);
    if bytes.len() as u64 > limits::FILE_BYTES {
        let message = format!(
            "as ANSI art, this map would be over the limit of {} MiB",
            limits::FILE_BYTES / MIB
        );
        return Err(Diagnostic::error(message).in_file(map.path()).with_help("write .xp or .tmx"));
    }
    to.write_content(&bytes, None)
}

pub fn write_rexpaint(
    map: &Map,
    kinds: &Kinds,
    to: &Destination,
    remarks: &mut Vec<String>,
) -> Result<Written, Diagnostic> {
    let key = drawn_key(map, kinds, code_page::code, remarks);
    let mut layers = layers(map, &key);
    if layers.len() * map.size().count() > rexpaint::MAX_CELLS {
        layers = vec![rexpaint::merged(&layers)];
        remarks.push("a map of this size goes out as one layer".into());
    }
    let failed = |error| unencodable(to.path(), error);
    let comments = key_lines(&key, MAX_GZIP_LINES, remarks).map_err(failed)?;
    if !comments.is_empty() && !key.toml.is_empty() {
        remarks.push(
            "what the map's TOML file says is not drawn, and REXPaint drops it when it saves; \
             import the picture with `--like` and this map to keep it"
                .into(),
        );
    }
    let bytes = write::rexpaint::encode(&layers, Some(&comments.join("\n"))).map_err(failed)?;
    to.write_content(&bytes, None)
}

/// The marks that `map` uses.
fn drawn_key(map: &Map, kinds: &Kinds, code_page: CodePage, remarks: &mut Vec<String>) -> Key {
    let mut key = Key::of_map(map, kinds, code_page);
    let runs = map.cells().values().chunk_by(|a, b| a == b);
    let drawn: BTreeSet<_> = runs.map(|run| run[0]).chain([' ']).collect();
    key.marks.retain(|mark| drawn.contains(&mark.character));

    let glyphs = key.marks.iter().map(|mark| match &mark.kind {
        Some(kind) => kinds.tile(kind, mark.character, map.materials()).glyph,
        None => map.materials().get(mark.character).glyph,
    });
    let lacking: BTreeSet<_> = glyphs.filter(|&glyph| code_page(glyph).is_none()).collect();
    if !lacking.is_empty() {
        remarks.push(format!(
            "the map's own character, or '?', is drawn for what this format lacks: {}",
            spaced(lacking)
        ));
    }
    key
}

fn key_lines(key: &Key, most: usize, remarks: &mut Vec<String>) -> std::io::Result<Vec<String>> {
    let lines = key.lines(COMMENT_BYTES)?;
    if lines.len() <= most {
        return Ok(lines);
    }
    remarks.push(
        "the map's legend and TOML file are too long to go in this format; import the picture \
         with `--like` and this map to keep them"
            .into(),
    );
    Ok(Vec::new())
}

/// The ground; then the things, if there are any; then the start, if there is one.
fn layers(map: &Map, key: &Key) -> Vec<Grid<Tile>> {
    let plain = key.marks.iter().filter(|mark| !mark.is_start);
    let marks: BTreeMap<_, _> = plain.map(|mark| (mark.character, mark)).collect();
    let is_thing = |c: &char| marks[c].kind.is_some();
    let mut layers = vec![map.cells().map(|c| marks[if is_thing(c) { &' ' } else { c }].tile())];
    if marks.keys().any(is_thing) {
        layers.push(map.cells().map(|c| if is_thing(c) { marks[c].tile() } else { BLANK }));
    }
    if let Some((at, mark)) = map.start().zip(key.marks.iter().find(|mark| mark.is_start)) {
        let tile = |cell| if cell == at { mark.tile() } else { BLANK };
        layers.push(Grid::from_fn(map.size(), tile));
    }
    layers
}
