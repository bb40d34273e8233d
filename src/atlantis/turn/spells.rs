//! `CAST`, and the spells that see, hide, earn and ward.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Stage, Turn, conjuring, movement, travel_spells};
use crate::atlantis::game::{Date, Game, UnitId};
use crate::atlantis::orders::{Aim, Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::report::{Detail, Perception, unit_report};
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::{Skill, SkillId, Spell};
use crate::english::listed;
use crate::random::Dice;

/// One spell, in one mage's hands.
#[derive(Clone, Copy)]
pub struct Casting<'r> {
    pub mage: UnitId,
    pub skill: &'r Skill,
    pub level: i64,
}

impl<'r> Casting<'r> {
    pub fn new(turn: &Turn<'r>, mage: UnitId, skill: SkillId) -> Done<Self> {
        let level = turn.game[mage].level(skill, turn.rules);
        require(level > 0, "The unit does not know that spell.")?;
        Ok(Self { mage, skill: &turn.rules[skill], level })
    }

    pub fn strength(self) -> i64 {
        self.skill.power * self.level
    }

    pub fn reaches(self, game: &Game, to: RegionId) -> bool {
        let from = game[self.mage].region;
        let (here, there) = (game.level_of(from), game.level_of(to));
        let (x, y) = here.coordinates(from);
        let (x, y) = here.over(x, y, there);
        let levels = game.level_index(from).abs_diff(game.level_index(to)) as i64;
        let under = there.at(x, y).filter(|_| from != Game::NEXUS && to != Game::NEXUS);
        under.is_some_and(|it| {
            there.distance(it, to) + Level::HEXES_APART * levels <= self.skill.range * self.level
        })
    }

    /// The region that `REGION x y z` names, if the spell reaches it.
    pub fn region(self, game: &Game, x: i32, y: i32, level: Option<usize>) -> Done<RegionId> {
        let level: Option<&Level> =
            game.levels.get(level.unwrap_or(game.level_index(game[self.mage].region)));
        let region = level.filter(|level| x < level.width).and_then(|level| level.at(x, y));
        region
            .filter(|&it| self.reaches(game, it))
            .ok_or_else(|| "There is no such region within reach.".into())
    }
}

pub fn cast(turn: &mut Turn) {
    let hidden: Vec<_> =
        turn.game.units.iter().filter(|(_, unit)| unit.is_invisible).map(|(id, _)| id).collect();
    hidden.into_iter().for_each(|id| turn.game[id].is_invisible = false);
    let mut have_cast = BTreeSet::new();
    turn.each(Stage::Cast, |turn, id, order| {
        let Order::Cast(skill, aim) = order else { return Ok(()) };
        let casting = Casting::new(turn, id, skill)?;
        require(have_cast.insert(id), "A mage casts one spell a month.")?;
        require(turn.batches(id, &casting.skill.materials) > 0, "The mage lacks the materials.")?;
        perform(turn, casting, skill, aim)?;
        for &(item, amount) in &casting.skill.materials {
            turn.spend(id, item, amount);
        }
        Ok(())
    });
}

fn perform(turn: &mut Turn, casting: Casting, skill: SkillId, aim: Aim) -> Done {
    let here = turn.game[casting.mage].region;
    match (casting.skill.cast, aim) {
        (_, Aim::Conjure { item, count }) => conjuring::conjure(turn, casting, item, count),
        (Some(Spell::Teleport | Spell::Portal), aim) => {
            turn.teleports.push((casting.mage, skill, aim));
            Ok(())
        }
        (Some(Spell::Gate), aim) => travel_spells::use_gate(turn, casting, aim),
        (Some(Spell::Forecast), Aim::Region { x, y, level }) => {
            casting.region(turn.game, x, y, level).map(|region| forecast(turn, casting, region))
        }
        (_, Aim::Region { x, y, level }) => {
            casting.region(turn.game, x, y, level).map(|it| look(turn, casting, it))
        }
        (_, Aim::Direction(way)) => {
            movement::way(turn.game, here, way).map(|it| look(turn, casting, it))
        }
        (_, Aim::Unit(target)) => read_mind(turn, casting, target),
        (_, Aim::Units(targets)) => hide(turn, casting, targets),
        (Some(Spell::Earn), _) => earn(turn, casting),
        (Some(Spell::OpenGate), _) => open_gate(turn, casting),
        (Some(Spell::Ward), _) => ward(turn, casting),
        (Some(Spell::ClearSkies), _) => {
            let until = turn.game.turn + casting.strength() as u32 - 1;
            turn.game[here].clear_until = until.max(turn.game[here].clear_until);
            turn.event(
                casting.mage,
                Topic::Spell,
                format!("Clears the skies over {}.", turn.game.place_name(here)),
            );
            Ok(())
        }
        _ => Err("The spell cannot be cast like that.".into()),
    }
}

