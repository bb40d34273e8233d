//! The spells that find things out.

use super::{Casting, Outcome};
use crate::atlantis::game::{Date, Unit};
use crate::atlantis::orders::{Aim, Target};
use crate::atlantis::report::{Detail, Perception, unit_report};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::{Rules, Skill, SkillTrait};
use crate::atlantis::turn::{Done, Turn};
use crate::english::listed;

/// No forecast looks further ahead, since the seasons come round again.
const YEAR: i64 = 12;

pub fn farsight(turn: &mut Turn, casting: Casting, aim: &Aim) -> Done<Outcome> {
    let region = casting.region(turn, aim)?;
    casting.pay(turn)?;
    let sight = sight_of(turn, casting);
    turn.inbox(turn.game[casting.mage].faction).visions.push((region, sight));
    let place = turn.game.place_name(region);
    casting.succeed(turn, format!("Casts {} on {place}.", casting.title()))
}

pub fn scout(turn: &mut Turn, casting: Casting, way: Direction) -> Done<Outcome> {
    let region = turn.game.exit(casting.here(turn), way).ok_or("CAST: No such region.")?;
    casting.pay(turn)?;
    let mut sight = sight_of(turn, casting);
    if casting.skill.has(SkillTrait::Unobservant) {
        sight.observation = 0;
    }
    turn.inbox(turn.game[casting.mage].faction).visions.push((region, sight));
    let place = turn.game.place_and_town(region);
    casting.succeed(turn, format!("Sends birds to spy on {place}."))
}

fn sight_of(turn: &Turn, casting: Casting) -> Perception {
    let mut sight = Perception::default();
    sight.add(&turn.game[casting.mage], turn.rules);
    sight
}

pub fn forecast(turn: &mut Turn, casting: Casting, aim: &Aim) -> Done<Outcome> {
    let region = casting.region(turn, aim)?;
    casting.pay(turn)?;
    let game = &*turn.game;
    let months = (game.turn..=game.turn + casting.strength().min(YEAR) as u32).map(|month| {
        let name = Date::MONTHS[Date::of(month).month as usize - 1];
        format!("{} {name}", game.weather(region, month).phrase())
    });
    let months = listed(months, "and");
    let place = game.place_name(region);
    casting.succeed(turn, format!("Casts {} on {place}. It will be {months}.", casting.title()))
}

pub fn detect_gates(turn: &mut Turn, casting: Casting) -> Done<Outcome> {
    casting.pay(turn)?;
    casting.tell(turn, format!("Casts {}, detecting nearby Gates:", casting.title()));
    let found = gates_near(turn, casting);
    for &(region, number) in &found {
        let place = turn.game.place_and_town(region);
        match turn.rules.settings.magic.detect_gate_numbers {
            true => casting.tell(turn, format!("{place} contains Gate {number}.")),
            false => casting.tell(turn, format!("{place} contains a Gate.")),
        }
    }
    if found.is_empty() {
        casting.tell(turn, "There are no nearby Gates.");
    }
    Ok(Outcome::Worked)
}

/// At a reach of one hex, these are beyond the region's exits.
fn gates_near(turn: &Turn, casting: Casting) -> Vec<(RegionId, u32)> {
    let game = &*turn.game;
    let here = casting.here(turn);
    let near: Vec<_> = match casting.skill.reach(casting.level) {
        1 => game.exits(here).map(|(_, next)| next).collect(),
        _ => game.gates.iter().copied().filter(|&gate| casting.reaches(turn, gate)).collect(),
    };
    near.into_iter().filter_map(|region| Some((region, game[region].gate?))).collect()
}

pub fn read_mind(turn: &mut Turn, casting: Casting, target: Target) -> Done<Outcome> {
    let other = match casting.skill.has(SkillTrait::Probes) {
        true => turn.nearby(casting.mage, target),
        false => turn.find(casting.mage, target),
    };
    let other = other.ok_or("No such unit.")?;
    casting.pay(turn)?;

    let game = &*turn.game;
    let faction = game.faction_label(game[other].faction);
    let mut text = format!("Casts {}: {}, {faction}.", casting.title(), game.label(other));
    if casting.level >= Skill::READS_GOODS {
        let goods = unit_report(game, other, Detail::Whole, true).items;
        text.extend(goods.iter().map(|goods| format!(", {goods}")));
        text.push('.');
    }
    if casting.level >= turn.rules.settings.magic.mind_skills_level {
        text += &format!(" Skills: {}.", skills_of(&game[other], turn.rules));
    }
    casting.succeed(turn, text)
}

fn skills_of(unit: &Unit, rules: &Rules) -> String {
    let entries = unit
        .skills
        .iter()
        .map(|&(skill, days)| format!("{} {} ({days})", rules[skill].label(), rules.level(days)));
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { "none".into() } else { entries.join(", ") }
}
