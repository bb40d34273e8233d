use super::{MOST, warnings};
use crate::engine::Loader;
use crate::engine::design::built_in_names;
use crate::files::Diagnostic;

/// The warnings for a game that starts on the map `a`, which is `@.x` unless `files` has it.
fn found(game: &str, files: &[(&str, &str)]) -> Vec<Diagnostic> {
    let game = format!("start = 'a'\n{game}");
    let usual = [("game.toml", game.as_str()), ("maps/a.txt", "@.x")];
    let game = Loader::files(usual.iter().chain(files).copied()).check();
    warnings(&game.unwrap_or_else(|faults| panic!("{faults}")).design, &[])
}

/// The names that are warned of, with spaces between.
fn lost(game: &str, files: &[(&str, &str)]) -> String {
    let name = |warning: &Diagnostic| warning.message().split('`').nth(1).unwrap().to_owned();
    found(game, files).iter().map(name).collect::<Vec<_>>().join(" ")
}

const PAGES: (&str, &str) =
    ("talks/a.toml", "day-1.text = ''\nday-2.text = ''\nnight.text = ''\nplayer.text = ''");
const ALL_PAGES: &str = "day-1 day-2 night player";

fn lost_pages(script: &str, library: &str) -> String {
    let game = format!("vars.n = ''\non.start = '''{script} '''");
    lost(&game, &[PAGES, ("scripts/a.rhai", library), ("rules/r.toml", "page = 'night'")])
}

#[test]
fn a_warning_has_its_file_and_line_and_says_what_would_lead_there() {
    let talks = "[one]\ntext = ''\nchoice = [{ text = '', next = 'two' }]\n\n[two]\ntext = ''";
    let found = found("\n[levels.pit]", &[("maps/b.txt", "@."), ("talks/t.toml", talks)]);
    let told = |it: &Diagnostic| {
        format!(
            "{}:{} {}",
            it.file().unwrap().display(),
            it.position().unwrap().0,
            it.help().unwrap()
        )
    };
    assert_eq!(
        found.iter().map(told).collect::<Vec<_>>(),
        [
            r#"game.toml:3 give another map a [[link]] with to = "pit", or call travel("pit")"#,
            r#"maps/b.txt:1 give another map a [[link]] with to = "b", or call travel("b")"#,
            r#"talks/t.toml:1 open it with talk("one"), or make it a choice's `next`"#,
            "talks/t.toml:5 the page `one` leads to it, but cannot be reached either",
        ]
    );
}

#[test]
fn links_are_followed_through_walls_and_from_arrivals_but_only_from_what_is_reached() {
    let files = [
        ("maps/a.txt", "@#."),
        ("maps/a.toml", "link = { at = [2, 0], to = 'B', arrive = [2, 0] }"),
        ("maps/b.txt", "@#.."),
        ("maps/b.toml", "link = { at = [3, 0], to = 'c' }"),
        ("maps/c.txt", ".."),
        ("maps/d.txt", "@."),
        ("maps/d.toml", "link = { at = [1, 0], to = 'e' }"),
        ("maps/e.txt", "@."),
        ("maps/e.toml", "link = [{ at = [1, 0], to = 'd' }, { at = [0, 0], to = 'a' }]"),
    ];
    assert_eq!(lost("", &files), "d e");
}

#[test]
fn a_level_leads_to_its_next_its_vaults_and_its_spawns() {
    let files = [
        ("maps/end.txt", "@"),
        ("maps/shrine.txt", ".."),
        ("maps/shrine.toml", "link = { at = [1, 0], to = 'beyond' }"),
        ("maps/beyond.txt", "@"),
        ("things/a.toml", "monk.on.bump = 'talk(\"hello\")'"),
        ("talks/a.toml", "hello.text = ''"),
    ];
    let game = |more: &str| {
        let level = "{ next = 'end', vault = { map = 'shrine' }, spawn = { kind = 'monk' } }";
        lost(&format!("levels.pit = {level}\n{more}"), &files)
    };
    assert_eq!(game(""), "pit beyond end shrine hello");
    assert_eq!(game("on.start = 'travel(\"pit:2\")'"), "beyond");
    assert_eq!(game("on.start = 'travel(`pit:${depth + 1}`)'"), "beyond");
    assert_eq!(game("on.start = 'travel(`sh${turn}`)'"), "pit end hello");
    assert_eq!(game("on = { start = 'travel(\"pit\")', exit = 'win(\"\")' }"), "beyond end");
}

