//! An animation's frames as a row, and the commands that work on whole frames.

use std::ops::Range;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::actions::{
    COPY_FRAME, DELETE_FRAME, EARLIER, LATER, MOTION, NEW_FRAME, NEXT_FRAME, PREVIOUS_FRAME, TIMING,
};
use super::animation::AnimationEditing;
use super::editor::Editor;
use crate::content::animation::styling::{MAX_DELAY_MS, frames_named};
use crate::grid::{Area, Cell, Grid};
use crate::studio::document::{Clip, Page, styling};
use crate::term::prompt::{Prompt, number};
use crate::term::widgets::{self, ACCENT, QUIET};
use crate::term::{Input, Mouse, Next};

/// Where it was last drawn, for the mouse.
#[derive(Default)]
pub struct Timeline {
    area: Area,
    first: usize,
    slot_width: usize,
}

impl Timeline {
    pub fn render(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        frames: &[Page],
        current: usize,
        loops: bool,
    ) {
        let summary = format!(
            " frame {} of {}, {} ms{} ",
            current + 1,
            frames.len(),
            frames[current].delay.as_millis(),
            if loops { ", loops" } else { "" }
        );
        let numbers = Rect { width: area.width - summary.len() as u16, ..area };
        self.slot_width = frames.len().to_string().len() + 2;
        let slots = usize::from(numbers.width) / self.slot_width;
        self.area = widgets::cells(numbers);
        self.first = current.saturating_sub(slots / 2).min(frames.len().saturating_sub(slots));
        let slot = |index: usize| {
            let digits = self.slot_width - 2;
            if index == current {
                Span::styled(
                    format!("[{:digits$}]", index + 1),
                    ACCENT.add_modifier(Modifier::REVERSED),
                )
            } else {
                Span::styled(format!(" {:digits$} ", index + 1), QUIET)
            }
        };
        screen.set_style(area, widgets::BAR);
        Line::raw(summary).right_aligned().render(area, screen);
        Line::from_iter((self.first..frames.len()).take(slots).map(slot)).render(numbers, screen);
    }
}

impl Editor<AnimationEditing> {
    /// Returns whether the input was used.
    pub(super) fn use_timeline(&mut self, input: &Input) -> bool {
        let frame = self.canvas.page;
        let count = self.document.pages().len();
        let timeline = &self.editing.timeline;
        match *input {
            Input::Action(NEXT_FRAME) => self.canvas.page = (frame + 1) % count,
            Input::Action(PREVIOUS_FRAME) => self.canvas.page = (frame + count - 1) % count,
            Input::Action(COPY_FRAME) => self.add_frame(self.page().clone()),
            Input::Action(NEW_FRAME) => self.add_frame(Page::new(
                Grid::new(self.page().size(), self.document.blank()),
                self.page().delay,
            )),
            Input::Action(DELETE_FRAME) => {
                let removed = self.document.remove_page(frame);
                self.attempt(removed);
            }
            Input::Action(action @ (EARLIER | LATER)) => {
                if let Some(other) = if action == LATER {
                    Some(frame + 1).filter(|&next| next < count)
                } else {
                    frame.checked_sub(1)
                } {
                    self.document.swap_pages(frame, other);
                    self.canvas.page = other;
                }
            }
            Input::Action(TIMING) => self.ask_for_timing(),
            Input::Action(MOTION) => self.ask_for_motion(),
            Input::Mouse(Mouse::Press | Mouse::Drag, place) if timeline.area.contains(place) => {
                self.canvas.page = (timeline.first
                    + timeline.area.local(place).x as usize / timeline.slot_width)
                    .min(count - 1);
            }
            _ => return false,
        }
        true
    }

    fn add_frame(&mut self, page: Page) {
        let added = self.document.insert_page(self.canvas.page + 1, page);
        self.canvas.page += usize::from(self.attempt(added));
    }

    fn frames(&self, text: &str) -> Result<Range<usize>, String> {
        let count = self.document.pages().len();
        frames_named(text, count)
            .ok_or_else(|| format!("Name a frame or a range of frames, within 1-{count}."))
    }

    fn ask_for_timing(&mut self) {
        let is_even = self.document.pages().iter().all(|page| page.delay == self.page().delay);
        let fields = [
            ("Delay in ms", self.page().delay.as_millis().to_string()),
            (
                "For frames",
                if is_even {
                    format!("1-{}", self.document.pages().len())
                } else {
                    (self.canvas.page + 1).to_string()
                },
            ),
            ("Loop", if self.settings().looping { "yes" } else { "no" }.to_owned()),
        ];
        self.ask(Prompt::form(
            "Timing",
            "Frames are one number, or a range such as 2-5.",
            fields,
            |editor: &mut Self, [delay, frames, loops], _| {
                let delay = number("The delay", delay, 1, MAX_DELAY_MS)?;
                let frames = editor.frames(frames)?;
                let loops = match loops.to_lowercase().as_str() {
                    "yes" | "y" => true,
                    "no" | "n" => false,
                    _ => return Err("Loop is yes or no.".to_owned()),
                };
                frames.for_each(|frame| {
                    editor.document.set_delay(frame, Duration::from_millis(delay as u64))
                });
                editor
                    .document
                    .set_text(0, &styling::with_looping(&editor.document.texts()[0], loops));
                Ok(Next::Stay)
            },
        ));
    }

    fn ask_for_motion(&mut self) {
        let fields = [
            ("Columns right", "1".to_owned()),
            ("Rows down", "0".to_owned()),
            ("For frames", format!("1-{}", self.document.pages().len())),
        ];
        let text = "Each frame of the range is shifted this much further than the one before. Negative is left or up.";
        self.ask(Prompt::form("Motion", text, fields, |editor: &mut Self, [dx, dy, frames], _| {
            let (dx, dy) = (number("Columns", dx, -1024, 1024)?, number("Rows", dy, -1024, 1024)?);
            let frames = editor.frames(frames)?;
            // One frame alone is shifted once; in a range, the first stays where it is.
            for (steps, frame) in (i32::from(frames.len() == 1)..).zip(frames) {
                let page = &editor.document.pages()[frame];
                let all = page.size().area();
                let clip = Clip::of(page, page.size().area());
                let is_cut = |(cell, tile): (Cell, &_)| {
                    *tile != editor.document.blank()
                        && !all.contains(cell.offset(dx * steps, dy * steps))
                };
                if clip.tiles.iter().any(is_cut) {
                    editor.say("Some of it has gone over the edge. Undo if that is not meant.");
                }
                editor.document.relocate(frame, all, &clip, Cell::new(dx * steps, dy * steps))?;
            }
            Ok(Next::Stay)
        }));
    }
}
