//! The menu of what a unit can do here.

use super::actions::*;
use super::asking::Entry;
use super::words::written;
use super::{Client, Pointing};
use crate::atlantis::client::{Member, Offering, UnitOrders, UnitRef, barring_guard, times};
use crate::atlantis::game::Flag;
use crate::atlantis::orders::{Gait, SYNTAX};
use crate::atlantis::rules::words::Word;
use crate::term::Action;
use crate::term::widgets::clipped;

pub fn meaning(order: &str) -> &'static str {
    SYNTAX.iter().find(|syntax| syntax.name == order).map_or("", |syntax| syntax.meaning)
}

impl Client {
    pub(super) fn order_by(&mut self, action: Action, member: &Member) {
        match action {
            GO if self.planner.chart.hexes[&member.spot].is_water(&self.planner.rules)
                && self.planner.fleet(member).is_some() =>
            {
                self.aim = Some(Pointing::Travel(Gait::Sail));
            }
            GO => self.aim = Some(Pointing::Travel(Gait::Move)),
            RECRUIT => self.offer_recruits(member),
            TYPE => self.type_orders(member.who, ""),
            CLEAR => self.change(|planner| planner.draft.clear(member.who)),
            _ => self.offer_orders(member.who),
        }
    }

    pub(super) fn offer_orders(&mut self, who: UnitRef) {
        let Some(member) = self.planner.plan.member(who) else { return };
        let planner = &self.planner;
        let rules = &*self.planner.rules;
        let unit = &member.after;
        let region = planner.region_of(member);
        let men = unit.men(rules);
        let point = |label: &str, detail: &str, gait: Gait| {
            Entry::new(label, detail, move |client| client.aim = Some(Pointing::Travel(gait)))
                .noted(meaning(gait.word()))
        };
        let give = |label: &str, detail: String, line: &str| {
            let lore = meaning(line.trim_start_matches('@').split(' ').next().unwrap_or(line));
            Entry::offering(who, Offering::new(label, detail, lore, line.into()))
        };
        let list = |label: &'static str, order: &str, offers: Vec<Offering>| {
            let entries = offers.into_iter().map(|offer| Entry::offering(who, offer)).collect();
            submenu(who, label, meaning(order), entries)
        };
        let tax =
            region.people.as_ref().map(|people| people.tax).filter(|_| unit.taxers(rules) > 0);
        let asks = |it: &Member| times(it.after.taxers(rules), rules.settings.economy.tax_income);
        let others = planner.plan.at(member.spot).filter(|it| it.who != who && it.taxes());
        let taken = others.map(asks).fold(0, i64::saturating_add);
        let takings = |tax: i64| match barring_guard(&planner.report, region) {
            Some(guard) => format!("barred here by {}", guard.unit.name),
            None if taken > 0 => {
                format!(
                    "${} a month more than you tax here now",
                    (tax - taken).clamp(0, asks(member))
                )
            }
            None => format!("${} a month, beside its other work", tax.min(asks(member))),
        };
        let applause = times(
            men,
            unit.level(rules.known.entertainment, rules) * rules.settings.economy.entertain_income,
        );
        let wages = (times(men, region.wage_tenths) / 10).min(region.most_wages);
        let keeping = match (barring_guard(&planner.report, region), &region.town) {
            (Some(_), _) => "only once the guard here is beaten",
            (None, Some(_)) => "holds this town",
            (None, None) => "keeps others from taxing here",
        };
        let is_aboard = planner.fleet(member).is_some();
        let entries = [
            planner.can_set_out(member).then(|| point("Move", "point at where to go", Gait::Move).noted(
 "Takes the quickest way that you know. On foot that is two plains in a month, or one forest; horses go twice as far. A long journey carries on by itself.")),
            is_aboard.then(|| point("Sail", "point at where its fleet should go", Gait::Sail)),
            is_aboard.then(|| give("Crew", "help to sail the fleet".into(), "@SAIL")),
            list("Study", "STUDY", planner.studies(member)),
            tax.filter(|_| !unit.is(Flag::AutoTax))
                .map(|tax| give("Tax", takings(tax), "AUTOTAX 1")),
            (unit.taxers(rules) > 0 && !unit.is(Flag::Guard)).then(|| give("Guard", keeping.into(), "GUARD 1")),
            list("Attack", "ATTACK", planner.attacks(member)),
            list("Produce", "PRODUCE", planner.products(member)),
            list("Build", "BUILD", planner.buildings(member)),
            submenu(who, "Cast", meaning("CAST"), self.castings(member)),
            list("Combat spell", "COMBAT", planner.battle_spells(member)),
            list("Teach", "TEACH", planner.students(member)).or_else(|| {
                let why = "First have another unit here study a skill that this one knows better.";
                let explain = move |client: &mut Self| client.refuse(why);
                (unit.is_leader(rules) && !unit.skills.is_empty())
                    .then(|| Entry::new("Teach", "it has no students yet", explain).noted(why))
            }),
            (applause > 0).then(|| {
                give(
                    "Entertain",
                    format!("${} a month", applause.min(region.entertainment)),
                    "@ENTERTAIN",
                )
            }),
            (wages > 0).then(|| give("Work", format!("${wages} a month"), "@WORK")),
            (!planner.recruits(member).is_empty()).then(|| {
                let member = member.clone();
                Entry::new("Recruit", "a new unit", move |client| client.offer_recruits(&member))
                    .noted("Hires men as a new unit, and starts their training.")
            }),
            submenu(who, "Buy", meaning("BUY"), self.purchases(member)),
            submenu(who, "Sell", meaning("SELL"), self.sales(member)),
            submenu(who, "Give", meaning("GIVE"), self.gifts(member)),
            submenu(
                who,
                "Draw",
                "Takes silver or basic goods from your faction's unclaimed silver.",
                self.withdrawals(member),
            ),
            list("Structures", "ENTER", planner.doors(member)),
            (unit.taxers(rules) > 0)
                .then(|| point("Advance", "move, and fight any guard in the way", Gait::Advance)),
            tax.map(|tax| {
                give(
                    "Pillage",
                    format!("up to ${}, once", times(tax, rules.settings.economy.pillage_percent) / 100),
                    "PILLAGE",
                )
            }),
            Some(
                Entry::new("Stance", "guard, avoid, behind, share", move |client| {
                    client.offer_stance(who, 0)
                })
                .noted("Settings that last until they are changed."),
            ),
            Some(Entry::new("Name", "rename it", move |client| client.ask_name(who, "UNIT"))),
            Some(Entry::new("Type", "any order, checked as you go", move |client| {
                client.type_orders(who, "")
            })),
            submenu(who, "Change", "Rewrites or removes one of its orders.", self.rewrites(who)),
        ];
        let title = member.label();
        let orders = written(planner, who).join(" / ");
        self.offer(&title, &clipped(&orders, 130), entries.into_iter().flatten().collect());
    }

    fn offer_stance(&mut self, who: UnitRef, selected: usize) {
        let Some(member) = self.planner.plan.member(who) else { return };
        let entry = |(index, &flag): (usize, &Flag)| {
            let is_on = member.after.is(flag);
            let unit_orders =
                UnitOrders::new(who, [format!("{} {}", flag.word(), u8::from(!is_on))]);
            let label = format!("[{}] {}", if is_on { 'x' } else { ' ' }, flag.phrase());
            let toggle = move |client: &mut Self| {
                client.perform(&unit_orders);
                client.offer_stance(who, index);
            };
            Entry::new(label, "", toggle).noted(meaning(flag.word()))
        };
        let entries = Flag::ALL.iter().enumerate().map(entry).collect();
        self.offer("Stance", "", entries);
        self.select(selected);
    }
}

/// An entry that opens a menu of these, and names the first few. With none, there is no entry.
fn submenu(who: UnitRef, label: &'static str, note: &str, entries: Vec<Entry>) -> Option<Entry> {
    let mut names: Vec<_> = entries.iter().map(|entry| entry.label.as_str()).collect();
    names.dedup();
    let taste = clipped(&names.join(", "), 48);
    let is_empty = entries.is_empty();
    let open = move |client: &mut Client| {
        client.offer(label, "", entries.clone());
        client.on_escape(move |client| client.offer_orders(who));
    };
    (!is_empty).then(|| Entry::new(label, taste, open).noted(note))
}
