//! An empty screen between two people at one keyboard, so that neither sees the other's map.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Client;
use crate::atlantis::client::Host;
use crate::atlantis::game::FactionId;
use crate::files::{Diagnostics, printable};
use crate::term::widgets::{self, ACCENT, Page, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, Scene, rest_cursor};

pub struct Handover {
    host: Host,
    seat: usize,
}

impl Handover {
    pub fn new(host: Host, seat: usize) -> Self {
        Self { host, seat }
    }

    /// Saves the seat's orders at once, which marks whose turn it is.
    fn sit(&self) -> Result<Client, Diagnostics> {
        let faction = FactionId(self.host.seats[self.seat].number);
        let mut client = Client::seated(self.host.clone(), faction)?;
        client.planner.save()?;
        Ok(client)
    }
}

impl Scene for Handover {
    fn actions(&self) -> Vec<Action> {
        vec![Action::CONFIRM]
    }

    fn update(&mut self, input: Input, _: &Context) -> Next {
        match input {
            Input::Action(Action::BACK) => {
                // At worst, those who have finished are asked again.
                drop(self.sit());
                Next::Back
            }
            Input::Action(Action::CONFIRM) | Input::Mouse(Mouse::Press, _) => match self.sit() {
                Ok(client) => Next::Replace(client.into_scene()),
                Err(faults) => Next::push(Page::faults("This cannot be opened", &faults)),
            },
            _ => Next::Stay,
        }
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let seats = &self.host.seats;
        let lines = [
            Line::raw("Pass the keyboard to"),
            Line::default(),
            Line::styled(printable(&seats[self.seat].name), ACCENT),
            Line::default(),
            Line::styled("The month is run when the last player ends it.", QUIET),
        ];
        let middle = Rect { y: area.height / 2 - 3, height: 5, ..area };
        widgets::lines(screen, middle, lines.map(Line::centered));
        rest_cursor(screen, (middle.x, middle.y + 2));
        widgets::title_line(
            screen,
            area,
            "Atlantis",
            &format!("player {} of {}", self.seat + 1, seats.len()),
        );
        let hints =
            [(Action::CONFIRM, "I am ready"), (Action::BACK, "leave"), (Action::HELP, "keys")];
        widgets::hint_line(screen, area, &hints, context);
    }

    fn drops_repeats(&self, _: Action) -> bool {
        true
    }
}
