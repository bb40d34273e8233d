//! The examples of the authors' manual. Each is a run of blocks under their files' names, which
//! begins at a `game.toml`. The tutorial is one example, which each of its sections adds to.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const HALL: &str = "#########\n#@......#\n#.......#\n#########\n";

struct Block<'a> {
    path: &'a str,
    text: &'a str,
    /// Under "Add to", it goes at the end of the file.
    is_addition: bool,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<_> = page.split("```").collect();
    let mut blocks = Vec::new();
    for pair in parts.chunks_exact(2) {
        let label = pair[0].trim_end().lines().last().unwrap_or_default();
        let added_to = label.strip_prefix("Add to ");
        let path = added_to.unwrap_or(label).strip_prefix('`').and_then(|it| it.strip_suffix('`'));
        let Some(path) = path.filter(|path| !path.contains([' ', '`'])) else { continue };
        let text = pair[1].split_once('\n').unwrap().1;
        blocks.push(Block { path, text, is_addition: added_to.is_some() });
    }
    blocks
}

fn write(folder: &Path, blocks: &[Block<'_>]) {
    for block in blocks {
        let path = folder.join(block.path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let old =
            if block.is_addition { fs::read_to_string(&path).unwrap() } else { String::new() };
        fs::write(path, old + block.text).unwrap();
    }
}

/// Runs the program in `folder`, where it must succeed.
#[track_caller]
fn run(folder: &Path, arguments: &str, example: &str) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_duskcast"));
    program.args(arguments.split_whitespace()).current_dir(folder);
    let done = program.env("XDG_DATA_HOME", folder.join("data")).output().unwrap();
    assert!(done.status.success(), "{example}\n{}", String::from_utf8_lossy(&done.stderr));
    done
}

/// A game that is there to be copied must not earn so much as a note.
#[track_caller]
fn assert_flawless(folder: &Path, example: &str) {
    let checked = run(folder, "check .", example);
    assert_eq!(String::from_utf8_lossy(&checked.stderr), "", "{example}");
    run(folder, "test .", example);
    run(folder, "simulate . --seed 1 --player random --games 4 --turns 60", example);
}

#[test]
fn every_example_is_sound_and_passes_its_tests() {
    for name in ["games", "keys", "scripts"] {
        let page = fs::read_to_string(format!("docs/{name}.md")).unwrap();
        let blocks = blocks(&page);
        assert!(!blocks.is_empty());
        for example in blocks.chunk_by(|_, next| next.path != "game.toml") {
            let folder = tempfile::tempdir().unwrap();
            write(
                folder.path(),
                &[Block { path: "maps/hall.txt", text: HALL, is_addition: false }],
            );
            write(folder.path(), example);
            for command in ["check .", "test ."] {
                run(folder.path(), command, &format!("{name}.md:\n{}", example[0].text));
            }
        }
    }
}

#[test]
fn every_recipe_is_a_whole_game() {
    let page = fs::read_to_string("docs/cookbook.md").unwrap();
    let recipes: Vec<_> = page.split("\n## ").skip(1).collect();
    assert!(recipes.len() >= 12);
    for recipe in recipes {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), &blocks(recipe));
        assert_flawless(folder.path(), recipe.lines().next().unwrap());
    }
}

#[test]
fn every_step_of_the_tutorial_leaves_a_sound_game_and_the_last_can_be_won() {
    let page = fs::read_to_string("docs/tutorial.md").unwrap();
    let home = tempfile::tempdir().unwrap();
    let game = home.path().join("flock");
    for step in page.split("\n## ").filter(|step| !blocks(step).is_empty()) {
        write(&game, &blocks(step));
        assert_flawless(&game, step.lines().next().unwrap());
    }

    let commands = page.lines().filter(|line| line.contains("run.json"));
    for command in commands.filter_map(|line| line.strip_prefix("duskcast ")) {
        run(home.path(), command, command);
    }
    let recorded = fs::read_to_string(game.join("tests/win.toml")).unwrap();
    assert!(recorded.contains(r#"ending() == "won""#), "{recorded}");
    run(&game, "test .", "the recorded win");
}

#[test]
fn the_game_in_the_readme_can_be_won_and_lost() {
    let page = fs::read_to_string("README.md").unwrap();
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &blocks(&page));
    let tests = [
        ("tests/win.toml", include_str!("../fixtures/readme/win.toml")),
        ("tests/lose.toml", include_str!("../fixtures/readme/lose.toml")),
    ];
    write(folder.path(), &tests.map(|(path, text)| Block { path, text, is_addition: false }));
    assert_flawless(folder.path(), "README.md");
}

#[test]
fn the_built_in_games_pass_their_own_tests() {
    for game in ["lampwright", "explore", "heist", crate::MILL] {
        let done =
            Command::new(env!("CARGO_BIN_EXE_duskcast")).args(["test", game]).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }
}
