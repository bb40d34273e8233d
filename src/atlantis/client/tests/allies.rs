//! Folders that hold the reports of more than one faction, and reports in JSON.

use super::*;
use crate::atlantis::game::FactionId;
use crate::atlantis::report::{News, Reporter};
use crate::atlantis::world;

const NORTH: Spot = Spot { level: 0, x: 0, y: 2 };
const HOME: Spot = Spot { level: 0, x: 0, y: 4 };

/// The report of another faction, whose units are in the forest to the north.
fn northern(faction: &str, month: &str, tax: i64) -> String {
    let (heading, rest) = REPORT.split_once("plain (0,4) in Westfold, contains").unwrap();
    let units = &rest[rest.find("* Warden").unwrap()..rest.find("Orders Template").unwrap()];
    let units = units.replace("(10)", "(20)").replace("(11)", "(21)");
    let region = format!(
        "forest (0,2) in Oakmarch, 90 peasants (vikings), ${tax}.\n{}\n\nExits:\n  \
         North : swamp (0,0) in Mire.\n  South : plain (0,4) in Westfold.\n\n",
        "-".repeat(60)
    );
    let text = format!("{heading}{region}{units}\n");
    text.replace("Lamplighters (3)", faction).replace("May,", &format!("{month},"))
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The tax in the forest, and who saw it.
fn sighting(files: &[(&str, &str)]) -> Option<(i64, Option<u32>)> {
    let archive = Archive::open(folder_of(files).path(), Some(FactionId(3))).unwrap();
    let known = &archive.chart.hexes[&NORTH];
    Some((known.region()?.people.as_ref()?.tax, known.witness.as_ref().map(|it| it.number)))
}

#[test]
fn the_newest_sighting_wins_and_the_factions_own_wins_a_tie() {
    let own = northern("Lamplighters (3)", "March", 1);
    let with =
        |ally: &str| sighting(&[("report.3", REPORT), ("old.txt", &own), ("report.4", ally)]);
    assert_eq!(with(&northern("Elves (4)", "February", 2)), Some((1, None)));
    assert_eq!(with(&northern("Elves (4)", "March", 2)), Some((1, None)));
    assert_eq!(with(&northern("Elves (4)", "April", 2)), Some((2, Some(4))));
    assert_eq!(with(&northern("Elves (4)", "June", 2)), Some((2, Some(4))));
}

#[test]
fn an_allys_units_are_seen_but_take_no_orders() {
    let beside = REPORT.replace("Lamplighters (3)", "Elves (4)").replace("May,", "June,");
    let north = northern("Gnomes (5)", "May", 2);
    let folder =
        folder_of(&[("report.3", REPORT), ("allies/a.txt", &beside), ("allies/b.txt", &north)]);
    let planner = open(folder.path());
    assert_eq!(planner.report.faction.number, 3);
    assert_eq!(planner.plan.members.len(), 2);
    assert_eq!(planner.chart.region(HOME), planner.report.regions.first());
    let theirs = planner.chart.region(NORTH).unwrap().all_units();
    assert_eq!(Vec::from_iter(theirs.map(|seen| seen.is_own)), [false, false]);
    let glimpsed = &planner.chart.hexes[&Spot { y: 0, ..NORTH }];
    assert_eq!(glimpsed.witness.as_ref().unwrap().name, "Gnomes");
}

#[test]
fn whose_folder_it_is_has_to_be_plain() {
    let ally = northern("Elves (4)", "May", 2);
    let folder = folder_of(&[("report.3", REPORT), ("report.4", &ally)]);
    let reader = || Archive::open(folder.path(), None).map(|it| it.report.faction.number);
    assert!(reader().unwrap_err().brief().contains("factions 3 and 4"));
    fs::write(folder.path().join("orders.4"), "").unwrap();
    assert_eq!(reader(), Ok(4));
}

#[test]
fn a_game_masters_folder_shows_nothing_of_another_factions_report() {
    let rival = northern("Elves (4)", "May", 2);
    for masters in ["game.in", "game.out", "players.in", "4/game.in"] {
        let files = [
            ("report.3", REPORT),
            ("report.4", &rival),
            ("copy.txt", &rival),
            ("4/report.4", &rival),
            (masters, ""),
        ];
        assert_eq!(sighting(&files), None, "{masters}");
    }
    let broken = rival.replace("90 peasants", "secret peasants");
    let folder = folder_of(&[
        ("game.in", ""),
        ("5/report.3", REPORT),
        ("5/report.4", &rival),
        ("5/x.txt", &broken),
    ]);
    let archive = Archive::open(&folder.path().join("5/report.3"), None).unwrap();
    assert!(archive.others.is_empty() && archive.unread.is_empty());
}

#[test]
fn the_game_masters_own_report_is_never_an_allys() {
    let all_seeing = northern("The Guardsmen (1)", "May", 2);
    assert_eq!(sighting(&[("report.3", REPORT), ("world.txt", &all_seeing)]), None);
}

#[test]
fn a_report_of_another_game_with_the_same_name_is_left_out_and_told_of() {
    let stray = northern("Elves (4)", "May", 2).replace("Oakmarch", "Elsewhere");
    let folder = folder_of(&[("report.3", REPORT), ("report.4", &stray)]);
    let archive = Archive::open(folder.path(), Some(FactionId(3))).unwrap();
    assert!(archive.chart.region(NORTH).is_none());
    assert!(archive.unread[0].brief().contains("another game"));
}

#[test]
fn a_report_that_shares_no_hex_is_left_out_if_it_contradicts_one_of_its_month() {
    let is_taken = |month, from, to| {
        let far = northern("Elves (4)", month, 2).replace("(0,", "(8,").replace(from, to);
        let folder = folder_of(&[("report.3", REPORT), ("report.4", &far)]);
        let archive = Archive::open(folder.path(), Some(FactionId(3))).unwrap();
        assert_eq!(archive.others.len() + archive.unread.len(), 1);
        archive.unread.is_empty()
    };
    assert!(is_taken("May", "Ally : none", "Ally : Lamplighters (3)"));
    assert!(!is_taken("May", "Ally : none", "Ally : Trolls (3)"));
    assert!(!is_taken("May", "Warden (20)", "Warden (10)"));
    // From one month to the next, factions change their names and units move.
    assert!(is_taken("April", "Ally : none", "Ally : Trolls (3)"));
    assert!(is_taken("April", "Warden (20)", "Warden (10)"));
}

#[test]
fn json_opens_as_the_text_does_and_the_two_are_one_report() {
    let mut game = world::small(1);
    let faction = game.add_faction();
    game.turn = 1;
    let news = News::default();
    let reporter = Reporter::new(&game, &news);
    let report = reporter.report(faction);
    let json = reporter.json(&report);

    let alone = folder_of(&[("january.json", &json)]);
    let planner = open(alone.path());
    assert_eq!(
        (&planner.report.regions[0].exits, planner.plan.members.len()),
        (&report.regions[0].exits, 1)
    );

    let both = folder_of(&[("z.json", &json), ("a.txt", &report.text())]);
    let archive = Archive::open(both.path(), None).unwrap();
    assert!(archive.path.ends_with("a.txt") && archive.others.is_empty());
}
