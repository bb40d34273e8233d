//! The month-long orders of those who stay put, and among them working and entertaining.

use std::collections::BTreeMap;

use super::building::Builders;
use super::{Turn, production, study};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::Month;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::sentence::Sentence;
use crate::random::shares;

/// The players' units in one region, in report order, each with its order if it was given one.
pub type Roster = [(UnitId, Option<Month>)];

/// All teaching comes before anything else, in any region.
pub fn run(turn: &mut Turn) {
    let mut classes = Vec::new();
    for region in turn.peopled() {
        let roster = take_roster(turn, region);
        if !roster.is_empty() {
            classes.push((region, study::teach(turn, &roster), roster));
        }
    }
    for (region, lessons, roster) in classes {
        turn.prefetch_from(region);
        for (id, _) in roster.iter().filter(|(_, month)| *month == Some(Month::Idle)) {
            turn.event(*id, Topic::Idle, "Sits idle.");
        }
        study::study(turn, &roster, &lessons);
        make_and_earn(turn, region, roster);
    }
}

fn take_roster(turn: &mut Turn, region: RegionId) -> Vec<(UnitId, Option<Month>)> {
    let mut ids = turn.game.in_report_order(region);
    ids.retain(|&id| turn.game[id].faction.is_player());
    let with_month = |id| (id, turn.plans.get_mut(id).and_then(|plan| plan.month.take()));
    ids.into_iter().map(with_month).collect()
}

fn make_and_earn(turn: &mut Turn, region: RegionId, roster: Vec<(UnitId, Option<Month>)>) {
    let mut builders = Builders::gather(turn, &roster);
    // Builders have gone into their buildings, which changes the order.
    let mut months: BTreeMap<_, _> = roster.into_iter().collect();
    let ids = turn.game.in_report_order(region).into_iter();
    let roster: Vec<_> = ids.filter_map(|id| months.remove_entry(&id)).collect();

    for (id, month) in &roster {
        start_work(turn, *id, month);
        builders.work(turn, *id);
    }
    builders.finish(turn);
    production::harvest(turn, region, &roster);
    work(turn, region, &roster);
    entertain(turn, region, &roster);
}

/// Does what needs no share of the region, and refuses what the region has none of.
fn start_work(turn: &mut Turn, id: UnitId, month: &Option<Month>) {
    let is_earning = *month == Some(Month::Entertain) || month.is_some() && is_work(turn, month);
    if is_earning && !turn.game.economy(turn.game[id].region).has_wages {
        turn.error(id, "Can't do that in this region.");
    }
    if let Some(Month::Produce { item, count }) = month.as_ref().filter(|_| !is_earning) {
        production::manufacture(turn, id, *item, *count);
    }
}

/// A unit with no order works, and so does one that is told to produce silver.
fn is_work(turn: &Turn, month: &Option<Month>) -> bool {
    match month {
        None | Some(Month::Work) => true,
        Some(Month::Produce { item, .. }) => *item == turn.rules.known.silver,
        _ => false,
    }
}

fn work(turn: &mut Turn, region: RegionId, roster: &Roster) {
    let economy = turn.game.economy(region);
    let workers = roster.iter().filter(|(_, month)| is_work(turn, month));
    let asked = workers.map(|&(id, _)| (id, turn.game[id].men(turn.rules) * economy.wage / 10));
    for (id, silver) in share_out(economy.most_wages, asked.collect()) {
        earn(turn, id, silver, Topic::Work, "working");
    }
}

fn entertain(turn: &mut Turn, region: RegionId, roster: &Roster) {
    let rules = turn.rules;
    let players = roster.iter().filter(|(_, month)| *month == Some(Month::Entertain));
    let asked = players.map(|&(id, _)| {
        let unit = &turn.game[id];
        let levels = unit.men(rules) * unit.entertainment(rules);
        (id, levels * rules.settings.economy.entertain_income)
    });
    for (id, silver) in share_out(turn.game.economy(region).entertainment, asked.collect()) {
        earn(turn, id, silver, Topic::Entertain, "entertaining");
        turn.practise(id, turn.game[id].showmanship(rules).1);
        turn.practise(id, rules.known.entertainment);
    }
}

/// Where the purse is empty, nobody is so much as told.
fn share_out(purse: i64, asked: Vec<(UnitId, i64)>) -> impl Iterator<Item = (UnitId, i64)> {
    let (ids, asked): (Vec<_>, Vec<_>) = asked.into_iter().filter(|_| purse > 0).unzip();
    ids.into_iter().zip(shares(purse, &asked))
}

fn earn(turn: &mut Turn, id: UnitId, silver: i64, topic: Topic, doing: &str) {
    turn.game[id].items.add(turn.rules.known.silver, silver);
    turn.discover(turn.game[id].faction, turn.rules.known.silver);
    let mut text = Sentence::of("Earns ");
    text.put(silver)
        .put(" silver ")
        .put(doing)
        .put(" in ")
        .region(turn.game, turn.game[id].region)
        .put(".");
    turn.event_at(id, topic, turn.game[id].region, text);
}
