//! Advice on soldiers: taxing with them, and taking towns.

use super::Advice;
use crate::atlantis::client::ledger::militia;
use crate::atlantis::client::odds::{Odds, seeming_strength, strength};
use crate::atlantis::client::{KnownHex, Member, Route, Spot, TurnPlanner, barring_guard, times};
use crate::atlantis::game::{Flag, Unit};
use crate::atlantis::rules::Settings;
use crate::atlantis::rules::words::Word;

impl TurnPlanner {
    pub(super) fn is_company(&self, member: &Member) -> bool {
        let unit = &member.after;
        unit.taxers(&self.rules) > 1 && !unit.is_mage(&self.rules) && !self.is_smith(member)
    }

    /// Whether it is the first of ours on guard in a town.
    pub(super) fn holds_town(&self, member: &Member) -> bool {
        let mut guards = self.plan.at(member.spot).filter(|it| it.after.is(Flag::Guard));
        self.region_of(member).town.is_some()
            && guards.next().is_some_and(|it| it.who == member.who)
    }

    /// Whether it held its town already when the month began.
    pub(super) fn has_settled(&self, member: &Member) -> bool {
        member.before.is(Flag::Guard) && self.holds_town(member)
    }

    pub(super) fn is_waiting_company(&self, member: &Member) -> bool {
        self.is_company(member) && member.month.is_none() && !self.holds_town(member)
    }

    /// A town that counts toward victory, and that nobody of ours guards or marches on.
    fn is_prize(&self, spot: Spot, known: &KnownHex, member: &Member) -> bool {
        let claims = |other: &Member| {
            other.destination() == spot && other.who != member.who && self.is_company(other)
        };
        known.town.is_some() && !known.is_start && !self.plan.members.iter().any(claims)
    }

    pub(super) fn take_town(&self, member: &Member) -> Option<Advice> {
        let known = self.chart.hexes.get(&member.spot)?;
        let region = self.region_of(member);
        let town = &known.town.as_ref().filter(|_| !known.is_start)?.name;
        let is_guarded = self.plan.at(member.spot).any(|it| it.after.is(Flag::Guard));
        let guard = barring_guard(&self.report, region).or(militia(region));
        let is_seen_to = if guard.is_some() {
            self.plan.at(member.spot).any(Member::attacks)
        } else {
            is_guarded
        };
        if !self.is_company(member) || is_seen_to || !member.path.is_empty() {
            return None;
        }
        let Some(guard) = guard else {
            let text =
                format!("Nobody guards {town}. Stand guard, and it is yours to hold and tax.");
            return Some(Advice::new("hold", member, text, &["GUARD 1", "AUTOTAX 1"]));
        };
        let odds = self.odds(member.spot, guard);
        let word = odds.word();
        let label = member.label();
        let text = match is_guarded {
            false => format!(
                "Attack the guards of {town}: the odds look {word}. Battles come first in a \
                 month, so {label} can then stand guard, which holds the town, and tax it."
            ),
            true => format!(
                "Some of the guards of {town} got away, and will stand guard again. Attack them once \
                 more, or the town is lost: the odds look {word}."
            ),
        };
        let attack = format!("ATTACK {}", guard.unit.number);
        (odds >= Odds::Good).then(|| {
            Advice::new("attack", member, text, &[attack.as_str(), "GUARD 1", "AUTOTAX 1"])
        })
    }

    pub(super) fn levy(&self, member: &Member) -> Option<Advice> {
        let region = self.region_of(member);
        let asked = times(member.after.taxers(&self.rules), self.rules.settings.economy.tax_income);
        let tax = region.people.as_ref()?.tax.min(asked);
        let is_free = barring_guard(&self.report, region).is_none()
            && !self.plan.at(member.spot).any(Member::taxes);
        let how = match self.rules.settings.factions.tax_pillage_month_long {
            true => "in any month in which it has no other task",
            false => {
                "and wherever it starts a month. Taxes are collected before anyone moves, and \
                 leave the month free"
            }
        };
        let text = format!(
            "Have {} tax {}, for ${tax}, {how}.",
            member.label(),
            self.chart.name(member.spot)
        );
        (is_free && tax > 0 && self.is_company(member) && !member.after.is(Flag::AutoTax))
            .then(|| Advice::new("levy", member, text, &["AUTOTAX 1"]))
    }

