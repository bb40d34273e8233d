//! Advice on the companies in the field: where each marches, and how they become one army.

use super::Advice;
use crate::atlantis::client::ledger::upkeep;
use crate::atlantis::client::odds::strength;
use crate::atlantis::client::{Member, Route, TurnPlanner, barring_guard, times};
use crate::atlantis::game::Flag;
use crate::atlantis::report::RegionReport;

impl TurnPlanner {
    pub(super) fn in_the_field(&self) -> impl Iterator<Item = &Member> {
        self.plan.members.iter().filter(|it| self.is_company(it) && !self.holds_town(it))
    }

    /// The largest of these companies, unless that is `member`.
    fn senior<'a>(
        &self,
        member: &Member,
        all: impl Iterator<Item = &'a Member>,
    ) -> Option<&'a Member> {
        let rank = |it: &Member| (it.after.men(&self.rules), it.who);
        all.filter(|it| rank(it) > rank(member)).max_by_key(|it| rank(it))
    }

    /// The orders by which one unit gives another all that it has, and so dissolves.
    fn handover(&self, from: &Member, to: &Member) -> Vec<String> {
        let mut items: Vec<_> =
            from.before.items.iter().map(|(item, _)| &self.rules[item]).collect();
        items.sort_by_key(|item| item.race.is_some());
        let gifts = items.iter().map(|item| format!("GIVE {} ALL {}", to.who.target(), item.abbr));
        gifts.chain(from.after.is(Flag::AutoTax).then(|| "AUTOTAX 0".into())).collect()
    }

    pub(super) fn merge(&self, member: &Member) -> Option<Advice> {
        let is_here = |it: &&Member| it.spot == member.spot && it.who.alias.is_none();
        let army = self.senior(member, self.in_the_field().filter(is_here))?;
        let text = format!(
            "Merge {} into {}: one large company takes towns that two small ones cannot, and \
             loses fewer men.",
            member.label(),
            army.label()
        );
        let is_alike = member.after.is_leader(&self.rules) == army.after.is_leader(&self.rules);
        (self.is_waiting_company(member) && member.who.alias.is_none() && is_alike)
            .then(|| Advice::new("merge", member, text, &self.handover(member, army)))
    }

    pub(super) fn campaign(&self, member: &Member) -> Option<Advice> {
        let steps = [
            Self::march,
            Self::join_garrison,
            Self::join_army,
            Self::flee,
            Self::reinforce,
            Self::await_others,
            Self::muster,
            Self::seek_taxes,
            Self::drill,
            Self::roam,
        ];
        steps.iter().filter(|_| self.is_waiting_company(member)).find_map(|step| step(self, member))
    }

    pub(super) fn can_afford(&self, member: &Member, route: &Route) -> bool {
        self.provisions(member) >= times(upkeep(&member.after, &self.rules), route.months)
    }

    /// Whether a region's tax would keep a company.
    fn pays(&self, member: &Member, region: &RegionReport) -> bool {
        barring_guard(&self.report, region).is_none()
            && region.people.as_ref().is_some_and(|it| it.tax >= upkeep(&member.after, &self.rules))
    }

    fn march(&self, member: &Member) -> Option<Advice> {
        let label = member.label();
        let route = self.way_to_prize(member, strength(&member.after, &self.rules))?;
        if self.can_afford(member, &route) {
            let text = format!(
                "March {label} on {}, whose guards it should beat. It arrives {}. Holding towns \
                 is how the game is won.",
                self.goal(&route),
                route.duration()
            );
            return Some(Advice::walking("march", member, text, &route));
        }
        let text = format!(
            "{label} could take a town, but would starve on the way. Let it work here, while the \
             taxes fill its purse."
        );
        let is_at_home = self.plan.at(member.spot).any(|it| self.holds_town(it));
        (is_at_home && self.pays(member, self.region_of(member)))
            .then(|| Advice::new("save", member, text, &["WORK"]))
    }

    fn join_garrison(&self, member: &Member) -> Option<Advice> {
        let garrison = self.plan.at(member.spot).find(|it| self.holds_town(it))?;
        let men = member.after.men(&self.rules);
        let text = format!(
            "{} has more tax than {} can collect. Merge {} into it: each taxer brings in ${}.",
            self.chart.name(member.spot),
            garrison.label(),
            member.label(),
            self.rules.settings.economy.tax_income
        );
        let is_needed =
            2 * self.taxers_lacking(garrison) >= men && !garrison.after.is_leader(&self.rules);
        (is_needed && member.who.alias.is_none())
            .then(|| Advice::new("garrison", member, text, &self.handover(member, garrison)))
    }

    fn join_army(&self, member: &Member) -> Option<Advice> {
        let army = self.senior(member, self.in_the_field())?;
        let route = self.way_to(member, |spot| spot == army.destination())?;
        let text = format!(
            "No town in sight is weak enough for {} alone. Send it to {}, to make one army with \
             {}.",
            member.label(),
            self.goal(&route),
            army.label()
        );
        self.can_afford(member, &route).then(|| Advice::walking("gather", member, text, &route))
    }

    fn flee(&self, member: &Member) -> Option<Advice> {
        let mut advice =
            self.seek_taxes(member).filter(|_| self.is_haunted(member.spot, member))?;
        advice.text =
            format!("The monsters here could destroy {}. Move it to safer land.", member.label());
        Some(advice)
    }

    fn await_others(&self, member: &Member) -> Option<Advice> {
        let is_coming = |it: &&Member| it.who != member.who && it.destination() == member.spot;
        let other = self.in_the_field().find(is_coming)?;
        let text =
            format!("Let {} work here, until {} can join it.", member.label(), other.label());
        let wait = || Advice::new("wait", member, text, &["WORK"]);
        (member.unfed == 0).then(|| self.drill(member).unwrap_or_else(wait))
    }

    fn muster(&self, member: &Member) -> Option<Advice> {
        let is_ours = |spot| self.plan.at(spot).any(|it| self.holds_town(it));
        let route = self.way_to(member, is_ours)?;
        let text = format!(
            "{} is too weak for any town in sight. Send it to {}, where you have the silver for \
             more men.",
            member.label(),
            self.goal(&route)
        );
        (!is_ours(member.spot) && self.knows_a_prize(member) && self.can_afford(member, &route))
            .then(|| Advice::walking("muster", member, text, &route))
    }

    fn seek_taxes(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let region = self.region_of(member);
        let is_haunted = self.is_haunted(member.spot, member);
        if self.pays(member, region) && !is_haunted {
            return None;
        }
        let is_free = |spot| {
            let is_taken = |it: &Member| it.destination() == spot && self.is_company(it);
            let is_open = self.chart.hexes[&spot].town.is_none() && !self.is_haunted(spot, member);
            is_open && !self.plan.members.iter().any(is_taken)
        };
        let most = rules.terrains.iter().map(|(_, terrain)| terrain.people).max();
        let is_rich = |spot| {
            let known = &self.chart.hexes[&spot];
            let looks_rich = known.terrain(rules).map(|terrain| terrain.people) == most;
            is_free(spot) && known.region().map_or(looks_rich, |it| self.pays(member, it))
        };
        let is_barred = barring_guard(&self.report, region).is_some() || region.people.is_none();
        let rich = self.way_to(member, is_rich);
        let any = || self.way_to(member, is_free).filter(|_| is_barred || is_haunted);
        let route = rich.filter(|route| self.can_afford(member, route)).or_else(any)?;
        let text = format!(
            "Trained men collect ${} each in tax, if the land has it and nobody else stands guard. \
             Send {} to tax the {}.",
            rules.settings.economy.tax_income,
            member.label(),
            self.goal(&route)
        );
        Some(Advice::walking("tax", member, text, &route))
    }

    fn drill(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let combat = &rules[rules.known.combat];
        let fee = times(member.after.men(rules), combat.cost);
        let text = format!(
            "No town in sight is weak enough for {}. Let it train meanwhile: each level is worth \
             40% more men.",
            member.label()
        );
        let is_able = self.bar_to_study(member, rules.known.combat).is_none();
        (is_able && self.spare(member) >= fee && self.knows_a_prize(member))
            .then(|| Advice::new("drill", member, text, &[format!("STUDY {}", combat.abbr)]))
    }

    fn roam(&self, member: &Member) -> Option<Advice> {
        let route = self.way_to_the_unknown(member)?;
        let is_at_home = self.plan.at(member.spot).any(|it| self.holds_town(it));
        let is_needy = !is_at_home && !self.pays(member, self.region_of(member));
        let text = format!("Send {} on into new country, to look for towns.", member.label());
        (is_needy || self.can_afford(member, &route))
            .then(|| Advice::walking("roam", member, text, &route))
    }
}
