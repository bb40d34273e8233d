//! Monsters and war machines in words.

use super::{Depth, spells};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Attack, Item, ItemId, Monster, Nature, Rules, TerrainId};
use crate::english::{counted, listed};

pub fn describe(rules: &Rules, id: ItemId, depth: Depth) -> Vec<String> {
    let item = &rules[id];
    let Some(monster) = &item.monster else { return Vec::new() };
    let is_machine = monster.nature == Nature::Machine;
    let (kind, noun) = match is_machine {
        true => ("free-moving-item (FMI)", "FMI"),
        false => ("monster", "monster"),
    };
    let mut sentences = vec![
        format!("This is a {kind}."),
        format!("This {noun} attacks with a combat skill of {}.", monster.combat),
        resistances(monster, depth),
    ];
    if let Some((effect, level)) = item.effect {
        sentences.push(format!("At level {level}, it {}", spells::effect(rules, &rules[effect])));
    }
    if depth == Depth::Full {
        sentences.extend(figures(noun, item, monster));
    }
    match monster.illusion_of {
        Some(real) => sentences.push(format!("Others take it for a real {}.", rules[real].name)),
        None if is_machine => {}
        None => sentences.extend(ways(rules, id, monster, depth)),
    }
    sentences
}

fn resistances(monster: &Monster, depth: Depth) -> String {
    let strength = |skill: i64| match (depth, skill) {
        (Depth::Full, _) => skill.to_string(),
        (_, ..=0) => "none".into(),
        (_, 1) => "slight".into(),
        (_, 2) => "fair".into(),
        (_, 3 | 4) => "good".into(),
        _ => "great".into(),
    };
    let each = monster.defence.iter().zip(Attack::words());
    let each = each.map(|(&skill, attack)| format!("{} to {attack}", strength(skill)));
    format!("Its resistance is {} attacks.", listed(each, "and"))
}

fn figures(noun: &str, item: &Item, monster: &Monster) -> [String; 2] {
    let attacks = counted(monster.attacks.max(1), "melee attack");
    let hits = counted(monster.hits.max(1), "hit");
    [
        format!("This {noun} has {attacks} per round and takes {hits} to kill."),
        format!(
            "This {noun} has a tactics score of {}, a stealth score of {}, and an observation \
             score of {}.",
            monster.tactics, item.stealth, item.observation
        ),
    ]
}

/// Where it lives, how fierce it is, and what it leaves.
fn ways(rules: &Rules, id: ItemId, monster: &Monster, depth: Depth) -> Vec<String> {
    let lands = |terrains: &[TerrainId]| listed(terrains.iter().map(|&it| &rules[it].name), "and");
    let homes = rules.terrains.iter().filter(|(_, terrain)| terrain.monsters.contains(&id));
    let lairs = rules.all_structures().map(|(_, kind)| kind);
    let lairs = lairs.filter(|kind| kind.monsters.iter().any(|&(it, _)| it == id));
    let places = [
        ("It is born in", listed(homes.map(|(_, terrain)| &terrain.name), "and")),
        ("It keeps near", lands(&monster.haunts)),
        ("It never enters", lands(&monster.shuns)),
        ("Its lair is the", listed(lairs.map(|kind| &kind.name), "or")),
    ];
    let places = places.iter().filter(|(_, list)| !list.is_empty());
    let mut sentences: Vec<_> = places.map(|(start, list)| format!("{start} {list}.")).collect();

    let most_silver = monster.silver * rules.settings.battle.hoard_silver.most / 100;
    let silver = match depth {
        Depth::Full => format!("up to {most_silver} silver"),
        Depth::Brief => "silver".into(),
    };
    let goods = monster.spoils.map(|class| format!(" and {} items", class.word()));
    sentences.push(format!("Its aggression is {}%.", monster.aggression));
    sentences.push(format!("Its hoard is {silver}{}.", goods.unwrap_or_default()));
    if monster.decay > 0 {
        sentences.push(format!("When summoned, {}% decay each month.", monster.decay));
    }
    if monster.escape > 0 {
        sentences.push(format!("When summoned, they break free in {}% of months.", monster.escape));
    }
    sentences
}
