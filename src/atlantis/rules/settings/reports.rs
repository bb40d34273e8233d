//! What reports show.

use std::ops::RangeInclusive;

use toml::Value;

use super::group;
use crate::atlantis::rules::words::{NAME_LIMIT, legal, words};

words!(ReportFormat { Text = "text", TextAndJson = "text-and-json" });

group! {
    ReportsSettings:
    /// What reports call the rules, which client programs go by. If empty, the world's name.
    ruleset_name: Option<String> = "";
    /// The version that reports give for the rules. If empty, the program's.
    ruleset_version: Option<String> = "";
    /// With text-and-json, every report is also written as JSON.
    report_format: ReportFormat = "text";
    /// Whether report.1 shows every region and unit.
    gm_report: bool = 1;
    /// Whether report.1 also has the battles, a line on each player, and all that units keep secret.
    gm_report_details: bool = 1;
    /// Whether a report ranks all that its faction has against what the other players have.
    faction_statistics: bool = 0;
    /// Whether the month's battles are told in the times.
    world_events: bool = 0;
    /// Whether a region that a unit passes through is reported, with its buildings and guards.
    transit_report: bool = 0;
    /// Whether a mage's skills count in a region that he sees from afar.
    improved_farsight: bool = 1;
    /// Whether a town shows that it wants an advanced item to those who have none there.
    markets_show_advanced_items: bool = 1;
    /// The skill that true seeing must match to see through a unit's illusions. If empty, any will do.
    illusion_skill: Option<String> = "";
    /// Whether a kind of structure is described to a faction that first sees one.
    describe_structures_seen: bool = 1;
    /// The order of items in the treasury and in descriptions. Those that it leaves out come last.
    item_order: Vec<String> = "";
}

/// A name that may be left empty.
impl super::values::Setting for Option<String> {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        match value.as_str() {
            Some("") => Ok(None),
            _ => String::read(value, range).map(Some),
        }
    }

    fn show(&self) -> String {
        self.clone().unwrap_or_default()
    }
}

/// Abbreviations in one string, with spaces between them.
impl super::values::Setting for Vec<String> {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        let text =
            value.as_str().ok_or("it must be abbreviations in quotes, as in \"LEAD SILV\"")?;
        Ok(text.split_whitespace().map(|word| legal(word, NAME_LIMIT)).collect())
    }

    fn show(&self) -> String {
        self.join(" ")
    }
}
