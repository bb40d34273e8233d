//! How quests are made and completed.

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Goal, Quest, UnitId};
use crate::atlantis::testing::stock;

const REWARDS: &str = "Quest rewards: 3 mithril swords [MSWO].";

fn promise(scenario: &mut Scenario, goal: Goal) {
    let reward = stock(&scenario.game.rules, &[(3, "MSWO")]);
    scenario.game.quests.push(Quest { goal, reward });
}

#[track_caller]
fn assert_rewarded(scenario: &mut Scenario, unit: u32, words: &str) {
    scenario.tells(3, &format!("{words}{REWARDS}"));
    assert_eq!((scenario.has(unit, "MSWO"), scenario.game.quests.len()), (3, 0));
}

#[test]
fn the_reward_for_slaying_is_among_the_spoils() {
    let mut scenario = Scenario::new(&["3: 200 LEAD 200 SWOR comb=450 obse=450", "2: 1 LION"]);
    promise(&mut scenario, Goal::Slay { monsters: UnitId(12) });
    assert_rewarded(scenario.ok("11: attack 12"), 11, "Quest completed! ");
}

#[test]
fn a_harvest_of_all_that_a_region_yields_is_sure_to_find_the_reward() {
    let mut scenario = Scenario::new(&["3: 20 VIKI hors=30"]);
    let item = scenario.game.rules.item("HORS").unwrap();
    scenario.region(HOME).products.add(item, 10);
    let region = scenario.at(HOME);
    promise(&mut scenario, Goal::Harvest { item, region });
    assert_rewarded(scenario.ok("11: produce horse"), 11, "You have completed a quest! ");
}

#[test]
fn a_shrine_must_be_finished_and_in_the_province() {
    let mut scenario =
        Scenario::new(&["3: 2 LEAD 10 STON buil=180", "3: 9 LEAD 10 STON buil=180 @2,2"]);
    scenario.region((2, 2)).name = "Far".into();
    let kind = scenario.game.rules.structure("temple").unwrap();
    promise(&mut scenario, Goal::Build { kind, province: "Lea".into() });
    assert_eq!(scenario.ok("11: build temple | 12: build temple").game.quests.len(), 1);
    assert_rewarded(scenario.ok("11: build"), 11, "You have completed a quest! ");
}

#[test]
fn one_pilgrim_must_end_a_month_at_each_shrine() {
    let mut scenario = Scenario::new(&["3: 1 LEAD @4,6", "3: 1 LEAD"]);
    scenario.region((4, 6)).name = "Far".into();
    scenario.build((4, 6), "temple");
    let kind = scenario.build(HOME, "temple").kind;
    promise(&mut scenario, Goal::Visit { kind, provinces: ["Far".into(), "Lea".into()].into() });
    assert_eq!(scenario.ok("").game.quests.len(), 1);
    assert_rewarded(scenario.ok("12: move n"), 12, "You have completed a pilgrimage!");
    assert!(scenario.unit(11).visited.is_empty());
}

#[test]
fn pulling_down_the_structure_completes_its_quest() {
    let mut scenario = Scenario::new(&["3: 1 LEAD in1"]);
    scenario.build(HOME, "tower");
    let region = scenario.at(HOME);
    promise(&mut scenario, Goal::Demolish { structure: 1, region });
    assert_rewarded(scenario.ok("11: destroy"), 11, "You have completed a quest!");
}

#[test]
fn a_quest_for_monsters_that_are_gone_is_dropped() {
    let mut scenario = Scenario::new(&[]);
    promise(&mut scenario, Goal::Slay { monsters: UnitId(99) });
    assert_eq!(scenario.ok("").game.quests, []);
}

#[test]
fn quests_begin_with_enough_exploring_and_lie_where_players_have_been() {
    let mut scenario = Scenario::with(&["QUEST_SPAWN_RATE=7"], &[]);
    let horse = scenario.game.rules.item("HORS").unwrap();
    for (nth, region) in scenario.game.regions.iter_mut().enumerate().skip(1) {
        region.name = format!("Lea {nth}");
        region.products.add(horse, 10);
        region.is_visited = nth <= 75;
    }
    // 30% of 256 regions is 76.
    assert_eq!(scenario.ok("").game.quests, []);
    scenario.game.regions[76].is_visited = true;
    assert!((5..=7).contains(&scenario.ok("").game.quests.len()));
    (0..20).for_each(|_| _ = scenario.ok(""));

    let game = &scenario.game;
    assert_eq!(game.quests.len(), 20);
    assert_eq!(scenario.news.headlines.iter().filter(|it| it.starts_with("Quest: ")).count(), 20);
    for Quest { goal, reward } in &game.quests {
        let is_known = match goal {
            Goal::Harvest { region, .. } => game[*region].is_visited,
            Goal::Build { province, .. } => {
                game.regions[..=76].iter().any(|it| it.name == *province)
            }
            _ => false,
        };
        let (item, count) = reward.iter().next().unwrap();
        let price = game.rules[item].price;
        assert!(is_known && (3001 - price..4500).contains(&(price * count)), "{goal:?} {reward:?}");
    }
}

#[test]
fn a_world_with_nothing_to_do_in_it_has_no_quests() {
    let mut scenario = Scenario::with(&["QUEST_SPAWN_RATE=7", "QUEST_EXPLORATION_PERCENT=0"], &[]);
    assert_eq!(scenario.ok("").game.quests, []);
}
