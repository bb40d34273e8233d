//! Floods, forest fires, and the wild taking back what is left to it.

use serde::{Deserialize, Serialize};

use super::knowledge::SMOKE_REACH;
use super::{Event, Game, Place};
use crate::crawl::Id;
use crate::crawl::data::{Role, Terrain};
use crate::crawl::world::Site;
use crate::hex::Hex;
use crate::random::{Dice, Stream};

/// How far a flood spreads along its river, how far round it the party beats out a fire, and how
/// far round a ruin the wild returns.
const REACH: i32 = 2;
/// The percentage chance that a flood leaves its mark on a hex.
const SCOURING: i32 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hazard {
    Flood {
        until: i32,
    },
    /// Each hex burns for a day. The fire spreads no more after the day `until`.
    Fire {
        until: i32,
    },
}

impl Game {
    fn hazards(&self) -> Vec<(Hex, Hazard)> {
        self.marks.iter().filter_map(|(hex, mark)| Some((hex, mark.hazard?))).collect()
    }

    pub(super) fn floods(&mut self, random: &mut Stream) {
        for (hex, hazard) in self.hazards() {
            if matches!(hazard, Hazard::Flood { until } if until <= self.day()) {
                self.marks[hex].hazard = None;
                let plot = &mut self.land[hex];
                if random.percent_i32(SCOURING) {
                    plot.has_road = false;
                    plot.terrain =
                        if plot.terrain == Terrain::Plains { Terrain::Marsh } else { plot.terrain };
                }
            }
        }
        let banks =
            self.land.hexes().filter(|&hex| self.land[hex].has_river && self.is_lowland(hex));
        if random.percent_i32(self.data.campaign.nature.flood)
            && let Some(hex) = random.any_of(banks)
        {
            self.flood(hex);
        }
    }

    fn is_lowland(&self, hex: Hex) -> bool {
        !matches!(self.land[hex].terrain, Terrain::Ocean | Terrain::Hill | Terrain::Mountain)
    }

    pub(super) fn flood(&mut self, centre: Hex) {
        let until = self.day() + self.data.campaign.nature.flood_days;
        for hex in self.land.within(centre, REACH) {
            if self.is_lowland(hex)
                && self.land.within(hex, 1).any(|near| self.land[near].has_river)
            {
                self.marks[hex].hazard = Some(Hazard::Flood { until });
            }
        }
        if self.marks[centre].is_seen {
            self.tell(Event::Flooded(centre));
        }
    }

    pub(super) fn fires(&mut self, random: &mut Stream) {
        for (hex, hazard) in self.hazards() {
            let Hazard::Fire { until } = hazard else { continue };
            self.marks[hex].hazard = None;
            self.land[hex].terrain = Terrain::Ash;
            if let Some((id, _)) = self.town_at(hex) {
                self.diminish(id, Event::Burned(id));
            }
            for next in self.land.around(hex).filter(|_| self.day() <= until).collect::<Vec<_>>() {
                if self.can_burn(next) && random.percent_i32(self.data.campaign.nature.fire_spread)
                {
                    self.marks[next].hazard = Some(hazard);
                    self.marks[next].is_seen |= self.marks[hex].is_seen;
                }
            }
        }
        // Fires start where people are, though not on their doorsteps.
        if random.percent_i32(self.data.campaign.nature.fire)
            && let Some((id, _)) = random.any_of(self.towns())
        {
            let town = self.places[id].site.at;
            let woods = self.land.within(town, SMOKE_REACH).filter(|&hex| {
                hex.distance(town) > REACH
                    && self.land[hex].terrain == Terrain::Forest
                    && self.can_burn(hex)
            });
            random.any_of(woods).into_iter().for_each(|hex| self.ignite(hex, id));
        }
    }

    fn can_burn(&self, hex: Hex) -> bool {
        let plot = &self.land[hex];
        matches!(plot.terrain, Terrain::Forest | Terrain::Farmland)
            && !plot.has_river
            && self.marks[hex].hazard.is_none()
    }

    pub(super) fn ignite(&mut self, hex: Hex, near: Id<Place>) {
        self.marks[hex].hazard =
            Some(Hazard::Fire { until: self.day() + self.data.campaign.nature.fire_days });
        self.marks[hex].is_seen |= self.places[near].is_known;
        self.tell_of(near, Event::FireNears(near));
    }

    /// A party that stands in a fire beats it out.
    pub(super) fn fight_fire(&mut self) {
        let is_alight = |hazard| matches!(hazard, Some(Hazard::Fire { .. }));
        if is_alight(self.marks[self.at].hazard) {
            for hex in self.land.within(self.at, REACH + 1) {
                self.marks[hex].hazard.take_if(|&mut hazard| is_alight(Some(hazard)));
            }
            self.tell(Event::Doused);
            self.gain_experience(self.usual_might(self.at) / 2);
            self.earn_favour(self.at, 1);
        }
    }

    /// Ash greens over. Round a ruin, fields go to grass and grass to forest, the roads are lost,
    /// and in the end something moves in.
    pub(super) fn wild_returns(&mut self, random: &mut Stream) {
        let regrowth = self.data.campaign.nature.regrowth;
        for hex in self.land.hexes() {
            if self.land[hex].terrain == Terrain::Ash && random.percent_i32(regrowth / 3) {
                self.land[hex].terrain = Terrain::Plains;
            }
        }
        for id in self.places.ids() {
            let Place { razed_on: Some(razed_on), site: Site { at, .. }, .. } = self.places[id]
            else {
                continue;
            };
            for hex in self.land.within(at, REACH) {
                if self.town_at(hex).is_none() && random.percent_i32(regrowth) {
                    let plot = &mut self.land[hex];
                    plot.has_road = false;
                    plot.terrain = match plot.terrain {
                        Terrain::Farmland => Terrain::Plains,
                        Terrain::Plains => Terrain::Forest,
                        other => other,
                    };
                }
            }
            if self.day() == razed_on + self.data.campaign.nature.ruin_days {
                self.haunt(id, random);
            }
        }
    }

    fn haunt(&mut self, id: Id<Place>, random: &mut Stream) {
        let Some(kind) = random.any_of(self.data.sites.such_that(|site| site.role == Role::Lair))
        else {
            return;
        };
        let Place { is_known, razed_on, ref site, .. } = self.places[id];
        let lair = self.furnish(Site { kind, ..site.clone() }, random);
        self.places[id] = Place { is_known, razed_on, ..lair };
        self.tell_of(id, Event::Overgrown(id));
    }
}
