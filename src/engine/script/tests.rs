use super::{bridge, functions};
use crate::engine::design::{Design, Effect, Kind, Traits};

/// The fenced blocks of the authors' manual, which `tests/engine/docs.rs` runs.
fn examples() -> String {
    let pages = ["games", "keys", "scripts"]
        .map(|name| std::fs::read_to_string(format!("docs/{name}.md")).unwrap());
    pages.iter().flat_map(|page| page.split("```").skip(1).step_by(2)).collect()
}

#[test]
fn every_function_hook_and_trait_has_an_example_in_the_manual() {
    let examples = examples();
    let words: Vec<_> =
        examples.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).collect();
    let functions = functions::all(&[]);
    let names =
        functions.iter().map(|it| it.name.trim_start_matches("get$").trim_start_matches("set$"));
    let is_called_by_name =
        |name: &&str| !["==", "!=", "index$get$", "to_debug", "to_string", "sleep"].contains(name);
    let hooks = Design::HOOKS.into_iter().chain(Kind::HOOKS).chain(Effect::HOOKS);
    let all =
        names.filter(is_called_by_name).chain(hooks).chain(Traits::NAMES).chain(bridge::GLOBALS);
    let lacks_example =
        |name: &&str| !words.contains(name) && !words.contains(&name.replace('_', "-").as_str());
    assert_eq!(all.filter(lacks_example).collect::<Vec<_>>(), [""; 0]);
}
