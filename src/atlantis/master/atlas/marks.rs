//! What each view points out in a region. Text and pictures show the same.

use super::View;
use crate::atlantis::game::{FactionId, Game, Structure, Unit};
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::RegionId;
use crate::english::listed;

/// The more important come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Start,
    City,
    Town,
    Village,
    Monsters,
    Lair,
    EmptyLair,
    Shaft,
    Gate,
    Shrine,
}

/// One thing in a region.
pub struct Feature {
    pub mark: Mark,
    /// The few letters that fit beside it in a picture.
    pub label: String,
    pub details: String,
}

impl Mark {
    pub fn symbol(self) -> char {
        ['!', '@', '#', '+', 'M', 'L', 'l', '>', 'G', 'A'][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start city",
            Self::City => "city",
            Self::Town => "town",
            Self::Village => "village",
            Self::Monsters => "monsters",
            Self::Lair => "lair",
            Self::EmptyLair => "empty lair",
            Self::Shaft => "shaft",
            Self::Gate => "gate",
            Self::Shrine => "ritual site",
        }
    }
}

impl View {
    /// Its marks, but for those that this kind of world lacks.
    pub(super) fn key(self, game: &Game) -> impl Iterator<Item = Mark> {
        self.marks().iter().copied().filter(|mark| match mark {
            Mark::Start => !game.starts.is_empty(),
            Mark::Shrine => game.rules.all_structures().any(|(_, kind)| kind.ritual.role.is_some()),
            _ => true,
        })
    }

    fn marks(self) -> &'static [Mark] {
        match self {
            Self::Geo => &[Mark::Start, Mark::City, Mark::Town, Mark::Village],
            Self::Wmon => &[Mark::Monsters, Mark::Start],
            Self::Lair => &[Mark::Lair, Mark::EmptyLair, Mark::Shaft, Mark::Shrine, Mark::Start],
            Self::Gate => &[Mark::Gate, Mark::Start],
        }
    }

    /// The first is the one that the map shows. Start cities are on every map, to steer by.
    pub(super) fn features(self, game: &Game, region: RegionId) -> Vec<Feature> {
        let mut features: Vec<_> = match self {
            Self::Geo => Vec::new(),
            Self::Wmon => wanderers(game, region).collect(),
            Self::Lair => {
                game[region].structures.iter().filter_map(|it| site(game, region, it)).collect()
            }
            Self::Gate => game[region].gate.map(gate).into_iter().collect(),
        };
        features.extend(town(game, region).filter(|it| self.marks().contains(&it.mark)));
        features
    }
}

fn town(game: &Game, region: RegionId) -> Option<Feature> {
    let town = game[region].town.as_ref()?;
    let mark = match town.size(&game.rules) {
        _ if game.starts.contains(&region) => Mark::Start,
        TownSize::City => Mark::City,
        TownSize::Town => Mark::Town,
        TownSize::Village => Mark::Village,
    };
    let details = format!("{}, {}", town.name, mark.meaning());
    Some(Feature { mark, label: town.name.clone(), details })
}

fn gate(number: u32) -> Feature {
    Feature { mark: Mark::Gate, label: number.to_string(), details: format!("Gate {number}") }
}

fn wanderers(game: &Game, region: RegionId) -> impl Iterator<Item = Feature> {
    let units = game.units_in(region).map(|(_, unit)| unit);
    let loose = units.filter(|unit| unit.faction == FactionId::MONSTERS && unit.inside.is_none());
    loose.map(|unit| {
        let first = unit.items.iter().map(|(item, _)| &game.rules[item]).find(|it| it.is_soldier());
        let label = first.map(|item| item.abbr.clone()).unwrap_or_default();
        Feature { mark: Mark::Monsters, label, details: listed(soldiers(game, unit), "and") }
    })
}

fn site(game: &Game, region: RegionId, structure: &Structure) -> Option<Feature> {
    let name = structure.label();
    if let Some(to) = structure.leads_to {
        let is_down = game.level_index(to) > game.level_index(region);
        let label = if is_down { "down" } else { "up" }.to_owned();
        let details = format!("{name}, to {}", game.place_name(to));
        return Some(Feature { mark: Mark::Shaft, label, details });
    }
    let kind = &game.rules[structure.kind];
    if kind.ritual.role.is_some() {
        let details = format!("{name}, {}", kind.name);
        return Some(Feature { mark: Mark::Shrine, label: String::new(), details });
    }
    if !kind.is_lair() {
        return None;
    }
    let occupants = game.occupants(region, structure.number);
    let (mark, within) = match listed(occupants.flat_map(|(_, it)| soldiers(game, it)), "and") {
        nobody if nobody.is_empty() => (Mark::EmptyLair, "empty".to_owned()),
        monsters => (Mark::Lair, monsters),
    };
    let is_keep = structure.kind == game.rules.known.black_keep;
    let label = if is_keep { kind.name.clone() } else { String::new() };
    Some(Feature { mark, label, details: format!("{name}, {within}") })
}

fn soldiers(game: &Game, unit: &Unit) -> impl Iterator<Item = String> {
    let items = unit.items.iter().map(|(item, count)| (&game.rules[item], count));
    items.filter(|(item, _)| item.is_soldier()).map(|(item, count)| item.counted(count))
}
