//! Who stands guard this month.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Turn};
use crate::atlantis::game::{Attitude, FactionId, Flag, UnitId};
use crate::atlantis::rules::geography::RegionId;

/// Those who were told to mount guard try to, and those on guard show that they still can.
pub fn run(turn: &mut Turn) {
    for region in turn.peopled() {
        turn.prefetch_from(region);
        let mut guarding = BTreeSet::new();
        guarding.extend(turn.game.guards(region).map(|(_, unit)| unit.faction));
        for id in turn.game.in_report_order(region) {
            let is_guard = turn.game[id].is(Flag::Guard);
            if !is_guard && !wants_to_guard(turn, id) {
                continue;
            }
            let verdict = may_guard(turn, id, region, &guarding);
            turn.game[id].flags.set(Flag::Guard, verdict.is_ok());
            match verdict {
                Ok(()) if is_guard => {}
                Ok(()) => {
                    turn.game[id].guards_since = turn.game.turn;
                    guarding.insert(turn.game[id].faction);
                }
                Err(why) => {
                    let faction = turn.game[id].faction;
                    if is_guard && turn.game.guards(region).all(|(_, it)| it.faction != faction) {
                        guarding.remove(&faction);
                    }
                    turn.error(id, why);
                }
            }
        }
    }
}

/// A town's guardsmen need no telling.
fn wants_to_guard(turn: &Turn, id: UnitId) -> bool {
    let unit = &turn.game[id];
    let plan = turn.plans.get(id);
    let is_guardsman = unit.faction == FactionId::GUARDS && !unit.is_mage(turn.rules);
    (is_guardsman || plan.is_some_and(|it| it.mounts_guard)) && !plan.is_some_and(|it| it.is_routed)
}

/// `guarding` has the factions that are on guard there.
fn may_guard(turn: &Turn, id: UnitId, region: RegionId, guarding: &BTreeSet<FactionId>) -> Done {
    let settings = &turn.rules.settings.factions;
    let unit = &turn.game[id];
    require(settings.ocean_guard || !turn.game.is_water(region), "Can not guard in oceans.")?;

    let least = match (settings.strict_guard, settings.friendly_guard) {
        _ if unit.is(Flag::Guard) => Attitude::Hostile,
        (true, _) => Attitude::Ally,
        (false, true) => Attitude::Friendly,
        (false, false) => Attitude::Hostile,
    };
    let consents = |&other: &FactionId| turn.attitude_to(other, id) >= least;
    require(guarding.iter().all(consents), "Is prevented from guarding by another unit.")?;
    require(unit.taxers(turn.rules) > 0, "Must be combat ready to be on guard.")?;
    require(
        unit.faction == FactionId::GUARDS || !guarding.contains(&FactionId::GUARDS),
        "Is prevented from guarding by the Guardsmen.",
    )
}
