//! The head of a report, and the news that all can read.

use super::super::scenario::{HOME, Scenario};
use crate::atlantis::game::FactionId;
use crate::atlantis::report::{Clash, Party};

#[test]
fn the_treasury_ranks_a_faction_among_the_players() {
    let units = ["3: 2 ORC 50 SILV 1 SWOR", "3: 1 ORC @6,8", "4: 5 ORC 50 SILV", "2: 9 ORC"];
    let text = Scenario::with(&["FACTION_STATISTICS=1"], &units).report(3).text();
    let expected = "\
;Treasury:
;
;Item                                      Rank  Max        Total
;=====================================================================
;leader [LEAD]                             1     1          3
;3 orcs [ORC]                              2     5          8
;50 silver [SILV]                          1     50         100
;sword [SWOR]                              1     1          1

Atlantis Report For:
";
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn the_rules_go_by_the_name_that_clients_know() {
    let mut scenario = Scenario::with(&["RULESET_NAME=Wyreth", "RULESET_VERSION='2.0.0'"], &[]);
    scenario.tells(3, "Version: 5.2.5 (beta)\nWyreth, Version: 2.0.0 (beta)\n");
}

#[test]
fn an_idle_faction_is_warned_three_turns_ahead() {
    let mut scenario = Scenario::new(&[]);
    scenario.faction(3).last_orders = 1;
    scenario.game.turn = 7;
    assert!(!scenario.text(3).contains("WARNING"));
    scenario.game.turn = 8;
    scenario.tells(3, "WARNING: You have 3 turns until your faction is automatically removed");
}

#[test]
fn a_faction_that_ends_is_told_so_in_the_usual_words() {
    let mut scenario = Scenario::new(&["3: 1 LEAD", "4: 1 LEAD"]);
    scenario
        .ok("11: quit | 12: restart")
        .tells(3, "I'm sorry, your faction has been eliminated.\nIf you wish to restart, please")
        .tells(4, "You restarted your faction this turn.");
}

#[test]
fn events_name_a_unit_as_it_is_called_at_the_end_of_the_month() {
    let mut scenario = Scenario::new(&["3: 1 LEAD"]);
    scenario.ok("11: claim 5, name unit Ada").tells(3, "Ada (11): Claims $5.");
}

fn times(change: &str, sides: [(u32, i64, i64); 2]) -> String {
    let mut scenario = Scenario::with(&[change], &[]);
    let sides = sides.map(|(faction, soldiers, lost)| Party {
        faction: FactionId(faction),
        leader: "Wolf Pack".into(),
        soldiers,
        lost,
    });
    let region = scenario.at(HOME);
    scenario.news.clashes.push(Clash { region, is_assassination: false, winner: Some(0), sides });
    scenario.news.times(&scenario.game).replace("\n  ", " ")
}

#[test]
fn the_times_tell_more_of_a_battle_the_greater_it_is() {
    let small = times("WORLD_EVENTS=1", [(3, 30, 2), (4, 20, 20)]);
    assert!(small.contains("In the plain of Lea, an armed band fell upon another"), "{small}");
    assert!(!small.contains("(3)") && !small.contains("cost"));

    let great = times("WORLD_EVENTS=1", [(3, 2000, 170), (4, 900, 612)]);
    assert!(great.contains("the host of Faction (3)") && great.contains("some 800 soldiers"));

    assert!(times("WORLD_EVENTS=1", [(3, 9, 0), (2, 5, 5)]).contains("an end of the Wolf Pack"));
    assert!(!times("WORLD_EVENTS=0", [(3, 9, 0), (2, 5, 5)]).contains("Wolf Pack"));
}
