//! `duskcast catan`.

use serde_json::Value;

use crate::home::Home;

const FIXTURE: &str = include_str!("../fixtures/v1/catan.json");

fn boards(home: &Home, arguments: &str) -> Vec<Value> {
    let out = home.output(&format!("catan --no-image --format json {arguments}"));
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn count_deals_from_the_seed_upward_and_best_of_picks_among_them() {
    let home = Home::new();
    let all = boards(&home, "-c base --seed 5 --count 6");
    assert_eq!(all[2..3], boards(&home, "-c BASE --seed 7 -l 99.5 -r 20 -m 0 -R --no-open"));
    let best = &boards(&home, "-c base --seed 5 --best-of 6")[0];
    assert!(
        all.contains(best)
            && all.iter().all(|board| board["score"].as_f64() <= best["score"].as_f64())
    );
    assert_eq!(
        best["hexes"][18].as_object().map(|hex| (&hex["col"], &hex["row"])),
        Some((&4.into(), &2.into()))
    );
    assert_eq!(boards(&home, "-c base --seed 18446744073709551615 --count 2")[1]["seed"], 0);
}

#[test]
fn a_drawn_seed_is_shown_and_deals_the_same_board_again() {
    let home = Home::new();
    let first = home.output("catan -c sea --no-image");
    let seed = first.rsplit("seed ").next().unwrap().split(',').next().unwrap();
    assert_eq!(home.output(&format!("catan -c sea --no-image --seed {seed}")), first);
}

#[test]
fn broken_rules_and_ports_left_out_are_told() {
    let home = Home::new();
    home.write(
        "a.json",
        FIXTURE.replace("\"max\": 11", "\"max\": 1").replace("\"count\": 0", "\"count\": 30"),
    );
    let outcome = home.run("catan -c a.json --no-image");
    assert!(
        outcome.out.contains("broken: MaxCornerPips (max 1)")
            && outcome.err.contains("of the 93 ports")
    );
    assert_eq!(boards(&home, "-c a.json")[0]["broken"][0], "MaxCornerPips");
}

#[test]
fn each_way_of_failing_has_its_exit_code() {
    let home = Home::new();
    home.write("none.json", FIXTURE.replace("\"minSize\": 3", "\"minSize\": 13"));
    home.assert_fails("catan -c bsae", 1, &["did you mean `base`?"]);
    home.assert_fails("catan -c base --count 0", 2, &["--count"]);
    home.assert_fails("catan -c base --time-limit nan", 2, &["above 0"]);
    home.assert_fails("catan -c none.json", 3, &["IslandCount", "needs at least 13 land tiles"]);
    let outcome = home.run("check none.json");
    assert!(
        outcome.out.ends_with("0 errors, 1 warning\n") && outcome.err.contains("13 land tiles")
    );
    home.assert_fails("catan -c sea --time-limit 1e-12", 4, &["time ran out"]);
}

#[test]
fn a_mod_replaces_and_adds_boards_and_check_reads_them() {
    let home = Home::new();
    home.write("rules/catan-base.json", FIXTURE).write("rules/catan-isle.json", FIXTURE);
    assert_eq!(
        boards(&home, "-c base --seed 1")[0]["hexes"],
        boards(&home, "-c isle --seed 1")[0]["hexes"]
    );
    assert!(home.output("check").starts_with("2 files: 0 errors"));
    home.write("loose.json", FIXTURE.replace("IslandCount", "IslandCont"));
    let outcome = home.run("check loose.json");
    assert!(outcome.code == Some(1) && outcome.err.contains("did you mean `IslandCount`?"));
}

#[test]
fn pictures_go_in_the_output_folder_under_a_drawing() {
    let home = Home::new();
    assert!(home.output("catan -c base --seed 1 -l 40 -R").contains("/desert "));
    home.output("catan -c base --seed 1 --count 2 -f a.pdf --paper letter");
    for (name, start) in
        [("board.png", &b"\x89PNG"[..]), ("a-1.pdf", b"%PDF"), ("a-2.pdf", b"%PDF")]
    {
        assert!(
            std::fs::read(home.root().join("output").join(name)).unwrap().starts_with(start),
            "{name}"
        );
    }
    home.assert_fails("catan -c base -f a.jpg", 2, &["a.jpg"]);
    home.assert_fails("catan", 2, &["needs a terminal", "catan -c base"]);
}

#[test]
fn flags_set_rules_and_seats() {
    let home = Home::new();
    let board = &boards(&home, "-c base --rule MaxCornerPips=strict,max=11 --players 3")[0];
    assert!(
        board["best_corner"].as_i64() <= Some(11) && board["seats"].as_array().unwrap().len() == 3
    );
    home.assert_fails("catan -c base --rule NoPond=off", 2, &["did you mean `NoPonds`?"]);
    home.assert_fails("catan -c sea --rule PortsOnFrame=strict", 3, &["19 and 30 hexes"]);
}

#[test]
fn fog_hides_its_hexes_until_it_is_revealed() {
    let home = Home::new();
    let foggy = |flags| {
        let board = &boards(&home, &format!("-c fog --seed 1 {flags}"))[0];
        let hexes = board["hexes"].as_array().unwrap().iter();
        hexes.filter(|hex| hex["tile"] == "fog" && hex["chit"].is_null()).count()
    };
    assert_eq!(["", "--reveal"].map(foggy), [15, 0]);
}

#[test]
fn a_saved_board_is_shown_as_it_is_or_dealt_again_round_its_pins() {
    let home = Home::new();
    home.write("a.json", include_str!("../fixtures/v2/catan.json"));
    let saved = &boards(&home, "-c a.json")[0];
    assert!(saved["seed"] == u64::MAX && saved["broken"][0] == "NoSuperPorts");
    home.assert_fails("catan -c a.json --seed 1", 2, &["--redeal"]);
    home.assert_fails("catan -c base --redeal", 2, &["that the scene saved"]);
    for board in boards(&home, "-c a.json --redeal --seed 1 --count 5") {
        assert!(board["hexes"][0] == saved["hexes"][0] && board["broken"][0] != "NoSuperPorts");
    }
}

#[test]
fn a_players_word_for_a_tile_leads_to_the_right_one() {
    Home::new().write("a.json", r#"{"sheep_count": 4}"#).assert_fails(
        "catan -c a.json",
        1,
        &["did you mean `fields_count`?"],
    );
}

#[test]
fn a_setup_sheet_is_one_page_and_takes_no_flag_of_the_true_size_board() {
    let home = Home::new();
    home.output("catan -c fog-six --seed 1 --sheet --paper letter");
    let pdf = std::fs::read(home.root().join("output/setup.pdf")).unwrap();
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), 1);
    for flag in ["-l 50", "-r 9", "-m 1", "-R", "--no-image"] {
        home.assert_fails(&format!("catan -c base --sheet {flag}"), 2, &["--sheet"]);
    }
}
