//! The program is killed in the middle of each kind of save, and the old file has to survive.
//!
//! A limit on the size of files has the kernel kill it part-way through a write, every time.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustix::process::Resource;

use crate::home::{Home, limited};
use crate::pty::Pty;

const WRITTEN: u64 = 16;
const FIELD: &str = "iiiiiiiiii\niiiiiiiiii\niiiiiiiiii\n";

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => files(&path),
    };
    paths.flat_map(found).collect()
}

/// Runs `arguments`, and presses each of `keys` once its words are on the screen.
#[track_caller]
fn assert_survives(home: &Home, arguments: &str, keys: &[(&str, &str)]) {
    let before = files(home.root());
    let mut pty = Pty::spawn(limited(home.command(arguments), Resource::Fsize, WRITTEN));
    for (words, keys) in keys {
        pty.expect(words);
        pty.send(keys);
    }
    assert_eq!(pty.exit_code(), None, "{arguments} was not killed: {}", pty.text());
    let (kept, new): (BTreeMap<_, _>, BTreeMap<_, _>) =
        files(home.root()).into_iter().partition(|(path, _)| before.contains_key(path));
    assert!(kept == before, "{arguments} damaged a file");
    // Locks are empty, and the draft of a long file has no name. All else that is new is the one
    // hidden file that was being written.
    let new: Vec<_> = new.iter().filter(|(_, bytes)| !bytes.is_empty()).collect();
    let is_hidden = |path: &Path| path.file_name().unwrap().as_encoded_bytes()[0] == b'.';
    assert!(
        new.len() <= 1
            && new.iter().all(|(path, bytes)| is_hidden(path) && bytes.len() as u64 == WRITTEN),
        "{arguments}: {new:?}"
    );
}

fn play(home: &Home, arguments: &str, words: &str) {
    let mut pty = Pty::spawn(home.command(arguments));
    pty.expect(words);
    pty.send("\x03");
    assert_eq!(pty.exit_code(), Some(0));
}

#[test]
fn a_saved_game_survives() {
    for (game, words, keys) in
        [("explore", "? keys", "d\x03"), ("heist", "Counting House", "\r \x03")]
    {
        let home = Home::new();
        play(&home, game, words);
        assert_survives(&home, game, &[(words, keys)]);
        play(&home, game, words);
    }
}

#[test]
fn an_authors_game_and_a_run_of_it_survive() {
    let home = Home::new();
    home.write(
        "mine/game.toml",
        "title = 'Mine'\nstart = 'a'\nactions.end = { keys = ['p'], do = 'win(\"Done.\")' }",
    )
    .write("mine/maps/a.txt", FIELD)
    .write("mine/things/a.toml", "# Pests.\n[rat]\nblocks = true\n")
    .write("mine/.taplo.toml", "# My own settings.\n")
    .write("mine.zip", "old")
    .write("mine-game", "old");
    play(&home, "play mine", "? keys");
    // The save, the record of a finished run, and a test.
    for keys in ["d\x03", "p", "d\x1b[17~\r"] {
        assert_survives(&home, "play mine", &[("? keys", keys)]);
    }
    // A form, and its copy for recovery.
    for keys in ["c\r\x13", "c\r"] {
        assert_survives(&home, "edit mine/things/a.toml", &[("rat", keys)]);
    }
    for arguments in [
        "pack mine -o mine.zip --force",
        "pack mine --standalone -o mine-game --force",
        "schemas mine",
        "new other",
    ] {
        assert_survives(&home, arguments, &[]);
    }
    home.output("new other");
    play(&home, "play mine", "? keys");
}

#[test]
fn a_game_of_atlantis_survives_each_command_that_changes_it() {
    let home = Home::new();
    let is_kept = |arguments: &str| {
        let arguments = format!("atlantis {arguments}");
        let before = files(home.root());
        let killed = limited(home.command(&arguments), Resource::Fsize, WRITTEN).output();
        assert_eq!(killed.unwrap().status.code(), None, "{arguments} was not killed");
        let after = files(home.root());
        assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)), "{arguments}");
        home.output(&arguments)
    };
    home.write("edits.txt", "faction 3 give 200\n")
        .write("sign-up", "From: ada@example.org\n\n#create Ada sesame\n")
        .write("orders", "From: ada@example.org\n\n#atlantis 3 sesame\n#end\n");
    is_kept("new --width 8 --height 8 --seed 1");
    assert!(is_kept("mail sign-up").contains("signs up as Ada"));
    home.output("atlantis turn");
    is_kept("rerun");
    assert!(is_kept("mail --reports").contains("1 report to send"));
    is_kept("mail sign-up --outbox sent");
    assert!(is_kept("mail orders").contains("orders for Ada"));
    for arguments in
        ["edit edits.txt", "rules --set TAX_INCOME=40", "genrules -o a.html", "map geo a.svg"]
    {
        is_kept(arguments);
    }
}

