//! Where `MOVE IN` leads: through a shaft to its other end, or through a gateway to its terrain.

use std::collections::{BTreeMap, BTreeSet};

use super::{Done, Turn};
use crate::atlantis::game::{FactionId, Game, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{ItemTrait, Role, TerrainId};
use crate::random::Dice;

#[derive(Default)]
pub struct Landings {
    /// The regions in which a gateway to each terrain can set a unit down.
    sites: BTreeMap<TerrainId, Vec<RegionId>>,
    /// Where units have come out this month. Those who set out together are not there yet.
    pub taken: BTreeSet<RegionId>,
}

pub fn way_in(turn: &mut Turn, id: UnitId) -> Done<RegionId> {
    let unit = &turn.game[id];
    let way = turn.game.structure_around(unit).and_then(|it| Some((it.kind, it.leads_to?)));
    let (kind, to) = way.ok_or("Can't move IN there.")?;
    if unit.items.iter().any(|(item, _)| turn.rules[item].has(ItemTrait::NoShaft)) {
        return Err("Unable to fit through the shaft.".into());
    }
    let is_gateway = turn.rules[kind].ritual.role == Some(Role::Gateway);
    Ok(if is_gateway { landing(turn, to).unwrap_or(to) } else { to })
}

/// One of the best places to start on land that is `like` this region's.
fn landing(turn: &mut Turn, like: RegionId) -> Option<RegionId> {
    let game = &*turn.game;
    let terrain = game[like].terrain;
    let Landings { sites, taken } = &mut turn.landings;
    let all = sites.entry(terrain).or_insert_with(|| game.landings(game.level_of(like), terrain));
    let ranked: Vec<_> =
        all.iter().map(|&it| (welcome(game, it, taken.contains(&it)), it)).collect();
    let &(best, _) = ranked.iter().min()?;
    turn.random.any_of(ranked.into_iter().filter(|it| it.0 == best).map(|(_, region)| region))
}

/// What a newcomer finds in a region, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Welcome {
    EmptyTown,
    GuardedTown,
    GuardedTownWithStrangers,
    EmptyLand,
    Other,
}

fn welcome(game: &Game, region: RegionId, is_taken: bool) -> Welcome {
    let factions = || game.units_in(region).map(|(_, unit)| unit.faction);
    let has_guards = factions().any(|it| it == FactionId::GUARDS);
    let has_strangers = is_taken || factions().any(|it| it != FactionId::GUARDS);
    match (game[region].town.is_some(), has_guards, has_strangers) {
        (true, false, false) => Welcome::EmptyTown,
        (true, true, false) => Welcome::GuardedTown,
        (true, true, true) => Welcome::GuardedTownWithStrangers,
        (false, false, false) => Welcome::EmptyLand,
        _ => Welcome::Other,
    }
}
