//! Holds the rules of `docs/architecture.md`, reading the order of the modules from that page.

use std::fs;
use std::path::{Path, PathBuf};

const DRAWING: [&str; 2] = ["scenes", "term"];

/// Each row of the page's table names modules that may use only those in the rows below.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split("## Modules").nth(1).unwrap().split("\n## ").next().unwrap();
    let names = |row: &str| {
        row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(String::from).collect()
    };
    table.lines().filter(|line| line.starts_with("| `")).map(names).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The rules that `code`, a file `depth` modules deep in `module`, breaks.
fn breaches(module: &str, depth: usize, code: &str) -> Vec<String> {
    let layers = layers();
    let layer =
        |name: &str| layers.iter().position(|layer| layer.iter().any(|known| known == name));
    let Some(own) = layer(module) else { return vec![format!("{module} is not in the table")] };
    let code: String = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n");
    let from_root = code
        .split("\n#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .replace(&"super::".repeat(depth), "crate::");
    let used = code.split("crate::").skip(1).chain(from_root.split("crate::").skip(1));
    let used =
        used.map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap());
    let upward =
        used.filter(|&name| name != module && layer(name).is_none_or(|other| other <= own));
    let terminal = ["ratatui", "crossterm"]
        .into_iter()
        .filter(|name| code.contains(name) && !DRAWING.contains(&module));
    upward.chain(terminal).map(|name| format!("{module} uses `{name}`")).collect()
}

#[test]
fn modules_use_only_those_below_and_only_scenes_touch_the_terminal() {
    for path in sources(Path::new("src")) {
        let parts: Vec<_> = path
            .with_extension("")
            .iter()
            .skip(1)
            .map(|part| part.to_string_lossy().into_owned())
            .filter(|part| part != "mod")
            .collect();
        // The fuzzer is built only for tests, and reaches every parser.
        if !["lib", "main", "fuzz"].contains(&parts[0].as_str()) {
            assert_eq!(
                breaches(&parts[0], parts.len(), &fs::read_to_string(&path).unwrap()),
                [""; 0],
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn a_breach_is_caught() {
    for code in [
        "use crate::term::Scene;",
        "use super::super::walk;",
        "use crate::{grid, term};",
        "use ratatui::Frame;",
    ] {
        assert!(!breaches("sight", 2, code).is_empty(), "{code}");
    }
    assert!(breaches("sight", 2, "use crate::grid::Cell;").is_empty());
}
