//! The right half of the screen: minimap, compass, what is under the cursor, inventory and log.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::words;
use crate::colour::Colour;
use crate::content::{KeyColour, Role};
use crate::engine::explore::Game;
use crate::engine::screens::viewport::chart;
use crate::english::counted;
use crate::files::{Diagnostic, Diagnostics};
use crate::grid::{Cell, Facing};
use crate::term::Context;
use crate::term::shared_actions::LOG;
use crate::term::widgets::{self, ACCENT, ALARM, Log, Minimap, Page, QUIET, RULE};

pub struct Panel<'a> {
    pub game: &'a Game,
    pub log: &'a Log,
    /// The cell being pointed at, if any. Otherwise the one ahead is described.
    pub cursor: Option<Cell>,
    /// Why the content on disk is not in use. It takes the minimap's place.
    pub faults: Option<&'a Diagnostics>,
}

impl Panel<'_> {
    /// Draws all but the bottom row, which is for hints.
    pub fn render(&self, screen: &mut Buffer, area: Rect, context: &Context) -> Minimap {
        let map_rows = 7 + (area.height - 24) / 2;
        let rows = [1, map_rows, 1, 3, 1, 1].map(Constraint::Length);
        let [_, map, rule, bearings, pack, log_rule, log, _] =
            Layout::vertical(rows.into_iter().chain([Constraint::Fill(1), Constraint::Length(1)]))
                .areas(area);
        let inset = |rect: Rect| Rect { x: rect.x + 1, width: rect.width - 1, ..rect };
        let game = self.game;

        let district = game
            .district(self.cursor.filter(|&cell| game.has_seen(cell)).unwrap_or(game.at()))
            .map(|index| game.map().notes().districts[index].name.clone());
        widgets::title_line(
            screen,
            area,
            &district.unwrap_or_else(|| game.map().name()),
            &game.at().to_string(),
        );
        let minimap = self.faults.map_or_else(
            || chart(screen, map, game, game.charted(), self.cursor, context.display()),
            |_| Minimap::default(),
        );
        if let Some(faults) = self.faults {
            let area = inset(map);
            let help = faults.iter().next().and_then(Diagnostic::help).unwrap_or_default();
            let mut lines = widgets::wrapped(&faults.brief(), ALARM, area.width, " ");
            lines.extend(widgets::wrapped(help, Style::new(), area.width, " "));
            lines.truncate(usize::from(area.height) - 1);
            lines.push(Line::styled(
                format!("Not reloaded; {} shows more.", context.key_name(LOG)),
                QUIET,
            ));
            widgets::lines(screen, area, lines);
        }
        for rect in [rule, log_rule] {
            widgets::rule(screen, rect);
        }
        self.compass(screen, inset(bearings));
        self.pack().render(inset(pack), screen);

        let subject = self.cursor.unwrap_or(game.at().step(game.facing()));
        let (name, detail) = if self.cursor == Some(game.at()) {
            ("you".to_owned(), String::new())
        } else {
            words::describe(game, subject, context)
        };
        let heading = self.cursor.map_or("Ahead".to_owned(), |cell| cell.to_string());
        let beside = Rect { x: bearings.x + 8, width: bearings.width - 8, ..bearings };
        let mut lines = vec![
            Line::from(vec![Span::styled("Facing ", QUIET), Span::raw(game.facing().compass())]),
            Line::from(vec![Span::styled(format!("{heading} "), QUIET), Span::raw(name)]),
        ];
        // A long description, such as a sign's, takes the log's place while it is pointed at.
        let is_long = Span::raw(&detail).width() > beside.width.into();
        if is_long && self.cursor.is_some() {
            widgets::lines(
                screen,
                inset(log),
                widgets::wrapped(&detail, Style::new(), log.width - 1, " "),
            );
        } else {
            lines.extend((!is_long).then(|| Line::styled(detail, QUIET)));
            self.log.render(screen, inset(log));
        }
        widgets::lines(screen, beside, lines);
        minimap
    }

    fn compass(&self, screen: &mut Buffer, area: Rect) {
        const RESTING: [char; 8] = ['N', '·', 'E', '·', 'S', '·', 'W', '·'];
        const POINTING: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
        let centre = widgets::cells(area).first.offset(2, 1);
        screen[(centre.x as u16, centre.y as u16)].set_char('+').set_style(RULE);
        for facing in Facing::ALL {
            let (dx, dy) = facing.delta();
            let (glyphs, style) =
                if facing == self.game.facing() { (POINTING, ACCENT) } else { (RESTING, QUIET) };
            screen[((centre.x + 2 * dx) as u16, (centre.y + dy) as u16)]
                .set_char(glyphs[facing as usize])
                .set_style(style);
        }
    }

    fn pack(&self) -> Line<'static> {
        let map = self.game.map();
        let found = &self.game.progress().found;
        let items = &map.notes().items;
        let bright = |text: String, colour: Colour| {
            Span::styled(text, Style::new().fg(colour.into()).add_modifier(Modifier::BOLD))
        };
        let mut line = Line::from(Span::styled("Pack ", QUIET));
        if !items.is_empty() {
            line.push_span(format!("{}/{} ", found.len(), items.len()));
        }
        for key in keys(self.game) {
            let material =
                map.materials().iter().find(|material| material.role == Some(Role::Key(key)));
            line.extend(
                material
                    .map(|material| bright(format!("{} ", material.character), material.colour)),
            );
        }
        line.extend(
            found
                .iter()
                .rev()
                .take(200)
                .map(|&index| bright(items[index].glyph.to_string(), items[index].colour)),
        );
        if line.spans.len() == 1 {
            line.push_span(Span::styled("empty", QUIET));
        }
        line
    }
}

