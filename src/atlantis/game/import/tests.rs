//! The expected lines are what the C++ engine writes for these games and orders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::atlantis::game::{FactionId, Game, Goal, UnitId};
use crate::atlantis::master::reform;
use crate::atlantis::orders::OrderFile;
use crate::atlantis::report::Reporter;
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::turn;
use crate::files::{Diagnostic, Text};

const STANDARD: &str = "tests/fixtures/atlantis/cpp/standard.in";
const NEW_ORIGINS: &str = "tests/fixtures/atlantis/cpp/neworigins.in";
const ORDERS: &str =
    "#atlantis 3 rushes\nunit 1\nstudy comb\nunit 3\nbuild\nunit 4\nmove s\n#end\n";
const PLAYER: FactionId = FactionId(3);

fn game(path: &str) -> Game {
    Game::read(Path::new(path)).unwrap()
}

fn assert_reports(mut game: Game, lines: &[&str]) {
    let orders = OrderFile::parse(&Text::new("orders.3", ORDERS), &game.rules);
    let news = turn::run(&mut game, BTreeMap::from([(PLAYER, orders)]));
    let report = Reporter::new(&game, &news).report(PLAYER).text();
    let unwrapped = report.split_whitespace().collect::<Vec<_>>().join(" ");
    lines.iter().for_each(|line| assert!(unwrapped.contains(line), "{line}\n{report}"));
}

/// The standard game, with its text changed.
fn altered(alter: impl Fn(&str) -> String) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.in");
    std::fs::write(&path, alter(&std::fs::read_to_string(STANDARD).unwrap())).unwrap();
    (folder, path)
}

fn fault(alter: impl Fn(&str) -> String) -> Diagnostic {
    Game::read(&altered(alter).1).unwrap_err()
}

#[test]
fn a_standard_game_plays_on_as_it_would_have() {
    assert_reports(
        game(STANDARD),
        &[
            "April, Year 2",
            "Wrights (3): Performs construction work on a Longship (40%) in plain (1,1) in Sedgemere.",
            "plain (1,1) in Sedgemere, contains Osier [village], 3200 peasants (plainsmen), $1920.",
            "Wages: $13.0 (Max: $640). Wanted: none. For Sale: 128 plainsmen [PLAI] at $52, 25 leaders",
            "Wages: $12.9 (Max: $551).",
            "* Wardens (1), on guard, Reed Folk (3), revealing faction, holding, sharing, consuming \
             unit's food, walking battle spoils, 7 plainsmen [PLAI], 7 swords [SWOR], 3 spears [SPEA], \
             7 chain armor [CARM], 830 silver [SILV]. Weight: 87. Capacity: 0/0/105/0. Skills: combat \
             [COMB] 2 (90). Ready weapons: spear [SPEA], sword [SWOR]. Ready armor: chain armor \
             [CARM]; They keep the ford..",
            "2 wolves [WOLF] (illusion), staff of fire [STAF], 493 silver [SILV].",
            "+ Building [3] : Fort, needs 25.",
            "16 wood [WOOD], unfinished Longship [LONG] (needs 2), 260 silver [SILV].",
        ],
    );
}

#[test]
fn a_new_origins_game_plays_on_as_it_would_have() {
    assert_reports(
        game(NEW_ORIGINS),
        &[
            "Wrights (3): Gets 5 days of practice with shipbuilding [SHIP].",
            "Seer (2): Consumes 50 silver [SILV] for maintenance.",
            "Wages: $13.0 (Max: $384). Wanted: none. For Sale: 128 humans [HUMN] at $41, 25 leaders \
             [LEAD] at $728.",
            "Combat spell: fire [FIRE]. Ready item: staff of fire [STAF].",
            "Skills: combat [COMB] 2 (120).",
        ],
    );
}

#[test]
fn a_game_that_was_taken_over_and_saved_as_version_2_still_opens() {
    let game = game("tests/fixtures/v2/atlantis/game.in");
    assert_eq!(game.quests.len(), 5);
    assert_reports(game, &["Wages: $13.0 (Max: $384).", "Skills: combat [COMB] 2 (120)."]);
}