#[test]
fn a_name_that_is_worked_out_may_be_any_that_fits() {
    for (script, lost) in [
        ("", ALL_PAGES),
        ("say(\"night\") // talk(\"night\")", ALL_PAGES),
        ("talk(\"night\")", "day-1 day-2 player"),
        ("talk(`day-${turn}`)", "night player"),
        ("show(\"day-\" + turn)", "night player"),
        ("talk(vars.n + \"-2\")", "day-1 night player"),
        ("talk(`${vars.n}ay${vars.n}`)", "night"),
        (
            "talk(if turn > 1 { \"night\" } else if turn > 0 { \"day-1\" } else { \"player\" })",
            "day-2",
        ),
        ("talk(switch turn { 0 => \"night\", _ => \"day-1\" })", "day-2 player"),
        ("talk(`day-1${switch turn { 9 => \"0\" }}`)", "day-2 night player"),
        ("loop { break talk(\"night\") }", "day-1 day-2 player"),
        ("talk(me.kind)", "day-1 day-2 night"),
        ("let me = #{ kind: \"night\" }; talk(me.kind)", ""),
        ("talk(vars.n)", ""),
        ("talk(rules.r.page)", ""),
        ("let page = \"night\"; page.talk()", ""),
        ("Fn(\"talk\").call(\"night\")", ""),
    ] {
        assert_eq!(lost_pages(script, ""), lost, "{script}");
    }
}

#[test]
fn a_function_counts_only_if_something_can_call_it() {
    let library = "fn dusk(n) { [1].map(|it| dark(it)) }\nfn dark(n) { talk(\"night\"); dusk(n) }";
    assert_eq!(lost_pages("", library), ALL_PAGES);
    for script in ["dusk(1)", "turn.dusk()", "[1].map(\"dusk\")", "Fn(`du${vars.n}`).call(1)"] {
        assert_eq!(lost_pages(script, library), "day-1 day-2 player", "{script}");
    }
}

#[test]
fn a_kind_an_effect_or_a_timer_counts_only_if_something_brings_it_in() {
    let talks = "bought.text = ''\nrung.text = ''\nwet.text = ''\n\
                 shop = { text = '', money = 'coin', choice = { buy = 'bell', price = 1 } }";
    let things = "coin = {}\nbell.on.use = 'talk(\"bought\")'\n\
                  trader.on.bump = 'talk(\"shop\")'\ntwin.like = 'trader'";
    let game = |more: &str| {
        let rest = "timers.t = 'talk(\"rung\")'\neffects.e.on.end = 'talk(\"wet\")'";
        lost(&format!("{rest}\n{more}"), &[("talks/a.toml", talks), ("things/a.toml", things)])
    };
    assert_eq!(game("on.turn = 'things(\"trader\"); player.has(\"e\")'"), "bought rung shop wet");
    assert_eq!(game("things.x = 'twin'"), "rung wet");
    assert_eq!(game("on.start = 'show(\"shop\")'"), "bought rung wet");
    assert_eq!(game("player.on.step = 'me.give(\"bell\"); me.after(1, \"t\")'"), "shop wet");
    assert_eq!(game("actions.wait.do = 'me.afflict(\"e\", 1)'"), "bought rung shop");
}

#[test]
fn what_a_base_brings_is_not_the_authors_to_mend() {
    assert_eq!(lost("base = 'lampwright'", &[("talks/a.toml", "mine.text = ''")]), "mine");
}

#[test]
fn a_great_many_are_counted() {
    let talks: String = (0..MOST + 5).map(|n| format!("p{n}.text = ''\n")).collect();
    let found = found("", &[("talks/a.toml", &talks)]);
    assert_eq!(found.len(), MOST);
    assert!(found[MOST - 1].message().ends_with(", nor 5 more"));
}

#[test]
fn the_built_in_games_have_nothing_out_of_reach() {
    let folders = built_in_names().map(|name| format!("games/{name}"));
    for folder in folders.chain(["tests/fixtures/v1/game".to_owned()]) {
        assert_eq!(warnings(&Loader::folder(&folder).check().unwrap().design, &[]), []);
    }
}
