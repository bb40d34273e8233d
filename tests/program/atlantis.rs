//! Atlantis, as a game master runs it.

use std::fs;

use crate::home::Home;

impl Home {
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root().join(name)).expect(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.root().join(name).exists()
    }

    /// What a game master's own script does between turns.
    pub fn rename_outputs(&self) -> &Self {
        for name in ["game", "players"] {
            let path = self.root().join(name);
            fs::rename(path.with_extension("out"), path.with_extension("in")).unwrap();
        }
        self
    }
}

/// A game with one player, after its first turn, and orders for that player's leader.
pub fn game(first_turn: &str) -> (Home, impl Fn(&str) -> String) {
    let home = Home::new();
    assert!(home.output("atlantis new --width 16 --height 16 --seed 1").contains("ocean"));
    home.write("players.out", home.read("players.out") + "Faction: new\nName: Ada\nPassword: pw\n");
    if first_turn == "run" {
        home.rename_outputs();
    }
    home.output(&format!("atlantis {first_turn}"));
    let unit =
        home.read("template.3").lines().find(|line| line.starts_with("unit ")).unwrap().to_owned();
    (home, move |orders: &str| format!("#atlantis 3 \"pw\"\n{unit}\n{orders}\n#end\n"))
}

#[test]
fn run_changes_no_input_and_the_same_inputs_give_the_same_bytes() {
    let (home, orders) = game("run");
    home.assert_fails("atlantis new --width 8 --height 8", 1, &["a game here already"]);
    home.rename_outputs().write("orders.3", orders("move n")).write("orders.9", "");
    let all = |names: [&str; 3]| names.map(|name| home.read(name));
    let inputs = ["game.in", "players.in", "orders.3"];
    let outputs = ["game.out", "report.1", "report.3.json"];
    let before = all(inputs);
    assert!(home.output("atlantis run --json").contains("orders.9 was not used"));
    let first = all(outputs);
    home.output("atlantis run --json");
    assert!(
        all(inputs) == before
            && all(outputs) == first
            && home.read("times.2").contains("February, Year 1")
    );
    home.write("players.in", home.read("players.out")).assert_fails(
        "atlantis run",
        1,
        &["game.in is stale"],
    );
}

#[test]
fn turn_files_each_turn_and_uses_its_orders_once() {
    let (home, orders) = game("turn");
    home.write("orders.3", orders("claim 100")).output("atlantis turn");
    assert!(home.output("atlantis turn").contains("No orders from: 3."));
    assert!(
        home.read("2/report.3").contains("Claims $100.")
            && !home.read("report.3").contains("Claims $100.")
    );
    assert!(
        ["1/game.in", "1/report.3", "2/orders.3", "3/times.3"].iter().all(|name| home.has(name))
    );
    assert!(
        !home.has("orders.3")
            && !home.has("times.2")
            && home.read("players.in").contains("TurnNumber: 2")
    );
}

#[test]
fn turn_takes_over_from_run_without_using_the_old_orders_again() {
    let (home, orders) = game("run");
    home.rename_outputs().write("orders.3", orders("claim 100")).output("atlantis run");
    assert!(home.output("atlantis turn").contains("orders.3 was last turn's"));
    assert!(
        home.has("2/orders.3")
            && home.has("2/game.in")
            && !home.read("report.3").contains("Claims $100.")
    );
}

#[test]
fn a_rerun_says_so_and_keeps_what_it_replaces() {
    let (home, orders) = game("turn");
    home.write("orders.3", orders("claim 100\nmove s")).output("atlantis turn");
    let report = home.read("report.3");
    let game = home.read("game.out");
    home.output("atlantis rerun");
    let notice =
        "This turn has been run again. This report replaces the one that was\n  sent before.\n\n";
    assert_eq!(
        home.read("report.3").split_once(notice).map(|(a, b)| format!("{a}{b}")),
        Some(report.clone())
    );
    assert!(home.read("game.out") == game && home.read("2/replaced/report.3") == report);

    home.output("atlantis turn");
    home.write("2/orders.3", orders("claim 7"));
    assert!(home.output("atlantis rerun 2 --force").contains("back at turn 2"));
    assert!(
        home.read("report.3").contains("Claims $7.")
            && home.has("3-undone/report.3")
            && home.has("2/replaced-2/game.out")
    );
    home.assert_fails("atlantis rerun 9", 1, &["turn 9 is not filed"]);
}

#[test]
fn a_rerun_that_cannot_be_made_leaves_the_coming_orders() {
    let (home, orders) = game("run");
    home.rename_outputs().write("orders.3", orders("work"));
    home.assert_fails("atlantis rerun", 1, &["turn 1 is not filed"]);
    assert!(home.has("orders.3"));
}

#[test]
fn no_order_file_stops_a_turn() {
    let (home, orders) = game("turn");
    let junk: Vec<u8> = (0..9000_u32).map(|it| (it * it / 7) as u8).collect();
    let files = [
        junk,
        vec![b'x'; 9 << 20],
        orders(&"form 1\n".repeat(50)).into(),
        orders("claim 1e99").into(),
    ];
    for file in files {
        home.write("orders.3", file).output("atlantis turn");
        assert!(home.read("report.3").contains("Errors during turn:"));
    }
    assert!(home.write("orders.3", "\n").output("atlantis turn").contains("No orders from: 3."));
}

