//! Lays out the Explore screen, and points its camera.

use ratatui::buffer::Buffer;

use super::panel::Panel;
use super::{EXPLORE, Explore, Mode, TRAVEL};
use crate::engine::screens::viewport::{Viewport, leading, panes};
use crate::launch::settings::Theme;
use crate::term::shared_actions::LOOK;
use crate::term::widgets::{self, ACCENT};
use crate::term::{Action, Context, rest_cursor};

impl Explore {
    pub(super) fn aim_camera(&mut self, context: &Context) {
        let viewport = widgets::cells(panes(context.size())[0]);
        let wanted = match &self.mode {
            Mode::Pointing(cursor, _) => {
                return self.camera.keep_in_view(*cursor, &self.game, context);
            }
            // Leading through every bend of a path would make the screen lurch.
            Mode::Journeying(journey, _) if !journey.is_running() => viewport.centre(),
            _ => leading(self.game.mask(), viewport.size),
        };
        self.camera.pan_to(wanted, self.settings.theme.get() == Theme::Dusk, &self.game, context);
    }

    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        // The screen may have been resized since the last input.
        self.aim_camera(context);
        let [left, bar, right] = panes(context.size());
        let shown = self.camera.shown(&self.game, context);
        let recalls = matches!(self.mode, Mode::Pointing(..));
        Viewport {
            game: &self.game,
            theme: self.settings.theme.get(),
            display: context.display(),
            recalls,
        }
        .render(screen, left, shown.first);
        widgets::bar(screen, bar);

        let mut cursor =
            self.hover.and_then(|place| self.camera.cell_under(place, &self.game, context));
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
            screen[place].set_style(widgets::CURSOR);
            rest_cursor(screen, place);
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
