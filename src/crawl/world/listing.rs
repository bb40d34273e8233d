//! A world as text, and as JSON.

use serde::Serialize;

use super::{PEAK, World};
use crate::crawl::data::{Data, Role, Terrain};
use crate::grid::Cell;
use crate::hex::{Hex, HexGrid};
use crate::random::Seed;

#[derive(Serialize)]
struct Listing<'a> {
    seed: Seed,
    size: i32,
    start: Hex,
    hexes: Vec<HexEntry>,
    rivers: &'a [Vec<Hex>],
    roads: &'a [Vec<Hex>],
    zones: Vec<ZoneEntry<'a>>,
    sites: Vec<SiteEntry<'a>>,
}

#[derive(Serialize)]
struct HexEntry {
    q: i32,
    r: i32,
    height: f64,
    terrain: Terrain,
    zone: usize,
}

#[derive(Serialize)]
struct ZoneEntry<'a> {
    name: &'a str,
    r#type: &'a str,
    danger: i32,
}

#[derive(Serialize)]
struct SiteEntry<'a> {
    q: i32,
    r: i32,
    name: &'a str,
    r#type: &'a str,
    settlement: bool,
}

impl World {
    pub fn json(&self, data: &Data) -> serde_json::Result<String> {
        let hexes = self.land.iter().map(|(Hex { q, r }, plot)| HexEntry {
            q,
            r,
            height: f64::from(plot.height) / f64::from(PEAK),
            terrain: plot.terrain,
            zone: plot.zone.index(),
        });
        let zones = self.zones.iter().map(|zone| ZoneEntry {
            name: &zone.name,
            r#type: &data.zones[zone.kind].name,
            danger: zone.danger,
        });
        let sites = self.sites.iter().map(|site| SiteEntry {
            q: site.at.q,
            r: site.at.r,
            name: &site.name,
            r#type: &data.sites[site.kind].name,
            settlement: data.sites[site.kind].role == Role::Settlement,
        });
        serde_json::to_string(&Listing {
            seed: self.seed,
            size: self.size().width,
            start: self.start,
            hexes: hexes.collect(),
            rivers: &self.rivers,
            roads: &self.roads,
            zones: zones.collect(),
            sites: sites.collect(),
        })
    }

    /// The map at two characters a hex, its key, and each zone with its sites.
    pub fn text(&self, data: &Data) -> String {
        let mut glyphs = HexGrid::from_fn(self.land.size(), |hex| {
            let plot = &self.land[hex];
            let way = if plot.has_road {
                '='
            } else if plot.has_river {
                '%'
            } else {
                ' '
            };
            [plot.terrain.glyph(), way]
        });
        let mut held = vec![Vec::new(); self.zones.len()];
        for site in &self.sites {
            let kind = &data.sites[site.kind];
            glyphs[site.at] = [kind.glyph, if site.at == self.start { '@' } else { ' ' }];
            let Cell { x, y } = site.at.cell();
            let entry = format!("  {} {}, {} at {x},{y}", kind.glyph, site.name, kind.name);
            held[self.land[site.at].zone.index()].push(entry);
        }
        let row = |y| -> String {
            (0..self.size().width).flat_map(|x| glyphs[Hex::in_cell(Cell::new(x, y))]).collect()
        };
        let mut lines: Vec<_> =
            (0..self.size().width).map(|y| row(y).trim_end().to_owned()).collect();
        let key = Terrain::ALL.map(|terrain| format!("{} {}", terrain.glyph(), terrain.name()));
        lines.push(format!(
            "\n{}\n{}  % river  = road  @ start\n",
            key[..6].join("  "),
            key[6..].join("  ")
        ));
        for (zone, sites) in self.zones.iter().zip(held) {
            lines.push(format!(
                "{}: {}, danger {}",
                zone.name, data.zones[zone.kind].name, zone.danger
            ));
            lines.extend(sites);
        }
        format!("{}\n\nseed {}, size {}\n", lines.join("\n"), self.seed, self.size().width)
    }
}
