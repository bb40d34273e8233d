//! A small world to set a scene in.

use std::collections::BTreeMap;

use crate::atlantis::game::{Faction, FactionId, Flag, Game, Region, Structure, Unit, UnitId};
use crate::atlantis::orders::{Month, OrderFile};
use crate::atlantis::report::{News, Report, Reporter};
use crate::atlantis::rules::geography::{Level, LevelKind, RegionId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::{testing, turn};
use crate::files::Text;
use crate::random::Seed;

/// Where units stand unless they say otherwise. It has no bad weather in months 2 to 5.
pub const HOME: (i32, i32) = (4, 8);
const QUIET: [&str; 5] = [
    "WMON_FREQUENCY=0",
    "START_CITY_GUARD=0",
    "MAINTENANCE_COST=0",
    "LEADER_COST=0",
    "REUSE_UNIT_NUMBERS=0",
];
/// Round figures, and a region that is whole again six months after pillage.
const STEADY: [&str; 11] = [
    "VARIABLE_ECONOMY=0",
    "RURAL_PEOPLE=0",
    "RURAL_WORK_FRACTION=24",
    "ENTERTAIN_FRACTION=17",
    "ENTERTAIN_WAGE=0",
    "ROAD_WAGE=1",
    "PILLAGE_MONTHS=6",
    "VILLAGE_PEOPLE=1500",
    "CITY_PEOPLE=12000",
    "TOWN_GROWTH=300",
    "WANTED_PERCENT=150",
];

/// Two levels of 16x16 plains, each hex with 1000 vikings at a wage of 15, and so a tax of 1000.
/// There is no upkeep. Factions 3, 4 and 5 have their leaders in the Nexus, and it is February next.
#[derive(Debug)]
pub struct Scenario {
    pub game: Game,
    pub news: News,
}

impl Scenario {
    /// The units are numbered from 11. Each is as in `4: 10 VIKI 2 SWOR comb=90 behind @4,6 in1`.
    pub fn new(units: &[&str]) -> Self {
        Self::with(&[], units)
    }

    pub fn with(changes: &[&str], units: &[&str]) -> Self {
        static USUAL: std::sync::OnceLock<Game> = std::sync::OnceLock::new();
        let game = if changes.is_empty() {
            USUAL.get_or_init(|| world(&[])).clone()
        } else {
            world(changes)
        };
        let mut scenario = Self { game, news: News::default() };
        units.iter().for_each(|unit| scenario.add(unit));
        scenario
    }

    pub fn seeded(mut self, seed: u64) -> Self {
        self.game.seed = Seed(seed);
        self
    }

    pub fn add(&mut self, unit: &str) {
        let (faction, words) = unit.split_once(':').unwrap();
        let rules = self.game.rules.clone();
        let mut words = words.split_whitespace();
        let mut unit = Unit::new(FactionId(faction.parse().unwrap()), self.at(HOME));
        while let Some(word) = words.next() {
            if let Ok(count) = word.parse() {
                unit.items.add(rules.item(words.next().unwrap()).unwrap(), count);
            } else if let Some((skill, days)) = word.split_once('=') {
                unit.set_days(rules.skill(skill).expect(skill), days.parse().unwrap());
            } else if let Some((x, y)) =
                word.strip_prefix('@').and_then(|place| place.split_once(','))
            {
                unit.region = self.at((x.parse().unwrap(), y.parse().unwrap()));
            } else if let Some(number) = word.strip_prefix("in") {
                unit.inside = Some(number.parse().unwrap());
            } else {
                unit.flags.set(Flag::from_word(word).expect(word), true);
            }
        }
        self.game.add_unit(unit);
    }

    pub fn at(&self, (x, y): (i32, i32)) -> RegionId {
        self.game.levels[Level::SURFACE].at(x, y).unwrap()
    }

    pub fn region(&mut self, place: (i32, i32)) -> &mut Region {
        let id = self.at(place);
        &mut self.game[id]
    }

    pub fn terrain(&mut self, place: (i32, i32), name: &str) -> &mut Self {
        self.region(place).terrain = self.game.rules.terrains.find(name).unwrap();
        self
    }

    pub fn build(&mut self, place: (i32, i32), kind: &str) -> &mut Structure {
        let kind = self.game.rules.structure(kind).unwrap();
        self.region(place).build(kind, "Hall").unwrap()
    }

    /// The first is fleet 100.
    pub fn launch(&mut self, place: (i32, i32), count: i64, ship: &str) -> &mut Self {
        let ships = [(self.game.rules.item(ship).unwrap(), count)].into_iter().collect();
        self.game.launch(self.at(place), ships);
        self
    }

    /// Runs a turn from orders as in `11: tax, guard 1 | 12: work`. A unit with no month-long order idles.
    pub fn play(&mut self, orders: &str) -> &mut Self {
        let mut texts: BTreeMap<_, _> =
            self.game.players().map(|id| (id, format!("#atlantis {id}\n"))).collect();
        for (id, unit) in self.game.units.iter() {
            texts.entry(unit.faction).and_modify(|text| *text += &format!("unit {id}\n"));
        }
        for (unit, lines) in orders.split('|').filter_map(|block| block.split_once(':')) {
            let faction = self.unit(unit.trim().parse().unwrap()).faction;
            *texts.get_mut(&faction).unwrap() +=
                &format!("unit {unit}\n{}\n", lines.replace(',', "\n"));
        }
        let files = texts.into_iter().map(|(id, text)| {
            let mut file = OrderFile::parse(&Text::new("orders", text + "#end"), &self.game.rules);
            file.password = self.game[id].password.clone();
            for block in file.units.values_mut() {
                block.month.get_or_insert(Month::Idle);
            }
            (id, file)
        });
        let files = files.collect();
        self.run(files)
    }

    /// Runs a turn with faction 3's file just as it is.
    pub fn send(&mut self, text: &str) -> &mut Self {
        let file = OrderFile::parse(&Text::new("orders.3", text), &self.game.rules);
        self.run([(FactionId(3), file)].into())
    }

    pub fn run(&mut self, files: BTreeMap<FactionId, OrderFile>) -> &mut Self {
        self.news = turn::run(&mut self.game, files);
        assert_eq!(self.game.flaw(), None);
        self
    }

    /// Plays, and checks that no order was refused.
    #[track_caller]
    pub fn ok(&mut self, orders: &str) -> &mut Self {
        self.play(orders);
        assert_eq!(self.errors(), "", "{orders}");
        self
    }

    #[track_caller]
    pub fn refuses(&mut self, orders: &str, words: &str) -> &mut Self {
        self.play(orders);
        assert!(self.errors().contains(words), "{orders}: {}", self.errors());
        self
    }

    pub fn errors(&self) -> String {
        self.news
            .inboxes
            .values()
            .flat_map(|inbox| &inbox.errors)
            .map(|note| format!("{note}\n"))
            .collect()
    }

    pub fn report(&self, faction: u32) -> Report {
        Reporter::new(&self.game, &self.news).report(FactionId(faction))
    }

    /// As it is sent. Only a player's is written in one piece.
    fn printed(&self, faction: u32) -> String {
        let reporter = Reporter::new(&self.game, &self.news);
        match FactionId(faction) {
            id if id.is_player() => reporter.text_and_template(id).0,
            id => reporter.report(id).text(),
        }
    }

    /// A faction's report, with its wrapped lines joined.
    pub fn text(&self, faction: u32) -> String {
        self.printed(faction).replace("\n    ", " ").replace("\n  ", " ")
    }

    #[track_caller]
    pub fn tells(&mut self, faction: u32, words: &str) -> &mut Self {
        assert!(self.text(faction).contains(words), "no {words:?} in\n{}", self.printed(faction));
        self
    }

    pub fn template(&self, unit: u32) -> String {
        self.news.templates.get(UnitId(unit)).map(|lines| lines.join("\n")).unwrap_or_default()
    }

    #[track_caller]
    pub fn unit(&self, unit: u32) -> &Unit {
        self.game.units.get(UnitId(unit)).expect("the unit is alive")
    }

    pub fn is_alive(&self, unit: u32) -> bool {
        self.game.units.contains(UnitId(unit))
    }

    /// 0 if the unit is gone.
    pub fn has(&self, unit: u32, item: &str) -> i64 {
        let item = self.game.rules.item(item).unwrap();
        self.game.units.get(UnitId(unit)).map_or(0, |unit| unit.items.count(item))
    }

    pub fn silver<const N: usize>(&self, units: [u32; N]) -> [i64; N] {
        units.map(|unit| self.has(unit, "SILV"))
    }

    pub fn days(&self, unit: u32, skill: &str) -> i64 {
        self.unit(unit).days(self.game.rules.skill(skill).unwrap())
    }

    pub fn place(&self, unit: u32) -> (i32, i32) {
        self.game.level_of(self.unit(unit).region).coordinates(self.unit(unit).region)
    }

    pub fn faction(&mut self, number: u32) -> &mut Faction {
        &mut self.game[FactionId(number)]
    }
}

fn world(changes: &[&str]) -> Game {
    let rules = testing::rules(&[&QUIET[..], &STEADY, changes].concat());
    let level = |kind: LevelKind, side, first| Level {
        kind,
        name: kind.word().into(),
        width: side,
        height: side,
        first: RegionId(first),
    };
    let levels = vec![
        level(LevelKind::Nexus, 1, 0),
        level(LevelKind::Surface, 16, 1),
        level(LevelKind::Underworld, 16, 129),
    ];
    let plain = Region {
        terrain: rules.terrains.find("plain").unwrap(),
        name: "Lea".into(),
        race: rules.item("VIKI"),
        peasants: 1000,
        wage: 150,
        ..Region::default()
    };
    let mut regions = vec![plain; 257];
    regions[0] = Region { terrain: rules.known.nexus, name: "Void".into(), ..Region::default() };
    let starts = (0..6).map(|x| levels[Level::SURFACE].at(2 * x, 0).unwrap()).collect();
    let mut game = Game::found(rules, Seed(1), levels, regions, starts, Vec::new());
    for _ in 0..3 {
        let id = game.add_faction();
        game[id].unclaimed = 1000;
    }
    game.turn = 1;
    game.last_unit = game.last_unit.max(UnitId(10));
    game
}
