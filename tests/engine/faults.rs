//! Mistakes are placed in the author's file, and scripts are fenced in.

use duskcast::engine::{Action, Halt, Loader};

use crate::{after, ask, loader, start};

/// The file, the line and the column of the first turn's fault.
fn place_of_fault(files: &[(&str, &str)]) -> String {
    let mut world = start(&Loader::files(files.iter().copied().chain([("maps/a.txt", "@")])));
    let Err(Halt::Fault(fault)) = world.apply(&Action::Wait) else { panic!("the turn was taken") };
    let (line, column) = fault.position().unwrap();
    format!("{}:{line}:{column}", fault.file().unwrap().display())
}

#[test]
fn a_fault_is_placed_inside_every_sort_of_toml_string() {
    for (hook, place) in [
        ("'1; roll(0)'", "2:15"),
        ("'''\n1;\n  roll(0)'''", "4:3"),
        ("'''\r\n1;\r\n  roll(0)'''", "4:3"),
        ("\"say(\\\"é\\\");\\nroll(0)\"", "2:25"),
        ("\"\"\"\n1; \\\n   2;\nroll(0)\"\"\"", "5:1"),
    ] {
        let game = format!("start = 'a'\non.turn = {hook}");
        assert_eq!(place_of_fault(&[("game.toml", &game)]), format!("game.toml:{place}"), "{hook}");
    }
}

#[test]
fn a_fault_is_placed_in_the_function_the_closure_or_the_hook_where_it_lies() {
    let game = ("game.toml", "start = 'a'\non.turn = 'outer()'");
    let outer = ("scripts/a.rhai", "fn outer() {\n  inner()\n}");
    let inner = |body| {
        place_of_fault(&[
            game,
            outer,
            ("scripts/b.rhai", body),
            ("things/a.toml", "\na.on.make = '1 / 0'"),
        ])
    };
    assert_eq!(inner("fn inner() {\n\n  roll(0)\n}"), "scripts/b.rhai:3:3");
    assert_eq!(inner("// Old Mac.\rfn inner() {\r  roll(0)\r}"), "scripts/b.rhai:3:3");
    assert_eq!(inner("fn inner() {\n  [1].map(|n|\n    roll(0))\n}"), "scripts/b.rhai:3:5");
    assert_eq!(inner("fn inner() { place(\"a\", player.at) }"), "things/a.toml:2:16");
}

#[test]
fn a_limit_names_the_function_that_met_it() {
    let lets: String = (0..400).map(|n| format!("let v{n} = a;")).collect();
    let hoard = format!("let a = []; a.pad(30000, 7); {lets}");
    for body in [
        "loop { animate(\"logo\") }",
        "for _n in 0..499 { animate(\"logo\") } loop {}",
        "inner()",
        &hoard,
    ] {
        let inner = format!("fn inner() {{\n{body} }}");
        let mut world = start(&Loader::files([
            ("game.toml", "start = 'a'\non.turn = 'outer()'"),
            ("maps/a.txt", "@"),
            ("scripts/a.rhai", "fn outer() { inner() }"),
            ("scripts/b.rhai", &inner),
        ]));
        let Err(Halt::Fault(fault)) = world.apply(&Action::Wait) else { panic!("{body:.40}") };
        assert!(fault.to_string().contains("scripts/b.rhai"), "{body:.40}: {fault}");
    }
}

#[test]
fn the_limits_allow_what_the_manual_says() {
    let things =
        "a = { vars.n = 0, on.make = 'vars.n += 1; if vars.n < 90 { place(\"a\", me.at) }' }";
    let game = "vars = { n = 0, list = [] }\non.turn = 'place(\"a\", player.at); vars.list.pad(10000, 7); let n = 0; while n < 200000 { n += 1 }'";
    assert_eq!(
        ask(&mut after(&loader(game, things, "@"), "wait"), "[vars.n, vars.list.len()]"),
        "[90,10000]"
    );
}

