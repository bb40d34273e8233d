//! The quests of a C++ game.

use super::fields::{Fields, Outcome};
use super::regions::Numbering;
use crate::atlantis::game::{Goal, Quest, UnitId};
use crate::atlantis::rules::KindId;

pub fn read(fields: &mut Fields, regions: &Numbering) -> Outcome<Vec<Quest>> {
    let quests = fields.list("the number of quests", |fields| {
        let goal = goal(fields, regions)?;
        let reward = fields.stock()?;
        Ok(goal.map(|goal| Quest { goal, reward }))
    })?;
    Ok(quests.into_iter().flatten().collect())
}

fn goal(fields: &mut Fields, regions: &Numbering) -> Outcome<Option<Goal>> {
    Ok(Some(match fields.number("a kind of quest")? {
        0 => Goal::Slay { monsters: UnitId(fields.count("a unit's number")?) },
        1 => {
            fields.number("an amount")?;
            let item = fields.item()?.ok_or_else(|| fields.fault("this should be an item"))?;
            Goal::Harvest { item, region: regions.read(fields)? }
        }
        2 => Goal::Build { kind: kind(fields)?, province: fields.name("a province")? },
        3 => {
            let kind = kind(fields)?;
            let provinces = fields.list("the number of places", |it| it.name("a province"))?;
            Goal::Visit { kind, provinces: provinces.into_iter().collect() }
        }
        5 => {
            let structure = fields.count("a structure's number")?;
            Goal::Demolish { structure, region: regions.read(fields)? }
        }
        _ => return blank(fields).map(|()| None),
    }))
}

/// That engine loses its place at a province whose name has a space, and from there on it keeps
/// blank quests, which have every field and no goal.
fn blank(fields: &mut Fields) -> Outcome {
    for what in ["a unit's number", "an item", "a kind of structure", "a region", "a province"] {
        fields.line(what)?;
    }
    fields.list("the number of places", |fields| fields.line("a province")).map(drop)
}

fn kind(fields: &mut Fields) -> Outcome<KindId> {
    fields.kind()?.ok_or_else(|| fields.fault("this should be a kind of structure"))
}
