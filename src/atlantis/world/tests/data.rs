//! A mod's own `worlds.json`.

use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::content::Subfolder;

/// A content folder whose file has `old` replaced, and the line on which that was.
fn modded(old: &str, new: &str) -> (TempDir, PathBuf, usize) {
    let text = Content::built_in().text(Subfolder::Rules, "atlantis/worlds.json").unwrap();
    let line = text.lines().find(|line| line.text.contains(old)).unwrap().number;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules/atlantis/worlds.json");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text.as_str().replacen(old, new, 1)).unwrap();
    (folder, path, line)
}

#[test]
fn a_fault_is_named_at_its_line_by_check_and_by_create() {
    for (old, new, cause) in [
        ("\"version\": 1", "\"version\": 2", "this file is version 2"),
        ("\"city_percent\": 33", "\"city_percent\": 101", "from 0 to 100"),
        ("\"elevation\": 1", "\"elevaton\": 1", "did you mean `elevation`"),
        ("\"tundra\": 38", "\"tundar\": 38", "did you mean `tundra`"),
        ("\"tundra\": 38", "\"lake\": 38", "lake is not land"),
        ("{ \"chasm\": 60, \"tunnels\": 40 }", "{}", "at least one terrain"),
        ("\"tundra\": 50", "\"ocean\": 50", "ocean is not land"),
        ("\"volcano\": {", "\"lake\": {", "lake is not land"),
        ("\"tunnels\": 50", "\"tunnels\": 101", "from 0 to 100"),
        ("\"share\": 15,", "", "`share` is missing"),
        ("\"Ald\"", "\"A(d\"", "1 to 8 letters"),
        ("\"Ald\"", "\"Amb\"", "twice"),
    ] {
        let (folder, path, line) = modded(old, new);
        let faults = check_data(&path).unwrap().unwrap_err();
        let fault = faults.iter().next().unwrap();
        assert!(fault.to_string().contains(cause), "{fault}");
        assert_eq!((fault.file(), fault.position().unwrap().0), (Some(path.as_path()), line));
        let content = Content::open(folder.path()).unwrap();
        assert_eq!(create(&content, rules(""), 8, 8, Seed(1)).unwrap_err(), faults);
    }
    assert!(check_data(Path::new("rules/catan-base.json")).is_none());
}

#[test]
fn a_mod_can_bring_a_terrain_of_its_own() {
    let (folder, path, _) = modded("\"jungle\": 19", "\"lava\": 19");
    assert!(check_data(&path).unwrap().is_err());
    let set = "version = 1\nterrains.lava = { symbol = \"V\" }\n";
    std::fs::write(path.with_file_name("fiery.toml"), set).unwrap();
    assert_eq!(check_data(&path), Some(Ok(())));
    let content = Content::open(folder.path()).unwrap();
    let rules = Rules::load(&content, Path::new("fiery"), &[]).unwrap();
    let game = create(&content, Arc::new(rules), 32, 32, Seed(1)).unwrap();
    assert!(surface(&game).any(|id| is(&game, id, "lava")));
}
