//! Spells that summon or make things, and the creatures that are lost again.

use super::context::require;
use super::spells::Casting;
use super::{Done, Turn, gifts, ships};
use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{ItemId, Passive};
use crate::random::Dice;

pub fn conjure(
    turn: &mut Turn,
    Casting { mage, skill, level }: Casting,
    item: ItemId,
    count: Option<i64>,
) -> Done {
    let rules = turn.rules;
    let what = &turn.rules[item];
    let made =
        skill.makes.iter().find(|made| made.item == item).ok_or("The spell does not make that.")?;
    require(level >= made.level, &format!("It takes level {}.", made.level))?;
    let room =
        made.most_at(level).map_or(i64::MAX, |most| most - turn.game[mage].items.count(item));
    require(room > 0, &format!("The mage can keep no more {}.", what.plural))?;
    let batches = turn.batches(mage, &made.materials);
    require(batches > 0, "The mage lacks the materials.")?;

    let count = turn
        .random
        .round(made.percent * level, 100)
        .min(room)
        .min(batches)
        .min(count.unwrap_or(i64::MAX));
    if count == 0 {
        turn.event(mage, Topic::Spell, format!("Casts {}, but nothing comes of it.", skill.name));
        return Ok(());
    }
    if what.is_soldier() {
        gifts::can_take_on(&turn.game[mage], item, count, rules)?;
    }
    for &(material, each) in &made.materials {
        turn.spend(mage, material, each * count);
    }
    match what.ship {
        Some(_) => ships::deliver(turn, mage, [(item, count)].into_iter().collect()),
        None => turn.game[mage].items.add(item, count),
    }
    turn.event(
        mage,
        Topic::Spell,
        format!(
            "{} {}.",
            if what.is_soldier() { "Summons" } else { "Creates" },
            what.counted(count)
        ),
    );
    Ok(())
}

pub fn lose_creatures(turn: &mut Turn) {
    let rules = turn.rules;
    let keepers = turn.game.units.iter().filter(|(_, unit)| unit.faction.is_player());
    let kept = keepers.flat_map(|(id, unit)| {
        unit.items
            .iter()
            .filter_map(move |(item, count)| Some((id, item, count, rules[item].monster.as_ref()?)))
    });
    for (id, item, count, monster) in kept.collect::<Vec<_>>() {
        let decayed =
            turn.random.round(count * risk(turn, id, monster.decay, Passive::Preserving), 10_000);
        if decayed > 0 {
            turn.game[id].items.take(item, decayed);
            turn.event(
                id,
                Topic::Spell,
                format!("Loses {} to decay.", rules[item].counted(decayed)),
            );
        }
        let region = turn.game[id].region;
        let left = count - decayed;
        let escape = risk(turn, id, monster.escape, Passive::Binding);
        if left > 0 && turn.random.below(10_000) < escape {
            turn.game[id].items.take(item, left);
            turn.event(
                id,
                Topic::Spell,
                format!("Loses control of {}!", rules[item].counted(left)),
            );
            if region != Game::NEXUS
                && !turn.game.is_water(region)
                && let Some(runaways) = turn.game.add_monsters(region, item, left)
            {
                turn.game[runaways].is_runaway = true;
            }
        }
    }
}

/// A percent chance in hundredths, less what the keeper's lore takes off it.
fn risk(turn: &Turn, id: UnitId, percent: i64, lore: Passive) -> i64 {
    let care =
        turn.game[id].passive(lore, turn.rules).map_or(0, |(skill, level)| skill.power * level);
    percent * (100 - care).max(0)
}
