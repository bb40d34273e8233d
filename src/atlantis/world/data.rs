//! `rules/atlantis/worlds.json`: the tables and syllables that worlds are made from.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::atlantis::geography::LevelKind;
use crate::atlantis::rules::{FOLDER, Rules, TerrainId};
use crate::atlantis::words::Word;
use crate::content::{Content, Shelf};
use crate::files::json::{self, Json, Value};
use crate::files::{Diagnostic, Diagnostics, Faults, Text, suggestion};

const FILE: &str = "worlds.json";
const VERSION: i32 = 1;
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
    tongues: [Tongue; 2],
}

pub struct Figures {
    /// The towns in 10,000 hexes, for each point of a terrain's economy.
    pub towns_per_economy: i64,
    /// The shares of them that start larger than a village.
    pub town_percent: i64,
    pub city_percent: i64,
    /// How many people a race has in foreign terrain, and how many times slower it spreads there.
    pub foreign_people_percent: i64,
    pub foreign_ground_cost: i64,
    /// The least that a terrain gets of its usual share.
    pub fair_share_percent: i64,
    pub underground_water_percent: i64,
    pub hexes_per_shaft: i64,
    /// The hexes of the land mass that a start city would like.
    pub start_room: i64,
    /// How far it would like to be from a pole toward the equator.
    pub start_latitude_percent: i64,
}

/// A terrain of a fractal world.
pub struct Biome {
    pub terrain: TerrainId,
    pub share: i64,
    /// How it is drawn to elevation, humidity, temperature and vegetation.
    pub likes: [i64; 4],
}

pub struct Tongue {
    pub starts: Vec<String>,
    pub middles: Vec<String>,
    pub land_ends: Vec<String>,
    pub town_ends: Vec<String>,
}

/// `None` if `path` is not this file. Its terrains may be those of any rule set beside it.
pub fn check_data(path: &Path) -> Option<Result<(), Diagnostics>> {
    path.file_name().filter(|name| name.eq_ignore_ascii_case(FILE))?;
    let check = || {
        let text = Shelf::Rules.read(path)?;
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
        Self::read(&content.text(Shelf::Rules, &format!("{FOLDER}/{FILE}"))?, rules)
    }

    pub fn latitudes(&self, level: LevelKind) -> &[Weights] {
        &self.latitudes[level.index().saturating_sub(LevelKind::Surface.index())]
    }

    pub fn tongue(&self, level: LevelKind) -> &Tongue {
        &self.tongues[usize::from(level != LevelKind::Surface)]
    }

    fn read(text: &Text, rules: &Rules) -> Result<Self, Diagnostics> {
        let top = json::parse(text)?;
        if let Some(version) = top.get("version").filter(|it| it.whole() > Some(VERSION)) {
            let fault = Diagnostic::error(format!("this file is newer than version {VERSION}"));
            let fault = fault.with_help("it needs a newer duskcast");
            return Err(text.fault_at_offset(version.offset, fault).into());
        }
        let reader = Reader { faults: Faults::new(text), rules };
        let [version, figures, latitudes, fractal, names] =
            reader.fields(Some(&top), ["version", "figures", "latitudes", "fractal", "names"], 5);
        reader.number(version, 1..=VERSION);
        let levels = ["surface", "underworld", "underdeep", "abyss"];
        let data = Self {
            figures: reader.figures(figures),
            latitudes: reader.fields(latitudes, levels, 4).map(|bands| reader.bands(bands)),
            biomes: reader.biomes(fractal),
            tongues: reader.fields(names, ["surface", "below"], 2).map(|it| reader.tongue(it)),
        };
        reader.faults.finish().map(|()| data)
    }
}

/// Each method takes `None` for a part that is missing, which has been reported already.
struct Reader<'a> {
    faults: Faults<'a>,
    rules: &'a Rules,
}

