//! The creatures, items and traits that the book names, and an index of its places.

use std::collections::BTreeSet;

use super::Author;
use super::references::{gear_anchor, unit_anchor};
use crate::crawl::Id;
use crate::crawl::data::{Stats, Trait};
use crate::crawl::member::{Gear, Member};
use crate::media::document::{Align, Block, Heading, Row, Section, Table, Text};

impl Author<'_> {
    pub(super) fn appendices(&self) -> [Section; 3] {
        let mut traits = BTreeSet::new();
        [self.bestiary(&mut traits), self.treasures(&mut traits), self.glossary(&traits)]
    }

    fn bestiary(&self, named: &mut BTreeSet<Id<Trait>>) -> Section {
        let data = self.data;
        let numbers =
            ["Tier", "Health", "Attack", "Armour", "Might"].map(|title| (title, Align::Centre));
        let columns =
            [("Name", Align::Left)].into_iter().chain(numbers).chain([("Traits", Align::Left)]);
        let mut table = Table::new(columns);
        let mut units: Vec<_> = self.units.iter().copied().collect();
        units.sort_by_cached_key(|&id| data.units[id].name.to_lowercase());
        for id in units {
            let unit = &data.units[id];
            let Stats { health, attack, armour } = unit.stats;
            let might = Member::new(data, id).might(data);
            let mut cells = vec![Text::from(unit.name.as_str())];
            cells.extend([unit.tier, health, attack, armour, might].map(Text::from));
            cells.push(self.trait_links(unit.traits.iter().copied(), named));
            table.rows.push(Row { anchor: Some(unit_anchor(id)), cells });
        }
        let advice = format!(
            "Armour is taken off each blow, and each level after the first adds {}% to health and attack. \
             Might adds up over a band: two bands of equal might are about even. For other rules, go by the \
             tier: 1 is rabble, 2 is seasoned, 3 is a match for a hero, and 4 needs a whole party.",
            data.campaign.growth.per_level
        );
        let blocks = vec![Block::Note(advice.into()), Block::Table(table)];
        Section { heading: Heading::new("Bestiary", "bestiary"), blocks }
    }

    fn treasures(&self, named: &mut BTreeSet<Id<Trait>>) -> Section {
        let data = self.data;
        let mut table = Table::new([
            ("Item", Align::Left),
            ("Gold", Align::Centre),
            ("What it is", Align::Left),
        ]);
        let mut items: Vec<_> =
            self.items.iter().map(|&(item, modifier)| Gear { item, modifier }).collect();
        items.sort_by_cached_key(|gear| gear.name(data).to_lowercase());
        for gear in items {
            let sum = gear.boons(data).fold(Stats::default(), |sum, boon| sum + boon.stats);
            let bonuses = [(sum.health, "health"), (sum.attack, "attack"), (sum.armour, "armour")];
            let bonuses = bonuses.into_iter().filter(|&(amount, _)| amount != 0);
            let bonuses = bonuses.map(|(amount, name)| format!("{amount:+}\u{a0}{name}").into());
            let parts = bonuses
                .chain([self.trait_links(gear.traits(data), named)])
                .filter(|it| !it.is_empty());
            let slot = Text::from(data.items[gear.item].slot.name()).capitalised();
            let nature = Text::joined([slot].into_iter().chain(parts), ", ");
            let cells =
                vec![Text::from(gear.name(data)).capitalised(), gear.worth(data).into(), nature];
            table.rows.push(Row { anchor: Some(gear_anchor(gear)), cells });
        }
        in_columns("Treasures", "treasures", table)
    }

    fn trait_links(
        &self,
        traits: impl Iterator<Item = Id<Trait>>,
        named: &mut BTreeSet<Id<Trait>>,
    ) -> Text {
        let traits: BTreeSet<_> = traits.collect();
        named.extend(&traits);
        Text::joined(
            traits.into_iter().map(|id| Text::link(&self.data.traits[id].name, trait_anchor(id))),
            ", ",
        )
    }

    fn glossary(&self, named: &BTreeSet<Id<Trait>>) -> Section {
        let data = self.data;
        let mut table = Table::new([("Trait", Align::Left), ("What it does", Align::Left)]);
        let mut traits: Vec<_> = named.iter().copied().collect();
        traits.sort_by_cached_key(|&id| data.traits[id].name.to_lowercase());
        for id in traits {
            let cells = [data.traits[id].name.clone(), data.traits[id].meaning(data)];
            let cells = cells.map(|words| Text::from(words).capitalised()).to_vec();
            table.rows.push(Row { anchor: Some(trait_anchor(id)), cells });
        }
        let mut section = in_columns("Traits", "traits", table);
        let note = "Where nothing else is said, a percentage is of the harm that is done.";
        section.blocks.insert(0, Block::Note(note.into()));
        section
    }

    pub(super) fn index(&self) -> Section {
        let Self { world, data, game, .. } = *self;
        let sites = game.places.iter().map(|place| {
            (&place.site.name, self.link(place), data.sites[place.site.kind].name.as_str())
        });
        let kind = if self.is_referees() { "zone" } else { "region" };
        let zones = world.zones.ids().map(|id| (&world.zones[id].name, self.zone_link(id), kind));
        let mut entries: Vec<_> = sites.chain(zones).collect();
        entries.sort_by_cached_key(|(name, ..)| name.to_lowercase());
        let mut table = Table::new([("Place", Align::Left), ("What it is", Align::Left)]);
        entries.into_iter().for_each(|(_, link, kind)| table.add([link, kind.into()]));
        in_columns("Index of places", "index", table)
    }
}

fn trait_anchor(id: Id<Trait>) -> String {
    format!("trait-{}", id.index() + 1)
}

fn in_columns(title: &str, anchor: &str, table: Table) -> Section {
    Section {
        heading: Heading::new(title, anchor),
        blocks: vec![Block::Columns(vec![Block::Table(table)])],
    }
}
