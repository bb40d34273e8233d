//! The creatures that a player's unit loses, to decay or to the wild.

use std::collections::{BTreeMap, HashMap};

use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Bond, ItemId, Monster, Nature, Passive, SkillId};
use crate::atlantis::turn::Turn;
use crate::random::Dice;

/// The skill that holds each kind of creature.
type Bonds<'r> = HashMap<ItemId, (SkillId, &'r Bond)>;

/// Chances are out of this.
const CERTAIN: i64 = 10_000;

pub fn check_early(turn: &mut Turn) {
    if turn.rules.settings.magic.check_monster_control_mid_turn {
        check(turn);
    }
}

pub fn check_late(turn: &mut Turn) {
    if !turn.rules.settings.magic.check_monster_control_mid_turn {
        check(turn);
    }
}

fn check(turn: &mut Turn) {
    let bonds: Bonds = (turn.rules.all_skills())
        .flat_map(|(id, skill)| skill.binds.iter().map(move |bond| (bond.item, (id, bond))))
        .collect();
    for region in turn.peopled() {
        let is_keeper =
            |id: UnitId| turn.game[id].faction.is_player() && !creatures(turn, id).is_empty();
        for id in turn.game.some_in_report_order(region, is_keeper) {
            check_keeper(turn, id, &bonds);
        }
    }
}

fn check_keeper(turn: &mut Turn, id: UnitId, bonds: &Bonds) {
    // The worst risk among the linked creatures of each nature.
    let mut linked = BTreeMap::<Nature, i64>::new();
    for (item, monster) in creatures(turn, id) {
        decay(turn, id, item, monster);
        if turn.random.below(CERTAIN) < risk(turn, id, monster.escape, Passive::Binding) {
            break_free(turn, id, item);
        }
        let count = turn.game[id].items.count(item);
        let Some(&(skill, bond)) = bonds.get(&item).filter(|_| count > 0) else { continue };
        let risk = bond.risk(count, turn.game[id].level(skill, turn.rules));
        if bond.linked {
            let worst = linked.entry(monster.nature).or_default();
            *worst = risk.max(*worst);
        } else if turn.random.below(CERTAIN) < risk {
            break_free(turn, id, item);
        }
    }

    linked.retain(|_, risk| turn.random.below(CERTAIN) < *risk);
    for (item, monster) in creatures(turn, id) {
        if linked.contains_key(&monster.nature) && monster.illusion_of.is_none() {
            break_free(turn, id, item);
        }
    }
}

fn creatures<'r>(turn: &Turn<'r>, id: UnitId) -> Vec<(ItemId, &'r Monster)> {
    let rules = turn.rules;
    let items = turn.game[id].items.iter();
    items.filter_map(|(item, _)| Some((item, rules[item].monster.as_ref()?))).collect()
}

/// A percent chance, less what the keeper's lore takes off it.
fn risk(turn: &Turn, id: UnitId, percent: i64, lore: Passive) -> i64 {
    let best = turn.game[id].passive(lore, turn.rules);
    percent * (100 - best.map_or(0, |(skill, level)| skill.strength(level))).max(0)
}

fn decay(turn: &mut Turn, id: UnitId, item: ItemId, monster: &Monster) {
    if monster.decay == 0 {
        return;
    }
    let percent = turn.random.round(risk(turn, id, monster.decay, Passive::Preserving), 100);
    let count = turn.random.successes(turn.game[id].items.count(item), percent);
    if count > 0 {
        turn.game[id].items.take(item, count);
        // The verb is the wrong way round in the C++ engine's reports, which clients know.
        let verb = if count == 1 { "decay" } else { "decays" };
        let text = format!("{} {verb} into nothingness.", turn.rules[item].counted(count));
        turn.event(id, Topic::Decay, text);
    }
}

fn break_free(turn: &mut Turn, id: UnitId, item: ItemId) {
    let count = turn.game[id].items.take(item, i64::MAX);
    let region = turn.game[id].region;
    if count == 0 {
        return;
    }
    turn.event(id, Topic::Escape, format!("Loses control of {}.", turn.rules[item].counted(count)));
    if region != Game::NEXUS {
        turn.game.set_loose(region, item, count);
    }
}
