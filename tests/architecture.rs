//! Holds the rules of `docs/architecture.md`, reading the order of the modules from that page.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A path through the modules, from the crate's root.
type Module = Vec<String>;

/// Each row of the table under `heading` names modules that may use only those in the rows below.
fn layers(heading: &str) -> Vec<Vec<String>> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split(heading).nth(1).unwrap().split("\n## ").next().unwrap();
    let names = |row: &str| {
        row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(String::from).collect()
    };
    table.lines().filter(|line| line.starts_with("| `")).map(names).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Every module with its code. Tests are left out: they may use whatever sets their scene.
fn sources() -> Vec<(Module, String)> {
    let rust =
        files(Path::new("src")).into_iter().filter(|it| it.extension() == Some("rs".as_ref()));
    let source = |path: PathBuf| {
        let parts = path.with_extension("");
        let parts = parts.iter().skip(1).map(|part| part.to_string_lossy().into_owned());
        (parts.filter(|part| part != "mod").collect::<Module>(), fs::read_to_string(path).unwrap())
    };
    let is_exempt = |part: &String| {
        part.ends_with("tests") || ["testing", "fuzz", "lib", "main"].contains(&part.as_str())
    };
    rust.map(source).filter(|(module, _)| !module.iter().any(is_exempt)).collect()
}

fn without_comments_or_tests(code: &str) -> String {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The paths at the start of `text`, such as `a::b` and `a::c` for `a::{b, c}`, and what follows.
fn paths(text: &str) -> (Vec<Module>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut found = Vec::new();
        while !rest.starts_with('}') {
            let (more, after) = paths(rest.trim_start_matches(','));
            found.extend(more);
            rest = &after[after.find([',', '}']).unwrap()..];
        }
        return (found, &rest[1..]);
    }
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), paths);
    (tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect(), rest)
}

/// What `code`, in `module`, names by `crate::` or `super::`.
fn uses(module: &[String], code: &str) -> Vec<Module> {
    let code = without_comments_or_tests(code);
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let starts = starts.filter(|(at, _)| !code[..*at].ends_with("::"));
    let from_root = |path: Module| {
        let ups = path.iter().take_while(|part| *part == "super").count();
        if ups == 0 {
            path[1..].to_vec()
        } else {
            [&module[..module.len() - ups], &path[ups..]].concat()
        }
    };
    starts.flat_map(|(at, _)| paths(&code[at..]).0).map(from_root).collect()
}

/// The uses of `module` that do not go down `layers`, which order the modules `depth` deep.
fn upward(module: &[String], code: &str, depth: usize, layers: &[Vec<String>]) -> Vec<String> {
    let layer = |name: &String| layers.iter().position(|layer| layer.contains(name));
    let name = &module[depth];
    let Some(own) = layer(name) else { return vec![format!("{name} is not in the table")] };
    let used = uses(module, code).into_iter().filter(|used| used.starts_with(&module[..depth]));
    let others = used.filter_map(|used| used.get(depth).cloned()).filter(|other| other != name);
    let above = others.filter(|other| layer(other).is_some_and(|other| other <= own));
    above.map(|other| format!("{} uses {other}", module.join("::"))).collect()
}

#[test]
fn a_module_uses_only_those_below_it() {
    let top = layers("## Modules");
    let atlantis = layers("## Inside Atlantis");
    for (module, code) in sources() {
        assert_eq!(upward(&module, &code, 0, &top), [""; 0]);
        if module.len() > 1 && module[0] == "atlantis" {
            assert_eq!(upward(&module, &code, 1, &atlantis), [""; 0]);
        }
    }
}

/// Two parts of one program, the first of which uses the second.
type Edge = (String, String);

/// The edges that are left once every part that uses nothing, or that nothing uses, is taken away.
fn circles(mut edges: BTreeSet<Edge>) -> BTreeSet<Edge> {
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|other| other.0 == *to) && before.iter().any(|other| other.1 == *from)
        });
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn the_folders_of_a_program_make_no_circle() {
    let mut edges = BTreeSet::new();
    for (module, code) in sources().into_iter().filter(|(module, _)| module.len() > 1) {
        let is_folder = |path: &[String]| Path::new("src").join(path.join("/")).is_dir();
        let own = uses(&module, &code).into_iter().filter(|it| it.len() > 1 && it[0] == module[0]);
        let others = own.filter(|it| it[1] != module[1] && is_folder(&it[..2]));
        edges.extend(others.map(|it| (module[..2].join("::"), it[..2].join("::"))));
    }
    assert_eq!(circles(edges), BTreeSet::new());
}

#[test]
fn only_screens_touch_the_terminal() {
    for (module, code) in sources() {
        let may = ["term", "app"].contains(&module[0].as_str())
            || module.get(1).is_some_and(|it| it == "screens");
        let code = without_comments_or_tests(&code);
        assert!(may || !code.contains("ratatui") && !code.contains("crossterm"), "{module:?}");
    }
}

#[test]
fn a_breach_is_caught() {
    let module = ["sight".to_owned(), "scan".to_owned()];
    let breaches = |code| upward(&module, code, 0, &layers("## Modules")).len();
    assert_eq!(breaches("use crate::term::Scene;"), 1);
    assert_eq!(breaches("use super::super::walk;"), 1);
    assert_eq!(breaches("use crate::{grid::{Cell, Size}, term, walk as w};"), 2);
    assert_eq!(breaches("use crate::grid::Cell; use super::View;"), 0);

    let edges = |pairs: &[&str]| pairs.iter().map(|it| (it[..1].into(), it[1..].into())).collect();
    assert_eq!(circles(edges(&["ab", "bc", "cb", "cd"])), edges(&["bc", "cb"]));
}
