//! The end of one month, and the start of the next.

use std::rc::Rc;

use super::actions::*;

use super::asking::Entry;
use super::handover::Handover;
use super::map::Map;
use super::{Client, Participation, TAUGHT_TURNS, outside, pages};
use crate::atlantis::client::{Host, TurnPlanner, Warning};
use crate::atlantis::game::FactionId;
use crate::files::Diagnostics;
use crate::term::widgets::{Page, clipped};
use crate::term::{Context, Next};

const OUTDATED: &str =
    "This folder has a later report. Orders given here are kept apart, and are not for sending.";

impl Client {
    pub(super) fn seated(host: Host, faction: FactionId) -> Result<Self, Diagnostics> {
        Ok(Self::new(host.planner(faction)?, Participation::Player(host)))
    }

    /// This faction's place among those at the keyboard, unless it has perished.
    pub(super) fn seat(&self, host: &Host) -> Option<usize> {
        host.seats.iter().position(|seat| seat.number == self.planner.report.faction.number)
    }

    /// Shows first what cannot wait.
    pub(super) fn greet(&mut self, context: &Context) -> Next {
        let report = &self.planner.report;
        if let Participation::Player(Host { ending: Some(ending), .. }) = &self.role {
            return Next::push(pages::ending(ending, &report.faction));
        }
        let news = context.key_name(NEWS);
        let guide = context.key_name(GUIDE);
        let is_urgent = !report.battles.is_empty() || !report.errors.is_empty();
        match self.planner.turn() {
            _ if self.is_all_seeing() || self.message.is_some() => {}
            _ if self.planner.is_outdated() => self.refuse(OUTDATED),
            turn if turn == TAUGHT_TURNS + 1
                && matches!(self.role, Participation::Player(_))
                && !self.shows_advice() =>
            {
                let key = context.key_name(FOLLOW);
                self.say(format!("The first year's lessons are over. {key} brings advice back."));
            }
            _ if is_urgent && !self.planner.is_resumed => self.offer_news(self.notices().count()),
            _ if self.planner.is_file_stale => self.say(
                "The orders here are older than this report. They will be kept under another name.",
            ),
            ..=1 => {
                self.say(format!("Welcome to {}. Press {guide} to read how to play.", report.world))
            }
            _ => self.say(match self.planner.race() {
                Some(race) => race.to_owned(),
                None => format!("It is {}. Press {news} for what happened.", report.date),
            }),
        }
        Next::Stay
    }

    pub(super) fn offer_to_end(&mut self, context: &Context) -> Next {
        let planner = &self.planner;
        let mut warnings: Vec<_> = (planner.plan.members.iter())
            .filter_map(|member| Some((member, planner.warnings(member).into_iter().next()?)))
            .collect();
        if warnings.is_empty() {
            return self.end_month(context);
        }
        warnings.sort_by_key(|(_, warning)| *warning == Warning::Idle);
        let verb =
            if matches!(self.role, Participation::Player(_)) { "End the month" } else { "Finish" };
        let end = Entry::leading(verb, "as things stand", Rc::new(Self::end_month));
        let mut entries =
            vec![end.noted(
                "A unit with no orders works for wages, and men who are not paid may starve.",
            )];
        if planner.plan.unclaimed > 0 && planner.plan.members.iter().any(|member| member.short > 0)
        {
            let fund = |client: &mut Self| client.change(TurnPlanner::fund_all);
            entries.push(Entry::new("Claim silver", "for those who cannot pay", fund));
        }
        // Enter, pressed from habit, should not starve anyone.
        let starving = warnings.iter().position(|(_, it)| matches!(it, Warning::Starving(_)));
        let selected = starving.map_or(0, |row| entries.len() + row);
        entries.extend(warnings.into_iter().map(|(member, warning)| {
            let who = member.who;
            Entry::new(
                format!("{:.22}", member.label()),
                clipped(&warning.text(), 46),
                move |client| client.choose(who),
            )
            .noted(warning.text() + warning.remedy())
        }));
        self.offer("Before the month ends", "Choose a unit to go to it.", entries);
        self.select(selected);
        Next::Stay
    }

    fn end_month(&mut self, context: &Context) -> Next {
        self.pass_on(context)
            .unwrap_or_else(|faults| Next::push(Page::faults("The month did not end", &faults)))
    }

    fn say_what_to_send(&mut self, context: &Context) {
        let Some(file) = self.planner.save_file() else { return };
        let name = file.path().display();
        if self.planner.is_outdated() {
            self.refuse(OUTDATED);
        } else if self.planner.lacks_password() {
            let key = context.key_name(FACTION);
            self.refuse(format!(
                "{name} has no password. If you have one, give it under {key} first."
            ));
        } else {
            self.say(format!("Send {name} to the game master."));
        }
    }

    fn pass_on(&mut self, context: &Context) -> Result<Next, Diagnostics> {
        self.planner.save()?;
        let Participation::Player(host) = &self.role else {
            self.say_what_to_send(context);
            return Ok(Next::Stay);
        };
        let next = self.seat(host).map_or(0, |seat| seat + 1);
        if next < host.seats.len() {
            return Ok(Next::Replace(Box::new(Handover::new(host.clone(), next))));
        }
        let was_shared = host.seats.len() > 1;
        let host = host.run_month()?;
        if was_shared && host.ending.is_none() {
            return Ok(Next::Replace(Box::new(Handover::new(host, 0))));
        }
        self.planner.let_go();
        let mut client = match Self::seated(host, FactionId(self.planner.report.faction.number)) {
            Ok(client) => client,
            Err(faults) => return Ok(Next::Replace(outside::unopened(&faults))),
        };
        client.wants_advice = self.wants_advice;
        let spot = client.map.spot(&client.planner.chart).unwrap_or_default();
        client.map = Map::new(&client.planner.chart, spot, self.map.zoom());
        client.refresh();
        client.attend_to_advice();
        Ok(Next::Replace(client.into_scene()))
    }
}