#[test]
fn what_no_report_shows_comes_along_and_survives_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.out");
    std::fs::write(&path, game(NEW_ORIGINS).to_bytes().unwrap()).unwrap();
    let game = Game::read(&path).unwrap();

    let home = game[UnitId(1)].region;
    assert_eq!(game[UnitId(1)].man_days(game.rules.known.combat, &game.rules), 633);
    assert_eq!(game[UnitId(4)].under_way, Some((Direction::S, 1)));
    assert!(game[UnitId(4)].visited.contains("Withy"));
    assert_eq!((game[home].gate, game[home].structures[1].wards), (Some(7), 3));
    assert_eq!(
        (game.last_faction, game.last_unit, game.last_fleet),
        (FactionId(9), UnitId(5), 100)
    );

    let below = game[home].structures[0].leads_to.unwrap();
    assert_eq!(game.place_name(below), "underforest (1,1,underworld) in Underreed");
    assert!(game.exit(below, Direction::NW).is_none() && game.exit(below, Direction::NE).is_some());

    assert_eq!(game.quests.len(), 5);
    assert_eq!(game.quests[0].goal, Goal::Slay { monsters: UnitId(5) });
    assert_eq!(game.quests[4].goal, Goal::Demolish { structure: 2, region: home });
}

#[test]
fn a_blank_quest_is_left_out() {
    let blank = "2\n-1\n-1\n-1 NO_ITEM\nTemple\n-1\n-\n0\n0\n0\n5\n1\n3 SWOR\n0\n";
    let (_folder, path) = altered(|text| text.strip_suffix("0\n0\n").unwrap().to_owned() + blank);
    let goals: Vec<_> = Game::read(&path).unwrap().quests.into_iter().map(|it| it.goal).collect();
    assert_eq!(goals, [Goal::Slay { monsters: UnitId(5) }]);
}

#[test]
fn a_file_that_windows_has_saved_is_the_same_game() {
    let (_folder, path) = altered(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(Game::read(&path).unwrap().to_bytes() == game(STANDARD).to_bytes());
}

#[test]
fn a_fault_is_named_at_its_line() {
    let other_rules = fault(|text| text.replace("Wyreth", "Havilah"));
    assert!(other_rules.message().contains("`Havilah`"));
    assert_eq!(other_rules.position(), Some((3, 1)));
    assert!(fault(|text| text[..text.len() / 2].into()).message().contains("cut short"));
    assert!(fault(|text| text.replace("7 SWOR", "x SWOR")).message().contains("an amount"));
}

#[test]
fn an_item_that_a_game_master_has_added_is_refused_until_the_rules_have_it() {
    let with_camels = |text: &str| text.replace("3 SPEA", "3 CAME");
    assert_eq!(fault(with_camels).message(), "the rules have no item `CAME` in play");

    let (_folder, path) = altered(with_camels);
    let change = |change| reform::apply(&path, &[Rules::change(change).unwrap()]);
    let game = change("items.camel.disabled=false").unwrap();
    assert_eq!(game[UnitId(1)].items.count(game.rules.item("camel").unwrap()), 3);
}

#[test]
fn a_change_of_rules_is_kept_unless_the_game_cannot_bear_it() {
    let (_folder, path) =
        altered(|_| String::from_utf8(game(STANDARD).to_bytes().unwrap()).unwrap());
    let change = |change| reform::apply(&path, &[Rules::change(change).unwrap()]);
    let refusal = |it| change(it).unwrap_err().brief();
    assert!(refusal("items.SPEA.disabled=true").contains("unit 1 has spears"));
    assert!(refusal("OCEAN_PERCENT=20").contains("only shapes a new world"));
    assert!(refusal("martial_points=1").contains("only shapes a new world"));
    assert!(change("LATE_START_TURN=5").is_ok());

    let changed = change("MAINTENANCE_COST=12").unwrap();
    assert!(reform::history(&changed.rules).ends_with("\n  MAINTENANCE_COST = 12\n"));
    assert_reports(changed, &["Wardens (1): Consumes 84 silver"]);
}
