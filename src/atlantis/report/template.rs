//! Next turn's order file, with the orders that carry over already in it.

use super::wrap::WrappedText;
use super::{Report, UnitLine, Whereabouts, blocks, sketch};
use crate::atlantis::game::{Slots, TemplateStyle, UnitId};
use crate::atlantis::rules::words::{Word, titled};
use crate::atlantis::sentence::Sentence;

impl Report {
    pub fn template(
        &self,
        style: TemplateStyle,
        password: Option<&str>,
        orders: &Slots<Vec<String>>,
    ) -> Option<String> {
        if style == TemplateStyle::Off {
            return None;
        }
        let mut wrapped = WrappedText::default();
        wrapped.prefix = Some(';');
        let password = password.map(|word| format!(" \"{word}\"")).unwrap_or_default();
        let format = titled(style.word());
        let number = self.faction.number;
        wrapped.text =
            format!("\nOrders Template ({format} Format):\n\n#atlantis {number}{password}\n");
        for region in &self.regions {
            let mut own = region.all_units().filter(|seen| seen.is_own).peekable();
            if own.peek().is_none() {
                continue;
            }
            wrapped.blank();
            let whereabouts = Whereabouts(&region.place, &region.town);
            if style == TemplateStyle::Map {
                wrapped.put("-".repeat(59));
                wrapped.put(whereabouts);
                sketch::lines(region).iter().for_each(|line| wrapped.put(line));
            } else {
                wrapped.compose(0, |line| line.put("*** ").put(whereabouts).put(" ***"));
            }
            for seen in own {
                let number = i64::from(seen.unit.number);
                wrapped.text += Sentence::of("\nunit ").put(number).put("\n").as_ref();
                if style != TemplateStyle::Short {
                    let unit = UnitLine { unit: &seen.unit, shows_faction: false };
                    wrapped.compose(0, |line| line.put(unit));
                }
                let lines = orders.get(UnitId(seen.unit.number)).map_or(&[][..], Vec::as_slice);
                // An order that was wrapped could not be sent back.
                for (depth, line) in blocks::depths(lines) {
                    wrapped.text.extend(std::iter::repeat_n("  ", depth));
                    wrapped.text += line;
                    wrapped.blank();
                }
            }
        }
        Some(wrapped.text + "\n#end\n\n")
    }
}
