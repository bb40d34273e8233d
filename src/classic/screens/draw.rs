//! Where each part of the lab goes, and the lines round the map.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;

use super::actions::*;
use super::{Lab, panel};
use crate::grid::{Cell, Size};
use crate::mapgen::classic::missions::Drawn;
use crate::mapgen::classic::{MATERIALS, Stage};
use crate::term::widgets::{self, ACCENT, ALARM, QUIET};
use crate::term::{Action, Context};

const WIDEST_TAB: u16 = 24;
const ROOM_FOR_ALL_HINTS: u16 = 116;

pub struct Layout {
    pub panel: Rect,
    tabs: [Rect; 4],
    map: Rect,
    status: Rect,
}

impl Layout {
    pub fn of(screen: Size) -> Self {
        let x = panel::WIDTH + 1;
        let height = (screen.height as u16).saturating_sub(2);
        let width = (screen.width as u16).saturating_sub(x);
        let tab = (width / 4).min(WIDEST_TAB);
        Self {
            panel: Rect::new(0, 1, panel::WIDTH, height),
            tabs: [0, 1, 2, 3].map(|index| Rect::new(x + index * tab, 1, tab, 2)),
            map: Rect::new(x, 3, width, height.saturating_sub(4)),
            status: Rect::new(x + 1, height.saturating_sub(1), width.saturating_sub(1), 2),
        }
    }

    pub fn stage_at(&self, at: Cell) -> Option<Stage> {
        Stage::ALL.into_iter().find(|&stage| widgets::cells(self.tabs[stage as usize]).contains(at))
    }
}

impl Lab {
    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let layout = Layout::of(context.size());
        let mut detail = self.level.cells.size().to_string();
        if let Some(drawn) = &self.drawn {
            describe(screen, layout.panel, drawn);
        } else {
            self.panel.render(screen, layout.panel, self.row, &self.settings, self.seed);
            for (stage, tab) in Stage::ALL.into_iter().zip(layout.tabs) {
                self.tab(screen, tab, stage);
            }
            detail = format!("seed {}  {detail}", self.seed);
        }
        widgets::bar(screen, Rect { x: panel::WIDTH, width: 1, ..layout.panel });
        let (map, materials) = match &self.drawn {
            Some(drawn) => (layout.map.union(layout.tabs[0]), drawn.map.materials()),
            None => (layout.map, &*MATERIALS),
        };
        self.view.render(screen, map, &self.shown, materials, context.display());
        self.status(screen, layout.status, context);
        let title = format!("Map lab  {}", self.origin);
        // The seed is what makes a map again, so a long title gives way to it.
        let room = usize::from(area.width).saturating_sub(detail.len() + 4);
        widgets::title_line(screen, area, &String::from_iter(title.chars().take(room)), &detail);
        match &mut self.prompt {
            Some(prompt) => prompt.render(screen, context),
            None => self.hints(screen, context),
        }
    }

    /// A stage's name, over what it placed against what was asked.
    fn tab(&self, screen: &mut Buffer, area: Rect, stage: Stage) {
        let placed = self.level.placed(stage);
        let asked = stage.asked(&self.settings);
        let style = if stage > self.stage { QUIET } else { Style::new() };
        let name = match stage == self.stage {
            true => {
                Line::styled(format!("› {}", stage.name()), ACCENT.add_modifier(Modifier::REVERSED))
            }
            false => Line::styled(format!("  {}", stage.name()), style),
        };
        let tally = self.level.tally(stage, &self.settings);
        let tally = match placed < asked {
            true => Line::styled(format!("! {tally}"), ALARM),
            false => Line::styled(format!("  {tally}"), QUIET),
        };
        widgets::lines(screen, area, [name, tally]);
    }

    fn status(&self, screen: &mut Buffer, area: Rect, context: &Context) {
        if let Some((message, style)) = &self.message {
            // A long message takes rows from the map rather than being cut.
            let lines = widgets::wrapped(message, *style, area.width, "");
            let extra = lines.len().clamp(2, 8) as u16 - 2;
            let area = Rect { y: area.y - extra, height: area.height + extra, ..area };
            widgets::wipe(screen, area);
            return widgets::lines(screen, area, lines);
        }
        let [zoom_in, zoom_out] = [ZOOM_IN, ZOOM_OUT].map(|action| context.key_name(action));
        let view = match (self.view.shows_all(), self.view.is_close_up()) {
            _ if !self.settings.uses(self.row.name()) && self.row.name().starts_with("lock") => {
                "The other settings leave it nothing to act on.".to_owned()
            }
            _ if !self.settings.uses(self.row.name()) => {
                "It has nothing to act on while the count is 0.".to_owned()
            }
            (true, true) => String::new(),
            (true, false) => format!("All of the map, drawn small. {zoom_in} zooms in."),
            (false, _) => format!("Part of the map. {zoom_out} zooms out; Shift-arrows pan."),
        };
        let help = if self.drawn.is_some() { "" } else { self.row.help() };
        widgets::lines(screen, area, [Line::raw(help), Line::styled(view, QUIET)]);
    }

    fn hints(&self, screen: &mut Buffer, context: &Context) {
        let change =
            format!("{}/{}", context.key_name(Action::LEFT), context.key_name(Action::RIGHT));
        let first = [(NEW_SEED, "seed"), (NEXT_STAGE, "stage"), (WALK, "walk")];
        let more = [
            (NEXT_TYPE, "type"),
            (PRESETS, "presets"),
            (LOAD, "load"),
            (SAVE_MAP, "save"),
            (EDIT, "edit"),
        ];
        let last = [(MENU, "commands"), (Action::BACK, "back"), (Action::HELP, "keys")];
        let more = match self.drawn {
            _ if screen.area.width >= ROOM_FOR_ALL_HINTS => &more[..],
            Some(_) => &more[2..],
            None => &[],
        };
        let rest = first.iter().chain(more).chain(&last).filter(|(action, _)| self.offers(action));
        let mut named = Vec::from_iter(self.drawn.is_none().then_some((change, "change")));
        named.extend(rest.map(|&(action, what)| (context.key_name(action), what)));
        widgets::named_hint_line(screen, screen.area, &named);
    }
}

/// In place of the settings: what a Static mission is, and what reading it took.
fn describe(screen: &mut Buffer, panel: Rect, drawn: &Drawn) {
    let area = Rect { x: panel.x + 1, width: panel.width - 2, ..panel };
    let about = "A Static mission. Its map is drawn, so it has no settings.";
    let mut lines = widgets::wrapped(about, Style::new(), area.width, "");
    for remark in &drawn.remarks {
        lines.push(Line::default());
        lines.extend(widgets::wrapped(&format!("Note: {remark}."), QUIET, area.width, ""));
    }
    widgets::lines(screen, area, lines);
}
