//! The names of sites and zones, each where it covers nothing else.

use std::cmp::Reverse;

use super::ground::PAPER;
use super::{DRAWN_PITCH, Map, View, WHITE, half_height, hex_anchor};
use crate::colour::Colour;
use crate::crawl::world::Site;
use crate::hex::Hex;
use crate::media::document::{Figure, Label, Rect, SMALLEST};
use crate::media::picture::Face;

/// A map of more hexes has no names.
const MOST_NAMED: usize = 200 * 200;
/// A map of no more has room to name every settlement, however small its hexes.
const FEW_HEXES: usize = 2500;

impl Map<'_> {
    /// `taken` is the room that names must keep off.
    pub(super) fn names(&self, view: View, mut taken: Vec<Rect>, figure: &mut Figure) {
        if view.area.size.count() > MOST_NAMED {
            return;
        }
        let mut plates = String::new();
        let mut put = |choices: Vec<Label>, is_needed: bool| {
            let choices = choices.into_iter().filter_map(|label| inside(view, label));
            let mut least: Option<(usize, Label)> = None;
            for label in choices {
                let plate = plate(&label);
                let clashes = taken.iter().filter(|other| plate.meets(other)).count();
                if least.as_ref().is_none_or(|(fewest, _)| clashes < *fewest) {
                    least = Some((clashes, label));
                }
                if clashes == 0 {
                    break;
                }
            }
            let (_, label) = least.filter(|&(clashes, _)| clashes == 0 || is_needed)?;
            let plate = plate(&label);
            plates += &format!("<rect {} rx='2.5'/>", plate.attributes());
            taken.push(plate);
            figure.labels.push(label);
            Some(plate)
        };
        for site in self.named_sites(view) {
            let plate = put(self.site_labels(view, site), view.is_numbered);
            figure.links.extend(plate.map(|plate| (plate, hex_anchor(self.world, site.at))));
        }
        if view.pitch >= DRAWN_PITCH {
            for choices in self.zone_labels(view) {
                put(choices, false);
            }
        }
        let (colour, opacity) = if self.is_low_ink { (WHITE, 0.9) } else { (PAPER, 0.72) };
        figure.shapes += &format!("<g fill='{colour}' fill-opacity='{opacity}'>{plates}</g>\n");
    }

    /// The greatest first, so that they have the best places.
    fn named_sites(&self, view: View) -> Vec<&Site> {
        let size = |site: &Site| self.data.sites[site.kind].size;
        let is_start = |site: &Site| site.at == self.world.start;
        let least_size = match view.pitch {
            _ if view.is_numbered => 0,
            DRAWN_PITCH.. => 1,
            _ if view.area.size.count() <= FEW_HEXES => 1,
            _ => 3,
        };
        let sites = self.world.sites.iter().filter(|site| view.area.contains(site.at.cell()));
        let mut sites: Vec<_> = sites.filter(|it| size(it) >= least_size || is_start(it)).collect();
        sites.sort_by_key(|site| Reverse((is_start(site), size(site))));
        sites
    }

    /// Where hexes have numbers, a name keeps to the bands between them: at the foot of its own
    /// hex, or at the foot of those to either side.
    fn site_labels(&self, view: View, site: &Site) -> Vec<Label> {
        let face = if self.is_settlement(site) { Face::Bold } else { Face::Regular };
        let label = Label::new(&site.name, face, name_size(view), self.ink());
        let [x, y] = view.centre(site.at);
        let half = half_height(view.pitch);
        let drop = tails(view);
        let (below, beside, reach) = match view.is_numbered {
            true => (y + half - drop, y - drop, half.min(20.0) - 3.5),
            false => (y + (0.42 * view.pitch).max(4.5) + 6.0, y + 2.5, 0.42 * view.pitch + 5.0),
        };
        let above = if view.is_numbered { y - half - drop } else { 2.0 * y - below + 3.5 };
        vec![
            label.clone().centred_on([x, below]),
            label.clone().starting_at([x - reach, below]),
            label.clone().ending_at([x + reach, below]),
            label.clone().starting_at([x + reach, beside]),
            label.clone().ending_at([x - reach, beside]),
            label.centred_on([x, above]),
        ]
    }

    /// For each zone that is well in view, places from the middle of what is seen of its land outward.
    fn zone_labels(&self, view: View) -> Vec<Vec<Label>> {
        const CHOICES: usize = 24;
        let world = self.world;
        let mut territories = vec![Vec::new(); world.zones.len()];
        view.hexes().for_each(|hex| territories[world.land[hex].zone.index()].push(hex));
        let usual = world.size().count() / world.zones.len();
        let colour = if self.is_low_ink { self.ink() } else { Colour::hex(0x8a2820) };
        let zones =
            world.zones.iter().zip(territories).filter(|(_, hexes)| 4 * hexes.len() > usual);
        let labels = zones.map(|(zone, mut hexes): (_, Vec<Hex>)| {
            if 4 * hexes.iter().filter(|&&hex| world.is_land(hex)).count() > hexes.len() {
                hexes.retain(|&hex| world.is_land(hex));
            }
            let mean = |part: fn(Hex) -> i32| {
                hexes.iter().map(|&it| part(it)).sum::<i32>() / hexes.len() as i32
            };
            let middle = Hex::at(mean(|hex| hex.q), mean(Hex::y));
            hexes.sort_by_key(|hex| hex.distance(middle));
            let label = Label::new(zone.name.to_uppercase(), Face::Italic, name_size(view), colour);
            let place = |hex| {
                let [x, y] = view.centre(hex);
                label.clone().centred_on([x, y + half_height(view.pitch) - tails(view)])
            };
            hexes.into_iter().take(CHOICES).map(place).collect()
        });
        labels.collect()
    }
}

fn name_size(view: View) -> f64 {
    (half_height(view.pitch) / 2.0 - 0.5).floor().clamp(SMALLEST, 9.0)
}

/// How much of the foot of a hex a name takes.
pub(super) fn band(view: View) -> f64 {
    tails(view) + 0.8 * name_size(view)
}

/// From a name's baseline to the foot of its hex.
fn tails(view: View) -> f64 {
    name_size(view) / 2.0 - 2.3
}

fn plate(label: &Label) -> Rect {
    let Rect { at: [x, y], size: [width, height] } = label.bounds();
    Rect { at: [x - 1.5, y - 0.2], size: [width + 3.0, height + 0.2] }
}

/// Moved sideways until it is all in the figure. One that is over the top or the bottom is no use.
fn inside(view: View, label: Label) -> Option<Label> {
    let label = label.cut_to(view.width / 2.0);
    let [x, y] = label.at;
    let left = if view.is_numbered { 2.0 } else { view.corner[0] + 1.0 };
    let x = x.min(view.width - label.width() - 2.0).max(left);
    (view.corner[1] + SMALLEST..view.bottom() + 3.0).contains(&y).then(|| label.starting_at([x, y]))
}
