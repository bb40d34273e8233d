//! Advice on soldiers: raising them, taxing with them, and taking towns.

use super::{Advice, RESERVE};
use crate::atlantis::client::odds::{Odds, seeming_strength, strength};
use crate::atlantis::client::{Desk, Known, Member, Route, Spot, barring_guard, times};
use crate::atlantis::game::Flag;
use crate::atlantis::orders::Gait;
use crate::atlantis::words::Word;

const FIRST_COMPANY: i64 = 50;
const COMPANY: i64 = 80;
/// No more are raised while so many hold no town.
const IN_THE_FIELD: usize = 3;
const SMALLEST_COMPANY: i64 = 25;

impl Desk {
    pub(super) fn is_company(&self, member: &Member) -> bool {
        member.after.taxers(&self.rules) > 1 && !member.after.is_mage(&self.rules)
    }

    /// A town that counts toward victory, and that nobody of ours guards or marches on.
    fn is_prize(&self, spot: Spot, known: &Known, member: &Member) -> bool {
        let claims = |other: &Member| {
            other.destination() == spot && other.who != member.who && self.is_company(other)
        };
        known.town.is_some() && !known.is_start && !self.plan.members.iter().any(claims)
    }

    pub(super) fn take_town(&self, member: &Member) -> Option<Advice> {
        let (known, region) = (self.chart.hexes.get(&member.spot)?, self.region_of(member));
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
        let asked = times(member.after.taxers(&self.rules), self.rules.settings.tax_income);
        let tax = region.people.as_ref()?.tax.min(asked);
        let is_free = barring_guard(&self.report, region).is_none()
            && !self.plan.at(member.spot).any(Member::taxes);
        let text = format!(
            "Have {} tax here, for ${tax}, and wherever it starts a month. Taxes are \
             collected before anyone moves, and leave the month free.",
            member.label()
        );
        (is_free && tax > 0).then(|| Advice::new("levy", member, text, &["AUTOTAX 1"]))
    }

    /// The strength of those who keep a town, as last seen or as its size suggests.
    fn garrison(&self, known: &Known) -> f64 {
        let rules = &*self.rules;
        let size = known.town.as_ref().map_or(0, |town| town.size.index() as i64 + 1);
        let usual = (size * rules.settings.city_guard) as f64 * 8_f64.sqrt();
        let guards = known.region().into_iter().flat_map(|region| region.all_units());
        let guards = guards.filter(|it| !it.is_own && it.unit.flags.contains(&Flag::Guard));
        guards.map(|seen| seeming_strength(seen, rules)).sum::<f64>().max(usual)
    }

    pub(super) fn campaign(&self, member: &Member) -> Option<Advice> {
        let (rules, label, region) = (&*self.rules, member.label(), self.region_of(member));
        let holds = member.after.is(Flag::Guard) && region.town.is_some();
        if !self.is_company(member) || member.month.is_some() || holds {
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
        if let Some(route) = self.nearest(member, Gait::Move, false, is_weak) {
            let (town, when) = (self.chart.name(*route.path.last()?), route.duration());
            let text = format!(
                "March {label} on {town}, whose guards it should beat. It arrives {when}. \
                 Holding towns is how the game is won."
            );
            return Some(go("march", route, text));
        }
        let is_free = |spot| {
            let known = &self.chart.hexes[&spot];
            let is_taken = |it: &Member| it.destination() == spot && self.is_company(it);
            known.town.is_none() && !self.plan.members.iter().any(is_taken)
        };
        if is_barred {
            let route = self.nearest(member, Gait::Move, false, is_free)?;
            let text = format!(
                "Trained men collect ${} each in tax, but not where others stand guard. \
                 Send {label} to tax the {}.",
                rules.settings.tax_income,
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
        let route =
            self.nearest(member, Gait::Move, false, |it| self.chart.region(it).is_none())?;
        Some(go("roam", route, format!("Send {label} on into new country, taxing as it goes.")))
    }

    pub(super) fn first_company(&self, member: &Member) -> Option<Advice> {
        let has_one =
            self.plan.members.iter().any(|it| self.is_learning(it, self.rules.known.combat));
        self.raise_company(member).filter(|_| !has_one)
    }

    pub(super) fn raise_company(&self, member: &Member) -> Option<Advice> {
        let (rules, (race, for_sale, price)) = (&*self.rules, self.peasants(member)?);
        let (combat, each) = (rules.known.combat, price + rules[rules.known.combat].cost);
        let soldiers = self.plan.members.iter().filter(|it| self.is_learning(it, combat));
        let (count, afield) =
            (soldiers.clone().count(), soldiers.filter(|it| !it.after.is(Flag::Guard)).count());
        let most = for_sale.min(if count == 0 { FIRST_COMPANY } else { COMPANY });
        let men = (self.spare(member) / (each + RESERVE * rules.upkeep(race))).min(most);
        let is_recruiting = self.plan.at(member.spot).any(|it| it.who.alias.is_some());
        if men < SMALLEST_COMPANY || is_recruiting || afield >= IN_THE_FIELD {
            return None;
        }
        let why = match count {
            0 => "Soldiers are your income: a month's training lets them tax, and take towns.",
            _ => "Silver in a purse wins nothing, and each town that you hold needs a guard.",
        };
        let (plural, place) = (&rules[race].plural, self.chart.name(member.spot));
        let text =
            format!("Recruit {men} {plural} in {place} and train them, for ${}. {why}", men * each);
        let mut names = (1..).map(|number| format!("Company {number}"));
        let name = names.find(|name| self.plan.members.iter().all(|it| it.after.name != *name))?;
        Some(Advice::hiring(
            "company",
            member,
            text,
            self.enlistment(member, &name, (race, men), Some(combat)),
        ))
    }
}
