//! A script pays for the work that is hidden in Rhai's own operations.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use duskcast::engine::{Value, World};

use crate::{ask, loader, start};

/// `a` has 30,000 numbers, `m` holds those too, and `s` has 300,000 letters.
const LONG: &str =
    r#"let a = []; a.pad(30000, 7); let m = #{ a: a }; let s = ""; s.pad(300000, 'x');"#;

/// How often a script calls `lap` before it is stopped, with a tenth of its steps left to do it in.
fn laps(script: &str) -> usize {
    let laps = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&laps);
    let lap = move |_: &mut World, _: &[Value]| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(Value::Nothing)
    };
    let mut world = start(&loader("vars.list = []", "", "@").function("lap", 0, lap));
    let script = format!(r#"for _n in 0..450 {{ animate("logo") }} {LONG} {script}"#);
    let fault = world.evaluate(&script).unwrap_err().to_string();
    assert!(fault.contains("steps"), "{script:.400}: {fault}");
    laps.load(Ordering::Relaxed)
}

#[test]
fn a_loop_over_a_long_value_is_stopped_after_few_laps_and_always_at_the_same_one() {
    // At one step for each operation, each of these would make 30,000 laps or more.
    let written_out = format!("\"{}\" - 'y'", "x".repeat(200_000));
    for (work, most) in [
        ("a.len()", 8000),
        ("a[0] = 1", 8000),
        ("1 in [a]", 1000),
        ("let b = a", 1000),
        ("let b = m.a", 1000),
        ("let b = a; m.f = || b", 200),
        ("for n in a { break }", 1000),
        ("switch a { 1 => 2 }", 1000),
        ("a.order()", 200),
        ("[].pad(30000, 0)", 1000),
        ("let b = a; b.retain(|n| false)", 10),
        ("[[1], [2]].contains(a)", 1000),
        ("s.to_upper()", 200),
        ("s[299999]", 1000),
        ("`${s}.`", 1000),
        ("vars.list = a", 1000),
        ("a.call(|| { loop { lap(); this.reverse() } })", 1000),
        ("a.call(|| { loop { lap(); let b = this } })", 1000),
        ("[0].map(|n| { loop { lap(); let b = a } })", 1000),
        (&written_out, 1000),
    ] {
        let script = format!("loop {{ lap(); {work}; }}");
        let count = laps(&script);
        assert!((1..=most).contains(&count), "{work:.40}: {count}");
    }
    assert_eq!(laps("loop { lap(); let b = a }"), laps("loop { lap(); let b = a }"));
}

#[test]
fn one_call_cannot_work_or_grow_without_limit() {
    let mut world = start(&loader("", "", "@"));
    for (script, words) in [
        ("s.replace(\"x\", \"\" + s)", "400000 bytes"),
        ("[].pad(30000, a)", "40000 values"),
        ("[1, 2].dedup(|x, y| { loop { animate(\"logo\") } })", "steps"),
        ("parse_json(\"{}\")", "no `parse_json`"),
        ("blob(9)", "no `blob`"),
        ("sleep(9)", "no `sleep`"),
    ] {
        let spent = "for _n in 0..490 { animate(\"logo\") }";
        let fault = world.evaluate(&format!("{spent} {LONG} {script}")).unwrap_err().to_string();
        assert!(fault.contains(words), "{script}: {fault}");
    }
}

#[test]
fn no_way_of_making_a_key_makes_one_of_over_256_bytes() {
    let mut world = start(&loader("", "", "@"));
    for making in [
        r#"let m = #{}; m["KEY"] = 1; m"#,
        r#"let m = #{ a: [#{}] }; let k = ["KEY"]; m.a[0][k[0]] = 1; m.a[0]"#,
        r#"let m = #{}; let k = #{ name: "KEY" }; m[k.name] = 1; m"#,
        r#"fn check_key(k) { k } let m = #{}; m["KEY"] = 1; m"#,
        r#"let m = #{}; try { m.set("KEY", 1) } catch {} m"#,
        r#"loop { break #{ "KEY": 1 } }"#,
        "#{ a: [#{ KEY: 1 }] }",
        "let m = #{}; m.KEY = 1; m",
    ] {
        let script = |bytes| making.replace("KEY", &"k".repeat(bytes));
        let made = world.evaluate(&script(256)).unwrap().to_string();
        assert!(made.contains(&"k".repeat(256)), "{making}: {made}");
        let fault = world.evaluate(&script(257)).expect_err(making).to_string();
        assert!(fault.contains("up to 256 bytes"), "{making}: {fault}");
    }
}

