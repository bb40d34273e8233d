//! What spells and battle effects do, and how each is cast.

use super::{amounts, plural};
use crate::atlantis::rules::words::{Word, titled};
use crate::atlantis::rules::{Attack, Conjuring, Effect, Passive, Rules, Skill, Spell, Targets};
use crate::english::{counted, listed};

/// The sentences on what a spell gains at this level.
pub fn at_level(rules: &Rules, skill: &Skill, level: i64) -> Vec<String> {
    let order = format!("CAST {}", titled(&skill.name).replace(' ', "_"));
    let mut sentences = Vec::new();
    if level == 1 {
        sentences.extend(skill.passive.map(|kind| passive(skill, kind)));
        if let Some(battle) = skill.battle {
            let what = effect(rules, &rules[battle]);
            sentences.push(format!("After the order COMBAT {}, the mage {what}", skill.abbr));
        }
        sentences.extend(skill.cast.and_then(|spell| cast(rules, skill, spell, &order)));
    }
    if skill.cast == Some(Spell::Gate) && level == Skill::DETECTS_GATES {
        sentences.push(format!("{order} DETECT finds the gates within {} hexes a level. A RANDOM jump may now lead to another level, unless LEVEL follows it.", skill.range));
    }
    if skill.cast == Some(Spell::Gate) && level == Skill::CHOOSES_GATE {
        sentences.push(format!(
            "{order} GATE <number> [UNITS <unit> ...] jumps to the gate of that number."
        ));
    }
    let new = skill.makes.iter().filter(|made| made.level.max(1) == level);
    sentences.extend(new.map(|made| conjuring(rules, skill, made, &order)));
    sentences
}

fn passive(skill: &Skill, kind: Passive) -> String {
    let power = skill.power;
    match kind {
        Passive::Healing => format!("After a battle is won, the mage tends {power} casualties for each level, needs no herbs, and saves more of them as the level rises."),
        Passive::TrueSight => "The mage's faction knows illusions for what they are, and adds half this level, rounded up, to the mage's observation.".into(),
        Passive::Wind => format!("A fleet with the mage aboard gains {power} in speed for each level."),
        Passive::Preserving => format!("The mage's undead decay {power}% more slowly for each level."),
        Passive::Binding => format!("The mage's demons are {power}% less likely to break free for each level."),
    }
}

fn cast(rules: &Rules, skill: &Skill, spell: Spell, order: &str) -> Option<String> {
    let power = skill.power;
    let range = counted(skill.range, "hex");
    let load = format!("up to {power} in weight times the level squared");
    let cost = match skill.materials.is_empty() {
        true => String::new(),
        false => format!(" Each try uses {}.", amounts(rules, &skill.materials)),
    };
    let what = match spell {
        Spell::Conjure => return None,
        Spell::Earn => {
            format!("{order} earns {power} silver for each level, in a region with people.")
        }
        Spell::Gate => format!(
            "The mage sees any gate in the region. {order} RANDOM [UNITS <unit> ...] jumps through it to some other gate, carrying {load}, the mage included."
        ),
        Spell::OpenGate => format!(
            "{order} opens a new gate in the region, with a chance of {power}% for each level."
        ),
        Spell::Teleport => format!(
            "{order} REGION <x> <y> [<z>] takes the mage's unit, of {load}, to land within {range} a level, at the end of the month."
        ),
        Spell::Portal => format!(
            "{order} <mage> UNITS <unit> ... sends units, of {load}, to a friendly mage within {range} a level, at the end of the month. Both mages need this skill and a {}.",
            rules[rules.known.portal].counted(1)
        ),
        Spell::Farsight => format!(
            "{order} REGION <x> <y> [<z>] adds a region within {range} a level to the report, as the mage would see it."
        ),
        Spell::Scout => format!(
            "{order} DIRECTION <direction> sends a bird to look at the next region that way."
        ),
        Spell::ReadMind => format!(
            "{order} <unit> tells the faction of a unit here; from level 2 its skills, and from level 3 all that it carries."
        ),
        Spell::Forecast => format!(
            "{order} REGION <x> <y> [<z>] foretells {power} months of weather for each level, within {range} a level."
        ),
        Spell::ClearSkies => format!(
            "{order} keeps the region's weather clear for {power} month for each level, starting at once."
        ),
        Spell::Hide => format!(
            "{order} UNITS <unit> ... makes friendly units here far harder to see for a month: up to {power} men times the level squared."
        ),
        Spell::Ward => format!(
            "{order} gives the finished building that shelters the mage {power} more defence against spells for each level."
        ),
    };
    Some(what + cost.as_str())
}

fn conjuring(rules: &Rules, skill: &Skill, made: &Conjuring, order: &str) -> String {
    let is_choice = skill.makes.len() > 1 || skill.cast != Some(Spell::Conjure);
    let name = if is_choice {
        format!(" {}", rules[rules.seeming(made.item)].name.to_uppercase())
    } else {
        String::new()
    };
    let verb = if rules[made.item].is_soldier() { "summons" } else { "makes" };
    let item = &rules[made.item];
    let mut text = match made.percent % 100 {
        0 => format!(
            "{order}{name} [<number>] {verb} {} for each level.",
            item.counted(made.percent / 100)
        ),
        _ => format!(
            "{order}{name} {verb} {}, with a chance of {}% of one for each level.",
            plural(rules, made.item),
            made.percent
        ),
    };
    if !made.materials.is_empty() {
        text += &format!(" Each takes {}.", amounts(rules, &made.materials));
    }
    if made.limit > 0 {
        text += &format!(" The mage can keep the level squared, times {}.", made.limit);
    }
    if made.most > 0 {
        text += &format!(" The mage can keep no more than {}.", made.most);
    }
    text
}

/// What follows the name of whoever does it.
pub fn effect(rules: &Rules, effect: &Effect) -> String {
    let mut text = format!("{} in battle.", effect.verb);
    for strike in &effect.strikes {
        text += &format!(
            " Each round that makes {} {} attacks, and on average {} more for each level.",
            strike.least,
            strike.kind.word(),
            strike.size
        );
    }
    if effect.causes.is_some() {
        let penalty = rules.settings.battle.affliction_penalty;
        text +=
            &format!(" They do not kill, but take {penalty} from attack and from melee defence.");
    }
    let only = match effect.targets {
        Targets::Anyone => None,
        Targets::Men => Some("men"),
        Targets::Sheltered => Some("men in buildings"),
        Targets::Illusions => Some("illusions"),
        Targets::Living => Some("those who are neither undead nor demons"),
        Targets::Undead => Some("the undead"),
        Targets::Demons => Some("demons"),
    };
    text.extend(only.map(|who| format!(" It strikes only {who}.")));
    let shields = listed(
        effect.shields.iter().filter(|&kind| kind != Attack::Unstoppable).map(Word::word),
        "and",
    );
    if !shields.is_empty() {
        text += &format!(
            " The enemy's {shields} attacks must beat its level before they strike anyone."
        );
    }
    if effect.melee_defence != 0 {
        text += &format!(
            " It adds {} for each level to its caster's melee defence.",
            effect.melee_defence
        );
    }
    text
}
