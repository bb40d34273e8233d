//! `rules/atlantis/worlds.json`: the tables and syllables that worlds are made from.

use std::path::Path;

use serde::{Deserialize, Deserializer, de};
use serde_with::DeserializeAs;

use crate::atlantis::rules::geography::LevelKind;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{FOLDER, Rules, TerrainId};
use crate::content::{Content, Subfolder};
use crate::files::data::limits::{As, Counted, Map, Percent, Same, Within};
use crate::files::data::{self, Node, Reader};
use crate::files::{Diagnostics, Text};

const FILE: &str = "worlds.json";
const VERSION: u32 = 1;
/// With fewer in a list, a large world's names would run too long.
const LEAST_SYLLABLES: usize = 8;
const LONGEST_SYLLABLE: usize = 8;
const MOST_BANDS: usize = 100;

/// At least one is above 0.
pub type Weights = Vec<(TerrainId, i64)>;

pub struct Data {
    pub figures: Figures,
    /// For the surface, the underworld, the underdeep and the abyss: bands from pole to equator.
    latitudes: [Vec<Weights>; 4],
    /// In the order in which they choose their land.
    pub biomes: Vec<Biome>,
    /// On the surface, and below it.
    tongues: [Syllables; 2],
}

#[derive(Deserialize)]
pub struct Figures {
    /// The towns in 10,000 hexes, for each point of a terrain's economy.
    #[serde(with = "Within::<0, 10_000>")]
    pub towns_per_economy: i64,
    /// The shares of them that start larger than a village.
    #[serde(with = "Percent")]
    pub town_percent: i64,
    #[serde(with = "Percent")]
    pub city_percent: i64,
    /// How many people a race has in foreign terrain, and how many times slower it spreads there.
    #[serde(with = "Within::<1, 100>")]
    pub foreign_people_percent: i64,
    #[serde(with = "Within::<1, 100>")]
    pub foreign_ground_cost: i64,
    /// The least that a terrain gets of its usual share.
    #[serde(with = "Percent")]
    pub fair_share_percent: i64,
    #[serde(with = "Within::<0, 90>")]
    pub underground_water_percent: i64,
    #[serde(with = "Within::<1, 1_000_000>")]
    pub hexes_per_shaft: i64,
    /// The hexes of the land mass that a start city would like.
    #[serde(with = "Within::<1, 1_000_000>")]
    pub start_room: i64,
    /// How far it would like to be from a pole toward the equator.
    #[serde(with = "Percent")]
    pub start_latitude_percent: i64,
}

/// A terrain of a fractal world.
pub struct Biome {
    pub terrain: TerrainId,
    pub share: i64,
    /// How it is drawn to elevation, humidity, temperature and vegetation.
    pub likes: [i64; 4],
}

#[derive(Deserialize)]
pub struct Syllables {
    #[serde(with = "Counted::<LEAST_SYLLABLES, 1000, Syllable>")]
    pub starts: Vec<String>,
    #[serde(with = "Counted::<LEAST_SYLLABLES, 1000, Syllable>")]
    pub middles: Vec<String>,
    #[serde(with = "Counted::<LEAST_SYLLABLES, 1000, Syllable>")]
    pub land_ends: Vec<String>,
    #[serde(with = "Counted::<LEAST_SYLLABLES, 1000, Syllable>")]
    pub town_ends: Vec<String>,
}

/// `None` if `path` is not this file. Its terrains may be those of any rule set beside it.
pub fn check_data(path: &Path) -> Option<Result<(), Diagnostics>> {
    path.file_name().filter(|name| name.eq_ignore_ascii_case(FILE))?;
    let check = || {
        let text = Subfolder::Rules.read(path)?;
        let content = Content::around(path).unwrap_or_default();
        let under = |content: &Content, name: &str| {
            Data::read(&text, &Rules::load(content, Path::new(name), &[])?).map(drop)
        };
        under(&Content::built_in(), Rules::STANDARD).or_else(|faults| {
            let names = Rules::names(&content);
            names.iter().find_map(|name| under(&content, name).ok()).ok_or(faults)
        })
    };
    Some(check())
}

impl Data {
    pub fn load(content: &Content, rules: &Rules) -> Result<Self, Diagnostics> {
        Self::read(&content.text(Subfolder::Rules, &format!("{FOLDER}/{FILE}"))?, rules)
    }

    pub fn latitudes(&self, level: LevelKind) -> &[Weights] {
        &self.latitudes[level.index().saturating_sub(LevelKind::Surface.index())]
    }

