//! Spells that summon or make things.

pub mod control;

use super::context::require;
use super::spells::{Casting, Outcome};
use super::{Done, Turn, gifts, ships};
use crate::atlantis::game::Game;
use crate::atlantis::rules::{Conjuring, Item, ItemId, Rules, Way};
use crate::english::listed;
use crate::random::Dice;

pub fn conjure(
    turn: &mut Turn,
    casting: Casting,
    item: ItemId,
    asked: Option<i64>,
) -> Done<Outcome> {
    let made = casting.skill.makes.iter().find(|made| made.item == item);
    let made = made.ok_or("CAST: The spell does not make that.")?;
    require(casting.level >= made.level, "CAST: Skill level isn't that high.")?;
    let can_come = casting.here(turn) != Game::NEXUS || made.way.works_in_the_nexus();
    require(can_come, "Can't summon creatures in the nexus.")?;

    let count = match made.way {
        Way::Feign => illusions(casting, made, asked.unwrap_or(1))?,
        _ => yield_of(turn, casting, made)?.min(asked.unwrap_or(i64::MAX)),
    };
    if turn.rules[item].is_soldier() {
        gifts::check_room(&turn.game[casting.mage], item, count, turn.rules)?;
    }
    casting.pay(turn)?;
    let count = count.min(turn.batches(casting.mage, &made.materials));
    if made.way == Way::Transmute && asked.is_some_and(|asked| count < asked) {
        turn.error(casting.mage, "CAST: Can't create that many.");
    }
    deliver(turn, casting, made, count);

    casting.tell(turn, story(turn.rules, casting, made, count));
    let is_lesson = count > 0 || matches!(made.way, Way::Bind | Way::Transmute);
    Ok(if is_lesson { Outcome::Worked } else { Outcome::Fizzled })
}

/// A mage has just as many illusions as it asks for.
fn illusions(casting: Casting, made: &Conjuring, asked: i64) -> Done<i64> {
    let most = made.percent.at(casting.level) / 100;
    let title = casting.title();
    let why = format!("CAST: Can't create that many {}.", title.trim_start_matches("Create "));
    require(asked <= most.min(made.most_at(casting.level).unwrap_or(most)), &why)?;
    Ok(asked)
}

/// How many come of this casting, as far as the mage can keep them.
fn yield_of(turn: &mut Turn, casting: Casting, made: &Conjuring) -> Done<i64> {
    let has = turn.game[casting.mage].items.count(made.item);
    let room = made.most_at(casting.level).map_or(i64::MAX, |most| (most - has).max(0));
    if room == 0 {
        refuse_more(made.way, &turn.rules[made.item])?;
    }
    if !matches!(made.way, Way::Enchant | Way::Transmute) {
        casting.afford(turn, &made.materials)?;
    }
    let usual = turn.random.round(made.percent.at(casting.level), 100);
    let count = match made.varies && usual > 0 {
        true => turn.random.successes(2 * usual, 50).max(1),
        false => usual,
    };
    Ok(count.min(room))
}

fn refuse_more(way: Way, item: &Item) -> Done {
    let plural = &item.plural;
    match way {
        Way::Call => Ok(()),
        Way::Bind => Err(format!("Can't control any more {plural}.")),
        Way::Lure => Err(format!("Mage may not summon more {plural}.")),
        _ => Err(format!("CAST: Mage can't summon more {plural}.")),
    }
}

fn deliver(turn: &mut Turn, Casting { mage, .. }: Casting, made: &Conjuring, count: i64) {
    for &(material, each) in &made.materials {
        turn.spend(mage, material, each * count);
    }
    if made.way == Way::Feign {
        turn.game[mage].items.set(made.item, count);
    } else if turn.rules[made.item].ship.is_none() {
        turn.game[mage].items.add(made.item, count);
    } else if count > 0 {
        ships::deliver(turn, mage, [(made.item, count)].into_iter().collect());
    }
}

fn story(rules: &Rules, casting: Casting, made: &Conjuring, count: i64) -> String {
    let item = &rules[made.item];
    let goods = item.counted(count);
    match made.way {
        Way::Plain if !item.is_soldier() => format!("Creates {goods}."),
        Way::Create => format!("Creates {goods}."),
        Way::Enchant => format!("Enchants {count} {}.", item.plural),
        Way::Transmute => {
            let used = made.materials.iter().map(|&(it, each)| rules[it].counted(each * count));
            format!("Transmutes {} into {goods}.", listed(used, "and"))
        }
        Way::Call => format!("Casts {}, summoning {goods}.", casting.title()),
        Way::Raise => format!("Raises {goods}."),
        Way::Lure if count == 0 => format!("Attempts to summon a {}, but fails.", item.name),
        Way::Lure if count == 1 => format!("Summons a {}.", item.name),
        Way::Plain | Way::Summon | Way::Bind | Way::Lure => format!("Summons {goods}."),
        Way::Feign => format!("Casts {}.", casting.title()),
    }
}
