//! One level of the chart, laid on the hex view.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::hexes::{look, unseen};
use crate::atlantis::client::{Chart, Spot, TurnPlanner};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::hex::Hex;
use crate::hex::sheet::Zoom;
use crate::term::widgets::HexView;
use crate::term::{Display, Input};

/// How far past what has been seen the cursor can point.
const MARGIN: i32 = 4;
/// The Nexus is drawn here, with the cities that it leads to around it.
const HUB: Hex = Hex::at(1, 3);
const ARROWS: [char; 6] = ['↑', '↗', '↘', '↓', '↙', '↖'];

pub struct Map {
    pub view: HexView,
    frame: Frame,
    /// Until the player zooms, the zoom suits the size of the map and of the screen.
    is_zoom_chosen: bool,
    /// Where it was last drawn. On a new size or after a jump, it is centred afresh.
    area: Rect,
}

/// The part of a level that lies on the view's sheet.
#[derive(Clone, Copy)]
struct Frame {
    /// The hex at the top left.
    origin: Spot,
    columns: i32,
    rows: i32,
}

impl Frame {
    fn around(chart: &Chart, level: usize) -> Self {
        let origin = Spot { level, x: 0, y: 0 };
        if chart.is_nexus(origin) || chart.levels.is_empty() {
            return Self { origin, columns: 3, rows: 6 };
        }
        let xs: BTreeSet<_> = chart.on_level(level).map(|(spot, _)| spot.x).collect();
        let ys = chart.on_level(level).map(|(spot, _)| spot.y);
        let (top, bottom) = (ys.clone().min().unwrap_or(0), ys.max().unwrap_or(0));
        let (first, last) = (xs.first().copied().unwrap_or(0), xs.last().copied().unwrap_or(0));
        let width = chart.levels[level].width;
        // A world that wraps is cut open where least of it is known.
        let seam = (last - width.unwrap_or(i32::MAX / 2), first);
        let gaps = xs.iter().copied().zip(xs.iter().copied().skip(1)).chain([seam]);
        let (before, left) = gaps.max_by_key(|(before, after)| after - before).unwrap_or(seam);
        let span = width.map_or(last - first, |width| width - (left - before)) + 1;
        let x = if width == Some(span) { 0 } else { (left - MARGIN) & !1 };
        let bottom = (bottom + 2 * MARGIN)
            .min(chart.levels[level].height.unwrap_or(i32::MAX) - 1)
            .max(bottom);
        let y = (top - 2 * MARGIN).max(0) & !1;
        let columns = (left - x + span + MARGIN).min(width.unwrap_or(i32::MAX));
        Self { origin: Spot { level, x, y }, columns, rows: bottom - y + 1 }
    }

    fn wraps(self, chart: &Chart) -> bool {
        chart.levels.get(self.origin.level).is_some_and(|level| level.width == Some(self.columns))
    }

    fn spot(self, chart: &Chart, hex: Hex) -> Option<Spot> {
        let Spot { level, x, y } = self.origin;
        if chart.is_nexus(self.origin) {
            let way = Direction::ALL.iter().find(|way| HUB.step(way.side()) == hex);
            return way
                .map_or((hex == HUB).then_some(self.origin), |&way| chart.step(self.origin, way));
        }
        let is_across = (0..self.columns).contains(&hex.q) || self.wraps(chart);
        chart
            .at(level, x + hex.q, y + hex.y())
            .filter(|_| is_across && (0..self.rows).contains(&hex.y()))
    }

    fn hex(self, chart: &Chart, spot: Spot) -> Hex {
        if chart.is_nexus(spot) {
            return HUB;
        }
        let width = chart.levels.get(spot.level).and_then(|level| level.width);
        let column = spot.x - self.origin.x;
        Hex::at(width.map_or(column, |width| column.rem_euclid(width)), spot.y - self.origin.y)
    }
}

