//! Battles, stealth, town guards and monsters.

mod aftermath;
mod inhabitants;
mod odds;
mod sides;
mod stealth;

use super::scenario::Scenario;

/// How many of unit 12's side fall in the free round with which unit 11 attacks it.
pub fn first_blood(scenario: &mut Scenario, orders: &str) -> i64 {
    scenario.ok(&format!("11: attack 12, {orders}"));
    let lines = &scenario.news.battles[0].lines;
    let free_round = lines.iter().skip_while(|line| !line.contains("(11) gets a free round"));
    let loss = free_round.filter_map(|line| line.strip_prefix("Unit (12) loses ")).next().unwrap();
    loss.trim_end_matches('.').parse().unwrap()
}

/// The first battle's report.
fn story(scenario: &Scenario) -> String {
    scenario.news.battles[0].lines.join("\n")
}

/// The number that follows the first of `words` in that report.
#[track_caller]
fn figure(scenario: &Scenario, words: &str) -> i64 {
    let story = story(scenario);
    let (_, rest) = story.split_once(words).unwrap_or_else(|| panic!("no {words:?} in\n{story}"));
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

/// The numbers of the units in that battle, as in "11 13 against 12".
fn fighters(scenario: &Scenario) -> String {
    let roll = scenario.news.battles[0].lines.iter().take_while(|line| !line.contains("ound"));
    let numbers = roll.filter_map(|line| match line.as_str() {
        "Defenders:" => Some("against"),
        line => line.split(['(', ')']).nth(1),
    });
    numbers.collect::<Vec<_>>().join(" ")
}
