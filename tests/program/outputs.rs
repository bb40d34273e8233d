//! The one rule for every file that a command writes.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::home::Home;

const BY_HAND: &str = "made by hand\n";
const CLASSIC: &str = "classic --width 30 --height 20";

/// Each command that draws or reports, with the file that it writes.
const REPORTS: [(&str, &str); 24] = [
    ("anim export candle -o", "a.gif"),
    ("anim export candle -o", "a.cast"),
    ("anim export candle -o", "a.png"),
    ("anim export candle -o", "a.ans"),
    ("anim export candle -o", "a.xp"),
    ("map export maps/room.txt -o", "room.png"),
    ("map export maps/room.txt -o", "room.ans"),
    ("map export maps/room.txt -o", "room.xp"),
    ("map export maps/room.txt -o", "room.tmx"),
    ("map export maps/room.txt -o", "room.tmj"),
    ("classic --width 30 --height 20 -o", "town.png"),
    ("crawl world --size 24 -o", "world.svg"),
    ("crawl book --size 8 -o", "book.pdf"),
    ("crawl book --size 8 -o", "book.html"),
    ("crawl book --size 8 -o", "book.md"),
    ("catan -c base -l 20 -f", "../board.pdf"),
    ("catan -c base -l 20 -f", "../board.png"),
    ("atlantis genrules -o", "rules.html"),
    ("atlantis map geo", "geo.txt"),
    ("atlantis map geo", "geo.svg"),
    ("atlantis map json", "world.json"),
    ("atlantis map hex", "hexes.json"),
    ("atlantis map cities", "cities.map"),
    ("atlantis check orders.3", "answer"),
];

fn read(home: &Home, name: &str) -> Vec<u8> {
    fs::read(home.root().join(name)).unwrap()
}

fn furnished() -> Home {
    let home = Home::new();
    home.output("atlantis new --width 16 --height 16 --seed 1");
    home.write("maps/room.txt", "###\n#@#\n###\n").write("orders.3", "; mine\n#atlantis 3\n#end\n");
    home.write("output/.keep", "");
    home
}

#[test]
fn no_picture_or_report_replaces_a_persons_file_unasked() {
    let home = furnished();
    for (command, name) in REPORTS {
        let file = name.trim_start_matches("../");
        let outcome = home.write(file, BY_HAND).run(&format!("{command} {name}"));
        assert!(outcome.code == Some(1) && outcome.err.contains("--force"), "{}", outcome.err);
        assert_eq!(read(&home, file), BY_HAND.as_bytes(), "{command}");

        home.output(&format!("--force {command} {name}"));
        assert_ne!(read(&home, file), BY_HAND.as_bytes(), "{command}");
    }
}

#[test]
fn another_picture_or_report_of_the_same_kind_replaces_the_last() {
    let home = furnished();
    home.write("b.txt", "1\n1\n1\nx\n").write("orders.4", "#atlantis 4\nunit 1\nfly\n#end\n");
    for (first, second, file) in [
        ("anim export candle -o a.gif", "anim export b.txt -o a.gif", "a.gif"),
        ("anim export candle -o a.cast", "anim export b.txt -o a.cast", "a.cast"),
        ("anim export candle -o a.png", "map export room -o a.png", "a.png"),
        ("catan -c base -l 20 --seed 1 -f a.pdf", "catan -c six -l 20 -f a.pdf", "output/a.pdf"),
        ("atlantis map geo a.svg", "atlantis map lair a.svg", "a.svg"),
        ("atlantis map geo a.txt", "atlantis map lair a.txt", "a.txt"),
        ("atlantis genrules -o a.html", "atlantis genrules --rules isles -o a.html", "a.html"),
        ("atlantis check orders.3 answer", "atlantis check orders.4 answer", "answer"),
    ] {
        home.output(first);
        let before = read(&home, file);
        home.output(second);
        assert_ne!(read(&home, file), before, "{second}");
    }
}

#[test]
fn a_rule_book_with_house_rules_added_is_someones_work() {
    let home = Home::new();
    home.output("atlantis genrules -o rules.html");
    let book = String::from_utf8(read(&home, "rules.html")).unwrap();
    home.write("rules.html", book.replacen("<nav>", "<p>No spying.<nav>", 1));
    home.assert_fails("atlantis genrules -o rules.html", 1, &["rules.html", "--force"]);
}

