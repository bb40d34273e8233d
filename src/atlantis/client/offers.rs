//! What a unit can do where it stands, each with its price or its yield.

use super::{Member, TurnPlanner, purpose};
use crate::atlantis::computer::comrades;
use crate::atlantis::game::{Flag, Stock, Unit};
use crate::atlantis::report::{RegionReport, StructureReport};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, ItemTrait, SkillId, lore};
use crate::english::{counted, listed};

/// Something to choose from a menu.
pub struct Offering {
    pub label: String,
    /// Its price or its yield, in a few words.
    pub detail: String,
    pub lore: String,
    pub lines: Vec<String>,
}

impl Offering {
    pub fn new(
        label: impl ToString,
        detail: impl ToString,
        lore: impl ToString,
        line: String,
    ) -> Self {
        let [label, detail, lore] = [label.to_string(), detail.to_string(), lore.to_string()];
        Self { label, detail, lore, lines: vec![line] }
    }
}

impl TurnPlanner {
    pub fn region_of(&self, member: &Member) -> &RegionReport {
        self.chart.region(member.spot).expect("a member stands in a region of the report")
    }

    /// The silver that a unit could lay hands on this month.
    pub fn means(&self, member: &Member) -> i64 {
        let silver = |it: &Member| {
            let held = |unit: &Unit| unit.items.count(self.rules.known.silver);
            let taxed = it.shares(true) && it.taxes();
            let left = (held(&it.after) - it.wages).max(0);
            if taxed { left } else { held(&it.before).min(held(&it.after)) }
        };
        self.plan.at(member.spot).map(silver).fold(self.plan.unclaimed, i64::saturating_add)
    }

    /// The local race, how many are for sale, and the price of one.
    pub fn peasants(&self, member: &Member) -> Option<(ItemId, i64, i64)> {
        self.recruits(member).into_iter().find(|&(race, ..)| race != self.rules.known.leader)
    }

    pub fn recruits(&self, member: &Member) -> Vec<(ItemId, i64, i64)> {
        let offers = self.region_of(member).for_sale.iter().filter_map(|offer| {
            let race =
                self.rules.item(&offer.label.abbr).filter(|&it| self.rules[it].race.is_some())?;
            Some((race, offer.amount.unwrap_or(i64::MAX), offer.price.max(1)))
        });
        offers.collect()
    }

    /// The orders of a new unit, but for its silver. Those who share keep one purse in a region.
    pub fn enlistment(
        &self,
        parent: &Member,
        name: &str,
        (race, men): (ItemId, i64),
        skill: Option<SkillId>,
    ) -> Vec<String> {
        let buy = format!("BUY {men} {}", self.rules[race].abbr);
        let mut lines = vec![format!("NAME UNIT \"{name}\""), buy, "SHARE 1".into()];
        // Soldiers hired by a scout or a mage would inherit its wish to keep out of fights.
        let shy = [Flag::Avoid, Flag::Behind].into_iter();
        let shy = shy.filter(|&flag| parent.before.is(flag) || parent.after.is(flag));
        lines.extend(shy.map(|flag| format!("{} 0", flag.word())));
        lines.extend(skill.map(|skill| format!("STUDY {}", self.rules[skill].abbr)));
        lines
    }

    pub fn battle_spells(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let unit = &member.after;
        let known = unit.skills.iter().map(|&(spell, _)| spell);
        let known = known.filter(|&it| rules[it].battle.is_some() && unit.level(it, rules) > 0);
        let offer = |id: SkillId| {
            let spell = &rules[id];
            let line = format!("COMBAT {}", rules[id].abbr);
            let detail = format!("level {}, from the back rank", unit.level(id, rules));
            let mut offer = Offering::new(&spell.name, detail, purpose(rules, id, 1), line);
            offer.lines.extend((!unit.is(Flag::Behind)).then(|| "BEHIND 1".into()));
            offer
        };
        known.map(offer).collect()
    }

