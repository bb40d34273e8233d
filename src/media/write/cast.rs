//! asciicast v2: a line of JSON for the terminal, then one for each frame.

use std::time::Duration;

use serde_json::json;

use crate::colour::Colour;
use crate::content::Tile;
use crate::media::Reel;

const HIDE_CURSOR_AND_CLEAR: &str = "\x1b[?25l\x1b[2J";
const SHOW_CURSOR: &str = "\x1b[?25h";
const RESET: &str = "\x1b[0m";

pub fn encode(reel: &Reel) -> String {
    let (width, height) = (reel.size().width, reel.size().height);
    let mut cast = format!("{{\"version\": 2, \"width\": {width}, \"height\": {height}}}\n");
    let event = |time: Duration, output: &str| {
        format!("[{:.3}, \"o\", {}]\n", time.as_secs_f64(), json!(output))
    };
    let mut time = Duration::ZERO;
    for ((old, new), (_, delay)) in reel.steps().zip(&reel.frames) {
        let mut output = String::from(if old.is_none() { HIDE_CURSOR_AND_CLEAR } else { "" });
        let mut old_rows = old.into_iter().flat_map(|old| old.rows());
        for (number, row) in (1..).zip(new.rows()).filter(|&(_, row)| old_rows.next() != Some(row))
        {
            output += &format!("\x1b[{number};1H{}", line(row));
        }
        cast += &event(time, &(output + RESET));
        time = time.saturating_add(*delay);
    }
    // A player stops at the last event, so one more holds the last frame for its delay.
    cast + event(time, SHOW_CURSOR).as_str()
}

/// Whether we wrote `file`. A recording has more in its header, and does not open so at time zero.
pub fn is_ours(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    let mut lines = text.lines();
    let is_bare = lines.next().is_some_and(|header| header.matches(':').count() == 3);
    let opening = format!("[0.000, \"o\", {}", json!(HIDE_CURSOR_AND_CLEAR));
    is_bare && lines.next().is_some_and(|event| event.starts_with(opening.trim_end_matches('"')))
}

fn line(row: &[Tile]) -> String {
    let code = |layer: u8, colour: Option<Colour>| {
        colour.map(|Colour { r, g, b }| format!(";{layer};2;{r};{g};{b}")).unwrap_or_default()
    };
    let mut line = String::new();
    for run in row.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper)) {
        line += &format!("\x1b[0{}{}m", code(38, run[0].ink), code(48, run[0].paper));
        line.extend(run.iter().map(|tile| tile.glyph));
    }
    line
}
