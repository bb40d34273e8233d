//! Advice on soldiers: taxing with them, and taking towns.

use super::Advice;
use crate::atlantis::client::ledger::upkeep;
use crate::atlantis::client::odds::{Odds, seeming_strength, strength};
use crate::atlantis::client::{KnownHex, Member, Route, Spot, TurnPlanner, barring_guard, times};
use crate::atlantis::game::Flag;
use crate::atlantis::orders::Gait;
use crate::atlantis::report::RegionReport;
use crate::atlantis::rules::words::Word;

impl TurnPlanner {
    pub(super) fn is_company(&self, member: &Member) -> bool {
        member.after.taxers(&self.rules) > 1 && !member.after.is_mage(&self.rules)
    }

    /// Whether it is the first of ours on guard in a town.
    pub(super) fn holds_town(&self, member: &Member) -> bool {
        let mut guards = self.plan.at(member.spot).filter(|it| it.after.is(Flag::Guard));
        self.region_of(member).town.is_some()
            && guards.next().is_some_and(|it| it.who == member.who)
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
        if !self.is_company(member) || is_guarded || !member.path.is_empty() {
            return None;
        }
        let Some(guard) = barring_guard(&self.report, region) else {
            let text =
                format!("Nobody guards {town}. Stand guard, and it is yours to hold and tax.");
            return Some(Advice::new("hold", member, text, &["GUARD 1", "AUTOTAX 1"]));
        };
        let odds = self.odds(member.spot, guard);
        let text = format!(
            "Attack the guards of {town}: the odds look {}. Battles come first in a month, so \
             {} can then stand guard, which holds the town, and tax it.",
            odds.word(),
            member.label()
        );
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
        let text = format!(
            "Have {} tax {}, for ${tax}, and wherever it starts a month. Taxes are \
             collected before anyone moves, and leave the month free.",
            member.label(),
            self.chart.name(member.spot)
        );
        (is_free && tax > 0).then(|| Advice::new("levy", member, text, &["AUTOTAX 1"]))
    }

    /// Whether no terrain has more people to tax.
    fn is_best_land(&self, spot: Spot) -> bool {
        let most = self.rules.terrains.iter().map(|(_, terrain)| terrain.people).max();
        self.chart.hexes[&spot].terrain(&self.rules).map(|terrain| terrain.people) == most
    }

    /// The strength of those who keep a town, as last seen or as its size suggests.
    fn garrison(&self, known: &KnownHex) -> f64 {
        let rules = &*self.rules;
        let size = known.town.as_ref().map_or(0, |town| town.size.index() as i64 + 1);
        let usual = (size * rules.settings.inhabitants.city_guard) as f64 * 8_f64.sqrt();
        let guards = known.region().into_iter().flat_map(|region| region.all_units());
        let guards = guards.filter(|it| !it.is_own && it.unit.flags.contains(&Flag::Guard));
        guards.map(|seen| seeming_strength(seen, rules)).sum::<f64>().max(usual)
    }

    pub(super) fn campaign(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let label = member.label();
        let region = self.region_of(member);
        if !self.is_waiting_company(member) {
            return None;
        }
        let is_barred = barring_guard(&self.report, region).is_some() || region.people.is_none();
        let go = |topic, route: Route, text: String| {
            let stops = (is_barred && member.after.is(Flag::AutoTax)).then(|| "AUTOTAX 0".into());
            Advice::new(
                topic,
                member,
                text,
                &Vec::from_iter(stops.into_iter().chain([route.order(Gait::Move)])),
            )
        };
        let ours = strength(&member.after, rules);
        let is_weak = |spot| {
            let known = &self.chart.hexes[&spot];
            self.is_prize(spot, known, member) && Odds::of(ours, self.garrison(known)) >= Odds::Good
        };
        let upkeep = upkeep(&member.after, rules);
        let is_affordable = |route: &Route| self.provisions(member) >= times(upkeep, route.months);
        let pays = |region: &RegionReport| {
            barring_guard(&self.report, region).is_none()
                && region.people.as_ref().is_some_and(|people| people.tax >= upkeep)
        };
        let is_at_home = self.plan.at(member.spot).any(|it| self.holds_town(it));
        let prize = self.nearest(member, Gait::Move, false, is_weak);
        if is_at_home && pays(region) && prize.as_ref().is_some_and(|route| !is_affordable(route)) {
            let text = format!(
                "{label} could take a town, but would starve on the way. Let it work here, while \
                 the taxes fill its purse."
            );
            return Some(Advice::new("save", member, text, &["WORK"]));
        }
        if let Some(route) = prize.filter(is_affordable) {
            let town = self.chart.name(*route.path.last()?);
            let when = route.duration();
            let text = format!(
                "March {label} on {town}, whose guards it should beat. It arrives {when}. \
                 Holding towns is how the game is won."
            );
            return Some(go("march", route, text));
        }
        if let Some(advice) = self.reinforce(member) {
            return Some(advice);
        }
        let is_free = |spot| {
            let known = &self.chart.hexes[&spot];
            let is_taken = |it: &Member| it.destination() == spot && self.is_company(it);
            known.town.is_none() && !self.plan.members.iter().any(is_taken)
        };
        if let Some(route) = self.way_to_silver(member).filter(is_affordable) {
            let text = format!(
                "{label} is too weak for any town in sight. Send it to {}, where you have the \
                 silver for more men.",
                self.chart.name(*route.path.last()?)
            );
            return Some(go("muster", route, text));
        }
        let rich = || {
            let is_rich = |spot| {
                is_free(spot) && self.chart.region(spot).map_or(self.is_best_land(spot), pays)
            };
            self.nearest(member, Gait::Move, false, is_rich).filter(is_affordable)
        };
        let any = || self.nearest(member, Gait::Move, false, is_free).filter(|_| is_barred);
        if let Some(route) = (!pays(region)).then(|| rich().or_else(any)).flatten() {
            let text = format!(
                "Trained men collect ${} each in tax, if the land has it and nobody else stands guard. \
                 Send {label} to tax the {}.",
                rules.settings.economy.tax_income,
                self.chart.name(*route.path.last()?)
            );
            return Some(go("tax", route, text));
        }
        let combat = rules.known.combat;
        let fee = times(member.after.men(rules), rules[combat].cost);
        if self.bar_to_study(member, combat).is_none() && self.spare(member) >= fee {
            let text = format!(
                "No town in sight is weak enough for {label}. Taxing leaves the month free, \
                 so let it train meanwhile: each level is worth 40% more men."
            );
            let study = format!("STUDY {}", rules[combat].abbr);
            return Some(Advice::new("drill", member, text, &[study]));
        }
        let route = self.nearest(member, Gait::Move, false, |it| self.chart.region(it).is_none());
        let route = route.filter(|route| is_affordable(route) || !is_at_home && !pays(region))?;
        Some(go("roam", route, format!("Send {label} on into new country, taxing as it goes.")))
    }
}
