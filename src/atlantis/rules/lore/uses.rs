//! What the engine itself does with a skill, in words.

use super::plural;
use crate::atlantis::rules::{Rules, SkillId, Transport};
use crate::english::{counted, listed};

const COMBAT: &str = "Each level adds one to attack and defence hand to hand. Men who have it can \
                      TAX, PILLAGE and GUARD with no weapon.";
const STEALTH: &str = "The unit is hidden from factions whose observation is lower. One hidden \
                       man can STEAL or ASSASSINATE.";
const OBSERVATION: &str = "Your faction sees units here whose stealth is no higher than this, and \
                           whose they are if it is lower.";
const SAILING: &str =
    "Each man who is ordered to SAIL counts his level toward the crew that a fleet needs.";
const FOUNDATION: &str = "This is a foundation of magic: a single leader who studies it becomes a \
                          mage. No spell can pass the level of what it rests on.";
const APPRENTICESHIP: &str = "A single leader who studies this becomes an apprentice, who learns \
                              no spells but can use a mage's items.";
const ANNIHILATION: &str =
    "ANNIHILATE REGION <x> <y> lays waste a region and those around it, with all that is in them.";

pub fn use_of(rules: &Rules, id: SkillId) -> Option<String> {
    let known = &rules.known;
    Some(match id {
        _ if id == known.combat => COMBAT.into(),
        _ if id == known.riding => riding(rules),
        _ if id == known.tactics => tactics(rules),
        _ if id == known.stealth => STEALTH.into(),
        _ if id == known.observation => OBSERVATION.into(),
        _ if id == known.healing => healing(rules),
        _ if id == known.sailing => SAILING.into(),
        _ if id == known.entertainment => entertainment(rules),
        _ if id == known.quartermaster => transport(rules),
        _ if rules[id].is_foundation() => FOUNDATION.into(),
        _ if rules[id].apprentice => APPRENTICESHIP.into(),
        _ if rules.endgame.is_some_and(|it| it.skill == id) => ANNIHILATION.into(),
        _ => return shooting(rules, id),
    })
}

fn riding(rules: &Rules) -> String {
    let bonus =
        if rules.settings.battle.half_riding_bonus { "half of this, rounded up," } else { "this" };
    format!(
        "A mounted man adds {bonus} to his skill in battle, where the ground allows. It also \
         decides who catches whom."
    )
}

fn tactics(rules: &Rules) -> String {
    let settings = &rules.settings.battle;
    let most = settings.most_tactics_bonus;
    let edge = match settings.advanced_tactics {
        true => &format!(
            "adds its lead in this, up to {most}, to attack and defence in the first round"
        ),
        false => "strikes a free round before the battle starts",
    };
    format!("The side with the best tactician {edge}.")
}

fn healing(rules: &Rules) -> String {
    let settings = &rules.settings.battle;
    let tended = settings.heals_per_man + settings.heals_per_level;
    let herb = rules[rules.known.herb].counted(1);
    let saved = settings.heal_percent;
    let growth = match (settings.heals_per_level, settings.heal_percent_per_level) {
        (0, 0) => String::new(),
        (more, 0) => format!(" Each further level tends {more} more."),
        (0, better) => format!(" Each further level saves {better}% more."),
        (more, better) => {
            format!(" Each further level tends {more} more, and saves {better}% more.")
        }
    };
    format!(
        "After a battle is won, each man tends {tended} casualties, using one {herb} on each, and \
         saves {saved}% of them.{growth}"
    )
}

fn entertainment(rules: &Rules) -> String {
    let silver = rules.settings.economy.entertain_income;
    format!("Each man can ENTERTAIN for {silver} silver a level, while the region has it to spend.")
}

fn transport(rules: &Rules) -> String {
    let settings = &rules.settings.travel;
    let mut text = format!(
        "The owner of a {} can TRANSPORT goods to units within {}, and to other quartermasters \
         within {}.",
        rules[rules.known.caravanserai].name,
        counted(settings.local_transport, "hex"),
        settings.nonlocal_transport,
    );
    if settings.transport.has(Transport::SkillAffectsDistance) {
        text += " Higher levels reach further.";
    }
    if settings.transport.has(Transport::SkillAffectsCost) {
        text += " Higher levels pay less.";
    }
    text
}

fn shooting(rules: &Rules, id: SkillId) -> Option<String> {
    let weapons = rules.weapons.iter().filter(|(_, weapon)| weapon.skills.contains(&id));
    let weapons = listed(weapons.map(|&(item, _)| plural(rules, item)), "and");
    (!weapons.is_empty()).then(|| format!("This is the skill with which men shoot {weapons}."))
}