    pub fn tongue(&self, level: LevelKind) -> &Syllables {
        &self.tongues[usize::from(level != LevelKind::Surface)]
    }

    fn read(text: &Text, rules: &Rules) -> Result<Self, Diagnostics> {
        let root = Node::json(text)?;
        data::read_with(&root, VERSION, |reader| {
            let file: File =
                reader.with_names(&|kind, name| rules.place_of(kind, name)).read(&root)?;
            let levels = ["surface", "underworld", "underdeep", "abyss"];
            let bands = levels.into_iter().flat_map(|level| root.at("latitudes").at(level).items());
            for terrains in bands.chain([root.at("fractal")]).filter(|_| reader.is_clean()) {
                check_terrains(terrains, rules, reader);
            }
            let parts = ["starts", "middles", "land_ends", "town_ends"];
            let lists = ["surface", "below"]
                .into_iter()
                .flat_map(|key| parts.map(|part| root.at("names").at(key).at(part)));
            lists.for_each(|list| check_syllables(list, reader));
            Some(file.into())
        })
    }
}

#[derive(Deserialize)]
struct File {
    figures: Figures,
    latitudes: Latitudes,
    #[serde(with = "As::<Map<Same, Same>>")]
    fractal: Vec<(TerrainId, Liking)>,
    names: NameSyllables,
}

type Bands = Counted<1, MOST_BANDS, Map<Same, Within<1, 1000>>>;

#[derive(Deserialize)]
struct Latitudes {
    #[serde(with = "Bands")]
    surface: Vec<Weights>,
    #[serde(with = "Bands")]
    underworld: Vec<Weights>,
    #[serde(with = "Bands")]
    underdeep: Vec<Weights>,
    #[serde(with = "Bands")]
    abyss: Vec<Weights>,
}

#[derive(Deserialize)]
struct Liking {
    #[serde(with = "Within::<1, 1000>")]
    share: i64,
    #[serde(default, with = "Within::<-100, 100>")]
    elevation: i64,
    #[serde(default, with = "Within::<-100, 100>")]
    humidity: i64,
    #[serde(default, with = "Within::<-100, 100>")]
    temperature: i64,
    #[serde(default, with = "Within::<-100, 100>")]
    vegetation: i64,
}

#[derive(Deserialize)]
struct NameSyllables {
    surface: Syllables,
    below: Syllables,
}

impl From<File> for Data {
    fn from(File { figures, latitudes, fractal, names }: File) -> Self {
        let biome = |(terrain, it): (TerrainId, Liking)| Biome {
            terrain,
            share: it.share,
            likes: [it.elevation, it.humidity, it.temperature, it.vegetation],
        };
        let Latitudes { surface, underworld, underdeep, abyss } = latitudes;
        Self {
            figures,
            latitudes: [surface, underworld, underdeep, abyss],
            biomes: fractal.into_iter().map(biome).collect(),
            tongues: [names.surface, names.below],
        }
    }
}

struct Syllable;

impl<'de> DeserializeAs<'de, String> for Syllable {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
        let syllable = String::deserialize(from)?.trim().to_lowercase();
        let is_short = (1..=LONGEST_SYLLABLE).contains(&syllable.chars().count());
        if !is_short || !syllable.chars().all(char::is_alphabetic) {
            return Err(de::Error::custom(format!(
                "a syllable is 1 to {LONGEST_SYLLABLE} letters"
            )));
        }
        Ok(syllable)
    }
}

fn check_syllables(list: &Node<'_>, reader: &Reader<'_>) {
    let mut earlier = Vec::new();
    for node in list.items().take(1000) {
        let syllable = node.as_str().trim().to_lowercase();
        reader.require(
            !earlier.contains(&syllable),
            node,
            format!("`{syllable}` is in this list twice"),
        );
        earlier.push(syllable);
    }
}

/// `object` has terrains for its keys.
fn check_terrains(object: &Node<'_>, rules: &Rules, reader: &Reader<'_>) {
    let mut earlier = Vec::new();
    for (key, _) in object.entries() {
        let name = key.as_str().trim();
        let Some(id) = rules.terrains.find(name) else { continue };
        reader.require(!rules[id].water, key, format!("{name} is not land"));
        reader.require(!earlier.contains(&id), key, format!("{name} is here twice"));
        earlier.push(id);
    }
    reader.require(!earlier.is_empty(), object, "this needs at least one terrain");
}
