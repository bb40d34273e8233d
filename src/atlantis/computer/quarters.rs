//! Who stays in which building.

use std::cmp::Reverse;

use super::band::{Band, Construction, Role, Task};
use super::camp::Camp;
use crate::atlantis::game::Structure;
use crate::atlantis::rules::{Attack, KindId, Rules};

/// The mages who can study in a kind of building at full speed.
pub fn room_for_mages(kind: KindId, rules: &Rules) -> i64 {
    Structure { kind, ..Structure::default() }.room_for_mages(rules)
}

/// The finished buildings that a camp can use.
fn finished(camp: &Camp) -> impl Iterator<Item = (u32, KindId)> {
    camp.buildings().filter(|(it, _)| it.needs == 0).map(|(it, kind)| (it.number, kind))
}

/// The men that a camp has walls for.
pub fn shelter(camp: &Camp) -> i64 {
    finished(camp).map(|(_, kind)| camp.rules[kind].shelters).sum()
}

/// A building in which one more mage could study the higher levels.
pub fn hall(camp: &Camp) -> Option<u32> {
    let taken = |number| {
        let is_scholar = |it: &&Band| it.role == Role::Mage && it.is_needed;
        camp.stayers().filter(is_scholar).filter(|it| it.quarters == Some(number)).count() as i64
    };
    let mut halls = finished(camp).filter(|it| room_for_mages(it.1, camp.rules) > taken(it.0));
    halls.next().map(|(number, _)| number)
}

/// Puts those who stay and fight behind the strongest walls that have room, the mages first.
pub fn assign(camp: &mut Camp) {
    let rules = camp.rules;
    // Of two factions that enter an empty building in one month, the second is refused.
    let is_contested = camp.strangers.iter().any(|it| it.is_soldiery());
    let is_ours = |number| camp.bands.iter().any(|band| band.unit.inside == Some(number));
    let mut walls: Vec<_> = finished(camp)
        .filter(|it| !is_contested || is_ours(it.0))
        .map(|(number, kind)| (number, &rules[kind]))
        .collect();
    walls.sort_by_key(|(_, kind)| Reverse((kind.defence[Attack::Melee as usize], kind.shelters)));
    let mut room: Vec<_> = walls.iter().map(|(number, kind)| (*number, kind.shelters)).collect();
    let mut fighters: Vec<_> =
        camp.bands.iter_mut().filter(|it| it.stays() && it.fights()).collect();
    fighters.sort_by_key(|band| (!band.is_staff(), Reverse(band.unit.men(rules))));
    for band in fighters {
        let has_hall = band.role == Role::Mage && band.is_needed && band.quarters.is_some();
        let is_open =
            |it: &&mut (u32, i64)| if has_hall { Some(it.0) == band.quarters } else { it.1 > 0 };
        if let Some((number, room)) = room.iter_mut().find(is_open) {
            band.quarters = Some(*number);
            *room -= band.unit.men(rules);
        }
    }
    // One who began a building from inside another of its kind would go on with that one.
    for band in
        camp.bands.iter_mut().filter(|it| matches!(it.task, Task::Build(Construction::New(_))))
    {
        band.quarters = None;
    }
}
