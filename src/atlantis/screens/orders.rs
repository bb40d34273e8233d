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

/// Part of the menu, with a gap for each order that the unit cannot use here.
type Entries = Vec<Option<Entry>>;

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
            GO if self.planner.region_of(member).exits.is_empty() => self.offer_passages(member),
            GO => self.aim = Some(Pointing::Travel(Gait::Move)),
            RECRUIT => self.offer_recruits(member),
            TYPE => self.type_orders(member.who, ""),
            CLEAR => self.change(|planner| planner.draft.clear(member.who)),
            _ => self.offer_orders(member.who),
        }
    }

    fn offer_passages(&mut self, member: &Member) {
        let passages = self.planner.passages(member).into_iter();
        let entries: Vec<_> = passages.map(|offer| Entry::offering(member.who, offer)).collect();
        match entries.is_empty() {
            true => self.refuse("There is no way out of here."),
            false => self.offer("Ways out", "This place has no exits but these.", entries),
        }
    }

    pub(super) fn offer_orders(&mut self, who: UnitRef) {
        let Some(member) = self.planner.plan.member(who) else { return };
        let groups = [
            self.journeys(member),
            vec![list(who, "Study", "STUDY", self.planner.studies(member))],
            self.soldiering(member),
            self.labours(member),
            self.dealings(member),
            self.plundering(member),
            self.editing(who),
        ];
        let title = member.label();
        let orders = written(&self.planner, who).join(" / ");
        self.offer(
            &title,
            &clipped(&orders, 130),
            groups.into_iter().flatten().flatten().collect(),
        );
    }

    fn journeys(&self, member: &Member) -> Entries {
        let planner = &self.planner;
        let who = member.who;
        let is_aboard = planner.fleet(member).is_some();
        let walk = || {
            point("Move", "point at where to go", Gait::Move).noted(
                "Takes the quickest way that you know. On foot that is two plains in a month, or \
                 one forest; horses go twice as far. A long journey carries on by itself.",
            )
        };
        vec![
            match planner.region_of(member).exits.is_empty() {
                true => list(who, "Move", "MOVE", planner.passages(member)),
                false => planner.can_set_out(member).then(walk),
            },
            is_aboard.then(|| point("Sail", "point at where its fleet should go", Gait::Sail)),
            is_aboard.then(|| give(who, "Crew", "help to sail the fleet".into(), "@SAIL")),
        ]
    }

    /// The region's tax, if the unit can collect any.
    fn tax_for(&self, member: &Member) -> Option<i64> {
        let people = self.planner.region_of(member).people.as_ref()?;
        (member.after.taxers(&self.planner.rules) > 0).then_some(people.tax)
    }

    fn takings(&self, member: &Member, tax: i64) -> String {
        let planner = &self.planner;
        let rules = &*planner.rules;
        let asks = |it: &Member| times(it.after.taxers(rules), rules.settings.economy.tax_income);
        let others = planner.plan.at(member.spot).filter(|it| it.who != member.who && it.taxes());
        let taken = others.map(asks).fold(0, i64::saturating_add);
        let gain = (tax - taken).clamp(0, asks(member));
        match barring_guard(&planner.report, planner.region_of(member)) {
            Some(guard) => format!("barred here by {}", guard.unit.name),
            None if taken > 0 => format!("${gain} a month more than you tax here now"),
            None if rules.settings.factions.tax_pillage_month_long => format!("${gain} a month"),
            None => format!("${gain} a month, beside its other work"),
        }
    }

    fn soldiering(&self, member: &Member) -> Entries {
        let planner = &self.planner;
        let rules = &*planner.rules;
        let who = member.who;
        let region = planner.region_of(member);
        let levy =
            if rules.settings.factions.tax_pillage_month_long { "@TAX" } else { "AUTOTAX 1" };
        let tax = self.tax_for(member).filter(|_| !member.taxes());
        let keeping = match (barring_guard(&planner.report, region), &region.town) {
            (Some(_), _) => "only once the guard here is beaten",
            (None, Some(_)) => "holds this town",
            (None, None) => "keeps others from taxing here",
        };
        let can_guard = member.after.taxers(rules) > 0 && !member.after.is(Flag::Guard);
        vec![
            tax.map(|tax| give(who, "Tax", self.takings(member, tax), levy)),
            can_guard.then(|| give(who, "Guard", keeping.into(), "GUARD 1")),
            list(who, "Attack", "ATTACK", planner.attacks(member)),
        ]
    }

    fn labours(&self, member: &Member) -> Entries {
        let planner = &self.planner;
        let rules = &*planner.rules;
        let who = member.who;
        let unit = &member.after;
        let region = planner.region_of(member);
        let each = unit.entertainment(rules) * rules.settings.economy.entertain_income;
        let applause = times(unit.men(rules), each);
        let wages = (times(unit.men(rules), region.wage_tenths) / 10).min(region.most_wages);
        let no_students = || {
            let why = "First have another unit here study a skill that this one knows better.";
            let explain = move |client: &mut Self| client.refuse(why);
            (unit.is_leader(rules) && !unit.skills.is_empty())
                .then(|| Entry::new("Teach", "it has no students yet", explain).noted(why))
        };
        let monthly = |silver: i64| format!("${silver} a month");
        vec![
            list(who, "Produce", "PRODUCE", planner.products(member)),
            list(who, "Build", "BUILD", planner.buildings(member)),
            submenu(who, "Cast", meaning("CAST"), self.castings(member)),
            list(who, "Combat spell", "COMBAT", planner.battle_spells(member)),
            list(who, "Prepare", "PREPARE", planner.preparations(member)),
            list(who, "Sacrifice", "SACRIFICE", planner.sacrifices(member)),
            self.annihilation(member),
            list(who, "Teach", "TEACH", planner.students(member)).or_else(no_students),
            (applause > 0).then(|| {
                give(who, "Entertain", monthly(applause.min(region.entertainment)), "@ENTERTAIN")
            }),
            (wages > 0).then(|| give(who, "Work", monthly(wages), "@WORK")),
        ]
    }

    /// For the owner of a structure that grants it.
    fn annihilation(&self, member: &Member) -> Option<Entry> {
        let who = member.who;
        let mut structures = self.planner.region_of(member).structures.iter();
        structures.find(|it| Some(it.number) == member.inside)?.grant.as_ref()?;
        self.planner.skipper(member).filter(|owner| owner.who == who)?;
        let start = move |client: &mut Self| client.type_orders(who, "ANNIHILATE REGION ");
        Some(
            Entry::new("Annihilate", "type a region's x and y", start).noted(meaning("ANNIHILATE")),
        )
    }

    fn dealings(&self, member: &Member) -> Entries {
        let who = member.who;
        let parent = member.clone();
        let recruit =
            Entry::new("Recruit", "a new unit", move |client| client.offer_recruits(&parent));
        let drawing = "Takes silver or basic goods from your faction's unclaimed silver.";
        vec![
            (!self.planner.recruits(member).is_empty())
                .then(|| recruit.noted("Hires men as a new unit, and starts their training.")),
            submenu(who, "Buy", meaning("BUY"), self.purchases(member)),
            submenu(who, "Sell", meaning("SELL"), self.sales(member)),
            submenu(who, "Give", meaning("GIVE"), self.gifts(member)),
            submenu(who, "Transport", meaning("TRANSPORT"), self.shipments(member)),
            submenu(who, "Draw", drawing, self.withdrawals(member)),
            list(who, "Structures", "ENTER", self.planner.doors(member)),
        ]
    }

    fn plundering(&self, member: &Member) -> Entries {
        let rules = &*self.planner.rules;
        let loot = |tax| times(tax, rules.settings.economy.pillage_percent) / 100;
        vec![
            (member.after.taxers(rules) > 0)
                .then(|| point("Advance", "move, and fight any guard in the way", Gait::Advance)),
            self.tax_for(member).map(|tax| {
                give(member.who, "Pillage", format!("up to ${}, once", loot(tax)), "PILLAGE")
            }),
        ]
    }

    fn editing(&self, who: UnitRef) -> Entries {
        let stance = move |client: &mut Self| client.offer_stance(who, 0);
        let typed = move |client: &mut Self| client.type_orders(who, "");
        vec![
            Some(
                Entry::new("Stance", "guard, avoid, behind, share", stance)
                    .noted("Settings that last until they are changed."),
            ),
            Some(Entry::new("Name", "rename it", move |client| client.ask_name(who, "UNIT"))),
            Some(Entry::new("Type", "any order, checked as you go", typed)),
            submenu(who, "Change", "Rewrites or removes one of its orders.", self.rewrites(who)),
        ]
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

fn point(label: &str, detail: &str, gait: Gait) -> Entry {
    Entry::new(label, detail, move |client| client.aim = Some(Pointing::Travel(gait)))
        .noted(meaning(gait.word()))
}

fn give(who: UnitRef, label: &str, detail: String, line: &str) -> Entry {
    let lore = meaning(line.trim_start_matches('@').split(' ').next().unwrap_or(line));
    Entry::offering(who, Offering::new(label, detail, lore, line.into()))
}

fn list(who: UnitRef, label: &'static str, order: &str, offers: Vec<Offering>) -> Option<Entry> {
    let entries = offers.into_iter().map(|offer| Entry::offering(who, offer)).collect();
    submenu(who, label, meaning(order), entries)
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
