//! The game master's report. It has every region, and so it is made a part at a time.

use super::build::skill_report;
use super::regions::Viewer;
use super::sight::Sight;
use super::{Perception, RegionReport, Report, Reporter};
use crate::atlantis::game::FactionId;
use crate::atlantis::parallel;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::lore;
use crate::files::Diagnostic;

/// The regions that one core lays out at a time, and those for each core whose text is held at once.
const PART: usize = 64;
const BATCH: usize = 12 * PART;

#[derive(Clone, Copy)]
pub enum Form {
    Text,
    Json,
}

/// Takes the pieces of a text in turn.
pub type Sink<'a> = &'a mut dyn FnMut(&str) -> Result<(), Diagnostic>;

impl Reporter<'_> {
    /// The game master's report, which also describes all that there is.
    pub fn write_for_master(&self, form: Form, put: Sink) -> Result<(), Diagnostic> {
        let rest = self.all_but_the_regions();
        let (opening, closing) = match form {
            Form::Text => (rest.opening().text, rest.closing().to_owned()),
            Form::Json => self.json_round_regions(&rest),
        };
        // With no details, a region is as the guards would see it with the keenest eyes.
        let eyes = Perception { observation: Viewer::KEENEST, ..Perception::default() };
        let keenest = Sight { eyes, ..Sight::default() };
        let viewer = match self.game.rules.settings.reports.gm_report_details {
            true => Viewer::ALL_SEEING,
            false => Viewer { sight: Some(&keenest), ..Viewer::ALL_SEEING },
        };
        let lay_out = |ids: &&[RegionId]| {
            let mut regions = ids.iter().map(|&id| self.region(id, viewer));
            match form {
                Form::Text => RegionReport::text(&mut regions),
                Form::Json => self.json_of_regions(&mut regions, ids[0] == RegionId(0)),
            }
        };

        put(&opening)?;
        for batch in self.game.region_ids().collect::<Vec<_>>().chunks(BATCH * parallel::threads())
        {
            let parts: Vec<_> = batch.chunks(PART).collect();
            parallel::map(&parts, lay_out).iter().try_for_each(|part| put(part))?;
        }
        put(&closing)
    }

    fn all_but_the_regions(&self) -> Report {
        let rules = &self.game.rules;
        let mut report = match rules.settings.reports.gm_report_details {
            true => self.without_regions(FactionId::GUARDS),
            false => Report::default(),
        };
        for (skill, _) in rules.all_skills() {
            let levels = 1..=rules.top_level();
            report.skills.extend(levels.map(|level| skill_report(rules, skill, level)));
        }
        report.items =
            lore::items_in_order(rules).into_iter().map(|it| lore::item(rules, it)).collect();
        let kinds = rules.all_structures();
        report.objects = kinds.map(|(kind, _)| lore::structure(rules, kind)).collect();
        report
    }
}
