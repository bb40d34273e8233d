//! `duskcast crawl`.

use std::fs;

use rustix::process::Resource;
use serde_json::Value;

use crate::home::{Home, limited};
use crate::pty::Pty;

fn json(home: &Home, arguments: &str) -> Value {
    serde_json::from_str(&home.output(&format!("crawl {arguments} --format json"))).unwrap()
}

#[test]
fn a_world_is_listed_in_full_and_its_seed_makes_it_again() {
    let home = Home::new();
    let world = json(&home, "world --size 40");
    assert_eq!(world, json(&home, &format!("world --size 40 --seed {}", world["seed"])));
    assert_eq!(world["hexes"].as_array().map(Vec::len), Some(1600));
    let first = &world["sites"][0];
    assert_eq!([&first["q"], &first["r"]], [&world["start"][0], &world["start"][1]]);
    assert!(first["settlement"] == true && world["zones"][0]["type"].is_string());

    let text = home.output(&format!("crawl world --size 40 --seed {}", world["seed"]));
    assert!(
        text.is_ascii() && text.contains("T@") && text.contains(first["name"].as_str().unwrap())
    );
}

#[test]
fn a_picture_is_drawn_and_a_mods_names_stay_text_in_it() {
    let home = Home::new();
    home.write("rules/crawl/names.json", r#"{"places": [["<b>&\u001b'"]], "heroes": [["A"]]}"#);
    let text = home.output("crawl world --size 24 --seed 1 -o a.svg");
    let svg = fs::read_to_string(home.root().join("a.svg")).unwrap();
    assert!(text.contains("<b>&?'") && svg.contains("&lt;b>&amp;?&apos;") && !svg.contains("<b>"));
    home.output("crawl world --size 24 -o a.png");
    assert!(fs::read(home.root().join("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn simulated_games_are_counted() {
    let report = json(&Home::new(), "simulate --games 2 --player idle --difficulty HARD --seed 1");
    assert_eq!((&report["games"], &report["won"]), (&2.into(), &0.into()));
    assert!(report["median_days"].as_i64() > Some(30) && report["difficulty"] == "hard");
    assert_eq!(report["endings"]["home_fell"], 2);
    assert!(report["odds"][4]["promised"].is_u64() && report["close"]["won_by_player"].is_u64());
}

#[test]
fn bad_requests_are_explained() {
    let home = Home::new();
    home.assert_fails("crawl", 2, &["needs a terminal", "crawl world"]);
    home.assert_fails("crawl world --size 5", 2, &["8..=1024"]);
    home.assert_fails("crawl world -o map.bmp", 2, &[".png"]);
    home.assert_fails("crawl simulate --difficulty norml", 2, &["did you mean `normal`?"]);
}

#[test]
fn a_broken_mod_is_reported_by_check_and_by_the_game() {
    let home = Home::new();
    home.output("init mod");
    home.output("check mod/rules/crawl");
    home.write(
        "mod/rules/crawl/skills.json",
        "{\"skills\": [\n{\"name\": \"A\", \"traits\": [\"swiftt\"]}]}",
    );
    home.write("mod/rules/crawl/unit.json", "{}");
    let words = ["skills.json:2:26", "did you mean `swift`?"];
    home.assert_fails("crawl world --content mod", 1, &words);
    let checked = home.run("check mod/rules/crawl");
    let said = checked.out + checked.err.as_str();
    assert!(checked.code == Some(1) && said.matches(words[0]).count() == 1, "{said}");
    assert!(said.contains("did you mean `units`?"), "{said}");
}

/// A limit on the size of files has the kernel kill the program part-way through the write.
#[test]
fn a_campaign_survives_a_kill_in_the_middle_of_its_save() {
    const WRITTEN: u64 = 4096;
    let home = Home::new();
    let mut pty = Pty::spawn(home.command("crawl --seed 1"));
    for (words, keys) in
        [("Marshal", "\r"), ("Set out", "\r"), ("t leads", " "), ("Day 2 of", "\x03")]
    {
        pty.expect(words);
        pty.send(keys);
    }
    assert_eq!(pty.exit_code(), Some(0));
    let save = home.root().join("data/duskcast/crawl.json");
    let before = fs::read(&save).unwrap();

    let mut pty = Pty::spawn(limited(home.command("crawl"), Resource::Fsize, WRITTEN));
    pty.expect("Day 2 of");
    pty.send(" ");
    assert_eq!(pty.exit_code(), None, "the save at dawn did not kill it: {}", pty.text());
    let mut files = fs::read_dir(save.parent().unwrap()).unwrap();
    assert!(files.any(|file| file.unwrap().metadata().unwrap().len() == WRITTEN));
    assert!(fs::read(&save).unwrap() == before);

    let mut pty = Pty::spawn(home.command("crawl"));
    pty.expect("Day 2 of");
    pty.send("\x03");
    assert_eq!(pty.exit_code(), Some(0));
}
