//! Whole games, played by a newcomer who takes all the advice and does nothing else.

use std::collections::BTreeMap;

use crate::atlantis::client::{Chart, Draft, NewGameOptions, TurnPlanner};
use crate::atlantis::game::{Computer, FactionId, Game};
use crate::atlantis::orders::OrderFile;
use crate::atlantis::report::{News, Reporter};
use crate::atlantis::rules::Rules;
use crate::atlantis::{computer, turn, world};
use crate::content::Content;
use crate::files::Text;
use crate::random::Seed;

const PLAYER: FactionId = FactionId(3);
/// What a first game must teach.
const LESSONS: [&str; 9] =
    ["attack", "cast", "forge", "arm", "produce", "sell", "fort", "ship", "sail"];

struct Newcomer {
    game: Game,
    news: News,
    chart: Chart,
    /// The first turn in which each kind of advice was taken.
    topics: BTreeMap<&'static str, u32>,
    errors: Vec<String>,
}

impl Newcomer {
    fn start(rules: &str, computers: usize, seed: u64) -> Self {
        let content = Content::built_in();
        let rules = Rules::load(&content, rules.as_ref(), &[]).unwrap();
        let NewGameOptions { width, height, .. } = NewGameOptions::default();
        let mut game = world::create(&content, rules.into(), width, height, Seed(seed)).unwrap();
        game.add_faction();
        for _ in 0..computers {
            let rival = game.add_faction();
            game[rival].computer = Some(Computer::default());
        }
        let mut news = turn::run(&mut game, BTreeMap::new());
        computer::think(&mut game, &mut news);
        Self { game, news, chart: Chart::default(), topics: BTreeMap::new(), errors: Vec::new() }
    }

    fn planner(&mut self) -> TurnPlanner {
        let reporter = Reporter::new(&self.game, &self.news);
        let report = reporter.report(PLAYER);
        let template = reporter.text_and_template(PLAYER).1.unwrap_or_default();
        let template = &template[template.find("#atlantis").unwrap_or(0)..];
        self.errors
            .extend(report.errors.iter().map(|error| format!("{}: {error}", self.game.turn)));
        self.chart.learn(&report);
        let mut planner =
            TurnPlanner::viewing(report, std::mem::take(&mut self.chart), self.game.rules.clone());
        planner.change(|planner| planner.draft = Draft::read(template, PLAYER.0, &planner.rules));
        planner.fund_all();
        planner
    }

    fn play_a_month(&mut self) {
        let mut planner = self.planner();
        let mut done = Vec::new();
        while let Some(advice) = planner.advice(&done) {
            planner.perform(&advice.unit_orders);
            done.extend(advice.settled(true));
            self.topics.entry(advice.topic).or_insert(self.game.turn);
            assert!(done.len() + planner.plan.members.len() < 1000, "{} for ever", advice.topic);
        }
        let rules = self.game.rules.clone();
        let rivals = self
            .game
            .players()
            .filter_map(|id| Some((id, self.game[id].computer.as_ref()?.orders.clone())));
        let files = rivals.chain([(PLAYER, planner.draft.text())]);
        let orders = files
            .map(|(id, text)| (id, OrderFile::parse(&Text::new("orders", text), &rules)))
            .collect();
        self.chart = planner.chart;
        self.news = turn::run(&mut self.game, orders);
        computer::think(&mut self.game, &mut self.news);
    }

    fn towns(&self) -> i64 {
        self.game.towns_held().get(&PLAYER).copied().unwrap_or(0)
    }
}

#[test]
fn a_year_of_advice_teaches_the_whole_game_with_no_errors() {
    let mut newcomer = Newcomer::start("gentle", 0, 1);
    (0..12).for_each(|_| newcomer.play_a_month());
    assert_eq!(newcomer.errors, [""; 0]);
    for lesson in LESSONS {
        assert!(newcomer.topics.contains_key(lesson), "no {lesson} in {:?}", newcomer.topics);
    }
    assert!(newcomer.towns() >= 2);
}

#[test]
fn under_new_origins_it_leads_through_a_gateway_to_a_first_company() {
    let mut newcomer = Newcomer::start("neworigins", 0, 1);
    (0..5).for_each(|_| newcomer.play_a_month());
    assert_eq!(newcomer.errors, [""; 0]);
    assert_eq!(["nexus", "company"].map(|topic| newcomer.topics[topic]), [1, 2]);
}

/// How many of `games` the advice wins.
fn wins(rules: &str, games: u64) -> usize {
    let is_won = |&seed: &u64| {
        let mut newcomer = Newcomer::start(rules, NewGameOptions::default().computers, seed);
        while newcomer.game.outcome.is_none() && newcomer.game.players().any(|id| id == PLAYER) {
            newcomer.play_a_month();
        }
        let Newcomer { game, topics, errors, .. } = &newcomer;
        let lessons = LESSONS.map(|lesson| topics.get(lesson).copied().unwrap_or(0));
        let held: Vec<_> = game.towns_held().into_iter().map(|(id, towns)| (id.0, towns)).collect();
        println!(
            "{seed:2}: turn {}, towns {held:?}, lessons {lessons:?}, {} errors",
            game.turn,
            errors.len()
        );
        game.outcome.as_ref().is_some_and(|outcome| outcome.contains(&format!("({PLAYER})")))
    };
    (0..games).filter(is_won).count()
}

#[test]
#[ignore = "takes minutes"]
fn figures() {
    let [gentle, evening] = ["gentle", "evening"].map(|rules| wins(rules, 20));
    println!("the advice wins {gentle} of 20 gentle games, and {evening} of 20 evenings");
    assert!(gentle > 10 && gentle >= evening);
}
