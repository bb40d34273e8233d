//! A world as text, and as JSON.

use serde::Serialize;

use super::{Audience, PEAK, World};
use crate::crawl::data::{Data, Role, Terrain};
use crate::grid::{Cell, Size};
use crate::hex::{Hex, HexGrid};
use crate::random::Seed;

#[derive(Serialize)]
struct Listing<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Seed>,
    /// Of a square world.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<i32>,
    width: i32,
    height: i32,
    start: Hex,
    start_hex: String,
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
    hex: String,
    height: f64,
    terrain: Terrain,
    zone: usize,
}

#[derive(Serialize)]
struct ZoneEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    danger: Option<i32>,
}

#[derive(Serialize)]
struct SiteEntry<'a> {
    q: i32,
    r: i32,
    hex: String,
    name: &'a str,
    r#type: &'a str,
    settlement: bool,
}

impl World {
    pub fn json(&self, data: &Data, audience: Audience) -> serde_json::Result<String> {
        let hexes = self.land.iter().map(|(hex @ Hex { q, r }, plot)| HexEntry {
            q,
            r,
            hex: self.hex_name(hex),
            height: f64::from(plot.height) / f64::from(PEAK),
            terrain: plot.terrain,
            zone: plot.zone.index(),
        });
        let zones = self.zones.iter().map(|zone| ZoneEntry {
            name: &zone.name,
            r#type: audience.secret(data.zones[zone.kind].name.as_str()),
            danger: audience.secret(zone.danger),
        });
        let sites = self.sites.iter().map(|site| SiteEntry {
            q: site.at.q,
            r: site.at.r,
            hex: self.hex_name(site.at),
            name: &site.name,
            r#type: &data.sites[site.kind].name,
            settlement: data.sites[site.kind].role == Role::Settlement,
        });
        let Size { width, height } = self.size();
        serde_json::to_string(&Listing {
            seed: audience.secret(self.seed),
            size: (width == height).then_some(width),
            width,
            height,
            start: self.start,
            start_hex: self.hex_name(self.start),
            hexes: hexes.collect(),
            rivers: &self.rivers,
            roads: &self.roads,
            zones: zones.collect(),
            sites: sites.collect(),
        })
    }

    /// The numbered map at two characters a hex, its key, and each zone with its sites.
    pub fn text(&self, data: &Data, audience: Audience) -> String {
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
            let hex = self.hex_name(site.at);
            let entry = format!("  {} {}, {} at {hex}", kind.glyph, site.name, kind.name);
            held[self.land[site.at].zone.index()].push(entry);
        }
        let Size { width, height } = self.size();
        let mut lines = self.column_numbers();
        for y in 0..height {
            let row: String =
                (0..width).flat_map(|x| glyphs[Hex::in_cell(Cell::new(x, y))]).collect();
            lines.push(format!("{} {}", self.line_name(y), row.trim_end()));
        }
        let key = Terrain::ALL.map(|terrain| format!("{} {}", terrain.glyph(), terrain.name()));
        lines.push(format!(
            "\n{}\n{}  % river  = road  @ start\n",
            key[..6].join("  "),
            key[6..].join("  ")
        ));
        for (zone, sites) in self.zones.iter().zip(held) {
            let nature = format!(": {}, danger {}", data.zones[zone.kind].name, zone.danger);
            lines.push(format!("{}{}", zone.name, audience.secret(nature).unwrap_or_default()));
            lines.extend(sites);
        }
        let seed = audience.secret(format!("seed {}, ", self.seed)).unwrap_or_default();
        let size = if width == height { width.to_string() } else { self.size().to_string() };
        format!("{}\n\n{seed}size {size}\n", lines.join("\n"))
    }

    /// Each column's number, read downward.
    fn column_numbers(&self) -> Vec<String> {
        let names: Vec<_> = (0..self.size().width).map(|x| self.line_name(x)).collect();
        let digits = names[0].len();
        let line = |place: usize| {
            let figures: Vec<_> = names.iter().map(|name| &name[place..=place]).collect();
            format!("{:digits$} {}", "", figures.join(" "))
        };
        (0..digits).map(line).collect()
    }
}
