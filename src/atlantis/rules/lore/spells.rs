//! What spells do, and how each is cast.

mod battle;
mod conjuring;

use super::amounts;
use crate::atlantis::rules::words::titled;
use crate::atlantis::rules::{Passive, Rules, Scale, Skill, SkillTrait, Spell};
use crate::english::listed;
pub use battle::effect;

/// One spell, as it is described.
struct SpellText<'r> {
    rules: &'r Rules,
    skill: &'r Skill,
    /// "CAST Gate_Lore".
    order: String,
}

/// The sentences on what a spell gains at this level.
pub fn at_level(rules: &Rules, skill: &Skill, level: i64) -> Vec<String> {
    let page = SpellText {
        rules,
        skill,
        order: format!("CAST {}", titled(&skill.name).replace(' ', "_")),
    };
    let mut sentences = Vec::new();
    if level == 1 {
        sentences.extend(skill.passive.and_then(|kind| page.passive(kind)));
        if let Some(battle) = skill.battle {
            let what = effect(rules, &rules[battle]);
            sentences.push(format!("After the order COMBAT {}, the mage {what}", skill.abbr));
        }
        sentences.extend(skill.cast.and_then(|spell| page.cast(spell)));
    }
    if skill.cast == Some(Spell::Gate) {
        sentences.extend(page.gates(level));
    }
    sentences.extend(page.runes(level));
    let new = skill.makes.iter().filter(|made| made.level.max(1) == level);
    sentences.extend(new.map(|made| page.conjuring(made)));
    if level == 1 {
        sentences.extend(skill.binds.iter().map(|bond| page.bond(bond)));
        sentences.extend(page.traits());
    }
    sentences
}

/// "15 times the level", or "2, 8 or 18 (by level)".
fn figure(scale: &Scale) -> String {
    match scale {
        Scale::Each(1) => "the level".into(),
        Scale::Each(step) => format!("{step} times the level"),
        Scale::Levels(all) if all.len() == 1 => listed(all, "or"),
        Scale::Levels(all) => format!("{} (by level)", listed(all, "or")),
    }
}

fn squared_figure(scale: &Scale) -> String {
    figure(scale) + if matches!(scale, Scale::Each(_)) { " squared" } else { "" }
}