impl Reader<'_> {
    fn figures(&self, json: Option<&Json>) -> Figures {
        let keys = [
            "towns_per_economy",
            "town_percent",
            "city_percent",
            "foreign_people_percent",
            "foreign_ground_cost",
            "fair_share_percent",
            "underground_water_percent",
            "hexes_per_shaft",
            "start_room",
            "start_latitude_percent",
        ];
        let [towns, town, city, people, cost, fair, water, shaft, room, latitude] =
            self.fields(json, keys, keys.len());
        Figures {
            towns_per_economy: self.number(towns, 0..=10_000),
            town_percent: self.number(town, 0..=100),
            city_percent: self.number(city, 0..=100),
            foreign_people_percent: self.number(people, 1..=100),
            foreign_ground_cost: self.number(cost, 1..=100),
            fair_share_percent: self.number(fair, 0..=100),
            underground_water_percent: self.number(water, 0..=90),
            hexes_per_shaft: self.number(shaft, 1..=1_000_000),
            start_room: self.number(room, 1..=1_000_000),
            start_latitude_percent: self.number(latitude, 0..=100),
        }
    }

    fn bands(&self, json: Option<&Json>) -> Vec<Weights> {
        let band = |band| {
            let terrains = self.terrains(Some(band)).into_iter();
            terrains.map(|(terrain, it)| (terrain, self.number(Some(it), 1..=1000))).collect()
        };
        self.list(json, 1..=MOST_BANDS, "bands").iter().map(band).collect()
    }

    fn biomes(&self, json: Option<&Json>) -> Vec<Biome> {
        let biome = |(terrain, json)| {
            let keys = ["share", "elevation", "humidity", "temperature", "vegetation"];
            let [share, likes @ ..] = self.fields(Some(json), keys, 1);
            let likes = likes.map(|liking| self.number(liking, -100..=100));
            Biome { terrain, share: self.number(share, 1..=1000), likes }
        };
        self.terrains(json).into_iter().map(biome).collect()
    }

    fn tongue(&self, json: Option<&Json>) -> Tongue {
        let lists = self.fields(json, ["starts", "middles", "land_ends", "town_ends"], 4);
        let [starts, middles, land_ends, town_ends] = lists.map(|list| self.syllables(list));
        Tongue { starts, middles, land_ends, town_ends }
    }

    fn syllables(&self, json: Option<&Json>) -> Vec<String> {
        let mut syllables = Vec::new();
        for json in self.list(json, LEAST_SYLLABLES..=1000, "syllables") {
            let syllable = json.words().unwrap_or_default().to_lowercase();
            let is_short = (1..=LONGEST_SYLLABLE).contains(&syllable.chars().count());
            if !is_short || !syllable.chars().all(char::is_alphabetic) {
                self.fault(json, format!("a syllable is 1 to {LONGEST_SYLLABLE} letters"));
            } else if syllables.contains(&syllable) {
                self.fault(json, format!("`{syllable}` is in this list twice"));
            }
            syllables.push(syllable);
        }
        syllables
    }

    /// An object whose keys are land terrains.
    fn terrains<'j>(&self, json: Option<&'j Json>) -> Vec<(TerrainId, &'j Json)> {
        let entries = self.entries(json);
        if let (Some(json), Some([])) = (json, entries) {
            self.fault(json, "this needs at least one terrain".into());
        }
        let mut terrains = Vec::new();
        for (name, value) in entries.unwrap_or_default() {
            match self.rules.terrains.find(name) {
                Some(id) if self.rules[id].water => {
                    self.fault(value, format!("{name} is not land"))
                }
                Some(id) if terrains.iter().any(|&(other, _)| other == id) => {
                    self.fault(value, format!("{name} is here twice"));
                }
                Some(id) => terrains.push((id, value)),
                None => {
                    let fault = Diagnostic::error(format!("the rules have no terrain `{name}`"));
                    let help = self.rules.terrains.names.advice(name);
                    self.faults.at_offset(value.offset, fault.with_help(help));
                }
            }
        }
        terrains
    }

    /// The values of `keys`, of which the first `needed` must be there. No other key may be.
    fn fields<'j, const N: usize>(
        &self,
        json: Option<&'j Json>,
        keys: [&str; N],
        needed: usize,
    ) -> [Option<&'j Json>; N] {
        let Some((json, entries)) = json.zip(self.entries(json)) else { return [None; N] };
        for (key, value) in entries {
            if !keys.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                let fault = Diagnostic::error(format!("`{key}` means nothing here"));
                self.faults.at_offset(value.offset, fault.with_help(suggestion(key, keys)));
            }
        }
        for key in keys[..needed].iter().filter(|key| json.get(key).is_none()) {
            self.fault(json, format!("this has no `{key}`"));
        }
        keys.map(|key| json.get(key))
    }

    fn entries<'j>(&self, json: Option<&'j Json>) -> Option<&'j [(String, Json)]> {
        if let Value::Object(entries) = &json?.value {
            return Some(entries);
        }
        self.fault(json?, "this must be an object in { }".into());
        None
    }

    fn list<'j>(
        &self,
        json: Option<&'j Json>,
        size: RangeInclusive<usize>,
        of: &str,
    ) -> &'j [Json] {
        let Some(json) = json else { return &[] };
        json.list().filter(|list| size.contains(&list.len())).unwrap_or_else(|| {
            self.fault(
                json,
                format!("this must be a list of {} to {} {of}", size.start(), size.end()),
            );
            &[]
        })
    }

    fn number(&self, json: Option<&Json>, range: RangeInclusive<i32>) -> i64 {
        let Some(json) = json else { return 0 };
        let number = json.whole().filter(|number| range.contains(number));
        number.map(i64::from).unwrap_or_else(|| {
            let (low, high) = range.into_inner();
            self.fault(json, format!("this must be a whole number from {low} to {high}"));
            0
        })
    }

    fn fault(&self, json: &Json, message: String) {
        self.faults.at_offset(json.offset, Diagnostic::error(message));
    }
}
