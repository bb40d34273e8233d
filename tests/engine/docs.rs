//! The examples of the authors' manual. Each is a run of blocks under their files' names, which
//! begins at a `game.toml`.

use std::fs;
use std::process::Command;

const HALL: &str = "#########\n#@......#\n#.......#\n#########\n";

fn examples(page: &str) -> Vec<Vec<(&str, &str)>> {
    let parts: Vec<_> = page.split("```").collect();
    let mut examples: Vec<Vec<_>> = Vec::new();
    for pair in parts.chunks_exact(2) {
        let label = pair[0].trim_end().lines().last().unwrap_or_default();
        let path = label.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
        let Some(path) = path.filter(|path| !path.contains([' ', '`'])) else { continue };
        if path == "game.toml" {
            examples.push(vec![("maps/hall.txt", HALL)]);
        }
        examples.last_mut().unwrap().push((path, pair[1].split_once('\n').unwrap().1));
    }
    examples
}

#[test]
fn every_example_is_sound_and_passes_its_tests() {
    for name in ["games", "keys", "scripts"] {
        let page = fs::read_to_string(format!("docs/{name}.md")).unwrap();
        assert!(!examples(&page).is_empty());
        for files in examples(&page) {
            let folder = tempfile::tempdir().unwrap();
            for (path, text) in &files {
                let path = folder.path().join(path);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            for command in ["check", "test"] {
                let mut program = Command::new(env!("CARGO_BIN_EXE_duskcast"));
                let done = program.arg(command).arg(folder.path()).output().unwrap();
                assert!(
                    done.status.success(),
                    "{name}.md:\n{}\n{}",
                    files[1].1,
                    String::from_utf8_lossy(&done.stderr)
                );
            }
        }
    }
}

#[test]
fn the_built_in_games_pass_their_own_tests() {
    for game in ["lampwright", "explore", "heist", crate::MILL] {
        let done =
            Command::new(env!("CARGO_BIN_EXE_duskcast")).args(["test", game]).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }
}
