//! What a unit can do where it stands, each with its price or its yield.

use super::ledger::times;
use super::{Member, TurnPlanner};
use crate::atlantis::computer::comrades;
use crate::atlantis::game::{Flag, Stock, Unit};

use crate::atlantis::orders::{Month, Order};
use crate::atlantis::report::{RegionReport, StructureReport};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, ItemTrait, Rules, SkillId, lore};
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

/// What a skill is for, without the heading that a report gives it.
pub fn purpose(rules: &Rules, skill: SkillId, level: i64) -> String {
    let text = lore::skill(rules, skill, level).or_else(|| lore::skill(rules, skill, 1));
    let text = text.unwrap_or_default();
    let text = text.split_once(": ").map_or("", |(_, rest)| rest);
    text.split("This skill costs").next().unwrap_or(text).trim().to_owned()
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

    /// Why a unit cannot study a skill, if it cannot.
    pub fn bar_to_study(&self, member: &Member, id: SkillId) -> Option<String> {
        let rules = &*self.rules;
        let mut unit = member.after.clone();
        unit.skills.retain(|&(skill, _)| !member.orders.contains(&Order::Forget(skill)));
        let Err(refusal) = unit.can_study(id, rules) else {
            return self.bar_to_calling(member, id);
        };

        let skill = &rules[id];
        let name = &skill.name;
        let level = unit.learnt_level(id, rules);
        let other = unit.skills.iter().find(|&&(known, _)| known != id);
        Some(match other.filter(|_| unit.has_one_skill_at_most(rules)) {
            _ if skill.magic && (!unit.is_leader(rules) || unit.men(rules) > 1) => {
                "Only a single leader can study magic.".into()
            }
            Some(&(other, _)) => {
                format!("Only leaders learn a second skill, and it knows {}.", rules[other].name)
            }
            _ if level >= unit.limit(id, rules) => format!("Its men can learn no more {name}."),
            _ if member.can_study.contains(&id) => return None,
            _ if level >= unit.grounding(id, rules) => {
                let needs = skill.needs.iter().map(|&(needed, _)| &rules[needed].name);
                format!("To learn more {name}, it needs more {}.", listed(needs, "and"))
            }
            _ => refusal,
        })
    }

    /// A faction's points limit its mages, its apprentices and its quartermasters.
    fn bar_to_calling(&self, member: &Member, id: SkillId) -> Option<String> {
        let rules = &*self.rules;
        let unit = &member.after;
        let calling = match &rules[id] {
            skill if skill.magic && !unit.is_mage(rules) => "Mages",
            skill if skill.apprentice && !unit.is_apprentice(rules) => "Apprentices",
            _ if id == rules.known.quartermaster && !unit.knows(id) => "Quartermasters",
            _ => return None,
        };
        let status =
            self.report.status.iter().find(|it| it.name == calling && it.used >= it.limit)?;
        let mut orders = self.plan.members.iter().flat_map(|member| &member.orders);
        let calling = calling.to_lowercase();
        (!orders.any(|order| matches!(order, Order::Faction(_)))).then(|| {
            format!("Your faction's points allow no more {calling} than {}.", status.limit)
        })
    }

    /// Whether it is in something in which a mage may learn at full speed.
    pub(super) fn has_a_study(&self, member: &Member) -> bool {
        let mut structures = self.region_of(member).structures.iter();
        let Some(around) = structures.find(|it| Some(it.number) == member.inside) else {
            return false;
        };
        let kind = self.rules.structure(&around.kind).map(|kind| &self.rules[kind]);
        around.needs == 0
            && kind.is_none_or(|it| it.mages.map_or(it.shelters > 0, |mages| mages > 0))
    }

    pub fn studies(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let unit = &member.after;
        let mut skills: Vec<_> =
            rules.all_skills().filter(|&(id, _)| self.bar_to_study(member, id).is_none()).collect();
        skills.sort_by_key(|&(id, skill)| {
            let is_apt = skill.magic == unit.is_mage(rules);
            (!is_apt, unit.days(id) == 0, id != rules.known.combat, skill.name.clone())
        });
        let offer = |id: SkillId| {
            let skill = &rules[id];
            let level = unit.learnt_level(id, rules) + 1;
            let settings = &rules.settings.magic;
            let is_slow =
                skill.magic && level > settings.outdoor_magic_level && !self.has_a_study(member);
            let step = (settings.study_days / if is_slow { 2 } else { 1 }).max(1);
            let months = (rules.days(level) - unit.days(id) + step - 1) / step;
            let time = counted(months, "month");
            let fee = times(unit.men(rules), skill.cost);
            let detail = format!("level {level} in {time}, at ${fee} a month");
            let line = format!("STUDY {} {level}", skill.abbr);
            Offering::new(&skill.name, detail, purpose(rules, id, level), line)
        };
        skills.into_iter().map(|(id, _)| offer(id)).collect()
    }

    /// Those of ours here who study what the unit knows better.
    pub fn students(&self, teacher: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let offer = |student: &Member| {
            let Some(Month::Study { skill, .. }) = student.month else { return None };
            let is_ahead = teacher.after.level(skill, rules) > student.after.level(skill, rules);
            let detail = format!("{} studying {}", student.after.men(rules), rules[skill].name);
            let most = rules.settings.magic.students_per_teacher;
            let lore = format!("A teacher doubles the progress of {most} students.");
            let line = format!("TEACH {}", student.who.target());
            (is_ahead && teacher.after.is_leader(rules))
                .then(|| Offering::new(student.label(), detail, lore, line))
        };
        self.plan.at(teacher.spot).filter_map(offer).collect()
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
