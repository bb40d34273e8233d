use super::*;
use crate::atlantis::game::{FactionId, Flag, Game, Spoils, Unit};
use crate::atlantis::world;

/// A player in a start city, with names that hold all the punctuation of a report.
fn game() -> (Game, FactionId) {
    let mut game = world::small(1);
    let (faction, rules, city) = (game.add_faction(), game.rules.clone(), game.starts[0]);
    game.turn = 3;
    game[faction].name = "Smith, Jones; and Co. Ltd".into();
    let fleet = [("LONG", 2), ("COG", 1)].map(|(ship, count)| (rules.item(ship).unwrap(), count));
    let number = game.launch(city, fleet.into_iter().collect());
    game[city].structure_mut(number).unwrap().description = "Load: none; a fine sight".into();
    game[city].build(rules.structure("fort").unwrap(), "Keep, the - old").unwrap().needs = 23;
    for inside in [None, Some(number)] {
        let mut unit = Unit { inside, spoils: Spoils::Ride, ..Unit::new(faction, city) };
        unit.name = "Tom, Dick. Weight: 3; é".into();
        unit.description = format!("Long; {} - and more.", "a".repeat(150));
        unit.flags = [Flag::Guard, Flag::Share, Flag::Hold].into_iter().collect();
        unit.items.extend([(rules.known.leader, 2), (rules.known.sword, 1)]);
        unit.unfinished.add(fleet[0].0, 4);
        unit.weapons.push(rules.known.sword);
        game.add_unit(unit);
    }
    (game, faction)
}

fn report() -> Report {
    let (game, faction) = game();
    let mut report = Reporter::new(&game, &News::default()).report(faction);
    let unit = Named { name: "Tom: Dick".into(), number: 7 };
    report.errors.push(Note { unit: None, text: "Line 3: No such thing.".into() });
    report.events.push(Note { unit: Some(unit.clone()), text: "Walks far. ".repeat(9) + "Rests." });
    report.skills.push("combat [COMB] 1: ".to_owned() + &"Hits. ".repeat(20) + "Hard.");
    let battle = BattleReport {
        attacker: unit.clone(),
        defender: unit,
        place: report.regions[1].place.clone(),
        is_assassination: false,
        lines: ["Attackers:", "", "Spoils: none."].map(String::from).into(),
    };
    report.battles = vec![battle.clone().into(), battle.into()];
    report
}

fn read(text: &str) -> Result<Report, Diagnostics> {
    Report::read(&Text::new("report.3", text))
}

#[test]
fn a_players_report_reads_back_to_the_same_data() {
    let report = report();
    assert_eq!(read(&report.text()), Ok(report));
}

#[test]
fn the_game_masters_report_reads_back_to_the_same_data() {
    let report = Reporter::new(&game().0, &News::default()).report(FactionId::GUARDS);
    assert!(read(&report.text()) == Ok(report));
}

#[test]
fn what_mail_adds_changes_nothing() {
    let report = report();
    let mailed = format!("From: gm@example.org\n\n{}#atlantis 3\n* x\n#end\n", report.text());
    let quoted: String = mailed.lines().map(|line| format!("> {line}\r\n")).collect();
    assert_eq!([read(&mailed), read(&quoted)], [Ok(report.clone()), Ok(report)]);
}

#[test]
fn a_number_too_large_is_refused_at_its_line() {
    let text = report().text().replace("500 leaders", "9223372036854775807 leaders");
    let line = text.lines().position(|line| line.contains("City Guard")).unwrap() + 1;
    let fault = read(&text).unwrap_err().iter().next().unwrap().clone();
    assert_eq!(fault.position(), Some((line, 1)));
    assert!(fault.message().contains("a number from 0 to"));
}

#[test]
fn a_report_cut_short_and_a_file_of_another_kind_are_refused() {
    let text = report().text();
    let cut = &text[..text.find("Unclaimed").unwrap()];
    assert!(read(cut).unwrap_err().brief().contains("stops before its regions"));
    assert!(read("#atlantis 3").unwrap_err().brief().contains("not an Atlantis report"));
}