    pub(super) fn stop_taxing(&self, member: &Member) -> Option<Advice> {
        let region = self.region_of(member);
        let is_barred = barring_guard(&self.report, region).is_some() || region.people.is_none();
        let text = format!("{} cannot tax here. Have it stop trying.", member.label());
        (is_barred
            && member.after.is(Flag::AutoTax)
            && !self.plan.at(member.spot).any(Member::attacks))
        .then(|| Advice::new("untax", member, text, &["AUTOTAX 0"]))
    }

    /// Whether a battle or a rival may come between us and the taxes that we expect here.
    pub(super) fn is_contested(&self, member: &Member) -> bool {
        let here = self.plan.at(member.spot);
        let is_rivalled = || {
            self.strangers(member.spot)
                .iter()
                .any(|it| it.is_soldiery() && it.unit.men(&self.rules) > 1)
        };
        here.clone().any(Member::attacks)
            || here.clone().any(Member::taxes)
                && !here.clone().any(|it| self.has_settled(it))
                && is_rivalled()
    }

    /// The strength of those who keep a town, as last seen or as its size suggests.
    fn garrison(&self, known: &KnownHex) -> f64 {
        let rules = &*self.rules;
        let settings = &rules.settings.inhabitants;
        let size = known.town.as_ref().map_or(0, |town| town.size.index() as i64);
        let level = Settings::allowance(&settings.guard_levels, size);
        let men = (size + 1) * settings.city_guard;
        let items = [(rules.known.leader, men), (rules.known.sword, men)].into_iter().collect();
        let usual = seeming_strength(Unit { items, ..Unit::default() }, level, rules);

        let Some(region) = known.region() else { return usual };
        let others = region.all_units().filter(|it| !it.is_own);
        let guards = others.filter(|it| it.unit.flags.contains(&Flag::Guard));
        let seen = guards.map(|it| seeming_strength(it.unit.to_unit(rules), level, rules));
        // A guard that has been thinned grows back.
        seen.sum::<f64>().max(usual)
    }

    /// Whether monsters that a company should keep away from were there when it was last seen.
    pub(super) fn is_haunted(&self, spot: Spot, member: &Member) -> bool {
        let rules = &*self.rules;
        let others = self.chart.region(spot).into_iter().flat_map(|region| region.all_units());
        let units = others.filter(|seen| !seen.is_own).map(|seen| seen.unit.to_unit(rules));
        let mut monsters = units.filter(|unit| unit.men(rules) == 0);
        let casts = |unit: &Unit| unit.items.iter().any(|(item, _)| rules[item].effect.is_some());
        let ours = strength(&member.after, rules);
        monsters.any(|it| casts(&it) || Odds::of(ours, strength(&it, rules)) < Odds::Good)
    }

    /// To the nearest town that a force of this strength should win.
    pub(super) fn way_to_prize(&self, member: &Member, force: f64) -> Option<Route> {
        let is_weak = |spot| {
            let known = &self.chart.hexes[&spot];
            self.is_prize(spot, known, member)
                && Odds::of(force, self.garrison(known)) >= Odds::Good
        };
        self.way_to(member, is_weak)
    }

    /// Whether a stronger force would have a town to take.
    pub(super) fn knows_a_prize(&self, member: &Member) -> bool {
        let is_here = self.is_prize(member.spot, &self.chart.hexes[&member.spot], member);
        is_here || self.way_to_prize(member, f64::MAX).is_some()
    }
}
