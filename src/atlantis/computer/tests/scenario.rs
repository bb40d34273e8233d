//! A game played in memory, with a record of what happened in it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use super::tally::Record;
use crate::atlantis::game::{Computer, FactionId, Game, UnitId};
use crate::atlantis::orders::OrderFile;
use crate::atlantis::report::{BattleReport, News};
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::{computer, turn, world};
use crate::content::Content;
use crate::files::Text;
use crate::random::Seed;

pub struct Scenario {
    pub game: Game,
    /// Of the last turn.
    pub news: News,
    /// The orders of those whom the computer does not play, for every turn.
    pub standing_orders: BTreeMap<FactionId, String>,
    pub errors: Vec<Error>,
    /// The turn of each attack by a player on a town's guards, and of each on another player.
    pub sieges: Vec<u32>,
    pub wars: Vec<u32>,
    /// Of each faction that the computer plays.
    pub records: BTreeMap<FactionId, Record>,
    pub orders: usize,
    pub thinking: Duration,
}

#[derive(Debug)]
pub struct Error {
    pub text: String,
    /// The first words of its text, without numbers.
    pub kind: String,
    /// Whether there was a battle that month where the unit began or ended it.
    pub after_battle: bool,
}

impl Scenario {
    /// A world 32 wide, with so many computer factions.
    pub fn new(rules: &str, changes: &[&str], height: i32, seed: u64, factions: usize) -> Self {
        let content = Content::built_in();
        let changes = changes.iter().map(|&it| it.to_owned());
        let rules = Rules::load(&content, Path::new(rules), &changes.collect::<Vec<_>>()).unwrap();
        let mut game = world::create(&content, rules.into(), 32, height, Seed(seed)).unwrap();
        for _ in 0..factions {
            let id = game.add_faction();
            game[id].computer = Some(Computer::default());
            game[id].password = Some(format!("word {id}"));
        }
        Self::of(game)
    }

    pub fn of(game: Game) -> Self {
        Self {
            game,
            news: News::default(),
            standing_orders: BTreeMap::new(),
            errors: Vec::new(),
            sieges: Vec::new(),
            wars: Vec::new(),
            records: BTreeMap::new(),
            orders: 0,
            thinking: Duration::ZERO,
        }
    }

    pub fn play_to(&mut self, last_turn: u32) {
        while self.game.turn < last_turn && self.game.outcome.is_none() {
            self.turn();
        }
    }

    pub fn turn(&mut self) {
        let game = &mut self.game;
        computer::catch_up(game);
        let own = game.players().filter_map(|id| Some((id, &game[id].computer.as_ref()?.orders)));
        let texts = own.chain(self.standing_orders.iter().map(|(&id, text)| (id, text)));
        let mut files = BTreeMap::new();
        for (id, text) in texts.filter(|(_, text)| !text.is_empty()) {
            self.orders += text.lines().filter(|it| !it.starts_with(['#', 'u'])).count();
            if game[id].computer.is_some() {
                self.records.entry(id).or_default().note_orders(text);
            }
            files.insert(id, OrderFile::parse(&Text::new("orders", text), &game.rules));
        }
        let before: BTreeMap<_, _> =
            game.units.iter().map(|(id, it)| (id.0, (it.faction, it.region))).collect();
        let berths: BTreeMap<_, _> = fleets(game).collect();
        self.news = turn::run(game, files);
        assert_eq!(game.flaw(), None);

        for (number, at) in
            fleets(game).filter(|(it, at)| berths.get(it).is_some_and(|it| it != at))
        {
            let aboard = || game.occupants(at, number).map(|(_, unit)| unit);
            let record = aboard().next().and_then(|owner| self.records.get_mut(&owner.faction));
            let Some(record) = record else { continue };
            let soldiers: i64 = aboard().map(|unit| unit.taxers(&game.rules)).sum();
            record.voyages += 1;
            record.landings.extend((soldiers > 0 && !game.is_water(at)).then_some(soldiers));
        }
        let is_player = |number| before.get(&number).is_none_or(|it| it.0.is_player());
        for battle in self.news.battles.iter().filter(|it| is_player(it.attacker.number)) {
            match before.get(&battle.defender.number) {
                Some((FactionId::GUARDS, _)) => self.sieges.push(game.turn),
                Some((FactionId::MONSTERS, _)) => {}
                _ => self.wars.push(game.turn),
            }
        }
        for (&id, inbox) in
            self.news.inboxes.iter().filter(|it| !self.standing_orders.contains_key(it.0))
        {
            for error in &inbox.errors {
                let number = error.unit.as_ref().map_or(0, |unit| unit.number);
                let now = game.units.get(UnitId(number)).map(|it| it.region);
                let regions = [before.get(&number).map(|it| it.1), now];
                let is_near = |battle: &BattleReport| {
                    // Only its events tell where a new unit set out from.
                    let mut events = inbox.events.notes(game).filter(|event| {
                        event.unit.as_ref().is_some_and(|unit| unit.number == number)
                    });
                    regions == [None, None]
                        || regions.iter().flatten().any(|&it| game.place(it) == battle.place)
                        || events.any(|event| event.text.contains(&battle.place.to_string()))
                };
                let is_word = |word: &&str| !word.contains(|c: char| c.is_ascii_digit());
                self.errors.push(Error {
                    text: format!("turn {}, faction {id}, {error}", game.turn),
                    kind: error
                        .text
                        .split(' ')
                        .filter(is_word)
                        .take(5)
                        .collect::<Vec<_>>()
                        .join(" "),
                    after_battle: inbox.battles.iter().any(|&it| is_near(&self.news.battles[it])),
                });
            }
        }
        let start = Instant::now();
        computer::think(game, &mut self.news);
        self.thinking += start.elapsed();
    }

    /// Has a new faction walk to a start city, spend its silver on men, and from then on only work.
    pub fn add_worker(&mut self) -> FactionId {
        let id = self.game.add_faction();
        let leader = self.game.last_unit;
        let months = ["MOVE N", "FORM 1\nCLAIM 5000\nBUY ALL PEASANTS\nEND"];
        for orders in months {
            self.standing_orders
                .insert(id, format!("#atlantis {id}\nunit {leader}\n{orders}\n#end"));
            self.turn();
        }
        self.standing_orders.insert(id, format!("#atlantis {id}\n#end"));
        assert!(self.men(id) > 50, "the worker has hired only {} men", self.men(id));
        id
    }

    /// What a faction took last month in tax, wages and shows.
    pub fn earnings(&self, id: FactionId) -> i64 {
        let events =
            self.news.inboxes.get(&id).into_iter().flat_map(|inbox| inbox.events.notes(&self.game));
        let sums = events.filter_map(|event| {
            let rest =
                event.text.strip_prefix("Collects $").or(event.text.strip_prefix("Earns "))?;
            rest.split(' ').next()?.parse::<i64>().ok()
        });
        sums.sum()
    }

    /// The errors that no battle explains.
    pub fn blunders(&self) -> Vec<&str> {
        self.errors.iter().filter(|it| !it.after_battle).map(|it| it.text.as_str()).collect()
    }

    pub fn men(&self, id: FactionId) -> i64 {
        self.game.units_of(id).map(|(_, unit)| unit.men(&self.game.rules)).sum()
    }
}

/// The number of each fleet, and where it is.
fn fleets(game: &Game) -> impl Iterator<Item = (u32, RegionId)> {
    game.region_ids().flat_map(|at| {
        game[at].structures.iter().filter(|it| it.is_fleet()).map(move |it| (it.number, at))
    })
}