#[test]
fn orders_read_the_same_from_windows() {
    let (home, orders) = game("turn");
    let text = orders("name unit \"Zoë\"").replace('\n', "\r\n");
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let narrow = text.replace("\"Z", "\u{93}Z").chars().map(|c| c as u8).collect::<Vec<_>>();
    for file in [wide, narrow] {
        home.write("orders.3", orders("name unit Other")).output("atlantis turn");
        home.write("ORDERS.3", file).output("atlantis turn");
        assert!(
            home.read("report.3").contains("* Zoë (") && !home.read("report.3").contains("Errors")
        );
    }
}

#[test]
fn check_answers_a_player_with_0_and_an_author_with_1() {
    let (home, orders) = game("turn");
    home.write("good", orders("work"))
        .write("bad", orders("wrok\nunit 1"))
        .write("stranger", orders("").replace("pw", "x"));
    assert!(home.output("atlantis check good").ends_with("No errors found.\n"));
    assert!(home.output("atlantis check stranger --against-game").contains("password"));
    home.output("atlantis check bad answer --against-game");
    let answer = home.read("answer");
    assert!(
        answer.contains("WORK? ***\nwrok\n*** Error: 1 is not your unit.")
            && answer.ends_with("2 errors found!\n")
    );
    let outcome = home.run("check bad good game.out players.out report.3");
    assert!(
        outcome.code == Some(1)
            && outcome.err.contains("bad:3:1")
            && outcome.out.contains("5 files: 1 error")
    );
}

#[test]
fn edit_map_and_genrules_use_the_game_in_the_folder() {
    let home = Home::new();
    home.write("mine.toml", "base = 'isles'\nTax_Income = 30\n");
    home.output("atlantis new --width 16 --height 16 --rules mine.toml --set WORLD_NAME=Mu");
    fs::remove_file(home.root().join("mine.toml")).unwrap();
    let book = home.output("atlantis genrules");
    assert!(
        book.contains("The rules of Mu")
            && book.contains("collects 30 silver")
            && book.contains("Quartermasters")
    );
    home.write("script", "region 0,0 name Farthing\n").output("atlantis edit script");
    home.output("atlantis map json map.json");
    home.output("atlantis map geo map.svg");
    assert!(home.read("map.json").contains("Farthing") && home.read("map.svg").starts_with("<svg"));
    home.assert_fails("atlantis map geo game.out", 1, &["would replace game.out"]);
    let deep = "atlantis new --width 512 --height 512 --set UNDERWORLD_LEVELS=3";
    Home::new().assert_fails(deep, 1, &["the limit is 300000"]);
    home.assert_fails("atlantis genrules --set TAX_INCOM=1", 1, &["TAX_INCOME"]);
}

#[test]
fn a_game_that_is_cut_short_or_newer_is_refused_by_name() {
    let home = Home::new();
    home.write("game.in", "atlantis_game\n328196\n").assert_fails(
        "atlantis run",
        1,
        &["cut short", "game.in:2:1"],
    );
    home.write("game.in", r#"{"format":"atlantis","version":3,"state":{}}"#).assert_fails(
        "atlantis run",
        1,
        &["version 3"],
    );
}

#[test]
fn a_game_of_version_1_plays_on() {
    let home = Home::new();
    for name in ["game.in", "players.in", "orders.3"] {
        home.write(name, fs::read(format!("tests/fixtures/v1/atlantis/{name}")).unwrap());
    }
    home.output("atlantis run");
    let report = home.read("report.3").replace("\n  ", " ");
    // Its own rule set, kept in the game, has a tax of 30 a man.
    assert!(
        report.contains("Collects $300 in taxes") && report.contains("+ Lookout [1] : Tower."),
        "{report}"
    );
}

#[cfg(unix)]
#[test]
fn a_turn_that_is_killed_while_it_writes_changes_nothing() {
    let (home, orders) = game("turn");
    home.write("orders.3", orders("claim 100"));
    let before = ["game.out", "game.in", "report.3", "orders.3"].map(|name| home.read(name));
    let whole_game = before[0].len() as u64;
    for bytes in [16, 2000, whole_game / 2, whole_game + 1] {
        let killed = crate::home::limited(
            home.command("atlantis turn"),
            rustix::process::Resource::Fsize,
            bytes,
        )
        .output();
        assert_eq!(killed.unwrap().status.code(), None);
        assert!(
            ["game.out", "game.in", "report.3", "orders.3"].map(|name| home.read(name)) == before
        );
    }
    home.output("atlantis turn");
    assert!(home.read("2/report.3").contains("Claims $100.") && !home.has(".duskcast-stage"));
}

#[test]
fn the_game_master_is_told_why_orders_were_not_used_and_who_has_left() {
    let (home, orders) = game("turn");
    home.write("orders.3", orders("work").replace("pw", "guess")).write("orders.3.txt", "");
    let said = home.output("atlantis turn");
    assert!(said.contains("orders.3 was refused. Incorrect password"), "{said}");
    assert!(said.contains("orders.3.txt was not used") && !said.contains("No orders"), "{said}");

    home.write("orders.3", orders("quit guess\ndeclare 44 ally\nform 1\nend\nform 1\nend"));
    let said = home.output("atlantis check orders.3 --against-game");
    assert!(said.contains("Alias multiply defined. ***\nform 1\nend\n#end"), "{said}");
    assert!(
        said.contains("Non-existent faction 44") && said.ends_with("3 errors found!\n"),
        "{said}"
    );
    home.write("orders.3", orders("quit pw"));
    assert!(home.output("atlantis turn").contains("Ada (3) has left the game"));
    home.assert_fails("atlantis map geo map.jpg", 2, &[".svg or .pdf"]);
}
