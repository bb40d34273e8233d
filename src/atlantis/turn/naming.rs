//! `NAME` and `DESCRIBE`.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Turn, structures};
use crate::atlantis::game::{Structure, UnitId};
use crate::atlantis::orders::Subject;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::words::{Word, faction_name};

pub fn describe(turn: &mut Turn, id: UnitId, subject: Subject, text: String) -> Done {
    match subject {
        Subject::Unit => turn.game[id].description = text,
        _ => own_structure(turn, id)?.into_iter().for_each(|it| it.description.clone_from(&text)),
    }
    Ok(())
}

/// A name in which nothing was fit for a report changes nothing.
pub fn rename(turn: &mut Turn, id: UnitId, subject: Subject, name: String) -> Done {
    let faction = turn.game[id].faction;
    match subject {
        Subject::City => return rename_town(turn, id, name),
        _ if name.is_empty() => {}
        Subject::Unit => turn.game[id].name = name,
        Subject::Faction => turn.game[faction].name = faction_name(&name),
        Subject::Object => {
            own_structure(turn, id)?.ok_or("Can't name this type of object.")?.name = name
        }
    }
    Ok(())
}

/// `None` if the unit is first in a place that cannot be changed, as the open ground cannot.
fn own_structure<'t>(turn: &'t mut Turn, id: UnitId) -> Done<Option<&'t mut Structure>> {
    require(turn.game.is_first(id), "Unit is not owner.")?;
    let rules = turn.rules;
    let region = turn.game[id].region;
    let structure = turn.game[id].inside.and_then(|number| turn.game[region].structure_mut(number));
    Ok(structure.filter(|structure| !structures::is_fixed(structure, rules)))
}

fn rename_town(turn: &mut Turn, id: UnitId, name: String) -> Done {
    let rules = turn.rules;
    let region = turn.game[id].region;
    let size = turn.game.town_size(region).ok_or("Unit is not in a village, town or city.")?;
    let kind = size.word();
    let seat = turn.game.structure_around(&turn.game[id]);
    let Some(seat) = seat.filter(|seat| rules[seat.kind].renames >= Some(size)) else {
        return Err(format!("Unit is not in a large enough structure to rename a {kind}."));
    };
    let cost = rules.settings.factions.city_rename_cost * (size.index() as i64 + 1);
    let can_pay = turn.game[id].items.count(rules.known.silver) >= cost;
    require(
        turn.game.is_first(id),
        &format!("Cannot name {kind}. Unit is not the owner of object."),
    )?;
    require(seat.needs == 0, &format!("Cannot name {kind}. Object is not finished."))?;
    require(can_pay, &format!("Unit doesn't have enough silver to rename a {kind}."))?;
    require(!name.is_empty(), "Illegal name.")?;

    turn.game[id].items.take(rules.known.silver, cost);
    let Some(town) = &mut turn.game[region].town else { return Ok(()) };
    let change = format!("{} to {name}.", town.name);
    town.name = name;
    turn.event(id, Topic::Rename, format!("Renames {change}"));

    let news = format!("{} renames {change}", turn.game.label(id));
    let mut others: BTreeSet<_> = turn.game.units_in(region).map(|(_, it)| it.faction).collect();
    others.retain(|&other| other.is_player() && other != turn.game[id].faction);
    others.into_iter().for_each(|other| turn.tell(other, Topic::Rename, &news));
    Ok(())
}
