//! `animations/NAME.toml`: delays, colours and looping.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::layout::{Blanks, Header};
use crate::colour::Colour;
use crate::content::glyph::Glyph;
use crate::content::{TOML_VERSION, Tile};
use crate::files::{Diagnostic, Diagnostics, Table, Text, read_toml};
use crate::grid::Cell;

pub const DEFAULT_DELAY: Duration = Duration::from_millis(60);
pub const MAX_DELAY_MS: i32 = 600_000;

pub struct Styling {
    /// What the file states, if anything.
    pub blanks: Option<Blanks>,
    pub looping: bool,
    pub defaults: Defaults,
    /// The delay of frames that have none of their own.
    pub delay: Duration,
    pub palette: BTreeMap<char, Colour>,
    pub frames: Vec<FrameStyle>,
}

/// The colours of cells that no picture paints.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Defaults {
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
    pub by_glyph: BTreeMap<char, Colour>,
}

#[derive(Clone)]
pub struct FrameStyle {
    pub delay: Duration,
    pub ink: Option<Arc<Paint>>,
    pub paper: Option<Arc<Paint>>,
}

/// Colours for some of a frame's cells, as rows that may stop short.
#[derive(Debug, PartialEq, Eq)]
pub struct Paint(Vec<Vec<Option<Colour>>>);

impl Paint {
    pub fn get(&self, cell: Cell) -> Option<Colour> {
        *self.0.get(cell.y as usize)?.get(cell.x as usize)?
    }
}

impl Defaults {
    pub fn fill_in(&self, tile: Tile) -> Tile {
        let ink = tile.ink.or_else(|| self.by_glyph.get(&tile.glyph).copied()).or(self.ink);
        Tile { ink, paper: tile.paper.or(self.paper), ..tile }
    }
}

impl Styling {
    pub fn plain(frames: usize) -> Self {
        let style = FrameStyle { delay: DEFAULT_DELAY, ink: None, paper: None };
        Self {
            blanks: None,
            looping: false,
            defaults: Defaults::default(),
            delay: DEFAULT_DELAY,
            palette: BTreeMap::new(),
            frames: vec![style; frames],
        }
    }
}

pub fn read(text: &Text, header: &Header) -> Result<Styling, Diagnostics> {
    read_toml(text, TOML_VERSION, |file| {
        let blanks = file.get("blanks");
        let by_glyph = colours(file, "colours");
        let defaults =
            Defaults { ink: file.get("colour"), paper: file.get("background"), by_glyph };

        let usual = delay(file, "delay").unwrap_or(DEFAULT_DELAY);
        let style = FrameStyle { delay: usual, ink: None, paper: None };
        let mut frames = vec![style; header.frames];
        let palette = colours(file, "palette");
        let picture = |table: &mut Table<'_>, key: &str, rows: String| {
            paint(&rows, &palette, header)
                .map(Arc::new)
                .map_err(|fault| table.fault(key, fault))
                .ok()
        };
        by_frame(file, "delays", &mut frames, delay, |frame, delay| frame.delay = delay);
        by_frame(
            file,
            "ink",
            &mut frames,
            |table, key| table.get(key).and_then(|rows| picture(table, key, rows)),
            |frame, ink| frame.ink = Some(ink),
        );
        by_frame(
            file,
            "paper",
            &mut frames,
            |table, key| table.get(key).and_then(|rows| picture(table, key, rows)),
            |frame, paper| frame.paper = Some(paper),
        );
        Styling {
            blanks,
            looping: file.get("loop").unwrap_or(false),
            defaults,
            delay: usual,
            palette,
            frames,
        }
    })
}

fn delay<'a>(table: &mut Table<'a>, key: &'a str) -> Option<Duration> {
    table.number(key, 1, MAX_DELAY_MS).map(|ms| Duration::from_millis(ms as u64))
}

/// A table from single characters to colours.
fn colours(file: &mut Table<'_>, name: &'static str) -> BTreeMap<char, Colour> {
    let read = |table: &mut Table<'_>| {
        let entries = table.keys().into_iter().filter_map(|key| {
            let colour = table.get(key);
            Glyph::parse(key).map_err(|fault| table.fault(key, fault)).ok().zip(colour)
        });
        entries.collect()
    };
    file.table(name, read).unwrap_or_default()
}

/// Reads a table whose keys are frames or ranges of frames. Later keys win.
fn by_frame<'a, T: Clone>(
    file: &mut Table<'a>,
    name: &'static str,
    frames: &mut [FrameStyle],
    read: impl Fn(&mut Table<'a>, &'a str) -> Option<T>,
    set: impl Fn(&mut FrameStyle, T),
) {
    file.table(name, |table| {
        for key in table.keys() {
            match (frames_named(key, frames.len()), read(table, key)) {
                (_, None) => {}
                (Some(range), Some(value)) => {
                    frames[range].iter_mut().for_each(|frame| set(frame, value.clone()))
                }
                _ => {
                    let fault = Diagnostic::error(format!(
                        "`{key}` is not among the frames 1 to {}",
                        frames.len()
                    ));
                    table.fault(
                        key,
                        fault.with_help("name one frame, as in 3, or a range, as in \"3-7\""),
                    );
                }
            }
        }
    });
}

fn paint(
    picture: &str,
    palette: &BTreeMap<char, Colour>,
    header: &Header,
) -> Result<Paint, Diagnostic> {
    const BLANKS: [char; 2] = ['.', ' '];
    // Looked up once: the intro has 200,000 cells to paint before its first frame.
    let mut ascii = [None; 128];
    for (&name, &colour) in palette.range(..'\u{80}').filter(|(name, _)| !BLANKS.contains(name)) {
        ascii[name as usize] = Some(colour);
    }
    let mut rows = Vec::new();
    for (y, line) in picture.trim_end().lines().map(str::trim_end).enumerate() {
        if y >= header.rows || line.chars().count() > header.columns {
            return Err(Diagnostic::error(format!(
                "row {} of this picture goes outside the frame, which is {}",
                y + 1,
                header.size()
            )));
        }
        let mut row = Vec::with_capacity(line.len());
        for name in line.chars() {
            let colour =
                ascii.get(name as usize).copied().unwrap_or_else(|| palette.get(&name).copied());
            if colour.is_none() && !BLANKS.contains(&name) {
                let message = format!(
                    "{name:?}, at row {}, column {} of this picture, is not in [palette]",
                    y + 1,
                    row.len() + 1
                );
                let help = "give it a colour there, or write '.' to leave the cell as it is";
                return Err(Diagnostic::error(message).with_help(help));
            }
            row.push(colour);
        }
        rows.push(row);
    }
    Ok(Paint(rows))
}

/// The indexes of the frames that `3` or `3-7` names, if they are all among `count`.
pub fn frames_named(key: &str, count: usize) -> Option<std::ops::Range<usize>> {
    let (first, last) = key.split_once('-').unwrap_or((key, key));
    let (first, last): (usize, usize) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (1 <= first && first <= last && last <= count).then(|| first - 1..last)
}
