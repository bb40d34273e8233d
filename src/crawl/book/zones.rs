//! An entry for each zone, from the nearest to the start to the farthest.

use std::cmp::Reverse;

use super::Author;
use super::phrases::scope;
use super::references::zone_anchor;
use super::topics::{Group, LAND};
use crate::crawl::Id;
use crate::crawl::data::{Terrain, WORST_DANGER};
use crate::crawl::game::Place;
use crate::crawl::world::Zone;
use crate::english::listed;
use crate::hex::Hex;
use crate::media::document::{Block, Heading, Section, Text};

impl Author<'_> {
    pub(super) fn zones(&mut self) -> Section {
        let world = self.world;
        let territories = world.territories();
        let home = world.land[world.start].zone;
        let mut outward: Vec<_> = world.zones.ids().collect();
        outward.sort_by_key(|&id| (id != home, world.zones[id].centre.distance(world.start)));
        let blocks = outward.into_iter().flat_map(|id| self.zone(id, &territories[id.index()]));
        let blocks = vec![Block::Columns(blocks.collect())];
        let title = if self.is_referees() { "Zones and encounters" } else { "Regions" };
        Section { heading: Heading::new(title, "zones"), blocks }
    }

    fn zone(&mut self, id: Id<Zone>, territory: &[Hex]) -> Vec<Block> {
        let Self { world, data, game, .. } = *self;
        let zone = &world.zones[id];
        let kind = &data.zones[zone.kind];
        let terrains = self.chief_terrains(territory);
        let nature = format!("{}, danger {} of {WORST_DANGER}", kind.name, zone.danger);
        let facts = [
            self.edition.audience.secret(nature.into()),
            Some(listed(terrains.iter().map(|it| it.name()), "and").into()),
            Some(format!("around\u{a0}{}", world.hex_name(zone.centre)).into()),
            self.sheet_link(zone.centre),
        ];
        let mut blocks = vec![
            Block::Heading(Heading::new(&zone.name, zone_anchor(id))),
            Block::Note(Text::joined(facts.into_iter().flatten(), " · ").capitalised()),
            Block::Paragraph(self.line(LAND, &[scope(Group::Zones, &kind.name)], zone.centre)),
        ];
        let places = game.places.iter().filter(|place| world.land[place.site.at].zone == id);
        let (towns, wild): (Vec<&Place>, Vec<_>) = places.partition(|place| place.town.is_some());
        if !towns.is_empty() {
            let folk = &data.factions[zone.faction].name;
            blocks.push(Block::Field(
                "Settled",
                Text::from(format!("by {folk}: ")) + self.links(towns) + ".",
            ));
        }
        if !wild.is_empty() {
            blocks.push(Block::Field("Sites.", self.links(wild) + "."));
        }
        if self.is_referees() {
            blocks.push(Block::Table(self.encounters(id, &terrains)));
        }
        blocks
    }

    /// The commonest first, and always at least one.
    fn chief_terrains(&self, territory: &[Hex]) -> Vec<Terrain> {
        let count = |terrain| {
            territory.iter().filter(|&&hex| self.world.land[hex].terrain == terrain).count()
        };
        let mut terrains = Terrain::ALL.to_vec();
        terrains.sort_by_key(|&terrain| Reverse(count(terrain)));
        terrains.retain(|&terrain| 9 * count(terrain) >= territory.len());
        terrains.truncate(3);
        terrains
    }
}
