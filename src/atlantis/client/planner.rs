//! One faction's month: what it knows, and the orders that it is writing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::enclosures::{template, times};
use super::learning::{Learned, learn};
use super::odds::Reckonings;
use super::order_slot::OrderSlot;
use super::{Archive, Chart, Draft, Member, Projection, UnitRef};
use crate::atlantis::orders::{STAMP, read_mail};
use crate::atlantis::report::Report;
use crate::atlantis::rules::{Rules, SkillId};
use crate::files::{Diagnostic, Diagnostics, SaveFile, Snapshot};

/// Lines of orders for one unit.
#[derive(Clone)]
pub struct UnitOrders {
    pub who: UnitRef,
    pub lines: Vec<String>,
    /// They are for a new unit that `who` forms.
    pub recruits: bool,
}

impl UnitOrders {
    pub fn new(who: UnitRef, lines: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { who, lines: lines.into_iter().map(Into::into).collect(), recruits: false }
    }

    pub fn forming(parent: UnitRef, lines: Vec<String>) -> Self {
        Self { who: parent, lines, recruits: true }
    }
}

pub struct TurnPlanner {
    pub rules: Arc<Rules>,
    /// The rules as they were before the reports were laid over them, unless they are the game's own.
    assumed: Option<Arc<Rules>>,
    strange_spells: BTreeSet<SkillId>,
    pub report: Report,
    pub chart: Chart,
    pub draft: Draft,
    pub plan: Projection,
    /// The month's public news, by paragraphs.
    pub times: Vec<String>,
    /// Where the orders are saved. The game master has none.
    slot: Option<OrderSlot>,
    /// The orders were taken up from that file, rather than started from the template.
    pub is_resumed: bool,
    /// The file holds an earlier month's orders, which are set aside before the first save.
    pub is_file_stale: bool,
    pub(super) reckonings: Reckonings,
    earlier: Vec<Draft>,
    later: Vec<Draft>,
}

impl TurnPlanner {
    /// With no orders, and nowhere to save them.
    pub fn viewing(report: Report, chart: Chart, rules: Arc<Rules>) -> Self {
        let draft = Draft::read("", report.faction.number, &rules);
        Self {
            plan: Projection::of(&report, &chart, &draft, &rules),
            rules,
            assumed: None,
            strange_spells: BTreeSet::new(),
            report,
            chart,
            draft,
            times: Vec::new(),
            slot: None,
            is_resumed: false,
            is_file_stale: false,
            reckonings: Reckonings::default(),
            earlier: Vec::new(),
            later: Vec::new(),
        }
    }

    /// For a game that is run elsewhere, whose reports are believed before the `assumed` rules.
    pub fn open(archive: Archive, assumed: Arc<Rules>) -> Result<Self, Diagnostics> {
        let reports: Vec<_> = archive.others.iter().chain([&archive.report]).collect();
        let Learned { rules, strange_spells } = learn(&assumed, &reports);
        Ok(Self { assumed: Some(assumed), strange_spells, ..Self::under(archive, rules)? })
    }

    /// The same game's next month.
    pub fn reopen(&self, archive: Archive) -> Result<Self, Diagnostics> {
        match &self.assumed {
            Some(assumed) => Self::open(archive, assumed.clone()),
            None => Self::under(archive, self.rules.clone()),
        }
    }

    /// Takes up the orders that lie beside the newest report, or starts them from its template.
    pub fn under(archive: Archive, rules: Arc<Rules>) -> Result<Self, Diagnostics> {
        let mut slot = OrderSlot::claim(&archive)?;
        let Archive { path, report, chart, .. } = archive;
        let number = report.faction.number;
        let date = report.date.to_string();
        let file = slot.file.path().to_owned();
        let saved = file.exists().then(|| read_mail(&file)).transpose()?;
        let saved = saved.map(|text| text.with_plain_ends()).filter(|text| {
            let stamp = text.lines().find_map(|line| line.strip_prefix(STAMP));
            stamp.map_or_else(|| is_newer(&file, &path), |stamp| stamp.trim() == date)
        });
        let mut planner = Self::viewing(report, chart, rules);
        planner.is_resumed = saved.is_some();
        planner.is_file_stale = saved.is_none() && file.exists();
        let orders = saved.map_or_else(|| template(&path, number), Ok)?;
        planner.draft = Draft::read(&orders, number, &planner.rules);
        planner.draft.stamp(STAMP, &date, &planner.rules);
        planner.times = times(&path, planner.turn());
        if planner.is_file_stale {
            slot.file.disown();
        }
        slot.count_as_saved(&planner.draft);
        planner.slot = Some(slot);
        planner.reckon();
        Ok(planner)
    }

    pub fn is_strange(&self, spell: SkillId) -> bool {
        self.strange_spells.contains(&spell)
    }

    /// Whether the report has an event of this unit's that starts with `verb` and has `words` in it.
    pub(super) fn did(&self, member: &Member, verb: &str, words: &str) -> bool {
        self.report.events.iter().any(|event| {
            event.unit.as_ref().is_some_and(|unit| UnitRef::old(unit.number) == member.who)
                && event.text.starts_with(verb)
                && event.text.contains(words)
        })
    }

    /// From 1.
    pub fn turn(&self) -> i64 {
        12 * (i64::from(self.report.date.year) - 1) + i64::from(self.report.date.month)
    }

