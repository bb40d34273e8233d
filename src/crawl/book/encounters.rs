//! A zone's table of encounters. Its monsters and patrols come from real sites.

use std::ops::RangeInclusive;

use super::Author;
use super::phrases::scope;
use super::topics::{DOING, Group, HAZARD, PATROL, SIGN, TRAVELLER, WONDER};
use crate::crawl::Id;
use crate::crawl::data::{Role, TOP_TIER, Terrain, Unit};
use crate::crawl::game::Place;
use crate::crawl::member::Member;
use crate::crawl::world::Zone;
use crate::media::document::{Align, Table, Text};
use crate::random::Dice;

#[derive(Clone, Copy)]
enum Meeting {
    Champion,
    Monsters,
    Hazard,
    Sign,
    Patrol,
    Traveller,
    Wonder,
}

fn rolls(danger: i32) -> [(RangeInclusive<i32>, Meeting); 9] {
    [
        (2..=2, Meeting::Champion),
        (3..=4, Meeting::Hazard),
        (5..=5, Meeting::Sign),
        (6..=6, Meeting::Monsters),
        (7..=7, if danger <= 2 { Meeting::Traveller } else { Meeting::Monsters }),
        (8..=8, Meeting::Monsters),
        (9..=9, Meeting::Patrol),
        (10..=11, Meeting::Traveller),
        (12..=12, Meeting::Wonder),
    ]
}

impl<'a> Author<'a> {
    pub(super) fn encounters(&mut self, id: Id<Zone>, terrains: &[Terrain]) -> Table {
        let Self { world, data, game, .. } = *self;
        let zone = &world.zones[id];
        let of_zone = [scope(Group::Zones, &data.zones[zone.kind].name)];
        let mut haunts = self.haunts(id).into_iter().cycle();
        let mut met = Vec::new();
        let mut table = Table::new([("2d6", Align::Centre), ("Encounter", Align::Left)]);
        for (rolls, meeting) in rolls(zone.danger) {
            let text = match meeting {
                Meeting::Champion => {
                    haunts.next().and_then(|from| self.monsters(zone, from, true, &mut met))
                }
                Meeting::Monsters => {
                    haunts.next().and_then(|from| self.monsters(zone, from, false, &mut met))
                }
                Meeting::Patrol => self.patrol(id),
                Meeting::Hazard => Some(self.hazard(zone, terrains, 0)),
                Meeting::Sign => {
                    let of_invader = [scope(Group::Hordes, &data.hordes[game.invader].name)];
                    Some(self.line(SIGN, &of_invader, zone.centre))
                }
                Meeting::Traveller => Some(self.line(TRAVELLER, &of_zone, zone.centre)),
                Meeting::Wonder => Some(self.line(WONDER, &of_zone, zone.centre)),
            };
            // Where there is nobody to meet, the land itself is the trouble.
            let text = text.filter(|text| !text.is_empty());
            let text = text.unwrap_or_else(|| self.hazard(zone, terrains, 1));
            let (low, high) = rolls.into_inner();
            table
                .add([if low == high { low.into() } else { format!("{low}–{high}").into() }, text]);
        }
        table
    }

    /// On the `nth` commonest land, and at sea if much of the zone is.
    fn hazard(&mut self, zone: &Zone, terrains: &[Terrain], nth: usize) -> Text {
        let mut line = |terrain: Terrain| {
            self.line(HAZARD, &[scope(Group::Terrains, terrain.name())], zone.centre)
        };
        let lands = terrains.iter().copied().filter(|&terrain| terrain != Terrain::Ocean);
        match lands.cycle().nth(nth).map(&mut line) {
            Some(ashore) if nth == 0 && terrains.contains(&Terrain::Ocean) => {
                ashore + " " + Text::italic("At sea:") + " " + line(Terrain::Ocean)
            }
            Some(ashore) => ashore,
            None => line(Terrain::Ocean),
        }
    }

    /// The guarded sites that a zone's monsters come from: its own, lairs first, and then the nearest.
    fn haunts(&self, id: Id<Zone>) -> Vec<&'a Place> {
        const HAUNTS: usize = 3;
        let Self { world, data, game, .. } = *self;
        let guarded =
            game.places.iter().filter(|place| place.town.is_none() && !place.guard.is_empty());
        let mut haunts: Vec<_> = guarded.collect();
        haunts.sort_by_cached_key(|place| {
            let is_own = world.land[place.site.at].zone == id;
            let is_lair = data.sites[place.site.kind].role == Role::Lair;
            (!is_own, !(is_own && is_lair), place.site.at.distance(world.zones[id].centre))
        });
        haunts.truncate(HAUNTS);
        haunts
    }

    /// At their most they are about as strong as a usual guard there. None is `met` twice if it can be helped.
    fn monsters(
        &mut self,
        zone: &Zone,
        from: &Place,
        is_champion: bool,
        met: &mut Vec<Id<Unit>>,
    ) -> Option<Text> {
        let data = self.data;
        let horde = &data.hordes[from.horde?];
        let usual = data.campaign.spoils.might[zone.danger as usize - 1];
        let might = |unit: &Id<Unit>| Member::new(data, *unit).might(data);
        let roster = horde.units.iter().copied();
        let fitting = roster.clone().filter(|unit| might(unit) <= usual);
        let unit = match is_champion {
            true => fitting.max_by_key(might),
            false => {
                let fitting =
                    fitting.filter(|unit| (usual / 10..=usual / 2).contains(&might(unit)));
                let random = self.decks.stream("encounters");
                random
                    .any_of(fitting.clone().filter(|unit| !met.contains(unit)))
                    .or_else(|| random.any_of(fitting))
            }
        };
        let unit = unit.or_else(|| roster.min_by_key(might))?;
        met.push(unit);
        let is_alone = is_champion || data.units[unit].tier == TOP_TIER;
        let most = if is_alone { 1 } else { usual / might(&unit).max(1) };
        let doing = self.line(DOING, &[scope(Group::Hordes, &horde.name)], from.site.at);
        Some(self.sighting(most, unit, from, doing))
    }

    fn patrol(&mut self, id: Id<Zone>) -> Option<Text> {
        let Self { world, data, game, .. } = *self;
        let towns =
            game.places.iter().filter(|it| it.town.is_some() && world.land[it.site.at].zone == id);
        let random = self.decks.stream("encounters");
        let from = random.any_of(towns)?;
        let unit = random.any_of(&from.guard)?.unit;
        let faction = &data.factions[from.town.as_ref()?.faction];
        let errand = self.line(PATROL, &[scope(Group::Factions, &faction.name)], from.site.at);
        Some(self.sighting(2, unit, from, errand))
    }

    /// Such as "1d4 × Wolves from Foxcombe Den (0601), drinking at a pool."
    fn sighting(&mut self, most: i32, unit: Id<Unit>, from: &Place, doing: Text) -> Text {
        let who = Text::from(dice(most)) + self.unit_link(unit);
        who + " from " + self.link(from) + ", " + doing + "."
    }
}

/// A die that gives no more than `most`, ready to stand before a name.
fn dice(most: i32) -> String {
    let sides = [6, 4, 3, 2].into_iter().find(|&sides| sides <= most);
    sides.map(|sides| format!("1d{sides}\u{a0}×\u{a0}")).unwrap_or_default()
}