#[test]
fn a_map_or_an_animation_is_replaced_only_by_its_like_or_by_force() {
    let home = Home::new();
    home.write("frame.txt", "ab\n");
    for command in
        [&format!("{CLASSIC} --seed 1"), "anim export candle", "anim import frame.txt --delay 9"]
    {
        for file in ["a.txt", "a.toml"] {
            home.write(file, BY_HAND);
            home.assert_fails(&format!("{command} -o a.txt"), 1, &[file, "--force"]);
            assert_eq!(read(&home, file), BY_HAND.as_bytes());
            home.output(&format!("{command} -o a.txt --force"));
            home.output(&format!("{command} -o a.txt"));
        }
    }
}

#[test]
fn orders_are_never_taken_for_an_earlier_answer() {
    let home = furnished();
    home.write("orders.4", "#atlantis 4 \"sesame\"\n#end\n\nNo errors found.\n");
    home.assert_fails("atlantis check orders.3 orders.4", 1, &["orders.4"]);
}

#[test]
fn an_extension_that_we_do_not_write_is_refused() {
    let home = furnished();
    for command in [
        "classic -o t.tmx",
        "classic -o t.txt --to gif",
        "crawl world -o a.jpg",
        "atlantis genrules -o players.out",
        "atlantis map geo a.jpg",
        "atlantis map cities a.png",
        "atlantis map hex a.svg",
        "atlantis map json a.png",
    ] {
        home.assert_fails(command, 2, &["error", "help"]);
    }
}

#[test]
fn force_is_refused_where_it_would_do_nothing() {
    let home = Home::new();
    for command in ["init mod --force", "--force view", "atlantis new --force"] {
        home.assert_fails(command, 2, &["--force"]);
    }
}

#[test]
fn a_dash_is_standard_output_and_holds_nothing_else() {
    let home = furnished();
    for (command, opening) in [
        ("anim export candle -o - --to gif", &b"GIF89a"[..]),
        ("map export room -o -", b"\x89PNG"),
        ("crawl world --size 24 -o - --to svg", b"<svg"),
        ("catan -c base -f - --to pdf", b"%PDF"),
        ("classic -o -", b"####"),
        ("atlantis genrules -o -", b"<!doctype"),
        ("atlantis check orders.3 -", b"; mine"),
    ] {
        let output = home.command(command).output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(opening), "{command}");
    }
    assert!(!home.root().join("-").exists() && !home.root().join("-.toml").exists());
    home.assert_fails("classic -o - --format json", 2, &["standard output"]);
}

#[test]
fn a_dash_is_standard_input() {
    let home = Home::new();
    let piped = |arguments: &str, input: &str| {
        let mut command = home.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    };
    assert_eq!(piped("anim import - -o -", "ab\n"), "1\n1\n2\nab\n");
    assert_eq!(piped("anim frame - 1", "1\n1\n2\nab\n"), "ab\n");
    assert_eq!(piped("view - --format json", "@\n"), "{\"seen\":[[0,0]]}\n");

    let mission = r#"{"Missions": [{"Type": "Classic", "Width": 12, "Height": 9}]}"#;
    assert_eq!(piped("classic --mission -", mission).len(), (12 + 1) * 9);
    let board = "catan --seed 1 --no-image --format json -c";
    let base = include_str!("../../rules/catan-base.json");
    assert_eq!(piped(&format!("{board} -"), base), home.output(&format!("{board} base")));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use rustix::fs::{CWD, Mode, mkfifoat};

    use super::*;

    #[test]
    fn a_pipe_is_written_through_and_stays_a_pipe() {
        let home = Home::new();
        let pipe = home.root().join("pipe");
        mkfifoat(CWD, &pipe, Mode::RUSR | Mode::WUSR).unwrap();
        let mut writer = home.command(&format!("{CLASSIC} --seed 1 -o pipe")).spawn().unwrap();
        assert_eq!(fs::read_to_string(&pipe).unwrap(), home.output(&format!("{CLASSIC} --seed 1")));
        assert!(writer.wait().unwrap().success());
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
        assert!(!pipe.with_extension("toml").exists());
    }

    #[test]
    fn a_replaced_file_keeps_its_mode_and_a_link_stays_a_link() {
        let home = Home::new();
        symlink("real.gif", home.root().join("link.gif")).unwrap();
        home.output("anim export candle --frame 1 -o link.gif");
        let real = home.root().join("real.gif");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        home.output("anim export candle --frame 2 -o link.gif");
        assert!(home.root().join("link.gif").is_symlink());
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
