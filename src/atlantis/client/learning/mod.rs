//! Believes the reports of a game that is run elsewhere: what they show is laid over the rules.

mod items;
mod limits;
mod notes;
mod prose;
mod sightings;
mod skills;
#[cfg(test)]
mod tests;
mod units;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::atlantis::report::Report;
use crate::atlantis::rules::{Layer, Rules, SkillId};
use crate::content::Content;
use crate::files::Diagnostics;
use notes::{Extent, Notes};

/// The name of the layer of rules that comes from reports.
const LAYER: &str = "what the reports show";

pub struct Learned {
    pub rules: Arc<Rules>,
    /// Spells that can be cast, with words that these rules cannot check.
    pub strange_spells: BTreeSet<SkillId>,
}

/// `reports` come oldest first, so that the newest has the last word.
pub fn learn(base: &Rules, reports: &[&Report]) -> Learned {
    let mut notes = Notes::new(base);
    for report in reports {
        sightings::note(&mut notes, report);
        limits::note(&mut notes, report);
        report.items.iter().for_each(|text| items::note(&mut notes, text));
        report.objects.iter().for_each(|text| items::note_structure(&mut notes, text));
        report.skills.iter().for_each(|text| skills::note(&mut notes, text));
    }

    // Should the figures make no sense together, the names are still worth having.
    let layered = |extent| with(base, notes.text(extent));
    let layered = layered(Extent::Everything).or_else(|| layered(Extent::NamesOnly));
    let mut rules = layered.unwrap_or_else(|| base.clone());
    notes.bring_into_play(&mut rules);
    units::weigh(&mut rules, notes.unweighed(), reports);
    units::widen_limits(&mut rules, reports);

    let spells = notes.spells.iter().filter_map(|abbr| rules.skill(abbr));
    let strange_spells = spells.filter(|&spell| rules[spell].cast.is_none()).collect();
    Learned { rules: rules.into(), strange_spells }
}

fn with(base: &Rules, text: String) -> Option<Rules> {
    let layer = Layer { name: LAYER.into(), text, parts: Vec::new() };
    Rules::from_layers(base.layers.iter().cloned().chain([layer]).collect()).ok()
}

/// The rule set that has the name in the report's heading, or else the one that knows most of what
/// the report shows. Among equals it is the standard one.
pub fn rules_for(content: &Content, report: &Report) -> Result<Rules, Diagnostics> {
    let load = |name: &str| Rules::load(content, name.as_ref(), &[]);
    let standard = load(Rules::STANDARD)?;
    if title(&standard) == report.world {
        return Ok(standard);
    }
    let misfit = |rules: &Rules| {
        let mut notes = Notes::new(rules);
        sightings::note(&mut notes, report);
        limits::note(&mut notes, report);
        (title(rules) != report.world, notes.surprises())
    };
    // The variants of the standard rules share its name, and differ in what no report shows.
    let is_distinct = |rules: &Rules| title(rules) != title(&standard);
    let others = Rules::names(content).into_iter().filter_map(|name| load(&name).ok());
    let best = others.filter(is_distinct).min_by_key(misfit);
    Ok(best.filter(|best| misfit(best) < misfit(&standard)).unwrap_or(standard))
}

/// What the heading of a report calls these rules.
fn title(rules: &Rules) -> &str {
    rules.settings.reports.ruleset_name.as_ref().unwrap_or(&rules.settings.world.world_name)
}
