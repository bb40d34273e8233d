//! The quests of a C++ game.

use super::fields::{Fields, Outcome};
use super::regions::Numbering;
use crate::atlantis::game::{Goal, Quest, UnitId};
use crate::atlantis::rules::KindId;

pub fn read(fields: &mut Fields, regions: &Numbering) -> Outcome<Vec<Quest>> {
    fields.list("the number of quests", |fields| {
        Ok(Quest { goal: goal(fields, regions)?, reward: fields.stock()? })
    })
}

fn goal(fields: &mut Fields, regions: &Numbering) -> Outcome<Goal> {
    Ok(match fields.number("a kind of quest")? {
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
        _ => return Err(fields.fault("no rule set gives quests of this kind")),
    })
}

fn kind(fields: &mut Fields) -> Outcome<KindId> {
    fields.kind()?.ok_or_else(|| fields.fault("this should be a kind of structure"))
}
