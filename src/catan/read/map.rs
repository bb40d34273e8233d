//! Reads a drawn map: a line for each half of a hex down, and a word for each hex. Words that lie
//! one over another are a column, so a map may be spaced in any way.

use std::ops::Range;

use super::MOST_HEXES;
use crate::catan::Tile;
use crate::catan::berths::Berth;
use crate::catan::layout::Layout;
use crate::catan::slot::Terrain;
use crate::catan::word::Word;
use crate::files::Diagnostic;
use crate::files::data::{Node, Reader};

const MOST_ACROSS: usize = 64;
const LAYOUT_HELP: &str =
    "a column's hexes lie one under another, on every other line, and clear of the next column";

pub struct Map<'n> {
    pub columns: Vec<i32>,
    /// In the order of a board's spots.
    pub hexes: Vec<Drawn<'n>>,
}

pub struct Drawn<'n> {
    pub word: Word,
    line: &'n Node<'n>,
    /// The number of its line, the characters that it covers there, and the byte where it starts.
    y: usize,
    span: Range<usize>,
    offset: usize,
}

impl Drawn<'_> {
    /// Records a fault, with its caret on this word.
    pub fn fault(&self, reader: &Reader<'_>, fault: Diagnostic) {
        let (text, quote) = self.line.place();
        // An escape in the line would shift the caret.
        let is_plain =
            text.as_str().get(quote + 1..).is_some_and(|it| it.starts_with(self.line.as_str()));
        let offset = if is_plain { quote + 1 + self.offset } else { quote };
        reader.fault_unless_placed(self.line, text.fault_at_offset(offset, fault));
    }
}

impl<'n> Map<'n> {
    /// The map under `map` in `table`.
    pub fn read(table: &'n Node<'n>, reader: &Reader<'_>) -> Option<Self> {
        let lines: Vec<String> = reader.field(table, "map")?;
        let list = table.at("map");
        let count = lines.iter().map(|line| line.split_whitespace().count()).sum::<usize>();
        let is_sized = (1..=MOST_HEXES as usize).contains(&count);
        reader.require(
            is_sized,
            list,
            format!("`map` has {count} hexes; it must have from 1 to {MOST_HEXES}"),
        );
        (is_sized && lines.len() == list.all_items().len()).then_some(())?;

        if let Some(line) = list.items().find(|line| line.as_str().contains('\t')) {
            let message = "a tab has no one width; line the map up with spaces";
            reader.fault(line, Diagnostic::error(message));
            return None;
        }

        let mut hexes = Vec::new();
        for (y, line) in list.items().enumerate() {
            let text = line.as_str();
            for word in text.split_whitespace() {
                let offset = word.as_ptr().addr() - text.as_ptr().addr();
                let start = text[..offset].chars().count();
                let span = start..start + word.chars().count();
                let mut drawn = Drawn { word: Word::default(), line, y, span, offset };
                match word.parse() {
                    Ok(word) => drawn.word = word,
                    Err(fault) => drawn.fault(reader, fault),
                }
                hexes.push(drawn);
            }
        }

        let columns = columns(hexes);
        let is_small =
            columns.len() <= MOST_ACROSS && columns.iter().all(|it| it.len() <= MOST_ACROSS);
        reader.require(
            is_small,
            list,
            format!("`map` may be up to {MOST_ACROSS} hexes wide and high"),
        );
        if let Some((drawn, fault)) = misplaced(&columns) {
            drawn.fault(reader, fault);
            return None;
        }
        let heights = columns.iter().map(|column| column.len() as i32).collect();
        is_small.then(|| Self { columns: heights, hexes: columns.into_iter().flatten().collect() })
    }

    /// The ports that are drawn, up to `most`. Each must be on a coast, whatever is dealt.
    pub fn berths(&self, most: usize, reader: &Reader<'_>) -> Vec<Berth> {
        let layout = Layout::of(&self.columns);
        let is_sea = |word: &Word| word.terrain == Terrain::Fixed(Tile::Water);
        let mut berths = Vec::<Berth>::new();
        for (hex, drawn) in self.hexes.iter().enumerate() {
            for &(side, trade) in &drawn.word.ports {
                let berth = Berth { hex, side, trade };
                let faced = self.hexes.get(layout.around[hex][side as usize]).map(|it| &it.word);
                let fault = if is_sea(&drawn.word) || drawn.word.is_hidden {
                    "must be written on land with no fog".to_owned()
                } else if faced.is_some_and(|word| !is_sea(word) || word.is_hidden) {
                    "must face `~` or the edge of the map".to_owned()
                } else if berths.iter().any(|other| other.meets(berth, &layout)) {
                    "shares a corner with another".to_owned()
                } else if berths.len() == most {
                    format!("is one more than the {most} that a map may have")
                } else {
                    berths.push(berth);
                    continue;
                };
                drawn.fault(
                    reader,
                    Diagnostic::error(format!("the port at {} {fault}", side.name())),
                );
                break;
            }
        }
        berths
    }
}

/// From the left, each from the top.
fn columns(mut hexes: Vec<Drawn<'_>>) -> Vec<Vec<Drawn<'_>>> {
    hexes.sort_by_key(|drawn| drawn.span.start);
    let mut columns = Vec::<Vec<_>>::new();
    let mut right = 0;
    for drawn in hexes {
        let is_under = drawn.span.start < right;
        right = right.max(drawn.span.end);
        match columns.last_mut().filter(|_| is_under) {
            Some(column) => column.push(drawn),
            None => columns.push(vec![drawn]),
        }
    }
    columns.iter_mut().for_each(|column| column.sort_by_key(|drawn| drawn.y));
    columns
}

/// The first hex that is not where a board of centred columns would have it.
fn misplaced<'c, 'n>(columns: &'c [Vec<Drawn<'n>>]) -> Option<(&'c Drawn<'n>, Diagnostic)> {
    let wrong =
        |drawn, message: &str, help| Some((drawn, Diagnostic::error(message).with_help(help)));
    for column in columns {
        if column.windows(2).any(|pair| pair[1].y - pair[0].y < 2) {
            let widest = column.iter().max_by_key(|drawn| drawn.span.len())?;
            return wrong(widest, "two columns run together at this hex", LAYOUT_HELP);
        }
        if let Some(pair) = column.windows(2).find(|pair| pair[1].y - pair[0].y > 2) {
            return wrong(
                &pair[1],
                "a hex is missing above this one, or is out of line",
                LAYOUT_HELP,
            );
        }
    }
    let middle = |column: &Vec<Drawn<'_>>| column[0].y + column.len();
    let tallest = columns.iter().max_by_key(|column| column.len())?;
    if let Some(column) = columns.iter().find(|column| middle(column) != middle(tallest)) {
        let help = "every column must have its middle on the same line; fill it out with `~`";
        return wrong(&column[0], "the column that starts here is not centred", help);
    }
    let pair = columns.windows(2).find(|pair| (pair[0][0].y + pair[1][0].y).is_multiple_of(2))?;
    let help = "a column's hexes lie on the lines between those of the next";
    wrong(&pair[1][0], "this column is level with the one to its left", help)
}
