//! `CAST`: which spell each mage casts, and who notices.

mod casting;
mod seeing;
mod workings;

use std::collections::{BTreeSet, HashMap};

use super::context::require;
use super::{Done, Stage, Turn, conjuring, travel_spells};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::orders::{Aim, Order, Target};
use crate::atlantis::report::{Note, Topic};
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::{Rules, SkillId, SkillTrait, Spell};
pub use casting::{Casting, Outcome};

/// The factions in one region that know each skill by which spells are sensed.
type Adepts = HashMap<SkillId, BTreeSet<FactionId>>;

pub fn cast(turn: &mut Turn) {
    let hidden: Vec<_> =
        turn.game.units.iter().filter(|(_, unit)| unit.is_invisible).map(|(id, _)| id).collect();
    hidden.into_iter().for_each(|id| turn.game[id].is_invisible = false);

    for (region, orders) in turn.take(Stage::Cast) {
        let mut adepts = Adepts::new();
        for (mage, spell, aim) in last_of_each(orders) {
            let aim = pinned(turn, mage, spell, aim);
            if waits_for_the_month(turn.rules, spell, &aim) {
                turn.teleports.push((mage, spell, aim));
            } else if Casting::new(turn, mage, spell).attempt(turn, aim, perform) {
                alert(turn, region, mage, spell, &mut adepts);
            }
        }
    }
}

/// A mage casts one spell a month.
fn last_of_each(orders: Vec<(UnitId, Order)>) -> Vec<(UnitId, SkillId, Aim)> {
    let mut casts: Vec<(UnitId, SkillId, Aim)> = Vec::new();
    for (mage, order) in orders {
        let Order::Cast(spell, aim) = order else { continue };
        let aim = match casts.pop_if(|(earlier, ..)| *earlier == mage) {
            Some((_, same, earlier)) if same == spell => aim.following(earlier),
            _ => aim,
        };
        casts.push((mage, spell, aim));
    }
    casts
}

/// Settles what an aim leaves to where the mage stands, since it may move before the spell works.
fn pinned(turn: &Turn, mage: UnitId, spell: SkillId, mut aim: Aim) -> Aim {
    for target in aim.company().into_iter().flatten() {
        *target = turn.resolve(mage, *target).map_or(*target, Target::Unit);
    }
    let region = turn.game[mage].region;
    let own_level = Some(turn.game.level_index(region));
    match (turn.rules[spell].cast, aim) {
        (Some(Spell::Teleport | Spell::Farsight | Spell::Forecast), Aim::Nothing) => {
            let (x, y) = turn.game.level_of(region).coordinates(region);
            Aim::Region { x, y, level: own_level }
        }
        (_, Aim::Region { x, y, level }) => Aim::Region { x, y, level: level.or(own_level) },
        (_, aim) => aim,
    }
}

fn waits_for_the_month(rules: &Rules, spell: SkillId, aim: &Aim) -> bool {
    match aim {
        Aim::Gate { .. } | Aim::RandomGate { .. } => rules.settings.magic.gate_jumps_last,
        _ => matches!(rules[spell].cast, Some(Spell::Teleport | Spell::Portal)),
    }
}

fn perform(turn: &mut Turn, casting: Casting, aim: Aim) -> Done<Outcome> {
    let Casting { mage, skill, .. } = casting;
    require(turn.game[mage].wields_magic(turn.rules) || !skill.magic, "CAST: Unit is not a mage.")?;
    casting.needs_level(casting.level_for(&aim))?;
    let is_on_surface = turn.game.level_index(casting.here(turn)) == Level::SURFACE;
    if skill.has(SkillTrait::Surface) && !is_on_surface {
        let title = casting.title();
        let world = &turn.rules.settings.world.world_name;
        return Err(format!("CAST: {title} may only be cast on the surface of {world}."));
    }

    match (skill.cast, aim) {
        (_, Aim::Conjure { item, count }) => conjuring::conjure(turn, casting, item, count),
        (_, Aim::DetectGates) => seeing::detect_gates(turn, casting),
        (_, Aim::Direction(way)) => seeing::scout(turn, casting, way),
        (_, Aim::Unit(target)) => seeing::read_mind(turn, casting, target),
        (_, Aim::Units(targets)) => workings::hide(turn, casting, &targets),
        (Some(Spell::Gate), aim) => travel_spells::travel(turn, casting, aim),
        (Some(Spell::Forecast), aim) => seeing::forecast(turn, casting, &aim),
        (Some(Spell::Farsight), aim) => seeing::farsight(turn, casting, &aim),
        (Some(Spell::Earn), _) => workings::earn(turn, casting),
        (Some(Spell::OpenGate), _) => workings::open_gate(turn, casting),
        (Some(Spell::Ward), _) => workings::ward(turn, casting),
        (Some(Spell::ClearSkies), _) => workings::clear_skies(turn, casting),
        _ => Err("CAST: That skill cannot be CAST.".into()),
    }
}

/// Tells the other factions in a region that know the lore behind a spell.
fn alert(turn: &mut Turn, region: RegionId, mage: UnitId, spell: SkillId, adepts: &mut Adepts) {
    let game = &*turn.game;
    let Some(lore) = sensed_by(turn.rules, spell) else { return };
    let factions = adepts.entry(lore).or_insert_with(|| {
        let knowing = game.units_in(region).filter(|(_, unit)| unit.level(lore, turn.rules) > 0);
        knowing.map(|(_, unit)| unit.faction).collect()
    });
    let own = game[mage].faction;
    let text = format!(
        "{} uses {} in {}.",
        game.label(mage),
        turn.rules[lore].label(),
        game.place_and_town(region)
    );
    let note = Note { topic: Topic::Cast, region: Some(region), text, ..Note::default() };
    turn.tell_all(factions.iter().copied().filter(|&faction| faction != own), &note);
}

/// The first skill that senses spells, of a spell itself and those that it rests on.
fn sensed_by(rules: &Rules, spell: SkillId) -> Option<SkillId> {
    let mut untried = vec![spell];
    let mut tried = BTreeSet::new();
    while let Some(skill) = untried.pop() {
        if rules[skill].has(SkillTrait::Sensed) {
            return Some(skill);
        }
        if tried.insert(skill) {
            untried.extend(rules[skill].needs.iter().rev().map(|&(needed, _)| needed));
        }
    }
    None
}
