//! Men whom the undead killed rise again: to serve a necromancer, or else to run wild.

use std::collections::BTreeMap;

use super::army::Army;
use super::{Battle, Side};
use crate::atlantis::game::{Stock, Unit, UnitId};
use crate::atlantis::rules::{ItemId, Rules, SkillId};
use crate::atlantis::turn::Turn;
use crate::english::listed;
use crate::random::{Dice, Stream};

pub fn raise(turn: &mut Turn, battle: &Battle, armies: &[Army; 2], lines: &mut Vec<String>) {
    let rules = turn.rules;
    let mut masterless = 0;
    for side in Side::BOTH {
        let units = &battle.sides[side];
        let mut claims = BTreeMap::<UnitId, i64>::new();
        for id in armies[side.enemy()].soldiers.iter().filter_map(|soldier| soldier.claimed_by) {
            *claims.entry(id).or_default() += 1;
        }
        if claims.is_empty() {
            continue;
        }
        let is_known = |skill| units.iter().any(|&id| turn.game[id].level(skill, rules) > 0);
        let kinds = kinds(rules, is_known);
        for (id, count) in claims {
            if !turn.game[id].is_alive(rules) {
                masterless += count;
                continue;
            }
            let count = count.min(turn.game[id].room_for_soldiers(rules));
            if count > 0 && !kinds.is_empty() {
                let risen = shapes(&kinds, count, &mut turn.random);
                turn.game[id].items.extend(risen.iter());
                tell(&risen, &format!("join {}", turn.game.label(id)), rules, lines);
            }
        }
    }

    let masterless = masterless.min(Unit::MOST_SOLDIERS);
    let kinds = kinds(rules, |_| true);
    let risen = shapes(&kinds, masterless, &mut turn.random);
    if let Some(&last) = kinds.last().filter(|_| masterless > 0) {
        tell(&risen, "seek vengeance", rules, lines);
        turn.game.add_band(battle.region, rules[last].group_name(masterless), risen);
    }
}

/// What the dead can rise as. Without the skill for the first kind, they do not rise at all.
fn kinds(rules: &Rules, is_known: impl Fn(SkillId) -> bool) -> Vec<ItemId> {
    let all = rules.all_items().filter_map(|(id, it)| Some((id, it.monster.as_ref()?.raised_by?)));
    all.take_while(|&(_, skill)| is_known(skill)).map(|(id, _)| id).collect()
}

/// Each greater kind takes up to two thirds, and the first kind has the rest.
fn shapes(kinds: &[ItemId], count: i64, random: &mut Stream) -> Stock {
    let Some((&least, greater)) = kinds.split_first() else { return Stock::default() };
    let mut risen = Stock::from_iter([(least, count)]);
    for &kind in greater {
        let taken = risen.take(least, random.below(risen.count(least) * 2 / 3 + 1));
        risen.add(kind, taken);
    }
    risen
}

fn tell(risen: &Stock, purpose: &str, rules: &Rules, lines: &mut Vec<String>) {
    let who = listed(risen.iter().map(|(kind, count)| rules[kind].counted(count)), "and");
    let verb = if risen.iter().map(|it| it.1).sum::<i64>() == 1 { "rises" } else { "rise" };
    lines.extend([String::new(), format!("{who} {verb} from the grave to {purpose}.")]);
}
