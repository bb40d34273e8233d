use super::*;
use crate::atlantis::game::{FactionId, Flag, Game, Reveal, Spoils, Unit};
use crate::atlantis::rules::words::{NAME_LIMIT, faction_name, legal};
use crate::atlantis::world;

/// A player in a start city, with names that hold all the punctuation of a report.
fn game() -> (Game, FactionId) {
    let mut game = world::small(1);
    let faction = game.add_faction();
    let rules = game.rules.clone();
    let city = game.starts[0];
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
    report.errors.push(Note {
        unit: None,
        text: "Line 3: No such thing.".into(),
        ..Note::default()
    });
    report.events.push(Note {
        unit: Some(unit.clone()),
        text: "Walks far. ".repeat(9) + "Rests.",
        ..Note::default()
    });
    report.skills.push("combat [COMB] 1: ".to_owned() + "Hits. ".repeat(20).as_str() + "Hard.");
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

/// Each heading and mark of a report, and each phrase that its reader looks for.
const HOSTILE: [&str; 24] = [
    "Orders Template",
    "#atlantis 3",
    "#atlantis fans",
    "#end",
    "--",
    "------------------------------------------------------------",
    "Atlantis Report For:",
    "Events during turn:",
    "Declared Attitudes",
    "Unclaimed silver: 5.",
    "Exits:",
    "North : plain",
    "Wages: $99.",
    "There is a Gate here",
    "* Spy",
    "- Spy",
    "! Spy",
    "+ Keep.",
    "> x",
    ", x",
    "on guard",
    "on guardians",
    "on guard, Ltd",
    "Load: 1/2; Sailors: 3/4; MaxSpeed: 5",
];

/// A report in which `words` are in all that a rival can name, with `padding` letters after them in a name.
fn rivalled(game: &Game, reader: FactionId, words: &str, padding: usize) -> Report {
    let mut game = game.clone();
    let name = legal(&format!("{words} {}", "n".repeat(padding)), NAME_LIMIT);
    // The long words put these at the start of a line, after a full stop.
    let description = format!("{}. {words} {}", "d".repeat(66), "e".repeat(64));

    let rival = game.add_faction();
    game[rival].name = faction_name(&name);
    game[reader].attitudes = [(rival, Attitude::Hostile)].into();
    let city = game.starts[0];
    game[city].town.as_mut().unwrap().name = name.clone();
    for structure in &mut game[city].structures {
        structure.name = name.clone();
        structure.description = if padding == 0 { words.into() } else { description.clone() };
    }
    // The widest numbers wrap a long name's line soonest.
    game.last_unit.0 = 2_000_000;
    for inside in [None, Some(game[city].structures[0].number)] {
        let mut unit = Unit { inside, ..Unit::new(rival, city) };
        unit.name = name.as_str().into();
        unit.description = description.clone();
        unit.reveal = Reveal::Faction;
        unit.items.add(game.rules.known.leader, 1);
        game.add_unit(unit);
    }

    let mut report = Reporter::new(&game, &News::default()).report(reader);
    let unit = Named { name: name.into(), number: 2_000_001 };
    report.events.push(Note {
        unit: Some(unit.clone()),
        text: "Is given to you.".into(),
        ..Note::default()
    });
    let battle = BattleReport {
        lines: vec![format!("{unit}, {unit}, leader [LEAD]."), format!("{unit} loses 1.")],
        attacker: unit.clone(),
        defender: unit,
        place: report.regions[1].place.clone(),
        is_assassination: false,
    };
    report.battles = vec![battle.into()];
    report
}

#[test]
fn no_name_or_description_of_a_rivals_changes_what_is_read() {
    let (game, reader) = game();
    for words in HOSTILE {
        for padding in [0, 60] {
            let report = rivalled(&game, reader, words, padding);
            let text = report.text();
            assert!(read(&text) == Ok(report), "{words}, {padding}: {:?}\n{text}", read(&text));
        }
    }
}

#[test]
fn a_description_is_not_taken_for_a_fleets_load() {
    let (game, reader) = game();
    let text = rivalled(&game, reader, "Load: 1/2; Sailors: 3/4; MaxSpeed: 5", 0).text();
    let report = read(&text).unwrap();
    let fort = report.regions[1].structures.iter().find(|it| it.kind == "Fort").unwrap();
    assert_eq!(fort.sailing, None);
    // As the C++ engine would print it.
    let other = text.replace("load:", "Load:").replace("3/4;", "many;");
    assert!(other != text && read(&other).is_ok());
}

#[test]
fn a_report_cut_at_any_place_is_refused_or_doubted() {
    let mut report = report();
    report.battles.clear();
    let mut empty = report.regions[1].clone();
    empty.units.clear();
    empty.structures.clear();
    report.regions.insert(1, empty);
    let text = report.text();
    assert_eq!(read(&text).unwrap().doubt(), None);
    for (length, _) in text.char_indices() {
        let cut = &text[..length];
        assert!(read(cut).map_or(true, |report| report.doubt().is_some()), "{cut}");
    }
}

#[test]
fn a_cut_in_a_line_or_a_template_is_an_error_but_lost_blank_lines_are_not() {
    let text = report().text();
    let fault = |text: &str| read(text).unwrap_err().brief();
    assert!(fault(&text[..text.rfind("[LEAD]").unwrap()]).contains("in the middle of a line"));
    assert!(fault(&text[..text.rfind("Exits:").unwrap()]).contains("in the middle of a region"));
    assert!(fault(&format!("{text}#atlantis 3\nunit 1\n")).contains("in its template"));
    assert_eq!(read(text.trim_end()).unwrap().regions, report().regions);
    assert_eq!(read(&format!("{text}Sent from my phone")), Ok(report()));
}

#[test]
fn what_new_origins_adds_reads_back_to_the_same_text() {
    let foreign = read(include_str!("../../../../tests/fixtures/atlantis/report.7")).unwrap();
    let mut report = foreign.clone();
    let yaks = foreign.regions[0].structures[1].sacrifice.clone().unwrap();
    assert_eq!((foreign.treasury[0].total, yaks.count), (75, 3));

    let region = &mut report.regions[0];
    let mut seer = UnitReport::clone(&region.units[1].unit);
    seer.items.push(Goods { is_illusion: true, ..yaks.clone() });
    seer.details.as_mut().unwrap().visited =
        ["Fenmoor", "Mire", "Oakmarch"].map(String::from).into();
    region.units[1].unit = seer.into();
    region.structures[1].description = Some("Mossy".into());
    region.structures[1].grant = Some(Grant { label: yaks.label, level: 5 });
    let victim = Named { name: "Seer".into(), number: 42 };
    report.battles.push(BattleReport::murder(victim, region.place.clone()).into());
    assert_eq!(read(&report.text()), Ok(report));
}

#[test]
fn a_fleet_is_read_in_each_form_that_engines_have_written() {
    let ships = |line: &str| {
        let fleet = structures::structure(&format!("Swift [101] : {line}.")).unwrap();
        (fleet.kind, fleet.ships.iter().map(|it| it.count).sum::<i64>(), fleet.needs)
    };
    assert_eq!(ships("8 Corsairs"), ("Fleet".into(), 8, 0));
    assert_eq!(ships("Galley, 2 Galleys, 3 Galleons"), ("Fleet".into(), 5, 0));
    assert_eq!(
        ships("Raft; 20% damaged; Load: 5/450; Sailors: 0/2; MaxSpeed: 0"),
        ("Raft".into(), 0, 20)
    );
}

#[test]
fn a_game_masters_report_with_no_title_is_read() {
    let mut report = report();
    report.faction = Named::default();
    report.errors.clear();
    report.battles.clear();
    report.events.clear();
    assert_eq!(read(&report.text()).unwrap().regions, report.regions);
}