impl Map {
    pub fn new(chart: &Chart, cursor: Spot, zoom: Option<Zoom>) -> Self {
        let frame = Frame::around(chart, cursor.level);
        let cursor = frame.hex(chart, cursor);
        let is_zoom_chosen = zoom.is_some();
        let view = HexView::new(frame.columns, frame.rows - 1, cursor, zoom.unwrap_or(Zoom::Near));
        Self { view, frame, is_zoom_chosen, area: Rect::ZERO }
    }

    pub fn zoom(&self) -> Option<Zoom> {
        self.is_zoom_chosen.then_some(self.view.zoom)
    }

    pub fn spot(&self, chart: &Chart) -> Option<Spot> {
        self.frame.spot(chart, self.view.cursor)
    }

    pub fn show(&mut self, chart: &Chart, spot: Spot) {
        match spot.level == self.frame.origin.level {
            true => {
                let hex = self.frame.hex(chart, spot);
                let [first, last] = self.view.ends_shown();
                let is_well_within = (first.q + 2..last.q - 1).contains(&hex.q)
                    && (first.y() + 3..last.y() - 2).contains(&hex.y());
                self.view.cursor = hex;
                self.area = if is_well_within { self.area } else { Rect::ZERO };
            }
            false => *self = Self::new(chart, spot, self.zoom()),
        }
    }

    /// A known hex on the next level, a town by choice.
    pub fn next_level(&self, chart: &Chart, is_down: bool) -> Option<Spot> {
        let level = self.frame.origin.level.checked_add_signed(if is_down { 1 } else { -1 })?;
        let best = chart.on_level(level).max_by_key(|(_, known)| {
            (known.visit.as_ref().map(|(date, _)| *date), known.town.is_some())
        });
        best.map(|(&spot, _)| spot)
    }

    /// Says whether the input was for the map.
    pub fn update(&mut self, input: &Input, chart: &Chart) -> bool {
        let frame = self.frame;
        let zoom = self.view.zoom;
        let is_used = self.view.update(input, |hex| frame.spot(chart, hex).is_some());
        if zoom != self.view.zoom {
            self.is_zoom_chosen = true;
            self.area = Rect::ZERO;
        }
        if frame.wraps(chart) {
            let cursor = self.view.cursor;
            self.view.cursor = Hex::at(cursor.q.rem_euclid(frame.columns), cursor.y());
        }
        is_used
    }

    fn fit(&mut self, area: Rect, chart: &Chart) {
        let frame = self.frame;
        let cursor = self.view.cursor;
        let visited = chart.on_level(frame.origin.level).filter(|(_, known)| known.visit.is_some());
        let near_hexes = usize::from(area.width / 7) * usize::from(area.height / 4);
        let fitting = if visited.count() * 3 <= near_hexes { Zoom::Near } else { Zoom::Far };
        let view =
            HexView::new(frame.columns, frame.rows - 1, cursor, self.zoom().unwrap_or(fitting));
        // On a small screen it would hide the hexes next to the cursor.
        self.view = if area.width < 64 { view.without_minimap() } else { view };
        self.view.centre_in(area);
        self.area = area;
    }

    /// Each of `ways` is a start and the hexes after it. The last is drawn over the others.
    pub fn render(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        display: Display,
        planner: &TurnPlanner,
        ways: &[Vec<Spot>],
    ) {
        let frame = self.frame;
        let chart = &planner.chart;
        if area != self.area {
            self.fit(area, chart);
        }
        let mut signs = BTreeMap::new();
        for way in ways.iter().filter(|way| way.len() > 1) {
            for pair in way.windows(2) {
                let step =
                    Direction::ALL.iter().position(|&it| chart.step(pair[0], it) == Some(pair[1]));
                signs.extend(step.map(|step| (pair[0], ARROWS[step])));
            }
            signs.extend(way.last().map(|&end| (end, '×')));
        }
        let zoom = self.view.zoom;
        self.view.render(screen, area, display, |hex| {
            let spot = frame.spot(chart, hex).filter(|_| (-1..=frame.columns).contains(&hex.q))?;
            let sign = signs.get(&spot).copied();
            Some(match chart.hexes.get(&spot) {
                Some(known) => look(planner, spot, known, sign, zoom),
                None => unseen(sign),
            })
        });
    }
}
