//! Gates, teleportation and portals.

mod gates;

use std::collections::{BTreeMap, BTreeSet};

use super::context::require;
use super::spells::{Casting, Outcome};
use super::{Done, Turn, movement};
use crate::atlantis::game::{Attitude, UnitId};
use crate::atlantis::orders::{Aim, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Mode, SkillTrait};

/// The spells that were cast earlier, and work once everyone has moved.
pub fn teleport(turn: &mut Turn) {
    let mut waiting = BTreeMap::new();
    let mut regions = BTreeSet::new();
    for (mage, spell, aim) in std::mem::take(&mut turn.teleports) {
        if turn.obeys(mage) {
            regions.insert(turn.game[mage].region);
            waiting.insert(mage, (turn.game[mage].region, spell, aim));
        }
    }
    for region in regions {
        for mage in turn.game.in_report_order(region) {
            // A mage who has been carried off by another loses its own spell.
            if let Some((start, spell, aim)) = waiting.remove(&mage)
                && turn.game[mage].region == start
            {
                Casting::new(turn, mage, spell).attempt(turn, aim, travel);
            }
        }
    }
}

pub fn travel(turn: &mut Turn, casting: Casting, aim: Aim) -> Done<Outcome> {
    match aim {
        Aim::Gate { number, units } => gates::jump_to(turn, casting, number, &units),
        Aim::RandomGate { keeps_level, units } => gates::jump(turn, casting, keeps_level, &units),
        Aim::Portal { to, units } => open_portal(turn, casting, to, &units),
        aim => teleport_alone(turn, casting, &aim),
    }
}

fn teleport_alone(turn: &mut Turn, casting: Casting, aim: &Aim) -> Done<Outcome> {
    let to = casting.region(turn, aim)?;
    let mage = &turn.game[casting.mage];
    let is_light = mage.weight(turn.rules) <= casting.skill.load(casting.level);
    require(is_light, "CAST: Can't carry that much when teleporting.")?;
    pass_barrier(turn, casting, to, "teleporting")?;
    let place = turn.game.place_and_town(to);
    if turn.game.is_water(to) && !mage.can(Mode::Swim, turn.rules) {
        // The way was opened all the same, which is practice.
        turn.error(casting.mage, format!("CAST: {place} is ocean."));
        return Ok(Outcome::Worked);
    }
    casting.pay(turn)?;
    movement::shift(turn, vec![(casting.mage, to)]);
    casting.succeed(turn, format!("Teleports to {place}."))
}

fn pass_barrier(turn: &Turn, casting: Casting, to: RegionId, how: &str) -> Done {
    let why = format!("CAST: A mystical barrier prevents {how} to that location.");
    require(!turn.game.is_barred(&turn.game[casting.mage], to), &why)
}

fn open_portal(turn: &mut Turn, casting: Casting, to: Target, units: &[Target]) -> Done<Outcome> {
    require(casting.level > 0, &format!("CAST: Doesn't know {}.", casting.title()))?;
    require(has_portal(turn, casting.mage), "CAST: Unit doesn't have a Portal.")?;
    let passengers = Passengers::of(turn, casting, units);
    let is_light = passengers.weight(turn) <= casting.skill.load(casting.level);
    require(is_light, "CAST: That mage cannot teleport that much weight through a Portal.")?;
    let host = far_end(turn, casting, to)?;
    let region = casting.reach(turn, Some(turn.game[host].region))?;
    pass_barrier(turn, casting, region, "portalling")?;
    let is_open = casting.skill.has(SkillTrait::OpenEnded);
    let place = turn.game.place_and_town(region);
    require(is_open || !turn.game.is_water(region), &format!("CAST: {place} is ocean."))?;
    casting.pay(turn)?;

    casting.tell(turn, "Casts Portal Jump.");
    let berth = turn.game[host].inside.filter(|_| is_open);
    for id in passengers.send(turn, casting, region, "Is teleported") {
        berth.into_iter().for_each(|number| turn.game.put_inside(id, number));
    }
    Ok(Outcome::Worked)
}

fn has_portal(turn: &Turn, id: UnitId) -> bool {
    turn.game[id].items.count(turn.rules.known.portal) > 0
}

fn far_end(turn: &Turn, casting: Casting, target: Target) -> Done<UnitId> {
    let id = turn.resolve(casting.mage, target).ok_or("CAST: No such target mage.")?;
    let host = &turn.game[id];
    let is_friendly = turn.game.is_friendly(host.faction, turn.game[casting.mage].faction);
    require(is_friendly, "CAST: Target mage is not friendly.")?;
    let is_able = host.level(casting.spell, turn.rules) > 0
        || casting.skill.has(SkillTrait::OpenEnded) && host.wields_magic(turn.rules);
    require(is_able, "CAST: Target is not a mage.")?;
    require(has_portal(turn, id), "CAST: Target does not have a Portal.")?;
    Ok(id)
}

/// The units that an order names, each once. `None` stands for one that is not here.
struct Passengers(Vec<Option<UnitId>>);

impl Passengers {
    fn of(turn: &Turn, casting: Casting, targets: &[Target]) -> Self {
        let mut named = BTreeSet::new();
        let units = targets.iter().map(|&target| turn.nearby(casting.mage, target));
        Self(units.filter(|unit| unit.is_none_or(|id| named.insert(id))).collect())
    }

    fn weight(&self, turn: &Turn) -> i64 {
        let weights = self.0.iter().flatten().map(|&id| turn.game[id].weight(turn.rules));
        weights.fold(0, i64::saturating_add)
    }

    /// Moves those who are willing, and says who they were.
    fn send(self, turn: &mut Turn, casting: Casting, to: RegionId, how: &str) -> Vec<UnitId> {
        let least = match turn.rules.settings.magic.spell_passengers_allied {
            true => Attitude::Ally,
            false => Attitude::Friendly,
        };
        let mut sent = Vec::new();
        for unit in self.0 {
            match unit {
                Some(id) if casting.welcome_from(turn, id) >= least => sent.push(id),
                Some(_) => turn.error(casting.mage, "CAST: Unit is not allied."),
                None => turn.error(casting.mage, "CAST: No such unit."),
            }
        }
        movement::shift(turn, sent.iter().map(|&id| (id, to)).collect());
        let mage = turn.game.label(casting.mage);
        let text = format!("{how} to {} by {mage}.", turn.game.place_and_town(to));
        sent.iter().for_each(|&id| turn.event(id, Topic::Spell, &text));
        sent
    }
}
