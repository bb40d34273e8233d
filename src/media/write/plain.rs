//! Our own format: the frames in a `.txt` file, and what that cannot say in a TOML file.

use std::collections::BTreeMap;

use crate::colour::Colour;
use crate::content::animation::write::Palette;
use crate::content::animation::{DEFAULT_DELAY, MAX_DELAY_MS};
use crate::content::{Subfolder, TOML_VERSION, Tile, toml_beside};
use crate::files::{Destination, Diagnostic, MIB, Written};
use crate::grid::Grid;
use crate::media::quantise::{self, Census, commonest};
use crate::media::{Reel, targets};

pub fn write(reel: &Reel, to: &Destination) -> Result<Written, Diagnostic> {
    let path = to.path();
    let styling = styling(reel);
    let needs_toml = !styling.is_empty() || reel.tiles().any(|tile| tile.glyph == 'i');
    let text = frames(reel, if needs_toml { ' ' } else { 'i' });
    let blanks = if needs_toml { "blanks = \"spaces\"\n" } else { "" };
    let toml = format!("version = {TOML_VERSION}\n{blanks}{styling}");

    let limit = Subfolder::Animations.limit(path);
    if text.len().max(toml.len()) as u64 > limit {
        let message = format!("this animation would be over the limit of {} MiB", limit / MIB);
        let fault = Diagnostic::error(message).with_help("use fewer frames, or smaller ones");
        return Err(fault.in_file(path));
    }
    // An old TOML file would apply to the new frames, so it is replaced even by an empty one.
    if needs_toml || !to.is_stream() && toml_beside(path).is_some() {
        targets::write_pair(to, &text, &toml)
    } else {
        to.write_content(text.as_bytes(), None)
    }
}

/// Rows are written in full, so that a blank one is never taken for the gap between frames.
fn frames(reel: &Reel, blank: char) -> String {
    let mut text = format!("{}\n{}\n{}", reel.frames.len(), reel.size().height, reel.size().width);
    for (tiles, _) in &reel.frames {
        text.push('\n');
        for row in tiles.rows() {
            let glyphs = row.iter().map(|tile| tile.glyph);
            text.extend(glyphs.map(|c| if c.is_whitespace() { blank } else { c }).chain(['\n']));
        }
    }
    text
}

/// The TOML for all that differs from a plain animation.
fn styling(reel: &Reel) -> String {
    let delays = || reel.frames.iter().map(|(_, d)| d.as_millis().clamp(1, MAX_DELAY_MS as u128));
    let usual_delay = commonest(delays()).map_or(0, |(delay, _)| delay);
    let usual_ink = usual(reel, |tile| tile.ink);
    let usual_paper = usual(reel, |tile| tile.paper);
    let keys = [
        (usual_delay != DEFAULT_DELAY.as_millis()).then(|| format!("delay = {usual_delay}\n")),
        reel.looping.then(|| "loop = true\n".to_owned()),
        usual_ink.map(|colour| format!("colour = \"{colour}\"\n")),
        usual_paper.map(|colour| format!("background = \"{colour}\"\n")),
    ];

    let reduced = quantise::reduce(census(reel), Palette::capacity());
    let painted = |colour: Option<Colour>, usual| {
        colour.filter(|_| colour != usual).map(|colour| reduced.colours[reduced.indices[&colour]])
    };
    let mut palette = Palette::new(BTreeMap::new());
    let mut inks = Vec::new();
    let mut papers = Vec::new();
    for (tiles, _) in &reel.frames {
        let tiles = Grid::from_fn(tiles.size(), |cell| {
            let Tile { glyph, ink, paper } = tiles[cell];
            Tile { glyph, ink: painted(ink, usual_ink), paper: painted(paper, usual_paper) }
        });
        let quoted = |rows: String| (!rows.is_empty()).then(|| format!("'''\n{rows}'''"));
        inks.push(quoted(palette.picture(&tiles, |tile| tile.ink)));
        papers.push(quoted(palette.picture(&tiles, |tile| tile.paper)));
    }

    let odd_delays: Vec<_> = delays().map(|d| (d != usual_delay).then(|| d.to_string())).collect();
    let names =
        palette.entries().iter().map(|(name, colour)| format!("\"{name}\" = \"{colour}\"\n"));
    let tables = [
        ("delays", by_frame(&odd_delays)),
        ("palette", names.collect()),
        ("ink", by_frame(&inks)),
        ("paper", by_frame(&papers)),
    ];
    let tables = tables.iter().filter(|(_, lines)| !lines.is_empty());
    keys.into_iter()
        .flatten()
        .chain(tables.map(|(name, lines)| format!("\n[{name}]\n{lines}")))
        .collect()
}

/// The colour of most cells, if it can be the default: a picture cannot take a colour away.
fn usual(reel: &Reel, layer: fn(&Tile) -> Option<Colour>) -> Option<Colour> {
    if reel.tiles().any(|tile| layer(tile).is_none()) {
        return None;
    }
    let (colour, count) = commonest(reel.tiles().filter_map(layer))?;
    (2 * count > reel.frames.len() * reel.size().count()).then_some(colour)
}

/// Says that colours are merged, if a palette has too few names for them.
pub fn merging_remark(reel: &Reel) -> Option<String> {
    let count = census(reel).len();
    let most = Palette::capacity();
    (count > most).then(|| {
        format!("a palette has {most} names, so similar ones of the {count} colours are merged")
    })
}

fn census(reel: &Reel) -> Census {
    let mut census = Census::new();
    for colour in reel.tiles().flat_map(|tile| [tile.ink, tile.paper]).flatten() {
        *census.entry(colour).or_default() += 1;
    }
    census
}

/// A line for each run of frames that have the same value.
fn by_frame(values: &[Option<String>]) -> String {
    let mut lines = String::new();
    let mut last = 0;
    for run in values.chunk_by(|a, b| a == b) {
        let first = last + 1;
        last += run.len();
        match &run[0] {
            Some(value) if first == last => lines += &format!("{first} = {value}\n"),
            Some(value) => lines += &format!("\"{first}-{last}\" = {value}\n"),
            None => {}
        }
    }
    lines
}
