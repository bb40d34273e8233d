//! Last month's battles, errors and events, each leading to its place.

use std::rc::Rc;

use super::asking::Entry;
use super::{Client, pages};
use crate::atlantis::client::{Spot, UnitRef};
use crate::atlantis::report::{BattleReport, Note, Place, Shared};
use crate::term::widgets::clipped;
use crate::term::{Context, Next};

/// The room for a line of news in its menu.
const WIDTH: usize = 62;

impl Client {
    /// Those about passwords mean nothing to a game on this machine.
    pub(super) fn notices(&self) -> impl Iterator<Item = &String> {
        let is_hosted = matches!(self.role, super::Participation::Player(_));
        self.planner.report.notices.iter().filter(move |it| !is_hosted || !it.contains("password"))
    }

    pub(super) fn offer_news(&mut self, selected: usize) {
        let report = &self.planner.report;
        let read = |kind: &'static str, text: &String| {
            let page = text.clone();
            let open = move |_: &mut Self, _: &Context| Next::push(pages::paragraph(kind, &page));
            Entry::leading(kind, clipped(text, WIDTH), Rc::new(open)).noted(text)
        };
        let (routine, events): (Vec<_>, Vec<_>) =
            report.events.iter().partition(|note| is_routine(note));
        let lore = report.skills.iter().chain(&report.items).chain(&report.objects);
        let mut entries: Vec<_> = (self.notices().map(|text| read("Notice", text)))
            .chain(report.battles.iter().map(|battle| self.battle_entry(battle)))
            .chain(report.errors.iter().map(|note| self.note_entry("Error", note)))
            .chain(events.into_iter().map(|note| self.note_entry("Event", note)))
            .chain(self.planner.times.iter().map(|text| read("Times", text)))
            .chain(lore.map(|text| read("Lore", text)))
            .chain(routine.into_iter().map(|note| self.note_entry("Silver", note)))
            .collect();
        if entries.is_empty() {
            return self.say("Nothing happened last month.");
        }
        // A page is read over the list, which is then where it was.
        for (index, entry) in entries.iter_mut().enumerate() {
            let reply = entry.reply.clone();
            entry.reply = Rc::new(move |client: &mut Self, context: &Context| {
                let next = reply(client, context);
                if matches!(next, Next::Push(_)) {
                    client.offer_news(index);
                }
                next
            });
        }
        self.offer("Last month", "", entries);
        self.select(selected);
    }

    fn battle_entry(&self, battle: &Shared<BattleReport>) -> Entry {
        let spot = self.planner.chart.spot(&battle.place);
        let shared = battle.clone();
        let spot = spot.filter(|spot| self.planner.chart.hexes.contains_key(spot));
        let open = move |client: &mut Self, _: &Context| {
            spot.into_iter().for_each(|spot| client.go_to(spot));
            Next::push(pages::battle(&shared))
        };
        let note = format!("{} {}", battle.headline(), pages::upshot(battle).join(" "));
        Entry::leading("Battle", clipped(&battle.headline(), WIDTH), Rc::new(open)).noted(note)
    }

    fn note_entry(&self, kind: &str, note: &Note) -> Entry {
        let who = note.unit.as_ref().map(|unit| UnitRef::old(unit.number));
        let who = who.filter(|&who| self.planner.plan.member(who).is_some());
        let spot = self.spot_in(&note.text);
        let text = note.to_string();
        let whole = text.clone();
        let is_vision = note.text.starts_with("Sees ");
        let go = move |client: &mut Self| {
            match (who, spot) {
                (_, Some(spot)) if is_vision => client.go_to(spot),
                (Some(who), _) => client.choose(who),
                (None, Some(spot)) => client.go_to(spot),
                (None, None) => {}
            }
            client.say(&whole);
        };
        Entry::new(kind, clipped(&text, WIDTH), go).noted(text)
    }

    /// The last known place that a text names.
    fn spot_in(&self, text: &str) -> Option<Spot> {
        let chart = &self.planner.chart;
        text.rsplit('(').find_map(|part| {
            let mut parts = part.split_once(')')?.0.split(',');
            let (x, y) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            let name = parts.next().unwrap_or(Place::SURFACE);
            let level = chart.levels.iter().position(|level| level.name == name)?;
            Some(Spot { level, x, y }).filter(|spot| chart.hexes.contains_key(spot))
        })
    }
}

pub fn is_routine(note: &Note) -> bool {
    let starts = |words| note.text.starts_with(words);
    let is_wage = starts("Earns") && note.text.contains("working");
    let is_paid = (starts("Gives") || starts("Takes")) && note.text.contains(" silver [");
    let is_shared = starts("Shares") || note.text.contains(") shares ");
    note.text.contains("maintenance") || starts("Claims") || is_shared || is_wage || is_paid
}
