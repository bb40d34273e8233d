//! Lampwright's rules, which are all in `games/lampwright`.

use duskcast::engine::{ComputerPlayer, Danger, Event, Loader, World};
use duskcast::grid::Cell;
use duskcast::random::Seed;
use duskcast::walk;

use crate::{ask, modded, play, refusal, start};

/// A bare floor, with the player at 10,10 and facing right, after `setup`. Its plain lens lights a
/// wedge four long, and burns at two and three.
fn room(setup: &str) -> World {
    let script = format!(
        r#"
        fn build_floor() {{ fill(cell(0, 0), cell(29, 19), "."); player.move_to(cell(10, 10)) }}
        fn put(kind, x, y, way) {{ let it = place(kind, cell(x, y)); it.facing = way; it }}
        fn begin_here() {{ begin(); talk("test") }}
        fn set_up() {{ climb(0); player.facing = "right"; {setup}; }}"#
    );
    let files = [
        ("game.toml", "on.start = 'begin_here()'"),
        ("talks/test.toml", "test = { text = '', choice = [{ text = '', do = 'set_up()' }] }"),
        ("scripts/test.rhai", &script),
    ];
    let mut world = modded("lampwright", &files).unwrap_or_else(|faults| panic!("{faults}"));
    play(&mut world, "choose:1");
    world
}

fn hearts_after(setup: &str, actions: &str) -> i64 {
    let mut world = room(setup);
    play(&mut world, actions);
    world.player().health().unwrap()
}

fn place_of(world: &mut World, kind: &str) -> String {
    ask(world, &format!("things({kind:?})[0].at"))
}

#[test]
fn a_lens_burns_a_twelfth_of_a_measure_for_each_cell_until_it_is_shuttered() {
    let mut world = room("vars.oil = 1200");
    play(&mut world, "wait*3 shutter wait*5");
    assert_eq!(ask(&mut world, "[vars.oil, turn]"), format!("[{},8]", 1200 - 3 * 16));
    play(&mut world, "shutter");
    assert_eq!(ask(&mut world, "[player.lit, turn]"), "[true,9]");
}

