//! A document, and the edits that can be made to it. Edits add up to one undo step until it is ended.

use std::time::Duration;

use super::draft::{Draft, MAX_CELLS, Page};
use super::history::{Change, History};
use super::recovery::Digest;
use super::storage::File;
use super::things::ThingKinds;
use super::{Clip, Layer, Layers, Origin, carry};
use crate::content::animation::layout;
use crate::content::glyph::unblank;
use crate::content::{Kind, Map, Mask, Tile};
use crate::grid::{Area, BitGrid, Cell, Size};
use crate::walk;

pub struct Document {
    pub(super) origin: Origin,
    pub(super) files: Vec<File>,
    pub(super) draft: Draft,
    pub(super) history: History,
    /// The state of the history that the files hold, if any does.
    pub(super) saved: Option<u64>,
    pub(super) digest: Digest,
    pub(super) kinds: ThingKinds,
    pub(super) open_layers: Layers,
    pub(super) refusal: Option<Layer>,
}

/// Which two edges a resize moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    RightAndBottom,
    LeftAndTop,
}

impl Document {
    pub(super) fn new(origin: Origin, files: Vec<File>, draft: Draft) -> Self {
        Self {
            origin,
            files,
            draft,
            history: History::default(),
            saved: Some(0),
            digest: Digest::default(),
            kinds: ThingKinds::default(),
            open_layers: Layers::ALL,
            refusal: None,
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn kind(&self) -> Kind {
        self.origin.kind
    }

    pub fn pages(&self) -> &[Page] {
        &self.draft.pages
    }

    /// The files that hold no grid: a TOML file, and after a map's those of [other maps](super::links);
    /// or for materials the two lists and the legend.
    pub fn texts(&self) -> &[String] {
        &self.draft.texts
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.history.state())
    }

    /// Differs after anything that changes the document.
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    /// The rows of a map whose tiles may differ from what they were at `revision`; with none, all.
    pub(super) fn rows_changed_since(&self, revision: Option<u64>) -> Vec<i32> {
        let rows = revision.and_then(|revision| self.history.rows_changed_since(revision));
        rows.unwrap_or_else(|| (0..self.pages()[0].size().height).collect())
    }

    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    /// Returns `None` if there was nothing to undo, and otherwise the page that it touched, if only one.
    pub fn undo(&mut self) -> Option<Option<usize>> {
        self.history.undo(&mut self.draft)
    }

    pub fn redo(&mut self) -> Option<Option<usize>> {
        self.history.redo(&mut self.draft)
    }

    /// What erasing leaves.
    pub fn blank(&self) -> Tile {
        self.admitted(Tile::plain(' '))
    }

    /// The nearest thing to `tile` that this kind of document can hold.
    pub fn admitted(&self, tile: Tile) -> Tile {
        match (self.kind(), tile.glyph) {
            (Kind::Mask, '0' | ' ') => Tile::plain('0'),
            (Kind::Mask, '*') => Tile::plain('*'),
            (Kind::Mask, _) => Tile::plain('_'),
            (Kind::Animation, ' ' | '\u{a0}') => Tile { glyph: ' ', ink: None, ..tile },
            (Kind::Animation, _) => tile,
            (_, '@') => Tile::plain(' '),
            (_, glyph) => Tile::plain(unblank(glyph)),
        }
    }

    pub fn paint(&mut self, page: usize, cells: impl IntoIterator<Item = Cell>, tile: Tile) {
        cells.into_iter().for_each(|cell| self.paint_area(page, Area::spanning(cell, cell), tile));
    }

    /// Paints all of `area` that is on the page, except the `@` and what is on a layer that is not open.
    pub fn paint_area(&mut self, page: usize, area: Area, tile: Tile) {
        self.paint_where(page, area, tile, Self::may_replace);
    }

    /// [`Self::paint_area`], whichever layers are open.
    pub(super) fn put(&mut self, page: usize, area: Area, tile: Tile) {
        self.paint_where(page, area, tile, |_, _, _| true);
    }

    fn paint_where(
        &mut self,
        page: usize,
        area: Area,
        tile: Tile,
        may_replace: fn(&mut Self, Tile, Tile) -> bool,
    ) {
        let area = area.overlap(self.pages()[page].size().area());
        let tile = self.admitted(tile);
        for y in area.first.y..=area.last().y {
            let mut first = Cell::new(area.first.x, y);
            while first.x <= area.last().x {
                let Page { tiles, eye, .. } = &self.pages()[page];
                let end = eye
                    .filter(|eye| eye.y == y && eye.x >= first.x)
                    .map_or(area.last().x + 1, |eye| eye.x.min(area.last().x + 1));
                let row = &tiles.row(y)[first.x as usize..end as usize];
                let length = row.iter().take_while(|&other| *other == row[0]).count() as i32;
                let old = row.first().copied().filter(|&old| old != tile);
                if old.is_some_and(|old| may_replace(self, old, tile)) {
                    self.change(Change::Paint { page, first, length, tile });
                }
                first.x += length.max(1);
            }
        }
    }

    /// Paints the region of like tiles round `from`.
    pub fn fill(&mut self, page: usize, from: Cell, tile: Tile) {
        self.region(page, from).into_iter().for_each(|run| self.paint_area(page, run, tile));
    }

    /// The region of like tiles round `from`, as runs along its rows.
    pub fn region(&self, page: usize, from: Cell) -> Vec<Area> {
        let tiles = &self.pages()[page].tiles;
        let Some(&like) = tiles.get(from) else { return Vec::new() };
        let mut runs = Vec::new();
        walk::flood(&mut BitGrid::of(tiles, |other| *other == like), from, |y, columns| {
            runs.push(Area::spanning(Cell::new(*columns.start(), y), Cell::new(*columns.end(), y)));
        });
        runs
    }

    /// Lays the tiles of `clip` down with its top left at `at`. A `see_through` clip's blanks leave what is under them.
    pub fn lay(&mut self, page: usize, at: Cell, clip: &Clip, see_through: bool) {
        let blank = self.blank();
        for (y, row) in (at.y..).zip(clip.tiles.rows()) {
            let mut x = at.x;
            for run in row.chunk_by(PartialEq::eq) {
                if !(see_through && self.admitted(run[0]) == blank) {
                    self.paint_area(
                        page,
                        Area::new(Cell::new(x, y), Size::new(run.len() as i32, 1)),
                        run[0],
                    );
                }
                x += run.len() as i32;
            }
        }
    }

    /// Moves a mask's viewer or a map's `@`, or takes a map's away.
    pub fn place_eye(&mut self, page: usize, eye: Option<Cell>) {
        if self.pages()[page].eye != eye {
            if let Some(cell) = eye {
                self.put(page, Area::spanning(cell, cell), Tile::plain('@'));
            }
            self.change(Change::Eye { page, eye });
        }
    }

    /// Moves two edges by so many columns and rows. The frames of an animation are all resized.
    pub fn resize(&mut self, page: usize, edge: Edge, dx: i32, dy: i32) -> Result<(), String> {
        let old = self.pages()[page].size();
        let area = match edge {
            Edge::RightAndBottom => Size::new(old.width + dx, old.height + dy).area(),
            Edge::LeftAndTop => {
                Area::new(Cell::new(dx, dy), Size::new(old.width - dx, old.height - dy))
            }
        };
        let pages =
            if self.kind() == Kind::Animation { 0..self.pages().len() } else { page..page + 1 };
        check_size(self.kind(), area.size, pages.len())?;
        if self.pages()[page].eye.is_some_and(|eye| !area.contains(eye)) {
            return Err("That would cut off the @. Move it first.".to_owned());
        }
        let blank = self.blank();
        let kept = area.overlap(old.area());
        let (first, last) = (kept.first, kept.last());
        let margins = [
            Size::new(old.width, first.y).area(),
            Size::new(first.x, old.height).area(),
            Area::new(Cell::new(0, last.y + 1), old),
            Area::new(Cell::new(last.x + 1, 0), old),
        ];
        if self.kind() == Kind::Map {
            self.reframe_notes(area, &margins)?;
        }
        for page in pages {
            margins.into_iter().for_each(|margin| self.paint_area(page, margin, blank));
            self.change(Change::Reframe { page, area, blank });
        }
        Ok(())
    }

    /// Has all that is on a map follow as it is cut or extended to `area`. Areas are trimmed, and
    /// nothing else may be in the `margins` that are cut off.
    fn reframe_notes(&mut self, area: Area, margins: &[Area]) -> Result<(), String> {
        if self.open_layers != Layers::ALL {
            return Err("A resize changes every layer, so show and unlock them first.".to_owned());
        }
        if margins.iter().any(|&margin| !self.drawn_things(margin).is_empty()) {
            return Err(carry::OFF_THE_MAP.to_owned());
        }
        let old = self.pages()[0].size();
        let motion = carry::Motion::reframing(old, area);
        let text = carry::moved(&self.texts()[0], old, &motion, &self.scope(Layers::ALL))?;
        self.set_other_notes(self.moved_arrivals(&motion)?)?;
        self.set_text(0, &text);
        Ok(())
    }

    pub fn insert_page(&mut self, index: usize, page: Page) -> Result<(), String> {
        check_size(self.kind(), page.size(), self.pages().len() + 1)?;
        self.change(Change::Page { page: index, held: Some(Box::new(page)) });
        Ok(())
    }

    pub fn remove_page(&mut self, page: usize) -> Result<(), String> {
        if self.pages().len() == 1 {
            return Err("An animation needs at least one frame.".to_owned());
        }
        self.change(Change::Page { page, held: None });
        Ok(())
    }

    pub fn replace_page(&mut self, index: usize, page: Page) {
        if self.pages()[index] != page {
            self.change(Change::Page { page: index, held: None });
            self.change(Change::Page { page: index, held: Some(Box::new(page)) });
        }
    }

    pub fn swap_pages(&mut self, page: usize, other: usize) {
        self.change(Change::Swap { page, other });
    }

    pub fn set_delay(&mut self, page: usize, delay: Duration) {
        if self.pages()[page].delay != delay {
            self.change(Change::Delay { page, delay });
        }
    }

    /// Replaces one of the texts. Only the part that differs is kept for undo.
    pub fn set_text(&mut self, text: usize, new: &str) {
        let old = &self.texts()[text];
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let at: usize = shared(&mut old.chars().zip(new.chars()));
        let tail: usize = shared(&mut old[at..].chars().rev().zip(new[at..].chars().rev()));
        if old != new {
            self.change(Change::Splice {
                text,
                at,
                length: old.len() - at - tail,
                with: new[at..new.len() - tail].to_owned(),
            });
        }
    }

    fn change(&mut self, change: Change) {
        self.history.apply(change, &mut self.draft);
    }
}

/// Whether so many pages of `size` can be edited, and read back.
pub(super) fn check_size(kind: Kind, size: Size, pages: usize) -> Result<(), String> {
    let side = match kind {
        Kind::Mask => Mask::MAX_SIDE,
        Kind::Animation => layout::MAX_SIDE as i32,
        Kind::Map | Kind::Materials => Map::MAX_SIDE,
    };
    let most = if kind == Kind::Map { Map::MAX_CELLS } else { MAX_CELLS };
    if !(1..=side).contains(&size.width) || !(1..=side).contains(&size.height) {
        Err(format!("Each side must be from 1 to {side}."))
    } else if !(1..=layout::MAX_FRAMES).contains(&pages) {
        Err(format!("There can be 1 to {} frames.", layout::MAX_FRAMES))
    } else if size.count() * pages > most {
        Err(format!("There can be up to {most} cells in all."))
    } else {
        Ok(())
    }
}
