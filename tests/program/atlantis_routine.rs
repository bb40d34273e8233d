//! An Atlantis game master's routine plays each month once, and loses nobody's work.

use std::fs;

use crate::atlantis::game;
use crate::home::Home;

impl Home {
    pub fn append(&self, name: &str, text: &str) -> &Self {
        self.write(name, self.read(name) + text)
    }

    fn is_at_turn(&self, turn: u32) -> bool {
        self.read("players.out").contains(&format!("TurnNumber: {turn}\n"))
    }
}

/// Stops a turn as it puts its files in place, at a `template.3` that is a pipe with no reader.
#[cfg(target_os = "linux")]
fn stop_turn_midway(home: &Home) {
    use rustix::fs::{CWD, FileType, Mode, mknodat};

    let pipe = home.root().join("template.3");
    fs::remove_file(&pipe).unwrap();
    mknodat(CWD, &pipe, FileType::Fifo, Mode::RWXU, 0).unwrap();
    home.assert_fails("atlantis turn", 1, &["template.3", "nothing reads this pipe"]);
    assert!(home.has("2/orders.3"));
    fs::remove_file(&pipe).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_retry_finishes_a_stopped_turn_and_stops_whatever_has_been_run_between() {
    for between in ["--version", "atlantis check mail", "atlantis edit script", "atlantis map geo"]
    {
        let (home, orders) = game("turn");
        home.write("orders.3", orders("claim 100")).write("mail", "").write("script", "help");
        stop_turn_midway(&home);
        home.append("players.out", "Faction: new\nName: Late\n").output(between);

        let said = home.output("atlantis turn");
        assert!(said.starts_with("Turn 2, February") && said.contains("was cut short"), "{said}");
        assert!(home.is_at_turn(2) && home.read("report.3").contains("Claims $100."));
        assert!(home.output("atlantis turn").starts_with("Turn 3, March, Year 1. Players: 2."));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_turn_that_could_not_say_it_was_done_is_not_followed_by_another() {
    let (home, orders) = game("turn");
    let full = fs::File::create("/dev/full").unwrap();
    assert!(!home.command("atlantis turn").stdout(full).output().unwrap().status.success());
    home.write("orders.3", orders("claim 1"));
    let outcome = home.run("atlantis turn --expect 3");
    assert!(outcome.out.contains("orders.3 came too late"), "{}", outcome.out);
    assert!(outcome.code == Some(1) && outcome.err.contains("only finished turn 2"));
    assert!(home.is_at_turn(2) && home.has("orders.3"));
}

#[test]
fn expect_runs_that_turn_and_no_other() {
    let (home, _) = game("turn");
    home.assert_fails("atlantis turn --expect 3", 1, &["not due yet: the next is turn 2"]);
    home.output("atlantis turn --expect 2");
    home.assert_fails("atlantis turn --expect 2", 1, &["turn 2 has been run already"]);
    assert!(home.is_at_turn(2));
}

#[test]
fn run_undoes_no_month_that_turn_ran() {
    let (home, orders) = game("turn");
    home.write("orders.3", orders("name unit Kept")).output("atlantis turn");
    home.assert_fails("atlantis run", 1, &["run turn 2 again", "--force"]);
    fs::rename(home.root().join("game.out"), home.root().join("aside")).unwrap();
    home.assert_fails("atlantis run", 1, &["run turn 2 again"]);
    fs::rename(home.root().join("aside"), home.root().join("game.out")).unwrap();
    home.rename_outputs().output("atlantis run");
    assert!(home.is_at_turn(3) && home.read("report.3").contains("* Kept"));
}

#[test]
fn run_keeps_a_sign_up_in_the_players_file_that_it_replaces() {
    let (home, _) = game("run");
    let sign_up = "Faction: new\nName: Late\n";
    let first = home.read("players.out");
    home.append("players.out", sign_up).output("atlantis run");
    assert_eq!(home.read("players.out"), first + sign_up);

    // A script that copies has the sign-up in both files, and it joins once.
    home.write("game.in", home.read("game.out")).write("players.in", home.read("players.out"));
    assert!(home.output("atlantis run").contains("Players: 2."));
    assert!(!home.read("players.out").contains("Faction: new"));
}

#[test]
fn what_edit_changed_is_not_dropped_unasked() {
    let (home, _) = game("turn");
    home.write("script", "faction 3 give 7").output("atlantis edit script");
    let edited = home.read("game.out");
    home.assert_fails("atlantis rerun", 1, &["what `edit` has changed"]);
    home.output("atlantis rerun --force");
    assert!(home.read("1/replaced/game.out") == edited);

    home.rename_outputs().output("atlantis edit script");
    home.assert_fails("atlantis run", 1, &["what `edit` has changed"]);
    home.output("atlantis turn");
    home.output("atlantis rerun");
    // It began with 5050, and its leader cost 20 in upkeep.
    assert!(home.read("report.3").contains("Unclaimed silver: 5037."));
}

#[test]
fn a_rerun_carries_over_what_was_edited_since_even_with_the_game_damaged_or_gone() {
    for damage in ["none", "cut", "gone"] {
        let (home, orders) = game("turn");
        home.write("orders.3", orders("name faction Wrong")).output("atlantis turn");
        home.write("2/orders.3", orders("address ada@example.org"));
        let sign_up = "Reward: 9\nFaction: new\nName: Late\n";
        home.write("players.out", home.read("players.out").replace(": pw", ": new") + sign_up);
        match damage {
            "cut" => home.write("game.out", "{").assert_fails("atlantis turn", 1, &["rerun"]),
            "gone" => fs::remove_file(home.root().join("game.out")).unwrap(),
            _ => {}
        }
        home.output("atlantis rerun");
        let players = home.read("players.out");
        assert!(players.contains("Email: ada@example.org\nPassword: new\n"), "{players}");
        assert!(players.ends_with(sign_up) && home.is_at_turn(2), "{players}");
        assert!(damage != "none" || players.contains("Name: Ada (3)"), "{players}");
        assert!(home.output("atlantis turn").contains("Players: 2."));
    }
}

#[test]
fn an_early_turn_is_run_again_only_by_force_and_nothing_since_is_lost() {
    let (home, orders) = game("turn");
    home.append("players.out", "Faction: new\nName: Bob\n").output("atlantis turn");
    home.write("orders.3", orders("claim 3"));
    let before = home.read("game.out");
    home.assert_fails("atlantis rerun 1", 1, &["from turn 2 to turn 1", "--force"]);
    assert!(home.read("game.out") == before && home.has("2"));

    home.output("atlantis rerun 1 --force");
    assert!(home.is_at_turn(1) && home.read("players.out").ends_with("Faction: new\nName: Bob\n"));
    assert!(home.read("1/replaced/game.out") == before && home.has("2-undone/report.4"));
    assert!(!home.has("orders.3") && home.read("1/replaced/orders.3") == orders("claim 3"));
}

#[test]
fn an_edit_of_the_wrong_players_file_is_kept_and_named() {
    let (home, _) = game("turn");
    let said = home.append("players.in", "Faction: new\nName: Astray\n").output("atlantis turn");
    assert!(said.contains("players.in was unlike"), "{said}");
    assert!(home.read("2/replaced/players.in").contains("Astray"));
    assert!(!home.output("atlantis turn").contains("players.in"));
}

#[test]
fn articles_outlast_every_command_and_there_is_one_newspaper() {
    let (home, orders) = game("run");
    let articles = ["times.2", "times.4", "times.4711"];
    for name in articles {
        home.write(name, name);
    }
    home.append("times.1", "A notice from the game master\n").rename_outputs();
    for (command, unit_does, newspaper) in [
        ("run", "work", "times.1000002"),
        ("run", "quit pw", "times.1000002"),
        ("turn", "", "times.3"),
        ("turn", "", "times.1000004"),
        ("rerun", "", "times.1000004"),
    ] {
        home.write("orders.3", orders(unit_does)).output(&format!("atlantis {command}"));
        assert!(articles.iter().all(|name| home.read(name) == *name));
        assert!(
            home.read("times.1").contains("A notice") && home.read(newspaper).contains("Times")
        );
        let names = fs::read_dir(home.root()).unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(names.filter(|name| name.to_string_lossy().starts_with("times.")).count(), 5);
    }
    assert!(home.read("4/times.4").contains("April, Year 1"));
}

#[test]
fn a_players_file_that_could_be_misread_stops_the_turn() {
    let (home, _) = game("turn");
    let players = home.read("players.out");
    let line = players.lines().count() + 1;
    for (added, cause) in [
        (&b"Password: cy\n"[..], "`Password` is given twice"),
        (b"Faction: three\n", "must be a number"),
        (b"; Ren\xe9\n", "save it as UTF-8"),
    ] {
        home.write("players.out", [players.as_bytes(), added].concat());
        home.assert_fails("atlantis turn", 1, &[cause, &format!("players.out:{line}:")]);
        assert!(!home.has("2"));
    }
}

#[test]
fn orders_under_another_name_are_used_once_or_named() {
    let (home, orders) = game("turn");
    home.write("orders.3 (1).eml", orders("claim 11")).write("orders.3.bak", orders("claim 12"));
    let said = home.output("atlantis turn");
    assert!(said.contains("orders.3 (1).eml was taken for orders.3"), "{said}");
    assert!(said.contains("orders.3.bak was not used"), "{said}");
    assert!(home.read("report.3").contains("Claims $11."));

    home.write("Orders.3.txt", orders("claim 13")).write("orders.03", orders("claim 14"));
    home.assert_fails("atlantis turn", 1, &["Orders.3.txt and orders.03 could each be"]);
    let said = home.write("orders.3", orders("claim 15")).output("atlantis turn");
    assert!(said.contains("orders.03 was not used, since there is orders.3"), "{said}");
    assert!(home.read("report.3").contains("Claims $15.") && home.has("3/orders.03"));
    assert!(home.output("atlantis turn").contains("No orders from: 3."));
}

#[test]
fn orders_and_reports_are_read_out_of_mail() {
    let (home, orders) = game("turn");
    let head = "From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\
                Content-Transfer-Encoding: quoted-printable\n\n";
    let mail = format!("{head}{}", orders("name unit S=C3=B6=\nren"));
    home.write("orders.3", mail).output("atlantis turn");
    let report = home.read("report.3");
    assert!(report.contains("* Sören (") && !report.contains("Errors"));

    let encoded = report.replace('=', "=3D").replace("Report For", "Rep=\nort For");
    home.write("may.eml", format!("{head}{encoded}"));
    assert!(home.output("check may.eml").contains("0 errors"));
    home.write("may.eml", format!("{head}{}", &encoded[..encoded.find("* S").unwrap()]));
    assert!(home.run("check may.eml").err.contains("may have been cut short"));
}

#[test]
fn a_players_file_that_is_edited_after_run_is_named_and_not_filed_as_that_turns() {
    let (home, _) = game("run");
    let as_run = home.read("players.in");
    let said = home.append("players.in", "Faction: new\nName: Astray\n").output("atlantis turn");
    assert!(said.contains("was not used. It is kept as 2/replaced/players.in"), "{said}");
    assert!(home.read("2/replaced/players.in").contains("Astray"));
    assert_eq!(home.read("1/players.in"), as_run);
}

#[test]
fn each_summary_names_the_people_who_have_no_password() {
    let (home, _) = game("turn");
    home.append(
        "players.out",
        "Faction: new\nFaction: new\nComputer: 1\nFaction: new\nPassword:\n",
    );
    for _ in 0..2 {
        let said = home.output("atlantis turn");
        assert!(said.contains("No password, so anyone can send orders for: 4 and 6.\n"), "{said}");
    }
}

#[test]
fn an_edit_that_left_no_mark_is_not_dropped_unasked() {
    for (first, again) in [("turn", "atlantis rerun"), ("run", "atlantis run")] {
        let (home, _) = game(first);
        fs::remove_file(home.root().join(".duskcast-played")).unwrap();
        home.output(again);

        home.write("script", "faction 3 give 500").output("atlantis edit script");
        let unmarked = home.read("game.out").replace(r#","is_amended":true"#, "");
        home.write("game.out", &unmarked).assert_fails(again, 1, &["may hold", "--force"]);
        assert!(home.read("game.out") == unmarked);
        home.output(&format!("{again} --force"));
    }
}

#[test]
fn comments_in_the_players_file_outlast_turns_and_reruns() {
    let (home, _) = game("turn");
    let comments = "; paid up until May\n#Faction: new\n#Name: Cy\n#Faction: new\n";
    home.append("players.out", comments);
    for command in ["atlantis turn", "atlantis turn", "atlantis rerun"] {
        home.output(command);
        let players = home.read("players.out");
        assert!(players.ends_with(&format!("Battle: na\n{comments}")), "{players}");
    }
}

#[test]
fn a_block_that_is_taken_out_of_the_players_file_is_remarked_on() {
    let (home, _) = game("turn");
    let players = home.read("players.out");
    home.write("players.out", players.split_once("Faction: 3").unwrap().0);
    assert!(home.output("atlantis turn").contains("but still in the game: 3."));
}

#[test]
fn a_template_that_is_edited_in_place_leaves_the_filed_one() {
    let (home, _) = game("turn");
    let template = home.read("template.3");
    fs::write(home.root().join("template.3"), "mine").unwrap();
    assert_eq!(home.read("1/template.3"), template);
}

#[test]
fn a_map_is_replaced_unasked_only_if_nobody_has_changed_it() {
    let (home, _) = game("turn");
    for (command, name) in [("atlantis map geo m.txt", "m.txt"), ("atlantis map json m", "m")] {
        home.output(command);
        home.write("script", format!("region 0,0 name {}", name.len()))
            .output("atlantis edit script");
        home.output(command);
        home.append(name, "a note\n").assert_fails(command, 1, &["--force"]);
    }
}

#[test]
fn a_missing_game_is_reported_with_the_command_that_makes_it_again() {
    for (first, again) in [("turn", "atlantis rerun"), ("run", "atlantis run")] {
        let (home, _) = game(first);
        fs::remove_file(home.root().join("game.out")).unwrap();
        home.assert_fails("atlantis turn", 1, &["game.out of turn 1 is missing", again]);
        home.output(again);
        assert!(home.output("atlantis turn").starts_with("Turn 2,"));
    }
}

#[test]
fn a_file_that_holds_orders_is_named_and_a_folder_or_an_answer_is_not() {
    let (home, orders) = game("turn");
    fs::create_dir(home.root().join("orders-2024")).unwrap();
    home.write("ada.txt", orders("work")).write("notes.txt", "#atlantis is fun");
    home.output("atlantis check ada.txt answer");
    let said = home.output("atlantis turn");
    let remarks: Vec<_> = said.lines().skip(1).collect();
    assert_eq!(
        remarks,
        ["No orders from: 3.", "ada.txt was not used: orders must be called orders.N."]
    );
    assert!(home.has("orders-2024"));

    home.write("Orders.3.txt", home.read("answer").replace("work", "tax"));
    home.assert_fails("atlantis check ada.txt Orders.3.txt", 1, &["--force"]);
}

#[test]
fn of_two_mails_the_later_is_obeyed_unless_its_password_is_wrong() {
    let (home, orders) = game("turn");
    let mail = |claim, password| {
        let orders = orders(claim).replace("pw", password);
        format!("From ada@example.org Sat Jan  3 01:05:34 2026\nSubject: orders\n\n{orders}\n")
    };
    for (older, newer, obeyed) in [("pw", "pw", 2), ("typo", "pw", 2), ("pw", "typo", 1)] {
        home.write("orders.3", mail("claim 1", older) + mail("claim 2", newer).as_str());
        home.output("atlantis turn");
        assert!(home.read("report.3").contains(&format!("Claims ${obeyed}.")), "{older} {newer}");
    }
}
