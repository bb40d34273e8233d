//! A screen that grows as art is drawn on it.

use std::collections::BTreeSet;
use std::ops::Range;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use unicode_width::UnicodeWidthChar;

use super::pen::{self, BLINKING, Paint, Pen};
use crate::colour::Colour;
use crate::content::Tile;
use crate::content::glyph::refusal;
use crate::english::{counted, listed};
use crate::files::Diagnostic;
use crate::grid::{Grid, Size};
use crate::media::code_page;

/// One short code can fill a row, so the cells that a file may draw or erase are counted.
const MAX_WORK: usize = 1 << 26;
const TAB_STOP: usize = 8;

#[derive(Clone, Copy)]
pub struct Setup {
    /// With none, lines are as long as they are written.
    pub wrap: Option<usize>,
    pub max_side: usize,
    /// Whether control codes draw pictures.
    pub is_dos: bool,
    pub has_ice_colours: bool,
}

#[derive(Clone, Copy)]
struct Spot {
    glyph: char,
    ink: Paint,
    paper: Paint,
}

const EMPTY: Spot = Spot { glyph: ' ', ink: Paint::GREY, paper: Paint::BLACK };

pub struct Screen {
    setup: Setup,
    rows: Vec<Vec<Spot>>,
    x: usize,
    y: usize,
    saved: (usize, usize),
    pen: Pen,
    palette: [Colour; 256],
    last_glyph: char,
    /// A file can turn wrapping off, and the last column is then drawn over.
    wraps: bool,
    work: usize,
    has_terminal_codes: bool,
    lost: Lost,
}

/// What the file had that a grid of tiles has not.
#[derive(Default)]
struct Lost {
    styles: BTreeSet<&'static str>,
    codes: BTreeSet<char>,
    characters: usize,
    screens: usize,
}

impl Screen {
    pub fn drawn(text: &str, setup: Setup) -> Self {
        let mut screen = Self {
            setup,
            rows: Vec::new(),
            x: 0,
            y: 0,
            saved: (0, 0),
            pen: Pen::PLAIN,
            palette: pen::palette(),
            last_glyph: ' ',
            wraps: true,
            work: 0,
            has_terminal_codes: !setup.is_dos && !text.is_ascii(),
            lost: Lost::default(),
        };
        let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
        let mut parser = Parser::<DefaultCharAccumulator>::new();
        for byte in text.bytes() {
            parser.advance(&mut screen, if byte == line_end { b'\n' } else { byte });
            if screen.is_overfull() {
                break;
            }
        }
        screen
    }

    /// Whether drawing stopped at a limit.
    pub fn is_overfull(&self) -> bool {
        self.work > MAX_WORK
    }

    /// Whether it has what no DOS program wrote.
    pub fn has_terminal_codes(&self) -> bool {
        self.has_terminal_codes
    }

    /// Of what has been drawn.
    pub fn size(&self) -> Size {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let height = self.rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        Size::new(width as i32, height as i32)
    }

    pub fn tiles(&self, size: Size) -> Grid<Tile> {
        let colour = |paint| match paint {
            Paint::Index(index) => Some(self.palette[usize::from(index)]),
            Paint::Exact(colour) => Some(colour),
        };
        Grid::from_fn(size, |cell| {
            let spot = self.rows[cell.y as usize].get(cell.x as usize).unwrap_or(&EMPTY);
            Tile { glyph: spot.glyph, ink: colour(spot.ink), paper: colour(spot.paper) }
        })
    }

    pub fn remarks(&self) -> Vec<Diagnostic> {
        let Lost { styles, codes, characters, screens } = &self.lost;
        let mut remarks = Vec::new();
        if styles.contains(BLINKING) && !self.setup.has_ice_colours {
            remarks.push(Diagnostic::note(
                "what blinks is drawn steady; `--ice` gives it a bright background instead",
            ));
        }
        let styles: Vec<_> = styles.iter().filter(|&&style| style != BLINKING).collect();
        if !styles.is_empty() {
            let message = format!("a cell has only colours, so it loses {}", listed(styles, "and"));
            remarks.push(Diagnostic::note(message));
        }
        if *screens > 0 {
            let message = format!("only the last of its {} screens is taken", screens + 1);
            remarks.push(Diagnostic::warning(message));
        }
        if !codes.is_empty() {
            let codes = listed(codes.iter().map(|code| format!("`{code}`")), "or");
            let message = format!("the escape codes that end in {codes} are passed over");
            remarks.push(Diagnostic::warning(message));
        }
        if *characters > 0 {
            remarks.push(Diagnostic::warning(format!(
                "{} would not fill one cell: a wide one becomes '?', and any other is left out",
                counted(characters, "character")
            )));
        }
        remarks
    }

    fn put(&mut self, glyph: char) {
        let (ink, paper) = self.pen.paints(self.setup.has_ice_colours);
        self.last_glyph = glyph;
        // Artists draw lines with underlined blanks.
        let glyph = if glyph == ' ' && self.pen.is_underlined { '_' } else { glyph };
        self.fill(self.y, self.x..self.x + 1, Spot { glyph, ink, paper });
        self.move_right(1);
    }

    fn fill(&mut self, y: usize, columns: Range<usize>, spot: Spot) {
        if y >= self.setup.max_side || columns.end > self.setup.max_side {
            self.work = self.work.max(MAX_WORK + 1);
            return;
        }
        self.work += self.rows.len().max(y + 1) - self.rows.len();
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        self.work += columns.end - columns.start.min(row.len());
        row.resize(row.len().max(columns.end), EMPTY);
        row[columns].fill(spot);
    }