    /// Who holds how many towns, which is public in a game that is won by holding them.
    pub fn race(&self) -> Option<&str> {
        self.times.iter().map(String::as_str).rfind(|text| text.starts_with("Towns held"))
    }

    pub(super) fn reckon(&mut self) {
        self.plan = Projection::of(&self.report, &self.chart, &self.draft, &self.rules);
    }

    /// Makes one change that can be undone.
    pub fn change<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.draft.clone();
        let made = edit(self);
        self.reckon();
        if self.draft != before {
            self.earlier.push(before);
            self.later.clear();
        }
        made
    }

    /// Undoes a change, or else redoes one. Returns whether there was one.
    pub fn retrace(&mut self, is_undo: bool) -> bool {
        let (from, to) = match is_undo {
            true => (&mut self.earlier, &mut self.later),
            false => (&mut self.later, &mut self.earlier),
        };
        let Some(draft) = from.pop() else { return false };
        to.push(std::mem::replace(&mut self.draft, draft));
        self.reckon();
        true
    }

    pub fn save_file(&self) -> Option<&SaveFile> {
        self.slot.as_ref().map(|slot| &slot.file)
    }

    /// The orders, if they have changed since they were saved and their month has not been run.
    pub fn unsaved_orders(&mut self) -> Option<Snapshot> {
        let slot = self.slot.as_mut().filter(|slot| slot.is_behind(&self.draft))?;
        let is_past =
            slot.newer_report(&self.report).is_some_and(|it| it.report.date != self.report.date);
        (!is_past).then(|| slot.snapshot(&self.draft))
    }

    /// Writes the orders now, changed or not.
    pub fn save(&mut self) -> Result<(), Diagnostic> {
        let Some(slot) = &mut self.slot else { return Ok(()) };
        let snapshot = slot.snapshot(&self.draft);
        slot.file.flush(Some(snapshot))
    }

    /// Writes no more, and leaves the file to whoever opens it next.
    pub fn let_go(&mut self) {
        if let Some(slot) = self.slot.take() {
            slot.file.abandon();
        }
    }

    /// With `is_prompted`, something in the folder is known to have changed.
    pub fn newer_report(&mut self, is_prompted: bool) -> Option<Archive> {
        let slot = self.slot.as_mut()?;
        if is_prompted {
            slot.look_closely();
        }
        slot.newer_report(&self.report)
    }

    /// Why a report that has just arrived cannot be read. It is told once.
    pub fn take_unread(&mut self) -> Option<Diagnostic> {
        self.slot.as_mut()?.unread.take()
    }

    /// Whether the folder held a later report when this one was opened.
    pub fn is_outdated(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.is_outdated)
    }

    pub fn has_unsaved_orders(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.is_behind(&self.draft))
    }

    /// Keeps orders that missed their month under another name, and returns that.
    pub fn set_aside(&self) -> Option<Result<PathBuf, Diagnostic>> {
        Some(self.save_file()?.write_aside(self.draft.text().as_bytes()))
    }

    /// Whether the orders name no password, though the report does not say that there is none.
    pub fn lacks_password(&self) -> bool {
        let header = &self.draft.rows[self.draft.header()].text;
        let words = header.split(';').next().unwrap_or_default().split_whitespace();
        let is_open = self.report.notices.iter().any(|it| it.contains("not set a password"));
        words.count() < 3 && !is_open
    }

    /// Reads the orders again if another program has changed them, as a change that can be undone.
    pub fn take_in_edits(&mut self) -> Result<bool, Diagnostic> {
        let Some(slot) = &mut self.slot else { return Ok(false) };
        if !slot.is_edited() {
            return Ok(false);
        }
        let text = read_mail(slot.file.path()).inspect_err(|_| slot.file.disown())?;
        let mut draft =
            Draft::read(&text.with_plain_ends(), self.report.faction.number, &self.rules);
        draft.stamp(STAMP, &self.report.date.to_string(), &self.rules);
        slot.count_as_saved(&draft);
        self.change(|planner| planner.draft = draft);
        Ok(true)
    }

    /// Writes the orders, finds the silver for them, and says who got them.
    pub fn perform(&mut self, unit_orders: &UnitOrders) -> UnitRef {
        let who = if unit_orders.recruits {
            self.draft.form(unit_orders.who, 1, &self.rules)
        } else {
            unit_orders.who
        };
        unit_orders.lines.iter().for_each(|line| self.draft.give(who, line, &self.rules));
        let short = |plan: &Projection, who| plan.member(who).map_or(0, |member| member.short);
        let before = std::mem::take(&mut self.plan);
        self.fund(who);
        // Others may have been counting on silver that these orders spend or carry off.
        let let_down = self.plan.members.iter().filter(|it| it.short > short(&before, it.who));
        let_down.map(|it| it.who).collect::<Vec<_>>().into_iter().for_each(|it| self.fund(it));
        who
    }

    /// Looks at how things would stand after these orders, and leaves them as they are.
    pub fn rehearse<T>(
        &mut self,
        unit_orders: &UnitOrders,
        look: impl FnOnce(&Self, UnitRef) -> T,
    ) -> T {
        let before = (self.draft.clone(), self.plan.clone());
        let who = self.perform(unit_orders);
        let seen = look(self, who);
        (self.draft, self.plan) = before;
        seen
    }
}

fn is_newer(one: &Path, other: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    modified(one) > modified(other)
}
