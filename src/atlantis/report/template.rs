//! Next turn's order file, with the orders that carry over already in it.

use super::wrap::WrappedText;
use super::{RegionReport, UnitLine, Whereabouts, blocks, sketch};
use crate::atlantis::game::{Slots, TemplateStyle, UnitId};
use crate::atlantis::rules::words::{Word, titled};
use crate::atlantis::sentence::Sentence;

pub struct Template<'a> {
    wrapped: WrappedText,
    style: TemplateStyle,
    orders: &'a Slots<Vec<String>>,
}

impl<'a> Template<'a> {
    pub fn start(
        faction: u32,
        style: TemplateStyle,
        password: Option<&str>,
        orders: &'a Slots<Vec<String>>,
    ) -> Self {
        let format = titled(style.word());
        let password = password.map(|word| format!(" \"{word}\"")).unwrap_or_default();
        let mut wrapped = WrappedText::default();
        wrapped.prefix = Some(';');
        wrapped.text =
            format!("\nOrders Template ({format} Format):\n\n#atlantis {faction}{password}\n");
        Self { wrapped, style, orders }
    }

    /// Adds the faction's units in a region of its report.
    pub fn add(&mut self, region: &RegionReport) {
        let wrapped = &mut self.wrapped;
        let mut own = region.all_units().filter(|seen| seen.is_own).peekable();
        if own.peek().is_none() {
            return;
        }
        wrapped.blank();
        let whereabouts = Whereabouts(&region.place, &region.town);
        if self.style == TemplateStyle::Map {
            wrapped.put("-".repeat(59));
            wrapped.put(whereabouts);
            sketch::lines(region).iter().for_each(|line| wrapped.put(line));
        } else {
            wrapped.compose(0, |line| line.put("*** ").put(whereabouts).put(" ***"));
        }
        for seen in own {
            let number = seen.unit.number;
            wrapped.text += Sentence::of("\nunit ").put(i64::from(number)).put("\n").as_ref();
            if self.style != TemplateStyle::Short {
                let unit = UnitLine { unit: &seen.unit, shows_faction: false };
                wrapped.compose(0, |line| line.put(unit));
            }
            let lines = self.orders.get(UnitId(number)).map_or(&[][..], Vec::as_slice);
            // An order that was wrapped could not be sent back.
            for (depth, line) in blocks::depths(lines) {
                wrapped.text.extend(std::iter::repeat_n("  ", depth));
                wrapped.text += line;
                wrapped.blank();
            }
        }
    }

    pub fn end(self) -> String {
        self.wrapped.text + "\n#end\n\n"
    }
}
