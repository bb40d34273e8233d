use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::*;
use crate::atlantis::world;
use crate::files::Text;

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
    for name in ["game.out", "report.3", "orders.3", "times.1"] {
        fs::write(folder.join(name), format!("old {name}")).unwrap();
    }
    let transaction = Transaction::begin(folder).unwrap();
    transaction.copy("game.out", "game.in").unwrap();
    transaction.write_synced("game.out", b"new game").unwrap();
    transaction.put_away("report.3", "1/report.3");
    transaction.put_away("orders.3", "2/orders.3");
    transaction.write("report.3", b"new report").unwrap();
    transaction.twin(Path::new("report.3"), "2/report.3").unwrap();
    transaction.discard("times.1".into());
    transaction
}

#[test]
fn work_cut_short_before_its_journal_is_undone() {
    let folder = tempfile::tempdir().unwrap();
    std::mem::forget(staged(folder.path()));
    Folder::open(folder.path()).unwrap();
    let left = contents(folder.path());
    assert!(
        left.len() == 5 && left.values().all(|bytes| bytes.is_empty() || bytes.starts_with(b"old"))
    );
}

#[test]
fn work_cut_short_after_any_rename_is_finished_with_the_game_last() {
    let expected = [
        (".duskcast-lock", ""),
        ("1/report.3", "old report.3"),
        ("2/orders.3", "old orders.3"),
        ("2/report.3", "new report"),
        ("game.in", "old game.out"),
        ("game.out", "new game"),
        ("report.3", "new report"),
    ];
    for done in 0..=7 {
        let folder = tempfile::tempdir().unwrap();
        let (folder, transaction) = (folder.path(), staged(folder.path()));
        transaction.write_journal().unwrap();
        let journal: serde_json::Value =
            serde_json::from_slice(&fs::read(folder.join(".duskcast-stage/journal.json")).unwrap())
                .unwrap();
        for rename in &journal["state"].as_array().unwrap()[..done] {
            let [from, to] = ["from", "to"].map(|end| folder.join(rename[end].as_str().unwrap()));
            fs::create_dir_all(to.parent().unwrap()).and_then(|()| fs::rename(from, to)).unwrap();
        }
        assert_eq!(fs::read(folder.join("game.out")).unwrap() == b"new game", done == 7);
        Folder::open(folder).unwrap();
        assert_eq!(
            contents(folder),
            expected.map(|(name, text)| (name.into(), text.into())).into(),
            "{done}"
        );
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
    players.and_then(|players| players.apply(game)).map_err(|faults| faults.to_string())
}

#[test]
fn the_players_file_comes_back_as_it_went_and_a_reward_is_paid_once() {
    let mut game = world::small(1);
    let new = "Faction: new\nName: Red (7)\nemail:a@b\nPassword: \"a b\"\nTemplate: map\nSendTimes: 0\nBattle: full\n\
               LastOrders: 0\nReward: 30\nComputer: 1\n\n; a note\nFaction: NEW\n";
    applied(&(players::write(&game) + new), &mut game).unwrap();
    let written = players::write(&game);
    let block = "Faction: 3\nName: Red (3)\nEmail: a@b\nPassword: a b\nLastOrders: 1\nFirstTurn: 0\nSendTimes: 0\n\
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
        ("Faction: new\nRewrad: 5", "did you mean `Reward`?"),
        ("Faction: new\nReward: -5", "players.in:5:9"),
        ("Faction: 9", "no faction 9"),
        ("Faction: 1\nFaction: 1", "listed twice"),
        ("TurnNumber: 4", "game.in is stale"),
    ] {
        let said = applied(&format!("{head}{rest}"), &mut game).unwrap_err();
        assert!(said.contains(words), "{said}");
    }
    game.turn = 2;
    assert!(applied(head, &mut game).unwrap_err().contains("players.in is stale"));
    assert_eq!(game.players().count(), 0);
}
