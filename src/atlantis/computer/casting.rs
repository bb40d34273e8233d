//! The spell that each mage fights with, and the one that it casts this month.

use std::collections::BTreeSet;

use super::arming;
use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::equipment::Equipment;
use super::force;
use super::graph::SiteId;
use super::scouts;
use super::spellbook::{self, Purpose};
use super::state::FactionState;
use crate::atlantis::orders::Gait;
use crate::atlantis::report::Place;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Conjuring, ItemId, Rules, SkillId, Spell};

/// What these are worth, in silver: a creature's blow or hit, a point of a scout's interest in
/// a place, and runes.
const BLOW_WORTH: i64 = 50;
const INTEREST_WORTH: i64 = 5;
const RUNES_WORTH: i64 = 1500;
/// Silver is spent on an artifact only with this many times as much in hand.
const PLENTY: i64 = 2;

/// Each fights with its deadliest spell, but one of several raises a shield against other mages.
pub fn choose_combat_spells(state: &FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    for camp in camps {
        let mages = camp.places_of(Role::Mage);
        let shield = |index: usize| {
            let unit = &camp.bands[index].unit;
            let shields = state.spellbook.spells(Purpose::Shielding);
            shields.map(|it| (unit.level(it, rules), it)).max().filter(|it| it.0 > 0)
        };
        let is_threatened = mages.len() > 1 && camp.strangers.iter().any(|it| it.has_spells());
        let bearers = mages.iter().filter_map(|&index| Some((shield(index)?, index)));
        let bearer = bearers.max().filter(|_| is_threatened);
        for index in mages {
            let mage = &mut camp.bands[index];
            let shield = bearer.filter(|it| it.1 == index).map(|((_, spell), _)| spell);
            let spell = shield.or(deadliest(mage, rules));
            if let Some(spell) = spell.filter(|&it| Some(it) != mage.unit.combat_spell) {
                mage.unit.combat_spell = Some(spell);
                mage.lines.push(format!("COMBAT {}", rules[spell].abbr));
            }
        }
    }
}

/// With none that kills, it is the battle spell that the mage knows best.
fn deadliest(mage: &Band, rules: &Rules) -> Option<SkillId> {
    let toll = |&(skill, days): &(SkillId, i64)| {
        let level = Some(rules.level(days)).filter(|&level| level > 0)?;
        Some((force::blasts(&rules[rules[skill].battle?], level), level, skill))
    };
    mage.unit.skills.iter().filter_map(toll).max().map(|(.., skill)| skill)
}

/// A spell that could be cast.
#[derive(Default)]
struct Cast {
    /// In silver.
    worth: i64,
    /// What follows its name in the order.
    aim: String,
    /// What it uses up.
    materials: Vec<(ItemId, i64)>,
    sees: Option<SiteId>,
}

/// Casting leaves the month free, so each mage casts whatever is worth most.
pub fn cast(state: &mut FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    let mut seen = BTreeSet::new();
    for camp in camps.iter_mut().filter(|camp| !camp.is_in_nexus()) {
        for index in 0..camp.bands.len() {
            let band = &camp.bands[index];
            if !band.unit.wields_magic(rules) || band.is_hired {
                continue;
            }
            let spells = band.unit.levels(rules).filter(|&(_, level)| level > 0);
            let casts = spells.flat_map(|(spell, level)| {
                let caster = Caster { state, camp, band, spell, level };
                caster.casts(&seen).into_iter().map(move |cast| (spell, cast))
            });
            let best = casts.filter(|it| it.1.worth > 0).max_by_key(|it| it.1.worth);
            let Some((spell, cast)) = best else { continue };
            seen.extend(cast.sees);
            for &(item, count) in &cast.materials {
                provide(state, camp, item, count);
            }
            let line = format!("CAST {} {}", rules[spell].abbr, cast.aim);
            camp.bands[index].lines.push(line.trim_end().into());
        }
    }
}

/// One who stays draws on what the others share.
fn provide(state: &mut FactionState, camp: &mut Camp, item: ItemId, count: i64) {
    if item == state.rules.known.silver {
        state.spend(camp, count);
    } else {
        camp.kept.add(item, count);
    }
}

#[derive(Clone, Copy)]
struct Caster<'a> {
    state: &'a FactionState<'a>,
    camp: &'a Camp<'a>,
    band: &'a Band,
    spell: SkillId,
    level: i64,
}