    /// Erasing makes the picture no larger, unless it leaves a colour.
    fn erase(&mut self, y: usize, columns: Range<usize>) {
        let (_, paper) = self.pen.paints(self.setup.has_ice_colours);
        let drawn = self.rows.get(y).map_or(0, Vec::len);
        let coloured = self.setup.wrap.unwrap_or(drawn.max(super::DOS_WIDTH));
        let end = columns.end.min(if paper == Paint::BLACK { drawn } else { coloured });
        self.work += 1;
        if columns.start < end {
            self.fill(y, columns.start..end, Spot { paper, ..EMPTY });
        }
    }

    fn erase_in_line(&mut self, mode: u16) {
        let columns = match mode {
            0 => self.x..usize::MAX,
            1 => 0..self.x + 1,
            _ => 0..usize::MAX,
        };
        self.erase(self.y, columns);
    }

    fn erase_in_screen(&mut self, mode: u16) {
        let rows = match mode {
            0 => self.y + 1..self.rows.len(),
            1 => 0..self.y.min(self.rows.len()),
            _ => {
                let had_art = self.rows.drain(..).flatten().any(|spot| spot.glyph != ' ');
                self.lost.screens += usize::from(had_art);
                return self.move_to(0, 0);
            }
        };
        rows.for_each(|y| self.erase(y, 0..usize::MAX));
        self.erase_in_line(mode);
    }

    fn move_right(&mut self, columns: usize) {
        match self.setup.wrap {
            Some(width) if self.wraps && self.x + columns >= width => self.move_to(0, self.y + 1),
            _ => self.move_to(self.x + columns, self.y),
        }
    }

    fn move_to(&mut self, x: usize, y: usize) {
        let last_column = self.setup.wrap.map_or(self.setup.max_side, |width| width - 1);
        self.x = x.min(last_column);
        self.y = y.min(self.setup.max_side);
    }
}

impl Perform for Screen {
    fn print(&mut self, c: char) {
        if refusal(c).is_none() {
            return self.put(if c.is_whitespace() { ' ' } else { c });
        }
        self.lost.characters += 1;
        "? ".chars().take(c.width().unwrap_or(0)).for_each(|glyph| self.put(glyph));
    }

    fn execute(&mut self, code: u8) {
        match code {
            b'\n' => self.move_to(0, self.y + 1),
            b'\r' => self.x = 0,
            b'\t' => self.move_right(TAB_STOP - self.x % TAB_STOP),
            _ if self.setup.is_dos => self.put(code_page::glyph(code)),
            b'\x08' => self.x = self.x.saturating_sub(1),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, marks: &[u8], _: bool, action: u8) {
        let numbers: Vec<_> = params.iter().map(|param| param[0]).collect();
        let first = numbers.first().copied().unwrap_or(0);
        let count = usize::from(first.max(1));
        let (x, y) = (self.x, self.y);
        match (action, marks, &numbers[..]) {
            (b'm', [], _) => self.has_terminal_codes |= self.pen.set(params, &mut self.lost.styles),
            // PabloDraw's colours of 24 bits.
            (b't', [], &[0, r, g, b]) => self.pen.paper = Paint::exact([r, g, b]),
            (b't', [], &[1, r, g, b]) => self.pen.ink = Paint::exact([r, g, b]),
            (b'A', [], _) => self.move_to(x, y.saturating_sub(count)),
            (b'B', [], _) => self.move_to(x, y + count),
            (b'C', [], _) => self.move_right(count),
            (b'D', [], _) => self.move_to(x.saturating_sub(count), y),
            (b'E', [], _) => self.move_to(0, y + count),
            (b'F', [], _) => self.move_to(0, y.saturating_sub(count)),
            (b'G', [], _) => self.move_to(count - 1, y),
            (b'd', [], _) => self.move_to(x, count - 1),
            (b'H' | b'f', [], _) => {
                let column = numbers.get(1).map_or(0, |column| column.saturating_sub(1));
                self.move_to(column.into(), count - 1);
            }
            (b's', [], _) => self.saved = (x, y),
            (b'u', [], _) => (self.x, self.y) = self.saved,
            (b'J', [], _) => self.erase_in_screen(first),
            (b'K', [], _) => self.erase_in_line(first),
            (b'X', [], _) => self.erase(y, x..x + count),
            (b'b', [], _) => (0..count).for_each(|_| self.put(self.last_glyph)),
            (b'h' | b'l', _, [7]) => self.wraps = action == b'h',
            (b'h', b"?", [33]) => self.setup.has_ice_colours = true,
            // Other modes, and questions to the terminal, draw nothing.
            (b'h' | b'l' | b'n' | b'c', ..) => {}
            _ => _ = self.lost.codes.insert(action.into()),
        }
    }

    fn esc_dispatch(&mut self, marks: &[u8], _: bool, action: u8) {
        match (marks, action) {
            ([], b'7') => self.saved = (self.x, self.y),
            ([], b'8') => (self.x, self.y) = self.saved,
            // The end of a string, and the usual character set.
            ([], b'\\') | (b"(", b'B') => {}
            _ => _ = self.lost.codes.insert(action.into()),
        }
    }

    fn osc_dispatch(&mut self, params: &[&[u8]], _: bool) {
        self.has_terminal_codes = true;
        let [b"4", entries @ ..] = params else { return };
        for entry in entries.chunks_exact(2) {
            let index = String::from_utf8_lossy(entry[0]).parse::<u8>();
            let colour = pen::palette_colour(&String::from_utf8_lossy(entry[1]));
            if let (Ok(index), Some(colour)) = (index, colour) {
                self.palette[usize::from(index)] = colour;
            }
        }
    }
}
