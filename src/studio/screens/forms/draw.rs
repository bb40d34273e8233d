//! Lays out a form: its rows, a line of help, and the preview beside them or below.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::super::actions::{MENU, PLAY};
use super::actions::{ADD, CHANGE, COPY, FIND, FOLLOW, RETURN, VIEW};
use super::editor::FormEditor;
use super::file::Part;
use super::keys::{NEEDED, Sort};
use super::outline::{Entry, Field, Role};
use super::{preview, values};
use crate::engine::screens::sample::NARROW;
use crate::files::printable;
use crate::grid::Cell;
use crate::term::shared_actions::{SAVE, UNDO};
use crate::term::widgets::{self, ALARM, QUIET, TextEditor};
use crate::term::{Action, Context, rest_cursor};

/// The least that is left for the rows, beside a preview and above one.
const LEAST_COLUMNS: u16 = 40;
const LEAST_ROWS: u16 = 7;

/// Where the rows were last drawn, for the mouse.
#[derive(Default)]
pub struct Listing {
    area: Rect,
    /// The first line on show.
    top: usize,
    /// The row that each line belongs to.
    owners: Vec<usize>,
}

impl Listing {
    pub fn row_at(&self, at: Cell) -> Option<usize> {
        let area = Some(widgets::cells(self.area)).filter(|area| area.contains(at))?;
        self.owners.get(self.top + area.local(at).y as usize).copied()
    }
}

struct Panes {
    title: Rect,
    rows: Rect,
    help: Rect,
    preview: Rect,
}

/// A narrow preview stands on the right, and a wide one below. `wanted` is its size.
fn panes(area: Rect, wanted: Rect) -> Panes {
    let above_hints = area.height - 1;
    if wanted.width == area.width {
        let height = wanted.height.min(above_hints - LEAST_ROWS - 4);
        let help = Rect { y: above_hints - height - 3, height: 3, ..area };
        let preview = Rect { y: help.bottom(), height, ..area };
        return Panes {
            title: area,
            rows: Rect { y: 1, height: help.y - 1, ..area },
            help,
            preview,
        };
    }
    let width = wanted.width.min(area.width - LEAST_COLUMNS - 1);
    let left = Rect { width: area.width - width - 1, ..area };
    // The panel needs every row, so the title and the help make way for it.
    let is_tall = wanted.height > above_hints - 4;
    let (beside, lines) = if is_tall { (left, 5) } else { (area, 3) };
    let help = Rect { y: above_hints - lines, height: lines, ..beside };
    let (y, bottom) = if is_tall { (0, above_hints) } else { (1, help.y) };
    Panes {
        title: beside,
        rows: Rect { y: 1, height: help.y - 1, ..left },
        help,
        preview: Rect::new(left.width + 1, y, width, bottom - y),
    }
}

fn copy(from: &Buffer, part: Rect, screen: &mut Buffer, to: Rect) {
    for y in 0..part.height.min(to.height) {
        for x in 0..part.width.min(to.width) {
            if let Some(cell) = from.cell((part.x + x, part.y + y)) {
                screen[(to.x + x, to.y + y)] = cell.clone();
            }
        }
    }
}

impl FormEditor {
    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let subject = preview::subject(self.file.part, &self.spot.address);
        self.preview.follow(&self.file, subject, &self.setup, context);
        let picture = self.preview.picture.as_ref();
        if let Some(picture) = picture.filter(|_| self.is_viewing) {
            return copy(&picture.screen, area, screen, area);
        }