fn keys(game: &Game) -> impl Iterator<Item = KeyColour> {
    KeyColour::ALL.into_iter().filter(|&key| game.keys().has(key))
}

/// The author's last words, over all that was found.
pub fn ending(game: &Game, context: &Context) -> Page {
    let notes = game.map().notes();
    let progress = game.progress();
    let mut page = Page::new("All found");
    page.add(
        format!(
            "\n    {}\n",
            notes
                .items
                .iter()
                .take(200)
                .flat_map(|item| [item.glyph, ' ', ' '])
                .collect::<String>()
        ),
        ACCENT,
    );
    page.add(
        format!("    {}", words::with_keys(notes.ending.as_deref().unwrap_or_default(), context)),
        ACCENT,
    );
    let ground = game.map().walkable();
    let seen =
        ground.cells().filter(|&cell| game.has_seen(cell)).count() * 100 / ground.count().max(1);
    page.add("", QUIET);
    page.add(
        format!(
            "    {} steps, {seen}% of {} seen, seed {}.",
            progress.steps,
            game.map().name(),
            progress.seed
        ),
        QUIET,
    );
    page
}

pub fn inventory(game: &Game, context: &Context) -> Page {
    let notes = game.map().notes();
    let progress = game.progress();
    let mut page = Page::new("Inventory");
    let tally = if notes.items.is_empty() {
        String::new()
    } else {
        format!("{} of {} found. ", progress.found.len(), notes.items.len())
    };
    page.add(
        format!(
            "{tally}{} in {}, seed {}.\n",
            counted(progress.steps, "step"),
            game.map().name(),
            progress.seed
        ),
        QUIET,
    );
    for key in keys(game) {
        page.add(format!("The {} key", key.name()), Style::new());
    }
    for item in progress.found.iter().map(|&index| &notes.items[index]) {
        page.add(
            format!("{} {}", item.glyph, item.name),
            Style::new().fg(item.colour.into()).add_modifier(Modifier::BOLD),
        );
        if !item.text.is_empty() {
            page.add(format!("  {}", words::with_keys(&item.text, context)), Style::new());
        }
    }
    if progress.found.is_empty() && keys(game).next().is_none() {
        page.add("You carry only your lantern.", Style::new());
    }
    for (count, sign) in
        notes.signs.iter().filter(|sign| progress.signs_read.contains(&sign.at)).enumerate()
    {
        if count == 0 {
            page.add("\nSigns you have read", ACCENT);
        }
        page.add(format!("  “{}”", words::with_keys(&sign.text, context)), Style::new());
    }
    page
}
