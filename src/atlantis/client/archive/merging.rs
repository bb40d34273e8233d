//! Makes one map of many reports.

use std::collections::HashMap;
use std::path::PathBuf;

use super::author;
use crate::atlantis::client::Chart;
use crate::atlantis::report::{Place, Report};

/// Two reports are of different games if more than one in so many of the hexes that both show
/// differ in their province.
const TOLERANCE: usize = 5;

/// A level, x and y.
type HexKey = (String, i32, i32);

/// The provinces of a game's hexes. Many games share the name of their world, so it is these that
/// tell one from another.
pub struct Places {
    world: String,
    provinces: HashMap<HexKey, String>,
}

impl Places {
    pub fn of(report: &Report) -> Self {
        let mut places = Self { world: report.world.clone(), provinces: HashMap::new() };
        places.add(report);
        places
    }

    fn add(&mut self, report: &Report) {
        self.provinces.extend(shown(report).map(|place| (key(place), place.province.to_string())));
    }

    pub fn fit(&self, report: &Report) -> bool {
        let agrees = |place: &Place| Some(place.province == *self.provinces.get(&key(place))?);
        let shared: Vec<_> = shown(report).filter_map(agrees).collect();
        let differing = shared.iter().filter(|&&agrees| !agrees).count();
        report.world == self.world && differing * TOLERANCE <= shared.len()
    }
}

fn key(place: &Place) -> HexKey {
    (place.level.to_string(), place.x, place.y)
}

fn shown(report: &Report) -> impl Iterator<Item = &Place> {
    let exits = report.regions.iter().flat_map(|region| &region.exits).map(|exit| &exit.place);
    report.regions.iter().map(|region| &region.place).chain(exits)
}

/// Whether two factions' reports of one month differ on what a faction is called, or on where a
/// unit is. That tells games apart even where they share no hex.
fn contradict(one: &Report, other: &Report) -> bool {
    one.date == other.date
        && author(one) != author(other)
        && (differ(faction_names(one), faction_names(other))
            || differ(unit_places(one), unit_places(other)))
}

fn differ<T: PartialEq>(one: HashMap<u32, T>, other: HashMap<u32, T>) -> bool {
    one.iter().any(|(number, ours)| other.get(number).is_some_and(|theirs| theirs != ours))
}

/// Word by word, since mail may wrap a name anew.
fn faction_names(report: &Report) -> HashMap<u32, Vec<&str>> {
    let named = report.attitudes.iter().map(|it| &it.faction).chain([&report.faction]);
    named.map(|it| (it.number, it.name.split_whitespace().collect())).collect()
}

fn unit_places(report: &Report) -> HashMap<u32, HexKey> {
    let mut places = HashMap::new();
    for region in &report.regions {
        places.extend(region.all_units().map(|seen| (seen.unit.number, key(&region.place))));
    }
    places
}

/// The reports that are of the same game as `own`, one for each faction and month and the oldest
/// first, and the files of those that are of another game with the same name.
pub fn of_one_game(own: &Report, mut all: Vec<(PathBuf, Report)>) -> (Vec<Report>, Vec<PathBuf>) {
    let mut places = Places::of(own);
    let mut kept = Vec::<Report>::new();
    let mut strays = Vec::new();
    // The faction's own come first, the newest of them before all, and are the measure of the rest.
    all.reverse();
    all.sort_by_key(|(_, report)| author(report) != author(own));
    for (path, report) in all.into_iter().filter(|(_, report)| report.world == own.world) {
        let is_refuted = kept.iter().chain([own]).any(|other| contradict(other, &report));
        if places.fit(&report) && !is_refuted {
            places.add(&report);
            kept.push(report);
        } else {
            strays.push(path);
        }
    }
    kept.sort_by_key(|report| (report.date, author(report) == author(own), author(report)));
    kept.dedup_by_key(|report| (report.date, author(report)));
    (kept, strays)
}

/// The newest sighting of a hex wins, but where the faction is, it trusts its own eyes.
pub fn chart(own: &Report, others: &[Report]) -> Chart {
    let mut chart = Chart::default();
    for report in others {
        match author(report) == author(own) {
            true => chart.learn(report),
            false => chart.learn_from_ally(report, &own.faction),
        }
    }
    chart.learn(own);
    chart
}
