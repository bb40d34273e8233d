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
        ["width", "squares", "rooms", "doors", "pillars", "walls", "locks"].contains(&self.name())
    }
}

/// The list scrolls where the screen is too low for it, and its last line then counts the rest.
#[derive(Default)]
pub struct Panel {
    /// How many rows have gone off the top.
    above: usize,
}

impl Panel {
    /// What each line of `area` holds. A tall screen has gaps between the groups.
    fn lines(&self, area: Rect, settings: &Settings) -> Vec<Option<Row>> {
        let rows = Row::all(settings).into_iter();
        let gap = |row: Row| row.starts_group().then_some(None);
        let spaced: Vec<_> =
            rows.clone().flat_map(|row| gap(row).into_iter().chain([Some(row)])).collect();
        match usize::from(area.height) {
            room if spaced.len() <= room => spaced,
            room if rows.len() <= room => rows.map(Some).collect(),
            room => rows.skip(self.above).take(room.saturating_sub(1)).map(Some).collect(),
        }
    }

    pub fn hit(&self, area: Rect, at: Cell, settings: &Settings) -> Option<(Row, Part)> {
        let within = Some(widgets::cells(area)).filter(|area| area.contains(at))?;
        let Cell { x, y } = within.local(at);
        let lines = self.lines(area, settings);
        let Some(&row) = lines.get(y as usize) else {
            // A click on the count of the rest goes to the end that is out of sight.
            let rows = Row::all(settings);
            let ends = [*rows.last()?, Row::SEED];
            return ends.into_iter().find(|&end| !lines.contains(&Some(end))).zip(Some(Part::Name));
        };
        let part = match within.size.width - x {
            ..=2 => Part::More,
            3..=4 => Part::Less,
            5..=9 => Part::Value,
            _ => Part::Name,
        };
        Some((row?, part))
    }

    pub fn render(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        chosen: Row,
        settings: &Settings,
        seed: Seed,
    ) {
        let rows = Row::all(settings);
        let room = usize::from(area.height).saturating_sub(1).max(1);
        let place = rows.iter().position(|&row| row == chosen).unwrap_or(0);
        let most = place.min(rows.len().saturating_sub(room));
        self.above = self.above.max((place + 1).saturating_sub(room)).min(most);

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
        let lines = self.lines(area, settings);
        let hidden = rows.len() - lines.iter().flatten().count();
        let rest = match (hidden, self.above) {
            (0, _) => None,
            (_, 0) => Some(format!("  {hidden} more below")),
            (_, above) if above == hidden => Some(format!("  {hidden} more above")),
            (_, above) => Some(format!("  {above} more above, {} below", hidden - above)),
        };
        let shown = lines.iter().map(|row| row.map(line).unwrap_or_default());
        widgets::lines(screen, area, shown.chain(rest.map(|rest| Line::styled(rest, QUIET))));
        if let Some(y) = lines.iter().position(|&row| row == Some(chosen)) {
            rest_cursor(screen, (area.x, area.y + y as u16));
        }
    }
}
