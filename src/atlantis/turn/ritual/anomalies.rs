//! The months of the endgame: anomalies appear, altars empower themselves, and all are told.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{tell, tell_all};
use crate::atlantis::game::{Game, Reveal, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::Endgame;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::turn::Turn;
use crate::random::Dice;

pub fn stir(turn: &mut Turn, endgame: Endgame) {
    let settings = &turn.rules.settings.victory;
    for (region, _) in turn.game.altars(endgame.empowered_altar) {
        tell_of_altar(turn, region);
    }
    if i64::from(turn.game.turn) >= settings.altar_turn {
        empower_an_altar(turn, endgame);
    }
    for id in bearers(turn.game, endgame) {
        tell_of_bearer(turn, id);
    }
    let anomalies = anomalies(turn.game, endgame);
    for &(region, _) in &anomalies {
        let text = format!("A strange anomaly has been seen in {}.", turn.game.place_name(region));
        tell_all(turn, Topic::Anomaly, region, &text);
    }

    let drawn = turn.game.altars(endgame.empowered_altar).len() + entities(turn.game, endgame);
    let chance = settings.anomaly_percent + drawn as i64 * settings.anomaly_percent_more;
    if drawn + anomalies.len() < Endgame::ALTARS && turn.random.percent(chance) {
        raise_anomaly(turn, endgame);
    }
}

fn anomalies(game: &Game, endgame: Endgame) -> Vec<(RegionId, u32)> {
    game.structures_of(endgame.anomaly, game.region_ids())
}

/// The units that have entities, in report order.
fn bearers(game: &Game, endgame: Endgame) -> Vec<UnitId> {
    let units = game.region_ids().flat_map(|region| game.in_report_order(region));
    units.filter(|&id| game[id].items.count(endgame.entity) > 0).collect()
}

/// As far as there could be altars for them.
fn entities(game: &Game, endgame: Endgame) -> usize {
    let counts = game.units.iter().map(|(_, unit)| unit.items.count(endgame.entity));
    counts.fold(0, i64::saturating_add).min(Endgame::ALTARS as i64) as usize
}

fn tell_of_altar(turn: &mut Turn, region: RegionId) {
    let text = format!("The altar in {} is fully empowered.", turn.game.place_name(region));
    tell_all(turn, Topic::Anomaly, region, &text);
}

fn tell_of_bearer(turn: &mut Turn, id: UnitId) {
    let unit = &turn.game[id];
    let mut bearer = turn.game.label(id);
    if unit.reveal == Reveal::Faction {
        bearer = format!("{bearer}, {}", turn.game.faction_label(unit.faction));
    }
    let text = format!(
        "An imprisoned entity has been spotted in {} in the possession of {bearer}.",
        turn.game.place_name(unit.region)
    );
    tell_all(turn, Topic::Anomaly, unit.region, &text);
}

fn empower_an_altar(turn: &mut Turn, endgame: Endgame) {
    let waiting = turn.game.altars(endgame.altar);
    let Some((region, number)) = turn.random.pick(&waiting) else { return };
    if let Some(altar) = turn.game[region].structure_mut(number) {
        altar.transform(endgame.empowered_altar, turn.rules);
    }
    tell_of_altar(turn, region);
    if anomalies(turn.game, endgame).len() + entities(turn.game, endgame) >= waiting.len() {
        banish_farthest(turn, endgame);
    }
}

/// Takes away what no altar is left for: an anomaly if there is one, or else an entity.
fn banish_farthest(turn: &mut Turn, endgame: Endgame) {
    let game = &*turn.game;
    let centre = game.levels[Level::SURFACE].centre();
    let nearness = |region| Reverse(centre.and_then(|centre| game.distance(region, centre)));
    let anomaly = anomalies(game, endgame).into_iter().min_by_key(|&(region, _)| nearness(region));
    let bearer = bearers(game, endgame).into_iter().min_by_key(|&id| nearness(game[id].region));

    if let Some((region, number)) = anomaly {
        let witnesses: BTreeSet<_> = game.units_in(region).map(|(_, unit)| unit.faction).collect();
        let text = format!("The anomaly in {} vanishes.", game.place_name(region));
        turn.game.demolish(region, number);
        tell(turn, witnesses, Topic::Anomaly, region, &text);
    } else if let Some(id) = bearer {
        turn.game[id].items.take(endgame.entity, 1);
        let text = format!("{} vanishes suddenly.", turn.rules[endgame.entity].counted(1));
        turn.event(id, Topic::Anomaly, text);
    }
}

/// On open land of the surface that no one guards.
fn raise_anomaly(turn: &mut Turn, endgame: Endgame) {
    let game = &*turn.game;
    let is_open = |&region: &RegionId| {
        !game.is_water(region)
            && !game.is_annihilated(region)
            && game[region].town.is_none()
            && game.guards(region).next().is_none()
            && game[region].structures.iter().all(|it| it.kind != endgame.anomaly)
    };
    let sites = game.levels[Level::SURFACE].regions().filter(is_open);
    let Some(region) = turn.random.any_of(sites) else { return };
    if turn.game[region].build(endgame.anomaly, &turn.rules[endgame.anomaly].name).is_some() {
        let text = format!("A strange anomaly has appeared in {}.", turn.game.place_name(region));
        tell_all(turn, Topic::Anomaly, region, &text);
    }
}
