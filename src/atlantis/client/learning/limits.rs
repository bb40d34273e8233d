//! A faction's areas and limits, and the orders that its report shows the game to have.

use super::notes::Notes;
use super::prose::Mention;
use crate::atlantis::report::Report;
use crate::atlantis::rules::Transport;
use crate::atlantis::rules::words::Word;

/// The most numbers that a setting can list, and the largest of them.
const LONGEST_LIST: usize = 20;
const MOST_ALLOWED: i64 = 1_000_000;
const MOST_POINTS: i64 = 100;

pub fn note(notes: &mut Notes, report: &Report) {
    areas(notes, report);
    allowances(notes, report);
    orders(notes, report);
}

fn has_status(report: &Report, name: &str) -> bool {
    report.status.iter().any(|status| status.name == name)
}

fn areas(notes: &mut Notes, report: &Report) {
    let settings = &notes.base.settings.factions;
    let total: i64 = report.points.iter().map(|score| score.points).sum();
    if total > settings.faction_points {
        notes.settings.set("FACTION_POINTS", total.min(MOST_POINTS));
    }
    // An area with no points is left out of the heading, but its limit is still given.
    let is_martial =
        report.points.iter().any(|it| it.name == "Martial") || has_status(report, "Regions");
    if is_martial == settings.martial_points {
        notes.settings.0.remove("MARTIAL_POINTS");
    } else if is_martial || has_status(report, "Tax Regions") {
        notes.settings.set("MARTIAL_POINTS", is_martial);
    }
}

/// Each limit is that of the points that the faction has now. Those of other points stay a guess.
fn allowances(notes: &mut Notes, report: &Report) {
    let settings = &notes.base.settings;
    let lists: [(_, _, &[i64], &[&str]); 6] = [
        ("Regions", "MARTIAL_REGIONS", &settings.factions.martial_regions, &["Martial"]),
        ("Tax Regions", "TAX_REGIONS", &settings.factions.tax_regions, &["War", "Martial"]),
        ("Trade Regions", "TRADE_REGIONS", &settings.factions.trade_regions, &["Trade", "Martial"]),
        (
            "Quartermasters",
            "QUARTERMASTERS",
            &settings.factions.quartermasters,
            &["Trade", "Martial"],
        ),
        ("Mages", "MAGES", &settings.factions.mages, &["Magic"]),
        ("Apprentices", "APPRENTICES", &settings.magic.apprentices, &["Magic"]),
    ];
    for (name, setting, usual, areas) in lists {
        let Some(status) = report.status.iter().find(|status| status.name == name) else {
            continue;
        };
        let score = report.points.iter().find(|score| areas.contains(&score.name.as_str()));
        let points = score.map_or(0, |score| score.points as usize);
        let learned = notes.settings.0.get(setting).and_then(|it| it.clone().try_into().ok());
        let list: Vec<i64> = learned.unwrap_or_else(|| usual.into());
        if points < LONGEST_LIST && list.get(points).or(list.last()) != Some(&status.limit) {
            notes.settings.set(setting, amended(list, points, status.limit.min(MOST_ALLOWED)));
        }
    }
}

/// More points never allow less.
fn amended(mut list: Vec<i64>, points: usize, limit: i64) -> Vec<i64> {
    list.resize(list.len().max(points + 1), list.last().copied().unwrap_or(0));
    list[..points].iter_mut().for_each(|fewer| *fewer = limit.min(*fewer));
    list[points] = limit;
    list[points..].iter_mut().for_each(|more| *more = limit.max(*more));
    list
}

fn orders(notes: &mut Notes, report: &Report) {
    let base = notes.base;
    let tells = |words: &str| report.events.iter().any(|event| event.text.starts_with(words));
    let units = report.regions.iter().flat_map(|region| region.all_units());
    let details = units.filter_map(|seen| Some((&seen.unit, seen.unit.details.as_ref()?)));

    let ships_goods =
        has_status(report, "Quartermasters") || tells("Transports ") || tells("Distributes ");
    if ships_goods && !base.settings.has_quartermasters() {
        notes.settings.set("TRANSPORT", vec![Transport::Allowed.word()]);
    }
    let prepares = tells("Prepared item ") || details.clone().any(|(_, it)| it.prepared.is_some());
    if prepares && !base.settings.factions.use_prepare_command {
        notes.settings.set("USE_PREPARE_COMMAND", true);
    }
    if has_status(report, "Apprentices") && !base.has_apprentices() {
        for (_, skill) in base.skills.iter().filter(|(_, skill)| skill.apprentice) {
            notes.skill(Mention { count: None, name: &skill.name, abbr: &skill.abbr });
        }
    }
    let leader = &base[base.known.leader].abbr;
    let is_versatile = details.clone().any(|(unit, details)| {
        details.skills.len() > 1 && unit.items.iter().all(|goods| goods.label.abbr != *leader)
    });
    if is_versatile && base.settings.magic.skill_limit_nonleaders {
        notes.settings.set("SKILL_LIMIT_NONLEADERS", false);
    }
}