        let none = if self.file.part == Part::Talks { area.width } else { NARROW };
        let focus = picture.map_or(Rect::new(0, 0, none, 0), |picture| picture.focus);
        let panes = panes(area, focus);
        if panes.preview.x > 0 {
            widgets::bar(screen, Rect { x: panes.preview.x - 1, width: 1, ..panes.preview });
        }
        if let Some(picture) = picture {
            copy(&picture.screen, focus, screen, panes.preview);
        }
        let is_cut = panes.preview.x == 0 && panes.preview.height < focus.height;
        if is_cut {
            // The end of a box holds its choices, so it is the middle that goes.
            let height = panes.preview.height / 2;
            let end = Rect { y: focus.bottom() - height, height, ..focus };
            let place = Rect { y: panes.preview.bottom() - height, height, ..panes.preview };
            picture.into_iter().for_each(|picture| copy(&picture.screen, end, screen, place));
            let gap = Rect { x: 3, y: place.y - 1, width: area.width - 6, height: 1 };
            let words = format!("… {} shows all of it …", context.key_name(VIEW));
            widgets::wipe(screen, gap);
            widgets::lines(screen, gap, [Line::styled(words, QUIET).centered()]);
        }

        let unsaved = if self.file.is_unsaved() { " [unsaved]" } else { "" };
        let game = self.preview.sample.as_ref().map_or("", |sample| sample.title());
        widgets::title_line(screen, panes.title, &format!("{}{unsaved}", self.shown_name()), game);
        self.draw_help(screen, panes.help, context);
        self.draw_rows(screen, panes.rows);
        match &mut self.prompt {
            Some(prompt) => prompt.render(screen, context),
            None => widgets::named_hint_line(screen, area, &self.hints(context)),
        }
    }

    fn draw_rows(&mut self, screen: &mut Buffer, area: Rect) {
        let (lines, (column, line)) = self.lines(area.width);
        let owners: Vec<_> = lines.iter().map(|(owner, _)| *owner).collect();
        let height = usize::from(area.height);
        // What follows the cursor, such as its fault or the keys just opened, is kept in sight.
        let last = owners.iter().rposition(|&owner| owner == self.cursor).unwrap_or(line);
        let inside = self.rows[self.cursor + 1..].iter();
        let inside = inside.take_while(|row| row.depth > self.row().depth).count();
        let is_open = matches!(self.row().role, Role::Entry(_, true, _) | Role::Group(_, true));
        let wanted = (last + 1 + if is_open { inside.max(2) } else { 2 }).min(lines.len());
        let top = self.listing.top.min(lines.len().saturating_sub(height));
        let top = top.max(wanted.saturating_sub(height)).min(line.saturating_sub(1));
        let more = [(0, "↑", top > 0), (area.height - 1, "↓", top + height < lines.len())];
        widgets::lines(screen, area, lines.into_iter().skip(top).map(|(_, line)| line));
        for (y, mark, _) in more.into_iter().filter(|(_, _, has_more)| *has_more) {
            screen.set_string(area.right() - 1, area.y + y, mark, QUIET);
        }
        rest_cursor(screen, (area.x + column as u16, area.y + (line - top) as u16));
        self.listing = Listing { area, top, owners };
    }

    fn draw_help(&self, screen: &mut Buffer, area: Rect, context: &Context) {
        let elsewhere = self.preview.faults.iter().find(|fault| self.row_of(fault).is_none());
        let (text, style) = match (&self.message, elsewhere) {
            (Some(message), _) => message.clone(),
            (None, Some(fault)) => (fault.words.clone(), ALARM),
            (None, None) => (printable(&self.help(context)), Style::new()),
        };
        widgets::rule(screen, widgets::row(area, 0));
        let remark = match &self.preview.picture {
            _ if self.preview.is_behind => Some("The preview waits for the fault to be mended."),
            picture => picture.as_ref().and_then(|picture| picture.remark),
        };
        let inner = Rect::new(area.x + 1, area.y + 1, area.width - 2, area.height - 1);
        let mut lines = widgets::wrapped(&text, style, inner.width, "");
        match remark {
            Some(remark) if remark.len() + 4 <= area.width.into() => {
                screen.set_string(area.x + 2, area.y, format!(" {remark} "), QUIET);
            }
            Some(remark) => lines.extend(widgets::wrapped(remark, QUIET, inner.width, "")),
            None => {}
        }
        widgets::lines(screen, inner, lines);
    }

    fn help(&self, context: &Context) -> String {
        let order = || {
            format!(
                "{} and {} move it.",
                context.key_name(super::actions::EARLIER),
                context.key_name(super::actions::LATER)
            )
        };
        match &self.row().role {
            Role::Field(field) => format!("{}{}", field.key.help, fallback(field)),
            Role::Group(_, true) => {
                "Close this group, and it lists only the keys that are set.".into()
            }
            Role::Group(group, false) => {
                let tables = group.tables.iter().map(|table| &table.key);
                let names =
                    group.keys.iter().chain(tables).map(|key| key.name.trim_start_matches("on."));
                widgets::clipped(
                    &format!("Open it for: {}", names.collect::<Vec<_>>().join(", ")),
                    145,
                )
            }
            Role::AddKey(table) => table.key.help.to_owned(),
            Role::Entry(entry, ..) | Role::Add(entry) => match entry {
                Entry::Kind => "A kind of thing: a creature, an item, a lamp, a lever.".to_owned(),
                Entry::Player => "The player's kind.".to_owned(),
                Entry::Page => {
                    "A page of a dialogue, a menu or a shop. A script opens it with talk(\"name\")."
                        .to_owned()
                }
                Entry::Choice => format!("One answer on this page. {}", order()),
                Entry::Screen => "How the play screen is laid out, and its words.".to_owned(),
                Entry::PanelRow => format!("A row of the side panel. {}", order()),
            },
        }
    }

    fn hints(&self, context: &Context) -> Vec<(String, &'static str)> {
        let named = |(action, what): (Action, &'static str)| (context.key_name(action), what);
        if self.typing.is_some() {
            let new_line = self
                .field()
                .is_some_and(|it| it.key.sort.is_long())
                .then_some((TextEditor::NEW_LINE, "new line"));
            let back = (Action::BACK, "cancel; every printable key is text");
            return [(Action::CONFIRM, "done")]
                .into_iter()
                .chain(new_line)
                .chain([back])
                .map(named)
                .collect();
        }
        let mut hints = Vec::new();
        match &self.row().role {
            Role::Field(field) => {
                hints.push(named((CHANGE, "change")));
                let steps = field.key.sort == Sort::Number || !self.choices(field).is_empty();
                hints.extend(steps.then(|| ("←→".to_owned(), "step")));
                hints.extend(field.own.is_some().then(|| named((Action::DELETE, "unset"))));
            }
            Role::Entry(_, is_open, _) | Role::Group(_, is_open) => {
                hints.push(named((CHANGE, if *is_open { "close" } else { "open" })));
            }
            Role::Add(_) | Role::AddKey(_) => hints.push(named((CHANGE, "add"))),
        }
        let own: &[_] = match self.row().role {
            Role::Entry(Entry::Player | Entry::Screen, ..) | Role::Group(..) => &[(FIND, "find")],
            Role::Entry(..) => &[(ADD, "add"), (COPY, "copy"), (Action::DELETE, "delete")],
            _ => &[],
        };
        let follow = self.link().map(|(_, part)| match part {
            Part::Talks => (FOLLOW, "next page"),
            _ => (FOLLOW, "go to it"),
        });
        let back = (!self.trail.is_empty()).then_some((RETURN, "back"));
        let shared = [(SAVE, "save"), (PLAY, "play"), (UNDO, "undo"), (MENU, "commands")];
        hints.extend(
            follow.into_iter().chain(back).chain(own.iter().copied()).chain(shared).map(named),
        );
        hints
    }
}

/// A sentence on what holds without the key.
fn fallback(field: &Field) -> String {
    match (&field.inherited, field.key.usual) {
        (Some((_, from)), _) if field.own.is_none() => format!(" It is from {from}."),
        (Some((value, from)), _) => {
            let value = widgets::clipped(&values::typed(value, field.key.sort), 24);
            format!(" Without it: {value}, from {from}.")
        }
        (None, "" | NEEDED) => String::new(),
        (None, usual) => format!(" Default: {}.", usual.trim_end_matches('.')),
    }
}
