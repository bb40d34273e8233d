//! What a map's shades, lines and symbols mean, and its scale.

use std::collections::BTreeMap;

use super::ground::Line;
use super::symbols::Symbol;
use super::{DRAWN_PITCH, Map, SHAPED_PITCH, WHITE, half_height};
use crate::crawl::data::Terrain;
use crate::crawl::world::Plot;
use crate::english::counted;
use crate::media::document::Label;

const ROW: f64 = 16.0;
/// The width of what an entry shows, and the space after its words.
const SAMPLE: f64 = 19.0;
const SPACE: f64 = 6.0;
/// The most types of site that are named beside one symbol.
const MOST_KINDS: usize = 5;

impl Map<'_> {
    /// Draws it below `top`, and returns its height.
    pub(super) fn legend(
        &self,
        pitch: f64,
        width: f64,
        top: f64,
        shapes: &mut String,
        labels: &mut Vec<Label>,
    ) -> f64 {
        let mut rows: Vec<Vec<(String, Label)>> = Vec::new();
        let length = |row: &[(String, Label)]| -> f64 {
            row.iter().map(|(_, label)| SAMPLE + label.width() + SPACE).sum()
        };
        for group in [self.ground_entries(pitch), self.site_entries(pitch)] {
            let labelled =
                group.into_iter().map(|(sample, words)| (sample, self.small(words, self.ink())));
            let entries: Vec<_> = labelled.collect();
            // Rows of about one length, so that none is a lone word.
            let even = length(&entries) / (length(&entries) / (width + SPACE)).ceil();
            let mut row = Vec::new();
            for (sample, label) in entries {
                let is_full = length(&row) >= even || length(&row) + SAMPLE + label.width() > width;
                if is_full && !row.is_empty() {
                    rows.push(std::mem::take(&mut row));
                }
                row.push((sample, label));
            }
            rows.push(row);
        }
        let mut y = top + 4.0 + ROW / 2.0;
        for row in rows {
            let mut x = (width - length(&row) + SPACE) / 2.0;
            for (sample, label) in row {
                shapes.push_str(&format!(
                    "<g transform='translate({:.1} {y:.1})'>{sample}</g>\n",
                    x + 8.5
                ));
                let next = x + SAMPLE + label.width() + SPACE;
                labels.push(label.starting_at([x + SAMPLE, y + 2.5]));
                x = next;
            }
            y += ROW;
        }
        self.scale(pitch, [width / 2.0, y], shapes, labels);
        y + ROW / 2.0 - top
    }

    /// Each is a drawing round the origin, with its words.
    fn ground_entries(&self, pitch: f64) -> Vec<(String, String)> {
        let shrunk = |drawing: String| format!("<g transform='scale(.42)'>{drawing}</g>");
        let mut heights = BTreeMap::new();
        for (_, plot) in self.world.land.iter() {
            heights.entry(plot.terrain).or_insert(plot.height);
        }
        let terrains = heights.into_iter().filter_map(|(terrain, height)| {
            let shade = self.shade(&Plot { terrain, height, ..Plot::default() }, pitch);
            let motif =
                Some(self.motif(terrain)).filter(|it| pitch >= DRAWN_PITCH && !it.is_empty());
            let drawing = motif.map(|it| self.stroked(Line::Motif, &format!("M0 0{it}"), pitch));
            let hex = format!(
                "<path fill='{shade}' stroke='#777' d='M-10-17h20l10 17-10 17h-20l-10-17z'/>"
            );
            let is_told_apart = drawing.is_some() || shade != WHITE || pitch >= DRAWN_PITCH;
            let sample = shrunk(hex + drawing.unwrap_or_default().as_str());
            is_told_apart.then(|| (sample, Terrain::name(terrain).to_owned()))
        });
        let lines = [(Line::River, "river"), (Line::Road, "road"), (Line::Border, "border")];
        let lines = lines.into_iter().take(if pitch < SHAPED_PITCH { 2 } else { 3 });
        let lines = lines.map(|(line, words)| {
            let drawing = self.stroked(line, "M-10 0H10", pitch);
            (format!("<g transform='scale(.8)'>{drawing}</g>"), words.to_owned())
        });
        terrains.chain(lines).collect()
    }

    fn site_entries(&self, pitch: f64) -> Vec<(String, String)> {
        let mut kinds = BTreeMap::<Symbol, Vec<&str>>::new();
        for site in &self.world.sites {
            let kind = &self.data.sites[site.kind];
            let symbol = Symbol::of(kind, site.at == self.world.start);
            let name = if symbol == Symbol::Start { "the start" } else { &kind.name };
            let names = kinds.entry(symbol).or_default();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        kinds.extend(self.landmarks.first().map(|_| (Symbol::Landmark, vec!["landmark"])));
        let is_numbered = pitch >= self.least_numbered_pitch();
        let shown = kinds.into_iter().filter(|(symbol, _)| symbol.is_shown_at(pitch, is_numbered));
        let entries = shown.map(|(symbol, mut names)| {
            names.sort_unstable();
            let role = match symbol {
                Symbol::Lair => "lair: ",
                Symbol::Hoard => "hoard: ",
                Symbol::Vault => "vault: ",
                _ => "",
            };
            if names.len() > MOST_KINDS {
                names.truncate(MOST_KINDS - 1);
                names.push("others");
            }
            (symbol.drawn([0.0; 2], 6.5, self.is_low_ink), format!("{role}{}", names.join(", ")))
        });
        entries.collect()
    }

    /// A bar as long as a round number of hexes in a column, with its words.
    fn scale(
        &self,
        pitch: f64,
        [middle, y]: [f64; 2],
        shapes: &mut String,
        labels: &mut Vec<Label>,
    ) {
        let step = 2.0 * half_height(pitch);
        let hexes =
            [2, 4, 10, 20].into_iter().find(|&hexes| f64::from(hexes) * step > 60.0).unwrap_or(40);
        let miles = self.data.geography.miles;
        let words = format!("{} ({hexes} hexes of {miles})", counted(hexes * miles, "mile"));
        let label = self.small(words, self.ink());
        let half = f64::from(hexes) * step / 2.0;
        let x = middle - half - (label.width() + 5.0) / 2.0;
        shapes.push_str(&format!(
            "<g stroke='{ink}' stroke-width='.5' transform='translate({x:.1} {:.1})'>\
             <rect width='{half:.2}' height='3' fill='{ink}'/>\
             <rect x='{half:.2}' width='{half:.2}' height='3' fill='#fff'/></g>\n",
            y - 1.5,
            ink = self.ink(),
        ));
        labels.push(label.starting_at([x + 2.0 * half + 5.0, y + 2.5]));
    }
}
