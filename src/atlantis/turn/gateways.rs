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
    let ranked: Vec<_> = all.iter().map(|&it| (rank(game, it, taken.contains(&it)), it)).collect();
    let &(best, _) = ranked.iter().min()?;
    turn.random.any_of(ranked.into_iter().filter(|it| it.0 == best).map(|(_, region)| region))
}

/// Lower is better: an empty town, a guarded one, a guarded one with strangers, and empty land.
fn rank(game: &Game, region: RegionId, is_taken: bool) -> u8 {
    let has =
        |guards| game.units_in(region).any(|it| (it.1.faction == FactionId::GUARDS) == guards);
    match (game[region].town.is_some(), has(true), is_taken || has(false)) {
        (true, false, false) => 0,
        (true, true, false) => 1,
        (true, true, true) => 2,
        (_, false, false) => 3,
        _ => 4,
    }
}
