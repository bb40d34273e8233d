use std::fs;

use crate::home::{Home, Outcome};

#[test]
fn init_writes_content_that_checks_clean_and_never_overwrites() {
    let home = Home::new();
    home.output("init mod");
    assert!(home.output("check mod").ends_with("0 errors, 0 warnings\n"));
    assert_eq!(home.output("view --content mod"), home.output("view"));
    home.write("mod/FOVs/up.txt", "@").output("init mod");
    assert_eq!(fs::read(home.root().join("mod/FOVs/up.txt")).unwrap(), b"@");
}

#[test]
fn init_lays_no_notes_over_someone_elses_world() {
    let home = Home::new();
    home.write("mod/maps/World.TXT", "@").output("init mod");
    assert_eq!(fs::read_dir(home.root().join("mod/maps")).unwrap().count(), 1);
}

#[test]
fn check_reports_every_error_once() {
    let home = Home::new();
    home.write("FOVs/up.txt", "_?_\n@@_\n_")
        .write("materials/solid.txt", "ab")
        .write("maps/a.txt", "#")
        .write("maps/b.toml", "");
    home.write("animations/a.txt", "1\n1\n1\na").write("animations/a.toml", "dely = 5");
    let outcome = home.run("check");
    assert_eq!(
        (outcome.code, outcome.out.as_str()),
        (Some(1), "6 files: 6 errors, 0 warnings\n"),
        "{}",
        outcome.err
    );
    for place in ["up.txt:1:2", "up.txt:2:2", "up.txt:3:2", "solid.txt:1:2", "no b.txt", "`delay`?"]
    {
        assert_eq!(outcome.err.matches(place).count(), 1, "{place}: {}", outcome.err);
    }
}

#[test]
fn check_warns_of_likely_slips_and_still_succeeds() {
    let home = Home::new();
    home.write("maps/world.txt", "######\n#@#y>#\n####|#")
        .write("maps/world.toml", "[legend]\ny.role = 'red-key'\n'>'.role = 'exit'");
    home.write("materials/solid.txt", "#\nQ")
        .write("materials/walkable.txt", "i")
        .write("FOVs/left.txt", "_@");
    let outcome = home.run("check .");
    assert_eq!(outcome.code, Some(0), "{}", outcome.err);
    for words in [
        "walled in",
        "red key at 3,1",
        "exit at 4,1",
        "2 cells of floor",
        "material 'Q'",
        "mirror image of right.txt",
        "not walked on: |",
    ] {
        assert!(outcome.err.contains(words), "{words}: {}", outcome.err);
    }
}

#[test]
fn check_notices_a_row_that_lost_a_character_but_not_a_ragged_shape() {
    let home = Home::new();
    let said = |map| home.write("a.txt", map).run("check a.txt").err;
    assert!(said("#####\n#@ii#\n#ii#\n#iii#\n#####").contains("a.txt:3:5"));
    for map in ["#####\n#@ii#\n#iii \n#iii#\n#####", "###\n#@##\n#ii##\n#iii##\n######"] {
        assert!(!said(map).contains("this row"), "{map}");
    }
}

#[test]
fn check_notices_a_misnamed_mask() {
    let home = Home::new();
    home.write("rules/heist.toml", "[[kind]]\nname = 'a'\nmask = 'spy'\n[[floor]]\nname = 'b'");
    for name in ["rigth.txt", "up.txt.txt", "left", "SPY.txt", "notes.md"] {
        home.write(&format!("FOVs/{name}"), "@");
    }
    let Outcome { out, err, .. } = home.run("check");
    assert!(out.ends_with("0 errors, 3 warnings\n"), "{err}");
    assert!(
        ["right", "up", "left"].iter().all(|name| err.contains(&format!("`{name}.txt`?"))),
        "{err}"
    );
}

