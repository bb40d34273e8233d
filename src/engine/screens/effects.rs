//! Flashes and flights. They are drawn by the clock, and any key ends them.

use std::time::Duration;

use ratatui::style::{Modifier, Style};

use super::viewport::Canvas;
use crate::colour::Colour;
use crate::engine::world::{Event, World};
use crate::grid::Cell;
use crate::term::widgets::ACCENT;

const FLASH: Duration = Duration::from_millis(120);
const FLIGHT_A_CELL: Duration = Duration::from_millis(18);
const WOUND: Colour = Colour::hex(0xc42020);
const MOST: usize = 10_000;

#[derive(Default)]
pub struct Effects {
    marks: Vec<Mark>,
    now: Duration,
}

struct Mark {
    at: Cell,
    glyph: Option<char>,
    style: Style,
    shown: std::ops::Range<Duration>,
}

impl Effects {
    pub fn start(&mut self, event: &Event, world: &World, now: Duration) {
        self.now = now;
        let flash = |at: Cell, colour: Colour| {
            let style = Style::new()
                .fg(colour.into())
                .bg(Colour::NIGHT.into())
                .add_modifier(Modifier::REVERSED);
            Mark { at, glyph: None, style, shown: now..now + FLASH }
        };
        let marks: Vec<_> = match event {
            Event::Flashed(cells, colour) => cells.iter().map(|&at| flash(at, *colour)).collect(),
            Event::Attacked { target, .. } => vec![flash(world.thing(*target).at, WOUND)],
            &Event::Flew(from, to, glyph) => {
                let flight = (0..60).zip(from.line_to(to).into_iter().skip(1));
                let begins = |step| now + FLIGHT_A_CELL * step;
                flight
                    .map(|(step, at)| Mark {
                        at,
                        glyph: Some(glyph),
                        style: ACCENT,
                        shown: begins(step)..begins(step + 1),
                    })
                    .collect()
            }
            _ => return,
        };
        let room = MOST - self.marks.len();
        self.marks.extend(marks.into_iter().filter(|mark| world.in_view(mark.at)).take(room));
    }

    pub fn expire(&mut self, now: Duration) {
        self.now = now;
        self.marks.retain(|mark| now < mark.shown.end);
    }

    pub fn wake_at(&self) -> Option<Duration> {
        let change = |mark: &Mark| {
            if self.now < mark.shown.start { mark.shown.start } else { mark.shown.end }
        };
        self.marks.iter().map(change).min()
    }

    pub fn render(&self, canvas: &mut Canvas<'_>) {
        for mark in self.marks.iter().filter(|mark| mark.shown.contains(&self.now)) {
            canvas.put(mark.at, mark.glyph, mark.style);
        }
    }
}