fn look(turn: &mut Turn, Casting { mage, skill, .. }: Casting, region: RegionId) {
    let mut sight = Perception::default();
    sight.add(&turn.game[mage], turn.rules);
    turn.inbox(turn.game[mage].faction).visions.push((region, sight));
    turn.event(
        mage,
        Topic::Spell,
        format!("Sees {} by {}.", turn.game.place_name(region), skill.name),
    );
}

fn forecast(turn: &mut Turn, casting: Casting, region: RegionId) {
    let months = (1..=casting.strength().min(12) as u32).map(|ahead| {
        let month = turn.game.turn + ahead;
        format!(
            "{} in {}",
            turn.game.weather(region, month).phrase(),
            Date::MONTHS[Date::of(month).month as usize - 1]
        )
    });
    let text = format!(
        "Foresees that {} will be {}.",
        turn.game.place_name(region),
        listed(months, "and")
    );
    turn.event(casting.mage, Topic::Spell, text);
}

fn read_mind(turn: &mut Turn, Casting { mage, level, .. }: Casting, target: Target) -> Done {
    let other = turn.find(mage, target)?;
    let whole = unit_report(turn.game, other, Detail::Whole, true);
    let mut text = format!(
        "Reads the mind of {}, of {}.",
        turn.game.label(other),
        turn.game.faction_label(turn.game[other].faction)
    );
    for details in whole.details.iter().filter(|details| level >= 2 && !details.skills.is_empty()) {
        text += &format!(" It knows {}.", listed(&details.skills, "and"));
    }
    if level >= 3 {
        text += &format!(" It has {}.", listed(&whole.items, "and"));
    }
    turn.event(mage, Topic::Spell, text);
    Ok(())
}

fn hide(turn: &mut Turn, Casting { mage, skill, level }: Casting, targets: Vec<Target>) -> Done {
    let units = targets
        .into_iter()
        .map(|target| turn.find_friend(mage, target))
        .collect::<Done<BTreeSet<_>>>()?;
    let men: i64 = units.iter().map(|&id| turn.game[id].soldiers(turn.rules)).sum();
    require(
        men <= skill.load(level),
        &format!("The mage can hide only {} men.", skill.load(level)),
    )?;
    for id in units {
        turn.game[id].is_invisible = true;
        turn.event(mage, Topic::Spell, format!("Makes {} invisible.", turn.game.label(id)));
    }
    Ok(())
}

fn earn(turn: &mut Turn, casting: Casting) -> Done {
    let mage = casting.mage;
    let silver = casting.strength();
    require(turn.game[turn.game[mage].region].race.is_some(), "No one lives here to pay for it.")?;
    turn.game[mage].items.add(turn.rules.known.silver, silver);
    turn.event(
        mage,
        Topic::Spell,
        format!("Earns {silver} silver by {} in {}.", casting.skill.name, turn.here(mage)),
    );
    Ok(())
}

fn open_gate(turn: &mut Turn, casting: Casting) -> Done {
    let mage = casting.mage;
    let region = turn.game[casting.mage].region;
    require(turn.game[region].gate.is_none(), "There is a gate here already.")?;
    require(region != Game::NEXUS && !turn.game.is_water(region), "No gate can stand here.")?;
    if turn.random.percent(casting.strength()) {
        turn.game.open_gate(region);
        turn.event(
            mage,
            Topic::Spell,
            format!("Opens Gate {} in {}.", turn.game.gates.len(), turn.here(mage)),
        );
    } else {
        turn.event(mage, Topic::Spell, "Tries to open a gate, and fails.");
    }
    Ok(())
}

fn ward(turn: &mut Turn, casting: Casting) -> Done {
    let rules = turn.rules;
    let unit = &turn.game[casting.mage];
    let region = unit.region;
    let inside = unit.inside;
    let structure = inside.and_then(|number| turn.game[region].structure_mut(number));
    let building = structure.filter(|it| it.needs == 0 && rules[it.kind].shelters > 0);
    let building = building.ok_or("The mage must be in a finished building that gives shelter.")?;
    require(
        building.wards < casting.strength(),
        "Its runes are as strong as the mage can make them.",
    )?;
    building.wards = casting.strength();
    let label = building.label();
    turn.event(casting.mage, Topic::Spell, format!("Engraves runes of warding on {label}."));
    Ok(())
}