#[test]
fn check_knows_a_lone_file_by_what_it_holds() {
    let home = Home::new();
    for (name, text, words) in [
        ("a.txt", "0_0\n0_0", "no '@'"),
        ("b.txt", "2\n1\n2\nab\n", "frame 2"),
        ("settings.toml", "them = 1", "`theme`?"),
        ("c.json", "{", "damaged"),
    ] {
        let outcome = home.write(name, text).run(&format!("check {name}"));
        assert!(outcome.code == Some(1) && outcome.err.contains(words), "{name}: {}", outcome.err);
    }
}

#[cfg(unix)]
mod live {
    use rustix::process::Signal;

    use super::*;
    use crate::pty::Pty;

    #[test]
    fn a_running_game_follows_saves_and_outlasts_a_broken_one() {
        let home = Home::new();
        let mut pty = Pty::spawn(home.write("maps/world.txt", "@:::::::").command("explore"));
        pty.expect("@:::::::");
        pty.send("d");
        pty.expect(" 1,0");
        home.write("FOVs/new.tmp", "@__");
        fs::rename(home.root().join("FOVs/new.tmp"), home.root().join("FOVs/right.txt")).unwrap();
        pty.expect("Reloaded.");
        home.write("FOVs/right.txt", "@_?");
        pty.expect("right.txt:1:3");
        home.write("FOVs/right.txt", "@__").write("maps/world.txt", "@#,,,,,,");
        pty.until(|pty| pty.text().contains("@#") && !pty.text().contains("right.txt"));
        // The wall moved the player, who has not moved since, so taking it away puts them back.
        home.write("maps/world.txt", "@,,,,,,,");
        pty.expect(" 1,0");
    }

    #[test]
    fn a_running_game_follows_a_link_and_a_folder_that_is_made_again() {
        let home = Home::new();
        let path = |name: &str| home.root().join(name);
        home.write("elsewhere/b.txt", "@:::::::").write("mod/maps/other.txt", "@");
        std::os::unix::fs::symlink("../../elsewhere/b.txt", path("mod/maps/a.txt")).unwrap();
        let mut pty = Pty::spawn(home.command("--content mod explore a"));
        pty.expect("@:::::::");
        home.write("elsewhere/b.txt", "@,,,,,,,");
        pty.expect("@,,,,,,,");
        for (folder, map) in [("mod/maps", "@......."), ("mod", "@:::::::")] {
            fs::remove_dir_all(path(folder)).unwrap();
            pty.expect("there is no `a`");
            home.write("mod/maps/a.txt", map);
            pty.until(|pty| pty.text().contains(map) && !pty.text().contains("there is no `a`"));
        }
    }

    #[test]
    fn killing_the_editor_loses_no_work_that_is_seconds_old() {
        let home = Home::new();
        let mut pty = Pty::spawn(home.write("maps/a.txt", "iii").command("edit maps/a.txt"));
        pty.expect("commands");
        pty.send(" ");
        pty.until(|_| {
            fs::read_dir(home.root().join("data/duskcast/recovery")).is_ok_and(|files| {
                files.flatten().any(|file| file.path().extension() == Some("json".as_ref()))
            })
        });
        pty.signal(Signal::KILL);
        pty.exit_code();

        let mut pty = Pty::spawn(home.command("edit maps/a.txt"));
        pty.expect("Bring it back");
        pty.send("\r\x13");
        pty.expect("Saved");
        assert_eq!(fs::read(home.root().join("maps/a.txt")).unwrap(), b"i#i");
    }

    #[test]
    fn the_editor_notices_a_change_on_disk() {
        let home = Home::new();
        let mut pty = Pty::spawn(home.write("maps/a.txt", "iii").command("edit maps/a.txt"));
        pty.expect("commands");
        home.write("maps/a.txt", "xiiix");
        pty.expect("Read again");
        pty.send(" ");
        pty.expect("[unsaved]");
        home.write("maps/a.txt", "theirs");
        pty.expect("changed on disk too");
        pty.send("\x13");
        pty.expect("Replace it with mine");
    }
}
