//! Reports in the JSON of the C++ engine.

use serde_json::{Value, json};

use super::super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Attitude, FactionId, Town, UnitId};
use crate::atlantis::report::{BattleReport, Report, Reporter};
use crate::files::{Diagnostics, Text, printable};

/// Faction 3 has one of everything to be told.
fn busy() -> Scenario {
    let units = [
        "3: 1 LEAD 2 SWOR 3 IWOL 40 SILV forc=30 fire=30 behind",
        "3: 4 LEAD sail=30 in100",
        "4: 3 ORC 5 SILV avoid behind",
        "4: 1 ORC stea=30",
        "5: 2 ORC in1",
    ];
    let mut scenario = Scenario::with(&["FACTION_STATISTICS=1", "CITY_GUARD=0"], &units);
    scenario.build(HOME, "fort").needs = 23;
    scenario.launch(HOME, 1, "LONG").launch(HOME, 2, "LONG");
    scenario.region(HOME).town = Some(Town::new("Hamstead", 1200));
    scenario.faction(3).attitudes.insert(FactionId(4), Attitude::Unfriendly);
    scenario.ok("").play(
        "11: claim 5, combat fire, weapon swor, spoils ride, consume unit, reveal faction, \
         show skill fire 1, show item swor, show object fort, password pw, sell 1 wood, @work, \
         turn, tax, endturn",
    );

    let (victim, place) = (scenario.game.named(UnitId(13)), scenario.game.place(scenario.at(HOME)));
    let fight = BattleReport {
        attacker: scenario.game.named(UnitId(11)),
        is_assassination: false,
        lines: vec!["Attackers:".into(), String::new(), "Spoils: none.".into()],
        ..BattleReport::murder(victim.clone(), place.clone())
    };
    scenario.news.battles = vec![fight.into(), BattleReport::murder(victim, place).into()];
    scenario.news.inboxes.entry(FactionId(3)).or_default().battles = vec![0, 1];
    scenario
}

fn written(scenario: &Scenario) -> String {
    Reporter::new(&scenario.game, &scenario.news).json(&scenario.report(3))
}

fn value(scenario: &Scenario) -> Value {
    serde_json::from_str(&written(scenario)).unwrap()
}

fn read(json: &str) -> Result<(Report, String), Diagnostics> {
    Report::from_json(&Text::new("report.3.json", json))
}

#[test]
fn the_head_has_the_keys_of_the_cpp_engine() {
    let json = value(&busy());
    let administrative = json!({
        "email": "NoAddress", "password": "pw", "password_unset": false,
        "show_unit_attitudes": false, "times_sent": true,
    });
    assert_eq!(json["administrative"], administrative);
    assert_eq!(json["date"], json!({"month": "March", "year": 1}));
    assert_eq!(json["type"], json!({"magic": 1, "trade": 1, "war": 1}));
    assert_eq!(json["status"]["tax_regions"], json!({"allowed": 10, "current": 0}));
    assert_eq!(json["attitudes"]["unfriendly"][0], json!({"name": "Creatures", "number": 2}));
    let murder = ["Unit (13) is assassinated in plain (4,8) in Lea!", ""];
    assert_eq!(json["battles"][1], json!({"report": murder, "type": "assassination"}));
}

#[test]
fn a_region_has_the_keys_of_the_cpp_engine() {
    let json = value(&busy());
    let region = &json["regions"][1];
    assert_eq!(region["coordinates"], json!({"label": "surface", "x": 4, "y": 8, "z": 1}));
    assert_eq!(region["settlement"], json!({"name": "Hamstead", "size": "village"}));
    assert_eq!(region["exits"][0]["direction"], "North");
    assert!(region["wages"]["amount"].is_f64());
    assert_eq!(json["regions"][0]["wages"], json!({"amount": 0}));

    let fleet = json!({
        "fleet": true, "name": "Ship", "number": 101, "type": "Fleet", "units": null,
        "ships": [{"name": "Longship", "number": 2, "plural": "Longships"}],
    });
    assert_eq!(region["structures"][2], fleet);

    let own = &region["units"][0];
    let wolves =
        json!({"amount": 3, "illusion": true, "name": "wolf", "plural": "wolves", "tag": "WOLF"});
    assert_eq!(own["items"][1], wolves);
    assert_eq!(own["flags"]["spoils"], "riding");
    let orders = json!([
        {"order": "@work"}, {"order": "TURN", "nested": [{"order": "tax"}]}, {"order": "ENDTURN"},
    ]);
    assert_eq!(own["orders"], orders);
}

#[test]
fn it_tells_nothing_of_a_stranger_that_the_text_hides() {
    let json = value(&busy());
    let stranger = json!({
        "attitude": "neutral", "flags": {"guard": false}, "name": "Unit", "number": 13,
        "items": [{"amount": 3, "name": "orc", "plural": "orcs", "tag": "ORC"}],
    });
    let units = json["regions"][1]["units"].as_array().unwrap();
    assert_eq!(units[1..], [stranger]);
}

#[test]
fn it_reads_back_to_the_same_text_and_template() {
    let mut scenario = busy();
    scenario.faction(3).shows_attitudes = true;
    let reporter = Reporter::new(&scenario.game, &scenario.news);
    let (text, template) = reporter.text_and_template(FactionId(3));
    let (read_report, read_template) = read(&written(&scenario)).unwrap();
    assert_eq!([read_report.text(), read_template], [text, template.unwrap()]);
}

#[test]
fn a_faulty_one_is_refused_with_its_cause() {
    let json = written(&busy());
    let fault = |json: &str| read(json).unwrap_err().brief();
    assert!(fault(&json[..json.len() / 2]).contains("cut short"));
    assert!(fault(&json.replace("March", "Smarch")).contains("no month `Smarch`"));
    assert!(fault("{\"regions\": []}").contains("not a faction's report"));

    let huge = json.replace("\"skill_days\": 30", "\"skill_days\": 99999999999");
    let line = huge.lines().position(|line| line.contains("99999999999")).unwrap() + 1;
    let fault = read(&huge).unwrap_err().iter().next().unwrap().clone();
    assert_eq!(fault.position().map(|(line, _)| line), Some(line));
}

#[test]
fn a_name_in_it_stays_one_line_of_plain_text() {
    let json = written(&busy()).replace("Hamstead", "Ham\\nquit\\u001b[2J");
    let (report, template) = read(&json).unwrap();
    assert!(report.text().contains("Ham quit?[2J") && !template.contains("\nquit"));
}

#[test]
fn fuzzed_ones_never_panic() {
    crate::fuzz::bytes("report.3.json", vec![written(&busy()).into()], |path| {
        let (report, template) = Report::from_json(&Text::read(path, u64::MAX >> 1)?)?;
        let text = report.text() + template.as_str();
        assert!(text.lines().all(|line| line == printable(line)), "{text:?}");
        Ok::<_, Diagnostics>(())
    });
}
