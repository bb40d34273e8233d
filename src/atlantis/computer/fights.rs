//! Whom to attack where the faction already stands.

use super::band::Task;
use super::camp::Camp;
use super::sighting::{self, Side, Stranger};
use super::state::FactionState;
use crate::atlantis::rules::Mode;

/// An army that would beat this percentage of its enemy marches on in the same month.
const WALKOVER: i64 = 400;

pub fn pick(state: &FactionState, camps: &mut [Camp]) {
    for camp in camps {
        let is_passing =
            camp.bands.iter().any(|it| it.fights() && matches!(it.task, Task::Travel(_)));
        if camp.is_afloat || camp.is_in_nexus() || is_passing {
            continue;
        }
        let soldiers = (0..camp.bands.len()).filter(|&it| camp.bands[it].taxers(camp.rules) > 0);
        let Some(leader) = soldiers.max_by_key(|&it| camp.bands[it].taxers(camp.rules)) else {
            continue;
        };
        let Some(foe) = target(state, camp) else { continue };
        let number = foe.number;
        let foes = sighting::defenders(foe, &camp.strangers);
        camp.target = Some(number);
        camp.is_engaged = !camp.force().beats(&foes, WALKOVER, state.rules);
        camp.bands[leader].lines.push(format!("ATTACK {number}"));
    }
}

/// Whoever guards the region, or else intruders, or else monsters.
fn target<'c>(state: &FactionState, camp: &'c Camp) -> Option<&'c Stranger> {
    let rules = state.rules;
    let site = &state.graph[camp.site];
    let all = &camp.strangers;
    let force = camp.force();
    let beats =
        |foe: &Stranger, caution| force.beats(&sighting::defenders(foe, all), caution, rules);
    let is_fair_game = |foe: &Stranger| match foe.side {
        Side::TownGuard => foe.is_guard(),
        Side::Rival => foe.is_soldiery() && state.is_at_war() && !foe.is_spared(),
        Side::Monster | Side::Friend => false,
    };
    let can_catch = |foe: &&Stranger| foe.inside.is_some() || foe.unit.flight(rules) == 0;
    let caution = state.temperament.caution;

    if let Some(guard) = all.iter().find(|it| it.is_guard() && it.side != Side::Friend) {
        let is_worth_it = site.tax > 0 || state.is_prize(site);
        // Horsemen may be too quick to catch, but they come to the aid of their fellows on foot.
        let fellows =
            all.iter().filter(|it| guard.faction.is_some() && it.faction == guard.faction);
        let slowest = std::iter::once(guard)
            .chain(fellows)
            .min_by_key(|it| it.unit.mode(rules).map(|mode| -(mode as i64)));
        return slowest.filter(|_| is_worth_it && is_fair_game(guard) && beats(guard, caution));
    }
    // Where soldiers can learn to ride, those with horses may get away.
    let may_flee = |foe: &Stranger| {
        foe.inside.is_none()
            && !foe.unit.has_one_skill_at_most(rules)
            && foe.unit.can(Mode::Ride, rules)
    };
    let intruders = all.iter().filter(|it| is_fair_game(it) && !may_flee(it));
    let intruder = intruders.max_by_key(|it| it.force.size()).filter(|it| beats(it, caution));
    let mut monsters = all.iter().filter(|it| it.side == Side::Monster).filter(can_catch);
    intruder.or_else(|| monsters.find(|it| beats(it, state.temperament.hunting_caution)))
}