    pub fn attacks(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let region = self.region_of(member);
        let strangers = self.strangers(member.spot);
        let others = region.all_units().filter(|seen| !seen.is_own);
        let offers = others.zip(&strangers).map(|(seen, target)| {
            let unit = &seen.unit;
            let foes = Vec::from_iter(comrades(target, &strangers));
            let walls = region.structures.iter().find(|it| Some(it.number) == target.inside);
            let mut goods = Stock::default();
            foes.iter().for_each(|foe| goods.extend(foe.unit.items.iter()));
            let mut goods: Vec<_> = goods.iter().collect();
            goods.sort_by_key(|&(item, _)| !rules[item].is_soldier());
            let goods =
                goods.iter().map(|&(it, count)| format!("{count} {}", rules[it].noun(count)));
            let mut offer = Offering::new(
                format!("{} ({})", unit.name, unit.number),
                format!("odds look {}", self.odds_against(member.spot, &foes).word()),
                format!(
                    "Your units here fight unless they avoid, and those next door unless they \
                     hold. You face {}{}: {}.",
                    counted(foes.len() as i64, "unit"),
                    walls.map(|it| format!(", in a {}", it.kind)).unwrap_or_default(),
                    listed(goods, "and")
                ),
                format!("ATTACK {}", unit.number),
            );
            if unit.flags.contains(&Flag::Guard) && member.after.taxers(rules) > 0 {
                offer.detail += "; then guards and taxes";
                offer.lines.extend(["GUARD 1", "AUTOTAX 1"].map(String::from));
            }
            offer
        });
        offers.collect()
    }

    /// The items that it could use in battle in place of a spell.
    pub fn preparations(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let held = member.before.items.iter().map(|(item, _)| item);
        let is_of_use = |&item: &ItemId| {
            rules.settings.factions.use_prepare_command
                && rules[item].effect.is_some_and(|(effect, _)| !rules[effect].strikes.is_empty())
                && !rules[item].is_soldier()
                && (member.before.wields_magic(rules) || !rules[item].has(ItemTrait::MagesOnly))
        };
        let offer = |id: ItemId| {
            let detail = if member.after.prepared == Some(id) {
                "it is ready"
            } else {
                "in place of a spell"
            };
            let line = format!("PREPARE {}", rules[id].abbr);
            Offering::new(&rules[id].name, detail, lore::item(rules, id), line)
        };
        held.filter(is_of_use).map(offer).collect()
    }

    /// What it has that a structure here asks for.
    pub fn sacrifices(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let offer = |structure: &StructureReport| {
            let wanted = structure.sacrifice.as_ref()?;
            let id = rules.item(&wanted.label.abbr)?;
            let count =
                Some(member.after.items.count(id).min(wanted.count)).filter(|&it| it > 0)?;
            let lore = rules.structure(&structure.kind).map(|kind| lore::structure(rules, kind));
            Some(Offering::new(
                format!("{count} {}", rules[id].noun(count)),
                format!("the {} asks for {}", structure.kind, wanted.count),
                lore.unwrap_or_default(),
                format!("SACRIFICE {count} {}", rules[id].abbr),
            ))
        };
        self.region_of(member).structures.iter().filter_map(offer).collect()
    }

    /// The gateways and shafts here.
    pub fn passages(&self, member: &Member) -> Vec<Offering> {
        let structures = self.region_of(member).structures.iter();
        let offer = |it: &StructureReport| {
            let lore =
                "It leads to another level, and the map cannot tell where before it is tried.";
            Offering::new(&it.name, "", lore, format!("MOVE {} IN", it.number))
        };
        structures.filter(|it| it.has_inner_location && !it.is_closed).map(offer).collect()
    }

    /// Ways into and out of the structures here.
    pub fn doors(&self, member: &Member) -> Vec<Offering> {
        let mut offers = Vec::new();
        for structure in self.region_of(member).structures.iter().filter(|it| !it.is_closed) {
            let number = structure.number;
            let kind = &structure.kind;
            let name = &structure.name;
            let lore = self.rules.structure(kind).map(|id| lore::structure(&self.rules, id));
            let mut offer = |verb: &str, line| {
                let label = format!("{verb} {kind} [{number}]");
                let name = if name == kind { "" } else { name };
                offers.push(Offering::new(label, name, lore.clone().unwrap_or_default(), line));
            };
            match member.inside == Some(number) {
                true if self.is_confined_aboard(member) => {}
                true => offer("Leave", "LEAVE".into()),
                false => offer("Enter", format!("ENTER {number}")),
            }
            if structure.has_inner_location {
                offer("Go through", format!("MOVE {number} IN"));
            }
        }
        offers
    }
}
