//! How one part of the book names what another describes.

use super::Author;
use super::phrases::Scope;
use super::topics::Topic;
use crate::crawl::Id;
use crate::crawl::data::{Horde, Role, Unit};
use crate::crawl::game::{Game, Place};
use crate::crawl::member::{Gear, Member};
use crate::crawl::world::map::{hex_anchor, sheet_anchor};
use crate::crawl::world::{World, Zone};
use crate::hex::Hex;
use crate::media::document::Text;

/// Such as "Foxcombe Den (0601)".
pub fn place_link(world: &World, place: &Place) -> Text {
    let site = &place.site;
    Text::link(format!("{} ({})", site.name, world.hex_name(site.at)), hex_anchor(world, site.at))
}

pub fn zone_anchor(zone: Id<Zone>) -> String {
    format!("zone-{}", zone.index() + 1)
}

pub fn unit_anchor(unit: Id<Unit>) -> String {
    format!("unit-{}", unit.index() + 1)
}

pub fn gear_anchor(Gear { item, modifier }: Gear) -> String {
    format!("item-{}-{}", item.index() + 1, modifier.map_or(0, |it| it.index() + 1))
}

/// The horde that guards it.
pub fn holder(place: &Place) -> Option<Id<Horde>> {
    place.horde.filter(|_| !place.guard.is_empty())
}

/// Of `role`, and not at `hex` itself.
pub fn nearest(game: &Game, hex: Hex, role: Role) -> Option<&Place> {
    let others = game.places.iter().filter(|place| place.site.at != hex);
    others
        .filter(|it| game.data.sites[it.site.kind].role == role)
        .min_by_key(|it| it.site.at.distance(hex))
}

impl Author<'_> {
    pub(super) fn link(&self, place: &Place) -> Text {
        place_link(self.world, place)
    }

    pub(super) fn links<'p>(&self, places: impl IntoIterator<Item = &'p Place>) -> Text {
        Text::joined(places.into_iter().map(|place| self.link(place)), ", ")
    }

    pub(super) fn zone_link(&self, zone: Id<Zone>) -> Text {
        Text::link(&self.world.zones[zone].name, zone_anchor(zone))
    }

    /// The sheet that shows `hex`, if the map has several.
    pub(super) fn sheet_link(&self, hex: Hex) -> Option<Text> {
        let index = self.sheets.iter().position(|sheet| sheet.contains(hex.cell()))?;
        Some(Text::link(format!("map\u{a0}{}", index + 1), sheet_anchor(index)))
    }

    pub(super) fn unit_link(&mut self, unit: Id<Unit>) -> Text {
        self.units.insert(unit);
        Text::link(&self.data.units[unit].name, unit_anchor(unit))
    }

    pub(super) fn gear_link(&mut self, gear: Gear) -> Text {
        self.items.insert((gear.item, gear.modifier));
        Text::link(gear.name(self.data), gear_anchor(gear))
    }

    /// Such as "2 × Wolves, Cave bear (level 2)".
    pub(super) fn band(&mut self, members: &[Member]) -> Text {
        let mut groups: Vec<((Id<Unit>, i32), i32)> = Vec::new();
        for kind in members.iter().map(|member| (member.unit, member.level)) {
            match groups.iter_mut().find(|(seen, _)| *seen == kind) {
                Some((_, count)) => *count += 1,
                None => groups.push((kind, 1)),
            }
        }
        let groups = groups.into_iter().map(|((unit, level), count)| {
            let count = if count > 1 { format!("{count}\u{a0}×\u{a0}") } else { String::new() };
            let level = if level > 1 { format!(" (level\u{a0}{level})") } else { String::new() };
            Text::from(count) + self.unit_link(unit) + level
        });
        Text::joined(groups, ", ")
    }

    /// A line about `hex`, with its blanks filled from what lies nearest.
    pub(super) fn line(&mut self, topic: Topic, scopes: &[Scope], hex: Hex) -> Text {
        let Self { world, data, game, .. } = *self;
        let link = |role| nearest(game, hex, role).map(|place| place_link(world, place));
        // Lines tell of the invaders as strangers, which they are not in their own outposts.
        let is_an_outpost = game.place_at(hex).is_some_and(|id| {
            holder(&game.places[id]) == Some(game.invader) && game.kind(id).role != Role::Source
        });
        // Most lines name nobody, so a name is kept until one does.
        let is_named = std::cell::Cell::new(false);
        let name = match topic.blanks.contains(&"name") {
            true => Some(self.spare_name.take().unwrap_or_else(|| self.decks.person(data))),
            false => None,
        };
        let text = self.decks.deal(topic, scopes, |blank| match blank {
            "zone" => Some(game.zone(hex).name.as_str().into()),
            "name" => name.as_deref().inspect(|_| is_named.set(true)).map(Text::from),
            "town" => link(Role::Settlement),
            "lair" => link(Role::Lair),
            "hoard" => link(Role::Hoard),
            "source" => link(Role::Source),
            "invader" if !is_an_outpost => Some(data.hordes[game.invader].name.as_str().into()),
            _ => None,
        });
        if name.is_some() && !is_named.get() {
            self.spare_name = name;
        }
        text
    }
}
