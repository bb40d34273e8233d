//! Makes do with a report from a game whose races our rules lack.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::atlantis::report::{Label, Report};
use crate::atlantis::rules::{Layer, Rules};

/// `rules`, with each unknown race of the report as ordinary men. Without that its units would
/// seem empty, and could neither move nor study.
pub fn with_races_of(report: &Report, rules: Arc<Rules>) -> Arc<Rules> {
    let mut races = BTreeMap::new();
    for region in &report.regions {
        let is_local =
            |it: &&Label| region.people.as_ref().is_some_and(|people| people.race == it.name);
        let hired = region.for_sale.iter().map(|offer| &offer.label).filter(is_local);
        let own = region.all_units().filter(|seen| seen.is_own);
        let manless = own.filter(|seen| seen.unit.to_unit(&rules).men(&rules) == 0);
        let first_goods = manless.filter_map(|seen| Some(&seen.unit.items.first()?.label));
        races.extend(first_goods.chain(hired).map(|label| (&label.abbr, &label.name)));
    }
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
    races.retain(|abbr, name| rules.items.find(abbr).is_none() && is_plain(abbr) && is_plain(name));
    if races.is_empty() {
        return rules;
    }
    let top = rules.top_level();
    let rows = races.iter().map(|(abbr, name)| {
        format!("'{abbr}' = {{ name = '{name}', plural = '{name}', weight = 10, walk = 15, limit = {top} }}\n")
    });
    let text = format!("version = 1\n[races]\n{}", rows.collect::<String>());
    let layers = rules.layers.iter().cloned().chain([Layer {
        name: "report".into(),
        text,
        parts: Vec::new(),
    }]);
    Rules::from_layers(layers.collect()).map_or(rules, Arc::new)
}
