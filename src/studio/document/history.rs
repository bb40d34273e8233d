//! Undo and redo. A change holds only what it replaced, so memory grows with the edits.

use std::collections::BTreeMap;
use std::mem::swap;
use std::time::Duration;

use super::draft::{Draft, Page};
use crate::content::Tile;
use crate::grid::{Area, Cell, Grid};

/// Applying a change turns it into its own undoing.
#[derive(Clone, Debug)]
pub enum Change {
    /// A run along a row, all of one tile before and all of one after.
    Paint {
        page: usize,
        first: Cell,
        length: i32,
        tile: Tile,
    },
    Eye {
        page: usize,
        eye: Option<Cell>,
    },
    Delay {
        page: usize,
        delay: Duration,
    },
    /// Cuts or extends a page to `area`. What is cut off has been painted `blank` first.
    Reframe {
        page: usize,
        area: Area,
        blank: Tile,
    },
    /// Inserts the page that it holds, or if it holds none takes one out.
    Page {
        page: usize,
        held: Option<Box<Page>>,
    },
    Swap {
        page: usize,
        other: usize,
    },
    /// Replaces `length` bytes of a text.
    Splice {
        text: usize,
        at: usize,
        length: usize,
        with: String,
    },
}

impl Change {
    /// Returns the page that it touched.
    fn apply(&mut self, draft: &mut Draft) -> Option<usize> {
        match self {
            Self::Paint { page, first, length, tile } => {
                let run = &mut draft.pages[*page].tiles.row_mut(first.y)[first.x as usize..]
                    [..*length as usize];
                let new = std::mem::replace(tile, run[0]);
                run.fill(new);
            }
            Self::Eye { page, eye } => swap(eye, &mut draft.pages[*page].eye),
            Self::Delay { page, delay } => swap(delay, &mut draft.pages[*page].delay),
            Self::Reframe { page, area, blank } => {
                let Page { tiles, eye, .. } = &mut draft.pages[*page];
                let undoing = Area::new(area.local(Cell::new(0, 0)), tiles.size());
                let kept = area.overlap(tiles.size().area());
                let old = std::mem::replace(tiles, Grid::new(area.size, *blank));
                for y in (kept.first.y..=kept.last().y).filter(|_| kept.size.width > 0) {
                    let run = &old.row(y)[kept.first.x as usize..][..kept.size.width as usize];
                    let to = area.local(Cell::new(kept.first.x, y));
                    tiles.row_mut(to.y)[to.x as usize..][..run.len()].copy_from_slice(run);
                }
                *eye = eye.map(|eye| area.local(eye));
                *area = undoing;
            }
            Self::Page { page, held } => match held.take() {
                Some(inserted) => draft.pages.insert(*page, *inserted),
                None => *held = Some(Box::new(draft.pages.remove(*page))),
            },
            Self::Swap { page, other } => {
                draft.pages.swap(*page, *other);
                swap(page, other);
            }
            Self::Splice { text, at, length, with } => {
                let range = *at..*at + *length;
                let old = draft.texts[*text][range.clone()].to_owned();
                draft.texts[*text].replace_range(range, with);
                *length = with.len();
                *with = old;
            }
        }
        match *self {
            Self::Paint { page, .. }
            | Self::Eye { page, .. }
            | Self::Delay { page, .. }
            | Self::Page { page, .. }
            | Self::Swap { page, .. } => Some(page),
            Self::Reframe { .. } | Self::Splice { .. } => None,
        }
    }
}

#[derive(Debug, Default)]
struct Step {
    /// Names the state that this step leads to.
    id: u64,
    changes: Vec<Change>,
}

#[derive(Debug, Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Whether the last step is still being made.
    is_open: bool,
    /// Goes up with everything that changes the draft.
    revision: u64,
    rows: ChangedRows,
}

/// The revision at which each row last changed, so that a large map need not all be read again.
#[derive(Debug, Default)]
struct ChangedRows {
    each: BTreeMap<i32, u64>,
    all: u64,
}

impl ChangedRows {
    fn note(&mut self, change: &Change, revision: u64) {
        match change {
            Change::Paint { first, .. } => _ = self.each.insert(first.y, revision),
            Change::Reframe { .. } | Change::Page { .. } | Change::Swap { .. } => {
                self.all = revision
            }
            Change::Eye { .. } | Change::Delay { .. } | Change::Splice { .. } => {}
        }
    }
}

impl History {
    pub fn apply(&mut self, mut change: Change, draft: &mut Draft) {
        change.apply(draft);
        self.revision += 1;
        self.rows.note(&change, self.revision);
        if !std::mem::replace(&mut self.is_open, true) {
            self.undone.clear();
            self.done.push(Step::default());
        }
        if let Some(step) = self.done.last_mut() {
            step.id = self.revision;
            step.changes.push(change);
        }
    }

    pub fn end_step(&mut self) {
        self.is_open = false;
    }

    /// Returns `None` if there was nothing to undo, and otherwise the page that it touched, if only one.
    pub fn undo(&mut self, draft: &mut Draft) -> Option<Option<usize>> {
        self.end_step();
        let mut step = self.done.pop()?;
        let pages: Vec<_> =
            step.changes.iter_mut().rev().filter_map(|change| change.apply(draft)).collect();
        self.revision += 1;
        step.changes.iter().for_each(|change| self.rows.note(change, self.revision));
        self.undone.push(step);
        Some(sole(&pages))
    }

    pub fn redo(&mut self, draft: &mut Draft) -> Option<Option<usize>> {
        let mut step = self.undone.pop()?;
        let pages: Vec<_> =
            step.changes.iter_mut().filter_map(|change| change.apply(draft)).collect();
        self.revision += 1;
        step.changes.iter().for_each(|change| self.rows.note(change, self.revision));
        self.done.push(step);
        Some(sole(&pages))
    }

    /// Names the present state: undoing back to it gives the same name again.
    pub fn state(&self) -> u64 {
        self.done.last().map_or(0, |step| step.id)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The rows whose tiles have changed since `revision`; `None` if any may have.
    pub fn rows_changed_since(&self, revision: u64) -> Option<Vec<i32>> {
        let changed = self.rows.each.iter().filter(|&(_, &at)| at > revision);
        (self.rows.all <= revision).then(|| changed.map(|(&y, _)| y).collect())
    }
}

fn sole(pages: &[usize]) -> Option<usize> {
    pages.first().copied().filter(|first| pages.iter().all(|page| page == first))
}