#[test]
fn a_players_orders_survive() {
    let home = Home::new();
    home.write("mail/report.3", include_bytes!("../fixtures/atlantis/report.3"))
        .write("mail/orders.3", "#atlantis 3\nunit 11\nwork\n#end\n");
    let choose_work = format!("{}\r\x03", "\x1b[B".repeat(4));
    assert_survives(&home, "atlantis play mail", &[("Tab unit", "\r"), ("Recruit", &choose_work)]);
}

#[test]
fn the_settings_survive() {
    let home = Home::new();
    home.write("config/duskcast/settings.toml", "# mine\nascii = true\n");
    assert_survives(&home, "explore", &[("? keys", "v")]);
}

#[test]
fn what_is_being_edited_survives() {
    let home = Home::new();
    home.write("maps/a.txt", FIELD).write("maps/a.toml", "name = 'A field'");
    home.write("animations/a.txt", format!("1\n3\n10\n{FIELD}")).output("init .");
    for file in ["maps/a.txt", "FOVs/up.txt", "animations/a.txt"] {
        let keys = if file.starts_with("FOVs") { "wx\x13" } else { " \x13" };
        assert_survives(&home, &format!("edit {file}"), &[("commands", keys)]);
    }
    assert_survives(&home, "edit materials/solid.txt", &[("commands", "sx\x13")]);
    // With no Ctrl-S, it is the copy for recovery that is cut short.
    assert_survives(&home, "edit maps/a.txt", &[("commands", " ")]);
    assert!(home.output("check maps/a.txt").contains("0 errors"));
    play(&home, "edit maps/a.txt", "commands");
}

#[test]
fn what_the_lab_would_replace_survives() {
    let home = Home::new();
    home.write("classic-1.txt", FIELD).write("classic-settings.toml", "[preset.mine]");
    for key in ["\x13", "\x0b"] {
        let keys = [("Map lab", key), ("Where to save", "\r"), ("Replace it", "s\r")];
        assert_survives(&home, "lab --seed 1 --width 40 --height 20", &keys);
    }
}

#[test]
fn what_a_command_would_replace_survives() {
    let home = Home::new();
    for name in
        ["a.txt", "a.gif", "a.cast", "a.png", "output/a.png", "output/a.svg", "output/a.pdf"]
    {
        home.write(name, "old");
    }
    for name in ["a.tmx", "a.ans", "a.xp", "a.pdf", "a.html", "a.md", "a.cdogscpn/missions.json"] {
        home.write(name, "old");
    }
    home.write("b.ans", "#####\r\n#   #\r\n#####\r\n");
    home.write("maps/field.txt", FIELD).write("b.txt", format!("1\n3\n10\n{FIELD}"));
    for arguments in [
        "anim export b.txt -o a.gif",
        "anim export b.txt -o a.cast",
        "anim import maps/field.txt -o a.txt",
        "map export field -o a.png",
        "map export field -o a.tmx",
        "map export field -o a.ans",
        "map export field -o a.xp",
        "map import b.ans -o a.txt",
        "classic -o a.txt",
        "classic -o a.cdogscpn",
        "crawl world --size 8 -o a.png",
        "crawl book --size 8 -o a.pdf",
        "crawl book --size 8 -o a.html",
        "crawl book --size 8 -o a.md",
        "catan -c base -l 20 -f a.png",
        "catan -c base -f a.svg",
        "catan -c base -f a.pdf",
    ] {
        assert_survives(&home, &format!("{arguments} --force"), &[]);
    }
    assert_survives(&home, "init mod", &[]);
}

#[test]
fn a_later_save_clears_away_what_a_kill_left() {
    let home = Home::new();
    assert_survives(&home, "classic -o a.txt", &[]);
    let left = files(home.root()).into_keys().next().unwrap();
    home.output("classic -o a.txt");
    assert!(left.exists(), "another program may still be writing it");
    let yesterday = SystemTime::now() - Duration::from_secs(25 * 3600);
    fs::File::open(&left).unwrap().set_modified(yesterday).unwrap();
    home.output("classic -o b.txt");
    assert!(!left.exists());
}
