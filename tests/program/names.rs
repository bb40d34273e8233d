//! Escape codes, markup and `../`, in every name that a user can supply.

use std::fs;

use crate::home::Home;

/// Sets a terminal's title, clears it, and turns the text round.
const CODES: &str = "\x1b]0;x\x07\x1b[2J\u{9b}2J\u{202e}";
const ESCAPED: &str = r"\u001b]0;x\u0007\u001b[2J\u009b2J\u202e";
const BOARD: &str = include_str!("../fixtures/v1/catan.json");

#[track_caller]
fn assert_harmless(what: &str, written: &str) {
    let codes = ["\x1b]", "\x07", "\x1b[2J", "\u{9b}", "\u{202e}"];
    assert!(!codes.iter().any(|code| written.contains(code)), "{what}: {written:?}");
}

#[track_caller]
fn assert_quiet(home: &Home, arguments: &str, code: i32) {
    let outcome = home.run(arguments);
    assert_eq!(outcome.code, Some(code), "{arguments:?}: {}", outcome.err);
    assert_harmless(arguments, &(outcome.out + outcome.err.as_str()));
}

/// A mod with the codes in every name that its files can hold.
fn hostile_mod() -> Home {
    let home = Home::new();
    let name = format!("\"n{ESCAPED}\"");
    let notes = format!(
        "name = {name}\nwelcome = {name}\n[[area]]\nname = {name}\nfrom = [0, 0]\nto = [1, 0]\n\
         [[sign]]\nat = [1, 0]\ntext = {name}\n[[item]]\nname = {name}\ntext = {name}\nat = [0, 0]\n\
         [legend]\n':' = {{ name = {name} }}"
    );
    home.write("maps/world.txt", "@::#:").write("maps/world.toml", notes);
    home.write("rules/classic.toml", format!("[preset.{name}]\nabout = {name}\nwidth = 1"));
    home.write("rules/heist.toml", format!("[[floor]]\nname = {name}\nprize = {name}"));
    home.write(
        "m.json",
        format!(r#"{{"Missions": [{{"Type": "Classic", "Title": {name}}}, {{"Type": {name}}}]}}"#),
    );
    home
}

#[test]
fn codes_in_the_name_of_something_missing_are_not_printed() {
    let home = Home::new();
    for command in [
        "view",
        "view --content",
        "check",
        "heist --map",
        "--intro",
        "anim frame 1",
        "anim import -o a.txt",
        "map import -o a.txt",
        "classic --preset",
        "classic --mission",
        "catan -c",
    ] {
        let arguments = match command.strip_suffix(" 1") {
            Some(command) => format!("{command} {CODES} 1"),
            None => format!("{command} {CODES}"),
        };
        assert_quiet(&home, &arguments, 1);
    }
}

#[test]
fn codes_in_the_names_in_files_are_not_printed() {
    let home = hostile_mod();
    for (arguments, code) in [
        ("view", 0),
        ("check . m.json", 0),
        ("classic --mission rules/classic.toml:6", 0),
        ("classic --preset unknown", 1),
        ("classic --mission m.json", 0),
        ("classic --mission m.json:2", 1),
    ] {
        assert_quiet(&home, arguments, code);
    }
    home.write("a.json", BOARD.replace("IslandCount", ESCAPED).replace("wheat_count", ESCAPED));
    assert_quiet(&home, "catan -c a.json", 1);
    home.write("b.json", format!(r#"{{"format": "{ESCAPED}", "version": 1, "state": 0}}"#));
    assert_quiet(&home, "check b.json", 1);
    home.write("config/duskcast/settings.toml", format!("[keys]\n\"{ESCAPED}\" = \"{ESCAPED}\""));
    assert_quiet(&home, "view", 1);
}

#[test]
fn a_name_in_a_mod_cannot_reach_outside_its_folder() {
    let home = Home::new();
    home.write("secret.txt", "@__").write("mod/FOVs/up.txt", "@");
    home.write("mod/rules/heist.toml", "[[kind]]\nname = 'spy'\nmask = '../../secret'");
    home.assert_fails(
        "heist simulate --content mod",
        1,
        &["there is no ../../secret.txt in FOVs/"],
    );
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::pty::Pty;

    /// Presses each of `keys` once its words are on the screen, and leaves.
    #[track_caller]
    fn assert_scene_is_quiet(home: &Home, arguments: &str, keys: &[(&str, &str)]) {
        let mut pty = Pty::spawn(home.command(arguments));
        for (words, keys) in keys {
            pty.expect(words);
            pty.send(keys);
        }
        pty.signal(rustix::process::Signal::TERM);
        assert_eq!(pty.exit_code(), Some(0), "{arguments:?}: {}", pty.text());
        assert_harmless(arguments, &String::from_utf8_lossy(&pty.received));
    }

    #[test]
    fn codes_in_the_names_of_files_are_not_printed() {
        let home = Home::new();
        home.write(&format!("rules/catan-{CODES}.json"), BOARD);
        for arguments in [
            format!("init {CODES}"),
            format!("classic --seed 1 --width 30 --height 9 -o maps/{CODES}.txt"),
            format!("view {CODES}"),
            format!("map export {CODES} -o {CODES}.png"),
            format!("anim export candle -o animations/{CODES}.txt"),
            format!("catan -c {CODES} -f {CODES}.svg"),
            "check".to_owned(),
        ] {
            assert_quiet(&home, &arguments, 0);
        }
        assert_scene_is_quiet(
            &home,
            &format!("edit maps/{CODES}.txt"),
            &[("commands", "s \x13"), ("Saved", "")],
        );
        assert_scene_is_quiet(&home, "edit", &[("New map", "")]);
        assert_scene_is_quiet(&home, "catan", &[("base", "o"), ("a file", "")]);
    }

    #[test]
    fn codes_in_a_mod_or_a_save_do_not_reach_the_terminal() {
        let home = hostile_mod();
        assert_scene_is_quiet(&home, "explore", &[("? keys", "i"), ("Inventory", "")]);
        assert_scene_is_quiet(&home, "lab", &[("Map lab", "p"), ("Presets", "")]);
        assert_scene_is_quiet(&home, "heist", &[("n?]0", "")]);
        let save = include_str!("../fixtures/v1/heist.json");
        let save = ["The Lodge", "guest book"]
            .iter()
            .fold(save.to_owned(), |save, name| save.replace(name, ESCAPED));
        assert_scene_is_quiet(
            home.write("data/duskcast/heist.json", save),
            "heist",
            &[("goes on", "")],
        );
    }

    #[test]
    fn codes_in_a_refused_argument_are_not_printed() {
        let home = Home::new();
        for command in ["", "view --facing", "--seed"] {
            let mut pty = Pty::spawn(home.command(&format!("{command} {CODES}")));
            assert_eq!(pty.exit_code(), Some(2));
            assert_harmless(command, &String::from_utf8_lossy(&pty.received));
        }
    }

    #[test]
    fn markup_in_a_name_does_not_get_into_a_picture() {
        let home = Home::new();
        let name = "<script>&\"'";
        home.write(&format!("{name}.json"), BOARD);
        home.output(&format!("catan -c {name}.json -f {name}.svg"));
        let svg = fs::read_to_string(home.root().join(format!("output/{name}.svg"))).unwrap();
        assert!(svg.contains("<svg") && !svg.contains("<script"));
    }

    #[test]
    fn a_new_document_cannot_be_named_out_of_its_folder() {
        let home = Home::new();
        let mut pty = Pty::spawn(home.write("maps/a.txt", "@").command("edit"));
        pty.expect("New map");
        let row = pty.text().lines().position(|line| line.contains("New map")).unwrap();
        pty.send(&format!("\x1b[<0;10;{}M", row + 1));
        pty.expect("Name");
        pty.send("../out\r");
        pty.expect("A name");
    }
}
