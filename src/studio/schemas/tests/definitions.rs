use crate::engine::{GLOBALS, Loader, Value, World};
use crate::random::Seed;
use crate::studio::schemas::definitions::{Definition, Written, text};

/// These end the script, and so give nothing.
const STOPPERS: [&str; 2] = ["fault", "refuse"];

fn world() -> World {
    let game = "start = 'a'\nthings.m = 'moth'\ntimers.bell = ''\neffects.wet = {}";
    let game = Loader::files([
        ("game.toml", game),
        ("things/a.toml", "moth = { health = 9, fuel = 9, mind = 'stand', slot = 'a' }"),
        ("talks/a.toml", "page.text = ''"),
        ("rules/r.toml", "key = '@_'"),
        ("maps/a.txt", "@....\n.mtm.\n....."),
        ("maps/a.toml", "legend.t = { role = 'torch', walkable = true }"),
    ]);
    World::new(&game.load().unwrap(), Seed(1)).unwrap()
}

fn sample((name, sort): &(String, String)) -> &'static str {
    match (name.as_str(), sort.as_str()) {
        ("other", "Thing") => "things(\"moth\")[1]",
        (_, "Thing") => "things(\"moth\")[0]",
        ("corner", _) => "cell(0, 0)",
        (_, "Cell" | "Cell | [Cell]") => "cell(2, 1)",
        (_, "[Cell]") => "[cell(2, 1)]",
        (_, "[int]") => "[1, 1]",
        (_, "Table") => "rules.r",
        (_, "int") => "1",
        (_, "bool") => "true",
        ("allowed", _) => "[\"@_\"]",
        ("wishes", _) => "#{}",
        ("way" | "wanted", _) => "\"up\"",
        ("mask", _) => "\"@_\"",
        ("drawn", _) => "\"mask\"",
        ("map", _) => "\"a\"",
        ("kind", _) => "\"moth\"",
        ("role", _) => "\"torch\"",
        ("effect", _) => "\"wet\"",
        ("timer", _) => "\"bell\"",
        ("colour", _) => "\"red\"",
        ("tone", _) => "\"good\"",
        ("page", _) => "\"page\"",
        ("animation", _) => "\"candle\"",
        ("key", _) => "\"key\"",
        _ => "\".\"",
    }
}

/// A script that calls it as its definition says that it can be called.
fn call(definition: &Definition) -> String {
    let arguments: Vec<_> = definition.arguments.iter().map(sample).collect();
    match definition.name.split_once('$') {
        Some((_, property)) => format!("{}.{property}", arguments[0]),
        None if definition.name.ends_with('=') => arguments.join(&definition.name),
        None => format!("{}({})", definition.name, arguments.join(", ")),
    }
}

fn is_of(value: &Value, sorts: &str) -> bool {
    sorts.split(" | ").any(|sort| match value {
        _ if sort == "?" => true,
        Value::List(items) => {
            let inner = sort.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
            inner.is_some_and(|inner| items.iter().all(|item| is_of(item, inner)))
        }
        Value::Nothing => sort == "()",
        Value::Switch(_) => sort == "bool",
        Value::Whole(_) => sort == "int",
        Value::Text(_) => sort == "String",
        Value::Cell(_) => sort == "Cell",
        Value::Thing(_) => sort == "Thing",
        Value::Table(_) => sort == "Table",
    })
}

#[test]
fn every_function_has_a_definition_and_every_definition_a_function() {
    let (matched, unmatched) = Written::read().matched();
    assert_eq!(unmatched, [""; 0], "definitions.toml and the engine differ on these");
    assert!(matched.iter().all(|it| !it.doc.is_empty()));
}

#[test]
fn each_takes_and_gives_what_its_definition_says() {
    let mut world = world();
    let mut wrong = Vec::new();
    for definition in Written::read().matched().0 {
        if STOPPERS.contains(&definition.name.as_str()) || definition.name.starts_with("set$") {
            continue;
        }
        let script = call(&definition);
        match world.evaluate(&script) {
            Ok(value) if is_of(&value, &definition.gives) => {}
            other => wrong.push(format!("{script} gives {other:?}")),
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_globals_are_the_engines() {
    let mut world = world();
    let globals = Written::read().globals;
    let globals: Vec<_> = globals.iter().filter_map(|[line, _]| line.split_once(": ")).collect();
    let names: Vec<_> = globals.iter().map(|(name, _)| *name).collect();
    assert_eq!(names, [&GLOBALS[..], &["me", "who", "target"]].concat());
    // The variables are a handle, and no value.
    for (name, sort) in globals.into_iter().filter(|(_, sort)| *sort != "Vars") {
        assert!(is_of(&world.evaluate(name).unwrap(), sort), "{name}");
    }
}

#[test]
fn the_file_is_in_the_syntax_of_rhai_definitions() {
    let text = text();
    assert_eq!(text.lines().nth(1), Some("module static;"));
    for line in [
        "let player: Thing;",
        "fn travel(map: String, at: Cell) -> ();",
        "fn sees(thing: Thing, other: Thing) -> bool;",
        "fn sees(thing: Thing, at: Cell) -> bool;",
        "fn get max_health(thing: Thing) -> int;",
        "fn set health(thing: Thing, value: int) -> ();",
        "op ==(Cell, Cell) -> bool;",
    ] {
        assert!(text.lines().any(|it| it == line), "{line}");
    }
    assert!(!text.contains("fn set kind("));
}
