//! Gates, teleportation and portals.

use std::collections::BTreeSet;

use super::context::require;
use super::spells::Casting;
use super::{Done, Turn, movement};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Aim, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Skill, SkillId};
use crate::english::listed;
use crate::random::Dice;

pub fn use_gate(turn: &mut Turn, casting: Casting, aim: Aim) -> Done {
    let game = &*turn.game;
    let Casting { mage, level, .. } = casting;
    let here = game[mage].region;
    let spell = &casting.skill.name;
    let needs = |least| require(level >= least, &format!("That takes {spell} at level {least}."));
    let has_gate = require(game[here].gate.is_some(), "There is no gate here.");
    let (to, units) = match aim {
        Aim::Gate { number, units } => {
            needs(Skill::CHOOSES_GATE)?;
            let gate =
                game.gates.get((number as usize).wrapping_sub(1)).filter(|&&gate| gate != here);
            (*gate.ok_or_else(|| format!("There is no other Gate {number}."))?, units)
        }
        Aim::RandomGate { keeps_level, units } => {
            has_gate.clone()?;
            let keeps_level = keeps_level || level < Skill::DETECTS_GATES;
            let fits = |&gate: &RegionId| {
                gate != here && (!keeps_level || game.level_of(here).holds(gate))
            };
            let gates: Vec<_> = game.gates.iter().copied().filter(fits).collect();
            (turn.random.pick(&gates).ok_or("There is no other gate to come out of.")?, units)
        }
        _ => return needs(Skill::DETECTS_GATES).map(|()| detect(turn, casting)),
    };
    has_gate?;
    let party = party(turn, casting, [vec![Target::Unit(mage)], units].concat())?;
    send(turn, party, to, "Jumps through a Gate");
    Ok(())
}

fn detect(turn: &mut Turn, casting: Casting) {
    let game = &*turn.game;
    let near = (1..).zip(&game.gates).filter(|&(_, &gate)| casting.reaches(game, gate));
    let found = listed(
        near.map(|(number, &gate)| format!("Gate {number} in {}", game.place_name(gate))),
        "and",
    );
    turn.event(
        casting.mage,
        Topic::Spell,
        format!("Detects {}.", if found.is_empty() { "no gates" } else { &found }),
    );
}

/// The spells that were cast earlier, and work once everyone has moved.
pub fn teleport(turn: &mut Turn) {
    for (mage, skill, aim) in std::mem::take(&mut turn.teleports) {
        turn.attempt(mage, "CAST", |turn| {
            let casting = Casting::new(turn, mage, skill)?;
            let (to, units, how) = match aim {
                Aim::Region { x, y, level } => {
                    (casting.region(turn.game, x, y, level)?, vec![Target::Unit(mage)], "Teleports")
                }
                Aim::Portal { to, units } => {
                    (far_end(turn, casting, skill, to)?, units, "Goes through a portal")
                }
                _ => return Ok(()),
            };
            require(!turn.game.is_water(to), "That region is water.")?;
            let party = party(turn, casting, units)?;
            send(turn, party, to, how);
            Ok(())
        });
    }
}

fn far_end(turn: &Turn, casting: Casting, skill: SkillId, target: Target) -> Done<RegionId> {
    let game = &*turn.game;
    let rules = turn.rules;
    let mage = casting.mage;
    let has_portal = |id: UnitId| {
        game[id].items.count(rules.known.portal) > 0 && game[id].level(skill, rules) > 0
    };
    require(has_portal(mage), "The mage has no portal.")?;
    let answers = |&other: &UnitId| {
        has_portal(other)
            && game.is_friendly(game[other].faction, game[mage].faction)
            && casting.reaches(game, game[other].region)
    };
    let other = turn.resolve(mage, target).filter(answers);
    other
        .map(|it| game[it].region)
        .ok_or_else(|| format!("No friendly mage {target} with a portal is within reach."))
}

/// The units that go, if they are willing and the spell can carry them.
fn party(
    turn: &Turn,
    Casting { mage, skill, level }: Casting,
    targets: Vec<Target>,
) -> Done<BTreeSet<UnitId>> {
    let party = targets
        .into_iter()
        .map(|target| turn.find_friend(mage, target))
        .collect::<Done<BTreeSet<_>>>()?;
    let weight =
        party.iter().map(|&id| turn.game[id].weight(turn.rules)).fold(0, i64::saturating_add);
    let most = skill.load(level);
    require(weight <= most, &format!("The mage can carry a weight of only {most}.")).map(|()| party)
}

fn send(turn: &mut Turn, party: BTreeSet<UnitId>, to: RegionId, how: &str) {
    let place = turn.game.place_name(to);
    for &id in &party {
        turn.game[id].under_way = None;
        turn.event(id, Topic::Spell, format!("{how} to {place}."));
    }
    movement::shift(turn, party.into_iter().map(|id| (id, to)).collect());
}
