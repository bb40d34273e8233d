use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::*;
use crate::atlantis::game::FactionId;
use crate::atlantis::{parallel, world};
use crate::files::{self, Text};

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => vec![(path.strip_prefix(folder).unwrap().to_owned(), bytes)],
        Err(_) => contents(&path)
            .into_iter()
            .map(|(it, bytes)| (path.strip_prefix(folder).unwrap().join(it), bytes))
            .collect(),
    };
    files::entries(folder).into_iter().flat_map(within).collect()
}

/// Stages a change of each kind in a new folder.
fn staged(folder: &Path) -> Transaction {
    for name in ["game.out", "report.3", "orders.3", "times.1", "players.out"] {
        fs::write(folder.join(name), format!("old {name}")).unwrap();
    }
    let transaction = Transaction::begin(folder, GAME_OUT, PLAYERS_OUT).unwrap();
    transaction.copy("game.out", "2/game.in").unwrap();
    transaction.write_game(b"new game").unwrap();
    transaction.put_away("report.3", "1/report.3");
    transaction.file_orders("orders.3".as_ref(), b"old orders.3", "2/orders.3".as_ref()).unwrap();
    transaction.write("report.3", b"new report").unwrap();
    transaction.write_copy("report.3".as_ref(), b"new report", "2/report.3".as_ref()).unwrap();
    transaction.discard("times.1".into());
    transaction.write_newspaper("times.2".as_ref(), b"news").unwrap();
    let before = FileAsRead { name: PLAYERS_OUT, bytes: "old players.out".into() };
    transaction.write_players(b"TurnNumber: 2\n\n", &[before]).unwrap();
    transaction
}

#[test]
fn work_cut_short_before_its_journal_is_undone() {
    let folder = tempfile::tempdir().unwrap();
    std::mem::forget(staged(folder.path()));
    Folder::open(folder.path()).unwrap();
    let left = contents(folder.path());
    assert!(
        left.len() == 6 && left.values().all(|bytes| bytes.is_empty() || bytes.starts_with(b"old"))
    );
}

/// Leaves a folder as a kill would after `done` of the nine steps that are `staged`.
fn killed_after(done: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    staged(path).write_journal().unwrap();
    let journal = fs::read(path.join(".duskcast-stage/journal.json")).unwrap();
    let journal: serde_json::Value = serde_json::from_slice(&journal).unwrap();
    let steps: Vec<journal::Step> = serde_json::from_value(journal["state"].clone()).unwrap();
    assert_eq!(steps.len(), 9);
    steps[..done].iter().for_each(|step| drop(step.take(path).unwrap()));
    folder
}

const FINISHED: [(&str, &str); 9] = [
    (".duskcast-lock", ""),
    ("1/report.3", "old report.3"),
    ("2/game.in", "old game.out"),
    ("2/orders.3", "old orders.3"),
    ("2/report.3", "new report"),
    ("game.out", "new game"),
    ("players.out", "TurnNumber: 2\n\n"),
    ("report.3", "new report"),
    ("times.2", "news"),
];

fn files_of(texts: &[(&str, &str)]) -> BTreeMap<PathBuf, Vec<u8>> {
    texts.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

#[test]
fn work_cut_short_after_any_step_is_finished_with_the_game_last() {
    for done in 0..=9 {
        let folder = killed_after(done);
        assert_eq!(fs::read(folder.path().join("game.out")).unwrap() == b"new game", done == 9);
        Folder::open(folder.path()).unwrap();
        assert_eq!(contents(folder.path()), files_of(&FINISHED), "{done}");
    }
}

#[test]
fn mail_that_comes_between_any_two_steps_is_kept() {
    for done in 0..=7 {
        let folder = killed_after(done);
        let path = folder.path();
        fs::write(path.join("orders.3"), "late orders").unwrap();
        fs::write(path.join("times.2"), "article").unwrap();
        let players = fs::read_to_string(path.join("players.out")).unwrap();
        fs::write(path.join("players.out"), players.trim().to_owned() + "\n\nFaction: new\n")
            .unwrap();
        Folder::open(path).unwrap();

        let mut expected = files_of(&FINISHED);
        expected.extend(files_of(&[
            ("orders.3", "late orders"),
            ("times.2", "article"),
            ("times.1000002", "news"),
            ("players.out", "TurnNumber: 2\n\nFaction: new\n"),
        ]));
        assert_eq!(contents(path), expected, "{done}");
    }
}

#[test]
fn a_turn_finished_from_a_journal_of_version_1_has_yet_to_be_told_of() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::create_dir(path.join(".duskcast-stage")).unwrap();
    let game = Game { turn: 7, ..world::small(1) };
    fs::write(path.join(".duskcast-stage/0"), game.to_bytes().unwrap()).unwrap();
    let journal = r#"{"format":"atlantis-journal","version":1,"state":[
        {"from":".duskcast-stage/1","to":"game.in"}, {"from":".duskcast-stage/0","to":"game.out"}]}"#;
    fs::write(path.join(".duskcast-stage/journal.json"), journal).unwrap();
    assert_eq!(latest(path).unwrap().turn, 7);
    assert_eq!(Folder::open(path).unwrap().untold().unwrap().map(|summary| summary.turn), Some(7));
}

