//! Lays out the Explore screen, and points its camera.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::panel::Panel;
use super::viewport::Viewport;
use super::{EXPLORE, Explore, LOOK, Mode, TRAVEL, camera};
use crate::grid::{Area, Cell, Size};
use crate::term::widgets::{self, ACCENT};
use crate::term::{Action, Context};

/// The viewport, and the panel beyond the bar. Most of a wider screen goes to the viewport.
fn halves(screen: Size) -> (Rect, Rect) {
    let (width, height) = (screen.width.max(80) as u16, screen.height.max(24) as u16);
    let panel = (40 + (width - 80) / 3).min(64);
    (Rect::new(0, 0, width - panel - 1, height), Rect::new(width - panel, 0, panel, height))
}

fn viewport(context: &Context) -> Area {
    widgets::cells(halves(context.size()).0)
}

impl Explore {
    /// Where the player should be drawn. With the cursor out, that may be off the screen.
    pub(super) fn wanted_anchor(&self, context: &Context) -> Cell {
        let viewport = viewport(context);
        let leading = camera::leading(self.game.mask(), viewport.size);
        match &self.mode {
            // Leading through every bend of a path would make the screen lurch.
            Mode::Journeying(journey, _) if !journey.is_running() => viewport.centre(),
            Mode::Pointing(cursor, _) => {
                let (anchor, at) = (self.anchor.unwrap_or(leading), self.game.at());
                let (dx, dy) = (cursor.x - at.x, cursor.y - at.y);
                let on_screen = anchor.offset(dx, dy);
                let kept = if viewport.contains(on_screen) {
                    viewport.grown(-3, -2).clamp(on_screen)
                } else {
                    viewport.centre()
                };
                kept.offset(-dx, -dy)
            }
            _ => leading,
        }
    }

    /// Starts a pan if one is needed. The camera jumps instead where a pan would lose the player or the cursor.
    pub(super) fn aim_camera(&mut self, context: &Context) {
        let wanted = self.wanted_anchor(context);
        let pans = |anchor: &Cell| {
            viewport(context).contains(*anchor) && !matches!(self.mode, Mode::Pointing(..))
        };
        let anchor = self.anchor.filter(pans).unwrap_or(wanted);
        self.anchor = Some(anchor);
        self.pan_at = (anchor != wanted)
            .then(|| self.pan_at.unwrap_or(context.now() + self.game.world().rules.pan));
    }

    /// The map cell at a place on the screen, if that is in the viewport.
    pub(super) fn cell_under(&self, place: Cell, context: &Context) -> Option<Cell> {
        viewport(context).contains(place).then(|| self.first_cell().offset(place.x, place.y))
    }

    fn first_cell(&self) -> Cell {
        let anchor = self.anchor.unwrap_or_default();
        self.game.at().offset(-anchor.x, -anchor.y)
    }

    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        // The screen may have been resized since the last input.
        self.aim_camera(context);
        let (left, right) = halves(context.size());
        let shown = Area::new(self.first_cell(), widgets::cells(left).size);
        let recalls = matches!(self.mode, Mode::Pointing(..));
        Viewport { game: &self.game, theme: self.theme, display: context.display(), recalls }
            .render(screen, left, shown.first);
        widgets::bar(screen, Rect { x: left.width, width: 1, ..left });

        let mut cursor = self.hover.and_then(|place| self.cell_under(place, context));
        let position = |cell| {
            shown
                .contains(cell)
                .then(|| shown.local(cell))
                .map(|place| (place.x as u16, place.y as u16))
        };
        if let Mode::Pointing(cell, journey) = &self.mode {
            cursor = Some(*cell);
            let route =
                journey.iter().flat_map(|journey| journey.route()).filter(|&step| step != cell);
            for place in route.filter_map(|&step| position(step)) {
                screen[place].set_char('•').set_style(ACCENT);
            }
        }
        if let Some(place) = cursor.and_then(position) {
            screen[place].set_style(
                widgets::PLAIN.patch(ACCENT).patch(Style::new().add_modifier(Modifier::REVERSED)),
            );
        }

        self.minimap = Panel { game: &self.game, log: &self.log, cursor, faults: self.faults() }
            .render(screen, right, context);
        let hints: &[_] = match &mut self.mode {
            Mode::Walking => &[
                (LOOK, "look"),
                (EXPLORE, "explore"),
                (Action::BACK, "leave"),
                (TRAVEL, "travel"),
                (Action::HELP, "keys"),
            ],
            Mode::Journeying(..) => &[(Action::BACK, "or any key stops")],
            Mode::Pointing(_, Some(_)) => {
                &[(Action::CONFIRM, "go there"), (Action::NEXT, "next"), (Action::BACK, "back")]
            }
            Mode::Pointing(_, None) => {
                &[(Action::NEXT, "next place"), (Action::BACK, "back (no way there)")]
            }
            Mode::AskingToRestart(dialog) => {
                dialog.render(screen);
                &[(Action::CONFIRM, "choose"), (Action::BACK, "back")]
            }
        };
        widgets::hint_line(screen, right, hints, context);
    }
}