#[test]
fn a_shade_strikes_from_the_dark_and_dies_of_two_burns() {
    assert_eq!(hearts_after(r#"put("shade", 8, 10, "right")"#, "wait*3"), 3);
    assert_eq!(hearts_after(r#"put("shade", 11, 10, "left")"#, "wait"), 4);
    let mut world = room(r#"let it = put("shade", 12, 10, "left"); it.still = true"#);
    play(&mut world, "wait");
    assert_eq!(ask(&mut world, r#"number_of("shade")"#), "1");
    play(&mut world, "wait");
    assert_eq!(ask(&mut world, r#"[number_of("shade"), number_of("shard")]"#), "[0,1]");
}

#[test]
fn one_that_steps_out_of_the_beam_is_still_shown_for_that_turn() {
    let mut world = room(r#"put("shade", 14, 10, "left")"#);
    play(&mut world, "wait");
    assert_eq!(
        ask(&mut world, r#"let it = things("shade")[0]; [player.sees(it), it.known]"#),
        "[false,true]"
    );
}

#[test]
fn a_mourner_moves_only_in_the_dark_and_a_candle_holds_it() {
    let mourner = r#"put("mourner", 14, 10, "left")"#;
    let mut world = room(mourner);
    play(&mut world, "wait*5");
    assert_eq!(place_of(&mut world, "mourner"), "14,10");
    assert_eq!(hearts_after(mourner, "face@left wait*2"), 3);
    assert_eq!(hearts_after(mourner, "use:candle face@left wait*9"), 4);
}

#[test]
fn a_moth_drinks_unless_the_shutter_is_closed() {
    let oil_after = |actions| {
        let mut world = room(r#"put("moth", 14, 12, "left"); vars.oil = 1200"#);
        play(&mut world, actions);
        ask(&mut world, "vars.oil")
    };
    assert_eq!(oil_after("wait shutter wait*3"), (1200 - 16).to_string());
    assert_eq!(oil_after("wait face@up wait"), (1200 - 3 * 16 - 15 * 12).to_string());
}

#[test]
fn a_warden_sees_only_what_is_lit() {
    let state_after = |actions| {
        let mut world = room(r#"let it = put("warden", 4, 10, "right"); it.duty = "stand""#);
        play(&mut world, actions);
        ask(&mut world, r#"things("warden")[0].state"#)
    };
    assert_eq!([state_after("wait"), state_after("shutter wait")], ["hunt", "stand"]);
}

#[test]
fn an_archer_shoots_the_first_lit_body() {
    let archer = r#"put("archer", 18, 10, "left")"#;
    assert_eq!(hearts_after(archer, "wait*2"), 3);
    assert_eq!(hearts_after(archer, "wait shutter wait"), 4);
    let shielded = format!(r#"{archer}; put("mourner", 14, 10, "left")"#);
    assert_eq!(hearts_after(&shielded, "wait*4"), 4);
}

#[test]
fn a_gorgon_hurts_only_one_who_goes_on_facing_her() {
    let gorgon = r#"put("gorgon", 16, 10, "left")"#;
    assert_eq!(hearts_after(gorgon, "wait shutter wait"), 3);
    assert_eq!(hearts_after(gorgon, "wait face@up"), 4);
    assert_eq!(
        hearts_after(&format!(r#"{gorgon}; player.give("blindfold")"#), "use:blindfold wait*3"),
        4
    );
}

#[test]
fn an_ox_paws_for_two_turns_and_charges() {
    let ox = r#"put("ox", 14, 10, "left")"#;
    assert_eq!(hearts_after(ox, "wait*2"), 4);
    assert_eq!(hearts_after(ox, "wait*3"), 3);
    assert_eq!(hearts_after(ox, "wait up up"), 4);
}

#[test]
fn an_angler_passes_for_a_candle_and_is_blind_close_by() {
    let angler = r#"put("angler", 10, 7, "down")"#;
    let mut world = room(angler);
    assert_eq!(
        ask(&mut world, r#"[things("lure")[0].name, things("angler")[0].hidden]"#),
        r#"["candle",true]"#
    );
    assert_eq!(hearts_after(angler, "up@right down@right"), 3);
    assert_eq!(hearts_after(angler, "up@right up@right"), 4);
}

#[test]
fn a_magpie_takes_three_cells_and_burning_it_gives_them_back() {
    let mut world = room(r#"put("magpie", 8, 10, "right")"#);
    play(&mut world, "wait*3");
    assert_eq!(ask(&mut world, "[mask_size(player.light), player.health]"), "[13,4]");
    assert_eq!(ask(&mut world, r#"things("magpie")[0].hurt(1); mask_size(player.light)"#), "16");
}

#[test]
fn a_crab_and_a_mirror_throw_the_beam_sideways() {
    for relay in ["crab", "mirror-pane"] {
        let mut world = room(&format!(r#"put("{relay}", 14, 10, "right")"#));
        play(&mut world, "wait");
        assert_eq!(ask(&mut world, &format!("things({relay:?})[0].burns(cell(14, 13))")), "true");
    }
}

#[test]
fn a_beacon_takes_two_turns_and_oil_or_else_a_heart_and_a_snuffer_undoes_it() {
    let beacon = r#"put("beacon", 11, 10, "right")"#;
    let mut world = room(&format!("{beacon}; vars.oil = 1200"));
    play(&mut world, "right*2");
    assert_eq!(ask(&mut world, "[vars.lit, vars.oil]"), format!("[1,{}]", 1200 - 2 * 16 - 20 * 12));
    assert_eq!(hearts_after(&format!("{beacon}; vars.oil = 100"), "right*2"), 3);

    let mut world = room(&format!(r#"{beacon}; put("snuffer", 18, 10, "left")"#));
    play(&mut world, "right*2 left*6");
    assert_eq!(ask(&mut world, "vars.lit"), "0");
}

#[test]
fn grinding_moves_cells_for_nothing_and_pays_for_more_with_shards() {
    let mut world = room(r#"vars.lit = 2; vars.shards = 0; put("stair", 11, 10, "right")"#);
    play(&mut world, "right choose:1");
    // The plain lens is worth 14 + 2 * 3, and the landing gives 2 shards.
    assert!(refusal(&mut world, "draw:@_******_/________0").contains("costs 28, and you have 22"));
    world.apply(&"draw:000000000/@_******_/0_0000000".parse().unwrap()).unwrap();
    assert_eq!(ask(&mut world, "[vars.shards, vars.lens.drawing]"), r#"[1,"@_******_/0_0000000"]"#);
}

#[test]
fn grinding_a_lens_away_earns_nothing() {
    let mut world = room(r#"vars.lit = 2; put("stair", 11, 10, "right")"#);
    play(&mut world, "right choose:1 draw:@_");
    assert_eq!(ask(&mut world, "vars.shards"), "2");
}

#[test]
fn the_third_beacon_pays_even_if_the_first_has_been_put_out() {
    let mut world = room("");
    let script = r#"
        let all = [5, 15, 20].map(|x| place("beacon", cell(x, 5)));
        for n in [0, 0, 1, 1] { kindle(all[n]) }
        set_beacon(all[0], false);
        for n in [2, 2, 0, 0] { kindle(all[n]) }
        number_of("oil-can")"#;
    assert_eq!(ask(&mut world, script), "1");
}

#[test]
fn every_tool_is_spent_and_changes_something() {
    for (tool, effect) in [
        ("candle", "is_lit(cell(8, 10))"),
        ("tripod", "!player.lit && is_lit(cell(14, 10))"),
        ("mirror", "is_lit(cell(12, 14))"),
        ("flare", "is_lit(cell(18, 10))"),
        ("smoke-pot", "!is_lit(cell(13, 10))"),
        ("screen", "!is_free(cell(9, 9)) && !is_free(cell(9, 11))"),
        ("flash-powder", r#"things("gorgon")[0].health == 1"#),
        ("bell", r#"things("gorgon")[0].facing == "right""#),
        ("blindfold", "!player.sees(cell(13, 10))"),
        ("flask", "vars.oil == 120 + 480 - 16"),
    ] {
        let setup = format!(
            r#"player.take("candle"); player.give("{tool}"); vars.oil = 120; put("gorgon", 10, 8, "up")"#
        );
        let mut world = room(&setup);
        assert_eq!(ask(&mut world, effect), "false", "{tool}");
        play(&mut world, &format!("use:{tool}"));
        assert_eq!(
            ask(&mut world, &format!("player.pack.is_empty() && {{ {effect} }}")),
            "true",
            "{tool}"
        );
    }
}

#[test]
fn a_floor_can_begin_at_its_very_middle() {
    let hooks = "on.start = 'begin(); climb(0)'\non.arrive = 'if vars.floor > 0 { player.move_to(cell(15, 10)) }'";
    let world = modded("lampwright", &[("game.toml", hooks)]).unwrap();
    assert_eq!((world.map_name(), world.player().at()), ("tower:1", Cell::new(15, 10)));
}

#[test]
fn all_on_every_floor_can_be_reached() {
    for seed in 0..25 {
        let climbs = "for n in 0..FLOOR { choose_stairs(); climb(n % 2) }";
        for floor in [1 + seed % 8, 8 - seed % 7] {
            let start_there =
                format!("on.start = 'begin(); {}'", climbs.replace("FLOOR", &floor.to_string()));
            let game = modded("lampwright", &[("game.toml", &start_there)]).unwrap().game();
            let world = World::new(&game, Seed(seed)).unwrap();
            let reached = walk::reachable(world.map(), world.player().at());
            assert_eq!(world.things_of("beacon").unwrap().len(), 3);
            // The Keeper is railed in.
            let mut kinds =
                world.things().filter(|it| !reached.contains(it.at())).map(|it| it.kind());
            let lost = kinds.find(|&kind| kind != "keeper");
            assert_eq!(lost, None, "seed {seed}, floor {floor}");
        }
    }
}

#[test]
fn every_blow_was_marked_a_turn_before() {
    let game = Loader::built_in("lampwright").load().unwrap();
    let mut blows = 0;
    for seed in 0..10 {
        let mut played = World::new(&game, Seed(seed)).unwrap();
        ComputerPlayer::Glance.play(&mut played, 700).unwrap();
        let mut world = World::new(&game, Seed(seed)).unwrap();
        for action in played.history().unwrap() {
            let before = world.clone();
            if world.apply(action).unwrap().iter().any(|it| matches!(it, Event::Assailed(_))) {
                blows += 1;
                assert_eq!(before.danger(world.player().at()), Some(Danger::Struck), "seed {seed}");
            }
        }
    }
    assert!(blows > 30, "{blows}");
}

#[test]
fn the_summary_has_the_lens_drawn_in_it() {
    let mut world = start(&Loader::built_in("lampwright"));
    assert!(ask(&mut world, "summary()").contains("\n@ _ * * _ "));
}