#[test]
#[cfg(unix)]
fn a_prepared_file_keeps_its_permissions_and_one_that_is_not_needed_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let modes = [("report.3", 0o640), ("report.4", 0o400)];
    for (name, mode) in modes {
        fs::write(path(name), "old").unwrap();
        fs::set_permissions(path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    let transaction = Transaction::begin(folder.path(), GAME_OUT, PLAYERS_OUT).unwrap();
    for name in ["report.3", "report.4", "report.5"] {
        transaction.prepare(name.as_ref(), name.as_ref());
    }
    modes.iter().for_each(|(name, _)| transaction.write(name, b"new").unwrap());
    transaction.commit().unwrap();

    assert_eq!(contents(folder.path()), files_of(&[("report.3", "new"), ("report.4", "new")]));
    for (name, mode) in modes {
        assert_eq!(path(name).metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_lock_stops_a_second_command() {
    let folder = tempfile::tempdir().unwrap();
    let first = Folder::open(folder.path()).unwrap();
    assert!(
        Folder::open(folder.path()).is_err_and(|fault| fault.message().contains("another command"))
    );
    drop(first);
}

fn applied(text: &str, game: &mut Game) -> Result<(), String> {
    let players = Players::parse(Text::new("players.in", text));
    players.and_then(|players| players.apply(game).map(drop)).map_err(|faults| faults.to_string())
}

#[test]
fn the_players_file_comes_back_as_it_went_and_a_reward_is_paid_once() {
    let mut game = world::small(1);
    let new = "Faction: new\nName: Red (7)\nemail:a@b\nPassword: \"a b\"\nTemplate: map\nSendTimes: 0\nBattle: full\n\
               LastOrders: 0\nReward: 30\nComputer: 1\n\n; a note\nFaction: NEW\n";
    applied(&(players::write(&game) + new), &mut game).unwrap();
    let written = players::write(&game);
    let block = "Faction: 3\nName: Red (3)\nEmail: a@b\nPassword: a b\nLastOrders: 1\nFirstTurn: 1\nSendTimes: 0\n\
                 Template: map\nBattle: full\nComputer: 1\nFaction: 4\nName: Faction (4)\nEmail: NoAddress\nPassword: none\n";
    assert!(written.contains(block), "{written}");
    applied(&written, &mut game).unwrap();
    assert_eq!((players::write(&game), game[FactionId(3)].unclaimed), (written, 5020 + 50 + 30));
}

#[test]
fn faults_in_the_players_file_are_placed() {
    let mut game = world::small(1);
    let head = "AtlantisPlayerStatus\nVersion: 1\nTurnNumber: 0\n";
    for (rest, words) in [
        ("Faction: new\nReward: 5x", "players.in:5:9"),
        ("Faction: 1\nComputer: 1", "faction 1 is no player"),
        ("TurnNumber: 4", "`TurnNumber` is given twice, here and at line 3"),
        ("Faction: new\nName: Bo\nEmail: b@c\nname: Cy", "players.in:7:1"),
    ] {
        let said = applied(&format!("{head}{rest}"), &mut game).unwrap_err();
        assert!(said.contains(words), "{said}");
    }
    assert!(
        applied(&head.replace(": 0", ": 4"), &mut game).unwrap_err().contains("game.in is stale")
    );
    game.turn = 2;
    assert!(applied(head, &mut game).unwrap_err().contains("players.in is stale"));
    assert_eq!(game.players().count(), 0);
}

#[test]
fn turns_write_the_same_files_on_any_number_of_threads() {
    let play = |threads| {
        parallel::THREADS.set(Some(threads));
        let place = tempfile::tempdir().unwrap();
        let folder = Folder::open(place.path()).unwrap();
        folder.create(&world::small(1)).unwrap();
        let newcomer = |nth| Newcomer { is_computer: nth < 5, ..Newcomer::default() };
        folder.enrol(&Vec::from_iter((0..8).map(newcomer))).unwrap();
        for turn in 1..=3 {
            for id in 8..=10 {
                let orders = format!("#atlantis {id}\nunit {id}\nslip {turn}\n#end");
                fs::write(place.path().join(format!("orders.{id}")), orders).unwrap();
            }
            folder.turn(Options { json: turn == 3, ..Options::default() }).unwrap();
        }
        contents(place.path())
    };
    let alone = play(1);
    assert!(alone.contains_key(Path::new("3/report.10.json")));
    assert!(alone == play(7));
}
