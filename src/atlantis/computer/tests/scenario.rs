//! A game played in memory, with a record of what happened in it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{Duration, Instant};

use pathfinding::directed::bfs::bfs_reach;

use crate::atlantis::game::{Computer, FactionId, Flag, Game, UnitId};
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
    /// How many units have reached land by ship.
    pub landings: usize,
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
        let (news, standing_orders, errors, sieges, wars, landings, orders, thinking) =
            Default::default();
        Self { game, news, standing_orders, errors, sieges, wars, landings, orders, thinking }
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
            files.insert(id, OrderFile::parse(&Text::new("orders", text), &game.rules));
        }
        let before: BTreeMap<_, _> =
            game.units.iter().map(|(id, it)| (id.0, (it.faction, it.region))).collect();
        self.news = turn::run(game, files);
        assert_eq!(game.flaw(), None);

        for (id, unit) in game.units.iter().filter(|(_, it)| !game.is_water(it.region)) {
            let has_moved = before.get(&id.0).is_some_and(|it| it.1 != unit.region);
            let is_aboard = game.structure_around(unit).is_some_and(|it| it.is_fleet());
            self.landings += usize::from(has_moved && is_aboard);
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
                    let mut events = inbox.events.iter().filter(|event| event.unit == error.unit);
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
        let events = self.news.inboxes.get(&id).into_iter().flat_map(|inbox| &inbox.events);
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

    /// The regions that a faction guards, and could not have walked to from any start city.
    pub fn colonies(&self, id: FactionId) -> usize {
        let game = &self.game;
        let ashore =
            |&at: &RegionId| game.exits(at).map(|it| it.1).filter(|&it| !game.is_water(it));
        let homes: BTreeSet<_> = game.starts.iter().flat_map(|&it| bfs_reach(it, ashore)).collect();
        let guarded = game.units_of(id).filter(|it| it.1.is(Flag::Guard)).map(|it| it.1.region);
        guarded.filter(|region| !homes.contains(region)).collect::<BTreeSet<_>>().len()
    }

    pub fn men(&self, id: FactionId) -> i64 {
        self.game.units_of(id).map(|(_, unit)| unit.men(&self.game.rules)).sum()
    }
}