#[test]
fn memory_cannot_be_hoarded_in_variables_lists_or_closures() {
    let mut world = start(&loader("", "", "@"));
    let lets = |count| (0..count).map(|n| format!("let v{n} = a;")).collect::<String>();
    // Each copy of `a` is 30,000 numbers, so 167 are over 5,000,000.
    let make = "fn make() { let a = []; a.pad(30000, 7); a }";
    let big = format!("{make} fn big() {{ let a = make(); {} 1 }}", lets(110));
    for script in [
        format!("{} 1", lets(140)),
        // What a call held is free once it has ended.
        format!("{big} fn outer() {{ big() }} big(); outer()"),
        // There is one `this`, however deep its methods go.
        "fn down(n) { for _i in 0..8000 {} if n > 0 { this.down(n - 1) } else { 1 } }
         let b = []; b.pad(30000, cell(1, 1)); b.down(40)"
            .into(),
    ] {
        assert_eq!(ask(&mut world, &format!("{LONG} {script}")), "1", "{script:.60}");
    }
    let made: String = (0..400).map(|n| format!("let v{n} = make();")).collect();
    for (script, words) in [
        (lets(500), "5000000 numbers"),
        (format!("{make} {made}"), "5000000 numbers"),
        ("let all = []; loop { let b = 0; all.push(|| b); b = a }".into(), "5000000 numbers"),
        (format!("fn dive(a) {{ {} dive(a) }} dive(a)", lets(20)), "5000000 numbers"),
        ("let all = []; all.pad(900, 0); for n in 0..900 { all[n] = a }".into(), "40000 values"),
    ] {
        let fault = world.evaluate(&format!("{LONG} {script}")).unwrap_err().to_string();
        assert!(fault.contains(words), "{script:.60}: {fault}");
    }
}

#[test]
fn a_grid_in_a_list_can_be_worked_on_cell_by_cell() {
    let script = "let grid = []; grid.pad(4000, 1); let sum = 0;
                  for pass in 0..10 { for n in 0..4000 { sum += grid[n] } } sum";
    let spent = "for _n in 0..300 { animate(\"logo\") }";
    assert_eq!(ask(&mut start(&loader("", "", "@")), &format!("{spent} {script}")), "40000");
}

#[test]
fn the_functions_that_we_replace_do_what_rhais_do() {
    let mut world = start(&loader("", "", "@"));
    for script in [
        "let a = [1]; a.pad(3, 0); a.pad(-1, 9); a.pad(2, 9); a == [1, 0, 0]",
        r#"let s = "é"; s.pad(3, '!'); s.pad(8, "ab"); s.pad(20, ""); s == "é!!ababa""#,
        r#"let s = "a-b-"; s.replace("-", "+-"); s.replace('a', 'c'); s == "c+-b+-""#,
        r#"let m = #{ a: 1 }; m.set("a", 2); m.set("b", [3]); m == #{ a: 2, b: [3] }"#,
        r#"let s = "abcd"; let n = 3; s[n] = 'x'; s[0..n - 1] = "-"; s == "-cx""#,
        "let a = [1, 2, 3, 4]; a.drain(|n| n % 2 == 0) == [2, 4] && a == [1, 3]",
        "let a = [5, 6, 7]; a.retain(|n, i| i > 0) == [5] && a == [6, 7]",
        "let a = [5, 6, 7]; a.retain(|| this > 6); a == [7]",
        "let a = [[1], 2, [3], [1]]; [a.index_of([1]), a.index_of([1], 1), a.index_of([3], -1)] == [0, 3, -1]",
        "#{ x: 1 } in [0, #{ x: 1 }] && [2] !in [[1]]",
        "fn grow() { this.push(this.len()); this[0] += 1; push(this, 9) } let a = [0]; a.grow(); a == [1, 1, 9]",
    ] {
        assert_eq!(ask(&mut world, script), "true", "{script}");
    }
}

#[test]
fn a_script_or_a_text_that_would_take_long_to_read_is_refused() {
    let lets = |count| (0..count).map(|n| format!("let v{n} = 1;")).collect::<String>();
    let mut world = start(&loader("", "", "@"));
    assert_eq!(ask(&mut world, &format!("fn f() {{ {} 2 }} f()", lets(1000))), "2");
    for (count, words) in [(1001, "1000 variables"), (100_000, "250000 bytes")] {
        assert!(world.evaluate(&lets(count)).unwrap_err().to_string().contains(words));
    }
    let with_blanks = |count| loader(&format!("panel.text = '{}'", "${1}".repeat(count)), "", "@");
    assert!(with_blanks(1000).load().is_ok() && with_blanks(1001).load().is_err());
}
