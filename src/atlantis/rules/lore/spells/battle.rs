//! What a spell, a monster or an item does in battle.

use crate::atlantis::rules::words::{Set, Word};
use crate::atlantis::rules::{Attack, Effect, Rules, Strike, Targets};
use crate::english::listed;

/// What follows the name of whoever does it.
pub fn effect(rules: &Rules, effect: &Effect) -> String {
    let mut sentences = vec![format!("{} in battle.", effect.verb)];
    sentences.extend(effect.strikes.iter().map(strike));
    if effect.causes.is_some() {
        let penalty = effect.penalty.unwrap_or(rules.settings.battle.affliction_penalty);
        sentences
            .push(format!("They do not kill, but take {penalty} from attack and from defence."));
    }
    sentences.extend(victims(rules, effect).map(|who| format!("It strikes only {who}.")));
    sentences.extend(kinds(effect.shields).map(|kinds| {
        format!("The enemy's {kinds} attacks must beat its level before they strike anyone.")
    }));
    sentences.extend(kinds(effect.wards).map(|kinds| {
        format!("Its bearer's defence against {kinds} attacks is at least its level.")
    }));
    if effect.melee_defence != 0 {
        sentences.push(format!(
            "It adds {} for each level to its caster's melee defence.",
            effect.melee_defence
        ));
    }
    sentences.join(" ")
}

fn strike(strike: &Strike) -> String {
    let Strike { least, size, .. } = strike;
    let growth = if strike.fixed { "" } else { " for each level" };
    format!(
        "Each round that makes {least} {} attacks, and about {size} more{growth}.",
        strike.kind.word()
    )
}

fn victims(rules: &Rules, effect: &Effect) -> Option<String> {
    if !effect.riders.is_empty() {
        let mounts = effect.riders.iter().filter(|&&it| !rules[it].disabled);
        return Some(format!(
            "those who ride {}",
            listed(mounts.map(|&it| &rules[it].plural), "or")
        ));
    }
    let who = match effect.targets {
        Targets::Anyone => return None,
        Targets::Men => "men",
        Targets::Sheltered => "men in buildings",
        Targets::Illusions => "illusions",
        Targets::Living => "those who are neither undead nor demons",
        Targets::Undead => "the undead",
        Targets::Demons => "demons",
    };
    Some(who.into())
}

fn kinds(attacks: Set<Attack>) -> Option<String> {
    let stoppable = attacks.iter().filter(|&kind| kind != Attack::Unstoppable);
    Some(listed(stoppable.map(Word::word), "and")).filter(|kinds| !kinds.is_empty())
}
