//! A game master who comes from the C++ engine, with its files and its scripts.

use std::fs;

use crate::home::Home;

const PLAYERS: &str = "AtlantisPlayerStatus\nVersion: 328197\nTurnNumber: 15\nGameStatus: Running\n\n\
                       Faction: 3\nDiscord: reed\nRewardTimes\n";

fn taken_over(rules: &str) -> (Home, String) {
    let home = Home::new();
    let game = fs::read_to_string(format!("tests/fixtures/atlantis/cpp/{rules}.in")).unwrap();
    home.write("game.in", &game).write("players.in", PLAYERS);
    (home, game)
}

#[test]
fn run_leaves_the_old_game_as_it_was_and_the_next_month_follows() {
    for (rules, reward) in [("standard", 50), ("neworigins", 200)] {
        let (home, game) = taken_over(rules);
        assert!(home.output("atlantis run").contains("`Discord` is an unknown key"));
        assert_eq!(home.read("game.in"), game);
        assert!(home.read("report.3").contains(&format!("Times reward of {reward} silver.")));
        assert_eq!(home.has("report.3.json"), rules == "neworigins");

        assert!(home.rename_outputs().output("atlantis run").starts_with("Turn 17, May, Year 2."));
        let players = home.read("players.out");
        assert!(players.contains("Discord: reed") && !players.contains("RewardTimes"));
    }
}

#[test]
fn maps_and_the_rule_book_take_the_cpp_engines_arguments_and_replace_its_files() {
    let (home, _) = taken_over("standard");
    home.write("geo.map", "Geographical Map\n\nLevel 0: Nexus\n")
        .output("atlantis map geo geo.map");
    assert!(home.read("geo.map").contains("Osier"));
    home.output("atlantis mapunits");
    assert_eq!(home.read("units.txt"), "1:3\n2:3\n3:3\n4:3\n5:2\n");

    let hexes: serde_json::Value = serde_json::from_str(&home.output("atlantis map hex")).unwrap();
    assert_eq!(hexes["surface"][2]["town"], "village");
    assert_eq!(
        hexes["underworld1"][0]["exits"].to_string(),
        "[false,false,false,false,true,false]"
    );

    home.write("intro.html", "<p>Long ago.</p>").output("atlantis genrules intro.html my.css book");
    let book = home.read("book");
    assert!(book.contains("Introduction</h2>\n<p>Long ago.</p>") && book.contains("href='my.css'"));
}

#[test]
fn a_rule_is_changed_from_the_next_month_and_the_players_are_told() {
    let (home, _) = taken_over("standard");
    home.output("atlantis rules --set LEADER_COST=35");
    home.output("atlantis turn");
    let report = home.read("report.3");
    assert!(report.contains("The rules have changed: LEADER_COST = 35."));
    assert!(report.contains("Seer (2): Consumes 35 silver"), "{report}");
    home.output("atlantis turn");
    assert!(!home.read("report.3").contains("The rules have changed"));
}
