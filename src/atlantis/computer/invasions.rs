//! What the fleets in port could do for the armies of their land, and whether they are large enough.

use super::army::Expedition;
use super::camp::Camp;
use super::campaign;
use super::fleets::Fleet;
use super::graph::SiteId;
use super::helm::Helm;
use super::memory::Memory;
use super::state::FactionState;

/// The greatest army that ships are gathered for.
pub const MOST_SHIPPED: i64 = 500;

/// A place oversea that could be taken, by an army that came to a port.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub port: SiteId,
    pub goal: SiteId,
    pub distance: i64,
    /// Whether an army is there or on its way.
    pub is_answered: bool,
}

pub fn plan(state: &mut FactionState, camps: &[Camp], memory: &Memory) {
    let mut fleets: Vec<_> =
        camps.iter().filter_map(|camp| Some((*Fleet::all_in(camp).first()?, camp))).collect();
    fleets.sort_by_key(|(fleet, _)| -fleet.capacity);
    for (fleet, camp) in fleets.into_iter().filter(|(_, camp)| !camp.is_afloat) {
        let helm = Helm::take(state, camp, fleet, &memory.passages);
        let land = state.graph.land(camp.site);
        let neighbours = camps.iter().filter(|it| state.graph.land(it.site) == land);
        let greatest = neighbours.max_by_key(|it| it.spare_soldiers());
        let Some(army) = greatest.map(|it| Expedition::whole(state, it)) else { continue };
        let part = |men: i64| army.force.part(men.min(army.soldiers), army.soldiers);

        let reach = helm.reach(state, &part(fleet.berths()));
        let oversea = reach.iter().filter(|&(id, _)| state.graph.land(id) != land);
        let mut targets: Vec<_> = oversea
            .filter_map(|(id, distance)| {
                Some((-100 * campaign::worth(state, id)? / (distance + 4), id, distance))
            })
            .filter(|&(_, id, _)| campaign::would_take(state, &part(MOST_SHIPPED), id))
            .collect();
        targets.sort_unstable();
        let first =
            targets.iter().position(|it| campaign::would_take(state, &part(fleet.berths()), it.1));
        if !targets.is_empty() && first != Some(0) {
            state.gathering_port.get_or_insert(camp.site);
        }
        if let Some((_, goal, distance)) = first.map(|it| targets[it]).filter(|_| helm.is_patient())
        {
            // Those who are between two regions are bound here already.
            let is_answered = state.sought.contains(&camp.site);
            state.crossings.push(Crossing { port: camp.site, goal, distance, is_answered });
        }
    }
}
