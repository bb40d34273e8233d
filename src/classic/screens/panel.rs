//! The list of settings.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::grid::Cell;
use crate::mapgen::classic::{FIELDS, Field, Settings};
use crate::random::Seed;
use crate::term::rest_cursor;
use crate::term::widgets::{self, ACCENT, QUIET, RULE};

pub const WIDTH: u16 = 27;
/// The columns for a name and its value, between the mark and the two buttons.
const TEXT: usize = WIDTH as usize - "> ".len() - " - +".len();

/// The seed, or a setting by its place from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row(usize);

/// What a click is on.
#[derive(Clone, Copy)]
pub enum Part {
    Name,
    Less,
    Value,
    More,
}

impl Row {
    pub const SEED: Self = Self(0);

    /// The seed, then each setting that the generator takes.
    fn all(settings: &Settings) -> Vec<Self> {
        (0..=FIELDS.len()).map(Self).filter(|row| settings.generator.takes(row.name())).collect()
    }

    pub fn moved(self, by: isize, settings: &Settings) -> Self {
        let rows = Self::all(settings);
        let place = rows.iter().position(|&row| row == self).unwrap_or(0);
        rows[(place + rows.len()).saturating_add_signed(by) % rows.len()]
    }

    /// `None` for the seed.
    pub fn field(self) -> Option<Field> {
        self.0.checked_sub(1).map(|index| FIELDS[index])
    }

    pub fn name(self) -> &'static str {
        self.field().map_or("seed", |field| field.name)
    }

    pub fn help(self) -> &'static str {
        self.field().map_or("The same seed and settings make the same map", |field| field.help)
    }

    pub fn value(self, settings: &Settings, seed: Seed) -> String {
        match self.field().map(|field| field.shown(settings)).as_deref() {
            None => seed.to_string(),
            Some("true") => "on".to_owned(),
            Some("false") => "off".to_owned(),
            Some(number) => number.to_owned(),
        }
    }

    fn starts_group(self) -> bool {
        ["width", "squares", "rooms", "doors", "pillars", "walls"].contains(&self.name())
    }
}

/// What each line of `area` holds. A tall screen has gaps between the groups.
fn lines(area: Rect, settings: &Settings) -> Vec<Option<Row>> {
    let rows = Row::all(settings).into_iter();
    let gap = |row: Row| row.starts_group().then_some(None);
    let spaced: Vec<_> =
        rows.clone().flat_map(|row| gap(row).into_iter().chain([Some(row)])).collect();
    if spaced.len() <= area.height.into() { spaced } else { rows.map(Some).collect() }
}

pub fn hit(area: Rect, at: Cell, settings: &Settings) -> Option<(Row, Part)> {
    let within = Some(widgets::cells(area)).filter(|area| area.contains(at))?;
    let Cell { x, y } = within.local(at);
    let row = (*lines(area, settings).get(y as usize)?)?;
    let part = match within.size.width - x {
        ..=2 => Part::More,
        3..=4 => Part::Less,
        5..=9 => Part::Value,
        _ => Part::Name,
    };
    Some((row, part))
}

pub fn render(screen: &mut Buffer, area: Rect, chosen: Row, settings: &Settings, seed: Seed) {
    let line = |row: Row| {
        let (mark, style, buttons) = match row {
            _ if row == chosen => ('›', ACCENT.add_modifier(Modifier::REVERSED), Style::new()),
            _ if settings.uses(row.name()) => (' ', Style::new(), RULE),
            _ => (' ', QUIET, RULE),
        };
        let mut value = row.value(settings, seed);
        let room = TEXT - row.name().len() - 1;
        if value.len() > room {
            value.replace_range(room - 1.., "…");
        }
        let text = Span::raw(format!("{mark} {} {value:>room$}", row.name()));
        Line::from(vec![text, Span::styled(" - +", buttons)]).style(style)
    };
    widgets::lines(
        screen,
        area,
        lines(area, settings).into_iter().map(|row| row.map(line).unwrap_or_default()),
    );
    if let Some(y) = lines(area, settings).into_iter().position(|row| row == Some(chosen)) {
        rest_cursor(screen, (area.x, area.y + y as u16));
    }
}
