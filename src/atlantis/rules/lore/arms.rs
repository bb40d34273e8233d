//! Weapons, armor, mounts and battle items in words.

use super::{Depth, spells};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Armor, Attack, Blows, Effect, Harm, ItemId, Mount, Rules, Trait, Weapon,
};
use crate::english::{listed, with_article};

pub fn describe(rules: &Rules, id: ItemId, depth: Depth) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(it) = rules.weapon(id) {
        sentences.extend(weapon(rules, it, depth));
    }
    for (_, it) in rules.armor.iter().filter(|(item, _)| *item == id) {
        sentences.extend(armor(it, depth));
    }
    for (_, it) in rules.mounts.iter().filter(|(item, _)| *item == id) {
        sentences.extend(mount(rules, it, depth));
    }
    let item = &rules[id];
    if let Some((effect, level)) = item.effect.filter(|_| item.monster.is_none()) {
        sentences.push("This item is a miscellaneous combat item.".into());
        sentences.extend((depth == Depth::Full).then(|| bearing(rules, &rules[effect], level)));
    }
    sentences
}

fn weapon(rules: &Rules, weapon: &Weapon, depth: Depth) -> Vec<String> {
    let reach = [(Trait::Ranged, "ranged "), (Trait::Long, "long ")];
    let reach = reach.iter().find(|(it, _)| weapon.traits.has(*it)).map_or("", |(_, word)| word);
    let skills = listed(weapon.skills.iter().map(|&skill| rules[skill].label()), "or");
    let mut sentences = vec![format!(
        "This is {} weapon.",
        with_article(&format!("{reach}{}", weapon.class.word()))
    )];
    if weapon.traits.has(Trait::NeedsSkill) {
        sentences.push(format!("Knowledge of {skills} is needed to wield this weapon."));
    } else {
        sentences.push("No skill is needed to wield this weapon.".into());
        sentences.extend((!skills.is_empty()).then(|| format!("It is wielded with {skills}.")));
    }
    sentences.extend(bonuses(weapon).map(|it| format!("This weapon grants {it}.")));
    sentences.extend(weapon.traits.iter().filter_map(habit).map(String::from));
    sentences.extend((depth == Depth::Full).then(|| format!("It strikes {}.", rate(weapon))));
    sentences
}

fn bonuses(weapon: &Weapon) -> Option<String> {
    let bonus = |amount: i64, on: &str| {
        let kind = if amount > 0 { "bonus" } else { "penalty" };
        format!("a {kind} of {} on {on}", amount.abs())
    };
    Some(match (weapon.attack, weapon.defence) {
        (0, 0) => return None,
        (attack, 0) => bonus(attack, "attack"),
        (0, defence) => bonus(defence, "defense"),
        (attack, defence) if attack == defence => bonus(attack, "attack and defense"),
        (attack, defence) => {
            format!("{} and {}", bonus(attack, "attack"), bonus(defence, "defense"))
        }
    })
}

fn habit(habit: Trait) -> Option<&'static str> {
    Some(match habit {
        Trait::NeedsSkill => return None,
        Trait::Ranged => "It shoots from the back rank too.",
        Trait::Long => "It gains 1 against shorter weapons.",
        Trait::MountedOnly => "Only a rider can use it.",
        Trait::RidingBonus => "Riding adds to its attack and defense.",
        Trait::RidingDefence => "Riding adds to its defense.",
        Trait::NoParry => "Skill adds nothing to its defense.",
    })
}

fn rate(weapon: &Weapon) -> String {
    match (weapon.blows, weapon.every) {
        (Blows::Level, _) => "once a round for each level".into(),
        (Blows::HalfLevel, _) => "once a round for every two levels, rounded up".into(),
        (Blows::One, 1) => "once a round".into(),
        (Blows::One, every) => format!("once in {every} rounds"),
    }
}

fn armor(armor: &Armor, depth: Depth) -> Vec<String> {
    let save = |harm: &Harm| {
        format!("{}% of the time versus {} attacks", armor.saves[harm.index()], harm.word())
    };
    let saves = listed(Harm::ALL.iter().map(save), "and");
    let mut sentences =
        vec![format!("This is a type of armor. This armor will protect its wearer {saves}.")];
    if armor.light && depth == Depth::Full {
        sentences.push("It counts in an assassination.".into());
    }
    sentences
}

fn mount(rules: &Rules, mount: &Mount, depth: Depth) -> Vec<String> {
    let is_halved = rules.settings.battle.half_riding_bonus;
    let most = if is_halved { (mount.greatest_bonus + 1) / 2 } else { mount.greatest_bonus };
    let riding = rules[rules.known.riding].label();
    let least = mount.least_riding;
    let mut sentences = vec![
        "This is a mount.".into(),
        format!("This mount requires {riding} of at least level {least} to ride in combat."),
        format!("This mount gives a maximum bonus of +{most} when ridden into combat."),
    ];
    if let Some((effect, level)) = mount.effect.filter(|_| depth == Depth::Full) {
        sentences.push(format!("At level {level}, it {}", spells::effect(rules, &rules[effect])));
    }
    sentences
}

/// What a battle item does for the man who has it.
fn bearing(rules: &Rules, effect: &Effect, level: i64) -> String {
    if !effect.is_protection() {
        return format!("At level {level}, its bearer {}", spells::effect(rules, effect));
    }
    if effect.shields.has(Attack::Unstoppable) {
        return "Nothing in battle can harm its bearer.".into();
    }
    let attacks = listed(effect.wards.iter().map(Word::word), "and");
    format!("Its bearer's defense against {attacks} attacks is at least {level}.")
}