#[test]
fn nothing_runs_for_ever_or_overflows_the_stack() {
    let deep = format!("{}1{}", "(".repeat(50), ")".repeat(50));
    for script in [
        "loop { try { loop {} } catch {} }",
        "fn f() { f() } f()",
        "try { travel(\"deep\", cell(999, 9)) } catch {}",
        "place(\"a\", player.at)",
        "loop { place(\"b\", player.at) }",
        "loop { player.give(\"b\", 1000000) }",
        "loop { say(\"a\") }",
        "loop { vars.n = [vars.n] }",
        "for n in 1..100000 { travel(`deep:${n}`) }",
        "loop { after(1, \"tick\") }",
        &format!(
            "fn f(n) {{ if n > 0 {{ {deep} + f(n - 1) }} else {{ place(\"c\", player.at) }} }} f(90)"
        ),
    ] {
        let things = format!("a.on.make = 'place(\"a\", me.at)'\n[b]\n[c]\non.make = '{script}'");
        let game = format!("vars.n = 0\ntimers.tick = '1'\n[levels.deep]\n[on]\nturn = '{script}'");
        let fault = start(&loader(&game, &things, "@")).apply(&Action::Wait).map(drop).unwrap_err();
        assert!(fault.to_string().contains(".toml:"), "{script}: {fault}");
    }
}

#[test]
fn a_script_reaches_no_file_by_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let secret = folder.path().join("secret");
    std::fs::write(secret.with_extension("txt"), "@_").unwrap();
    let mut world = start(&loader("", "", "@"));
    for call in ["travel(PATH)", "player.mask = PATH", "animate(PATH)"] {
        assert!(
            world
                .evaluate(&call.replace("PATH", &format!("{:?}", secret.display().to_string())))
                .is_err(),
            "{call}"
        );
    }
}

#[test]
fn a_drawn_mask_with_no_eye_is_not_taken_for_a_files_name() {
    for mask in ["'00_/___/00_'", "'''\n  00_\n  ___'''"] {
        let faults = loader(&format!("player.mask = {mask}"), "", "@").load().map(drop);
        let faults = faults.unwrap_err().to_string();
        assert!(faults.contains("this mask has no '@'"), "{faults}");
    }
}

#[test]
fn check_finds_each_sort_of_wrong_name_and_suggests_the_right_one() {
    for (script, meant) in [
        ("place(\"wolff\", player.at)", "wolf"),
        ("player.give(\"wolff\", 2)", "wolf"),
        ("travel(\"wrld\")", "world"),
        ("player.mask = \"sentri\"", "sentry"),
        ("player.step(\"lft\")", "left"),
        ("things(\"wolf\")[0].vars.hungr + 1", "hunger"),
        ("vars.lst[0] = 1", "list"),
        ("vars[\"lst\"]", "list"),
        ("player.helth", "health"),
        ("plaer.at", "player"),
        ("[1].map(|n| rolll(n))", "roll"),
        ("player.hrt(1)", "hurt"),
    ] {
        let game = format!("vars.list = [0]\non.turn = 'if false {{ {script} }}'");
        let loader = loader(&game, "wolf.vars.hunger = 0", "@");
        assert!(loader.load().is_ok());
        let faults = loader.check().map(drop).unwrap_err().to_string();
        assert!(
            faults.contains(&format!("did you mean `{meant}`")) && faults.contains("game.toml:3"),
            "{faults}"
        );
    }
}

#[test]
fn check_finds_no_fault_in_what_rhai_allows() {
    let script = "let m = #{ f: |x| x, vars: #{ a: 1 } }; m.f(1); let a = [3, 1]; a.sort(); a.take(1); for (x, i) in a { print(x + i) } \
                  fn twice() { this * 2 } let n = 2; n.twice(); `${n}`.len; a.map(|x| x + n + turn); switch n { 1 => 2, _ => 3 }; 1 in a";
    loader(&format!("on.turn = '{script}'"), "", "@")
        .check()
        .map(drop)
        .unwrap_or_else(|faults| panic!("{faults}"));
}

#[test]
fn a_slip_in_the_data_is_placed() {
    for (game, things, words) in [
        ("", "a.helth = 1", "did you mean `health`"),
        ("", "a.on.bmp = '1'", "did you mean `bump`"),
        ("", "a.mind = 'hnt'", "did you mean `hunt`"),
        ("", "a.like = 'b'\nb.like = 'a'", "circle"),
        ("", "a.sets.speed = 1", "needs a `slot`"),
        ("vars.n = 1.5", "", "a variable holds"),
        ("version = 2", "", "version 2"),
        ("torch-reach = { rule = 'nothing.here' }", "", "file of rules"),
    ] {
        let faults = loader(game, things, "@").load().map(drop).unwrap_err();
        let is_placed = faults.iter().all(|fault| fault.position().is_some());
        assert!(is_placed && faults.to_string().contains(words), "{faults}");
    }
}
