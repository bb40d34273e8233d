//! One side of a battle as it is drawn: front rank first, each with its health and what the last
//! round did to it.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::draw::gauge;
use super::words::padded;
use crate::crawl::battle;
use crate::crawl::data::Rank;
use crate::term::widgets::{self, ACCENT, ALARM, QUIET, clipped};

/// The columns that a name and its gauge share.
const ROOM: usize = 23;
const LONGEST_NAME: usize = ROOM - 1;
/// Where the gauges start. Long names push them all along, as far as this allows.
const GAUGES_FROM: [usize; 2] = [16, 20];

pub struct Ranks<'a> {
    pub names: Vec<&'a str>,
    pub now: &'a battle::Line,
    pub before: &'a battle::Line,
}

impl Ranks<'_> {
    /// A name too long for one row runs over several. It is cut only if they come to more than `most`.
    pub fn lines(&self, most: usize) -> Vec<Line<'static>> {
        let whole = self.lines_with(|name| {
            let rows = widgets::wrapped(name, Style::new(), LONGEST_NAME as u16, " ");
            rows.iter().map(Line::to_string).collect()
        });
        if whole.len() <= most {
            return whole;
        }
        self.lines_with(|name| vec![clipped(name, LONGEST_NAME)])
    }

    fn lines_with(&self, rows_of: impl Fn(&str) -> Vec<String>) -> Vec<Line<'static>> {
        let [least, most] = GAUGES_FROM;
        let widths = self.names.iter().map(|name| name.width() + 1);
        let column = widths.filter(|&width| width <= most).fold(least, usize::max);

        let mut lines = Vec::new();
        for (rank, mut label) in [(Rank::Front, "front"), (Rank::Back, "back")] {
            let places = 0..self.now.fighters.len();
            for place in places.filter(|&place| self.now.fighters[place].rank == rank) {
                let style = if self.now.health[place] == 0 { QUIET } else { Style::new() };
                for (row, name) in rows_of(self.names[place]).iter().enumerate() {
                    let width = column.max(name.width() + 1);
                    let mut line = Line::from(vec![
                        Span::styled(format!(" {:<6}", std::mem::take(&mut label)), QUIET),
                        Span::styled(padded(name, width), style),
                    ]);
                    if row == 0 {
                        line.extend(self.health(place, ROOM - width));
                    }
                    lines.push(line);
                }
            }
        }
        lines
    }

    fn health(&self, place: usize, gauge_width: usize) -> [Span<'static>; 3] {
        let health = self.now.health[place];
        let state = match health {
            0 => " down".to_owned(),
            _ if self.now.poison[place] > 0 => format!("{health:>4}p"),
            _ => format!("{health:>4} "),
        };
        let change = health - self.before.health[place];
        let shown = if change == 0 { String::new() } else { format!("{change:+}") };
        [
            gauge(health, self.now.fighters[place].stats.health, gauge_width as i32),
            Span::raw(state),
            Span::styled(format!("{shown:>4}"), if change < 0 { ALARM } else { ACCENT }),
        ]
    }
}
