//! The messages so far.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::term::widgets::{self, Page, QUIET};

const MOST: usize = 500;

#[derive(Default)]
pub struct Log {
    messages: VecDeque<(String, Style)>,
    /// How many of the newest belong to the latest happening.
    fresh: usize,
    /// Whether the next message starts a new happening.
    turned: bool,
}

impl Log {
    /// Lets what is there grow old once there is something newer.
    pub fn turn_page(&mut self) {
        self.turned = true;
    }

    pub fn add(&mut self, text: impl Into<String>, style: Style) {
        let text = text.into();
        if std::mem::take(&mut self.turned) {
            self.fresh = 0;
        }
        if self.messages.back().is_some_and(|(last, _)| *last == text) {
            self.fresh = self.fresh.max(1);
            return;
        }
        if self.messages.len() == MOST {
            self.messages.pop_front();
        }
        self.messages.push_back((text, style));
        self.fresh += 1;
    }

    /// The newest messages that fit whole. If the newest alone does not, its start.
    pub fn render(&self, screen: &mut Buffer, area: Rect) {
        let mut shown: Vec<Line<'_>> = Vec::new();
        for (age, (text, style)) in self.messages.iter().rev().enumerate() {
            let lines = widgets::wrapped(
                text,
                if age < self.fresh { *style } else { QUIET },
                area.width,
                " ",
            );
            if age > 0 && shown.len() + lines.len() > area.height.into() {
                break;
            }
            shown.splice(0..0, lines);
        }
        widgets::lines(screen, area, shown);
    }

    pub fn page(&self) -> Page {
        let mut page = Page::new("Messages");
        self.messages.iter().for_each(|(text, style)| page.add(text, *style));
        page.scroll_to_end();
        page
    }
}
