//! Follows what happens in the folder while the client is open: a new month, or edited orders.

use std::cmp::Ordering;

use super::{Client, Participation};
use crate::atlantis::client::{Archive, Host};
use crate::atlantis::game::FactionId;
use crate::files::{Diagnostics, SaveFile, Snapshot};
use crate::term::autosave::{Autosave, SavedGame};
use crate::term::shared_actions::UNDO;
use crate::term::widgets::Page;
use crate::term::{Context, Next, Scene};

impl Client {
    pub(super) fn into_scene(self) -> Box<dyn Scene> {
        Box::new(Autosave::new(self))
    }

    /// `Some` if the input that came with the news was meant for what is no longer there.
    pub(super) fn follow_folder(&mut self, is_prompted: bool, context: &Context) -> Option<Next> {
        if let Some(archive) = self.planner.newer_report(is_prompted) {
            let scene = self.reopened(archive).map_or_else(|it| unopened(&it), Self::into_scene);
            return Some(Next::Replace(scene));
        }
        if let Some(fault) = self.planner.take_unread() {
            self.refuse(format!("A new report cannot be read: {}", fault.brief()));
        }

        match self.planner.take_in_edits() {
            Ok(false) => return None,
            Ok(true) => {
                let undo = context.key_name(UNDO);
                self.say(format!(
                    "The orders changed on disk, and are read again. {undo} undoes it."
                ));
            }
            Err(fault) => self.refuse(format!(
                "{}. Your next change keeps it under another name.",
                fault.brief()
            )),
        }
        // An open question may be about a new unit that the edit has taken away.
        if self.chosen.is_some() && self.member().is_none() {
            self.prompt = None;
            self.aim = None;
        }
        self.refresh();
        None
    }

    fn reopened(&mut self, archive: Archive) -> Result<Self, Diagnostics> {
        let faction = FactionId(archive.report.faction.number);
        let date = archive.report.date;
        let news = match date.cmp(&self.planner.report.date) {
            Ordering::Greater => "The month has been run.",
            Ordering::Equal => "The report has changed.",
            Ordering::Less => "The game has gone back.",
        };
        let missed = self.put_away_orders(date == self.planner.report.date);

        let mut client = match &self.role {
            Participation::Player(host) => Self::seated(Host::open(&host.path)?, faction)?,
            _ => Self::new(self.planner.reopen(archive)?, Participation::Correspondent),
        };
        client.wants_advice = self.wants_advice;
        match missed {
            Some(missed) => client.refuse(format!("{news} {missed}")),
            None => client.say(format!("{news} These are your orders for the report of {date}.")),
        }
        Ok(client)
    }

    /// Lets go of the order file, and says what became of changes that never reached it.
    fn put_away_orders(&mut self, is_same_month: bool) -> Option<String> {
        let is_saved =
            !self.planner.has_unsaved_orders() || is_same_month && self.planner.save().is_ok();
        let kept = if is_saved { None } else { self.planner.set_aside() };
        self.planner.let_go();
        Some(match kept? {
            Ok(path) => format!("Your last changes came too late. They are in {}.", path.display()),
            Err(fault) => format!("Your last changes were never saved: {}.", fault.brief()),
        })
    }
}

pub fn unopened(faults: &Diagnostics) -> Box<dyn Scene> {
    Box::new(Page::faults("The month has been run, but its report cannot be opened", faults))
}

impl SavedGame for Client {
    /// A game master's script may run the month at any moment.
    const SAVE_AFTER: std::time::Duration = std::time::Duration::ZERO;

    fn save_file(&self) -> Option<&SaveFile> {
        self.planner.save_file()
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        self.planner.unsaved_orders()
    }
}