impl SpellText<'_> {
    fn passive(&self, kind: Passive) -> Option<String> {
        let settings = &self.rules.settings;
        let power = figure(&self.skill.power);
        Some(match kind {
            Passive::Preserving | Passive::Binding if self.skill.power.is_zero() => return None,
            Passive::Healing => "After a battle is won, the mage tends the fallen with no need of \
                 herbs. Each level reaches more of them, and saves more of those."
                .into(),
            Passive::TrueSight => format!(
                "The mage's faction knows illusions for what they are, and {} is added to the \
                 mage's observation.",
                if settings.battle.full_trueseeing_bonus {
                    "this level"
                } else {
                    "half this level, rounded up,"
                }
            ),
            Passive::Wind if settings.travel.fleet_wind_boost > 0 => format!(
                "A fleet with the mage aboard gains up to {} in speed. The larger its crew, the \
                 more levels that takes.",
                settings.travel.fleet_wind_boost
            ),
            Passive::Wind => format!("A fleet with the mage aboard gains {power} in speed."),
            Passive::Preserving => {
                format!("The mage's undead decay more slowly, by a percent of {power}.")
            }
            Passive::Binding => {
                format!("The mage's demons are less likely to break free, by a percent of {power}.")
            }
            Passive::Telepathy => format!(
                "From level {}, the mage's faction knows whose every unit is that it sees in the \
                 mage's region.",
                Skill::TELEPATHY
            ),
        })
    }

    fn cast(&self, spell: Spell) -> Option<String> {
        let Self { rules, skill, order } = self;
        let settings = &rules.settings.magic;
        let power = figure(&skill.power);
        let load = squared_figure(&skill.power);
        let range = format!("Its reach in hexes is {}.", figure(&skill.range));
        let what = match spell {
            Spell::Conjure => return None,
            Spell::Earn => self.earnings(),
            Spell::Gate => self.random_jump(),
            Spell::OpenGate => {
                format!("{order} opens a new gate on land, with a percent chance of {power}.")
            }
            Spell::Teleport => format!(
                "{order} REGION <x> <y> [<z>] takes the mage's unit there at the end of the \
                 month. It carries a weight of {load}. {range}"
            ),
            Spell::Portal => format!(
                "{order} <mage> UNITS <unit> ... sends units to a friendly mage at the end of the \
                 month. Both mages need {}a {}. It carries a weight of {load}. {range}",
                if skill.has(SkillTrait::OpenEnded) { "" } else { "this skill and " },
                rules[rules.known.portal].counted(1)
            ),
            Spell::Farsight => {
                format!("{order} REGION <x> <y> [<z>] adds that region to the report. {range}")
            }
            Spell::Scout => format!(
                "{order} DIRECTION <direction> sends birds to look at the next region that way."
            ),
            Spell::ReadMind => format!(
                "{order} <unit> tells the faction of a unit here, from level {} its skills, and \
                 from level {} all that it carries.",
                settings.mind_skills_level,
                Skill::READS_GOODS
            ),
            Spell::Forecast => format!(
                "{order} REGION <x> <y> [<z>] foretells the weather there. The months that it \
                 looks ahead are {power}. {range}"
            ),
            Spell::ClearSkies => format!(
                "{order} clears the region's weather at once. The months that it stays clear are \
                 {power}."
            ),
            Spell::Hide => format!(
                "{order} UNITS <unit> ... makes friendly units here far harder to see for a \
                 month. The men and creatures that it hides are {load}."
            ),
            Spell::Ward if skill.power.is_zero() => {
                format!("{order} wards the finished building that the mage is in against spells.")
            }
            Spell::Ward => format!(
                "{order} gives the finished building that shelters the mage a defence against \
                 spells of {power}."
            ),
        };
        Some(match skill.materials.is_empty() {
            true => what,
            false => format!("{what} Each try uses {}.", amounts(rules, &skill.materials)),
        })
    }

    fn earnings(&self) -> String {
        let skill = self.skill;
        let fixed = (!skill.power.is_zero() || skill.wages == 0).then(|| figure(&skill.power));
        let wages = (skill.wages > 0)
            .then(|| format!("{} times the region's wage for each level", skill.wages));
        let amount = listed(fixed.into_iter().chain(wages), "and");
        format!("{} earns silver in a region with people: {amount}.", self.order)
    }

    fn random_jump(&self) -> String {
        let settings = &self.rules.settings.magic;
        let order = &self.order;
        let load = squared_figure(&self.skill.power);
        let when =
            if settings.gate_jumps_last { "at the end of the month" } else { "before units move" };
        let nexus = if settings.nexus_gate_out { " It works from the Nexus too." } else { "" };
        format!(
            "The mage sees any gate in the region. {order} RANDOM [UNITS <unit> ...] jumps through \
             it to a gate chosen by chance, {when}. It carries a weight of {load}, the mage \
             included.{nexus}"
        )
    }

    fn gates(&self, level: i64) -> Vec<String> {
        let Self { rules, skill, order } = self;
        let settings = &rules.settings.magic;
        let penalty = match settings.gate_choice_penalty {
            0 => String::new(),
            levels => format!(" Such a jump carries the weight of a level lower by {levels}."),
        };
        let mut sentences = Vec::new();
        if level == Skill::DETECTS_GATES {
            let range = figure(&skill.range);
            sentences
                .push(format!("{order} DETECT finds gates nearby. Its reach in hexes is {range}."));
            let when = if settings.gate_keeps_level { "if" } else { "unless" };
            sentences.push(format!(
                "A RANDOM jump may now lead to another level of the world, {when} LEVEL \
                 follows it.{penalty}"
            ));
        }
        if level == settings.gate_choice_level {
            sentences.push(format!(
                "{order} GATE <number> [UNITS <unit> ...] jumps to the gate of that \
                 number.{penalty}"
            ));
        }
        sentences
    }

    fn runes(&self, level: i64) -> Option<String> {
        let runes = self.skill.runes.iter().filter(|it| !self.rules[it.on].disabled);
        let new = runes.filter(|it| it.level.max(1) == level);
        let new = new.map(|it| format!("{} (defence {})", self.rules[it.on].name, it.defence));
        let new = listed(new, "or");
        (!new.is_empty()).then(|| format!("At this level the mage can ward a {new}."))
    }

    fn traits(&self) -> impl Iterator<Item = String> {
        self.skill.traits.iter().filter_map(|quirk| {
            Some(match quirk {
                SkillTrait::Solitary => "Only a unit of one man can take it up.".into(),
                SkillTrait::Sensed => "The mage senses when another faction in the region casts a \
                     spell of this lore."
                    .into(),
                SkillTrait::Surface => "It can be cast only on the surface.".into(),
                SkillTrait::Blesses => "The region's wages and crops are the better for it that \
                     month."
                    .into(),
                SkillTrait::Entertains => format!(
                    "It earns no more than the region has for entertainment. To ENTERTAIN, each \
                     level is worth {} of that skill.",
                    Skill::SHOWMANSHIP
                ),
                SkillTrait::Deadly
                | SkillTrait::Demolishes
                | SkillTrait::Probes
                | SkillTrait::Unobservant
                | SkillTrait::OpenEnded => return None,
            })
        })
    }
}