impl Caster<'_> {
    fn casts(self, seen: &BTreeSet<SiteId>) -> Vec<Cast> {
        let skill = &self.state.rules[self.spell];
        let cast = match skill.cast {
            Some(Spell::Earn) => self.earn(),
            Some(Spell::Farsight) => self.look_far(seen),
            Some(Spell::Scout) => self.look_next_door(seen),
            Some(Spell::Ward) => self.ward(),
            _ => None,
        };
        let conjures = matches!(skill.cast, Some(Spell::Conjure | Spell::Scout));
        let makes = skill.makes.iter().filter(|made| conjures && made.level <= self.level);
        let casts = makes.filter_map(|made| self.conjure(made)).chain(cast);
        casts.filter_map(|cast| self.paid(cast)).collect()
    }

    /// With what each casting uses up, if the mage has that at hand.
    fn paid(self, mut cast: Cast) -> Option<Cast> {
        let rules = self.state.rules;
        cast.materials.extend(self.materials(&rules[self.spell].materials, 1)?);
        let costs = cast.materials.iter().map(|&(item, count)| rules[item].price * count);
        cast.worth -= costs.sum::<i64>();
        Some(cast)
    }

    fn earn(self) -> Option<Cast> {
        let region = self.camp.region;
        let worth = self.state.rules[self.spell].earnings(
            self.level,
            region.wage_tenths,
            region.entertainment,
        );
        let is_peopled = region.people.as_ref().is_some_and(|it| it.count > 0);
        is_peopled.then(|| Cast { worth, ..Cast::default() })
    }

    fn ward(self) -> Option<Cast> {
        let is_around = |number| [self.band.unit.inside, self.band.quarters] == [Some(number); 2];
        let (building, kind) = self.camp.buildings().find(|it| is_around(it.0.number))?;
        let runes = &self.state.rules[self.spell].runes;
        let is_fit = match runes.is_empty() {
            true => self.state.rules[kind].shelters > 0,
            false => runes.iter().any(|it| it.on == kind && it.level <= self.level),
        };
        let is_due = is_fit && building.needs == 0 && !building.is_warded;
        is_due.then(|| Cast { worth: RUNES_WORTH, ..Cast::default() })
    }

    fn sight_of(self, site: SiteId, aim: String) -> Cast {
        let worth = INTEREST_WORTH * scouts::interest(self.state, &self.state.graph[site]);
        Cast { worth, aim, sees: Some(site), ..Cast::default() }
    }

    fn look_far(self, seen: &BTreeSet<SiteId>) -> Option<Cast> {
        let graph = &self.state.graph;
        let reach = graph.flight(self.camp.site, self.state.rules[self.spell].reach(self.level));
        let sites = reach.iter().filter(|(id, _)| !seen.contains(id));
        // What is near, its scouts will walk to.
        let (id, _) = sites.max_by_key(|&(id, distance)| {
            (scouts::interest(self.state, &graph[id]), graph[id].town.is_some(), distance)
        })?;
        Some(self.sight_of(id, format!("REGION {} {}", graph[id].spot.x, graph[id].spot.y)))
    }

    fn look_next_door(self, seen: &BTreeSet<SiteId>) -> Option<Cast> {
        let is_open_sky = self.camp.region.place.level == Place::SURFACE;
        let sites = self.state.graph.around(self.camp.site);
        let sites = sites.filter(|(_, id)| is_open_sky && !seen.contains(id));
        let casts = sites.map(|(way, id)| self.sight_of(id, format!("DIRECTION {}", way.word())));
        casts.max_by_key(|cast| cast.worth)
    }

    fn conjure(self, made: &Conjuring) -> Option<Cast> {
        let rules = self.state.rules;
        let each = worth_of_one(made, rules)?;
        let held = self.band.unit.items.count(made.item);
        let room = made.most_at(self.level).map_or(i64::MAX, |most| most - held);
        let hundredths = made.percent.at(self.level).min(room.saturating_mul(100));
        // Up to twice the average may come.
        if !self.can_take_along(made.item, 2 * hundredths / 100 + 1) {
            return None;
        }

        let materials = self.materials(&made.materials, (hundredths + 99) / 100)?;
        let skill = &rules[self.spell];
        let is_only = skill.cast == Some(Spell::Conjure) && skill.makes.len() == 1;
        let aim = if is_only { String::new() } else { rules[made.item].name.replace(' ', "_") };
        Some(Cast { worth: hundredths * each / 100, aim, materials, sees: None })
    }

    /// A fleet has no room for what it was not laden with.
    fn can_take_along(self, item: ItemId, count: i64) -> bool {
        let sails = matches!(&self.band.task, Task::Travel(route) if route.gait == Gait::Sail);
        let can_carry = || arming::room_for(self.band, item, self.state.rules) >= count;
        !self.camp.is_afloat && !sails && (self.band.stays() || can_carry())
    }

    /// What up to so many batches would use up, if the mage has enough at hand for one.
    fn materials(self, batch: &[(ItemId, i64)], most: i64) -> Option<Vec<(ItemId, i64)>> {
        let at_hand = |item: ItemId| match self.band.stays() {
            _ if self.camp.is_engaged => 0,
            true if item == self.state.rules.known.silver => self.camp.spare_silver() / PLENTY,
            true => self.camp.stock(item) - self.camp.kept.count(item),
            false => self.band.unit.items.count(item),
        };
        let batches = batch.iter().map(|&(item, each)| at_hand(item) / each.max(1));
        let count = batches.fold(most, i64::min);
        (count > 0).then(|| batch.iter().map(|&(item, each)| (item, each * count)).collect())
    }
}

/// `None` if it is of no use, or no better than the gear that it is made of.
fn worth_of_one(made: &Conjuring, rules: &Rules) -> Option<i64> {
    let merit = |item| Equipment::of(item, rules).map(|gear| gear.merit);
    let is_a_step_up =
        |&(old, _): &(ItemId, i64)| merit(old).is_none() || merit(old) < merit(made.item);
    let item = &rules[made.item];
    match &item.monster {
        _ if !made.materials.iter().all(is_a_step_up) => None,
        Some(monster) => spellbook::is_servant(made, rules)
            .then(|| BLOW_WORTH * (monster.attacks + monster.hits)),
        None => spellbook::is_for_battle(made, rules).then_some(item.price),
    }
}
